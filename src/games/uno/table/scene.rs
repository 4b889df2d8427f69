//! Last Card's table as the shell runs it: what it shows.

use super::{
    CardArt,
    controls::HINT,
    dialogs::{ChallengedHand, Dialog},
    marks::{aim_cursor, mark_cards},
    prompt::Prompt,
    situation::Now,
    tableau::Tableau,
};
use crate::{
    app::Timer,
    games::uno::{Action, Event as Happened, Round, design::SORTING, sentences::news},
    kit::{Change, ChangeKind, Intent, Situation, TableScene},
    prelude::*,
};

pub struct LastCardTable {
    pub(super) tableau: Tableau,
    pub(super) dialog: Option<Dialog>,
    /// Why the last thing tried was refused, and until when that shows.
    pub(super) refusal: Option<(String, Timer)>,
    /// While it runs, an Enter is taken to be a call that came too late, and does nothing.
    pub(super) late_enter: Timer,
    pub(super) is_dealing: bool,
    /// What the keyboard's cursor was put on the likeliest move for, since the last change.
    aimed: Option<Aim>,
}

#[derive(PartialEq)]
struct Aim {
    hinted: Option<Action>,
}

impl TableScene<Round> for LastCardTable {
    fn show(&mut self, change: &Change<Round>, now: &Situation<'_, Round>, frame: &mut Frame<'_>) {
        self.dress(now, frame);
        let view = &change.view;
        self.dialog.take_if(|dialog| !dialog.holds_in(view));
        self.aimed = None;
        if now.bottom() != self.tableau.viewer {
            self.tableau.turn_to(now.bottom(), view);
        }
        if change.kind == ChangeKind::Look {
            if let Some(latest) = now.moves().last().filter(|_| now.is_online()) {
                self.tableau.caption.clone_from(latest);
            }
            return self.tableau.show(view);
        }
        // A move cannot be shown on a deal that is still going on.
        if std::mem::replace(&mut self.is_dealing, change.kind == ChangeKind::Deal) {
            self.tableau.skip();
        }
        let news = news(change);
        self.tableau.announce(view, now.names(), news);
        self.refusal = None;
        if news
            .iter()
            .any(|event| matches!(event, Happened::Called { .. }))
        {
            self.late_enter = Timer::default();
        }
        if let Some(hand) =
            ChallengedHand::among(news, view, now.names()).filter(|_| !now.is_replay())
        {
            self.dialog = Some(Dialog::Challenged(hand));
        }
    }

    fn update(
        &mut self,
        now: &Situation<'_, Round>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<Action>> {
        self.dress(now, frame);
        self.tableau.show(now.view());
        self.read_presses(self.now(now), frame)
    }

    fn draw(
        &mut self,
        shell: &Situation<'_, Round>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<Action>> {
        self.dress(shell, frame);
        self.tableau.show(shell.view());
        if frame.is_covered() {
            self.update_table(self.now(shell), frame);
        }
        self.refusal.take_if(|(_, timer)| timer.is_done(frame));
        let now = self.now(shell);
        self.draw_table(now, frame, ui);
        for sound in self.tableau.take_sounds() {
            frame.play(sound);
        }
        let has_move_to_make = !shell.is_covered() && now.forced_action().is_some();
        frame.keep_pace(self.tableau.pace() | Pace::busy_if(self.is_dealing || has_move_to_make));
        match self.dialog {
            _ if shell.is_covered() || shell.is_replay() => None,
            Some(_) => self.run_dialog(now, frame, ui),
            None => self.run_controls(now, frame, ui),
        }
    }

    fn is_still(&self) -> bool {
        !self.tableau.table.is_moving()
    }

    /// Each action is one step, and a server paces the bots, so nothing needs to wait.
    fn is_ready(&self) -> bool {
        true
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    fn place_to_say(&self) -> Option<Rect> {
        Some(HINT).filter(|_| self.tableau.table.lifted().is_none())
    }
}

impl LastCardTable {
    pub fn new(cards: &CardArt, now: &Situation<'_, Round>) -> Self {
        let mut tableau = Tableau::new(cards, now.view().seats(), now.bottom());
        tableau.table.set_colors(now.looks().marks);
        tableau.has_plates = now.offers().plates;
        tableau.recall_caption(now.view(), now.names());
        Self {
            tableau,
            dialog: None,
            refusal: None,
            late_enter: Timer::default(),
            is_dealing: false,
            aimed: None,
        }
    }

    fn now<'a>(&self, shell: &'a Situation<'a, Round>) -> Now<'a> {
        Now {
            shell,
            is_dealing: self.is_dealing,
        }
    }

    fn dress(&mut self, now: &Situation<'_, Round>, frame: &Frame<'_>) {
        self.tableau
            .dress(frame.preferences(), now.preference(SORTING));
    }

    fn draw_table(&mut self, now: Now<'_>, frame: &mut Frame<'_>, ui: &mut Ui) {
        let aim = Some(Aim {
            hinted: now.shell.hinted(),
        });
        if self.aimed != aim && !now.is_hand_hidden() && !now.is_dealing {
            aim_cursor(&mut self.tableau, now);
            self.aimed = aim;
        }
        if self.dialog.as_ref().is_some_and(Dialog::needs_hand) {
            self.tableau.table.set_looks(|_, _| Look::PLAIN);
        } else {
            mark_cards(&mut self.tableau, now);
        }
        let canvas = &mut frame.canvas;
        let score = now.shell.view().totals()[now.viewer().index()];
        self.tableau.draw(
            canvas,
            now.shell.looks(),
            now.round(),
            now.names(),
            Some(score),
        );

        let prompt = Prompt {
            now,
            tableau: &self.tableau,
            refusal: self.refusal.as_ref().map(|(text, _)| text.as_str()),
            is_touch: frame.input.is_touch(),
        };
        prompt.draw(canvas, ui);
        let table = &mut self.tableau.table;
        if let Some(carried) = table.carried().and_then(|card| table.place_of(card)) {
            table.draw(&mut canvas.clipped(carried.rect.inset(1)));
        }
    }
}
