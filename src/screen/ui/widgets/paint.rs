//! Small things that several panels draw.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{
    Align2, Button, Color32, ColorImage, Context, FontId, Galley, Mesh, Painter, Pos2, Rect,
    Response, Shape, Stroke, TextureHandle, TextureId, TextureOptions, Ui, Vec2, vec2,
};

use super::hint::Hint;

/// The distance between two stripes, in points.
const STRIPE_PITCH: f32 = 6.0;

pub fn hatching(context: &Context) -> TextureHandle {
    // A power of two like the glyph atlas, or a software rasteriser compiles a second shader for it.
    const SIDE: usize = 16;
    let stripe = |index: usize| {
        let is_in_a_stripe = (index % SIDE + index / SIDE) % SIDE < 11;
        if is_in_a_stripe { Color32::WHITE } else { Color32::from_white_alpha(50) }
    };
    let image = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(stripe).collect());
    context.load_texture("hatching", image, TextureOptions::NEAREST_REPEAT)
}

/// One point, or one pixel where that is more: a thinner bar can fall between pixels and vanish.
pub fn hairline(painter: &Painter) -> f32 {
    painter.pixels_per_point().recip().max(1.0)
}

/// Many rectangles with sharp edges, as two meshes: far cheaper than a shape for each.
pub struct Bars {
    plain: Mesh,
    hatched: Mesh,
}

impl Bars {
    pub fn new(hatching: TextureId) -> Self {
        Self { plain: Mesh::default(), hatched: Mesh::with_texture(hatching) }
    }

    pub fn add(&mut self, rect: Rect, colour: Color32, is_hatched: bool) {
        match (rect.is_positive(), is_hatched) {
            (false, _) => {}
            (true, false) => self.plain.add_colored_rect(rect, colour),
            (true, true) => {
                // The nudge keeps pixels off the edges of texels, where renderers round differently.
                let corner = rect.min / STRIPE_PITCH + vec2(0.01, 0.01);
                let stripes = Rect::from_min_size(corner, rect.size() / STRIPE_PITCH);
                self.hatched.add_rect_with_uv(rect, stripes, colour);
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: Color32) {
        self.add(rect, colour, false);
    }

    /// The hatched ones go underneath.
    pub fn paint(self, painter: &Painter) {
        let meshes = [self.hatched, self.plain].into_iter().filter(|mesh| !mesh.is_empty());
        painter.extend(meshes.map(Shape::mesh));
    }
}

pub fn put(painter: &Painter, at: Pos2, anchor: Align2, galley: Arc<Galley>) -> Rect {
    let rect = anchor.anchor_size(at, galley.size());
    // Lines that are not aligned to the left begin before their galley's origin.
    painter.galley(rect.min - vec2(galley.rect.left(), 0.0), galley, Color32::PLACEHOLDER);
    rect
}

/// Text on a patch of background, so that it can be read over a graph.
pub fn tag(painter: &Painter, rect: Rect, galley: Arc<Galley>, background: Color32) {
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, background.gamma_multiply(0.85));
    painter.galley(rect.min, galley, Color32::PLACEHOLDER);
}

/// The whole text if it fitted, and otherwise a shorter one.
pub fn whole_or(whole: Arc<Galley>, shorter: impl FnOnce() -> Arc<Galley>) -> Arc<Galley> {
    if whole.elided { shorter() } else { whole }
}

/// A filled shape whose corners are so far from `origin`.
pub fn polygon(painter: &Painter, origin: Pos2, corners: &[(f32, f32)], colour: Color32) {
    let corners = corners.iter().map(|&(x, y)| origin + vec2(x, y)).collect();
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

/// A line with a solid head at `to`.
pub fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    let along = (to - from).normalized() * (3.5 * stroke.width).min(from.distance(to));
    let (neck, across) = (to - along, along.rot90() / 2.0);
    painter.line_segment([from, neck], stroke);
    painter.add(Shape::convex_polygon(
        vec![to, neck + across, neck - across],
        stroke.color,
        Stroke::NONE,
    ));
}

pub fn cross(painter: &Painter, centre: Pos2, reach: f32, stroke: Stroke) {
    for corner in [vec2(reach, reach), vec2(reach, -reach)] {
        painter.line_segment([centre - corner, centre + corner], stroke);
    }
}

pub fn plus(painter: &Painter, centre: Pos2, colour: Color32) {
    for size in [vec2(12.0, 2.0), vec2(2.0, 12.0)] {
        painter.rect_filled(Rect::from_center_size(centre.round(), size), 0.0, colour);
    }
}

pub fn dashed_ring(painter: &Painter, centre: Pos2, radius: f32, stroke: Stroke) {
    const DASHES: u8 = 8;
    let turn = std::f32::consts::TAU / f32::from(DASHES);
    for dash in 0..DASHES {
        let point = |along: f32| centre + radius * Vec2::angled((f32::from(dash) + along) * turn);
        painter.line([0.0, 0.3, 0.6].map(point).into(), stroke);
    }
}

/// A slice of a dial. Angles are in turns, clockwise from the top.
pub fn wedge(
    painter: &Painter,
    (centre, radius): (Pos2, f32),
    turns: Range<f32>,
    colour: Color32,
    hatching: Option<TextureId>,
) {
    let mut mesh = Mesh::with_texture(hatching.unwrap_or_default());
    let pieces = ((turns.end - turns.start) * 64.0).ceil() as u32;
    let rim = (0..=pieces).map(|piece| {
        let turn = egui::lerp(turns.start..=turns.end, piece as f32 / pieces.max(1) as f32);
        centre + radius * clock_hand(turn)
    });
    for pos in std::iter::once(centre).chain(rim) {
        let uv = if hatching.is_some() { pos / STRIPE_PITCH } else { WHITE_UV };
        mesh.vertices.push(Vertex { pos, uv, color: colour });
    }
    for piece in 1..=pieces {
        mesh.add_triangle(0, piece, piece + 1);
    }
    painter.add(mesh);
}

pub fn clock_hand(turns: f32) -> Vec2 {
    Vec2::angled((turns - 0.25) * std::f32::consts::TAU)
}

/// The break in a bar that is taller than its scale.
pub fn cut_mark(painter: &Painter, from: Pos2, to: Pos2, background: Color32) {
    let teeth = ((to - from).length() / 4.0).ceil().max(2.0) as u32;
    let across = (to - from).normalized().rot90();
    let corner = |tooth: u32| {
        let side = if tooth.is_multiple_of(2) { 1.5 } else { -1.5 };
        from.lerp(to, tooth as f32 / teeth as f32) + across * side
    };
    painter.line((0..=teeth).map(corner).collect(), Stroke::new(2.5, background));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    StepForward,
    StepBack,
    Restart,
}

/// The fonts have no dependable glyphs for these.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, hint: &str) -> Response {
    let button = Button::new("").min_size(vec2(ui.spacing().interact_size.y.max(28.0), 21.0));
    let response = ui.add(button).accessible_name(name).hint(format!("{name} ({hint})"));
    let centre = response.rect.center();
    let colour = ui.style().interact(&response).text_color();
    let painter = ui.painter();
    let bars: &[f32] = match icon {
        Icon::Pause => &[-2.5, 2.5],
        Icon::StepForward => &[4.0],
        Icon::StepBack => &[-4.0],
        Icon::Play | Icon::Restart => &[],
    };
    let arrow: &[(f32, f32)] = match icon {
        Icon::Play => &[(-4.0, -5.5), (5.0, 0.0), (-4.0, 5.5)],
        Icon::StepForward => &[(-5.0, -5.5), (2.5, 0.0), (-5.0, 5.5)],
        Icon::StepBack => &[(5.0, 5.5), (-2.5, 0.0), (5.0, -5.5)],
        Icon::Restart => &[(-6.5, -6.5), (-1.0, -1.5), (-6.5, -1.0)],
        Icon::Pause => &[],
    };
    if icon == Icon::Restart {
        let arc = (0..=14).map(|step| centre + 5.0 * Vec2::angled(-2.2 + step as f32 * 0.35));
        painter.line(arc.collect(), Stroke::new(1.6, colour));
    }
    polygon(painter, centre, arrow, colour);
    for &x in bars {
        let bar = Rect::from_center_size(centre + vec2(x, 0.0), vec2(2.5, 11.0));
        painter.rect_filled(bar, 0.0, colour);
    }
    response
}

/// Text whose digits change in every frame. egui would shape it anew each time; this way every
/// piece is one that it has kept. What does not fit within `right` is left out.
pub fn counter(painter: &Painter, mut at: Pos2, end: f32, text: &str, font: &FontId, ink: Color32) {
    for letters in text.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() && !b.is_ascii_digit()) {
        let piece = String::from_utf8_lossy(letters).into();
        let galley = painter.layout_no_wrap(piece, font.clone(), ink);
        if at.x + galley.size().x > end {
            return;
        }
        at.x = put(painter, at, Align2::LEFT_CENTER, galley).right();
    }
}
