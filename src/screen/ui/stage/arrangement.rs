//! Where each lane's scene and graphs go: as large as fits, and each lane's together.

use egui::{Rect, Vec2, vec2};

/// Around each arena.
const MARGIN: Vec2 = vec2(16.0, 8.0);
/// Graphs that are narrower than this are hard to read.
const GRAPHS_WIDTH: f32 = 280.0;
/// A lane's title, figures and gauge need this much, however small its arena.
const WORDS_WIDTH: f32 = 250.0;

#[derive(Debug, Clone, Copy)]
pub struct Needs {
    pub lanes: usize,
    /// The scene's size.
    pub metres: Vec2,
    /// The height of what goes above each arena, and below it.
    pub above: f32,
    pub below: f32,
    /// The height at which a lane's graphs are easy to read. Zero is no graphs.
    pub graphs: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    /// The arena with all that surrounds it.
    pub cell: Rect,
    pub arena: Rect,
    pub graphs: Option<Rect>,
}

/// The room that the lanes' arenas take together.
pub fn around_arenas(places: &[Place]) -> Rect {
    places.iter().fold(Rect::NOTHING, |whole, place| whole.union(place.arena))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum GraphsGo {
    Under,
    Beside,
}

#[derive(Debug, Clone, Copy)]
struct Seating {
    columns: usize,
    graphs_go: GraphsGo,
    /// A lane's whole share of the room, and the scene's part of it.
    share: Vec2,
    cell: Vec2,
    arena: Vec2,
}

impl Seating {
    fn new(room: Vec2, needs: &Needs, columns: usize, graphs_go: GraphsGo) -> Self {
        let share = room / vec2(columns as f32, needs.lanes.div_ceil(columns) as f32);
        let around = MARGIN + vec2(0.0, needs.above + needs.below);
        let for_graphs = match graphs_go {
            _ if needs.graphs == 0.0 => Vec2::ZERO,
            GraphsGo::Under => vec2(0.0, needs.graphs.min(0.5 * share.y)),
            GraphsGo::Beside => vec2((0.42 * share.x).max(GRAPHS_WIDTH.min(0.5 * share.x)), 0.0),
        };
        let scale = ((share - for_graphs - around) / needs.metres).min_elem();
        let scale = scale.max(1.0);
        let arena = needs.metres * scale;
        // Whatever the scene cannot use goes to its graphs.
        let cell = match graphs_go {
            _ if needs.graphs == 0.0 => share,
            GraphsGo::Under => vec2(share.x, arena.y + around.y),
            GraphsGo::Beside => {
                vec2((arena.x + around.x).max(WORDS_WIDTH.min(0.5 * share.x)), share.y)
            }
        };
        Self { columns, graphs_go, share, cell, arena }
    }

    fn graphs(&self) -> Vec2 {
        match self.graphs_go {
            GraphsGo::Under => vec2(self.share.x, self.share.y - self.cell.y),
            GraphsGo::Beside => vec2(self.share.x - self.cell.x, self.share.y),
        }
    }

    /// A large scene is no good if it leaves the graphs cramped, or leaves a hole.
    fn merit(&self, needs: &Needs) -> f32 {
        if needs.graphs == 0.0 {
            return self.arena.x;
        }
        let comfort =
            (self.graphs() / vec2(GRAPHS_WIDTH, needs.graphs)).clamp(Vec2::ZERO, Vec2::ONE);
        // Beside its graphs, a scene may leave room above and below it that nothing can use.
        let filled = (self.arena.y + MARGIN.y + needs.above + needs.below) / self.cell.y;
        self.arena.x * comfort.x * comfort.y * filled.min(1.0).sqrt()
    }

    fn place(&self, room: Rect, needs: &Needs, index: usize) -> Place {
        let row = index / self.columns;
        // A last row that is not full stands in the middle.
        let missing = ((row + 1) * self.columns).saturating_sub(needs.lanes);
        let grid = vec2((index % self.columns) as f32 + missing as f32 / 2.0, row as f32);
        let share = Rect::from_min_size(room.min + self.share * grid, self.share);
        let cell = Rect::from_min_size(share.min, self.cell);
        let centre = cell.center() + vec2(0.0, (needs.above - needs.below) / 2.0);
        let arena = Rect::from_min_size((centre - self.arena / 2.0).round(), self.arena);
        let graphs = Rect::from_min_max(share.max - self.graphs(), share.max);
        Place { cell, arena, graphs: (needs.graphs > 0.0).then_some(graphs) }
    }
}

fn best_seating(room: Vec2, needs: &Needs) -> Seating {
    let mut best = Seating::new(room, needs, 1, GraphsGo::Under);
    for columns in 1..=needs.lanes {
        for graphs_go in [GraphsGo::Under, GraphsGo::Beside] {
            let seating = Seating::new(room, needs, columns, graphs_go);
            if seating.merit(needs) > best.merit(needs) {
                best = seating;
            }
        }
    }
    best
}

pub fn arrange(room: Rect, needs: &Needs) -> Vec<Place> {
    let seating = best_seating(room.size(), needs);
    (0..needs.lanes).map(|index| seating.place(room, needs, index)).collect()
}

/// How much of the room's height the lanes can make use of.
pub fn useful_height(room: Vec2, needs: &Needs) -> f32 {
    let seating = best_seating(room, needs);
    let scene = seating.arena.y + MARGIN.y + needs.above + needs.below;
    let lane = match seating.graphs_go {
        GraphsGo::Under => scene + needs.graphs,
        GraphsGo::Beside => scene.max(needs.graphs),
    };
    (lane * needs.lanes.div_ceil(seating.columns) as f32).min(room.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEEDS: Needs =
        Needs { lanes: 2, metres: vec2(12.0, 5.0), above: 0.0, below: 0.0, graphs: 0.0 };

    #[test]
    fn two_wide_scenes_are_stacked_where_that_makes_them_larger() {
        // Side by side each would be 484 wide. Stacked, each is 300 high and so 720 wide.
        let places = arrange(Rect::from_min_size(egui::Pos2::ZERO, vec2(1000.0, 616.0)), &NEEDS);
        assert_eq!(
            places[0].arena,
            Rect::from_min_size(egui::pos2(140.0, 4.0), vec2(720.0, 300.0))
        );
        assert_eq!(places[1].arena.min, egui::pos2(140.0, 312.0));
    }

    #[test]
    fn a_lanes_scene_and_graphs_touch_and_fill_its_share() {
        for size in [vec2(730.0, 560.0), vec2(944.0, 640.0), vec2(1200.0, 790.0)] {
            for lanes in 1..=6 {
                let room = Rect::from_min_size(egui::Pos2::ZERO, size);
                let needs = Needs { lanes, above: 22.0, below: 44.0, graphs: 280.0, ..NEEDS };
                let mut used = 0.0;
                for Place { cell, arena, graphs } in arrange(room, &needs) {
                    let graphs = graphs.unwrap();
                    assert!(cell.expand(1.0).contains_rect(arena));
                    assert!(room.expand(0.1).contains_rect(cell.union(graphs)));
                    assert!((cell.union(graphs).area() - cell.area() - graphs.area()).abs() < 1.0);
                    used += cell.union(graphs).area();
                }
                // Five lanes may leave one share of six empty.
                assert!(used > 0.83 * room.area(), "{lanes} lanes in {size:?}");
            }
        }
    }
}
