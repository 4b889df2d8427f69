//! Dealing a script's round, and making a move in it.

use super::{Bench, Contents, Scripted};
use crate::{
    Rng,
    kit::{SetCard, card_words},
    rules::{Act, Deal, Seat, Turn},
    script::{
        Script, ScriptError, ScriptOptions,
        data::Data,
        fields::Hook,
        lua::{Happening, Machine, Standing},
    },
    table::Card,
};
use serde_json::json;
use std::{collections::BTreeSet, sync::Arc};

/// A state that counts, with all that the rules say of it.
struct Settled {
    data: Data,
    standing: Standing,
    /// For each seat that is asked.
    offers: Vec<(Seat, Vec<Act<SetCard>>)>,
}

impl Scripted {
    /// Deals the round after `last`, or the first.
    pub(in crate::script) fn dealt(
        last: Option<&Self>,
        deal: &mut Deal<'_, ScriptOptions>,
    ) -> Self {
        let (script, seats) = (&deal.options.script, deal.seats);
        let mut state = Self {
            script: script.clone(),
            seats,
            standing: Standing::default(),
            is_online: deal.is_online,
            is_concealed: false,
            contents: Contents::of(Data::default()),
        };
        if state.error().is_some() {
            return state;
        }
        let hook = &script.loaded().description.rules.deal;
        let last = last.filter(|_| script.loaded().carries_on).map(Self::data);
        let told = json!({
            "seats": seats, "round": deal.round + 1, "totals": deal.totals,
            "options": deal.options.values, "is_online": deal.is_online,
        });
        let dealt = Bench::carefully(script, true, |machine| {
            let mut rng = deal.rng.clone();
            last.iter().try_for_each(|last| machine.load(last, seats))?;
            let happenings =
                machine.deal(hook, &told, seats, last.is_some(), deal.swaps, &mut rng)?;
            Ok((settle(machine, script, hook, seats, &happenings)?, rng))
        });
        match dealt {
            Ok((settled, rng)) => {
                state.take_up(settled);
                deal.rng = rng;
            }
            Err(error) => state.fail(error),
        }
        state
    }

    /// Makes a move that was offered, with `hook`.
    pub(in crate::script) fn make_move(
        &mut self,
        hook: &Hook,
        seat: Seat,
        act: &Act<SetCard>,
        turn: &mut Turn<Self>,
    ) -> Result<(), ScriptError> {
        let made = match turn.is_watched() {
            true => self.move_for_real(hook, seat, act, turn),
            false => self.move_in_place(hook, seat, act, turn.rng()),
        };
        made.inspect_err(|error| self.fail(error.clone()))
    }

    fn move_for_real(
        &mut self,
        hook: &Hook,
        seat: Seat,
        act: &Act<SetCard>,
        turn: &mut Turn<Self>,
    ) -> Result<(), ScriptError> {
        let (script, before, chance) = (&self.script, self.data(), turn.rng().clone());
        let (settled, happenings, rng) = Bench::carefully(script, true, |machine| {
            let mut rng = chance.clone();
            machine.load(before, self.seats)?;
            let happenings = machine.make_move(hook, seat, act, &mut rng, true)?;
            Ok((
                settle(machine, script, hook, self.seats, &happenings)?,
                happenings,
                rng,
            ))
        })?;
        if let Some(card) = lost_card(before, &happenings, &settled.data) {
            let cause = format!(
                "after {}, {} is in no pile. Put it in one, or if it leaves the game, use pile:destroy(card)",
                hook.name,
                card_words(card.name())
            );
            return Err(script.loaded().source.error(hook.line, cause));
        }
        *turn.rng() = rng;
        for happening in happenings {
            match happening {
                Happening::Told(seat, text) => turn.tell(seat, text),
                Happening::Cued(name, at, amount) => turn.cue(name, at, amount),
                Happening::Shuffled(cards) => turn.forget(&cards),
                Happening::Revealed(card) => turn.reveal(&card),
                Happening::Created(card) => turn.create(&card),
                Happening::Destroyed(card) => turn.destroy(&card),
                Happening::Paused(data) => turn.pause(&Self {
                    contents: Contents::of(data),
                    ..self.clone()
                }),
            }
        }
        self.take_up(settled);
        Ok(())
    }

    fn move_in_place(
        &mut self,
        hook: &Hook,
        seat: Seat,
        act: &Act<SetCard>,
        rng: &mut Rng,
    ) -> Result<(), ScriptError> {
        let (script, contents) = (&self.script, Arc::<Contents>::default());
        self.standing = Bench::with(script, |bench| {
            bench.hold(self, true)?;
            if Arc::strong_count(&self.contents) > 1 {
                bench.put_away(script);
            }
            bench.now_holds(&contents);
            bench.machine.make_move(hook, seat, act, rng, false)?;
            bench
                .machine
                .standing(&script.loaded().description.rules.outcome, hook)
        })?;
        self.contents = contents;
        Ok(())
    }

    fn take_up(&mut self, settled: Settled) {
        (self.standing, self.contents) = (settled.standing, Contents::of(settled.data));
        for (seat, offers) in settled.offers {
            let _ = self.contents.offers[seat.index()].set(offers);
        }
    }

    /// Has `hook` wipe what `viewer` may not know.
    pub(in crate::script) fn conceal_by(&mut self, hook: &Hook, viewer: Option<Seat>) {
        if !std::mem::replace(&mut self.is_concealed, true) {
            self.rewrite(hook, viewer, &mut Rng::new(0));
        }
    }

    /// Has `hook`, if there is one, make up what was wiped.
    pub(in crate::script) fn imagine_by(
        &mut self,
        hook: Option<&Hook>,
        viewer: Option<Seat>,
        rng: &mut Rng,
    ) {
        self.is_concealed = false;
        hook.into_iter()
            .for_each(|hook| self.rewrite(hook, viewer, rng));
    }

    /// Lets `hook` change the state, but not the size of any pile. If it fails only the piles are left, so that nothing leaks.
    fn rewrite(&mut self, hook: &Hook, viewer: Option<Seat>, rng: &mut Rng) {
        let (before, chance) = (self.data().clone(), Rng::new(rng.next_u64()));
        let sizes = |data: &Data| {
            Vec::from_iter(
                data.piles
                    .iter()
                    .map(|pile| (pile.info.name, pile.cards.len())),
            )
        };
        let after = self.error().cloned().map_or(Ok(()), Err).and_then(|()| {
            Bench::carefully(&self.script, false, |machine| {
                machine.load(&before, self.seats)?;
                machine.change(hook, viewer, &mut chance.clone())?;
                let after = machine.save(hook, &[])?;
                let changed = || {
                    self.script.loaded().source.error(
                        hook.line,
                        format_args!("{} changes how many cards a pile has", hook.name),
                    )
                };
                Some(after)
                    .filter(|after| sizes(after) == sizes(&before))
                    .ok_or_else(changed)
            })
        });
        match after {
            Ok(after) => self.set_data(after),
            Err(error) => {
                self.set_data(Data {
                    rest: Arc::default(),
                    ..before
                });
                self.fail(error);
            }
        }
    }
}

/// Takes the state that `last` has left in `machine`, and finds any mistake that the rules make in it.
fn settle(
    machine: &mut Machine,
    script: &Script,
    last: &Hook,
    seats: usize,
    happenings: &[Happening],
) -> Result<Settled, ScriptError> {
    let rules = &script.loaded().description.rules;
    let data = machine.save(last, happenings)?;
    let standing = machine.standing(&rules.outcome, last)?;
    let is_asked =
        |&seat: &Seat| standing.outcome.is_none() && standing.turn.is_none_or(|turn| turn == seat);
    let mut offers = Vec::new();
    for seat in Seat::all(seats).filter(is_asked) {
        offers.push((seat, machine.moves(&rules.moves, seat)?));
    }
    let looking = Hook {
        name: "game.moves or game.outcome".into(),
        ..rules.moves.clone()
    };
    if machine.save(&looking, &[])? != data {
        return Err(only_looks(script, &looking));
    }
    machine.check_frozen(&Hook {
        name: format!("{}, or else {},", last.name, looking.name),
        ..last.clone()
    })?;
    if standing.outcome.is_none() && offers.iter().all(|(_, offers)| offers.is_empty()) {
        let offered = match standing.turn {
            Some(seat) => format!("no move to seat {}, whose turn it is", seat.index() + 1),
            None => "no seat a move".into(),
        };
        let cause = format!(
            "the game is stuck after {}: game.moves offers {offered}, and game.outcome does not end the round",
            last.name
        );
        return Err(script.loaded().source.error(rules.moves.line, cause));
    }
    Ok(Settled {
        data,
        standing,
        offers,
    })
}

/// Refuses `hook` if the state in `machine` is no longer `data`, or if anything else has changed.
pub(super) fn check_unchanged(
    machine: &mut Machine,
    script: &Script,
    hook: &Hook,
    data: &Data,
) -> Result<(), ScriptError> {
    machine.check_frozen(hook)?;
    match machine.save(hook, &[])? == *data {
        true => Ok(()),
        false => Err(only_looks(script, hook)),
    }
}

fn only_looks(script: &Script, hook: &Hook) -> ScriptError {
    let cause = format!(
        "{} changes the state, which only game.deal and game.on's functions may do",
        hook.name
    );
    script.loaded().source.error(hook.line, cause)
}

/// A card that was there `before` a move or was made in it, and is neither there `after` it nor destroyed.
fn lost_card(before: &Data, happenings: &[Happening], after: &Data) -> Option<SetCard> {
    let mut expected: BTreeSet<SetCard> = before.cards().collect();
    for happening in happenings {
        match happening {
            Happening::Created(card) => _ = expected.insert(*card),
            Happening::Destroyed(card) => _ = expected.remove(card),
            _ => {}
        }
    }
    after.cards().for_each(|card| _ = expected.remove(&card));
    expected.first().copied()
}
