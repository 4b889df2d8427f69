//! Who is in a room, who is at the table, and who owns it.

use super::names::{free_name, free_portrait};
use crate::{
    net::{
        Address,
        protocol::{Fault, Hello, LONGEST_NAME, Member, OPENER, PORTRAITS, Presence},
    },
    rules::visible_name,
};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    time::{Duration, Instant},
};
use subtle::ConstantTimeEq;

const MOST_MEMBERS: usize = 30;

/// How a member's connection stands. None of it is stored.
#[derive(Clone, Default)]
pub struct Line {
    pub connected_since: Option<Instant>,
    /// While they are not connected, until when their seat waits.
    pub awaited_until: Option<Instant>,
    /// When they last did something. A client that connects again by itself does not count.
    pub last_active: Option<Instant>,
    /// How long the others have waited since then for them, as the owner.
    pub kept_waiting: Duration,
    /// Whether that wait has run out, so that anyone else who is here has a better claim to the room.
    pub is_passed_over: bool,
    /// The time there and back.
    pub lag: Duration,
    pub last_reaction: Option<Instant>,
    /// How much of the round's history they have been sent.
    pub told: usize,
    /// Where their friends should be sent, if not where they came themselves.
    pub public_address: Option<Address>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    pub name: String,
    pub portrait: u8,
    pub secret: String,
    #[serde(default)]
    pub is_ready: bool,
    /// Whether they have kept the others waiting too long, and have done nothing since.
    #[serde(default)]
    pub is_idle: bool,
    /// Whether the room has stopped waiting for them to connect again.
    #[serde(default)]
    pub is_gone: bool,
    /// The member whose secret they came with, in a second window beside that member's own.
    #[serde(default)]
    pub double_of: Option<u32>,
    #[serde(skip)]
    pub line: Line,
}

impl Person {
    pub fn is_connected(&self) -> bool {
        self.line.connected_since.is_some()
    }

    pub fn presence(&self) -> Presence {
        match (self.is_connected(), self.is_idle) {
            (true, false) => Presence::Here,
            (true, true) => Presence::Idle,
            (false, false) if !self.is_gone => Presence::Lost,
            (false, _) => Presence::Gone,
        }
    }

    pub fn is_here(&self) -> bool {
        self.presence() == Presence::Here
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
            ready: self.is_ready,
        }
    }

    fn has_secret(&self, secret: &str) -> bool {
        self.secret.as_bytes().ct_eq(secret.as_bytes()).into()
    }
}

/// What a room gives a newcomer, or must know to take one in.
pub struct Reception<'a> {
    pub secret: String,
    /// The name that goes with a portrait, for someone who gives none.
    pub usual_name: &'a dyn Fn(u8) -> String,
    /// The names at the table, bots' included.
    pub seated_names: Vec<&'a str>,
    pub has_seat: &'a dyn Fn(u32) -> bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Members {
    /// In the order that they came.
    pub people: Vec<Person>,
    pub owner: u32,
    last_id: u32,
    /// Since when the others have been waiting for the owner, beyond its `kept_waiting`.
    #[serde(skip)]
    owner_awaited_since: Option<Instant>,
}

/// Finding and adding people.
impl Members {
    pub fn get(&self, id: u32) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut Person> {
        self.people.iter_mut().find(|person| person.id == id)
    }

    pub fn connected(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.is_connected())
    }

    /// Those who would be dealt in, if there were seats for all.
    pub fn present(&self) -> impl Iterator<Item = &Person> {
        let is_present = |person: &&Person| person.presence() != Presence::Gone;
        self.people.iter().filter(is_present)
    }

    /// The members who have one of `secrets`, in the order that they came.
    pub fn holding<'a>(&'a self, secrets: &'a [String]) -> impl Iterator<Item = &'a Person> {
        let holds = |person: &&Person| secrets.iter().any(|secret| person.has_secret(secret));
        self.people.iter().filter(holds)
    }

    /// The other members that the person who is member `id` has been.
    pub fn doubles_of(&self, id: u32) -> impl Iterator<Item = &Person> {
        let original = |person: &Person| person.double_of.unwrap_or(person.id);
        let own = self.get(id).map(original);
        let others = self.people.iter().filter(move |person| person.id != id);
        others.filter(move |person| Some(original(person)) == own)
    }

    /// Adds a newcomer. In a full room, someone who is gone and has no seat makes way.
    pub fn add(&mut self, hello: &Hello, reception: Reception<'_>) -> Result<u32, Fault> {
        let name = visible_name(&hello.name);
        if name.chars().count() > LONGEST_NAME {
            let why = format!("A name has at most {LONGEST_NAME} characters");
            return Err(Fault::new("bad_name", why));
        }
        if hello.portrait.is_some_and(|portrait| portrait >= PORTRAITS) {
            let why = format!("A portrait is from 0 to {}", PORTRAITS - 1);
            return Err(Fault::new("bad_name", why));
        }
        self.make_room(reception.has_seat)?;
        let portraits: Vec<u8> = self.people.iter().map(|person| person.portrait).collect();
        let portrait = hello.portrait.unwrap_or(free_portrait(&portraits));
        let wanted = if name.is_empty() {
            (reception.usual_name)(portrait)
        } else {
            name
        };
        let mut names = reception.seated_names;
        names.extend(self.people.iter().map(|person| person.name.as_str()));
        let name = free_name(&wanted, &names);
        let original = self.holding(&hello.spares).next();
        let double_of = original.map(|person| person.double_of.unwrap_or(person.id));
        self.last_id += 1;
        self.people.push(Person {
            id: self.last_id,
            name,
            portrait,
            secret: reception.secret,
            is_ready: false,
            is_idle: false,
            is_gone: false,
            double_of,
            line: Line::default(),
        });
        Ok(self.last_id)
    }

    fn make_room(&mut self, has_seat: &dyn Fn(u32) -> bool) -> Result<(), Fault> {
        if self.people.len() < MOST_MEMBERS {
            return Ok(());
        }
        let is_spare = |person: &Person| {
            person.presence() == Presence::Gone && person.id != OPENER && !has_seat(person.id)
        };
        let Some(spare) = self.people.iter().position(is_spare) else {
            let why = format!("The room is full: it holds {MOST_MEMBERS}");
            return Err(Fault::new("room_full", why));
        };
        self.people.remove(spare);
        Ok(())
    }
}

/// Time, and the owner.
impl Members {
    /// Notes that a member has done something, and returns whether they had been idle.
    pub fn note_activity(&mut self, id: u32, now: Instant) -> bool {
        self.owner_awaited_since.take_if(|_| id == self.owner);
        self.get_mut(id).is_some_and(|person| {
            person.line.last_active = Some(now);
            person.line.kept_waiting = Duration::ZERO;
            person.line.is_passed_over = false;
            std::mem::take(&mut person.is_idle)
        })
    }

    /// Stops waiting for those whose time to connect again is up, and returns when the next one's is.
    pub fn give_up_on_the_lost(&mut self, now: Instant) -> Option<Instant> {
        for person in &mut self.people {
            let expired = person.line.awaited_until.take_if(|until| *until <= now);
            person.is_gone |= expired.is_some();
        }
        let lines = self.people.iter().map(|person| &person.line);
        lines.filter_map(|line| line.awaited_until).min()
    }

    /// Settles who owns the room, and returns when to do so again. An owner who does nothing may keep
    /// the others waiting for `patience`. Nobody waits for one who is ready, or is among the players
    /// `in_play`, whose moves have a clock of their own.
    pub fn settle_owner(
        &mut self,
        patience: Duration,
        in_play: &[u32],
        now: Instant,
    ) -> Option<Instant> {
        let awaited_since = self.owner_awaited_since.take();
        if let Some((since, owner)) = awaited_since.zip(self.get_mut(self.owner)) {
            owner.line.kept_waiting += now.saturating_duration_since(since);
            owner.line.is_passed_over = owner.line.kept_waiting >= patience;
        }
        self.owner = self.rightful_owner().unwrap_or(self.owner);
        let is_other = |person: &Person| person.is_here() && person.id != self.owner;
        let has_company = self.people.iter().any(is_other);
        let owner = self.get(self.owner)?;
        let is_awaited = has_company && !owner.is_ready && !in_play.contains(&owner.id);
        if !is_awaited || owner.line.is_passed_over {
            return None;
        }
        let left = patience - owner.line.kept_waiting;
        self.owner_awaited_since = Some(now);
        Some(now + left)
    }

    /// The opener whenever they are here, or else the owner unless they are away, or else whoever was
    /// last active. If all have been passed over, the owner stays until someone does something.
    fn rightful_owner(&self) -> Option<u32> {
        let is_heeded = |person: &&Person| !person.line.is_passed_over;
        let opener = self.get(OPENER).filter(|opener| opener.is_here());
        let owner = self.get(self.owner).filter(|owner| owner.is_playing());
        let mut here: Vec<&Person> = self.people.iter().filter(|one| one.is_here()).collect();
        here.sort_by_key(|person| Reverse(person.line.last_active));
        let heeded = opener
            .into_iter()
            .chain(owner)
            .chain(here.iter().copied())
            .find(is_heeded);
        let rightful = heeded.or(owner).or(here.first().copied());
        rightful.map(|person| person.id)
    }
}
