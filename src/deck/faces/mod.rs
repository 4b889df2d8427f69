//! Card faces, composed at any size and cached.

mod compose;
mod emblem;

use super::{
    CardDef, CardSet,
    looks::{picture_file, unnamed_color},
    normalize,
    set::Pictures,
};
use crate::{
    Atlas, Color, LoadError, Rect, Size, Sprite,
    gfx::{Filter, SpriteCache, formats},
};
use compose::Composer;
use std::{
    cell::RefCell,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

/// How large a card's name is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameSize {
    /// As large as its field takes, and smaller if it is long.
    #[default]
    Large,
    /// One size down, so that more names are whole.
    Small,
    /// Not at all: the picture takes its field.
    Hidden,
}

/// Which of a face's fields show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FaceStyle {
    /// The name.
    pub name: NameSize,
    /// The cost, with its energy's icon.
    pub cost: bool,
    /// The attack and defence.
    pub stats: bool,
    /// The kind and the wrapped rules text, beneath a picture that gives up room to them.
    pub text: bool,
}

impl FaceStyle {
    /// A picture with its name, cost, attack and defence.
    pub const TILE: Self = Self {
        name: NameSize::Large,
        cost: true,
        stats: true,
        text: false,
    };
    /// The same with the rules text, as in a popup.
    pub const FULL: Self = Self {
        text: true,
        ..Self::TILE
    };
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// A picture at a size, or the master if that is `None`.
    Picture(u64, Option<Size>),
    Face(u64, Size, FaceStyle),
}

type Spelling = fn(&str) -> String;

struct Inner {
    set: CardSet,
    art: Atlas,
    /// The art's names, by their loose spelling.
    names: HashMap<String, String>,
    /// Gives names that count as the same one spelling.
    spelling: Spelling,
    filter: Filter,
    cache: RefCell<SpriteCache<Key>>,
    composer: RefCell<Composer>,
}

/// The faces of a set's cards. Each card has one master picture, from which every size is scaled;
/// a card with none gets an emblem made from its name. Clones share their cache.
///
/// ```
/// use felt320::deck::{CardSet, FaceStyle, Faces};
///
/// let set = CardSet::frontier();
/// let faces = Faces::new(&set)?;
/// faces.warm(set.cards(), (47, 73), FaceStyle::TILE);
/// let made = faces.made();
/// faces.face(&set.cards()[0], (47, 73), FaceStyle::TILE);
/// assert_eq!(faces.made(), made);
/// # Ok::<(), felt320::LoadError>(())
/// ```
#[derive(Clone)]
pub struct Faces(Rc<Inner>);

/// A name without its folder, ending, case or punctuation.
fn loose(name: &str, spelling: Spelling) -> String {
    let file = spelling(name.rsplit('/').next().unwrap_or(name));
    formats::without_ending(&file)
        .chars()
        .filter(|c| c.is_alphanumeric() || *c == '+')
        .collect()
}

impl Faces {
    /// The cache's budget unless another is given, in bytes.
    pub const BUDGET: usize = 96 << 20;

    /// Faces with the art that the set names.
    pub fn new(set: &CardSet) -> Result<Self, LoadError> {
        let art = match &set.0.art {
            Pictures::None => Atlas::new(),
            Pictures::BuiltIn(art) => art().clone(),
            Pictures::At(path) => Atlas::load(path)?,
        };
        Ok(Self::with_art(set, art, Filter::Area, Self::BUDGET))
    }

    /// Faces with other art, found by each card's picture or else its name, and with a cache of
    /// `budget` bytes. Energies' icons are named like `energy-solar`.
    pub fn with_art(set: &CardSet, art: Atlas, filter: Filter, budget: usize) -> Self {
        Self::spelt_by(normalize, set, art, filter, budget)
    }

    /// The same, with a `spelling` for names. One that leaves accents alone spares a page Unicode's tables.
    pub(crate) fn spelt_by(
        spelling: Spelling,
        set: &CardSet,
        art: Atlas,
        filter: Filter,
        budget: usize,
    ) -> Self {
        let names = art
            .iter()
            .map(|(name, _)| (loose(name, spelling), name.to_owned()))
            .collect();
        let (cache, composer) = (SpriteCache::new(budget).into(), RefCell::default());
        Self(Rc::new(Inner {
            set: set.clone(),
            art,
            names,
            spelling,
            filter,
            cache,
            composer,
        }))
    }

    /// The same faces with an empty cache of `budget` bytes, such as a small one for faces that are
    /// each drawn once.
    pub fn with_budget(self, budget: usize) -> Self {
        self.0.cache.replace(SpriteCache::new(budget));
        self
    }

    /// The set.
    pub fn set(&self) -> &CardSet {
        &self.0.set
    }

    /// The shape of the set's cards, if its pictures are finished faces.
    pub fn native_size(&self) -> Option<Size> {
        self.set()
            .cards()
            .first()
            .filter(|_| self.0.set.0.whole_faces)
            .map(|card| self.master(card).size())
    }

    /// A card's face.
    pub fn face(&self, card: &CardDef, size: impl Into<Size>, style: FaceStyle) -> Sprite {
        let size = size.into();
        self.cached(Key::Face(identity(card), size, style), || {
            match self.0.set.0.whole_faces {
                true => self.whole_face(card, size),
                false => self
                    .0
                    .composer
                    .borrow_mut()
                    .compose(self, card, size, style),
            }
        })
    }

    /// A card's face, if that needs no work.
    pub fn ready(&self, card: &CardDef, size: impl Into<Size>, style: FaceStyle) -> Option<Sprite> {
        self.0
            .cache
            .borrow_mut()
            .get(&Key::Face(identity(card), size.into(), style))
    }

    /// Makes faces ahead of play, so that nothing is scaled during it.
    pub fn warm<'a>(
        &self,
        cards: impl IntoIterator<Item = &'a CardDef>,
        size: impl Into<Size>,
        style: FaceStyle,
    ) {
        let size = size.into();
        cards
            .into_iter()
            .for_each(|card| drop(self.face(card, size, style)));
    }

    /// How many pictures and faces have been made so far.
    pub fn made(&self) -> usize {
        self.0.cache.borrow().made()
    }

    /// A card's picture, cropped about its centre to fill `size`.
    pub fn picture(&self, card: &CardDef, size: impl Into<Size>) -> Sprite {
        let size = size.into();
        self.cached(Key::Picture(identity(card), Some(size)), || {
            let master = self.master(card);
            master
                .cropped(Rect::around(
                    Rect::from(master.size()).center(),
                    fitted(size, master.size()),
                ))
                .scaled(size, self.0.filter)
        })
    }

    /// An energy's icon: the art's, or else a disc in a colour of its own.
    pub fn energy_icon(&self, energy: usize) -> Sprite {
        let name = self.set().energies().get(energy).map_or("", String::as_str);
        let faction = self
            .set()
            .factions()
            .iter()
            .find(|faction| faction.energy == Some(energy));
        self.sprite(&format!("energy {name}")).unwrap_or_else(|| {
            emblem::disc(faction.map_or(unnamed_color(name, energy), |faction| faction.color))
        })
    }

    /// The colour of a card's frame: its faction's, or in a set with none, one for its kind.
    pub fn color(&self, card: &CardDef) -> Color {
        let kind = self
            .set()
            .kinds()
            .iter()
            .position(|kind| *kind == card.kind)
            .filter(|_| self.set().factions().is_empty());
        self.set()
            .faction_of(card)
            .map(|faction| faction.color)
            .or(kind.map(|index| unnamed_color(&card.kind, index)))
            .unwrap_or(Color::SLATE)
    }

    /// Any sprite of the art, such as `back`, whatever its case and punctuation.
    pub fn sprite(&self, name: &str) -> Option<Sprite> {
        self.0
            .art
            .get(name)
            .or_else(|| {
                self.0
                    .art
                    .get(self.0.names.get(&loose(name, self.0.spelling))?)
            })
            .cloned()
    }

    /// A note on the cards that the art has no picture for, if there are any.
    #[cfg(all(feature = "script", not(target_family = "wasm")))]
    pub(crate) fn note_on_missing(&self) -> Option<String> {
        let lacks = |card: &&CardDef| card.picture.is_empty() && self.sprite(&card.name).is_none();
        let cards = self.set().cards().iter().filter(lacks);
        let names: Vec<&str> = cards.map(|card| card.name.as_str()).collect();
        let listed = crate::printable(&crate::gfx::listed(&names));
        (!names.is_empty()).then(|| format!("no picture is named after these cards: {listed}"))
    }

    fn cached(&self, key: Key, make: impl FnOnce() -> Sprite) -> Sprite {
        // Making one thing asks the cache for another, so it is not borrowed meanwhile.
        let held = self.0.cache.borrow_mut().get(&key);
        held.unwrap_or_else(|| {
            let sprite = make();
            self.0.cache.borrow_mut().get_or_make(key, || sprite)
        })
    }

    fn master(&self, card: &CardDef) -> Sprite {
        let name = if card.picture.is_empty() {
            &card.name
        } else {
            &card.picture
        };
        self.sprite(name).unwrap_or_else(|| {
            self.cached(Key::Picture(identity(card), None), || {
                let file = self
                    .0
                    .set
                    .0
                    .folder
                    .as_ref()
                    .and_then(|folder| picture_file(folder, name));
                let picture = file
                    .and_then(|file| Sprite::load(file).ok())
                    .filter(|picture| !picture.content().is_empty());
                picture.map_or_else(
                    || emblem::emblem(&(self.0.spelling)(&card.name), self.color(card)),
                    |picture| picture.cropped(picture.content()),
                )
            })
        })
    }

    fn whole_face(&self, card: &CardDef, size: Size) -> Sprite {
        let master = self.master(card);
        let scaled = master.scaled(fitted(master.size(), size), self.0.filter);
        scaled.cropped(Rect::around(Rect::from(scaled.size()).center(), size))
    }
}

/// The largest size of the same shape as `shape` that fits `room`.
fn fitted(shape: Size, room: Size) -> Size {
    let along = |side: i32, other: i32, num: i32, den: i32| {
        (i64::from(other) * i64::from(num) / i64::from(den.max(1))).clamp(1, side.max(1).into())
            as i32
    };
    Size::new(
        along(room.w, room.h, shape.w, shape.h),
        along(room.h, room.w, shape.h, shape.w),
    )
}

/// Tells a card from a skill or a token that has the same number, and from itself once a game has changed it.
fn identity(card: &CardDef) -> u64 {
    let mut hasher = DefaultHasher::new();
    card.hash(&mut hasher);
    hasher.finish()
}
