//! How people have arranged their hands. That is no part of a match, so it is kept beside the matches.

use super::{Archive, archive::json_of};
use crate::rules::Seat;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The record's name is the version of its format.
const NAME: &str = "1";
/// It holds those of so many matches, the latest first.
const MATCHES_KEPT: usize = 20;

/// The hands of one round of one match.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::kit) struct Arrangements {
    /// The match's name in the saves, or its room and number.
    #[serde(rename = "match")]
    name: String,
    round: usize,
    /// The keys of each seat's cards, from left to right.
    hands: BTreeMap<u8, Vec<u64>>,
}

impl Arrangements {
    pub fn of(&self, round: usize, seat: Option<Seat>) -> &[u64] {
        let hand = seat
            .filter(|_| round == self.round)
            .and_then(|seat| self.hands.get(&seat.0));
        hand.map_or(&[], Vec::as_slice)
    }

    pub fn set(&mut self, round: usize, seat: Seat, keys: Vec<u64>) {
        if std::mem::replace(&mut self.round, round) != round {
            self.hands.clear();
        }
        self.hands.insert(seat.0, keys);
    }
}

impl Archive {
    /// Those of the match that is called `name`.
    pub fn arrangements(&mut self, name: String) -> Arrangements {
        let stored = self
            .all_arrangements()
            .into_iter()
            .find(|one| one.name == name);
        stored.unwrap_or(Arrangements {
            name,
            ..Arrangements::default()
        })
    }

    pub fn save_arrangements(&mut self, arrangements: &Arrangements) {
        if arrangements.name.is_empty() {
            return;
        }
        let mut all = self.all_arrangements();
        all.retain(|one| one.name != arrangements.name);
        all.insert(0, arrangements.clone());
        all.truncate(MATCHES_KEPT);
        self.saver.put(&self.kinds.hands, NAME, json_of(&all));
    }

    /// A record that cannot be read costs only the order of a hand, so nobody is troubled with it.
    fn all_arrangements(&mut self) -> Vec<Arrangements> {
        let json = self.saver.get(&self.kinds.hands, NAME).ok().flatten();
        json.and_then(|json| serde_json::from_str(&json).ok())
            .unwrap_or_default()
    }
}
