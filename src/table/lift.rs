//! How far each card stands out of its row.

use super::{
    board::Board,
    card::Card,
    controls::Controls,
    item::{Item, Spot},
    motion::{MS, Time, WHOLE},
    timeline::Timeline,
};

const LIFT: Time = 110 * MS;

/// The heights that pointing, touching, selection and looks call for at one moment.
pub(super) struct Heights {
    hovered: Option<Spot>,
    is_by_finger: bool,
    now: Time,
}

impl Heights {
    pub fn new<C: Card>(board: &Board<C>, controls: &Controls, now: Time) -> Self {
        Self {
            hovered: controls.hovered(board, now),
            is_by_finger: controls.lifted().is_some(),
            now,
        }
    }

    fn of<C: Card>(&self, board: &Board<C>, item: &Item<C>) -> i32 {
        let full = board.rules(item.spot.zone).lift;
        let is_hovered = self.hovered == Some(item.spot);
        let nudge = (full + 2) / 3;
        if item.held || self.now < item.flight.start {
            0
        } else if is_hovered && self.is_by_finger {
            2 * full + 2
        } else if item.selected {
            full + if is_hovered { full.min(1) } else { 0 }
        } else if is_hovered && !board.is_selecting(item.spot.zone) {
            full
        } else if is_hovered || item.look.raised {
            nudge
        } else {
            0
        }
    }

    /// Sends each card on its way to its height.
    pub fn apply<C: Card>(&self, board: &mut Board<C>, timeline: &Timeline) {
        let span = timeline.span(self.now, LIFT);
        for i in 0..board.items.len() {
            let height = self.of(board, &board.items[i]);
            let item = &mut board.items[i];
            // A card that came in front under a finger would hide the neighbours that it may want next.
            item.popped_out = self.hovered == Some(item.spot)
                && board.zones[item.spot.zone].zone.pops_out
                && !self.is_by_finger;
            item.lift.send(height, span);
            item.upright
                .send(i32::from(item.popped_out) * WHOLE as i32, span);
        }
    }

    pub fn are_reached<C: Card>(&self, board: &Board<C>) -> bool {
        board.items.iter().all(|item| {
            self.now >= item.lift.span.end().max(item.upright.span.end())
                && item.lift.at(self.now) == self.of(board, item)
        })
    }
}
