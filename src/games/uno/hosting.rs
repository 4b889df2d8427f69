//! What a host in another language needs of Last Card: its events, its moves, and a way to stack its deck.

use super::{
    Action, Event, Reason, Round, Setup,
    sentences::{is_one_sentence, news, sentence},
};
use crate::{
    kit::{
        Change, Names,
        hosted::{EventKind, MatchEvent},
    },
    rules,
};

pub(super) fn events_in(change: &Change<Round>, names: &Names) -> Vec<MatchEvent> {
    let runs = news(change).chunk_by(is_one_sentence);
    runs.filter_map(|run| event_of(run, names)).collect()
}

fn event_of(run: &[Event], names: &Names) -> Option<MatchEvent> {
    use EventKind::{Card, Move, News};
    let (kind, name, seat, card) = match run[0] {
        Event::Won { .. } => return None,
        Event::Played { seat, card, .. } => (Move, "play", Some(seat), Some(card)),
        Event::Drew { seat, card, reason } => {
            let only = card.filter(|_| run.len() == 1);
            match reason {
                Reason::Penalty => (News, "penalty", Some(seat), only),
                _ => (Move, "draw", Some(seat), only),
            }
        }
        Event::Named { seat, .. } => (Move, "name", Some(seat), None),
        Event::Called { seat } => (Move, "call", Some(seat), None),
        Event::Caught { by, .. } => (Move, "catch", Some(by), None),
        Event::Challenged { by, .. } => (Move, "challenge", Some(by), None),
        Event::Turned { card } => (Card, "discards", None, Some(card)),
        Event::Skipped { seat } => (News, "skip", Some(seat), None),
        Event::Passed { seat } => (News, "pass", Some(seat), None),
        Event::Swapped { seat, .. } => (News, "swap", Some(seat), None),
        _ => (News, "", None, None),
    };
    let is_draw = matches!(run[0], Event::Drew { .. });
    Some(MatchEvent {
        name: name.into(),
        seat,
        card: card.map(|card| card.face.name().into()),
        amount: if is_draw { run.len() as i32 } else { 0 },
        ..MatchEvent::new(kind, sentence(names, run)?)
    })
}

/// A move with its card named by its face alone: `play red-7`.
pub(crate) fn move_text(action: &Action) -> String {
    match *action {
        Action::Play { card, .. } => action
            .to_string()
            .replace(&String::from(card), card.face.name()),
        _ => action.to_string(),
    }
}

/// Makes the cards with these keys change places in every deal. A key is a place in the deck, which a record holds.
pub(crate) fn swap(setup: &mut rules::Setup<Setup>, keys: [u64; 2]) {
    let mut faces: Vec<_> = setup.options.deck().iter().map(|card| card.face).collect();
    faces.swap(keys[0] as usize, keys[1] as usize);
    setup.options = setup
        .options
        .clone()
        .with_deck(faces)
        .expect("it has the same cards");
}
