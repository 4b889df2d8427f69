//! The moment that people get to call, catch or jump in before a bot may.

use crate::{app::Timer, games::uno::rules::TIME_TO_CALL, input::InputEvent, prelude::*};
use std::time::Duration;

/// The speed does not shorten it.
const LENGTH: Duration = TIME_TO_CALL;
/// After the time to call runs out, an Enter that was meant for the call does nothing for this long.
const LATE_ENTER: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Moment {
    /// How long it has lasted, while it does.
    waited: Option<Duration>,
    late_enter: Timer,
    /// Whether the window has lost the focus, and nothing has been pressed since.
    is_player_away: bool,
}

impl Moment {
    pub fn is_open(&self) -> bool {
        self.waited.is_some()
    }

    /// The milliseconds that are left, and those that there were, while it is open.
    pub fn time_left(&self) -> Option<(i32, i32)> {
        let left = LENGTH.saturating_sub(self.waited?);
        Some((left.as_millis() as i32, LENGTH.as_millis() as i32))
    }

    /// Opens it, or lets it run on. It closes when its time is up.
    pub fn run(&mut self, dt: Duration) {
        let waited = self.waited.unwrap_or_default() + dt;
        self.waited = Some(waited).filter(|_| waited < LENGTH);
    }

    /// Follows a server's clock, by which this much is `left`, if it is open.
    pub fn set_left(&mut self, left: Option<Duration>) {
        self.waited = left.map(|left| LENGTH.saturating_sub(left));
    }

    /// Gives up the time that is left.
    pub fn pass(&mut self) {
        self.waited = Some(LENGTH);
    }

    pub fn close(&mut self) {
        self.waited = None;
    }

    /// Notes that Enter would make a call now, and so should do nothing else just after.
    pub fn expect_enter(&mut self, frame: &Frame<'_>) {
        self.late_enter = Timer::start(frame, LATE_ENTER);
    }

    pub fn stop_expecting_enter(&mut self) {
        self.late_enter = Timer::default();
    }

    pub fn is_expecting_enter(&self, frame: &mut Frame<'_>) -> bool {
        !self.late_enter.is_done(frame)
    }

    pub fn watch_focus(&mut self, input: &Input) {
        for event in input.events() {
            match event {
                InputEvent::FocusLost => self.is_player_away = true,
                InputEvent::Pressed(_) | InputEvent::KeyDown(_) => self.welcome_back(),
                _ => {}
            }
        }
    }

    pub fn welcome_back(&mut self) {
        self.is_player_away = false;
    }

    /// Whether it is passing while the player is in another window.
    pub fn is_missed(&self) -> bool {
        self.is_player_away && self.is_open()
    }
}
