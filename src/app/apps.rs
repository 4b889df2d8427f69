//! The [`App`] trait, and the apps that only wrap another.

use super::{Frame, Request};
use crate::{Pace, Rect, Size};

/// A game: input and elapsed time go in, pixels and requests come out. Any
/// `FnMut(&mut Frame) -> Pace` is one.
pub trait App {
    /// Handles the input, moves on by `frame.dt`, and draws the whole picture.
    ///
    /// A host gives each click and key a frame of its own, with no elapsed time, which is not
    /// [shown](Frame::is_shown). So measure time by `dt`, and not by counting frames.
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace;

    /// The size of the canvas. It may change between frames.
    fn size(&self) -> Size {
        Size::SCREEN
    }

    /// The user is closing the window. Return false to stay open, to ask about unsaved work, say.
    fn may_close(&mut self) -> bool {
        true
    }
}

impl<F: FnMut(&mut Frame<'_>) -> Pace> App for F {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self(frame)
    }
}

impl App for Box<dyn App + '_> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        (**self).frame(frame)
    }

    fn size(&self) -> Size {
        (**self).size()
    }

    fn may_close(&mut self) -> bool {
        (**self).may_close()
    }
}

impl Frame<'_> {
    /// Runs `child` for this frame, with `rect` as its whole screen. It gets every key, and the
    /// clicks that begin inside. `allow` sees each of its requests, and says whether to pass it on.
    pub fn run_in(
        &mut self,
        rect: Rect,
        child: &mut impl App,
        mut allow: impl FnMut(&Request) -> bool,
    ) -> Pace {
        let mut input = std::mem::take(&mut self.context.spare_input);
        let area = rect.offset(self.canvas.origin_on_screen());
        input.copy_within(self.input, area);
        let first = self.context.requests.len();
        let pace = child.frame(&mut Frame {
            canvas: self.canvas.screen_in(rect),
            input: &input,
            dt: self.dt,
            clock: self.clock,
            context: self.context,
            is_covered: self.is_covered,
        });
        let requests = &mut self.context.requests;
        requests
            .extract_if(first.., |request| !allow(request))
            .for_each(drop);
        self.context.spare_input = input;
        pace
    }
}

/// Shows any app in a palette.
pub struct InPalette<A> {
    app: A,
    filter: crate::gfx::PaletteFilter,
}

impl<A> InPalette<A> {
    /// `app`, with `filter` applied to each of its frames.
    pub fn new(app: A, filter: crate::gfx::PaletteFilter) -> Self {
        Self { app, filter }
    }
}

impl<A: App> App for InPalette<A> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        let pace = self.app.frame(frame);
        self.filter.apply(&mut frame.canvas);
        pace
    }

    fn size(&self) -> Size {
        self.app.size()
    }

    fn may_close(&mut self) -> bool {
        self.app.may_close()
    }
}
