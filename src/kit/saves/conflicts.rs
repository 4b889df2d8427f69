//! What to do with a save that another window got in ahead of.

use super::{Archive, SavedMatch, Slot, archive::fresh_name, saved::Notes};
use crate::store::Change;

const BOTH_KEPT: &str =
    "This match was also played in another window. Both are kept under Saved matches";
const SAVED_AGAIN: &str = "This match was deleted in another window, and is now saved again";
const NOT_DELETED: &str = "A match was not deleted: it has just been played in another window";

/// A match at the table that is now saved in another place than it began in.
pub(super) struct Fork {
    pub original: String,
    pub slot: Slot,
}

/// One window's copy of a match.
struct Version {
    saved: SavedMatch,
    /// What has happened in each round.
    trails: Vec<Vec<String>>,
}

impl Version {
    /// Whether all that happened in this copy also happened in `other`.
    fn leads_to(&self, other: &Self) -> bool {
        let mut pairs = self.trails.iter().zip(&other.trails);
        self.trails.len() <= other.trails.len()
            && pairs.all(|(ours, theirs)| theirs.starts_with(ours))
    }

    /// How many finished rounds the two copies have in common.
    fn rounds_shared_with(&self, other: Option<&Self>) -> usize {
        let finished = self.trails.iter().take(self.saved.summary.outcomes.len());
        let pairs = finished.zip(other.into_iter().flat_map(|other| &other.trails));
        pairs.take_while(|(ours, theirs)| ours == theirs).count()
    }
}

impl Archive {
    pub(super) fn resolve(&mut self, refused: &Change) {
        if refused.kind == self.kinds.settings {
            return self.merge_settings(refused);
        }
        // Results are written with their match, and so again when that is.
        if refused.kind != self.kinds.matches {
            return;
        }
        let name = &refused.name;
        if refused.value.is_none() && self.store().get(&refused.kind, name) != Ok(None) {
            self.tell(NOT_DELETED);
        } else if let Some(ours) = self.version(name, refused.value.as_deref()) {
            let base = self.version(name, refused.must_hold.as_deref());
            self.reconcile(&ours, base.as_ref());
        }
    }

    fn version(&self, name: &str, json: Option<&str>) -> Option<Version> {
        Some(Version {
            trails: self.reader.trails(json?)?,
            saved: SavedMatch::read(name, json?.into(), &*self.reader).ok()?,
        })
    }

    /// Keeps whichever copy of a match has all of the other's moves, or else both.
    fn reconcile(&mut self, ours: &Version, base: Option<&Version>) {
        let SavedMatch {
            name,
            json,
            summary,
            notes,
        } = &ours.saved;
        let json = Notes::remove_from(json);
        let stored = self.store().get(&self.kinds.matches, name);
        let is_gone = stored == Ok(None);
        let stored = stored.ok().flatten();
        let theirs = self.version(name, stored.as_deref());
        if let Some(theirs) = &theirs {
            if ours.leads_to(theirs) {
                return;
            }
            if theirs.leads_to(ours) && self.saver.get(&self.kinds.matches, name) == Ok(stored) {
                let slot = self.resume(&ours.saved);
                return self.write_match(&slot, &json, summary);
            }
        }
        let shared = [theirs.as_ref(), base].map(|other| ours.rounds_shared_with(other));
        let slot = Slot {
            name: fresh_name(summary.seed),
            counted: shared.into_iter().fold(notes.counted, usize::max),
        };
        self.write_match(&slot, &json, summary);
        self.forks.push(Fork {
            original: name.clone(),
            slot,
        });
        if !is_gone {
            self.tell(BOTH_KEPT);
        } else if base.is_some_and(|base| !base.saved.summary.is_untouched) {
            self.tell(SAVED_AGAIN);
        }
    }
}
