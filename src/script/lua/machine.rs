//! One script in one interpreter, with one state in it at a time.

use super::{
    card_tables::CardTables,
    interpreter::{Interpreter, Stop, warm_up},
    loading::to_lua,
    natives::{natives, offer},
    world::{Happening, World, seat_value, text_in},
};
use crate::{
    Rng,
    kit::{SetCard, card_words},
    rules::{Act, Outcome, Seat},
    script::{
        cards::Deck,
        data::Data,
        description::{Description, RuleHooks},
        error::{ScriptError, Source},
        fields::Hook,
        results::read_outcome,
        words::kept,
    },
    table::Card,
};
use omnilua::{FromLua, Function, IntoLua, Table, Value};
use serde_json::{Value as Json, json};
use std::{cell::RefCell, rc::Rc, sync::Arc};

const PRELUDE: &str = include_str!("prelude.lua");

type Ran<T> = Result<T, ScriptError>;

/// What a function is given after the state.
#[derive(Clone, Copy)]
pub(in crate::script) enum Argument<'a> {
    /// With none it is nil.
    Seat(Option<Seat>),
    Card(SetCard),
    Cards(&'a [SetCard]),
    Data(&'a Json),
    /// An act's verb, and then its parts.
    Act(&'a Act<SetCard>),
}

/// Whose turn it is, or how the round has ended.
#[derive(Clone, Default, PartialEq)]
pub(in crate::script) struct Standing {
    pub turn: Option<Seat>,
    pub outcome: Option<Outcome>,
}

pub(in crate::script) struct Machine {
    interpreter: Interpreter,
    world: Rc<RefCell<World>>,
    source: Arc<Source>,
    /// What the prelude has returned.
    engine: Table,
    /// By a hook's index.
    functions: Vec<Function>,
    offer: Function,
}

/// Reading a script.
impl Machine {
    /// Call this on a thread before keeping a machine there, so that the machine is dropped first.
    pub fn prepare_thread() {
        warm_up();
    }

    /// Runs `source`, and returns what it says of its game.
    pub fn open(source: &Arc<Source>, may_print: bool) -> Ran<(Self, Json)> {
        let at_first_line = |stop: Stop| source.error(stop.line.unwrap_or(1), stop.cause);
        Self::run_source(source, may_print).map_err(at_first_line)
    }

    fn run_source(source: &Arc<Source>, may_print: bool) -> Result<(Self, Json), Stop> {
        let (interpreter, world) = (Interpreter::new()?, Rc::<RefCell<World>>::default());
        let lua = &interpreter.lua;
        let prelude = lua.load(PRELUDE).set_name("=felt").into_function()?;
        let engine = interpreter.call(&prelude, vec![Value::Table(natives(lua, &world)?)])?;
        let engine = Table::from_lua(engine, lua)?;
        world.borrow_mut().known.pile_metatable = Some(engine.get("pile_meta")?);

        world.borrow_mut().may_print = may_print;
        interpreter.call(&interpreter.compile(&source.text)?, Vec::new())?;
        world.borrow_mut().may_print = false;
        let game = interpreter.call(&engine.get("game")?, Vec::new())?;
        if matches!(game, Value::Nil) {
            return Err(
                "there is no game here. Begin with: local game = felt.game { name = \"My Game\" }"
                    .to_owned()
                    .into(),
            );
        }
        let mut functions = Vec::new();
        let description = world.borrow().copy_description(&game, &mut |function| {
            functions.push(function.clone());
            json!({"#function": [functions.len() - 1, interpreter.figure_of(function, "linedefined")]})
        })?;
        let machine = Self {
            offer: offer(lua, &world)?,
            interpreter,
            world,
            source: source.clone(),
            engine,
            functions,
        };
        Ok((machine, description))
    }

    /// Gives it the cards and the verbs that were read from its description, and lets nothing change from here on.
    pub fn prepare(&mut self, description: &Description, deck: &Deck) -> Ran<()> {
        let prepared = self
            .define_cards(deck)
            .and_then(|()| self.freeze(description));
        prepared.map_err(|stop| self.source.error(stop.line.unwrap_or(1), stop.cause))?;
        self.check_parameters(description)
    }

    /// Refuses functions whose parameters would be given the wrong things.
    fn check_parameters(&self, description: &Description) -> Ran<()> {
        let RuleHooks {
            deal,
            moves,
            outcome,
            ..
        } = &description.rules;
        let hooks = [deal, moves, outcome]
            .into_iter()
            .chain(description.verbs.iter().map(|verb| &verb.hook));
        for hook in hooks {
            let name = |place| {
                self.interpreter
                    .parameter_of(&self.functions[hook.index], place)
            };
            let cause = match (name(1).as_deref(), name(2).as_deref()) {
                (Some("self"), _) => "is written with a colon, and needs a dot",
                (_, Some("offer" | "card")) => {
                    "is given the seat after the state, so it begins (state, seat, …)"
                }
                _ => continue,
            };
            return Err(self
                .source
                .error(hook.line, format_args!("{} {cause}", hook.name)));
        }
        Ok(())
    }

    fn define_cards(&self, deck: &Deck) -> Result<(), Stop> {
        let lua = &self.interpreter.lua;
        let rows = to_lua(lua, deck.rows.as_ref().unwrap_or(&Json::Null), &[])?;
        let words = deck.cards.each().map(|card| card_words(card.name()));
        let words: Vec<String> = words.chain(["a card".into()]).collect();
        let metatables = self.interpreter.call(
            &self.engine.get("define_cards")?,
            vec![rows, words.into_lua(lua)?],
        )?;
        let copies = |card: SetCard| (card, card.def().and_then(|def| def.owned).unwrap_or(1));
        let mut world = self.world.borrow_mut();
        world.cards = CardTables::new(Vec::from_lua(metatables, lua)?);
        world.known.kinds = deck.cards.each().map(copies).collect();
        Ok(())
    }

    fn freeze(&self, description: &Description) -> Result<(), Stop> {
        let tables = self
            .interpreter
            .call(&self.engine.get("freeze")?, Vec::new())?;
        let tables = Vec::<Table>::from_lua(tables, &self.interpreter.lua)?;
        let known = &mut self.world.borrow_mut().known;
        known.constants = tables
            .iter()
            .map(Table::to_pointer)
            .collect::<Result<_, _>>()?;
        known.verbs = description
            .verbs
            .iter()
            .map(|verb| (verb.word, verb.style.manner))
            .collect();
        known.cues = description
            .looks
            .cues
            .0
            .iter()
            .map(|(name, _)| kept(name))
            .collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn let_print(&self, may_print: bool) {
        self.world.borrow_mut().may_print = may_print;
    }

    pub fn parameters_of(&self, hook: &Hook) -> usize {
        self.interpreter
            .figure_of(&self.functions[hook.index], "nparams")
    }
}

/// The state in it. A mistake is laid at the line of the hook that is given, unless Lua knows a better one.
impl Machine {
    /// Puts a state for `seats` in it.
    pub fn load(&mut self, data: &Data, seats: usize) -> Ran<()> {
        let mut world = self.world.borrow_mut();
        let state = world.load(&self.interpreter.lua, data);
        world.state = Some(state.map_err(|error| self.source.error(1, error))?);
        world.seats = seats;
        Ok(())
    }

    /// The state, as `hook` has left it after shuffling some cards.
    pub fn save(&mut self, hook: &Hook, happenings: &[Happening]) -> Ran<Data> {
        let saved = self
            .world
            .borrow_mut()
            .save(&Happening::shuffled_in(happenings));
        saved.map_err(|why| {
            self.source
                .error(hook.line, format_args!("after {}, {why}", hook.name))
        })
    }

    /// Deals a new state for `seats`, with `deal` as its second argument. The state that is in it is the
    /// third, if it `carries_on`.
    pub fn deal(
        &mut self,
        hook: &Hook,
        deal: &Json,
        seats: usize,
        carries_on: bool,
        swaps: &[[u64; 2]],
        rng: &mut Rng,
    ) -> Ran<Vec<Happening>> {
        let lua = &self.interpreter.lua;
        let fresh = json!({"options": deal["options"], "seats": seats});
        let values = [&fresh, deal].map(|json| to_lua(lua, json, &[]));
        let mut arguments: Vec<Value> = values
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| self.stopped(hook, error.into()))?;
        {
            let mut world = self.world.borrow_mut();
            arguments.extend(world.state.take().filter(|_| carries_on).map(Value::Table));
            if !carries_on {
                world.keys_in_use.clear();
            }
            world.piles.clear();
            world.is_dealing = true;
            world.swaps = swaps.to_vec();
            (world.state, world.seats) = (Table::from_lua(arguments[0].clone(), lua).ok(), seats);
        }
        let dealt = self.with_chance(rng, true, |machine| machine.call(hook, arguments));
        self.world.borrow_mut().swaps.clear();
        dealt
    }

    /// Has `hook` make a move, and returns what happened if that `is_watched`.
    pub fn make_move(
        &mut self,
        hook: &Hook,
        seat: Seat,
        act: &Act<SetCard>,
        rng: &mut Rng,
        is_watched: bool,
    ) -> Ran<Vec<Happening>> {
        let mut arguments = self.arguments(hook, &[Argument::Seat(Some(seat))])?;
        let pushed = self
            .world
            .borrow_mut()
            .push_parts(&self.interpreter.lua, act, &mut arguments);
        pushed.map_err(|error| self.stopped(hook, error.into()))?;
        self.with_chance(rng, is_watched, |machine| machine.call(hook, arguments))
    }

    /// Has `hook` change the state by chance, with nobody watching.
    pub fn change(&mut self, hook: &Hook, viewer: Option<Seat>, rng: &mut Rng) -> Ran<()> {
        let arguments = self.arguments(hook, &[Argument::Seat(viewer)])?;
        self.with_chance(rng, false, |machine| machine.call(hook, arguments))
            .map(drop)
    }

    /// What `hook` gives for the state and the `arguments`.
    pub fn ask(&mut self, hook: &Hook, arguments: &[Argument<'_>]) -> Ran<Json> {
        let answer = self.call(hook, self.arguments(hook, arguments)?)?;
        let copied = self.world.borrow().copy(&answer, "its result");
        copied.map_err(|why| {
            self.source
                .error(hook.line, format_args!("in {}, {why}", hook.name))
        })
    }

    /// What `hook` gives for a card alone.
    pub fn ask_of_card(&mut self, hook: &Hook, card: SetCard) -> Ran<Json> {
        let card = self
            .world
            .borrow_mut()
            .cards
            .value_of(&self.interpreter.lua, card);
        let answer = self.call(
            hook,
            vec![card.map_err(|error| self.stopped(hook, error.into()))?],
        )?;
        self.world
            .borrow()
            .copy(&answer, &hook.name)
            .map_err(|why| self.source.error(hook.line, why))
    }

    pub fn moves(&mut self, hook: &Hook, seat: Seat) -> Ran<Vec<Act<SetCard>>> {
        let mut arguments = self.arguments(hook, &[Argument::Seat(Some(seat))])?;
        arguments.push(Value::Function(self.offer.clone()));
        self.world.borrow_mut().offers = Some(Vec::new());
        let called = self.call(hook, arguments);
        let offers = self.world.borrow_mut().offers.take();
        called.map(|_| offers.unwrap_or_default())
    }

    /// Asks `outcome`, and reads `state.turn`, which `last` was the last to change.
    pub fn standing(&mut self, outcome: &Hook, last: &Hook) -> Ran<Standing> {
        let result = self.ask(outcome, &[])?;
        let world = self.world.borrow();
        if !matches!(result, Json::Null | Json::Bool(false)) {
            let read = read_outcome(&result, &format!("{}'s result", outcome.name), world.seats);
            let outcome = read.map_err(|mistake| self.source.error(outcome.line, mistake.cause))?;
            return Ok(Standing {
                turn: None,
                outcome: Some(outcome),
            });
        }
        let turn = world
            .state
            .as_ref()
            .and_then(|state| state.raw_get("turn").ok())
            .unwrap_or(Value::Nil);
        match (&turn, world.seat_in(&turn)) {
            (Value::Nil, turn) | (_, turn @ Some(_)) => Ok(Standing {
                turn,
                outcome: None,
            }),
            _ => {
                let (name, given, seats) = (&last.name, world.describe(&turn), world.seats);
                let cause = format!(
                    "after {name}, state.turn is {given}. It says whose turn it is, from 1 to {seats}; felt.next(seat) goes round the table"
                );
                Err(self.source.error(last.line, cause))
            }
        }
    }

    /// Refuses a script that has changed anything outside its state, since `hook` was called.
    pub fn check_frozen(&mut self, hook: &Hook) -> Ran<()> {
        let changed = self
            .engine
            .get("changed")
            .map_err(Stop::from)
            .and_then(|changed| self.interpreter.call(&changed, Vec::new()));
        match text_in(&changed.map_err(|stop| self.stopped(hook, stop))?) {
            None => Ok(()),
            Some(name) => {
                let cause = format!(
                    "{} changes {name}, which is outside the state. Saves, bots and friends see only the state, so keep it there",
                    hook.name
                );
                Err(self.source.error(hook.line, cause))
            }
        }
    }

    fn with_chance(
        &mut self,
        rng: &mut Rng,
        is_watched: bool,
        work: impl FnOnce(&Self) -> Ran<Value>,
    ) -> Ran<Vec<Happening>> {
        {
            let mut world = self.world.borrow_mut();
            (world.chance, world.happenings) = (Some(rng.clone()), is_watched.then(Vec::new));
        }
        let worked = work(self);
        let mut world = self.world.borrow_mut();
        let (chance, happenings) = (world.chance.take(), world.happenings.take());
        world.is_dealing = false;
        worked?;
        *rng = chance.unwrap_or_else(|| rng.clone());
        Ok(happenings.unwrap_or_default())
    }

    /// The state, and then `rest`.
    fn arguments(&self, hook: &Hook, rest: &[Argument<'_>]) -> Ran<Vec<Value>> {
        let (lua, mut world) = (&self.interpreter.lua, self.world.borrow_mut());
        let mut values = Vec::with_capacity(6);
        values.push(world.state.clone().map_or(Value::Nil, Value::Table));
        let mut push = |argument: &Argument<'_>| -> omnilua::Result<()> {
            match *argument {
                Argument::Seat(seat) => values.push(seat.map_or(Value::Nil, seat_value)),
                Argument::Card(card) => values.push(world.cards.value_of(lua, card)?),
                Argument::Cards(cards) => {
                    let cards = cards.iter().map(|&card| world.cards.value_of(lua, card));
                    values.push(cards.collect::<Result<Vec<_>, _>>()?.into_lua(lua)?);
                }
                Argument::Data(json) => values.push(to_lua(lua, json, &[])?),
                Argument::Act(act) => {
                    values.push(act.verb.into_lua(lua)?);
                    world.push_parts(lua, act, &mut values)?;
                }
            }
            Ok(())
        };
        rest.iter()
            .try_for_each(&mut push)
            .map_err(|error| self.stopped(hook, error.into()))?;
        Ok(values)
    }

    fn call(&self, hook: &Hook, arguments: Vec<Value>) -> Ran<Value> {
        self.interpreter
            .call(&self.functions[hook.index], arguments)
            .map_err(|stop| self.stopped(hook, stop))
    }

    fn stopped(&self, hook: &Hook, stop: Stop) -> ScriptError {
        let mut cause = stop.cause;
        if cause.starts_with("attempt to call a nil value (method") {
            let methods: String = self.engine.get("pile_methods").unwrap_or_default();
            let is_a_piles = methods
                .split(", ")
                .any(|method| cause.contains(&format!("'{method}'")));
            cause += &match is_a_piles {
                true => ". What is before the colon is no pile. A list of piles needs its [seat], and for a plain list there are felt.find, felt.sum and the like".into(),
                false => format!(". A pile has: {methods}"),
            };
        }
        self.source
            .error(stop.line.unwrap_or(hook.line.max(1)), cause)
    }
}
