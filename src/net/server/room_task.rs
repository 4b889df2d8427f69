//! One room's task. It alone touches the room, and nothing that it waits for depends on a client.

use super::{database::Database, thinking::Thinkers, warn};
use crate::net::{
    protocol::{Fault, Reply, Request},
    room::{AnyReferee, Arrival, Outgoing, Write},
};
use std::{
    collections::HashMap,
    time::{Duration, Instant},
};
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
    time::timeout_at,
};

/// With nobody connected for this long, a room is left to the database.
const SLEEP_AFTER: Duration = Duration::from_secs(60);
/// How often the database is told that a room is in use, at most.
const MARK_USE_EVERY: Duration = Duration::from_secs(60);
/// How long a line gets to answer a ping, when another connection would take its place.
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);

pub type Inbox = mpsc::Sender<Letter>;
/// The way from a room to one connection.
pub type Line = mpsc::Sender<Errand>;

/// What a room asks of a connection.
pub enum Errand {
    Send(Outgoing),
    /// Ping the client, and say when it answers.
    Probe(oneshot::Sender<()>),
}

/// Tells a member's connection from their earlier ones.
#[derive(Clone, Copy, PartialEq)]
pub struct Ticket {
    member: u32,
    serial: u64,
}

pub struct Knock {
    pub arrival: Arrival,
    pub line: Line,
    pub answer: oneshot::Sender<Result<Ticket, Fault>>,
}

pub enum Letter {
    Knock(Box<Knock>),
    /// With the time that it arrived.
    Request(Ticket, Request, Instant),
    Lag(Ticket, Duration),
    HungUp(Ticket),
}

/// What all rooms use.
#[derive(Clone)]
pub struct Services {
    pub database: Database,
    pub thinkers: Thinkers,
    pub expiry: Duration,
}

/// Why a room's task has ended.
#[derive(PartialEq)]
pub enum End {
    /// It is still in the database.
    Asleep,
    /// It has been deleted, or was never stored.
    Gone,
}

pub struct RoomTask {
    code: String,
    referee: Box<dyn AnyReferee>,
    services: Services,
    lines: HashMap<u32, (Ticket, Line)>,
    last_serial: u64,
    thoughts: JoinSet<Option<String>>,
    /// Knocks that wait for lines to answer a ping. Each comes back with those that did not.
    probes: JoinSet<(Knock, Vec<Ticket>)>,
    is_stored: bool,
    /// When a member last came or asked for anything, and when the database last heard of that.
    used: Instant,
    marked: Option<Instant>,
    /// When a line was last lost.
    hung_up: Instant,
}

pub fn storage_fault() -> Fault {
    Fault::passing("storage", "The server cannot save just now")
}

/// Reads a room back from the database.
pub async fn wake(
    code: &str,
    mut blank: Box<dyn AnyReferee>,
    services: &Services,
) -> Result<Box<dyn AnyReferee>, Fault> {
    let stored = services
        .database
        .load(code)
        .await
        .map_err(|_| storage_fault())?;
    let stored = stored.ok_or(Fault::new("no_room", "That room has closed"))?;
    let restore = move || {
        let stored = stored?;
        blank.restore(&stored.json, &stored.moves, Instant::now())?;
        Ok(blank)
    };
    let restored = tokio::task::spawn_blocking(restore).await;
    restored
        .unwrap_or_else(|panic| Err(panic.to_string()))
        .map_err(|why| {
            warn(format!(
                "room {code} cannot be opened, and is kept until it expires: {why}"
            ));
            let why = format!("The server cannot read the room {code}. Please open a new one");
            Fault::new("damaged", why)
        })
}

impl RoomTask {
    pub fn new(
        code: String,
        referee: Box<dyn AnyReferee>,
        services: Services,
        is_new: bool,
    ) -> Self {
        Self {
            code,
            referee,
            services,
            lines: HashMap::new(),
            last_serial: 0,
            thoughts: JoinSet::new(),
            probes: JoinSet::new(),
            is_stored: !is_new,
            used: Instant::now(),
            marked: None,
            hung_up: Instant::now(),
        }
    }

    pub async fn run(mut self, inbox: &mut mpsc::Receiver<Letter>) -> End {
        let mut alarm = Instant::now() + SLEEP_AFTER;
        loop {
            tokio::select! {
                Some(letter) = inbox.recv() => self.read(letter),
                Some(thought) = self.thoughts.join_next() => self.referee.decided(thought.ok().flatten().as_deref()),
                Some(Ok((knock, silent))) = self.probes.join_next() => self.let_in_after_probe(knock, &silent),
                () = sleep_until(alarm) => {}
            }
            let due = self.referee.advance(Instant::now());
            if let Some(thought) = self.referee.next_thought(Instant::now()) {
                // One that was begun for an earlier round must not answer for this.
                self.thoughts = JoinSet::new();
                self.thoughts
                    .spawn(self.services.thinkers.clone().decide(thought));
            }
            if !self.deliver().await {
                self.close_all(&storage_fault());
                return if self.is_stored {
                    End::Asleep
                } else {
                    End::Gone
                };
            }
            if self.referee.is_empty() {
                return End::Gone;
            }
            let rest = self.time_to_rest();
            if Instant::now() >= rest {
                return self.rest().await;
            }
            alarm = due.map_or(rest, |due| due.min(rest));
        }
    }

    fn time_to_rest(&self) -> Instant {
        let expires = self.used + self.services.expiry;
        if self.lines.is_empty() {
            expires.min(self.hung_up + SLEEP_AFTER)
        } else {
            expires
        }
    }

    async fn rest(mut self) -> End {
        if self.used.elapsed() < self.services.expiry {
            return End::Asleep;
        }
        self.close_all(&Fault::new(
            "no_room",
            "The room has closed, since nobody was playing",
        ));
        let deleted = self
            .services
            .database
            .write(&self.code, vec![Write::Delete], false)
            .await;
        deleted.map_or(End::Asleep, |()| End::Gone)
    }

    fn is_current(&self, ticket: Ticket) -> bool {
        self.lines
            .get(&ticket.member)
            .is_some_and(|(own, _)| *own == ticket)
    }

    fn read(&mut self, letter: Letter) {
        match letter {
            Letter::Knock(knock) => self.answer_knock(*knock),
            Letter::Request(ticket, request, arrived) if self.is_current(ticket) => {
                self.used = Instant::now();
                self.referee.hear(ticket.member, request, arrived);
            }
            Letter::Lag(ticket, lag) if self.is_current(ticket) => {
                self.referee.set_lag(ticket.member, lag)
            }
            Letter::HungUp(ticket) if self.is_current(ticket) => self.drop_line(ticket.member),
            _ => {}
        }
    }

    /// A spare secret, or a client that connects again by itself, takes a member's place only from a
    /// line that is dead. So first any such line is pinged.
    fn answer_knock(&mut self, knock: Knock) {
        let members = self.referee.in_the_way_of(&knock.arrival.hello);
        let probe = |(ticket, line): &(Ticket, Line)| {
            let (sender, answer) = oneshot::channel();
            let _ = line.try_send(Errand::Probe(sender));
            (*ticket, answer)
        };
        let lines = members.iter().filter_map(|member| self.lines.get(member));
        let probes: Vec<_> = lines.map(probe).collect();
        if probes.is_empty() {
            return self.let_in(knock);
        }
        let deadline = Instant::now() + TIME_TO_ANSWER;
        self.probes.spawn(async move {
            let mut silent = Vec::new();
            for (ticket, answer) in probes {
                if !matches!(timeout_at(deadline.into(), answer).await, Ok(Ok(()))) {
                    silent.push(ticket);
                }
            }
            (knock, silent)
        });
    }

    fn let_in_after_probe(&mut self, knock: Knock, silent: &[Ticket]) {
        if let Some(ticket) = silent.iter().find(|&&ticket| self.is_current(ticket)) {
            self.close_replaced(ticket.member);
            self.drop_line(ticket.member);
        }
        self.let_in(knock);
    }

    fn let_in(&mut self, knock: Knock) {
        let member = match self.referee.admit(&knock.arrival, Instant::now()) {
            Ok(member) => member,
            Err(fault) => return drop(knock.answer.send(Err(fault))),
        };
        self.used = Instant::now();
        self.last_serial += 1;
        let ticket = Ticket {
            member,
            serial: self.last_serial,
        };
        self.close_replaced(member);
        self.lines.insert(member, (ticket, knock.line));
        let _ = knock.answer.send(Ok(ticket));
    }

    fn close_replaced(&mut self, member: u32) {
        if let Some((_, line)) = self.lines.remove(&member) {
            close(&line, Fault::replaced());
        }
    }

    fn drop_line(&mut self, member: u32) {
        self.lines.remove(&member);
        self.hung_up = Instant::now();
        self.referee.lose(member, self.hung_up);
    }

    /// Stores, and only then sends, so that nobody hears of a move that a crash would undo. Returns
    /// whether it could.
    async fn deliver(&mut self) -> bool {
        let outbox = self.referee.take_outbox();
        let every = MARK_USE_EVERY.min(self.services.expiry / 4);
        let is_used = self.marked.is_none_or(|marked| self.used > marked + every);
        if is_used {
            self.marked = Some(self.used);
        }
        if (is_used || !outbox.writes.is_empty())
            && self
                .services
                .database
                .write(&self.code, outbox.writes, is_used)
                .await
                .is_err()
        {
            return false;
        }
        self.is_stored = true;
        for (member, message) in outbox.messages {
            let is_last = message.is_last;
            let line = self.lines.get(&member);
            // A client that has fallen too far behind is let go, and starts afresh when it returns.
            if line
                .is_some_and(|(_, line)| line.try_send(Errand::Send(message)).is_err() || is_last)
            {
                self.drop_line(member);
            }
        }
        true
    }

    fn close_all(&mut self, why: &Fault) {
        for (_, (_, line)) in self.lines.drain() {
            close(&line, why.clone());
        }
    }
}

fn close(line: &Line, why: Fault) {
    let _ = line.try_send(Errand::Send((&Reply::Closed(why)).into()));
}

/// The timer would round a time that has come up to its next millisecond.
async fn sleep_until(alarm: Instant) {
    if alarm > Instant::now() {
        tokio::time::sleep_until(alarm.into()).await;
    } else {
        tokio::task::yield_now().await;
    }
}
