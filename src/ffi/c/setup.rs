//! A game as the caller describes it.

use super::{
    art::FeltArt,
    colors::{FeltColor, named_colors},
    error::Failure,
    font::FeltFont,
    pointers::{array, growable, optional_text, text, unlock},
};
use crate::{
    app::Speed,
    ffi::common::{Wanted, color_dress},
    games::uno::HouseRule,
    kit::hosted::{Dress, Plan},
    rules::Seat,
};
use serde::de::DeserializeOwned;
use serde_json::json;
use std::{collections::BTreeMap, ffi::c_char};

/// How well the bots play.
pub const FELT_LEVEL_NORMAL: u32 = 0;
pub const FELT_LEVEL_EASY: u32 = 1;
pub const FELT_LEVEL_HARD: u32 = 2;
pub const FELT_LEVEL_RANDOM: u32 = 3;

/// Last Card's house rules, which work in any combination.
pub const FELT_RULE_STACKING: u32 = 1;
pub const FELT_RULE_SEVEN_ZERO: u32 = 2;
pub const FELT_RULE_JUMP_IN: u32 = 4;
pub const FELT_RULE_DRAW_TO_MATCH: u32 = 8;
pub const FELT_RULE_FORCED_PLAY: u32 = 16;
pub const FELT_RULE_NO_BLUFFING: u32 = 32;

/// There is no Hint button.
pub const FELT_GAME_NO_HINT: u32 = 1;
/// Your own picture shows in place of the felt.
pub const FELT_GAME_SEE_THROUGH: u32 = 2;
/// There is no pause menu, so it is for you to let the player leave.
pub const FELT_GAME_NO_PAUSE: u32 = 4;
/// No scores show: the next round is dealt after a moment, and after the last the game closes.
pub const FELT_GAME_NO_RESULTS: u32 = 8;
/// A win brings no confetti.
pub const FELT_GAME_NO_CONFETTI: u32 = 16;
/// The players have no plates.
pub const FELT_GAME_NO_PLATES: u32 = 32;
/// A game that is usually played to a score is one round.
pub const FELT_GAME_ONE_ROUND: u32 = 64;

/// How fast a game's cards move, until the player chooses.
pub const FELT_SPEED_NORMAL: u32 = 0;
pub const FELT_SPEED_SLOW: u32 = 1;
pub const FELT_SPEED_FAST: u32 = 2;
pub const FELT_SPEED_VERY_FAST: u32 = 3;

/// A match, and how it looks. The player has seat 0, and bots the rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltGameSetup {
    pub size: usize,
    pub seed: u64,
    /// How many play; 0 for the game's usual number.
    pub seats: u32,
    /// One of FELT_LEVEL_*.
    pub level: u32,
    /// The score that ends the match; 0 for the game's own. With neither `game` nor `script`, 0 is one round.
    pub target: u32,
    /// For Last Card, any of FELT_RULE_*.
    pub rules: u32,
    /// Any of FELT_GAME_*.
    pub flags: u32,
    /// The cast: `name_count` names of up to 40 characters, from seat 0 on.
    pub name_count: u32,
    pub names: *const *const c_char,
    /// NULL, or any of: faces under their cards' names, and a "back"; a "backdrop"; frames, such as "panel" and
    /// "button"; and for a name, a portrait "Greta" and moods "Greta-think", "Greta-happy" and "Greta-upset".
    pub art: *const FeltArt,
    /// "last-card", "crazy-eights", "blackjack", "go-fish", "hearts", "bazaar", or the path of a .lua file or of a
    /// folder with game.lua. With neither this nor `script`, it is Last Card.
    pub game: *const c_char,
    /// The text of a game in Lua, in place of `game`.
    pub script: *const c_char,
    /// NULL, or the game's own options as a JSON object.
    pub options: *const c_char,
    /// NULL, or cards for the top of the first deal's piles, as JSON: {"hand-0": ["spades-ace"]}.
    pub deal: *const c_char,
    /// What the first `chip_count` seats sit down with, in place of the game's own figure.
    pub chips: *const i32,
    pub chip_count: usize,
    /// `color_count` colours of your own.
    pub colors: *const FeltColor,
    pub color_count: usize,
    /// NULL, or the font of all text.
    pub font: *const FeltFont,
    /// NULL, or another for titles.
    pub title_font: *const FeltFont,
    /// One of FELT_SPEED_*.
    pub speed: u32,
    pub reserved: u32,
}

growable!(FeltGameSetup, art);

const RULES: [(u32, HouseRule); 6] = [
    (FELT_RULE_STACKING, HouseRule::Stacking),
    (FELT_RULE_SEVEN_ZERO, HouseRule::SevenZero),
    (FELT_RULE_JUMP_IN, HouseRule::JumpIn),
    (FELT_RULE_DRAW_TO_MATCH, HouseRule::DrawToMatch),
    (FELT_RULE_FORCED_PLAY, HouseRule::ForcedPlay),
    (FELT_RULE_NO_BLUFFING, HouseRule::NoBluffing),
];

/// For all of these to be safe, its pointers must be as the header describes them.
impl FeltGameSetup {
    /// The game that it names, if it names one.
    pub(super) unsafe fn wanted(&self) -> Result<Option<Wanted>, Failure> {
        // SAFETY: as promised.
        match unsafe {
            (
                optional_text(self.game, "setup.game")?,
                optional_text(self.script, "setup.script")?,
            )
        } {
            (Some(_), Some(_)) => Err(Failure::invalid("set `game` or `script`, and not both")),
            (Some(name), None) => Ok(Some(Wanted::Named(name.into()))),
            (None, text) => Ok(text.map(|text| Wanted::Text(text.into()))),
        }
    }

    pub(super) unsafe fn plan(&self) -> Result<Plan, Failure> {
        let level = match self.level {
            FELT_LEVEL_NORMAL => "normal",
            FELT_LEVEL_EASY => "easy",
            FELT_LEVEL_HARD => "hard",
            FELT_LEVEL_RANDOM => "random",
            other => return Err(Failure::invalid(format!("there is no level {other}"))),
        };
        let (name_count, chip_count) = (self.name_count as usize, self.chip_count);
        if name_count.max(chip_count) > Seat::MOST {
            return Err(Failure::invalid(format!(
                "no table has {} seats",
                name_count.max(chip_count)
            )));
        }
        let is_one_round =
            self.has(FELT_GAME_ONE_ROUND) || (self.game.is_null() && self.script.is_null());
        // SAFETY: as promised.
        unsafe {
            let names = array(self.names, name_count, "setup.names")?.iter();
            let names = names.map(|&name| text(name, "setup.names[i]").map(String::from));
            let deal: Option<BTreeMap<String, Vec<String>>> = json_in(self.deal, "setup.deal")?;
            Ok(Plan {
                seed: self.seed,
                seats: Some(self.seats as usize).filter(|&seats| seats > 0),
                level: Some(level.into()),
                target: Some(self.target.try_into().unwrap_or(i32::MAX))
                    .filter(|&target| target > 0 || is_one_round),
                options: self.options()?,
                chips: array(self.chips, chip_count, "setup.chips")?.to_vec(),
                names: names.collect::<Result<_, _>>()?,
                deal: deal.into_iter().flatten().collect(),
            })
        }
    }

    unsafe fn options(&self) -> Result<Option<serde_json::Value>, Failure> {
        let chosen = RULES.into_iter().filter(|(flag, _)| self.rules & flag != 0);
        let rules: Vec<&str> = chosen.map(|(_, rule)| rule.name()).collect();
        // SAFETY: as promised.
        match unsafe { json_in(self.options, "setup.options") }? {
            options if rules.is_empty() => Ok(options),
            None => Ok(Some(json!({ "rules": rules }))),
            Some(_) => Err(Failure::invalid("set `rules` or `options`, and not both")),
        }
    }

    pub(super) unsafe fn dress(&self) -> Result<Dress, Failure> {
        let speed = match self.speed {
            FELT_SPEED_NORMAL => Speed::Normal,
            FELT_SPEED_SLOW => Speed::Slow,
            FELT_SPEED_FAST => Speed::Fast,
            FELT_SPEED_VERY_FAST => Speed::VeryFast,
            other => return Err(Failure::invalid(format!("there is no speed {other}"))),
        };
        let mut dress = Dress {
            speed,
            is_see_through: self.has(FELT_GAME_SEE_THROUGH),
            ..Dress::default()
        };
        dress.offers.hint = !self.has(FELT_GAME_NO_HINT);
        dress.offers.pause = !self.has(FELT_GAME_NO_PAUSE);
        dress.offers.scores = !self.has(FELT_GAME_NO_RESULTS);
        dress.offers.confetti = !self.has(FELT_GAME_NO_CONFETTI);
        dress.offers.plates = !self.has(FELT_GAME_NO_PLATES);
        // SAFETY: as promised.
        unsafe {
            if let Some(art) = self.art.as_ref() {
                dress.art = unlock(&art.0)?.clone();
            }
            dress.font = self.font.as_ref().map(|font| font.0.clone());
            dress.title_font = self.title_font.as_ref().map(|font| font.0.clone());
            color_dress(&mut dress, &named_colors(self.colors, self.color_count)?)?;
        }
        Ok(dress)
    }

    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// # Safety
/// `pointer` is null, or is text.
unsafe fn json_in<T: DeserializeOwned>(
    pointer: *const c_char,
    what: &str,
) -> Result<Option<T>, Failure> {
    // SAFETY: as promised.
    let json = unsafe { optional_text(pointer, what) }?;
    let read = json.map(serde_json::from_str).transpose();
    read.map_err(|why| {
        Failure::invalid(format!(
            "`{what}` is not the JSON that the header shows: {why}"
        ))
    })
}
