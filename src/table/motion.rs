//! Motion as a function of one clock, so that it is the same at any frame rate.

use crate::{Degrees, Rect, layout::Place};
use std::time::Duration;

/// Microseconds on the table's clock.
pub(super) type Time = i64;
pub(super) const MS: Time = 1000;
/// Progress runs from 0 to this.
pub(super) const WHOLE: i64 = 1024;

pub(super) struct Clock {
    /// Nanoseconds times the speed in percent, which adds up with no rounding.
    ticks: u128,
    pub percent: u32,
}

impl Clock {
    const TICKS: u128 = 1000 * 100;

    pub fn new() -> Self {
        Self {
            ticks: 0,
            percent: 100,
        }
    }

    pub fn now(&self) -> Time {
        (self.ticks / Self::TICKS) as Time
    }

    pub fn advance(&mut self, dt: Duration) {
        self.ticks += dt.min(Duration::from_secs(3600)).as_nanos() * u128::from(self.percent);
    }

    pub fn skip_to(&mut self, time: Time) {
        self.ticks = self.ticks.max(time.max(0) as u128 * Self::TICKS);
    }
}

/// A stretch of time over which something changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: Time,
    pub length: Time,
}

impl Span {
    pub fn end(self) -> Time {
        self.start + self.length
    }

    pub fn progress(self, now: Time) -> i64 {
        if now >= self.end() {
            WHOLE
        } else {
            (now - self.start).max(0) * WHOLE / self.length.max(1)
        }
    }

    /// Progress that starts fast and settles gently.
    pub fn eased(self, now: Time) -> i64 {
        let left = WHOLE - self.progress(now);
        WHOLE - left * left * left / (WHOLE * WHOLE)
    }
}

pub(super) fn between(from: i32, to: i32, progress: i64) -> i32 {
    (i64::from(from) + ((i64::from(to) - i64::from(from)) * progress + WHOLE / 2).div_euclid(WHOLE))
        as i32
}

pub(super) fn place_between(from: Place, to: Place, progress: i64) -> Place {
    if progress == WHOLE {
        return to;
    }
    let mix = |a, b| between(a, b, progress);
    let (a, b) = (from.rect, to.rect);
    // A card looks the same after half a turn, so it never turns by more than a quarter.
    let turn =
        (to.angle.0.rem_euclid(360) - from.angle.0.rem_euclid(360) + 90).rem_euclid(180) - 90;
    let angle = if progress == 0 {
        from.angle
    } else {
        Degrees(to.angle.0.saturating_sub(mix(turn, 0)))
    };
    let rect = Rect::new(mix(a.x, b.x), mix(a.y, b.y), mix(a.w, b.w), mix(a.h, b.h));
    Place::new(rect)
        .turned(angle)
        .hidden_if(from.hidden && to.hidden)
}

/// A number that eases to wherever it was last sent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ramp {
    from: i32,
    to: i32,
    pub span: Span,
}

impl Ramp {
    pub fn at(self, now: Time) -> i32 {
        between(self.from, self.to, self.span.eased(now))
    }

    pub fn send(&mut self, to: i32, span: Span) {
        if to != self.to {
            *self = Self {
                from: self.at(span.start),
                to,
                span,
            };
        }
    }
}
