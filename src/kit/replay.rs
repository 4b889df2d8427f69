//! Watching a recorded match.

use super::{Context, Playable, board::Board, design::Design, sitting::Beat, words::Names};
use crate::{
    LoadError,
    app::{Scene, Stage},
    prelude::*,
    rules::{Match, Record, Seat},
    text::escape,
};
use std::{collections::VecDeque, rc::Rc, time::Duration};

const AFTER_A_MOVE: Duration = Duration::from_millis(350);
const AFTER_A_ROUND: Duration = Duration::from_millis(2500);

/// A recorded match, played again an action at a time.
pub(super) struct Rerun<R: Playable> {
    pub game: Match<R>,
    pub names: Names,
    /// The actions still to come, round by round.
    rounds: VecDeque<VecDeque<(Seat, R::Action)>>,
    /// Whether the match was played to its end, so that no hand is a secret any more.
    pub is_finished: bool,
}

pub(super) enum Next<R: Playable> {
    Action(Vec<Beat<R>>),
    Deal,
    End,
}

impl<R: Playable> Rerun<R> {
    pub fn new(record: &Record<R::Options>) -> Result<Self, LoadError> {
        let whole: Match<R> = record.replay(record.options.clone())?;
        let rounds = whole.log().into_iter().flatten();
        Ok(Self {
            game: Match::new(whole.setup().clone()).map_err(LoadError::invalid)?,
            names: Names::new(&record.players),
            rounds: rounds
                .map(|round| round.iter().copied().collect())
                .collect(),
            is_finished: whole.winners().is_some(),
        })
    }

    /// Runs to the end, and returns what was told of the last round.
    pub fn into_last_moves(mut self) -> Vec<String> {
        let mut moves = Vec::new();
        loop {
            match self.next() {
                Next::Action(beats) => {
                    let told = |beat: &Beat<R>| beat.sentences(&self.names, self.names.only_person);
                    moves.extend(beats.iter().flat_map(told));
                }
                Next::Deal => moves.clear(),
                Next::End => return moves,
            }
        }
    }

    pub fn has_more(&self) -> bool {
        self.rounds.len() > 1 || self.rounds.iter().any(|round| !round.is_empty())
    }

    pub fn next(&mut self) -> Next<R> {
        if let Some((seat, act)) = self.rounds.front_mut().and_then(VecDeque::pop_front) {
            let steps = self.game.apply(seat, act).unwrap_or_default();
            return Next::Action(Beat::of((seat, act), steps).collect());
        }
        self.rounds.pop_front();
        if !self.rounds.is_empty() && self.game.deal_next() {
            return Next::Deal;
        }
        self.rounds.clear();
        Next::End
    }
}

pub(super) struct Replay<R: Playable> {
    rerun: Rerun<R>,
    board: Board<R>,
    beats: VecDeque<Beat<R>>,
    caption: String,
    is_paused: bool,
}

impl<R: Playable> Replay<R> {
    pub fn new(design: &Rc<Design<R>>, record: &Record<R::Options>) -> Result<Self, LoadError> {
        let rerun = Rerun::<R>::new(record)?;
        // An unfinished match shows no more than the table would.
        let first = rerun.is_finished.then_some(Seat(0));
        let viewer = rerun.names.only_person.or(first);
        let mut board = Board::new(design, rerun.game.view(viewer), viewer.unwrap_or(Seat(0)));
        board.deal(rerun.game.view(viewer));
        Ok(Self {
            rerun,
            board,
            beats: VecDeque::new(),
            caption: String::new(),
            is_paused: false,
        })
    }

    fn has_more(&self) -> bool {
        !self.beats.is_empty() || self.rerun.has_more()
    }

    fn step(&mut self, frame: &mut Frame<'_>) {
        let viewer = self.board.view.seat();
        if self.beats.is_empty() {
            match self.rerun.next() {
                Next::Action(beats) => self.beats.extend(beats),
                Next::Deal => return self.board.deal(self.rerun.game.view(viewer)),
                Next::End => return,
            }
        }
        let Some(beat) = self.beats.pop_front() else {
            return;
        };
        let names = &self.rerun.names;
        let view = beat.step.view(viewer);
        let verdict = view
            .outcome()
            .map(|outcome| names.verdict(&outcome.winners, "round"));
        let hold = if verdict.is_some() {
            AFTER_A_ROUND
        } else {
            AFTER_A_MOVE
        };
        if let Some(words) = verdict.or(beat.sentences(names, viewer).pop()) {
            self.caption = escape(&words);
        }
        self.board.show(view);
        self.board.table.hold(hold);
        frame.play(Sound::play());
    }

    fn next_seat(&mut self) {
        let seat = self.board.bottom().after(1, self.board.view.seats());
        self.beats.clear();
        self.board.turn_to(seat, self.rerun.game.view(Some(seat)));
    }
}

impl<R: Playable> Scene<Context<R>> for Replay<R> {
    fn update(&mut self, frame: &mut Frame<'_>, _stage: &mut Stage<Context<R>>) {
        frame.preferences().apply_to(&mut self.board.table);
        self.board.table.update(&Input::new(), frame.dt, |_| false);
        if !self.is_paused && self.has_more() && !self.board.table.is_moving() {
            self.step(frame);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.board.draw(frame, &self.rerun.names);
        let canvas = &mut frame.canvas;
        let is_solo = self.board.view.seats() == 1;
        if !is_solo {
            self.board.draw_prompt(canvas, &self.caption, "panel");
        }
        let has_more = self.has_more();
        let pause = Label::new(if self.is_paused { "Play" } else { "Pause" }).id("pause");
        let buttons = [
            pause.shortcut(Key::Space).enabled(has_more),
            Label::new("One move")
                .shortcut(Key::Char('m'))
                .enabled(has_more),
            Label::new("Next seat").enabled(self.rerun.is_finished && !is_solo),
            Label::new("Close").shortcut(Key::Escape),
        ];
        let pressed = if is_solo {
            stage
                .ui
                .buttons(canvas, Rect::new(40, 185, 240, 13), buttons)
        } else {
            stage.ui.menu(canvas, Rect::new(256, 96, 62, 64), buttons)
        };
        match pressed {
            Some("pause") => self.is_paused = !self.is_paused,
            Some("One move") => {
                self.is_paused = true;
                self.step(frame);
            }
            Some("Next seat") => self.next_seat(),
            Some(_) => stage.pop(),
            None if stage.ui.is_dismissed() => stage.pop(),
            None => {}
        }
        frame.keep_pace(Pace::busy_if(has_more && !self.is_paused));
    }
}
