//! The loop that waits for the server and for the keyboard at once.

use super::commands;
use crate::{
    input::{Typed, TypedLines},
    net::{Address, Client, Networked, News, Request, Room, Seating, Status, Update},
    printable,
    rules::{Rules, View},
    store::Store,
};
use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Write},
    rc::Rc,
    sync::{Arc, mpsc},
    task::{Wake, Waker},
    thread::{self, Thread},
    time::{Duration, Instant},
};

/// How long the server gets to hear the last words.
const FAREWELL: Duration = Duration::from_secs(2);

/// What a game makes of a typed line.
#[non_exhaustive]
pub enum Answer<A> {
    /// Do these, one after another.
    Do(Vec<A>),
    /// Only say this.
    Say(String),
}

/// A game's own words, for [`join_in_text`].
pub trait TextTable<R: Rules> {
    /// The sentences for what has just happened.
    fn tell(&mut self, seating: &Seating, update: &Update<R>) -> Vec<String>;

    /// What to show and ask when the seat can act. It may be nothing.
    fn ask(&mut self, seating: &Seating, view: &View<R>) -> Vec<String>;

    /// Reads a line, which is trimmed and in lower case. The seat may have nothing to do.
    fn read(&mut self, seating: &Seating, view: &View<R>, line: &str) -> Answer<R::Action>;
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Joins the room in `address`, or opens one, and plays in lines of text. `quit` leaves the room.
/// The end of `input` only hangs up, so the same `name` and `store` get the seat back.
pub fn join_in_text<R: Networked>(
    address: &Address,
    name: &str,
    store: Rc<dyn Store>,
    table: &mut dyn TextTable<R>,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<()> {
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut terminal = Terminal {
        lines: read_lines(input, waker.clone()),
        client: Client::connect(address, name, None, store, waker),
        table,
        output,
        began: Instant::now(),
        status: Status::Connecting,
        room: None,
        asked: None,
        to_do: VecDeque::new(),
    };
    terminal.run()
}

fn read_lines(input: impl Read + Send + 'static, waker: Waker) -> mpsc::Receiver<Typed> {
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        let mut typed = TypedLines::new(&mut input);
        loop {
            let line = typed.read().unwrap_or(Typed::End);
            let is_last = line == Typed::End;
            let is_heard = sender.send(line).is_ok();
            waker.wake_by_ref();
            if is_last || !is_heard {
                return;
            }
        }
    });
    lines
}

struct Terminal<'a, R: Rules> {
    client: Client<R>,
    table: &'a mut dyn TextTable<R>,
    lines: mpsc::Receiver<Typed>,
    output: &'a mut dyn Write,
    began: Instant,
    /// As they were last told.
    status: Status,
    room: Option<Room>,
    /// The turn that the player was last asked about.
    asked: Option<u64>,
    /// The rest of the actions of one line.
    to_do: VecDeque<R::Action>,
}

impl<R: Networked> Terminal<'_, R> {
    fn run(&mut self) -> io::Result<()> {
        loop {
            let alarm = self.catch_up()?;
            let is_listening = self.room.is_some() && !self.client.is_awaiting_answer();
            match is_listening.then(|| self.lines.try_recv().ok()).flatten() {
                None => thread::park_timeout(alarm.unwrap_or(Duration::MAX)),
                Some(Typed::End) => return self.hang_up(),
                Some(Typed::TooLong) => self.say("That line is too long, and is ignored.")?,
                Some(Typed::Text(line)) if matches!(line.as_str(), "quit" | "q" | "exit") => {
                    self.client.send(&Request::Leave);
                    return self.hang_up();
                }
                Some(Typed::Text(line)) => self.read(&line)?,
            }
        }
    }

    /// Tells what still comes of the last lines, until the server closes or goes quiet.
    fn hang_up(&mut self) -> io::Result<()> {
        let has_left = *self.client.status() == Status::Left;
        let until = Instant::now() + if has_left { FAREWELL } else { FAREWELL / 8 };
        while let Some(left) = until.checked_duration_since(Instant::now())
            && self.client.has_line()
        {
            thread::park_timeout(left);
            self.catch_up()?;
        }
        Ok(())
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", printable(line))?;
        self.output.flush()
    }

    fn catch_up(&mut self) -> io::Result<Option<Duration>> {
        let alarm = self.client.poll(self.began.elapsed());
        self.tell_status()?;
        self.tell_room()?;
        self.tell_news()?;
        self.tell_updates()?;
        self.take_turn()?;
        Ok(alarm)
    }

    fn tell_status(&mut self) -> io::Result<()> {
        let status = self.client.status().clone();
        match (std::mem::replace(&mut self.status, status.clone()), status) {
            (_, Status::Ended(why)) => Err(io::Error::other(why)),
            (Status::Connecting, Status::Connected | Status::Lost) => self.say(&self.client.link()),
            (Status::Lost, Status::Connected) => self.say("Connected again."),
            (Status::Connected, Status::Lost) => {
                self.to_do.clear();
                self.say("The server is lost. Trying again.")
            }
            _ => Ok(()),
        }
    }

    fn tell_room(&mut self) -> io::Result<()> {
        let Some(room) = self.client.room().cloned() else {
            return Ok(());
        };
        let old = self.room.replace(room.clone());
        for describe in [commands::who, commands::plan] {
            if old.as_ref().map(describe) != Some(describe(&room)) {
                self.say(&describe(&room))?;
            }
        }
        if old.as_ref().is_some_and(Room::is_playing) && room.seating.is_none() {
            self.say("The match has been ended.")?;
        }
        let waits_for = |room: &Room| room.seating.is_none().then_some(room.owner);
        if waits_for(&room).is_some() && old.as_ref().and_then(waits_for) != waits_for(&room) {
            self.say(if self.client.is_owner() {
                "Send your friends the link. Type start to deal, or help."
            } else {
                "Waiting for the owner to start. Type help for help."
            })?;
        }
        let own = |room: &Room| Some(room.member(self.client.member()?)?.presence);
        if self.client.is_idle() && old.as_ref().and_then(own) != own(&room) {
            self.say(if room.is_playing() {
                "A bot is playing for you. Type back to take over."
            } else {
                "You seem to be away, so the room does not wait for you. Type back."
            })?;
        }
        Ok(())
    }

    fn tell_news(&mut self) -> io::Result<()> {
        while let Some(news) = self.client.take_news() {
            match news {
                News::Refused(why) => {
                    self.to_do.clear();
                    self.asked = None;
                    self.say(&format!("{why}."))?;
                }
                News::NewLink => {
                    self.say(&format!("The room has a new link: {}", self.client.link()))?;
                }
                News::Reaction(id, said) => {
                    let member = self.room.as_ref().and_then(|room| room.member(id));
                    let name = member.map_or("Someone", |member| &member.name);
                    self.say(&format!("{name} says: {said}"))?;
                }
            }
        }
        Ok(())
    }

    fn seating(&self) -> Option<Seating> {
        self.room.as_ref()?.seating.clone()
    }

    fn tell_updates(&mut self) -> io::Result<()> {
        while let Some((update, seating)) = self.client.next_update().zip(self.seating()) {
            if update.fresh {
                self.asked = None;
                let watching = update.view.seat().map_or(" You are watching.", |_| "");
                self.say(&format!("Round {}.{watching}", update.view.round() + 1))?;
            }
            for line in self.table.tell(&seating, &update) {
                self.say(&line)?;
            }
            if update.view.outcome().is_some() {
                self.say(match seating.winners {
                    Some(_) => "The match is over. Press Enter for a rematch, or type quit.",
                    None => "Press Enter for the next round.",
                })?;
            }
        }
        Ok(())
    }

    fn take_turn(&mut self) -> io::Result<()> {
        let latest = self.client.latest().filter(|_| self.client.may_act());
        let Some((update, seating)) = latest.zip(self.seating()) else {
            return Ok(());
        };
        if let Some(action) = self.to_do.pop_front() {
            self.client.act(&action);
        } else if self.asked.replace(update.turn) != Some(update.turn) && !self.client.is_idle() {
            for line in self.table.ask(&seating, &update.view) {
                self.say(&line)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, line: &str) -> io::Result<()> {
        let Some(room) = self.room.clone() else {
            return Ok(());
        };
        self.client.note_activity(self.began.elapsed());
        match line {
            "who" => {
                return self.say(&format!(
                    "{} {}",
                    commands::who(&room),
                    commands::plan(&room)
                ));
            }
            "link" => return self.say(&self.client.link()),
            "help" | "?" => self.say(commands::HELP)?,
            "" | "ready"
                if self
                    .client
                    .latest()
                    .is_some_and(|last| last.view.outcome().is_some()) =>
            {
                self.client.send(&Request::Ready);
                return self.say("Waiting for the others.");
            }
            _ if *self.client.status() == Status::Lost => {
                return self.say("The server is lost, so that was not sent.");
            }
            _ => {}
        }
        if self.client.is_idle() {
            self.asked = None;
            self.client.send(&Request::Back);
        }
        match commands::parse(line, &room) {
            Some(Ok(request)) => self.client.send(&request),
            Some(Err(why)) => self.say(&why)?,
            None => self.read_at_table(line)?,
        }
        Ok(())
    }

    fn read_at_table(&mut self, line: &str) -> io::Result<()> {
        let Some((update, seating)) = self.client.latest().zip(self.seating()) else {
            return self.say("No match has begun. The owner types start.");
        };
        match self.table.read(&seating, &update.view, line) {
            Answer::Say(words) => words.lines().try_for_each(|line| self.say(line)),
            Answer::Do(actions) if self.client.may_act() => {
                self.to_do = actions.into();
                Ok(())
            }
            Answer::Do(_) => self.say("It is not your turn."),
        }
    }
}
