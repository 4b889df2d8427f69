//! The room itself: who may ask for what, and when the next round or match begins.

use super::{
    members::{Members, free_name, free_portrait},
    outbox::{Outbox, Write},
    playing::{Context, Playing, Terms, Thought},
    rulebook::Rulebook,
    times::Times,
};
use crate::{
    net::protocol::{
        Fault, Hello, Networked, Occupant, Plan, REACTIONS, Reply, Request, Room, VERSION,
    },
    rules::Rules,
};
use serde::{Deserialize, Serialize};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

const BETWEEN_REACTIONS: Duration = Duration::from_secs(1);

/// A room as it is stored, but for its moves.
#[derive(Serialize, Deserialize)]
struct Stored {
    game_version: u32,
    members: Members,
    plan: Plan,
    matches: u64,
    terms: Option<Terms>,
}

pub struct Referee<R: Rules> {
    rulebook: Arc<Rulebook<R>>,
    times: Times,
    members: Members,
    plan: Plan,
    /// How many matches have been dealt.
    matches: u64,
    playing: Option<Playing<R>>,
    /// When the next round is dealt, whoever is not ready.
    next_round: Option<Instant>,
    /// The room as everyone was last told of it.
    told: Option<Room>,
    outbox: Outbox,
}

/// Opening and closing.
impl<R: Networked> Referee<R> {
    pub fn new(rulebook: Arc<Rulebook<R>>, times: Times) -> Self {
        Self {
            plan: rulebook.plan.clone(),
            rulebook,
            times,
            members: Members::default(),
            matches: 0,
            playing: None,
            next_round: None,
            told: None,
            outbox: Outbox::default(),
        }
    }

    /// Goes on from what was stored. Every seat waits a while for its member.
    pub fn restore(mut self, json: &str, log: &[String], now: Instant) -> Result<Self, String> {
        let stored: Stored = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if stored.game_version != R::VERSION {
            return Err(format!(
                "it is from version {} of the game",
                stored.game_version
            ));
        }
        let resume = |terms| Playing::new(terms, log, &self.rulebook, now);
        self.playing = stored.terms.map(resume).transpose()?;
        self.members = stored.members;
        self.plan = stored.plan;
        self.matches = stored.matches;
        for person in &mut self.members.people {
            person.line.awaited_until = Some(now + self.times.grace);
        }
        self.at_table(now, |playing, room| playing.open_race(room));
        Ok(self)
    }

    pub fn is_empty(&self) -> bool {
        self.members.people.is_empty()
    }

    /// What is to be stored, and then sent.
    pub fn take_outbox(&mut self) -> Outbox {
        std::mem::take(&mut self.outbox)
    }

    fn store(&mut self) {
        let stored = Stored {
            game_version: R::VERSION,
            members: self.members.clone(),
            plan: self.plan.clone(),
            matches: self.matches,
            terms: self.playing.as_ref().map(|playing| playing.terms.clone()),
        };
        let json = serde_json::to_string(&stored).expect("a room is plain data");
        let write = if self.is_empty() {
            Write::Delete
        } else {
            Write::Room(json)
        };
        self.outbox.writes.push(write);
    }

    fn at_table<T>(
        &mut self,
        now: Instant,
        work: impl FnOnce(&mut Playing<R>, &mut Context<'_, R>) -> T,
    ) -> Option<T> {
        let mut room = Context {
            members: &mut self.members,
            outbox: &mut self.outbox,
            rulebook: &self.rulebook,
            times: self.times,
            now,
        };
        Some(work(self.playing.as_mut()?, &mut room))
    }

    fn reply(&mut self, member: u32, reply: &Reply) {
        self.outbox.messages.push((member, reply.into()));
    }

    fn broadcast(&mut self, reply: &Reply) {
        let messages = self
            .members
            .connected()
            .map(|person| (person.id, reply.into()));
        self.outbox.messages.extend(messages);
    }

    /// Tells everyone of the room if it has changed. That goes before the messages from `first` on,
    /// so that a client knows who has won by the time that it sees the last card.
    fn tell_changes(&mut self, first: usize) {
        let room = Room {
            owner: self.members.owner,
            members: self
                .members
                .people
                .iter()
                .map(|person| person.public())
                .collect(),
            plan: self.plan.clone(),
            bots: self.rulebook.levels.clone(),
            seating: self.playing.as_ref().map(Playing::seating),
        };
        if self.told.as_ref() != Some(&room) {
            let later = self.outbox.messages.split_off(first);
            self.broadcast(&Reply::Room(room.clone()));
            self.outbox.messages.extend(later);
            self.told = Some(room);
        }
    }
}

/// Coming and going.
impl<R: Networked> Referee<R> {
    /// Lets someone in, and returns their ID. Unless it `takes_newcomers`, only a member gets in.
    pub fn admit(&mut self, hello: &Hello, takes_newcomers: bool) -> Result<u32, Fault> {
        if let Some(id) = self.members.recognise(hello)? {
            return Ok(id);
        }
        if !takes_newcomers {
            return Err(Fault::new("removed", "You are not in this room"));
        }
        let has_seat = |id| {
            self.playing
                .as_ref()
                .is_some_and(|playing| playing.seat_of(id).is_some())
        };
        let id = self
            .members
            .add(hello, |portrait| self.rulebook.name_for(portrait), has_seat)?;
        let people = self.members.connected().count() + 1;
        self.plan.seats = self.plan.seats.max(people.min(*R::SEATS.end()));
        if self.members.people.len() == 1 {
            self.members.owner = id;
        }
        self.store();
        Ok(id)
    }

    /// Tells a member who has just connected all that they need.
    pub fn welcome(&mut self, member: u32, code: &str, link: Option<String>, now: Instant) {
        let Some(person) = self.members.get(member) else {
            return;
        };
        let welcome = Reply::Welcome {
            version: VERSION,
            game: R::NAME.into(),
            room: code.into(),
            member,
            secret: person.secret.clone(),
            link,
        };
        self.reply(member, &welcome);
        if let Some(line) = self.members.line(member) {
            line.is_connected = true;
            line.awaited_until = None;
            line.is_idle = false;
        }
        self.told = None;
        self.tell_changes(self.outbox.messages.len());
        self.at_table(now, |playing, room| {
            playing.restart_clock(member, now);
            playing.greet(member, room);
        });
    }

    pub fn lose(&mut self, member: u32, now: Instant) {
        if let Some(line) = self.members.line(member) {
            line.is_connected = false;
            line.awaited_until = Some(now + self.times.grace).filter(|_| !line.is_idle);
        }
    }

    pub fn set_lag(&mut self, member: u32, lag: Duration) {
        if let Some(line) = self.members.line(member) {
            line.lag = lag;
        }
    }

    /// A bot keeps their seat until the match ends.
    fn dismiss(&mut self, member: u32, why: Fault, now: Instant) {
        self.reply(member, &Reply::Closed(why));
        self.members.people.retain(|person| person.id != member);
        self.members.give_up_on_the_lost(now);
        let players = self
            .playing
            .iter_mut()
            .flat_map(|playing| &mut playing.terms.players);
        for player in players {
            player.member.take_if(|id| *id == member);
        }
        self.store();
    }
}

/// Requests and time.
impl<R: Networked> Referee<R> {
    /// Carries out a request that arrived at `now`, or tells the member why not.
    pub fn hear(&mut self, member: u32, request: Request, now: Instant) {
        let first = self.outbox.messages.len();
        let Some(line) = self.members.line(member) else {
            return;
        };
        if std::mem::take(&mut line.is_idle) {
            self.at_table(now, |playing, _| playing.restart_clock(member, now));
        }
        if let Err(fault) = self.grant(member, request, now) {
            self.reply(member, &Reply::Refused(fault));
        }
        self.tell_changes(first);
    }

    fn grant(&mut self, member: u32, request: Request, now: Instant) -> Result<(), Fault> {
        let is_playing = self
            .playing
            .as_ref()
            .is_some_and(|playing| !playing.is_over());
        match request {
            Request::Act { turn, action } => {
                let acted = self.at_table(now, |playing, room| {
                    playing.act(member, turn, &action, room)
                });
                acted.unwrap_or(Err(Fault::new("late", "No match is being played")))?;
            }
            Request::Ready => {
                let is_between = self.playing.as_ref().is_some_and(Playing::is_round_over);
                if let Some(line) = self.members.line(member) {
                    line.is_ready = is_between;
                }
            }
            Request::React { reaction } => self.react(member, reaction, now)?,
            Request::Back => {}
            Request::Leave => {
                self.dismiss(member, Fault::new("left", "You have left the room"), now)
            }
            _ if member != self.members.owner => {
                return Err(Fault::new("not_owner", "Only the room's owner can do that"));
            }
            Request::Plan { .. } | Request::Start if is_playing => {
                return Err(Fault::new("playing", "A match is being played"));
            }
            Request::Plan { plan } => {
                self.rulebook.check(&plan)?;
                self.plan = plan;
                self.store();
            }
            Request::Start => self.start(now)?,
            Request::Stop => self.set_match(None),
            Request::Remove { member } => {
                let absent = || Fault::new("no_member", "They are not in the room");
                self.members.get(member).ok_or_else(absent)?;
                self.dismiss(
                    member,
                    Fault::new("removed", "The owner has removed you from the room"),
                    now,
                );
            }
        }
        Ok(())
    }

    fn react(&mut self, member: u32, reaction: usize, now: Instant) -> Result<(), Fault> {
        if reaction >= REACTIONS.len() {
            return Err(Fault::new("malformed", "There is no such reaction"));
        }
        if let Some(line) = self.members.line(member) {
            if line
                .last_reaction
                .is_some_and(|last| now < last + BETWEEN_REACTIONS)
            {
                return Err(Fault::new("too_fast", "One reaction a second, please"));
            }
            line.last_reaction = Some(now);
        }
        self.broadcast(&Reply::Reaction { member, reaction });
        Ok(())
    }

    fn set_match(&mut self, playing: Option<Playing<R>>) {
        self.playing = playing;
        self.stop_waiting();
        self.outbox.writes.push(Write::ClearMoves);
        self.store();
    }

    fn stop_waiting(&mut self) {
        self.next_round = None;
        for person in &mut self.members.people {
            person.line.is_ready = false;
        }
    }

    fn start(&mut self, now: Instant) -> Result<(), Fault> {
        let terms = Terms::new(self.matches + 1, self.plan.clone(), self.next_players());
        let playing = Playing::new(terms, &[], &self.rulebook, now);
        let playing = playing.map_err(|why| Fault::new("bad_plan", why))?;
        self.matches += 1;
        self.set_match(Some(playing));
        self.at_table(now, |playing, room| playing.show_deal(room));
        Ok(())
    }

    /// Those who are here or awaited, in the order that they came, and then bots.
    fn next_players(&self) -> Vec<Occupant> {
        let people = self.members.people.iter();
        let present = people.filter(|person| person.line.is_connected || person.is_playing());
        let seated = present.take(self.plan.seats).map(|person| Occupant {
            name: person.name.clone(),
            portrait: person.portrait,
            member: Some(person.id),
        });
        let mut players: Vec<Occupant> = seated.collect();
        while players.len() < self.plan.seats {
            let portraits: Vec<u8> = players.iter().map(|player| player.portrait).collect();
            let portrait = free_portrait(&portraits);
            let names: Vec<&str> = players.iter().map(|player| player.name.as_str()).collect();
            let name = free_name(&self.rulebook.name_for(portrait), &names);
            players.push(Occupant {
                name,
                portrait,
                member: None,
            });
        }
        players
    }

    /// Does whatever is due, and returns when the next thing will be. With nobody connected, the
    /// match stands still.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        let (first, owner) = (self.outbox.messages.len(), self.members.owner);
        self.members.give_up_on_the_lost(now);
        if owner != self.members.owner {
            self.store();
        }
        let due = if self.members.connected().next().is_none() {
            None
        } else if self.playing.as_ref().is_some_and(Playing::is_round_over) {
            self.go_on(now)
        } else {
            self.at_table(now, |playing, room| playing.advance(room))
                .flatten()
        };
        self.tell_changes(first);
        due.into_iter().chain(self.members.next_deadline()).min()
    }

    /// After a round: deals the next when the players are ready or slow, or a rematch when they are ready.
    fn go_on(&mut self, now: Instant) -> Option<Instant> {
        let playing = self.playing.as_ref()?;
        let people = self.members.people.iter();
        let seated =
            people.filter(|person| person.is_playing() && playing.seat_of(person.id).is_some());
        let readiness: Vec<bool> = seated.map(|person| person.line.is_ready).collect();
        let are_ready = !readiness.is_empty() && !readiness.contains(&false);
        if playing.is_over() {
            return (are_ready && self.start(now).is_ok()).then_some(now);
        }
        let deadline = *self.next_round.get_or_insert(now + self.times.idle / 2);
        if !are_ready && now < deadline {
            return Some(deadline);
        }
        self.stop_waiting();
        self.at_table(now, |playing, room| playing.deal_next(room));
        Some(now)
    }

    /// A bot's decision to begin. There is one at a time, and its answer goes to [`decided`](Self::decided).
    pub fn next_thought(&mut self) -> Option<Thought<R>> {
        self.members.connected().next()?;
        self.playing
            .as_mut()?
            .next_thought(&self.members, &self.rulebook)
    }

    pub fn decided(&mut self, action: Option<R::Action>) {
        if let Some(playing) = &mut self.playing {
            playing.decided(action);
        }
    }
}
