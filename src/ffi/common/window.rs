//! The rectangle of a host's picture that a table lives in.

use crate::{input::InputEvent, prelude::*};

pub struct Window {
    pub area: Rect,
    pub canvas: Canvas<'static>,
    /// Where the pointer is, from the area's corner.
    pointer: Option<Point>,
    /// How many buttons have gone down inside it, and are still down.
    grips: usize,
}

impl Window {
    pub fn new(area: Rect, pointer: Option<Point>) -> Self {
        Self {
            area,
            canvas: Canvas::new(area.size()),
            pointer: pointer.map(|at| at - area.corner()),
            grips: 0,
        }
    }

    /// An event as the table should have it, if at all. Outside the area there is no pointer; one that is dragging stops at the edge.
    pub fn admit(&mut self, event: InputEvent) -> Option<InputEvent> {
        match event {
            InputEvent::PointerMoved(at) => self.pointer = Some(at - self.area.corner()),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Pressed(_) | InputEvent::Wheel(_) if self.place().is_none() => return None,
            InputEvent::Pressed(_) => self.grips += 1,
            InputEvent::Released(_) => self.grips = self.grips.saturating_sub(1),
            _ => {}
        }
        match event {
            InputEvent::PointerMoved(_) => Some(self.pointer_event()),
            _ => Some(event),
        }
    }

    /// Where the table should think that the pointer is.
    pub fn pointer_event(&self) -> InputEvent {
        self.place()
            .map_or(InputEvent::PointerLeft, InputEvent::PointerMoved)
    }

    fn place(&self) -> Option<Point> {
        let at = self.pointer?;
        let inside = Point::new(
            at.x.clamp(0, self.area.w - 1),
            at.y.clamp(0, self.area.h - 1),
        );
        (self.grips > 0 || inside == at).then_some(inside)
    }
}
