//! The messages, each a JSON object with a `type`.

use crate::rules::{Cue, Line, Rules, Seat, Teams, View};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Raise it for any change that an existing client could not ignore.
pub(crate) const VERSION: u32 = 1;
pub(crate) const LONGEST_NAME: usize = crate::rules::Player::LONGEST_NAME;
pub(crate) const PORTRAITS: u8 = 10;
/// The ID of the member who opened a room.
pub(crate) const OPENER: u32 = 1;

/// What players can say to each other.
pub const REACTIONS: &[&str] = &[
    "Hello!",
    "Well played",
    "Oops!",
    "Hurry up!",
    "Ha ha!",
    "Good game",
];

/// Rules whose state can be sent: derive `Serialize` and `Deserialize` for it.
pub trait Networked:
    Rules<Card: Serialize + DeserializeOwned> + Serialize + DeserializeOwned
{
}

impl<R> Networked for R where
    R: Rules<Card: Serialize + DeserializeOwned> + Serialize + DeserializeOwned
{
}

/// A connection's first message.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(tag = "type", rename = "hello")]
pub(crate) struct Hello {
    pub version: u32,
    pub game: Option<String>,
    pub game_version: Option<u32>,
    #[serde(default)]
    pub name: String,
    pub portrait: Option<u8>,
    /// Takes that member's place, even from another connection.
    pub secret: Option<String>,
    /// Says that the client is connecting again by itself. Then `secret` takes no place from a live line.
    #[serde(default)]
    pub again: bool,
    /// Takes the place of one of these whose line is gone or dead: by choice, one with a seat.
    #[serde(default)]
    pub spares: Vec<String>,
    /// Has a spare with a seat take it even from a line that answers. A page asks for this, since a
    /// browser answers pings for a tab that is frozen.
    #[serde(default)]
    pub insist: bool,
}

/// What a member of a room can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Request {
    /// Do `action`, which is one of those offered for `turn`.
    Act { turn: u64, action: String },
    /// Go on to the next round or a rematch, once everyone is ready.
    Ready,
    /// Say the `reaction` that has this place in [`REACTIONS`].
    React { reaction: usize },
    /// Say that the player is there, which takes the seat back from any bot that has stepped in.
    Back,
    /// Leave the room for good.
    Leave,
    /// For the owner: set up the next match by `plan`.
    Plan { plan: Plan },
    /// For the owner: deal it.
    Start,
    /// For the owner: give up the match, and go back to the room.
    Stop,
    /// For the owner: put `member` out of the room, which then gets a new code.
    Remove { member: u32 },
}

/// How a match is set up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// How many play. Members sit down in the order that they came, and bots take the other seats.
    pub seats: usize,
    /// Which bot that is.
    pub bot: String,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// The game's own options.
    pub options: Value,
    /// In a game with partners, whether members are dealt into different teams, and not into the same one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rivals: bool,
}

impl Plan {
    /// A plan with these fields.
    pub fn new(seats: usize, bot: impl Into<String>, target: i32, options: Value) -> Self {
        let bot = bot.into();
        Self {
            seats,
            bot,
            target,
            options,
            rivals: false,
        }
    }
}

/// Whether a member is at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// Connected.
    Here,
    /// Connected, but silent for so long that the room goes on without them.
    Idle,
    /// Just disconnected. The seat waits.
    Lost,
    /// Disconnected, and a bot has stepped in.
    Gone,
}

/// Someone in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Tells them from every other that the room has had.
    pub id: u32,
    /// Their name, which is plain text.
    pub name: String,
    /// Their portrait's place in the cast.
    pub portrait: u8,
    /// Whether they are at the table.
    pub presence: Presence,
    /// Whether they are ready for the next round or a rematch.
    pub ready: bool,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Occupant {
    /// Their name.
    pub name: String,
    /// Their portrait's place in the cast.
    pub portrait: u8,
    /// The member, unless it is a bot.
    pub member: Option<u32>,
    /// Whether it was a member's seat, who has left it to a bot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_left: bool,
}

/// A match, without its cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seating {
    /// Its number in the room, from 1.
    pub number: u64,
    /// By seat.
    pub players: Vec<Occupant>,
    /// The total that ends it; 0 for one round.
    pub target: i32,
    /// Who has won, once it is over.
    pub winners: Option<Vec<Seat>>,
}

/// A room, as all of its members see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// The member who sets the rules and starts.
    pub owner: u32,
    /// In the order that they came.
    pub members: Vec<Member>,
    /// How the next match is set up.
    pub plan: Plan,
    /// The bots that a plan may name, weakest first, each with its label.
    pub bots: Vec<(String, String)>,
    /// How many teams the plan has, if seats have partners.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<usize>,
    /// The match that is being played, or has just ended.
    #[serde(rename = "match")]
    pub seating: Option<Seating>,
}

impl Room {
    /// The member with that `id`.
    pub fn member(&self, id: u32) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Where a member sits, unless they are watching.
    pub fn seat_of(&self, id: u32) -> Option<Seat> {
        let players = &self.seating.as_ref()?.players;
        let seat = players
            .iter()
            .position(|player| player.member == Some(id))?;
        Some(Seat(seat as u8))
    }

    /// Whether a match has begun and not ended.
    pub fn is_playing(&self) -> bool {
        self.seating
            .as_ref()
            .is_some_and(|seating| seating.winners.is_none())
    }

    /// The members who would be dealt in, if there were seats for all.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Member> {
        let is_present = |member: &&Member| member.presence != Presence::Gone;
        self.members.iter().filter(is_present)
    }

    /// Those of them whom the next match has seats for, in the order that they came. If seats are
    /// short, the idle are the first to go without.
    pub(crate) fn next_players(&self) -> Vec<&Member> {
        let mut players: Vec<&Member> = self.present().collect();
        players.sort_by_key(|member| member.presence == Presence::Idle);
        players.truncate(self.plan.seats);
        players.sort_by_key(|member| member.id);
        players
    }

    pub(crate) fn next_teams(&self) -> Teams {
        Teams::new(self.plan.seats, self.teams.unwrap_or(0))
    }

    /// Who would have each seat of the next match. A bot takes one that nobody has.
    pub(crate) fn next_seating(&self) -> Vec<Option<&Member>> {
        let mut seats = vec![None; self.plan.seats.min(Seat::MOST)];
        let order = self.next_teams().seating_order(self.plan.rivals);
        for (seat, member) in order.into_iter().zip(self.next_players()) {
            seats[seat] = Some(member);
        }
        seats
    }

    /// The plan in words, as "To 500, Normal bots, stacking".
    pub(crate) fn summary(&self, facts: &crate::rules::Facts) -> String {
        let Plan {
            bot,
            target,
            options,
            ..
        } = &self.plan;
        let label = self.bots.iter().find(|(name, _)| name == bot);
        let bots = format!("{} bots", label.map_or(bot, |(_, label)| label));
        let length = match target {
            0 if facts.target == 0 && facts.rounds > 1 => format!("{} rounds", facts.rounds),
            0 => "One round".into(),
            _ => format!("To {target}"),
        };
        let mut parts = vec![length, bots];
        if self.teams.is_some() {
            parts.push(
                if self.plan.rivals {
                    "friends as rivals"
                } else {
                    "friends as partners"
                }
                .into(),
            );
        }
        let plain = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        for (name, value) in options.as_object().into_iter().flatten() {
            match value {
                Value::Null | Value::Bool(false) => {}
                Value::Bool(true) => parts.push(name.clone()),
                Value::Array(items) => parts.extend(items.iter().map(plain)),
                other => parts.push(format!("{name} {}", plain(other))),
            }
        }
        parts.join(", ").replace(['_', '-'], " ")
    }
}

/// Why a request was refused, or a connection closed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// For programs.
    pub code: String,
    /// For people.
    pub message: String,
    /// Whether to connect again later.
    pub retry: bool,
}

/// What the server sends, but for an [`Update`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Reply {
    Welcome {
        version: u32,
        game: String,
        room: String,
        member: u32,
        secret: String,
        /// The link for friends, if the server knows a better one than the client's own.
        link: Option<String>,
        /// Whether a bot has had the member's seat since they were last connected.
        #[serde(default)]
        was_replaced: bool,
    },
    Room(Room),
    Reaction {
        member: u32,
        reaction: usize,
    },
    Refused(Fault),
    Closed(Fault),
    /// Shows a page, which cannot see pings, that the line is alive.
    #[serde(other)]
    Beat,
}

/// An action, as one seat may know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moved {
    /// Who acted.
    pub seat: Seat,
    /// As much of its text as the seat is told, if any.
    pub action: Option<String>,
}

/// The match after one step, as one seat or a watcher sees it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "view", bound = "R: Networked")]
#[non_exhaustive]
pub struct Update<R: Rules> {
    /// The [number](Seating::number) of the match.
    #[serde(rename = "match")]
    pub number: u64,
    /// Whether it follows from no earlier update: it is a new deal, or the first on a connection.
    pub fresh: bool,
    /// What an action in answer to this must name.
    pub turn: u64,
    /// The text of each action that the seat may do.
    pub legal: Vec<String>,
    /// In a race, how many milliseconds are left.
    pub race: Option<u64>,
    /// The action that it is the first step of.
    pub moved: Option<Moved>,
    /// What everyone was told.
    pub lines: Vec<Line>,
    /// What the rules marked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cues: Vec<Cue>,
    /// In a fresh one, the seat's own actions so far in the round.
    pub own: Vec<String>,
    /// The cards.
    pub view: View<R>,
}
