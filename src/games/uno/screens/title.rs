//! The title screen, with bots playing behind it.

use super::{
    Next, Shared, columns, help,
    matches::{MatchList, Step},
    menus, records,
    stage::{Showing, Stage},
};
use crate::{
    app::Platform,
    games::uno::{
        Level, Match, Seat, Setup,
        saves::{Saved, Tally},
        session::Session,
        settings::Settings,
    },
    input::InputEvent,
    prelude::*,
};
use std::time::Duration;

/// While the pointer only moves, the store is read again this often at most.
const REREAD_TIME: Duration = Duration::from_secs(1);

enum Page {
    Menu,
    SetUp,
    Options,
    Help(usize),
    Statistics(Vec<Tally>),
    Matches(MatchList),
}

pub struct Title {
    bots: Session,
    stage: Stage,
    saved: Vec<Saved>,
    /// How long ago the menu last caught up with the store.
    since_read: Duration,
    /// Whether Continue could be pressed when the menu was last drawn.
    could_continue: bool,
    page: Page,
}

fn bots_alone(seed: u64) -> Session {
    Session::unnamed(Match::new(
        &Setup::new(3, seed).expect("three may play"),
        0,
        Level::Normal,
    ))
}

impl Title {
    pub fn new(shared: &mut Shared) -> Self {
        // A copy of the generator, so that time spent here does not change the first deal.
        let bots = bots_alone(shared.seeds.clone().next_u64() ^ 1);
        let mut stage = Stage::new(3, Seat(0));
        stage.showing = Showing::Nobody;
        Self {
            bots,
            stage,
            saved: shared.saves.matches().unwrap_or_default(),
            since_read: REREAD_TIME,
            could_continue: true,
            page: Page::Menu,
        }
    }

    pub fn reread_matches(&mut self, shared: &mut Shared) {
        if let Some(stored) = shared.saves.matches() {
            self.saved = stored;
        }
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Next> {
        self.backdrop(frame, &shared.settings);
        if let Page::Menu = self.page {
            self.catch_up(frame, shared);
        }
        let mut next = dropped_replay(frame.input, shared);
        shared.ui.begin(frame.input, frame.dt);
        let stays = match &mut self.page {
            Page::Menu => {
                next = self.menu(frame, shared).or(next);
                true
            }
            Page::SetUp => menus::set_up(frame, shared, &mut next).is_some(),
            Page::Options => menus::options(frame, shared).is_some(),
            Page::Help(page) => {
                let turned = help::page(*page, frame, shared);
                *page = turned.unwrap_or(*page);
                turned.is_some()
            }
            Page::Statistics(results) => records::statistics(results, frame, shared).is_some(),
            Page::Matches(list) => match list.frame(&mut self.saved, frame, shared) {
                Step::Stay => true,
                Step::Close => false,
                Step::Go(to) => {
                    next = Some(to);
                    true
                }
            },
        };
        if !stays {
            self.page = Page::Menu;
        }
        shared.ui.end(&mut frame.canvas);
        next
    }

    /// Reads the store again as the player reaches for the menu, since another window may have
    /// played meanwhile.
    fn catch_up(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) {
        self.since_read = self.since_read.saturating_add(frame.dt);
        let is_due = |event: &InputEvent| match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(_) => true,
            InputEvent::PointerMoved(_) => self.since_read >= REREAD_TIME,
            _ => false,
        };
        if !frame.input.events().iter().any(is_due) {
            return;
        }
        self.since_read = Duration::ZERO;
        let offered = Saved::to_continue(&self.saved).filter(|saved| !saved.is_untouched());
        let offered = offered.map(|saved| saved.name.clone());
        self.reread_matches(shared);
        shared.reread_settings(frame);
        if let Some(name) = offered {
            match self.saved.iter().find(|saved| saved.name == name) {
                Some(saved) if !saved.is_finished() => {}
                Some(_) => shared.notify("Your match was finished in another window"),
                None => shared.notify("Your match was deleted in another window"),
            }
        }
    }

    fn backdrop(&mut self, frame: &mut Frame<'_>, settings: &Settings) {
        if !self.stage.table.is_moving() && !settings.reduced_motion {
            match self.bots.think() {
                Some((seat, action)) => drop(self.bots.act(seat, action)),
                None => self.bots = bots_alone(self.bots.round().setup().seed().wrapping_add(1)),
            }
        }
        let news = self.bots.news();
        self.stage
            .announce(self.bots.game(), self.bots.round(), &news, settings);
        self.stage.play_sounds(
            frame,
            &Settings {
                volume: 0,
                ..settings.clone()
            },
        );
        self.stage.update(&Input::new(), frame.dt, |_| false);
        self.stage
            .draw(&mut frame.canvas, self.bots.game(), self.bots.round(), None);
        frame
            .canvas
            .fill(frame.canvas.rect(), Color::INK.with_alpha(70));
    }

    fn menu(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Next> {
        shared.ui.modal("title");
        frame.canvas.draw_centered(&art::cast()["logo"], (160, 29));
        let panel = Rect::new(14, 139, 292, 59);
        frame.canvas.draw_frame(&art::ui()["popup"], panel);
        let mut area = panel.inset(6);
        let played = self.play_row(area.cut_top(15), frame, shared);
        area.cut_top(3);
        self.pages_row(area.cut_top(13), frame, shared);
        let left = self.last_row(area.cut_bottom(13), frame, shared);
        played.or(left)
    }

    /// Play and Continue. Continue is the default whenever there is a match to continue.
    fn play_row(&mut self, row: Rect, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Next> {
        let [play_rect, resume_rect] = columns(row);
        let unfinished = Saved::to_continue(&self.saved);
        let play = Label::new("Play");
        let resume = Label::new("Continue").shortcut(Key::Char('c'));
        let (play, resume) = match unfinished {
            Some(_) => (play, resume.urgent()),
            None => (play.urgent(), resume.enabled(false)),
        };
        let plays = shared.ui.button(&mut frame.canvas, play_rect, play);
        let resumes = shared.ui.button(&mut frame.canvas, resume_rect, resume);
        let could_continue = std::mem::replace(&mut self.could_continue, unfinished.is_some());
        if let Some(saved) = unfinished {
            shared.ui.focus_by_default();
            if !could_continue {
                shared.ui.take_focus();
            }
            if resumes {
                return Some(Next::Play(shared.saves.resume(saved)));
            }
        }
        plays.then(|| shared.new_match())
    }

    fn pages_row(&mut self, row: Rect, frame: &mut Frame<'_>, shared: &mut Shared) {
        let [set_up, help, options, statistics] = columns(row);
        let canvas = &mut frame.canvas;
        if shared.ui.button(canvas, set_up, "Set up") {
            self.page = Page::SetUp;
        }
        let how_to_play = Label::new("How to play").shortcut(Key::F(1));
        if shared.ui.button(canvas, help, how_to_play) {
            self.page = Page::Help(0);
        }
        if shared.ui.button(canvas, options, "Options") {
            self.page = Page::Options;
        }
        if shared.ui.button(canvas, statistics, "Statistics") {
            self.page = Page::Statistics(shared.saves.results());
        }
    }

    /// Saved matches, the extras, and Quit where a game can quit.
    fn last_row(
        &mut self,
        mut row: Rect,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Next> {
        let in_browser = frame.platform() == Platform::Browser;
        let extras = shared.extras.len().min(2);
        let buttons = 1 + extras + usize::from(!in_browser);
        let width = (row.w + 3) / buttons as i32;
        let mut cell = || Rect {
            w: width - 3,
            ..row.cut_left(width)
        };
        let canvas = &mut frame.canvas;
        let mut next = None;
        // In a browser the list is also the way to open a replay file.
        let matches = Label::new("Saved matches").enabled(in_browser || !self.saved.is_empty());
        if shared.ui.button(canvas, cell(), matches) {
            self.page = Page::Matches(MatchList::default());
        }
        for extra in &mut shared.extras[..extras] {
            if shared.ui.button(canvas, cell(), &extra.label) {
                next = Some(Next::Other((extra.open)()));
            }
        }
        if !in_browser && shared.ui.button(canvas, cell(), "Quit") {
            next = Some(Next::Quit);
        }
        next
    }
}

/// Opens a replay file that was dropped or picked this frame.
fn dropped_replay(input: &Input, shared: &mut Shared) -> Option<Next> {
    for event in input.events() {
        if let InputEvent::File { name, bytes } = event {
            match Match::from_replay(bytes) {
                Ok(game) => return Some(shared.watch(game)),
                Err(error) => shared.notify(format!("Cannot open {}", error.in_file(name))),
            }
        }
    }
    None
}
