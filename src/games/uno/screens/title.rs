//! The title screen, with bots playing behind it.

use super::{
    help::Help,
    lobby::lobby,
    matches::MatchList,
    pause::options,
    play::Play,
    records::Statistics,
    set_up::SetUp,
    shared::{Shared, Stage, leave},
    tableau::{Showing, Tableau},
    watch::watch_dropped,
    widgets::{GAP, ROW},
};
use crate::{
    app::{Platform, Scene},
    games::uno::{Level, Match, Seat, Setup, saves::Saved, session::Session},
    input::InputEvent,
    prelude::*,
};
use std::time::Duration;

/// While the pointer only moves, the store is read again this often at most.
const REREAD_TIME: Duration = Duration::from_secs(1);
const MENU: Rect = Rect::new(14, 139, 292, 59);
const FRIENDS_WIDTH: i32 = 90;
const BOTS: usize = 3;
const MOST_EXTRAS: usize = 2;

#[derive(Clone, Copy)]
enum Item {
    Play,
    Continue,
    Friends,
    SetUp,
    Help,
    Options,
    Statistics,
    Matches,
    Extra(usize),
    Quit,
}

pub struct Title {
    backdrop: Backdrop,
    to_continue: Option<Saved>,
    has_matches: bool,
    /// When the menu may next catch up with the store for a pointer that only moves.
    next_read: Duration,
    /// Whether Continue could be pressed when the menu was last drawn.
    could_continue: bool,
}

impl Scene<Shared> for Title {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        self.reread_matches(&mut stage.state);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        self.backdrop.draw(frame, &stage.state);
        if frame.is_covered() {
            return;
        }
        self.catch_up(frame, stage);
        watch_dropped(frame.input, stage);
        if let Some(item) = self.menu(frame, stage) {
            self.choose(item, stage);
        }
    }
}

impl Title {
    pub fn new(shared: &Shared) -> Self {
        Self {
            backdrop: Backdrop::new(shared.spare_seed()),
            to_continue: None,
            has_matches: false,
            next_read: Duration::ZERO,
            could_continue: false,
        }
    }

    fn reread_matches(&mut self, shared: &mut Shared) {
        if let Some(names) = shared.saves.names() {
            self.to_continue = shared.saves.match_to_continue(&names);
            self.has_matches = !names.is_empty();
        }
    }

    /// Reads the store again as the player reaches for the menu, since another window may have
    /// played meanwhile.
    fn catch_up(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let is_due = |event: &InputEvent| match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(_) => true,
            InputEvent::PointerMoved(_) => frame.time() >= self.next_read,
            _ => false,
        };
        if !frame.input.events().iter().any(is_due) {
            return;
        }
        self.next_read = frame.time() + REREAD_TIME;
        let offered = self
            .to_continue
            .as_ref()
            .filter(|saved| !saved.is_untouched());
        let offered = offered.map(|saved| saved.name.clone());
        let shared = &mut stage.state;
        self.reread_matches(shared);
        if let Some(stored) = shared.saves.settings() {
            let known = shared.settings.preferences;
            frame.set_preferences(frame.preferences().merged(known, stored.preferences));
            shared.settings = stored;
        }
        let offered_now = self.to_continue.as_ref().map(|saved| &saved.name);
        if let Some(name) = offered.filter(|name| Some(name) != offered_now) {
            match shared.saves.open(&name) {
                Some(Ok(saved)) if saved.is_finished() => {
                    stage.notify("Your match was finished in another window");
                }
                None => stage.notify("Your match was deleted in another window"),
                Some(_) => {}
            }
        }
    }

    fn menu(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) -> Option<Item> {
        let is_in_browser = frame.platform() == Platform::Browser;
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        ui.modal("title");
        canvas.draw_centered(&art::cast()["logo"], (160, 29));
        ui.theme().draw_frame(canvas, "popup", MENU);
        let mut area = MENU.inset(6);
        let mut first_row = area.cut_top(ROW + 2);
        let friends = state.parts.friends.then(|| {
            first_row
                .cut_right(FRIENDS_WIDTH + 4)
                .cut_right(FRIENDS_WIDTH)
        });
        let played = self.play_row(canvas, ui, first_row);
        let goes_online = friends.is_some_and(|rect| ui.button(canvas, rect, "With friends"));
        let played = played.or(goes_online.then_some(Item::Friends));
        area.cut_top(GAP);
        let pages = [
            (Item::SetUp, Label::new("Set up")),
            (Item::Help, Label::new("How to play").shortcut(Key::F(1))),
            (Item::Options, Label::new("Options")),
            (Item::Statistics, Label::new("Statistics")),
        ];
        let page = ui.buttons(canvas, area.cut_top(ROW), pages);

        // In a browser the list is also the way to open a replay file.
        let has_list = is_in_browser || self.has_matches;
        let mut last_row = vec![(Item::Matches, Label::new("Saved matches").enabled(has_list))];
        let extras = state.extras.iter().take(MOST_EXTRAS).enumerate();
        last_row.extend(extras.map(|(i, extra)| (Item::Extra(i), Label::new(&extra.label))));
        if !is_in_browser || state.is_guest {
            let way_out = if state.is_guest { "Leave" } else { "Quit" };
            last_row.push((Item::Quit, Label::new(way_out)));
        }
        played
            .or(page)
            .or(ui.buttons(canvas, area.cut_bottom(ROW), last_row))
    }

    /// Play and Continue. Continue is the default whenever there is a match to continue.
    fn play_row(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, row: Rect) -> Option<Item> {
        let can_continue = self.to_continue.is_some();
        let play = Label::new("Play");
        let resume = Label::new("Continue").shortcut(Key::Char('c'));
        let buttons = if can_continue {
            [(Item::Play, play), (Item::Continue, resume.urgent())]
        } else {
            let resume = resume.enabled(false);
            [(Item::Play, play.urgent()), (Item::Continue, resume)]
        };
        let pressed = ui.buttons(canvas, row, buttons);
        if can_continue {
            ui.focus_by_default();
            if !self.could_continue {
                ui.take_focus();
            }
        }
        self.could_continue = can_continue;
        pressed
    }

    fn choose(&mut self, item: Item, stage: &mut Stage) {
        match item {
            Item::Play => {
                let saved = stage.state.new_match();
                stage.push(Play::new(saved));
            }
            Item::Continue => {
                if let Some(saved) = &self.to_continue {
                    let resumed = stage.state.saves.resume(saved);
                    stage.push(Play::new(resumed));
                }
            }
            Item::Friends => stage.push(lobby(&stage.state)),
            Item::SetUp => stage.push(SetUp),
            Item::Help => stage.push(Help::default()),
            Item::Options => stage.push(options()),
            Item::Statistics => {
                let results = stage.state.saves.results();
                stage.push(Statistics(results));
            }
            Item::Matches => stage.push(MatchList::default()),
            Item::Extra(number) => {
                let app = (stage.state.extras[number].open)();
                stage.push_app(app);
            }
            Item::Quit => leave(stage),
        }
    }
}

/// Bots that play on and on, in silence.
struct Backdrop {
    bots: Session,
    tableau: Tableau,
}

impl Backdrop {
    fn new(seed: u64) -> Self {
        let mut tableau = Tableau::new(BOTS, Seat(0));
        tableau.showing = Showing::Nobody;
        Self {
            bots: bots_alone(seed),
            tableau,
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, shared: &Shared) {
        let preferences = frame.preferences();
        self.tableau
            .dress(&shared.looks, preferences, shared.settings.sorting);
        if !self.tableau.table.is_moving() && !preferences.reduced_motion {
            match self.bots.think() {
                Some((seat, action)) => _ = self.bots.act(seat, action),
                None => self.bots = bots_alone(self.bots.round().setup().seed().wrapping_add(1)),
            }
        }
        let news = self.bots.news();
        let game = self.bots.game();
        self.tableau.announce(game, game.round(), &news);
        self.tableau.take_sounds();
        self.tableau.update(&Input::new(), frame.dt, |_| false);
        let canvas = &mut frame.canvas;
        self.tableau.draw(canvas, game, game.round(), None);
        canvas.fill(canvas.rect(), Color::INK.with_alpha(70));
        frame.keep_pace(self.tableau.pace() | Pace::busy_if(!preferences.reduced_motion));
    }
}

fn bots_alone(seed: u64) -> Session {
    let setup = Setup::new(BOTS, seed).expect("three may play");
    Session::unnamed(Match::new(&setup, 0, Level::Normal))
}
