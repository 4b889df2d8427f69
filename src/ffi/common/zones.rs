//! A zone as plain data.

use super::{Mistake, point};
use crate::{layout::SpreadParams, prelude::*};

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

impl ZonePlan {
    pub fn build(&self) -> Result<Zone, Mistake> {
        let corner = point(self.rect.x, self.rect.y);
        let mut zone = match self.kind {
            ZoneKind::Hand => Zone::new(self.hand()?),
            ZoneKind::Opponent => Zone::opponent(self.edge),
            ZoneKind::Fan => Zone::fan(corner),
            ZoneKind::Pile => Zone::pile(corner),
            ZoneKind::Cascade => Zone::cascade(corner),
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

    fn hand(&self) -> Result<Spread, Mistake> {
        let mut spread = Spread::new(self.spread.unwrap_or_default())?;
        if self.rect != Rect::default() {
            spread = spread.within(self.area()?);
            if self.spread.is_none() {
                spread = spread.showing(Size::SCREEN.h - SpreadParams::default().y);
            }
        }
        Ok(spread.along(self.edge))
    }

    fn area(&self) -> Result<Rect, Mistake> {
        let Rect { x, y, w, h } = self.rect;
        let sides = 1..=Canvas::MAX_SIDE;
        if !sides.contains(&w) || !sides.contains(&h) {
            let most = Canvas::MAX_SIDE;
            let cause = format!("this zone's sides must be from 1 to {most}, not {w}x{h}");
            return Err(Mistake::Invalid(cause));
        }
        Ok(Rect::at(point(x, y), (w, h)))
    }
}
