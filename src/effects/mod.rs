//! Motion beyond the cards: tweens, count-ups, floating text, particles, shake and transitions.
//!
//! All of it reads one [`Clock`], which follows the player's speed and reduced motion, and which
//! asks for frames for as long as anything moves. In an [`App`](crate::App) it is `frame.clock`.
//!
//! ```
//! use felt320::{effects::{Clock, CountUp, Overlay}, prelude::*};
//! # let (mut canvas, dt) = (Canvas::default(), std::time::Duration::ZERO);
//!
//! let (mut clock, mut effects, mut score) = (Clock::new(), Overlay::new(), CountUp::new(0));
//! effects.float("+30", (160, 90), Color::GOLD);
//!
//! // Each frame:
//! clock.advance(dt);
//! let shown = score.follow(30, &clock);
//! canvas.text(&shown.to_string(), (4, 4), Style::title());
//! effects.draw(&mut canvas, &clock);
//! assert_eq!(clock.pace(), Pace::Busy);
//! ```

mod clock;
mod ease;
mod overlay;
mod particles;
mod transition;
mod tween;

pub use clock::Clock;
pub use ease::{Ease, Mix};
pub use overlay::Overlay;
pub use particles::Burst;
pub use transition::Transition;
pub use tween::{CountUp, Tween};
