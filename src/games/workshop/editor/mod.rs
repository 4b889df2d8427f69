//! The editor. Its grid, bars and dialogs each say what the player asked for, and only this file
//! changes the draft.

mod bars;
mod curve;
mod dialogs;
mod grid;
mod mode;
mod panels;
mod reader;
mod sample;

use super::{
    draft::{Draft, Saved, Work},
    shared::Shared,
    view::View,
    widgets::NameField,
};
use crate::{
    deck::{CardDef, ShelfError},
    input::InputEvent,
    prelude::*,
    store::Change,
    ui::ListState,
};
use bars::{Bars, Command};
use dialogs::{AfterSaving, Choice, Dialog, Subject};
use grid::{Gesture, Grid, Source};
use mode::Mode;
use panels::{DECK, Plan};
use reader::Reader;
use sample::Sample;

pub struct Editor {
    draft: Draft,
    /// The work as it was when its crash copy was last written.
    protected: Work,
    view: View,
    mode: Mode,
    search: String,
    grid: Grid,
    dialog: Option<Dialog>,
    leaving: bool,
}

impl Editor {
    pub fn new(draft: Draft, shared: &mut Shared) -> Self {
        let draft = draft.resume(&shared.shelf(), &mut shared.saver);
        let view = View::load(&mut shared.saver);
        let source = Source {
            deck: draft.work.deck.clone(),
            view,
            mode: Mode::Cards,
            search: String::new(),
            plan: Plan::new(Size::SCREEN.into(), 1),
        };
        Self {
            protected: draft.work.clone(),
            draft,
            view,
            mode: Mode::Cards,
            search: String::new(),
            grid: Grid::new(&shared.bench().faces, source),
            dialog: None,
            leaving: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.draft.work.name
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Leave | Dialog::NameTaken { .. }))
    }

    /// Whether there is nothing to lose. If there is, it asks.
    pub fn may_leave(&mut self) -> bool {
        if self.draft.is_changed() {
            self.dialog = Some(Dialog::Leave);
        }
        !self.draft.is_changed()
    }

    /// Answers a write that was `refused` for another window's, after which the view may be another.
    pub fn catch_up(&mut self, refused: &Change, view: Option<View>, shared: &mut Shared) {
        self.view = view.unwrap_or(self.view);
        if self
            .draft
            .step_aside(refused, &shared.set(), &mut shared.saver)
        {
            shared.notify("There is other unsaved work of this name. Both are kept");
        }
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Pace {
        let plan = Plan::new(frame.canvas.rect(), shared.unit());
        self.follow(plan);
        self.take_input(frame, shared);
        self.follow(plan);

        frame.canvas.clear(Color::NIGHT);
        self.grid.draw_panels(&mut frame.canvas);
        let bars = Bars {
            plan: &plan,
            draft: &self.draft,
            mode: self.mode,
            grid: &self.grid,
            faces: &shared.bench().faces.clone(),
            is_unsaved: self.draft.is_changed() || (shared.saving_is_off && self.draft.is_stored()),
            is_touch: frame.input.is_touch(),
        };
        if let Some(command) = bars.frame(&mut frame.canvas, &mut shared.ui, &mut self.search) {
            self.carry_out(command, frame.canvas.rect(), shared);
        }
        self.grid.draw_tiles(&mut frame.canvas);
        let subject = Subject {
            work: &self.draft.work,
            mode: self.mode,
            view: self.view,
        };
        let dialog = self.dialog.as_mut();
        if let Some(choice) = dialog.and_then(|dialog| dialog.frame(frame, shared, subject)) {
            self.choose(choice, shared);
        }
        shared.end(frame, frame.canvas.rect().bottom());

        if self.protected != self.draft.work || self.leaving {
            self.protect(shared);
        }
        if self.leaving {
            return Pace::Quit;
        }
        self.grid.pace() | self.dialog.as_ref().map_or(Pace::Idle, Dialog::pace)
    }

    fn follow(&mut self, plan: Plan) {
        self.grid.follow(Source {
            deck: self.draft.work.deck.clone(),
            view: self.view,
            mode: self.mode,
            search: self.search.clone(),
            plan,
        });
    }

    /// Gives the input to the widgets, and what they leave to the grid.
    fn take_input(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) {
        let is_file = |event: &InputEvent| matches!(event, InputEvent::File { .. });
        if frame.input.events().iter().any(is_file) {
            shared.notify("Go back to the decks to import a file");
        }
        let input = shared.ui.begin(frame.input, frame.dt);
        let escapes = input.fresh_keys().any(|key| key == Key::Escape) && !self.grid.is_carrying();
        if input.key_pressed(Key::CtrlShift('z')) && self.dialog.is_none() {
            self.draft.redo();
        }
        match self.grid.update(input, frame.dt) {
            Some(Gesture::Read(card)) => self.dialog = Some(Dialog::Card(Reader::new(card))),
            Some(Gesture::Move { tile, from }) => {
                if from == DECK {
                    self.remove(&tile.card);
                } else if !self.add(&tile.card, shared) {
                    return self.grid.shake(&tile);
                }
                self.grid.show_move(&tile, from);
                frame.play(Sound::play().with_volume(0.3));
            }
            None if escapes && self.mode == Mode::Skills => self.switch_mode(),
            None if escapes => self.leaving = self.may_leave(),
            None => {}
        }
    }

    fn carry_out(&mut self, command: Command, canvas: Rect, shared: &mut Shared) {
        match command {
            Command::Leave => self.leaving = self.may_leave(),
            Command::Rename => self.dialog = Some(Dialog::Rename(NameField::selected(self.name()))),
            Command::PickEnergy => self.dialog = Some(Dialog::Energy { page: 0 }),
            Command::ShowContents => self.dialog = Some(Dialog::Contents(ListState::default())),
            Command::ShowView => self.dialog = Some(Dialog::View),
            Command::SwitchMode => self.switch_mode(),
            Command::Save => {
                let saved = self.draft.save(&shared.shelf());
                self.after_saving(saved, AfterSaving::Stay, shared);
            }
            Command::Undo => self.draft.undo(),
            Command::Redo => self.draft.redo(),
            Command::Sample => {
                let sample = Sample::new(&self.draft.work.deck, canvas, shared);
                self.dialog = Some(Dialog::Sample(Box::new(sample)));
            }
            Command::Scroll { panel, column } => self.grid.scroll_to(panel, column),
        }
    }

    fn choose(&mut self, choice: Choice, shared: &mut Shared) {
        if !matches!(choice, Choice::View(_) | Choice::Add(_) | Choice::Remove(_)) {
            self.dialog = None;
        }
        let shelf = shared.shelf();
        match choice {
            Choice::Close => {}
            Choice::Rename(name) => self.draft.edit(|work| work.name = name),
            Choice::Energy(place) => self.draft.edit(|work| work.deck.set_energy(Some(place))),
            Choice::View(view) => {
                self.view = view;
                view.save(&mut shared.saver);
            }
            Choice::Add(card) => _ = self.add(&card, shared),
            Choice::Remove(card) => self.remove(&card),
            Choice::SaveAndLeave => {
                let saved = self.draft.save(&shelf);
                self.after_saving(saved, AfterSaving::Leave, shared);
            }
            Choice::Discard => {
                self.draft.abandon();
                self.leaving = true;
            }
            Choice::Replace(other, then) => {
                let saved = self.draft.save_over(&other, &shelf);
                self.after_saving(saved, then, shared);
            }
            Choice::KeepBoth(then) => {
                let saved = self.draft.save_beside(&shelf);
                self.after_saving(saved, then, shared);
            }
        }
    }

    fn after_saving(
        &mut self,
        saved: Result<Saved, ShelfError>,
        then: AfterSaving,
        shared: &mut Shared,
    ) {
        match shared.report("Not saved", saved) {
            None => return,
            Some(Saved::NameTaken(other)) => {
                self.dialog = Some(Dialog::NameTaken { other, then });
                return;
            }
            Some(_) if shared.saving_is_off => shared.notify(
                "Not saved: the deck lasts only until the program ends. Copy its code to keep it",
            ),
            Some(Saved::Beside { wanted }) => shared.notify(format!(
                "Another {wanted} is stored, so both are kept. This one is saved as {}",
                self.name()
            )),
            Some(Saved::AsNamed) => {}
        }
        self.protect(shared);
        self.leaving = then == AfterSaving::Leave;
    }

    fn switch_mode(&mut self) {
        self.mode = match self.mode {
            Mode::Cards => Mode::Skills,
            Mode::Skills => Mode::Cards,
        };
        self.search.clear();
    }

    /// Adds a copy and returns true, or else says why not.
    fn add(&mut self, card: &CardDef, shared: &mut Shared) -> bool {
        let mut added = Ok(());
        self.draft
            .edit(|work| added = self.mode.add(card, &mut work.deck, &shared.set()));
        added.map_err(|why| shared.notify(why)).is_ok()
    }

    fn remove(&mut self, card: &CardDef) {
        self.draft
            .edit(|work| self.mode.remove(card, &mut work.deck));
    }

    fn protect(&mut self, shared: &mut Shared) {
        self.draft.protect(&shared.set(), &mut shared.saver);
        self.protected = self.draft.work.clone();
    }
}
