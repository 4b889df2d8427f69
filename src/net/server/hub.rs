//! All the rooms, by code. One is awake, as a task, only while it is used.

use super::{
    gate::{Gate, Pass},
    options::{CODE_LETTERS, ServeOptions},
    room_task::{self, End, Knock, Letter, RoomTask, Services, Ticket, storage_fault},
};
use crate::{
    net::{
        protocol::{Fault, Hello, Networked},
        room::{Outgoing, Referee, Rulebook, Write, random},
    },
    rules::Rules,
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::sync::{mpsc, oneshot};

const CODE_LENGTH: usize = 6;
const INBOX: usize = 64;
const SWEEP_EVERY: Duration = Duration::from_secs(60);

type Inbox = mpsc::Sender<Letter>;

pub struct Hub<R: Rules> {
    pub options: ServeOptions,
    pub gate: Arc<Gate>,
    rulebook: Arc<Rulebook<R>>,
    services: Services,
    rooms: Mutex<HashMap<String, Option<Inbox>>>,
}

/// Someone who wants to come in.
pub struct Visit<'a> {
    pub pass: &'a Pass,
    pub code: Option<String>,
    pub hello: Hello,
    /// Makes the link for friends, from the room's code.
    pub link: &'a (dyn Fn(&str) -> Option<String> + Sync),
    pub line: mpsc::Sender<Outgoing>,
}

fn is_awake(inbox: &Option<Inbox>) -> bool {
    inbox.as_ref().is_some_and(|inbox| !inbox.is_closed())
}

impl<R: Networked> Hub<R> {
    pub fn new(
        rulebook: Rulebook<R>,
        options: ServeOptions,
        services: Services,
        codes: Vec<String>,
    ) -> Arc<Self> {
        Arc::new(Self {
            gate: Gate::new(options.max_connections, options.max_per_address),
            options,
            rulebook: Arc::new(rulebook),
            services,
            rooms: Mutex::new(codes.into_iter().map(|code| (code, None)).collect()),
        })
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<String, Option<Inbox>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.rooms().len()
    }

    /// Brings a visitor into the room that they name, or a new one.
    pub async fn enter(self: &Arc<Self>, visit: Visit<'_>) -> Result<(Inbox, Ticket), Fault> {
        let Some(code) = visit.code.as_deref().map(str::to_ascii_uppercase) else {
            let (code, inbox) = self.open_room(visit.pass)?;
            return knock(&visit, &code, inbox, true).await;
        };
        // Past the limit of wrong codes, members still get back in, and all others get one answer.
        let is_right = self.rooms().contains_key(&code);
        let barred = visit.pass.count_guess(is_right).err();
        let no_room = || Fault::new("no_room", "There is no such room here; it may have closed");
        let mut entered = Err(no_room());
        // A room may be falling asleep just now, so it gets a second knock.
        for _ in 0..2 {
            let Some(inbox) = self.inbox_of(&code) else {
                break;
            };
            entered = knock(&visit, &code, inbox, barred.is_none()).await;
            if !entered.as_ref().is_err_and(|fault| fault.retry) {
                break;
            }
        }
        entered.map_err(|fault| barred.unwrap_or(fault))
    }

    fn open_room(self: &Arc<Self>, pass: &Pass) -> Result<(String, Inbox), Fault> {
        let mut rooms = self.rooms();
        if rooms.len() >= self.options.max_rooms {
            let why = format!(
                "The server is full: it holds {} rooms",
                self.options.max_rooms
            );
            return Err(Fault::new("server_full", why));
        }
        pass.count_new_room()?;
        let code = loop {
            let letter = || {
                CODE_LETTERS.as_bytes()[u32::from_le_bytes(random()) as usize % CODE_LETTERS.len()]
            };
            let letters = std::iter::repeat_with(letter)
                .take(CODE_LENGTH)
                .map(char::from);
            let code: String = self.options.prefix.into_iter().chain(letters).collect();
            if !rooms.contains_key(&code) {
                break code;
            }
        };
        let inbox = self.spawn(code.clone(), true);
        rooms.insert(code.clone(), Some(inbox.clone()));
        Ok((code, inbox))
    }

    fn inbox_of(self: &Arc<Self>, code: &str) -> Option<Inbox> {
        let mut rooms = self.rooms();
        let inbox = rooms.get_mut(code)?;
        if !is_awake(inbox) {
            *inbox = Some(self.spawn(code.into(), false));
        }
        inbox.clone()
    }

    fn spawn(self: &Arc<Self>, code: String, is_new: bool) -> Inbox {
        let (sender, mut inbox) = mpsc::channel(INBOX);
        let hub = self.clone();
        tokio::spawn(async move {
            let blank = Referee::new(hub.rulebook.clone(), hub.options.times());
            let referee = if is_new {
                Ok(blank)
            } else {
                room_task::wake(&code, blank, &hub.services).await
            };
            let is_gone = match referee {
                Ok(referee) => {
                    let task = RoomTask::new(code.clone(), referee, hub.services.clone());
                    task.run(&mut inbox).await == End::Deleted
                }
                Err(fault) => {
                    if let Some(Letter::Knock(knock)) = inbox.recv().await {
                        let _ = knock.answer.send(Err(fault.clone()));
                    }
                    fault.code == "no_room"
                }
            };
            if is_gone {
                hub.rooms().remove(&code);
            }
        });
        sender
    }

    /// Deletes sleeping rooms as they expire. Those that are awake see to that themselves.
    pub async fn sweep(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP_EVERY.min(self.services.expiry)).await;
            self.gate.tidy();
            let database = &self.services.database;
            for code in database
                .unused(self.services.expiry)
                .await
                .unwrap_or_default()
            {
                if self.forget_if_asleep(&code) {
                    let _ = database.write(&code, vec![Write::Delete], false).await;
                }
            }
        }
    }

    fn forget_if_asleep(&self, code: &str) -> bool {
        let mut rooms = self.rooms();
        let is_asleep = !rooms.get(code).is_some_and(is_awake);
        if is_asleep {
            rooms.remove(code);
        }
        is_asleep
    }
}

async fn knock(
    visit: &Visit<'_>,
    code: &str,
    inbox: Inbox,
    takes_newcomers: bool,
) -> Result<(Inbox, Ticket), Fault> {
    let (answer, answered) = oneshot::channel();
    let knock = Knock {
        hello: visit.hello.clone(),
        takes_newcomers,
        link: (visit.link)(code),
        line: visit.line.clone(),
        answer,
    };
    let _ = inbox.send(Letter::Knock(Box::new(knock))).await;
    let ticket = answered.await.unwrap_or(Err(storage_fault()))?;
    Ok((inbox, ticket))
}
