//! The loop of text play: tell what has happened, ask, and read the answer.

mod answers;
mod questions;

use super::{
    Keyboard, Output,
    lines::{Typed, TypedLines},
};
use crate::{
    kit::{
        Context,
        matches::{Awaited, Holder, LiveMatch},
    },
    rules::{Rules, Seat},
    text::counted,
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
