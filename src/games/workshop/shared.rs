//! What every screen of the workshop has to hand.

use super::{clipboard::Clipboard, notice::Notice, widgets};
use crate::{
    deck::{CardSet, Deck, Faces, Shelf, ShelfError},
    prelude::*,
    store::Saver,
};

pub type Launcher = Box<dyn FnMut(&Deck) -> Result<Box<dyn App>, String>>;

/// One set, and how its decks are played.
pub struct Bench {
    pub faces: Faces,
    pub shelf: Shelf,
    pub play: Option<Launcher>,
}

pub struct Shared {
    pub ui: Ui,
    pub benches: Vec<Bench>,
    pub current: usize,
    /// For drafts and the view. Decks go through their shelf.
    pub saver: Saver,
    /// Whether the store is only a stand-in, which is gone when the program ends.
    pub saving_is_off: bool,
    pub notice: Notice,
    pub clipboard: Clipboard,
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

    pub fn unit(&self) -> i32 {
        self.ui.theme().scale
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice.show(text.into());
    }

    /// Tells any error after `what` did not happen, and goes on without the value.
    pub fn report<T>(&mut self, what: &str, result: Result<T, ShelfError>) -> Option<T> {
        let cause = match result {
            Ok(value) => return Some(value),
            Err(ShelfError::Store(error)) => error.cause().to_owned(),
            Err(error) => error.to_string(),
        };
        self.notify(format!("{what}: {cause}"));
        None
    }

    /// Ends the widgets' frame, with what may come up over any screen. A notice has its bottom
    /// edge at `notice_bottom`.
    pub fn end(&mut self, frame: &mut Frame<'_>, notice_bottom: i32) {
        self.clipboard.frame(frame, &mut self.ui, &mut self.notice);
        self.ui.end(&mut frame.canvas);
        self.notice.frame(frame, self.ui.theme(), notice_bottom);
    }

    /// Asks what to do about a name that another deck has. `None` until there is an answer.
    pub fn ask_about_name(&mut self, canvas: &mut Canvas<'_>, name: &str) -> Option<NameClash> {
        let question = format!("There is already a deck named {name}.");
        let answers = [
            (NameClash::Replace, "Replace"),
            (NameClash::KeepBoth, "Keep both"),
            (NameClash::Cancel, "Cancel"),
        ];
        widgets::ask(&mut self.ui, canvas, "Replace it?", &question, &answers)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum NameClash {
    Replace,
    KeepBoth,
    Cancel,
}
