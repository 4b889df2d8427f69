//! A list or a table, read through serde in the file's order.

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use std::{fmt, marker::PhantomData};

/// A list, or a table whose keys name its items, in the file's order. A list's keys are empty.
pub(crate) struct Entries<T>(pub Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

/// Far more than any file that is read may describe.
const MOST_ENTRIES: usize = 1 << 20;

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Entries<T>, A::Error> {
        gather(|| Ok(list.next_element()?.map(|item| (String::new(), item))))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Entries<T>, A::Error> {
        gather(|| table.next_entry())
    }
}

fn gather<T, E: serde::de::Error>(
    mut next: impl FnMut() -> Result<Option<(String, T)>, E>,
) -> Result<Entries<T>, E> {
    let mut entries = Vec::new();
    while let Some(entry) = next()? {
        if entries.len() == MOST_ENTRIES {
            return Err(E::custom(format_args!(
                "more than the limit of {MOST_ENTRIES} entries"
            )));
        }
        entries.push(entry);
    }
    Ok(Entries(entries))
}
