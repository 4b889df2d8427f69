//! The ready table, for rules whose actions are [`Act`]s: a game only says where its piles lie.

mod aim;
mod board;
mod builder;
mod buttons;
mod chips;
mod choices;
mod controls;
mod dressing;
#[cfg(feature = "hosting")]
mod events;
mod flourish;
mod gestures;
mod hand;
mod inspector;
mod layout;
mod marks;
mod pictures;
mod places;
mod plates;
mod presses;
mod prompt;
mod scene;
mod sentences;
mod typing;
mod words;

pub use chips::Chips;
pub use flourish::Flourish;
pub use places::Places;
#[cfg(feature = "script")]
pub(crate) use sentences::card_words;

use crate::{
    kit::Looks,
    net::Networked,
    prelude::*,
    rules::{Act, Name, Rules, Seat, View},
    table::Badge,
};
use pictures::Pictures;
use serde::{Serialize, de::DeserializeOwned};

/// Rules that the ready table can show: their actions are [`Act`]s, and their state can be sent to a friend.
pub trait Acting: Networked + Rules<Action = Act<<Self as Rules>::Card>> {}

impl<R> Acting for R where R: Networked + Rules<Action = Act<<R as Rules>::Card>> {}

/// Rules that [`Game::new`](super::Game::new) takes: the ready table can show them, and their options can be saved.
pub trait Playable: Acting + Rules<Options: Default + Serialize + DeserializeOwned> {}

impl<R> Playable for R where R: Acting + Rules<Options: Default + Serialize + DeserializeOwned> {}

/// What is known of a pile when it is given its place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spot {
    /// The number in its name.
    pub number: i32,
    /// The corner of a card that lies in front of the seat of that number.
    pub front: Point,
    /// How many seats clockwise that seat is from the one at the bottom of the screen.
    pub from_bottom: usize,
}

type Placer<R> = Box<dyn Fn(Spot, &R) -> Option<Zone>>;
type AnyPlacer<R> = Box<dyn Fn(Name, Spot, &R) -> Option<Zone>>;
type Sorter<R> = Box<dyn Fn(&<R as Rules>::Card) -> i32>;
type Painter<R> = Box<dyn Fn(&mut Canvas<'_>, &View<R>, &Looks)>;
type OverPainter<R> = Box<dyn Fn(&mut Canvas<'_>, &View<R>, &Places<'_, R>, &Looks)>;
type SeatWords<R> = Box<dyn Fn(&R, Seat) -> String>;
type TableWords<R> = Box<dyn Fn(&R) -> String>;
type OfCard<R, T> = Box<dyn Fn(&R, <R as Rules>::Card) -> T>;
type Grouper<R> = Box<dyn Fn(&R, Seat, &[<R as Rules>::Card]) -> Vec<Vec<<R as Rules>::Card>>>;
type ChipLister<R> = Box<dyn Fn(&R, &mut Chips)>;
type Answerer = Box<dyn Fn(&mut Flourish<'_>)>;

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
    places: Vec<(&'static str, Placer<R>)>,
    /// For the piles of any other kind.
    any_place: Option<AnyPlacer<R>>,
    /// Whether cards are told apart by their names, even those that have no text.
    goes_by_names: bool,
    painter: Option<Painter<R>>,
    over_painter: Option<OverPainter<R>>,
    prompt: Option<SeatWords<R>>,
    note: Option<SeatWords<R>>,
    status: Option<TableWords<R>>,
    status_corner: Option<Point>,
    score_rows: Vec<(String, SeatWords<R>)>,
    sorting: Option<Sorter<R>>,
    grouping: Option<Grouper<R>>,
    badges: Option<OfCard<R, Vec<Badge>>>,
    is_sideways: Option<OfCard<R, bool>>,
    chips: Option<ChipLister<R>>,
    /// By the name of a cue.
    answers: Vec<(&'static str, Answerer)>,
    selection: Option<Selection>,
    tools: Option<Rect>,
    /// Verbs with their past tenses, where the usual rules of English would not find those.
    past_tenses: Vec<(&'static str, &'static str)>,
    /// Verbs with the patterns of what follows them, where the usual words would not do.
    wordings: Vec<(&'static str, &'static str)>,
}

impl<R: Rules> ReadyTable<R> {
    fn new(art: Pictures<R::Card>) -> Self {
        Self {
            art,
            places: Vec::new(),
            any_place: None,
            goes_by_names: false,
            painter: None,
            over_painter: None,
            prompt: None,
            note: None,
            status: None,
            status_corner: None,
            score_rows: Vec::new(),
            sorting: None,
            grouping: None,
            badges: None,
            is_sideways: None,
            chips: None,
            answers: Vec::new(),
            selection: None,
            tools: None,
            past_tenses: Vec::new(),
            wordings: Vec::new(),
        }
    }

    fn badges_of(&self, state: &R, card: R::Card) -> Vec<Badge> {
        let badges = self.badges.as_ref();
        badges.map_or_else(Vec::new, |badges| badges(state, card))
    }

    fn is_sideways(&self, state: &R, card: R::Card) -> bool {
        let is_sideways = self.is_sideways.as_ref();
        is_sideways.is_some_and(|is_sideways| is_sideways(state, card))
    }

    /// What a card's badges and its turn mean, in words.
    fn marks_in_words(&self, state: &R, card: R::Card) -> Vec<String> {
        let words = |badge: Badge| {
            badge
                .meaning
                .unwrap_or_else(|| crate::text::spelled_out(&badge.text))
        };
        let sideways = self.is_sideways(state, card).then(|| "sideways".to_owned());
        self.badges_of(state, card)
            .into_iter()
            .map(words)
            .chain(sideways)
            .collect()
    }

    fn chips_in(&self, state: &R) -> Chips {
        let mut chips = Chips::default();
        self.chips.iter().for_each(|list| list(state, &mut chips));
        chips
    }

    /// The zone that the game gives a pile, if it gives it one.
    fn zone_for(&self, name: Name, spot: Spot, state: &R) -> Option<Zone> {
        match self.rank_of(name) {
            Some(rank) => (self.places[rank].1)(spot, state),
            None => self.any_place.as_ref()?(name, spot, state),
        }
    }

    /// Whether a pile is a hand, or has a place of its own.
    fn is_on_table(&self, name: Name, state: &R) -> bool {
        let spot = Spot {
            number: name.number() as i32,
            front: Point::ZERO,
            from_bottom: 0,
        };
        name.kind == "hand"
            || self.rank_of(name).is_some()
            || self.zone_for(name, spot, state).is_some()
    }

    /// The place of a pile's kind in the order of drawing, if the game has given it a zone.
    fn rank_of(&self, name: Name) -> Option<usize> {
        self.places.iter().position(|(kind, _)| *kind == name.kind)
    }
}
