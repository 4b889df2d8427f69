//! Colour runs and inline icons: `{gold}`, `{#ff8800}`, `{/}`, `{:heart}`, and `{{` for a brace.

use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Char(char),
    /// `None` goes back to the style's colour.
    Color(Option<Color>),
    Icon(&'a str),
}

/// Makes `text` safe to put inside [rich](super::Style::rich) text.
pub fn escape(text: &str) -> String {
    text.replace('{', "{{")
}

/// What [rich](super::Style::rich) `text` says, without its colours and icons.
pub fn without_markup(text: &str) -> String {
    let letter = |(_, token)| match token {
        Token::Char(letter) => Some(letter),
        Token::Color(_) | Token::Icon(_) => None,
    };
    tokens(text, true).filter_map(letter).collect()
}

/// Rich `text` as it is read out: without its colours, and with each icon's name in its place.
#[cfg(feature = "rules")]
pub(crate) fn spelled_out(text: &str) -> String {
    let mut words = String::new();
    for (_, token) in tokens(text, true) {
        match token {
            Token::Char(letter) => words.push(letter),
            Token::Icon(name) => words += &format!(" {} ", name.trim_start_matches("suit-")),
            Token::Color(_) => {}
        }
    }
    let line = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    Vec::from_iter(words.lines().map(line)).join(", ")
}

/// Each token with its byte offset. Braces that make no tag are plain text.
pub(super) fn tokens(text: &str, rich: bool) -> impl Iterator<Item = (usize, Token<'_>)> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, &text[at..]);
        let first = rest.chars().next()?;
        let (token, length) = tag(rest)
            .filter(|_| rich)
            .unwrap_or((Token::Char(first), first.len_utf8()));
        at += length;
        Some((start, token))
    })
}

fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    const LONGEST: usize = 48;
    let body = text.strip_prefix('{')?;
    if body.starts_with('{') {
        return Some((Token::Char('{'), 2));
    }
    let name = &body[..body.bytes().take(LONGEST).position(|byte| byte == b'}')?];
    let token = match name.split_at_checked(1)? {
        ("/", "") => Token::Color(None),
        (":", icon) => Token::Icon(icon),
        ("#", hex) => Token::Color(Some(Color::from_hex(hex)?)),
        _ => Token::Color(Some(named(name)?)),
    };
    Some((token, name.len() + 2))
}

fn named(name: &str) -> Option<Color> {
    Some(match name {
        "ink" => Color::INK,
        "slate" => Color::SLATE,
        "mist" => Color::MIST,
        "cream" => Color::CREAM,
        "white" => Color::WHITE,
        "gold" => Color::GOLD,
        "red" => Color::RED,
        "rose" => Color::ROSE,
        "yellow" => Color::YELLOW,
        "green" => Color::GREEN,
        "lime" => Color::LIME,
        "blue" => Color::BLUE,
        "sky" => Color::SKY,
        _ => return None,
    })
}
