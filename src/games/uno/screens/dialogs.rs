//! What comes up over the table in the course of play. A dialog changes nothing itself: it returns
//! an answer. The game waits while one is open.

use super::{
    looks::{Looks, with_icons},
    pickers::{Pick, Picker},
    scores::{Scoreboard, Wish},
    shared::Stage,
    situation::Situation,
    widgets::{LINE, faint, lone_button},
};
use crate::{
    app::Timer,
    games::uno::{self, Action, Choice, Event as Happened, Match, Phase, Round, Seat, Suit, words},
    kit::Mood,
    layout::{Overflow, SpreadParams},
    prelude::*,
};
use std::time::Duration;

/// How long the keys must be still before a hand can be shown, so that a press meant for the last
/// turn does not open the next person's cards.
const HAND_OVER_TIME: Duration = Duration::from_millis(800);
const MOVES_TOLD: usize = 4;

pub enum Dialog {
    /// The colour for a wild in the hand.
    Color(uno::Card),
    /// The colour for a wild that was turned first.
    FirstColor,
    Swap(uno::Card),
    /// Whom a 7 swaps with, once it has been jumped in with for all to see.
    JumpSwap(uno::Card),
    Challenged(ChallengedHand),
    HandOver(HandOver),
    Scores(Scoreboard),
}

pub enum Answer {
    Close,
    /// The dialog must be answered, and the player has tried to dismiss it.
    Pause,
    Act(Action),
    /// A call, which leaves the dialog open.
    Call,
    ShowHand,
    Scores(Wish),
}

impl Dialog {
    /// Whether the choice depends on the hand, which must then stay out of the popup's shade.
    pub fn needs_hand(&self) -> bool {
        matches!(self, Self::Color(_) | Self::FirstColor | Self::Swap(_))
    }

    /// Whether it still has a point. With friends, the game does not wait for it.
    pub fn holds_in(&self, round: &Round, viewer: Seat) -> bool {
        match self {
            Self::Color(card) | Self::Swap(card) | Self::JumpSwap(card) => {
                round.may_play(viewer, *card).is_ok()
            }
            Self::FirstColor => round.phase() == Phase::Naming(viewer),
            Self::Scores(_) => round.winner().is_some(),
            Self::Challenged(_) | Self::HandOver(_) => true,
        }
    }

    pub fn show(
        &mut self,
        frame: &mut Frame<'_>,
        stage: &mut Stage,
        now: Situation<'_>,
        hinted: Option<Action>,
    ) -> Option<Answer> {
        let Stage { ui, state, .. } = stage;
        let picker = Picker {
            now,
            looks: &state.looks,
            hinted,
            can_cancel: !matches!(self, Self::FirstColor | Self::JumpSwap(_)),
        };
        let play = |card, pick| match pick {
            Pick::Chose(choice) => Answer::Act(Action::Play {
                card,
                choice: Some(choice),
            }),
            Pick::Called => Answer::Call,
            Pick::Cancelled => Answer::Close,
        };
        let canvas = &mut frame.canvas;
        Some(match self {
            Self::Color(card) => play(*card, picker.color(canvas, ui)?),
            Self::Swap(card) => play(*card, picker.swap(canvas, ui)?),
            Self::JumpSwap(card) => match picker.swap(canvas, ui)? {
                Pick::Cancelled => Answer::Pause,
                pick => play(*card, pick),
            },
            Self::FirstColor => match picker.color(canvas, ui)? {
                Pick::Chose(Choice::Color(color)) => Answer::Act(Action::Name { color }),
                Pick::Called => Answer::Call,
                _ => Answer::Pause,
            },
            Self::Challenged(hand) => hand.show(canvas, ui, &state.looks)?,
            Self::HandOver(hand_over) => hand_over.show(frame, ui, &state.looks, now)?,
            Self::Scores(board) => Answer::Scores(board.show(frame, ui, state, now.game)?),
        })
    }
}

/// The hand that a challenger gets to see.
pub struct ChallengedHand {
    was_bluff: bool,
    /// As markup.
    verdict: String,
    cards: Vec<uno::Card>,
}

impl ChallengedHand {
    /// The hand that `news` shows to `viewer`, if it shows one.
    pub fn among(news: &[Happened], game: &Match, viewer: Seat) -> Option<Self> {
        let shown_card = |event: &Happened| match *event {
            Happened::Shown { card, to, .. } if to == viewer => Some(card),
            _ => None,
        };
        let mut cards: Vec<_> = news.iter().filter_map(shown_card).collect();
        let Happened::Challenged { seat, guilty, .. } = *news.get(cards.len())? else {
            return None;
        };
        if cards.is_empty() || !game.is_human(viewer) {
            return None;
        }
        cards.sort();
        let name = game.name(seat);
        let color = game.round().color_before().map_or("", Suit::name);
        let is_draw = |event: &&Happened| matches!(event, Happened::Drew { .. });
        let drawn = news.iter().filter(is_draw).count();
        let verdict = if guilty {
            format!("{name} held {color} and draws {drawn} in your place.")
        } else {
            format!("{name} held no {color} to play, so you draw {drawn}.")
        };
        Some(Self {
            was_bluff: guilty,
            verdict: with_icons(&verdict),
            cards,
        })
    }

    fn show(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, looks: &Looks) -> Option<Answer> {
        let title = if self.was_bluff {
            "A bluff!"
        } else {
            "It was honest"
        };
        let Some(mut area) = ui.popup(canvas, Rect::new(14, 24, 292, 136), title) else {
            return Some(Answer::Close);
        };
        let style = looks.theme.rich().centered();
        canvas.text_in(&self.verdict, area.cut_top(LINE), style);
        let params = SpreadParams {
            y: area.y + 3,
            ..SpreadParams::default()
        };
        let spread = Spread::new(params).unwrap_or_default();
        let spread = spread.overflow(Overflow::Squeeze).measure(self.cards.len());
        for (i, card) in self.cards.iter().take(spread.visible).enumerate() {
            canvas.draw(&looks.cards[card.name()], spread.position(i));
        }
        let closes = ui.button(canvas, lone_button(&mut area, 66), "OK");
        closes.then_some(Answer::Close)
    }
}

/// The screen goes to the person who is now the viewer.
pub struct HandOver {
    keys_still: Timer,
}

impl HandOver {
    pub fn new(frame: &Frame<'_>) -> Self {
        Self {
            keys_still: Timer::start(frame, HAND_OVER_TIME),
        }
    }

    fn show(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        looks: &Looks,
        now: Situation<'_>,
    ) -> Option<Answer> {
        let is_ready = self.keys_still.is_done(frame);
        if !is_ready && frame.input.keys().next().is_some() {
            *self = Self::new(frame);
        }
        let canvas = &mut frame.canvas;
        let theme = &looks.theme;
        let title = format!("{}'s turn", now.game.name(now.viewer));
        let Some(mut area) = ui.popup(canvas, Rect::new(60, 30, 200, 126), &title) else {
            return Some(Answer::Pause);
        };
        let face = looks.portrait(now.viewer, Mood::Happy);
        canvas.draw_centered(face, area.cut_top(26).center());
        let warning = theme.style().color(theme.accent).centered();
        canvas.text_in("Everyone else, look away.", area.cut_top(16), warning);
        let moves = words::tell(now.game, now.round().events(), None);
        let style = faint(theme).rich_with(&theme.sprites).centered();
        for line in &moves[moves.len().saturating_sub(MOVES_TOLD)..] {
            canvas.text_in(&with_icons(line), area.cut_top(LINE), style);
        }
        let label = Label::new("Show my cards").enabled(is_ready);
        let shows = ui.button(canvas, lone_button(&mut area, 84), label);
        shows.then_some(Answer::ShowHand)
    }
}
