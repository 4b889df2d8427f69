//! Sorting a pack's pictures into the cards that it has, the cards that it lacks, and the rest.

use super::{ArtUse, listed};
use crate::{
    Atlas, Size, Sprite,
    gfx::{Filter, card_names::CardNames},
};
use std::collections::{HashMap, HashSet};

const BACKS: &[&str] = &["back", "cardback", "backside", "flipside"];

/// For each card, the name of its picture.
type Found<'a> = HashMap<&'a str, &'a str>;

pub(super) fn sort_out(pictures: Atlas, purpose: ArtUse, notes: &mut Vec<String>) -> Atlas {
    match purpose {
        ArtUse::Pictures => pictures,
        ArtUse::Faces => any_deck(&pictures, notes),
        ArtUse::Standard => {
            let cards = renamed(&pictures, CardNames::standard(), notes);
            scaled(&cards, cards.table_size(), notes)
        }
        ArtUse::LastCard => scaled(
            &renamed(&pictures, CardNames::last_card(), notes),
            Size::CARD,
            notes,
        ),
    }
}

fn renamed(pictures: &Atlas, deck: &CardNames, notes: &mut Vec<String>) -> Atlas {
    let found = deck.find_in(pictures);
    let cards: HashMap<&str, &str> = found.iter().map(|(card, name)| (*name, *card)).collect();
    note_unused(pictures, |name| cards.contains_key(name), notes);
    note_missing(deck, &found, notes);
    note_doubts(deck, pictures, &found, notes);
    pictures
        .iter()
        .filter_map(|(name, picture)| Some((*cards.get(name)?, picture.clone())))
        .collect()
}

fn scaled(cards: &Atlas, size: Size, notes: &mut Vec<String>) -> Atlas {
    if cards.iter().len() > 0 && cards.card_size() != size {
        notes.push(format!(
            "the art is {}, so it is scaled to {size}",
            cards.card_size()
        ));
    }
    cards
        .iter()
        .map(|(name, card)| (name, card.scaled_as_card(size, Filter::Area)))
        .collect()
}

/// The cards of a deck that most of the pictures are named after; or else all that are of the
/// commonest size. Of the backs, one is kept.
fn any_deck(pictures: &Atlas, notes: &mut Vec<String>) -> Atlas {
    let usual = pictures.card_size();
    // Scans differ by a pixel or two, and are still cards; a logo or a table is not.
    let near = |side: i32, usual: i32| (side - usual).abs() * 8 <= usual;
    let is_card =
        |picture: &Sprite| near(picture.size().w, usual.w) && near(picture.size().h, usual.h);
    let cards = || {
        pictures
            .iter()
            .filter(|(_, picture)| is_card(picture))
            .map(|(name, _)| name)
    };
    let faces: Vec<&str> = cards().filter(|name| is_face(name)).collect();

    let named = |deck: &CardNames| {
        faces
            .iter()
            .filter(|name| {
                deck.read(name)
                    .is_some_and(|reading| reading.card != "back")
            })
            .count()
    };
    let is_whole_pack = |deck: &&CardNames| named(deck) > 1 && named(deck) * 4 >= faces.len() * 3;
    if let Some(deck) = CardNames::known()
        .into_iter()
        .filter(is_whole_pack)
        .max_by_key(|deck| named(deck))
    {
        let found = deck.find_in(pictures);
        let kept: HashSet<&str> = found.values().copied().collect();
        note_unused(pictures, |name| kept.contains(name), notes);
        note_missing(deck, &found, notes);
        note_doubts(deck, pictures, &found, notes);
        return keep(pictures, &kept, found.get("back").copied());
    }
    let back = cards()
        .find(|name| has_word(name, BACKS))
        .filter(|_| !faces.is_empty());
    let kept: HashSet<&str> = if faces.is_empty() {
        cards().collect()
    } else {
        faces.into_iter().chain(back).collect()
    };
    note_unused(pictures, |name| kept.contains(name), notes);
    keep(pictures, &kept, back)
}

fn keep(pictures: &Atlas, kept: &HashSet<&str>, back: Option<&str>) -> Atlas {
    let kept = pictures.iter().filter(|(name, _)| kept.contains(name));
    kept.map(|(name, picture)| {
        (
            if Some(name) == back { "back" } else { name },
            picture.clone(),
        )
    })
    .collect()
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphabetic())
        .any(|word| words.contains(&word))
}

fn is_face(name: &str) -> bool {
    !has_word(name, BACKS) && !has_word(name, &["empty", "blank"])
}

fn note_unused(pictures: &Atlas, is_used: impl Fn(&str) -> bool, notes: &mut Vec<String>) {
    let unused: Vec<&str> = pictures
        .iter()
        .map(|(name, _)| name)
        .filter(|name| !is_used(name))
        .collect();
    if !unused.is_empty() {
        notes.push(format!(
            "unused pictures ({}): {}",
            unused.len(),
            listed(&unused)
        ));
    }
}

fn note_missing(deck: &CardNames, found: &Found<'_>, notes: &mut Vec<String>) {
    let missing: Vec<&String> = deck
        .needed
        .iter()
        .filter(|card| !found.contains_key(card.as_str()))
        .collect();
    if !missing.is_empty() {
        notes.push(format!(
            "missing cards ({} of {}): {}",
            missing.len(),
            deck.needed.len(),
            listed(&missing)
        ));
    }
}

/// Lists each name that may have been misread: one whose spelling is vague, or one that was taken for a
/// card in spite of a word that most of the pack's names lack.
fn note_doubts(deck: &CardNames, pictures: &Atlas, found: &Found<'_>, notes: &mut Vec<String>) {
    let readings = pictures
        .iter()
        .filter_map(|(name, _)| Some((name, deck.read(name)?)));
    let (taken, passed_over): (Vec<_>, Vec<_>) = readings
        .filter(|(_, reading)| reading.card != "back")
        .partition(|(name, reading)| found.get(reading.card) == Some(name));
    let is_odd = |word: &String| {
        let sharing = taken
            .iter()
            .filter(|(_, other)| other.ignored.contains(word));
        word.parse::<u32>().is_err() && sharing.count() * 2 <= taken.len()
    };
    let mut doubts = Vec::new();
    for (name, reading) in &taken {
        if reading.is_vague || reading.ignored.iter().any(is_odd) {
            doubts.push(format!("{name} is taken for {}", reading.card));
        }
    }
    for (name, reading) in passed_over.iter().filter(|(_, reading)| reading.is_vague) {
        doubts.push(format!("{name} is not taken for {}", reading.card));
    }
    if !doubts.is_empty() {
        notes.push(format!(
            "names in doubt; if one is wrong, name its picture after its card: {}",
            listed(&doubts)
        ));
    }
}
