//! A duel's state, and what can be read off it.

use super::{
    Cause, Event, Kind, Piece, Side, Slot,
    slot::BySlot,
    vocabulary::{Aura, Design, Rule, Trait},
};
use crate::{
    Rng,
    deck::{AbilityGroup, CardDef, SkillId},
};
use std::sync::Arc;

/// A piece in a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub piece: Piece,
    pub gained: (i32, i32),
    pub damage: i32,
    pub frozen: bool,
    pub used: bool,
    /// How many units arrived before it.
    pub age: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Player {
    pub health: i32,
    pub max_health: i32,
    pub base_energy: usize,
    pub energy: Vec<i32>,
    pub fatigue: i32,
    pub deck: Vec<Piece>,
    pub hand: Vec<Piece>,
    pub scrapyard: Vec<Piece>,
    pub slots: BySlot<Option<Unit>>,
    pub skills: Vec<(Aura, SkillId)>,
    /// Every skill of its deck, those that only change the opening too.
    pub chosen_skills: Arc<[SkillId]>,
}

/// The whole game: pure, seeded, and cheap to clone.
#[derive(Clone, Debug)]
pub struct Duel {
    /// The first is the drone's.
    pub(super) designs: Arc<[Design]>,
    pub(super) players: [Player; 2],
    pub(super) active: Side,
    pub(super) winner: Option<Side>,
    pub(super) rng: Rng,
    /// Counts pieces made and units placed.
    pub(super) serial: u32,
    pub(super) events: Vec<Event>,
}

/// Two duels are equal if they share their cards' designs, as a clone does, and stand alike.
impl PartialEq for Duel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.designs, &other.designs)
            && self.players == other.players
            && (self.active, self.winner, self.serial) == (other.active, other.winner, other.serial)
            && self.rng == other.rng
            && self.events == other.events
    }
}

impl Duel {
    /// Whose turn it is.
    pub fn active(&self) -> Side {
        self.active
    }

    pub(super) fn skills_of(&self, side: Side) -> &[SkillId] {
        &self.player(side).chosen_skills
    }

    /// Who has won.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// A base's health.
    pub fn health(&self, side: Side) -> i32 {
        self.player(side).health
    }

    /// A side's stock of each of the set's energies.
    pub fn energy(&self, side: Side) -> &[i32] {
        &self.player(side).energy
    }

    /// A side's hand.
    pub fn hand(&self, side: Side) -> &[Piece] {
        &self.player(side).hand
    }

    /// A side's pieces on the board, with their slots.
    pub fn board(&self, side: Side) -> impl Iterator<Item = (Slot, Piece)> + '_ {
        let units = Slot::all().zip(&self.player(side).slots);
        units.filter_map(|(slot, unit)| Some((slot, (*unit)?.piece)))
    }

    /// The card that a piece of this duel is.
    pub fn card(&self, piece: Piece) -> &CardDef {
        &self.design(piece).card
    }

    /// Its kind.
    pub fn kind(&self, piece: Piece) -> Kind {
        self.design(piece).kind
    }

    /// What `side` would pay for a piece now. No discount takes a cost below 1.
    pub fn cost(&self, side: Side, piece: Piece) -> i32 {
        let Design { kind, cost, .. } = *self.design(piece);
        let discount = |aura| {
            if let Aura::Discount { kind: of, by, from } = aura
                && of == kind
                && cost >= from
            {
                by
            } else {
                0
            }
        };
        (cost - self.auras(side, None).map(discount).sum::<i32>()).max(cost.min(1))
    }

    /// The attack of the ship in a slot, with all that it has gained.
    pub fn attack(&self, side: Side, slot: Slot) -> Option<i32> {
        self.stats(side, slot).map(|(attack, _)| attack)
    }

    /// The defence that it has left.
    pub fn defence(&self, side: Side, slot: Slot) -> Option<i32> {
        self.stats(side, slot).map(|(_, defence)| defence)
    }

    /// Its attack and defence.
    pub(super) fn stats(&self, side: Side, slot: Slot) -> Option<(i32, i32)> {
        let unit = self.player(side).slots[slot].filter(|_| slot.kind() == Kind::Ship)?;
        let design = self.design(unit.piece);
        let own = (
            design.attack + unit.gained.0,
            design.defence + unit.gained.1 - unit.damage,
        );
        Some(
            self.auras(side, Some(slot))
                .fold(own, |sum, aura| match aura {
                    Aura::Boost {
                        attack,
                        defence,
                        costs,
                    } if (costs.0..=costs.1).contains(&design.cost) => {
                        (sum.0 + attack, sum.1 + defence)
                    }
                    _ => sum,
                }),
        )
    }

    pub(super) fn player(&self, side: Side) -> &Player {
        &self.players[side as usize]
    }

    pub(super) fn player_mut(&mut self, side: Side) -> &mut Player {
        &mut self.players[side as usize]
    }

    pub(super) fn design(&self, piece: Piece) -> &Design {
        &self.designs[piece.design]
    }

    /// The slots that have a ship.
    pub(super) fn ships(&self, side: Side) -> Vec<Slot> {
        Slot::row(Kind::Ship)
            .filter(|&slot| self.player(side).slots[slot].is_some())
            .collect()
    }

    /// The auras of a side's skills and of its cards, but for the one in slot `except`.
    pub(super) fn auras(
        &self,
        side: Side,
        except: Option<Slot>,
    ) -> impl Iterator<Item = Aura> + '_ {
        self.auras_by_source(side, except).map(|(aura, _)| aura)
    }

    /// The same, each with the card or the skill that gives it.
    pub(super) fn auras_by_source(
        &self,
        side: Side,
        except: Option<Slot>,
    ) -> impl Iterator<Item = (Aura, Cause)> + '_ {
        let others = self
            .board(side)
            .filter(move |&(slot, _)| Some(slot) != except);
        let of_cards = others.flat_map(|(_, piece)| {
            let rules = self.design(piece).rules.iter();
            rules.filter_map(move |rule| match *rule {
                Rule::Aura(aura) => Some((aura, Cause::Ability(piece, AbilityGroup::Aura))),
                _ => None,
            })
        });
        let skills = self.player(side).skills.iter();
        of_cards.chain(skills.map(|&(aura, skill)| (aura, Cause::Skill(skill))))
    }

    /// How much of a trait the ship in a slot has.
    pub(super) fn has(&self, side: Side, slot: Slot, wanted: Trait) -> i32 {
        let rules = self.player(side).slots[slot]
            .iter()
            .flat_map(|unit| &self.design(unit.piece).rules);
        let own = rules.map(|rule| {
            if let Rule::Has(has, amount) = *rule
                && has == wanted
            {
                amount
            } else {
                0
            }
        });
        let lent = self.auras(side, Some(slot)).map(|aura| {
            if let Aura::Armour(amount) = aura
                && wanted == Trait::Armour
            {
                amount
            } else {
                0
            }
        });
        own.chain(lent).sum()
    }
}
