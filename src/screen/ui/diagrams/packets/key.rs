//! What each line and mark in the picture is.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::server_row;
use crate::screen::ui::{Bars, Cx, paint};
use crate::sim::{MissReason, Settings};

const LINE: f32 = 17.0;
const SYMBOL_WIDTH: f32 = 19.0;
const GAP: f32 = 12.0;

#[derive(Clone, Copy)]
enum Symbol {
    Tick,
    Packet,
    Snapshot,
    Missed,
    Lost,
    Replay,
    Starved,
}

/// Draws it at the foot of the room, in as many lines as it needs. Returns their height.
pub fn show(painter: &Painter, cx: &Cx, room: Rect) -> f32 {
    let is_narrow = cx.sizes.is_narrow;
    let mut entries = vec![
        (Symbol::Tick, "tick"),
        (Symbol::Packet, "inputs"),
        (Symbol::Snapshot, "snapshot"),
        (Symbol::Missed, if is_narrow { "missed" } else { "missed input" }),
        (Symbol::Starved, if is_narrow { "starved" } else { "starved frame" }),
    ];
    // A phone has room for one line, and the picture names these two itself.
    let any_lane =
        |has: fn(&Settings) -> bool| cx.lanes.iter().any(|&lane| has(&cx.run.settings(lane)));
    if !is_narrow && any_lane(|settings| settings.loss > 0.0) {
        entries.push((Symbol::Lost, "lost"));
    }
    if !is_narrow && any_lane(|settings| settings.tick_cost.most > 0) {
        entries.push((Symbol::Replay, "replay"));
    }
    let mut next = Pos2::ZERO;
    let mut placed = Vec::new();
    for (symbol, name) in entries {
        let galley = cx.small(name).lay_out(painter);
        let width = SYMBOL_WIDTH + galley.size().x;
        if next.x + width > room.width() {
            next = pos2(0.0, next.y + LINE);
        }
        placed.push((next.to_vec2(), symbol, galley));
        next.x += width + GAP;
    }
    let height = next.y + LINE;
    for (offset, symbol, galley) in placed {
        let at = pos2(room.left(), room.bottom() - height + LINE / 2.0) + offset;
        draw(painter, cx, symbol, Rect::from_center_size(at + vec2(8.0, 0.0), vec2(12.0, 12.0)));
        paint::put(painter, at + vec2(SYMBOL_WIDTH, 0.0), Align2::LEFT_CENTER, galley);
    }
    height
}

fn draw(painter: &Painter, cx: &Cx, symbol: Symbol, rect: Rect) {
    let mut bars = Bars::new(cx.hatching);
    match symbol {
        Symbol::Tick => bars.fill(rect, cx.theme.tick),
        Symbol::Replay => bars.fill(rect, cx.theme.snapshot),
        Symbol::Starved => {
            bars.add(rect.with_min_y(rect.center().y - 2.0), cx.theme.snapshot, true);
        }
        Symbol::Missed => server_row::mark(painter, cx, rect, MissReason::Late),
        Symbol::Lost => server_row::mark(painter, cx, rect.shrink(2.0), MissReason::Lost),
        Symbol::Packet => {
            painter.line_segment([rect.left_top(), rect.right_bottom()], (1.5, cx.theme.tick));
        }
        Symbol::Snapshot => {
            let stroke = Stroke::new(1.5, cx.theme.snapshot);
            painter.extend(Shape::dashed_line(
                &[rect.left_bottom(), rect.right_top()],
                stroke,
                4.0,
                2.5,
            ));
        }
    }
    bars.paint(painter);
}
