//! Tooltips: on a widget, on any rectangle, or on a card.

use super::{Theme, Ui, layer::hash};
use crate::{
    Canvas, Point, Rect,
    input::Device,
    table::{Card, Table},
};
use std::{
    fmt::{Display, Write},
    time::Duration,
};

const DELAY: Duration = Duration::from_millis(450);
/// A card's tooltip is often its only text, so it comes sooner.
const CARD_DELAY: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Tooltip {
    /// What has been offered a tooltip in this frame, and in the last.
    subject: Option<u64>,
    last_subject: Option<u64>,
    /// How long the subject has stayed the same, and how long it must.
    lingered: Duration,
    delay: Duration,
    over: Rect,
    text: String,
    is_markup: bool,
}

impl Tooltip {
    pub fn begin(&mut self, dt: Duration) {
        self.last_subject = self.subject.take();
        self.lingered = self.lingered.saturating_add(dt);
    }

    fn offer(&mut self, subject: u64, over: Rect, text: impl Display, delay: Duration) {
        self.text.clear();
        let _ = write!(self.text, "{text}");
        self.subject = Some(subject).filter(|_| !self.text.is_empty());
        self.over = over;
        self.delay = delay;
        self.is_markup = true;
    }

    pub fn withdraw(&mut self) {
        self.subject = None;
    }

    pub fn is_waiting(&self) -> bool {
        self.subject.is_some() && self.lingered < self.delay
    }

    pub fn end(&mut self, canvas: &mut Canvas<'_>, theme: &Theme) {
        if self.subject != self.last_subject {
            self.lingered = Duration::ZERO;
        }
        if self.subject.is_some() && !self.is_waiting() {
            let over = self.over.offset(Point::ZERO - canvas.origin_on_screen());
            let style = if self.is_markup {
                theme.rich()
            } else {
                theme.style()
            };
            theme.tooltip(canvas, over, &self.text, style);
        }
    }
}

impl Ui {
    /// Gives the widget just drawn a tooltip in plain text, which shows once the pointer or the focus lingers.
    pub fn tooltip(&mut self, text: &str) {
        if self.is_pointed_at()
            && self.router.grab.is_none()
            && let Some(widget) = self.drawing.widgets.last()
        {
            self.tooltip
                .offer(hash(widget.id), widget.rect, text, DELAY);
            self.tooltip.is_markup = false;
        }
    }

    /// Gives any rectangle a tooltip, which may hold markup. It takes no input from what lies there. A finger shows it by
    /// resting on it.
    pub fn tooltip_over(&mut self, canvas: &Canvas<'_>, rect: Rect, text: impl Display) {
        let rect = canvas.to_screen(rect);
        let is_pointed_at = self.router.pointer.is_some_and(|at| rect.contains(at));
        if self.is_live() && is_pointed_at && !self.router.using_keys {
            self.tooltip.offer(hash(rect), rect, text, DELAY);
        }
    }

    /// Gives a tooltip to the card that the pointer, the keyboard or a finger is on, if `text`
    /// has one for it, as markup. Call it with the canvas that the table was drawn on.
    pub fn card_tooltip<C: Card, T: Display>(
        &mut self,
        canvas: &Canvas<'_>,
        table: &Table<C>,
        text: impl FnOnce(&C) -> Option<T>,
    ) {
        let Some((card, _)) = table.hovered().filter(|_| self.is_live()) else {
            return;
        };
        if let Some((place, text)) = table.place_of(card).zip(text(card)) {
            let over = canvas.to_screen(place.bounds());
            let delay = match self.router.gestures.device() {
                Device::Finger => Duration::ZERO,
                Device::Mouse => CARD_DELAY,
            };
            self.tooltip.offer(card.key(), over, text, delay);
        }
    }
}
