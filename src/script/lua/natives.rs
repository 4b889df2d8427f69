//! The functions of `felt` that need the engine: chance, cards, and telling what happens.

use super::{
    interpreter::raise,
    world::{Happening, World, seat_value, text_in, whole_number},
};
use crate::{
    Rng,
    kit::SetCard,
    rules::Focus,
    script::{fields::Shape, piles::PileFields, words::suggestion},
    table::Card,
};
use omnilua::{Function, Lua, Table, Value, Variadic};
use std::{cell::RefCell, rc::Rc};

/// The limits on one round's cards, on one move, and on all that a script prints.
const MOST_CARDS: usize = 5000;
const MOST_HAPPENINGS: usize = 10_000;
const MOST_PAUSES: usize = 200;
const MOST_SHUFFLED: u64 = 10_000;
const LONGEST_LINE: usize = 200;
const MOST_PRINTED: usize = 2000;

/// A native function's arguments. Any that is not given is nil.
struct Given<'a>(&'a [Value]);

impl std::ops::Index<usize> for Given<'_> {
    type Output = Value;

    fn index(&self, place: usize) -> &Value {
        self.0.get(place).unwrap_or(&Value::Nil)
    }
}

type Answer = Result<Value, String>;
type Native = fn(&mut World, &Lua, Given<'_>) -> Answer;

const NATIVES: [(&str, Native); 14] = [
    ("card", card),
    ("check_pile", check_pile),
    ("cue", cue),
    ("deck", deck),
    ("destroy", destroy),
    ("is_card_before", is_card_before),
    ("next", next),
    ("pause", pause),
    ("print", print),
    ("random", random),
    ("reveal", reveal),
    ("shuffle", shuffle),
    ("suggest", suggest),
    ("tell", tell),
];

/// The table of native functions that the prelude is given.
pub(super) fn natives(lua: &Lua, world: &Rc<RefCell<World>>) -> omnilua::Result<Table> {
    let table = lua.create_table()?;
    for (name, native) in NATIVES {
        table.raw_set(name, function(lua, world, native)?)?;
    }
    Ok(table)
}

/// The function that `game.moves` is given.
pub(super) fn offer(lua: &Lua, world: &Rc<RefCell<World>>) -> omnilua::Result<Function> {
    function(lua, world, |world, _, given| {
        world.offer(given.0).map(|()| Value::Nil)
    })
}

fn function(lua: &Lua, world: &Rc<RefCell<World>>, native: Native) -> omnilua::Result<Function> {
    // The world holds tables of this interpreter's, so a strong reference would keep both for ever.
    let world = Rc::downgrade(world);
    lua.create_function(move |lua, arguments: Variadic<Value>| {
        let world = world.upgrade().ok_or_else(|| raise("the game has ended"))?;
        let answer = native(&mut world.borrow_mut(), lua, Given(&arguments));
        answer.map_err(raise)
    })
}

impl World {
    /// The round's chance, for a `caller` that changes the game.
    fn chance_for(&mut self, caller: &str) -> Result<&mut Rng, String> {
        let why = || {
            format!(
                "{caller} works only in game.deal and in game.on's functions, where the state may change"
            )
        };
        self.chance.as_mut().ok_or_else(why)
    }

    /// Refuses a `caller` that speaks to the players, unless a move is being made.
    fn check_is_move(&mut self, caller: &str) -> Result<(), String> {
        match self.chance.is_some() && !self.is_dealing {
            true => Ok(()),
            false => Err(format!(
                "{caller} works only in game.on's functions. Elsewhere, show things with game.status or a pile's seen_by"
            )),
        }
    }

    fn note(&mut self, happening: Happening) -> Answer {
        match &mut self.happenings {
            Some(all) if all.len() >= MOST_HAPPENINGS => {
                return Err(format!(
                    "more than {MOST_HAPPENINGS} things happen in one move"
                ));
            }
            Some(all) => all.push(happening),
            None => {}
        }
        Ok(Value::Nil)
    }

    fn refusal(&self, caller: &str, wanted: &str, value: &Value) -> String {
        format!(
            "{caller} needs {wanted}, and was given {}",
            self.describe(value)
        )
    }

    fn card_for(&self, caller: &str, value: &Value) -> Result<SetCard, String> {
        self.cards
            .card_in(value)
            .ok_or_else(|| self.refusal(caller, "a card", value))
    }

    /// Makes a copy of `kind` that is not in the round yet.
    fn make(&mut self, lua: &Lua, kind: SetCard) -> Answer {
        let mut copies = (0..=u16::MAX).map(|number| kind.copy(number));
        let has_room = self.keys_in_use.len() < MOST_CARDS;
        let card = copies
            .find(|copy| !self.keys_in_use.contains(&copy.key()))
            .filter(|_| has_room);
        let card = card
            .ok_or_else(|| format!("there are more than {MOST_CARDS} cards, which is the limit"))?;
        self.keys_in_use.insert(card.key());
        self.note(Happening::Created(card))?;
        self.cards
            .value_of(lua, card)
            .map_err(|error| error.to_string())
    }
}

fn deck(world: &mut World, lua: &Lua, given: Given<'_>) -> Answer {
    world.chance_for("felt.deck")?;
    let packs = match &given[0] {
        Value::Nil => 1,
        value => whole_number(value)
            .filter(|packs| (1..=20).contains(packs))
            .ok_or_else(|| world.refusal("felt.deck", "a number of packs, from 1 to 20", value))?,
    };
    let mut cards = Vec::new();
    for _ in 0..packs {
        for (kind, copies) in world.known.kinds.clone() {
            for _ in 0..copies {
                cards.push(world.make(lua, kind)?);
            }
        }
    }
    omnilua::IntoLua::into_lua(cards, lua).map_err(|error| error.to_string())
}

fn card(world: &mut World, lua: &Lua, given: Given<'_>) -> Answer {
    world.chance_for("felt.card")?;
    let name =
        text_in(&given[0]).ok_or_else(|| world.refusal("felt.card", "a card's name", &given[0]))?;
    let kinds = world.known.kinds.iter().map(|(kind, _)| kind);
    match kinds.clone().find(|kind| kind.name() == name) {
        Some(&kind) => world.make(lua, kind),
        None => Err(format!(
            "there is no card named {}{}",
            world.describe(&given[0]),
            suggestion(&name, kinds.map(Card::name))
        )),
    }
}

fn destroy(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    world.chance_for("destroy")?;
    world.note(Happening::Destroyed(world.card_for("destroy", &given[0])?))
}

fn reveal(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    world.check_is_move("felt.reveal")?;
    world.note(Happening::Revealed(
        world.card_for("felt.reveal", &given[0])?,
    ))
}

fn shuffle(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    let Value::Table(list) = &given[0] else {
        return Err(world.refusal("shuffle", "a list", &given[0]));
    };
    let size = list.len().ok().filter(|&size| size <= MOST_SHUFFLED);
    let size =
        size.ok_or_else(|| format!("more than {MOST_SHUFFLED} things are shuffled at once"))?;
    let mut items: Vec<Value> = (1..=size)
        .map(|place| list.raw_get(place).unwrap_or(Value::Nil))
        .collect();
    world.chance_for("A shuffle")?.shuffle(&mut items);
    stack(world, &mut items);
    for (item, place) in items.iter().zip(1_i64..) {
        list.raw_set(place, item)
            .map_err(|error| error.to_string())?;
    }
    let watched = items.iter().filter(|_| world.happenings.is_some());
    world.note(Happening::Shuffled(
        watched
            .filter_map(|item| world.cards.card_in(item))
            .collect(),
    ))
}

/// Makes those of a stacked deal's swaps whose cards are both among `items`.
fn stack(world: &mut World, items: &mut [Value]) {
    if world.swaps.is_empty() {
        return;
    }
    let key_of = |item| Some(world.cards.card_in(item)?.key());
    let mut keys: Vec<Option<u64>> = items.iter().map(key_of).collect();
    world.swaps.retain(|pair| {
        let [Some(one), Some(other)] =
            pair.map(|key| keys.iter().position(|&own| own == Some(key)))
        else {
            return true;
        };
        keys.swap(one, other);
        items.swap(one, other);
        false
    });
}

/// `math.random`.
fn random(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    let bound = |value: &Value| {
        let bound = whole_number(value).and_then(|bound| i32::try_from(bound).ok());
        bound.ok_or_else(|| world.refusal("math.random", "whole numbers", value))
    };
    let range = match given.0 {
        [] => None,
        [most] => Some(1..=bound(most)?),
        [least, most, ..] => Some(bound(least)?..=bound(most)?),
    };
    let rng = world.chance_for("math.random")?;
    match range {
        None => Ok(Value::Number(
            (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64,
        )),
        Some(range) if range.is_empty() => Err(format!(
            "math.random has no number from {} to {}",
            range.start(),
            range.end()
        )),
        Some(range) => Ok(Value::Integer(rng.between(range).into())),
    }
}

fn next(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    if world.state.is_none() {
        return Err("felt.next works only in a function that is given the state".into());
    }
    let wanted = || format!("a seat's number, from 1 to {}", world.seats);
    let seat = world
        .seat_in(&given[0])
        .ok_or_else(|| world.refusal("felt.next", &wanted(), &given[0]))?;
    let steps = match &given[1] {
        Value::Nil => 1,
        value => whole_number(value)
            .ok_or_else(|| world.refusal("felt.next", "a whole number of steps", value))?,
    };
    Ok(seat_value(seat.after(
        steps.rem_euclid(world.seats as i64) as usize,
        world.seats,
    )))
}

fn tell(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    const WANTED: &str = "text, or a seat and then text";
    world.check_is_move("felt.tell")?;
    let (seat, text) = match given.0 {
        [text] | [Value::Nil, text] => (None, text),
        _ => (
            Some(
                world
                    .seat_in(&given[0])
                    .ok_or_else(|| world.refusal("felt.tell", WANTED, &given[0]))?,
            ),
            &given[1],
        ),
    };
    let text = text_in(text).ok_or_else(|| world.refusal("felt.tell", WANTED, text))?;
    world.note(Happening::Told(
        seat,
        crate::printable(&text.chars().take(LONGEST_LINE).collect::<String>()),
    ))
}

fn cue(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    world.chance_for("felt.cue")?;
    let name = text_in(&given[0]).unwrap_or_default();
    let Some(&name) = world.known.cues.iter().find(|own| **own == name) else {
        let advice = suggestion(&name, world.known.cues.iter().copied());
        return Err(format!(
            "{} is not in game.cues{advice}",
            world.describe(&given[0])
        ));
    };
    let at: Focus = match (
        &given[1],
        world.cards.card_in(&given[1]),
        world.seat_in(&given[1]),
    ) {
        (Value::Nil, ..) => Focus::Table,
        (_, Some(card), _) => (&card).into(),
        (.., Some(seat)) => seat.into(),
        (Value::Table(pile), ..) if world.is_pile(pile) => {
            world.name_of_pile(pile.to_pointer().unwrap_or(0))?.into()
        }
        (other, ..) => {
            return Err(world.refusal(
                "felt.cue",
                "a card, a pile or a seat after its name",
                other,
            ));
        }
    };
    let amount = whole_number(&given[2])
        .unwrap_or(0)
        .clamp(i32::MIN.into(), i32::MAX.into());
    world.note(Happening::Cued(name, at, amount as i32))
}

fn pause(world: &mut World, _: &Lua, _: Given<'_>) -> Answer {
    world.chance_for("felt.pause")?;
    let Some(happenings) = world.happenings.as_ref().filter(|_| !world.is_dealing) else {
        return Ok(Value::Nil);
    };
    if happenings
        .iter()
        .filter(|one| matches!(one, Happening::Paused(_)))
        .count()
        >= MOST_PAUSES
    {
        return Err(format!("one move pauses more than {MOST_PAUSES} times"));
    }
    let data = world.save(&Happening::shuffled_in(happenings))?;
    world.note(Happening::Paused(data))
}

fn check_pile(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    let fields = PileFields::read(&world.copy(&given[0], "pile")?, "pile");
    fields.map(|_| Value::Nil).map_err(|mistake| mistake.cause)
}

fn is_card_before(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    match (world.cards.card_in(&given[0]), world.cards.card_in(&given[1])) {
        (Some(one), Some(other)) => Ok(Value::Boolean(one < other)),
        _ => Err("a card can be compared only with another card. Did you mean one of its fields, such as card.rank?".into()),
    }
}

fn suggest(_: &mut World, lua: &Lua, given: Given<'_>) -> Answer {
    let known: Vec<String> = omnilua::FromLua::from_lua(given[1].clone(), lua).unwrap_or_default();
    let word = crate::load::excerpt(&text_in(&given[0]).unwrap_or_default());
    let advice = lua.create_string(suggestion(&word, known.iter().map(String::as_str)));
    advice.map(Value::String).map_err(|error| error.to_string())
}

/// Prints for the script's author.
fn print(world: &mut World, _: &Lua, given: Given<'_>) -> Answer {
    if world.may_print && world.printed < MOST_PRINTED {
        world.printed += 1;
        let line = crate::printable(&text_in(&given[0]).unwrap_or_default());
        #[cfg(all(feature = "window", target_family = "wasm"))]
        crate::host::ask_page("print", &line, &[]);
        #[cfg(not(all(feature = "window", target_family = "wasm")))]
        let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{line}\n").as_bytes());
    }
    Ok(Value::Nil)
}
