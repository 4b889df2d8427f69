//! JSON through serde, with the line of any complaint.

use super::LoadError;
use serde::Deserialize;

pub(crate) fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, LoadError> {
    serde_json::from_str(text).map_err(|error| {
        let (line, message) = (error.line(), error.to_string());
        let place = format!(" at line {line} column {}", error.column());
        let kind = if error.is_data() {
            ""
        } else {
            "not valid JSON: "
        };
        LoadError::invalid(format!("{kind}{}", message.trim_end_matches(&place))).on_line(line)
    })
}
