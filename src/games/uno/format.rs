//! How Last Card's options and matches are written. A match is its events, and not its actions.

use super::{Event, HouseRule, Match, Reason, Round, Rules, Seat, Setup, replay};
use crate::{
    LoadError, LoadErrorKind, Rng,
    kit::{Format, FullMatch},
    rules,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The options, in the settings and in a room.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    rules: Vec<String>,
}

pub(super) fn write_rules(rules: Rules) -> Value {
    let rules = rules.iter().map(|rule| rule.name().into()).collect();
    serde_json::to_value(Options { rules }).unwrap_or_default()
}

pub(super) fn read_rules(value: &Value) -> Result<Rules, String> {
    let wrong = |error| format!("The options are wrong: {error}");
    let options = Options::deserialize(value).map_err(wrong)?;
    let rules = options.rules.iter().map(|name| name.parse::<HouseRule>());
    rules
        .collect::<Result<_, _>>()
        .map_err(|error| error.to_string())
}

pub(super) struct Events;

impl Format<Round> for Events {
    fn usual_options(&self) -> Value {
        write_rules(Rules::default())
    }

    fn write_options(&self, setup: &Setup) -> Value {
        write_rules(setup.rules())
    }

    fn read_options(&self, value: &Value, seats: usize) -> Result<Setup, LoadError> {
        let invalid = |why: String| LoadError::new(LoadErrorKind::Invalid, why);
        let setup = Setup::new(seats, 0).map_err(|error| invalid(error.to_string()))?;
        Ok(setup.with_rules(read_rules(value).map_err(invalid)?))
    }

    fn write(&self, full: &FullMatch<Round>) -> String {
        replay::to_json(full)
    }

    fn read(&self, bytes: &[u8]) -> Result<FullMatch<Round>, LoadError> {
        Match::from_replay(bytes).map(FullMatch::from)
    }

    fn write_replay(&self, full: &FullMatch<Round>) -> Vec<u8> {
        replay::to_file(full)
    }

    fn states(&self, game: &rules::Match<Round>, number: usize) -> Option<Vec<Round>> {
        let whole = game.rounds().get(number)?;
        let mut round = Round::shuffled(whole.setup(), number);
        let mut states = Vec::new();
        for action in whole.events().split_inclusive(|&event| ends_action(event)) {
            action.iter().try_for_each(|&event| round.restore(event))?;
            states.push(round.clone());
        }
        Some(states)
    }

    fn trail(&self, game: &rules::Match<Round>, number: usize) -> Vec<String> {
        let events = game.rounds()[number].events().iter();
        events
            .filter_map(|event| serde_json::to_string(event).ok())
            .collect()
    }

    fn has_person_moved(&self, full: &FullMatch<Round>) -> bool {
        let mut movers = full
            .game
            .state()
            .events()
            .iter()
            .filter_map(|&event| mover_in(event));
        full.game.rounds().len() > 1 || movers.any(|seat| full.players[seat].bot.is_none())
    }

    fn bot_seeds(&self, full: &FullMatch<Round>) -> Vec<u64> {
        let round = full.game.state();
        let mut seeds = Rng::stream(round.setup().seed(), u64::MAX - round.events().len() as u64);
        let seed = |player: &rules::Player| player.bot.as_ref().map_or(0, |_| seeds.next_u64());
        full.players.iter().map(seed).collect()
    }
}

/// Whether `event` is the last of an action.
pub(super) fn ends_action(event: Event) -> bool {
    use Event::*;
    matches!(
        event,
        Turn { .. }
            | Naming { .. }
            | Offered { .. }
            | Threatened { .. }
            | Opened
            | Called { .. }
            | Won { .. }
    )
}

/// Who chose to do what `event` tells, if anyone did.
fn mover_in(event: Event) -> Option<Seat> {
    match event {
        Event::Played { seat, .. }
        | Event::Named { seat, .. }
        | Event::Called { seat }
        | Event::Caught { by: seat, .. }
        | Event::Challenged { by: seat, .. }
        | Event::Drew {
            seat,
            reason: Reason::Choice,
            ..
        } => Some(seat),
        _ => None,
    }
}
