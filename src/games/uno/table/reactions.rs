//! How the players take each event: their faces, their remarks, the sounds, and the time to follow it.

use crate::{
    games::uno::{Event, Rank, Reason, Seat},
    kit::{Mood, Names},
    sound::Sound,
};
use std::time::Duration;

const REMARK_TIME: Duration = Duration::from_millis(1500);

/// How a player is taking things, for a moment.
#[derive(Clone, Default)]
pub struct Reaction {
    pub mood: Mood,
    pub remark: String,
    pub stamp: Option<&'static str>,
    left: Duration,
}

pub struct Reactions {
    seats: Vec<Reaction>,
    /// Those still to be played.
    pub sounds: Vec<Sound>,
}

impl Reactions {
    pub fn new(players: usize) -> Self {
        Self {
            seats: vec![Reaction::default(); players],
            sounds: Vec::new(),
        }
    }

    pub fn of(&self, seat: Seat) -> Option<&Reaction> {
        Some(&self.seats[seat.index()]).filter(|reaction| !reaction.left.is_zero())
    }

    pub fn any(&self) -> bool {
        self.seats.iter().any(|reaction| !reaction.left.is_zero())
    }

    pub fn fade(&mut self, dt: Duration) {
        self.seats
            .iter_mut()
            .for_each(|reaction| reaction.left = reaction.left.saturating_sub(dt));
    }

    /// Returns how many milliseconds the event takes to take in.
    pub fn react(&mut self, names: &Names, event: Event, batch: &[Event]) -> u64 {
        let mut feel = |seat: Seat, mood: Mood, remark: &str, stamp: Option<&'static str>| {
            let reaction = &mut self.seats[seat.index()];
            let remark = if remark.is_empty() && reaction.left == REMARK_TIME {
                reaction.remark.clone()
            } else {
                remark.into()
            };
            *reaction = Reaction {
                mood,
                remark,
                stamp,
                left: REMARK_TIME,
            };
        };
        let (sound, pause) = match event {
            Event::Played { seat, card, jumped } => {
                if jumped || card.face.points() >= 20 {
                    let stamp =
                        (card.face.rank() == Some(Rank::Reverse)).then_some("stamp-reverse");
                    feel(
                        seat,
                        Mood::Happy,
                        if jumped { "Jump in!" } else { "" },
                        stamp,
                    );
                }
                (
                    Sound::play(),
                    if card.face.points() >= 20 { 750 } else { 450 },
                )
            }
            Event::Drew {
                seat,
                reason: Reason::Penalty,
                ..
            } => {
                let drawn = batch
                    .iter()
                    .filter(|other| matches!(other, Event::Drew { seat: s, reason: Reason::Penalty, .. } if *s == seat))
                    .count();
                feel(seat, Mood::Upset, &format!("+{drawn}"), None);
                (Sound::lose(), 600)
            }
            Event::Drew {
                reason: Reason::Choice,
                ..
            } => (Sound::draw(), 300),
            Event::Skipped { seat } => {
                feel(seat, Mood::Upset, "", Some("stamp-skip"));
                return 750;
            }
            Event::Called { seat } => {
                feel(seat, Mood::Happy, "Last card!", None);
                (Sound::call(), 600)
            }
            Event::Caught { by, .. } => {
                feel(by, Mood::Happy, "Caught you!", None);
                return 1100;
            }
            Event::Challenged { seat, by, guilty } => {
                feel(by, Mood::Happy, "Challenge!", None);
                feel(
                    if guilty { by } else { seat },
                    Mood::Happy,
                    if guilty { "" } else { "Honest!" },
                    None,
                );
                return 1400;
            }
            Event::Swapped { .. } | Event::Rotated => (Sound::shuffle(), 1000),
            Event::Reshuffled => (Sound::shuffle(), 450),
            Event::Won { seat, .. } => (
                if names.is_person(seat) {
                    Sound::win()
                } else {
                    Sound::lose()
                },
                1900,
            ),
            _ => return 0,
        };
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
        pause
    }
}
