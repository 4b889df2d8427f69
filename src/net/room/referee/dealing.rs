//! When a match or its next round is dealt, and who is dealt in.

use super::Referee;
use crate::net::{
    protocol::{Fault, Networked, Occupant, Plan, Reply, Room},
    room::{
        names::{free_name, free_portrait},
        outbox::Write,
        playing::{Playing, Terms},
    },
};
use std::time::Instant;

impl<R: Networked> Referee<R> {
    /// The owner's plan, with seats for those who have come since, for as long as they stay.
    pub(super) fn next_plan(&self) -> Plan {
        let wanted = self.members.present().count().saturating_sub(self.left_out);
        Plan {
            seats: self
                .plan
                .seats
                .max(wanted.min(*self.rulebook.facts.seats.end())),
            ..self.plan.clone()
        }
    }

    pub(super) fn start(&mut self, now: Instant) -> Result<(), Fault> {
        let room = self.picture();
        let players = self.fill_seats(&room);
        let terms = Terms::new(self.matches + 1, room.plan, players, &mut self.given.chance);
        let playing = Playing::new(terms, &[], &self.rulebook, now);
        let playing = playing.map_err(|why| Fault::new("bad_plan", why))?;
        self.matches += 1;
        self.set_match(Some(playing));
        self.at_table(now, |playing, room| playing.show_deal(room));
        Ok(())
    }

    /// Puts another round on the table, or none.
    pub(super) fn set_match(&mut self, playing: Option<Playing<R>>) {
        self.playing = playing;
        self.awaited_since = None;
        for person in &mut self.members.people {
            person.is_ready = false;
        }
        self.outbox.writes.push(Write::ClearMoves);
        self.store();
    }

    /// The people who play next in `room`, and a bot in each other seat.
    fn fill_seats(&self, room: &Room) -> Vec<Occupant> {
        let seating = room.next_seating();
        let mut portraits: Vec<u8> = seating
            .iter()
            .flatten()
            .map(|member| member.portrait)
            .collect();
        let mut names: Vec<String> = room
            .members
            .iter()
            .map(|member| member.name.clone())
            .collect();
        let mut players = Vec::new();
        for member in seating {
            let portrait =
                member.map_or_else(|| free_portrait(&portraits), |member| member.portrait);
            let name = match member {
                Some(member) => member.name.clone(),
                None => free_name(
                    &self.rulebook.name_for(portrait),
                    &Vec::from_iter(names.iter().map(String::as_str)),
                ),
            };
            portraits.push(portrait);
            names.push(name.clone());
            players.push(Occupant {
                has_left: false,
                name,
                portrait,
                member: member.map(|member| member.id),
            });
        }
        players
    }

    /// Does whatever is due in the match, and returns when the next thing will be.
    pub(super) fn advance_match(&mut self, now: Instant) -> Option<Instant> {
        let playing = self.playing.as_ref()?;
        if let Some(why) = playing.breakdown() {
            return self.abandon(&why, now);
        }
        if playing.is_over() {
            self.await_rematch(now)
        } else if playing.is_round_over() {
            self.await_next_round(now)
        } else {
            self.at_table(now, |playing, room| playing.advance(room))?
        }
    }

    /// Ends a match that cannot go on, and tells everyone why.
    fn abandon(&mut self, why: &str, now: Instant) -> Option<Instant> {
        let fault = Fault::new("stopped", format!("The match has been stopped: {why}"));
        self.broadcast(&Reply::Refused(fault));
        self.set_match(None);
        Some(now)
    }

    /// The IDs of the players whom the next deal waits for.
    fn unready(&self) -> Vec<u32> {
        let people = self.members.people.iter();
        let unready = people.filter(|person| person.is_playing() && !person.is_ready);
        let ids = unready.map(|person| person.id);
        let is_awaited = |&id: &u32| {
            self.playing
                .as_ref()
                .is_some_and(|playing| playing.awaits(id))
        };
        ids.filter(is_awaited).collect()
    }

    fn is_anyone_ready(&self) -> bool {
        self.members.connected().any(|person| person.is_ready)
    }

    /// Deals the next round once the players are ready, or have had their time.
    fn await_next_round(&mut self, now: Instant) -> Option<Instant> {
        let deadline = *self.awaited_since.get_or_insert(now) + self.given.times.between_deals();
        let are_ready = self.is_anyone_ready() && self.unready().is_empty();
        if !are_ready && now < deadline {
            return Some(deadline);
        }
        let terms = self.playing.as_ref()?.next_terms();
        match Playing::new(terms, &[], &self.rulebook, now) {
            Ok(playing) => self.set_match(Some(playing)),
            Err(why) => return self.abandon(&why, now),
        }
        self.at_table(now, |playing, room| playing.show_deal(room));
        Some(now)
    }

    /// Once someone has asked for a rematch, deals it when each player has too, or has done nothing
    /// for a while and so counts as idle.
    fn await_rematch(&mut self, now: Instant) -> Option<Instant> {
        if !self.is_anyone_ready() {
            self.awaited_since = None;
            return None;
        }
        let asked = *self.awaited_since.get_or_insert(now);
        let mut deadlines = Vec::new();
        for id in self.unready() {
            let person = self.members.get_mut(id)?;
            let since = person
                .line
                .last_active
                .map_or(asked, |active| active.max(asked));
            let deadline = since + self.given.times.between_deals();
            person.is_idle = deadline <= now;
            deadlines.extend(Some(deadline).filter(|_| !person.is_idle));
        }
        if !deadlines.is_empty() {
            return deadlines.into_iter().min();
        }
        match self.start(now) {
            Ok(()) => Some(now),
            Err(fault) => self.abandon(&fault.message, now),
        }
    }
}
