//! A match as a file: its setup and its events. Saves hold the same JSON, uncompressed.

use super::{Event, Face, Match, Player, Round, Setup};
use crate::{LoadError, LoadErrorKind, kit::FullMatch, rules};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::{
    borrow::Cow,
    fmt::Display,
    io::{Read, Write},
};

const FORMAT: &str = "felt320-replay";
const VERSION: u32 = 1;
const MAX_ROUNDS: usize = 10_000;

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File<'a> {
    format: String,
    version: u32,
    seed: u64,
    target: u32,
    rules: Vec<String>,
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    deck: Vec<String>,
    rounds: Vec<Cow<'a, [Event]>>,
}

fn invalid(cause: impl Display) -> LoadError {
    LoadError::new(LoadErrorKind::Invalid, cause)
}

impl Match {
    /// The most that a replay may hold, in bytes, once unpacked.
    pub const MAX_REPLAY: usize = 32 << 20;

    /// The match so far as a replay file: gzipped JSON.
    pub fn to_replay(&self) -> Vec<u8> {
        to_file(&self.full)
    }

    /// Reads a replay file, gzipped or not. An unfinished match can be played on.
    pub fn from_replay(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut unpacked = Vec::new();
        let json = if bytes.starts_with(&[0x1f, 0x8b]) {
            let read = GzDecoder::new(bytes)
                .take(Self::MAX_REPLAY as u64 + 1)
                .read_to_end(&mut unpacked);
            read.map_err(|_| invalid("it is damaged, or its end is missing"))?;
            &unpacked
        } else {
            bytes
        };
        if json.len() > Self::MAX_REPLAY {
            return Err(LoadError::new(
                LoadErrorKind::TooLarge,
                "the replay is larger than the limit of 32 MiB",
            ));
        }
        let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(invalid("not a replay: Save replay writes those"));
        }
        let header: Header = serde_json::from_slice(json)?;
        if header.format != FORMAT {
            return Err(invalid(format!(
                "not a replay: its format is `{}`",
                header.format
            )));
        }
        if header.version > VERSION {
            return Err(LoadError::newer(header.version, VERSION));
        }
        serde_json::from_slice::<File<'_>>(json)?.into_match()
    }
}

pub(super) fn to_file(full: &FullMatch<Round>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(to_json(full).as_bytes());
    packed
        .and_then(|()| packer.finish())
        .expect("memory takes any write")
}

pub(super) fn to_json(full: &FullMatch<Round>) -> String {
    let (setup, players) = (full.game.state().setup(), full.players.iter());
    let kind = |player: &rules::Player| player.bot.clone().unwrap_or("human".into());
    let mut names: Vec<String> = players.clone().map(|player| player.name.clone()).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    let file = File {
        format: FORMAT.into(),
        version: VERSION,
        seed: setup.seed(),
        target: full.game.setup().target.unsigned_abs(),
        rules: setup
            .rules()
            .iter()
            .map(|rule| rule.name().into())
            .collect(),
        players: players.map(kind).collect(),
        names,
        deck: setup
            .deck()
            .iter()
            .map(|card| card.face.name().into())
            .collect(),
        rounds: full
            .game
            .rounds()
            .iter()
            .map(|round| round.events().into())
            .collect(),
    };
    serde_json::to_string(&file).expect("it holds only text, numbers and lists")
}

impl File<'_> {
    fn into_match(self) -> Result<Match, LoadError> {
        let player = |name: &String| {
            if name == "human" {
                Ok(Player::Human)
            } else {
                name.parse().map(Player::Bot)
            }
        };
        let players: Vec<Player> = self
            .players
            .iter()
            .map(player)
            .collect::<Result<_, _>>()
            .map_err(invalid)?;
        let rules = self
            .rules
            .iter()
            .map(|name| name.parse())
            .collect::<Result<_, _>>()
            .map_err(invalid)?;
        let faces = self
            .deck
            .iter()
            .take(Setup::MAX_DECK + 1)
            .map(|name| name.parse());
        let deck: Vec<Face> = faces.collect::<Result<_, _>>().map_err(invalid)?;
        let setup = Setup::new(players.len(), self.seed)
            .and_then(|setup| setup.with_rules(rules).with_deck(deck))
            .map_err(invalid)?;
        if !(1..=MAX_ROUNDS).contains(&self.rounds.len()) {
            return Err(invalid(format!(
                "a replay has 1 to {MAX_ROUNDS} rounds, not {}",
                self.rounds.len()
            )));
        }
        let mut rounds = Vec::new();
        for (number, events) in self.rounds.iter().enumerate() {
            let mut round = Round::shuffled(&setup, number);
            if let Some(at) = events
                .iter()
                .position(|&event| round.restore(event).is_none())
            {
                return Err(invalid(format!(
                    "round {}, event {}: it cannot follow from those before it",
                    number + 1,
                    at + 1
                )));
            }
            if !round.is_playable() || (round.winner().is_none() && number + 1 < self.rounds.len())
            {
                return Err(invalid(format!("round {} is cut short", number + 1)));
            }
            rounds.push(round);
        }
        let game = Match::from_rounds(&players, rounds).with_target(self.target);
        Ok(game.with_names(&self.names))
    }
}
