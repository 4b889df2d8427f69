//! Values that take time to reach where they are sent.

use super::{Clock, Ease, Mix};
use std::time::Duration;

const COUNTING: Duration = Duration::from_millis(600);

/// A value that glides to a target. Each frame, say where it should be and draw what comes back.
///
/// ```
/// use felt320::effects::{Clock, Ease, Tween};
/// use std::time::Duration;
///
/// let mut clock = Clock::new();
/// let mut y = Tween::new(-20, Duration::from_secs(1)).eased(Ease::Linear);
/// assert_eq!(y.follow(80, &clock), -20);
/// clock.advance(Duration::from_millis(250));
/// assert_eq!(y.follow(80, &clock), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    start: Duration,
    length: Duration,
    ease: Ease,
}

impl<T: Mix> Tween<T> {
    /// One that rests at `value`, and takes `length` for each move.
    pub fn new(value: T, length: Duration) -> Self {
        Self {
            from: value,
            to: value,
            start: Duration::ZERO,
            length,
            ease: Ease::default(),
        }
    }

    /// Moves along another curve than [`Ease::Out`].
    pub fn eased(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Where it is now, on its way to `target`. A new target turns it from where it has got to.
    pub fn follow(&mut self, target: T, clock: &Clock) -> T {
        if target != self.to {
            self.from = self.value(clock);
            self.to = target;
            self.start = clock.now();
        }
        self.value(clock)
    }

    /// Puts it at `value` at once.
    pub fn jump_to(&mut self, value: T) {
        self.from = value;
        self.to = value;
    }

    /// Whether it has yet to reach its last target.
    pub fn is_moving(&self, clock: &Clock) -> bool {
        self.progress(clock) < 1.0
    }

    fn progress(&self, clock: &Clock) -> f32 {
        if self.from == self.to || clock.is_motion_reduced() {
            return 1.0;
        }
        clock.progress(self.start, self.length)
    }

    fn value(&self, clock: &Clock) -> T {
        match self.progress(clock) {
            1.0 => self.to,
            time => self.from.mix(self.to, self.ease.at(time)),
        }
    }
}

/// A number that counts up, or down, to a score. The default shows its first score at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CountUp(Option<Tween<i64>>);

impl CountUp {
    /// One that counts from `value`.
    pub fn new(value: impl Into<i64>) -> Self {
        Self(Some(Tween::new(value.into(), COUNTING)))
    }

    /// The number to show now, on its way to `score`.
    pub fn follow(&mut self, score: impl Into<i64>, clock: &Clock) -> i64 {
        let score = score.into();
        let tween = self.0.get_or_insert(Tween::new(score, COUNTING));
        tween.follow(score, clock)
    }

    /// Whether it has yet to reach its last score.
    pub fn is_moving(&self, clock: &Clock) -> bool {
        self.0.is_some_and(|tween| tween.is_moving(clock))
    }
}
