//! Making cards of rows, and checking them against each other.

use super::{
    Problem, SetReport, Severity,
    cells::{date_advice, is_date},
    columns::{Field, usual_field},
    markup,
    names::{Spellings, fingerprint, tell_namesakes_apart},
    numbers::{narrowed, stat, whole_number},
    other_columns,
    problem::{Place, summed_up},
    rows::MAX_COLUMNS,
};
use crate::{
    Color, LoadError, Sprite,
    deck::{
        Ability, CardDef, CardId, CardSet, Faction, Stat,
        looks::{picture_file, unnamed_color},
        normalize,
        set::SetData,
    },
    gfx::formats::{NAMES, may_be_picture},
    load,
};
use std::{collections::hash_map::Entry, sync::Arc};

const MAX_CARDS: usize = 200_000;
const MAX_NAME: usize = 200;
/// A cell that is kept apart in [`CardDef::extra`] costs this many bytes beyond its text, so only so
/// many are, on one card and in all.
const EXTRA_COST: usize = 112;
const MAX_EXTRAS: usize = 200;
const EXTRAS_BUDGET: usize = 256 << 20;

pub(super) struct Cell<'a> {
    pub field: Option<Field>,
    pub heading: &'a str,
    pub value: &'a str,
}

/// Where a card came from.
struct Origin {
    place: Place,
    row: usize,
    has_id: bool,
}

pub(super) struct Builder {
    pub place: Place,
    pub data: SetData,
    pub columns: Vec<(String, String)>,
    /// Whether each card's picture is read, to see that it can be.
    pub opens_pictures: bool,
    rows: Vec<(CardDef, Origin)>,
    problems: Vec<Problem>,
    extras_bytes: usize,
    has_joined_extras: bool,
}

impl Builder {
    pub fn new(file: Option<String>, data: SetData) -> Self {
        Self {
            place: Place {
                file: file.map(Into::into),
                sheet: None,
            },
            data,
            columns: Vec::new(),
            opens_pictures: false,
            rows: Vec::new(),
            problems: Vec::new(),
            extras_bytes: 0,
            has_joined_extras: false,
        }
    }

    pub fn warn(&mut self, row: usize, message: String) {
        self.problems
            .push(self.place.problem(row, message, Severity::Warning));
    }

    pub fn error(&mut self, row: usize, message: String) {
        self.problems
            .push(self.place.problem(row, message, Severity::Error));
    }

    pub fn add_card<'a>(
        &mut self,
        row: usize,
        cells: impl Iterator<Item = Cell<'a>>,
    ) -> Result<(), LoadError> {
        if self.rows.len() + self.problems.len() / 4 >= MAX_CARDS {
            return Err(
                LoadError::too_large(format!("more than the limit of {MAX_CARDS} cards"))
                    .on_line(row),
            );
        }
        let (mut card, mut id) = (CardDef::new(CardId(0), ""), None);
        let mut others = Vec::new();
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut has_lost_name = false;
        for cell in cells {
            if let Some(advice) = cell.placed_picture() {
                self.warn(row, advice);
                continue;
            }
            if let Some(failure) = cell.failure() {
                has_lost_name |= cell.field == Some(Field::Name);
                // People write `#N/A` on purpose, for nothing.
                if cell.field.is_some() && cell.value != "#N/A" {
                    self.error(row, failure);
                    continue;
                }
                self.warn(row, failure);
            }
            if let Some(date) = cell.misplaced_date() {
                self.error(row, date);
                continue;
            }
            if cell.field == Some(Field::Name) && is_date(cell.value) {
                self.warn(row, date_advice(cell.heading, cell.value));
            }
            let Cell {
                field,
                heading,
                value,
            } = cell;
            match field {
                Some(Field::Id) => id = Some(value),
                _ if value.is_empty() => {}
                Some(Field::Name) => card.name = one_line(value),
                // A column of colours for a printer is not one of factions.
                Some(Field::Faction)
                    if value.starts_with('#') && Color::from_hex(value).is_some() =>
                {
                    others.push((heading, value))
                }
                Some(Field::Faction) => card.faction = one_line(value),
                Some(Field::Kind) => card.kind = one_line(value),
                Some(Field::Subtype) => card.subtype = one_line(value),
                Some(Field::Rarity) => card.rarity = one_line(value),
                Some(Field::Text) => card.text = value.into(),
                Some(Field::Picture) => card.picture = value.replace('\\', "/"),
                Some(Field::Cost) => card.cost = stat(value),
                Some(Field::Attack) => card.attack = stat(value),
                Some(Field::Defence) => card.defence = stat(value),
                Some(Field::Owned) => {
                    card.owned = whole_number(narrowed(value).trim_matches(['x', 'X']))
                        .and_then(|owned| owned.try_into().ok());
                    if card.owned.is_none() && stat(value).is_some() {
                        self.warn(row, format!("`{}` under `{heading}` is not a number of copies, so there is no limit", load::excerpt(value)));
                    }
                }
                Some(Field::Ability(group)) => {
                    let each = markup::split(value)
                        .map(str::trim)
                        .filter(|text| !text.is_empty());
                    card.abilities.extend(each.map(|text| Ability {
                        group,
                        text: text.into(),
                    }));
                }
                None => others.push((heading, value)),
            }
        }
        card.extra = self.extras(row, &others);
        // A type line, such as `Creature — Elf`, holds both.
        if let Some((kind, subtype)) = card.kind.clone().split_once(" — ") {
            card.kind = kind.into();
            if card.subtype.is_empty() {
                card.subtype = subtype.into();
            }
        }
        card.abilities.sort_by_key(|ability| ability.group);
        match id
            .filter(|id| !id.is_empty())
            .map(|id| (id, whole_number(id)))
        {
            _ if has_lost_name => {}
            _ if card.name.is_empty() => self.warn(row, "it has no name, so it is left out; name it, or move what it says into its card's row".into()),
            _ if card.name.chars().count() > MAX_NAME => self.error(
                row,
                format!("its name is longer than {MAX_NAME} characters"),
            ),
            Some((text, Some(number))) if !(0..=CardId::MAX.0.into()).contains(&number) => {
                self.error(
                    row,
                    format!("the ID {text} is not from 0 to {}", CardId::MAX.0),
                );
            }
            given => {
                if id == Some("") {
                    self.warn(
                        row,
                        format!("`{}` has no ID, so it takes one from its name", card.name),
                    );
                }
                card.id = match given {
                    Some((_, Some(number))) => CardId(number as u64),
                    Some((code, None)) => {
                        card.extra.push(("code".into(), code.into()));
                        CardId::of_name(code)
                    }
                    None => CardId::of_name(&card.name),
                };
                self.rows.push((
                    card,
                    Origin {
                        place: self.place.clone(),
                        row,
                        has_id: given.is_some(),
                    },
                ));
            }
        }
        Ok(())
    }

    /// A card's other columns: each apart or, past the limits, all in one.
    fn extras(&mut self, row: usize, cells: &[(&str, &str)]) -> Vec<(String, String)> {
        let cost = |(heading, value): &(&str, &str)| EXTRA_COST + heading.len() + value.len();
        let total = self.extras_bytes + cells.iter().map(cost).sum::<usize>();
        if cells.is_empty() || (cells.len() <= MAX_EXTRAS && total <= EXTRAS_BUDGET) {
            self.extras_bytes = total;
            return cells
                .iter()
                .map(|&(heading, value)| (heading.into(), value.into()))
                .collect();
        }
        if !std::mem::replace(&mut self.has_joined_extras, true) {
            self.warn(row, "too many cells are in columns that are no field; such a card keeps them together, as `other`".into());
        }
        // The fingerprint has a bar between cells too, so no card's ID depends on this.
        let values: Vec<&str> = cells.iter().map(|(_, value)| *value).collect();
        vec![("other".into(), values.join("|"))]
    }

    /// Moves a sentence out of the attack or the defence: some games head their rules text `power`.
    fn move_prose_to_text(&mut self, card: &mut CardDef, row: usize) {
        let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let is_prose = |stat: &mut Stat| matches!(stat, Stat::Text(text) if text.split_whitespace().filter(is_word).count() > 2);
        for (field, stat) in [("attack", &mut card.attack), ("defence", &mut card.defence)] {
            if let Some(prose) = stat.take_if(is_prose) {
                card.text = format!("{}\n{prose}", card.text).trim_start().into();
                self.warn(
                    row,
                    format!(
                        "the {field} of `{}` is a sentence, so it is read as rules text",
                        card.name
                    ),
                );
            }
        }
    }

    /// Takes the rules text from a column with an unusual heading, and suggests one for the IDs.
    fn weigh_other_columns(&mut self, rows: &mut [(CardDef, Origin)]) {
        let Some((_, Origin { place, row, .. })) = rows.first() else {
            return;
        };
        let row = *row;
        self.place = place.clone();
        let has_ids = rows.iter().any(|(_, origin)| origin.has_id);
        let mut cards = Vec::from_iter(rows.iter_mut().map(|(card, _)| card));
        let is_heading = |card: &&&mut CardDef| usual_field(&card.name).is_some();
        if cards.len() <= MAX_COLUMNS
            && cards.iter().filter(is_heading).count() > 2.max(cards.len() / 2)
        {
            self.warn(row, "most of the cards' names are headings; if each card has a column, transpose the table so that each has a row".into());
        }
        let is_text = |(field, heading): &(String, String)| {
            field == "text" && !other_columns::is_flavour(heading)
        };
        if !self.columns.iter().any(is_text) {
            for heading in other_columns::use_as_text(&mut cards) {
                let shown = load::excerpt(&heading);
                self.warn(
                    row,
                    format!(
                        "`{shown}` is read as rules text; --column text=HEADING chooses another"
                    ),
                );
                self.columns.push(("text".into(), heading));
            }
        }
        if let Some(heading) = other_columns::likely_ids(&cards).filter(|_| !has_ids) {
            let heading = load::excerpt(&heading);
            self.warn(row, format!("`{heading}` looks like the cards' IDs; to use it, give --column \"id={heading}\" before any deck is stored"));
        }
    }

    pub fn finish(mut self) -> Result<SetReport, LoadError> {
        let mut rows = std::mem::take(&mut self.rows);
        let without_ids = rows.iter_mut().filter(|(_, origin)| !origin.has_id);
        tell_namesakes_apart(without_ids.map(|(card, _)| card));
        self.weigh_other_columns(&mut rows);
        let misdated = other_columns::numbers_with_dates(rows.iter().map(|(card, _)| card));
        let mut kinds = Spellings::new(std::mem::take(&mut self.data.kinds));
        let declared_subtypes = self.data.subtypes.len();
        let mut subtypes = Spellings::new(std::mem::take(&mut self.data.subtypes));
        let mut factions = Spellings::new(
            self.data
                .factions
                .iter()
                .map(|faction| faction.name.clone())
                .collect(),
        );
        let mut row_of: Vec<(Place, usize)> = Vec::new();
        let is_bare = |card: &CardDef| *card == CardDef::new(card.id, &card.name);
        let has_kinds = rows
            .iter()
            .filter(|(card, _)| !card.kind.is_empty() || card.cost.is_some())
            .count()
            * 2
            > rows.len();
        for (mut card, Origin { place, row, has_id }) in rows {
            self.place = place;
            for (heading, value) in &card.extra {
                if misdated.contains(heading) && is_date(value) {
                    self.warn(row, date_advice(heading, value));
                }
            }
            let earlier =
                |index: usize, place: &Place| row_of[index].0.row_from(row_of[index].1, place);
            let abilities = card.abilities.iter_mut().map(|ability| &mut ability.text);
            abilities.chain([&mut card.text]).for_each(markup::strip);
            let is_label = card.name == card.name.to_uppercase()
                && card.name != card.name.to_lowercase()
                && is_bare(&card);
            let is_total = ["total", "totals", "sum"].contains(&normalize(&card.name).as_str())
                && card.kind.is_empty();
            if has_kinds && !has_id && (is_label || is_total) {
                self.warn(
                    row,
                    format!(
                        "`{}` is read as a card; if it is a heading or a total, remove the row",
                        card.name
                    ),
                );
            }
            self.apply_scheme(&mut card, row);
            self.move_prose_to_text(&mut card, row);
            if let Some(&index) = self.data.by_id.get(&card.id) {
                let (other, at) = (&mut self.data.cards[index], earlier(index, &self.place));
                if !has_id && fingerprint(other) == fingerprint(&card) {
                    other.owned = other
                        .owned
                        .zip(card.owned)
                        .map(|(a, b)| a.saturating_add(b));
                    self.warn(
                        row,
                        format!("`{}` repeats {at}, so they are one card", card.name),
                    );
                } else {
                    let message = format!(
                        "`{}` has the same ID as `{}` in {at}",
                        card.name, other.name
                    );
                    self.error(row, message);
                }
                continue;
            }
            match self.data.by_name.entry(normalize(&card.name)) {
                Entry::Vacant(free) => drop(free.insert(self.data.cards.len())),
                Entry::Occupied(taken) => {
                    let advice = if has_id {
                        "deck lists will give its ID"
                    } else {
                        "give them IDs, or decks will lose whichever is edited"
                    };
                    let message = format!(
                        "`{}` is also the name in {}; {advice}",
                        card.name,
                        earlier(*taken.get(), &self.place)
                    );
                    let namesakes = self.data.namesakes.entry(*taken.get());
                    namesakes
                        .or_insert_with_key(|&first| vec![first])
                        .push(self.data.cards.len());
                    self.warn(row, message);
                }
            }
            self.check_picture(&card, row);
            kinds.unify(&mut card.kind);
            subtypes.unify(&mut card.subtype);
            factions.unify(&mut card.faction);
            self.data.by_id.insert(card.id, self.data.cards.len());
            self.data.cards.push(card);
            row_of.push((self.place.clone(), row));
        }
        if self.data.cards.is_empty()
            && !self
                .problems
                .iter()
                .any(|problem| problem.severity == Severity::Error)
        {
            return Err(LoadError::invalid("there are no cards in it"));
        }
        let data = &mut self.data;
        // A finished face's sprite name, such as `red-draw-two`, is a second name for its card.
        for (index, card) in data.cards.iter().enumerate().filter(|_| data.whole_faces) {
            for alias in [card.picture.clone(), card.picture.replace(['-', '_'], " ")]
                .iter()
                .filter(|alias| !alias.is_empty())
            {
                data.by_name.entry(normalize(alias)).or_insert(index);
            }
        }
        for (index, name) in factions
            .names
            .into_iter()
            .enumerate()
            .skip(data.factions.len())
        {
            let energy = data
                .energies
                .iter()
                .position(|energy| normalize(energy) == normalize(&name));
            data.factions.push(Faction {
                color: unnamed_color(&name, index),
                name,
                energy,
            });
        }
        let undeclared = declared_subtypes.min(subtypes.names.len());
        subtypes.names[undeclared..].sort_by_cached_key(|name| load::natural_key(name));
        (data.kinds, data.subtypes) = (kinds.names, subtypes.names);
        data.columns.clone_from(&self.columns);

        Ok(SetReport {
            set: CardSet(Arc::new(self.data)),
            problems: summed_up(self.problems),
            columns: self.columns,
        })
    }

    /// Fills in the faction and kind that the ID tells, and checks any that the row gives.
    fn apply_scheme(&mut self, card: &mut CardDef, row: usize) {
        let Some(parts) = self.data.scheme.parts(card.id) else {
            if !self.data.scheme.is_plain() {
                self.error(
                    row,
                    format!(
                        "`{}` has the ID {}, which the set's scheme does not have",
                        card.name, card.id.0
                    ),
                );
            }
            return;
        };
        let kind = self.data.scheme.kinds().nth(parts.kind).map(str::to_owned);
        let faction = self
            .data
            .factions
            .get(parts.faction)
            .map(|faction| faction.name.clone());
        if faction.is_none() && card.faction.is_empty() {
            card.faction = format!("Faction {}", parts.faction);
        }
        for (given, told) in [(&mut card.kind, kind), (&mut card.faction, faction)] {
            let Some(told) = told else { continue };
            if !given.is_empty()
                && normalize(given).trim_end_matches('s') != normalize(&told).trim_end_matches('s')
            {
                self.warn(
                    row,
                    format!(
                        "`{}` is given as {given}, but its ID {} makes it {told}",
                        card.name, card.id.0
                    ),
                );
            }
            *given = told;
        }
    }

    fn check_picture(&mut self, card: &CardDef, row: usize) {
        let loose = matches!(self.data.art, crate::deck::set::Pictures::None)
            && !card.picture.is_empty()
            && !card.picture.contains("://");
        let Some(folder) = self.data.folder.as_ref().filter(|_| loose) else {
            return;
        };
        let name = load::excerpt(&card.picture);
        let fault = match picture_file(folder, &card.picture) {
            None => format!("the picture `{name}` is not there"),
            Some(file) if self.opens_pictures => match Sprite::load(file) {
                Ok(_) => return,
                Err(error) => format!("the picture `{name}`: {}", error.into_cause()),
            },
            Some(file) if may_be_picture(&file) => return,
            Some(_) => format!("the picture `{name}` is not {NAMES}"),
        };
        self.warn(row, fault);
    }
}
