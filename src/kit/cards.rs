//! A card set as the cards of a game.

use crate::{
    LoadError,
    deck::{CardDef, CardId, CardSet, FaceStyle, Faces, SetReader},
    gfx::Filter,
    prelude::*,
    rules::Hideable,
    table::Art,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{
    fmt,
    sync::{Mutex, PoisonError},
};

const USUAL_SIZE: Size = Size::new(47, 73);

/// One row of a set, which all of its copies point to.
struct Kind {
    def: CardDef,
    /// Its place in the set.
    place: usize,
    /// The fingerprint of its set.
    set: u32,
    /// Each cell by its heading, and those that hold whole numbers.
    cells: Vec<(String, String)>,
    numbers: Vec<(String, i32)>,
}

/// Every set that has been made into cards, so that a card from a friend's machine can find its row.
static SETS: Mutex<Vec<&'static [Kind]>> = Mutex::new(Vec::new());

/// A [card set](crate::deck) as a game's cards. Keep it in a `static`, where the rules can reach it.
pub struct Cards {
    set: CardSet,
    kinds: &'static [Kind],
}

impl Cards {
    /// The cards of a spreadsheet that was saved as CSV: `Cards::read(include_bytes!("cards.csv"))`.
    pub fn read(table: &[u8]) -> Result<Self, LoadError> {
        Ok(Self::new(SetReader::new().read_table(table)?.into_set()?))
    }

    /// The cards of any set. Its rows stay in memory for as long as the program runs.
    pub fn new(set: CardSet) -> Self {
        let rows: Vec<_> = set
            .cards()
            .iter()
            .map(|def| (def, set.cells_of(def)))
            .collect();
        let texts = rows
            .iter()
            .flat_map(|(_, cells)| cells)
            .flat_map(|(heading, value)| [heading, value]);
        let bytes = texts.flat_map(|text| text.bytes().chain([0]));
        let fingerprint =
            bytes.fold(0, |hash, byte| crate::rng::mix(hash ^ u64::from(byte))) as u32;
        let mut sets = SETS.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |kinds: &&&[Kind]| {
            let known = kinds.iter().map(|kind| (&kind.def, &kind.cells));
            known.eq(rows.iter().map(|(def, cells)| (*def, cells)))
        };
        if let Some(&kinds) = sets.iter().find(is_same) {
            return Self { set, kinds };
        }
        let number = |(heading, value): &(String, String)| {
            Some((heading.clone(), value.trim().parse().ok()?))
        };
        let kinds = rows
            .into_iter()
            .enumerate()
            .map(|(place, (def, cells))| Kind {
                def: def.clone(),
                place,
                set: fingerprint,
                numbers: cells.iter().filter_map(number).collect(),
                cells,
            });
        let kinds: &[Kind] = Vec::from_iter(kinds).leak();
        sets.push(kinds);
        Self { set, kinds }
    }

    /// The first copy of each card, in the order of the rows.
    pub fn each(&self) -> impl Iterator<Item = SetCard> + Clone + use<> {
        self.kinds.iter().map(|kind| SetCard {
            kind: Some(kind),
            copy: 0,
        })
    }

    /// The first copy of the card with that name, whatever its case.
    pub fn find(&self, name: &str) -> Option<SetCard> {
        let mut exact = self.each().filter(|card| card.name() == name);
        exact.next().or_else(|| {
            let id = self.set.find(name)?.id;
            self.each().find(|card| card.id() == id)
        })
    }

    /// As many of each card as its `copies` column says, or else one.
    pub fn deck(&self) -> Vec<SetCard> {
        let copies = |card: SetCard| {
            let count = card.def().and_then(|def| def.owned).unwrap_or(1);
            (0..count.min(u16::MAX.into()) as u16).map(move |number| card.copy(number))
        };
        self.each().flat_map(copies).collect()
    }

    /// Their faces, for [`Game::new`](super::Game::new), with the pictures that the set names or else an emblem each.
    pub fn art(&self) -> Result<impl Art<SetCard> + use<>, LoadError> {
        let faces = Faces::new(&self.set)?;
        let size = faces.native_size().filter(|size| size.h <= 100);
        Ok(SetArt::new(faces, size.unwrap_or(USUAL_SIZE), usual_back))
    }

    /// Their faces at `size`, with `pictures` that go by the cards' names, and may have a `back`.
    pub fn art_with(&self, pictures: &Atlas, size: Size) -> impl Art<SetCard> + use<> {
        let faces = Faces::with_art(&self.set, pictures.clone(), Filter::Area, Faces::BUDGET);
        SetArt::new(faces, size, usual_back)
    }

    /// Their faces, with `pictures` that are not smoothed, and the standard deck's back unless those have one.
    #[cfg(feature = "script")]
    pub(crate) fn pixel_art(&self, pictures: Atlas, size: Size) -> impl Art<SetCard> + use<> {
        let faces = Faces::spelt_by(
            str::to_lowercase,
            &self.set,
            pictures,
            Filter::Nearest,
            Faces::BUDGET,
        );
        SetArt::new(faces, size, || art::standard().back().clone())
    }
}

fn usual_back() -> Sprite {
    art::frontier()["back"].clone()
}

/// A line on what kind of card it is and its figures, and then its abilities and its text.
fn full_text(def: &CardDef) -> String {
    let words = [&def.faction, &def.kind, &def.subtype].map(String::as_str);
    let kind = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ");
    let stats = [
        ("cost", &def.cost),
        ("attack", &def.attack),
        ("defence", &def.defence),
    ];
    let stats = stats
        .into_iter()
        .filter_map(|(name, stat)| Some(format!("{name} {}", stat.as_ref()?)));
    let facts: Vec<String> = Some(kind)
        .filter(|kind| !kind.is_empty())
        .into_iter()
        .chain(stats)
        .collect();
    let abilities = def
        .abilities
        .iter()
        .map(|one| format!("{}: {}", one.group.name(), one.text));
    let lines = [crate::text::capitalised(&facts.join(", "))]
        .into_iter()
        .chain(abilities)
        .chain([def.text.clone()]);
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
}

/// One copy of a card from [`Cards`]. Cards sort in the order of their rows.
#[derive(Clone, Copy)]
pub struct SetCard {
    /// A hidden card has none.
    kind: Option<&'static Kind>,
    copy: u16,
}

impl SetCard {
    /// Another copy of the same card. No two in a round may have the same `number`.
    pub fn copy(self, number: u16) -> Self {
        Self {
            copy: number,
            ..self
        }
    }

    /// Its row, unless it is hidden.
    pub fn def(self) -> Option<&'static CardDef> {
        self.kind.map(|kind| &kind.def)
    }

    /// Its kind, such as `Attack`.
    pub fn kind(self) -> &'static str {
        self.def().map_or("", |def| &def.kind)
    }

    /// The whole number under a `heading`, in any case. An empty cell is 0.
    pub fn number(self, heading: &str) -> i32 {
        let mut numbers = self.kind.into_iter().flat_map(|kind| &kind.numbers);
        numbers
            .find(|(own, _)| own.eq_ignore_ascii_case(heading))
            .map_or(0, |&(_, number)| number)
    }

    /// The text under a `heading`, in any case.
    pub fn cell(self, heading: &str) -> &'static str {
        let mut cells = self.kind.into_iter().flat_map(|kind| &kind.cells);
        cells
            .find(|(own, _)| own.eq_ignore_ascii_case(heading))
            .map_or("", |(_, value)| value)
    }

    /// Its row's place in the set and the number of its copy, unless it is hidden.
    #[cfg(feature = "script")]
    pub(crate) fn place(self) -> Option<(usize, u16)> {
        self.kind.map(|kind| (kind.place, self.copy))
    }

    fn id(self) -> CardId {
        self.def().map_or(CardId(0), |def| def.id)
    }

    fn rank(self) -> Option<(u32, usize, u16)> {
        self.kind.map(|kind| (kind.set, kind.place, self.copy))
    }
}

impl Card for SetCard {
    fn key(&self) -> u64 {
        let of_set = self.kind.map_or(0, |kind| crate::rng::mix(kind.set.into()));
        of_set ^ (self.id().0 << 16 | u64::from(self.copy))
    }

    fn name(&self) -> &str {
        self.def().map_or("back", |def| &def.name)
    }
}

impl Hideable for SetCard {
    const HIDDEN: Self = Self {
        kind: None,
        copy: 0,
    };

    fn text(&self) -> String {
        self.def().map_or_else(String::new, full_text)
    }
}

impl PartialEq for SetCard {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for SetCard {}

impl PartialOrd for SetCard {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for SetCard {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl fmt::Debug for SetCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), self.copy)
    }
}

/// A card as it is sent. A hidden one has only its name, `back`.
#[derive(Serialize, Deserialize)]
struct Sent {
    name: String,
    /// Its set's fingerprint, its row and its copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is: Option<(u32, usize, u16)>,
}

impl Serialize for SetCard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, is) = (self.name().into(), self.rank());
        Sent { name, is }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SetCard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some((set, row, copy)) = Sent::deserialize(deserializer)?.is else {
            return Ok(Self::HIDDEN);
        };
        let sets = SETS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut rows = sets.iter().filter_map(|kinds| kinds.get(row));
        match rows.find(|kind| kind.set == set) {
            Some(kind) => Ok(Self {
                kind: Some(kind),
                copy,
            }),
            None => Err(D::Error::custom(
                "the other side has different cards, or this side has not read its own yet",
            )),
        }
    }
}

struct SetArt {
    faces: Faces,
    size: Size,
    back: Sprite,
}

impl SetArt {
    fn new(faces: Faces, size: Size, usual_back: fn() -> Sprite) -> Self {
        let back = faces.sprite("back").unwrap_or_else(usual_back);
        Self {
            back: back.scaled(size, Filter::Area),
            faces,
            size,
        }
    }
}

impl Art<SetCard> for SetArt {
    fn card_size(&self) -> Size {
        self.size
    }

    fn face(&self, card: &SetCard, size: Size) -> Sprite {
        let face = card
            .def()
            .map(|def| self.faces.face(def, size, FaceStyle::TILE));
        face.unwrap_or_else(|| self.back.clone())
    }

    fn back(&self, _card: &SetCard, _size: Size) -> Sprite {
        self.back.clone()
    }
}
