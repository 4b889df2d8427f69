//! A match in plain sentences, for the screen and the terminal alike.

use super::{Cast, Playable};
use crate::{
    net::{Moved, Seating, Update},
    printable,
    rules::{Act, Line, Player, Seat, View},
    table::Card,
};

/// What each seat is called.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    /// For plates and lists.
    pub labels: Vec<String>,
    /// The only person at the table, who is "You" in a sentence.
    pub only_person: Option<Seat>,
    /// Each seat's place in the cast, where players have chosen their own.
    portraits: Vec<Seat>,
}

impl Names {
    pub fn new(players: &[Player]) -> Self {
        let is_person = |seat: &Seat| players[seat.index()].bot.is_none();
        let people: Vec<Seat> = Seat::all(players.len()).filter(is_person).collect();
        let only_person = people.first().copied().filter(|_| people.len() == 1);
        let label = |(seat, player): (Seat, &Player)| match player.name.as_str() {
            "" if Some(seat) == only_person => "You".into(),
            "" => Cast::usual_name(seat).into(),
            name => name.into(),
        };
        Self {
            labels: Seat::all(players.len()).zip(players).map(label).collect(),
            only_person,
            portraits: Vec::new(),
        }
    }

    /// The players of a match on a server, of whom `viewer` is "You".
    pub fn seated(seating: &Seating, viewer: Option<Seat>) -> Self {
        let players = seating.players.iter();
        Self {
            labels: players.clone().map(|player| player.name.clone()).collect(),
            only_person: viewer,
            portraits: players.map(|player| Seat(player.portrait)).collect(),
        }
    }

    /// The place in the cast of whoever is in `seat`.
    pub fn portrait(&self, seat: Seat) -> Seat {
        self.portraits.get(seat.index()).copied().unwrap_or(seat)
    }

    /// The sentences for one step of a match on a server.
    pub fn tell<R: Playable>(&self, update: &Update<R>) -> Vec<String> {
        let report = |moved: &Moved| {
            let words = printable(moved.action.as_ref()?).replace(['-', '_'], " ");
            Some(format!("{}: {words}", self.of(moved.seat)))
        };
        let lines = update.lines.iter().map(|line| self.sentence(line));
        update
            .moved
            .iter()
            .filter_map(report)
            .chain(lines)
            .collect()
    }

    pub fn of(&self, seat: Seat) -> &str {
        if Some(seat) == self.only_person {
            return "You";
        }
        self.labels
            .get(seat.index())
            .map_or("Nobody", String::as_str)
    }

    pub fn sentence(&self, line: &Line) -> String {
        match line.seat {
            Some(seat) => format!("{} {}", self.of(seat), line.text),
            None => line.text.clone(),
        }
    }

    /// "Fox: play hearts 7", with only as much as the owner of `view`, from just after it, may know.
    pub fn report<R: Playable>(&self, seat: Seat, act: &R::Action, view: &View<R>) -> String {
        let words = match known_of(seat, act, view) {
            Known::Verb => act.verb.into(),
            known => spoken(act, known == Known::All),
        };
        format!("{}: {words}", self.of(seat))
    }

    /// "Fox and Owl win the round!"
    pub fn verdict(&self, winners: &[Seat], prize: &str) -> String {
        let names: Vec<&str> = winners.iter().map(|&seat| self.of(seat)).collect();
        match winners {
            [] => "Game over".into(),
            [_] if self.labels.len() == 1 => "You win!".into(),
            &[seat] if Some(seat) != self.only_person => format!("{} wins the {prize}!", names[0]),
            [_] | [_, _] => format!("{} win the {prize}!", names.join(" and ")),
            _ => format!("{} share the {prize}", winners.len()),
        }
    }
}

/// How much of an act a seat may know.
#[derive(PartialEq)]
enum Known {
    Verb,
    AllButCard,
    All,
}

fn known_of<R: Playable>(seat: Seat, act: &R::Action, view: &View<R>) -> Known {
    if view.seat() == Some(seat) {
        Known::All
    } else if R::is_secret(act) {
        Known::Verb
    } else if act.card.is_none_or(|card| view.find(&card).is_some()) {
        Known::All
    } else {
        Known::AllButCard
    }
}

/// As much of an act's own text as the owner of `view`, from just after it, may know.
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
pub(super) fn told<R: Playable>(seat: Seat, act: &R::Action, view: &View<R>) -> String {
    match known_of(seat, act, view) {
        Known::Verb => act.verb.into(),
        Known::AllButCard => spoken(act, false),
        Known::All => act.to_string(),
    }
}

/// An act with spaces for its hyphens: "play clubs 8, hearts".
pub(super) fn spoken<C: Card>(act: &Act<C>, is_card_known: bool) -> String {
    let card = act
        .card
        .as_ref()
        .map(|card| if is_card_known { card.name() } else { "a card" });
    let target = act.target.map(|target| target.to_string());
    let words = match (card, target) {
        (Some(card), Some(target)) => format!("{} {card}, {target}", act.verb),
        (Some(card), None) => format!("{} {card}", act.verb),
        (None, Some(target)) => format!("{} {target}", act.verb),
        (None, None) => act.verb.into(),
    };
    words.replace(['-', '_'], " ")
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first
        .chain(letters)
        .collect::<String>()
        .replace(['-', '_'], " ")
}
