//! Names and portraits that nobody else in a room has.

use crate::net::protocol::{LONGEST_NAME, PORTRAITS};

pub fn free_portrait(taken: &[u8]) -> u8 {
    (0..PORTRAITS)
        .find(|portrait| !taken.contains(portrait))
        .unwrap_or(0)
}

/// `wanted`, with a number if it could pass for one that is taken. "You" is always taken, since that
/// is what each reads of themselves.
pub fn free_name(wanted: &str, taken: &[&str]) -> String {
    let is_free = |name: &String| {
        let mut others = taken.iter().chain(&["You"]);
        !others.any(|other| look_alike(name, other))
    };
    let stem: String = wanted.chars().take(LONGEST_NAME - 3).collect();
    let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(is_free).unwrap_or_default()
}

/// Whether two names differ only in case, or in letters of other alphabets that have the same shape.
fn look_alike(first: &str, second: &str) -> bool {
    let shape = |name: &str| unicode_security::skeleton(name).collect::<String>();
    shape(&first.to_lowercase()) == shape(&second.to_lowercase())
        || shape(first).to_lowercase() == shape(second).to_lowercase()
}
