//! The words that are about the room, and not about the cards.

use crate::net::{Presence, REACTIONS, Request, Room};
use serde_json::Value;

pub const HELP: &str = "In the room: who, link, say, back, quit. Its owner also has: start, stop, seats N, \
bots LEVEL, target N, partners, rivals, remove NAME, and each of the game's options with a value.";

/// The request that `line` makes or why it makes none, unless it is not about the room at all.
pub fn parse(line: &str, room: &Room) -> Option<Result<Request, String>> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let rest = rest.trim();
    let needs_number = |_| format!("Give {word} a number");
    let mut plan = room.plan.clone();
    let planned = match word {
        "start" | "rematch" => return Some(Ok(Request::Start)),
        "stop" => return Some(Ok(Request::Stop)),
        "back" => return Some(Ok(Request::Back)),
        "ready" => return Some(Ok(Request::Ready)),
        "say" => return Some(reaction(rest)),
        "remove" => return Some(removal(rest, room)),
        "seats" => rest
            .parse()
            .map(|seats| plan.seats = seats)
            .map_err(needs_number),
        "target" => rest
            .parse()
            .map(|target| plan.target = target)
            .map_err(needs_number),
        "bots" => {
            let labelled = room
                .bots
                .iter()
                .find(|(_, label)| label.eq_ignore_ascii_case(rest));
            plan.bot = labelled.map_or(rest, |(name, _)| name).into();
            Ok(())
        }
        "partners" | "rivals" if room.teams.is_some() => {
            plan.rivals = word == "rivals";
            Ok(())
        }
        _ if room.is_playing() => return None,
        _ => {
            let option = plan.options.get_mut(word)?;
            *option = value_like(option, rest);
            Ok(())
        }
    };
    Some(planned.map(|()| Request::Plan { plan }))
}

fn reaction(number: &str) -> Result<Request, String> {
    let number = number.parse::<usize>().ok();
    match number.filter(|number| (1..=REACTIONS.len()).contains(number)) {
        Some(number) => Ok(Request::React {
            reaction: number - 1,
        }),
        None => {
            let numbered = REACTIONS
                .iter()
                .zip(1..)
                .map(|(said, n)| format!("{n}: {said}"));
            Err(format!(
                "Type say and a number. {}",
                Vec::from_iter(numbered).join(", ")
            ))
        }
    }
}

fn removal(name: &str, room: &Room) -> Result<Request, String> {
    let named = room
        .members
        .iter()
        .find(|member| member.name.to_lowercase() == name);
    let member = named.ok_or("Nobody here has that name")?.id;
    Ok(Request::Remove { member })
}

/// What was typed, as a value of the kind that `old` is.
fn value_like(old: &Value, typed: &str) -> Value {
    let words = typed
        .split([',', ' '])
        .filter(|word| !matches!(*word, "" | "none"));
    match (old, typed) {
        (Value::Array(_), _) => words.collect(),
        (Value::Bool(_), "on" | "yes") => true.into(),
        (Value::Bool(_), "off" | "no") => false.into(),
        _ => serde_json::from_str(typed).unwrap_or(typed.into()),
    }
}

/// Who is there, in one line.
pub fn who(room: &Room) -> String {
    let mut entries = Vec::new();
    for member in &room.members {
        let is_watching = room.is_playing() && room.seat_of(member.id).is_none();
        let notes = [
            (member.id == room.owner, " (owner)"),
            (is_watching, " (watching)"),
            (member.presence == Presence::Idle, " (idle)"),
            (member.presence == Presence::Lost, " (reconnecting)"),
            (member.presence == Presence::Gone, " (away)"),
        ];
        let notes = notes.into_iter().filter(|(holds, _)| *holds);
        entries.push(notes.fold(member.name.clone(), |entry, (_, note)| entry + note));
    }
    format!("In the room: {}.", entries.join(", "))
}

pub fn plan(room: &Room, facts: &crate::rules::Facts) -> String {
    format!("{} seats. {}.", room.plan.seats, room.summary(facts))
}
