//! The `pixels` back end. It has its own last pass, since `pixels` has no non-square pixels.

use super::{WindowError, presented::Presented};
use crate::{Canvas, Size, host::Viewport};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use std::sync::{Arc, OnceLock};
use winit::window::Window;

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::Buffer,
    texture: Size,
    window: Size,
    /// The first error from the device, on which `wgpu` would otherwise panic.
    fault: Arc<OnceLock<String>>,
}

/// Whether there is an adapter that is not a software driver.
pub(super) fn is_real() -> bool {
    // Loading a software driver only to turn it down costs 100 MB, so look for a device first.
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux")
        && !devices
            .iter()
            .any(|device| std::path::Path::new(device).exists())
    {
        return false;
    }
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor::from_env_or_default());
    let adapter =
        pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()));
    adapter.is_ok_and(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self, WindowError> {
        // The first frame gives the surface its size.
        let surface = SurfaceTexture::new(1, 1, window.clone());
        let failed = |error| WindowError::failed(format!("the GPU back end cannot start: {error}"));
        let pixels = PixelsBuilder::new(1, 1, surface).build().map_err(failed)?;
        let device = pixels.device();
        let fault = Arc::new(OnceLock::new());
        let first_fault = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            let _ = first_fault.set(error.to_string());
        }));
        let module = device.create_shader_module(wgpu::include_wgsl!("present.wgsl"));
        // The texture and the surface are both sRGB, so colours come out as they went in.
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(pixels.render_texture_format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview: None,
            cache: None,
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let picture = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 16,
            usage,
            mapped_at_creation: false,
        });
        Ok(Self {
            pixels,
            pipeline,
            picture,
            texture: Size::default(),
            window: Size::default(),
            fault,
        })
    }

    pub fn present(
        &mut self,
        window: &Window,
        canvas: &Canvas<'_>,
        viewport: &Viewport,
    ) -> Result<Presented, WindowError> {
        let shrunk = viewport.shrink(canvas);
        let (size, frame) = shrunk
            .as_ref()
            .map_or((canvas.size(), canvas.pixels()), |small| {
                (small.size(), small.pixels())
            });
        if std::mem::replace(&mut self.window, viewport.window()) != self.window {
            self.pixels
                .resize_surface(self.window.w as u32, self.window.h as u32)
                .map_err(WindowError::failed)?;
        }
        if std::mem::replace(&mut self.texture, size) != size {
            self.pixels
                .resize_buffer(size.w as u32, size.h as u32)
                .map_err(WindowError::failed)?;
        }
        self.pixels
            .frame_mut()
            .copy_from_slice(frame.as_flattened());
        let rect = viewport.picture();
        self.pixels.queue().write_buffer(
            &self.picture,
            0,
            bytemuck::cast_slice(&[rect.x, rect.y, rect.w, rect.h]),
        );
        let rendered = self.pixels.render_with(|encoder, target, context| {
            let texture = context.texture.create_view(&Default::default());
            let entries = [
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&texture),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: self.picture.as_entire_binding(),
                },
            ];
            let layout = &self.pipeline.get_bind_group_layout(0);
            let bindings = context
                .device
                .create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout,
                    entries: &entries,
                });
            let target = wgpu::RenderPassColorAttachment {
                view: target,
                resolve_target: None,
                ops: Default::default(),
                depth_slice: None,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..3, 0..1);
            window.pre_present_notify();
            Ok(())
        });
        if let Some(fault) = self.fault.get() {
            return Err(WindowError::failed(fault));
        }
        match rendered {
            Ok(()) => Ok(Presented::Done),
            Err(pixels::Error::Surface(
                wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout,
            )) => Ok(Presented::TryAgain),
            Err(error) => Err(WindowError::failed(error)),
        }
    }
}
