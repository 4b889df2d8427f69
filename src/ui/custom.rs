//! Writing a widget of one's own.

use super::{Action, Kind, Label, Ui};
use crate::{Canvas, Point, Rect};

/// Which input a [widget of your own](Ui::widget) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Clicks, Enter, Space and its shortcut, as a button does.
    Presses,
    /// Those, and also Left, Right and the wheel, as a slider does.
    Steps,
}

/// What the player is doing to a widget in this frame. Points are in the canvas's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// Whether the pointer or the keyboard is on it.
    pub hovered: bool,
    /// Whether it should show that it has the focus.
    pub focused: bool,
    /// Where the pointer is, while it holds the widget down.
    pub held: Option<Point>,
    /// Whether it was pressed, by any means.
    pub pressed: bool,
    /// Where, if that was by a click.
    pub clicked: Option<Point>,
    /// -1 for Left or the wheel up, 1 for Right or the wheel down, or else 0.
    pub step: i32,
}

impl Ui {
    /// Makes `rect` a widget, with the focus, shortcuts, touch and double clicks seen to, and leaves
    /// the drawing to you. The label names it for tests.
    ///
    /// ```
    /// use felt320::{prelude::*, ui::Takes};
    ///
    /// /// One to five stars.
    /// fn rating(ui: &mut Ui, canvas: &mut Canvas, rect: Rect, stars: &mut i32) {
    ///     let user = ui.widget(canvas, rect, "Rating", Takes::Steps);
    ///     if let Some(at) = user.clicked {
    ///         *stars = 1 + (at.x - rect.x) * 5 / rect.w;
    ///     }
    ///     *stars = (*stars + user.step).clamp(1, 5);
    ///     let theme = ui.theme();
    ///     theme.draw_frame(canvas, if user.hovered { "panel-lit" } else { "panel" }, rect);
    ///     for cell in &rect.columns::<5>(0)[..*stars as usize] {
    ///         canvas.draw_centered(&theme.sprites["star"], cell.center());
    ///     }
    ///     theme.draw_focus(canvas, rect, user.focused);
    /// }
    /// ```
    pub fn widget<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        takes: Takes,
    ) -> Response {
        let kind = match takes {
            Takes::Presses => Kind::Button,
            Takes::Steps => Kind::Stepper,
        };
        let user = self.interact(canvas, rect, kind, label.into());
        Response {
            hovered: user.hovered,
            focused: user.focused,
            held: user.held,
            pressed: user.pressed(),
            clicked: match user.action {
                Some(Action::Click(at)) => Some(at),
                _ => None,
            },
            step: user.step(),
        }
    }
}
