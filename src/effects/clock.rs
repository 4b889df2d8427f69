//! The one clock that effects move by.

use crate::Pace;
use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

/// The time at the player's speed. It stands still while the game sleeps.
#[derive(Debug)]
pub struct Clock {
    now: Duration,
    percent: u32,
    reduced_motion: bool,
    wants_frame: AtomicBool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            now: Duration::ZERO,
            percent: 100,
            reduced_motion: false,
            wants_frame: AtomicBool::new(false),
        }
    }
}

impl Clock {
    /// A clock at zero, at normal speed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a frame, `dt` after the last.
    pub fn advance(&mut self, dt: Duration) {
        let passed = dt.saturating_mul(self.percent) / 100;
        self.now = self.now.saturating_add(passed);
        *self.wants_frame.get_mut() = false;
    }

    /// Sets the speed, from 0.1 to 20; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.percent = ((speed * 100.0).round() as u32).clamp(10, 2000);
    }

    /// Makes tweens arrive at once and text stand still, and leaves out shake, particles and
    /// transitions.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.reduced_motion = reduced;
    }

    /// The time now.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Whether the player wants less motion.
    pub fn is_motion_reduced(&self) -> bool {
        self.reduced_motion
    }

    /// Asks for another frame, for motion of your own. Ask again in each frame.
    pub fn keep_running(&self) {
        self.wants_frame.store(true, Ordering::Relaxed);
    }

    /// [`Pace::Busy`] if anything has asked for another frame since this one began.
    pub fn pace(&self) -> Pace {
        Pace::busy_if(self.wants_frame.load(Ordering::Relaxed))
    }

    /// How far a stretch of `length` from `start` has got, from 0 to 1. Short of its end, this
    /// asks for another frame.
    pub fn progress(&self, start: Duration, length: Duration) -> f32 {
        if self.now >= start.saturating_add(length) {
            return 1.0;
        }
        self.keep_running();
        let passed = self.now.saturating_sub(start);
        if passed.is_zero() {
            return 0.0;
        }
        passed.div_duration_f32(length).min(1.0_f32.next_down())
    }
}
