//! Getting a frame onto the screen, through either back end.

use super::{Backend, WindowError, presented::Presented};
use crate::{Canvas, host::Viewport};
use std::{num::NonZeroU32, sync::Arc};
use winit::window::Window;

pub(super) enum Surface {
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
    #[cfg(feature = "gpu")]
    Gpu(Box<super::gpu::Gpu>),
}

impl Surface {
    pub fn new(window: &Arc<Window>, backend: Backend) -> Result<Self, WindowError> {
        #[cfg(feature = "gpu")]
        if backend == Backend::Gpu || (backend == Backend::Auto && super::gpu::is_real()) {
            match super::gpu::Gpu::new(window) {
                Ok(gpu) => return Ok(Self::Gpu(Box::new(gpu))),
                Err(error) if backend == Backend::Gpu => return Err(error),
                Err(_) => {}
            }
        }
        if backend == Backend::Gpu {
            return Err(WindowError::failed("this build has no `gpu` feature"));
        }
        let context = softbuffer::Context::new(window.clone()).map_err(WindowError::failed)?;
        softbuffer::Surface::new(&context, window.clone())
            .map(Self::Software)
            .map_err(WindowError::failed)
    }

    /// Shows `canvas`. A minimised window, whose size is zero, is skipped.
    ///
    /// winit is told just before the frame goes out. Wayland then holds back the next redraw until
    /// it has shown this one, which a hidden window's never is.
    pub fn present(
        &mut self,
        window: &Window,
        canvas: &Canvas<'_>,
        viewport: &Viewport,
    ) -> Result<Presented, WindowError> {
        let size = viewport.window();
        let (Some(w), Some(h), true) = (
            NonZeroU32::new(size.w as u32),
            NonZeroU32::new(size.h as u32),
            canvas.size().area() > 0,
        ) else {
            return Ok(Presented::Done);
        };
        match self {
            Self::Software(surface) => {
                surface.resize(w, h).map_err(WindowError::failed)?;
                let mut buffer = surface.buffer_mut().map_err(WindowError::failed)?;
                viewport.paint_0rgb(canvas, &mut buffer);
                window.pre_present_notify();
                buffer.present().map_err(WindowError::failed)?;
                Ok(Presented::Done)
            }
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.present(window, canvas, viewport),
        }
    }
}
