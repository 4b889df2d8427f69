//! The deck panel and the stock panel: which tiles they have, in what order, and where.

use crate::{
    deck::{CardDef, CardId, CardSet, Deck, FaceStyle, Faces, NameSize, Query},
    games::workshop::view::{Sort, Tiles, View},
    layout::{Contents, Layout, Place},
    prelude::*,
    table::Art,
    text::{Align, Figure, Numbers},
};
use std::{
    cell::Cell,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

/// Past this many copies, singles stand as a stack.
const MOST_SINGLES: u32 = 8;

/// The panels' places in the arrays that have something for each.
pub const DECK: usize = 0;
pub const STOCK: usize = 1;

/// Where the editor's parts are.
#[derive(Clone, Copy, PartialEq)]
pub struct Plan {
    pub top_bar: Rect,
    pub middle_bar: Rect,
    /// The deck's, then the stock's.
    pub grids: [Rect; 2],
    pub sides: [Rect; 2],
    unit: i32,
}

impl Plan {
    pub fn new(mut canvas: Rect, unit: i32) -> Self {
        let top_bar = canvas.cut_top(13 * unit);
        let height = (canvas.h - 11 * unit) / 2;
        let (mut deck, middle_bar, mut stock) =
            (canvas.cut_top(height), canvas.cut_top(11 * unit), canvas);
        // Seven of the largest tiles, each a square picture under its name.
        let width = (7 * (height / 2 - 7 * unit)).min(deck.w - 60 * unit);
        let grids = [&mut deck, &mut stock].map(|panel| Rect {
            h: height,
            ..panel.cut_left(width + unit)
        });
        Self {
            top_bar,
            middle_bar,
            grids,
            sides: [deck, stock],
            unit,
        }
    }

    fn blocks(&self, panel: usize, view: View, slots: Vec<i32>) -> Blocks {
        let (Tiles { rows, columns }, area) = (view.tiles, self.grids[panel]);
        Blocks {
            area,
            rows,
            columns,
            pitch: Size::new((area.w - self.unit) / columns, area.h / rows),
            gap: (self.unit + 1) / 2,
            slots,
        }
    }
}

/// Tiles in columns from the left, a kind to a block, scrolling sideways.
#[derive(Clone)]
pub struct Blocks {
    area: Rect,
    rows: i32,
    pub columns: i32,
    pitch: Size,
    gap: i32,
    /// Each tile's cell, counted down each column in turn.
    slots: Vec<i32>,
}

impl Blocks {
    fn tile(&self) -> Size {
        Size::new(self.pitch.w - self.gap, self.pitch.h - self.gap)
    }

    pub fn place_of(&self, index: usize, scroll: usize) -> Place {
        let mut contents = Contents::new(self.slots.len(), self.tile());
        contents.scroll = scroll;
        self.place(index, &contents)
    }

    pub fn column_of(&self, index: usize) -> i32 {
        self.slots.get(index).map_or(0, |slot| slot / self.rows)
    }

    pub fn length(&self) -> i32 {
        self.slots.last().map_or(0, |slot| slot / self.rows + 1)
    }

    /// The left edge of a column, if it is in sight.
    pub fn edge(&self, column: i32, scroll: usize) -> Option<Rect> {
        let shown = column - scroll as i32;
        (1..self.columns).contains(&shown).then(|| {
            Rect::new(
                self.area.x + shown * self.pitch.w,
                self.area.y,
                self.gap,
                self.area.h,
            )
        })
    }
}

impl Layout for Blocks {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let column = self.column_of(index) - contents.scroll as i32;
        let (shown, row) = (
            column.clamp(0, self.columns - 1),
            self.slots.get(index).map_or(0, |slot| slot % self.rows),
        );
        Place::new(Rect::at(
            self.area.corner()
                + (
                    self.gap + shown * self.pitch.w,
                    self.gap + row * self.pitch.h,
                ),
            contents.card,
        ))
        .hidden_if(shown != column)
    }

    fn area(&self, _card: Size) -> Rect {
        self.area
    }

    fn max_scroll(&self, _contents: &Contents) -> usize {
        (self.length() - self.columns).max(0) as usize
    }
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Identity {
    /// One copy, which flies across when it changes panel.
    Single(u32),
    /// The card's pile in a panel, which stays the same pile however often it is clicked.
    Pile(usize),
}

#[derive(Clone)]
pub struct Tile {
    pub card: Rc<CardDef>,
    identity: Identity,
    /// The number on a stack.
    count: Option<u32>,
}

impl Tile {
    pub fn is_pile(&self) -> bool {
        matches!(self.identity, Identity::Pile(_))
    }

    /// Whether there are copies beneath the one that is picked up.
    pub fn is_stack(&self) -> bool {
        self.count.is_some_and(|count| count > 1)
    }

    pub fn is_spent(&self) -> bool {
        self.count == Some(0)
    }
}

impl Card for Tile {
    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.card.id, self.identity).hash(&mut hasher);
        hasher.finish()
    }

    fn name(&self) -> &str {
        &self.card.name
    }
}

#[derive(Clone)]
pub struct TileArt {
    faces: Faces,
    size: Size,
    style: FaceStyle,
    numbers: Numbers,
    unit: i32,
    blank: Sprite,
    /// How many more faces may be made this frame. The rest wait, so that no frame is late.
    allowance: Rc<Cell<i32>>,
}

impl TileArt {
    pub fn new(faces: &Faces, plan: &Plan, view: View, allowance: Rc<Cell<i32>>) -> Self {
        let (size, mut style) = (plan.blocks(DECK, view, Vec::new()).tile(), FaceStyle::TILE);
        style.name = if size.w < 30 {
            NameSize::Hidden
        } else {
            view.names
        };
        (style.cost, style.stats) = (view.numbers, view.numbers && size.w >= 24);
        let unit = (1 + (size.w - 4) / 48).min(3);
        let font = crate::text::Typeface::body().at(8 * unit, crate::gfx::Edges::Crisp);
        let numbers = Numbers::new(Style::new(&font).color(Color::INK).align(Align::Left));
        Self {
            faces: faces.clone(),
            size,
            style,
            numbers,
            unit,
            blank: Sprite::from_fn(size, |_| Color::DUSK),
            allowance,
        }
    }
}

impl Art<Tile> for TileArt {
    fn card_size(&self) -> Size {
        self.size
    }

    fn face(&self, tile: &Tile, _size: Size) -> Sprite {
        self.faces
            .ready(&tile.card, self.size, self.style)
            .unwrap_or_else(|| match self.allowance.replace(self.allowance.get() - 1) {
                1.. => self.faces.face(&tile.card, self.size, self.style),
                _ => self.blank.clone(),
            })
    }

    fn back(&self, _tile: &Tile, _size: Size) -> Sprite {
        self.blank.clone()
    }

    fn decorate(&self, tile: &Tile, canvas: &mut Canvas<'_>, rect: Rect) {
        let Some(count) = tile.count else { return };
        let (figure, unit) = ([Figure::Number(count as i32)], self.unit);
        let plate = Rect::new(
            rect.x,
            rect.bottom() - 7 * unit,
            self.numbers.width(&figure) + 4 * unit,
            7 * unit,
        );
        canvas.fill(plate, if count == 0 { Color::MIST } else { Color::GOLD });
        self.numbers
            .draw(canvas, &figure, plate.corner() + (2 * unit, unit));
    }
}

/// What can go in the deck, sorted by kind and then as the view asks, always with a second key.
pub fn catalogue(set: &CardSet, deck: &Deck, skills: bool, sort: Sort) -> Vec<Rc<CardDef>> {
    let missing = |id: CardId| CardDef::new(id, "Missing");
    let mut cards: Vec<CardDef> = if skills {
        let lost = deck
            .skills()
            .filter(|&id| set.skill(id).is_none())
            .map(|id| missing(CardId(id.0)));
        set.skills()
            .iter()
            .map(|skill| skill.to_card())
            .chain(lost)
            .collect()
    } else {
        set.cards()
            .iter()
            .cloned()
            .chain(
                deck.cards()
                    .filter(|&(id, _)| set.card(id).is_none())
                    .map(|(id, _)| missing(id)),
            )
            .collect()
    };
    let ranks = |names: &'_ [String]| {
        names
            .iter()
            .cloned()
            .zip(0..)
            .collect::<std::collections::HashMap<String, usize>>()
    };
    let (kinds, subtypes) = (ranks(set.kinds()), ranks(set.subtypes()));
    cards.sort_by_cached_key(|card| {
        let (subtype, cost) = (subtypes.get(&card.subtype).copied(), card.cost.clone());
        let keys = match sort {
            Sort::Cost => (None, cost, subtype, card.name.to_lowercase()),
            Sort::Subtype => (subtype, cost, None, card.name.to_lowercase()),
            Sort::Name => (None, None, None, card.name.to_lowercase()),
        };
        (
            kinds.get(&card.kind).copied().unwrap_or(usize::MAX),
            keys,
            card.cost.clone(),
            card.id,
        )
    });
    cards.into_iter().map(Rc::new).collect()
}

/// The tiles of one panel, and their layout.
pub struct Panel {
    pub tiles: Vec<Tile>,
    pub blocks: Blocks,
}

/// The deck's panel and the stock's. `held` gives a card's copies in the deck, and how many are allowed.
pub fn panels(
    catalogue: &[Rc<CardDef>],
    held: impl Fn(&CardDef) -> (u32, Option<u32>),
    query: &Query,
    plan: &Plan,
    view: View,
) -> [Panel; 2] {
    let (mut deck, mut stock) = (Vec::new(), Vec::new());
    for card in catalogue {
        let (copies, allowed) = held(card);
        let tile = |identity, count| Tile {
            card: card.clone(),
            identity,
            count,
        };
        let single = |copy| tile(Identity::Single(copy), None);
        if copies > 0 && (view.stacks || copies > MOST_SINGLES) {
            let count = Some(copies).filter(|_| allowed != Some(1) || copies > 1);
            deck.push(tile(Identity::Pile(DECK), count));
        } else {
            deck.extend((0..copies).map(single));
        }
        if !query.matches(card) {
            continue;
        }
        match allowed.map(|allowed| allowed.saturating_sub(copies)) {
            Some(left @ 1..=MOST_SINGLES) if !view.stacks => {
                stock.extend((copies..copies + left).map(single))
            }
            left => stock.push(tile(Identity::Pile(STOCK), left)),
        }
    }
    [(DECK, deck), (STOCK, stock)].map(|(panel, tiles)| {
        let (rows, mut slots) = (view.tiles.rows, Vec::new());
        for block in tiles.chunk_by(|a, b| a.card.kind == b.card.kind) {
            let first = slots.last().map_or(0, |last| (last / rows + 1) * rows);
            slots.extend(first..first + block.len() as i32);
        }
        Panel {
            tiles,
            blocks: plan.blocks(panel, view, slots),
        }
    })
}
