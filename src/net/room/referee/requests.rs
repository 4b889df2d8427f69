//! What members ask for, and who may.

use super::Referee;
use crate::net::protocol::{Fault, Networked, Plan, REACTIONS, Reply, Request};
use std::time::{Duration, Instant};

const BETWEEN_REACTIONS: Duration = Duration::from_secs(1);

impl<R: Networked> Referee<R> {
    /// Carries out a request that arrived at `now`, or tells the member why not.
    pub fn hear(&mut self, member: u32, request: Request, now: Instant) {
        let first = self.outbox.messages.len();
        if self.members.get(member).is_none() {
            return;
        }
        if self.members.note_activity(member, now) {
            self.at_table(now, |playing, _| playing.restart_clock(member, now));
        }
        self.settle_owner(now);
        if let Err(fault) = self.grant(member, request, now) {
            self.reply(member, &Reply::Refused(fault));
        }
        self.settle_owner(now);
        self.tell_changes(first);
    }

    fn grant(&mut self, member: u32, request: Request, now: Instant) -> Result<(), Fault> {
        match request {
            Request::Act { turn, action } => {
                let acted = self.at_table(now, |playing, room| {
                    playing.act(member, turn, &action, room)
                });
                acted.unwrap_or(Err(Fault::new("late", "No match is being played")))?;
            }
            Request::Ready => {
                let is_between = self.is_round_over();
                if let Some(person) = self.members.get_mut(member) {
                    person.is_ready = is_between;
                }
            }
            Request::React { reaction } => self.react(member, reaction, now)?,
            Request::Back => {}
            Request::Leave => self.dismiss(member, Fault::new("left", "You have left the room")),
            _ if member != self.members.owner => {
                return Err(Fault::new("not_owner", "Only the room's owner can do that"));
            }
            Request::Plan { .. } | Request::Start if self.is_match_on() => {
                return Err(Fault::new("playing", "A match is being played"));
            }
            Request::Plan { plan } => self.set_plan(plan)?,
            Request::Start => self.start(now)?,
            Request::Stop => self.set_match(None),
            Request::Remove { member } => self.remove(member)?,
        }
        Ok(())
    }

    fn set_plan(&mut self, mut plan: Plan) -> Result<(), Fault> {
        self.rulebook.check(&plan)?;
        if plan.seats == self.next_plan().seats {
            // The seats that were added for visitors still go when they do.
            plan.seats = self.plan.seats;
        } else {
            self.left_out = self.members.present().count().saturating_sub(plan.seats);
        }
        self.plan = plan;
        self.store();
        Ok(())
    }

    fn react(&mut self, member: u32, reaction: usize, now: Instant) -> Result<(), Fault> {
        if reaction >= REACTIONS.len() {
            return Err(Fault::new("malformed", "There is no such reaction"));
        }
        if let Some(person) = self.members.get_mut(member) {
            let last = &mut person.line.last_reaction;
            if last.is_some_and(|last| now < last + BETWEEN_REACTIONS) {
                return Err(Fault::new("too_fast", "One reaction a second, please"));
            }
            *last = Some(now);
        }
        self.broadcast(&Reply::Reaction { member, reaction });
        Ok(())
    }
}
