//! The names that packs of card art give their files, and the cards that those mean.

use super::Atlas;
use crate::Size;
use std::{collections::HashMap, ops::Range, sync::LazyLock};

/// Words that say nothing about which card it is.
const NOISE: [&str; 12] = [
    "card", "cards", "uno", "of", "the", "png", "face", "front", "large", "medium", "small",
    "playing",
];
/// The words for 0 to 10.
pub(crate) const NUMBERS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
/// A shorter part of a longer name matches too much by chance.
const SHORTEST_PART: usize = 4;
const MOST_WORDS: usize = 16;

/// The cards of one deck, and every spelling of each: lower case, with nothing between its words.
#[derive(Default)]
pub(crate) struct CardNames {
    /// The cards that a whole pack has, by the names of the built-in art.
    pub needed: Vec<String>,
    spellings: HashMap<String, String>,
    /// The spellings that packs also use for something else, as `wild4` is for the fourth plain Wild.
    vague: Vec<String>,
}

/// What a name is taken to mean.
pub(crate) struct Reading<'a> {
    pub card: &'a str,
    /// The words that had to be passed over.
    pub ignored: Vec<String>,
    /// Whether packs also use that spelling for something else.
    pub is_vague: bool,
}

impl CardNames {
    pub fn last_card() -> &'static Self {
        static NAMES: LazyLock<CardNames> = LazyLock::new(CardNames::spell_last_card);
        &NAMES
    }

    #[cfg(feature = "files")]
    pub fn standard() -> &'static Self {
        static NAMES: LazyLock<CardNames> = LazyLock::new(CardNames::spell_standard);
        &NAMES
    }

    /// The decks whose cards are known by name.
    #[cfg(feature = "files")]
    pub fn known() -> [&'static Self; 2] {
        [Self::last_card(), Self::standard()]
    }

    /// What a file's name means in each known deck that has such a card.
    #[cfg(feature = "files")]
    pub fn readings(name: &str) -> impl Iterator<Item = Reading<'static>> {
        Self::known().into_iter().filter_map(|deck| deck.read(name))
    }

    fn spell_last_card() -> Self {
        let mut names = Self::default();
        for color in ["red", "yellow", "green", "blue"] {
            let colors = format!("{color} {}", &color[..1]);
            for (number, word) in NUMBERS[..10].iter().enumerate() {
                names.add(
                    format!("{color}-{number}"),
                    &colors,
                    &format!("{number} {word}"),
                );
            }
            names.add(
                format!("{color}-skip"),
                &colors,
                "skip s block stop cancel miss ban",
            );
            names.add(
                format!("{color}-reverse"),
                &colors,
                "reverse r rev inverse switch turn",
            );
            let draws = "draw d p plus picker draw2 drawtwo plus2 plustwo 2plus d2 p2 pick2 picktwo pickup2 \
                take2 taketwo add2 addtwo buy2 buytwo get2 2draw twoplus";
            names.add(format!("{color}-draw-two"), &colors, draws);
        }
        let wilds = "wild w black joker";
        let colors = "color colour colorchange colorchanger colorchooser colourchange changecolor changecolour choose change c";
        names.add("wild".into(), wilds, colors);
        names.spell(
            "wild",
            "wild w wildwild blackwild joker colorchange colorchanger colorchooser colourchange changecolor",
        );
        let fours = "draw4 drawfour plus4 plusfour 4plus d4 p4 pick4 pickfour pickup4 \
            take4 takefour add4 addfour buy4 buyfour get4 4draw fourplus";
        names.add(
            "wild-four".into(),
            &format!("{wilds} blackwild"),
            &format!("{fours} 4 four draw d"),
        );
        names.spell("wild-four", fours);
        names.vague = joined(&format!("{wilds} blackwild"), "4 four");
        names.add_back();
        names
    }

    #[cfg(feature = "files")]
    fn spell_standard() -> Self {
        let mut names = Self::default();
        for suit in ["clubs", "diamonds", "hearts", "spades"] {
            let suits = format!("{suit} {} {}", suit.trim_end_matches('s'), &suit[..1]);
            names.add(format!("{suit}-ace"), &suits, "ace a 1 one 14");
            for (number, word) in NUMBERS.iter().enumerate().skip(2) {
                let short = if number == 10 { " t 0" } else { "" };
                names.add(
                    format!("{suit}-{number}"),
                    &suits,
                    &format!("{number} {word}{short}"),
                );
            }
            names.add(format!("{suit}-jack"), &suits, "jack j 11 knave");
            names.add(format!("{suit}-queen"), &suits, "queen q 12");
            names.add(format!("{suit}-king"), &suits, "king k 13");
        }
        names.spell(
            "joker-black",
            "joker jokerblack blackjoker joker1 jokera 1j j1 x1",
        );
        names.spell(
            "joker-red",
            "jokerred redjoker jokercolor joker2 jokerb 2j j2 x2",
        );
        // A pack that counts from 0 has that for its aces.
        names.vague = joined(
            "clubs club diamonds diamond hearts heart spades spade c d h s",
            "0",
        );
        names.add_back();
        names
    }

    /// Adds a card that goes by any of `kinds` with any of `values`, in either order.
    fn add(&mut self, card: String, kinds: &str, values: &str) {
        self.spell(&card, &joined(kinds, values).join(" "));
        self.needed.push(card);
    }

    fn add_back(&mut self) {
        self.spell(
            "back",
            "back backside flipside backs deck cover facedown 1b",
        );
        self.needed.push("back".into());
    }

    fn spell(&mut self, card: &str, spellings: &str) {
        for spelling in spellings.split(' ') {
            self.spellings
                .entry(spelling.into())
                .or_insert_with(|| card.into());
        }
    }

    /// What a file's name means.
    pub fn read(&self, name: &str) -> Option<Reading<'_>> {
        // A folder may say half of it, as in `red/5`.
        let mut parts = name.rsplit('/');
        let file = parts.next()?;
        if let Some(card) = self.needed.iter().find(|card| *card == file) {
            return Some(Reading {
                card,
                ignored: Vec::new(),
                is_vague: false,
            });
        }
        let with_folder = |folder: &str| self.read_words(&words(&format!("{folder} {file}")));
        let (alone, together) = (
            self.read_words(&words(file)),
            parts.next().and_then(with_folder),
        );
        alone
            .into_iter()
            .chain(together)
            .min_by_key(|reading| reading.ignored.len())
    }

    fn read_words(&self, words: &[String]) -> Option<Reading<'_>> {
        let read = |run: Range<usize>| {
            let spelling = words[run.clone()].concat();
            let plain = || {
                NOISE
                    .iter()
                    .fold(spelling.clone(), |rest, noise| rest.replace(noise, ""))
            };
            let (spelling, card) = (self.spellings.get_key_value(&spelling))
                .or_else(|| self.spellings.get_key_value(&plain()))?;
            Some(Reading {
                card,
                ignored: [&words[..run.start], &words[run.end..]].concat(),
                is_vague: self.vague.contains(spelling),
            })
        };
        if let Some(whole) = read(0..words.len()) {
            return Some(whole);
        }
        if words
            .iter()
            .any(|word| word == "back" || word == "cardback")
        {
            return Some(Reading {
                card: "back",
                ignored: words.to_vec(),
                is_vague: false,
            });
        }
        // Files are often numbered to keep their order.
        if words.first()?.parse::<u32>().is_ok()
            && let Some(numbered) = read(1..words.len())
        {
            return Some(numbered);
        }
        for length in (1..words.len().min(MOST_WORDS)).rev() {
            let runs = (0..=words.len() - length).map(|start| start..start + length);
            let runs = runs.filter(|run| words[run.clone()].concat().len() >= SHORTEST_PART);
            let mut found = runs.filter_map(read);
            if let Some(first) = found.next() {
                return found.all(|other| other.card == first.card).then_some(first);
            }
        }
        None
    }

    /// For each card that `art` has, the name of its picture. Of several, it is one whose spelling is
    /// not vague, then the one that is named most plainly, and then the one nearest the table's size.
    pub fn find_in<'a>(&self, art: &'a Atlas) -> HashMap<&str, &'a str> {
        let mut best = HashMap::new();
        for (name, sprite) in art.iter() {
            let Some(reading) = self.read(name) else {
                continue;
            };
            if reading.card == "wild-four" && reading.is_vague && is_fourth_of_a_kind(name, art) {
                continue;
            }
            let distance = sprite.size().w.abs_diff(Size::CARD.w);
            let rank = (reading.is_vague, reading.ignored.len(), distance);
            if best
                .get(reading.card)
                .is_none_or(|&(_, other)| rank < other)
            {
                best.insert(reading.card, (name, rank));
            }
        }
        best.into_iter()
            .map(|(card, (name, _))| (card, name))
            .collect()
    }
}

/// Whether `art` has a `Wild_3` to go with a `name` such as `Wild_4`.
fn is_fourth_of_a_kind(name: &str, art: &Atlas) -> bool {
    let mut fours = name.match_indices('4');
    fours.any(|(at, _)| (art.get(&format!("{}3{}", &name[..at], &name[at + 1..]))).is_some())
}

/// Each of `kinds` with each of `values`, in either order.
fn joined(kinds: &str, values: &str) -> Vec<String> {
    let mut spellings = Vec::new();
    for kind in kinds.split(' ') {
        for value in values.split(' ') {
            spellings.extend([format!("{kind}{value}"), format!("{value}{kind}")]);
        }
    }
    spellings
}

/// The words and numbers of a name, in lower case: `cardHearts02` has `hearts` and `2`.
fn words(name: &str) -> Vec<String> {
    let name = name
        .split('@')
        .next()
        .unwrap_or(name)
        .replace(['+', '＋'], " plus ");
    let letters: Vec<char> = name.chars().collect();
    let goes_on = |a: &char, b: &char| {
        let is_word =
            a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase());
        is_word || (a.is_ascii_digit() && b.is_ascii_digit())
    };
    let runs = letters
        .chunk_by(goes_on)
        .filter(|run| run[0].is_alphanumeric());
    let plain = |word: String| {
        word.parse::<u32>()
            .map_or(word.to_lowercase(), |number| number.to_string())
    };
    let words = runs.map(String::from_iter).map(plain);
    words
        .filter(|word| !NOISE.contains(&word.as_str()))
        .collect()
}
