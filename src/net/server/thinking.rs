//! Sharing the processor among the bots of all rooms, so that a room's cost falls on that room.
//!
//! A bot thinks a slice at a time. Its first slice waits for nobody, and is all that a simple bot
//! needs. For more it queues with the other searching bots, and if its move comes due while it is
//! in the queue, it plays the best that it has found.

use crate::net::room::{Haste, Thought};
use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout_at};

/// No bot thinks for longer than this.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

/// A permit for each searching bot that may think at once.
#[derive(Clone)]
pub struct Thinkers(Arc<Semaphore>);

impl Thinkers {
    pub fn one_a_core() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Semaphore::new(cores)))
    }

    /// The text of the bot's action. There is none if it panics, or has none when its time is up.
    pub async fn decide(self, thought: Thought) -> Option<String> {
        let end = Instant::now() + LONGEST_THOUGHT;
        let mut think = thought.think?;
        let mut deadline = thought.due.min(end);
        let mut permit = None;
        let mut is_hurried = false;
        loop {
            let haste = if is_hurried {
                Haste::Hurried
            } else {
                Haste::AtLeisure
            };
            let slice = move || {
                let action = think(haste);
                drop(permit);
                (action, think)
            };
            let action;
            (action, think) = spawn_blocking(slice).await.ok()?;
            let is_time_up = Instant::now() >= end;
            if action.is_some() || (is_hurried && is_time_up) {
                return action;
            }
            if is_hurried {
                deadline = end;
            }
            // A permit that is free is taken even after the deadline, so a quiet server hurries nobody.
            let queued = timeout_at(deadline.into(), self.0.clone().acquire_owned());
            permit = queued.await.ok();
            is_hurried = permit.is_none() || is_time_up;
        }
    }
}
