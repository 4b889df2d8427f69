//! Sharing Last Card's options with the other screens of a program.

use super::{saves::Saves, settings::Settings};
use crate::{prelude::*, store::Store};
use std::rc::Rc;

/// Any app, with the volume, speed and so on that Last Card keeps in a store. Changes that the
/// player makes in it are kept there too.
pub struct WithPreferences<A> {
    app: A,
    saves: Saves,
    settings: Settings,
    has_started: bool,
}

impl<A> WithPreferences<A> {
    /// `app`, with the preferences in `store`.
    pub fn new(app: A, store: Rc<dyn Store>) -> Self {
        let mut saves = Saves::new(store);
        Self {
            app,
            settings: saves.settings().unwrap_or_default(),
            saves,
            has_started: false,
        }
    }
}

impl<A: App> App for WithPreferences<A> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if !std::mem::replace(&mut self.has_started, true) {
            frame.set_preferences(self.settings.preferences);
        }
        let pace = self.app.frame(frame);
        self.settings.preferences = frame.preferences();
        self.saves.sync_settings(&mut self.settings);
        frame.set_preferences(self.settings.preferences);
        pace
    }

    fn size(&self) -> Size {
        self.app.size()
    }

    fn may_close(&mut self) -> bool {
        self.app.may_close()
    }
}
