//! Watching a recorded match.

use super::{
    looks::draw_prompt,
    seating::PROMPT,
    stage::{Showing, Stage},
};
use crate::{
    games::uno::{
        Match, Round, Seat,
        session::ends_action,
        settings::{Settings, Speed},
    },
    prelude::*,
};
use std::time::Duration;

/// A match played back from its events, as an [`App`]. It rests at the end, and quits on Escape.
/// In a round that people have yet to finish, it shows no more than the table would.
pub struct ReplayScreen {
    game: Match,
    /// The round being shown, as far as it has got.
    number: usize,
    round: Round,
    stage: Stage,
    settings: Settings,
    ui: Option<Ui>,
    paused: bool,
    shows_hands: bool,
}

impl ReplayScreen {
    /// Shows `game` from its first deal, from the first person's seat.
    pub fn new(game: Match) -> Self {
        let stage = Stage::new(
            game.players().len(),
            game.humans().next().unwrap_or(Seat(0)),
        );
        let round = Round::shuffled(game.round().setup(), 0);
        Self {
            game,
            number: 0,
            round,
            stage,
            settings: Settings::default(),
            ui: Some(Ui::new()),
            paused: false,
            shows_hands: false,
        }
    }

    /// Leaves out the buttons, for a recording.
    pub fn without_controls(self) -> Self {
        Self { ui: None, ..self }
    }

    pub(super) fn with_settings(self, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            ..self
        }
    }

    fn has_next_round(&self) -> bool {
        self.number + 1 < self.game.rounds().len()
    }

    fn has_more(&self) -> bool {
        self.has_next_round()
            || self.round.events().len() < self.game.rounds()[self.number].events().len()
    }

    /// Whether the round being shown is one that people may still play on.
    fn is_live(&self) -> bool {
        self.game.rounds()[self.number].winner().is_none() && self.game.humans().next().is_some()
    }

    fn choose_hands(&mut self) {
        self.stage.showing = if self.is_live() && self.game.is_shared() {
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
        let is_call = matches!(rest.first(), Some(crate::games::uno::Event::Called { .. }));
        let batch = &rest[..rest
            .iter()
            .position(|&event| is_call || ends_action(event))
            .map_or(rest.len(), |at| at + 1)];
        batch.iter().for_each(|&event| {
            self.round
                .restore(event)
                .expect("a match holds only events that fold")
        });
        self.stage
            .announce(&self.game, &self.round, batch, &self.settings);
        if self.round.winner().is_some() {
            self.stage.table.hold(Duration::from_millis(2500));
        }
    }

    fn controls(&mut self, ui: &mut Ui, canvas: &mut Canvas<'_>) -> Pace {
        let right = |row: i32| Rect::new(256, 99 + 15 * row, 62, 13);
        let more = self.has_more();
        let pause = Label::new(if self.paused { "Play" } else { "Pause" }).id("pause");
        self.paused ^= ui.button(canvas, right(0), pause.shortcut(Key::Space).enabled(more));
        let one_move = Label::new("One move").shortcut(Key::Char('m'));
        if ui.button(canvas, right(1), one_move.enabled(more)) {
            self.paused = true;
            self.step();
        }
        let speed = Speed::OPTIONS
            .iter()
            .position(|&(speed, _)| speed == self.settings.speed)
            .unwrap_or(0);
        let faster = Label::new(Speed::OPTIONS[speed].1).id("speed");
        if ui.button(canvas, right(2), faster.shortcut(Key::Char('s'))) {
            self.settings.speed = Speed::OPTIONS[(speed + 1) % Speed::OPTIONS.len()].0;
        }
        let leaves = ui.button(canvas, right(3), Label::new("Close").shortcut(Key::Escape));
        let hands = Label::new(if self.shows_hands {
            "Hide hands"
        } else {
            "Show hands"
        });
        let hands = hands.shortcut(Key::Char('h')).enabled(!self.is_live());
        self.shows_hands ^= ui.button(canvas, Rect::new(2, 99, 62, 13), hands);
        let mut number = self.number;
        let rounds: Vec<_> = (0..self.game.rounds().len())
            .map(|n| (n, format!("Round {}", n + 1)))
            .collect();
        if ui.choice(canvas, Rect::new(2, 114, 62, 13), "", &rounds, &mut number) {
            self.start_round(number);
            self.step();
        }
        ui.end(canvas);
        if leaves { Pace::Quit } else { ui.pace() }
    }
}

impl App for ReplayScreen {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if self.has_more()
            && !self.paused
            && (self.round.events().is_empty() || !self.stage.table.is_moving())
        {
            self.step();
        }
        self.choose_hands();
        self.stage.show(&self.round, &self.settings);
        self.stage.play_sounds(frame, &self.settings);
        self.stage.update(&Input::new(), frame.dt, |_| false);
        let rounds = self.game.rounds()[..self.number]
            .iter()
            .chain([&self.round]);
        let wins = rounds
            .filter_map(Round::winner)
            .filter(|&(seat, _)| seat == self.stage.viewer);
        let score = wins.fold(0_u32, |total, (_, points)| total.saturating_add(points));
        self.stage
            .draw(&mut frame.canvas, &self.game, &self.round, Some(score));
        draw_prompt(&mut frame.canvas, PROMPT, &self.stage.caption, "panel");
        let mut pace = self.stage.pace();
        if let Some(mut ui) = self.ui.take() {
            ui.begin(frame.input, frame.dt);
            pace = pace | self.controls(&mut ui, &mut frame.canvas);
            self.ui = Some(ui);
        }
        pace | Pace::busy_if(self.has_more() && !self.paused)
    }
}
