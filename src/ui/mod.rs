//! Immediate-mode widgets. The rectangle that a widget is drawn in is the one that is hit, and is
//! also its identity.
//!
//! ```
//! use felt320::prelude::*;
//!
//! let (mut ui, mut sound) = (Ui::new(), true);
//! # let (input, dt, mut canvas) = (Input::new(), std::time::Duration::ZERO, Canvas::default());
//!
//! // Each frame:
//! let rest = ui.begin(&input, dt); // what the widgets leave, for the table
//! ui.toggle(&mut canvas, Rect::new(4, 4, 70, 13), "Sound", &mut sound);
//! if ui.button(&mut canvas, Rect::new(4, 20, 70, 13), "Deal") { /* … */ }
//! ui.tooltip("Start a new hand");
//! ui.end(&mut canvas);
//! ```
//!
//! Tab moves the focus through the widgets and back out to the game. In a [popup](Ui::popup) or a
//! [menu](Ui::modal) the arrows move it too. Enter or Space presses.

mod field;
mod list;
mod route;
mod theme;
mod widgets;

pub use list::ListState;
pub use theme::Theme;
pub use widgets::Label;

use crate::{
    Canvas, Color, Pace, Point, Rect,
    gfx::TagKind,
    input::{Input, InputEvent, Key},
};
use std::{
    collections::VecDeque,
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

const TOOLTIP_DELAY: Duration = Duration::from_millis(450);

/// Which input a widget takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Only keeps the pointer from what lies beneath.
    Backdrop,
    Button,
    /// Also takes Left and Right.
    Stepper,
    List,
    Field,
}

#[derive(Clone, Copy, Debug)]
struct Widget {
    /// In the buffer's coordinates, as the pointer is.
    rect: Rect,
    kind: Kind,
    shortcut: Option<Key>,
}

#[derive(Clone, Debug, PartialEq)]
enum Action {
    Click(Point),
    /// Enter, Space or the shortcut.
    Press,
    Key(Key),
    Text(String),
    Wheel(i32),
}

/// How a widget stands with the user this frame.
struct Interaction {
    hovered: bool,
    /// Where the pointer is, in the widget's coordinates, while it holds the widget down.
    held: Option<Point>,
    focused: bool,
    action: Option<Action>,
}

/// The widgets that take input together: the game's, a menu's or a popup's.
#[derive(Clone, Debug, Default)]
struct Layer {
    /// Set for a modal layer.
    name: Option<u64>,
    /// A popup's frame, outside which a click dismisses it.
    frame: Option<Rect>,
    widgets: Vec<Widget>,
    preferred: Option<Rect>,
}

/// The state that widgets keep between frames: focus, what is pressed, and where they were.
#[derive(Default)]
pub struct Ui {
    theme: Theme,
    /// The top layer as last drawn, which input is routed by, and the one being drawn.
    shown: Layer,
    drawing: Layer,
    focus: Option<Rect>,
    /// The focus to go back to in each layer beneath.
    beneath: Vec<(Option<u64>, Option<Rect>)>,
    queue: VecDeque<InputEvent>,
    rest: Input,
    pointer: Option<Point>,
    pressed: Option<Rect>,
    using_keys: bool,
    /// Whether the key that is down was pressed outside any text field.
    key_is_command: bool,
    action: Option<(Rect, Action)>,
    dismissed: bool,
    unsettled: bool,
    caret: field::Caret,
    lingered: Duration,
    tooltip: Option<(Rect, String)>,
}

impl Ui {
    /// A UI in the built-in theme, for a 320x200 canvas.
    pub fn new() -> Self {
        Self::default()
    }

    /// A UI in another theme.
    pub fn with_theme(theme: Theme) -> Self {
        Self {
            theme,
            ..Self::default()
        }
    }

    /// The theme.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Starts a frame. Widgets take their input first; what they leave is returned.
    pub fn begin(&mut self, input: &Input, dt: Duration) -> &Input {
        let before = self.attended();
        self.rest.end_frame();
        self.queue.extend(input.events().iter().cloned());
        (self.action, self.dismissed, self.tooltip) = (None, false, None);
        // One action a frame lets the game answer it, and perhaps change screen, before the next.
        while self.action.is_none() && !self.dismissed {
            let Some(event) = self.queue.pop_front() else {
                break;
            };
            self.route(event);
        }
        self.unsettled = self.action.is_some() || self.dismissed;
        self.lingered = if self.attended() == before {
            self.lingered.saturating_add(dt)
        } else {
            Duration::ZERO
        };
        self.start_layer(None, None);
        &self.rest
    }

    /// What the widgets left of this frame's input, as [`begin`](Self::begin) returned it.
    pub fn rest(&self) -> &Input {
        &self.rest
    }

    /// Ends a frame and draws any tooltip.
    pub fn end(&mut self, canvas: &mut Canvas<'_>) {
        let (old, new) = (self.shown.name, self.drawing.name);
        let focus = self.focus;
        std::mem::swap(&mut self.shown, &mut self.drawing);
        if old != new {
            self.change_layer(old, new);
        }
        if !self
            .focusable()
            .any(|widget| Some(widget.rect) == self.focus)
        {
            let first = self.focusable().next().map(|widget| widget.rect);
            self.focus = self.shown.preferred.or(first).filter(|_| new.is_some());
        }
        self.unsettled |= old != new || focus != self.focus;
        if let Some((rect, text)) = self
            .tooltip
            .as_ref()
            .filter(|_| self.lingered >= TOOLTIP_DELAY)
        {
            self.theme
                .tooltip(canvas, rect.offset(Point::ZERO - canvas.origin()), text);
        }
    }

    fn change_layer(&mut self, old: Option<u64>, new: Option<u64>) {
        self.pressed = None;
        match self.beneath.iter().position(|(name, _)| *name == new) {
            Some(depth) => {
                self.focus = self
                    .beneath
                    .drain(depth..)
                    .next()
                    .and_then(|(_, focus)| focus)
            }
            None => {
                const REMEMBERED: usize = 16;
                self.beneath.truncate(REMEMBERED);
                self.beneath.push((old, self.focus.take()));
            }
        }
        // Whatever the game had in its grip, it has lost.
        self.queue.push_front(InputEvent::FocusLost);
    }

    /// Whether the UI needs another frame.
    pub fn pace(&self) -> Pace {
        let waiting = self.tooltip.is_some() && self.lingered < TOOLTIP_DELAY;
        Pace::busy_if(self.unsettled || waiting || !self.queue.is_empty())
    }

    /// Gives all input to the widgets that follow, as a menu screen needs. `name` tells screens
    /// apart, so that each has its own focus.
    pub fn modal(&mut self, name: &str) {
        self.open_layer(name, None);
    }

    /// Whether Escape, or a click outside a popup, has just dismissed the menu or popup being drawn.
    pub fn is_dismissed(&self) -> bool {
        self.dismissed && self.is_live()
    }

    /// Dims the canvas, draws a frame with a title, and gives all input to the widgets that
    /// follow. Returns the space inside, or `None` when Escape or a click outside dismisses it.
    /// For a popup that must be answered, keep calling it and lay out in `rect` yourself.
    #[must_use]
    pub fn popup(&mut self, canvas: &mut Canvas<'_>, rect: Rect, title: &str) -> Option<Rect> {
        canvas.fill(canvas.visible(), Color::INK.with_alpha(120));
        canvas.tag(TagKind::Cover, "", rect.center());
        let inside = self.theme.popup(canvas, rect, title);
        self.open_layer(title, Some(canvas.to_buffer(rect)));
        (!self.is_dismissed()).then_some(inside)
    }

    /// Makes the widget just drawn the one that has the focus when its menu or popup opens.
    pub fn focus_by_default(&mut self) {
        self.drawing.preferred = self.drawing.widgets.last().map(|widget| widget.rect);
    }

    /// Moves the focus to the widget just drawn.
    pub fn take_focus(&mut self) {
        self.focus = self.drawing.widgets.last().map(|widget| widget.rect);
        self.unsettled = true;
    }

    /// Whether the widget just drawn is the one that the pointer or the keyboard is on.
    pub fn is_pointed_at(&self) -> bool {
        self.is_live()
            && self
                .drawing
                .widgets
                .last()
                .is_some_and(|widget| Some(widget.rect) == self.attended())
    }

    /// Gives the widget just drawn a tooltip, which shows once the pointer or the focus lingers.
    pub fn tooltip(&mut self, text: &str) {
        if self.is_pointed_at() && self.pressed.is_none() {
            self.tooltip = self.attended().map(|rect| (rect, text.to_owned()));
        }
    }

    fn open_layer(&mut self, name: &str, frame: Option<Rect>) {
        let mut hasher = DefaultHasher::new();
        (name, frame).hash(&mut hasher);
        self.start_layer(Some(hasher.finish()), frame);
        self.tooltip = None;
    }

    fn start_layer(&mut self, name: Option<u64>, frame: Option<Rect>) {
        self.drawing.widgets.clear();
        (
            self.drawing.name,
            self.drawing.frame,
            self.drawing.preferred,
        ) = (name, frame, None);
    }

    /// Whether the layer being drawn is the one that has the input.
    fn is_live(&self) -> bool {
        self.drawing.name == self.shown.name
    }

    fn attended(&self) -> Option<Rect> {
        if self.using_keys {
            self.focus
        } else {
            self.under_pointer().map(|widget| widget.rect)
        }
    }

    fn under_pointer(&self) -> Option<Widget> {
        self.shown
            .widgets
            .iter()
            .rev()
            .find(|widget| self.pointer.is_some_and(|at| widget.rect.contains(at)))
            .copied()
    }

    fn focusable(&self) -> impl Iterator<Item = &Widget> {
        self.shown
            .widgets
            .iter()
            .filter(|widget| widget.kind != Kind::Backdrop)
    }

    /// Registers a widget and reports what the user is doing to it.
    fn interact(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        kind: Kind,
        label: Label<'_>,
    ) -> Interaction {
        let (id, origin) = (canvas.to_buffer(rect), canvas.origin());
        let kind = if label.enabled { kind } else { Kind::Backdrop };
        let live = self.is_live() && kind != Kind::Backdrop;
        self.drawing.widgets.push(Widget {
            rect: id,
            kind,
            shortcut: label.shortcut,
        });
        if live && canvas.is_tagging() {
            canvas.tag(TagKind::Widget, label.text, rect.center());
        }
        let action = self
            .action
            .take_if(|(target, _)| live && *target == id)
            .map(|(_, action)| match action {
                Action::Click(at) => Action::Click(at - origin),
                other => other,
            });
        Interaction {
            hovered: live && self.attended() == Some(id),
            held: self
                .pointer
                .filter(|_| live && self.pressed == Some(id))
                .map(|at| at - origin),
            focused: live
                && self.focus == Some(id)
                && (self.using_keys || self.shown.name.is_some() || kind == Kind::Field),
            action,
        }
    }
}
