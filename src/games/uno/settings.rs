//! The player's options, and the set-up of the next match.

use super::{HouseRule, Level, Match, Rules, Setup};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Speed {
    Slow,
    Normal,
    Fast,
    VeryFast,
}

impl Speed {
    pub const OPTIONS: [(Self, &str); 4] = [
        (Self::Slow, "Slow"),
        (Self::Normal, "Normal"),
        (Self::Fast, "Fast"),
        (Self::VeryFast, "Very fast"),
    ];

    pub fn factor(self) -> f32 {
        match self {
            Self::Slow => 0.6,
            Self::Normal => 1.0,
            Self::Fast => 1.7,
            Self::VeryFast => 3.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Sorting {
    Color,
    Number,
    AsDrawn,
}

/// [`Scaling`](crate::app::Scaling), as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Picture {
    WholePixels,
    FourThree,
    Fill,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub speed: Speed,
    /// From 0 to 10.
    pub volume: i32,
    pub sorting: Sorting,
    pub scaling: Picture,
    pub reduced_motion: bool,
    pub players: usize,
    pub humans: usize,
    pub target: u32,
    pub level: String,
    pub rules: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: Speed::Normal,
            volume: 7,
            sorting: Sorting::Color,
            scaling: Picture::WholePixels,
            reduced_motion: false,
            players: 4,
            humans: 1,
            target: Match::TARGET,
            level: Level::default().name().into(),
            rules: Vec::new(),
        }
    }
}

impl Settings {
    pub fn level(&self) -> Level {
        self.level.parse().unwrap_or_default()
    }

    pub fn rules(&self) -> Rules {
        self.rules
            .iter()
            .filter_map(|name| name.parse::<HouseRule>().ok())
            .collect()
    }

    /// `theirs`, with each option and house rule that `self` has changed since `base`.
    pub fn merged(&self, base: &Self, theirs: &Self) -> Self {
        fn pick<T: Clone + PartialEq>(ours: &T, base: &T, theirs: &T) -> T {
            if ours == base { theirs } else { ours }.clone()
        }
        let is_on = |rule: &&HouseRule| {
            let [ours, base, theirs] = [self, base, theirs].map(|one| one.rules().has(**rule));
            pick(&ours, &base, &theirs)
        };
        let rules = HouseRule::ALL.iter().filter(is_on);
        Self {
            speed: pick(&self.speed, &base.speed, &theirs.speed),
            volume: pick(&self.volume, &base.volume, &theirs.volume),
            sorting: pick(&self.sorting, &base.sorting, &theirs.sorting),
            scaling: pick(&self.scaling, &base.scaling, &theirs.scaling),
            reduced_motion: pick(
                &self.reduced_motion,
                &base.reduced_motion,
                &theirs.reduced_motion,
            ),
            players: pick(&self.players, &base.players, &theirs.players),
            humans: pick(&self.humans, &base.humans, &theirs.humans),
            target: pick(&self.target, &base.target, &theirs.target),
            level: pick(&self.level, &base.level, &theirs.level),
            rules: rules.map(|rule| rule.name().into()).collect(),
        }
    }

    pub fn new_match(&self, seed: u64) -> Match {
        let players = self
            .players
            .clamp(*Setup::PLAYERS.start(), *Setup::PLAYERS.end());
        let setup = Setup::new(players, seed).expect("the count is in range");
        Match::new(
            &setup.with_rules(self.rules()),
            self.humans.max(1),
            self.level(),
        )
        .with_target(self.target)
    }
}
