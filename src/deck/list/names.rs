//! Finding a card by the ways in which people write its name.

use crate::{
    deck::{CardDef, CardId, CardSet, Stat, normalize},
    load,
};
use std::{cell::OnceCell, collections::HashMap};

const ARTICLES: [&str; 12] = [
    "the", "a", "an", "le", "la", "les", "el", "los", "il", "der", "die", "das",
];
/// How many of the names with the most letters in common are compared closely.
const SHORTLIST: usize = 300;
/// No more cards than this of one name are weighed against each other.
const MOST_NAMESAKES: usize = 1000;

/// A set's names. Few lists need the tables, so each is made when it is first asked for.
pub(super) struct Names<'a> {
    pub set: &'a CardSet,
    /// Every name, normalised and in order.
    sorted: OnceCell<Vec<&'a str>>,
    /// Other spellings, each with its card's place unless it could mean several.
    aliases: OnceCell<HashMap<String, Option<usize>>>,
    /// The [`letter_pairs`] of each card's name.
    pairs: OnceCell<Vec<u128>>,
}

impl<'a> Names<'a> {
    pub fn new(set: &'a CardSet) -> Self {
        Self {
            set,
            sorted: OnceCell::new(),
            aliases: OnceCell::new(),
            pairs: OnceCell::new(),
        }
    }

    /// The first card named `name`, with its article at either end, with any slashes between the
    /// halves of a split card, or by one half alone.
    pub fn find(&self, name: &str) -> Option<&'a CardDef> {
        let data = &self.set.0;
        let name = normalize(name);
        let respelt = || {
            let plain = plain_spelling(&name);
            let aliases = self.aliases.get_or_init(|| self.make_aliases());
            data.by_name
                .get(&plain)
                .copied()
                .or_else(|| *aliases.get(&plain)?)
        };
        data.by_name
            .get(&name)
            .copied()
            .or_else(respelt)
            .map(|place| &data.cards[place])
    }

    /// The card that `text` names with a subtitle, which is in one of its columns: `Moor Owl: Night Watcher`.
    pub fn find_subtitled(&self, text: &str) -> Option<&'a CardDef> {
        let mut gaps = text.match_indices([':', ',', '-', '–', '—']).take(6);
        gaps.find_map(|(at, gap)| {
            let (first, subtitle) = (self.find(&text[..at])?, &text[at + gap.len()..]);
            let subtitle =
                Some(words(subtitle)).filter(|words| words.contains(char::is_alphabetic))?;
            let mut cards = self.namesakes(first);
            cards.extend(cards.is_empty().then_some(first));
            cards.retain(|card| marks(card).iter().any(|mark| words(mark) == subtitle));
            cards.first().copied().filter(|_| cards.len() == 1)
        })
    }

    fn make_aliases(&self) -> HashMap<String, Option<usize>> {
        let mut aliases = HashMap::new();
        let unusual = self
            .set
            .0
            .by_name
            .iter()
            .filter(|(name, _)| name.contains(['/', ',']));
        for (name, &place) in unusual {
            let halves = name
                .split(" // ")
                .chain(name.split(" / "))
                .map(plain_spelling);
            for alias in halves {
                let meant = aliases.entry(alias).or_insert(Some(place));
                meant.take_if(|other| *other != place);
            }
        }
        aliases
    }

    /// The names that begin with `start`, which is normalised.
    fn starting_with(&self, start: String) -> impl Iterator<Item = &'a str> {
        let sorted = self.sorted.get_or_init(|| {
            let mut names: Vec<&str> = self.set.0.by_name.keys().map(String::as_str).collect();
            names.sort_unstable();
            names
        });
        let from = sorted.partition_point(|name| *name < start.as_str());
        sorted[from..]
            .iter()
            .copied()
            .take_while(move |name| name.starts_with(&start))
    }

    /// Whether some card's name is `name` and a number.
    pub fn has_numbered(&self, name: &str) -> bool {
        let start = normalize(name) + " ";
        let mut longer = self.starting_with(start.clone()).take(200);
        longer.any(|name| name[start.len()..].parse::<u32>().is_ok())
    }

    /// Whether `text` is within a slip or two of the name of a card that starts as `start` does.
    pub fn is_near(&self, text: &str, start: &str) -> bool {
        let (text, alike) = (normalize(text), self.starting_with(normalize(start)));
        let slips = (text.chars().count() / 4).min(2);
        alike.take(200).any(|name| {
            name.len().abs_diff(text.len()) <= 2 * slips
                && strsim::osa_distance(name, &text) <= slips
        })
    }

    /// The name of a card that is most like `wanted`.
    pub fn nearest(&self, wanted: &str) -> Option<&'a String> {
        let cards = self.set.cards();
        let all = self
            .pairs
            .get_or_init(|| cards.iter().map(|card| letter_pairs(&card.name)).collect());
        let own = letter_pairs(wanted);
        let mut ranked: Vec<(u32, usize)> = all
            .iter()
            .map(|pairs| (pairs ^ own).count_ones())
            .zip(0..)
            .collect();
        if ranked.len() > SHORTLIST {
            ranked.select_nth_unstable(SHORTLIST);
            ranked.truncate(SHORTLIST);
            ranked.sort_unstable_by_key(|&(_, place)| place);
        }
        nearest_of(wanted, ranked.iter().map(|&(_, place)| &cards[place].name))
    }

    /// The cards that have the name of `first`, if it is shared.
    pub fn namesakes(&self, first: &CardDef) -> Vec<&'a CardDef> {
        let data = &self.set.0;
        let places = data
            .by_id
            .get(&first.id)
            .and_then(|place| data.namesakes.get(place));
        let places = places.into_iter().flatten().take(MOST_NAMESAKES);
        places.map(|&place| &data.cards[place]).collect()
    }
}

pub(super) fn nearest_of<'a>(
    wanted: &str,
    names: impl Iterator<Item = &'a String>,
) -> Option<&'a String> {
    let plain = |name: &str| normalize(&load::excerpt(name));
    let wanted = plain(wanted);
    names.min_by_key(|name| strsim::damerau_levenshtein(&plain(name), &wanted))
}

/// One bit for each pair of neighbouring letters, so that names that are alike differ in few bits.
fn letter_pairs(name: &str) -> u128 {
    let letters = || name.chars().flat_map(char::to_lowercase).map(u32::from);
    let pairs = std::iter::once(0).chain(letters()).zip(letters());
    let bit = |(a, b): (u32, u32)| (a.wrapping_mul(31) + b).wrapping_mul(0x9e37_79b9) >> 25;
    pairs.fold(0, |bits, pair| bits | 1 << bit(pair))
}

/// A normalised name with its article in front, and one slash between its halves.
fn plain_spelling(name: &str) -> String {
    let spell = |half: &str| match half.rsplit_once(',') {
        Some((rest, article)) if ARTICLES.contains(&article.trim()) => {
            format!("{} {rest}", article.trim())
        }
        _ => half.to_owned(),
    };
    let halves = name
        .split('/')
        .map(str::trim)
        .filter(|half| !half.is_empty());
    halves.map(spell).collect::<Vec<_>>().join("/")
}

/// Text as whole words, with a space on both sides of each.
fn words(text: &str) -> String {
    let text = normalize(text);
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

/// The short values in a card's columns, any of which may tell it from a namesake.
fn marks(card: &CardDef) -> Vec<String> {
    let stats = [&card.cost, &card.attack, &card.defence]
        .into_iter()
        .flatten();
    let texts = [
        &card.faction,
        &card.kind,
        &card.subtype,
        &card.rarity,
        &card.picture,
    ]
    .into_iter();
    let texts = texts.chain(card.extra.iter().map(|(_, value)| value));
    let all = texts
        .cloned()
        .chain(stats.map(Stat::to_string))
        .chain([card.id.0.to_string()]);
    all.filter(|mark| mark.len() <= 60 && mark.contains(char::is_alphanumeric))
        .collect()
}

/// Which of `namesakes` the rest of `text` points to, if it points to one more than to the others.
pub(super) fn tell_apart(namesakes: &[&CardDef], text: &str) -> Option<CardId> {
    let rest = words(text).replacen(&words(&namesakes.first()?.name), " ", 1);
    if rest.trim().is_empty() {
        return None;
    }
    let fit = |card: &&CardDef| {
        let mut found: Vec<String> = marks(card).iter().map(|mark| words(mark)).collect();
        found.retain(|mark| rest.contains(mark));
        found.sort();
        found.dedup();
        found.len()
    };
    let fits: Vec<usize> = namesakes.iter().map(fit).collect();
    let best = fits.iter().max()?;
    let mut winners = namesakes.iter().zip(&fits).filter(|(_, fit)| *fit == best);
    let (card, _) = winners.next()?;
    winners.next().is_none().then_some(card.id)
}

/// Whether the cards play alike, as printings of one card do.
pub(super) fn are_printings(namesakes: &[&CardDef]) -> bool {
    let play = |card: &CardDef| CardDef {
        id: CardId(0),
        rarity: String::new(),
        picture: String::new(),
        owned: None,
        extra: Vec::new(),
        ..card.clone()
    };
    namesakes
        .windows(2)
        .all(|pair| play(pair[0]) == play(pair[1]))
}

/// Ways to write the first few of `namesakes` so that each is meant alone.
pub(super) fn examples(namesakes: &[&CardDef]) -> String {
    let written = |card: &&CardDef| {
        let by_mark = marks(card)
            .into_iter()
            .take(4)
            .map(|mark| format!("{} ({mark})", card.name));
        let mut telling = by_mark.filter(|text| tell_apart(namesakes, text) == Some(card.id));
        let text = telling
            .next()
            .unwrap_or_else(|| format!("{} ({})", card.name, card.id));
        format!("`{text}`")
    };
    namesakes
        .iter()
        .take(3)
        .map(written)
        .collect::<Vec<_>>()
        .join(" or ")
}
