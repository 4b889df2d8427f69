//! Immediate-mode widgets. The rectangle that a widget is drawn in is the one that is hit.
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

mod custom;
mod field;
mod label;
mod layer;
mod list;
mod menus;
mod route;
mod scheme;
mod theme;
mod tooltip;
mod widgets;

pub use custom::{Response, Takes};
pub use label::Label;
pub use list::ListState;
pub use menus::Entry;
pub use scheme::Scheme;
pub use theme::Theme;

use crate::{
    Canvas, Color, Pace, Point, Rect,
    gfx::TagKind,
    input::{Input, InputEvent},
};
use layer::{Id, Kind, Layer, LayerId, Widget};
use route::{Action, Measures, Router};
use std::{collections::VecDeque, time::Duration};
use tooltip::Tooltip;

/// How many layers deep the focus is remembered.
const REMEMBERED: usize = 16;

/// How a widget stands with the user this frame.
struct Interaction {
    id: Id,
    hovered: bool,
    /// Where the pointer is, in the widget's coordinates, while it holds the widget down.
    held: Option<Point>,
    focused: bool,
    action: Option<Action>,
}

/// The state that widgets keep between frames: focus, what is pressed, and where they were.
#[derive(Default)]
pub struct Ui {
    theme: Theme,
    router: Router,
    queue: VecDeque<InputEvent>,
    drawing: Layer,
    last_id: Id,
    /// The place of the focus to go back to in each layer beneath.
    beneath: Vec<(LayerId, Option<Rect>)>,
    unsettled: bool,
    editing: field::Editing,
    tooltip: Tooltip,
    /// Which of several scenes that share it is being drawn.
    scene: u64,
    has_begun: bool,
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
        let router = &mut self.router;
        router.measures = Measures {
            scale: self.theme.scale,
            list_row: self.theme.list_row(),
        };
        router.rest.end_frame();
        router.gestures.start_at(input.clock());
        (router.action, router.dismissed) = (None, false);
        // A pointer that was at rest before this UI was made sends no event of its own.
        if !std::mem::replace(&mut self.has_begun, true) && input.events().is_empty() {
            self.queue
                .extend(input.pointer().map(InputEvent::PointerMoved));
        }
        self.queue.extend(input.events().iter().cloned());
        // One action a frame lets the game answer it, and perhaps change screen, before the next.
        while router.action.is_none() && !router.dismissed {
            let Some(event) = self.queue.pop_front() else {
                break;
            };
            router.route(event);
        }
        router.gestures.advance(dt);
        self.unsettled = router.action.is_some() || router.dismissed;
        self.tooltip.begin(dt);
        self.start_layer(None, None);
        &self.router.rest
    }

    /// What the widgets left of this frame's input, as [`begin`](Self::begin) returned it.
    pub fn rest(&self) -> &Input {
        &self.router.rest
    }

    /// Ends a frame and draws any tooltip.
    pub fn end(&mut self, canvas: &mut Canvas<'_>) {
        let router = &mut self.router;
        let focus = router.focus;
        let place = router.shown.get(focus).map(|widget| widget.rect);
        let old_layer = router.shown.id();
        std::mem::swap(&mut router.shown, &mut self.drawing);
        if old_layer != router.shown.id() {
            self.change_layer(old_layer, place);
        } else if !router.shown.focusable().any(|w| Some(w.id) == focus) {
            router.focus = router.shown.in_place(place);
        }

        let router = &mut self.router;
        if router.focus.is_none() && router.shown.is_modal() {
            let first = router.shown.focusable().next().map(|widget| widget.id);
            router.focus = router.shown.preferred.or(first);
        }
        self.unsettled |= focus != router.focus;
        if router.is_typing() {
            canvas.want_keyboard();
        }
        self.tooltip.end(canvas, &self.theme);
    }

    /// Leaves the layer `old`, whose focus was at `place`, for the one now shown.
    fn change_layer(&mut self, old: LayerId, place: Option<Rect>) {
        let new = self.router.shown.id();
        let returned_to = match self.beneath.iter().position(|(name, _)| *name == new) {
            Some(depth) => self.beneath.drain(depth..).next(),
            None => {
                self.beneath.truncate(REMEMBERED);
                self.beneath.push((old, place));
                None
            }
        };
        self.router.focus = returned_to.and_then(|(_, place)| self.router.shown.in_place(place));
        self.router.grab = None;
        self.unsettled = true;
        // Whatever the game had in its grip, it has lost.
        self.queue.push_front(InputEvent::FocusLost);
    }

    /// Whether the UI needs another frame.
    pub fn pace(&self) -> Pace {
        Pace::busy_if(self.unsettled || self.tooltip.is_waiting() || !self.queue.is_empty())
    }

    /// Gives all input to the widgets that follow, as a menu screen needs. `name` tells screens
    /// apart, so that each has its own focus.
    pub fn modal(&mut self, name: &str) {
        self.open_layer(name, None);
    }

    /// Whether Escape, or a click outside a popup, has just dismissed the menu or popup being drawn.
    pub fn is_dismissed(&self) -> bool {
        self.router.dismissed && self.is_live()
    }

    /// Dims the canvas, draws a frame with a title, and gives all input to the widgets that
    /// follow. Returns the space inside, or `None` when Escape or a click outside dismisses it.
    /// For a popup that must be answered, keep calling it and lay out in `rect` yourself.
    #[must_use]
    pub fn popup(&mut self, canvas: &mut Canvas<'_>, rect: Rect, title: &str) -> Option<Rect> {
        canvas.fill(canvas.visible(), Color::INK.with_alpha(120));
        canvas.tag(TagKind::Cover, "", rect.center());
        let inside = self.theme.popup(canvas, rect, title);
        self.open_layer(title, Some(canvas.to_screen(rect)));
        (!self.is_dismissed()).then_some(inside)
    }

    /// Gives all input to the widgets that follow, as a popup at `rect` does, but draws nothing.
    /// Returns false when it is dismissed.
    #[cfg(feature = "rules")]
    pub(crate) fn bare_popup(&mut self, canvas: &Canvas<'_>, rect: Rect, name: &str) -> bool {
        self.open_layer(name, Some(canvas.to_screen(rect)));
        !self.is_dismissed()
    }

    /// Where the pointer is, even over a popup, unless the keys were used last.
    #[cfg(feature = "rules")]
    pub(crate) fn pointer(&self) -> Option<crate::Point> {
        self.router.pointer.filter(|_| !self.router.using_keys)
    }

    /// Makes the widget just drawn the one that has the focus when its menu or popup opens.
    pub fn focus_by_default(&mut self) {
        self.drawing.preferred = self.last_drawn();
    }

    /// Moves the focus to the widget just drawn.
    pub fn take_focus(&mut self) {
        self.router.focus = self.last_drawn();
        self.unsettled = true;
    }

    /// Gives the keys back to the game. In a menu or a popup, they go to its default widget.
    pub fn drop_focus(&mut self) {
        self.unsettled |= self.router.focus.take().is_some();
    }

    /// Whether the widget just drawn is the one that the pointer or the keyboard is on.
    pub fn is_pointed_at(&self) -> bool {
        let pointed_at = self.router.pointed_at();
        self.is_live() && pointed_at.is_some_and(|widget| Some(widget.id) == self.last_drawn())
    }

    fn last_drawn(&self) -> Option<Id> {
        self.drawing.widgets.last().map(|widget| widget.id)
    }

    pub(crate) fn leave_escape(&mut self, leaves: bool) {
        self.router.leaves_escape = leaves;
    }

    /// Gives the widgets that follow to another scene, with a focus of its own.
    pub(crate) fn start_scene(&mut self, scene: u64) {
        self.scene = scene;
        self.start_layer(None, None);
    }

    /// A popup is known by its title and its size, so that it may move.
    fn open_layer(&mut self, name: &str, frame: Option<Rect>) {
        let name = layer::hash((name, frame.map(Rect::size)));
        self.start_layer(Some(name), frame);
    }

    fn start_layer(&mut self, name: Option<u64>, frame: Option<Rect>) {
        self.tooltip.withdraw();
        self.drawing.widgets.clear();
        self.drawing.scene = self.scene;
        self.drawing.name = name;
        self.drawing.frame = frame;
        self.drawing.preferred = None;
        self.drawing.surprise = if self.is_live() {
            self.router.shown.surprise
        } else {
            self.router.gestures.surprise()
        };
    }

    /// Whether the layer being drawn is the one that has the input.
    fn is_live(&self) -> bool {
        self.drawing.id() == self.router.shown.id()
    }

    /// Adds a widget to the layer being drawn, as the one that it was in the last frame or as a new one.
    fn register(&mut self, rect: Rect, kind: Kind, label: Label<'_>) -> Id {
        let mut widget = Widget {
            id: self.last_id.take_next(),
            name: label.name(),
            rect,
            kind,
            shortcut: label.shortcut,
            surprise: self.router.gestures.surprise(),
        };
        if self.is_live()
            && let Some(old) = self.router.shown.predecessor(&widget, &self.drawing)
        {
            (widget.id, widget.surprise) = (old.id, old.surprise);
        }
        self.drawing.widgets.push(widget);
        widget.id
    }

    /// Registers a widget and reports what the user is doing to it.
    fn interact(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        kind: Kind,
        label: Label<'_>,
    ) -> Interaction {
        let kind = if label.enabled { kind } else { Kind::Backdrop };
        let id = self.register(canvas.to_screen(rect), kind, label);
        let live = self.is_live() && kind != Kind::Backdrop;
        if live && canvas.is_tagging() {
            canvas.tag(TagKind::Widget, label.text, rect.center());
        }
        let origin = canvas.origin_on_screen();
        let router = &mut self.router;
        let action = router
            .action
            .take_if(|(target, _)| live && *target == id)
            .map(|(_, action)| match action {
                Action::Click(at) => Action::Click(at - origin),
                other => other,
            });
        let is_held = router
            .grab
            .is_some_and(|grab| grab.id == id && grab.swiped.is_none());
        let shows_focus = router.using_keys || router.shown.is_modal() || kind == Kind::Field;
        Interaction {
            id,
            hovered: live && router.pointed_at().is_some_and(|widget| widget.id == id),
            held: router.pointer.filter(|_| is_held).map(|at| at - origin),
            focused: live && router.focus == Some(id) && shows_focus,
            action,
        }
    }
}
