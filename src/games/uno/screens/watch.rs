//! Watching a recorded match.

use super::{
    looks::{Looks, draw_prompt},
    places::PROMPT,
    shared::Stage,
    tableau::{Showing, Tableau},
    widgets::ROW,
};
use crate::{
    app::{self, Scene, Scenes, Speed},
    games::uno::{Event as Happened, Match, Round, Seat, session::ends_action, settings::Sorting},
    input::InputEvent,
    prelude::*,
};
use std::{rc::Rc, time::Duration};

/// How long the end of a round shows.
const ROUND_END: Duration = Duration::from_millis(2500);

/// A match played back from its events, as an [`App`]. It rests at the end, and quits on Escape.
/// In a round that people have yet to finish, it shows no more than the table would.
pub struct ReplayScreen(Scenes<Outfit>);

/// How a replay is shown.
struct Outfit {
    looks: Rc<Looks>,
    sorting: Sorting,
    has_controls: bool,
}

impl ReplayScreen {
    /// Shows `game` from its first deal, from the first person's seat.
    pub fn new(game: Match) -> Self {
        let outfit = Outfit {
            looks: Rc::default(),
            sorting: Sorting::default(),
            has_controls: true,
        };
        Self(Scenes::new(outfit, Replay::new(game)))
    }

    /// Shows the cards that `art` has, as [`LastCard::set_art`](super::LastCard::set_art) does.
    pub fn with_art(mut self, art: &Atlas) -> Self {
        Rc::make_mut(&mut self.0.stage_mut().state.looks).set_art(art);
        self
    }

    /// Leaves out the buttons, for a recording.
    pub fn without_controls(mut self) -> Self {
        self.0.stage_mut().state.has_controls = false;
        self
    }
}

impl App for ReplayScreen {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.0.frame(frame)
    }
}

/// Shows `game`, dressed as the rest of the game is.
pub fn watch(game: Match, stage: &mut Stage) {
    let shared = &stage.state;
    let outfit = Outfit {
        looks: shared.looks.clone(),
        sorting: shared.settings.sorting,
        has_controls: true,
    };
    let theme = shared.looks.theme.clone();
    stage.push_app(Scenes::new(outfit, Replay::new(game)).with_theme(theme));
}

/// Opens a replay file that was dropped or picked in this frame.
pub fn watch_dropped(input: &Input, stage: &mut Stage) {
    for event in input.events() {
        if let InputEvent::File { name, bytes } = event {
            match Match::from_replay(bytes) {
                Ok(game) => return watch(game, stage),
                Err(error) => stage.notify(format!("Cannot open {}", error.in_file(name))),
            }
        }
    }
}

struct Replay {
    game: Match,
    /// The round being shown, and that round as far as it has got.
    number: usize,
    round: Round,
    tableau: Tableau,
    /// The speed chosen here, which lasts only as long as the replay.
    speed: Option<Speed>,
    is_paused: bool,
    shows_hands: bool,
}

impl Scene<Outfit> for Replay {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut app::Stage<Outfit>) {
        let outfit = &stage.state;
        let mut preferences = frame.preferences();
        preferences.speed = self.speed.unwrap_or(preferences.speed);
        self.tableau
            .dress(&outfit.looks, preferences, outfit.sorting);
        let is_ready = self.round.events().is_empty() || !self.tableau.table.is_moving();
        if self.is_running() && is_ready {
            self.step();
        }
        self.choose_hands();
        self.tableau.show(&self.round);
        for sound in self.tableau.take_sounds() {
            frame.play(sound);
        }
        self.tableau.update(&Input::new(), frame.dt, |_| false);
        let canvas = &mut frame.canvas;
        let score = self.score_so_far();
        self.tableau
            .draw(canvas, &self.game, &self.round, Some(score));
        let theme = &outfit.looks.theme;
        draw_prompt(canvas, theme, PROMPT, &self.tableau.caption, "panel");
        if outfit.has_controls {
            self.transport(canvas, stage, preferences.speed);
            self.view_controls(canvas, &mut stage.ui);
        }
        frame.keep_pace(self.tableau.pace() | Pace::busy_if(self.is_running()));
    }
}

impl Replay {
    fn new(game: Match) -> Self {
        let viewer = game.humans().next().unwrap_or(Seat(0));
        Self {
            number: 0,
            round: Round::shuffled(game.round().setup(), 0),
            tableau: Tableau::new(game.players().len(), viewer),
            game,
            speed: None,
            is_paused: false,
            shows_hands: false,
        }
    }

    fn has_more(&self) -> bool {
        self.number + 1 < self.game.rounds().len()
            || self.round.events().len() < self.game.rounds()[self.number].events().len()
    }

    fn is_running(&self) -> bool {
        self.has_more() && !self.is_paused
    }

    /// Whether the round being shown is one that people may still play on.
    fn is_live(&self) -> bool {
        self.game.rounds()[self.number].winner().is_none() && self.game.humans().next().is_some()
    }

    fn score_so_far(&self) -> u32 {
        let rounds = self.game.rounds()[..self.number]
            .iter()
            .chain([&self.round]);
        let wins = rounds.filter_map(Round::winner);
        wins.filter(|&(seat, _)| seat == self.tableau.viewer)
            .fold(0, |total, (_, points)| total.saturating_add(points))
    }

    fn choose_hands(&mut self) {
        self.tableau.showing = if self.is_live() && self.game.is_shared() {
            Showing::Nobody
        } else if self.shows_hands && !self.is_live() {
            Showing::Everyone
        } else {
            Showing::Viewer
        };
    }

    fn start_round(&mut self, number: usize) {
        self.number = number;
        self.round = Round::shuffled(self.round.setup(), number);
    }

    /// Shows the events of one action.
    fn step(&mut self) {
        if self.round.winner().is_some() {
            self.start_round(self.number + 1);
        }
        self.choose_hands();
        let rest = &self.game.rounds()[self.number].events()[self.round.events().len()..];
        let is_call = matches!(rest.first(), Some(Happened::Called { .. }));
        let last = rest.iter().position(|&event| is_call || ends_action(event));
        let batch = &rest[..last.map_or(rest.len(), |at| at + 1)];
        for &event in batch {
            let restored = self.round.restore(event);
            restored.expect("a match holds only events that fold");
        }
        self.tableau.announce(&self.game, &self.round, batch);
        if self.round.winner().is_some() {
            self.tableau.table.hold(ROUND_END);
        }
    }

    /// The buttons on the right: pause, step, speed and close.
    fn transport(&mut self, canvas: &mut Canvas<'_>, stage: &mut app::Stage<Outfit>, speed: Speed) {
        let [pause, one_move, faster, close] = Rect::new(256, 99, 62, 58).rows(2);
        let ui = &mut stage.ui;
        let has_more = self.has_more();
        let label = Label::new(if self.is_paused { "Play" } else { "Pause" }).id("pause");
        self.is_paused ^= ui.button(canvas, pause, label.shortcut(Key::Space).enabled(has_more));
        let label = Label::new("One move").shortcut(Key::Char('m'));
        if ui.button(canvas, one_move, label.enabled(has_more)) {
            self.is_paused = true;
            self.step();
        }
        let speeds = Speed::NAMED;
        let place = speeds.iter().position(|&(other, _)| other == speed);
        let place = place.unwrap_or(0);
        let label = Label::new(speeds[place].1).id("speed");
        if ui.button(canvas, faster, label.shortcut(Key::Char('s'))) {
            self.speed = Some(speeds[(place + 1) % speeds.len()].0);
        }
        if ui.button(canvas, close, Label::new("Close").shortcut(Key::Escape)) {
            stage.pop();
        }
    }

    /// The widgets on the left: the hands and the round.
    fn view_controls(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui) {
        let text = if self.shows_hands {
            "Hide hands"
        } else {
            "Show hands"
        };
        let label = Label::new(text).shortcut(Key::Char('h'));
        let label = label.enabled(!self.is_live());
        self.shows_hands ^= ui.button(canvas, Rect::new(2, 99, 62, ROW), label);
        let mut number = self.number;
        let named = |n: usize| (n, format!("Round {}", n + 1));
        let rounds: Vec<_> = (0..self.game.rounds().len()).map(named).collect();
        if ui.choice(canvas, Rect::new(2, 114, 62, ROW), "", &rounds, &mut number) {
            self.start_round(number);
            self.step();
        }
    }
}
