//! A round of a script's game. It is plain data, which any thread can put into its own interpreter.
//!
//! A move that only a bot imagines leaves its result in the interpreter, where the next one finds it. It
//! becomes data only if something asks for that.

mod changes;
mod machines;
mod sending;

use super::{
    Script, ScriptError,
    data::Data,
    fields::{Hook, Shape},
    lua::{Argument, Machine, Standing},
};
use crate::{
    kit::SetCard,
    rules::{Act, Seat},
    table::Card,
};
use machines::Bench;
pub(super) use machines::quietly;
use serde_json::Value;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// The [`Rules`](crate::rules::Rules) of any [`Script`]: one round of its game.
#[derive(Clone)]
pub struct Scripted {
    pub(super) script: Script,
    pub(super) seats: usize,
    pub(super) standing: Standing,
    /// Whether it is in a room, where an error ends only its own match.
    is_online: bool,
    /// Whether `game.conceal` has been at it.
    is_concealed: bool,
    contents: Arc<Contents>,
}

/// One state, with what has been worked out of it so far.
#[derive(Default)]
struct Contents {
    /// It is empty while the state is only in an interpreter.
    data: OnceLock<Data>,
    /// By seat.
    offers: [OnceLock<Vec<Act<SetCard>>>; Seat::MOST],
    /// By a hook's index, the seat and the key of the card that it was asked about.
    answers: Mutex<HashMap<Question, Value>>,
    failure: OnceLock<ScriptError>,
}

type Question = (usize, Option<Seat>, Option<u64>);

impl Contents {
    fn of(data: Data) -> Arc<Self> {
        Arc::new(Self {
            data: data.into(),
            ..Self::default()
        })
    }
}

impl PartialEq for Scripted {
    fn eq(&self, other: &Self) -> bool {
        self.standing == other.standing && self.data() == other.data()
    }
}

impl Scripted {
    pub(super) fn data(&self) -> &Data {
        if self.contents.data.get().is_none() {
            let _ = Bench::with(&self.script, |bench| {
                bench.put_away(&self.script);
                Ok(())
            });
        }
        self.contents.data.get_or_init(Data::default)
    }

    /// Puts other data in the place of this state's.
    pub(super) fn set_data(&mut self, data: Data) {
        let failure = self.error().cloned();
        self.contents = Contents::of(data);
        failure
            .iter()
            .for_each(|error| _ = self.contents.failure.set(error.clone()));
    }

    /// What has gone wrong in this state, or unless it is in a room, anywhere in its script.
    pub(super) fn error(&self) -> Option<&ScriptError> {
        let of_script = self
            .script
            .failure()
            .filter(|_| !self.is_online && !machines::is_quiet());
        self.contents.failure.get().or(of_script)
    }

    pub(super) fn fail(&self, error: ScriptError) {
        if !machines::is_quiet() {
            self.script.report(&error);
        }
        let _ = self.contents.failure.set(error);
    }

    /// Does `work` with this state in the interpreter. After an error the state stands still.
    fn read<T>(
        &self,
        is_trusted: bool,
        work: impl FnOnce(&mut Machine) -> Result<T, ScriptError>,
    ) -> Option<T> {
        if self.error().is_some() {
            return None;
        }
        let worked = Bench::with(&self.script, |bench| {
            bench.hold(self, is_trusted)?;
            work(&mut bench.machine)
        });
        worked.map_err(|error| self.fail(error)).ok()
    }

    pub(super) fn offers(&self, seat: Seat) -> &[Act<SetCard>] {
        let is_asked =
            self.standing.outcome.is_none() && self.standing.turn.is_none_or(|turn| turn == seat);
        let offers = self.contents.offers.get(seat.index());
        let Some(offers) =
            offers.filter(|_| is_asked && seat.index() < self.seats && self.error().is_none())
        else {
            return &[];
        };
        let moves = &self.script.loaded().description.rules.moves;
        offers.get_or_init(|| {
            self.read(true, |machine| machine.moves(moves, seat))
                .unwrap_or_default()
        })
    }

    /// What `hook` gives, if the script has such a function.
    pub(super) fn ask<T: Shape>(
        &self,
        hook: Option<&Hook>,
        arguments: &[Argument<'_>],
    ) -> Option<T> {
        let hook = hook?;
        self.take_answer(
            hook,
            &self.read(false, |machine| machine.ask(hook, arguments))?,
        )
    }

    /// What `hook` gives for a seat, a card, both or neither. It is asked only once.
    pub(super) fn recall<T: Shape>(
        &self,
        hook: Option<&Hook>,
        seat: Option<Seat>,
        card: Option<SetCard>,
    ) -> Option<T> {
        let hook = hook?;
        let question = (hook.index, seat, card.map(|card| card.key()));
        let answers = || {
            self.contents
                .answers
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(answer) = answers().get(&question) {
            return self.take_answer(hook, answer);
        }
        let arguments = seat
            .map(|seat| Argument::Seat(Some(seat)))
            .into_iter()
            .chain(card.map(Argument::Card));
        let answer: Value = self.ask(Some(hook), &Vec::from_iter(arguments))?;
        answers().insert(question, answer.clone());
        self.take_answer(hook, &answer)
    }

    fn take_answer<T: Shape>(&self, hook: &Hook, answer: &Value) -> Option<T> {
        // Its place is needed only for a mistake, and this runs for each action that a bot imagines.
        let read =
            T::read(answer, "").or_else(|_| T::read(answer, &format!("{}'s result", hook.name)));
        read.map_err(|mistake| self.fail_in(hook, mistake.cause))
            .ok()
    }

    pub(super) fn fail_in(&self, hook: &Hook, cause: String) {
        self.fail(self.script.loaded().source.error(hook.line, cause));
    }

    /// Calls a function that should only look, and fails if it changes anything.
    pub(super) fn try_out(&self, hook: Option<&Hook>, arguments: &[Argument<'_>]) {
        let Some(hook) = hook.filter(|_| self.error().is_none()) else {
            return;
        };
        let data = self.data();
        let tried = Bench::carefully(&self.script, false, |machine| {
            machine.load(data, self.seats)?;
            machine.ask(hook, arguments)?;
            changes::check_unchanged(machine, &self.script, hook, data)
        });
        tried.unwrap_or_else(|error| self.fail(error));
    }
}
