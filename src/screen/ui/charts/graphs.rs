//! The graphs over time. Each lane has its own, and the same graph has one scale in every lane.

use egui::{Painter, Rangef, Rect, Ui, pos2};

use super::heading::{self, Heading};
use super::labels::{self, GUTTER};
use super::plot::{draw_strip, top_of_axis};
use super::{Plot, Scale, Strip, limits, marks, ruler, strips};
use crate::document::{Graph, Part};
use crate::run::Series;
use crate::screen::ui::{Bars, Cx, TimeAxis, paint};
use crate::sim::Key;

/// A graph that is at least this tall gets a large heading.
const TALL: f32 = 104.0;

/// Lanes' graphs that stand above one another, on one time axis with one ruler.
pub struct Stack {
    /// Each lane, with the part of the height that its graphs take.
    pub rows: Vec<(usize, Rangef)>,
    /// All of its room, with the ruler at the foot.
    pub room: Rect,
}

impl Stack {
    /// The lanes share the room evenly.
    pub fn of(cx: &Cx, lanes: &[usize], room: Rect) -> Self {
        let each = (room.height() - ruler_height(cx)) / lanes.len() as f32;
        let row = |(place, &lane): (usize, &usize)| {
            let top = room.top() + each * place as f32;
            (lane, Rangef::new(top.round(), (top + each).round()))
        };
        Self { rows: lanes.iter().enumerate().map(row).collect(), room }
    }
}

/// An exercise whose schedule is empty will never have a mark.
fn ruler_height(cx: &Cx) -> f32 {
    let schedule = cx.run.schedule();
    let is_empty = schedule.events.is_empty() && schedule.changes.is_empty();
    let takes_events =
        cx.step.is_none_or(|step| step.show.iter().any(|part| matches!(part, Part::Action(_))));
    ruler::HEIGHT + if is_empty && !takes_events { 0.0 } else { marks::HEIGHT }
}

/// At which a lane's graphs are easy to read.
pub fn height(cx: &Cx, graphs: &[Graph]) -> f32 {
    match graphs.len() {
        0 => 0.0,
        1 | 2 => 96.0 * shares(graphs) + ruler_height(cx),
        _ => 62.0 * shares(graphs) + ruler_height(cx),
    }
}

/// The graphs with a limit to drag or to keep above get more of the height.
fn share(graph: Graph) -> f32 {
    match graph {
        Graph::Pending | Graph::Lead => 1.4,
        Graph::Deferred => 1.35,
        Graph::FrameTime | Graph::Dropped | Graph::Missed => 0.9,
        Graph::Starved => 0.6,
        Graph::Error | Graph::Lag | Graph::Latency => 1.0,
    }
}

fn shares(graphs: &[Graph]) -> f32 {
    graphs.iter().copied().map(share).sum()
}

/// One lane's place in a stack.
struct Row {
    lane: usize,
    down: Rangef,
    plot: Plot,
}

/// What is drawn last, over all the bars.
struct Overlay {
    lines: Bars,
    tags: Vec<labels::Tag>,
    headings: Vec<Heading>,
    plots: Vec<Rect>,
    handles: Vec<(usize, Key, Scale, Rangef)>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx, stacks: &[Stack], graphs: &[Graph]) {
    let mut keys =
        graphs.iter().flat_map(|&graph| strips::strips(graph, false)).filter_map(Strip::key);
    let has_handles =
        keys.any(|key| cx.lanes.iter().any(|&lane| limits::has_a_handle(cx, lane, key)));
    let right_gutter = if has_handles { limits::GUTTER + 2.0 } else { 8.0 };
    let axis_of = |stack: &Stack| {
        let across = Rangef::new(stack.room.left() + GUTTER, stack.room.right() - right_gutter);
        TimeAxis::new(cx.view.range, across, ui.pixels_per_point())
    };
    let axes: Vec<TimeAxis> = stacks.iter().map(axis_of).collect();

    let mut rows = Vec::new();
    let mut regions = Vec::new();
    for (stack, &axis) in stacks.iter().zip(&axes) {
        for &(lane, down) in &stack.rows {
            rows.push(Row { lane, down, plot: Plot::new(cx, lane, axis) });
            regions.push((lane, axis, Rect::from_x_y_ranges(axis.across, down)));
        }
    }
    ruler::interact(ui, cx, &regions);

    let mut overlay = Overlay {
        lines: Bars::new(cx.hatching),
        tags: Vec::new(),
        headings: Vec::new(),
        plots: Vec::new(),
        handles: Vec::new(),
    };
    let names_the_lane = graphs.len() == 1 && stacks.iter().any(|stack| stack.rows.len() > 1);
    let mut shares_above = 0.0;
    for &graph in graphs {
        let is_behind = |row: &Row| row.plot.whole[Series::LeadBehind] > 0.0;
        let strips = match graph {
            Graph::Lead if rows.iter().any(is_behind) => &strips::LEAD_ON_BOTH_SIDES,
            _ => strips::strips(graph, cx.view.splits_frames),
        };
        let plots = || rows.iter().map(|row| (row.lane, &row.plot));
        let tops: Vec<f32> = strips.iter().map(|strip| top_of_axis(cx, strip, plots())).collect();
        for row in &rows {
            let each = row.down.span() / shares(graphs);
            let y = |shares_down: f32| (row.down.min + each * shares_down).round();
            let down = y(shares_above)..=y(shares_above + share(graph));
            let rect = Rect::from_x_y_ranges(row.plot.axis.across, down);
            let is_tall = each * share(Graph::Dropped) >= TALL && cx.step.is_none();
            let wanted = if is_tall { heading::LARGE_HEIGHT } else { heading::HEIGHT };
            let (words, bars) =
                rect.split_top_bottom_at_y(rect.top() + wanted.min(rect.height() / 2.0));
            let words = words.with_min_x(words.left() - GUTTER + 4.0);
            let words = words.with_max_x(words.right() + right_gutter - 2.0);
            overlay.headings.push(Heading { graph, lane: row.lane, names_the_lane, rect: words });
            let bars = bars.with_max_y(bars.bottom() - if is_tall { 6.0 } else { 0.0 });
            draw_graph(ui.painter(), cx, strips, row, &tops, bars, &mut overlay);
            cx.point_at(ui, Part::Graph(graph), rect.with_min_x(words.left()));
        }
        shares_above += share(graph);
    }

    overlay.lines.paint(ui.painter());
    for (stack, axis) in stacks.iter().zip(&axes) {
        show_ruler(ui, cx, stack, axis, &overlay.plots);
    }
    for row in &rows {
        note_held_frames(ui.painter(), cx, row);
    }
    for heading in &overlay.headings {
        heading.show(ui, cx);
    }
    for (lane, key, scale, across) in overlay.handles {
        limits::show(ui, cx, lane, key, &scale, across);
    }
    for (rect, galley) in overlay.tags {
        paint::tag(ui.painter(), rect, galley, cx.theme.background);
    }
}

/// `tops` has the top of each strip's axis.
fn draw_graph(
    painter: &Painter,
    cx: &Cx,
    strips: &[Strip],
    Row { lane, plot, .. }: &Row,
    tops: &[f32],
    rect: Rect,
    overlay: &mut Overlay,
) {
    overlay.plots.push(rect);
    let each = rect.height() / strips.len() as f32;
    for (index, (strip, &top)) in strips.iter().zip(tops).enumerate() {
        let gap = if index == 0 { 1.0 } else { (0.12 * each).clamp(4.0, 10.0) };
        let upper = rect.top() + each * index as f32;
        let down = Rangef::new((upper + gap).round(), (upper + each).round() - 1.0);
        let scale = Scale::new(top, down, strip.below.is_some(), plot.axis.pixel);
        let sloped = strip.rises_with_time.then(|| plot.sloped(strip.layers[0].series));
        draw_strip(painter, cx, strip, sloped.as_ref().unwrap_or(plot), &scale, &mut overlay.lines);
        labels::axis(painter, cx, strip, &scale, rect.left());
        let handle = strip.key().filter(|&key| limits::has_a_handle(cx, *lane, key));
        let room = Rect::from_x_y_ranges(rect.x_range(), down);
        overlay.tags.extend(labels::tags(painter, cx, strip, plot, &scale, room, handle.is_some()));
        overlay.handles.extend(handle.map(|key| (*lane, key, scale, plot.axis.across)));
    }
}

fn show_ruler(ui: &Ui, cx: &mut Cx, stack: &Stack, axis: &TimeAxis, plots: &[Rect]) {
    let foot = stack.room.bottom() - ruler_height(cx);
    let times_at = stack.room.bottom() - ruler::HEIGHT;
    let own = plots.iter().filter(|plot| stack.room.contains(plot.center()));
    let own: Vec<Rangef> = own.map(Rect::y_range).collect();
    ruler::draw_across(ui.painter(), cx, axis, &own, times_at);
    if times_at > foot {
        let lanes: Vec<usize> = stack.rows.iter().map(|&(lane, _)| lane).collect();
        marks::show(ui, cx, &lanes, axis, Rect::from_x_y_ranges(axis.across, foot..=times_at));
    }
}

fn note_held_frames(painter: &Painter, cx: &Cx, Row { plot, down, .. }: &Row) {
    for column in plot.columns.iter().filter(|column| column.maxima[Series::WindowHeld] > 0.0) {
        let at = pos2(column.across.min, down.min + heading::LARGE_HEIGHT + 18.0);
        ruler::note(painter, cx, "held by the system", &plot.axis, at);
    }
}
