//! The site's typefaces, and the browser's drawing of whatever letters they lack.

use egui::epaint::text::{
    GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph, has_emoji_presentation,
};
use egui::{ColorImage, Context, vec2};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::page;
use crate::screen::fonts::Faces;

/// `scripts/web` has them cut down to the usual letters, and names their folder.
pub static FACES: Faces = Faces {
    text: include_bytes!(concat!(env!("TICKSCOPE_SITE_FONTS"), "/text.ttf")),
    bold: include_bytes!(concat!(env!("TICKSCOPE_SITE_FONTS"), "/bold.ttf")),
    code: include_bytes!(concat!(env!("TICKSCOPE_SITE_FONTS"), "/code.ttf")),
};

/// A stranger's text can pile any number of accents on one letter.
const LARGEST_SIDE: f64 = 512.0;

/// The browser may have to load a font for a letter, so each one calls `on_request` first.
pub fn add_to(context: &Context, on_request: impl Fn() + Send + Sync + 'static) {
    context.add_glyph_rasterizer(GlyphRasterizer::new("the browser", move |request| {
        on_request();
        rasterize(request)
    }));
}

fn rasterize(request: &GlyphRasterizerRequest) -> Option<RasterizedGlyph> {
    let canvas: HtmlCanvasElement = page::create("canvas");
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let font = format!("{}px sans-serif", request.font_size_px);
    pen.set_font(&font);
    let metrics = pen.measure_text(request.cluster).ok()?;
    let with_margin = |reach: f64| (reach.ceil() + 1.0).clamp(1.0, LARGEST_SIDE / 2.0);
    let left = with_margin(metrics.actual_bounding_box_left());
    let above = with_margin(metrics.actual_bounding_box_ascent());
    let width = left + with_margin(metrics.actual_bounding_box_right());
    let height = above + with_margin(metrics.actual_bounding_box_descent());

    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    // A new size resets the pen.
    pen.set_font(&font);
    pen.set_fill_style_str("white");
    pen.fill_text(request.cluster, left + f64::from(request.subpixel_offset_px), above).ok()?;
    let pixels = pen.get_image_data(0.0, 0.0, width, height).ok()?.data();
    let bitmap = GlyphBitmap {
        image: ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &pixels),
        offset_px: -vec2(left as f32, above as f32),
        is_color: has_emoji_presentation(request.cluster),
    };
    Some(RasterizedGlyph { bitmap, advance_px: metrics.width() as f32 })
}
