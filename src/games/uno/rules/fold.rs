//! What each event does to the state. This is bookkeeping and no judge of the rules, so events
//! recorded under an older reading of them still load.

use super::{
    Card, Direction, Event, Face, Phase, Round, Seat, Setup,
    hand::Hand,
    round::{State, bit},
    setup::HAND,
};
use crate::Rng;

impl Round {
    /// Round `number` of a match, shuffled and not yet dealt.
    pub(in crate::games::uno) fn shuffled(setup: &Setup, number: usize) -> Self {
        Self::shuffled_by(Rng::stream(setup.seed(), number as u64), setup, number)
    }

    pub(super) fn shuffled_by(mut rng: Rng, setup: &Setup, number: usize) -> Self {
        let players = setup.players();
        let dealer = Seat(((number % players + players - 1) % players) as u8);
        let mut pile = setup.deck().to_vec();
        rng.shuffle(&mut pile);
        // A custom deck may be nearly all +4s; one card that can be turned has to escape the deal.
        let turnable = pile.iter().position(|card| card.face != Face::WildFour);
        if let Some(dealt) = turnable.filter(|&at| at >= pile.len() - players * HAND) {
            pile.swap(0, dealt);
        }
        let state = State {
            phase: Phase::Turn(dealer),
            direction: Direction::Clockwise,
            top: Face::Wild,
            color: None,
            color_before: None,
            held_color_before: false,
            last_player: dealer,
            pending: 0,
            called: 0,
            undecided: 0,
            exposed: None,
            drew_this_turn: false,
            idle_turns: 0,
            reshuffles: 0,
            points: 0,
        };
        let hands = (0..players).map(|_| Hand::new(&[])).collect();
        let (discards, events) = (Vec::with_capacity(pile.len()), Vec::with_capacity(256));
        Self {
            setup: setup.clone(),
            dealer,
            rng,
            hands,
            pile,
            discards,
            state,
            events,
        }
    }

    /// Adds a recorded event, unless it names a seat or a card that is not there.
    pub(in crate::games::uno) fn restore(&mut self, event: Event) -> Option<()> {
        let seated = event
            .seats()
            .iter()
            .all(|seat| seat.index() < self.hands.len());
        (seated && self.winner().is_none()).then(|| self.fold(event))?
    }

    /// Whether play can go on from here, as it can after any whole action.
    pub(in crate::games::uno) fn is_playable(&self) -> bool {
        let all_hold_cards = self.hands.iter().all(|hand| !hand.is_empty());
        let can_act = self
            .to_act()
            .is_some_and(|seat| !self.legal(seat).is_empty());
        !self.discards.is_empty() && (self.winner().is_some() || (all_hold_cards && can_act))
    }

    #[inline(always)]
    pub(super) fn fold(&mut self, event: Event) -> Option<()> {
        let state = &mut self.state;
        match event {
            Event::Drew { seat, card, .. } => {
                self.hands[seat.index()].push(take(&mut self.pile, card?)?);
                state.called &= !bit(seat);
                (state.exposed, state.drew_this_turn, state.idle_turns) = (None, true, 0);
            }
            Event::Turned { card } => {
                self.discards.push(take(&mut self.pile, card)?);
                (state.top, state.color, state.pending) =
                    (card.face, card.face.suit(), card.face.penalty());
            }
            Event::Returned { card } => self.pile.insert(0, take(&mut self.discards, card)?),
            Event::Played { seat, card, .. } => {
                let hand = &mut self.hands[seat.index()];
                self.discards.push(hand.take(card)?);
                state.top = card.face;
                state.color_before = std::mem::replace(&mut state.color, card.face.suit());
                state.held_color_before = card.face == Face::WildFour
                    && state.color_before.is_some_and(|color| hand.holds(color));
                state.pending = state.pending.saturating_add(card.face.penalty());
                state.exposed = (hand.len() == 1 && state.called & bit(seat) == 0).then_some(seat);
                (state.last_player, state.idle_turns) = (seat, 0);
            }
            Event::Named { color, .. } => state.color = Some(color),
            Event::Reversed if state.direction == Direction::Clockwise => {
                state.direction = Direction::Anticlockwise
            }
            Event::Reversed => state.direction = Direction::Clockwise,
            Event::Naming { seat } => state.phase = Phase::Naming(seat),
            Event::Turn { seat } => {
                (state.phase, state.drew_this_turn) = (Phase::Turn(seat), false)
            }
            Event::Offered { seat } => state.phase = Phase::Drawn(seat),
            Event::Threatened { seat, cards } => {
                (state.phase, state.pending) = (Phase::Penalty(seat), cards)
            }
            Event::Skipped { .. } | Event::Challenged { .. } => state.pending = 0,
            Event::Passed { seat } => {
                state.called &= !bit(seat);
                state.exposed = None;
                state.idle_turns = state
                    .idle_turns
                    .saturating_add((!state.drew_this_turn).into());
            }
            Event::Reshuffled => {
                let top = self.discards.pop()?;
                self.pile.append(&mut self.discards);
                self.rng.shuffle(&mut self.pile);
                self.discards.push(top);
                state.reshuffles = state.reshuffles.saturating_add(1);
            }
            Event::Opened => {
                (state.phase, state.undecided) = (Phase::Reactions, (1 << self.hands.len()) - 1)
            }
            Event::Declined { seat } => state.undecided &= !bit(seat),
            Event::Called { seat } => {
                state.called |= bit(seat);
                state.exposed.take_if(|silent| *silent == seat);
            }
            Event::Caught { .. } => state.exposed = None,
            Event::Shown { .. } => {}
            Event::Swapped { seat, with } => {
                self.hands.swap(seat.index(), with.index());
                (state.exposed, state.called) = (None, 0);
            }
            Event::Rotated => {
                match state.direction {
                    Direction::Clockwise => self.hands.rotate_right(1),
                    Direction::Anticlockwise => self.hands.rotate_left(1),
                }
                (state.exposed, state.called) = (None, 0);
            }
            Event::Won { seat, points, .. } => {
                (state.phase, state.points, state.pending, state.exposed) =
                    (Phase::Over(seat), points, 0, None);
            }
        }
        self.events.push(event);
        Some(())
    }
}

/// Takes `card` from a pile. Under today's rules it is the top one.
#[inline(always)]
fn take(cards: &mut Vec<Card>, card: Card) -> Option<Card> {
    #[cold]
    fn dig(cards: &mut Vec<Card>, card: Card) -> Option<Card> {
        Some(cards.remove(cards.iter().rposition(|&other| other == card)?))
    }
    if cards.last() == Some(&card) {
        return cards.pop();
    }
    dig(cards, card)
}
