//! The game in plain sentences, for the screen and the terminal alike.

use super::{Action, Choice, Event, HouseRule, Phase, Reason, Round, Seat};
use crate::{
    kit::{Change, Names},
    text::counted,
};

/// The events that are new in `change`.
pub(super) fn news(change: &Change<Round>) -> &[Event] {
    let known = change
        .before
        .as_ref()
        .map_or(0, |view| view.state().events().len());
    change
        .view
        .state()
        .events()
        .get(known..)
        .unwrap_or_default()
}

/// What can be played: "red or 7".
pub(super) fn wanted(round: &Round) -> String {
    let color = round.color().map_or("any colour", |color| color.name());
    round
        .top()
        .rank()
        .map_or(color.into(), |rank| format!("{color} or {rank}"))
}

/// A sentence for each thing among `events` that `viewer` may know of and is worth telling.
pub(super) fn tell(names: &Names, events: &[Event], viewer: Option<Seat>) -> Vec<String> {
    let seen: Vec<Event> = events
        .iter()
        .filter_map(|event| event.seen_by(viewer))
        .collect();
    seen.chunk_by(is_one_sentence)
        .filter_map(|run| sentence(names, run))
        .collect()
}

/// Whether an event is told together with the one after it.
pub(super) fn is_one_sentence(event: &Event, next: &Event) -> bool {
    match (event, next) {
        (
            Event::Drew { seat, reason, .. },
            Event::Drew {
                seat: next,
                reason: why,
                ..
            },
        ) => seat == next && reason == why,
        (Event::Shown { .. }, Event::Shown { .. })
        | (Event::Played { .. }, Event::Named { .. }) => true,
        _ => false,
    }
}

pub(super) fn sentence(names: &Names, run: &[Event]) -> Option<String> {
    let (who, whom) = (|seat| names.subject(seat), |seat| names.object(seat));
    let faces = || {
        let card = |event: &Event| match *event {
            Event::Drew { card, .. } => card,
            Event::Shown { card, .. } => Some(card),
            _ => None,
        };
        run.iter()
            .filter_map(card)
            .map(|card| card.face.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    Some(match run[0] {
        Event::Drew {
            reason: Reason::Deal,
            ..
        } => return None,
        Event::Drew {
            seat,
            card: Some(_),
            ..
        } if run.len() == 1 => format!("{} drew {}", who(seat), faces()),
        Event::Drew { seat, .. } => format!("{} drew {}", who(seat), counted(run.len(), "card")),
        Event::Turned { card } => format!("The first card is {}", card.face),
        Event::Returned { .. } => "It goes back in the pile".into(),
        Event::Played { seat, card, jumped } => {
            let named = if let Some(Event::Named { color, .. }) = run.get(1) {
                format!(" and named {}", color.name())
            } else {
                String::new()
            };
            format!(
                "{} {} {}{named}",
                who(seat),
                if jumped { "jumped in with" } else { "played" },
                card.face
            )
        }
        Event::Named { seat, color } => format!("{} named {}", who(seat), color.name()),
        Event::Reversed => "Play turns round".into(),
        Event::Skipped { seat } => format!("{} lost the turn", who(seat)),
        Event::Passed { seat } => format!("{} passed", who(seat)),
        Event::Reshuffled => "The discards are shuffled".into(),
        Event::Called { seat } => format!("{} called: Last card!", who(seat)),
        Event::Caught { seat, by } => format!("{} caught {} not calling", who(by), whom(seat)),
        Event::Shown { seat, .. } => format!("{} held {}", who(seat), faces()),
        Event::Challenged {
            seat,
            by,
            guilty: true,
        } => format!("{} challenged {}: a bluff!", who(by), whom(seat)),
        Event::Challenged { seat, by, .. } => {
            format!("{} challenged {}: it was honest", who(by), whom(seat))
        }
        Event::Swapped { seat, with } => format!("{} swapped hands with {}", who(seat), whom(with)),
        Event::Rotated => "Every hand moved on".into(),
        Event::Won {
            seat,
            points,
            blocked,
        } => {
            let how = if blocked { " with the lowest hand" } else { "" };
            format!(
                "{} won the round{how}: {}",
                who(seat),
                counted(points as usize, "point")
            )
        }
        Event::Naming { .. }
        | Event::Turn { .. }
        | Event::Threatened { .. }
        | Event::Offered { .. }
        | Event::Opened
        | Event::Declined { .. } => return None,
    })
}

/// Why `seat` is being asked, where that is not simply its turn.
pub(super) fn occasion(round: &Round, names: &Names, seat: Seat) -> Option<String> {
    let last_player = round.events().iter().rev().find_map(|event| match event {
        Event::Played { seat, .. } => Some(names.subject(*seat)),
        _ => None,
    });
    Some(match (round.phase(), round.exposed()) {
        (Phase::Penalty(_), _) if round.check(seat, Action::Challenge).is_ok() => {
            format!(
                "Did {} hold {}?",
                last_player?,
                round.color_before()?.name()
            )
        }
        (Phase::Reactions, Some(silent)) if names.you() == Some(silent) => {
            "Quick, call your last card!".into()
        }
        (Phase::Reactions, Some(silent)) => {
            format!("{} has one card and has not called!", names.subject(silent))
        }
        // Saying who holds the twin would tell the others a card.
        (Phase::Reactions, None) if names.is_shared() => {
            format!("Does anyone hold the other {}?", round.top())
        }
        (Phase::Reactions, None) => {
            format!("{} can jump in with {}", names.subject(seat), round.top())
        }
        _ => return None,
    })
}

/// An action as advice: "play red 7".
pub(super) fn advice(round: &Round, names: &Names, action: Action) -> String {
    match action {
        Action::Play { card, choice: None } => format!("play {}", card.face),
        Action::Play {
            card,
            choice: Some(Choice::Color(color)),
        } => format!("play {}, name {}", card.face, color.name()),
        Action::Play {
            card,
            choice: Some(Choice::Swap(with)),
        } => format!("play {}, swap with {}", card.face, names.name(with)),
        Action::Draw => "draw a card".into(),
        Action::Keep => "keep the card".into(),
        Action::Accept => format!("take the {}", counted(round.pending().into(), "card")),
        Action::Challenge => "challenge the +4".into(),
        Action::Call => "call your last card".into(),
        Action::Catch => "catch them".into(),
        Action::Decline => "let it go".into(),
        Action::Name { color } => format!("name {}", color.name()),
    }
}

/// A house rule's title, and what it does.
pub(super) fn house_rule(rule: HouseRule) -> (&'static str, &'static str) {
    match rule {
        HouseRule::Stacking => (
            "Stacking",
            "Answer +2 with +2, or +4 with +4. Whoever does not draws the total.",
        ),
        HouseRule::SevenZero => (
            "Seven-zero",
            "A 7 swaps hands with a player you choose. A 0 passes every hand on.",
        ),
        HouseRule::JumpIn => (
            "Jump in",
            "Play the twin of the top card out of turn. Play goes on from you.",
        ),
        HouseRule::DrawToMatch => (
            "Draw to match",
            "Draw until you get a card that can be played.",
        ),
        HouseRule::ForcedPlay => ("Forced play", "A drawn card that can be played must be."),
        HouseRule::NoBluffing => (
            "No bluffing",
            "No +4 while you hold the colour in force, so there are no challenges.",
        ),
    }
}
