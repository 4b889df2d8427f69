//! A hint, from the asking to the answer.

use crate::games::uno::{Action, Bot, View};

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Box<dyn Bot>),
    Given(Action),
}

impl Hint {
    pub fn is_thinking(&self) -> bool {
        matches!(self, Self::Thinking(_))
    }

    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Given(action) => Some(*action),
            _ => None,
        }
    }

    /// Thinks for one slice, and returns whether that brought the answer.
    pub fn think(&mut self, view: &View<'_>) -> bool {
        let Self::Thinking(adviser) = self else {
            return false;
        };
        let Some(action) = adviser.think(view) else {
            return false;
        };
        *self = Self::Given(action);
        true
    }
}
