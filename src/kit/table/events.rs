//! A step at the ready table, as events for a host.

use super::{
    Acting, ReadyTable,
    sentences::card_words,
    words::{line_in_words, phrase_of_move, pile_words},
};
use crate::{
    kit::{
        Change, Names,
        hosted::{EventKind, MatchEvent},
    },
    rules::{Cue, Focus, Line, Name, Seat, View},
    table::Card,
    text::capitalised,
};

pub(super) fn events_in<R: Acting>(
    design: &ReadyTable<R>,
    change: &Change<R>,
    names: &Names,
) -> Vec<MatchEvent> {
    let Some(before) = &change.before else {
        return Vec::new();
    };
    let known = || {
        let piles = before.piles().iter().chain(change.view.piles());
        piles
            .flat_map(|pile| &pile.cards)
            .filter_map(|seen| seen.card)
    };
    let moved = phrase_of_move(change, names).map(|(seat, phrase)| {
        let card = known().find(|card| Some(card_words(card.name())) == phrase.card);
        MatchEvent {
            name: phrase.verb.into(),
            seat: Some(seat),
            card: card.map(|card| card.name().into()),
            amount: phrase
                .amount
                .as_ref()
                .and_then(|amount| amount.parse().ok())
                .unwrap_or(0),
            ..MatchEvent::new(EventKind::Move, design.move_in_words(seat, &phrase, names))
        }
    });

    let seen_before: Vec<_> = faces_in(before).map(|(_, card)| card).collect();
    let turned_up = faces_in(&change.view).filter(|(_, card)| !seen_before.contains(card));
    let cards = turned_up.map(|(pile, card)| {
        let what = card_words(card.name());
        let words = match pile.kind {
            "hand" => format!("{what} is in {}", pile_words(pile, &change.view, names)),
            _ => format!("{what} is on the table"),
        };
        MatchEvent {
            name: pile.to_string(),
            seat: owner_of(pile, &change.view),
            card: Some(card.name().into()),
            ..MatchEvent::new(EventKind::Card, capitalised(&words))
        }
    });
    let news = |line: &Line| MatchEvent {
        seat: line.seat,
        ..MatchEvent::new(EventKind::News, line_in_words(line, names))
    };
    let cue = |cue: &Cue| {
        let mut piles = change.view.piles().iter().map(|pile| pile.name);
        let seat = match &cue.at {
            Focus::Seat(seat) => Some(*seat),
            Focus::Pile(name) => piles
                .find(|pile| pile.to_string() == *name)
                .and_then(|pile| owner_of(pile, &change.view)),
            Focus::Table | Focus::Card(_) => None,
        };
        let card = known().find(|card| cue.at == Focus::Card(card.key()));
        MatchEvent {
            name: cue.name.clone(),
            seat,
            card: card.map(|card| card.name().into()),
            amount: cue.amount,
            ..MatchEvent::new(EventKind::Cue, "")
        }
    };
    let told = change
        .lines
        .iter()
        .map(news)
        .chain(change.cues.iter().map(cue));
    moved.into_iter().chain(cards).chain(told).collect()
}

/// Each card that lies face up, with its pile.
fn faces_in<R: Acting>(view: &View<R>) -> impl Iterator<Item = (Name, R::Card)> {
    view.piles().iter().flat_map(|pile| {
        let faces = pile.cards.iter().filter(|seen| seen.is_face_up);
        faces.filter_map(|seen| Some((pile.name, seen.card?)))
    })
}

/// The seat that a pile belongs to, if each seat has one of its kind.
fn owner_of<R: Acting>(pile: Name, view: &View<R>) -> Option<Seat> {
    let alike = view
        .piles()
        .iter()
        .filter(|other| other.name.kind == pile.kind);
    pile.seat().filter(|_| alike.count() == view.seats())
}
