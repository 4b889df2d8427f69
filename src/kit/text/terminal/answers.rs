//! What text play does with a typed line.

use super::{Question, Terminal};
use crate::{
    kit::{HelpFor, Reply, matches::LiveMatch},
    rules::{Rules, Seat, View},
    text::spelled_out,
};
use std::io;

impl<R: Rules> Terminal<'_, R> {
    /// Says `words`, and asks again for a move that is still to be made.
    pub(super) fn reply(&mut self, words: &str) -> io::Result<()> {
        if let Some(live) = &self.context.at_table
            && matches!(self.question, Some(Question::Move | Question::Rest { .. }))
        {
            let question = self.context.design.words.question(&live.view, &live.names);
            match live.viewer() {
                Some(_) => self.ask(Question::Move, question),
                // Someone spoke up in a race and thought better of it, so everyone is asked again.
                None => self.question = None,
            }
        }
        self.output.say(words)
    }

    pub(super) fn read(&mut self, line: &str) -> io::Result<()> {
        if let Some(company) = &mut self.company
            && company.read(line, &mut self.output)?
        {
            return Ok(());
        }
        let Some(mut live) = self.context.at_table.take() else {
            return self.output.say("No match has begun. The owner types start");
        };
        let reply = self.answer(line, &mut live);
        self.context.at_table = Some(live);
        reply.map_or(Ok(()), |words| self.reply(&words))
    }

    /// Acts on a line, and returns what to say to it, if anything.
    fn answer(&mut self, line: &str, live: &mut LiveMatch<R>) -> Option<String> {
        let is_here = live.full_match().is_some();
        match self.question.clone() {
            Some(Question::HandOver(seat)) => _ = live.look(Some(seat)),
            Some(Question::NextRound) if is_here => live.go_on(),
            Some(Question::NextRound) if line.is_empty() => {
                live.go_on();
                return Some("Waiting for the others".into());
            }
            Some(Question::Race) => return self.answer_race(line, live),
            Some(Question::Rest { .. }) if line.is_empty() => {
                return Some("The move is not made".into());
            }
            Some(Question::Rest { seat, start }) => {
                let view = live
                    .view_of(Some(seat))
                    .unwrap_or_else(|| live.view.clone());
                // The whole move may be typed again, with what it lacked.
                let words = &self.context.design.words;
                let is_whole = line.contains(' ')
                    && matches!(words.read(line, &view, &live.names), Reply::Do(_));
                let line = if is_whole {
                    line.into()
                } else {
                    format!("{start} {line}")
                };
                return self.answer_move(&line, &view, live);
            }
            _ => return self.answer_at_table(line, live),
        }
        self.question = None;
        None
    }

    fn answer_at_table(&mut self, line: &str, live: &mut LiveMatch<R>) -> Option<String> {
        let words = &self.context.design.words;
        Some(match line {
            "help" | "?" => self.help(live),
            "rules" => self.rules(),
            "table" => words.table(&live.view, &live.names).join("\n"),
            "score" | "scores" => format!("Scores: {}", live.standings().in_words()),
            "hint" => self.hint(live),
            "undo" if live.undo().is_some() => {
                self.question = None;
                return None;
            }
            "undo" => "There is no move that can be taken back".into(),
            _ if live.viewer().is_none() => "You are watching".into(),
            _ => return self.answer_move(line, &live.view.clone(), live),
        })
    }

    /// Reads `line` as a move by the owner of `view`.
    fn answer_move(
        &mut self,
        line: &str,
        view: &View<R>,
        live: &mut LiveMatch<R>,
    ) -> Option<String> {
        let seat = view.seat()?;
        match self.context.design.words.read(line, view, &live.names) {
            Reply::Say(words) => {
                // Someone who has spoken up in a race is given the screen like anyone else.
                self.question.take_if(|_| live.viewer() != Some(seat));
                Some(words)
            }
            Reply::Ask(words) => {
                let start = line.into();
                self.ask(Question::Rest { seat, start }, words);
                None
            }
            Reply::Do(_) if live.offered.is_empty() => Some("It is not your turn".into()),
            Reply::Do(actions) => {
                let refusal = live.act(seat, actions).err();
                self.question.take_if(|_| refusal.is_none());
                refusal.map(|why| why.to_string())
            }
        }
    }

    /// Gives a line to the first person that it is a move for, or else passes for all.
    fn answer_race(&mut self, line: &str, live: &mut LiveMatch<R>) -> Option<String> {
        self.question = None;
        let pass = live.view.state().race().map(|race| race.pass);
        let mut is_passing = line.is_empty();
        let people: Vec<Seat> = live.names.people().filter(|_| !is_passing).collect();
        for seat in people {
            let view = live.view_of(Some(seat))?;
            match self.context.design.words.read(line, &view, &live.names) {
                Reply::Do(actions) if actions.first() == pass.as_ref() => is_passing = true,
                Reply::Say(_) => {}
                _ => return self.answer_move(line, &view, live),
            }
        }
        live.change_here(|local| local.pass_for_people());
        (!is_passing).then(|| "Nobody here can do that".into())
    }

    fn help(&self, live: &LiveMatch<R>) -> String {
        let own = match (live.full_match(), self.context.shell.about.facts.can_undo) {
            (Some(_), true) => " hint, undo,",
            (Some(_), false) => " hint,",
            (None, _) => "",
        };
        let typing = self.context.design.words.typing_help();
        format!("{typing}\nAlso: hand, table, score,{own} rules, help, quit")
    }

    fn rules(&self) -> String {
        let shell = &self.context.shell;
        let pages = shell.about.rules_pages(HelpFor {
            is_touch: false,
            is_in_browser: false,
            offers: shell.offers,
        });
        let texts: Vec<String> = pages
            .iter()
            .flat_map(|page| page.text.lines().map(spelled_out))
            .collect();
        texts.join("\n")
    }

    fn hint(&self, live: &LiveMatch<R>) -> String {
        let Some(mut hint) = live.hint(&[]) else {
            return "There are no hints among friends".into();
        };
        while !hint.think() {}
        let words = &self.context.design.words;
        let advice = hint
            .action()
            .map(|action| words.action(action, &live.view, &live.names));
        format!("Hint: {}", advice.unwrap_or_default())
    }
}
