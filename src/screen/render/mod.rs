//! wgpu: the scenes first, then the panels over them.

mod common;
mod discs;
mod gpu;
mod meshes;
mod offscreen;
mod shapes;
mod textures;

pub use gpu::{Gpu, GpuError};
pub use offscreen::{Canvas, Readback};
pub use textures::Textures;

use super::Drawing;
use crate::run::Run;
use common::shader_colour;
use shapes::Depth;

/// Draws into any view of its format, which should not be sRGB: egui blends in gamma space.
pub struct Renderer {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    discs: discs::Discs,
    shapes: shapes::ShapeRenderer,
    panels: egui_wgpu::Renderer,
    /// Draws the panels in egui-wgpu's place, from its textures.
    lean_panels: Option<meshes::Meshes>,
}

impl Renderer {
    /// It starts with the textures that the interface has made so far.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat, textures: &Textures) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let mut panels = egui_wgpu::Renderer::new(&gpu.device, format, options);
        for (id, image) in textures.all() {
            panels.update_texture(&gpu.device, &gpu.queue, id, image);
        }
        let is_lean = gpu.is_software() && !format.is_srgb();
        let discs = discs::Discs::new(&gpu, format);
        let shapes = shapes::ShapeRenderer::new(&gpu, format);
        let mut renderer = Self { discs, shapes, gpu, format, panels, lean_panels: None };
        renderer.use_lean_panels(is_lean);
        renderer
    }

    /// Draws the panels as on a software adapter, or else as on a real GPU, whatever this one is.
    pub fn use_lean_panels(&mut self, is_lean: bool) {
        self.lean_panels = is_lean.then(|| meshes::Meshes::new(&self.gpu, self.format));
    }

    /// A texture that it can draw into.
    pub fn canvas(&self, size: [u32; 2]) -> Canvas {
        Canvas::new(&self.gpu, self.format, size)
    }

    /// Takes a pass's new textures, whether or not that pass is drawn.
    pub fn take_textures(&mut self, drawing: &mut Drawing) {
        let mut delta = std::mem::take(&mut drawing.textures);
        for (id, images) in std::mem::take(&mut delta.set) {
            for image in &images {
                self.panels.update_texture(&self.gpu.device, &self.gpu.queue, id, image);
            }
        }
        for id in std::mem::take(&mut delta.free) {
            self.panels.free_texture(&id);
        }
    }

    /// The commands that draw it. They are left to the caller to submit, which is when rasterising starts.
    pub fn encode(
        &mut self,
        drawing: &Drawing,
        run: &Run,
        target: &wgpu::TextureView,
        size: [u32; 2],
    ) -> Vec<wgpu::CommandBuffer> {
        let Gpu { device, queue, .. } = &self.gpu;
        let pixels_per_point = drawing.pixels_per_point;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point };
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut commands = Vec::new();
        if let Some(lean) = &mut self.lean_panels {
            lean.prepare(&self.gpu, drawing, &self.panels, size);
        } else {
            let meshes = &drawing.primitives;
            commands = self.panels.update_buffers(device, queue, &mut encoder, meshes, &screen);
        }
        self.discs.prepare(&self.gpu, drawing, run, size);
        self.shapes.prepare(&self.gpu, drawing, run, size);

        let [r, g, b, a] = shader_colour(drawing.theme.background, self.format).map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let color_attachments = &[Some(attachment)];
        let descriptor = wgpu::RenderPassDescriptor { color_attachments, ..Default::default() };
        let mut pass = encoder.begin_render_pass(&descriptor).forget_lifetime();
        self.shapes.draw(&mut pass, Depth::Scenery);
        self.discs.draw(&mut pass);
        self.shapes.draw(&mut pass, Depth::Actors);
        match &self.lean_panels {
            Some(lean) => lean.draw(&mut pass),
            None => self.panels.render(&mut pass, &drawing.primitives, &screen),
        }
        drop(pass);
        commands.push(encoder.finish());
        commands
    }

    /// How many bytes of bodies have been sent to the GPU.
    pub fn bodies_uploaded(&self) -> u64 {
        self.discs.uploaded
    }
}
