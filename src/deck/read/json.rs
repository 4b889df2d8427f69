//! Card sets in JSON: a list of objects, whose keys are read as a table's headings.

use super::{
    SetReader,
    build::{Builder, Cell},
    columns::Field,
    composed,
    rows::{Headings, NAME_ADVICE, check_width},
};
use crate::{
    LoadError,
    load::{self, Entries, LineIndex},
};
use serde_json::{Value, value::RawValue};

/// The keys under which a file that also says other things keeps its cards, best first.
const CARDS_KEYS: [&str; 4] = ["cards", "data", "items", "results"];
const GROUP_KEYS: [&str; 3] = ["attributes", "stats", "properties"];
const DEEPEST: usize = 3;

/// Parts of the file, left unread until their turn so that it is never all in memory twice.
type Parts<'a> = Vec<(String, &'a RawValue)>;

struct Source<'a> {
    text: &'a str,
    lines: LineIndex,
}

impl<'a> Source<'a> {
    fn line_of(&self, part: &RawValue) -> usize {
        self.lines
            .line_at(part.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn parts_of(&self, part: &'a RawValue) -> Result<Parts<'a>, LoadError> {
        let Entries(parts) = serde_json::from_str(part.get())
            .map_err(|error| LoadError::invalid(error).on_line(self.line_of(part)))?;
        Ok(parts)
    }

    /// The cards: the file's own items, or those under one of its keys.
    fn cards(&self) -> Result<Parts<'a>, LoadError> {
        let Entries(mut parts) = load::from_json::<Entries<&RawValue>>(self.text)?;
        for _ in 0..DEEPEST {
            let holders = || {
                parts
                    .iter()
                    .filter(|(_, part)| part.get().starts_with(['[', '{']))
            };
            let named = |wanted: &&str| holders().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
            let mut lists =
                holders().filter(|(key, part)| !key.is_empty() && is_list_of_objects(part));
            let only_list = lists.next().filter(|_| lists.next().is_none());
            let Some((_, inner)) = CARDS_KEYS.iter().find_map(named).or(only_list) else {
                break;
            };
            parts = self.parts_of(inner)?;
        }
        // Some files group their cards, by set or by name.
        let mut cards = Vec::new();
        for (key, part) in parts {
            if is_list_of_objects(part) {
                cards.extend(self.parts_of(part)?);
            } else {
                cards.push((key, part));
            }
        }
        Ok(cards)
    }

    /// A card's keys and values, with those of any part that only groups them.
    fn fields_of(&self, card: &'a RawValue) -> Result<Parts<'a>, LoadError> {
        let mut fields = Vec::new();
        for (key, part) in self.parts_of(card)? {
            if GROUP_KEYS.contains(&key.as_str()) && part.get().starts_with('{') {
                fields.extend(self.parts_of(part)?);
            } else {
                fields.push((key, part));
            }
        }
        Ok(fields)
    }
}

fn is_list_of_objects(part: &RawValue) -> bool {
    part.get()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with('{'))
}

/// A value as a cell: a list an item a line, a table of translations in English, and any other table
/// as it was written.
fn cell_text(part: &RawValue) -> String {
    const LONGEST_LIST: usize = 1 << 16;
    let written = part.get();
    let plain = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    if written.starts_with(['{', '[']) && written.len() > LONGEST_LIST {
        return written.into();
    }
    composed(match serde_json::from_str(written) {
        Ok(Value::Array(items)) => items.into_iter().map(plain).collect::<Vec<_>>().join("\n"),
        Ok(Value::Object(table)) => {
            let is_english = |key: &str| {
                key.to_lowercase().split(['-', '_']).next() == Some("en") || key == "enUS"
            };
            let english = table.into_iter().find(|(key, _)| is_english(key));
            english.map_or(written.into(), |(_, text)| plain(text))
        }
        Ok(value) => plain(value).replace('\r', ""),
        Err(_) => written.into(),
    })
}

pub(super) fn read(
    bytes: &[u8],
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let text = super::text_of(bytes)?;
    let source = Source {
        text: &text,
        lines: LineIndex::new(&text),
    };
    let (mut headings, mut has_names) = (Headings::default(), false);
    let cards = source.cards()?;
    for (key, card) in &cards {
        let line = source.line_of(card);
        if !card.get().starts_with('{') {
            let (found, shape) = (
                load::excerpt(card.get()),
                r#"[{"name": "Spark", "cost": 1}]"#,
            );
            return Err(LoadError::invalid(format!(
                "`{found}` is not a card; a set is a list such as {shape}"
            ))
            .on_line(line));
        }
        let fields = source.fields_of(card)?;
        check_width(fields.len()).map_err(|error| error.on_line(line))?;
        let keys: Vec<&str> = fields.iter().map(|(key, _)| key.as_str()).collect();
        if !headings.are(&keys) {
            headings = Headings::new(&keys, reader, builder)?;
        }
        let texts: Vec<String> = fields.iter().map(|(_, value)| cell_text(value)).collect();
        let cells: Vec<&str> = texts.iter().map(|text| text.trim()).collect();
        // A card that has no name of its own goes by the key that it stands under.
        let by_key = Cell {
            field: Some(Field::Name),
            heading: "name",
            value: key,
        };
        has_names |= headings.has_name() || !key.is_empty();
        builder.add_card(line, std::iter::once(by_key).chain(headings.label(&cells)))?;
    }
    if !has_names && !cards.is_empty() {
        return Err(LoadError::invalid(format!(
            "no key holds the cards' names; {NAME_ADVICE}"
        )));
    }
    Ok(())
}
