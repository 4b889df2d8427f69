//! Watching a recorded match, on the game's own table.

use super::widgets::ROW;
use crate::{
    app::{Scene, Speed, Stage},
    input::InputEvent,
    kit::{
        Change, Context, FullMatch, Looks, Standings, TableScene,
        matches::{Holder, LiveMatch},
    },
    prelude::*,
    rules::{Rules, Seat},
};
use std::time::Duration;

/// How long the end of a round shows, once the table is still.
const ROUND_END: Duration = Duration::from_millis(1500);
const RESULT: Rect = Rect::new(66, 76, 188, 40);
/// With more seats than this, their plates leave no room for Next seat.
const MOST_TO_TURN: usize = 4;

/// Shows `full` from its first deal.
pub(super) fn watch<R: Rules>(full: FullMatch<R>, stage: &mut Stage<Context<R>>) {
    let replay = Replay::new(full, &stage.state);
    stage.push(replay);
}

/// Opens a replay file that was dropped or picked in this frame.
pub(super) fn watch_dropped<R: Rules>(input: &Input, stage: &mut Stage<Context<R>>) {
    for event in input.events() {
        if let InputEvent::File { name, bytes } = event {
            match stage.state.design.format.read(bytes) {
                Ok(full) => return watch(full, stage),
                Err(error) => stage.notify(format!("Cannot open {}", error.in_file(name))),
            }
        }
    }
}

/// What a replay's buttons ask for.
#[derive(Clone, Copy)]
enum Press {
    OneMove,
    NextSeat,
    GoTo(usize),
    Close,
}

/// How far a replay has got, for its buttons.
struct Progress {
    round: usize,
    rounds: usize,
    seats: usize,
    has_more: bool,
    /// Whether people may still play on in this round, so that its hands are secrets.
    is_live: bool,
}

/// Where a replay's buttons are.
struct Layout {
    pause: Rect,
    one_move: Rect,
    speed: Rect,
    close: Rect,
    hands: Option<Rect>,
    round: Option<Rect>,
    next_seat: Option<Rect>,
}

impl Layout {
    /// On both sides of the hand, or all in one `row`.
    fn new(row: Option<Rect>, progress: &Progress) -> Self {
        let (has_hands, has_rounds) = (progress.seats > 1, progress.rounds > 1);
        let Some(row) = row else {
            let [pause, one_move, speed, close] = Rect::new(256, 99, 62, 58).rows(2);
            let left = |y| Rect::new(2, y, 62, ROW);
            return Self {
                pause,
                one_move,
                speed,
                close,
                hands: Some(left(99)),
                round: Some(left(114)),
                next_seat: (progress.seats <= MOST_TO_TURN).then(|| left(84)),
            };
        };
        let count = 4 + usize::from(has_hands) + usize::from(has_rounds);
        let cell = |place| row.column(place, count, 2);
        Self {
            pause: cell(0),
            one_move: cell(1),
            speed: cell(2),
            hands: has_hands.then(|| cell(3)),
            round: has_rounds.then(|| cell(count - 2)),
            close: cell(count - 1),
            next_seat: None,
        }
    }
}

/// What the viewer has chosen, which lasts only as long as the replay.
#[derive(Default)]
struct Controls {
    speed: Option<Speed>,
    is_paused: bool,
    shows_hands: bool,
}

impl Controls {
    fn show(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        layout: &Layout,
        progress: &Progress,
    ) -> Option<Press> {
        let speed = self.speed.unwrap_or(frame.preferences().speed);
        let canvas = &mut frame.canvas;
        let mut pressed = None;
        let label = Label::new(if self.is_paused { "Play" } else { "Pause" }).id("pause");
        let label = label.shortcut(Key::Space).enabled(progress.has_more);
        self.is_paused ^= ui.button(canvas, layout.pause, label);
        let label = Label::new("One move").shortcut(Key::Char('m'));
        if ui.button(canvas, layout.one_move, label.enabled(progress.has_more)) {
            self.is_paused = true;
            pressed = Some(Press::OneMove);
        }
        let speeds = Speed::NAMED;
        let place = speeds
            .iter()
            .position(|&(other, _)| other == speed)
            .unwrap_or(0);
        let label = Label::new(speeds[place].1).id("speed");
        if ui.button(canvas, layout.speed, label.shortcut(Key::Char('s'))) {
            self.speed = Some(speeds[(place + 1) % speeds.len()].0);
        }
        if ui.button(
            canvas,
            layout.close,
            Label::new("Close").shortcut(Key::Escape),
        ) {
            pressed = Some(Press::Close);
        }
        pressed.or(self.show_view_controls(canvas, ui, layout, progress))
    }

    /// The widgets for the hands, the round and the seat.
    fn show_view_controls(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        layout: &Layout,
        progress: &Progress,
    ) -> Option<Press> {
        if let Some(rect) = layout.hands {
            let text = if self.shows_hands {
                "Hide hands"
            } else {
                "Show hands"
            };
            let label = Label::new(text).shortcut(Key::Char('h'));
            self.shows_hands ^= ui.button(canvas, rect, label.enabled(!progress.is_live));
        }
        let mut round = progress.round;
        if let Some(rect) = layout.round {
            let named = |number: usize| (number, format!("Round {}", number + 1));
            let rounds: Vec<_> = (0..progress.rounds).map(named).collect();
            ui.choice(canvas, rect, "", &rounds, &mut round);
        }
        let label = Label::new("Next seat").enabled(!progress.is_live);
        if layout
            .next_seat
            .is_some_and(|rect| ui.button(canvas, rect, label))
        {
            return Some(Press::NextSeat);
        }
        (round != progress.round).then_some(Press::GoTo(round))
    }
}

/// A match played back. It rests at the end. In a round that people have yet to finish, it shows no
/// more than the table would.
pub(in crate::kit) struct Replay<R: Rules> {
    live: LiveMatch<R>,
    table: Box<dyn TableScene<R>>,
    controls: Controls,
    pub has_buttons: bool,
    /// The seat that the viewer has turned to.
    seat: Seat,
    /// How long the table has been still at the end of a round.
    rested: Duration,
}

impl<R: Rules> Scene<Context<R>> for Replay<R> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let preferences = frame.preferences();
        let mut own = preferences;
        own.speed = self.controls.speed.unwrap_or(own.speed);
        frame.set_preferences(own);
        self.play(frame, stage);
        frame.set_preferences(preferences);

        let progress = self.progress();
        if !progress.has_more && self.table.is_still() {
            draw_result(&mut frame.canvas, &stage.state, &self.live.standings());
        }
        let layout = Layout::new(self.table.replay_row(), &progress);
        let pressed = self
            .has_buttons
            .then(|| self.controls.show(frame, &mut stage.ui, &layout, &progress));
        match (pressed.flatten(), &mut self.live.holder) {
            (Some(Press::Close), _) => stage.pop(),
            (Some(Press::NextSeat), _) => self.seat = self.seat.after(1, progress.seats),
            (Some(Press::OneMove), _) => _ = self.live.rerun_on(),
            (Some(Press::GoTo(round)), Holder::Record(rerun)) => rerun.go_to(round),
            _ => {}
        }
        let is_running = progress.has_more && !self.controls.is_paused;
        frame.keep_pace(Pace::busy_if(is_running || self.live.has_unshown()));
    }
}

impl<R: Rules> Replay<R> {
    pub fn new(full: FullMatch<R>, context: &Context<R>) -> Self {
        let live = LiveMatch::rerun(&context.design, full, 0);
        Self {
            table: (context.make_table)(&context.situation(&live, None)),
            seat: live.bottom,
            live,
            controls: Controls::default(),
            has_buttons: true,
            rested: Duration::ZERO,
        }
    }

    fn progress(&self) -> Progress {
        let Holder::Record(rerun) = &self.live.holder else {
            unreachable!("a replay holds a record");
        };
        Progress {
            round: rerun.round,
            rounds: rerun.rounds(),
            seats: self.live.view.seats(),
            has_more: rerun.has_more(),
            is_live: rerun.is_live(),
        }
    }

    /// Moves the match and the table on, and draws the table.
    fn play(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let context = &stage.state;
        if self.is_time_for_a_move(frame) {
            self.live.rerun_on();
        }
        let mut change = self.choose_eyes();
        loop {
            if let Some(change) = &change {
                self.table
                    .show(change, &context.situation(&self.live, None), frame);
            }
            let is_due = self.live.is_urgent() || self.table.is_ready();
            change = is_due.then(|| self.live.next_change()).flatten();
            if change.is_none() {
                break;
            }
        }
        let now = context.situation(&self.live, None);
        self.table
            .update(&now, &mut frame.with_input(&Input::new()));
        self.table.draw(&now, frame, &mut stage.ui);
    }

    fn is_time_for_a_move(&mut self, frame: &Frame<'_>) -> bool {
        if self.controls.is_paused || self.live.has_unshown() || !self.table.is_still() {
            self.rested = Duration::ZERO;
            return false;
        }
        self.rested += frame.dt.mul_f32(frame.preferences().speed.factor());
        self.live.view.outcome().is_none() || self.rested >= ROUND_END
    }

    /// Looks as the viewer has chosen to, as far as that gives no hand away.
    fn choose_eyes(&mut self) -> Option<Change<R>> {
        let is_live = self.progress().is_live;
        let live = &mut self.live;
        let first_person = live.names.people().next().unwrap_or(Seat(0));
        let (bottom, viewer) = match is_live {
            true => (first_person, live.names.you()),
            false => (self.seat, Some(self.seat)),
        };
        let shows_hands = self.controls.shows_hands && !is_live;
        if (live.bottom, live.viewer(), live.shows_hands) == (bottom, viewer, shows_hands) {
            return None;
        }
        (live.bottom, live.shows_hands) = (bottom, shows_hands);
        Some(live.look(viewer))
    }
}

/// Says how the match ended, if it did.
fn draw_result<R: Rules>(canvas: &mut Canvas<'_>, context: &Context<R>, standings: &Standings) {
    let Some(winners) = &standings.winners else {
        return;
    };
    let verdict = standings.names.verdict(winners, "match");
    let totals = context.shell.about.has_points.then(|| standings.in_words());
    draw_banner(
        canvas,
        &context.shell.looks,
        &verdict,
        &totals.unwrap_or_default(),
    );
}

fn draw_banner(canvas: &mut Canvas<'_>, looks: &Looks, headline: &str, rest: &str) {
    let style = looks.theme.style().centered();
    let height = match rest {
        "" => 15,
        _ => style.height(rest, RESULT.w - 8) + 19,
    };
    let panel = Rect::around(RESULT.center(), (RESULT.w, height));
    looks.theme.draw_frame(canvas, "panel-lit", panel);
    let mut area = panel.inset(4);
    canvas.text_in(headline, area.cut_top(7), style.color(looks.theme.accent));
    area.cut_top(4);
    canvas.paragraph(rest, area, style);
}
