//! Text that was written for a web page, as plain text.

use quick_xml::{Reader, events::Event};
use std::collections::HashSet;

/// Tags that end a line, and need no closing tag.
const BREAKS: [&str; 6] = ["br", "hr", "p", "div", "li", "nl"];

/// A longer text is no card's, and is left as it is.
const LONGEST: usize = 1 << 16;
const LONGEST_ENTITY: usize = 10;

/// The parts of `text` between line ends and semicolons, but for a semicolon that ends an entity.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let ends_entity = |end: usize| {
        let tail = &text[text.floor_char_boundary(end.saturating_sub(LONGEST_ENTITY))..=end];
        let entity = tail.rfind('&').map(|start| &tail[start..]);
        entity.is_some_and(|entity| !html_escape::decode_html_entities(entity).ends_with(';'))
    };
    let marks = text.match_indices([';', '\n']);
    let ends = marks.filter(move |&(end, mark)| mark == "\n" || !ends_entity(end));
    let mut start = 0;
    let ends = ends.map(|(end, _)| end).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// Takes out tags and decodes entities. A tag that is never closed stays, since games write symbols so: `<Tap>`.
pub(super) fn strip(text: &mut String) {
    if text.len() > LONGEST || !text.contains(['<', '&']) {
        return;
    }
    let pieces = pieces(text);
    let closed: HashSet<&str> = pieces
        .iter()
        .filter(|piece| piece.is_closing)
        .filter_map(|piece| piece.tag.as_deref())
        .collect();
    let mut plain = String::new();
    for piece in &pieces {
        match piece.tag.as_deref() {
            Some(tag) if BREAKS.contains(&tag) => plain += "\n",
            Some(tag) if closed.contains(tag) => {}
            _ => plain += piece.written,
        }
    }
    let plain = html_escape::decode_html_entities(&plain);
    if plain != *text {
        let lines = plain.lines().map(str::trim).filter(|line| !line.is_empty());
        *text = Vec::from_iter(lines).join("\n").replace('\u{a0}', " ");
    }
}

struct Piece<'a> {
    written: &'a str,
    /// Its name, if it is a tag: in lower case, but for one letter, since `<B>` may be a symbol beside `<b>`.
    tag: Option<String>,
    is_closing: bool,
}

/// Each `<` is read apart from the last, so that one in `cost < 3` swallows nothing.
fn pieces(text: &str) -> Vec<Piece<'_>> {
    let starts = text.match_indices('<').map(|(at, _)| at);
    let (mut pieces, mut from) = (Vec::new(), 0);
    for end in starts.chain([text.len()]) {
        let part = &text[from..end];
        let tag = tag_at_start(part);
        let written = &part[tag.as_ref().map_or(0, |tag| tag.written.len())..];
        pieces.extend(tag);
        pieces.push(Piece {
            written,
            tag: None,
            is_closing: false,
        });
        from = end;
    }
    pieces
}

fn tag_at_start(text: &str) -> Option<Piece<'_>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_unmatched_ends = true;
    let (name, is_closing) = match reader.read_event().ok()? {
        Event::Start(tag) | Event::Empty(tag) => (tag.name().as_ref().to_owned(), false),
        Event::End(tag) => (tag.name().as_ref().to_owned(), true),
        _ => return None,
    };
    let name = if name.len() > 1 {
        name.to_lowercase()
    } else {
        name
    };
    Some(Piece {
        written: text.get(..reader.buffer_position() as usize)?,
        // Unity writes `<color=red>`.
        tag: name.split('=').next().map(String::from),
        is_closing,
    })
}
