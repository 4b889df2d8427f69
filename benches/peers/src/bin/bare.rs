//! The least that a `winit` and `softbuffer` program does: one frame, in a window of our size.

use std::{error::Error, num::NonZeroU32, rc::Rc};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

type Surface = softbuffer::Surface<Rc<Window>, Rc<Window>>;

struct Bare(Option<Surface>);

fn open(events: &ActiveEventLoop) -> Result<Surface, Box<dyn Error>> {
    let window = Rc::new(events.create_window(
        Window::default_attributes().with_inner_size(PhysicalSize::new(960, 600)),
    )?);
    let mut surface = Surface::new(&softbuffer::Context::new(window.clone())?, window)?;
    surface.resize(NonZeroU32::try_from(960)?, NonZeroU32::try_from(600)?)?;
    let mut buffer = surface.buffer_mut()?;
    buffer.fill(0x1c6048);
    buffer.present()?;
    Ok(surface)
}

impl ApplicationHandler for Bare {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(open(events).expect("a display"));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut Bare(None))?)
}
