//! A bare `pixels` and `winit` program, which is only built, to time the build.

use pixels::{Pixels, SurfaceTexture};
use winit::{event_loop::EventLoop, window::Window};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[expect(deprecated, reason = "it is the shortest way to a window")]
    let window = EventLoop::new()?.create_window(Window::default_attributes())?;
    Ok(Pixels::new(320, 200, SurfaceTexture::new(320, 200, &window))?.render()?)
}
