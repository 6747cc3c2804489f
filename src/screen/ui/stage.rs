//! A view of each lane's world. The renderer draws the bodies; everything around them is here.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::scenery::{floor, mark, spinner};
use super::{Cx, gauge, legend, paint, transport};
use crate::app::Command;
use crate::document::{Part, Tool};
use crate::screen::theme;
use crate::screen::ui::lane_title::lane_title;
use crate::sim::Key;
use crate::units::numbers::with_decimals;
use crate::units::time::readable;
use crate::world::World;

const LINE: f32 = 20.0;

/// Where a lane's bodies go, in points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SceneView {
    pub lane: usize,
    pub arena: Rect,
    /// Wider than the arena, so that a body drawn through a wall is seen to be.
    pub clip: Rect,
    pub ghosts: bool,
}

/// The heights of what goes above and below each arena.
#[derive(Clone, Copy)]
struct Trim {
    title: f32,
    floor: f32,
    figures: f32,
    gauge: f32,
}

pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    let mut room = ui.max_rect().shrink2(vec2(6.0, 4.0));
    let ghosts = cx.shows(Part::Tool(Tool::Ghosts)) && (cx.view.ghosts || cx.step.is_some());
    let has_legend = cx.run.selected_track().picture().world.is_some_and(World::shows_detail);
    if has_legend && cx.lanes.len() == 1 && room.aspect_ratio() > 2.3 {
        let (column, rest) = room.split_left_right_at_x(room.left() + legend::WIDTH);
        legend::show(ui, cx, column, ghosts);
        room = rest;
    } else if has_legend {
        let (strip, rest) = room.split_top_bottom_at_y(room.top() + LINE + 2.0);
        legend::show(ui, cx, strip, ghosts);
        room = rest;
    }
    if let Some(caveat) = transport::caveat(cx) {
        let galley = paint::line(ui.painter(), caveat, theme::SMALL, cx.theme.weak, room.width());
        paint::put(
            ui.painter(),
            room.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            galley,
        );
    }
    if !cx.run.machine().costs_are_real() {
        room.max.y -= 12.0;
    }

    let scenario = cx.run.scenario();
    let height = |is_there: bool, height: f32| if is_there { height } else { 0.0 };
    let trim = Trim {
        // A task changes the very settings that a lane is named for.
        title: height(
            cx.lanes.len() > 1
                || (scenario.lanes.len() > 1 && cx.step.is_some_and(|step| step.task.is_none())),
            LINE + 2.0,
        ),
        floor: height(scenario.script.has_jobs(), 14.0),
        figures: height(!scenario.scene.kind.crowd || scenario.scene.stop_at_tick.is_some(), LINE),
        gauge: height(cx.shows(Part::Tool(Tool::Gauge)), gauge::HEIGHT),
    };
    let metres = vec2(scenario.scene.kind.size.x, scenario.scene.kind.size.y);
    let around = vec2(16.0, trim.title + trim.floor + trim.figures + trim.gauge + 6.0);
    let count = cx.lanes.len();
    let cell_of =
        |columns: usize| room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let scale_of = |columns: usize| ((cell_of(columns) - around) / metres).min_elem();
    // Graphs are side by side, so one row is worth a somewhat smaller picture.
    let merit = |columns: &usize| {
        scale_of(*columns) * if *columns == count && count <= 3 { 1.5 } else { 1.0 }
    };
    let columns = (1..=count)
        .filter(|&columns| count.is_multiple_of(columns) || (count, columns) == (5, 3))
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .unwrap_or(1);
    let cell = cell_of(columns);
    let arena = metres * scale_of(columns).max(1.0);
    for (place, lane) in cx.lanes.clone().into_iter().enumerate() {
        let cell = Rect::from_min_size(
            room.min + cell * vec2((place % columns) as f32, (place / columns) as f32),
            cell,
        );
        let top = cell.center().y - f32::midpoint(arena.y, around.y) + trim.title + 3.0;
        let arena = Rect::from_min_size(pos2(cell.center().x - arena.x / 2.0, top).round(), arena);
        scenes.push(SceneView { lane, arena, clip: cell, ghosts });
        view(ui, cx, lane, cell, arena, trim);
    }
}

fn view(ui: &mut Ui, cx: &mut Cx, lane: usize, cell: Rect, arena: Rect, trim: Trim) {
    let theme = cx.theme;
    let painter = ui.painter_at(cell.expand(4.0));
    let is_selected = cx.lanes.len() > 1
        && cx.step.is_none()
        && (lane == cx.run.selected() || cx.bench.edits_all());
    let response = ui.interact(arena, ui.scope_id().with(("lane", lane)), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Button, true, format!("View of {}", cx.names[lane]))
    });
    if response.clicked() {
        cx.command(Command::Select(lane));
    }
    painter.rect_stroke(
        arena,
        0.0,
        if is_selected { Stroke::new(2.0, theme.weak) } else { Stroke::new(1.0, theme.idle) },
        StrokeKind::Outside,
    );
    // A small arena leaves its words the width of the whole cell.
    let across = if arena.width() < 380.0 { cell.shrink(10.0).x_range() } else { arena.x_range() };
    if trim.title > 0.0 {
        let galley = paint::line(
            &painter,
            lane_title(cx, lane),
            theme::PROSE,
            theme.text,
            cell.width() - 12.0,
        );
        paint::put(&painter, arena.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, galley);
    }
    let mut below = arena.bottom() + 2.0;
    let mut next = |height: f32| {
        below += height;
        Rect::from_x_y_ranges(across, below - height..=below)
    };
    let tiles = next(trim.floor);
    let words = next(trim.figures);
    let gauge = next(trim.gauge);
    if tiles.is_positive() {
        floor(&painter, cx, lane, Rect::from_x_y_ranges(arena.x_range(), tiles.y_range()));
    }
    if let Some(world) = cx.run.tracks()[lane].picture().world {
        let scale = arena.width() / world.kind().size.x;
        for own in &world.marks() {
            mark(&painter, theme, own, arena, scale);
        }
        if words.is_positive() {
            paint::put(
                &painter,
                words.center(),
                Align2::CENTER_CENTER,
                paint::line(
                    &painter,
                    figures(cx, lane, world),
                    theme::BODY,
                    theme.text,
                    words.width(),
                ),
            );
        }
    }
    if gauge.is_positive() {
        gauge::show(ui, cx, lane, gauge);
    }
    if cx.run.settings(lane).uses(Key::ProcessTicks) {
        spinner(&painter, cx, arena);
    }
    if let Some(words) = condition(cx, lane) {
        let galley = painter.layout(
            words,
            if arena.width() < 300.0 { theme::BODY } else { theme::HEADING },
            theme.frame,
            across.span(),
        );
        paint::tag(
            &painter,
            Align2::CENTER_CENTER.anchor_size(arena.center(), galley.size()),
            galley,
            theme.background,
        );
    }
}

fn condition(cx: &Cx, lane: usize) -> Option<String> {
    let runner = cx.run.tracks()[lane].runner();
    if let Some(why) = runner.breakdown() {
        Some(format!("Stopped: {why}"))
    } else if cx.run.is_stuck(lane) && !cx.run.transport().is_at_a_tick() {
        let so_far = cx.run.playhead() - runner.lane().record().start;
        Some(format!("This frame has taken {} so far", readable(so_far)))
    } else {
        None
    }
}

fn figures(cx: &Cx, lane: usize, world: &World) -> String {
    if cx.run.scenario().scene.stop_at_tick.is_some() {
        let tick = format!("tick {}", with_decimals(world.ticks() as f64, 0));
        return if world.is_stopped() && world.shows_detail() {
            format!("{tick}: {:016x}", world.checksum())
        } else {
            tick
        };
    }
    let presses = cx.run.tracks()[lane].runner().lane().presses().total;
    let presses = (presses > 0).then(|| format!("presses {presses}"));
    let own = world.figures().map(|(figure, value)| figure.phrase(value));
    presses.into_iter().chain(own).collect::<Vec<_>>().join(" · ")
}
