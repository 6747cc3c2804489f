use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ImageData, TextureId, TexturesDelta};

/// A copy of the interface's textures. egui sends each only once, and a new device needs them again.
#[derive(Clone, Default)]
pub struct Textures(HashMap<TextureId, ImageDelta>);

impl Textures {
    pub fn follow(&mut self, delta: &TexturesDelta) {
        let changes = delta.set.iter().flat_map(|(id, all)| all.iter().map(move |own| (id, own)));
        for (&id, change) in changes {
            match (change.pos, self.0.get_mut(&id)) {
                (Some([left, top]), Some(whole)) => {
                    let (ImageData::Color(whole), ImageData::Color(patch)) =
                        (&mut whole.image, &change.image);
                    let whole = Arc::make_mut(whole);
                    let width = whole.width();
                    let rows = whole.pixels_mut().chunks_mut(width).skip(top);
                    for (row, new) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
                        row[left..left + new.len()].copy_from_slice(new);
                    }
                }
                _ => _ = self.0.insert(id, change.clone()),
            }
        }
        self.0.retain(|id, _| !delta.free.contains(id));
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (TextureId, &ImageDelta)> {
        self.0.iter().map(|(&id, image)| (id, image))
    }
}
