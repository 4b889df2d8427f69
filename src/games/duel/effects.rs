//! Strikes, damage and abilities.

use super::{
    Duel, Event, Kind, Piece, Side, Slot,
    state::Unit,
    vocabulary::{Aura, Effect, Rule, Target, Trait},
};
use crate::deck::AbilityGroup;

/// Abilities that set each other off stop after this many wrecks at once.
const MOST_WRECKS: usize = 100;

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
                self.resolve(side, slot, effect);
            }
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

    pub(super) fn resolve(&mut self, side: Side, slot: Option<Slot>, effect: Effect) {
        let enemy = side.other();
        let strongest = |duel: &Self| duel.aim(enemy, None, Target::Strongest).pop();
        match effect {
            Effect::Deal(amount, Target::Base) => self.change_health(enemy, -amount),
            Effect::Deal(amount, target) => self
                .aim(enemy, slot, target)
                .into_iter()
                .for_each(|ship| _ = self.damage(enemy, ship, amount)),
            Effect::Destroy => strongest(self)
                .into_iter()
                .for_each(|ship| self.destroy(enemy, ship)),
            Effect::Freeze => self.with_units(enemy, strongest(self), |unit| unit.frozen = true),
            Effect::Return => {
                let unit =
                    strongest(self).and_then(|ship| self.player_mut(enemy).slots[ship].take());
                self.player_mut(enemy).hand.extend(
                    unit.map(|unit| unit.piece)
                        .filter(|piece| piece.design != 0),
                );
            }
            Effect::Raze => {
                let newest = Slot::row(Kind::Structure)
                    .filter_map(|slot| Some((self.player(enemy).slots[slot]?.age, slot)))
                    .max();
                newest
                    .into_iter()
                    .for_each(|(_, slot)| self.destroy(enemy, slot));
            }
            Effect::Heal(amount) => {
                let more: i32 = self
                    .auras(side, None)
                    .map(|aura| {
                        if let Aura::Healing(more) = aura {
                            more
                        } else {
                            0
                        }
                    })
                    .sum();
                self.change_health(side, amount + more);
            }
            Effect::Fortify(amount) => {
                self.player_mut(side).max_health += amount;
                self.player_mut(side).health += amount;
            }
            Effect::Repair(amount) => {
                for ship in self.ships(side) {
                    let by =
                        self.player(side).slots[ship].map_or(0, |unit| unit.damage.min(amount));
                    self.with_units(side, [ship], |unit| unit.damage -= by);
                    self.events.extend((by > 0).then_some(Event::Changed {
                        side,
                        slot: Some(ship),
                        by,
                    }));
                }
            }
            Effect::Draw(count) => (0..count).for_each(|_| self.draw(side)),
            Effect::Salvage(count) => {
                for _ in 0..count {
                    let ships: Vec<Piece> = self
                        .player(side)
                        .scrapyard
                        .iter()
                        .copied()
                        .filter(|&piece| self.kind(piece) == Kind::Ship)
                        .collect();
                    let (found, player) = (self.rng.pick(&ships).copied(), self.player_mut(side));
                    player.scrapyard.retain(|&piece| Some(piece) != found);
                    player.hand.extend(found);
                }
            }
            Effect::Gain(amount, energy) => {
                let player = self.player_mut(side);
                let stock = &mut player.energy[energy.unwrap_or(player.base_energy)];
                *stock = (*stock + amount).min(99);
            }
            Effect::Drain(amount) => self
                .player_mut(enemy)
                .energy
                .iter_mut()
                .max()
                .into_iter()
                .for_each(|stock| *stock = (*stock - amount).max(0)),
            Effect::Launch(count) => {
                // Drones go where they block first, and otherwise from the middle out.
                let mut empty: Vec<Slot> = Slot::row(Kind::Ship)
                    .filter(|&slot| self.player(side).slots[slot].is_none())
                    .collect();
                empty.sort_by_key(|&slot| {
                    (
                        self.player(enemy).slots[slot].is_none(),
                        slot.off_center().abs(),
                    )
                });
                empty.into_iter().take(count as usize).for_each(|slot| {
                    self.place(
                        side,
                        slot,
                        Piece {
                            key: self.serial,
                            design: 0,
                        },
                    )
                });
            }
            Effect::Grow(attack, defence) => {
                self.with_units(side, slot, |unit| unit.gain(attack, defence))
            }
            Effect::Rally(attack, defence) => {
                self.with_units(side, Slot::row(Kind::Ship), |unit| {
                    unit.gain(attack, defence)
                })
            }
        }
    }

    fn with_units(
        &mut self,
        side: Side,
        slots: impl IntoIterator<Item = Slot>,
        change: impl Fn(&mut Unit),
    ) {
        slots.into_iter().for_each(|slot| {
            self.player_mut(side).slots[slot]
                .iter_mut()
                .for_each(&change)
        });
    }

    /// With no deck left, a draw costs 1 health, then 2, and so on, so that every duel ends.
    fn draw(&mut self, side: Side) {
        let player = self.player_mut(side);
        match player.deck.pop() {
            Some(piece) => player.hand.push(piece),
            None => {
                player.fatigue += 1;
                self.change_health(side, -self.player(side).fatigue);
            }
        }
    }

    fn change_health(&mut self, side: Side, by: i32) {
        let Some(player) = self
            .winner
            .is_none()
            .then(|| &mut self.players[side as usize])
        else {
            return;
        };
        let by = by.clamp(-player.health, player.max_health - player.health);
        player.health += by;
        self.winner = (player.health == 0).then_some(side.other());
        self.events.extend((by != 0).then_some(Event::Changed {
            side,
            slot: None,
            by,
        }));
    }

    /// Returns how much got through the armour.
    fn damage(&mut self, side: Side, slot: Slot, amount: i32) -> i32 {
        let amount = (amount - self.has(side, slot, Trait::Armour)).max(0);
        self.with_units(side, [slot], |unit| unit.damage += amount);
        self.events.extend((amount > 0).then_some(Event::Changed {
            side,
            slot: Some(slot),
            by: -amount,
        }));
        amount
    }

    fn destroy(&mut self, side: Side, slot: Slot) {
        let Some(Unit { piece, .. }) = self.player_mut(side).slots[slot].take() else {
            return;
        };
        self.events.push(Event::Destroyed { side, piece });
        self.trigger(side, Some(slot), piece, AbilityGroup::Exit);
        self.player_mut(side)
            .scrapyard
            .extend(Some(piece).filter(|piece| piece.design != 0));
        for aura in self
            .auras(side, None)
            .filter(|_| slot.kind() == Kind::Ship)
            .collect::<Vec<_>>()
        {
            if let Aura::OnLoss(effect) = aura {
                self.resolve(side, Some(slot), effect);
            }
        }
    }

    /// Destroys ships that have no defence left, and any that fall with them.
    pub(super) fn clear_wrecks(&mut self) {
        for _ in 0..MOST_WRECKS {
            let mut all = [self.active.other(), self.active]
                .into_iter()
                .flat_map(|side| Slot::row(Kind::Ship).map(move |slot| (side, slot)));
            let Some((side, slot)) =
                all.find(|&(side, slot)| self.stats(side, slot).is_some_and(|stats| stats.1 <= 0))
            else {
                break;
            };
            self.destroy(side, slot);
        }
    }

    pub(super) fn strike_all(&mut self) {
        let (side, enemy) = (self.active, self.active.other());
        for slot in Slot::row(Kind::Ship) {
            let frozen = self.player_mut(side).slots[slot]
                .as_mut()
                .is_some_and(|unit| std::mem::take(&mut unit.frozen));
            let Some((attack, _)) = self
                .stats(side, slot)
                .filter(|stats| stats.0 > 0 && !frozen && self.winner.is_none())
            else {
                continue;
            };
            let blocker = self
                .stats(enemy, slot)
                .filter(|_| self.has(side, slot, Trait::Stealth) == 0);
            self.events.push(Event::Struck {
                side,
                slot,
                at_base: blocker.is_none(),
            });
            let dealt = blocker.map_or(attack, |_| self.damage(enemy, slot, attack));
            match blocker {
                None => self.change_health(enemy, -attack),
                Some((_, defence)) => {
                    self.change_health(
                        enemy,
                        -(dealt - defence).max(0) * self.has(side, slot, Trait::Pierce).min(1),
                    );
                    self.damage(side, slot, self.has(enemy, slot, Trait::Thorns));
                }
            }
            for beside in self
                .ships(enemy)
                .into_iter()
                .filter(|ship| ship.column().abs_diff(slot.column()) == 1)
            {
                self.damage(enemy, beside, self.has(side, slot, Trait::Splash));
            }
            if dealt > 0 && self.has(side, slot, Trait::Leech) > 0 {
                self.resolve(side, None, Effect::Heal(1));
            }
            self.clear_wrecks();
        }
    }
}

impl Unit {
    fn gain(&mut self, attack: i32, defence: i32) {
        self.gained = (
            (self.gained.0 + attack).min(99),
            (self.gained.1 + defence).min(99),
        );
    }
}
