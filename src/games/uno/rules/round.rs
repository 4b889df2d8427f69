//! A round's state, and what it allows.

use super::{
    Action, Card, Choice, Event, Face, HouseRule, Rank, Refusal, Rules, Setup, Suit, View,
    hand::Hand,
};
use crate::{Rng, rules::Seat};

/// The bit of `seat` in a set of seats.
#[inline]
pub(super) fn bit(seat: Seat) -> u16 {
    1_u16.checked_shl(seat.0.into()).unwrap_or(0)
}

/// The direction of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the left, as a round starts.
    Clockwise,
    /// To the right.
    Anticlockwise,
}

/// What a round is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The seat names the colour of a wild that was turned first.
    Naming(Seat),
    /// The seat plays or draws.
    Turn(Seat),
    /// The seat keeps the card just drawn, the last in its hand, or plays it. In a room it may not fit.
    Drawn(Seat),
    /// The seat accepts, challenges or stacks.
    Penalty(Seat),
    /// Each seat, in any order, reacts or declines.
    Reactions,
    /// The seat has won.
    Over(Seat),
}

/// One round, from the deal to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub(super) setup: Setup,
    pub(super) dealer: Seat,
    pub(super) rng: Rng,
    pub(super) hands: Vec<Hand>,
    pub(super) pile: Vec<Card>,
    pub(super) discards: Vec<Card>,
    pub(super) state: State,
    pub(super) events: Vec<Event>,
}

/// Everything but the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub phase: Phase,
    pub direction: Direction,
    pub top: Face,
    pub color: Option<Suit>,
    /// The colour in force before the top card, and whether its player held any.
    pub color_before: Option<Suit>,
    pub held_color_before: bool,
    pub last_player: Seat,
    pub pending: u16,
    /// One bit a seat.
    pub called: u16,
    pub undecided: u16,
    /// Who is down to one card without having called.
    pub exposed: Option<Seat>,
    pub drew_this_turn: bool,
    /// How many turns in a row have passed with nothing to draw.
    pub idle_turns: u8,
    pub reshuffles: u8,
    pub points: u32,
}

impl Round {
    /// The setup.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every seat, from 0.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.hands.len() as u8).map(Seat)
    }

    /// Who dealt.
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// What the round is waiting for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The direction of play.
    #[inline]
    pub fn direction(&self) -> Direction {
        self.state.direction
    }

    /// The colour in force; `None` until a first wild's is named.
    #[inline]
    pub fn color(&self) -> Option<Suit> {
        self.state.color
    }

    /// The colour that was in force before the top card, by which a +4 is judged.
    pub fn color_before(&self) -> Option<Suit> {
        self.state.color_before
    }

    /// The face of the top discard.
    #[inline]
    pub fn top(&self) -> Face {
        self.state.top
    }

    /// A seat's cards, oldest first; none for a seat that is not at the table.
    #[inline]
    pub fn hand(&self, seat: Seat) -> &[Card] {
        self.hands.get(seat.index()).map_or(&[], |hand| hand)
    }

    /// What a seat's cards would score.
    pub fn hand_points(&self, seat: Seat) -> u32 {
        self.hand(seat).iter().map(|card| card.face.points()).sum()
    }

    /// The draw pile, top card last.
    pub fn pile(&self) -> &[Card] {
        &self.pile
    }

    /// The discards, top card last.
    pub fn discards(&self) -> &[Card] {
        &self.discards
    }

    /// How many cards the next player stands to draw.
    #[inline]
    pub fn pending(&self) -> u16 {
        self.state.pending
    }

    /// Who can be caught now.
    #[inline]
    pub fn exposed(&self) -> Option<Seat> {
        self.state.exposed
    }

    /// The winner and the points won, once it is over.
    #[inline]
    pub fn winner(&self) -> Option<(Seat, u32)> {
        if let Phase::Over(seat) = self.phase() {
            Some((seat, self.state.points))
        } else {
            None
        }
    }

    /// Everything that has happened, hidden cards included.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What `seat` may know.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View { round: self, seat }
    }

    /// The seat after `seat`, in the direction of play.
    #[inline]
    pub fn next(&self, seat: Seat) -> Seat {
        let count = self.hands.len() as u8;
        let backward = u8::from(self.direction() == Direction::Anticlockwise);
        let next = seat.0.min(count - 1) + 1 + backward * (count - 2);
        Seat(next.min(next.wrapping_sub(count)))
    }

    /// The seat that the round is waiting for, unless it is over. Of several that may react, a
    /// player who has yet to call comes first, and then the rest in the order of play.
    #[inline(always)]
    pub fn to_act(&self) -> Option<Seat> {
        match self.phase() {
            Phase::Naming(seat) | Phase::Turn(seat) | Phase::Drawn(seat) | Phase::Penalty(seat) => {
                Some(seat)
            }
            Phase::Reactions => {
                let order =
                    std::iter::successors(Some(self.next(self.state.last_player)), |&seat| {
                        Some(self.next(seat))
                    });
                self.exposed()
                    .into_iter()
                    .chain(order.take(self.hands.len()))
                    .find(|&seat| self.is_undecided(seat))
            }
            Phase::Over(_) => None,
        }
    }

    /// Every action that [`apply`](Self::apply) would accept from `seat`.
    pub fn legal(&self, seat: Seat) -> Vec<Action> {
        use Action::*;
        let choices = Suit::ALL
            .map(Choice::Color)
            .into_iter()
            .chain(self.seats().map(Choice::Swap));
        let choices = std::iter::once(None).chain(choices.map(Some));
        let playable = self
            .hand(seat)
            .iter()
            .filter(|&&card| self.may_play(seat, card).is_ok());
        let plays =
            playable.flat_map(|&card| choices.clone().map(move |choice| Play { card, choice }));
        let others = [Draw, Keep, Accept, Challenge, Call, Catch, Decline];
        let all = plays
            .chain(others)
            .chain(Suit::ALL.map(|color| Name { color }));
        all.filter(|&action| self.check(seat, action).is_ok())
            .collect()
    }

    /// Whether [`apply`](Self::apply) would accept `action` from `seat`, and if not, why.
    #[inline(always)]
    pub fn check(&self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let require = |holds: bool, refusal: Refusal| if holds { Ok(()) } else { Err(refusal) };
        require(self.winner().is_none(), Refusal::Over)?;
        require(seat.index() < self.hands.len(), Refusal::NotYourTurn)?;
        let on_turn = || self.phase() != Phase::Reactions && self.to_act() == Some(seat);
        match (action, self.phase()) {
            (Action::Play { card, choice }, _) => {
                require(
                    self.hands[seat.index()].position(card).is_some(),
                    Refusal::NotInHand,
                )?;
                self.check_play(seat, card, choice)
            }
            (Action::Call, _) => {
                let early =
                    on_turn() && self.hand(seat).len() == 2 && self.state.called & bit(seat) == 0;
                require(early || self.exposed() == Some(seat), Refusal::CannotCall)
            }
            (Action::Catch, _) => require(
                self.exposed().is_some_and(|silent| silent != seat),
                Refusal::NobodyToCatch,
            ),
            (Action::Decline, _) => require(self.is_undecided(seat), Refusal::NotNow),
            (Action::Draw, Phase::Turn(player)) if player == seat => Ok(()),
            _ if !on_turn() => Err(Refusal::NotYourTurn),
            (Action::Accept, Phase::Penalty(_)) | (Action::Name { .. }, Phase::Naming(_)) => Ok(()),
            (Action::Keep, Phase::Drawn(_)) => {
                require(!self.rules().has(HouseRule::ForcedPlay), Refusal::MustPlay)
            }
            (Action::Challenge, Phase::Penalty(_)) => {
                require(self.is_challengeable(), Refusal::NotNow)
            }
            (Action::Draw, Phase::Drawn(_)) => Err(Refusal::AlreadyDrew),
            (Action::Draw, Phase::Penalty(_)) => Err(Refusal::PenaltyPending(self.pending())),
            (_, Phase::Naming(_)) => Err(Refusal::NameFirst),
            _ => Err(Refusal::NotNow),
        }
    }

    /// The same for a play, but for whether `seat` holds the card.
    #[inline(always)]
    pub(super) fn check_play(
        &self,
        seat: Seat,
        card: Card,
        choice: Option<Choice>,
    ) -> Result<(), Refusal> {
        self.may_play(seat, card)?;
        let fits = match choice {
            None => card.face.suit().is_some() && !self.swaps(seat, card),
            Some(Choice::Color(_)) => card.face.suit().is_none(),
            Some(Choice::Swap(with)) => {
                self.swaps(seat, card) && with != seat && with.index() < self.hands.len()
            }
        };
        fits.then_some(()).ok_or(Refusal::WrongChoice)
    }

    /// Whether `seat` may play `card` from its hand now, given the right choice to go with it.
    #[inline(always)]
    pub fn may_play(&self, seat: Seat, card: Card) -> Result<(), Refusal> {
        match self.phase() {
            Phase::Turn(player) if player == seat => self.fits(seat, card.face),
            Phase::Drawn(player) if player == seat && self.hand(seat).last() == Some(&card) => {
                self.fits(seat, card.face)
            }
            Phase::Drawn(player) if player == seat => Err(Refusal::NotTheDrawnCard),
            Phase::Penalty(player) if player == seat => {
                let stacks = self.rules().has(HouseRule::Stacking)
                    && card.face.penalty() == self.top().penalty();
                if stacks {
                    self.fits(seat, card.face)
                } else {
                    Err(Refusal::PenaltyPending(self.pending()))
                }
            }
            Phase::Naming(player) if player == seat => Err(Refusal::NameFirst),
            Phase::Reactions
                if self.is_undecided(seat) && self.invites_jump() && card.face == self.top() =>
            {
                Ok(())
            }
            Phase::Over(_) => Err(Refusal::Over),
            _ => Err(Refusal::NotYourTurn),
        }
    }

    /// The cards that `seat` may choose among, and a bit for each face that it may play.
    #[inline(always)]
    pub(super) fn playable(&self, seat: Seat) -> (&[Card], u64) {
        const EACH_SUIT: u64 = 1 | 1 << 13 | 1 << 26 | 1 << 39;
        let (hand, top) = (self.hand(seat), self.top());
        let wilds = 1 << Face::Wild.index()
            | u64::from(self.fits(seat, Face::WildFour).is_ok()) << Face::WildFour.index();
        let same_rank = top.rank().map_or(0, |rank| EACH_SUIT << rank as u64);
        let matching = self.color().map_or(!0, Suit::faces) | same_rank | wilds;
        match self.phase() {
            Phase::Turn(player) if player == seat => (hand, matching),
            Phase::Drawn(player) if player == seat => {
                (&hand[hand.len().saturating_sub(1)..], matching)
            }
            _ => (
                hand,
                hand.iter()
                    .filter(|&&card| self.may_play(seat, card).is_ok())
                    .fold(0, |faces, card| faces | 1 << card.face.index()),
            ),
        }
    }

    /// Whether `seat` must choose someone to swap hands with when playing `card`.
    #[inline(always)]
    pub fn swaps(&self, seat: Seat, card: Card) -> bool {
        self.rules().has(HouseRule::SevenZero)
            && card.face.rank() == Some(Rank::Seven)
            && self.hand(seat).len() > 1
    }

    #[inline(always)]
    pub(super) fn fits(&self, seat: Seat, face: Face) -> Result<(), Refusal> {
        match self.color() {
            Some(color) if !face.matches(self.top(), Some(color)) => Err(Refusal::NoMatch {
                top: self.top(),
                color,
            }),
            Some(color)
                if face == Face::WildFour
                    && self.rules().has(HouseRule::NoBluffing)
                    && self.holds(seat, Some(color)) =>
            {
                Err(Refusal::Bluff(color))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn rules(&self) -> Rules {
        self.setup.rules()
    }

    #[inline]
    pub(super) fn holds(&self, seat: Seat, color: Option<Suit>) -> bool {
        let both = self.hands.get(seat.index()).zip(color);
        both.is_some_and(|(hand, color)| hand.holds(color))
    }

    pub(super) fn is_undecided(&self, seat: Seat) -> bool {
        self.phase() == Phase::Reactions && self.state.undecided & bit(seat) != 0
    }

    pub(super) fn is_challengeable(&self) -> bool {
        self.top() == Face::WildFour && !self.rules().has(HouseRule::NoBluffing)
    }

    /// Whether, by what everyone can see, someone may hold a twin to jump in with.
    pub(in crate::games::uno) fn is_twin_unseen(&self) -> bool {
        let twins = |cards: &[Card]| cards.iter().filter(|card| card.face == self.top()).count();
        self.invites_jump() && twins(self.setup.deck()) > twins(&self.discards)
    }

    /// Whether a twin of the top card could jump in. It does not depend on anyone holding one,
    /// so that waiting for reactions gives no hand away.
    pub(super) fn invites_jump(&self) -> bool {
        self.rules().has(HouseRule::JumpIn) && self.pending() == 0 && self.top().suit().is_some()
    }
}
