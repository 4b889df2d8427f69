//! A set's TOML file: its name, scheme, rules and skills, and its cards or where they are.

use super::{
    Problem, SetReader, SetReport,
    build::{Builder, Cell},
    table,
};
use crate::{
    Color, LoadError,
    deck::{
        CardId, DeckRules, Faction, IdScheme, Import, Skill, SkillId, Starter,
        looks::unnamed_color, normalize, set::Pictures,
    },
    load::{Document, Node},
};
use std::sync::Arc;

const VERSION: u32 = 1;
const KEYS: &[&str] = &[
    "version",
    "name",
    "ids",
    "cards",
    "columns",
    "art",
    "whole_faces",
    "energies",
    "kinds",
    "subtypes",
    "deck",
    "faction",
    "skill",
    "card",
    "starter",
];
const MAX_LISTED: usize = 256;

pub(super) fn read(
    bytes: &[u8],
    mut reader: SetReader,
    mut builder: Builder,
    mut table: impl FnMut(&str) -> Result<Vec<u8>, LoadError>,
) -> Result<SetReport, LoadError> {
    let text = super::text_of(bytes)?;
    let document = Document::parse(&text, VERSION)?;
    let root = document.root().only(KEYS)?;
    read_header(root, &mut builder)?;
    for column in root
        .get("columns")
        .map(Node::entries)
        .transpose()?
        .into_iter()
        .flatten()
    {
        reader = reader.with_column(column.key, column.string()?);
        reader
            .fields(&[])
            .map_err(|error| error.on_line(column.line()))?;
    }
    for skill in listed(root, "skill")? {
        read_skill(skill, &mut builder)?;
    }

    let (own_file, mut inline) = (builder.file.clone(), root.list("card")?);
    for source in root.list("cards")? {
        let Ok(name) = source.string() else {
            inline.push(source);
            continue;
        };
        let shown = builder.data.folder.as_ref().map_or(name.into(), |folder| {
            folder.join(name).display().to_string()
        });
        builder.file = Some(shown.clone());
        table(name)
            .and_then(|bytes| table::read(&bytes, &reader, &mut builder))
            .map_err(|error| error.in_file(shown))?;
    }
    builder.file = own_file.clone();
    for card in inline {
        let entries: Vec<Node<'_>> = card.entries()?.take(1000).collect();
        let fields = reader.fields(&entries.iter().map(|entry| entry.key).collect::<Vec<_>>())?;
        let values: Vec<String> = entries
            .iter()
            .map(|entry| entry.text())
            .collect::<Result<_, _>>()?;
        let cells = entries
            .iter()
            .zip(fields)
            .zip(&values)
            .map(|((entry, field), value)| Cell {
                field,
                heading: entry.key,
                value: value.trim(),
            });
        builder.add_card(card.line(), cells)?;
    }

    let mut report = builder.finish()?;
    let mut starters = Vec::new();
    for starter in listed(root, "starter")? {
        let name = starter.only(&["name", "list"])?.require("name")?.string()?;
        match Import::read(starter.require("list")?.string()?, &report.set)
            .and_then(Import::into_deck)
        {
            Ok(deck) => starters.push(Starter {
                name: name.into(),
                deck,
            }),
            Err(error) => {
                let message =
                    format!("the starter deck `{name}` is left out: in its list, {error}");
                report.problems.push(Problem {
                    file: own_file.clone(),
                    row: starter.line(),
                    message,
                    severity: super::Severity::Warning,
                });
            }
        }
    }
    Arc::make_mut(&mut report.set.0).starters = starters;
    Ok(report)
}

fn listed<'a>(root: Node<'a>, key: &'a str) -> Result<Vec<Node<'a>>, LoadError> {
    let items = root.list(key)?;
    let limit = if key == "skill" {
        10 * MAX_LISTED
    } else {
        MAX_LISTED
    };
    match items.get(limit) {
        Some(item) => Err(
            LoadError::too_large(format!("`{key}` is past its limit of {limit}"))
                .on_line(item.line()),
        ),
        None => Ok(items),
    }
}

fn strings(root: Node<'_>, key: &str) -> Result<Vec<String>, LoadError> {
    listed(root, key)?
        .into_iter()
        .map(|item| item.string().map(str::to_owned))
        .collect()
}

fn text(node: Node<'_>, key: &str) -> Result<String, LoadError> {
    Ok(node
        .get(key)
        .map(Node::string)
        .transpose()?
        .unwrap_or("")
        .trim()
        .to_owned())
}

fn read_header(root: Node<'_>, builder: &mut Builder) -> Result<(), LoadError> {
    let data = &mut builder.data;
    data.name = text(root, "name")?;
    data.scheme = root.get("ids").map_or(Ok(IdScheme::plain()), read_scheme)?;
    data.kinds = data
        .scheme
        .kinds()
        .map(str::to_owned)
        .chain(strings(root, "kinds")?)
        .collect();
    (data.energies, data.subtypes) = (strings(root, "energies")?, strings(root, "subtypes")?);
    data.whole_faces = root
        .get("whole_faces")
        .map(Node::text)
        .transpose()?
        .is_some_and(|value| value == "true");
    if let (Some(art), Some(folder)) = (root.get("art"), &data.folder) {
        data.art = Pictures::At(folder.join(art.string()?));
    }
    if let Some(deck) = root.get("deck") {
        let limit = |key| deck.get(key).map(Node::integer::<u32>).transpose();
        deck.only(&["size", "min", "max", "copies", "skills"])?;
        data.rules = DeckRules {
            min: limit("min")?.or(limit("size")?),
            max: limit("max")?.or(limit("size")?),
            copies: limit("copies")?,
            skills: limit("skills")?,
        };
        if data
            .rules
            .min
            .zip(data.rules.max)
            .is_some_and(|(min, max)| min > max)
        {
            return Err(deck.error("the deck's `min` is more than its `max`"));
        }
    }
    for faction in listed(root, "faction")? {
        let name = faction
            .only(&["name", "color", "energy"])?
            .require("name")?
            .string()?
            .to_owned();
        let color = |node: Node<'_>| {
            Color::from_hex(node.string()?)
                .ok_or_else(|| node.error("`color` must be like \"#ff8800\""))
        };
        let energy = |node: Node<'_>| {
            let wanted = normalize(node.string()?);
            data.energies
                .iter()
                .position(|name| normalize(name) == wanted)
                .ok_or_else(|| node.error(format!("`{wanted}` is not among the `energies`")))
        };
        let color = faction
            .get("color")
            .map_or(Ok(unnamed_color(&name, data.factions.len())), color)?;
        let energy = faction.get("energy").map(energy).transpose()?;
        data.factions.push(Faction {
            name,
            color,
            energy,
        });
    }
    Ok(())
}

fn read_scheme(ids: Node<'_>) -> Result<IdScheme, LoadError> {
    if ids.entries().is_err() {
        return match ids.text()?.as_str() {
            "plain" => Ok(IdScheme::plain()),
            "99" => Ok(IdScheme::ninety_nine()),
            "49" => Ok(IdScheme::forty_nine()),
            "400" => Ok(IdScheme::four_hundred()),
            _ => Err(ids.error("`ids` must be \"plain\", \"99\", \"49\", \"400\" or a table")),
        };
    }
    ids.only(&["factions", "stride", "kinds", "upgrades", "upgrade_step"])?;
    let kinds = ids.require("kinds")?.entries()?.map(|kind| {
        kind.integers()
            .map(|[from, to]| (kind.key.to_owned(), from..=to))
    });
    let scheme = IdScheme::new(
        ids.require("factions")?.integer()?,
        ids.require("stride")?.integer()?,
        kinds.collect::<Result<_, _>>()?,
    );
    let number = |key| ids.get(key).map_or(Ok(0), Node::integer);
    let (upgrades, step) = (number("upgrades")?, number("upgrade_step")?);
    scheme
        .and_then(|scheme| scheme.with_upgrades(upgrades, step))
        .map_err(|error| ids.error(error))
}

fn read_skill(node: Node<'_>, builder: &mut Builder) -> Result<(), LoadError> {
    let name = node
        .only(&["id", "name", "text", "picture", "modifiers"])?
        .require("name")?
        .string()?
        .trim()
        .to_owned();
    let id = SkillId(node.get("id").map_or(Ok(CardId::of_name(&name).0), |id| {
        id.integer::<u32>().map(u64::from)
    })?);
    match builder
        .data
        .skills
        .iter()
        .find(|other| other.id == id || normalize(&other.name) == normalize(&name))
    {
        Some(other) => builder.error(
            node.line(),
            format!(
                "the skill `{name}` has the ID or the name of `{}`",
                other.name
            ),
        ),
        None => {
            let skill = Skill {
                id,
                name,
                text: text(node, "text")?,
                picture: text(node, "picture")?,
                modifiers: strings(node, "modifiers")?,
            };
            builder.data.skills.push(skill);
        }
    }
    Ok(())
}
