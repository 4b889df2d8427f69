//! A set's TOML file: its name, scheme, rules and skills, and its cards or where they are.

use super::{
    SetReader, SetReport, Severity,
    build::Builder,
    problem::Place,
    rows::{Headings, MAX_COLUMNS},
    schema::{FactionEntry, Ids, Limits, Manifest, Scheme, Several, SkillEntry, StarterEntry},
};
use crate::{
    Color, LoadError,
    deck::{
        CardId, DeckRules, Faction, IdScheme, Import, Skill, SkillId, Starter,
        looks::unnamed_color,
        normalize,
        set::{Pictures, SetData},
    },
    load::{self, LineIndex},
};
use std::{fmt::Display, mem::take, sync::Arc};
use toml::{Spanned, Table, Value};

const VERSION: u32 = 1;
const MAX_LISTED: usize = 256;
const MAX_SKILLS: usize = 2560;

pub(super) fn read(
    bytes: &[u8],
    mut reader: SetReader,
    mut builder: Builder,
    mut table: impl FnMut(&str) -> Result<Vec<u8>, LoadError>,
) -> Result<SetReport, LoadError> {
    let text = super::text_of(bytes)?;
    let source = Source(LineIndex::new(&text));
    let mut manifest: Manifest = load::from_toml(&text, VERSION)?;
    source.read_header(&mut manifest, &mut builder.data)?;
    if reader.sheets.is_empty() {
        reader
            .sheets
            .extend(manifest.sheet.0.into_iter().map(|(_, name)| name));
    }
    for (field, heading) in &manifest.columns.0 {
        reader = reader.with_column(field, heading.get_ref());
        reader
            .fields(&[])
            .map_err(|error| error.on_line(source.line(heading)))?;
    }
    for (line, skill) in source.listed("skill", manifest.skill, MAX_SKILLS)? {
        source.add_skill(line, skill, &mut builder)?;
    }

    let (own_place, mut inline) = (builder.place.clone(), manifest.card.0);
    for (at, entry) in manifest.cards.0 {
        match entry {
            Value::Table(card) => inline.push((at, card)),
            Value::String(name) => {
                let folder = builder.data.folder.clone().unwrap_or_default();
                let shown = folder.join(&name).display().to_string();
                builder.place.file = Some(shown.as_str().into());
                let added = table(&name).and_then(|bytes| reader.add_cards(&bytes, &mut builder));
                added.map_err(|error| error.in_file(shown))?;
            }
            _ => {
                let error = LoadError::invalid("`cards` must list files or tables");
                return Err(error.on_line(source.0.line_at(at)));
            }
        }
    }
    builder.place = own_place.clone();
    let from_tables = builder.columns.clone();
    for (at, card) in inline {
        let line = source.0.line_at(at);
        add_card(line, &card, &reader, &mut builder).map_err(|error| error.on_line(line))?;
    }
    builder.columns = from_tables;

    let mut report = builder.finish()?;
    for (line, starter) in source.listed("starter", manifest.starter, MAX_LISTED)? {
        add_starter(line, starter, &own_place, &mut report);
    }
    Ok(report)
}

/// The file's lines, for telling where something is amiss.
struct Source(LineIndex);

impl Source {
    fn line<T>(&self, value: &Spanned<T>) -> usize {
        self.0.line_at(value.span().start)
    }

    fn error<T>(&self, value: &Spanned<T>, cause: impl Display) -> LoadError {
        LoadError::invalid(cause).on_line(self.line(value))
    }

    /// The items with their lines, if there are no more than `limit`.
    fn listed<T>(
        &self,
        key: &str,
        items: Several<T>,
        limit: usize,
    ) -> Result<Vec<(usize, T)>, LoadError> {
        if let Some((at, _)) = items.0.get(limit) {
            let error = LoadError::too_large(format!("`{key}` is past its limit of {limit}"));
            return Err(error.on_line(self.0.line_at(*at)));
        }
        Ok(items
            .0
            .into_iter()
            .map(|(at, item)| (self.0.line_at(at), item))
            .collect())
    }

    fn strings(&self, key: &str, items: Several<String>) -> Result<Vec<String>, LoadError> {
        let listed = self.listed(key, items, MAX_LISTED)?;
        Ok(listed.into_iter().map(|(_, text)| text).collect())
    }

    fn read_header(&self, manifest: &mut Manifest, data: &mut SetData) -> Result<(), LoadError> {
        data.name = manifest.name.trim().into();
        if let Some(ids) = &manifest.ids {
            data.scheme = scheme(ids.get_ref()).map_err(|cause| self.error(ids, cause))?;
        }
        data.kinds = data.scheme.kinds().map(str::to_owned).collect();
        data.kinds
            .extend(self.strings("kinds", take(&mut manifest.kinds))?);
        data.energies = self.strings("energies", take(&mut manifest.energies))?;
        data.subtypes = self.strings("subtypes", take(&mut manifest.subtypes))?;
        data.whole_faces = manifest
            .whole_faces
            .as_ref()
            .and_then(cell_text)
            .is_some_and(|text| text == "true");
        if let (Some(art), Some(folder)) = (&manifest.art, &data.folder) {
            data.art = Pictures::At(folder.join(art));
        }
        if let Some(limits) = &manifest.deck {
            data.rules = self.rules(limits)?;
        }
        for (_, faction) in self.listed("faction", take(&mut manifest.faction), MAX_LISTED)? {
            data.factions.push(self.faction(faction, data)?);
        }
        Ok(())
    }

    fn rules(&self, limits: &Spanned<Limits>) -> Result<DeckRules, LoadError> {
        let &Limits {
            size,
            min,
            max,
            copies,
            skills,
        } = limits.get_ref();
        let (min, max) = (min.or(size), max.or(size));
        if min.zip(max).is_some_and(|(min, max)| min > max) {
            return Err(self.error(limits, "the deck's `min` is more than its `max`"));
        }
        Ok(DeckRules {
            min,
            max,
            copies,
            skills,
        })
    }

    fn faction(&self, entry: FactionEntry, data: &SetData) -> Result<Faction, LoadError> {
        let color = match &entry.color {
            Some(color) => Color::from_hex(color.get_ref())
                .ok_or_else(|| self.error(color, "`color` must be like \"#ff8800\""))?,
            None => unnamed_color(&entry.name, data.factions.len()),
        };
        let place = |energy: Spanned<String>| {
            let wanted = normalize(energy.get_ref());
            let found = data
                .energies
                .iter()
                .position(|name| normalize(name) == wanted);
            found.ok_or_else(|| {
                self.error(&energy, format!("`{wanted}` is not among the `energies`"))
            })
        };
        Ok(Faction {
            name: entry.name,
            color,
            energy: entry.energy.map(place).transpose()?,
        })
    }

    fn add_skill(
        &self,
        line: usize,
        entry: SkillEntry,
        builder: &mut Builder,
    ) -> Result<(), LoadError> {
        let name = entry.name.trim().to_owned();
        let id = SkillId(entry.id.map_or(CardId::of_name(&name).0, u64::from));
        let clashes = |other: &&Skill| other.id == id || normalize(&other.name) == normalize(&name);
        if let Some(other) = builder.data.skills.iter().find(clashes) {
            builder.error(
                line,
                format!(
                    "the skill `{name}` has the ID or the name of `{}`",
                    other.name
                ),
            );
            return Ok(());
        }
        builder.data.skills.push(Skill {
            id,
            name,
            text: entry.text.trim().into(),
            picture: entry.picture.trim().into(),
            modifiers: self.strings("modifiers", entry.modifiers)?,
        });
        Ok(())
    }
}

fn scheme(ids: &Ids) -> Result<IdScheme, String> {
    match cell_text(ids).as_deref() {
        Some("plain") => return Ok(IdScheme::plain()),
        Some("99") => return Ok(IdScheme::ninety_nine()),
        Some("49") => return Ok(IdScheme::forty_nine()),
        Some("400") => return Ok(IdScheme::four_hundred()),
        Some(_) => {
            return Err("`ids` must be \"plain\", \"99\", \"49\", \"400\" or a table".into());
        }
        None => {}
    }
    let own = ids
        .clone()
        .try_into::<Scheme>()
        .map_err(|error| format!("in `ids`: {}", error.message()))?;
    let kinds = own
        .kinds
        .0
        .into_iter()
        .map(|(kind, [from, to])| (kind, from..=to));
    IdScheme::new(own.factions, own.stride, kinds.collect())
        .and_then(|scheme| scheme.with_upgrades(own.upgrades, own.upgrade_step))
        .map_err(|error| error.to_string())
}

/// Any plain value as text, and a list of them a line each.
fn cell_text(value: &Value) -> Option<String> {
    Some(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Boolean(truth) => truth.to_string(),
        Value::Datetime(date) => date.to_string(),
        Value::Array(items) => items
            .iter()
            .map(cell_text)
            .collect::<Option<Vec<_>>>()?
            .join("\n"),
        Value::Table(_) => return None,
    })
}

fn add_card(
    line: usize,
    card: &Table,
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let (mut keys, mut texts) = (Vec::new(), Vec::new());
    for (key, value) in card.iter().take(MAX_COLUMNS) {
        let wrong = || {
            LoadError::invalid(format!(
                "`{}` must be text, a number or a list",
                load::excerpt(key)
            ))
        };
        keys.push(key.as_str());
        texts.push(cell_text(value).ok_or_else(wrong)?);
    }
    let cells: Vec<&str> = texts.iter().map(|text| text.trim()).collect();
    let headings = Headings::new(&keys, reader, builder)?;
    builder.add_card(line, headings.label(&cells))
}

fn add_starter(line: usize, entry: StarterEntry, place: &Place, report: &mut SetReport) {
    let StarterEntry { name, list } = entry;
    let mut warn = |message: String| {
        report
            .problems
            .push(place.problem(line, message, Severity::Warning));
    };
    let import = Import::read_starter(&list, &report.set);
    for note in import.iter().flat_map(|import| &import.notes) {
        warn(format!("in the starter deck `{name}`, {note}"));
    }
    match import.and_then(Import::into_deck) {
        Ok(deck) => Arc::make_mut(&mut report.set.0)
            .starters
            .push(Starter { name, deck }),
        Err(error) => warn(format!(
            "the starter deck `{name}` is left out: in its list, {error}"
        )),
    }
}
