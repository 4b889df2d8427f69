//! Setting up, taking turns and paying.

use super::{
    Cause, Duel, Event, Kind, Piece, Side, Slot,
    state::Player,
    vocabulary::{Design, Effect, Rule, modifier},
};
use crate::{
    Rng,
    deck::{AbilityGroup, CardSet, Deck, Fault},
};

const HEALTH: i32 = 25;
const OPENING_HAND: i32 = 5;

/// Something that the active side does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Plays a card from the hand: into an empty slot, or with `None` if it is an action.
    Play(Piece, Option<Slot>),
    /// Uses the activated ability of the card in a slot, once a turn.
    Activate(Slot),
    /// Ships strike, and the other side's turn begins.
    EndTurn,
}

/// Why an action was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its words")]
pub enum Refusal {
    #[error("The duel is over")]
    Over,
    #[error("That card is not in your hand")]
    NotInHand,
    #[error("That needs {0} more energy of its kind")]
    TooCostly(i32),
    #[error("That card needs an empty slot of its own row")]
    WrongSlot,
    #[error("That card has nothing to activate")]
    NothingToActivate,
    #[error("That was already used this turn")]
    AlreadyUsed,
}

/// Why a duel cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum SetupError {
    /// The deck of `side` has a `fault`.
    #[error("The deck is illegal. {fault}")]
    #[non_exhaustive]
    Illegal { side: Side, fault: Fault },
    /// The card or skill `name` is outside the duel's vocabulary, and `why`.
    #[error(
        "{} cannot be duelled with: {}",
        crate::printable(name),
        crate::printable(why)
    )]
    #[non_exhaustive]
    Unsupported { name: String, why: String },
}

impl Duel {
    /// Shuffles and deals the first side's deck and the second's, and begins the first turn.
    pub fn new(set: &CardSet, decks: [&Deck; 2], seed: u64) -> Result<Self, SetupError> {
        let (mut designs, mut rng, mut serial) = (vec![Design::drone()], Rng::new(seed), 0);
        let (mut players, mut openings) = (<[Player; 2]>::default(), Vec::new());
        for ((deck, player), side) in decks.into_iter().zip(&mut players).zip(Side::BOTH) {
            if let Some(fault) = deck.faults(set).into_iter().next() {
                return Err(SetupError::Illegal { side, fault });
            }
            for (card, copies) in deck
                .cards()
                .filter_map(|(id, copies)| Some((set.card(id)?, copies)))
            {
                player
                    .deck
                    .extend((serial..serial + copies).map(|key| Piece {
                        key,
                        design: designs.len(),
                    }));
                designs.push(
                    Design::new(card, set).map_err(|why| SetupError::Unsupported {
                        name: card.name.clone(),
                        why,
                    })?,
                );
                serial += copies;
            }
            rng.shuffle(&mut player.deck);
            (player.health, player.max_health) = (HEALTH, HEALTH);
            player.chosen_skills = deck.skills().collect();
            (player.base_energy, player.energy) = (
                deck.energy()
                    .filter(|&place| place < set.energies().len())
                    .unwrap_or(0),
                vec![0; set.energies().len().max(1)],
            );
            openings.extend([
                (side, Effect::Draw(OPENING_HAND), Cause::Turn),
                (side, Effect::Gain(1 + side as i32, None), Cause::Turn),
            ]);
            for (skill, text) in deck
                .skills()
                .filter_map(|id| set.skill(id))
                .flat_map(|skill| skill.modifiers.iter().map(move |text| (skill, text)))
            {
                match modifier(text, set) {
                    Some(Rule::Aura(aura)) => player.skills.push((aura, skill.id)),
                    Some(Rule::When(_, effect)) => {
                        openings.push((side, effect, Cause::Skill(skill.id)))
                    }
                    _ => {
                        return Err(SetupError::Unsupported {
                            name: skill.name.clone(),
                            why: format!("`{text}` is not a known modifier"),
                        });
                    }
                }
            }
        }
        let mut duel = Self {
            designs: designs.into(),
            players,
            active: Side::First,
            winner: None,
            rng,
            serial,
            events: Vec::new(),
        };
        openings
            .into_iter()
            .for_each(|(side, effect, cause)| duel.resolve(side, None, effect, cause));
        duel.begin_turn();
        Ok(duel)
    }

    /// Every action that [`apply`](Self::apply) would accept.
    pub fn legal(&self) -> Vec<Action> {
        let slots = || Slot::all().map(Some).chain([None]);
        let affordable = self
            .hand(self.active)
            .iter()
            .filter(|&&piece| self.may_afford(piece).is_ok());
        let plays =
            affordable.flat_map(|&piece| slots().map(move |slot| Action::Play(piece, slot)));
        plays
            .chain(slots().flatten().map(Action::Activate))
            .chain([Action::EndTurn])
            .filter(|&action| self.check(action).is_ok())
            .collect()
    }

    /// Whether [`apply`](Self::apply) would accept `action`, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let player = self.player(self.active);
        match action {
            _ if self.winner.is_some() => Err(Refusal::Over),
            Action::Play(piece, _) if !player.hand.contains(&piece) => Err(Refusal::NotInHand),
            Action::Play(piece, slot) => {
                self.may_afford(piece)?;
                let kind = self.kind(piece);
                slot.map_or(kind == Kind::Action, |slot| {
                    slot.kind() == kind && player.slots[slot].is_none()
                })
                .then_some(())
                .ok_or(Refusal::WrongSlot)
            }
            Action::Activate(slot) => {
                let unit = player.slots[slot].ok_or(Refusal::NothingToActivate)?;
                let (cost, _) = self
                    .design(unit.piece)
                    .activated()
                    .ok_or(Refusal::NothingToActivate)?;
                if unit.used {
                    Err(Refusal::AlreadyUsed)
                } else {
                    self.may_pay(cost, unit.piece)
                }
            }
            Action::EndTurn => Ok(()),
        }
    }

    /// Carries out `action` for the active side, and returns what came of it.
    pub fn apply(&mut self, action: Action) -> Result<&[Event], Refusal> {
        self.apply_in_steps(action, |_| {})?;
        Ok(&self.events)
    }

    /// Carries out `action`, and lets `watch` see the duel after each step: a card's being paid
    /// for, each strike, and the end.
    pub(super) fn apply_in_steps(
        &mut self,
        action: Action,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), Refusal> {
        self.check(action)?;
        self.events.clear();
        let side = self.active;
        match action {
            Action::Play(piece, slot) => {
                self.pay(self.cost(side, piece), piece);
                self.events.push(Event::Used {
                    side,
                    piece,
                    activated: false,
                });
                self.player_mut(side).hand.retain(|&held| held != piece);
                match slot {
                    Some(slot) => self.place(side, slot, piece),
                    None => self.player_mut(side).scrapyard.push(piece),
                }
                watch(self);
                self.trigger(side, slot, piece, AbilityGroup::Entry);
            }
            Action::Activate(slot) => {
                let unit = self.players[side as usize].slots[slot]
                    .as_mut()
                    .ok_or(Refusal::NothingToActivate)?;
                unit.used = true;
                let piece = unit.piece;
                let (cost, effect) = self
                    .design(piece)
                    .activated()
                    .ok_or(Refusal::NothingToActivate)?;
                self.pay(cost, piece);
                self.events.push(Event::Used {
                    side,
                    piece,
                    activated: true,
                });
                watch(self);
                let cause = Cause::Ability(piece, AbilityGroup::Activated);
                self.resolve(side, Some(slot), effect, cause);
            }
            Action::EndTurn => {
                self.strike_all(&mut watch);
                self.active = side.other();
                self.begin_turn();
            }
        }
        self.clear_wrecks();
        watch(self);
        Ok(())
    }

    /// The text of an ability that `action` would spend for nothing: one with no enemy to aim at,
    /// or the first if none would do anything. Playing a ship or a structure wastes nothing.
    pub fn wasted_ability(&self, action: Action) -> Option<&str> {
        let (piece, slot, group) = match action {
            Action::Play(piece, None) => (piece, None, AbilityGroup::Entry),
            Action::Activate(slot) => {
                let unit = self.player(self.active).slots[slot]?;
                (unit.piece, Some(slot), AbilityGroup::Activated)
            }
            _ => return None,
        };
        let design = self.design(piece);
        let mut idle = Vec::new();
        let mut does_something = false;
        for (rule, ability) in design.rules.iter().zip(&design.card.abilities) {
            if let Rule::When(_, effect) | Rule::Activated(_, effect) = *rule
                && ability.group == group
            {
                let mut trial = self.clone();
                trial.events.clear();
                trial.resolve(self.active, slot, effect, Cause::Ability(piece, group));
                if trial.events.is_empty() {
                    idle.push((effect, ability.text.as_str()));
                } else {
                    does_something = true;
                }
            }
        }
        idle.into_iter()
            .find(|(effect, _)| effect.needs_enemy_card() || !does_something)
            .map(|(_, text)| text)
    }

    fn begin_turn(&mut self) {
        let side = self.active;
        if self.winner.is_none() {
            self.events.push(Event::TurnBegan { side });
        }
        self.resolve(side, None, Effect::Gain(1, None), Cause::Turn);
        self.resolve(side, None, Effect::Draw(1), Cause::Turn);
        self.player_mut(side)
            .slots
            .iter_mut()
            .flatten()
            .for_each(|unit| unit.used = false);
        for (slot, piece) in self.board(side).collect::<Vec<_>>() {
            self.trigger(side, Some(slot), piece, AbilityGroup::Automatic);
        }
    }

    pub(super) fn may_afford(&self, piece: Piece) -> Result<(), Refusal> {
        self.may_pay(self.cost(self.active, piece), piece)
    }

    fn may_pay(&self, cost: i32, piece: Piece) -> Result<(), Refusal> {
        let stocks = self.energy(self.active);
        let short = cost
            - self
                .design(piece)
                .energy
                .map_or(stocks.iter().sum(), |energy| stocks[energy]);
        if short > 0 {
            Err(Refusal::TooCostly(short))
        } else {
            Ok(())
        }
    }

    /// A neutral card is paid for first with energy that no card in the hand needs, then with the most plentiful.
    fn pay(&mut self, cost: i32, piece: Piece) {
        let side = self.active;
        for _ in 0..cost {
            let stocks = self.energy(side);
            let unneeded = |energy| {
                self.hand(side)
                    .iter()
                    .all(|&held| self.design(held).energy != Some(energy))
            };
            let spare = (0..stocks.len())
                .filter(|&energy| stocks[energy] > 0)
                .max_by_key(|&energy| (unneeded(energy), stocks[energy]));
            if let Some(energy) = self.design(piece).energy.or(spare) {
                self.player_mut(side).energy[energy] -= 1;
            }
        }
    }
}
