//! The screen, drawn into a texture.

use crate::app::{Intent, Notices, Workbench};
use crate::desktop::add_system_fonts;
use crate::formats::image::Image;
use crate::screen::render::{Canvas, Gpu, GpuError, Renderer, Textures};
use crate::screen::{Pass, Screen, fonts};

/// The layout takes a few passes to settle: one for the zoom, and one for what sizes itself.
const SETTLING_PASSES: usize = 3;

/// A screen that draws into a texture.
pub struct Studio {
    pub screen: Screen,
    pub renderer: Renderer,
    pub canvas: Canvas,
    notices: Notices,
    scale: f32,
    /// In seconds, for the interface's own movements.
    pub clock: f64,
    /// What the user does before the next pass.
    pub events: Vec<egui::Event>,
    /// What the last pass has asked for.
    pub intents: Vec<Intent>,
}

impl Studio {
    pub fn new(gpu: Gpu, size: [u32; 2], scale: f32) -> Self {
        let renderer = Renderer::new(gpu, Canvas::FORMAT, &Textures::default());
        let screen = Screen::new(&fonts::WHOLE);
        add_system_fonts(&screen.context, || ());
        Self {
            screen,
            canvas: renderer.canvas(size),
            renderer,
            notices: Notices::default(),
            scale,
            clock: 0.0,
            events: Vec::new(),
            intents: Vec::new(),
        }
    }

    /// One pass of the interface, and the commands that draw it.
    pub fn encode(&mut self, bench: &Workbench) -> Vec<wgpu::CommandBuffer> {
        let [width, height] = self.canvas.size;
        let points = egui::vec2(width as f32, height as f32)
            / (self.scale * self.screen.context.zoom_factor());
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            time: Some(self.clock),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        let Pass { mut drawing, intents, .. } = self.screen.pass(bench, &self.notices, input);
        self.intents = intents;
        self.renderer.take_textures(&mut drawing);
        self.renderer.encode(&drawing, bench.run(), &self.canvas.view, self.canvas.size)
    }

    pub fn settle(&mut self, bench: &Workbench) {
        for _ in 0..SETTLING_PASSES {
            self.encode(bench);
        }
    }

    pub fn picture(&mut self, bench: &Workbench) -> Result<Image, GpuError> {
        let commands = self.encode(bench);
        self.renderer.gpu.queue.submit(commands);
        self.canvas.read(&self.renderer.gpu)
    }
}
