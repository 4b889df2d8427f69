//! A change to a record, and the condition on which it is made.

use super::{StoreError, StoreErrorKind};

/// A change to one record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The kind of record, such as `settings`.
    pub kind: String,
    /// Its name within the kind.
    pub name: String,
    /// Its new value, or `None` to delete it.
    pub value: Option<String>,
    /// Whether the whole write must fail if the record is there already.
    pub must_be_new: bool,
    /// The value that the record must have, or else the whole write fails.
    pub must_hold: Option<String>,
}

impl Change {
    /// Writes a record, over any of that name.
    pub fn put(kind: &str, name: &str, value: impl Into<String>) -> Self {
        Self {
            value: Some(value.into()),
            ..Self::delete(kind, name)
        }
    }

    /// Writes a record that must not exist yet.
    pub fn create(kind: &str, name: &str, value: impl Into<String>) -> Self {
        Self {
            must_be_new: true,
            ..Self::put(kind, name, value)
        }
    }

    /// Deletes a record, if it is there.
    pub fn delete(kind: &str, name: &str) -> Self {
        Self {
            kind: kind.into(),
            name: name.into(),
            value: None,
            must_be_new: false,
            must_hold: None,
        }
    }

    /// Makes the whole write fail with a conflict unless the record is still as it was read:
    /// holding `last_read`, or with `None`, not there.
    pub fn if_still(self, last_read: Option<&str>) -> Self {
        Self {
            must_be_new: last_read.is_none(),
            must_hold: last_read.map(str::to_owned),
            ..self
        }
    }

    /// For a store's own `write`: fails with a conflict at `place` unless the condition of every
    /// change holds when its turn comes. `read` gives the stored value for a kind and a name.
    pub fn check(
        changes: &[Self],
        place: &str,
        mut read: impl FnMut(&str, &str) -> Result<Option<String>, StoreError>,
    ) -> Result<(), StoreError> {
        for (at, change) in changes.iter().enumerate() {
            if !change.is_conditional() {
                continue;
            }
            let earlier = changes[..at].iter().rfind(|other| other.meets(change));
            let value = match earlier {
                Some(earlier) => earlier.value.clone(),
                None => match read(&change.kind, &change.name) {
                    Err(error) if error.is_unreadable() => return Err(change.conflict(place)),
                    other => other?,
                },
            };
            if !change.allows(value.as_deref()) {
                return Err(change.conflict(place));
            }
        }
        Ok(())
    }

    pub(super) fn conflict(&self, place: &str) -> StoreError {
        let cause = if self.must_be_new {
            format!("`{}` exists already", self.name)
        } else {
            format!("`{}` was changed in another window", self.name)
        };
        StoreError::new(place, cause).with_kind(StoreErrorKind::Conflict)
    }

    pub(super) fn is_for(&self, kind: &str, name: &str) -> bool {
        self.kind == kind && self.name == name
    }

    /// Whether the two change the same record.
    fn meets(&self, other: &Self) -> bool {
        self.is_for(&other.kind, &other.name)
    }

    pub(super) fn is_conditional(&self) -> bool {
        self.must_be_new || self.must_hold.is_some()
    }

    fn allows(&self, stored: Option<&str>) -> bool {
        match stored {
            None => self.must_hold.is_none(),
            Some(_) if self.must_be_new => false,
            Some(stored) => self.must_hold.as_ref().is_none_or(|held| held == stored),
        }
    }

    /// Makes this change in a list of the names of its kind.
    pub(super) fn apply_to_names(&self, names: &mut Vec<String>) {
        names.retain(|name| *name != self.name);
        if self.value.is_some() {
            names.insert(0, self.name.clone());
        }
    }

    /// Makes this change in a listing of its kind.
    pub(super) fn apply_to(&self, listing: &mut Vec<(String, String)>) {
        listing.retain(|(name, _)| *name != self.name);
        if let Some(value) = &self.value {
            listing.insert(0, (self.name.clone(), value.clone()));
        }
    }
}

/// Whether two writes have a record in common.
pub(super) fn overlap(first: &[Change], second: &[Change]) -> bool {
    first
        .iter()
        .any(|change| second.iter().any(|other| other.meets(change)))
}

/// One write that does the work of two, with each record's first condition and last value.
/// There is none if `later` does not build on `earlier`, or if only one of them can be refused.
pub(super) fn combine(earlier: &[Change], later: &[Change]) -> Option<Vec<Change>> {
    if earlier.iter().any(Change::is_conditional) != later.iter().any(Change::is_conditional) {
        return None;
    }
    let mut combined: Vec<Change> = Vec::new();
    for change in earlier.iter().chain(later) {
        let Some(at) = combined.iter().position(|other| other.meets(change)) else {
            combined.push(change.clone());
            continue;
        };
        let first = combined.remove(at);
        if !change.allows(first.value.as_deref()) {
            return None;
        }
        combined.push(Change {
            value: change.value.clone(),
            ..first
        });
    }
    Some(combined)
}

/// Adds `write` to the end of `writes`, combined with those that it builds on.
pub(super) fn push_combined(writes: &mut Vec<Vec<Change>>, mut write: Vec<Change>) {
    while let Some(at) = writes.iter().rposition(|other| overlap(other, &write))
        && let Some(combined) = combine(&writes[at], &write)
    {
        writes.remove(at);
        write = combined;
    }
    writes.push(write);
}
