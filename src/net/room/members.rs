//! Who is in a room, who owns it, and who is at the table.

use super::random;
use crate::{
    net::protocol::{Fault, Hello, LONGEST_NAME, Member, PORTRAITS, Presence},
    printable,
};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};
use subtle::ConstantTimeEq;

const MOST_MEMBERS: usize = 30;

/// How a member's connection stands. None of it is stored.
#[derive(Clone, Default)]
pub struct Line {
    pub is_connected: bool,
    /// While they are not connected, until when their seat waits.
    pub awaited_until: Option<Instant>,
    pub is_idle: bool,
    pub is_ready: bool,
    /// The time there and back.
    pub lag: Duration,
    pub last_reaction: Option<Instant>,
    /// How much of the round's history they have been sent.
    pub told: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    pub name: String,
    pub portrait: u8,
    pub secret: String,
    #[serde(skip)]
    pub line: Line,
}

impl Person {
    pub fn presence(&self) -> Presence {
        match (
            self.line.is_connected,
            self.line.is_idle,
            self.line.awaited_until,
        ) {
            (true, false, _) => Presence::Here,
            (true, true, _) => Presence::Idle,
            (false, _, Some(_)) => Presence::Lost,
            (false, _, None) => Presence::Gone,
        }
    }

    /// Whether they make their own moves, or are being waited for.
    pub fn is_playing(&self) -> bool {
        matches!(self.presence(), Presence::Here | Presence::Lost)
    }

    pub fn public(&self) -> Member {
        Member {
            id: self.id,
            name: self.name.clone(),
            portrait: self.portrait,
            presence: self.presence(),
            ready: self.line.is_ready,
        }
    }

    fn has_secret(&self, secret: &str) -> bool {
        self.secret.as_bytes().ct_eq(secret.as_bytes()).into()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Members {
    /// In the order that they came.
    pub people: Vec<Person>,
    pub owner: u32,
    last_id: u32,
}

impl Members {
    pub fn get(&self, id: u32) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn line(&mut self, id: u32) -> Option<&mut Line> {
        let person = self.people.iter_mut().find(|person| person.id == id)?;
        Some(&mut person.line)
    }

    pub fn connected(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.line.is_connected)
    }

    /// The member that `hello` shows itself to be, if it does.
    pub fn recognise(&self, hello: &Hello) -> Result<Option<u32>, Fault> {
        let holder = |secret: &String| self.people.iter().find(|person| person.has_secret(secret));
        if let Some(secret) = &hello.secret {
            let removed = || Fault::new("removed", "You are no longer in this room");
            return Ok(Some(holder(secret).ok_or_else(removed)?.id));
        }
        let mut spares = hello.spares.iter().filter_map(holder);
        Ok(spares
            .find(|person| !person.line.is_connected)
            .map(|person| person.id))
    }

    /// Adds a newcomer. In a full room, someone who is gone and has no seat makes way.
    pub fn add(
        &mut self,
        hello: &Hello,
        usual_name: impl Fn(u8) -> String,
        has_seat: impl Fn(u32) -> bool,
    ) -> Result<u32, Fault> {
        let name = hello.name.trim();
        if name.chars().count() > LONGEST_NAME {
            let why = format!("A name has at most {LONGEST_NAME} characters");
            return Err(Fault::new("bad_name", why));
        }
        if hello.portrait.is_some_and(|portrait| portrait >= PORTRAITS) {
            let why = format!("A portrait is from 0 to {}", PORTRAITS - 1);
            return Err(Fault::new("bad_name", why));
        }
        if self.people.len() >= MOST_MEMBERS {
            let is_spare =
                |person: &Person| person.presence() == Presence::Gone && !has_seat(person.id);
            let full = || {
                Fault::new(
                    "room_full",
                    format!("The room is full: it holds {MOST_MEMBERS}"),
                )
            };
            let spare = self.people.iter().position(is_spare).ok_or_else(full)?;
            self.people.remove(spare);
        }
        let taken: Vec<u8> = self.people.iter().map(|person| person.portrait).collect();
        let portrait = hello.portrait.unwrap_or(free_portrait(&taken));
        let wanted = if name.is_empty() {
            usual_name(portrait)
        } else {
            printable(name)
        };
        let names: Vec<&str> = self
            .people
            .iter()
            .map(|person| person.name.as_str())
            .collect();
        let person = Person {
            id: self.last_id + 1,
            name: free_name(&wanted, &names),
            portrait,
            secret: format!("{:032x}", u128::from_le_bytes(random())),
            line: Line::default(),
        };
        self.last_id = person.id;
        self.people.push(person);
        Ok(self.last_id)
    }

    /// Stops waiting for those whose time is up, and passes the room on if its owner is gone.
    pub fn give_up_on_the_lost(&mut self, now: Instant) {
        for person in &mut self.people {
            person.line.awaited_until.take_if(|until| *until <= now);
        }
        if self
            .get(self.owner)
            .is_none_or(|owner| owner.presence() == Presence::Gone)
        {
            let heir = self.connected().next().map(|heir| heir.id);
            self.owner = heir.unwrap_or(self.owner);
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.people
            .iter()
            .filter_map(|person| person.line.awaited_until)
            .min()
    }
}

pub fn free_portrait(taken: &[u8]) -> u8 {
    (0..PORTRAITS)
        .find(|portrait| !taken.contains(portrait))
        .unwrap_or(0)
}

/// `wanted`, with a number if it is taken. "You" is always taken, since that is what each reads of themselves.
pub fn free_name(wanted: &str, taken: &[&str]) -> String {
    let is_free = |name: &String| {
        let name = name.to_lowercase();
        name != "you" && taken.iter().all(|other| other.to_lowercase() != name)
    };
    let stem: String = wanted.chars().take(LONGEST_NAME - 3).collect();
    let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(is_free).unwrap_or_default()
}
