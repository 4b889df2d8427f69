//! All the rooms. One is awake, as a task, only while it is used.

use super::{
    directory::Directory,
    gate::{Gate, Pass},
    options::ServeOptions,
    random,
    room_task::{self, End, Inbox, Knock, Letter, Line, RoomTask, Services, Ticket, storage_fault},
};
use crate::{
    Rng,
    net::{
        Address,
        protocol::{Fault, Hello},
        room::{AnyReferee, Arrival, Offer, Surroundings, Write},
    },
};
use std::{
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::{
    sync::{mpsc, oneshot},
    task::block_in_place,
};

const INBOX: usize = 64;
const SWEEP_EVERY: Duration = Duration::from_secs(60);

pub struct Hub {
    pub options: ServeOptions,
    pub gate: Arc<Gate>,
    pub services: Services,
    pub game: Offer,
    directory: Mutex<Directory>,
}

/// Someone who wants to come in.
pub struct Visit<'a> {
    pub pass: &'a Pass,
    pub code: Option<String>,
    pub hello: Hello,
    /// Where their friends should be sent, if not where they came themselves.
    pub public_address: Option<Address>,
    pub line: Line,
}

impl Hub {
    pub fn new(
        game: Offer,
        options: ServeOptions,
        services: Services,
        directory: Directory,
    ) -> Arc<Self> {
        Arc::new(Self {
            gate: Gate::new(options.max_connections, options.max_per_address),
            options,
            game,
            services,
            directory: Mutex::new(directory),
        })
    }

    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.directory().count()
    }

    /// Brings a visitor into the room that they name, or a new one.
    pub async fn enter(self: &Arc<Self>, visit: Visit<'_>) -> Result<(Inbox, Ticket), Fault> {
        let Some(code) = visit.code.as_deref() else {
            let (code, inbox) = self.open_room(visit.pass)?;
            return knock(&visit, &code, inbox, false).await;
        };
        // Past the limit of wrong codes, members still get back in, and all others get one answer.
        let is_right = self.directory().room_of(code).is_some();
        let barred = visit.pass.count_guess(is_right).err();
        let no_room = || Fault::new("no_room", "There is no such room here; it may have closed");
        let mut entered = Err(no_room());
        // A room may be falling asleep just now, so it gets a second knock.
        for _ in 0..2 {
            let Some(inbox) = self.inbox_for(code) else {
                break;
            };
            entered = knock(&visit, code, inbox, barred.is_some()).await;
            if !entered.as_ref().is_err_and(|fault| fault.retry) {
                break;
            }
        }
        entered.map_err(|fault| barred.unwrap_or(fault))
    }

    fn open_room(self: &Arc<Self>, pass: &Pass) -> Result<(String, Inbox), Fault> {
        let mut directory = self.directory();
        if directory.count() >= self.options.max_rooms {
            let most = self.options.max_rooms;
            let why = format!("The server is full: it holds {most} rooms");
            return Err(Fault::new("server_full", why));
        }
        pass.count_new_room()?;
        let code = directory.free_code();
        let inbox = self.spawn(code.clone(), true);
        directory.set_inbox(&code, inbox.clone());
        Ok((code, inbox))
    }

    /// The inbox of the room that `code` leads to, which is woken if it sleeps.
    fn inbox_for(self: &Arc<Self>, code: &str) -> Option<Inbox> {
        let mut directory = self.directory();
        let room = directory.room_of(code)?;
        directory.inbox(&room).or_else(|| {
            let inbox = self.spawn(room.clone(), false);
            directory.set_inbox(&room, inbox.clone());
            Some(inbox)
        })
    }

    fn blank_room(self: &Arc<Self>, code: &str) -> Box<dyn AnyReferee> {
        let (hub, room) = (self.clone(), code.to_owned());
        (self.game.new_room)(Surroundings {
            code: code.into(),
            times: self.options.times(),
            chance: Rng::secret(random(), 0),
            new_code: Box::new(move || hub.directory().new_invitation(&room)),
        })
    }

    fn spawn(self: &Arc<Self>, code: String, is_new: bool) -> Inbox {
        let (sender, mut inbox) = mpsc::channel(INBOX);
        let hub = self.clone();
        let room = async move {
            let blank = hub.blank_room(&code);
            let referee = if is_new {
                Ok(blank)
            } else {
                room_task::wake(&code, blank, &hub.services).await
            };
            let is_gone = match referee {
                Ok(referee) => {
                    let task = RoomTask::new(code.clone(), referee, hub.services.clone(), is_new);
                    task.run(&mut inbox).await == End::Gone
                }
                Err(fault) => {
                    turn_away(&mut inbox, &fault).await;
                    fault.code == "no_room"
                }
            };
            if is_gone {
                hub.directory().remove(&code);
            }
        };
        if self.game.is_script {
            // A script's move may take seconds, in which the other rooms need this thread's place.
            let mut room = Box::pin(room);
            tokio::spawn(poll_fn(move |context| {
                block_in_place(|| room.as_mut().poll(context))
            }));
        } else {
            tokio::spawn(room);
        }
        sender
    }

    /// Deletes sleeping rooms as they expire. Those that are awake see to that themselves.
    pub async fn sweep(self: Arc<Self>) {
        let Services {
            database, expiry, ..
        } = &self.services;
        loop {
            tokio::time::sleep(SWEEP_EVERY.min(*expiry)).await;
            self.gate.tidy();
            for code in database.unused(*expiry).await.unwrap_or_default() {
                if self.forget_if_asleep(&code) {
                    let _ = database.write(&code, vec![Write::Delete], false).await;
                }
            }
        }
    }

    fn forget_if_asleep(&self, code: &str) -> bool {
        let mut directory = self.directory();
        let is_asleep = directory.inbox(code).is_none();
        if is_asleep {
            directory.remove(code);
        }
        is_asleep
    }
}

async fn knock(
    visit: &Visit<'_>,
    code: &str,
    inbox: Inbox,
    is_barred: bool,
) -> Result<(Inbox, Ticket), Fault> {
    let (answer, answered) = oneshot::channel();
    let knock = Knock {
        arrival: Arrival {
            hello: visit.hello.clone(),
            code: code.into(),
            is_barred,
            public_address: visit.public_address.clone(),
        },
        line: visit.line.clone(),
        answer,
    };
    let _ = inbox.send(Letter::Knock(Box::new(knock))).await;
    let ticket = answered.await.unwrap_or(Err(storage_fault()))?;
    Ok((inbox, ticket))
}

/// Tells everyone who is knocking why the room did not wake.
async fn turn_away(inbox: &mut mpsc::Receiver<Letter>, why: &Fault) {
    let mut next = inbox.recv().await;
    while let Some(Letter::Knock(knock)) = next {
        let _ = knock.answer.send(Err(why.clone()));
        next = inbox.try_recv().ok();
    }
}
