//! Last Card with a user's art, which is read again whenever it is saved.

use super::note;
use crate::{games::uno::LastCard, gfx::ArtWatcher, prelude::*};

pub struct LiveArt {
    game: LastCard,
    watcher: Option<ArtWatcher>,
}

impl LiveArt {
    pub fn new(mut game: LastCard, watcher: Option<ArtWatcher>) -> Self {
        if let Some(watcher) = &watcher {
            game.set_art(watcher.atlas());
        }
        Self { game, watcher }
    }
}

impl App for LiveArt {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if let Some(watcher) = &mut self.watcher {
            match watcher.poll(frame.dt) {
                Ok(true) => drop(self.game.set_art(watcher.atlas())),
                Ok(false) => {}
                Err(error) => note(format!("warning: {error}; keeping the old art")),
            }
        }
        self.game.frame(frame) | Pace::busy_if(self.watcher.is_some())
    }

    fn size(&self) -> Size {
        self.game.size()
    }

    fn may_close(&mut self) -> bool {
        self.game.may_close()
    }
}
