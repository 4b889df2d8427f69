//! Messages that show for a few seconds each, in turn.

use crate::{prelude::*, ui::Theme};
use std::{collections::VecDeque, time::Duration};

const TIME_ALONE: Duration = Duration::from_secs(7);
const TIME_WITH_OTHERS_WAITING: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    /// How long the first has been shown.
    shown: Duration,
}

impl Notices {
    pub fn push(&mut self, text: String) {
        match self.waiting.iter().position(|other| *other == text) {
            Some(0) => self.shown = Duration::ZERO,
            Some(_) => {}
            None => self.waiting.push_back(text),
        }
    }

    pub fn show(&mut self, frame: &mut Frame<'_>, theme: &Theme) -> Pace {
        let time = match self.waiting.len() {
            1 => TIME_ALONE,
            _ => TIME_WITH_OTHERS_WAITING,
        };
        if self.shown >= time {
            self.waiting.pop_front();
            self.shown = Duration::ZERO;
        }
        let Some(text) = self.waiting.front() else {
            return Pace::Idle;
        };
        self.shown += frame.dt;
        theme.draw_notice(&mut frame.canvas, text);
        Pace::Busy
    }
}
