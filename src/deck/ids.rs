//! Card IDs, and schemes that tell faction and kind from an ID by arithmetic alone.

use std::{fmt, ops::RangeInclusive};

/// A card's number within its set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(pub u64);

/// A skill's number within its set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkillId(pub u64);

impl CardId {
    /// The highest ID: 2⁴⁸ − 1.
    pub const MAX: Self = Self((1 << 48) - 1);

    /// The ID of a card in a set with no numbers: 48 bits of its normalised name's hash.
    pub fn of_name(name: &str) -> Self {
        let hash = super::hash(name);
        Self((hash ^ hash >> 48) & Self::MAX.0)
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// What an ID says of its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdParts {
    /// The faction, from 0.
    pub faction: usize,
    /// The kind, as a place in [`IdScheme::kinds`].
    pub kind: usize,
    /// How many times it has been upgraded.
    pub upgrades: u32,
    /// The card with no upgrades.
    pub base: CardId,
}

/// Why an [`IdScheme`] cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its words")]
pub enum SchemeError {
    #[error("there must be 1 to 1000 factions")]
    Factions,
    #[error("there must be a kind, and the kinds' ranges must lie apart within 1 to `stride`")]
    Ranges,
    #[error("`upgrade_step` must be above every base ID")]
    UpgradeStep,
}

/// How IDs are laid out. Faction `f` has the IDs from `f * stride + 1`, shared out among the
/// kinds, and each upgrade adds a step.
///
/// ```
/// use felt320::deck::{CardId, IdScheme};
///
/// let scheme = IdScheme::ninety_nine();
/// let parts = scheme.parts(CardId(3101)).unwrap();
/// assert_eq!((parts.faction, parts.upgrades, parts.base), (1, 3, CardId(101)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IdScheme {
    factions: u32,
    stride: u32,
    kinds: Vec<(String, RangeInclusive<u32>)>,
    upgrades: u32,
    upgrade_step: u32,
}

impl IdScheme {
    /// IDs that say nothing.
    pub fn plain() -> Self {
        Self::default()
    }

    /// Nine factions of 99: ships 1–50, structures 51–74, actions 75–99. Three upgrades of 1000.
    pub fn ninety_nine() -> Self {
        Self {
            upgrades: 3,
            upgrade_step: 1000,
            ..Self::of_nine(100, [50, 74, 99])
        }
    }

    /// Nine factions of 49, 50 apart: ships 1–25, structures 26–37, actions 38–49. Three upgrades of 500.
    pub fn forty_nine() -> Self {
        Self {
            upgrades: 3,
            upgrade_step: 500,
            ..Self::of_nine(50, [25, 37, 49])
        }
    }

    /// Nine factions of 400: ships 1–200, structures 201–300, actions 301–400. No upgrades.
    pub fn four_hundred() -> Self {
        Self::of_nine(400, [200, 300, 400])
    }

    fn of_nine(stride: u32, [ships, structures, actions]: [u32; 3]) -> Self {
        let kinds = [
            ("Ship", 1..=ships),
            ("Structure", ships + 1..=structures),
            ("Action", structures + 1..=actions),
        ];
        Self {
            factions: 9,
            stride,
            kinds: kinds.map(|(name, range)| (name.into(), range)).into(),
            ..Self::default()
        }
    }

    /// A scheme of your own, with no upgrades. Each kind has a range within `1..=stride`.
    pub fn new(
        factions: u32,
        stride: u32,
        kinds: Vec<(String, RangeInclusive<u32>)>,
    ) -> Result<Self, SchemeError> {
        if !(1..=1000).contains(&factions) {
            return Err(SchemeError::Factions);
        }
        let mut ranges: Vec<_> = kinds
            .iter()
            .map(|(_, range)| (*range.start(), *range.end()))
            .collect();
        ranges.sort_unstable();
        let sound = ranges
            .iter()
            .all(|&(from, to)| 1 <= from && from <= to && to <= stride)
            && ranges.windows(2).all(|pair| pair[0].1 < pair[1].0);
        (sound && !kinds.is_empty())
            .then_some(Self {
                factions,
                stride,
                kinds,
                ..Self::default()
            })
            .ok_or(SchemeError::Ranges)
    }

    /// The same with up to `upgrades` steps of `step`.
    pub fn with_upgrades(self, upgrades: u32, step: u32) -> Result<Self, SchemeError> {
        let clear = upgrades == 0
            || u64::from(step)
                > u64::from(self.factions) * u64::from(self.stride) - u64::from(self.leaves_last());
        clear
            .then_some(Self {
                upgrades,
                upgrade_step: step,
                ..self
            })
            .ok_or(SchemeError::UpgradeStep)
    }

    fn leaves_last(&self) -> bool {
        self.stride > 0
            && self
                .kinds
                .iter()
                .all(|(_, range)| *range.end() < self.stride)
    }

    /// Whether IDs say nothing.
    pub fn is_plain(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The kinds' names.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|(name, _)| name.as_str())
    }

    /// What `id` says, unless the scheme is plain or has no such ID.
    pub fn parts(&self, id: CardId) -> Option<IdParts> {
        let step = u64::from(self.upgrade_step);
        let (upgrades, base) = if self.upgrades > 0 {
            (id.0 / step, id.0 % step)
        } else {
            (0, id.0)
        };
        let faction = base.checked_sub(1)?.checked_div(self.stride.into())?;
        let number = (base - faction * u64::from(self.stride)) as u32;
        let kind = self
            .kinds
            .iter()
            .position(|(_, range)| range.contains(&number))?;
        let exists = faction < self.factions.into() && upgrades <= self.upgrades.into();
        exists.then_some(IdParts {
            faction: faction as usize,
            kind,
            upgrades: upgrades as u32,
            base: CardId(base),
        })
    }

    /// `id` with no upgrades.
    pub fn base(&self, id: CardId) -> CardId {
        self.parts(id).map_or(id, |parts| parts.base)
    }

    /// `id` upgraded once more, if it can be.
    pub fn upgraded(&self, id: CardId) -> Option<CardId> {
        self.parts(id)
            .filter(|parts| parts.upgrades < self.upgrades)
            .map(|_| CardId(id.0 + u64::from(self.upgrade_step)))
    }
}
