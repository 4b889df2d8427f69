//! A scrolling list with one selected row.

use super::{Action, Kind, Label, Ui};
use crate::{Canvas, Color, Rect, input::Key};

/// Which row of a list is selected, and how far the list is scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListState {
    selected: usize,
    top: usize,
    /// The selection that was last scrolled into sight.
    revealed: Option<usize>,
}

impl ListState {
    /// The selected row.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Selects a row, which then scrolls into sight.
    pub fn select(&mut self, row: usize) {
        (self.selected, self.revealed) = (row, None);
    }
}

impl Ui {
    /// A list of `count` rows. `paint` draws each one that shows, given its number and rectangle.
    /// Returns the selected row when it is clicked again or Enter is pressed.
    pub fn list(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        state: &mut ListState,
        count: usize,
        mut paint: impl FnMut(&mut Canvas<'_>, usize, Rect),
    ) -> Option<usize> {
        let user = self.interact(canvas, rect, Kind::List, Label::new(""));
        let scale = self.theme.scale;
        let mut inside = rect.inset(2 * scale);
        let height = self.theme.list_row();
        let (fit, last) = ((inside.h / height).max(1) as usize, count.saturating_sub(1));
        let most = count.saturating_sub(fit);
        let track = inside.cut_right(if most > 0 { 8 * scale } else { 0 });
        let (before, mut chosen) = (state.selected, false);

        let pointer = if let Some(Action::Click(at)) = user.action {
            Some(at)
        } else {
            user.held
        };
        match (user.action, pointer) {
            (_, Some(at)) if most > 0 && at.x >= track.x => {
                state.top = (at.y.clamp(track.y, track.bottom()) - track.y) as usize * (most + 1)
                    / track.h.max(1) as usize;
            }
            (Some(Action::Click(at)), _) => {
                let row = state.top + ((at.y - inside.y).max(0) / height) as usize;
                chosen = row == before;
                state.selected = if row < count.min(state.top + fit) {
                    row
                } else {
                    before
                };
            }
            (Some(Action::Press), _) => chosen = true,
            (Some(Action::Wheel(notches)), _) => {
                state.top = state.top.saturating_add_signed(notches as isize)
            }
            (Some(Action::Key(key)), _) => {
                state.select(match key {
                    Key::Up => before.saturating_sub(1),
                    Key::Down => before.saturating_add(1),
                    Key::PageUp => before.saturating_sub(fit),
                    Key::PageDown => before.saturating_add(fit),
                    Key::Home => 0,
                    _ => last,
                });
                // Past either end the arrows leave the list, so a gamepad is never trapped in it.
                if let Some(direction) = key
                    .direction()
                    .filter(|_| state.selected.min(last) == before)
                {
                    self.router.move_focus(canvas.to_screen(rect), direction);
                }
            }
            _ => {}
        }
        state.selected = state.selected.min(last);
        if state.revealed.replace(state.selected) != Some(state.selected) {
            state.top = state
                .top
                .clamp((state.selected + 1).saturating_sub(fit), state.selected);
        }
        state.top = state.top.min(most);

        self.theme.draw_frame(canvas, "field", rect);
        self.theme.draw_focus(canvas, rect, user.focused);
        for row in state.top..count.min(state.top + fit) {
            let line = inside.cut_top(height);
            if row == state.selected {
                canvas.fill(line, self.theme.shade(Color::DUSK));
                canvas.fill(Rect { w: scale, ..line }, self.theme.accent);
            }
            paint(&mut canvas.clipped(line), row, line.inset_xy(3 * scale, 0));
        }
        if most > 0 {
            let length = ((track.h.max(0) as usize * fit / count) as i32).max(8 * scale);
            let down = ((track.h - length).max(0) as usize * state.top / most.max(1)) as i32;
            canvas.fill(track, self.theme.shade(Color::NIGHT));
            self.theme.draw_frame(
                canvas,
                "thumb",
                Rect {
                    y: track.y + down,
                    h: length,
                    ..track
                },
            );
        }
        (chosen && count > 0).then_some(state.selected)
    }
}
