//! The system's fonts, for whatever letters the built-in ones lack.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Context, FallbackRequest, FontProvider};
use egui_system_font_provider::SystemFontProvider;

pub struct SystemFonts {
    was_searched: Arc<AtomicBool>,
}

impl SystemFonts {
    pub fn add_to(context: &Context) -> Self {
        let was_searched = Arc::new(AtomicBool::new(false));
        let searched = was_searched.clone();
        let fonts = SystemFontProvider::new();
        context.add_font_provider(Arc::new(move |request: &FallbackRequest| {
            searched.store(true, Ordering::Relaxed);
            fonts.font_for(request)
        }));
        Self { was_searched }
    }

    /// Whether a font has been looked for since the last call. That reads the disk.
    pub(super) fn was_searched(&self) -> bool {
        self.was_searched.swap(false, Ordering::Relaxed)
    }
}
