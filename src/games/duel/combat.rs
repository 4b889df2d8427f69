//! Strikes, damage and wrecks.

use super::{
    Cause, Duel, Event, Kind, Side, Slot,
    state::Unit,
    vocabulary::{Aura, Trait},
};
use crate::deck::AbilityGroup;

/// Abilities that set each other off stop after this many wrecks at once.
const MOST_WRECKS: usize = 100;

impl Duel {
    /// Each of the active side's ships strikes in turn, and `watch` sees the duel after each.
    pub(super) fn strike_all(&mut self, mut watch: impl FnMut(&Self)) {
        for slot in Slot::row(Kind::Ship) {
            self.strike(slot);
            watch(self);
        }
    }

    fn strike(&mut self, slot: Slot) {
        let side = self.active;
        let enemy = side.other();
        let Some(unit) = &mut self.player_mut(side).slots[slot] else {
            return;
        };
        let piece = unit.piece;
        if std::mem::take(&mut unit.frozen) {
            self.events.push(Event::Thawed { side, slot, piece });
            return;
        }
        let attack = self.attack(side, slot).unwrap_or(0);
        if attack <= 0 || self.winner.is_some() {
            return;
        }
        let blocker = self.player(enemy).slots[slot]
            .zip(self.defence(enemy, slot))
            .filter(|_| self.has(side, slot, Trait::Stealth) == 0);
        self.events.push(Event::Struck {
            side,
            slot,
            at_base: blocker.is_none(),
        });
        let mut dealt = attack;
        if let Some((blocker, defence)) = blocker {
            dealt = self.damage(enemy, slot, attack, Cause::Strike(piece));
            if self.has(side, slot, Trait::Pierce) > 0 {
                self.change_health(enemy, -(dealt - defence).max(0), Cause::Pierce(piece));
            }
            let thorns = self.has(enemy, slot, Trait::Thorns);
            self.damage(side, slot, thorns, Cause::Thorns(blocker.piece));
        } else {
            self.change_health(enemy, -attack, Cause::Strike(piece));
        }
        let splash = self.has(side, slot, Trait::Splash);
        for beside in self.ships(enemy) {
            if beside.column().abs_diff(slot.column()) == 1 {
                self.damage(enemy, beside, splash, Cause::Splash(piece));
            }
        }
        if dealt > 0 && self.has(side, slot, Trait::Leech) > 0 {
            self.heal(side, 1, Cause::Leech(piece));
        }
        self.clear_wrecks();
    }

    pub(super) fn change_health(&mut self, side: Side, by: i32, cause: Cause) {
        if self.winner.is_some() {
            return;
        }
        let player = self.player_mut(side);
        let by = by.clamp(-player.health, player.max_health - player.health);
        player.health += by;
        self.winner = (player.health == 0).then_some(side.other());
        if by != 0 {
            self.events.push(Event::Changed {
                side,
                slot: None,
                by,
                piece: None,
                cause,
            });
        }
    }

    /// Returns how much got through the armour.
    pub(super) fn damage(&mut self, side: Side, slot: Slot, amount: i32, cause: Cause) -> i32 {
        let absorbed = self.has(side, slot, Trait::Armour).min(amount);
        let Some(unit) = &mut self.player_mut(side).slots[slot] else {
            return 0;
        };
        let piece = unit.piece;
        let dealt = amount - absorbed;
        unit.damage += dealt;
        if dealt > 0 {
            self.events.push(Event::Changed {
                side,
                slot: Some(slot),
                by: -dealt,
                piece: Some(piece),
                cause,
            });
        }
        if absorbed > 0 {
            self.events.push(Event::Absorbed {
                side,
                slot,
                piece,
                amount: absorbed,
                cause,
            });
        }
        dealt
    }

    pub(super) fn destroy(&mut self, side: Side, slot: Slot, cause: Cause) {
        let Some(Unit { piece, .. }) = self.player_mut(side).slots[slot].take() else {
            return;
        };
        self.events.push(Event::Destroyed {
            side,
            piece,
            slot,
            cause,
        });
        self.trigger(side, Some(slot), piece, AbilityGroup::Exit);
        if !piece.is_drone() {
            self.player_mut(side).scrapyard.push(piece);
        }
        if slot.kind() != Kind::Ship {
            return;
        }
        for (aura, source) in self.auras_by_source(side, None).collect::<Vec<_>>() {
            if let Aura::OnLoss(effect) = aura {
                self.resolve(side, Some(slot), effect, source);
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
                all.find(|&(side, slot)| self.defence(side, slot).is_some_and(|left| left <= 0))
            else {
                break;
            };
            self.destroy(side, slot, Cause::NoDefence);
        }
    }
}
