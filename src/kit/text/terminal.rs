//! The loop of text play: tell what has happened, ask, and read the answer.

use super::{
    Keyboard, Output,
    lines::{Typed, TypedLines},
};
use crate::{
    kit::{
        Context, HelpFor, Reply,
        matches::{Awaited, Holder, LiveMatch},
    },
    rules::{Rules, Seat, View},
    text::{counted, spelled_out},
};
use std::{io, time::Duration};

/// Moves that come closer together than this are a script's, which need not wait for the disk.
const SCRIPT_PACE: Duration = Duration::from_millis(250);

/// What the next line is an answer to.
#[derive(Clone, PartialEq)]
enum Question {
    /// The viewer's move.
    Move,
    /// What has to go with `start`, which the person in `seat` has typed.
    Rest {
        seat: Seat,
        start: String,
    },
    HandOver(Seat),
    /// Whether anyone at a shared screen acts in a secret race.
    Race,
    NextRound,
}

/// What text play in a room adds to the loop.
pub(super) trait Company<R: Rules> {
    /// Hears from the server, tells its news, and brings its match to the table.
    fn catch_up(&mut self, context: &mut Context<R>, output: &mut Output<'_>) -> io::Result<()>;

    /// Whether a line can be taken now.
    fn is_listening(&self) -> bool;

    /// Whether a bot is playing for the player, who is then asked nothing.
    fn is_idle(&self) -> bool;

    /// Sleeps until the server or the keyboard has something.
    fn wait(&self);

    /// Reads a line that may be about the room, and returns whether it was.
    fn read(&mut self, line: &str, output: &mut Output<'_>) -> io::Result<bool>;

    /// Leaves the room for good.
    fn leave(&mut self);

    /// Waits a little for the server's last words, and returns whether more may come.
    fn linger(&mut self) -> bool;
}

pub(super) struct Terminal<'a, R: Rules> {
    context: Context<R>,
    output: Output<'a>,
    pub company: Option<Box<dyn Company<R>>>,
    question: Option<Question>,
    /// The words of the question, until they have been said.
    to_ask: Option<String>,
    /// The server's turn that the player was last asked about.
    asked_turn: Option<u64>,
    /// How many of the round's moves had been made when a person last moved, and whether the later
    /// ones have scrolled out of sight.
    moves_read: usize,
    has_drawn_curtain: bool,
    /// When the game last waited for a person.
    last_wait: Option<Duration>,
}

/// The loop.
impl<'a, R: Rules> Terminal<'a, R> {
    pub fn new(context: Context<R>, output: Output<'a>) -> Self {
        Self {
            context,
            output,
            company: None,
            question: None,
            to_ask: None,
            asked_turn: None,
            moves_read: 0,
            has_drawn_curtain: false,
            last_wait: None,
        }
    }

    /// Plays until a match that is here ends, the player quits or the input does.
    pub fn run(mut self, keyboard: Keyboard<'_>) -> io::Result<()> {
        let played = self.introduce().and_then(|()| self.play(keyboard));
        self.save();
        played?;
        while self
            .company
            .as_mut()
            .is_some_and(|company| company.linger())
        {
            self.catch_up()?;
        }
        self.context.shell.archive.finish();
        self.tell_notices()
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Some(live) = &self.context.at_table else {
            return Ok(());
        };
        let (about, standings) = (&self.context.shell.about, live.standings());
        let players = counted(standings.totals.len(), "player");
        let has_people = live.names.people().next().is_some();
        let help = if has_people {
            ". Type help for help"
        } else {
            ""
        };
        let (title, round, seed) = (&about.title, standings.round + 1, standings.seed);
        self.output.say(&match about.deals {
            Some(_) => format!("{title}: deal {seed}{help}"),
            None => format!("{title}: {players}, round {round}, seed {seed}{help}"),
        })
    }

    fn play(&mut self, mut keyboard: Keyboard<'_>) -> io::Result<()> {
        loop {
            self.catch_up()?;
            let has_failed = |live: &LiveMatch<R>| live.view.state().failure().is_some();
            if self.context.at_table.as_ref().is_some_and(has_failed) {
                return Ok(());
            }
            if self.company.is_none() && self.question.is_none() {
                return Ok(());
            }
            if keyboard.would_wait() {
                self.prepare_to_wait()?;
            }
            if let Some(words) = self.to_ask.take() {
                self.output.say(&words)?;
            }
            self.output.flush()?;
            let is_listening = self.company.as_ref().is_none_or(|room| room.is_listening());
            match if is_listening { keyboard.read()? } else { None } {
                None => self.company.iter().for_each(|company| company.wait()),
                Some(Typed::End) => return Ok(()),
                Some(Typed::Text(line)) if matches!(line.as_str(), "quit" | "q" | "exit") => {
                    self.company.iter_mut().for_each(|company| company.leave());
                    return Ok(());
                }
                Some(Typed::Text(line)) => self.read(&line)?,
                Some(Typed::TooLong) => self.reply(&format!(
                    "That line is too long, and is ignored: the limit is {} bytes",
                    TypedLines::LONGEST
                ))?,
            }
        }
    }

    /// Tells all that has happened, lets the bots play, and settles what to ask.
    fn catch_up(&mut self) -> io::Result<()> {
        if let Some(company) = &mut self.company {
            company.catch_up(&mut self.context, &mut self.output)?;
        }
        while let Some(mut live) = self.context.at_table.take() {
            let goes_on = self.advance(&mut live);
            self.context.at_table = Some(live);
            // A save that would only replace a waiting one is left until the game waits or ends.
            if !self.context.shell.archive.is_pending() {
                self.save();
            }
            self.tell_notices()?;
            if !goes_on? {
                break;
            }
        }
        Ok(())
    }

    /// Takes the match one step on, and returns whether it can go further without a line.
    fn advance(&mut self, live: &mut LiveMatch<R>) -> io::Result<bool> {
        live.follow_server(Duration::ZERO);
        if let Some(change) = live.next_change() {
            self.output.tell(&change, live, &self.context)?;
            self.moves_read = self.moves_read.min(live.moves.len());
            if change.before.is_none() || change.view.outcome().is_some() {
                (self.question, self.asked_turn, self.moves_read) = (None, None, 0);
            }
            return Ok(true);
        }
        if let Holder::Server(remote) = &live.holder {
            return self.follow_room(remote.turn(), live).map(|()| false);
        }
        if self.question.is_some() {
            return Ok(false);
        }
        match live.awaited() {
            Awaited::NextRound => return self.end_round(live),
            Awaited::Race => self.ask_racers(live)?,
            Awaited::Person(seat) => return self.ask_person(seat, live),
            _ => {
                let moved = live.change_here(|local| local.move_bot(true));
                moved.transpose().map_err(io::Error::other)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn save(&mut self) {
        let Context {
            at_table, shell, ..
        } = &mut self.context;
        if let Some(local) = at_table.as_mut().and_then(LiveMatch::local) {
            local.save(&mut shell.archive);
        }
    }

    fn tell_notices(&mut self) -> io::Result<()> {
        while let Some(notice) = self.context.shell.archive.take_notice() {
            self.output.say(&crate::printable(&notice))?;
        }
        Ok(())
    }

    /// Saves, since the wait may be long or end in a kill, and tells a person how that went.
    fn prepare_to_wait(&mut self) -> io::Result<()> {
        self.save();
        let pause = crate::host::unix_time().zip(self.last_wait);
        if pause.is_none_or(|(now, last)| now.abs_diff(last) >= SCRIPT_PACE) {
            self.context.shell.archive.settle();
        }
        self.last_wait = crate::host::unix_time();
        self.tell_notices()
    }
}

/// Asking.
impl<R: Rules> Terminal<'_, R> {
    fn ask(&mut self, question: Question, words: impl Into<String>) {
        self.question = Some(question);
        self.to_ask = Some(words.into());
    }

    /// Asks once in each turn that a server gives the player, unless they can only pass.
    fn follow_room(&mut self, turn: Option<u64>, live: &LiveMatch<R>) -> io::Result<()> {
        let pass = live.view.state().race().map(|race| race.pass);
        let has_choice = live
            .offered
            .iter()
            .any(|(_, one)| Some(one) != pass.as_ref());
        let is_idle = self.company.as_ref().is_some_and(|room| room.is_idle());
        if live.view.outcome().is_some() {
            if self.question.is_none() {
                let words = match live.standings().winners {
                    Some(_) => "The match is over. Press Enter for a rematch, or type quit",
                    None => "Press Enter for the next round",
                };
                self.ask(Question::NextRound, words);
            }
        } else if !has_choice || is_idle {
            (self.question, self.asked_turn) = (None, None);
        } else if std::mem::replace(&mut self.asked_turn, turn) != turn {
            self.ask_for_move(live)?;
        }
        Ok(())
    }

    fn end_round(&mut self, live: &mut LiveMatch<R>) -> io::Result<bool> {
        if live.standings().winners.is_some() {
            return Ok(false);
        }
        if live.names.people().next().is_none()
            || live.standings().way_on() == Some(crate::kit::Wish::Finish)
        {
            live.go_on();
            return Ok(true);
        }
        self.ask(Question::NextRound, "Press Enter for the next round");
        Ok(false)
    }

    /// There is no clock in text, so each person with a choice is asked in turn. In a secret race on a
    /// shared screen all are asked at once, since handing it to one would tell the others a card.
    fn ask_racers(&mut self, live: &mut LiveMatch<R>) -> io::Result<()> {
        let Some(race) = live.view.state().race() else {
            return Ok(());
        };
        let has_yet_to_answer = |seat: Seat| live.offered.contains(&(seat, race.pass.clone()));
        let mut offered = live.offered.iter();
        let with_choice =
            offered.find(|(seat, action)| *action != race.pass && has_yet_to_answer(*seat));
        match with_choice.map(|&(seat, _)| seat) {
            Some(seat) if !(race.is_secret && live.names.is_shared()) => {
                self.ask_person(seat, live).map(drop)
            }
            _ => {
                self.hide_hand(live)?;
                let words = self.context.design.words.question(&live.view, &live.names);
                self.ask(Question::Race, words);
                Ok(())
            }
        }
    }

    /// Asks for the move of `seat`, once they have the screen. Returns whether it was made for them.
    fn ask_person(&mut self, seat: Seat, live: &mut LiveMatch<R>) -> io::Result<bool> {
        let own = live.offered.iter().filter(|(mover, _)| *mover == seat);
        let own: Vec<R::Action> = own.map(|(_, action)| action.clone()).collect();
        if matches!(&own[..], [only] if self.context.design.words.is_formality(only)) {
            return live.act(seat, own).map(|()| true).map_err(io::Error::other);
        }
        if live.viewer() != Some(seat) && live.has_secrets(seat) {
            self.hide_hand(live)?;
            let words = format!("Pass to {}, then press Enter", live.names.name(seat));
            self.ask(Question::HandOver(seat), words);
            return Ok(false);
        }
        live.look(Some(seat));
        if std::mem::take(&mut self.has_drawn_curtain) {
            self.output.say_markup(&live.moves[self.moves_read..])?;
        }
        self.moves_read = live.moves.len();
        self.ask_for_move(live).map(|()| false)
    }

    fn ask_for_move(&mut self, live: &LiveMatch<R>) -> io::Result<()> {
        let words = &self.context.design.words;
        self.output
            .say(&words.briefing(&live.view, &live.names).join("\n"))?;
        self.ask(Question::Move, words.question(&live.view, &live.names));
        Ok(())
    }

    /// Scrolls the hand that was last shown, if one was, off the terminal.
    fn hide_hand(&mut self, live: &mut LiveMatch<R>) -> io::Result<()> {
        if live.viewer().is_none() {
            return Ok(());
        }
        live.look(None);
        self.has_drawn_curtain = true;
        self.output.draw_curtain()
    }
}

/// Reading.
impl<R: Rules> Terminal<'_, R> {
    /// Says `words`, and asks again for a move that is still to be made.
    fn reply(&mut self, words: &str) -> io::Result<()> {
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

    fn read(&mut self, line: &str) -> io::Result<()> {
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
