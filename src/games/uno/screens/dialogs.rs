//! What can come up over the table. The game waits while one is open.

use super::{
    Next, Shared, columns, help,
    looks::illustrated,
    looks::{Mood, badge, portrait},
    menus,
    play::Hint,
    play::Play,
    prompt::call_label,
    scores,
    stage::Showing,
};
use crate::{
    games::uno::{self, Action, Choice, Match, Seat, Suit, words},
    layout::{Overflow, Spread, SpreadParams},
    prelude::*,
    ui::ListState,
};
use std::time::Duration;

/// How long the keys must be still before a hand can be shown, so that a press meant for the last
/// turn does not open the next person's cards.
const HAND_OVER_TIME: Duration = Duration::from_millis(800);

pub enum Dialog {
    /// The colour for a wild in the hand, or for one that was turned first.
    Color(Option<uno::Card>),
    Swap(uno::Card),
    /// A challenged hand.
    Shown {
        guilty: bool,
        verdict: String,
        cards: Vec<uno::Card>,
    },
    /// The screen goes to another person, and how long no key has been pressed.
    HandOver(Seat, Duration),
    /// The end of a round, and how long it has been showing.
    Scores(Duration),
    Paused,
    /// The round so far, the latest move first.
    Moves(Vec<String>, ListState),
    Options,
    Help(usize),
}

impl Dialog {
    pub fn is_still(&self) -> bool {
        match *self {
            Self::Scores(shown) => shown >= scores::CELEBRATION,
            Self::HandOver(_, still) => still >= HAND_OVER_TIME,
            _ => true,
        }
    }
}

impl Play {
    pub(super) fn run_dialog(
        &mut self,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Next> {
        let mut next = None;
        self.dialog = match self.dialog.take()? {
            Dialog::Color(card) => self.pick_color(card, frame, shared),
            Dialog::Swap(card) => self.pick_swap(card, frame, shared),
            Dialog::Shown {
                guilty,
                verdict,
                cards,
            } => show_hand(guilty, &verdict, &cards, frame, shared).map(|()| Dialog::Shown {
                guilty,
                verdict,
                cards,
            }),
            Dialog::HandOver(seat, still) => self.hand_over(seat, still, frame, shared),
            Dialog::Scores(shown) => self.end_of_round(shown + frame.dt, frame, shared, &mut next),
            Dialog::Paused => self.pause_menu(frame, shared, &mut next),
            Dialog::Moves(lines, list) => Some(super::pause::moves(lines, list, frame, shared)),
            Dialog::Options => {
                Some(menus::options(frame, shared).map_or(Dialog::Paused, |()| Dialog::Options))
            }
            Dialog::Help(page) => {
                Some(help::page(page, frame, shared).map_or(Dialog::Paused, Dialog::Help))
            }
        };
        next
    }

    /// The call can be made with a picker open.
    fn offer_call(&mut self, rect: Rect, frame: &mut Frame<'_>, shared: &mut Shared) {
        let me = self.stage.viewer;
        if self.session.round().check(me, Action::Call).is_ok()
            && shared.ui.button(&mut frame.canvas, rect, call_label())
        {
            self.attempt(me, Action::Call, frame, shared);
        }
    }

    fn pick_color(
        &mut self,
        card: Option<uno::Card>,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Dialog> {
        let me = self.stage.viewer;
        let Some(mut area) = shared.ui.popup(
            &mut frame.canvas,
            Rect::new(68, 46, 184, 96),
            "Name a colour",
        ) else {
            return card.is_none().then_some(Dialog::Paused);
        };
        self.redraw_hand(frame);
        let held = Suit::ALL.map(|suit| {
            self.session
                .round()
                .hand(me)
                .iter()
                .filter(|card| card.face.suit() == Some(suit))
                .count()
        });
        let hinted = match self.hint {
            Some(Hint::Given(Action::Play {
                choice: Some(Choice::Color(color)),
                ..
            })) => Some(color),
            _ => None,
        };
        let [cancel, call] = columns(area.cut_bottom(13));
        for (color, rect) in Suit::ALL.into_iter().zip(columns::<4>(Rect {
            h: area.h - 5,
            ..area
        })) {
            let label =
                Label::new(color.name()).shortcut(Key::Char(['r', 'y', 'g', 'b'][color as usize]));
            let chosen = shared
                .ui
                .custom(&mut frame.canvas, rect, label, |canvas, lit| {
                    canvas.draw_frame(&art::ui()[if lit { "panel-lit" } else { "field" }], rect);
                    canvas.draw_centered(
                        badge(color),
                        (rect.center().x, rect.y + 15 - i32::from(lit)),
                    );
                    canvas.text(
                        color.name(),
                        (rect.center().x, rect.y + 29),
                        Style::body().centered(),
                    );
                    let count = format!("{{:card}} {}", held[color as usize]);
                    canvas.text(
                        &count,
                        (rect.center().x, rect.y + 38),
                        Style::body().color(Color::MIST).rich().centered(),
                    );
                });
            if hinted.map_or(
                held.iter().all(|&other| other <= held[color as usize]),
                |hinted| hinted == color,
            ) {
                shared.ui.focus_by_default();
            }
            if chosen {
                let action = card.map_or(Action::Name { color }, |card| Action::Play {
                    card,
                    choice: Some(Choice::Color(color)),
                });
                self.attempt(me, action, frame, shared);
                return None;
            }
        }
        self.offer_call(call, frame, shared);
        (!shared.ui.button(
            &mut frame.canvas,
            cancel,
            Label::new("Cancel").enabled(card.is_some()),
        ))
        .then_some(Dialog::Color(card))
    }

    /// Keeps the hand out of a popup's shade, since the choice depends on it.
    fn redraw_hand(&mut self, frame: &mut Frame<'_>) {
        self.stage.table.set_looks(|_, _| Look::PLAIN);
        self.stage
            .table
            .draw(&mut frame.canvas.clipped(Rect::new(0, 158, 320, 42)));
    }

    fn pick_swap(
        &mut self,
        card: uno::Card,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Dialog> {
        let me = self.stage.viewer;
        let others: Vec<Seat> = self
            .session
            .round()
            .seats()
            .filter(|&seat| seat != me)
            .collect();
        let width = (others.len() as i32 * 32 + 16).max(160);
        let mut area = shared.ui.popup(
            &mut frame.canvas,
            Rect::around((160, 94), (width, 96)),
            "Swap hands with",
        )?;
        self.redraw_hand(frame);
        let [cancel, call] = columns(area.cut_bottom(13));
        let fewest = others
            .iter()
            .map(|&seat| self.session.round().hand(seat).len())
            .min();
        for (&seat, i) in others.iter().zip(0..) {
            let rect = Rect::new(161 - others.len() as i32 * 16 + i * 32, area.y, 30, 48);
            let (name, count) = (
                words::character(seat),
                self.session.round().hand(seat).len(),
            );
            let chosen = shared
                .ui
                .custom(&mut frame.canvas, rect, name, |canvas, lit| {
                    canvas.draw_frame(&art::ui()[if lit { "panel-lit" } else { "field" }], rect);
                    canvas.draw(
                        portrait(seat, if lit { Mood::Upset } else { Mood::Calm }),
                        rect.corner() + (3, 3),
                    );
                    canvas.text(
                        name,
                        (rect.center().x, rect.y + 29),
                        Style::body().centered(),
                    );
                    canvas.text(
                        &format!("{{:card}} {count}"),
                        (rect.center().x, rect.y + 38),
                        Style::body().rich().centered(),
                    );
                });
            if Some(count) == fewest {
                shared.ui.focus_by_default();
            }
            if chosen {
                self.attempt(
                    me,
                    Action::Play {
                        card,
                        choice: Some(Choice::Swap(seat)),
                    },
                    frame,
                    shared,
                );
                return None;
            }
        }
        self.offer_call(call, frame, shared);
        (!shared.ui.button(&mut frame.canvas, cancel, "Cancel")).then_some(Dialog::Swap(card))
    }

    fn hand_over(
        &mut self,
        seat: Seat,
        still: Duration,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Dialog> {
        let is_ready = still >= HAND_OVER_TIME;
        if self.stage.viewer != seat {
            self.sit_down(seat, shared);
        }
        let title = format!("{}'s turn", words::character(seat));
        let Some(mut area) =
            shared
                .ui
                .popup(&mut frame.canvas, Rect::new(60, 30, 200, 126), &title)
        else {
            return Some(Dialog::Paused);
        };
        frame
            .canvas
            .draw_centered(portrait(seat, Mood::Happy), area.cut_top(26).center());
        frame.canvas.text_in(
            "Everyone else, look away.",
            area.cut_top(16),
            Style::body().color(Color::GOLD).centered(),
        );
        let moves = words::tell(self.game(), self.session.round().events(), None);
        for line in &moves[moves.len().saturating_sub(4)..] {
            frame.canvas.text_in(
                &illustrated(line),
                area.cut_top(9),
                Style::body().rich().color(Color::MIST).centered(),
            );
        }
        if shared.ui.button(
            &mut frame.canvas,
            area.cut_bottom(13).inset_xy(50, 0),
            Label::new("Show my cards").enabled(is_ready),
        ) {
            (self.stage.showing, self.aimed) = (Showing::Viewer, false);
            return None;
        }
        let is_hurried = !is_ready && frame.input.keys().next().is_some();
        let still = if is_hurried {
            Duration::ZERO
        } else {
            still + frame.dt
        };
        Some(Dialog::HandOver(seat, still))
    }

    fn end_of_round(
        &mut self,
        shown: Duration,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
        next: &mut Option<Next>,
    ) -> Option<Dialog> {
        let Some(buttons) = scores::board(self.game(), shown, frame, shared) else {
            return Some(Dialog::Paused);
        };
        let [leave, export, again] = columns(buttons);
        let over = self.game().winner().is_some();
        let goes_on = shared.ui.button(
            &mut frame.canvas,
            again,
            if over { "Play again" } else { "Next round" },
        );
        if shared.ui.button(&mut frame.canvas, leave, "Title") {
            *next = Some(Next::Title);
        }
        if shared.ui.button(&mut frame.canvas, export, "Save replay") {
            super::export(frame, self.game());
        }
        scores::confetti(self.game(), shown, frame, shared);
        if goes_on && over {
            let setup = self
                .session
                .round()
                .setup()
                .clone()
                .with_seed(shared.seeds.next_u64() >> 24);
            let rematch = Match::new(
                &setup,
                self.game().humans().count(),
                self.game().level().unwrap_or_default(),
            )
            .with_target(self.game().target());
            *next = Some(Next::Play(shared.saves.begin(rematch)));
        } else if goes_on {
            if self.game().is_shared() {
                self.stage.showing = Showing::Nobody;
            }
            self.session.deal_next();
            return None;
        }
        Some(Dialog::Scores(shown))
    }
}

/// Returns `None` once the player has seen enough.
fn show_hand(
    guilty: bool,
    verdict: &str,
    cards: &[uno::Card],
    frame: &mut Frame<'_>,
    shared: &mut Shared,
) -> Option<()> {
    let mut area = shared.ui.popup(
        &mut frame.canvas,
        Rect::new(14, 24, 292, 136),
        if guilty { "A bluff!" } else { "It was honest" },
    )?;
    frame
        .canvas
        .text_in(verdict, area.cut_top(9), Style::body().rich().centered());
    let params = SpreadParams {
        y: area.y + 3,
        ..SpreadParams::default()
    };
    let spread = Spread::new(params)
        .unwrap_or_default()
        .overflow(Overflow::Squeeze)
        .measure(cards.len());
    let mut cards = cards.to_vec();
    cards.sort();
    for (i, card) in cards.iter().take(spread.visible).enumerate() {
        frame
            .canvas
            .draw(&shared.cards[card.name()], spread.position(i));
    }
    (!shared.ui.button(
        &mut frame.canvas,
        area.cut_bottom(13).inset_xy(105, 0),
        "OK",
    ))
    .then_some(())
}
