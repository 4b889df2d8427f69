//! The players' names and faces.

use crate::{
    gfx::Filter,
    prelude::*,
    rules::{Player, Seat},
};

const NAMES: [&str; 10] = [
    "Mouse", "Fox", "Owl", "Frog", "Cat", "Bear", "Hare", "Pig", "Crow", "Wolf",
];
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

impl Mood {
    /// What ends the name of a portrait in this mood.
    pub(super) fn name(self) -> &'static str {
        ["calm", "think", "happy", "upset"][self as usize]
    }
}

/// Someone of your own at the table: a name, and a portrait, which is scaled to 24x24.
#[derive(Clone, Debug)]
pub struct Character {
    name: String,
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

/// Who sits where: the characters given, from the first seat on, and past their end the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Cast(Vec<Character>);

impl Cast {
    /// The built-in character in `seat`.
    pub fn usual_name(seat: Seat) -> &'static str {
        NAMES[seat.index() % NAMES.len()]
    }

    /// The name of the character that was given for `seat`, if one was.
    fn given_name(&self, seat: Seat) -> Option<&str> {
        Some(&self.0.get(seat.index())?.name)
    }

    /// Gives each of `players` who has no name that of the character in their seat.
    pub(super) fn name_the_nameless(&self, players: &mut [Player]) {
        for (player, character) in players.iter_mut().zip(&self.0) {
            if player.name.is_empty() {
                *player = player.clone().named(&character.name);
            }
        }
    }

    /// Everyone's name, given or built in, for as many seats as there can be.
    pub fn names(&self) -> Vec<String> {
        let name = |seat| self.given_name(seat).unwrap_or(Self::usual_name(seat));
        Seat::all(Seat::MOST).map(name).map(String::from).collect()
    }

    /// The face in `seat`.
    pub fn portrait(&self, seat: Seat, mood: Mood) -> &Sprite {
        if let Some(member) = self.0.get(seat.index()) {
            return &member.portraits[mood as usize];
        }
        let mood = mood.name();
        &art::cast()[&format!("{}-{mood}", Self::usual_name(seat).to_lowercase())]
    }
}

impl FromIterator<Character> for Cast {
    fn from_iter<I: IntoIterator<Item = Character>>(characters: I) -> Self {
        Self(characters.into_iter().collect())
    }
}
