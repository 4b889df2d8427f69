//! What abilities do.

use super::{
    Cause, Duel, Event, Kind, Piece, Side, Slot,
    state::Unit,
    vocabulary::{Aura, Effect, Rule, Target},
};
use crate::deck::AbilityGroup;

/// No stock of energy, and no gain in attack or defence, goes past this.
const MOST: i32 = 99;

impl Duel {
    pub(super) fn place(&mut self, side: Side, slot: Slot, piece: Piece) {
        self.serial += 1;
        self.player_mut(side).slots[slot] = Some(Unit {
            piece,
            gained: (0, 0),
            damage: 0,
            frozen: false,
            used: false,
            age: self.serial,
        });
    }

    pub(super) fn trigger(
        &mut self,
        side: Side,
        slot: Option<Slot>,
        piece: Piece,
        group: AbilityGroup,
    ) {
        for rule in &self.designs.clone()[piece.design].rules {
            if let Rule::When(when, effect) = *rule
                && when == group
            {
                self.resolve(side, slot, effect, Cause::Ability(piece, group));
            }
        }
    }

    /// Carries out an effect of `side`'s, which comes from the card in `slot` if it has one.
    pub(super) fn resolve(&mut self, side: Side, slot: Option<Slot>, effect: Effect, cause: Cause) {
        let enemy = side.other();
        match effect {
            Effect::Deal(amount, Target::Base) => self.change_health(enemy, -amount, cause),
            Effect::Deal(amount, target) => {
                for ship in self.aim(enemy, slot, target) {
                    self.damage(enemy, ship, amount, cause);
                }
            }
            Effect::Destroy => {
                for ship in self.aim(enemy, None, Target::Strongest) {
                    self.destroy(enemy, ship, cause);
                }
            }
            Effect::Freeze => {
                for ship in self.aim(enemy, None, Target::Strongest) {
                    self.freeze(enemy, ship, cause);
                }
            }
            Effect::Return => {
                for ship in self.aim(enemy, None, Target::Strongest) {
                    self.send_back(enemy, ship, cause);
                }
            }
            Effect::Raze => {
                let newest = Slot::row(Kind::Structure)
                    .filter_map(|slot| Some((self.player(enemy).slots[slot]?.age, slot)))
                    .max();
                if let Some((_, slot)) = newest {
                    self.destroy(enemy, slot, cause);
                }
            }
            Effect::Heal(amount) => self.heal(side, amount, cause),
            Effect::Fortify(amount) => {
                self.player_mut(side).max_health += amount;
                self.player_mut(side).health += amount;
            }
            Effect::Repair(amount) => self.repair(side, amount, cause),
            Effect::Draw(count) => self.draw(side, count, cause),
            Effect::Salvage(count) => (0..count).for_each(|_| self.salvage(side, cause)),
            Effect::Gain(amount, energy) => {
                let energy = energy.unwrap_or(self.player(side).base_energy);
                self.change_energy(side, energy, amount, cause);
            }
            Effect::Drain(amount) => {
                let stocks = self.energy(enemy);
                if let Some(largest) = (0..stocks.len()).max_by_key(|&energy| stocks[energy]) {
                    self.change_energy(enemy, largest, -amount, cause);
                }
            }
            Effect::Launch(count) => self.launch(side, count, cause),
            Effect::Grow(attack, defence) => {
                if slot.is_some() {
                    self.grow(side, slot, (attack, defence), cause);
                }
            }
            Effect::Rally(attack, defence) => self.grow(side, None, (attack, defence), cause),
        }
    }

    /// The enemy ships that `target` means, as seen from `slot`. One that is already wrecked is passed over.
    fn aim(&self, enemy: Side, slot: Option<Slot>, target: Target) -> Vec<Slot> {
        let ships = self
            .ships(enemy)
            .into_iter()
            .filter_map(|ship| Some((ship, self.stats(enemy, ship).filter(|stats| stats.1 > 0)?)));
        let one = match target {
            Target::AllShips => return ships.map(|(ship, _)| ship).collect(),
            Target::Opposite => ships.into_iter().find(|&(ship, _)| Some(ship) == slot),
            Target::Strongest => ships.min_by_key(|&(_, (attack, defence))| (-attack, -defence)),
            Target::Weakest => ships.min_by_key(|&(_, (attack, defence))| (defence, -attack)),
            Target::Base => None,
        };
        one.map(|(ship, _)| ship).into_iter().collect()
    }

    fn freeze(&mut self, side: Side, slot: Slot, cause: Cause) {
        if let Some(unit) = &mut self.players[side as usize].slots[slot] {
            unit.frozen = true;
            self.events.push(Event::Frozen {
                side,
                slot,
                piece: unit.piece,
                cause,
            });
        }
    }

    fn send_back(&mut self, side: Side, slot: Slot, cause: Cause) {
        let Some(Unit { piece, .. }) = self.player_mut(side).slots[slot].take() else {
            return;
        };
        if !piece.is_drone() {
            self.player_mut(side).hand.push(piece);
        }
        self.events.push(Event::Returned {
            side,
            slot,
            piece,
            cause,
        });
    }

    pub(super) fn heal(&mut self, side: Side, amount: i32, cause: Cause) {
        let bonus = |aura| match aura {
            Aura::Healing(more) => more,
            _ => 0,
        };
        let more: i32 = self.auras(side, None).map(bonus).sum();
        self.change_health(side, amount + more, cause);
    }

    fn repair(&mut self, side: Side, amount: i32, cause: Cause) {
        for slot in Slot::row(Kind::Ship) {
            let Some(unit) = &mut self.players[side as usize].slots[slot] else {
                continue;
            };
            let by = unit.damage.min(amount);
            unit.damage -= by;
            if by > 0 {
                self.events.push(Event::Changed {
                    side,
                    slot: Some(slot),
                    by,
                    piece: Some(unit.piece),
                    cause,
                });
            }
        }
    }

    /// With no deck left, a draw costs 1 health, then 2, and so on, so that every duel ends.
    fn draw(&mut self, side: Side, wanted: i32, cause: Cause) {
        let player = self.player_mut(side);
        let count = wanted.min(player.deck.len() as i32);
        for _ in 0..count {
            player.hand.extend(player.deck.pop());
        }
        if count > 0 {
            self.events.push(Event::Drew { side, count, cause });
        }
        for _ in count..wanted {
            self.player_mut(side).fatigue += 1;
            self.change_health(side, -self.player(side).fatigue, Cause::EmptyDeck);
        }
    }

    fn salvage(&mut self, side: Side, cause: Cause) {
        let scrap = self.player(side).scrapyard.iter().copied();
        let ships: Vec<Piece> = scrap
            .filter(|&piece| self.kind(piece) == Kind::Ship)
            .collect();
        if let Some(&piece) = self.rng.pick(&ships) {
            let player = self.player_mut(side);
            player.scrapyard.retain(|&other| other != piece);
            player.hand.push(piece);
            self.events.push(Event::Salvaged { side, piece, cause });
        }
    }

    fn change_energy(&mut self, side: Side, energy: usize, by: i32, cause: Cause) {
        let stock = &mut self.player_mut(side).energy[energy];
        let by = (*stock + by).clamp(0, MOST) - *stock;
        *stock += by;
        if by != 0 {
            self.events.push(Event::EnergyChanged {
                side,
                energy,
                by,
                cause,
            });
        }
    }

    /// Drones go where they block first, and otherwise from the middle out.
    fn launch(&mut self, side: Side, wanted: i32, cause: Cause) {
        let mut empty: Vec<Slot> = Slot::row(Kind::Ship)
            .filter(|&slot| self.player(side).slots[slot].is_none())
            .collect();
        empty.sort_by_key(|&slot| {
            let unopposed = self.player(side.other()).slots[slot].is_none();
            (unopposed, slot.off_center().abs())
        });
        empty.truncate(wanted as usize);
        for &slot in &empty {
            self.place(side, slot, Piece::drone(self.serial));
        }
        if !empty.is_empty() {
            let count = empty.len() as i32;
            self.events.push(Event::Launched { side, count, cause });
        }
    }

    /// Strengthens the unit in `slot`, or with `None` every ship.
    fn grow(
        &mut self,
        side: Side,
        slot: Option<Slot>,
        (attack, defence): (i32, i32),
        cause: Cause,
    ) {
        let is_meant = |other: &Slot| slot.map_or(other.kind() == Kind::Ship, |own| own == *other);
        let mut grew = false;
        for meant in Slot::all().filter(is_meant) {
            if let Some(Unit { gained, .. }) = &mut self.player_mut(side).slots[meant] {
                *gained = (
                    (gained.0 + attack).min(MOST),
                    (gained.1 + defence).min(MOST),
                );
                grew |= meant.kind() == Kind::Ship;
            }
        }
        if grew {
            self.events.push(Event::Grew {
                side,
                slot,
                attack,
                defence,
                cause,
            });
        }
    }
}
