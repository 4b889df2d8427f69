//! The window itself: its size, whether it can be seen, and what it shows.

use super::{Window, WindowError, presented::Presented, surface::Surface};
use crate::{Canvas, Size, Sprite, app::Scaling, host::Viewport};
use std::sync::Arc;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon},
};

/// The size of a monitor that does not give one.
const SMALL_MONITOR: PhysicalSize<u32> = PhysicalSize::new(1366, 768);

pub(super) struct Screen {
    /// The surface comes first, to be dropped before its window.
    surface: Surface,
    window: Arc<winit::window::Window>,
    pub scaling: Scaling,
    /// Kept from events, since asking an X server that has gone makes `winit` panic.
    size: PhysicalSize<u32>,
    focused: bool,
    occluded: bool,
    ime_allowed: bool,
    /// Where the last picture was put, unless the window has changed since.
    shown_in: Option<Viewport>,
    shown_bytes: Vec<u8>,
}

impl Screen {
    pub fn open(
        events: &ActiveEventLoop,
        options: &Window,
        canvas: Size,
    ) -> Result<Self, WindowError> {
        let monitor = events
            .primary_monitor()
            .or_else(|| events.available_monitors().next())
            .filter(|monitor| monitor.size().width > 0);
        let size = match monitor {
            Some(monitor) => first_size(canvas, monitor.size(), monitor.scale_factor()),
            None => first_size(canvas, SMALL_MONITOR, 1.0),
        };
        let attributes = winit::window::Window::default_attributes()
            .with_title(&options.title)
            .with_window_icon(options.icon.as_ref().and_then(icon))
            .with_inner_size(size)
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = events.create_window(attributes);
        let window = Arc::new(window.map_err(WindowError::failed)?);
        Ok(Self {
            size: window.inner_size(),
            surface: Surface::new(&window, options.backend)?,
            window,
            scaling: options.scaling,
            focused: false,
            occluded: false,
            ime_allowed: false,
            shown_in: None,
            shown_bytes: Vec::new(),
        })
    }

    /// Follows the window's size, focus and visibility.
    pub fn on_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Resized(size) => {
                self.size = size;
                self.invalidate();
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.invalidate();
            }
            WindowEvent::ScaleFactorChanged { .. } => self.invalidate(),
            WindowEvent::Focused(focused) => self.focused = focused,
            _ => {}
        }
    }

    /// Whether the window is minimised or wholly covered.
    pub fn is_hidden(&self) -> bool {
        // X11 has no event for minimising, but the window loses the focus.
        let minimised = !self.focused && self.window.is_minimized() == Some(true);
        minimised || self.occluded || self.size.width == 0 || self.size.height == 0
    }

    /// Makes the next picture go out even if it is the same as the last.
    pub fn invalidate(&mut self) {
        self.shown_in = None;
    }

    /// Whether the window needs a picture, whatever the app is doing.
    pub fn is_stale(&self) -> bool {
        self.shown_in.is_none()
    }

    /// Where the picture that the user sees is, which is what the pointer points at.
    pub fn viewport(&self, canvas: Size) -> Viewport {
        self.shown_in.unwrap_or_else(|| self.fit(canvas))
    }

    fn fit(&self, canvas: Size) -> Viewport {
        let window = Size::new(self.size.width as i32, self.size.height as i32);
        Viewport::new(canvas, window, self.scaling)
    }

    /// Shows `picture`, unless the window shows it already.
    pub fn show(&mut self, picture: &Canvas<'_>) -> Result<(), WindowError> {
        let viewport = self.fit(picture.size());
        if self.shown_in == Some(viewport) && self.shown_bytes == picture.bytes() {
            return Ok(());
        }
        picture.bytes().clone_into(&mut self.shown_bytes);
        let presented = self.surface.present(&self.window, picture, &viewport)?;
        self.shown_in = (presented == Presented::Done).then_some(viewport);
        Ok(())
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn scale_factor(&self) -> f64 {
        self.window.scale_factor()
    }

    /// Lets dead keys and input methods compose text. They would swallow a game's shortcuts.
    pub fn allow_ime(&mut self, allowed: bool) {
        if self.ime_allowed != allowed {
            self.ime_allowed = allowed;
            self.window.set_ime_allowed(allowed);
        }
    }

    pub fn toggle_fullscreen(&self) {
        let windowed = self.window.fullscreen().is_none();
        self.window
            .set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }

    pub fn bring_forward(&self) {
        self.window.set_minimized(false);
        self.window.focus_window();
    }
}

fn icon(picture: &Sprite) -> Option<Icon> {
    let size = picture.size();
    Icon::from_rgba(picture.to_rgba(), size.w as u32, size.h as u32).ok()
}

/// The largest whole multiple of the canvas within four fifths of the monitor. It is a logical size,
/// since Wayland learns a window's scale only after opening it.
fn first_size(canvas: Size, monitor: PhysicalSize<u32>, scale: f64) -> LogicalSize<f64> {
    let width = canvas.w.max(1) as u32;
    let height = canvas.h.max(1) as u32;
    let across = monitor.width * 4 / 5 / width;
    let down = monitor.height * 4 / 5 / height;
    let zoom = across.min(down).max(1);
    PhysicalSize::new(width * zoom, height * zoom).to_logical(scale)
}
