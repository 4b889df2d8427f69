//! A round as one seat may know it, and the rounds that it could be.

use super::{
    Bonus, Hideable, Name, Outcome, Refusal, Rules, Seat, Sight, Teams, Turn,
    clues::Clues,
    definition::visit,
    offers,
    tracker::{Tracker, includes},
};
use crate::{Rng, table::Card};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// How often a guess goes over the cards that break [`Rules::could_hold`] before it lets them be.
const REPAIRS: usize = 4;

/// A card as a seat sees it. It is a [`Card`] for a table, named `back` if it is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seen<C> {
    /// It stays with the card until a shuffle, and says nothing of its face.
    pub token: u64,
    /// The card, if the seat sees it or remembers it.
    pub card: Option<C>,
    /// Whether the seat sees it now.
    pub is_face_up: bool,
}

impl<C: Card> Seen<C> {
    /// A card that is no secret, as in a replay. Its token is its key.
    pub fn open(card: C) -> Self {
        Self {
            token: card.key(),
            card: Some(card),
            is_face_up: true,
        }
    }
}

impl<C: Card> Card for Seen<C> {
    fn key(&self) -> u64 {
        self.token
    }

    fn name(&self) -> &str {
        self.card.as_ref().map_or("back", Card::name)
    }

    fn face_up(&self) -> bool {
        self.is_face_up && self.card.as_ref().is_some_and(Card::face_up)
    }
}

/// A pile as a seat sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeenPile<C> {
    /// Its name.
    pub name: Name,
    /// Who sees it.
    pub sight: Sight,
    /// Its cards, the top one last.
    pub cards: Vec<Seen<C>>,
    pack: usize,
}

/// Where a match has got to. Everyone knows this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub round: usize,
    pub moves: usize,
    pub totals: Vec<i32>,
    pub waiting: Vec<Seat>,
    pub outcome: Option<Outcome>,
    /// How many teams there are; 0 if nobody has a partner.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub teams: usize,
    /// What was added to the totals as the match ended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bonuses: Vec<Bonus>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// All that one seat may know, and nothing else. It owns its data, so it can go to another thread,
/// or through serde to another machine.
#[derive(Clone, Debug)]
pub struct View<R: Rules> {
    seat: Option<Seat>,
    state: R,
    piles: Vec<SeenPile<R::Card>>,
    /// The hidden cards of each pack, sorted.
    pub(crate) unseen: Vec<Vec<R::Card>>,
    /// The keys of the cards that have just been destroyed, of those that the seat knew. They are not sent.
    gone: Vec<u64>,
    /// For the search bot. They are not sent.
    pub(super) clues: Clues<R>,
    progress: Progress,
}

impl<R: Rules + PartialEq> PartialEq for View<R> {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other, R::eq)
    }
}

impl<R: Rules> View<R> {
    pub(super) fn new(state: R, tracker: &Tracker, seat: Option<Seat>, progress: Progress) -> Self {
        Self::with_hands(Sight::Owner, state, tracker, seat, progress)
    }

    pub(super) fn with_open_hands(
        state: R,
        tracker: &Tracker,
        seat: Option<Seat>,
        progress: Progress,
    ) -> Self {
        Self::with_hands(Sight::Everyone, state, tracker, seat, progress)
    }

    /// The view of `seat`, in which the piles that only their owners see have the sight `hands`.
    fn with_hands(
        hands: Sight,
        mut state: R,
        tracker: &Tracker,
        seat: Option<Seat>,
        progress: Progress,
    ) -> Self {
        let mut marks = tracker.marks.iter();
        let mut piles = Vec::new();
        let mut unseen: Vec<Vec<R::Card>> = Vec::new();
        visit(&mut state, |mut pile, cards| {
            let is_opened = pile.sight == Sight::Owner && hands == Sight::Everyone;
            if is_opened {
                pile.sight = hands;
            }
            unseen.resize(pile.pack + 1, Vec::new());
            let count = cards.len();
            let mut seen = Vec::with_capacity(count);
            for ((index, card), mark) in cards.iter_mut().enumerate().zip(&mut marks) {
                let is_known = is_opened || includes(mark.known_to, seat);
                seen.push(Seen {
                    token: mark.token,
                    card: is_known.then_some(*card),
                    is_face_up: includes(pile.watchers(index, count), seat),
                });
                if !is_known {
                    unseen[pile.pack].push(std::mem::replace(card, R::Card::HIDDEN));
                }
            }
            piles.push(SeenPile {
                name: pile.name,
                sight: pile.sight,
                cards: seen,
                pack: pile.pack,
            });
        });
        unseen.iter_mut().for_each(|cards| cards.sort_unstable());
        state.conceal(seat);
        let gone = tracker.gone.iter();
        let gone = gone.filter(|mark| includes(mark.known_to, seat));
        Self {
            seat,
            state,
            piles,
            unseen,
            clues: Clues::default(),
            gone: gone.map(|mark| mark.key).collect(),
            progress,
        }
    }

    pub(super) fn with_clues(self, clues: &Clues<R>) -> Self {
        Self {
            clues: clues.clone(),
            ..self
        }
    }

    /// What `seat` sees of a round for `seats` that is in no match, with no memory of its past.
    pub fn of(mut state: R, seat: Option<Seat>, seats: usize) -> Self {
        let tracker = Tracker::new(&mut state);
        let progress = Progress::of(&state, 0, 0, vec![0; seats]);
        Self::new(state, &tracker, seat, progress)
    }

    /// Whose view it is. A bystander's has none.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The game's state, with [`HIDDEN`](Hideable::HIDDEN) in the place of each card that the seat
    /// does not know.
    pub fn state(&self) -> &R {
        &self.state
    }

    /// The state, for its [history](Rules::drop_history) alone.
    pub(crate) fn state_mut(&mut self) -> &mut R {
        &mut self.state
    }

    /// Every pile.
    pub fn piles(&self) -> &[SeenPile<R::Card>] {
        &self.piles
    }

    /// The cards of one pile; none if there is no such pile.
    pub fn pile(&self, name: impl Into<Name>) -> &[Seen<R::Card>] {
        let name = name.into();
        let pile = self.piles.iter().find(|pile| pile.name == name);
        pile.map_or(&[], |pile| &pile.cards)
    }

    /// Where `card` is, if the seat knows.
    pub fn find(&self, card: &R::Card) -> Option<(Name, Seen<R::Card>)> {
        let is_it = |seen: &&Seen<R::Card>| seen.card.is_some_and(|own| own.key() == card.key());
        let mut piles = self.piles.iter();
        piles.find_map(|pile| Some((pile.name, *pile.cards.iter().find(is_it)?)))
    }

    /// Whether the seat knows where `card` is, or has just seen it destroyed.
    pub(crate) fn knows(&self, card: &R::Card) -> bool {
        self.find(card).is_some() || self.gone.contains(&card.key())
    }

    /// The cards that are hidden somewhere.
    pub fn unseen(&self) -> impl Iterator<Item = R::Card> {
        self.unseen.iter().flatten().copied()
    }

    /// How many play.
    pub fn seats(&self) -> usize {
        self.progress.totals.len()
    }

    /// Who plays with whom.
    pub fn teams(&self) -> Teams {
        Teams::new(self.seats(), self.progress.teams)
    }

    pub(crate) fn bonuses(&self) -> &[Bonus] {
        &self.progress.bonuses
    }

    /// Whether `other` is the same view, where `is_same_state` compares the states.
    pub(super) fn is_same(&self, other: &Self, is_same_state: fn(&R, &R) -> bool) -> bool {
        (self.seat, &self.piles, &self.unseen) == (other.seat, &other.piles, &other.unseen)
            && self.progress == other.progress
            && is_same_state(&self.state, &other.state)
    }

    /// The round's number, from 0.
    pub fn round(&self) -> usize {
        self.progress.round
    }

    /// How many actions the round has had.
    pub fn moves(&self) -> usize {
        self.progress.moves
    }

    /// Each seat's score over the rounds that have ended.
    pub fn totals(&self) -> &[i32] {
        &self.progress.totals
    }

    /// The seats that can act.
    pub fn waiting(&self) -> &[Seat] {
        &self.progress.waiting
    }

    /// How the round ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.progress.outcome.as_ref()
    }

    /// All that the seat may do now.
    pub fn legal(&self) -> Vec<R::Action> {
        let mut legal = Vec::new();
        if let Some(seat) = self.seat.filter(|seat| self.waiting().contains(seat)) {
            self.state.legal(seat, &mut legal);
        }
        legal
    }

    /// The [legal](Self::legal) actions that really differ: of those with [twins](Rules::are_twins), the first.
    pub fn choices(&self) -> Vec<R::Action> {
        self.without_twins(self.legal())
    }

    pub(crate) fn without_twins(&self, mut actions: Vec<R::Action>) -> Vec<R::Action> {
        offers::drop_twins(&mut actions, &self.state, |card| Some(self.find(card)?.0));
        actions
    }

    /// Why the seat may not do `action`, if it may not.
    pub fn refusal(&self, action: &R::Action) -> Option<Refusal> {
        if offers::includes::<R>(&self.legal(), action) {
            return None;
        }
        let mut turn = Turn::unwatched(Rng::new(0));
        let seat = self.seat.filter(|_| self.outcome().is_none());
        let tried = seat.map(|seat| {
            self.imagine(turn.rng())
                .apply(seat, action.clone(), &mut turn)
        });
        Some(
            tried
                .and_then(Result::err)
                .unwrap_or("You cannot do that now".into()),
        )
    }

    /// A whole state that fits this view, with the hidden cards dealt at random.
    pub fn imagine(&self, rng: &mut Rng) -> R {
        let guess =
            |(pack, cards): (usize, &Vec<R::Card>)| self.guess(pack, cards, rng).into_iter();
        let mut guesses: Vec<_> = self.unseen.iter().enumerate().map(guess).collect();
        let mut state = self.state.clone();
        let mut piles = self.piles.iter();
        visit(&mut state, |_, cards| {
            let Some(pile) = piles.next() else { return };
            for (card, seen) in cards.iter_mut().zip(&pile.cards) {
                if seen.card.is_none() {
                    *card = guesses[pile.pack].next().unwrap_or(*card);
                }
            }
        });
        state.imagine(self.seat, rng);
        state
    }

    /// A pack's hidden cards, in an order for its hidden places that the game finds possible.
    fn guess(&self, pack: usize, unseen: &[R::Card], rng: &mut Rng) -> Vec<R::Card> {
        let mut cards = unseen.to_vec();
        rng.shuffle(&mut cards);
        let mut holders = Vec::with_capacity(cards.len());
        for pile in self.piles.iter().filter(|pile| pile.pack == pack) {
            let holder = pile.name.seat().filter(|_| pile.sight == Sight::Owner);
            let hidden = pile.cards.iter().filter(|seen| seen.card.is_none());
            holders.extend(hidden.map(|_| holder));
        }
        let count = cards.len().min(holders.len());
        let fits = |place: usize, card| {
            holders[place].is_none_or(|seat| self.state.could_hold(seat, card))
        };
        for _ in 0..REPAIRS {
            let mut is_sound = true;
            for place in 0..count {
                if fits(place, cards[place]) {
                    continue;
                }
                let start = rng.below(count);
                let others = (start..count).chain(0..start);
                let mut suitable = others.filter(|&other| fits(place, cards[other]));
                let mutual = suitable.clone().find(|&other| fits(other, cards[place]));
                // With no fair swap, the trouble moves to another place, which may have one.
                is_sound &= mutual.is_some();
                if let Some(other) = mutual.or_else(|| suitable.next()) {
                    cards.swap(place, other);
                }
            }
            if is_sound {
                break;
            }
        }
        cards
    }
}

impl Progress {
    /// Whether every seat that it names, and `viewer`, is at the table.
    fn is_sound(&self, viewer: Option<Seat>) -> bool {
        let seats = self.totals.len();
        let winners = self.outcome.iter().flat_map(|outcome| &outcome.winners);
        let mut named = self.waiting.iter().chain(winners).chain(&viewer);
        (1..=Seat::MOST).contains(&seats) && named.all(|seat| seat.index() < seats)
    }

    pub fn of<R: Rules>(state: &R, round: usize, moves: usize, totals: Vec<i32>) -> Self {
        let outcome = state.outcome();
        let mut legal = Vec::new();
        let can_act = |&seat: &Seat| {
            legal.clear();
            state.legal(seat, &mut legal);
            !legal.is_empty()
        };
        let seats = if outcome.is_some() { 0 } else { totals.len() };
        Self {
            round,
            moves,
            waiting: Seat::all(seats).filter(can_act).collect(),
            totals,
            outcome,
            ..Self::default()
        }
    }
}

/// A view as it is sent. The piles follow from the state and the tokens.
#[derive(Serialize, Deserialize)]
struct Sent<R, C> {
    seat: Option<Seat>,
    state: R,
    tokens: Vec<u64>,
    unseen: Vec<Vec<C>>,
    progress: Progress,
}

impl<R: Rules<Card: Serialize> + Serialize> Serialize for View<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cards = self.piles.iter().flat_map(|pile| &pile.cards);
        let sent = Sent {
            seat: self.seat,
            state: &self.state,
            tokens: cards.map(|seen| seen.token).collect(),
            unseen: self.unseen.clone(),
            progress: self.progress.clone(),
        };
        sent.serialize(serializer)
    }
}

impl<'de, R: Rules<Card: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for View<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut sent = Sent::<R, R::Card>::deserialize(deserializer)?;
        if !sent.progress.is_sound(sent.seat) {
            return Err(D::Error::custom("the view's seats do not add up"));
        }
        let mut cards = Vec::new();
        visit(&mut sent.state, |_, pile| cards.extend_from_slice(pile));
        let mut tracker = Tracker::new(&mut sent.state);
        for ((mark, &token), card) in tracker.marks.iter_mut().zip(&sent.tokens).zip(&cards) {
            mark.token = token;
            mark.known_to = if *card == R::Card::HIDDEN {
                0
            } else {
                u16::MAX
            };
        }
        let view = Self::new(sent.state, &tracker, sent.seat, sent.progress);
        let hidden = view.unseen.iter().map(Vec::len);
        if sent.tokens.len() != cards.len() || !hidden.eq(sent.unseen.iter().map(Vec::len)) {
            return Err(D::Error::custom("the view's cards do not add up"));
        }
        Ok(Self {
            unseen: sent.unseen,
            ..view
        })
    }
}
