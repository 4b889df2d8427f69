//! One room's task. It alone touches the room, and nothing that it waits for depends on a client.

use super::{database::Database, warn};
use crate::{
    net::{
        protocol::{Fault, Hello, Networked, Reply, Request},
        room::{Outgoing, Referee, Thought, Write},
    },
    rules::Rules,
};
use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};
use tokio::{
    sync::{Semaphore, mpsc, oneshot},
    task::JoinSet,
};

/// With nobody connected for this long, a room is left to the database.
const SLEEP_AFTER: Duration = Duration::from_secs(60);
/// How often the database is told that a room is in use, at most.
const MARK_USE_EVERY: Duration = Duration::from_secs(60);

/// Tells a member's connection from their earlier ones.
#[derive(Clone, Copy, PartialEq)]
pub struct Ticket {
    member: u32,
    serial: u64,
}

pub struct Knock {
    pub hello: Hello,
    pub takes_newcomers: bool,
    pub link: Option<String>,
    pub line: mpsc::Sender<Outgoing>,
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
    /// A permit for each bot that may think at once.
    pub thinkers: Arc<Semaphore>,
    pub expiry: Duration,
}

/// Why a room's task has ended.
#[derive(PartialEq)]
pub enum End {
    /// It is still in the database.
    Asleep,
    Deleted,
}

pub struct RoomTask<R: Rules> {
    code: String,
    referee: Referee<R>,
    services: Services,
    lines: HashMap<u32, (Ticket, mpsc::Sender<Outgoing>)>,
    last_serial: u64,
    thoughts: JoinSet<Option<R::Action>>,
    /// When a member last came or asked for anything, and when the database last heard of that.
    used: Instant,
    marked: Option<Instant>,
}

pub fn storage_fault() -> Fault {
    Fault::passing("storage", "The server cannot save just now")
}

/// Reads a room back from the database.
pub async fn wake<R: Networked>(
    code: &str,
    blank: Referee<R>,
    services: &Services,
) -> Result<Referee<R>, Fault> {
    let stored = services
        .database
        .load(code)
        .await
        .map_err(|_| storage_fault())?;
    let (json, log) = stored.ok_or(Fault::new("no_room", "That room has closed"))?;
    let _permit = services.thinkers.acquire().await;
    let restored =
        tokio::task::spawn_blocking(move || blank.restore(&json, &log, Instant::now())).await;
    restored
        .unwrap_or_else(|panic| Err(panic.to_string()))
        .map_err(|why| {
            warn(format!("room {code} cannot be opened: {why}"));
            Fault::new("damaged", format!("That room cannot be opened: {why}"))
        })
}

impl<R: Networked> RoomTask<R> {
    pub fn new(code: String, referee: Referee<R>, services: Services) -> Self {
        Self {
            code,
            referee,
            services,
            lines: HashMap::new(),
            last_serial: 0,
            thoughts: JoinSet::new(),
            used: Instant::now(),
            marked: None,
        }
    }

    pub async fn run(mut self, inbox: &mut mpsc::Receiver<Letter>) -> End {
        let mut alarm = Instant::now() + SLEEP_AFTER;
        loop {
            tokio::select! {
                Some(letter) = inbox.recv() => self.read(letter),
                Some(thought) = self.thoughts.join_next() => self.referee.decided(thought.ok().flatten()),
                () = sleep_until(alarm) => {}
            }
            let due = self.referee.advance(Instant::now());
            if let Some(thought) = self.referee.next_thought() {
                self.begin(thought);
            }
            if !self.deliver().await {
                self.close_all(&storage_fault());
                return End::Asleep;
            }
            if self.referee.is_empty() {
                return End::Deleted;
            }
            let rest = self.used + self.patience();
            if Instant::now() >= rest {
                return self.rest().await;
            }
            alarm = due.map_or(rest, |due| due.min(rest));
        }
    }

    fn patience(&self) -> Duration {
        if self.lines.is_empty() {
            SLEEP_AFTER.min(self.services.expiry)
        } else {
            self.services.expiry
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
        deleted.map_or(End::Asleep, |()| End::Deleted)
    }

    fn is_current(&self, ticket: Ticket) -> bool {
        self.lines
            .get(&ticket.member)
            .is_some_and(|(own, _)| *own == ticket)
    }

    fn read(&mut self, letter: Letter) {
        match letter {
            Letter::Knock(knock) => self.let_in(*knock),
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

    fn let_in(&mut self, knock: Knock) {
        let member = match self.referee.admit(&knock.hello, knock.takes_newcomers) {
            Ok(member) => member,
            Err(fault) => return drop(knock.answer.send(Err(fault))),
        };
        self.used = Instant::now();
        self.last_serial += 1;
        let ticket = Ticket {
            member,
            serial: self.last_serial,
        };
        if let Some((_, old)) = self.lines.insert(member, (ticket, knock.line)) {
            let replaced = Fault::new("replaced", "You have joined from another window");
            let _ = old.try_send((&Reply::Closed(replaced)).into());
        }
        self.referee
            .welcome(member, &self.code, knock.link, self.used);
        let _ = knock.answer.send(Ok(ticket));
    }

    fn drop_line(&mut self, member: u32) {
        self.lines.remove(&member);
        self.referee.lose(member, Instant::now());
    }

    fn begin(&mut self, thought: Thought<R>) {
        let thinkers = self.services.thinkers.clone();
        // One that was begun for an earlier match must not answer for this.
        self.thoughts = JoinSet::new();
        self.thoughts.spawn(async move {
            let _permit = thinkers.acquire().await;
            tokio::task::spawn_blocking(|| thought.decide())
                .await
                .ok()?
        });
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
        for (member, message) in outbox.messages {
            let is_last = message.is_last;
            let line = self.lines.get(&member);
            // A client that has fallen too far behind is let go, and starts afresh when it returns.
            if line.is_some_and(|(_, line)| line.try_send(message).is_err() || is_last) {
                self.drop_line(member);
            }
        }
        true
    }

    fn close_all(&mut self, why: &Fault) {
        for (_, (_, line)) in self.lines.drain() {
            let _ = line.try_send((&Reply::Closed(why.clone())).into());
        }
    }
}

/// The timer would round a time that has come up to its next millisecond.
async fn sleep_until(alarm: Instant) {
    if alarm > Instant::now() {
        tokio::time::sleep_until(alarm.into()).await;
    } else {
        tokio::task::yield_now().await;
    }
}
