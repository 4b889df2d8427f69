//! The room itself: what it holds, what of that is stored, and what everyone is told.

mod dealing;
mod door;
mod requests;

pub use door::Arrival;

use super::{
    members::Members,
    outbox::{Outbox, Write},
    playing::{Context, Playing, Terms, Thought},
    rulebook::Rulebook,
    times::Times,
};
use crate::{
    Rng,
    net::protocol::{Networked, Plan, Reply, Room},
    rules::Rules,
};
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Instant};

/// A room as it is stored, but for its moves.
#[derive(Serialize, Deserialize)]
struct Stored {
    game_version: u32,
    members: Members,
    plan: Plan,
    #[serde(default)]
    left_out: usize,
    #[serde(default)]
    invitation: Option<String>,
    matches: u64,
    terms: Option<Terms>,
}

/// What a room is given by whoever runs it.
pub struct Surroundings {
    /// The room's first code, which it is stored under.
    pub code: String,
    pub times: Times,
    /// For secrets, shuffles and bots.
    pub chance: Rng,
    /// Gives a fresh code that leads to this room.
    pub new_code: Box<dyn FnMut() -> String + Send>,
}

pub struct Referee<R: Rules> {
    rulebook: Arc<Rulebook<R>>,
    given: Surroundings,
    members: Members,
    /// As the owner made it. [`next_plan`](Self::next_plan) adds seats for those who have come since.
    plan: Plan,
    /// How many of those who were present the owner's plan had no seat for.
    left_out: usize,
    /// Since the latest removal, the code that admits newcomers in place of the first.
    invitation: Option<String>,
    /// How many matches have been dealt.
    matches: u64,
    playing: Option<Playing<R>>,
    /// Since when the next round, or a rematch, has been waiting for people to be ready.
    awaited_since: Option<Instant>,
    /// The room as everyone was last told of it, and as it was last stored.
    told: Option<Room>,
    stored: String,
    outbox: Outbox,
}

impl<R: Networked> Referee<R> {
    pub fn new(rulebook: Arc<Rulebook<R>>, given: Surroundings) -> Self {
        Self {
            plan: rulebook.plan.clone(),
            rulebook,
            given,
            members: Members::default(),
            left_out: 0,
            invitation: None,
            matches: 0,
            playing: None,
            awaited_since: None,
            told: None,
            stored: String::new(),
            outbox: Outbox::default(),
        }
    }

    /// Goes on from what was stored. Whoever was there is waited for a while.
    pub fn restore(&mut self, json: &str, log: &[String], now: Instant) -> Result<(), String> {
        let stored: Stored = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if stored.game_version != self.rulebook.facts.version {
            let version = stored.game_version;
            return Err(format!("it is from version {version} of the game"));
        }
        if !self.rulebook.facts.seats.contains(&stored.plan.seats) {
            return Err(format!("its plan has {} seats", stored.plan.seats));
        }
        let resume = |terms| Playing::new(terms, log, &self.rulebook, now);
        self.playing = stored.terms.map(resume).transpose()?;
        self.members = stored.members;
        self.plan = stored.plan;
        self.left_out = stored.left_out;
        self.invitation = stored.invitation;
        self.matches = stored.matches;
        for person in &mut self.members.people {
            person.line.awaited_until = Some(now + self.given.times.grace);
        }
        self.at_table(now, |playing, room| playing.open_race(room));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.members.people.is_empty()
    }

    /// What is to be stored, and then sent.
    pub fn take_outbox(&mut self) -> Outbox {
        std::mem::take(&mut self.outbox)
    }

    /// Does whatever is due, and returns when the next thing will be. With nobody connected, the
    /// match stands still.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        let first = self.outbox.messages.len();
        let for_the_lost = self.members.give_up_on_the_lost(now);
        let is_anyone_connected = self.members.connected().next().is_some();
        let for_the_match = is_anyone_connected.then(|| self.advance_match(now));
        let for_the_owner = self.settle_owner(now);
        self.tell_changes(first);
        let times = [for_the_lost, for_the_match.flatten(), for_the_owner];
        times.into_iter().flatten().min()
    }

    /// A bot's decision to begin. There is one at a time, and its answer goes to [`decided`](Self::decided).
    pub fn next_thought(&mut self, now: Instant) -> Option<Thought> {
        self.members.connected().next()?;
        self.at_table(now, |playing, room| playing.next_thought(room))?
    }

    pub fn decided(&mut self, action: Option<&str>) {
        if let Some(playing) = &mut self.playing {
            playing.decided(action);
        }
    }

    /// The room as its members are told of it.
    pub fn picture(&self) -> Room {
        let members = self.members.people.iter();
        let plan = self.next_plan();
        Room {
            owner: self.members.owner,
            members: members.map(|person| person.public()).collect(),
            teams: self.rulebook.teams_in(&plan),
            plan,
            bots: self.rulebook.levels.clone(),
            seating: self.playing.as_ref().map(Playing::seating),
        }
    }

    pub(super) fn is_round_over(&self) -> bool {
        self.playing.as_ref().is_some_and(Playing::is_round_over)
    }

    fn is_match_on(&self) -> bool {
        self.playing
            .as_ref()
            .is_some_and(|playing| !playing.is_over())
    }

    fn has_seat(&self, member: u32) -> bool {
        let playing = self.playing.as_ref();
        playing.is_some_and(|playing| playing.seat_of(member).is_some())
    }

    fn settle_owner(&mut self, now: Instant) -> Option<Instant> {
        let playing = self.playing.iter().filter(|playing| !playing.is_over());
        let players = playing.flat_map(|playing| &playing.terms.players);
        let in_play: Vec<u32> = players.filter_map(|player| player.member).collect();
        self.members
            .settle_owner(self.given.times.idle, &in_play, now)
    }

    /// Has the room stored, unless it is stored as it is.
    fn store(&mut self) {
        let stored = Stored {
            game_version: self.rulebook.facts.version,
            members: self.members.clone(),
            plan: self.plan.clone(),
            left_out: self.left_out,
            invitation: self.invitation.clone(),
            matches: self.matches,
            terms: self.playing.as_ref().map(|playing| playing.terms.clone()),
        };
        let json = serde_json::to_string(&stored).expect("a room is plain data");
        if self.is_empty() {
            self.outbox.writes.push(Write::Delete);
        } else if json != self.stored {
            self.stored.clone_from(&json);
            self.outbox.writes.push(Write::Room(json));
        }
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
            chance: &mut self.given.chance,
            times: self.given.times,
            now,
        };
        Some(work(self.playing.as_mut()?, &mut room))
    }

    fn reply(&mut self, member: u32, reply: &Reply) {
        self.outbox.messages.push((member, reply.into()));
    }

    fn broadcast(&mut self, reply: &Reply) {
        let connected = self.members.connected();
        let messages = connected.map(|person| (person.id, reply.into()));
        self.outbox.messages.extend(messages);
    }

    /// Stores the room and tells everyone of it, if it has changed. That goes before the messages from
    /// `first` on, so that a client knows who has won by the time that it sees the last card.
    fn tell_changes(&mut self, first: usize) {
        let room = self.picture();
        if self.told.as_ref() != Some(&room) {
            self.store();
            let later = self.outbox.messages.split_off(first);
            self.broadcast(&Reply::Room(room.clone()));
            self.outbox.messages.extend(later);
            self.told = Some(room);
        }
    }
}
