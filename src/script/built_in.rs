//! The games that come with the engine.

use super::{Script, ScriptError};

pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub source: &'static str,
}

macro_rules! built_in {
    ($($name:literal),+) => {
        [$(BuiltIn { name: $name, source: include_str!(concat!("games/", $name, ".lua")) }),+]
    };
}

pub(crate) static BUILT_IN: [BuiltIn; 5] =
    built_in!("crazy-eights", "blackjack", "go-fish", "hearts", "bazaar");

impl BuiltIn {
    pub fn read(&self) -> Result<Script, ScriptError> {
        Script::new(&format!("{}.lua", self.name), self.source)
    }

    /// What the game is, from the comment that its file begins with.
    #[cfg(feature = "cli")]
    pub fn summary(&self) -> &'static str {
        let first = self.source.lines().next().unwrap_or_default();
        first.trim_start_matches("-- ")
    }
}

impl Script {
    /// The built-in game of that name: `crazy-eights`, `blackjack`, `go-fish`, `hearts` or `bazaar`.
    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|game| game.name == name)?.read().ok()
    }
}
