//! A game's `serve` and `join`.

use super::{
    Game, Playable, Settings,
    design::Design,
    terminal::{find, numbered, scores, table_lines, without_markup},
    words::{Names, told},
};
use crate::{
    net::{Answer, Plan, Rulebook, Seating, TextTable, Update},
    rules::View,
};

const HELP: &str = "At the table, type a move's number, or enough of its words to tell it from the rest. \
Also: table, moves, score, rules.";

impl<R: Playable> Game<R> {
    /// The game as a [`Server`](crate::net::Server) offers it.
    pub fn rulebook(&self) -> Rulebook<R> {
        let design = &self.design;
        let usual = Settings::usual(design);
        let options = serde_json::to_value(usual.options).unwrap_or_default();
        let read_options = |plan: &Plan| {
            serde_json::from_value(plan.options.clone())
                .map_err(|error| format!("The options are wrong: {error}"))
        };
        Rulebook::new(
            Plan::new(usual.seats, usual.bot, usual.target, options),
            read_options,
        )
        .with_bots(design.bots, design.levels.clone())
        .with_names(design.cast.names())
        .with_telling(|seat, act, view| Some(told(seat, act, view)))
    }
}

impl<R: Playable> TextTable<R> for Design<R> {
    fn tell(&mut self, seating: &Seating, update: &Update<R>) -> Vec<String> {
        let names = Names::seated(seating, update.view.seat());
        let mut lines = names.tell(update);
        if let Some(outcome) = update.view.outcome() {
            lines.push(match &seating.winners {
                Some(winners) => names.verdict(winners, "match"),
                None => names.verdict(&outcome.winners, "round"),
            });
            lines.push(scores(update.view.totals(), &names));
        }
        lines
    }

    fn ask(&mut self, seating: &Seating, view: &View<R>) -> Vec<String> {
        let mut lines = table_lines(self, view, &Names::seated(seating, view.seat()));
        lines.extend([numbered(&view.legal()), "Your move?".into()]);
        lines
    }

    fn read(&mut self, seating: &Seating, view: &View<R>, line: &str) -> Answer<R::Action> {
        let names = Names::seated(seating, view.seat());
        Answer::Say(match line {
            "" | "help" | "?" => HELP.into(),
            "table" | "hand" => table_lines(self, view, &names).join("\n"),
            "score" | "scores" => scores(view.totals(), &names),
            "rules" => without_markup(&self.help.join(" ")),
            _ if view.legal().is_empty() => "It is not your turn.".into(),
            "moves" => numbered(&view.legal()),
            _ => match find(line, view) {
                Ok(act) => return Answer::Do(vec![act]),
                Err(why) => format!("{why}."),
            },
        })
    }
}
