//! Events in words, as the person at the screen reads them.

use super::{Cause, Duel, Event, Piece, Side, board::ME};
use crate::{
    deck::{AbilityGroup, CardSet},
    kit::Change,
};

/// The events that are new in `change`. A duel holds those of its latest action, and none after a win is told.
pub fn news(change: &Change<Duel>) -> &[Event] {
    let events = &change.view.state().events;
    match change.before.as_ref().map(|view| view.state()) {
        Some(before) if before.winner().is_some() => &[],
        Some(before) if change.moved.is_none() => {
            events.get(before.events.len()..).unwrap_or_default()
        }
        _ => events,
    }
}

/// One sentence of the log.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    /// The start of a turn.
    Heading,
    Plain,
    /// Income that comes every turn, which is logged and not captioned.
    Routine,
}

pub struct Narrator<'a> {
    pub duel: &'a Duel,
    pub set: &'a CardSet,
}

impl Narrator<'_> {
    pub fn lines(&self, events: &[Event]) -> Vec<Line> {
        let line = |&event: &Event| {
            let mut text = self.sentence(event)?;
            if let Some(first) = text.get_mut(..1) {
                first.make_ascii_uppercase();
            }
            let tone = tone(event);
            Some(Line { text, tone })
        };
        events.iter().filter_map(line).collect()
    }

    fn sentence(&self, event: Event) -> Option<String> {
        Some(match event {
            // The damage that follows tells of the strike.
            Event::Struck { .. } => return None,
            Event::TurnBegan { side } => format!("{} turn", whose(side)),
            Event::Used {
                side,
                piece,
                activated,
            } => {
                let verb = if activated { "used" } else { "played" };
                format!("{} {verb} {}", who(side), self.name(piece))
            }
            Event::Changed {
                side,
                by,
                piece,
                cause,
                ..
            } => {
                let target = match piece {
                    Some(piece) => self.owned(side, piece),
                    None => format!("{} base", whose(side)),
                };
                let source = self.source(cause);
                match (cause, piece) {
                    (Cause::Strike(_), _) => format!("{source} struck {target} for {}", -by),
                    _ if by < 0 => format!("{source} dealt {} to {target}", -by),
                    (_, Some(_)) => format!("{source} repaired {target} by {by}"),
                    (_, None) => format!("{source} healed {target} by {by}"),
                }
            }
            Event::Absorbed {
                piece,
                amount,
                cause,
                ..
            } => {
                let source = self.source(cause);
                format!(
                    "{}'s armour stopped {amount} from {source}",
                    self.name(piece)
                )
            }
            Event::Destroyed {
                side,
                piece,
                cause: Cause::NoDefence,
                ..
            } => {
                format!("{} was destroyed", self.owned(side, piece))
            }
            Event::Destroyed {
                side, piece, cause, ..
            } => {
                format!(
                    "{} destroyed {}",
                    self.source(cause),
                    self.owned(side, piece)
                )
            }
            Event::Frozen {
                side, piece, cause, ..
            } => {
                format!("{} froze {}", self.source(cause), self.owned(side, piece))
            }
            Event::Thawed { side, piece, .. } => {
                format!(
                    "{} was frozen, and missed its strike",
                    self.owned(side, piece)
                )
            }
            Event::Returned {
                side, piece, cause, ..
            } => {
                let place = if piece.is_drone() {
                    "away"
                } else {
                    "back to the hand"
                };
                format!(
                    "{} sent {} {place}",
                    self.source(cause),
                    self.owned(side, piece)
                )
            }
            Event::Grew {
                side,
                slot,
                attack,
                defence,
                cause,
            } => {
                let source = self.source(cause);
                match slot {
                    Some(_) => format!("{source} gained +{attack}/+{defence}"),
                    None => format!("{source} gave {} ships +{attack}/+{defence}", whose(side)),
                }
            }
            Event::Launched { count, cause, .. } => {
                format!(
                    "{} launched {}",
                    self.source(cause),
                    counted(count, "drone")
                )
            }
            Event::Drew {
                side,
                count,
                cause: Cause::Turn,
            } => {
                format!("{} drew {}", who(side), counted(count, "card"))
            }
            Event::Drew { count, cause, .. } => {
                format!("{} drew {}", self.source(cause), counted(count, "card"))
            }
            Event::Salvaged { side, piece, cause } => {
                format!(
                    "{} salvaged {}",
                    self.source(cause),
                    self.owned(side, piece)
                )
            }
            Event::EnergyChanged {
                side,
                energy,
                by,
                cause,
            } => {
                let energy = self
                    .set
                    .energies()
                    .get(energy)
                    .map_or("energy", String::as_str);
                let source = match cause {
                    Cause::Turn => format!("{} base", whose(side)),
                    _ => self.source(cause),
                };
                if by > 0 {
                    format!("{source} made {by} {energy}")
                } else {
                    format!("{source} drained {} {energy} from {}", -by, who(side))
                }
            }
        })
    }

    fn source(&self, cause: Cause) -> String {
        let part = |piece, part: &str| format!("{}'s {part}", self.name(piece));
        match cause {
            Cause::Ability(piece, group @ (AbilityGroup::Exit | AbilityGroup::Aura)) => {
                part(piece, &group.name().to_lowercase())
            }
            Cause::Strike(piece) | Cause::Ability(piece, _) => self.name(piece).into(),
            Cause::Pierce(piece) => part(piece, "pierce"),
            Cause::Splash(piece) => part(piece, "splash"),
            Cause::Thorns(piece) => part(piece, "thorns"),
            Cause::Leech(piece) => part(piece, "leech"),
            Cause::Skill(id) => match self.set.skill(id) {
                Some(skill) => format!("the {} skill", skill.name),
                None => "a skill".into(),
            },
            Cause::Turn => "the new turn".into(),
            Cause::EmptyDeck => "drawing from an empty deck".into(),
            Cause::NoDefence => "damage".into(),
        }
    }

    fn name(&self, piece: Piece) -> &str {
        &self.duel.card(piece).name
    }

    fn owned(&self, side: Side, piece: Piece) -> String {
        format!("{} {}", whose(side), self.name(piece))
    }
}

fn tone(event: Event) -> Tone {
    match event {
        Event::TurnBegan { .. } => Tone::Heading,
        Event::Drew {
            cause: Cause::Turn, ..
        }
        | Event::EnergyChanged {
            by: 1..,
            cause: Cause::Turn | Cause::Ability(_, AbilityGroup::Automatic),
            ..
        } => Tone::Routine,
        _ => Tone::Plain,
    }
}

fn who(side: Side) -> &'static str {
    if side == ME { "you" } else { "the enemy" }
}

fn whose(side: Side) -> &'static str {
    if side == ME { "your" } else { "the enemy's" }
}

fn counted(count: i32, thing: &str) -> String {
    match count {
        1 => format!("a {thing}"),
        _ => format!("{count} {thing}s"),
    }
}
