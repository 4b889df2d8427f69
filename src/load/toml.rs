//! TOML through serde, with the line of any complaint.

use super::{LineIndex, LoadError};
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer, Error};

/// What serde says that it expected, and the same in a user's words.
const EXPECTED: [(&str, &str); 4] = [
    ("expected u16", "expected a whole number up to 65535"),
    ("expected i32", "expected a whole number"),
    ("expected a string", "expected text in quotes"),
    ("expected a sequence", "expected a list"),
];

/// Reads `text`, whose `version` key, if it has one, may be at most `latest`.
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, latest: u32) -> Result<T, LoadError> {
    let line_at = |offset: usize| LineIndex::new(text).line_at(offset);
    let located = |error: Error| {
        let message = error.message();
        let reworded = EXPECTED
            .iter()
            .find_map(|(serdes, ours)| Some(format!("{}{ours}", message.strip_suffix(serdes)?)));
        LoadError::invalid(reworded.as_deref().unwrap_or(message))
            .on_line(line_at(error.span().map_or(0, |span| span.start)))
    };
    let table = DeTable::parse(text).map_err(located)?;
    // This comes first, since a later version's keys would be taken for mistakes.
    if let Some(version) = table.get_ref().get("version")
        && let Some(number) = version.get_ref().as_integer()
        && let Ok(found) = u32::from_str_radix(number.as_str(), number.radix())
        && found > latest
    {
        return Err(LoadError::newer(found, latest).on_line(line_at(version.span().start)));
    }
    T::deserialize(Deserializer::from(table)).map_err(located)
}
