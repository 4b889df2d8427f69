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

mod commands;
mod draft;
mod editor;
mod import;
mod manager;
mod panels;
mod popups;
mod sample;
mod toolbar;
mod view;

use crate::{
    deck::{Deck, Faces, Shelf},
    prelude::*,
    store::Store,
    ui::Theme,
};
use draft::Draft;
use editor::Editor;
use manager::{Choice, Manager};
use std::{rc::Rc, time::Duration};

type Launcher = Box<dyn FnMut(&Deck) -> Result<Box<dyn App>, String>>;

/// One set, and how its decks are played.
struct Bench {
    faces: Faces,
    shelf: Shelf,
    play: Option<Launcher>,
}

/// What every screen shares.
struct Shared {
    ui: Ui,
    benches: Vec<Bench>,
    current: usize,
    notice: Option<(String, Duration)>,
}

impl Shared {
    fn bench(&self) -> &Bench {
        &self.benches[self.current]
    }

    fn unit(&self) -> i32 {
        self.ui.theme().scale
    }

    fn notify(&mut self, text: impl ToString) {
        self.notice = Some((text.to_string(), Duration::from_secs(4)));
    }

    /// Shows any error, and goes on without the value.
    fn report<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.notify(error)).ok()
    }

    /// A popup in the middle of the canvas, with its size in units.
    fn popup(&mut self, canvas: &mut Canvas<'_>, (w, h): (i32, i32), title: &str) -> Option<Rect> {
        let rect = Rect::around(canvas.rect().center(), (w * self.unit(), h * self.unit()));
        self.ui.popup(canvas, rect, title)
    }

    /// Cuts a row of buttons from the bottom of `area`, and returns which was pressed.
    fn buttons(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: &mut Rect,
        labels: &[Label<'_>],
    ) -> Option<usize> {
        let unit = self.unit();
        let row = area.cut_bottom(13 * unit);
        area.cut_bottom(3 * unit);
        let edge = |i: usize| row.x + (row.w + 2 * unit) * i as i32 / labels.len() as i32;
        labels
            .iter()
            .enumerate()
            .fold(None, |pressed, (i, &label)| {
                let rect = Rect {
                    x: edge(i),
                    w: edge(i + 1) - edge(i) - 2 * unit,
                    ..row
                };
                self.ui.button(canvas, rect, label).then_some(i).or(pressed)
            })
    }

    /// Asks whether to replace the deck named `name`. `None` until there is an answer.
    fn ask_to_replace(&mut self, canvas: &mut Canvas<'_>, name: &str) -> Option<bool> {
        let question = format!("There is already a deck named {name}.");
        self.ask(canvas, "Replace it?", &question, &["Replace", "Cancel"])
            .map(|answer| answer == 0)
    }

    /// Asks a question, and returns the answer's number. Dismissing it gives the last.
    fn ask(
        &mut self,
        canvas: &mut Canvas<'_>,
        title: &str,
        question: &str,
        answers: &[&str],
    ) -> Option<usize> {
        let Some(mut area) = self.popup(canvas, (220, 72), title) else {
            return Some(answers.len() - 1);
        };
        let answer = self.buttons(
            canvas,
            &mut area,
            &answers.iter().map(Label::from).collect::<Vec<_>>(),
        );
        self.ui.focus_by_default();
        canvas.paragraph(question, area, self.ui.theme().style().centered());
        answer
    }
}

enum Screen {
    Manager,
    Editor(Box<Editor>),
    Playing(Box<dyn App>),
}

/// The workshop as an [`App`]. It quits when the player closes it, so a game can run it in its own frames.
pub struct Workshop {
    shared: Shared,
    size: Size,
    manager: Option<Manager>,
    screen: Screen,
    /// The window is to close, once any question about unsaved work is answered.
    closing: bool,
}

impl Workshop {
    /// The deck manager for the set of `faces`, keeping decks in `store`. Work that a crash left
    /// unsaved opens again.
    pub fn new(faces: Faces, store: Rc<dyn Store>) -> Self {
        let benches = vec![Bench {
            shelf: Shelf::new(store, faces.set().clone()),
            faces,
            play: None,
        }];
        let shared = Shared {
            ui: Ui::new(),
            benches,
            current: 0,
            notice: None,
        };
        Self {
            shared,
            size: Size::SCREEN,
            manager: None,
            screen: Screen::Manager,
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

    /// Goes straight to the editor: on the first set's stored deck of that name, or on a new one.
    pub fn editing(mut self, name: &str) -> Self {
        let shelf = &self.shared.bench().shelf;
        let stored = || shelf.get(name).ok().map(|stored| Draft::stored(&stored));
        let draft = Draft::recover(shelf, Some(name))
            .or_else(stored)
            .unwrap_or_else(|| Draft::unsaved(name, Deck::new()));
        self.screen = Screen::Editor(Box::new(Editor::new(draft, &self.shared)));
        self
    }

    fn manage(&mut self, frame: &mut Frame<'_>) -> Pace {
        let shared = &mut self.shared;
        let recovered = self
            .manager
            .is_none()
            .then(|| {
                (0..shared.benches.len())
                    .find_map(|i| Some((i, Draft::recover(&shared.benches[i].shelf, None)?)))
            })
            .flatten();
        let choice = match recovered {
            Some((bench, draft)) => {
                shared.current = bench;
                shared.notify("Your unsaved work is back");
                self.manager = Some(Manager::new(shared));
                Some(Choice::Edit(draft))
            }
            None => self
                .manager
                .get_or_insert_with(|| Manager::new(shared))
                .frame(frame, shared),
        };
        match choice {
            None => return Pace::Idle,
            Some(Choice::Close) => return Pace::Quit,
            Some(Choice::Edit(draft)) => {
                self.screen = Screen::Editor(Box::new(Editor::new(draft, shared)))
            }
            Some(Choice::Play(deck)) => {
                let launched = shared.benches[shared.current]
                    .play
                    .as_mut()
                    .map(|launch| launch(&deck));
                self.screen = launched
                    .and_then(|game| shared.report(game))
                    .map_or(Screen::Manager, Screen::Playing);
            }
        }
        shared.ui = Ui::with_theme(shared.ui.theme().clone());
        Pace::Busy
    }
}

impl App for Workshop {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        let (pace, at_manager) = match &mut self.screen {
            Screen::Manager => (self.manage(frame), true),
            Screen::Editor(editor) => (editor.frame(frame, &mut self.shared), false),
            Screen::Playing(game) => (game.frame(frame), false),
        };
        if pace == Pace::Quit && !at_manager && !self.closing {
            let edited = if let Screen::Editor(editor) = &self.screen {
                Some(editor.name())
            } else {
                None
            };
            self.manager
                .get_or_insert_with(|| Manager::new(&mut self.shared))
                .reload(&mut self.shared, edited);
            (self.screen, self.shared.ui) = (
                Screen::Manager,
                Ui::with_theme(self.shared.ui.theme().clone()),
            );
            return Pace::Busy;
        }
        self.closing &= matches!(&self.screen, Screen::Editor(editor) if editor.is_asking());

        let Shared { ui, notice, .. } = &mut self.shared;
        notice.take_if(|(_, left)| left.is_zero());
        if let Some((text, left)) = notice {
            *left = left.saturating_sub(frame.dt);
            ui.theme().draw_notice(&mut frame.canvas, text);
        }
        pace | ui.pace() | Pace::busy_if(notice.is_some())
    }

    fn size(&self) -> Size {
        if let Screen::Playing(game) = &self.screen {
            game.size()
        } else {
            self.size
        }
    }

    fn may_close(&mut self) -> bool {
        self.closing = match &mut self.screen {
            Screen::Editor(editor) => !editor.may_leave(),
            Screen::Playing(game) => return game.may_close(),
            Screen::Manager => false,
        };
        !self.closing
    }
}
