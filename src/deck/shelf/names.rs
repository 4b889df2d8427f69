//! What a deck may be called.

pub const MAX_NAME: usize = 60;

pub fn is_good_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.trim().chars().count()) && !name.trim().contains(char::is_control)
}

/// `name`, then `name (2)`, `name (3)` and so on.
pub fn variants(name: &str) -> impl Iterator<Item = String> {
    let short: String = name.chars().take(MAX_NAME - 7).collect();
    std::iter::once(name.to_owned())
        .chain((2..).map(move |n| format!("{} ({n})", short.trim_end())))
}
