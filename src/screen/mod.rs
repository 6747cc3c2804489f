//! The scene and the panels, drawn together into any texture view.

pub mod fonts;
pub mod render;
pub mod theme;
pub mod ui;

use egui::{ClippedPrimitive, Context, PlatformOutput, RawInput, TexturesDelta};

use ui::{Interface, SceneView};

use crate::app::{Intent, Notices, Workbench};

/// The interface, and the egui context that it lives in.
pub struct Screen {
    pub context: Context,
    pub interface: Interface,
}

/// One pass of the interface: what to draw, and what the user asked for.
pub struct Pass {
    pub drawing: Drawing,
    pub intents: Vec<Intent>,
    pub platform: PlatformOutput,
    /// How soon the interface wants another pass, even if nothing happens.
    pub repaint_after: std::time::Duration,
}

pub struct Drawing {
    pub scenes: Vec<SceneView>,
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
    pub theme: &'static theme::Theme,
}

impl Screen {
    pub fn new(faces: &fonts::Faces) -> Self {
        let context = Context::default();
        fonts::install(&context, faces);
        Self { context, interface: Interface::default() }
    }

    pub fn pass(&mut self, bench: &Workbench, notices: &Notices, input: RawInput) -> Pass {
        let mut intents = Vec::new();
        let output = self
            .context
            .run_ui(input, |ui| intents.extend(self.interface.show(ui, bench, notices)));
        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        let repaint_after = root.map_or(std::time::Duration::MAX, |root| root.repaint_delay);

        let drawing = Drawing {
            scenes: self.interface.scenes().to_vec(),
            primitives: self.context.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
            theme: self.interface.view.theme,
        };
        Pass { drawing, intents, platform: output.platform_output, repaint_after }
    }
}
