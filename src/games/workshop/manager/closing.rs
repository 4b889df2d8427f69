//! Asking before decks that could not be saved are lost.

use crate::{
    app::Scene,
    games::workshop::shared::{Shared, Stage},
    prelude::*,
};

/// What is being closed. As a scene, it asks whether to go on.
#[derive(Clone, Copy)]
pub enum Closing {
    Workshop,
    Program,
}

impl Closing {
    /// Whether it would lose no deck. If it would, this asks.
    pub fn is_safe(self, stage: &mut Stage) -> bool {
        let shared = &stage.state;
        let mut shelves = shared.benches.iter().map(|bench| &bench.shelf);
        let loses_decks = shared.saving_is_off
            && !shared.may_lose_decks
            && shelves.any(|shelf| shelf.list().is_ok_and(|decks| !decks.is_empty()));
        if loses_decks {
            stage.push(self);
        }
        !loses_decks
    }
}

impl Scene<Shared> for Closing {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let question = "Your decks could not be saved, and end with the program. Back up or Copy code keeps them.";
        let answers = [(true, "Close anyway"), (false, "Cancel")];
        let canvas = &mut frame.canvas;
        let Some(closes) = stage
            .ui
            .question(canvas, "Lose the decks?", question, answers)
        else {
            return;
        };
        stage.pop();
        if closes {
            stage.state.may_lose_decks = true;
            match self {
                Self::Workshop => stage.pop(),
                Self::Program => frame.close(),
            }
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn may_close(&mut self, _stage: &mut Stage) -> bool {
        false
    }
}
