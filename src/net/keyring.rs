//! What a player's machine remembers: their name and portrait, and the secrets of their seats.

use super::Address;
use crate::store::{Change, Store};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const KIND: &str = "online";
const VERSION: u32 = 1;
const MOST_SEATS: usize = 16;
/// Another window may write between our reading and our writing.
const TRIES: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Remembered {
    version: u32,
    pub name: String,
    pub portrait: Option<u8>,
    /// The server that was last played on.
    pub server: Option<String>,
    /// The latest first.
    seats: Vec<KeptSeat>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KeptSeat {
    link: String,
    /// As it was asked for.
    name: String,
    secret: String,
}

/// One game's record in a store. Without it play goes on, so its failures are not told.
#[derive(Clone)]
pub(crate) struct Keyring {
    store: Rc<dyn Store>,
    game: &'static str,
}

impl Keyring {
    pub fn new(store: Rc<dyn Store>, game: &'static str) -> Self {
        Self { store, game }
    }

    pub fn read(&self) -> Remembered {
        let text = self.store.get(KIND, self.game).ok().flatten();
        text.as_deref().and_then(parse).unwrap_or_default()
    }

    /// The secrets that someone of this name has had on a server. They do not go by the room's code,
    /// since that changes when a player is removed.
    pub fn secrets(&self, server: &Address, name: &str) -> Vec<String> {
        let is_there = |seat: &KeptSeat| {
            let link = seat.link.parse::<Address>();
            link.is_ok_and(|link| link.with_room(server.room()) == *server)
        };
        let seats = self.read().seats.into_iter();
        let own = seats.filter(|seat| seat.name == name && is_there(seat));
        own.map(|seat| seat.secret).collect()
    }

    pub fn keep(&self, link: &str, name: &str, secret: &str) {
        self.change(|kept| {
            kept.seats.retain(|seat| seat.secret != secret);
            let seat = KeptSeat {
                link: link.into(),
                name: name.into(),
                secret: secret.into(),
            };
            kept.seats.insert(0, seat);
            kept.seats.truncate(MOST_SEATS);
        });
    }

    /// A record that is newer is left as it is. One that is damaged is kept under another name.
    pub fn change(&self, change: impl Fn(&mut Remembered)) {
        let attempt = || {
            let old = self.store.get(KIND, self.game).ok()?;
            if old.as_deref().is_some_and(is_newer) {
                return None;
            }
            let parsed = old.as_deref().and_then(parse);
            let mut changes = Vec::new();
            if let Some(damaged) = old.as_ref().filter(|_| parsed.is_none()) {
                changes.push(Change::put(
                    KIND,
                    &format!("{}-damaged", self.game),
                    damaged,
                ));
            }
            let mut kept = parsed.unwrap_or_default();
            kept.version = VERSION;
            change(&mut kept);
            let put = Change::put(KIND, self.game, serde_json::to_string(&kept).ok()?);
            changes.push(put.if_still(old.as_deref()));
            self.store.write(&changes).err()
        };
        for _ in 0..TRIES {
            if !attempt().is_some_and(|error| error.is_conflict()) {
                return;
            }
        }
    }
}

fn parse(text: &str) -> Option<Remembered> {
    let kept: Remembered = serde_json::from_str(text).ok()?;
    (kept.version == VERSION).then_some(kept)
}

fn is_newer(text: &str) -> bool {
    let record: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    record["version"].as_u64() > Some(VERSION.into())
}
