//! The state of the game in lines, for a terminal.

use super::{
    Action, Direction, Phase, Round, Seat, sentences,
    typed::{WORDS, sorted_hand},
};
use crate::{kit::Names, text::counted};

pub fn hand(round: &Round, seat: Seat) -> String {
    let playable = |card| {
        if round.may_play(seat, card).is_ok() {
            " (playable)"
        } else {
            ""
        }
    };
    let cards: Vec<_> = sorted_hand(round, seat)
        .into_iter()
        .zip(1..)
        .map(|(card, n)| format!("{n}: {}{}", card.face, playable(card)))
        .collect();
    format!("Your hand. {}", cards.join(", "))
}

pub fn table(round: &Round, names: &Names) -> String {
    let counts: Vec<_> = round
        .seats()
        .map(|seat| format!("{} {}", names.subject(seat), round.hand(seat).len()))
        .collect();
    let way = if round.direction() == Direction::Clockwise {
        "in that order"
    } else {
        "in reverse order"
    };
    let color = round
        .color()
        .filter(|_| round.top().suit().is_none())
        .map_or(String::new(), |color| format!(", {}", color.name()));
    format!(
        "Top card: {}{color}. Cards: {}, playing {way}",
        round.top(),
        counts.join(", ")
    )
}

pub fn question(round: &Round, names: &Names, seat: Seat) -> String {
    let mut options: Vec<String> = Vec::new();
    for action in round.legal(seat) {
        let word = match action {
            Action::Play { .. } if round.phase() == Phase::Turn(seat) => {
                format!("play {}", sentences::wanted(round))
            }
            Action::Play { card, .. } => format!("play {}", card.face),
            Action::Accept => format!("take {}", counted(round.pending().into(), "card")),
            Action::Name { color } => color.name().into(),
            other => WORDS
                .iter()
                .find(|(_, action)| *action == other)
                .map_or("", |(word, _)| word)
                .into(),
        };
        if !options.contains(&word) {
            options.push(word);
        }
    }
    let occasion = sentences::occasion(round, names, seat).map_or(String::new(), |why| {
        if why.ends_with(['!', '?']) {
            why + " "
        } else {
            why + ". "
        }
    });
    format!("{occasion}Your move: {}?", options.join(", or "))
}
