//! The bots of a room's match: which thinks next, and when its move is made.

use super::{Context, Playing, Racing};
use crate::{
    net::{protocol::Networked, room::members::Members},
    rules::{Seat, offers},
};
use std::time::{Duration, Instant};

/// Even with no pause between moves, a bot gets this long before it is hurried.
const LEAST_THOUGHT: Duration = Duration::from_millis(100);

/// A decision for a bot to make, away from the room.
pub struct Thought {
    /// Thinks for a slice, and returns the text of the action once there is one. There is no thinking
    /// if the game no longer has a bot of the plan's name.
    pub think: Option<Box<dyn FnMut(Haste) -> Option<String> + Send>>,
    /// When people will be waiting for the move.
    pub due: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Haste {
    AtLeisure,
    /// The best that has been found so far will do.
    Hurried,
}

/// The one bot that is at work.
pub(super) struct Thinker<A> {
    seat: Seat,
    turn: u64,
    /// Once it has decided.
    action: Option<A>,
}

impl<R: Networked> Playing<R> {
    /// The seat that a bot should act for next. After a race, people who came too late for it pass.
    fn seat_for_bot(&self, members: &Members) -> Option<Seat> {
        let pass = self.game.state().race().map(|race| race.pass);
        let is_waiting = |&seat: &Seat| match &pass {
            Some(pass) => self.prompts[seat].legal.contains(pass),
            None => !self.prompts[seat].legal.is_empty() && self.person_in(seat, members).is_none(),
        };
        self.game
            .to_act()
            .into_iter()
            .chain(self.seats())
            .find(is_waiting)
    }

    /// A decision that should be begun now. Its answer goes to [`decided`](Self::decided).
    pub fn next_thought(&mut self, room: &mut Context<'_, R>) -> Option<Thought> {
        if self.thinker.is_some() || matches!(self.racing, Racing::Open(_)) {
            return None;
        }
        let seat = self.seat_for_bot(room.members)?;
        self.thinker = Some(Thinker {
            seat,
            turn: self.prompts[seat].turn,
            action: None,
        });
        let bot = (room.rulebook.bots)(&self.terms.plan.bot, room.chance.next_u64());
        let view = self.game.view(Some(seat));
        let think = bot.map(|mut bot| {
            Box::new(move |haste| {
                let action = match haste {
                    Haste::AtLeisure => bot.think(&view),
                    Haste::Hurried => bot.best_so_far(&view),
                };
                action.map(|action| offers::exact_text::<R>(&view.legal(), &action))
            }) as _
        });
        Some(Thought {
            think,
            due: self.watched_until.max(room.now + LEAST_THOUGHT),
        })
    }

    /// Takes a bot's answer. With none that is legal, the bot does the first thing that it may.
    pub fn decided(&mut self, text: Option<&str>) {
        let Some(thinker) = &mut self.thinker else {
            return;
        };
        let legal = &self.prompts[thinker.seat].legal;
        let meant = text.and_then(|text| offers::find::<R>(legal, text));
        thinker.action = meant.or(legal.first().cloned());
        self.thinker.take_if(|thinker| thinker.action.is_none());
    }

    pub(super) fn move_bot(&mut self, room: &mut Context<'_, R>) -> Option<Instant> {
        let Thinker { seat, turn, action } = self.thinker.as_ref()?;
        let (seat, mut action) = (*seat, action.clone()?);
        let pass = self.game.state().race().map(|race| race.pass);
        let has_person = self.person_in(seat, room.members).is_some();
        if *turn != self.prompts[seat].turn || (has_person && pass.is_none()) {
            self.thinker = None;
            return Some(room.now);
        }
        if let Some(pass) = pass.clone().filter(|_| has_person) {
            action = pass;
        }
        // Passes show nothing, and nor do moves that several seats make at once.
        let waiting = self
            .prompts
            .iter()
            .filter(|prompt| !prompt.legal.is_empty())
            .count();
        let is_seen = pass.map_or(waiting == 1, |pass| pass != action);
        if is_seen && room.now < self.watched_until {
            return Some(self.watched_until);
        }
        self.thinker = None;
        // A refusal is kept, and ends the match.
        let _ = self.apply(seat, action, room);
        Some(room.now)
    }
}
