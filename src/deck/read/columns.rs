//! Which column is which.

use super::SetReader;
use crate::{
    LoadError,
    deck::{AbilityGroup, normalize},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Id,
    Name,
    Faction,
    Kind,
    Subtype,
    Cost,
    Rarity,
    Attack,
    Defence,
    Text,
    Picture,
    Owned,
    Ability(AbilityGroup),
}

/// The headings of each field, best first. The first is the field's own name.
const HEADINGS: [(Field, &str); 18] = [
    (Field::Id, "id code"),
    (
        Field::Name,
        "name title card cardname nom nombre nome titel titre kartenname naam nazwa название имя 名前 名称",
    ),
    (
        Field::Faction,
        "faction factioncode class color colour colors colours suit region element clan house aspect",
    ),
    (Field::Kind, "kind type typecode category typeline types"),
    (Field::Subtype, "subtype subtypes race tribe traits size"),
    (
        Field::Cost,
        "cost manavalue cmc convertedmanacost manacost energycost castingcost goldcost playcost mana energy price",
    ),
    (Field::Rarity, "rarity"),
    (
        Field::Attack,
        "attack atk attackvalue power strength damage",
    ),
    (
        Field::Defence,
        "defence defense def defencevalue defensevalue toughness health hp life",
    ),
    (
        Field::Text,
        "text rulestext rules oracletext description effect desc ability body flavour flavor flavourtext flavortext",
    ),
    (
        Field::Picture,
        "picture image art img imagefile imagepath artwork illustration sprite",
    ),
    (
        Field::Owned,
        "owned copies copiesowned qty quantity count amount",
    ),
    (Field::Ability(AbilityGroup::Entry), "entry"),
    (Field::Ability(AbilityGroup::Automatic), "automatic auto"),
    (Field::Ability(AbilityGroup::Activated), "activated active"),
    (Field::Ability(AbilityGroup::Passive), "passive"),
    (Field::Ability(AbilityGroup::Exit), "exit"),
    (Field::Ability(AbilityGroup::Aura), "aura"),
];

impl Field {
    pub fn name(self) -> &'static str {
        let names = HEADINGS.iter().find(|(field, _)| *field == self);
        names
            .and_then(|(_, names)| names.split(' ').next())
            .unwrap_or_default()
    }
}

/// The name of the field that a heading usually means.
pub(in crate::deck) fn usual_field(heading: &str) -> Option<&'static str> {
    usual(heading).map(|(field, _)| field.name())
}

fn squashed(heading: &str) -> String {
    normalize(heading)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// The field that a heading usually means, and how poor a fit it is.
fn usual(heading: &str) -> Option<(Field, usize)> {
    let whole = squashed(heading);
    let bare = whole
        .strip_prefix("card")
        .filter(|rest| !rest.is_empty())
        .unwrap_or(&whole);
    // Abilities may take several columns: `entry 1`, `Entry ability 2`.
    let group = bare
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end_matches("abilities")
        .trim_end_matches("ability");
    HEADINGS.iter().find_map(|&(field, names)| {
        let wanted = if matches!(field, Field::Ability(_)) {
            group
        } else {
            bare
        };
        Some((field, names.split(' ').position(|name| name == wanted)?))
    })
}

impl SetReader {
    /// The field of each heading. Of two for one field the better fit wins, and the other is kept as it is.
    pub(super) fn fields(&self, headings: &[&str]) -> Result<Vec<Option<Field>>, LoadError> {
        let mut mapped = Vec::new();
        for (field, heading) in &self.mapped {
            let names: Vec<_> = HEADINGS.iter().map(|(field, _)| field.name()).collect();
            let unknown = || {
                LoadError::invalid(format!(
                    "`{field}` is not a field to map a column to; they are {}",
                    names.join(", ")
                ))
            };
            mapped.push((usual(field).ok_or_else(unknown)?.0, normalize(heading)));
        }
        let fit = |heading: &&str| match mapped.iter().find(|(_, own)| *own == normalize(heading)) {
            Some(&(field, _)) => Some((field, 0)),
            None => usual(heading).map(|(field, poorness)| (field, poorness + 1)),
        };
        let fits: Vec<_> = headings.iter().map(fit).collect();
        let best = |field: Field| {
            (0..fits.len())
                .filter_map(|i| fits[i].filter(|fit| fit.0 == field).map(|fit| (fit.1, i)))
                .min()
        };
        let wins = |i: usize, field: Field| {
            matches!(field, Field::Ability(_)) || best(field).is_some_and(|(_, winner)| winner == i)
        };
        Ok(fits
            .iter()
            .enumerate()
            .map(|(i, fit)| fit.map(|(field, _)| field).filter(|&field| wins(i, field)))
            .collect())
    }
}
