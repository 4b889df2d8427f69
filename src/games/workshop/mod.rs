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
mod notice;
mod shared;
mod unpaid;
mod view;
mod widgets;

use crate::{
    deck::{Deck, Faces, Shelf},
    prelude::*,
    store::{Report, Saver, Store},
    ui::Theme,
};
use draft::Draft;
use editor::Editor;
use manager::{Choice, Manager};
use shared::{Bench, Shared};
use std::rc::Rc;
use view::View;

enum Screen {
    /// Before the first frame, by when every set has been added.
    Starting,
    Manager,
    Editor(Box<Editor>),
    Playing(Box<dyn App>),
}

/// The workshop as an [`App`]. It quits when the player closes it, so a game can run it in its own frames.
pub struct Workshop {
    shared: Shared,
    size: Size,
    manager: Manager,
    screen: Screen,
    /// The window is to close, once any question about unsaved work is answered.
    closing: bool,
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
            ui: Ui::new(),
            benches,
            current: 0,
            saver: Saver::new(store),
            saving_is_off: false,
            notice: Default::default(),
            clipboard: Default::default(),
        };
        Self {
            shared,
            size: Size::SCREEN,
            manager: Manager::default(),
            screen: Screen::Starting,
            closing: false,
        }
    }

    /// Lays it out for another canvas, of at least 320x200.
    pub fn with_size(mut self, size: impl Into<Size>) -> Self {
        let size = size.into();
        self.size = Size::new(size.w.clamp(320, 4096), size.h.clamp(200, 4096));
        let fits = (self.size.w / 320).min(self.size.h / 200);
        self.shared.ui = Ui::with_theme(Theme::scaled(fits - fits / 5));
        self
    }

    /// Offers another set too.
    pub fn with_set(mut self, faces: Faces) -> Self {
        let shelf = Shelf::new(
            self.shared.bench().shelf.store().clone(),
            faces.set().clone(),
        );
        self.shared.benches.push(Bench {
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
        if let Some(bench) = self.shared.benches.last_mut() {
            bench.play = Some(Box::new(move |deck| Ok(Box::new(launch(deck)?))));
        }
        self
    }

    /// Shows a message for the first few seconds.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.shared.notify(notice.into());
        self
    }

    /// Says that the store is only a stand-in for one that could not be opened, and `why`. Decks
    /// can still be built, played and copied, but none is shown as saved, and closing asks first.
    pub fn with_saving_off(mut self, why: impl Into<String>) -> Self {
        self.shared.saving_is_off = true;
        self.with_notice(why)
    }

    /// Says that the workshop is the whole program. In a browser, where there is then nothing to
    /// go back to, it has no Close button.
    pub fn standalone(mut self) -> Self {
        self.manager.is_standalone = true;
        self
    }

    /// Goes straight to the editor: on the first set's stored deck of that name, or on a new one.
    pub fn editing(mut self, name: &str) -> Self {
        let shelf = self.shared.shelf();
        let mut left_open = Draft::left_open(&shelf).into_iter();
        let draft = left_open
            .find(|draft| draft.began_as() == name)
            .or_else(|| shelf.get(name).ok().map(|stored| Draft::stored(&stored)))
            .unwrap_or_else(|| Draft::unsaved(name, Deck::new()));
        self.edit(draft);
        self
    }

    /// Each screen starts with its own focus.
    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.shared.ui = Ui::with_theme(self.shared.ui.theme().clone());
    }

    fn edit(&mut self, draft: Draft) {
        let editor = Editor::new(draft, &mut self.shared);
        self.show(Screen::Editor(Box::new(editor)));
    }

    /// Opens the latest work that was left unsaved, or else the manager.
    fn start(&mut self) {
        let mut benches = self.shared.benches.iter().enumerate();
        let left_open = benches.find_map(|(number, bench)| {
            let draft = Draft::left_open(&bench.shelf).into_iter().next()?;
            Some((number, draft))
        });
        match left_open {
            Some((bench, draft)) => {
                self.shared.current = bench;
                self.shared.notify("Your unsaved work is back");
                self.edit(draft);
            }
            None => self.show_manager(None),
        }
    }

    fn show_manager(&mut self, select: Option<&str>) {
        self.manager.reload(&mut self.shared, select);
        self.show(Screen::Manager);
    }

    fn play(&mut self, deck: &Deck) {
        let shared = &mut self.shared;
        let launch = shared.benches[shared.current].play.as_mut();
        match launch.map(|launch| launch(deck)) {
            Some(Ok(game)) => {
                shared.notice = Default::default();
                self.show(Screen::Playing(game));
            }
            Some(Err(why)) => shared.notify(why),
            None => {}
        }
    }

    /// Deals with what has become of earlier writes of a draft or the view.
    fn follow_saves(&mut self) {
        let shared = &mut self.shared;
        while let Some(report) = shared.saver.poll() {
            match report {
                Report::Conflict(changes) => {
                    for refused in &changes {
                        let view = View::catch_up(refused, &mut shared.saver);
                        if let Screen::Editor(editor) = &mut self.screen {
                            editor.catch_up(refused, view, shared);
                        }
                    }
                }
                Report::Failed(error) => shared.notify(format!("Not saving: {}", error.cause())),
                _ => shared.notify("Saving works again"),
            }
        }
    }
}

impl App for Workshop {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if matches!(self.screen, Screen::Starting) {
            self.start();
        }
        let pace = match &mut self.screen {
            Screen::Starting | Screen::Manager => match self.manager.frame(frame, &mut self.shared)
            {
                None => Pace::Idle,
                Some(Choice::Close) => return Pace::Quit,
                Some(Choice::Edit(draft)) => {
                    self.edit(*draft);
                    Pace::Busy
                }
                Some(Choice::Play(deck)) => {
                    self.play(&deck);
                    Pace::Busy
                }
            },
            Screen::Editor(editor) => match editor.frame(frame, &mut self.shared) {
                Pace::Quit => {
                    let name = editor.name().to_owned();
                    self.show_manager(Some(&name));
                    if std::mem::take(&mut self.closing) && self.may_close() {
                        return Pace::Quit;
                    }
                    Pace::Busy
                }
                pace => {
                    self.closing &= editor.is_asking();
                    pace
                }
            },
            Screen::Playing(game) => match game.frame(frame) {
                Pace::Quit => {
                    self.show_manager(None);
                    Pace::Busy
                }
                pace => return pace,
            },
        };
        self.follow_saves();
        pace | self.shared.ui.pace() | self.shared.notice.pace() | self.shared.saver.pace()
    }

    fn size(&self) -> Size {
        if let Screen::Playing(game) = &self.screen {
            game.size()
        } else {
            self.size
        }
    }

    fn may_close(&mut self) -> bool {
        match &mut self.screen {
            Screen::Editor(editor) => {
                self.closing = !editor.may_leave();
                if self.closing {
                    return false;
                }
            }
            Screen::Playing(game) => {
                if !game.may_close() {
                    return false;
                }
            }
            Screen::Starting | Screen::Manager => {}
        }
        let may_close = self.manager.may_close(&self.shared);
        if !may_close {
            self.show_manager(None);
        }
        may_close
    }
}
