//! The system's fonts, for whatever letters the built-in ones lack.

use std::sync::Arc;

use egui::{Context, FallbackRequest, FontProvider};
use egui_system_font_provider::SystemFontProvider;

/// A search for a font reads the disk, so it calls `on_search` first.
pub fn add_system_fonts(context: &Context, on_search: impl Fn() + Send + Sync + 'static) {
    let fonts = SystemFontProvider::new();
    context.add_font_provider(Arc::new(move |request: &FallbackRequest| {
        on_search();
        fonts.font_for(request)
    }));
}
