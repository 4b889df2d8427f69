//! Bursts of particles. Each one's place follows from the time alone, so none is stored.

use crate::{Canvas, Color, Point, Rect, Rng};
use std::time::Duration;

const MOST_PARTICLES: usize = 2000;
const MOST_COLORS: usize = 6;
const LONGEST_LIFE: Duration = Duration::from_secs(60);
/// A particle's sizes as it tumbles, and how many it goes through in a second.
const TUMBLE: [(i32, i32); 4] = [(3, 2), (2, 2), (1, 3), (2, 2)];
const TUMBLES_A_SECOND: f32 = 11.0;

/// Particles that fly out from one place. Give it to [`Overlay::burst`](super::Overlay::burst).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    from: Point,
    count: usize,
    colors: [Color; MOST_COLORS],
    /// Pixels a second that all share, and the most that each adds in a direction of its own.
    drift: Point,
    speed: i32,
    gravity: i32,
    life: Duration,
    /// The time over which they set off.
    stagger: Duration,
}

impl Burst {
    /// A quick golden spray.
    pub fn sparks(from: impl Into<Point>) -> Self {
        Self {
            from: from.into(),
            count: 18,
            colors: [Color::GOLD; MOST_COLORS],
            drift: Point::new(0, -25),
            speed: 85,
            gravity: 170,
            life: Duration::from_millis(600),
            stagger: Duration::ZERO,
        }
        .colors(&[Color::GOLD, Color::CREAM, Color::YELLOW])
    }

    /// Many colours, thrown high.
    pub fn confetti(from: impl Into<Point>) -> Self {
        use Color as C;
        Self {
            from: from.into(),
            count: 70,
            colors: [C::ROSE, C::GOLD, C::LIME, C::SKY, C::CREAM, C::RED],
            drift: Point::new(0, -220),
            speed: 80,
            gravity: 235,
            life: Duration::from_millis(2700),
            stagger: Duration::from_millis(250),
        }
    }

    /// Sets how many there are, up to 2,000.
    pub fn count(self, count: usize) -> Self {
        Self {
            count: count.min(MOST_PARTICLES),
            ..self
        }
    }

    /// Sets their colours, of which six are used at most.
    pub fn colors(mut self, colors: &[Color]) -> Self {
        for (slot, &color) in self.colors.iter_mut().zip(colors.iter().cycle()) {
            *slot = color;
        }
        self
    }

    /// Sets how fast they fly apart, in pixels a second.
    pub fn speed(self, speed: i32) -> Self {
        Self { speed, ..self }
    }

    /// Sets the velocity that they all start with, in pixels a second.
    pub fn drift(self, drift: impl Into<Point>) -> Self {
        Self {
            drift: drift.into(),
            ..self
        }
    }

    /// Sets how fast they gain downward speed, in pixels a second each second.
    pub fn gravity(self, gravity: i32) -> Self {
        Self { gravity, ..self }
    }

    /// Sets how long each one lasts, up to a minute.
    pub fn life(self, life: Duration) -> Self {
        Self {
            life: life.min(LONGEST_LIFE),
            ..self
        }
    }

    /// Lets them set off one by one over `time`, up to a minute, as from a fountain.
    pub fn over(self, time: Duration) -> Self {
        Self {
            stagger: time.min(LONGEST_LIFE),
            ..self
        }
    }

    pub(super) fn length(&self) -> Duration {
        self.stagger + self.life
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, age: Duration, seed: u64) {
        let mut rng = Rng::new(seed);
        let mut fraction = || rng.below(1001) as f32 / 1000.0;
        for number in 0..self.count {
            let t = age.as_secs_f32() - self.stagger.as_secs_f32() * fraction();
            let life = self.life.as_secs_f32() * (0.7 + 0.3 * fraction());
            // Any point in a square, drawn in to the disc inside it.
            let x = 2.0 * fraction() - 1.0;
            let y = 2.0 * fraction() - 1.0;
            let speed = self.speed as f32 / (x * x + y * y).sqrt().max(1.0);
            if !(0.0..life).contains(&t) {
                continue;
            }
            let across = (self.drift.x as f32 + x * speed) * t;
            let down = (self.drift.y as f32 + y * speed + self.gravity as f32 * t / 2.0) * t;
            let size = if t > life * 0.8 {
                (1, 1)
            } else {
                TUMBLE[((t * TUMBLES_A_SECOND) as usize + number) % TUMBLE.len()]
            };
            let at = self.from + (across as i32, down as i32);
            canvas.fill(Rect::around(at, size), self.colors[number % MOST_COLORS]);
        }
    }
}
