//! A room's match: whose turn it is, and which of the actions that arrive are carried out.

mod bots;
mod telling;

pub use bots::Thought;

use super::{
    members::{Members, Person},
    outbox::{Outbox, Write},
    race::OpenRace,
    random,
    rulebook::Rulebook,
    times::Times,
};
use crate::{
    net::protocol::{Fault, Networked, Occupant, Plan, Reply, Seating},
    rules::{Match, Rules, Seat, Setup},
};
use bots::Thinker;
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// A match stands still after this many moves. Turns are numbered within it.
const MOST_MOVES: u64 = 100_000;
/// The line of the log at which the next round is dealt. Any other is a seat, a space and an action.
const DEAL: &str = "deal";

/// What, with its moves, makes a match again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub number: u64,
    pub plan: Plan,
    pub players: Vec<Occupant>,
    /// What the shuffles follow from.
    key: [u8; 32],
    seed: u64,
}

impl Terms {
    pub fn new(number: u64, plan: Plan, players: Vec<Occupant>) -> Self {
        Self {
            number,
            plan,
            players,
            key: random(),
            seed: u64::from_le_bytes(random()),
        }
    }
}

/// What the room lends its match.
pub struct Context<'a, R: Rules> {
    pub members: &'a mut Members,
    pub outbox: &'a mut Outbox,
    pub rulebook: &'a Rulebook<R>,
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
    moves: u64,
    prompts: Vec<Prompt<R::Action>>,
    racing: Racing<R::Action>,
    thinker: Option<Thinker<R::Action>>,
    /// Until when people are still watching the last move.
    watched_until: Instant,
}

/// Making it.
impl<R: Networked> Playing<R> {
    /// Deals the match, and plays `log` through.
    pub fn new(
        terms: Terms,
        log: &[String],
        rulebook: &Rulebook<R>,
        now: Instant,
    ) -> Result<Self, String> {
        let options = (rulebook.read_options)(&terms.plan)?;
        let mut setup = Setup::new(terms.players.len(), terms.seed, options);
        setup.key = Some(terms.key);
        let mut game =
            Match::<R>::new(setup.with_target(terms.plan.target)).map_err(|why| why.to_string())?;
        for (line, number) in log.iter().zip(1..) {
            replay(&mut game, line).ok_or(format!("its move {number} is not legal"))?;
        }
        let mut playing = Self {
            terms,
            game,
            moves: log.len() as u64,
            prompts: Vec::new(),
            racing: Racing::No,
            thinker: None,
            watched_until: now,
        };
        playing.ask_again(|_| true, now);
        Ok(playing)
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
        let turn = self.terms.number * MOST_MOVES + self.moves;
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
        let action = prompt
            .legal
            .iter()
            .find(|action| action.to_string() == text);
        let illegal = || Fault::new("illegal", "You cannot do that now");
        let action = action.cloned().ok_or_else(illegal)?;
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
        if self.moves + 1 >= MOST_MOVES {
            return Err(Fault::new(
                "illegal",
                format!("A match has at most {MOST_MOVES} moves"),
            ));
        }
        let is_pass = self
            .game
            .state()
            .race()
            .is_some_and(|race| race.pass == action);
        let steps = self.game.apply(seat, action.clone());
        let steps = steps.map_err(|why| Fault::new("illegal", why.to_string()))?;
        self.record(format!("{} {action}", seat.0), room);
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

    fn record(&mut self, line: String, room: &mut Context<'_, R>) {
        room.outbox.writes.push(Write::Move(self.moves, line));
        self.moves += 1;
    }

    pub fn deal_next(&mut self, room: &mut Context<'_, R>) {
        if self.game.deal_next() {
            self.record(DEAL.into(), room);
            self.ask_again(|_| true, room.now);
            self.show_deal(room);
        }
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

    fn notice_the_idle(&mut self, room: &mut Context<'_, R>) -> Option<Instant> {
        let mut deadlines = Vec::new();
        for seat in self
            .seats()
            .filter(|&seat| !self.prompts[seat].legal.is_empty())
        {
            let person = self
                .person_in(seat, room.members)
                .filter(|person| person.line.is_connected);
            let Some(id) = person.map(|person| person.id) else {
                continue;
            };
            let deadline = self.prompts[seat].since + room.times.idle;
            if let Some(line) = room.members.line(id).filter(|_| deadline <= room.now) {
                line.is_idle = true;
            }
            deadlines.push(deadline);
        }
        deadlines.into_iter().min()
    }
}

fn replay<R: Rules>(game: &mut Match<R>, line: &str) -> Option<()> {
    if line == DEAL {
        return game.deal_next().then_some(());
    }
    let (seat, text) = line.split_once(' ')?;
    let seat = Seat(seat.parse().ok()?);
    let action = game
        .legal(seat)
        .into_iter()
        .find(|action| action.to_string() == text)?;
    game.apply(seat, action).ok().map(drop)
}
