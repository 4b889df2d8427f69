//! Colours that the drawing crate cannot read, and would paint black.

const UNREAD: [&str; 9] = [
    "color(",
    "color-mix(",
    "light-dark(",
    "oklch(",
    "oklab(",
    "lch(",
    "lab(",
    "hwb(",
    "var(",
];

/// `text` with each such style put out of action, so that the plain colour holds which Figma, draw.io and
/// Inkscape write beside it.
pub(super) fn with_plain_colors(text: &str, notes: &mut Vec<String>) -> String {
    let mut text = without_profiles(text);
    for function in UNREAD {
        let is_in = |start: &str| text.contains(&format!("{start}{function}"));
        if [":", ": ", "\"", "'"].into_iter().any(is_in) {
            notes.push(format!(
                "colours that are given as `{function})` are not followed; where no plain colour stands beside one, write it as #rrggbb"
            ));
            // A style with an unknown name is passed over.
            let unnamed = format!("-unread:{function}");
            text = text
                .replace(&format!(":{function}"), &unnamed)
                .replace(&format!(": {function}"), &unnamed);
        }
    }
    text
}

/// Drops the second half of each `#ff0000 icc-color(…)`.
fn without_profiles(text: &str) -> String {
    let mut parts = text.split(" icc-color(");
    let first = parts.next().into_iter();
    let rest = parts.map(|part| part.split_once(')').map_or(part, |(_, rest)| rest));
    first.chain(rest).collect()
}
