//! A place for cards: its layout, and what the player may do there.

use super::grouped::Grouped;
use crate::{
    Point, Rect, Size,
    layout::{
        Cascade, Contents, Edge, Fan, Grid, Layout, Overflow, Pile, Place, Row, Spread,
        SpreadParams,
    },
};
use std::ops::{Index, IndexMut};

/// A zone on a [`Table`](super::Table). Zones are numbered from 0 as they are added, so an ID
/// also indexes a `Vec` that has an item for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(pub(super) usize);

impl ZoneId {
    /// The zone's number.
    pub fn index(self) -> usize {
        self.0
    }
}

impl<T> Index<ZoneId> for Vec<T> {
    type Output = T;
    fn index(&self, zone: ZoneId) -> &T {
        &self[zone.0]
    }
}

impl<T> IndexMut<ZoneId> for Vec<T> {
    fn index_mut(&mut self, zone: ZoneId) -> &mut T {
        &mut self[zone.0]
    }
}

/// Which cards can be picked up from a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drag {
    /// None.
    Never,
    /// The last card.
    Top,
    /// Any one card.
    Any,
    /// Any face-up card, with all that lie on it.
    Run,
}

/// What stands for a zone while it has no cards.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// The outline of a card.
    Marked,
    /// Nothing: the game draws something there.
    Target,
}

/// Cards in the middle of an area.
struct Centered(Rect);

impl Layout for Centered {
    fn place(&self, _index: usize, contents: &Contents) -> Place {
        Place::new(Rect::around(self.0.center(), contents.card))
    }

    fn area(&self, _card: Size) -> Rect {
        self.0
    }
}

/// A layout with its behaviour. Start from a constructor and chain the rest.
pub struct Zone {
    pub(super) layout: Box<dyn Layout>,
    pub(super) name: String,
    pub(super) drag: Drag,
    pub(super) lift: i32,
    pub(super) card_size: Option<Size>,
    pub(super) drop_area: Option<Rect>,
    pub(super) face_down: bool,
    pub(super) stacked: bool,
    pub(super) slot: Option<Slot>,
    pub(super) pops_out: bool,
    pub(super) reorderable: bool,
    pub(super) selectable: Option<usize>,
    pub(super) inert: bool,
}

impl Zone {
    /// A zone with any layout. Each card lifts under the pointer and can be dragged.
    pub fn new(layout: impl Layout + 'static) -> Self {
        Self {
            layout: Box::new(layout),
            name: "zone".into(),
            drag: Drag::Any,
            lift: 14,
            card_size: None,
            drop_area: None,
            face_down: false,
            stacked: false,
            slot: None,
            pops_out: false,
            reorderable: false,
            selectable: None,
            inert: false,
        }
    }

    /// The default [`Spread`], along the bottom of the screen.
    pub fn hand() -> Self {
        Self::new(Spread::default()).named("hand")
    }

    /// Someone else's hand: a [`Spread`] of backs along `edge`, which closes up to fit and takes no input.
    pub fn opponent(edge: Edge) -> Self {
        let params = SpreadParams {
            min_gap: 3,
            ..SpreadParams::default()
        };
        let spread = Spread::new(params)
            .unwrap_or_default()
            .along(edge)
            .overflow(Overflow::Stack);
        Self::new(spread)
            .named("opponent's hand")
            .face_down()
            .inert()
    }

    /// Something of the game's own that cards can be dropped on and that can be clicked: an
    /// enemy, say. The table draws only its highlight.
    pub fn target(area: Rect) -> Self {
        Self {
            slot: Some(Slot::Target),
            ..Self::new(Centered(area)).named("target").stacked()
        }
    }

    /// A [`Fan`] whose middle card has its centre at `center`.
    pub fn fan(center: impl Into<Point>) -> Self {
        Self::new(Fan::new(center)).named("hand")
    }

    /// A [stacked](Self::stacked) [`Pile`] on a slot, with its top left corner at `corner`.
    pub fn pile(corner: impl Into<Point>) -> Self {
        Self::new(Pile::new(corner))
            .named("pile")
            .stacked()
            .drag(Drag::Top)
            .slot()
            .lift(2)
    }

    /// A [`Cascade`] on a slot, from which runs are dragged.
    pub fn cascade(corner: impl Into<Point>) -> Self {
        Self::new(Cascade::new(corner))
            .named("column")
            .drag(Drag::Run)
            .slot()
            .lift(0)
    }

    /// A [`Row`] of whole cards in the middle of `area`.
    pub fn row(area: Rect) -> Self {
        Self::new(Row::new(area)).named("row").lift(9)
    }

    /// A [`Grid`] that fills `area`.
    pub fn grid(area: Rect) -> Self {
        Self::new(Grid::new(area)).named("grid").lift(2)
    }

    /// Keeps its behaviour, and lays its cards out in another way.
    #[cfg(feature = "hosting")]
    pub(crate) fn with_layout(self, layout: impl Layout + 'static) -> Self {
        Self {
            layout: Box::new(layout),
            ..self
        }
    }

    /// Whether its cards lift as a hand's do, and not by a mere nudge.
    pub(super) fn lifts_clearly(&self) -> bool {
        self.lift > 4
    }

    /// Names it, for events' words and for tests.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Sets which cards can be picked up.
    pub fn drag(self, drag: Drag) -> Self {
        Self { drag, ..self }
    }

    /// Sets how many pixels a card lifts under the pointer.
    pub fn lift(self, pixels: i32) -> Self {
        Self {
            lift: pixels.clamp(0, 256),
            ..self
        }
    }

    /// Brings the card under the pointer upright and in front of its neighbours, to be read.
    pub fn pop_out(self) -> Self {
        Self {
            pops_out: true,
            ..self
        }
    }

    /// Gives its cards another size than the art's.
    pub fn card_size(self, size: impl Into<Size>) -> Self {
        Self {
            card_size: Some(size.into()),
            ..self
        }
    }

    /// Takes drops anywhere in `area`, rather than only on the zone itself.
    pub fn drop_area(self, area: Rect) -> Self {
        Self {
            drop_area: Some(area),
            ..self
        }
    }

    /// Shows only backs.
    pub fn face_down(self) -> Self {
        Self {
            face_down: true,
            ..self
        }
    }

    /// Lets only the top card be pointed at, and sends cards that leave together one by one.
    pub fn stacked(self) -> Self {
        Self {
            stacked: true,
            ..self
        }
    }

    /// Marks where the first card goes, which can be clicked when the zone is empty.
    pub fn slot(self) -> Self {
        Self {
            slot: Some(Slot::Marked),
            ..self
        }
    }

    /// Lets the player choose a card's place, in the zone or when dropping one into it.
    pub fn reorderable(self) -> Self {
        Self {
            reorderable: true,
            ..self
        }
    }

    /// Parts a row of cards into groups, with a gap before the card at each of the places in `starts`.
    pub fn grouped(self, starts: Vec<usize>) -> Self {
        let inner = self.layout;
        Self {
            layout: Box::new(Grouped { inner, starts }),
            ..self
        }
    }

    /// Makes a click select or deselect a card, with at most `limit` selected at once.
    pub fn selectable(self, limit: usize) -> Self {
        Self {
            selectable: Some(limit),
            ..self
        }
    }

    /// Ignores all input, as an opponent's hand should.
    pub fn inert(self) -> Self {
        Self {
            inert: true,
            ..self
        }
    }
}
