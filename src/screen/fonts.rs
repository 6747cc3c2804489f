//! The built-in typefaces. Letters that they lack come from the system, or from the browser.

use std::sync::{Arc, LazyLock};

use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak};

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// Noto Sans looks larger than its size, and larger than the code's face beside it.
const TEXT_SCALE: f32 = 0.94;

pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

/// Call this before the first pass. All of Noto Sans's digits have one width, so a figure that
/// changes does not shake the words around it.
pub fn install(context: &Context) {
    let text = |bytes: &'static [u8]| {
        FontData::from_static(bytes).tweak(FontTweak { scale: TEXT_SCALE, ..FontTweak::default() })
    };
    let mut fonts = FontDefinitions::empty();
    for (name, data) in [
        ("text", text(ttf_noto_sans::REGULAR)),
        ("bold", text(ttf_noto_sans::BOLD)),
        ("code", FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
    }
    for (family, faces) in [
        (FontFamily::Proportional, ["text", "code"]),
        (BOLD.clone(), ["bold", "code"]),
        (FontFamily::Monospace, ["code", "text"]),
    ] {
        fonts.families.insert(family, faces.map(String::from).into());
    }
    context.set_fonts(fonts);
}
