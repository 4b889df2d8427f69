//! The choices that go with a card: a colour for a wild, and whom a 7 swaps with.

use super::{controls::call_label, looks::badge, situation::Now};
use crate::{
    games::uno::{Action, Choice, Seat, Suit},
    kit::Mood,
    prelude::*,
    ui::{Takes, Theme},
};

const ROW: i32 = 13;
const GAP: i32 = 3;
const COLOR_KEYS: [char; 4] = ['r', 'y', 'g', 'b'];
const SEAT_TILE: Size = Size::new(30, 48);

/// What the player did in a picker.
pub enum Pick {
    Chose(Choice),
    /// They called their last card, which leaves the picker open.
    Called,
    Cancelled,
}

pub struct Picker<'a> {
    pub now: Now<'a>,
    /// Who is choosing.
    pub seat: Seat,
    pub can_cancel: bool,
}

impl Picker<'_> {
    pub fn color(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Pick> {
        let Some(mut area) = ui.popup(canvas, Rect::new(68, 46, 184, 96), "Name a colour") else {
            return Some(Pick::Cancelled);
        };
        let buttons = area.cut_bottom(ROW);
        area.cut_bottom(5);
        let theme = &self.now.shell.looks().theme;
        let mut pick = None;
        for (color, rect) in Suit::ALL.into_iter().zip(area.columns::<4>(GAP)) {
            let label = Label::new(color.name()).shortcut(Key::Char(COLOR_KEYS[color as usize]));
            let user = ui.widget(canvas, rect, label, Takes::Presses);
            let is_lit = user.hovered || user.focused;
            draw_tile(canvas, theme, rect, is_lit);
            let middle = (rect.center().x, rect.y + 15 - i32::from(is_lit));
            canvas.draw_centered(badge(color), middle);
            draw_captions(canvas, theme, rect, color.name(), self.held(color));
            theme.draw_focus(canvas, rect, user.focused);
            if self.is_likeliest(color) {
                ui.focus_by_default();
            }
            if user.pressed {
                pick = Some(Pick::Chose(Choice::Color(color)));
            }
        }
        pick.or(self.buttons(canvas, ui, buttons))
    }

    fn held(&self, color: Suit) -> usize {
        let hand = self.now.round().hand(self.seat).iter();
        hand.filter(|card| card.face.suit() == Some(color)).count()
    }

    fn is_likeliest(&self, color: Suit) -> bool {
        match self.now.shell.hinted() {
            Some(Action::Play {
                choice: Some(hinted),
                ..
            }) => hinted == Choice::Color(color),
            _ => Suit::ALL.map(|other| self.held(other)).iter().max() == Some(&self.held(color)),
        }
    }

    pub fn swap(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Pick> {
        let round = self.now.round();
        let others = round.seats().filter(|&seat| seat != self.seat);
        let others: Vec<Seat> = others.collect();
        let width = others.len() as i32 * (SEAT_TILE.w + 2);
        let popup = Rect::around((160, 94), ((width + 16).max(160), 96));
        let Some(mut area) = ui.popup(canvas, popup, "Swap hands with") else {
            return Some(Pick::Cancelled);
        };
        let buttons = area.cut_bottom(ROW);
        let tiles = Rect::new(161 - width / 2, area.y, width - 2, SEAT_TILE.h);
        let fewest = others.iter().map(|&seat| round.hand(seat).len()).min();
        let theme = &self.now.shell.looks().theme;
        let mut pick = None;
        for (i, &seat) in others.iter().enumerate() {
            let rect = tiles.column(i, others.len(), 2);
            let name = self.now.names().name(seat);
            let count = round.hand(seat).len();
            let user = ui.widget(canvas, rect, name, Takes::Presses);
            let is_lit = user.hovered || user.focused;
            draw_tile(canvas, theme, rect, is_lit);
            let mood = if is_lit { Mood::Upset } else { Mood::Calm };
            canvas.draw(
                self.now
                    .shell
                    .looks()
                    .cast
                    .portrait(self.now.names().portrait(seat), mood),
                rect.corner() + (3, 3),
            );
            draw_captions(canvas, theme, rect, name, count);
            theme.draw_focus(canvas, rect, user.focused);
            if Some(count) == fewest {
                ui.focus_by_default();
            }
            if user.pressed {
                pick = Some(Pick::Chose(Choice::Swap(seat)));
            }
        }
        pick.or(self.buttons(canvas, ui, buttons))
    }

    fn buttons(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, row: Rect) -> Option<Pick> {
        let [cancel, call] = row.columns(GAP);
        let may_call = self.now.round().check(self.seat, Action::Call);
        let calls = may_call.is_ok() && ui.button(canvas, call, call_label());
        if ui.button(
            canvas,
            cancel,
            Label::new("Cancel").enabled(self.can_cancel),
        ) {
            return Some(Pick::Cancelled);
        }
        calls.then_some(Pick::Called)
    }
}

fn draw_tile(canvas: &mut Canvas<'_>, theme: &Theme, rect: Rect, is_lit: bool) {
    theme.draw_frame(canvas, if is_lit { "panel-lit" } else { "field" }, rect);
}

/// A name and a number of cards, under a tile's picture.
fn draw_captions(canvas: &mut Canvas<'_>, theme: &Theme, tile: Rect, name: &str, cards: usize) {
    let line = Rect::new(tile.x + 1, tile.y + 29, tile.w - 2, theme.font.cap_height());
    canvas.text_in(name, line, theme.style().centered());
    let style = theme.rich().color(theme.faint).centered();
    canvas.text_in(&format!("{{:card}} {cards}"), line.offset((0, 9)), style);
}
