//! The window's surface and its device, with recovery when either is lost.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, SurfaceTexture};
use winit::window::Window;

use crate::screen::render::{Gpu, GpuError, Renderer, Textures};

pub struct Display {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    unsynced_mode: wgpu::PresentMode,
    pub renderer: Renderer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presented {
    Shown,
    /// Not this time; the next frame may do better.
    Skipped,
    Hidden,
    /// The painter needs a new display.
    Lost,
}

impl Display {
    pub async fn new(
        instance: &wgpu::Instance,
        window: &Arc<Window>,
        textures: &Textures,
    ) -> Result<Self, GpuError> {
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::new(instance, Some(&surface)).await?;
        let abilities = surface.get_capabilities(&gpu.adapter);
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        // They are listed with the display's own first, and any other may cost a copy.
        let first_among = |wanted: [wgpu::TextureFormat; 2]| {
            abilities.formats.iter().copied().find(|format| wanted.contains(format))
        };
        config.format = first_among(plain)
            .or(first_among(plain.map(|format| format.add_srgb_suffix())))
            .ok_or(GpuError::NoColourFormat)?;
        // With frames queued ahead, a stall's banner would not be on the screen when the stall begins.
        // But 1 leaves Metal only two drawables, which is reported to halve the rate in full screen.
        config.desired_maximum_frame_latency = if cfg!(target_os = "macos") { 2 } else { 1 };
        // Asking for a mode that the surface lacks is an error. Every surface has Fifo.
        let unsynced = [wgpu::PresentMode::Immediate, wgpu::PresentMode::Mailbox]
            .into_iter()
            .find(|mode| abilities.present_modes.contains(mode));
        let renderer = Renderer::new(gpu, config.format, textures);
        Ok(Self {
            surface,
            config,
            is_configured: false,
            unsynced_mode: unsynced.unwrap_or(wgpu::PresentMode::Fifo),
            renderer,
        })
    }

    /// A window may be larger than any texture; it is then drawn in part.
    pub fn fit(&self, size: winit::dpi::PhysicalSize<u32>) -> [u32; 2] {
        [size.width, size.height].map(|side| side.clamp(1, self.renderer.gpu.largest_side()))
    }

    /// Without a texture to draw into, it says what becomes of the frame.
    pub fn acquire(&mut self, size: [u32; 2], vsync: bool) -> Result<SurfaceTexture, Presented> {
        let mode = if vsync { wgpu::PresentMode::Fifo } else { self.unsynced_mode };
        let is_as_wanted =
            size == [self.config.width, self.config.height] && mode == self.config.present_mode;
        if !self.is_configured || !is_as_wanted {
            [self.config.width, self.config.height] = size;
            self.config.present_mode = mode;
            self.surface.configure(&self.renderer.gpu.device, &self.config);
            self.is_configured = true;
        }
        if self.renderer.gpu.trouble().is_some() {
            return Err(Presented::Lost);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => Ok(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                // Past the texture limit, configuring again would not help.
                self.is_configured = size.contains(&self.renderer.gpu.largest_side());
                Ok(texture)
            }
            CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                Err(Presented::Skipped)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                Err(Presented::Hidden)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Err(Presented::Lost),
        }
    }

    pub fn present_mode(&self) -> wgpu::PresentMode {
        self.config.present_mode
    }
}
