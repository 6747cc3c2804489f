//! The graphs over time: a row for each, a column for each lane, and one scale across a row.

use egui::{Align2, Painter, Pos2, Rangef, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::columns::Plot;
use super::plot::draw_strip;
use super::ruler::{self, TITLE_WIDTH};
use super::strips;
use crate::document::{Graph, Part};
use crate::run::Series;
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::axis::TimeAxis;
use crate::screen::ui::lane_title::lane_title;
use crate::screen::ui::paint;
use crate::sim::FrameRecord;
use crate::units::Nanos;
use crate::units::time::{self, MILLISECOND};

pub const HEADER: f32 = 22.0;
const GAP: f32 = 10.0;
/// Readings that changed with every frame could not be read.
const READING_STAYS: Nanos = 250 * MILLISECOND;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let whole = ui.max_rect();
    let count = cx.lanes.len() as f32;
    let header = if cx.lanes.len() > 1 { HEADER } else { 0.0 };
    let area = Rect::from_min_max(
        whole.min + vec2(TITLE_WIDTH, header),
        whole.max - vec2(0.0, ruler::HEIGHT),
    );
    let width = (area.width() + GAP) / count;
    let plot = |(place, &lane): (usize, &usize)| {
        let left = area.left() + place as f32 * width;
        let axis = TimeAxis::new(
            cx.view.range,
            Rangef::new(left, left + width - GAP),
            ui.pixels_per_point(),
        );
        Plot::new(cx, lane, axis)
    };
    let plots: Vec<_> = cx.lanes.iter().enumerate().map(plot).collect();
    let regions: Vec<_> = plots
        .iter()
        .map(|plot| {
            (
                plot.lane,
                plot.axis,
                Rect::from_x_y_ranges(plot.axis.across, area.top()..=whole.bottom()),
            )
        })
        .collect();
    let hovered = ruler::interact(ui, cx, &regions);

    let graphs = cx.graphs();
    let share = |graph: Graph| if graph == Graph::Deferred { 1.25 } else { 1.0 };
    let unit = area.height() / graphs.iter().copied().map(share).sum::<f32>();
    let mut top = area.top();
    let frame = frame_to_read(cx, hovered);
    let mut tags = Vec::new();
    let mut lines = paint::Bars::new(cx.hatching);
    for graph in graphs {
        let row = Rect::from_x_y_ranges(
            whole.x_range(),
            top.round() + 3.0..=(top + unit * share(graph)).round() - 2.0,
        );
        top += unit * share(graph);
        heading(ui, cx, graph, frame, row.with_max_x(area.left() - 4.0));
        let strips = strips::strips(graph, cx.view.splits_frames);
        let halves = <[Rect; 2]>::from(row.split_top_bottom_at_fraction(0.58)).map(|half| {
            half.with_min_y(half.top().round() + 1.0).with_max_y(half.bottom().round())
        });
        for (strip, rect) in strips.iter().zip(if strips.len() == 2 { halves } else { [row; 2] }) {
            let slope = |plot: &Plot| plot.sloped(strip.layers[0].series);
            let sloped: Option<Vec<Plot>> =
                strip.rises_with_time.then(|| plots.iter().map(slope).collect());
            let plots = sloped.as_ref().unwrap_or(&plots);
            tags.extend(draw_strip(ui.painter(), cx, strip, plots, rect.y_range(), &mut lines));
        }
        cx.point_at(ui, Part::Graph(graph), row.expand2(vec2(2.0, 0.0)));
    }
    lines.paint(ui.painter());
    for plot in &plots {
        if header > 0.0 {
            lane_heading(ui.painter(), cx, plot, whole.top());
        }
        mark_events(ui.painter(), cx, plot, area.y_range());
        ruler::draw(ui.painter(), cx, &plot.axis, area.y_range(), hovered.map(|(_, time)| time));
    }
    if header > 0.0 {
        let source =
            format!("{}:", lane_title(cx, hovered.map_or(cx.run.selected(), |(lane, _)| lane)));
        paint::put(
            ui.painter(),
            whole.min,
            Align2::LEFT_TOP,
            paint::line(ui.painter(), source, theme::SMALL, cx.theme.weak, TITLE_WIDTH - 4.0),
        );
    }
    for (rect, galley) in tags {
        paint::tag(ui.painter(), rect, galley, cx.theme.background);
    }
    caption(ui.painter(), cx, frame, hovered.is_some(), pos2(whole.left(), area.bottom()));
}

fn lane_heading(painter: &Painter, cx: &Cx, plot: &Plot, top: f32) {
    let colour = if plot.lane == cx.run.selected() || cx.step.is_some() {
        cx.theme.text
    } else {
        cx.theme.weak
    };
    let galley = paint::line(
        painter,
        lane_title(cx, plot.lane),
        theme::BODY,
        colour,
        plot.axis.across.span(),
    );
    paint::put(painter, pos2(plot.axis.across.center(), top), Align2::CENTER_TOP, galley);
}

fn mark_events(painter: &Painter, cx: &Cx, plot: &Plot, down: Rangef) {
    let marks = plot.columns.iter().map(|column| {
        (
            column.across.min,
            column.maxima[Series::Hitch] > 0.0,
            column.maxima[Series::Changed] > 0.0,
        )
    });
    ruler::event_marks(painter, cx, marks, down);
    for column in plot.columns.iter().filter(|column| column.maxima[Series::WindowHeld] > 0.0) {
        ruler::note(
            painter,
            cx,
            "held by the system",
            &plot.axis,
            pos2(column.across.min, down.min + 18.0),
        );
    }
}

/// Says which frame the values beside the graphs are those of.
fn caption(painter: &Painter, cx: &Cx, frame: &FrameRecord, is_pointed_at: bool, corner: Pos2) {
    if cx.run.is_paused() && !is_pointed_at && !cx.run.is_stuck(cx.run.selected()) {
        return ruler::clock(painter, cx, corner);
    }
    let words = format!("values at {}", time::moment(frame.start));
    let right = corner.x + TITLE_WIDTH - 4.0;
    paint::counter(painter, corner + vec2(0.0, 11.0), right, &words, &theme::SMALL, cx.theme.weak);
}

/// The frame under the pointer, or else the selected lane's latest whose length is known.
fn frame_to_read<'a>(cx: &Cx<'a>, hovered: Option<(usize, Nanos)>) -> &'a FrameRecord {
    let run = cx.run;
    let pointed = hovered.and_then(|(lane, time)| {
        let trace = run.tracks()[lane].trace();
        trace.lead_in().filter(|lead_in| time < lead_in.end).or(trace.at(time))
    });
    let trace = run.selected_track().trace();
    let now = run.selected_track().picture().record;
    let stays = time::scaled(READING_STAYS, run.apparent_speed()).max(1);
    let steady = trace.at(now.start / stays * stays).filter(|_| !run.is_paused());
    let latest = trace.get(now.frame).or(trace.get(now.frame.saturating_sub(1)));
    pointed.or(steady).or(latest).unwrap_or(now)
}

fn heading(ui: &Ui, cx: &Cx, graph: Graph, record: &FrameRecord, rect: Rect) {
    let painter = ui.painter();
    let reading = strips::reading(graph, record, cx.view.splits_frames);
    let mut at = paint::put(
        painter,
        rect.min,
        Align2::LEFT_TOP,
        paint::line(painter, strips::title(graph), theme::PROSE, cx.theme.text, rect.width()),
    )
    .left_bottom();
    for line in reading.iter().flatten() {
        let galley = paint::line(
            painter,
            line,
            if rect.height() < 50.0 { theme::SMALL } else { theme::BODY },
            cx.theme.weak,
            rect.width(),
        );
        if at.y + galley.size().y <= rect.bottom() + 5.0 {
            at = paint::put(painter, at, Align2::LEFT_TOP, galley).left_bottom();
        }
    }
    let response = ui
        .interact(rect, ui.scope_id().with(graph), Sense::hover())
        .on_hover_text(strips::about(graph));
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!(
                "{}: {}",
                strips::title(graph),
                reading.iter().flatten().cloned().collect::<Vec<_>>().join(", ")
            ),
        )
    });
}
