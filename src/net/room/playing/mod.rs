//! A room's match: whose turn it is, and which of the actions that arrive are carried out.

mod bots;
mod telling;
#[cfg(all(test, feature = "uno"))]
mod tests;

pub use bots::{Haste, Thought};

use super::{
    members::{Members, Person},
    outbox::{Outbox, Write},
    race::OpenRace,
    rulebook::Rulebook,
    times::Times,
};
use crate::{
    Rng,
    net::protocol::{Fault, Networked, Occupant, Plan, Reply, Seating},
    rules::{Match, Rules, Seat, Setup, offers},
};
use bots::Thinker;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::Instant;

/// A round that has had this many moves is given up. Real ones have a few thousand at most.
const MOST_MOVES: u64 = 100_000;
/// A log's line is a seat, a space and an action. In version 1 of the database a log held a whole
/// match, with this line wherever the next round was dealt.
const DEAL: &str = "deal";

/// What, with the moves of its latest round, makes a match again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub number: u64,
    pub plan: Plan,
    pub players: Vec<Occupant>,
    /// What the shuffles follow from.
    key: [u8; 32],
    seed: u64,
    /// Version 1 of the database has none. Its rounds were dealt as if they were not online.
    #[serde(default)]
    start: Option<RoundStart>,
}

/// How a match stood when its latest round was dealt. So only that round is kept and played again,
/// however long the match.
#[derive(Clone, Default, Serialize, Deserialize)]
struct RoundStart {
    round: u32,
    totals: Vec<i32>,
    /// How many moves and deals the earlier rounds had.
    moves: u32,
    /// The round before, as it ended, if the deal carries anything on from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last: Option<Value>,
}

impl Terms {
    pub fn new(number: u64, plan: Plan, players: Vec<Occupant>, chance: &mut Rng) -> Self {
        Self {
            number,
            plan,
            players,
            key: std::array::from_fn(|_| chance.below(256) as u8),
            seed: chance.next_u64(),
            start: Some(RoundStart::default()),
        }
    }
}

/// What the room lends its match.
pub struct Context<'a, R: Rules> {
    pub members: &'a mut Members,
    pub outbox: &'a mut Outbox,
    pub rulebook: &'a Rulebook<R>,
    pub chance: &'a mut Rng,
    pub times: Times,
    pub now: Instant,
}

/// What one seat is being asked. Its turn stays the same for as long as the question does.
struct Prompt<A> {
    turn: u64,
    legal: Vec<A>,
    since: Instant,
}

enum Racing<A> {
    No,
    Open(OpenRace<A>),
    /// The people have had their time, and now the bots may.
    Closed,
}

pub struct Playing<R: Rules> {
    pub terms: Terms,
    game: Match<R>,
    /// How many lines its log has.
    moves: u64,
    /// Why the rules refused an action that they had offered, if they have.
    refusal: Option<String>,
    prompts: Vec<Prompt<R::Action>>,
    racing: Racing<R::Action>,
    thinker: Option<Thinker<R::Action>>,
    /// Until when people are still watching the last move.
    watched_until: Instant,
}

/// Making it.
impl<R: Networked> Playing<R> {
    /// Deals the match's latest round, and plays `log` through.
    pub fn new(
        terms: Terms,
        log: &[String],
        rulebook: &Rulebook<R>,
        now: Instant,
    ) -> Result<Self, String> {
        if terms.players.len() != terms.plan.seats {
            return Err("its players do not fit its seats".into());
        }
        let options = (rulebook.read_options)(&terms.plan)?;
        let mut setup =
            Setup::new(terms.players.len(), terms.seed, options).with_target(terms.plan.target);
        setup.key = Some(terms.key);
        setup.is_online = terms.start.is_some();
        let start = terms.start.clone().unwrap_or_default();
        let last = start.last.map(serde_json::from_value::<R>).transpose();
        let last = last.map_err(|_| "its last round cannot be read")?;
        let mut game = Match::from_round(setup, start.round as usize, &start.totals, last.as_ref())
            .map_err(|why| why.to_string())?;
        for (line, number) in log.iter().zip(1..) {
            replay(&mut game, line).ok_or(format!("its move {number} is not legal"))?;
        }
        let mut playing = Self {
            terms,
            game,
            moves: log.len() as u64,
            refusal: None,
            prompts: Vec::new(),
            racing: Racing::No,
            thinker: None,
            watched_until: now,
        };
        playing.ask_again(|_| true, now);
        Ok(playing)
    }

    /// The terms of the round after this one.
    pub fn next_terms(&self) -> Terms {
        let (round, totals) = (self.game.view(None).round() + 1, self.game.totals());
        let as_json = |state: &R| serde_json::to_value(state).ok();
        let dealt_after = |last| {
            let game = Match::<R>::from_round(self.game.setup().clone(), round, totals, last);
            as_json(game.ok()?.state())
        };
        let carries_on = dealt_after(Some(self.game.state())) != dealt_after(None);
        let start = RoundStart {
            round: round as u32,
            totals: totals.to_vec(),
            last: as_json(self.game.state()).filter(|_| carries_on),
            moves: self.moves_in_match().wrapping_add(1),
        };
        Terms {
            start: Some(start),
            ..self.terms.clone()
        }
    }

    fn moves_in_match(&self) -> u32 {
        let earlier = self.terms.start.as_ref().map_or(0, |start| start.moves);
        earlier.wrapping_add(self.moves as u32)
    }

    /// Why the round cannot go on, if it cannot.
    pub fn breakdown(&self) -> Option<String> {
        let moves = self.game.log().and_then(<[_]>::last).map_or(0, Vec::len);
        if self.is_round_over() {
            None
        } else if let Some(why) = self.game.state().failure() {
            Some(why.to_string())
        } else if let Some(why) = self.refusal.as_ref().filter(|_| R::IS_SCRIPT) {
            Some(why.clone())
        } else if let Some(why) = &self.refusal {
            Some(format!(
                "the rules refused a move that they had offered: {why}"
            ))
        } else if self.prompts.iter().all(|prompt| prompt.legal.is_empty()) {
            Some("nobody can move, and the round is not over".into())
        } else if moves as u64 >= MOST_MOVES {
            Some(format!("the round had not ended after {MOST_MOVES} moves"))
        } else {
            None
        }
    }

    /// Gives a member's seat to a bot for good.
    pub fn unseat(&mut self, member: u32) {
        for player in &mut self.terms.players {
            player.has_left |= player.member.take_if(|id| *id == member).is_some();
        }
    }

    pub fn seating(&self) -> Seating {
        Seating {
            number: self.terms.number,
            players: self.terms.players.clone(),
            target: self.terms.plan.target,
            winners: self.game.winners(),
        }
    }

    pub fn is_round_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn is_over(&self) -> bool {
        self.game.winners().is_some()
    }

    pub fn seat_of(&self, member: u32) -> Option<Seat> {
        let seat = self
            .terms
            .players
            .iter()
            .position(|player| player.member == Some(member))?;
        Some(Seat(seat as u8))
    }

    /// Whether the next deal is for `member`: they have a seat, and unless it is a rematch, are not out.
    pub fn awaits(&self, member: u32) -> bool {
        let seat = self.seat_of(member);
        seat.is_some_and(|seat| self.is_over() || !self.game.state().is_out(seat))
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<R> {
        Seat::all(self.terms.players.len())
    }

    /// The person who makes the moves of `seat`, unless a bot does.
    fn person_in<'a>(&self, seat: Seat, members: &'a Members) -> Option<&'a Person> {
        members
            .get(self.terms.players[seat].member?)
            .filter(|person| person.is_playing())
    }

    /// Gives a new turn to each seat whose choices have changed, or that is `due` one anyway.
    fn ask_again(&mut self, is_due: impl Fn(Seat) -> bool, now: Instant) {
        let turn = self.terms.number << 32 | u64::from(self.moves_in_match());
        for seat in self.seats() {
            let legal = self.game.legal(seat);
            let prompt = Prompt {
                turn,
                legal,
                since: now,
            };
            match self.prompts.get_mut(seat.index()) {
                None => self.prompts.push(prompt),
                Some(old) if is_due(seat) || old.legal != prompt.legal => *old = prompt,
                Some(_) => {}
            }
        }
    }
}

/// Playing it.
impl<R: Networked> Playing<R> {
    /// A member's action, which arrived at `room.now`.
    pub fn act(
        &mut self,
        member: u32,
        turn: u64,
        text: &str,
        room: &mut Context<'_, R>,
    ) -> Result<(), Fault> {
        let watching = || Fault::new("no_seat", "You are watching this match");
        let seat = self.seat_of(member).ok_or_else(watching)?;
        let late = || Fault::new("late", "That came too late");
        let prompt = &self.prompts[seat];
        if turn != prompt.turn {
            return Err(late());
        }
        let illegal = || Fault::new("illegal", "You cannot do that now");
        let action = offers::find::<R>(&prompt.legal, text).ok_or_else(illegal)?;
        let Racing::Open(race) = &mut self.racing else {
            return self.apply(seat, action, room);
        };
        let pass = self.game.state().race().map(|race| race.pass);
        let claim = Some(action).filter(|action| Some(action) != pass.as_ref());
        race.answer(seat, claim, room.now)
            .then_some(())
            .ok_or_else(late)
    }

    fn apply(
        &mut self,
        seat: Seat,
        action: R::Action,
        room: &mut Context<'_, R>,
    ) -> Result<(), Fault> {
        let is_pass = self
            .game
            .state()
            .race()
            .is_some_and(|race| race.pass == action);
        let action = offers::settled::<R>(action);
        let text = offers::exact_text::<R>(&self.prompts[seat].legal, &action);
        let steps = self.game.apply(seat, action.clone());
        let was_offered = offers::includes::<R>(&self.prompts[seat].legal, &action);
        self.refusal = steps
            .as_ref()
            .err()
            .filter(|_| was_offered)
            .map(ToString::to_string);
        let steps = steps.map_err(|why| Fault::new("illegal", why.to_string()))?;
        let line = format!("{} {text}", seat.0);
        room.outbox.writes.push(Write::Move(self.moves, line));
        self.moves += 1;
        let begins_race = !is_pass && self.game.state().race().is_some();
        self.ask_again(|other| other == seat || begins_race, room.now);
        if !is_pass {
            self.watched_until = room.now + room.times.bot_pause * steps.len() as u32;
        }
        if !is_pass || self.game.state().race().is_none() {
            self.racing = Racing::No;
            self.open_race(room);
        }
        self.show_steps(seat, &action, &steps, room);
        Ok(())
    }

    /// Begins the race that the state calls for, if it calls for one that has not begun.
    pub fn open_race(&mut self, room: &Context<'_, R>) {
        let (Racing::No, Some(race)) = (&self.racing, self.game.state().race()) else {
            return;
        };
        let runners = self
            .seats()
            .filter(|&seat| self.prompts[seat].legal.contains(&race.pass));
        let people =
            runners.filter_map(|seat| Some((seat, self.person_in(seat, room.members)?.line.lag)));
        self.racing = Racing::Open(OpenRace::new(room.now, race.length, people));
    }

    /// The quickest claim is carried out. With none, all the people pass together, so that who
    /// waited says nothing of their cards.
    fn close_race(&mut self, room: &mut Context<'_, R>) {
        let Racing::Open(race) = std::mem::replace(&mut self.racing, Racing::Closed) else {
            return;
        };
        let people = race.seats();
        let mut claims = race.into_claims().into_iter();
        if let Some((seat, action)) = claims.next() {
            let _ = self.apply(seat, action, room);
        } else {
            people
                .into_iter()
                .for_each(|seat| self.pass_for(seat, room));
        }
        let beaten = Reply::Refused(Fault::new("late", "Someone was quicker"));
        for member in claims.filter_map(|(seat, _)| self.terms.players[seat].member) {
            room.outbox.messages.push((member, (&beaten).into()));
        }
    }

    fn pass_for(&mut self, seat: Seat, room: &mut Context<'_, R>) {
        if let Some(race) = self.game.state().race() {
            let _ = self.apply(seat, race.pass, room);
        }
    }

    /// Does whatever is due, and returns when the next thing will be.
    pub fn advance(&mut self, room: &mut Context<'_, R>) -> Option<Instant> {
        if let Racing::Open(race) = &self.racing {
            if room.now < race.ends() {
                return Some(race.ends());
            }
            self.close_race(room);
            return Some(room.now);
        }
        let bots = self.move_bot(room);
        bots.into_iter().chain(self.notice_the_idle(room)).min()
    }

    /// Marks whoever has had their time for a move as idle, and returns when the next one's is up.
    /// Losing the line adds the grace to that time, once.
    fn notice_the_idle(&mut self, room: &mut Context<'_, R>) -> Option<Instant> {
        let mut deadlines = Vec::new();
        for seat in self.seats() {
            let prompt = &self.prompts[seat];
            let person = self.person_in(seat, room.members);
            let Some(person) = person.filter(|_| !prompt.legal.iter().all(R::is_aside)) else {
                continue;
            };
            let connected_since = person.line.connected_since;
            let mut deadline = prompt.since + room.times.idle;
            if connected_since.is_none_or(|since| since > prompt.since) {
                deadline += room.times.grace;
            }
            let id = person.id;
            if let Some(person) = room.members.get_mut(id) {
                person.is_idle = deadline <= room.now;
            }
            deadlines.push(deadline);
        }
        deadlines.into_iter().min()
    }

    /// Gives a member who has come back their whole time to move.
    pub fn restart_clock(&mut self, member: u32, now: Instant) {
        if let Some(seat) = self.seat_of(member) {
            self.prompts[seat].since = now;
        }
    }

    /// Gives everyone their whole time to move, after the match has stood still.
    pub fn restart_clocks(&mut self, now: Instant) {
        for prompt in &mut self.prompts {
            prompt.since = now;
        }
    }
}

fn replay<R: Rules>(game: &mut Match<R>, line: &str) -> Option<()> {
    if line == DEAL {
        return game.deal_next().then_some(());
    }
    game.apply_line(line)
}
