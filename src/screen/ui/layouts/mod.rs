//! Where each panel goes.

mod floor_plan;
mod instrument;
mod narrow;
mod parts;
mod wide;

use egui::Ui;

use super::Cx;
use super::stage::scenes::SceneView;

pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    if cx.sizes.is_narrow {
        narrow::show(ui, cx, scenes);
    } else {
        wide::show(ui, cx, scenes);
    }
}
