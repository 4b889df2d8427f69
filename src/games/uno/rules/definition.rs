//! A round as the engine's [`Rules`](crate::rules::Rules), which gives it matches, views and simulation.

use super::{Action, Card, Choice, Event, Face, HouseRule, Phase, Round, Seat, Setup, hand::Hand};
use crate::{
    Rng,
    rules::{self, Deal, Hideable, Outcome, Piles, Race, Refusal, Sight, Turn},
    table,
};
use std::{fmt, ops::RangeInclusive, time::Duration};

/// How long people get to call, catch or jump in. In a room everyone waits out each chance of a
/// jump, so that alone is shorter.
const TIME_TO_REACT: Duration = Duration::from_millis(2600);
const TIME_TO_JUMP_ONLINE: Duration = Duration::from_millis(1500);

impl table::Card for Card {
    fn key(&self) -> u64 {
        self.id.into()
    }

    fn name(&self) -> &str {
        self.face.name()
    }
}

impl Hideable for Card {
    const HIDDEN: Self = Self {
        face: Face::Wild,
        id: u16::MAX,
    };
}

/// `play wild#104 red`, `play red-7#13 swap-2`, `name blue`, `draw` and so on.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Play { card, choice } => {
                write!(f, "play {}", String::from(card))?;
                match choice {
                    Some(Choice::Color(color)) => write!(f, " {}", color.name()),
                    Some(Choice::Swap(seat)) => write!(f, " swap-{}", seat.0),
                    None => Ok(()),
                }
            }
            Self::Name { color } => write!(f, "name {}", color.name()),
            Self::Draw => f.write_str("draw"),
            Self::Keep => f.write_str("keep"),
            Self::Accept => f.write_str("accept"),
            Self::Challenge => f.write_str("challenge"),
            Self::Call => f.write_str("call"),
            Self::Catch => f.write_str("catch"),
            Self::Decline => f.write_str("decline"),
        }
    }
}

/// The options say how many play, so a match must have as many seats. Their seed is not used.
impl rules::Rules for Round {
    type Card = Card;
    type Action = Action;
    type Options = Setup;
    const NAME: &str = "last-card";
    const SEATS: RangeInclusive<usize> = Setup::PLAYERS;
    const TARGET: i32 = 500;

    #[inline]
    fn deal(deal: &mut Deal<'_, Setup>) -> Self {
        let mut setup = deal.options.copied_with_seed(deal.seed);
        setup.is_online = deal.is_online;
        // Where a card that fits must be played, the rule itself tells.
        setup.offers_every_draw = deal.is_online && !setup.rules().has(HouseRule::ForcedPlay);
        Self::dealt(Self::shuffled_by(deal.rng.clone(), &setup, deal.round))
    }

    fn piles(&mut self, piles: &mut Piles<'_, Card>) {
        let sight = match self.winner() {
            Some(_) => Sight::Everyone,
            None => Sight::Owner,
        };
        for (seat, hand) in self.hands.iter_mut().enumerate() {
            let mut cards = hand.to_vec();
            piles.one(("hand", seat), sight, &mut cards);
            if cards != **hand {
                *hand = Hand::new(&cards);
            }
        }
        piles.one("pile", Sight::Nobody, &mut self.pile);
        piles.one("discards", Sight::Everyone, &mut self.discards);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Action>) {
        out.extend(Self::legal(self, seat));
    }

    #[inline(always)]
    fn apply(&mut self, seat: Seat, action: Action, turn: &mut Turn<Self>) -> Result<(), Refusal> {
        if turn.is_watched() {
            return self.apply_watched(seat, action, turn);
        }
        Self::apply(self, seat, action).map(drop).map_err(in_words)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let (winner, points) = self.winner()?;
        let points = points.try_into().unwrap_or(i32::MAX);
        Some(Outcome::won_by(winner, points, self.hands.len()))
    }

    #[inline(always)]
    fn to_act(&self) -> Option<Seat> {
        Self::to_act(self)
    }

    fn conceal(&mut self, viewer: Option<Seat>) {
        self.setup = self.setup.clone().with_seed(0);
        self.rng = Rng::new(0);
        self.state.held_color_before = false;
        if let Phase::Drawn(seat) = self.phase()
            && Some(seat) != viewer
        {
            self.state.phase = Phase::Turn(seat);
        }
        let seen = self.events.iter().filter_map(|event| event.seen_by(viewer));
        self.events = seen.collect();
    }

    fn race(&self) -> Option<Race<Action>> {
        if self.phase() != Phase::Reactions {
            return None;
        }
        let race = |length| Race::new(length, Action::Decline);
        Some(match (self.exposed(), self.is_twin_unseen()) {
            (Some(_), _) => race(TIME_TO_REACT),
            (None, true) if self.setup.is_online => race(TIME_TO_JUMP_ONLINE).secret(),
            (None, true) => race(TIME_TO_REACT).secret(),
            (None, false) => race(Duration::ZERO).secret(),
        })
    }

    fn is_aside(action: &Action) -> bool {
        matches!(action, Action::Call | Action::Catch)
    }

    fn drop_history(&mut self, told: usize) -> usize {
        let all = self.events.len();
        self.events.drain(..told.min(all));
        all
    }

    fn restore_history(&mut self, earlier: &Self) {
        self.events.splice(..0, earlier.events.iter().copied());
    }

    fn imagine(&mut self, _viewer: Option<Seat>, rng: &mut Rng) {
        self.rng = Rng::new(rng.next_u64());
        self.state.held_color_before = self.holds(self.state.last_player, self.state.color_before);
    }
}

impl Round {
    #[inline(never)]
    fn apply_watched(
        &mut self,
        seat: Seat,
        action: Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let mut discards = self.discards.clone();
        let events = self.apply(seat, action).map_err(in_words)?;
        if events.contains(&Event::Reshuffled) {
            discards.retain(|card| !self.discards.contains(card));
            turn.forget(&discards);
        }
        Ok(())
    }
}

#[cold]
fn in_words(refusal: super::Refusal) -> Refusal {
    refusal.to_string().into()
}
