//! A room of any game, which is all that the server knows. So the server is compiled once, and not
//! again for each game's rules.

use super::{Arrival, Referee, Rulebook, Surroundings, Thought, outbox::Outbox};
use crate::net::protocol::{Fault, Hello, Networked, Request};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// The game that a server offers.
pub struct Offer {
    pub name: &'static str,
    pub version: u32,
    pub is_script: bool,
    /// Makes a room with nobody in it.
    pub new_room: Box<dyn Fn(Surroundings) -> Box<dyn AnyReferee> + Send + Sync>,
}

impl Offer {
    pub fn of<R: Networked>(rulebook: Rulebook<R>) -> Self {
        let rulebook = Arc::new(rulebook);
        Self {
            name: rulebook.facts.name,
            version: rulebook.facts.edition,
            is_script: R::IS_SCRIPT,
            new_room: Box::new(move |given| Box::new(Referee::new(rulebook.clone(), given))),
        }
    }
}

/// The methods of [`Referee`], which says what each does.
pub trait AnyReferee: Send {
    fn restore(&mut self, json: &str, log: &[String], now: Instant) -> Result<(), String>;
    fn in_the_way_of(&self, hello: &Hello) -> Vec<u32>;
    fn admit(&mut self, arrival: &Arrival, now: Instant) -> Result<u32, Fault>;
    fn hear(&mut self, member: u32, request: Request, now: Instant);
    fn set_lag(&mut self, member: u32, lag: Duration);
    fn lose(&mut self, member: u32, now: Instant);
    fn advance(&mut self, now: Instant) -> Option<Instant>;
    fn next_thought(&mut self, now: Instant) -> Option<Thought>;
    fn decided(&mut self, action: Option<&str>);
    fn take_outbox(&mut self) -> Outbox;
    fn is_empty(&self) -> bool;
}

impl<R: Networked> AnyReferee for Referee<R> {
    fn restore(&mut self, json: &str, log: &[String], now: Instant) -> Result<(), String> {
        Referee::restore(self, json, log, now)
    }

    fn in_the_way_of(&self, hello: &Hello) -> Vec<u32> {
        Referee::in_the_way_of(self, hello)
    }

    fn admit(&mut self, arrival: &Arrival, now: Instant) -> Result<u32, Fault> {
        Referee::admit(self, arrival, now)
    }

    fn hear(&mut self, member: u32, request: Request, now: Instant) {
        Referee::hear(self, member, request, now);
    }

    fn set_lag(&mut self, member: u32, lag: Duration) {
        Referee::set_lag(self, member, lag);
    }

    fn lose(&mut self, member: u32, now: Instant) {
        Referee::lose(self, member, now);
    }

    fn advance(&mut self, now: Instant) -> Option<Instant> {
        Referee::advance(self, now)
    }

    fn next_thought(&mut self, now: Instant) -> Option<Thought> {
        Referee::next_thought(self, now)
    }

    fn decided(&mut self, action: Option<&str>) {
        Referee::decided(self, action);
    }

    fn take_outbox(&mut self) -> Outbox {
        Referee::take_outbox(self)
    }

    fn is_empty(&self) -> bool {
        Referee::is_empty(self)
    }
}
