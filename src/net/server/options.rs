//! How a server is run, which is also the flags of `serve`.

use crate::net::{Address, room::Times};
use clap::{Args, FromArgMatches, value_parser};
use std::{path::PathBuf, time::Duration};

/// Room codes have no vowels, so they spell nothing, and nothing that looks like another sign.
pub(super) const CODE_LETTERS: &str = "BCDFGHJKMNPQRSTVWXZ23456789";

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ServeError(pub(super) String);

/// How a [`Server`](super::Server) is run. Each field is a flag of `serve`, and has its default.
#[derive(Clone, Debug, Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct ServeOptions {
    /// Where to listen; 0.0.0.0:3200 invites the local network, and port 0 picks a free one
    #[arg(long, default_value = "127.0.0.1:3200", value_name = "ADDR")]
    pub listen: String,
    /// The folder that `felt320 web` wrote, so that friends need only a browser
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// The address that players use, when a proxy or a tunnel is in front
    #[arg(long, value_name = "URL")]
    pub public_url: Option<Address>,
    /// Also let in a page that is hosted here; may be given more than once
    #[arg(long, value_name = "URL")]
    pub allow_origin: Vec<Address>,
    /// Take each player's address from the end of X-Forwarded-For, even if the proxy is on another machine
    #[arg(long)]
    pub behind_proxy: bool,
    /// Begin every room's code with this letter, for a proxy to route by
    #[arg(long, value_name = "LETTER", value_parser = code_letter)]
    pub prefix: Option<char>,
    /// The most rooms at once
    #[arg(long, default_value_t = 5000, value_name = "N")]
    pub max_rooms: usize,
    /// The most connections at once
    #[arg(long, default_value_t = 10_000, value_name = "N")]
    pub max_connections: usize,
    /// The most connections from one address, and rooms that it may open in a day
    #[arg(long, default_value_t = 500, value_name = "N")]
    pub max_per_address: usize,
    /// How long a bot leaves each move in sight, in milliseconds
    #[arg(long, default_value_t = 900, value_name = "MS", value_parser = value_parser!(u32).range(..=60_000))]
    pub bot_pause: u32,
    /// The seconds that a player has for a move, and the owner to start, before the room goes on without them
    #[arg(long, default_value_t = 60, value_name = "S", value_parser = value_parser!(u32).range(1..))]
    pub idle: u32,
    /// The seconds that a seat waits for a player who has lost the connection
    #[arg(long, default_value_t = 20, value_name = "S")]
    pub grace: u32,
    /// The seconds after which a room that nobody has used is deleted
    #[arg(long, default_value_t = 86_400, value_name = "S", value_parser = value_parser!(u32).range(1..))]
    pub expire: u32,
}

impl Default for ServeOptions {
    fn default() -> Self {
        let matches = Self::augment_args(clap::Command::new("serve")).get_matches_from(["serve"]);
        Self::from_arg_matches(&matches).expect("every flag has a default")
    }
}

impl ServeOptions {
    pub(super) fn times(&self) -> Times {
        Times {
            bot_pause: Duration::from_millis(self.bot_pause.into()),
            idle: Duration::from_secs(self.idle.into()),
            grace: Duration::from_secs(self.grace.into()),
        }
    }

    pub(super) fn expiry(&self) -> Duration {
        Duration::from_secs(self.expire.into())
    }
}

fn code_letter(text: &str) -> Result<char, String> {
    let letter = text.to_uppercase().parse().ok();
    let letter = letter.filter(|&letter: &char| CODE_LETTERS.contains(letter));
    letter.ok_or(format!("it must be one of {CODE_LETTERS}"))
}
