//! All that a game has said about its table.

use super::{Cast, Chair};
use crate::{
    gfx::Filter,
    net::Networked,
    prelude::*,
    rules::{Act, BotMaker, Hideable, Rules, Seat, Seen, View},
    table::Art,
    ui::Theme,
};
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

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

/// A scene of the kit's that a game can [replace](super::Game::with_scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The first screen.
    Title,
    /// Choosing the seats, the bots and the options.
    SetUp,
    /// How to play.
    Help,
    /// The menu over the table.
    Pause,
    /// The end of a round.
    Scores,
}

/// Gives a pile its zone.
pub(super) type Placer = Box<dyn Fn(Spot) -> Zone>;
pub(super) type Painter<R> = Box<dyn Fn(&mut Canvas<'_>, &View<R>)>;
pub(super) type OptionRow<O> = Box<dyn Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut O)>;
pub(super) type SeatWords<R> = Box<dyn Fn(&R, Seat) -> String>;

pub(super) struct Design<R: Rules> {
    pub title: String,
    pub help: Vec<String>,
    pub art: Pictures<R::Card>,
    pub backdrop: Sprite,
    pub cast: Cast,
    pub theme: Theme,
    /// By the kind in a pile's name, in the order of drawing.
    pub places: Vec<(&'static str, Placer)>,
    pub painter: Option<Painter<R>>,
    pub prompt: Option<SeatWords<R>>,
    pub note: Option<SeatWords<R>>,
    pub sorting: Option<fn(&R::Card) -> i32>,
    /// A verb whose cards are chosen first and sent together, and how many.
    pub selection: Option<(&'static str, usize)>,
    pub tools: Rect,
    pub option_rows: Vec<OptionRow<R::Options>>,
    pub bots: BotMaker<R>,
    /// The bots to choose from, weakest first, with their labels.
    pub levels: Vec<(String, String)>,
    /// How many numbered deals there are, if a seed is such a number.
    pub deals: Option<u64>,
}

impl<R: Rules> Design<R> {
    pub fn label_of<'a>(&'a self, bot: &'a str) -> &'a str {
        let level = self.levels.iter().find(|(name, _)| name == bot);
        level.map_or(bot, |(_, label)| label)
    }
}

/// A game's art, for cards that may be hidden or small.
#[derive(Clone)]
pub(super) struct Pictures<C> {
    art: Rc<dyn Art<C>>,
    /// By the card's key; the back has none.
    small: Rc<RefCell<HashMap<Option<u64>, Sprite>>>,
}

impl<C> Pictures<C> {
    pub fn new(art: impl Art<C> + 'static) -> Self {
        Self {
            art: Rc::new(art),
            small: Rc::default(),
        }
    }
}

impl<C: Hideable> Pictures<C> {
    pub fn size(&self) -> Size {
        self.art.card_size()
    }

    #[cfg(all(feature = "kit", not(target_family = "wasm")))]
    pub fn icon(&self) -> Sprite {
        self.picture(None, self.size())
    }

    fn picture(&self, card: Option<C>, size: Size) -> Sprite {
        let whole = |size| match &card {
            Some(card) => self.art.face(card, size),
            None => self.art.back(&C::HIDDEN, size),
        };
        if size != Chair::SMALL_CARD {
            return whole(size);
        }
        let shrink = || {
            let mut small = Canvas::new(size);
            match card {
                Some(_) => small.draw(&whole(self.size()), Point::ZERO),
                None => small.draw(&whole(self.size()).scaled(size, Filter::Area), Point::ZERO),
            }
            small.outline(small.rect(), Color::INK);
            small.to_sprite()
        };
        let mut small = self.small.borrow_mut();
        small
            .entry(card.map(|card| card.key()))
            .or_insert_with(shrink)
            .clone()
    }
}

impl<C: Hideable> Art<Seen<C>> for Pictures<C> {
    fn card_size(&self) -> Size {
        self.size()
    }

    fn face(&self, seen: &Seen<C>, size: Size) -> Sprite {
        self.picture(seen.card, size)
    }

    fn back(&self, _seen: &Seen<C>, size: Size) -> Sprite {
        self.picture(None, size)
    }

    fn decorate(&self, seen: &Seen<C>, canvas: &mut Canvas<'_>, rect: Rect) {
        if let Some(card) = &seen.card {
            self.art.decorate(card, canvas, rect);
        }
    }
}
