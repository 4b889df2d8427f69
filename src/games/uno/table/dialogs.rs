//! What comes up over the table in the course of play. A dialog changes nothing itself: it returns
//! an answer. The game waits while one is open.

use super::{
    pickers::{Pick, Picker},
    situation::Now,
    with_icons,
};
use crate::{
    games::uno::{self, Action, Choice, Event as Happened, Phase, Round, Seat, Suit},
    kit::Names,
    layout::{Overflow, SpreadParams},
    prelude::*,
    rules::View,
};

pub enum Dialog {
    /// The colour for a wild in the hand.
    Color(uno::Card),
    /// The colour for a wild that was turned first.
    FirstColor,
    Swap(uno::Card),
    /// Whom a 7 swaps with, once this seat has jumped in with it for all to see. There is no going back.
    JumpSwap(Seat, uno::Card),
    Challenged(ChallengedHand),
}

pub enum Answer {
    Close,
    /// The dialog must be answered, and the player has tried to dismiss it.
    Pause,
    Act(Seat, Action),
    /// A call, which leaves the dialog open.
    Call(Seat),
}

impl Dialog {
    /// Whether the choice depends on the hand, which must then stay out of the popup's shade.
    pub fn needs_hand(&self) -> bool {
        matches!(self, Self::Color(_) | Self::FirstColor | Self::Swap(_))
    }

    /// Whether it still has a point in `view`. With friends, the game does not wait for it.
    pub fn holds_in(&self, view: &View<Round>) -> bool {
        let round = view.state();
        match (self, view.seat()) {
            (Self::Color(card) | Self::Swap(card), Some(seat)) => {
                round.may_play(seat, *card).is_ok()
            }
            (Self::FirstColor, Some(seat)) => round.phase() == Phase::Naming(seat),
            (Self::JumpSwap(..), _) => round.phase() == Phase::Reactions,
            (Self::Challenged(_), _) => true,
            (_, None) => false,
        }
    }

    pub fn show(
        &self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        now: Now<'_>,
        faces: &Atlas,
    ) -> Option<Answer> {
        let seat = match *self {
            Self::JumpSwap(seat, _) => seat,
            _ => now.viewer(),
        };
        let can_cancel = !matches!(self, Self::FirstColor | Self::JumpSwap(..));
        let picker = Picker {
            now,
            seat,
            can_cancel,
        };
        let (card, pick) = match self {
            Self::Color(card) => (Some(*card), picker.color(canvas, ui)?),
            Self::FirstColor => (None, picker.color(canvas, ui)?),
            Self::Swap(card) | Self::JumpSwap(_, card) => (Some(*card), picker.swap(canvas, ui)?),
            Self::Challenged(hand) => return hand.show(canvas, ui, faces),
        };
        Some(match (card, pick) {
            (Some(card), Pick::Chose(choice)) => Answer::Act(
                seat,
                Action::Play {
                    card,
                    choice: Some(choice),
                },
            ),
            (None, Pick::Chose(Choice::Color(color))) => Answer::Act(seat, Action::Name { color }),
            (_, Pick::Called) => Answer::Call(seat),
            _ if can_cancel => Answer::Close,
            _ => Answer::Pause,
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
    /// The hand that `news` shows to the owner of `view`, if it shows one.
    pub fn among(news: &[Happened], view: &View<Round>, names: &Names) -> Option<Self> {
        let viewer = view.seat()?;
        let shown_card = |event: &Happened| match *event {
            Happened::Shown { card, to, .. } if to == viewer => Some(card),
            _ => None,
        };
        let mut cards: Vec<_> = news.iter().filter_map(shown_card).collect();
        let Happened::Challenged { seat, guilty, .. } = *news.get(cards.len())? else {
            return None;
        };
        if cards.is_empty() || !names.is_person(viewer) {
            return None;
        }
        cards.sort();
        let name = names.name(seat);
        let color = view.state().color_before().map_or("", Suit::name);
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

    fn show(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, faces: &Atlas) -> Option<Answer> {
        let title = if self.was_bluff {
            "A bluff!"
        } else {
            "It was honest"
        };
        let Some(mut area) = ui.popup(canvas, Rect::new(14, 24, 292, 136), title) else {
            return Some(Answer::Close);
        };
        let style = ui.theme().rich().centered();
        canvas.text_in(&self.verdict, area.cut_top(9), style);
        let params = SpreadParams {
            y: area.y + 3,
            ..SpreadParams::default()
        };
        let spread = Spread::new(params).unwrap_or_default();
        let spread = spread.overflow(Overflow::Squeeze).measure(self.cards.len());
        for (i, card) in self.cards.iter().take(spread.visible).enumerate() {
            canvas.draw(&faces[card.name()], spread.position(i));
        }
        let closes = ui.button(
            canvas,
            Rect::around(area.cut_bottom(13).center(), (66, 13)),
            "OK",
        );
        closes.then_some(Answer::Close)
    }
}
