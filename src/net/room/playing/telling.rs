//! What each member of a room is sent of its match.

use super::{Context, Playing, Racing};
use crate::{
    net::{
        protocol::{Fault, Moved, Networked, Reply, Update},
        room::{
            members::{Members, Person},
            outbox::Outgoing,
        },
    },
    rules::{Seat, Step, View, offers},
};
use std::time::Instant;

/// A deal takes as long to watch as this many moves.
const DEAL_PAUSES: u32 = 4;

impl<R: Networked> Playing<R> {
    /// Sends one member the match as it stands.
    pub fn greet(&self, member: u32, room: &mut Context<'_, R>) {
        let seat = self.seat_of(member);
        let round = self.game.log().and_then(<[_]>::last).into_iter().flatten();
        let own = round.filter(|(mover, _)| Some(*mover) == seat);
        let update = Update {
            fresh: true,
            own: own.map(|(_, action)| action.to_string()).collect(),
            ..self.update(self.game.view(seat), room.now)
        };
        send(member, update, room);
    }

    /// Shows everyone a new deal.
    pub fn show_deal(&mut self, room: &mut Context<'_, R>) {
        self.watched_until = room.now + room.times.bot_pause * DEAL_PAUSES;
        self.racing = Racing::No;
        self.open_race(room);
        for member in connected(room.members) {
            self.greet(member, room);
        }
    }

    fn update(&self, view: View<R>, now: Instant) -> Update<R> {
        let prompt = view.seat().map(|seat| &self.prompts[seat]);
        let legal = prompt.map_or(&[][..], |prompt| &prompt.legal);
        Update {
            number: self.terms.number,
            fresh: false,
            turn: prompt.map_or(0, |prompt| prompt.turn),
            legal: legal
                .iter()
                .map(|action| offers::exact_text::<R>(legal, action))
                .collect(),
            race: match &self.racing {
                Racing::Open(race) => Some(race.left(now).as_millis() as u64),
                Racing::No | Racing::Closed => None,
            },
            moved: None,
            lines: Vec::new(),
            cues: Vec::new(),
            own: Vec::new(),
            view,
        }
    }

    pub(super) fn show_steps(
        &self,
        seat: Seat,
        action: &R::Action,
        steps: &[Step<R>],
        room: &mut Context<'_, R>,
    ) {
        for member in connected(room.members) {
            let viewer = self.seat_of(member);
            for (i, step) in steps.iter().enumerate() {
                let mut update = self.update(step.view(viewer), room.now);
                update.lines = step.lines().to_vec();
                update.cues = step.cues().to_vec();
                if i == 0 {
                    let action = if viewer == Some(seat) {
                        Some(action.to_string())
                    } else {
                        (room.rulebook.tell)(seat, action, &update.view)
                    };
                    update.moved = Some(Moved { seat, action });
                }
                if i + 1 < steps.len() {
                    update.legal.clear();
                }
                send(member, update, room);
            }
        }
    }
}

fn connected(members: &Members) -> Vec<u32> {
    members.connected().map(|person| person.id).collect()
}

fn send<R: Networked>(member: u32, mut update: Update<R>, room: &mut Context<'_, R>) {
    let Some(Person { line, .. }) = room.members.get_mut(member) else {
        return;
    };
    let told = if update.fresh { 0 } else { line.told };
    line.told = update.view.state_mut().drop_history(told);
    let outgoing = match serde_json::to_string(&update) {
        Ok(text) => Outgoing {
            text,
            is_update: true,
            is_last: false,
        },
        Err(error) => {
            let why = format!("This game's state cannot be sent: {error}");
            (&Reply::Closed(Fault::new("damaged", why))).into()
        }
    };
    room.outbox.messages.push((member, outgoing));
}
