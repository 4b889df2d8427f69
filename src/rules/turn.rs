//! What the rules have to hand while they carry out an action.

use super::{Cue, Focus, Seat};
use crate::{Rng, table::Card};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// Something that everyone is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Whose name goes in front of it.
    pub seat: Option<Seat>,
    /// The rest.
    pub text: String,
}

/// What the rules have reported. Cards are given by their keys.
pub(super) enum Note<R> {
    Told(Line),
    Cued(Cue),
    Shuffled(Vec<u64>),
    Revealed(u64),
    Created(u64),
    Destroyed(u64),
    Paused(R),
}

/// The chance that the rules `R` may use, and their way to say what has happened. While a bot only
/// imagines the action, telling costs nothing.
pub struct Turn<R> {
    pub(super) rng: Rng,
    /// `None` if nobody is watching.
    pub(super) notes: Option<Vec<Note<R>>>,
}

impl<R: Clone> Turn<R> {
    /// One that nobody watches, to try an action out.
    #[inline]
    pub fn unwatched(rng: Rng) -> Self {
        Self { rng, notes: None }
    }

    /// Whether anyone hears what is told.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.notes.is_some()
    }

    /// For dice and the like. A generator in the game's own state would be there for all to see.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Shuffles `cards`, so that nobody knows which is where.
    pub fn shuffle<C: Card>(&mut self, cards: &mut [C]) {
        self.rng.shuffle(cards);
        self.forget(cards);
    }

    /// Says that `cards` have been shuffled by the game's own means.
    pub fn forget<C: Card>(&mut self, cards: &[C]) {
        self.note(|| Note::Shuffled(cards.iter().map(Card::key).collect()));
    }

    /// Lets everyone know where a card is, though it stays face down.
    pub fn reveal(&mut self, card: &impl Card) {
        self.note(|| Note::Revealed(card.key()));
    }

    /// Says that the action makes `card`, which was in no pile before. The
    /// [`Checker`](super::Checker) takes any other newcomer for a card from a pile that was not listed.
    pub fn create(&mut self, card: &impl Card) {
        self.note(|| Note::Created(card.key()));
    }

    /// Says that the action takes `card` out of the game, so that it is in no pile afterwards. The
    /// [`Checker`](super::Checker) takes any other card that goes missing for lost.
    pub fn destroy(&mut self, card: &impl Card) {
        self.note(|| Note::Destroyed(card.key()));
    }

    /// Marks a moment for the table to answer, as with floating text or a sound: `turn.cue("hit", &foe, 6)`.
    pub fn cue(&mut self, name: &'static str, at: impl Into<Focus>, amount: i32) {
        self.note(|| {
            Note::Cued(Cue {
                name: name.into(),
                at: at.into(),
                amount,
            })
        });
    }

    /// Tells everyone. With a seat, its name or "You" goes in front, so write in the past tense:
    /// `turn.tell(seat, format_args!("took {points}"))`.
    pub fn tell(&mut self, seat: impl Into<Option<Seat>>, text: impl Display) {
        self.note(|| {
            Note::Told(Line {
                seat: seat.into(),
                text: text.to_string(),
            })
        });
    }

    /// Shows `state` for a moment before the action goes on: a full trick, before it is taken.
    pub fn pause(&mut self, state: &R) {
        self.note(|| Note::Paused(state.clone()));
    }

    #[inline]
    fn note(&mut self, note: impl FnOnce() -> Note<R>) {
        if let Some(notes) = &mut self.notes {
            notes.push(note());
        }
    }
}
