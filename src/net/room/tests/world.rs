//! One room, the people who come to it, and what lies between them: lines, a disk and a clock.

use super::toy::{Toy, rulebook};
use crate::{
    Rng,
    net::{
        Address, Client, Request, Room, Status,
        protocol::{Fault, Hello, Reply},
        room::{Arrival, Haste, Referee, Surroundings, Times, Write},
        socket::{Incoming, Socket},
    },
    store::MemoryStore,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
    time::{Duration, Instant},
};

pub const TIMES: Times = Times {
    bot_pause: Duration::from_millis(900),
    idle: Duration::from_secs(60),
    grace: Duration::from_secs(20),
};
pub const TICK: Duration = Duration::from_secs(1);
/// After this long the server gives up on a line that answers no ping.
const SILENCE: Duration = Duration::from_secs(32);
pub const FIRST_CODE: &str = "FIRST";

/// One connection, which both ends hold.
#[derive(Default)]
struct Wire {
    url: String,
    to_server: VecDeque<String>,
    to_client: VecDeque<Incoming>,
    /// Since when nothing has passed along it.
    frozen_since: Option<Duration>,
    is_hung_up: bool,
}

type Line = Rc<RefCell<Wire>>;

struct Plug(Line);

impl Socket for Plug {
    fn send(&self, text: String) {
        self.0.borrow_mut().to_server.push_back(text);
    }

    fn receive(&self) -> Option<Incoming> {
        self.0.borrow_mut().to_client.pop_front()
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        self.0.borrow_mut().is_hung_up = true;
    }
}

#[derive(Default)]
pub struct Visitor {
    name: String,
    /// Their window, while it is open.
    pub client: Option<Client<Toy>>,
    /// The link that they were sent.
    link: Option<Address>,
    store: Rc<MemoryStore>,
    /// The connections that their window has begun.
    dialled: Rc<RefCell<Vec<Line>>>,
    line: Line,
    pub is_offline: bool,
    /// The member that they last were.
    pub member: Option<u32>,
}

impl Visitor {
    fn is_frozen(&self) -> bool {
        self.line.borrow().frozen_since.is_some()
    }

    /// Their client, if it is running and in the room.
    pub fn connected(&self) -> Option<&Client<Toy>> {
        let client = self.client.as_ref().filter(|_| !self.is_frozen())?;
        (*client.status() == Status::Connected).then_some(client)
    }
}

pub struct World {
    pub visitors: Vec<Visitor>,
    pub referee: Referee<Toy>,
    pub now: Duration,
    /// What is on the disk.
    room_row: String,
    pub move_rows: Vec<String>,
    lines: BTreeMap<u32, Line>,
    due: Option<Instant>,
    epoch: Instant,
    seeds: Rng,
}

fn blank_room(seed: u64) -> Referee<Toy> {
    let mut codes = Rng::new(!seed);
    Referee::new(
        rulebook().into(),
        Surroundings {
            code: FIRST_CODE.into(),
            times: TIMES,
            chance: Rng::new(seed),
            new_code: Box::new(move || format!("{:X}", codes.next_u64())),
        },
    )
}

/// What people and the server's keeper can do.
impl World {
    pub fn new(seed: u64, visitors: usize) -> Self {
        let mut seeds = Rng::new(seed);
        let visitor = |who: usize| Visitor {
            name: format!("P{who}"),
            ..Visitor::default()
        };
        Self {
            visitors: (0..visitors).map(visitor).collect(),
            referee: blank_room(seeds.next_u64()),
            now: Duration::ZERO,
            room_row: String::new(),
            move_rows: Vec::new(),
            lines: BTreeMap::new(),
            due: None,
            epoch: Instant::now(),
            seeds,
        }
    }

    /// A room that `count` people have come into, one after another.
    pub fn with_people(count: usize) -> Self {
        let mut world = Self::new(1, count + 1);
        (0..count).for_each(|who| world.open_link(who));
        world
    }

    pub fn room(&self) -> Room {
        self.referee.picture()
    }

    pub fn client(&mut self, who: usize) -> &mut Client<Toy> {
        self.visitors[who].client.as_mut().unwrap()
    }

    /// Sends someone the link that the room has now.
    pub fn invite(&mut self, who: usize) {
        let link = format!("http://room.test/?room={}", self.referee.invitation());
        self.visitors[who].link = link.parse().ok();
    }

    /// Adds a visitor who is `who` again, on the same device, and opens their link.
    pub fn open_second_window(&mut self, who: usize) -> usize {
        let first = &self.visitors[who];
        self.visitors.push(Visitor {
            name: first.name.clone(),
            link: first.link.clone(),
            store: first.store.clone(),
            ..Visitor::default()
        });
        self.open_link(self.visitors.len() - 1);
        self.visitors.len() - 1
    }

    /// Opens a new window at the link that they were sent, in place of the old. A frozen line stays open.
    pub fn open_link(&mut self, who: usize) {
        if self.visitors[who].link.is_none() {
            self.invite(who);
        }
        self.close_window(who);
        let visitor = &mut self.visitors[who];
        let dialled = visitor.dialled.clone();
        let dial = move |url: &str, first: String| -> Box<dyn Socket> {
            let line = Line::default();
            line.borrow_mut().url = url.into();
            line.borrow_mut().to_server.push_back(first);
            dialled.borrow_mut().push(line.clone());
            Box::new(Plug(line))
        };
        let (link, name) = (visitor.link.as_ref().unwrap(), &visitor.name);
        let store = visitor.store.clone();
        visitor.client = Some(Client::connect_by(
            crate::rules::Facts::of::<Toy>(),
            Box::new(dial),
            link,
            name,
            None,
            store,
        ));
        visitor.line = Line::default();
        visitor.is_offline = false;
        self.settle();
    }

    pub fn close_window(&mut self, who: usize) {
        self.visitors[who].client = None;
        self.settle();
    }

    /// Stops their program, or lets it run again. Its line stays open.
    pub fn set_frozen(&mut self, who: usize, is_frozen: bool) {
        let mut line = self.visitors[who].line.borrow_mut();
        line.frozen_since = is_frozen.then(|| line.frozen_since.unwrap_or(self.now));
        drop(line);
        self.settle();
    }

    /// Cuts their line, losing what is on it. Their client dials again by itself.
    pub fn drop_line(&mut self, who: usize) {
        cut(&self.visitors[who].line);
        self.settle();
    }

    pub fn ask(&mut self, who: usize, request: Request) {
        if !self.visitors[who].is_frozen()
            && let Some(client) = &mut self.visitors[who].client
        {
            client.send(&request);
        }
        self.settle();
    }

    /// Kills the server, and starts it again from its disk.
    pub fn restart(&mut self) {
        std::mem::take(&mut self.lines).values().for_each(cut);
        let blank = blank_room(self.seeds.next_u64());
        let now = self.epoch + self.now;
        self.referee = blank;
        if !self.room_row.is_empty() {
            let restored = self.referee.restore(&self.room_row, &self.move_rows, now);
            restored.unwrap();
        }
        self.settle();
    }

    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            let due = self.due.map_or(end, |due| due - self.epoch);
            self.now = due.min(self.now + TICK).min(end);
            self.settle();
        }
    }
}

fn cut(line: &Line) {
    let mut wire = line.borrow_mut();
    wire.to_server.clear();
    wire.to_client.push_back(Err("the line broke".into()));
    wire.is_hung_up = true;
}

/// What the network and the room's task do.
impl World {
    /// Lets all that is under way at this instant happen.
    pub fn settle(&mut self) {
        for _ in 0..1_000_000 {
            let is_busy = self.run_clients() | self.hear_lines() | self.run_room();
            if !is_busy {
                return;
            }
        }
        panic!("the room never came to rest");
    }

    fn run_clients(&mut self) -> bool {
        let mut has_dialled = false;
        for who in 0..self.visitors.len() {
            let visitor = &mut self.visitors[who];
            let is_frozen = visitor.is_frozen();
            let Some(client) = visitor.client.as_mut().filter(|_| !is_frozen) else {
                continue;
            };
            client.poll(self.now);
            while client.next_update().is_some() {}
            visitor.member = client.member().or(visitor.member);
            for line in visitor.dialled.take() {
                self.visitors[who].line = line.clone();
                if self.visitors[who].is_offline {
                    cut(&line);
                } else {
                    self.answer(line);
                }
                has_dialled = true;
            }
        }
        has_dialled
    }

    fn answer(&mut self, line: Line) {
        let now = self.epoch + self.now;
        let first = line.borrow_mut().to_server.pop_front().unwrap();
        let hello: Hello = serde_json::from_str(&first).unwrap();
        let in_the_way = self.referee.in_the_way_of(&hello).into_iter();
        let mut silent = in_the_way.filter(|id| self.lines[id].borrow().frozen_since.is_some());
        if let Some(member) = silent.next() {
            self.replace_line(member);
            self.referee.lose(member, now);
        }
        let arrival = Arrival {
            hello,
            code: line.borrow().url.split('=').nth(1).unwrap().into(),
            is_barred: false,
            public_address: None,
        };
        match self.referee.admit(&arrival, now) {
            Ok(member) => {
                self.replace_line(member);
                self.lines.insert(member, line);
            }
            Err(fault) => close(&line, fault),
        }
    }

    fn replace_line(&mut self, member: u32) {
        if let Some(old) = self.lines.remove(&member) {
            close(&old, Fault::replaced());
        }
    }

    fn hear_lines(&mut self) -> bool {
        let now = self.epoch + self.now;
        let mut has_heard = false;
        for (member, line) in self.lines.clone() {
            let frozen_since = line.borrow().frozen_since;
            match frozen_since {
                Some(since) if self.now < since + SILENCE => continue,
                Some(_) => cut(&line),
                None => {}
            }
            for text in std::mem::take(&mut line.borrow_mut().to_server) {
                self.referee
                    .hear(member, serde_json::from_str(&text).unwrap(), now);
                has_heard = true;
            }
            if line.borrow().is_hung_up {
                self.lines.remove(&member);
                self.referee.lose(member, now);
                has_heard = true;
            }
        }
        has_heard
    }

    fn run_room(&mut self) -> bool {
        let now = self.epoch + self.now;
        self.due = self.referee.advance(now);
        let thought = self.referee.next_thought(now);
        let has_thought = thought.is_some();
        if let Some(thought) = thought {
            let mut think = thought.think.unwrap();
            let action = (0..10_000).find_map(|_| think(Haste::AtLeisure));
            self.referee.decided(action.as_deref());
        }
        let outbox = self.referee.take_outbox();
        for write in outbox.writes {
            match write {
                Write::Room(json) => self.room_row = json,
                Write::Move(number, text) => {
                    assert_eq!(number, self.move_rows.len() as u64);
                    self.move_rows.push(text);
                }
                Write::Invitation(_) => {}
                Write::ClearMoves => self.move_rows.clear(),
                Write::Delete => (self.room_row, self.move_rows) = Default::default(),
            }
        }
        let has_sent = !outbox.messages.is_empty();
        for (member, message) in outbox.messages {
            if let Some(line) = self.lines.get(&member) {
                line.borrow_mut().to_client.push_back(Ok(message.text));
            }
        }
        has_thought || has_sent || self.due.is_some_and(|due| due <= now)
    }
}

fn close(line: &Line, why: Fault) {
    let text = serde_json::to_string(&Reply::Closed(why)).unwrap();
    line.borrow_mut().to_client.push_back(Ok(text));
}
