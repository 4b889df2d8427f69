//! What a player's machine remembers: their name and portrait, and the secrets of their seats.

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

    /// The secrets that someone of this name has had in a room.
    pub fn secrets(&self, link: &str, name: &str) -> Vec<String> {
        let seats = self.read().seats.into_iter();
        let own = seats.filter(|seat| seat.link == link && seat.name == name);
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

    pub fn forget(&self, secret: &str) {
        self.change(|kept| kept.seats.retain(|seat| seat.secret != secret));
    }

    /// A record that is damaged or newer is left as it is.
    pub fn change(&self, change: impl Fn(&mut Remembered)) {
        let attempt = || {
            let old = self.store.get(KIND, self.game).ok()?;
            let mut kept = old.as_deref().map_or(Some(Remembered::default()), parse)?;
            kept.version = VERSION;
            change(&mut kept);
            let put = Change::put(KIND, self.game, serde_json::to_string(&kept).ok()?);
            self.store.write(&[put.if_still(old.as_deref())]).err()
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
