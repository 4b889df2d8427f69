//! What is said of a line that is wrong or in doubt.

use super::{MOST_ADVICE, Reader, SharedNames};
use crate::{
    deck::list::{
        columns::Row,
        line::{Doubt, Entry, leading_count, several_entries, trailing_count},
        names::{are_printings, examples},
    },
    load::excerpt,
};

/// Why a line was not understood.
pub(super) struct BadLine {
    pub cause: String,
    /// The nearest name, and the line with that in it.
    pub mended: Option<(String, String)>,
}

impl BadLine {
    pub fn new(cause: impl ToString) -> Self {
        Self {
            cause: cause.to_string(),
            mended: None,
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn weigh_doubt(&mut self, entry: &Entry) -> Result<(), BadLine> {
        let (set, Entry { id, copies, .. }) = (self.set, *entry);
        let name_of = |id| {
            set.card(id).map_or("no card".into(), |card| {
                format!("`{}`", excerpt(&card.name))
            })
        };
        match entry.doubt {
            None => {}
            Some(Doubt::SharedName) => self.weigh_shared_name(entry)?,
            Some(Doubt::OtherCardsName(named)) => {
                let cause = format!(
                    "{} is {named}, and {id} is {}; keep the name or the ID",
                    name_of(named),
                    name_of(id)
                );
                return Err(BadLine::new(cause));
            }
            Some(Doubt::OtherCount(other)) => {
                return Err(BadLine::new(format!(
                    "{} has two counts, {copies} and {other}; keep one",
                    name_of(id)
                )));
            }
            Some(Doubt::UnknownName) => {
                self.note(format!(
                    "no card has that name, so {id} is taken, which is {}",
                    name_of(id)
                ));
            }
            Some(Doubt::OtherCard(other)) => self.note(format!(
                "{} is named too, and is not counted; if it is in the deck, give it a line of its own",
                name_of(other)
            )),
            Some(Doubt::StrayNumber(number)) => self.note(format!(
                "the count of {} is taken as {copies}; if it is {number}, begin the line with that",
                name_of(id)
            )),
        }
        Ok(())
    }

    /// A shared name is refused, unless the cards that have it play alike.
    fn weigh_shared_name(&mut self, entry: &Entry) -> Result<(), BadLine> {
        let Some(first) = self.set.card(entry.id) else {
            return Ok(());
        };
        let namesakes = self.lines.names.namesakes(first);
        let mut shared = format!("{} cards are named `{}`", namesakes.len(), first.name);
        if self.import.problems.len() + self.import.notes.len() < MOST_ADVICE {
            shared += &format!("; say which, as in {}", examples(&namesakes));
        }
        if self.shared == SharedNames::Refused && !are_printings(&namesakes) {
            return Err(BadLine::new(shared));
        }
        self.note(format!("the first is taken, where {shared}"));
        Ok(())
    }

    pub(super) fn bad_row(&self, row: &Row) -> BadLine {
        match row.copies {
            None => BadLine::new(format!(
                "the count of `{}` is not a whole number",
                excerpt(&row.name)
            )),
            Some(_) => self.unknown("card", &row.name, || self.lines.names.nearest(&row.name)),
        }
    }

    pub(super) fn unknown_card(&self, text: &str) -> BadLine {
        if let Some(bad) = self.unknown_among_several(text) {
            return bad;
        }
        let counted = leading_count(text).or_else(|| trailing_count(text));
        let name = counted.map_or(text, |(_, name)| name);
        self.unknown("card", name, || self.lines.names.nearest(name))
    }

    /// The first unknown card in `4 Cinder, 4 Scorchr, 4 Drake`. Mending it leaves the others.
    fn unknown_among_several(&self, text: &str) -> Option<BadLine> {
        let entries = several_entries(text)?;
        let is_unknown = |entry: &&str| self.lines.cards(entry).is_none();
        let place = entries.iter().position(is_unknown)?;
        let (copies, name) = leading_count(entries[place])?;
        let mut bad = self.unknown("card", name, || self.lines.names.nearest(name));
        if let Some((nearest, line)) = &mut bad.mended {
            let entry = format!("{copies} {nearest}");
            let entries = [&entries[..place], &[&entry], &entries[place + 1..]].concat();
            *line = self.line().replace(text, &entries.join(", "));
        }
        Some(bad)
    }

    pub(super) fn unknown(
        &self,
        what: &str,
        wanted: &str,
        nearest: impl FnOnce() -> Option<&'a String>,
    ) -> BadLine {
        let mut bad = BadLine::new(format!("no {what} is named `{}`", excerpt(wanted)));
        if let Some(name) = (self.import.problems.len() < MOST_ADVICE)
            .then(nearest)
            .flatten()
        {
            bad.cause += &format!("; the nearest is `{name}`");
            let around = self.line().rsplit_once(wanted);
            bad.mended =
                around.map(|(before, after)| (name.clone(), format!("{before}{name}{after}")));
        }
        bad
    }
}
