//! A round as one seat may see it.

use super::{
    Action, Card, Direction, Event, Face, HouseRule, Phase, Round, Rules, Seat, Suit,
    hand::{BLOCK, Hand},
};
use crate::Rng;

/// What one seat knows: its own hand, the table, the counts, and all that it has seen happen.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) round: &'a Round,
    pub(super) seat: Seat,
}

impl<'a> View<'a> {
    /// Whose view it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Every seat, from 0.
    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.round.seats()
    }

    /// The house rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.round.rules()
    }

    /// The seat's own cards, oldest first.
    #[inline]
    pub fn hand(&self) -> &'a [Card] {
        self.round.hand(self.seat)
    }

    /// How many cards `seat` holds.
    pub fn count(&self, seat: Seat) -> usize {
        self.round.hand(seat).len()
    }

    /// The seat after `seat`, in the direction of play.
    pub fn next(&self, seat: Seat) -> Seat {
        self.round.next(seat)
    }

    /// The direction of play.
    pub fn direction(&self) -> Direction {
        self.round.direction()
    }

    /// What the round is waiting for. Whether another seat can play what it drew is not told.
    #[inline]
    pub fn phase(&self) -> Phase {
        match self.round.phase() {
            Phase::Drawn(seat) if seat != self.seat => Phase::Turn(seat),
            phase => phase,
        }
    }

    /// The face of the top discard.
    pub fn top(&self) -> Face {
        self.round.top()
    }

    /// The colour in force.
    pub fn color(&self) -> Option<Suit> {
        self.round.color()
    }

    /// The discards, top card last.
    pub fn discards(&self) -> &'a [Card] {
        self.round.discards()
    }

    /// How many cards the next player stands to draw.
    pub fn pending(&self) -> u16 {
        self.round.pending()
    }

    /// Who can be caught now.
    #[inline]
    pub fn exposed(&self) -> Option<Seat> {
        self.round.exposed()
    }

    /// Everything that the seat may do now.
    pub fn legal(&self) -> Vec<Action> {
        self.round.legal(self.seat)
    }

    /// Whether the seat may do `action` now.
    #[inline]
    pub fn allows(&self, action: Action) -> bool {
        self.round.check(self.seat, action).is_ok()
    }

    /// The cards that the seat may play now.
    #[inline]
    pub fn playable(&self) -> impl Iterator<Item = Card> + Clone + use<'a> {
        let (cards, faces) = self.round.playable(self.seat);
        cards
            .iter()
            .copied()
            .filter(move |card| faces >> card.face.index() & 1 == 1)
    }

    /// One of the cards that the seat may play, each as likely as the next.
    #[inline(always)]
    pub(in crate::games::uno) fn any_playable(&self, bluffs: bool, rng: &mut Rng) -> Option<Card> {
        let (round, bluffs) = (
            self.round,
            bluffs && !self.rules().has(HouseRule::NoBluffing),
        );
        match (round.phase(), round.color()) {
            (Phase::Turn(seat), Some(color)) if seat == self.seat && self.hand().len() <= BLOCK => {
                round.hands[seat.index()].any_match(round.top(), color, bluffs, rng)
            }
            (Phase::Drawn(seat), _) if seat == self.seat => {
                let drawn = self.hand().last().copied();
                let drawn = drawn.filter(|card| round.fits(seat, card.face).is_ok());
                drawn.filter(|&card| bluffs || !self.is_bluff(card))
            }
            _ => {
                let mut cards = self
                    .playable()
                    .filter(|&card| bluffs || !self.is_bluff(card));
                cards.nth(rng.below(cards.clone().count()))
            }
        }
    }

    /// Whether playing `card` would be a bluff: a +4 while holding the colour in force.
    #[inline]
    pub fn is_bluff(&self, card: Card) -> bool {
        card.face == Face::WildFour && self.round.holds(self.seat, self.color())
    }

    /// Whether playing `card` needs someone to swap hands with.
    #[inline]
    pub fn swaps(&self, card: Card) -> bool {
        self.round.swaps(self.seat, card)
    }

    /// Everything that the seat has seen happen this round.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Event> + use<'a> {
        let seat = self.seat;
        self.round
            .events()
            .iter()
            .filter_map(move |event| event.seen_by(Some(seat)))
    }

    /// The cards that are in other hands or the draw pile, in the deck's order.
    pub fn unseen(&self) -> Vec<Card> {
        let mut cards: Vec<Option<Card>> =
            self.round.setup.deck().iter().copied().map(Some).collect();
        self.hand()
            .iter()
            .chain(self.discards())
            .for_each(|card| cards[usize::from(card.id)] = None);
        cards.into_iter().flatten().collect()
    }

    /// A round to search in, which agrees with this view but holds a guess at what is hidden.
    /// `guess` is the [unseen](Self::unseen) cards in some order: first each other seat's hand,
    /// from seat 0, then the draw pile. Returns `None` if it has the wrong length.
    pub fn imagine(&self, guess: &[Card], rng: &mut Rng) -> Option<Round> {
        let (real, mut rest) = (self.round, guess);
        let mut hands = Vec::with_capacity(real.hands.len());
        for seat in self.seats() {
            let cards = if seat == self.seat {
                self.hand()
            } else {
                rest.split_off(..self.count(seat))?
            };
            hands.push(Hand::new(cards));
        }
        let mut round = Round {
            setup: real.setup.clone().with_seed(0),
            dealer: real.dealer,
            rng: Rng::new(rng.next_u64()),
            hands,
            pile: rest.to_vec(),
            discards: Vec::with_capacity(real.setup.deck().len()),
            state: super::round::State {
                phase: self.phase(),
                ..real.state
            },
            events: Vec::with_capacity(256),
        };
        round.discards.extend_from_slice(self.discards());
        round.state.held_color_before =
            round.holds(round.state.last_player, round.state.color_before);
        (rest.len() == real.pile.len()).then_some(round)
    }
}
