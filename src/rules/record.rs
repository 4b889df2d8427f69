//! A match as text: what a save and a replay hold.

use super::{Facts, Match, Rules, Seat, Setup};
use crate::{LoadError, LoadErrorKind, printable};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const FORMAT: &str = "felt320-match";
/// Version 2 has `chips` and `swaps`. A record with neither is written as version 1.
const VERSION: u32 = 2;
const MOST_ACTIONS: usize = 200_000;
const MOST_ROUNDS: usize = 10_000;

/// Who sat in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// Their name; empty for the seat's usual one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The bot that played, unless it was a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
}

impl Player {
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 12;

    /// A person.
    pub fn person() -> Self {
        Self::default()
    }

    /// The bot of that name, such as `search`.
    pub fn bot(bot: impl Into<String>) -> Self {
        Self {
            name: String::new(),
            bot: Some(bot.into()),
        }
    }

    /// The same, with a name, which is made safe to print, loses any characters that do not show,
    /// and is cut to 12.
    pub fn named(self, name: &str) -> Self {
        let short: String = visible_name(name)
            .chars()
            .take(Self::LONGEST_NAME)
            .collect();
        let name = short.trim_end().to_owned();
        Self { name, ..self }
    }
}

/// `name` as it shows: safe to print, with single spaces, and with no invisible characters, by
/// which it could pass for another's.
pub(crate) fn visible_name(name: &str) -> String {
    // Unicode's default ignorable code points, and the blank of Braille.
    let is_invisible = |c: char| {
        matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}'
            | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}')
    };
    let visible = printable(name).replace(is_invisible, "");
    Vec::from_iter(visible.split_whitespace()).join(" ")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    game: String,
    #[serde(default)]
    game_version: u32,
}

/// A match as its game, its set-up, its seed and its actions. `O` is the game's options, or
/// something that they can be made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<O> {
    #[serde(flatten)]
    header: Header,
    /// By seat.
    pub players: Vec<Player>,
    /// The options.
    pub options: O,
    seed: u64,
    target: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chips: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    swaps: Vec<[u64; 2]>,
    /// Each action is a seat's number, a space and the action's text.
    rounds: Vec<Vec<String>>,
}

impl<O> Record<O> {
    /// The most bytes that one may have.
    pub const MAX_BYTES: usize = 32 << 20;

    /// The record of `game`, unless that has no [log](Match::log).
    pub fn of<R: Rules>(game: &Match<R>, players: &[Player], options: O) -> Option<Self> {
        let text = |(seat, text): (Seat, String)| format!("{} {text}", seat.0);
        let (rounds, facts) = (0..game.log()?.len(), R::facts(&game.setup().options));
        let Setup { chips, swaps, .. } = game.setup();
        Some(Self {
            header: Header {
                format: FORMAT.into(),
                version: if chips.is_empty() && swaps.is_empty() {
                    1
                } else {
                    VERSION
                },
                game: facts.name.into(),
                game_version: facts.version,
            },
            players: players.to_vec(),
            options,
            seed: game.setup().seed,
            target: game.setup().target,
            chips: chips.clone(),
            swaps: swaps.clone(),
            rounds: rounds
                .map(|round| game.texts_of(round).map(text).collect())
                .collect(),
        })
    }

    /// It as JSON.
    pub fn to_json(&self) -> Result<String, serde_json::Error>
    where
        O: Serialize,
    {
        serde_json::to_string(self)
    }

    /// Reads one, if it is a record of `R` that this version can play.
    pub fn from_json<R: Rules>(bytes: &[u8]) -> Result<Self, LoadError>
    where
        O: DeserializeOwned,
    {
        Self::read(bytes, &Facts::of::<R>())
    }

    pub(crate) fn read(bytes: &[u8], facts: &Facts) -> Result<Self, LoadError>
    where
        O: DeserializeOwned,
    {
        crate::load::check_length(bytes, Self::MAX_BYTES)?;
        let json = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(LoadError::invalid(format!(
                "not a replay of {}",
                facts.name
            )));
        }
        let header: Header = serde_json::from_slice(json)?;
        header.check(facts)?;
        let mut record: Self = serde_json::from_slice(json)?;
        let actions = record.swaps.len() + record.rounds.iter().map(Vec::len).sum::<usize>();
        if actions > MOST_ACTIONS || record.rounds.len() > MOST_ROUNDS {
            let limits = format!("{MOST_ACTIONS} actions and {MOST_ROUNDS} rounds");
            return Err(LoadError::too_large(format!(
                "longer than the limit of {limits}"
            )));
        }
        for player in &mut record.players {
            *player = player.clone().named(&player.name);
        }
        Ok(record)
    }

    /// Plays it through with `options`. Every action must be legal in its turn.
    pub fn replay<R: Rules>(&self, options: R::Options) -> Result<Match<R>, LoadError> {
        let mut game = self.deal(options)?;
        self.play_on(&mut game)?;
        Ok(game)
    }

    /// The match as it was first dealt.
    pub(crate) fn deal<R: Rules>(&self, options: R::Options) -> Result<Match<R>, LoadError> {
        let setup = Setup {
            chips: self.chips.clone(),
            swaps: self.swaps.clone(),
            ..Setup::new(self.players.len(), self.seed, options).with_target(self.target)
        };
        Match::new(setup).map_err(LoadError::invalid)
    }

    /// Makes its actions in `game`, up to the first that is not legal.
    pub(crate) fn play_on<R: Rules>(&self, game: &mut Match<R>) -> Result<(), LoadError> {
        for (actions, round) in self.rounds.iter().zip(1..) {
            if round > 1 && !game.deal_next() {
                let cause = format!("round {round} cannot follow the one before it");
                return Err(LoadError::invalid(cause));
            }
            for (text, number) in actions.iter().zip(1..) {
                if game.apply_line(text).is_none() {
                    let text = crate::load::excerpt(text);
                    let cause =
                        format!("round {round}, move {number}: `{text}` is not legal there");
                    return Err(LoadError::invalid(cause));
                }
            }
        }
        Ok(())
    }
}

impl Header {
    fn check(&self, facts: &Facts) -> Result<(), LoadError> {
        let excerpt = crate::load::excerpt;
        if self.format != FORMAT {
            let format = excerpt(&self.format);
            return Err(LoadError::invalid(format!(
                "not a saved match: its format is `{format}`"
            )));
        }
        if self.version > VERSION {
            return Err(LoadError::newer(self.version, VERSION));
        }
        if self.game != facts.name {
            let (found, wanted) = (excerpt(&self.game), facts.name);
            return Err(LoadError::invalid(format!(
                "it is a match of {found}, not of {wanted}"
            )));
        }
        let (kind, age) = match self.game_version.cmp(&facts.version) {
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Greater => (LoadErrorKind::Newer, "a newer"),
            std::cmp::Ordering::Less => (LoadErrorKind::Invalid, "an older"),
        };
        let versions = format!("version {}, not {}", self.game_version, facts.version);
        Err(LoadError::new(
            kind,
            format!("it is from {age} {}: {versions}", facts.name),
        ))
    }
}
