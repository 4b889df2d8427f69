//! The ready table, for rules whose actions are [`Act`]s: a game only says where its piles lie.

mod board;
mod builder;
mod controls;
mod gestures;
mod pictures;
mod plates;
mod presses;
mod scene;
mod sentences;
mod words;

use crate::{
    net::Networked,
    prelude::*,
    rules::{Act, Name, Rules, Seat, View},
};
use pictures::Pictures;
use serde::{Serialize, de::DeserializeOwned};

/// Rules that the ready table can play: their actions are [`Act`]s, their options can be saved, and
/// their state can be sent to a friend.
pub trait Playable:
    Networked
    + Rules<Action = Act<<Self as Rules>::Card>, Options: Default + Serialize + DeserializeOwned>
{
}

impl<R> Playable for R where
    R: Networked
        + Rules<Action = Act<<R as Rules>::Card>, Options: Default + Serialize + DeserializeOwned>
{
}

/// What is known of a pile when it is given its place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spot {
    /// The number in its name.
    pub number: i32,
    /// The corner of a card that lies in front of the seat of that number.
    pub front: Point,
}

type Placer = Box<dyn Fn(Spot) -> Zone>;
type Painter<R> = Box<dyn Fn(&mut Canvas<'_>, &View<R>)>;
type SeatWords<R> = Box<dyn Fn(&R, Seat) -> String>;

/// A verb whose cards are chosen first and sent together.
#[derive(Clone, Copy)]
struct Selection {
    verb: &'static str,
    count: usize,
}

/// All that a game has said about the ready table.
pub(super) struct ReadyTable<R: Rules> {
    art: Pictures<R::Card>,
    /// By the kind in a pile's name, in the order of drawing.
    places: Vec<(&'static str, Placer)>,
    painter: Option<Painter<R>>,
    prompt: Option<SeatWords<R>>,
    note: Option<SeatWords<R>>,
    sorting: Option<fn(&R::Card) -> i32>,
    selection: Option<Selection>,
    tools: Rect,
    /// Verbs with their past tenses, where the usual rules of English would not find those.
    past_tenses: Vec<(&'static str, &'static str)>,
}

impl<R: Rules> ReadyTable<R> {
    /// The place of a pile's kind in the order of drawing, if the game has given it a zone.
    fn rank_of(&self, name: Name) -> Option<usize> {
        self.places.iter().position(|(kind, _)| *kind == name.kind)
    }
}
