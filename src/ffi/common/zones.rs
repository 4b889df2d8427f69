//! A zone as plain data.

use super::{Mistake, area, point};
use crate::{
    layout::{Cascade, Overflow, SpreadParams},
    prelude::*,
};

/// How many rows of a hand's cards lie within its screen.
const SHOWING: i32 = 28;
/// What a hand leaves at its two ends together, for the arrows that scroll it.
const ARROWS: i32 = 44;
/// How many rows of a cascade's last card stay in sight.
const INDEX: i32 = 12;
/// The closest that an opponent's cards come.
const BACKS_GAP: i32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum ZoneKind {
    Hand,
    Opponent,
    Fan,
    Pile,
    Cascade,
    Row,
    Grid,
    Target,
}

#[derive(Clone)]
pub struct ZonePlan {
    pub kind: ZoneKind,
    /// An area, or only its corner, as the kind needs. For a hand, the screen that it is centred in.
    pub rect: Rect,
    pub edge: Edge,
    pub spread: Option<SpreadParams>,
    pub is_face_down: bool,
    pub is_inert: bool,
    pub is_reorderable: bool,
    pub is_fixed: bool,
    /// How many cards can be selected; 0 if a click only clicks.
    pub selectable: usize,
}

/// What a zone has to fit.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    /// What a hand is centred in, if it names nothing else.
    pub screen: Size,
    /// All that there is to draw on.
    pub picture: Size,
    pub card: Size,
}

impl ZonePlan {
    /// Refuses a plan that no table could take.
    #[cfg(feature = "python-no-lua")]
    pub fn check(&self) -> Result<(), Mistake> {
        let room = Room {
            screen: Size::SCREEN,
            picture: Size::SCREEN,
            card: Size::CARD,
        };
        self.build(room).map(drop)
    }

    pub(super) fn build(&self, room: Room) -> Result<Zone, Mistake> {
        let corner = point(self.rect.x, self.rect.y);
        let mut zone = match self.kind {
            ZoneKind::Hand => Zone::new(self.hand(room)?),
            ZoneKind::Opponent => self.opponent(room)?,
            ZoneKind::Fan => Zone::fan(corner),
            ZoneKind::Pile => Zone::pile(corner),
            ZoneKind::Cascade => {
                let reach = match self.rect.h {
                    height if height > room.card.h => height - room.card.h,
                    _ => room.picture.h - INDEX - corner.y,
                };
                Zone::cascade(corner).with_layout(Cascade::new(corner).reach(reach))
            }
            ZoneKind::Row => Zone::row(self.area()?),
            ZoneKind::Grid => Zone::grid(self.area()?),
            ZoneKind::Target => Zone::target(self.area()?),
        };
        if self.is_face_down {
            zone = zone.face_down();
        }
        if self.is_inert {
            zone = zone.inert();
        }
        if self.is_reorderable {
            zone = zone.reorderable();
        }
        if self.is_fixed {
            zone = zone.drag(Drag::Never);
        }
        if self.selectable > 0 {
            zone = zone.selectable(self.selectable);
        }
        Ok(zone)
    }

    fn hand(&self, room: Room) -> Result<Spread, Mistake> {
        let screen = self.screen(room)?;
        let spread = match self.spread {
            Some(params) => Spread::new(params)?.within(screen),
            None => Spread::new(no_wider_than(screen.w - ARROWS))?
                .within(screen)
                .showing(SHOWING),
        };
        Ok(spread.along(self.edge))
    }

    /// An opponent's cards lie along an edge of their rectangle as a hand's do, or inside it if it is a strip.
    fn opponent(&self, room: Room) -> Result<Zone, Mistake> {
        let mut screen = self.screen(room)?;
        let is_at_side = matches!(self.edge, Edge::Left | Edge::Right);
        let (length, depth) = if is_at_side {
            (screen.h, screen.w)
        } else {
            (screen.w, screen.h)
        };
        let is_strip = self.rect != Rect::default() && depth < 2 * room.card.h;
        let showing = if is_strip {
            depth.min(room.card.h)
        } else {
            SHOWING
        };
        let may_overhang = match self.edge {
            Edge::Top => screen.y <= 0,
            Edge::Left => screen.x <= 0,
            Edge::Bottom => screen.bottom() >= room.picture.h,
            Edge::Right => screen.right() >= room.picture.w,
        };
        let card = match is_strip && !may_overhang && showing < room.card.h {
            true => Size::new((room.card.w * showing / room.card.h).max(1), showing),
            false => room.card,
        };
        if is_strip && is_at_side {
            // A spread at the side keeps clear of hands at the top and the bottom, which a strip has none of.
            screen = screen.inset_xy(0, -showing - 2);
        }
        let spread = match self.spread {
            Some(params) => Spread::new(params)?.within(screen),
            None => {
                let params = SpreadParams {
                    min_gap: BACKS_GAP,
                    ..no_wider_than(length)
                };
                Spread::new(params)?.within(screen).showing(showing)
            }
        };
        let spread = spread.along(self.edge).overflow(Overflow::Stack);
        Ok(Zone::opponent(self.edge)
            .with_layout(spread)
            .card_size(card))
    }

    fn screen(&self, room: Room) -> Result<Rect, Mistake> {
        if self.rect == Rect::default() {
            return Ok(room.screen.into());
        }
        self.area()
    }

    fn area(&self) -> Result<Rect, Mistake> {
        area(self.rect, "this zone")
    }
}

/// The usual constants, for a spread that has only this much `room`. The cards' own width comes from the table.
fn no_wider_than(room: i32) -> SpreadParams {
    let usual = SpreadParams::default();
    SpreadParams {
        max_width: room.clamp(1, usual.max_width),
        card_width: 1,
        ..usual
    }
}
