//! The players' names and faces.

use crate::{
    games::uno::{Seat, game::character},
    gfx::Filter,
    prelude::*,
};

const PORTRAIT: Size = Size::new(24, 24);

/// How a player is taking the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// Waiting.
    #[default]
    Calm,
    /// On their turn.
    Thinking,
    /// After a strong card, a call or a win.
    Happy,
    /// After a penalty or a loss.
    Upset,
}

/// Someone of your own at the table: a name, and a portrait, which is scaled to 24x24.
#[derive(Clone, Debug)]
pub struct Character {
    pub(super) name: String,
    /// By mood.
    portraits: [Sprite; 4],
}

impl Character {
    /// One who looks the same in every mood.
    pub fn new(name: impl Into<String>, portrait: &Sprite) -> Self {
        let portrait = portrait.scaled(PORTRAIT, Filter::Area);
        Self {
            name: name.into(),
            portraits: std::array::from_fn(|_| portrait.clone()),
        }
    }

    /// Gives them another face for one mood.
    pub fn with_mood(mut self, mood: Mood, portrait: &Sprite) -> Self {
        self.portraits[mood as usize] = portrait.scaled(PORTRAIT, Filter::Area);
        self
    }
}

/// The face in `seat`: that of its member of `cast`, or past the cast's end, a built-in one.
pub fn portrait(cast: &[Character], seat: Seat, mood: Mood) -> &Sprite {
    if let Some(member) = cast.get(seat.index()) {
        return &member.portraits[mood as usize];
    }
    let mood = ["calm", "think", "happy", "upset"][mood as usize];
    &art::cast()[&format!("{}-{mood}", character(seat).to_lowercase())]
}
