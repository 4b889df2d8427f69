//! What the shell's screens know of a game. None of it depends on the type of the rules, so the
//! screens are compiled once for all games.

use crate::{prelude::*, rules::Facts};
use serde_json::Value;

/// The built-in bots, weakest first: each one's name, its label, and how it plays.
const LEVELS: [(&str, &str, &str); 4] = [
    ("random", "Random", "Makes any move that it may."),
    ("search:1", "Easy", "Thinks a little."),
    ("search:10", "Normal", "Thinks ahead."),
    ("search", "Hard", "Thinks far ahead."),
];

/// The parts of the shell that a host can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offers {
    /// A title screen. Without one, the game ends when the player leaves the table.
    pub title: bool,
    /// A button for hints.
    pub hint: bool,
    /// Buttons to save a replay.
    pub replay: bool,
    /// Play with friends, where the build [can](crate::net::IS_AVAILABLE).
    pub friends: bool,
    /// Another match, once one is over.
    pub rematch: bool,
    /// The menu over the table. Without it the player cannot leave before the end, unless the host lets them.
    pub pause: bool,
    /// The scores at the end of a round. Without them the next is dealt after a moment.
    pub scores: bool,
    /// Confetti for a win.
    pub confetti: bool,
    /// The players' plates, with their portraits.
    pub plates: bool,
    /// Whether it runs inside another game, which has the preferences and is there to go back to.
    pub is_guest: bool,
}

impl Offers {
    /// A whole program.
    pub const ALL: Self = Self {
        title: true,
        hint: true,
        replay: true,
        friends: true,
        rematch: true,
        pause: true,
        scores: true,
        confetti: true,
        plates: true,
        is_guest: false,
    };

    /// One match inside another game.
    pub const MINI_GAME: Self = Self {
        title: false,
        replay: false,
        friends: false,
        rematch: false,
        is_guest: true,
        ..Self::ALL
    };

    /// The label of the button that leaves the table.
    pub(super) fn way_out(self) -> &'static str {
        if self.title { "Title" } else { "Leave" }
    }
}

/// One page of "How to play".
#[derive(Clone, Debug)]
pub struct HelpPage {
    pub(super) title: String,
    pub(super) text: String,
    pub(super) pictures: Vec<Sprite>,
}

impl HelpPage {
    /// A page whose `text` is markup. Up to fifteen lines fit.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            pictures: Vec::new(),
        }
    }

    /// Shows up to three cards beside the text.
    pub fn with_pictures(self, pictures: impl IntoIterator<Item = Sprite>) -> Self {
        Self {
            pictures: pictures.into_iter().collect(),
            ..self
        }
    }
}

/// Who is reading the help, so that it speaks only of what they have.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HelpFor {
    /// Whether they play with a finger.
    pub is_touch: bool,
    /// Whether the game is in a page.
    pub is_in_browser: bool,
    /// The parts that the game has.
    pub offers: Offers,
}

/// A bot that the set-up offers.
#[derive(Clone)]
pub(super) struct Level {
    pub name: String,
    pub label: String,
    /// How it plays, in a sentence.
    pub note: String,
}

/// Puts widgets for options in a rectangle. It returns what the one that is pointed at does.
pub(super) type OptionWidgets =
    Box<dyn Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut Value) -> Option<&'static str>>;

/// The part of the set-up that is for some of the game's own options.
pub(super) struct OptionRows {
    pub height: i32,
    pub widgets: OptionWidgets,
}

/// A preference of the game's own, on the Options screen.
pub(super) struct Preference {
    pub key: &'static str,
    pub label: &'static str,
    /// Each value with its words. The first is the usual one.
    pub values: &'static [(&'static str, &'static str)],
}

pub(super) type HelpPages = Box<dyn Fn(HelpFor) -> Vec<HelpPage>>;

pub(super) struct About {
    pub facts: Facts,
    pub title: String,
    /// Whether its totals mean more than who won.
    pub has_points: bool,
    /// Whether several people can share its table.
    pub can_share: bool,
    /// Weakest first.
    pub levels: Vec<Level>,
    /// How many numbered deals there are, if a seed is such a number.
    pub deals: Option<u64>,
    pub usual_options: Value,
    pub option_rows: Vec<OptionRows>,
    pub preferences: Vec<Preference>,
    pub help: Vec<HelpPages>,
    /// The page on the controls, which comes last and is not for text play.
    pub controls: Option<Box<dyn Fn(HelpFor) -> String>>,
    pub icon: Option<Sprite>,
}

impl About {
    pub fn new(facts: Facts, title: String, usual_options: Value) -> Self {
        let level = |(name, label, note): (&str, &str, &str)| Level {
            name: name.into(),
            label: label.into(),
            note: note.into(),
        };
        Self {
            facts,
            title,
            has_points: true,
            can_share: true,
            levels: LEVELS.map(level).into(),
            deals: None,
            usual_options,
            option_rows: Vec::new(),
            preferences: Vec::new(),
            help: Vec::new(),
            controls: None,
            icon: None,
        }
    }

    /// Whether it is a game for one.
    pub fn is_solo(&self) -> bool {
        *self.facts.seats.end() == 1
    }

    /// Whether people can share the screen, and pass it on between turns.
    pub fn has_hand_overs(&self) -> bool {
        self.can_share && !self.is_solo()
    }

    /// Each level's name with its label.
    pub fn labelled_levels(&self) -> Vec<(String, String)> {
        let pair = |level: &Level| (level.name.clone(), level.label.clone());
        self.levels.iter().map(pair).collect()
    }

    pub fn level(&self, bot: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == bot)
    }

    /// The pages on the rules.
    pub fn rules_pages(&self, reader: HelpFor) -> Vec<HelpPage> {
        self.help.iter().flat_map(|pages| pages(reader)).collect()
    }

    /// A seed for a match: the number of a deal, or one that is short enough to read out.
    pub fn fresh_seed(&self, seeds: &mut Rng) -> u64 {
        let seed = seeds.next_u64() >> 24;
        self.deals.map_or(seed, |deals| 1 + seed % deals.max(1))
    }

    /// Refuses a seed that is not the number of a deal, if the game has numbered deals.
    pub fn check_deal(&self, seed: u64) -> Result<(), String> {
        match self.deals {
            Some(deals) if !(1..=deals).contains(&seed) => {
                Err(format!("The deals are numbered from 1 to {deals}"))
            }
            _ => Ok(()),
        }
    }
}
