//! A stored match, and how two copies of one compare.

use crate::{
    LoadError,
    games::uno::{Event, Match, Reason, Round, replay::SaveNotes, words},
};

/// A match, and the name that it is stored under.
#[derive(Clone)]
pub struct Saved {
    pub name: String,
    pub game: Match,
    pub(super) notes: SaveNotes,
}

impl Saved {
    pub fn new(name: String, game: Match) -> Self {
        Self {
            name,
            game,
            notes: SaveNotes::default(),
        }
    }

    pub(super) fn read(name: &str, json: &str) -> Result<Self, LoadError> {
        let (game, notes) = Match::from_save(json.as_bytes())?;
        Ok(Self {
            name: name.into(),
            game,
            notes,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.game.winner().is_some()
    }

    /// Whether it is only a deal: no round is over, and no person has made a move.
    pub fn is_untouched(&self) -> bool {
        let by_a_person = |event: &Event| match *event {
            Event::Played { seat, .. }
            | Event::Named { seat, .. }
            | Event::Called { seat }
            | Event::Caught { by: seat, .. }
            | Event::Challenged { by: seat, .. }
            | Event::Drew {
                seat,
                reason: Reason::Choice,
                ..
            } => self.game.is_human(seat),
            _ => false,
        };
        self.finished_rounds() == 0 && !self.game.round().events().iter().any(by_a_person)
    }

    /// How long ago it was saved, if that is known: "3 days ago".
    pub fn age(&self) -> Option<String> {
        const UNITS: [(&str, u64); 5] = [
            ("year", 365 * 86_400),
            ("month", 30 * 86_400),
            ("day", 86_400),
            ("hour", 3600),
            ("minute", 60),
        ];
        let now = crate::host::unix_time()?.as_secs();
        let seconds = now.saturating_sub(self.notes.time?);
        Some(match UNITS.iter().find(|(_, length)| seconds >= *length) {
            Some(("minute", length)) => format!("{} min ago", seconds / length),
            Some((unit, length)) => {
                format!("{} ago", words::count((seconds / length) as usize, unit))
            }
            None => "just now".into(),
        })
    }

    pub(super) fn finished_rounds(&self) -> usize {
        self.game.rounds().iter().filter_map(Round::winner).count()
    }

    /// How many finished rounds the two copies have in common.
    pub(super) fn rounds_shared_with(&self, other: &Self) -> usize {
        let pairs = self.game.rounds().iter().zip(other.game.rounds());
        pairs
            .take_while(|(ours, theirs)| {
                ours.winner().is_some() && ours.events() == theirs.events()
            })
            .count()
    }

    /// Whether all that happened in this copy also happened in `other`.
    pub(super) fn leads_to(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.game.rounds(), other.game.rounds());
        let starts = |(ours, theirs): (&Round, &Round)| theirs.events().starts_with(ours.events());
        ours.len() <= theirs.len() && ours.iter().zip(theirs).all(starts)
    }
}
