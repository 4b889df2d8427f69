//! The player's hands on the table: what each press, move and key does.

use super::{
    board::Board,
    card::Card,
    carry::{Carry, Rule},
    cursor::{Cursor, carry_destination},
    event::Event,
    item::Spot,
    motion::Time,
    pick::{Hit, hidden_in, pick, spot_of},
    touch::{Motion, Slide, Swipe, Touch},
    zone::ZoneId,
};
use crate::{
    Point,
    input::{Button, Device, Gestures, InputEvent, Key, Stroke},
};

/// What an event is handled with.
pub(super) struct Context<'a, C> {
    pub board: &'a mut Board<C>,
    pub now: Time,
    pub rule: Rule<'a, C>,
}

/// A button that is down, and has not begun a drag.
#[derive(Clone, Copy)]
struct Press {
    button: Button,
    at: Point,
    hit: Hit,
    may_click: bool,
}

#[derive(Default)]
pub(super) struct Controls {
    pub gestures: Gestures<Hit>,
    pub touch: Touch,
    /// The origin of the view last drawn on, which pointer positions are taken from.
    pub origin: Point,
    pub pointer: Option<Point>,
    pub cursor: Cursor,
    pub carry: Option<Carry>,
    /// The card that a finger has lifted, and its zone.
    lifted: Option<(u64, ZoneId)>,
    press: Option<Press>,
    slide: Option<Slide>,
    swipe: Option<Swipe>,
}

impl Controls {
    pub fn handle<C: Card>(
        &mut self,
        event: &InputEvent,
        on: &mut Context<'_, C>,
    ) -> Option<Event<C>> {
        let stroke = self.gestures.read(event);
        match *event {
            InputEvent::PointerMoved(to) => self.on_move(to - self.origin, on),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Using(Device::Mouse) => self.lifted = None,
            InputEvent::FocusLost => {
                self.lifted = None;
                self.let_go_of_everything(on.board);
            }
            InputEvent::Pressed(button) => self.on_press(button, stroke, on),
            InputEvent::Released(button) => return self.on_release(button, on),
            InputEvent::Wheel(notches) => self.on_wheel(notches as isize, on),
            InputEvent::KeyDown(key) if self.carry.is_some() => {
                return self.on_key_carrying(key, stroke, on);
            }
            InputEvent::KeyDown(key) => return self.on_key(key, stroke, on),
            _ => {}
        }
        None
    }

    /// Keeps up with cards that the game has moved.
    pub fn follow<C: Card>(&mut self, board: &Board<C>) {
        self.carry = self.carry.take().and_then(|carry| carry.follow(board));
        self.cursor.follow(board);
        self.lifted = self.lifted.filter(|&(key, zone)| {
            board.spot_of(key).is_some_and(|spot| spot.zone == zone)
                && self.touch.lifts_in(board, zone)
        });
    }

    pub fn aim<C: Card>(&mut self, on: &mut Context<'_, C>) {
        if let Some(carry) = &mut self.carry {
            on.board.stale |= carry.aim(on.board, self.pointer, on.rule);
        }
    }

    pub fn lifted(&self) -> Option<u64> {
        self.lifted.map(|(key, _)| key)
    }

    pub fn hovered<C: Card>(&self, board: &Board<C>, now: Time) -> Option<Spot> {
        if self.carry.is_some() {
            None
        } else if self.cursor.shows {
            self.cursor.spot
        } else if let Some(key) = self.lifted() {
            board.spot_of(key)
        } else {
            spot_of(board, pick(board, self.pointer?, now)?)
        }
    }

    fn is_dragging(&self) -> bool {
        self.carry
            .as_ref()
            .is_some_and(|carry| carry.grip.is_some())
    }

    fn let_go_of_everything<C>(&mut self, board: &mut Board<C>) {
        board.stale |= self.carry.take().is_some();
        self.press = None;
        self.slide = None;
        self.swipe = None;
    }

    fn pick_up<C: Card>(
        &mut self,
        spot: Spot,
        grip: Option<Point>,
        on: &mut Context<'_, C>,
    ) -> bool {
        self.carry = Carry::pick_up(on.board, spot, grip, on.now);
        on.board.stale |= self.carry.is_some();
        self.carry.is_some()
    }

    /// Whether `stroke` may act on `hit`. A pile of backs is one thing, whichever card is on top.
    fn admit<C: Card>(&mut self, stroke: Stroke, hit: Hit, board: &Board<C>) -> bool {
        let item = spot_of(board, hit).and_then(|spot| board.item_at(spot));
        let back = item.filter(|item| !item.face_up && board.rules(item.spot.zone).stacked);
        let target = back.map_or(hit, |item| Hit::Slot(item.spot.zone));
        self.gestures.admit(stroke, target)
    }

    fn on_press<C: Card>(&mut self, button: Button, stroke: Stroke, on: &mut Context<'_, C>) {
        let is_finger = self.gestures.device() == Device::Finger;
        let hit = self.pointer.and_then(|at| pick(on.board, at, on.now));
        let has_use_for_long_touch = self.touch.inspects && matches!(hit, Some(Hit::Card(_)));
        if is_finger && button == Button::Secondary && !has_use_for_long_touch {
            return;
        }
        // A press during a drag means that its release was lost, or asks to cancel it.
        self.let_go_of_everything(on.board);
        self.cursor.shows = false;
        let Some(at) = self.pointer else { return };
        self.press = hit.map(|hit| Press {
            button,
            at,
            hit,
            may_click: self.admit(stroke, hit, on.board),
        });
        if is_finger && button == Button::Primary && self.touch.lifts {
            self.on_finger_down(at, hit, on);
        }
    }

    fn on_finger_down<C: Card>(&mut self, at: Point, hit: Option<Hit>, on: &Context<'_, C>) {
        let board = &*on.board;
        let spot = hit.and_then(|hit| spot_of(board, hit));
        let around = board
            .live_zones()
            .rfind(|&zone| board.drop_area(zone).contains(at));
        let zone = spot.map(|spot| spot.zone).or(around);
        self.swipe = zone.and_then(|zone| Swipe::begin(board, zone, at));

        let before = self.lifted.take().map(|(key, _)| key);
        if let (Some(Hit::Card(key)), Some(spot), Some(press)) = (hit, spot, &mut self.press)
            && self.touch.lifts_in(board, spot.zone)
        {
            let was_lifted = before == Some(key);
            let slide = Slide::begin(board, spot, at, was_lifted);
            press.may_click &= was_lifted && slide.is_sure_of(board, key, on.now);
            self.slide = Some(slide);
            self.lifted = Some((key, spot.zone));
        }
    }

    fn on_move<C: Card>(&mut self, to: Point, on: &mut Context<'_, C>) {
        if self.pointer.replace(to) == Some(to) {
            return;
        }
        if self.carry.is_none() {
            self.on_move_with_empty_hand(to, on);
        }
        if self.is_dragging() {
            // Rubbing an arrow scrolls, so that a finger can carry a card past the end of a hand.
            if let Some(Hit::Arrow(zone, step)) = pick(on.board, to, on.now) {
                self.scroll(on.board, zone, step);
            }
        } else if self.carry.is_none() {
            self.cursor.shows = false;
            self.cursor.spot = self.hovered(on.board, on.now).or(self.cursor.spot);
        }
    }

    fn on_move_with_empty_hand<C: Card>(&mut self, to: Point, on: &mut Context<'_, C>) {
        if let Some(slide) = self.slide {
            self.on_slide(slide, to, on);
        } else if self
            .swipe
            .as_mut()
            .is_some_and(|swipe| swipe.move_to(on.board, to))
        {
            self.press = None;
        } else if let Some(press) = self.press
            && press.button == Button::Primary
            && to.distance(press.at) >= self.gestures.device().slop()
            && let Some(spot) = spot_of(on.board, press.hit)
            && self.pick_up(spot, Some(press.at), on)
        {
            self.press = None;
        }
    }

    fn on_slide<C: Card>(&mut self, mut slide: Slide, to: Point, on: &mut Context<'_, C>) {
        match slide.move_to(on.board, to, on.now) {
            Motion::Nothing => {}
            Motion::Slid => {
                if let Some(swipe) = &mut self.swipe {
                    swipe.move_to(on.board, to);
                }
                let card = slide.card(on.board);
                self.lifted = card.map(|key| (key, slide.zone)).or(self.lifted);
            }
            Motion::Pulled(grip) => {
                if let Some(spot) = self.lifted().and_then(|key| on.board.spot_of(key)) {
                    self.pick_up(spot, Some(grip), on);
                }
            }
        }
        self.press = self.press.filter(|_| !slide.has_moved);
        self.slide = Some(slide);
    }

    fn on_release<C: Card>(&mut self, button: Button, on: &mut Context<'_, C>) -> Option<Event<C>> {
        if button == Button::Primary {
            self.swipe = None;
            if let Some(key) = self.end_pull(on) {
                return self.click(Hit::Card(key), button, on);
            }
            if self.is_dragging() {
                return self.drop(on);
            }
        }
        let press = self.press.take_if(|press| press.button == button)?;
        let pointer = self.pointer?;
        let is_steady = pointer.distance(press.at) < self.gestures.device().slop()
            || pick(on.board, pointer, on.now) == Some(press.hit);
        if is_steady && press.may_click {
            self.click(press.hit, button, on)
        } else {
            None
        }
    }

    /// Returns the card that a finger has pulled clear of its hand, unless it is over another zone.
    fn end_pull<C: Card>(&mut self, on: &mut Context<'_, C>) -> Option<u64> {
        let slide = self.slide.take()?;
        self.aim(on);
        let target = self.carry.as_ref().and_then(|carry| carry.target);
        let is_pull = slide.is_pulled_clear(on.board, self.pointer?)
            && target.is_none_or(|to| to.zone == slide.zone);
        if !is_pull {
            return None;
        }
        self.let_go_of_everything(on.board);
        self.lifted()
    }

    /// Ends the carry, with whatever it has been highlighting.
    fn drop<C: Card>(&mut self, on: &mut Context<'_, C>) -> Option<Event<C>> {
        self.aim(on);
        let carry = self.carry.take()?;
        on.board.stale = true;
        let to = carry.target.filter(|&to| to != carry.from)?;
        let proposal = carry.proposal(on.board, to)?;
        self.lifted = None;
        if carry.allowed {
            return Some(Event::Dropped(proposal));
        }
        on.board.shake(carry.key, on.now);
        Some(Event::Refused(proposal))
    }

    fn click<C: Card>(
        &mut self,
        hit: Hit,
        button: Button,
        on: &mut Context<'_, C>,
    ) -> Option<Event<C>> {
        let board = &mut *on.board;
        match hit {
            Hit::Card(key) => {
                let item = board
                    .item(key)
                    .filter(|item| !board.rules(item.spot.zone).inert)?;
                let Spot { zone, index } = item.spot;
                let event = Event::pressed(button, item.card.clone(), zone, index);
                let selects = button == Button::Primary && board.rules(zone).selectable.is_some();
                if selects && !board.select(key, !item.selected) {
                    board.shake(key, on.now);
                }
                self.lifted = None;
                Some(event)
            }
            Hit::Slot(zone) => (button == Button::Primary).then_some(Event::SlotClicked { zone }),
            Hit::Arrow(zone, step) => {
                let (before, after) = hidden_in(board, zone);
                let by_rows = board.max_scroll(zone) < before + after;
                let half_page = (board.count(zone) - before - after) / 2;
                let steps = if by_rows { 1 } else { half_page.max(1) };
                self.scroll(board, zone, step * steps as isize);
                None
            }
        }
    }

    fn scroll<C: Card>(&self, board: &mut Board<C>, zone: ZoneId, by: isize) {
        let gap = self
            .carry
            .as_ref()
            .and_then(|carry| carry.gap_in(board, zone));
        let most = board.max_scroll(zone) + usize::from(gap.is_some());
        board.set_scroll(
            zone,
            board.zones[zone].scroll.saturating_add_signed(by).min(most),
        );
    }

    /// Scrolls the zone under the pointer, or else the only kind that can; failing that, steps the cursor.
    fn on_wheel<C: Card>(&mut self, notches: isize, on: &mut Context<'_, C>) {
        let board = &mut *on.board;
        let is_under = |&zone: &ZoneId| {
            self.pointer
                .is_some_and(|at| board.drop_area(zone).contains(at))
        };
        let scrolling = board
            .live_zones()
            .filter(|&zone| board.max_scroll(zone) > 0);
        if let Some(zone) = scrolling.max_by_key(is_under) {
            self.scroll(board, zone, notches);
        } else if self.carry.is_none()
            && let Some(from) = self
                .hovered(board, on.now)
                .or_else(|| self.cursor.starting_spot(board))
        {
            self.cursor.shows = true;
            let index = from.index.saturating_add_signed(notches);
            self.cursor.move_to(board, Spot { index, ..from });
        }
    }

    fn on_key<C: Card>(
        &mut self,
        key: Key,
        stroke: Stroke,
        on: &mut Context<'_, C>,
    ) -> Option<Event<C>> {
        let acts = matches!(key, Key::Enter | Key::Space | Key::Char('i'));
        let moves = key.direction().is_some()
            || matches!(key, Key::Home | Key::End | Key::PageUp | Key::PageDown);
        if !moves && (!acts || stroke == Stroke::Held) {
            return None;
        }
        let pointed_at = self.hovered(on.board, on.now);
        self.cursor.shows = true;
        self.lifted = None;
        let Some(spot) = pointed_at.filter(|spot| self.cursor.has_stops(on.board, spot.zone))
        else {
            // The first key only shows where the cursor is.
            let start = self.cursor.starting_spot(on.board)?;
            self.cursor.move_to(on.board, start);
            return None;
        };
        self.cursor.spot = Some(spot);
        if moves {
            let to = self.cursor.destination(on.board, spot, key)?;
            self.cursor.move_to(on.board, to);
            return None;
        }
        let item = on.board.item_at(spot);
        let hit = item.map_or(Hit::Slot(spot.zone), |item| Hit::Card(item.card.key()));
        if !self.admit(stroke, hit, on.board) || (key == Key::Space && self.pick_up(spot, None, on))
        {
            return None;
        }
        let button = if key == Key::Char('i') {
            Button::Secondary
        } else {
            Button::Primary
        };
        self.click(hit, button, on)
    }

    fn on_key_carrying<C: Card>(
        &mut self,
        key: Key,
        stroke: Stroke,
        on: &mut Context<'_, C>,
    ) -> Option<Event<C>> {
        if key == Key::Escape {
            self.let_go_of_everything(on.board);
        }
        let carry = self.carry.as_mut().filter(|carry| carry.grip.is_none())?;
        if matches!(key, Key::Enter | Key::Space) && stroke != Stroke::Held {
            return self.drop(on);
        }
        let to = carry_destination(on.board, carry, key)?;
        carry.target = Some(to);
        on.board.reveal(to);
        on.board.stale = true;
        None
    }
}
