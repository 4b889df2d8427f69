//! The simple widgets. Each registers its rectangle, reads what happened to it, and draws.

use super::{Action, Interaction, Kind, Label, Ui};
use crate::{Canvas, Color, Point, Rect};
use std::ops::RangeInclusive;

impl Interaction {
    pub(super) fn pressed(&self) -> bool {
        matches!(self.action, Some(Action::Click(_) | Action::Press))
    }

    /// The step that Left, Right or the wheel asked for.
    pub(super) fn step(&self) -> i32 {
        match self.action {
            Some(Action::Key(key)) => key.direction().map_or(0, |direction| direction.x),
            Some(Action::Wheel(notches)) => notches.signum(),
            _ => 0,
        }
    }
}

impl Ui {
    /// A plate that keeps the pointer from whatever lies beneath it.
    pub fn panel(&mut self, canvas: &mut Canvas<'_>, rect: Rect) {
        self.interact(canvas, rect, Kind::Backdrop, Label::new(""));
        self.theme.draw_frame(canvas, "panel", rect);
    }

    /// A line of text on a plate, which may hold markup and can have a tooltip.
    pub fn label(&mut self, canvas: &mut Canvas<'_>, rect: Rect, text: &str) {
        self.panel(canvas, rect);
        canvas.text_in(
            text,
            rect.inset_xy(3 * self.theme.scale, 0),
            self.theme.rich().centered(),
        );
    }

    /// A button. It returns true when it is released under the pointer, or pressed by a key.
    pub fn button<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
    ) -> bool {
        let label = label.into();
        let user = self.interact(canvas, rect, Kind::Button, label);
        let down = user.held.is_some() && user.hovered;
        let frame = match () {
            () if !label.enabled => "button-off",
            () if down => "button-down",
            () if label.urgent => "button-hot",
            () if user.hovered || user.focused => "button-hover",
            () => "button",
        };
        let (theme, scale) = (&self.theme, self.theme.scale);
        theme.draw_frame(canvas, frame, rect);
        theme.draw_focus(canvas, rect, user.focused || (user.hovered && label.urgent));
        let style = if label.enabled {
            theme.rich()
        } else {
            theme.rich().color(theme.shade(Color::SLATE))
        };
        let face = Rect {
            h: rect.h - scale,
            ..rect
        }
        .offset((0, i32::from(down) * scale));
        canvas.text_in(label.text, face.inset_xy(2 * scale, 0), style.centered());
        user.pressed()
    }

    /// A rectangle that behaves as a button and is drawn by `paint`, which is told whether it is
    /// hovered or focused. The label names it for tests.
    pub fn custom<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        paint: impl FnOnce(&mut Canvas<'_>, bool),
    ) -> bool {
        let user = self.interact(canvas, rect, Kind::Button, label.into());
        paint(canvas, user.hovered || user.focused);
        self.theme.draw_focus(canvas, rect, user.focused);
        user.pressed()
    }

    /// A switch. Returns whether it changed.
    pub fn toggle<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        on: &mut bool,
    ) -> bool {
        let label = label.into();
        let user = self.interact(canvas, rect, Kind::Button, label);
        *on ^= user.pressed();
        let switch = &self.theme.sprites[if *on { "toggle-on" } else { "toggle-off" }];
        let word = self.theme.style().color(if *on {
            self.theme.accent
        } else {
            self.theme.faint
        });
        let mut control = self.row(
            canvas,
            rect,
            label,
            switch.size().w + word.width("off") + 3 * self.theme.scale,
            &user,
        );
        canvas.draw_centered(switch, control.cut_right(switch.size().w).center());
        canvas.text_in(if *on { "on" } else { "off" }, control, word);
        user.pressed()
    }

    /// One of `options`, each a value and its words, stepped through by a click, Left and Right.
    /// Returns whether it changed.
    pub fn choice<'a, T: Clone + PartialEq>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        options: &[(T, impl AsRef<str>)],
        chosen: &mut T,
    ) -> bool {
        let label = label.into();
        let user = self.interact(canvas, rect, Kind::Stepper, label);
        let (theme, arrow) = (&self.theme, 9 * self.theme.scale);
        let widest = options
            .iter()
            .map(|(_, words)| theme.rich().width(words.as_ref()))
            .max()
            .unwrap_or(0);
        let mut control = self.row(
            canvas,
            rect,
            label,
            (widest + 2 * arrow).max(rect.w * 2 / 5),
            &user,
        );
        let step = match user.action {
            Some(Action::Click(at))
                if (control.x - arrow / 2..control.x + control.w / 3).contains(&at.x) =>
            {
                -1
            }
            _ => user.step() + i32::from(user.pressed()),
        };
        let before = options.iter().position(|(value, _)| value == chosen);
        let after = match before {
            Some(at) => {
                Some((at + options.len()).saturating_add_signed(step as isize) % options.len())
            }
            None => (step != 0 && !options.is_empty()).then_some(0),
        };
        if let Some(at) = after {
            chosen.clone_from(&options[at].0);
        }
        canvas.draw_centered(
            &theme.sprites["left"],
            control.cut_left(arrow - 2 * theme.scale).center(),
        );
        canvas.draw_centered(
            &theme.sprites["right"],
            control.cut_right(arrow - 2 * theme.scale).center(),
        );
        let text = after.map_or("", |at| options[at].1.as_ref());
        canvas.text_in(text, control, theme.rich().color(theme.accent).centered());
        after != before
    }

    /// A number in `range`, set by dragging, Left and Right. Returns whether it changed.
    pub fn slider<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        range: RangeInclusive<i32>,
        value: &mut i32,
    ) -> bool {
        let (label, before, knob) = (label.into(), *value, 8 * self.theme.scale);
        let user = self.interact(canvas, rect, Kind::Stepper, label);
        let control = self.row(
            canvas,
            rect,
            label,
            if label.text.is_empty() {
                rect.w
            } else {
                rect.w * 2 / 5
            },
            &user,
        );
        let track = control.inset_xy(knob / 2, 0);
        let (low, length) = (i64::from(*range.start()), i64::from(track.w.max(1)));
        let span = (i64::from(*range.end()) - low).max(0);
        let pointer = if let Some(Action::Click(at)) = user.action {
            Some(at)
        } else {
            user.held
        };
        let offset = match pointer.filter(|at| at.x >= control.x - knob) {
            Some(at) => {
                (i64::from(at.x.saturating_sub(track.x)).clamp(0, length) * span + length / 2)
                    / length
            }
            None => (i64::from(before) - low + i64::from(user.step()) * (span / 20).max(1))
                .clamp(0, span),
        };
        *value = (low + offset) as i32;
        let at = Point::new(
            track.x + (offset * length / span.max(1)) as i32,
            control.center().y,
        );
        let groove = Rect::around(control.center(), (control.w, 3 * self.theme.scale));
        canvas.fill(groove, Color::INK);
        canvas.fill(
            Rect {
                w: at.x - groove.x,
                ..groove
            }
            .inset(self.theme.scale),
            self.theme.accent,
        );
        self.theme.draw_frame(
            canvas,
            "thumb",
            Rect::around(at, (knob, knob + self.theme.scale)),
        );
        *value != before
    }

    /// A bar that is `value` out of `max` full. Anything above zero shows.
    pub fn bar(&mut self, canvas: &mut Canvas<'_>, rect: Rect, value: i32, max: i32, color: Color) {
        self.interact(canvas, rect, Kind::Backdrop, Label::new(""));
        let inside = rect.inset(self.theme.scale);
        let full = (u64::from(value.min(max).max(0) as u32) * inside.w.max(0) as u64)
            .div_ceil(max.max(1) as u64);
        let mut filled = Rect {
            w: full as i32,
            ..inside
        };
        canvas.fill(rect, Color::INK);
        canvas.fill(inside, self.theme.shade(Color::DUSK));
        canvas.fill(filled, color);
        canvas.fill(
            filled.cut_top(self.theme.scale),
            Color::WHITE.with_alpha(70),
        );
    }

    /// Draws a setting's row with its label, and returns the space for a control `width` wide.
    fn row(
        &self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: Label<'_>,
        width: i32,
        user: &Interaction,
    ) -> Rect {
        let theme = &self.theme;
        theme.draw_frame(
            canvas,
            if user.hovered || user.focused {
                "panel-lit"
            } else {
                "panel"
            },
            rect,
        );
        let mut inside = rect.inset_xy(4 * theme.scale, 0);
        let control = inside.cut_right(if label.text.is_empty() {
            inside.w
        } else {
            width
        });
        canvas.text_in(
            label.text,
            inside,
            theme.rich().color(if label.enabled {
                theme.text
            } else {
                theme.shade(Color::SLATE)
            }),
        );
        control
    }
}
