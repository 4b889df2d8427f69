//! Deciding which widget an input event is for, by where the widgets were last drawn.

use super::{Action, Kind, Ui, Widget};
use crate::{
    Point,
    input::{Button, InputEvent, Key, nearest_toward},
};

impl Ui {
    pub(super) fn route(&mut self, event: InputEvent) {
        if !self.take(&event) {
            self.rest.push(event);
        }
    }

    /// Whether the UI keeps `event` from the game.
    fn take(&mut self, event: &InputEvent) -> bool {
        let modal = self.shown.name.is_some();
        let focused = self
            .focusable()
            .find(|widget| Some(widget.rect) == self.focus)
            .copied();
        match *event {
            InputEvent::PointerMoved(to) => self.on_move(to, focused),
            InputEvent::PointerLeft => {
                self.pointer = None;
                false
            }
            InputEvent::FocusLost => {
                self.pressed = None;
                false
            }
            InputEvent::Pressed(button) => {
                let under = self.under_pointer();
                if button == Button::Primary {
                    self.using_keys = false;
                    self.pressed = under
                        .filter(|widget| widget.kind != Kind::Backdrop)
                        .map(|widget| widget.rect);
                    // Outside a menu, a click leaves the keys with the game unless it is on a field or a list.
                    let keeps_keys =
                        under.is_some_and(|widget| matches!(widget.kind, Kind::Field | Kind::List));
                    self.focus = if modal {
                        self.pressed.or(self.focus)
                    } else {
                        self.pressed.filter(|_| keeps_keys)
                    };
                }
                self.dismissed = self
                    .shown
                    .frame
                    .zip(self.pointer)
                    .is_some_and(|(frame, at)| !frame.contains(at));
                modal || under.is_some()
            }
            InputEvent::Released(Button::Primary) if self.pressed.is_some() => {
                let clicked = self
                    .pressed
                    .take()
                    .zip(self.pointer)
                    .filter(|(rect, at)| rect.contains(*at));
                self.action = clicked.map(|(rect, at)| (rect, Action::Click(at)));
                true
            }
            InputEvent::Wheel(notches) => {
                let under = self.under_pointer();
                let scrolled =
                    under.filter(|widget| matches!(widget.kind, Kind::List | Kind::Stepper));
                self.action = scrolled.map(|widget| (widget.rect, Action::Wheel(notches)));
                modal || scrolled.is_some()
            }
            InputEvent::KeyDown(key) => {
                self.key_is_command = focused.is_none_or(|widget| widget.kind != Kind::Field);
                self.on_key(key, focused)
            }
            InputEvent::KeyUp(_) => {
                self.key_is_command = false;
                false
            }
            // A letter that opens a text field is not typed into it.
            InputEvent::Text(_) if std::mem::take(&mut self.key_is_command) => false,
            InputEvent::Text(ref text) | InputEvent::Paste(ref text) => {
                let field = focused.filter(|widget| widget.kind == Kind::Field);
                self.action = field.map(|field| (field.rect, Action::Text(text.clone())));
                field.is_some()
            }
            _ => false,
        }
    }

    fn on_move(&mut self, to: Point, focused: Option<Widget>) -> bool {
        let modal = self.shown.name.is_some();
        // A window that opens under a resting pointer hears of it once, and that is no move.
        let moved = self.pointer.replace(to).is_some_and(|from| from != to);
        self.using_keys &= !moved;
        let under = self.under_pointer();
        let typing = focused.is_some_and(|widget| widget.kind == Kind::Field);
        if modal && moved && !typing && self.pressed.is_none() {
            self.focus = under
                .filter(|widget| widget.kind != Kind::Backdrop)
                .map(|widget| widget.rect)
                .or(self.focus);
        }
        // A drag that began on the table carries on over the widgets.
        let covered = modal || (under.is_some() && !self.rest.button_down(Button::Primary));
        if covered && self.rest.pointer().is_some() {
            self.rest.push(InputEvent::PointerLeft);
        }
        covered
    }

    fn on_key(&mut self, key: Key, focused: Option<Widget>) -> bool {
        use Key::*;
        let modal = self.shown.name.is_some();
        let shortcut = self
            .focusable()
            .find(|widget| widget.shortcut == Some(key))
            .map(|widget| widget.rect);
        let to_focused = |action: Action| focused.map(|widget| (widget.rect, action));
        let steers = key.direction().is_some()
            || matches!(
                key,
                Tab | BackTab | Enter | Space | PageUp | PageDown | Home | End
            );
        self.using_keys |= steers;
        self.action = match (focused.map(|widget| widget.kind), key) {
            (Some(Kind::Field), Char(_) | Space) => return true,
            (Some(Kind::Field), Left | Right | Home | End | Backspace | Delete | Ctrl('a'))
            | (Some(Kind::Stepper), Left | Right)
            | (Some(Kind::List), Up | Down | PageUp | PageDown | Home | End) => {
                to_focused(Action::Key(key))
            }
            (Some(_), Enter | Space) => to_focused(Action::Press),
            _ => shortcut
                .filter(|_| focused.is_none() || modal || key != Escape)
                .map(|rect| (rect, Action::Press)),
        };
        if self.action.is_some() {
            return true;
        }
        match (key, key.direction(), focused) {
            (Tab | BackTab, ..) => self.tab(key == Tab),
            (Escape, ..) if modal => self.dismissed = true,
            (Escape, _, Some(_)) => self.focus = None,
            (_, Some(direction), Some(from)) => self.move_focus(from, direction),
            _ => return modal && (steers || key == Char('i')),
        }
        true
    }

    fn tab(&mut self, forward: bool) {
        let mut order: Vec<_> = self.focusable().map(|widget| Some(widget.rect)).collect();
        if self.shown.name.is_none() || order.is_empty() {
            order.push(None);
        }
        let at = order
            .iter()
            .position(|&rect| rect == self.focus)
            .unwrap_or(0);
        self.focus = order[(at + if forward { 1 } else { order.len() - 1 }) % order.len()];
    }

    /// Moves to the nearest widget that way. A menu goes round; elsewhere the keys return to the game.
    pub(super) fn move_focus(&mut self, from: Widget, direction: Point) {
        let toward = |start: Point| {
            // Measuring to a widget's nearest part keeps a wide row from being passed over.
            let nearest = |widget: &Widget| {
                let (rect, center) = (widget.rect, widget.rect.center());
                let at = match direction.x {
                    0 => Point::new(start.x.min(rect.right()).max(rect.x), center.y),
                    _ => Point::new(center.x, start.y.min(rect.bottom()).max(rect.y)),
                };
                (rect, at)
            };
            let beside = |widget: &&Widget| {
                direction.x == 0
                    || (widget.rect.y < from.rect.bottom() && from.rect.y < widget.rect.bottom())
            };
            nearest_toward(
                start,
                direction,
                self.focusable().filter(beside).map(nearest),
            )
        };
        let center = from.rect.center();
        let round = || {
            toward(center - direction * 20_000)
                .or(self.focus)
                .filter(|_| self.shown.name.is_some())
        };
        self.focus = toward(center).or_else(round);
    }
}
