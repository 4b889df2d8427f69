//! The state of the game in lines, for a terminal.

use super::{
    Action, Direction, Match, Phase, Seat,
    typed::{WORDS, sorted_hand},
    words::{self, count, name},
};

pub const HELP: &str = "Type a card's number or name to play it: 3, or red 7. Add a colour to a wild, or a player to a \
swapping 7: 5 blue. Add ! to call your last card as you play.\nOther words: draw, keep, take, challenge, call, catch, \
pass, hand, table, score, hint, help, quit.";

/// `words`, with a full stop unless they have an ending.
pub fn sentence(words: &str) -> String {
    let stop = if words.ends_with(['!', '.', '?']) {
        ""
    } else {
        "."
    };
    format!("{words}{stop}")
}

pub fn scores(game: &Match) -> String {
    let totals: Vec<_> = game
        .standings()
        .into_iter()
        .map(|seat| format!("{} {}", name(game, seat), game.score(seat)))
        .collect();
    let winner = game.winner().map_or(String::new(), |seat| {
        format!(". {} won the match!", name(game, seat))
    });
    format!("Scores: {}{winner}", totals.join(", "))
}

pub fn hand(game: &Match, seat: Seat) -> String {
    let playable = |card| {
        if game.round().may_play(seat, card).is_ok() {
            " (playable)"
        } else {
            ""
        }
    };
    let cards: Vec<_> = sorted_hand(game.round(), seat)
        .into_iter()
        .zip(1..)
        .map(|(card, n)| format!("{n}: {}{}", card.face, playable(card)))
        .collect();
    format!("Your hand. {}", cards.join(", "))
}

pub fn table(game: &Match) -> String {
    let round = game.round();
    let counts: Vec<_> = round
        .seats()
        .map(|seat| format!("{} {}", name(game, seat), round.hand(seat).len()))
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

pub fn question(game: &Match, seat: Seat) -> String {
    let round = game.round();
    let mut options: Vec<String> = Vec::new();
    for action in round.legal(seat) {
        let word = match action {
            Action::Play { .. } if round.phase() == Phase::Turn(seat) => {
                format!("play {}", words::wanted(round))
            }
            Action::Play { card, .. } => format!("play {}", card.face),
            Action::Accept => format!("take {}", count(round.pending().into(), "card")),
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
    let occasion = words::occasion(game, seat).map_or(String::new(), |why| {
        if why.ends_with(['!', '?']) {
            why + " "
        } else {
            why + ". "
        }
    });
    format!("{occasion}Your move: {}?", options.join(", or "))
}
