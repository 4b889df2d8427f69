//! A match being played on a server. The desk catches up with it an update at a time.

use super::{
    Context, Lobby, Online, Part, Playable, Standings, Wish,
    desk::{Desk, Showing, Want},
    scores::celebrate,
    words::Names,
};
use crate::{
    app::{Scene, Stage},
    net::{Request, Update},
    prelude::*,
    rules::Seat,
};
use serde_json::Value;
use std::collections::VecDeque;

/// With more updates than this waiting, they are shown without their pauses.
const MOST_BEHIND: usize = 8;
const OPTION_ROW: i32 = 16;

/// The way into a room, dressed as the game is.
pub(super) fn lobby<R: Playable>(stage: &Stage<Context<R>>) -> Lobby<R, Context<R>> {
    let design = stage.state.design.clone();
    let lobby = Lobby::new(
        stage.saves.store().clone(),
        &design.cast,
        &design.backdrop,
        Visit::open,
    );
    let height = OPTION_ROW * design.option_rows.len() as i32;
    lobby.with_options(height, move |ui, canvas, mut area, value: &mut Value| {
        let mut options = serde_json::from_value(value.clone()).unwrap_or_default();
        for row in &design.option_rows {
            row(
                ui,
                canvas,
                area.cut_top(OPTION_ROW).cut_top(OPTION_ROW - 3),
                &mut options,
            );
        }
        *value = serde_json::to_value(options).unwrap_or_default();
    })
}

/// How far the player is with the end of a round.
#[derive(Clone, Copy, PartialEq)]
enum Interval {
    NotYet,
    Reading,
    Ready,
}

struct Visit<R: Playable> {
    online: Online<R>,
    number: u64,
    names: Names,
    desk: Desk<R>,
    unshown: VecDeque<Update<R>>,
    /// The turn that the view on the desk is for, if it offers anything.
    turn: Option<u64>,
    /// The text of the viewer's acts in this round.
    own: Vec<String>,
    /// Acts that wait for the answer to the one before.
    to_send: VecDeque<R::Action>,
    interval: Interval,
}

impl<R: Playable> Scene<Context<R>> for Visit<R> {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        match stage.result() {
            Some(Wish::NextRound | Wish::NewMatch) => {
                self.online.client().send(&Request::Ready);
                self.wait_for_the_others();
            }
            Some(Wish::Friends | Wish::Leave) => self.online.open_room(stage),
            _ => {}
        }
    }

    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.online.follow(frame, stage);
        if self.online.has_ended(self.number) {
            stage.state.online = None;
            return stage.pop();
        }
        if let Some(want) = self.desk.update(frame) {
            self.serve(want, stage);
        }
        self.catch_up(frame, stage);
        self.send_next();
        let is_over = self.desk.board.view.outcome().is_some() && self.unshown.is_empty();
        if is_over && self.desk.is_still() && self.interval != Interval::Ready {
            self.show_part(Part::Scores, stage);
            if std::mem::replace(&mut self.interval, Interval::Reading) == Interval::NotYet {
                celebrate(frame, stage, self.desk.viewer().into_iter());
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            self.online.follow(frame, stage);
        }
        self.desk.draw(frame, &self.names);
        let tools = stage.state.design.tools;
        let [say, menu] = if tools.h > tools.w {
            tools.rows(2)
        } else {
            tools.columns(4)
        };
        self.online.draw_over_table(frame, stage, Some(say));
        if frame.is_covered() {
            return;
        }
        let (canvas, ui) = (&mut frame.canvas, &mut stage.ui);
        let pauses = ui.button(canvas, menu, Label::new("{:menu}").shortcut(Key::Char('p')));
        let done_in_a_row = |verb: &str| {
            let latest = self.own.iter().rev();
            latest
                .take_while(|act| act.split(' ').next() == Some(verb))
                .count()
        };
        let want = self.desk.controls(canvas, ui, done_in_a_row);
        if let Some(want) = want.or(pauses.then_some(Want::Open(Part::Pause))) {
            self.serve(want, stage);
        }
        frame.keep_pace(Pace::busy_if(!self.unshown.is_empty()));
    }
}

impl<R: Playable> Visit<R> {
    fn open(online: Online<R>, stage: &mut Stage<Context<R>>) {
        let client = online.client();
        let seating = client.room().and_then(|room| room.seating.as_ref());
        let Some((update, seating)) = client.latest().zip(seating) else {
            return;
        };
        let seat = update.view.seat();
        stage.state.online = Some(online.clone());
        stage.push(Self {
            online: online.clone(),
            number: update.number,
            names: Names::seated(seating, seat),
            desk: Desk::new(
                &stage.state.design,
                update.view.clone(),
                seat.unwrap_or(Seat(0)),
            ),
            unshown: VecDeque::new(),
            turn: None,
            own: Vec::new(),
            to_send: VecDeque::new(),
            interval: Interval::NotYet,
        });
    }

    fn wait_for_the_others(&mut self) {
        self.interval = Interval::Ready;
        self.desk.caption = "Waiting for the others".into();
    }

    fn serve(&mut self, want: Want<R::Action>, stage: &mut Stage<Context<R>>) {
        match want {
            Want::Acts(acts) => {
                self.to_send = acts.into();
                self.send_next();
            }
            Want::Open(part) => self.show_part(part, stage),
            Want::Undo => {}
        }
    }

    /// Sends an act that is waiting, and offers the desk its turn if there is none.
    fn send_next(&mut self) {
        let mut client = self.online.client();
        if !client.is_awaiting_answer() {
            let legal = client
                .latest()
                .map(|update| update.view.legal())
                .unwrap_or_default();
            match self.to_send.pop_front().filter(|act| legal.contains(act)) {
                Some(act) => client.act(&act),
                None => self.to_send.clear(),
            }
        }
        let turn = client.latest().map(|update| update.turn);
        self.desk.offer(client.may_act() && self.turn == turn);
    }

    fn catch_up(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.unshown
            .extend(std::iter::from_fn(|| self.online.client().next_update()));
        while let Some(next) = self.unshown.front() {
            let is_own = next
                .moved
                .as_ref()
                .is_some_and(|moved| Some(moved.seat) == self.desk.viewer());
            let is_race = self
                .unshown
                .back()
                .is_some_and(|update| update.race.is_some());
            let is_urgent = is_own || is_race || next.fresh || self.unshown.len() > MOST_BEHIND;
            let Some(update) = self
                .unshown
                .pop_front_if(|_| is_urgent || self.desk.is_still())
            else {
                return;
            };
            self.turn = (!update.legal.is_empty()).then_some(update.turn);
            if update.fresh {
                self.begin(update, frame, stage);
            } else {
                self.show(update, frame, &mut stage.state);
            }
        }
    }

    /// Shows a new deal, or the match as it stands after a break in the line.
    fn begin(&mut self, update: Update<R>, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.own = update.own;
        self.interval = Interval::NotYet;
        self.desk.start_afresh();
        if update.view.outcome().is_some() && self.online.client().is_ready() {
            self.wait_for_the_others();
        }
        if update.view.moves() > 0 {
            return self.desk.board.show(update.view);
        }
        stage.effects.clear();
        stage.state.moves.clear();
        self.desk.deal(update.view);
        frame.play(Sound::deal());
    }

    fn show(&mut self, update: Update<R>, frame: &mut Frame<'_>, context: &mut Context<R>) {
        let told = update
            .moved
            .as_ref()
            .and_then(|moved| Some((moved.seat, moved.action.as_ref()?)));
        if let Some((_, act)) = told.filter(|(seat, _)| Some(*seat) == self.desk.viewer()) {
            self.own.push(act.clone());
        }
        let step = Showing {
            sentences: self.names.tell(&update),
            moved: told.map(|(seat, act)| (seat, act.contains(' '))),
            is_news: !update.lines.is_empty(),
            view: update.view,
        };
        self.desk.show(step, frame, &mut context.moves);
    }

    fn show_part(&self, part: Part, stage: &mut Stage<Context<R>>) {
        if let Some(seating) = self
            .online
            .client()
            .room()
            .and_then(|room| room.seating.as_ref())
        {
            stage.state.standings = Standings::seen(&self.desk.board.view, seating);
        }
        Context::open(stage, part);
    }
}
