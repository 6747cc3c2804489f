//! Panels that are drawn from their last triangles while nothing can have changed them. Laying the
//! controls out again would be half of the app's own work in a frame.

use std::sync::Arc;

use egui::epaint::Primitive;
use egui::{Context, Mesh, Rect, Ui};

use crate::screen::theme::Theme;
use crate::sim::Settings;
use crate::sim::events::Event;

use super::Cx;

/// Whatever a remembered panel shows that can change with no input from the user.
#[derive(Debug, Clone, PartialEq)]
struct Subject {
    room: Rect,
    pixels_per_point: f32,
    /// The triangles point into the glyph atlas, which may have been started afresh.
    atlas_fill: f32,
    theme: &'static Theme,
    run: u64,
    settings: Settings,
    repeats: [Option<Event>; 2],
    is_paused: bool,
    valve_is_open: bool,
}

#[derive(Default)]
pub struct Memo {
    subject: Option<Subject>,
    meshes: Vec<(Rect, Arc<Mesh>)>,
    /// If so, egui does not know where its widgets are, and would miss a click on one.
    pub was_used: bool,
}

/// Whether the user is leaving the interface alone, and no screen reader is following it.
pub fn is_left_alone(context: &Context) -> bool {
    let is_quiet = context.input(|input| input.events.is_empty() && !input.pointer.any_down());
    let is_read_aloud = context.accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some();
    is_quiet
        && !is_read_aloud
        && !egui::Popup::is_any_open(context)
        && context.memory(|memory| memory.focused().is_none())
}

impl Memo {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        is_left_alone: bool,
        contents: impl FnOnce(&mut Ui, &mut Cx),
    ) {
        let (context, layer, bench) = (ui.ctx().clone(), ui.layer_id(), cx.bench);
        let is_still = is_left_alone
            && context.pointer_hover_pos().is_none_or(|pointer| !ui.clip_rect().contains(pointer));
        let subject = is_still.then(|| Subject {
            room: ui.max_rect(),
            pixels_per_point: context.pixels_per_point(),
            atlas_fill: context.fonts(|fonts| -> f32 { fonts.font_atlas_fill_ratio() }),
            theme: cx.theme,
            run: bench.run_number(),
            settings: bench.settings(bench.selected()),
            repeats: [cx.view.hitch.0, cx.view.burst.0].map(|like| bench.repeating(like)),
            is_paused: bench.is_paused(),
            valve_is_open: bench.valve_is_open(),
        });
        // Layouts take a pass to settle, so only the second still one is remembered.
        let is_unchanged =
            is_still && std::mem::replace(&mut self.subject, subject.clone()) == subject;
        self.was_used = is_unchanged && !self.meshes.is_empty();
        if self.was_used {
            ui.take_available_width();
            ui.set_min_height(ui.spacing().interact_size.y);
            return self.meshes.iter().for_each(|(clip, mesh)| {
                _ = context.layer_painter(layer).with_clip_rect(*clip).add(mesh.clone());
            });
        }
        (self.subject, self.meshes) = (subject, Vec::new());
        let first = context.graphics_mut(|layers| layers.entry(layer).next_idx().0);
        contents(ui, cx);
        if is_unchanged {
            let shapes = context.graphics_mut(|layers| {
                layers.entry(layer).all_entries().skip(first).cloned().collect()
            });
            for clipped in context.tessellate(shapes, context.pixels_per_point()) {
                if let Primitive::Mesh(mesh) = clipped.primitive {
                    self.meshes.push((clipped.clip_rect, mesh.into()));
                }
            }
        }
    }
}
