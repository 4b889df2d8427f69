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
    clipboard,
    draft::{Draft, Saved, Work},
    shared::{Conflict, Shared, Stage, follow_saves, report},
    view::View,
    widgets::NameField,
};
use crate::{
    app::{NoticePlace, Scene},
    deck::{CardDef, ShelfError},
    input::InputEvent,
    prelude::*,
    ui::ListState,
};
use bars::{Bars, Command};
use dialogs::{AfterSaving, Choice, Dialog, Subject};
use grid::{Gesture, Grid, Source};
use mode::Mode;
use panels::{DECK, Plan};
use reader::Reader;
use sample::Sample;
use std::time::Duration;

const CHECK_TIME: Duration = Duration::from_secs(1);

pub struct Editor {
    draft: Draft,
    /// The work as it was when its crash copy was last written.
    protected: Work,
    /// When to look again whether that copy is still there.
    next_check: Duration,
    view: View,
    mode: Mode,
    search: String,
    grid: Grid,
    dialog: Option<Dialog>,
    is_leaving: bool,
    exit: Exit,
}

/// The name of the deck that the editor was left on.
pub struct Edited(pub String);

/// Where the player is going once any question about unsaved work is answered.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Manager,
    OutOfProgram,
}

impl Scene<Shared> for Editor {
    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        self.follow(Plan::new(frame.canvas.rect(), stage.ui.theme().scale));
        let input = frame.input;
        let escapes = input.fresh_keys().any(|key| key == Key::Escape) && !self.grid.is_carrying();
        if input.key_pressed(Key::CtrlShift('z')) && self.dialog.is_none() {
            self.draft.redo();
        }
        match self.grid.update(frame) {
            Some(Gesture::Read(card)) => self.dialog = Some(Dialog::Card(Reader::new(card))),
            Some(Gesture::Move { tile, from }) => {
                if from == DECK {
                    self.remove(&tile.card);
                } else if !self.add(&tile.card, stage) {
                    return self.grid.shake(&tile);
                }
                self.grid.show_move(&tile, from, frame.clock);
                frame.play(Sound::play().with_volume(0.6));
            }
            None if escapes && self.mode == Mode::Skills => self.switch_mode(),
            None if escapes => self.leave_for(Exit::Manager),
            None => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let is_file = |event: &InputEvent| matches!(event, InputEvent::File { .. });
        if frame.input.events().iter().any(is_file) {
            stage.notify("Go back to the decks to import a file");
        }
        let screen = frame.canvas.rect();
        let plan = Plan::new(screen, stage.ui.theme().scale);
        self.follow(plan);
        frame.canvas.clear(Color::NIGHT);
        self.grid.draw_panels(&mut frame.canvas);
        let is_only_in_memory = stage.state.saving_is_off && self.draft.is_stored();
        let bars = Bars {
            plan: &plan,
            draft: &self.draft,
            mode: self.mode,
            grid: &self.grid,
            faces: &stage.state.bench().faces,
            is_unsaved: self.draft.is_changed() || is_only_in_memory,
            is_touch: frame.input.is_touch(),
        };
        if let Some(command) = bars.frame(&mut frame.canvas, &mut stage.ui, &mut self.search) {
            self.carry_out(command, screen, stage);
        }
        self.grid.draw_tiles(frame);
        let subject = Subject {
            work: &self.draft.work,
            mode: self.mode,
            view: self.view,
        };
        let dialog = self.dialog.as_mut();
        if let Some(choice) = dialog.and_then(|dialog| dialog.frame(frame, stage, subject)) {
            self.choose(choice, stage);
        }
        stage.notices.set_place(NoticePlace::Above(screen.bottom()));
        clipboard::follow(frame.input, stage);

        if self.protected != self.draft.work || self.is_leaving {
            self.protect(stage);
        } else if frame.time() >= self.next_check {
            self.next_check = frame.time() + CHECK_TIME;
            self.restore_copy(stage);
        }
        if self.is_leaving {
            stage.pop_with(Edited(self.name().into()));
            if self.exit == Exit::OutOfProgram {
                frame.close();
            }
            return;
        }
        for conflict in follow_saves(frame, stage) {
            self.catch_up(conflict, stage);
        }
    }

    fn may_close(&mut self, stage: &mut Stage) -> bool {
        if self.draft.is_changed() {
            self.restore_copy(stage);
            self.leave_for(Exit::OutOfProgram);
        }
        !self.draft.is_changed()
    }
}

impl Editor {
    pub fn new(draft: Draft, stage: &mut Stage) -> Self {
        let draft = draft.resume(&stage.state.shelf(), &mut stage.state.saver);
        let view = View::load(&mut stage.state.saver);
        let source = Source {
            deck: draft.work.deck.clone(),
            view,
            mode: Mode::Cards,
            search: String::new(),
            plan: Plan::new(Size::SCREEN.into(), 1),
        };
        Self {
            protected: draft.work.clone(),
            next_check: Duration::ZERO,
            draft,
            view,
            mode: Mode::Cards,
            search: String::new(),
            grid: Grid::new(&stage.state.bench().faces, source),
            dialog: None,
            is_leaving: false,
            exit: Exit::Manager,
        }
    }

    fn name(&self) -> &str {
        &self.draft.work.name
    }

    /// Goes to `exit` if there is nothing to lose, and otherwise asks.
    fn leave_for(&mut self, exit: Exit) {
        self.exit = exit;
        if self.draft.is_changed() {
            self.dialog = Some(Dialog::Leave);
        } else {
            self.is_leaving = true;
        }
    }

    /// Answers a write that was refused for another window's.
    fn catch_up(&mut self, conflict: Conflict, stage: &mut Stage) {
        self.view = conflict.view.unwrap_or(self.view);
        let set = stage.state.set();
        if self
            .draft
            .step_aside(&conflict.refused, &set, &mut stage.state.saver)
        {
            stage.notify("There is other unsaved work of this name. Both are kept");
        }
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

    fn carry_out(&mut self, command: Command, canvas: Rect, stage: &mut Stage) {
        match command {
            Command::Leave => self.leave_for(Exit::Manager),
            Command::Rename => self.dialog = Some(Dialog::Rename(NameField::selected(self.name()))),
            Command::PickEnergy => self.dialog = Some(Dialog::Energy { page: 0 }),
            Command::ShowContents => self.dialog = Some(Dialog::Contents(ListState::default())),
            Command::ShowView => self.dialog = Some(Dialog::View),
            Command::SwitchMode => self.switch_mode(),
            Command::Save => {
                let saved = self.draft.save(&stage.state.shelf());
                self.after_saving(saved, AfterSaving::Stay, stage);
            }
            Command::Undo => self.draft.undo(),
            Command::Redo => self.draft.redo(),
            Command::Sample => {
                let sample = Sample::new(&self.draft.work.deck, canvas, stage);
                self.dialog = Some(Dialog::Sample(Box::new(sample)));
            }
            Command::Scroll { panel, column } => self.grid.scroll_to(panel, column),
        }
    }

    fn choose(&mut self, choice: Choice, stage: &mut Stage) {
        if !matches!(choice, Choice::View(_) | Choice::Add(_) | Choice::Remove(_)) {
            self.dialog = None;
        }
        let shelf = stage.state.shelf();
        match choice {
            Choice::Close => {}
            Choice::Rename(name) => self.draft.edit(|work| work.name = name),
            Choice::Energy(place) => self.draft.edit(|work| work.deck.set_energy(Some(place))),
            Choice::View(view) => {
                self.view = view;
                view.save(&mut stage.state.saver);
            }
            Choice::Add(card) => _ = self.add(&card, stage),
            Choice::Remove(card) => self.remove(&card),
            Choice::SaveAndLeave => {
                let saved = self.draft.save(&shelf);
                self.after_saving(saved, AfterSaving::Leave, stage);
            }
            Choice::Discard => {
                self.draft.abandon();
                self.is_leaving = true;
            }
            Choice::Replace(other, then) => {
                let saved = self.draft.save_over(&other, &shelf);
                self.after_saving(saved, then, stage);
            }
            Choice::KeepBoth(then) => {
                let saved = self.draft.save_beside(&shelf);
                self.after_saving(saved, then, stage);
            }
        }
    }

    fn after_saving(
        &mut self,
        saved: Result<Saved, ShelfError>,
        then: AfterSaving,
        stage: &mut Stage,
    ) {
        match report(stage, "Not saved", saved) {
            None => return,
            Some(Saved::NameTaken(other)) => {
                self.dialog = Some(Dialog::NameTaken { other, then });
                return;
            }
            Some(_) if stage.state.saving_is_off => stage.notify(
                "Not saved: the deck lasts only until the program ends. Copy its code to keep it",
            ),
            Some(Saved::Beside { wanted }) => stage.notify(format!(
                "Another {wanted} is stored, so both are kept. This one is saved as {}",
                self.name()
            )),
            Some(Saved::AsNamed) => {}
        }
        self.protect(stage);
        self.is_leaving = then == AfterSaving::Leave;
    }

    fn switch_mode(&mut self) {
        self.mode = match self.mode {
            Mode::Cards => Mode::Skills,
            Mode::Skills => Mode::Cards,
        };
        self.search.clear();
    }

    /// Adds a copy and returns true, or else says why not.
    fn add(&mut self, card: &CardDef, stage: &mut Stage) -> bool {
        let mut added = Ok(());
        self.draft
            .edit(|work| added = self.mode.add(card, &mut work.deck, &stage.state.set()));
        added.map_err(|why| stage.notify(why)).is_ok()
    }

    fn remove(&mut self, card: &CardDef) {
        self.draft
            .edit(|work| self.mode.remove(card, &mut work.deck));
    }

    fn restore_copy(&mut self, stage: &mut Stage) {
        self.draft
            .restore_copy(&stage.state.set(), &mut stage.state.saver);
    }

    fn protect(&mut self, stage: &mut Stage) {
        self.draft
            .protect(&stage.state.set(), &mut stage.state.saver);
        self.protected = self.draft.work.clone();
    }
}
