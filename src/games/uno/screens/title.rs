//! The title screen, with bots playing behind it.

use super::{
    Next, Shared, columns, help, menus, records,
    stage::{Showing, Stage},
};
use crate::{
    games::uno::{
        Level, Match, Seat, Setup,
        saves::{Saved, Tally},
        session::Session,
        settings::Settings,
    },
    prelude::*,
    ui::ListState,
};

enum Page {
    Menu,
    SetUp,
    Options,
    Help(usize),
    Statistics(Vec<Tally>),
    Matches(ListState),
}

pub struct Title {
    bots: Session,
    stage: Stage,
    saved: Vec<Saved>,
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
            saved: shared.saves.matches(),
            page: Page::Menu,
        }
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Next> {
        self.backdrop(frame, &shared.settings);
        shared.ui.begin(frame.input, frame.dt);
        let mut next = None;
        let stays = match &mut self.page {
            Page::Menu => self.menu(frame, shared, &mut next),
            Page::SetUp => menus::set_up(frame, shared, &mut next),
            Page::Options => menus::options(frame, shared),
            Page::Help(page) => help::page(*page, frame, shared).map(|turned| *page = turned),
            Page::Statistics(results) => records::statistics(results, frame, shared),
            Page::Matches(list) => {
                records::matches(&mut self.saved, list, frame, shared, &mut next)
            }
        };
        if stays.is_none() {
            self.page = Page::Menu;
        }
        shared.ui.end(&mut frame.canvas);
        next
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

    fn menu(
        &mut self,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
        next: &mut Option<Next>,
    ) -> Option<()> {
        let (ui, canvas) = (&mut shared.ui, &mut frame.canvas);
        ui.modal("title");
        canvas.draw_centered(&art::cast()["logo"], (160, 29));
        let mut area = Rect::new(14, 139, 292, 59);
        canvas.draw_frame(&art::ui()["popup"], area);
        area = area.inset(6);
        let unfinished = self
            .saved
            .iter()
            .find(|saved| saved.game.winner().is_none());

        let [play, resume] = columns(area.cut_top(15));
        let plays = ui.button(canvas, play, Label::new("Play").urgent());
        if ui.button(
            canvas,
            resume,
            Label::new("Continue")
                .enabled(unfinished.is_some())
                .shortcut(Key::Char('c')),
        ) {
            *next = unfinished.cloned().map(Next::Play);
        }
        area.cut_top(3);
        let [set_up, help, options, statistics] = columns(area.cut_top(13));
        let mut chosen = |rect, label: Label<'_>| ui.button(canvas, rect, label);
        let pages = [
            chosen(set_up, Label::new("Set up")),
            chosen(help, Label::new("How to play").shortcut(Key::F(1))),
            chosen(options, Label::new("Options")),
            chosen(statistics, Label::new("Statistics")),
        ];

        let mut last = area.cut_bottom(13);
        let extras = shared.extras.len().min(2);
        let width = (last.w + 3) / (extras as i32 + 2);
        let mut cell = || Rect {
            w: width - 3,
            ..last.cut_left(width)
        };
        if ui.button(
            canvas,
            cell(),
            Label::new("Saved matches").enabled(!self.saved.is_empty()),
        ) {
            self.page = Page::Matches(ListState::default());
        }
        for extra in &mut shared.extras[..extras] {
            if ui.button(canvas, cell(), &extra.label) {
                *next = Some(Next::Other((extra.open)()));
            }
        }
        if ui.button(
            canvas,
            cell(),
            Label::new("Quit").enabled(cfg!(not(target_family = "wasm"))),
        ) {
            *next = Some(Next::Quit);
        }
        match pages {
            _ if plays => *next = Some(shared.new_match()),
            [true, ..] => self.page = Page::SetUp,
            [_, true, ..] => self.page = Page::Help(0),
            [.., true, _] => self.page = Page::Options,
            [.., true] => self.page = Page::Statistics(shared.saves.results()),
            _ => {}
        }
        Some(())
    }
}
