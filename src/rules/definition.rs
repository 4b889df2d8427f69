//! The [`Rules`] trait, with what it is given and what it gives back.

use super::{
    Ending, Facts, Hideable, MatchSoFar, Outcome, Piles, Seat, Teams, Turn, offers, piles::Pile,
};
use crate::Rng;
use std::{borrow::Cow, fmt::Display, ops::RangeInclusive, time::Duration};

/// One round of a game, as a state that actions change.
///
/// Keep cards in plain `Vec`s, and list them in [`piles`](Self::piles). Every other field is there
/// for all seats to see, unless [`conceal`](Self::conceal) hides it.
pub trait Rules: Clone + Send + Sync + 'static {
    /// Its cards.
    type Card: Hideable;
    /// What a seat can do: an [`Act`](super::Act), or for a game with screens of its own, any type.
    /// Its text is what is saved. No two legal actions of another type may share it, unless they do the same.
    type Action: Clone + PartialEq + Display + Send + Sync;
    /// What is settled before the match, such as house rules; `()` for nothing.
    type Options: Clone + Send + Sync;

    /// Its name in files and folders.
    const NAME: &str;
    /// Raise it when the same seed and actions no longer give the same match.
    const VERSION: u32 = 1;
    /// How many can play, within 1 to 10.
    const SEATS: RangeInclusive<usize>;
    /// The total that usually ends a match. With 0, and no [`ROUNDS`](Self::ROUNDS), a match is one round.
    const TARGET: i32 = 0;
    /// How many rounds end a match; 0 for no such limit.
    const ROUNDS: usize = 0;
    /// Whether a move may be taken back.
    const UNDO: bool = false;

    /// Whether the rules are a script's: many times slower, and written by someone who counts seats from 1.
    #[doc(hidden)]
    const IS_SCRIPT: bool = false;

    /// The constants above, unless the options hold a script that has its own.
    #[doc(hidden)]
    #[inline]
    fn facts(_options: &Self::Options) -> Facts {
        Facts::of::<Self>()
    }

    /// Why a script has broken down in this state, if it has.
    #[doc(hidden)]
    #[inline]
    fn failure(&self) -> Option<Refusal> {
        None
    }

    /// Starts a round.
    fn deal(deal: &mut Deal<'_, Self::Options>) -> Self;

    /// Starts the round after this one, which is over. Carry on whatever lasts: bags, the dealer, a deck.
    fn deal_next(&self, deal: &mut Deal<'_, Self::Options>) -> Self {
        Self::deal(deal)
    }

    /// Lists every pile of cards. The engine reads them here, and swaps hidden cards in its copies.
    fn piles(&mut self, piles: &mut Piles<'_, Self::Card>);

    /// Adds all that `seat` may do now to `out`, which comes empty. Several seats may have something to do at once.
    /// It must go by what that seat can see.
    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>);

    /// Carries out a legal action. Any other is refused, with nothing changed.
    fn apply(
        &mut self,
        seat: Seat,
        action: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal>;

    /// How the round ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether `action` is among the legal ones: the short way for `apply` to check.
    fn allows(&self, seat: Seat, action: &Self::Action) -> bool {
        let mut legal = Vec::with_capacity(16);
        self.legal(seat, &mut legal);
        offers::includes::<Self>(&legal, action)
    }

    /// How the match ends, if it ends with this round, which is over.
    fn ending(&self, so_far: &MatchSoFar<'_>) -> Option<Ending> {
        so_far.is_at_usual_end.then(Ending::by_totals)
    }

    /// Whether `seat` has dropped out of the match for good. Give it no cards and nothing to do.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// How many [`Teams`] there are, where seats have partners. Give each seat its team's score.
    fn teams(seats: usize, _options: &Self::Options) -> usize {
        seats
    }

    /// Each seat's total before the first round: the chips that it sits down with, say.
    fn opening_total(_options: &Self::Options) -> i32 {
        0
    }

    /// Whether two cards of one name, in one pile, can stand for each other, so that an [`Act`](super::Act)
    /// with either counts as one move. Say no if one is wounded, say, and the other is not.
    fn are_twins(&self, _one: Self::Card, _other: Self::Card) -> bool {
        true
    }

    /// Who goes first when several seats can act: one that can, so nobody once the round is over.
    /// Without it, the lowest does.
    fn to_act(&self) -> Option<Seat> {
        None
    }

    /// Wipes whatever `viewer` may not know that is not a card in a pile, such as a sealed bid.
    /// With no viewer it is for a bystander.
    fn conceal(&mut self, _viewer: Option<Seat>) {}

    /// Makes up what [`conceal`](Self::conceal) wiped, once the hidden cards have been guessed.
    fn imagine(&mut self, _viewer: Option<Seat>, _rng: &mut Rng) {}

    /// Whether other seats are told only the verb of an action.
    fn is_secret(_action: &Self::Action) -> bool {
        false
    }

    /// Says that the seats which can act now are racing, as to shout or to slap. People then get the
    /// race's length before any bot acts, and over a network the quickest wins, and not the nearest.
    /// It must go by what everyone can see.
    fn race(&self) -> Option<Race<Self::Action>> {
        None
    }

    /// Whether an action leaves the turn where it is, as a shout does. Nobody waits for a seat that
    /// has only such actions.
    fn is_aside(_action: &Self::Action) -> bool {
        false
    }

    /// For a state that keeps its own list of all that has happened: drops the first `told` entries,
    /// which a distant seat has been sent already, and returns how many there were before that.
    fn drop_history(&mut self, _told: usize) -> usize {
        0
    }

    /// Puts back what [`drop_history`](Self::drop_history) dropped, from the state that came before.
    fn restore_history(&mut self, _earlier: &Self) {}

    /// Knowledge for bots: false if play has shown that `seat` cannot have `card`.
    fn could_hold(&self, _seat: Seat, _card: Self::Card) -> bool {
        true
    }

    /// Knowledge for bots: how good an action looks at a glance. `greedy` takes the highest, and `search`
    /// does too unless it finds better.
    fn appeal(&self, _seat: Seat, _action: &Self::Action) -> i32 {
        0
    }

    /// Knowledge for bots: how well `seat` stands, in points, in a round too long to play out.
    fn estimate(&self, _seat: Seat) -> f64 {
        0.0
    }

    /// Knowledge for bots: what `seat` carries into the next round is worth this many points, beyond
    /// its score. More is better.
    fn carried_worth(&self, _seat: Seat) -> f64 {
        0.0
    }
}

/// A moment in which several seats may act, and only the quickest does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race<A> {
    /// How long people get, from when they see it. Bots wait that long.
    pub length: Duration,
    /// The action that lets the moment go by, which is taken for whoever does nothing.
    pub pass: A,
    /// Whether it is [secret](Self::secret).
    pub is_secret: bool,
}

impl<A> Race<A> {
    /// A race of `length`, among the seats that may `pass`.
    pub fn new(length: Duration, pass: A) -> Self {
        Self {
            length,
            pass,
            is_secret: false,
        }
    }

    /// Says that only a hidden card gives a seat more to do than pass. Then nobody's pass is shown, or
    /// cuts the race short in a room.
    pub fn secret(self) -> Self {
        Self {
            is_secret: true,
            ..self
        }
    }
}

/// Calls `visit` with each pile of `state`.
pub(super) fn visit<R: Rules>(state: &mut R, mut visit: impl FnMut(Pile, &mut [R::Card])) {
    state.piles(&mut Piles::new(&mut visit));
}

/// Calls `look` with the name and the cards of each pile of `state`.
#[cfg(feature = "hosting")]
pub(crate) fn each_pile<R: Rules>(state: &mut R, mut look: impl FnMut(super::Name, &[R::Card])) {
    visit(state, |pile, cards| look(pile.name, cards));
}

/// The seat to act next, with its actions in `legal`.
#[inline]
pub(super) fn next_seat<R: Rules>(
    state: &R,
    seats: usize,
    legal: &mut Vec<R::Action>,
) -> Option<Seat> {
    let mut order = state.to_act().into_iter().chain(Seat::all(seats));
    order.find(|&seat| {
        legal.clear();
        state.legal(seat, legal);
        !legal.iter().all(R::is_aside)
    })
}

/// What is settled before a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup<O> {
    /// How many play.
    pub seats: usize,
    /// What every deal follows from.
    pub seed: u64,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// The game's own [options](Rules::Options).
    pub options: O,
    /// On a server, what the deals follow from in place of the seed, which could be searched for.
    pub(crate) key: Option<[u8; 32]>,
    /// See [`Deal::is_online`].
    pub(crate) is_online: bool,
    /// What the first seats sit down with, in place of the game's [own total](Rules::opening_total).
    pub(crate) chips: Vec<i32>,
    /// The keys of cards that change places, pair by pair, as a script shuffles for its first deal.
    pub(crate) swaps: Vec<[u64; 2]>,
}

impl<O> Setup<O> {
    /// A match of one round.
    pub fn new(seats: usize, seed: u64, options: O) -> Self {
        Self {
            seats,
            seed,
            target: 0,
            options,
            key: None,
            is_online: false,
            chips: Vec::new(),
            swaps: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn chance_for(&self, round: usize) -> Rng {
        #[cfg(all(feature = "server", not(target_family = "wasm")))]
        if let Some(key) = self.key {
            return Rng::secret(key, round as u64);
        }
        Rng::stream(self.seed, round as u64)
    }

    /// Online each round has a seed of its own, so that working one out gives no other away.
    #[inline]
    pub(super) fn seed_for(&self, round: usize) -> u64 {
        if self.is_online {
            return self.chance_for(u32::MAX as usize - round).next_u64();
        }
        self.seed
    }

    /// A match that ends when a total reaches `target`.
    pub fn with_target(self, target: i32) -> Self {
        Self { target, ..self }
    }

    pub(crate) fn teams<R: Rules<Options = O>>(&self) -> Teams {
        Teams::for_rules::<R>(self.seats, &self.options)
    }

    pub(super) fn opening_totals<R: Rules<Options = O>>(&self) -> Vec<i32> {
        let usual = std::iter::repeat(R::opening_total(&self.options));
        self.chips
            .iter()
            .copied()
            .chain(usual)
            .take(self.seats)
            .collect()
    }

    /// Refuses a number of seats that `R` does not take.
    pub(super) fn check<R: Rules<Options = O>>(&self) -> Result<(), Refusal> {
        R::facts(&self.options).check_seats(self.seats)
    }
}

/// What a round is dealt from.
#[non_exhaustive]
pub struct Deal<'a, O> {
    /// How many play.
    pub seats: usize,
    /// The round's number, from 0.
    pub round: usize,
    /// Each seat's total so far.
    pub totals: &'a [i32],
    /// The match's seed, for a game with numbered deals of its own. Online, each round has another.
    pub seed: u64,
    /// Whether the round is played in a room, where the others see every move and how long it took.
    /// A move that the rules would skip for a seat with no choice should then be asked for anyway.
    pub is_online: bool,
    /// The game's options.
    pub options: &'a O,
    /// This round's own chance.
    pub rng: Rng,
    #[cfg(feature = "script")]
    pub(crate) swaps: &'a [[u64; 2]],
}

impl<O> Deal<'_, O> {
    /// `cards`, shuffled.
    pub fn shuffled<C>(&mut self, mut cards: Vec<C>) -> Vec<C> {
        self.rng.shuffle(&mut cards);
        cards
    }

    /// A hand of `size` for each seat, from the top of `deck`, as far as it goes.
    pub fn hands<C>(&self, deck: &mut Vec<C>, size: usize) -> Vec<Vec<C>> {
        let hand = |_| deck.split_off(deck.len().saturating_sub(size));
        (0..self.seats).map(hand).collect()
    }
}

/// Why something cannot be done, in words for the player. A string converts to one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl From<&'static str> for Refusal {
    fn from(why: &'static str) -> Self {
        Self(why.into())
    }
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self(why.into())
    }
}

/// Refuses with `why` unless a rule `holds`.
#[inline]
pub fn require(holds: bool, why: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(why.into()) }
}
