//! A match in progress, with a bot in each seat that needs one. The window and the terminal share it.

use super::{Action, Bot, Event, Level, Match, Phase, Player, Refusal, Round, Seat, saves::Saved};
use crate::Rng;

pub(super) struct Session {
    pub saved: Saved,
    bots: Vec<Option<Box<dyn Bot>>>,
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
                Some(level.bot(seeds.next_u64()))
            } else {
                None
            }
        };
        let bots = saved.game.players().iter().map(bot).collect();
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

    /// Gives the bot whose move it is one slice of thought.
    pub fn think(&mut self) -> Option<(Seat, Action)> {
        let round = self.saved.game.round();
        let seat = round.to_act()?;
        Some((
            seat,
            self.bots[seat.index()].as_mut()?.think(&round.view(seat))?,
        ))
    }

    /// Whether `seat` has a reaction to make, other than declining.
    pub fn can_react(&self, seat: Seat) -> bool {
        let legal = self.round().legal(seat);
        legal.contains(&Action::Decline) && legal.len() > 1
    }

    /// Declines for each person who has yet to, and returns whether there was one.
    pub fn decline_for_people(&mut self) -> bool {
        let people: Vec<Seat> = self.game().humans().collect();
        let mut any = false;
        for seat in people {
            any |= self.act(seat, Action::Decline).is_ok();
        }
        any
    }

    /// A bot to ask for a hint.
    pub fn adviser(&self) -> Box<dyn Bot> {
        Level::Hard.bot(self.round().events().len() as u64)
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
