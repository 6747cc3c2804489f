//! The graphs over time. Each lane has its own, and the same graph has one scale in every lane.

use std::sync::Arc;

use egui::{Align2, Galley, Painter, Rangef, Rect, Sense, Ui, pos2, vec2};

use super::labels::{self, GUTTER};
use super::plot::{draw_strip, top_of_axis};
use super::{Plot, Scale, ruler, strips};
use crate::document::{Graph, Part};
use crate::run::Series;
use crate::screen::ui::{Bars, Cx, Hint, Text, TimeAxis, paint, theme};
use crate::sim::FrameRecord;
use crate::units::{Nanos, time};

const HEADING: f32 = 20.0;

/// At which a lane's graphs are easy to read.
pub fn height(graphs: &[Graph]) -> f32 {
    match graphs.len() {
        0 => 0.0,
        1 | 2 => 96.0 * shares(graphs) + ruler::HEIGHT,
        _ => 62.0 * shares(graphs) + ruler::HEIGHT,
    }
}

fn share(graph: Graph) -> f32 {
    if graph == Graph::Deferred { 1.35 } else { 1.0 }
}

fn shares(graphs: &[Graph]) -> f32 {
    graphs.iter().copied().map(share).sum()
}

/// Each room is for the graphs of the lane that it comes with.
pub fn show(ui: &mut Ui, cx: &mut Cx, rooms: &[(usize, Rect)]) {
    let area_of = |(_, room): &(usize, Rect)| {
        Rect::from_min_max(room.min + vec2(GUTTER, 4.0), room.max - vec2(8.0, ruler::HEIGHT))
    };
    let areas: Vec<Rect> = rooms.iter().map(area_of).collect();
    let mut plots = Vec::new();
    let mut regions = Vec::new();
    for (&(lane, _), area) in rooms.iter().zip(&areas) {
        let axis = TimeAxis::new(cx.view.range, area.x_range(), ui.pixels_per_point());
        plots.push(Plot::new(cx, lane, axis));
        regions.push((lane, axis, area.with_max_y(area.bottom() + ruler::HEIGHT)));
    }
    let hovered = ruler::interact(ui, cx, &regions).map(|(_, time)| time);

    let graphs = cx.graphs();
    // The limits' lines and the tags are drawn last, over all the bars.
    let mut lines = Bars::new(cx.hatching);
    let mut tags = Vec::new();
    let mut headings = Vec::new();
    let mut shares_above = 0.0;
    for &graph in &graphs {
        let strips = strips::strips(graph, cx.view.splits_frames);
        let tops: Vec<f32> = strips.iter().map(|strip| top_of_axis(cx, strip, &plots)).collect();
        for ((plot, area), &(lane, _)) in plots.iter().zip(&areas).zip(rooms) {
            let y = |shares_down: f32| {
                (area.top() + area.height() * shares_down / shares(&graphs)).round()
            };
            let down = y(shares_above)..=y(shares_above + share(graph));
            let row = Rect::from_x_y_ranges(plot.axis.across, down);
            let (words, bars) =
                row.split_top_bottom_at_y(row.top() + HEADING.min(row.height() / 2.0));
            headings.push((graph, lane, words));
            tags.extend(draw_graph(ui.painter(), cx, graph, plot, &tops, bars, &mut lines));
            cx.point_at(ui, Part::Graph(graph), row.with_min_x(row.left() - GUTTER + 4.0));
        }
        shares_above += share(graph);
    }

    lines.paint(ui.painter());
    for (plot, area) in plots.iter().zip(&areas) {
        let down = Rangef::new(area.top() + HEADING, area.bottom());
        mark_events(ui.painter(), cx, plot, down);
        ruler::draw(ui.painter(), cx, &plot.axis, down, hovered);
    }
    for (graph, lane, rect) in headings {
        let says_when = graph == graphs[0] && (hovered.is_some() || !cx.run.is_paused());
        heading(ui, cx, graph, lane, frame_at(cx, graph, lane, hovered), says_when, rect);
    }
    for (rect, galley) in tags {
        paint::tag(ui.painter(), rect, galley, cx.theme.background);
    }
}

/// `tops` has the top of each of its strips' axes.
fn draw_graph(
    painter: &Painter,
    cx: &Cx,
    graph: Graph,
    plot: &Plot,
    tops: &[f32],
    rect: Rect,
    lines: &mut Bars,
) -> Vec<labels::Tag> {
    let mut tags = Vec::new();
    let strips = strips::strips(graph, cx.view.splits_frames);
    let each = rect.height() / strips.len() as f32;
    for (index, (strip, &top)) in strips.iter().zip(tops).enumerate() {
        let gap = if index == 0 { 1.0 } else { 4.0 };
        let upper = rect.top() + each * index as f32;
        let down = Rangef::new((upper + gap).round(), (upper + each).round() - 1.0);
        let scale = Scale::new(top, down, strip.below.is_some(), plot.axis.pixel);
        let sloped = strip.rises_with_time.then(|| plot.sloped(strip.layers[0].series));
        draw_strip(painter, cx, strip, sloped.as_ref().unwrap_or(plot), &scale, lines);
        labels::axis(painter, cx, strip, &scale, rect.left());
        let room = Rect::from_x_y_ranges(rect.x_range(), down);
        tags.extend(labels::tags(painter, cx, strip, plot, &scale, room));
    }
    tags
}

/// Draws a triangle over each hitch, and a diamond and a line at each change.
fn mark_events(painter: &Painter, cx: &Cx, plot: &Plot, down: Rangef) {
    const LEAST_GAP: f32 = 7.0;
    const HITCH_MARK: [(f32, f32); 3] = [(-4.0, -4.0), (4.0, -4.0), (0.0, 2.0)];
    const CHANGE_MARK: [(f32, f32); 4] = [(0.0, -4.0), (3.5, -0.5), (0.0, 3.0), (-3.5, -0.5)];
    let mut last_hitch = f32::MIN;
    let mut last_change = f32::MIN;
    for column in &plot.columns {
        let x = column.across.min;
        if column.maxima[Series::Hitch] > 0.0 && x > last_hitch + LEAST_GAP {
            paint::polygon(painter, pos2(x, down.min), &HITCH_MARK, cx.theme.text);
            last_hitch = x;
        }
        if column.maxima[Series::Changed] > 0.0 && x > last_change + LEAST_GAP {
            painter.vline(x + 0.5, down, (1.0, cx.theme.idle));
            paint::polygon(painter, pos2(x + 0.5, down.min), &CHANGE_MARK, cx.theme.weak);
            last_change = x;
        }
        if column.maxima[Series::WindowHeld] > 0.0 {
            ruler::note(painter, cx, "held by the system", &plot.axis, pos2(x, down.min + 18.0));
        }
    }
}

/// The lane's frame at the pointer's time, or else its latest whose length is known.
fn frame_at<'a>(cx: &Cx<'a>, graph: Graph, lane: usize, hovered: Option<Nanos>) -> &'a FrameRecord {
    let trace = cx.run.tracks()[lane].trace();
    let pointed = hovered
        .and_then(|time| trace.lead_in().filter(|lead_in| time < lead_in.end).or(trace.at(time)));
    // A running total cannot flicker, and must not trail the bars that it sums.
    let now = if graph == Graph::Dropped {
        cx.run.tracks()[lane].last_frame()
    } else {
        cx.steady_frame(lane)
    };
    let latest = trace.get(now.frame).or(trace.get(now.frame.saturating_sub(1)));
    pointed.or(latest).unwrap_or(now)
}

/// Beside the game's own lane, none waiting would look like a rule that had done better.
fn lacks_the_games_jobs(cx: &Cx, lane: usize) -> bool {
    cx.capture.is_some_and(|capture| capture.stream().has_jobs())
        && !cx.run.settings(lane).policy.spec().is_logged
        && !cx.run.schedule().has_jobs()
}

/// Its title, what it shows in a few words if there is room, and its value in that frame.
fn heading(
    ui: &Ui,
    cx: &Cx,
    graph: Graph,
    lane: usize,
    frame: &FrameRecord,
    says_when: bool,
    rect: Rect,
) {
    let painter = ui.painter();
    let reading = if graph == Graph::Deferred && lacks_the_games_jobs(cx, lane) {
        [Some("not replayed".into()), None]
    } else {
        strips::reading(graph, frame, cx.view.splits_frames)
    };
    let mut value = reading.iter().flatten().cloned().collect::<Vec<_>>().join(", ");
    let spoken = format!("{}: {value}", strips::title(graph));
    if says_when && !value.is_empty() {
        value = format!("values at {}: {value}", time::moment(frame.start));
    }

    let lay_out = |words: &str, font: egui::FontId, colour: egui::Color32| {
        Text::new(words, font, colour).lay_out(painter)
    };
    // Each is on a patch of background, so that the playhead does not strike it through.
    let write = |x: f32, anchor: Align2, galley: Arc<Galley>| {
        let place = anchor.anchor_size(pos2(x, rect.bottom() - 1.0), galley.size());
        painter.rect_filled(place, 0.0, cx.theme.background);
        paint::put(painter, place.min, Align2::LEFT_TOP, galley)
    };
    let title = lay_out(strips::title(graph), theme::BODY, cx.theme.text);
    let title = write(rect.left(), Align2::LEFT_BOTTOM, title);
    let mut room = Rangef::new(title.right() + 8.0, rect.right());
    let plain = lay_out(strips::in_plain_words(graph), theme::SMALL, cx.theme.weak);
    // They keep their place whatever the length of the value, or they would blink.
    let kept_free = if cx.step.is_some() { 0.0 } else { 70.0 };
    if plain.size().x + kept_free <= room.span() {
        room.min = write(room.min, Align2::LEFT_BOTTOM, plain).right() + 8.0;
    }
    let choices = [Some(&value), reading[0].as_ref()].into_iter().flatten();
    let mut galleys = choices.map(|words| lay_out(words, theme::SMALL, cx.theme.text));
    if let Some(galley) = galleys.find(|galley| galley.size().x <= room.span()) {
        write(room.max, Align2::RIGHT_BOTTOM, galley);
    }

    let response = ui.interact(title, ui.scope_id().with((graph, lane)), Sense::hover());
    let response = response.hint(strips::about(graph));
    response.read_as(egui::Role::Label, &spoken);
}
