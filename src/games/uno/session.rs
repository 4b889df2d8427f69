//! A match in progress, with a bot in each seat that needs one. The window and the terminal share it.

use super::{Action, Event, Level, Match, Phase, Player, Refusal, Round, Seat, saves::Saved};
use crate::{
    Rng,
    rules::{Bots, Hint},
};

pub(super) struct Session {
    pub saved: Saved,
    bots: Bots<Round>,
    /// How many of the round's events have been told, and whether there is anything to save.
    told: usize,
    pub unsaved: bool,
}

impl Session {
    pub fn new(saved: Saved) -> Self {
        let round = saved.game.round();
        let mut seeds = Rng::stream(round.setup().seed(), u64::MAX - round.events().len() as u64);
        let bot = |player: &Player| {
            if let Player::Bot(level) = player {
                Some(level.seated(seeds.next_u64()))
            } else {
                None
            }
        };
        let bots = Bots::new(saved.game.players().iter().map(bot));
        let told = if is_fresh(round) {
            0
        } else {
            round.events().len()
        };
        Self {
            saved,
            bots,
            told,
            unsaved: false,
        }
    }

    pub fn unnamed(game: Match) -> Self {
        Self::new(Saved::new(String::new(), game))
    }

    pub fn game(&self) -> &Match {
        &self.saved.game
    }

    pub fn round(&self) -> &Round {
        self.game().round()
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.saved.game.apply(seat, action)?;
        self.unsaved |= self.round().phase() != Phase::Reactions || action != Action::Decline;
        Ok(())
    }

    pub fn deal_next(&mut self) -> bool {
        let dealt = self.saved.game.deal_next();
        if dealt {
            (self.told, self.unsaved) = (0, true);
        }
        dealt
    }

    /// The events since the last call.
    pub fn news(&mut self) -> Vec<Event> {
        let from = std::mem::replace(&mut self.told, self.saved.game.round().events().len());
        self.round().events()[from..].to_vec()
    }

    /// Gives the bot whose move it is one slice of thought, and returns its move once it has one.
    pub fn think(&mut self) -> Option<(Seat, Action)> {
        self.bots.think(&self.saved.game.inner)
    }

    /// Whether `seat` has a reaction to make, other than declining.
    pub fn can_react(&self, seat: Seat) -> bool {
        let legal = self.round().legal(seat);
        legal.contains(&Action::Decline) && legal.len() > 1
    }

    /// Asks for a hint for `seat`, which has something to do.
    pub fn hint(&self, seat: Seat) -> Hint<Round> {
        let adviser = Level::Hard.seated(self.round().events().len() as u64);
        Hint::new(adviser, self.game().inner.view(Some(seat)))
    }
}

/// Whether nobody has acted yet.
pub(super) fn is_fresh(round: &Round) -> bool {
    round.events().iter().position(|event| ends_action(*event))
        == Some(round.events().len().wrapping_sub(1))
}

/// Whether a round waits for somebody after `event`.
pub(super) fn ends_action(event: Event) -> bool {
    use Event::*;
    matches!(
        event,
        Turn { .. } | Naming { .. } | Offered { .. } | Threatened { .. } | Opened | Won { .. }
    )
}
