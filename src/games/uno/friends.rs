//! Last Card on a server: its options there, and its words in a terminal.

use super::{
    Action, Match, Phase, Round,
    report::{self, HELP},
    typed::{Unclear, parse},
    words,
};
use crate::{
    net::{Answer, Seating, TextTable, Update},
    rules::View,
};

/// The game as a [`Server`](crate::net::Server) offers it.
#[cfg(feature = "server")]
pub fn rulebook() -> crate::net::Rulebook<Round> {
    use super::{
        Level, Rules, Setup, bot_named,
        settings::{LEVELS, RoomOptions},
    };
    use crate::{
        kit::Cast,
        net::{Plan, Rulebook},
    };

    let options = RoomOptions::write(Rules::default());
    let plan = Plan::new(4, Level::default().name(), Match::TARGET as i32, options);
    let read_options = |plan: &Plan| {
        let setup = Setup::new(plan.seats, 0).map_err(|error| error.to_string())?;
        Ok(setup.with_rules(RoomOptions::read(&plan.options)?))
    };
    let levels = LEVELS.map(|(level, label)| (level.name().into(), label.into()));
    Rulebook::new(plan, read_options)
        .with_bots(bot_named, levels.into())
        .with_names(Cast::default().names())
}

/// Last Card's words, for [`join_in_text`](crate::net::join_in_text).
#[derive(Default)]
pub struct InText {
    /// How many of the round's events have been told.
    told: usize,
    /// A line that is waiting for its colour or its player.
    unfinished: Option<String>,
}

impl TextTable<Round> for InText {
    fn tell(&mut self, seating: &Seating, update: &Update<Round>) -> Vec<String> {
        let game = Match::online(seating, &update.view);
        let events = game.round().events();
        if update.fresh {
            self.told = if update.view.moves() == 0 {
                0
            } else {
                events.len()
            };
        }
        let first = std::mem::replace(&mut self.told, events.len()).min(events.len());
        let mut lines = words::tell(&game, &events[first..], update.view.seat());
        if update.view.outcome().is_some() {
            lines.push(report::scores(&game));
        }
        self.unfinished = None;
        lines.iter().map(|line| report::sentence(line)).collect()
    }

    fn ask(&mut self, seating: &Seating, view: &View<Round>) -> Vec<String> {
        let game = Match::online(seating, view);
        let Some(seat) = view.seat().filter(|_| view.legal() != [Action::Decline]) else {
            return Vec::new();
        };
        let round = game.round();
        let mut lines = Vec::new();
        if round.phase() != Phase::Reactions || round.view(seat).playable().next().is_some() {
            lines.extend([report::table(&game), report::hand(&game, seat)]);
        }
        lines.push(report::question(&game, seat));
        lines.iter().map(|line| report::sentence(line)).collect()
    }

    fn read(&mut self, seating: &Seating, view: &View<Round>, line: &str) -> Answer<Action> {
        let game = Match::online(seating, view);
        let unfinished = self.unfinished.take();
        let words = match (line, view.seat()) {
            ("help" | "?", _) => HELP.replace(" hint,", ""),
            ("table", _) => report::table(&game),
            ("score" | "scores", _) => report::scores(&game),
            (_, None) => "You are watching".into(),
            ("hand", Some(seat)) => report::hand(&game, seat),
            ("", _) if unfinished.is_some() => "The card stays in your hand".into(),
            (_, Some(seat)) => {
                let line = unfinished.map_or(line.into(), |start| format!("{start} {line}"));
                let may = |action| game.round().check(seat, action);
                match parse(&game, seat, &line).map(|action| may(action).map(|()| action)) {
                    Ok(Ok(action)) if game.round().is_telling_pass(action) => {
                        "You let it go by".into()
                    }
                    Ok(Ok(action)) => {
                        let calls = line.contains('!')
                            && action != Action::Call
                            && may(Action::Call).is_ok();
                        return Answer::Do(
                            calls
                                .then_some(Action::Call)
                                .into_iter()
                                .chain([action])
                                .collect(),
                        );
                    }
                    Ok(Err(refusal)) => refusal.to_string(),
                    Err(Unclear::Wrong(why)) => why,
                    Err(Unclear::Needs(question)) => {
                        self.unfinished = Some(line);
                        question.into()
                    }
                }
            }
        };
        Answer::Say(report::sentence(&words))
    }
}
