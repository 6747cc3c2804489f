//! The built-in typefaces. Letters that they lack come from the system, or from the browser.

use std::sync::{Arc, LazyLock};

use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak};

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// Noto Sans looks larger than its size, and larger than the code's face beside it.
const TEXT_SCALE: f32 = 0.94;

/// The files of the three faces.
pub struct Faces {
    pub text: &'static [u8],
    pub bold: &'static [u8],
    pub code: &'static [u8],
}

/// The site has parts of these same faces, which `site/bindgen` cuts for it.
pub static WHOLE: Faces = Faces {
    text: ttf_noto_sans::REGULAR,
    bold: ttf_noto_sans::BOLD,
    code: epaint_default_fonts::HACK_REGULAR,
};

pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

/// Call this before the first pass. All of Noto Sans's digits have one width, so a figure that
/// changes does not shake the words around it.
pub fn install(context: &Context, faces: &Faces) {
    let text = |bytes: &'static [u8]| {
        FontData::from_static(bytes).tweak(FontTweak { scale: TEXT_SCALE, ..FontTweak::default() })
    };
    let mut fonts = FontDefinitions::empty();
    for (name, data) in [
        ("text", text(faces.text)),
        ("bold", text(faces.bold)),
        ("code", FontData::from_static(faces.code)),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
    }
    for (family, names) in [
        (FontFamily::Proportional, ["text", "code"]),
        (BOLD.clone(), ["bold", "code"]),
        (FontFamily::Monospace, ["code", "text"]),
    ] {
        fonts.families.insert(family, names.map(String::from).into());
    }
    context.set_fonts(fonts);
}
