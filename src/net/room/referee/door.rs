//! Coming into a room, and going.

use super::Referee;
use crate::net::{
    Address,
    protocol::{Fault, Hello, Networked, OPENER, Presence, Reply, VERSION},
    room::{
        members::{Person, Reception},
        outbox::Write,
    },
};
use std::time::{Duration, Instant};

/// Someone who wants to come in.
#[derive(Clone)]
pub struct Arrival {
    pub hello: Hello,
    /// The code that they came by.
    pub code: String,
    /// Whether only a member may get in, since too many wrong codes have come from their address.
    pub is_barred: bool,
    /// Where their friends should be sent, if not where they came themselves.
    pub public_address: Option<Address>,
}

impl<R: Networked> Referee<R> {
    /// Lets someone in and tells them all that they need. Returns their ID.
    pub fn admit(&mut self, arrival: &Arrival, now: Instant) -> Result<u32, Fault> {
        let id = match self.recognise(&arrival.hello)? {
            Some(id) => id,
            None => self.add_newcomer(arrival)?,
        };
        if self.members.connected().next().is_none() {
            self.awaited_since = None;
            self.at_table(now, |playing, _| playing.restart_clocks(now));
        }
        let is_playing = self
            .playing
            .as_ref()
            .is_some_and(|playing| !playing.is_over());
        let mut was_replaced = is_playing && self.has_seat(id);
        if let Some(person) = self.members.get_mut(id) {
            was_replaced &= std::mem::take(&mut person.is_gone);
            person.line.awaited_until = None;
            person.line.connected_since = Some(now);
            person.line.public_address = arrival.public_address.clone();
        }
        // A client connects again with its secret by itself, whether or not anyone is at the screen.
        if arrival.hello.secret.is_none() {
            self.members.note_activity(id, now);
            self.at_table(now, |playing, _| playing.restart_clock(id, now));
        }
        self.settle_owner(now);
        self.welcome(id, was_replaced);
        self.told = None;
        self.tell_changes(self.outbox.messages.len());
        self.at_table(now, |playing, room| playing.greet(id, room));
        Ok(id)
    }

    /// The connected members whose place `hello` would take, if their line turned out to be dead.
    pub fn in_the_way_of(&self, hello: &Hello) -> Vec<u32> {
        let holders = self.holders(hello).into_iter();
        let holders = holders.filter(|_| hello.secret.is_none() || hello.again);
        let connected = holders.take_while(|person| person.is_connected());
        connected.map(|person| person.id).collect()
    }

    pub fn lose(&mut self, member: u32, now: Instant) {
        if let Some(person) = self.members.get_mut(member) {
            person.line.connected_since = None;
            person.line.awaited_until = Some(now + self.given.times.grace);
        }
    }

    pub fn set_lag(&mut self, member: u32, lag: Duration) {
        if let Some(person) = self.members.get_mut(member) {
            person.line.lag = lag;
        }
    }

    /// Puts a member out for good. A bot keeps their seat until the match ends.
    pub(super) fn dismiss(&mut self, member: u32, why: Fault) {
        self.reply(member, &Reply::Closed(why));
        self.members.people.retain(|person| person.id != member);
        if let Some(playing) = &mut self.playing {
            playing.unseat(member);
        }
    }

    /// Dismisses a member, and gives the others a new invitation so that the old one is no way back.
    pub(super) fn remove(&mut self, member: u32) -> Result<(), Fault> {
        if self.members.get(member).is_none() {
            return Err(Fault::new("no_member", "They are not in the room"));
        }
        if member == OPENER {
            let why = "Whoever opened the room cannot be removed";
            return Err(Fault::new("not_owner", why));
        }
        // A place that they left in another window would be a way back too.
        let doubles = self.members.doubles_of(member);
        let gone = doubles.filter(|person| person.presence() == Presence::Gone);
        let mut out: Vec<u32> = gone.map(|person| person.id).collect();
        out.retain(|&id| id != OPENER && !self.has_seat(id));
        for id in out.into_iter().chain([member]) {
            self.dismiss(
                id,
                Fault::new("removed", "The owner has removed you from the room"),
            );
        }
        let code = (self.given.new_code)();
        self.outbox.writes.push(Write::Invitation(code.clone()));
        self.invitation = Some(code);
        let connected: Vec<u32> = self.members.connected().map(|person| person.id).collect();
        connected.into_iter().for_each(|id| self.welcome(id, false));
        Ok(())
    }

    /// The code that admits newcomers.
    pub fn invitation(&self) -> &str {
        self.invitation.as_ref().unwrap_or(&self.given.code)
    }

    fn welcome(&mut self, member: u32, was_replaced: bool) {
        let Some(person) = self.members.get(member) else {
            return;
        };
        let code = self.invitation();
        let public_address = person.line.public_address.as_ref();
        let welcome = Reply::Welcome {
            version: VERSION,
            game: self.rulebook.facts.name.into(),
            room: code.into(),
            member,
            secret: person.secret.clone(),
            link: public_address.map(|address| address.with_room(Some(code)).to_string()),
            was_replaced,
        };
        self.reply(member, &welcome);
    }

    /// The member that `hello` shows itself to be, if it does.
    fn recognise(&self, hello: &Hello) -> Result<Option<u32>, Fault> {
        if let Some(seated) = self.seat_insisted_on(hello) {
            return Ok(Some(seated));
        }
        let mut holders = self.holders(hello).into_iter();
        if hello.secret.is_none() {
            let free = holders.find(|person| !person.is_connected());
            return Ok(free.map(|person| person.id));
        }
        match holders.next() {
            None => Err(Fault::new("removed", "You are no longer in this room")),
            Some(person) if hello.again && person.is_connected() => Err(Fault::replaced()),
            Some(person) => Ok(Some(person.id)),
        }
    }

    /// The seated member among the spares of a `hello` that insists, unless its own secret has a seat.
    fn seat_insisted_on(&self, hello: &Hello) -> Option<u32> {
        let is_seated = |person: &&Person| self.has_seat(person.id);
        let own_seat = self
            .members
            .holding(hello.secret.as_slice())
            .find(is_seated);
        if !hello.insist || own_seat.is_some() {
            return None;
        }
        let seated = self.members.holding(&hello.spares).filter(is_seated);
        let freest = seated.min_by_key(|person| person.is_connected());
        freest.map(|person| person.id)
    }

    /// The member whose secret `hello` has, or else those whose secrets it has to spare, seated ones first.
    fn holders<'a>(&'a self, hello: &'a Hello) -> Vec<&'a Person> {
        let secrets = match hello.secret {
            Some(_) => hello.secret.as_slice(),
            None => &hello.spares,
        };
        let mut holders: Vec<&Person> = self.members.holding(secrets).collect();
        holders.sort_by_key(|person| !self.has_seat(person.id));
        holders
    }

    fn add_newcomer(&mut self, arrival: &Arrival) -> Result<u32, Fault> {
        if arrival.is_barred {
            return Err(Fault::new("removed", "You are not in this room"));
        }
        if arrival.code != self.invitation() {
            let why = "This invitation has been replaced. Ask the room's owner for the new one";
            return Err(Fault::new("old_invitation", why));
        }
        let chance = &mut self.given.chance;
        let playing = self.playing.as_ref();
        let players = playing.iter().flat_map(|playing| &playing.terms.players);
        let reception = Reception {
            secret: format!("{:016x}{:016x}", chance.next_u64(), chance.next_u64()),
            usual_name: &|portrait| self.rulebook.name_for(portrait),
            seated_names: players.map(|player| player.name.as_str()).collect(),
            has_seat: &|id| playing.is_some_and(|playing| playing.seat_of(id).is_some()),
        };
        self.members.add(&arrival.hello, reception)
    }
}
