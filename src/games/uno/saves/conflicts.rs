//! What to do with a save that another window got in ahead of.

use super::{MATCHES, RESULTS, SETTINGS, Saved, Saves, read_settings};
use crate::store::Change;

const BOTH_KEPT: &str =
    "This match was also played in another window. Both are kept under Saved matches";
const SAVED_AGAIN: &str = "This match was deleted in another window, and is now saved again";
const NOT_DELETED: &str = "A match was not deleted: it has just been played in another window";

impl Saves {
    pub(super) fn resolve(&mut self, refused: &Change) {
        match (refused.kind.as_str(), &refused.value) {
            (SETTINGS, _) => self.merge_settings(refused),
            (MATCHES, Some(json)) => {
                if let Ok(ours) = Saved::read(&refused.name, json) {
                    self.reconcile(ours, refused.must_hold.as_deref());
                }
            }
            (MATCHES, None) if self.saver.store().get(MATCHES, &refused.name) != Ok(None) => {
                self.tell(NOT_DELETED);
            }
            // Results are written with their match, and so again when that is.
            _ => {}
        }
    }

    fn merge_settings(&mut self, refused: &Change) {
        let ours = read_settings(refused.value.as_deref());
        let base = read_settings(refused.must_hold.as_deref());
        // If they cannot be read now, the write is refused again and comes back here.
        let merged = match self.saver.get(SETTINGS, &refused.name) {
            Ok(theirs) => ours.merged(&base, &read_settings(theirs.as_deref())),
            Err(_) => ours,
        };
        self.saver
            .put(SETTINGS, &refused.name, super::json(&merged));
        self.merged_settings = Some(merged);
    }

    /// Keeps whichever copy of a match has all of the other's moves, or else both.
    fn reconcile(&mut self, ours: Saved, base: Option<&str>) {
        let name = ours.name.clone();
        let stored = self.saver.store().get(MATCHES, &name);
        let is_gone = stored == Ok(None);
        let stored = stored.ok().flatten();
        let theirs = stored
            .as_ref()
            .and_then(|json| Saved::read(&name, json).ok());
        let base = base.and_then(|json| Saved::read(&name, json).ok());

        if let Some(theirs) = &theirs {
            if ours.leads_to(theirs) {
                return;
            }
            if theirs.leads_to(&ours) && self.saver.get(MATCHES, &name) == Ok(stored) {
                let _ = self.saver.get(RESULTS, &name);
                self.write_match(&name, &ours.game, ours.notes.counted);
                return;
            }
        }
        let shared_with = |other: &Option<Saved>| match other {
            Some(other) => ours.rounds_shared_with(other),
            None => 0,
        };
        let counted = shared_with(&theirs).max(shared_with(&base));
        self.fork(&ours, counted.max(ours.notes.counted));
        if !is_gone {
            self.tell(BOTH_KEPT);
        } else if base.is_some_and(|base| !base.is_untouched()) {
            self.tell(SAVED_AGAIN);
        }
    }

    /// Saves `ours` under a new name, from now on. Its first `counted` rounds are in the
    /// statistics already.
    fn fork(&mut self, ours: &Saved, counted: usize) {
        let fork = Fork {
            original: ours.name.clone(),
            name: super::fresh_name(&ours.game),
            counted,
        };
        self.write_match(&fork.name, &ours.game, counted);
        self.forks.push(fork);
    }
}

/// A match at the table that is now saved under another name than it began with.
pub(super) struct Fork {
    pub original: String,
    pub name: String,
    pub counted: usize,
}
