//! Deciding which widget an input event is for, by where the widgets were last drawn.

use super::layer::{Id, Kind, Layer, Widget};
use crate::{
    Point, Rect,
    input::{Button, Device, Gestures, Input, InputEvent, Key, Stroke, nearest_toward},
};

/// By how many units of the theme's scale a finger may miss a widget.
const FINGER_REACH: i32 = 3;
/// The right-hand part of a list, where a finger takes the scroll bar and does not swipe.
const SCROLL_BAR: i32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Click(Point),
    /// Enter, Space or the shortcut.
    Press,
    Key(Key),
    Text(String),
    Wheel(i32),
}

/// The pointer's hold on a widget.
#[derive(Clone, Copy)]
pub(super) struct Grab {
    pub id: Id,
    /// Where the widget and the pointer were as it began.
    rect: Rect,
    at: Point,
    /// Once a finger is scrolling a list, the rows that it has scrolled by.
    pub swiped: Option<i32>,
}

/// Sizes that follow the theme.
#[derive(Clone, Copy, Default)]
pub(super) struct Measures {
    pub scale: i32,
    pub list_row: i32,
}

/// Takes events, and makes of them an action for one widget, or input for the game.
#[derive(Default)]
pub(super) struct Router {
    /// The top layer as last drawn, which is what the user saw.
    pub shown: Layer,
    pub measures: Measures,
    pub gestures: Gestures<Id>,
    pub focus: Option<Id>,
    pub pointer: Option<Point>,
    pub grab: Option<Grab>,
    pub using_keys: bool,
    pub action: Option<(Id, Action)>,
    pub dismissed: bool,
    pub rest: Input,
    /// Whether Escape is for a table, to put a carried card back.
    pub leaves_escape: bool,
    /// Whether the key that is down was pressed outside any text field, and whether the text that
    /// it types is still to come.
    key_is_command: bool,
    command_text_due: bool,
}

impl Router {
    pub fn route(&mut self, event: InputEvent) {
        let stroke = self.gestures.read(&event);
        let is_mark = matches!(
            event,
            InputEvent::Clock(_) | InputEvent::Again | InputEvent::Held
        );
        if is_mark || self.take(&event, stroke) {
            return;
        }
        // The marks go with their event, so that none is left to fall on another.
        for mark in self.gestures.marks(stroke) {
            self.rest.relay(mark);
        }
        self.rest.relay(event);
    }

    /// The widget that the pointer or the keyboard is on.
    pub fn pointed_at(&self) -> Option<Widget> {
        if self.using_keys {
            self.shown.get(self.focus)
        } else {
            self.under_pointer()
        }
    }

    fn under_pointer(&self) -> Option<Widget> {
        let reach = match self.gestures.device() {
            Device::Finger => FINGER_REACH * self.measures.scale,
            Device::Mouse => 0,
        };
        self.shown.at(self.pointer?, reach)
    }

    fn focused(&self) -> Option<Widget> {
        self.shown
            .get(self.focus)
            .filter(|widget| widget.kind != Kind::Backdrop)
    }

    pub fn is_typing(&self) -> bool {
        self.focused()
            .is_some_and(|widget| widget.kind == Kind::Field)
    }

    fn may_act(&mut self, stroke: Stroke, widget: Widget) -> bool {
        !self.gestures.is_too_soon(stroke, widget.surprise)
            && self.gestures.admit(stroke, widget.id)
    }

    /// Whether `stroke` was meant for the scene before one that has come up unasked.
    fn is_scene_too_new(&self, stroke: Stroke) -> bool {
        let is_plain_scene = self.shown.scene != 0 && !self.shown.is_modal();
        is_plain_scene && self.gestures.is_too_soon(stroke, self.shown.surprise)
    }

    /// Whether the UI keeps `event` from the game.
    fn take(&mut self, event: &InputEvent, stroke: Stroke) -> bool {
        match *event {
            InputEvent::KeyDown(Key::Escape) if self.leaves_escape => false,
            InputEvent::Pressed(_) | InputEvent::KeyDown(Key::Enter | Key::Space)
                if self.is_scene_too_new(stroke) =>
            {
                true
            }
            InputEvent::PointerMoved(to) => self.on_move(to),
            InputEvent::PointerLeft => {
                self.pointer = None;
                false
            }
            InputEvent::FocusLost => {
                self.grab = None;
                false
            }
            InputEvent::Pressed(button) => self.on_press(button, stroke),
            InputEvent::Released(Button::Primary) => self.on_release(),
            InputEvent::Wheel(notches) => {
                let under = self.under_pointer();
                let scrolled =
                    under.filter(|widget| matches!(widget.kind, Kind::List | Kind::Stepper));
                self.action = scrolled.map(|widget| (widget.id, Action::Wheel(notches)));
                self.shown.is_modal() || scrolled.is_some()
            }
            InputEvent::KeyDown(key) => {
                if stroke != Stroke::Held {
                    self.key_is_command = !self.is_typing();
                }
                self.command_text_due = self.key_is_command;
                self.on_key(key, stroke)
            }
            InputEvent::KeyUp(_) => {
                self.command_text_due = false;
                false
            }
            // A letter that opens a text field is not typed into it.
            InputEvent::Text(_) if std::mem::take(&mut self.command_text_due) => false,
            InputEvent::Text(ref text) | InputEvent::Paste(ref text) => {
                let field = self.focus.filter(|_| self.is_typing());
                self.action = field.map(|field| (field, Action::Text(text.clone())));
                field.is_some()
            }
            _ => false,
        }
    }

    fn on_press(&mut self, button: Button, stroke: Stroke) -> bool {
        let modal = self.shown.is_modal();
        let under = self.under_pointer();
        if button == Button::Primary {
            let pressed = under
                .filter(|widget| widget.kind != Kind::Backdrop)
                .filter(|&widget| self.may_act(stroke, widget));
            self.using_keys = false;
            self.grab = pressed.zip(self.pointer).map(|(widget, at)| Grab {
                id: widget.id,
                rect: widget.rect,
                at,
                swiped: None,
            });
            // Outside a menu, a click leaves the keys with the game unless it is on a field or a list.
            let takes_keys =
                pressed.filter(|widget| modal || matches!(widget.kind, Kind::Field | Kind::List));
            let kept = self.focus.filter(|_| modal || stroke == Stroke::Again);
            self.focus = takes_keys.map(|widget| widget.id).or(kept);
        }
        let frame_and_pointer = self.shown.frame.zip(self.pointer);
        self.dismissed = frame_and_pointer.is_some_and(|(frame, at)| !frame.contains(at))
            && stroke != Stroke::Again
            && !self.gestures.is_too_soon(stroke, self.shown.surprise);
        modal || under.is_some()
    }

    fn on_release(&mut self) -> bool {
        let Some(grab) = self.grab.take() else {
            return false;
        };
        let (Some(widget), Some(pointer)) = (self.shown.get(Some(grab.id)), self.pointer) else {
            return true;
        };
        let device = self.gestures.device();
        if grab.swiped.is_some() {
            return true;
        }
        if device == Device::Finger && pointer.distance(grab.at) < self.slop() {
            self.action = Some((grab.id, Action::Click(grab.at)));
        } else if widget.rect.contains(pointer) || grab.rect.contains(pointer) {
            self.action = Some((grab.id, Action::Click(pointer)));
        }
        true
    }

    fn slop(&self) -> i32 {
        self.gestures.device().slop() * self.measures.scale
    }

    fn on_move(&mut self, to: Point) -> bool {
        let modal = self.shown.is_modal();
        // A window that opens under a resting pointer hears of it once, and that is no move.
        let moved = self.pointer.replace(to).is_some_and(|from| from != to);
        self.using_keys &= !moved;
        self.swipe(to);
        let under = self.under_pointer();
        if modal && moved && !self.is_typing() && self.grab.is_none() {
            self.focus = under
                .filter(|widget| widget.kind != Kind::Backdrop)
                .map(|widget| widget.id)
                .or(self.focus);
        }
        // A drag that began on the table carries on over the widgets.
        let covered = modal || (under.is_some() && !self.rest.button_down(Button::Primary));
        if covered && self.rest.pointer().is_some() {
            self.rest.relay(InputEvent::PointerLeft);
        }
        covered
    }

    /// A finger on a list takes the rows along with it.
    fn swipe(&mut self, to: Point) {
        let Some(grab) = self.grab else { return };
        let on_list = self
            .shown
            .get(Some(grab.id))
            .is_some_and(|widget| widget.kind == Kind::List);
        let on_rows = grab.at.x < grab.rect.right() - SCROLL_BAR * self.measures.scale;
        let up = grab.at.y.saturating_sub(to.y);
        let has_begun = grab.swiped.is_some() || up.saturating_abs() >= self.slop();
        if self.gestures.device() == Device::Finger && on_list && on_rows && has_begun {
            let rows = up / self.measures.list_row.max(1);
            let step = rows.saturating_sub(grab.swiped.unwrap_or(0));
            self.action = (step != 0).then_some((grab.id, Action::Wheel(step)));
            self.grab = Some(Grab {
                swiped: Some(rows),
                ..grab
            });
        }
    }

    fn on_key(&mut self, key: Key, stroke: Stroke) -> bool {
        use Key::*;
        let modal = self.shown.is_modal();
        let focused = self.focused();
        let steers = key.direction().is_some()
            || matches!(
                key,
                Tab | BackTab | Enter | Space | PageUp | PageDown | Home | End
            );
        self.using_keys |= steers;
        if self.is_typing() && matches!(key, Char(_) | Space) {
            return true;
        }
        if let Some((widget, action)) = self.action_of(key) {
            let is_wanted = stroke != Stroke::Held || key.repeats() || action != Action::Press;
            if is_wanted && self.may_act(stroke, widget) {
                self.action = Some((widget.id, action));
            }
            return true;
        }
        match (key, key.direction(), focused) {
            (Tab | BackTab, ..) => self.tab(key == Tab),
            (Escape, ..) if modal => self.dismissed = stroke != Stroke::Held,
            (Escape, _, Some(_)) => self.focus = None,
            (_, Some(direction), Some(from)) => self.move_focus(from.rect, direction),
            _ => return modal && (steers || key == Char('i')),
        }
        true
    }

    /// The widget that `key` is for, and what it does there.
    fn action_of(&self, key: Key) -> Option<(Widget, Action)> {
        use Key::*;
        let focused = self.focused();
        match (focused.map(|widget| widget.kind), key) {
            (Some(Kind::Field), Left | Right | Home | End | Backspace | Delete)
            | (Some(Kind::Field), Ctrl('a' | 'z' | 'y') | CtrlShift('z'))
            | (Some(Kind::Stepper), Left | Right)
            | (Some(Kind::List), Up | Down | PageUp | PageDown | Home | End) => {
                Some((focused?, Action::Key(key)))
            }
            (Some(_), Enter | Space) => Some((focused?, Action::Press)),
            // Escape first gives the keys back to the game.
            (Some(_), Escape) if !self.shown.is_modal() => None,
            _ => {
                let mut widgets = self.shown.focusable();
                let widget = widgets.find(|widget| widget.shortcut == Some(key))?;
                Some((*widget, Action::Press))
            }
        }
    }

    fn tab(&mut self, forward: bool) {
        let mut order: Vec<_> = self.shown.focusable().map(|w| Some(w.id)).collect();
        if !self.shown.is_modal() || order.is_empty() {
            order.push(None);
        }
        let at = order.iter().position(|&id| id == self.focus).unwrap_or(0);
        self.focus = order[(at + if forward { 1 } else { order.len() - 1 }) % order.len()];
    }

    /// Moves to the nearest widget that way. A menu goes round; elsewhere the keys return to the game.
    pub fn move_focus(&mut self, from: Rect, direction: Point) {
        let toward = |start: Point| {
            // Measuring to a widget's nearest part keeps a wide row from being passed over.
            let nearest = |widget: &Widget| {
                let (rect, center) = (widget.rect, widget.rect.center());
                let at = match direction.x {
                    0 => Point::new(start.x.min(rect.right()).max(rect.x), center.y),
                    _ => Point::new(center.x, start.y.min(rect.bottom()).max(rect.y)),
                };
                (widget.id, at)
            };
            let beside = |widget: &&Widget| {
                direction.x == 0 || (widget.rect.y < from.bottom() && from.y < widget.rect.bottom())
            };
            let candidates = self.shown.focusable().filter(beside).map(nearest);
            nearest_toward(start, direction, candidates)
        };
        let round = || {
            toward(from.center() - direction * 20_000)
                .or(self.focus)
                .filter(|_| self.shown.is_modal())
        };
        self.focus = toward(from.center()).or_else(round);
    }
}
