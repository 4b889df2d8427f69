//! The workshop: a deck manager, a deck editor and a skill editor, for any card set.
//!
//! ```
//! use felt320::{deck::{CardSet, Faces}, games::workshop::Workshop, host::Tester, store::MemoryStore};
//!
//! let faces = Faces::new(&CardSet::frontier())?;
//! let workshop = Workshop::new(faces, std::rc::Rc::new(MemoryStore::new())).with_size((800, 500));
//! assert!(Tester::new(workshop).click("New").sees("Skills"));
//! # Ok::<(), felt320::LoadError>(())
//! ```

mod clipboard;
mod draft;
mod editor;
mod manager;
mod shared;
mod unpaid;
mod view;
mod widgets;

use crate::{
    app::Scenes,
    deck::{Deck, Faces, Shelf},
    prelude::*,
    store::{Saver, Store},
    ui::Theme,
};
use draft::Draft;
use manager::Manager;
use shared::{Bench, Shared};
use std::rc::Rc;

/// The workshop as an [`App`]. It quits when the player closes it, so a game can run it in its own frames.
pub struct Workshop {
    scenes: Scenes<Shared>,
}

impl Workshop {
    /// The deck manager for the set of `faces`, keeping decks in `store`. Work that a crash left
    /// unsaved opens again.
    pub fn new(faces: Faces, store: Rc<dyn Store>) -> Self {
        let benches = vec![Bench {
            shelf: Shelf::new(store.clone(), faces.set().clone()),
            faces,
            play: None,
        }];
        let shared = Shared {
            benches,
            current: 0,
            saver: Saver::new(store),
            saving_is_off: false,
            may_lose_decks: false,
            is_standalone: false,
            first_draft: None,
            copying: None,
        };
        Self {
            scenes: Scenes::new(shared, Manager::default()),
        }
    }

    /// Lays it out for another canvas, of at least 320x200.
    pub fn with_size(self, size: impl Into<Size>) -> Self {
        let size = size.into();
        let size = Size::new(size.w.clamp(320, 4096), size.h.clamp(200, 4096));
        let fits = (size.w / 320).min(size.h / 200);
        let theme = Theme::scaled(fits - fits / 5);
        Self {
            scenes: self.scenes.with_size(size).with_theme(theme),
        }
    }

    /// Offers another set too.
    pub fn with_set(mut self, faces: Faces) -> Self {
        let shelf = Shelf::new(
            self.shared().bench().shelf.store().clone(),
            faces.set().clone(),
        );
        self.shared().benches.push(Bench {
            faces,
            shelf,
            play: None,
        });
        self
    }

    /// Gives the set added last a Play button. `launch` makes the game for a legal deck, or says why not.
    pub fn with_play<A: App + 'static>(
        mut self,
        mut launch: impl FnMut(&Deck) -> Result<A, String> + 'static,
    ) -> Self {
        if let Some(bench) = self.shared().benches.last_mut() {
            bench.play = Some(Box::new(move |deck| Ok(Box::new(launch(deck)?))));
        }
        self
    }

    /// Gives the set added last a Play button for a [duel](super::duel) against one of its starter
    /// decks. The duel is saved in the workshop's store.
    #[cfg(feature = "duel")]
    pub fn with_duel(mut self) -> Self {
        let Some(bench) = self.shared().benches.last() else {
            return self;
        };
        let (faces, store) = (bench.faces.clone(), bench.shelf.store().clone());
        self.with_play(move |deck| {
            let seed = crate::host::random_seed();
            let screen = super::duel::DuelScreen::against_starter(&faces, Some(deck), seed)?;
            Ok(screen.with_store(store.clone()))
        })
    }

    /// Shows a message for the first few seconds.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.scenes.stage_mut().notify(notice);
        self
    }

    /// Says that the store is only a stand-in for one that could not be opened, and `why`. Decks
    /// can still be built, played and copied, but none is shown as saved, and closing asks first.
    pub fn with_saving_off(mut self, why: impl Into<String>) -> Self {
        self.shared().saving_is_off = true;
        self.with_notice(why)
    }

    /// Says that the workshop is the whole program. It then keeps the options that the player
    /// chooses in a game, and in a browser, where there is nothing to go back to, has no Close button.
    pub fn standalone(mut self) -> Self {
        self.shared().is_standalone = true;
        #[cfg(feature = "saves")]
        {
            let saves = crate::store::Saves::new(self.shared().shelf().store().clone());
            self.scenes = self.scenes.with_saves(saves);
        }
        self
    }

    /// Goes straight to the editor: on the first set's stored deck of that name, or on a new one.
    pub fn editing(mut self, name: &str) -> Self {
        let shelf = self.shared().shelf();
        let mut left_open = Draft::left_open(&shelf).into_iter();
        let draft = left_open
            .find(|draft| draft.began_as() == name)
            .or_else(|| shelf.get(name).ok().map(|stored| Draft::stored(&stored)))
            .unwrap_or_else(|| Draft::unsaved(name, Deck::new()));
        self.shared().first_draft = Some(draft);
        self
    }

    fn shared(&mut self) -> &mut Shared {
        &mut self.scenes.stage_mut().state
    }
}

impl App for Workshop {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.scenes.frame(frame)
    }

    fn size(&self) -> Size {
        self.scenes.size()
    }

    fn may_close(&mut self) -> bool {
        self.scenes.may_close()
    }
}
