//! What every screen of the workshop has to hand.

use super::{draft::Draft, view::View};
use crate::{
    app,
    deck::{CardSet, Deck, Faces, Shelf, ShelfError},
    prelude::*,
    store::{Change, Report, Saver},
};

pub type Stage = app::Stage<Shared>;
pub type Launcher = Box<dyn FnMut(&Deck) -> Result<Box<dyn App>, String>>;

/// One set, and how its decks are played.
pub struct Bench {
    pub faces: Faces,
    pub shelf: Shelf,
    pub play: Option<Launcher>,
}

pub struct Shared {
    pub benches: Vec<Bench>,
    pub current: usize,
    /// For drafts and the view. Decks go through their shelf.
    pub saver: Saver,
    /// Whether the store is only a stand-in, which is gone when the program ends.
    pub saving_is_off: bool,
    /// Whether the player has agreed to lose the decks that are in such a store.
    pub may_lose_decks: bool,
    /// Whether the workshop is the whole program.
    pub is_standalone: bool,
    /// The draft to open at the start.
    pub first_draft: Option<Draft>,
    /// The deckstring that the host has been asked to copy.
    pub copying: Option<String>,
}

impl Shared {
    pub fn bench(&self) -> &Bench {
        &self.benches[self.current]
    }

    pub fn shelf(&self) -> Shelf {
        self.bench().shelf.clone()
    }

    pub fn set(&self) -> CardSet {
        self.bench().faces.set().clone()
    }
}

/// Tells any error after `what` did not happen, and goes on without the value.
pub fn report<T>(stage: &mut Stage, what: &str, result: Result<T, ShelfError>) -> Option<T> {
    let cause = match result {
        Ok(value) => return Some(value),
        Err(ShelfError::Store(error)) => error.cause().to_owned(),
        Err(error) => error.to_string(),
    };
    stage.notify(format!("{what}: {cause}"));
    None
}

/// A write of a draft or of the view that another window got in ahead of.
pub struct Conflict {
    pub refused: Change,
    /// The view that the two windows' choices make together, if it was the view.
    pub view: Option<View>,
}

/// Tells what has become of earlier writes, and returns those that were refused.
pub fn follow_saves(frame: &Frame<'_>, stage: &mut Stage) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    while let Some(report) = stage.state.saver.poll() {
        match report {
            Report::Conflict(changes) => {
                for refused in changes {
                    let view = View::catch_up(&refused, &mut stage.state.saver);
                    conflicts.push(Conflict { refused, view });
                }
            }
            Report::Failed(error) => stage.notify(format!("Not saving: {}", error.cause())),
            _ => stage.notify("Saving works again"),
        }
    }
    frame.keep_pace(stage.state.saver.pace() | Pace::busy_if(!conflicts.is_empty()));
    conflicts
}

#[derive(Clone, Copy, PartialEq)]
pub enum NameClash {
    Replace,
    KeepBoth,
    Cancel,
}

/// Asks what to do about a name that another deck has. `None` until there is an answer.
pub fn ask_about_name(ui: &mut Ui, canvas: &mut Canvas<'_>, name: &str) -> Option<NameClash> {
    let question = format!("There is already a deck named {name}.");
    let answers = [
        (NameClash::Replace, "Replace"),
        (NameClash::KeepBoth, "Keep both"),
        (NameClash::Cancel, "Cancel"),
    ];
    ui.question(canvas, "Replace it?", &question, answers)
}
