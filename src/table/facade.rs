//! The [`Table`] itself: what a game can ask of it.

use super::{
    arrange::{Deal, arrange, riffle},
    badge::Badge,
    board::Board,
    card::{Art, Card, Look},
    colors::Colors,
    controls::{Context, Controls},
    draw::Painter,
    event::{Event, Move},
    lift::Heights,
    motion::Time,
    timeline::Timeline,
    touch::Touch,
    zone::{Zone, ZoneId},
};
use crate::{
    Canvas, Pace, Rect,
    input::{Input, InputEvent},
    layout::Place,
};
use std::{borrow::Borrow, collections::VecDeque, time::Duration};

/// Zones of cards, with their motion and the player's handling of them. It stays on the thread
/// that made it. A method that is given another table's [`ZoneId`] may panic.
pub struct Table<C> {
    board: Board<C>,
    timeline: Timeline,
    controls: Controls,
    painter: Painter<C>,
    deal: Option<Deal>,
    queue: VecDeque<InputEvent>,
}

/// Setting up.
impl<C: Card> Table<C> {
    /// A table with no zones, whose cards look like `art` and have its size.
    pub fn new(art: impl Art<C> + 'static) -> Self {
        Self {
            board: Board::new(art.card_size()),
            timeline: Timeline::new(),
            controls: Controls::default(),
            painter: Painter::new(Box::new(art)),
            deal: None,
            queue: VecDeque::new(),
        }
    }

    /// Changes the art, and the card size with it.
    pub fn set_art(&mut self, art: impl Art<C> + 'static) {
        self.board.card_size = art.card_size();
        self.board.stale = true;
        self.painter.art = Box::new(art);
    }

    /// Changes the colours of slots, highlights and shadows.
    pub fn set_colors(&mut self, colors: Colors) {
        self.painter.colors = colors;
    }

    /// Changes how it takes a finger. For a game that is played on phones, use [`Touch::LIFT`].
    pub fn set_touch(&mut self, touch: Touch) {
        self.controls.touch = touch;
    }

    /// Adds a zone, above those that are there. Its ID is good for this table only.
    pub fn add(&mut self, zone: Zone) -> ZoneId {
        self.board.add(zone)
    }

    /// Changes a zone's layout or behaviour. Its cards move to their new places.
    pub fn set_zone(&mut self, id: ZoneId, zone: Zone) {
        if zone.selectable != self.board.rules(id).selectable {
            self.board.limit_selection(id, zone.selectable.unwrap_or(0));
        }
        self.board.zones[id].zone = zone;
        self.board.stale = true;
    }
}

/// Each frame.
impl<C: Card> Table<C> {
    /// Says which cards are in a zone, bottom first. Call it every frame or only on a change.
    /// A card that was in another zone flies over; one that is in none leaves the table. A
    /// key that is shown twice is one card, and stays in the zone that showed it last.
    pub fn show(&mut self, zone: ZoneId, cards: impl IntoIterator<Item = impl Borrow<C>>) {
        self.board.show(zone, cards);
        if let Some(deal) = &mut self.deal {
            deal.is_due = true;
            self.board.stale = true;
        }
    }

    /// [Shows](Self::show) cards of one kind on a table of [several kinds](crate::mixed_cards).
    pub fn show_kind<'a, K: Clone + Into<C> + 'a>(
        &mut self,
        zone: ZoneId,
        cards: impl IntoIterator<Item = &'a K>,
    ) {
        self.show(zone, cards.into_iter().cloned().map(K::into));
    }

    /// [Shows](Self::show) no cards in a zone.
    pub fn clear(&mut self, zone: ZoneId) {
        self.show(zone, std::iter::empty::<C>());
    }

    /// [Shows](Self::show) a list that has a `Vec` for each zone, in the order they were added.
    pub fn show_all(&mut self, zones: &[Vec<C>]) {
        for (zone, cards) in self.board.zone_ids().zip(zones) {
            self.show(zone, cards);
        }
    }

    /// Sets every card's look.
    pub fn set_looks(&mut self, mut look: impl FnMut(&C, ZoneId) -> Look) {
        for item in &mut self.board.items {
            let old = std::mem::replace(&mut item.look, look(&item.card, item.spot.zone));
            self.board.stale |= old.sideways != item.look.sideways;
        }
    }

    /// Sets every card's badges, which it keeps until this is called again.
    pub fn set_badges(&mut self, mut badges: impl FnMut(&C, ZoneId) -> Vec<Badge>) {
        for item in &mut self.board.items {
            item.badges = badges(&item.card, item.spot.zone);
        }
    }

    /// Handles input and moves time on. `may_drop` is asked about moves between zones, both for
    /// the highlight and for the drop. A move within a reorderable zone is always allowed.
    ///
    /// At most one event comes of a frame, so that the game has answered it before the next.
    /// Input that follows it waits for the next frame, and none is lost.
    pub fn update(
        &mut self,
        input: &Input,
        dt: Duration,
        may_drop: impl Fn(&Move<C>) -> bool,
    ) -> Option<Event<C>> {
        self.queue.extend(input.events().iter().cloned());
        self.timeline.began_at_rest = true;
        self.arrange();
        self.timeline.began_at_rest &= !self.is_moving();
        let event = loop {
            let mut context = Context {
                board: &mut self.board,
                now: self.timeline.now(),
                rule: &may_drop,
            };
            self.controls.aim(&mut context);
            let Some(next) = self.queue.pop_front() else {
                break None;
            };
            // After an event, homes wait until the game has shown its answer.
            if let Some(event) = self.controls.handle(&next, &mut context) {
                break Some(event);
            }
            self.arrange();
        };
        // Aiming may have moved a carried card.
        if event.is_none() && self.board.stale {
            self.arrange();
        }
        self.heights().apply(&mut self.board, &self.timeline);
        self.timeline.clock.advance(dt);
        event
    }

    /// Draws the zones and cards over whatever the canvas holds. In a view with another origin,
    /// the table follows the pointer there.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.arrange();
        self.controls.origin = canvas.origin_on_screen();
        self.board.screen = Some(canvas.screen());
        if !canvas.blind {
            self.painter
                .draw(canvas, &self.board, &self.controls, &self.timeline);
        }
    }

    /// Whether the table needs another frame. After any move it asks for one that begins at rest,
    /// so a game that acts when the table is not [moving](Self::is_moving) always gets its chance.
    pub fn pace(&self) -> Pace {
        Pace::busy_if(
            !self.timeline.began_at_rest
                || self.is_moving()
                || !self.queue.is_empty()
                || !self.heights().are_reached(&self.board),
        )
    }

    /// Lets the cards come to rest, and keeps what is left of a hold for later.
    pub(crate) fn update_paused(&mut self, input: &Input, dt: Duration) -> Pace {
        let left = self.timeline.take_pause(self.cards_rest_at());
        self.update(input, dt, |_| false);
        let pace = self.pace();
        if left > 0 {
            self.timeline
                .hold(left, self.cards_rest_at().max(self.timeline.now()));
        }
        pace
    }

    /// Brings homes and the order of drawing up to date.
    pub(crate) fn arrange(&mut self) {
        if std::mem::take(&mut self.board.stale) {
            let any_left = self.board.forget_unlisted();
            self.controls.follow(&self.board);
            let deal = self.deal.take_if(|deal| deal.is_due);
            let carry = self.controls.carry.as_ref();
            if arrange(&mut self.board, &self.timeline, carry, deal.as_ref()) || any_left {
                self.timeline.began_at_rest = false;
                self.timeline.put_off_pause(self.cards_rest_at());
            }
        }
        self.board.sort_for_drawing(self.timeline.now());
    }

    fn heights(&self) -> Heights {
        Heights::new(&self.board, &self.controls, self.timeline.now())
    }

    fn cards_rest_at(&self) -> Time {
        self.board.rests_at(self.timeline.now())
    }
}

/// Motion.
impl<C: Card> Table<C> {
    /// Deals afresh. Call it before showing the dealt hands: each card that is then outside `pile`
    /// starts on it, and flies out in its turn.
    pub fn deal_from(&mut self, pile: ZoneId) {
        self.start_deal(pile, None);
    }

    /// The same, for the cards in `zones` alone. Those elsewhere stay where they are.
    pub fn deal_into(&mut self, pile: ZoneId, zones: &[ZoneId]) {
        self.start_deal(pile, Some(zones.to_vec()));
    }

    fn start_deal(&mut self, pile: ZoneId, only: Option<Vec<ZoneId>>) {
        self.deal = Some(Deal {
            pile,
            only,
            is_due: false,
        });
        self.controls.carry = None;
        self.board.stale = true;
    }

    /// Riffles a zone's cards, with any that are about to be shown there, once they have arrived.
    /// Their order is the game's to change.
    pub fn riffle(&mut self, zone: ZoneId) {
        riffle(&mut self.board, zone, &self.timeline);
        self.timeline.put_off_pause(self.cards_rest_at());
    }

    /// Shakes a card to say no.
    pub fn shake(&mut self, card: &C) {
        self.board.shake(card.key(), self.timeline.now());
    }

    /// Makes a card swell and flash, as it scores or triggers. One that is flying pops as it lands.
    /// The table is [moving](Self::is_moving) meanwhile, so cards can pop in turn.
    pub fn pop(&mut self, card: &C) {
        self.arrange();
        if let Some(item) = self.board.item_mut(card.key()) {
            item.start_popping(self.timeline.now());
        }
        self.timeline.began_at_rest = false;
        self.timeline.put_off_pause(self.cards_rest_at());
    }

    /// Sets the speed of all motion and pauses, from 0.1 to 20; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.timeline.clock.percent = ((speed * 100.0).round() as u32).clamp(10, 2000);
    }

    /// Makes cards arrive at once, with no flying, flipping or shaking. Pauses remain.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.timeline.reduced_motion = reduced;
    }

    /// Keeps the table [moving](Self::is_moving) for `length` after the cards come to rest: a
    /// bot's moment of thought, say. A move that is shown meanwhile puts it off, so it may come
    /// before or after [`show`](Self::show). It follows the speed and can be skipped.
    pub fn hold(&mut self, length: Duration) {
        let length = length.min(Duration::from_secs(3600)).as_micros() as Time;
        self.timeline.hold(length, self.cards_rest_at());
    }

    /// Finishes all motion and any pause.
    pub fn skip(&mut self) {
        self.arrange();
        let end = self.timeline.done_at(self.cards_rest_at());
        self.timeline.clock.skip_to(end);
    }

    /// Whether cards are on their way or a pause is running. Lifting under the pointer does not count.
    pub fn is_moving(&self) -> bool {
        self.board.stale || self.timeline.now() < self.timeline.done_at(self.cards_rest_at())
    }
}

/// Where the cards are, and what the player is doing with them.
impl<C: Card> Table<C> {
    /// The cards that a zone shows.
    pub fn cards(&self, zone: ZoneId) -> impl ExactSizeIterator<Item = &C> {
        self.board.items_in(zone).map(|item| &item.card)
    }

    /// Where a card is drawn now.
    pub fn place_of(&self, card: &C) -> Option<Place> {
        Some(self.board.item(card.key())?.place(self.timeline.now()))
    }

    /// The card under the pointer or the keyboard's cursor.
    pub fn hovered(&self) -> Option<(&C, ZoneId)> {
        let spot = self.controls.hovered(&self.board, self.timeline.now())?;
        Some((&self.board.item_at(spot)?.card, spot.zone))
    }

    /// The card that the player is carrying.
    pub fn carried(&self) -> Option<&C> {
        Some(&self.board.item(self.controls.carry.as_ref()?.key)?.card)
    }

    /// The card that a finger has [lifted](Touch::LIFT), which another tap would click.
    pub fn lifted(&self) -> Option<&C> {
        Some(&self.board.item(self.controls.lifted()?)?.card)
    }

    /// Whether a button at `rect` is out of the way of the card that a finger has lifted, if it has.
    pub fn is_clear_of_lifted(&self, rect: Rect) -> bool {
        let lifted = self.lifted().and_then(|card| self.place_of(card));
        lifted.is_none_or(|place| place.rect.inset(-3).intersection(rect).is_empty())
    }

    /// Where a zone's first card would lie.
    #[cfg(feature = "rules")]
    pub(crate) fn slot(&self, zone: ZoneId) -> Rect {
        self.board.slot(zone)
    }

    /// Where a zone's last card lies, or else its slot.
    #[cfg(feature = "rules")]
    pub(crate) fn top(&self, zone: ZoneId) -> Rect {
        self.board.top(zone)
    }

    /// The topmost card at `point`, even in a zone that takes no input.
    #[cfg(feature = "rules")]
    pub(crate) fn card_at(&self, point: crate::Point) -> Option<(&C, ZoneId)> {
        let mut from_top = self
            .board
            .order
            .iter()
            .rev()
            .filter_map(|&i| self.board.items.get(i));
        let item = from_top.find(|item| item.listed && item.covers(point, self.timeline.now()))?;
        Some((&item.card, item.spot.zone))
    }

    /// Whether a zone shows only its top card.
    #[cfg(feature = "rules")]
    pub(crate) fn is_stacked(&self, zone: ZoneId) -> bool {
        self.board.rules(zone).stacked
    }

    /// Puts the keyboard's cursor on a card and scrolls it into sight.
    pub fn point_at(&mut self, card: &C) {
        let item = self.board.item(card.key()).filter(|item| item.listed);
        if let Some(spot) = item.map(|item| item.spot) {
            self.arrange();
            self.controls.cursor.move_to(&mut self.board, spot);
            self.arrange();
        }
    }

    /// How far a zone is scrolled, in its layout's steps.
    pub fn scroll_of(&self, zone: ZoneId) -> usize {
        self.board.zones[zone].scroll
    }

    /// Scrolls a zone, as far as it goes.
    pub fn scroll_to(&mut self, zone: ZoneId, scroll: usize) {
        self.board
            .set_scroll(zone, scroll.min(self.board.max_scroll(zone)));
    }

    /// Selects or deselects a card. A [selectable](super::Zone::selectable) zone that is at its
    /// limit takes no more, and a card that changes zone is deselected.
    pub fn select(&mut self, card: &C, selected: bool) {
        self.arrange();
        self.board.select(card.key(), selected);
    }

    /// Deselects every card.
    pub fn clear_selection(&mut self) {
        for item in &mut self.board.items {
            item.selected = false;
        }
    }

    /// Whether a card is selected. After a click in a selectable zone, this tells which way it went.
    pub fn is_selected(&self, card: &C) -> bool {
        self.board
            .item(card.key())
            .is_some_and(|item| item.selected)
    }

    /// The selected cards, zone by zone.
    pub fn selected(&self) -> impl Iterator<Item = &C> {
        let items = self
            .board
            .zone_ids()
            .flat_map(|zone| self.board.items_in(zone));
        items.filter(|item| item.selected).map(|item| &item.card)
    }

    /// An event in words, for a log or a screen reader. A face-down card is not named.
    pub fn describe(&self, event: &Event<C>) -> String {
        event.in_words(&self.board)
    }
}
