//! What the engine and the native functions share while a script runs.

use super::card_tables::CardTables;
use crate::{
    Rng,
    kit::SetCard,
    rules::{Act, Focus, Manner, Name, Seat},
    script::data::Data,
};
use omnilua::{Table, Value};
use std::collections::{HashMap, HashSet};

/// Something that a script has said as it made a move.
pub(in crate::script) enum Happening {
    Told(Option<Seat>, String),
    Cued(&'static str, Focus, i32),
    Shuffled(Vec<SetCard>),
    Revealed(SetCard),
    Created(SetCard),
    Destroyed(SetCard),
    Paused(Data),
}

impl Happening {
    pub(super) fn shuffled_in(happenings: &[Self]) -> Vec<SetCard> {
        let cards_of = |happening: &Self| match happening {
            Self::Shuffled(cards) => cards.clone(),
            _ => Vec::new(),
        };
        happenings.iter().flat_map(cards_of).collect()
    }
}

#[derive(Default)]
pub(super) struct World {
    /// What does not change once the script has been read.
    pub known: Known,
    pub cards: CardTables,
    /// The state that is in the interpreter, and how many play in it.
    pub state: Option<Table>,
    pub seats: usize,
    /// Its piles as they were when it was last loaded or saved.
    pub piles: Vec<NamedPile>,
    /// The keys of its cards, and of any that have been made since.
    pub keys_in_use: HashSet<u64>,
    /// The round's chance. It is here only while the script may change the state.
    pub chance: Option<Rng>,
    /// What has happened in this move, if anyone is watching.
    pub happenings: Option<Vec<Happening>>,
    /// The moves that have been offered so far, while `game.moves` runs.
    pub offers: Option<Vec<Act<SetCard>>>,
    /// The choices that have been offered before, which spares a lock.
    pub choices: HashMap<Vec<u8>, &'static str>,
    /// Whether `print` prints. It does not while a move is imagined, or is made again.
    pub may_print: bool,
    /// Whether `game.deal` is running.
    pub is_dealing: bool,
    /// The keys of cards that have yet to change places, in a deal that is stacked.
    pub swaps: Vec<[u64; 2]>,
    /// How many lines have been printed.
    pub printed: usize,
}

#[derive(Default)]
pub(super) struct Known {
    pub pile_metatable: Option<Table>,
    /// The addresses of the tables that the script made as it was read.
    pub constants: HashSet<usize>,
    /// The first copy of each kind of card, with how many a deck has.
    pub kinds: Vec<(SetCard, u32)>,
    pub verbs: Vec<(&'static str, Manner)>,
    pub cues: Vec<&'static str>,
}

pub(super) struct NamedPile {
    pub name: Name,
    pub table: Table,
    pub address: usize,
}

impl World {
    pub fn is_pile(&self, table: &Table) -> bool {
        let metatable = table.get_metatable().ok().flatten();
        metatable.is_some() && metatable == self.known.pile_metatable
    }

    /// The name of the pile at `address`. One that the script has just made is looked for in the state.
    pub fn name_of_pile(&mut self, address: usize) -> Result<Name, String> {
        let find =
            |piles: &[NamedPile]| Some(piles.iter().find(|pile| pile.address == address)?.name);
        if find(&self.piles).is_none() {
            self.save(&[])?;
        }
        find(&self.piles).ok_or_else(|| "that pile is not in the state".into())
    }

    /// `value` as one of the seats at the table.
    pub fn seat_in(&self, value: &Value) -> Option<Seat> {
        let number =
            whole_number(value).filter(|&number| (1..=self.seats as i64).contains(&number))?;
        Some(Seat(number as u8 - 1))
    }

    /// `value` in a few words, for a message.
    pub fn describe(&self, value: &Value) -> String {
        match value {
            Value::Nil => "nil".into(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => number.to_string(),
            Value::String(_) => format!(
                "\"{}\"",
                crate::load::excerpt(&text_in(value).unwrap_or_default())
            ),
            Value::Table(_) if self.cards.card_in(value).is_some() => "a card".into(),
            Value::Table(table) if self.is_pile(table) => "a pile".into(),
            Value::Table(_) => "a table".into(),
            _ => "a function".into(),
        }
    }
}

pub(super) fn whole_number(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            Some(number as i64)
        }
        _ => None,
    }
}

pub(super) fn text_in(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(String::from_utf8_lossy(&text.as_bytes().ok()?).into()),
        _ => None,
    }
}

pub(super) fn seat_value(seat: Seat) -> Value {
    Value::Integer(i64::from(seat.0) + 1)
}
