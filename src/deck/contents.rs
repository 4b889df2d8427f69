//! A deck, and what can be wrong with one.

use super::{CardId, CardSet, IdScheme, SkillId};
use std::collections::{BTreeMap, BTreeSet};

/// Cards with their copies, a base energy, and skills. It has no order, and needs no set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Deck {
    cards: BTreeMap<CardId, u32>,
    size: u32,
    energy: Option<u8>,
    skills: BTreeSet<SkillId>,
}

/// One way in which a deck breaks its set's rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its words")]
pub enum Fault {
    #[error("It has {cards} card{}, and needs {min}", if *cards == 1 { "" } else { "s" })]
    #[non_exhaustive]
    TooFewCards { cards: u32, min: u32 },
    #[error("It has {cards} cards; the most is {max}")]
    #[non_exhaustive]
    TooManyCards { cards: u32, max: u32 },
    #[error("It has {copies} of {name}; the most is {max}")]
    #[non_exhaustive]
    TooManyCopies { name: String, copies: u32, max: u32 },
    #[error("It has {copies} of {name}, but you own {owned}")]
    #[non_exhaustive]
    NotOwned {
        name: String,
        copies: u32,
        owned: u32,
    },
    #[error("It has {skills} skills; the most is {max}")]
    #[non_exhaustive]
    TooManySkills { skills: u32, max: u32 },
    #[error("It needs a base energy")]
    NoEnergy,
    #[error("Card {0} is missing from the set")]
    MissingCard(CardId),
    #[error("Skill #{} is missing from the set", .0.0)]
    MissingSkill(SkillId),
}

/// Why a card or a skill could not be added. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its words")]
pub enum AddError {
    #[error("a deck holds at most {} cards", Deck::MAX_CARDS)]
    TooManyCards,
    #[error("a deck holds at most {} skills", Deck::MAX_SKILLS)]
    TooManySkills,
    #[error("an ID is at most {}", CardId::MAX.0)]
    IdTooHigh,
}

impl Deck {
    /// The most cards in any deck, copies included.
    pub const MAX_CARDS: u32 = 5000;
    /// The most skills.
    pub const MAX_SKILLS: usize = 100;

    /// An empty deck.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds copies of a card, whatever its set's rules say.
    pub fn add(&mut self, id: CardId, copies: u32) -> Result<(), AddError> {
        if id > CardId::MAX {
            return Err(AddError::IdTooHigh);
        }
        if copies > Self::MAX_CARDS - self.size {
            return Err(AddError::TooManyCards);
        }
        self.set_copies(id, self.copies(id) + copies);
        Ok(())
    }

    /// Removes up to `copies` of a card.
    pub fn remove(&mut self, id: CardId, copies: u32) {
        self.set_copies(id, self.copies(id).saturating_sub(copies));
    }

    fn set_copies(&mut self, id: CardId, copies: u32) {
        self.size = self.size - self.cards.remove(&id).unwrap_or(0) + copies;
        self.cards.extend((copies > 0).then_some((id, copies)));
    }

    /// How many copies of a card it has.
    pub fn copies(&self, id: CardId) -> u32 {
        self.cards.get(&id).copied().unwrap_or(0)
    }

    /// Each distinct card and its copies, by ID.
    pub fn cards(&self) -> impl Iterator<Item = (CardId, u32)> + Clone + '_ {
        self.cards.iter().map(|(&id, &copies)| (id, copies))
    }

    /// Every card, once for each copy.
    pub fn singles(&self) -> impl Iterator<Item = CardId> + '_ {
        self.cards()
            .flat_map(|(id, copies)| std::iter::repeat_n(id, copies as usize))
    }

    /// How many cards it has, copies included.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The base energy, as a place in [`CardSet::energies`].
    pub fn energy(&self) -> Option<usize> {
        self.energy.map(usize::from)
    }

    /// Sets the base energy. A set has at most 256, so a later place means none.
    pub fn set_energy(&mut self, energy: Option<usize>) {
        self.energy = energy.and_then(|place| place.try_into().ok());
    }

    /// The skills, by ID.
    pub fn skills(&self) -> impl ExactSizeIterator<Item = SkillId> + '_ {
        self.skills.iter().copied()
    }

    /// Attaches a skill, if it is not attached already.
    pub fn add_skill(&mut self, id: SkillId) -> Result<(), AddError> {
        if id.0 > CardId::MAX.0 {
            return Err(AddError::IdTooHigh);
        }
        if self.skills.len() == Self::MAX_SKILLS && !self.skills.contains(&id) {
            return Err(AddError::TooManySkills);
        }
        self.skills.insert(id);
        Ok(())
    }

    /// Removes a skill.
    pub fn remove_skill(&mut self, id: SkillId) {
        self.skills.remove(&id);
    }

    /// The same deck with every upgrade undone.
    pub fn to_base(&self, scheme: &IdScheme) -> Self {
        let mut cards = BTreeMap::new();
        self.cards()
            .for_each(|(id, copies)| *cards.entry(scheme.base(id)).or_default() += copies);
        Self {
            cards,
            ..self.clone()
        }
    }

    /// How many cards there are of each of the set's [kinds](CardSet::kinds). With structured IDs
    /// this is arithmetic, and counts cards that the set lacks too.
    pub fn count_by_kind(&self, set: &CardSet) -> Vec<u32> {
        let mut counts = vec![0; set.kinds().len()];
        for (id, copies) in self.cards() {
            let look_up = || {
                set.card(id)
                    .and_then(|card| set.kinds().iter().position(|kind| *kind == card.kind))
            };
            if let Some(kind) = set
                .scheme()
                .parts(id)
                .map(|parts| parts.kind)
                .or_else(look_up)
            {
                counts[kind] += copies;
            }
        }
        counts
    }

    /// The chance that at least one copy of a card is among the first `drawn` after a shuffle.
    pub fn odds(&self, id: CardId, drawn: u32) -> f64 {
        let others = self.size - self.copies(id);
        1.0 - (0..drawn.min(self.size))
            .map(|i| f64::from(others.saturating_sub(i)) / f64::from(self.size - i))
            .product::<f64>()
    }

    /// Everything that makes it illegal in `set`.
    pub fn faults(&self, set: &CardSet) -> Vec<Fault> {
        let (rules, cards, skills) = (set.rules(), self.size, self.skills.len() as u32);
        let mut faults: Vec<Fault> = self
            .cards()
            .filter(|&(id, _)| set.card(id).is_none())
            .map(|(id, _)| Fault::MissingCard(id))
            .collect();
        faults.extend(
            self.skills()
                .filter(|&id| set.skill(id).is_none())
                .map(Fault::MissingSkill),
        );
        faults.extend(
            rules
                .min
                .filter(|&min| cards < min)
                .map(|min| Fault::TooFewCards { cards, min }),
        );
        faults.extend(
            rules
                .max
                .filter(|&max| cards > max)
                .map(|max| Fault::TooManyCards { cards, max }),
        );
        for (id, copies) in self.to_base(set.scheme()).cards() {
            let name = || {
                set.card(id)
                    .map_or(id.to_string(), |card| card.name.clone())
            };
            faults.extend(rules.copies.filter(|&max| copies > max).map(|max| {
                Fault::TooManyCopies {
                    name: name(),
                    copies,
                    max,
                }
            }));
        }
        for (card, copies) in self
            .cards()
            .filter_map(|(id, copies)| Some((set.card(id)?, copies)))
        {
            faults.extend(card.owned.filter(|&owned| copies > owned).map(|owned| {
                Fault::NotOwned {
                    name: card.name.clone(),
                    copies,
                    owned,
                }
            }));
        }
        faults.extend(
            rules
                .skills
                .filter(|&max| skills > max)
                .map(|max| Fault::TooManySkills { skills, max }),
        );
        if !set.energies().is_empty()
            && self
                .energy()
                .is_none_or(|place| place >= set.energies().len())
        {
            faults.push(Fault::NoEnergy);
        }
        faults
    }
}
