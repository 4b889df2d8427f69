//! Whether the editor is over cards or skills, and what adding and removing mean for each.

use crate::deck::{CardDef, CardSet, Deck, SkillId};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Cards,
    Skills,
}

impl Mode {
    /// A card's copies in the deck, and how many it may have.
    pub fn held(self, card: &CardDef, deck: &Deck, set: &CardSet) -> (u32, Option<u32>) {
        match self {
            Self::Skills => {
                let id = SkillId(card.id.0);
                let copies = deck.skills().any(|own| own == id).into();
                (copies, Some(set.skill(id).is_some().into()))
            }
            Self::Cards => {
                let known = set.card(card.id);
                let allowed = known.map_or(Some(0), |card| set.copies_allowed(card, deck));
                (deck.copies(card.id), allowed)
            }
        }
    }

    /// Why no more of `card` can go in, if none can.
    pub fn obstacle(self, card: &CardDef, deck: &Deck, set: &CardSet) -> Option<String> {
        let (copies, allowed) = self.held(card, deck, set);
        if allowed.is_some_and(|allowed| copies >= allowed) {
            return Some(format!("No more of {} can go in", card.name));
        }
        let most = set.rules().skills.filter(|_| self == Self::Skills)?;
        (deck.skills().len() >= most as usize)
            .then(|| format!("Skills are limited to {most}. Take one out first"))
    }

    /// Adds a copy, or says why not. The first card that needs an energy suggests the base's.
    pub fn add(self, card: &CardDef, deck: &mut Deck, set: &CardSet) -> Result<(), String> {
        if let Some(why) = self.obstacle(card, deck, set) {
            return Err(why);
        }
        let added = match self {
            Self::Skills => deck.add_skill(SkillId(card.id.0)),
            Self::Cards => deck.add(card.id, 1),
        };
        added.map_err(|error| format!("Not added: {error}"))?;
        let energy = set.faction_of(card).and_then(|faction| faction.energy);
        deck.set_energy(deck.energy().or(energy));
        Ok(())
    }

    pub fn remove(self, card: &CardDef, deck: &mut Deck) {
        match self {
            Self::Skills => deck.remove_skill(SkillId(card.id.0)),
            Self::Cards => deck.remove(card.id, 1),
        }
    }
}
