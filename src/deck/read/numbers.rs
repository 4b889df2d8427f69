//! Numbers as spreadsheets write them.

use crate::deck::Stat;

/// Text with the wide digits and signs of East Asian keyboards made plain.
pub(super) fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

pub(super) fn stat(text: &str) -> Option<Stat> {
    let text = narrowed(text);
    match whole_number(&text).and_then(|number| number.try_into().ok()) {
        Some(number) => Some(Stat::Number(number)),
        None if ["-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"]
            .contains(&text.to_lowercase().as_str()) =>
        {
            None
        }
        None => Some(Stat::Text(text)),
    }
}

/// A whole number as spreadsheets write one: `3`, `+3`, `'3`, `3.0`, `3,00`, `1,200` or `1 200`.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    let text = text
        .trim_start_matches(['\'', '#', '='])
        .trim_matches('"')
        .replace('−', "-");
    let is_zeros =
        |(_, decimals): &(&str, &str)| decimals.len() != 3 && decimals.bytes().all(|b| b == b'0');
    let whole = text
        .rsplit_once(['.', ','])
        .filter(is_zeros)
        .map_or(text.as_str(), |(whole, _)| whole);
    let mut groups = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']);
    let first = groups.next()?.to_owned();
    let digits = first.trim_start_matches(['-', '+']);
    if first != whole && (digits.starts_with('0') || !(1..=3).contains(&digits.len())) {
        return None;
    }
    groups
        .try_fold(first, |digits, group| {
            (group.len() == 3).then(|| digits + group)
        })?
        .parse()
        .ok()
}
