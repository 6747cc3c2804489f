//! Where each part of the instrument goes. Only the scene and the story make room for a drawer, so
//! that no control and no graph moves when one is opened.

use egui::{Rect, Vec2, vec2};

const HEADER: f32 = 46.0;
const LEGEND: f32 = 26.0;
const SLIDERS: f32 = 82.0;
const PRESENTERS_BUTTONS: f32 = 36.0;
const LEAST_STORY: f32 = 170.0;
const DRAWER: f32 = 340.0;
const GAP: f32 = 16.0;
/// The left column's share of the width. At 1280×720 it gives the scene a quarter of the window.
const LEFT_SHARE: f32 = 0.6;
/// A presenter's screen that is squarer than this, as a projector's is, has its graphs below.
const SQUARE: f32 = 1.5;

#[derive(Debug, Clone, Copy)]
pub struct Wants {
    /// The scene's size, and the heights of the words around it.
    pub metres: Vec2,
    pub above_scene: f32,
    pub below_scene: f32,
    pub has_header: bool,
    pub has_drawer: bool,
    pub is_presenting: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct FloorPlan {
    pub header: Option<Rect>,
    pub drawer: Option<Rect>,
    /// The arena with the words around it.
    pub cell: Rect,
    pub arena: Rect,
    pub legend: Rect,
    pub story: Rect,
    pub controls: Rect,
    pub graphs: Rect,
}

impl FloorPlan {
    pub fn of(room: Rect, wants: &Wants) -> Self {
        if wants.is_presenting && !wants.has_drawer && room.aspect_ratio() < SQUARE {
            Self::with_graphs_below(room, wants)
        } else {
            Self::with_graphs_beside(room, wants)
        }
    }

    fn with_graphs_beside(room: Rect, wants: &Wants) -> Self {
        let (mut left, graphs) =
            room.split_left_right_at_x((room.left() + LEFT_SHARE * room.width()).round());
        let header = wants.has_header.then(|| take_top(&mut left, HEADER));
        let foot = if wants.is_presenting { PRESENTERS_BUTTONS } else { SLIDERS };
        let (mut left, controls) = left.split_top_bottom_at_y(left.bottom() - foot);
        let drawer = wants.has_drawer.then(|| {
            let width = DRAWER.min(left.width() / 2.0);
            let (drawer, rest) = left.split_left_right_at_x(left.left() + width);
            left = rest.with_min_x(rest.left() + GAP);
            drawer.with_max_y(drawer.bottom() - 6.0)
        });
        let least_story = if wants.has_drawer { LEAST_STORY + 40.0 } else { LEAST_STORY };
        let (cell, arena) = scene_in(left.with_max_y(left.bottom() - least_story - LEGEND), wants);
        left.min.y = cell.bottom();
        let legend = take_top(&mut left, LEGEND);
        let graphs = graphs.with_min_x(graphs.left() + GAP);
        Self { header, drawer, cell, arena, legend, story: left, controls, graphs }
    }

    fn with_graphs_below(room: Rect, wants: &Wants) -> Self {
        let (left, right) = room.split_left_right_at_fraction(0.56);
        let (cell, arena) = scene_in(left.with_max_y(room.top() + 0.33 * room.height()), wants);
        let mut left = left.with_min_y(cell.bottom());
        let legend = take_top(&mut left, LEGEND);
        let controls = take_top(&mut left, PRESENTERS_BUTTONS);
        let story = right.with_min_x(right.left() + GAP).with_max_y(controls.bottom());
        let graphs = room.with_min_y(controls.bottom() + 4.0);
        Self { header: None, drawer: None, cell, arena, legend, story, controls, graphs }
    }
}

fn take_top(rect: &mut Rect, height: f32) -> Rect {
    let (top, below) = rect.split_top_bottom_at_y(rect.top() + height);
    *rect = below;
    top
}

/// The cell and the arena, as large as fits at the top of the room.
fn scene_in(room: Rect, wants: &Wants) -> (Rect, Rect) {
    let words = wants.above_scene + wants.below_scene;
    let scale = ((room.size() - vec2(0.0, words)) / wants.metres).min_elem().max(1.0);
    let size = wants.metres * scale;
    let corner = room.min + vec2((room.width() - size.x) / 2.0, wants.above_scene);
    (
        room.with_max_y((room.top() + size.y + words).ceil()),
        Rect::from_min_size(corner.round(), size),
    )
}
