//! The graphs over time: a row for each, a column for each lane, and one scale across a row.

use egui::{Align2, Painter, Rangef, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::strips::{self, Strip};
use super::{TITLE_WIDTH, ruler};
use crate::screen::theme;
use crate::screen::ui::axis::Axis;
use crate::screen::ui::paint::{self, Bars};
use crate::screen::ui::{Cx, stage};
use crate::sim::step::{Graph, Part};
use crate::sim::time::{self, MILLISECOND};
use crate::sim::{FrameRecord, Nanos};
use crate::study::trace::{Bucket, Series};

pub const HEADER: f32 = 18.0;
const GAP: f32 = 10.0;
/// A lone spike is drawn this wide, so that it can be seen from the back of a room.
const SPIKE_WIDTH: f32 = 6.0;
/// Readings that changed with every frame could not be read.
const READING_STAYS: Nanos = 250 * MILLISECOND;

/// The maxima of the frames within a run of pixels.
struct Column {
    across: Rangef,
    maxima: Bucket,
}

struct Plot {
    lane: usize,
    axis: Axis,
    columns: Vec<Column>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let whole = ui.max_rect();
    let (count, header) = (cx.lanes.len() as f32, if cx.lanes.len() > 1 { HEADER } else { 0.0 });
    let area = Rect::from_min_max(
        whole.min + vec2(TITLE_WIDTH, header),
        whole.max - vec2(0.0, ruler::HEIGHT),
    );
    let width = (area.width() + GAP) / count;
    let plot = |(place, &lane): (usize, &usize)| {
        let left = area.left() + place as f32 * width;
        let axis =
            Axis::new(cx.view.window, Rangef::new(left, left + width - GAP), ui.pixels_per_point());
        Plot { lane, axis, columns: columns(cx, lane, &axis) }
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
    let (unit, mut top) =
        (area.height() / graphs.iter().copied().map(share).sum::<f32>(), area.top());
    let record = frame_to_read(cx, hovered);
    for graph in graphs {
        let row = Rect::from_x_y_ranges(
            whole.x_range(),
            top.round() + 3.0..=(top + unit * share(graph)).round() - 2.0,
        );
        top += unit * share(graph);
        heading(ui, cx, graph, &record, row.with_max_x(area.left() - 4.0));
        let strips = strips::strips(graph, cx.view.splits_frames);
        let halves = <[Rect; 2]>::from(row.split_top_bottom_at_fraction(0.58)).map(|half| {
            half.with_min_y(half.top().round() + 1.0).with_max_y(half.bottom().round())
        });
        for (strip, rect) in strips.iter().zip(if strips.len() == 2 { halves } else { [row; 2] }) {
            draw_strip(ui.painter(), cx, strip, &plots, rect.y_range());
        }
        cx.point_at(ui, Part::Graph(graph), row.expand2(vec2(2.0, 0.0)));
    }
    for plot in &plots {
        if header > 0.0 {
            let colour = if plot.lane == cx.bench.selected() || cx.step.is_some() {
                cx.theme.text
            } else {
                cx.theme.weak
            };
            let galley = paint::line(
                ui.painter(),
                stage::title(cx, plot.lane),
                theme::BODY,
                colour,
                plot.axis.across.span(),
            );
            paint::put(
                ui.painter(),
                pos2(plot.axis.across.center(), whole.top()),
                Align2::CENTER_TOP,
                galley,
            );
        }
        let marks = plot.columns.iter().map(|column| {
            (
                column.across.min,
                column.maxima[Series::Hitch] > 0.0,
                column.maxima[Series::Changed] > 0.0,
            )
        });
        ruler::event_marks(ui.painter(), cx, marks, area.y_range());
        ruler::draw(ui.painter(), cx, &plot.axis, area.y_range(), hovered.map(|(_, time)| time));
    }
    ruler::clock(ui.painter(), cx, pos2(whole.left(), area.bottom()));
}

fn columns(cx: &Cx, lane: usize, axis: &Axis) -> Vec<Column> {
    let (track, span) = (&cx.bench.tracks()[lane], axis.span());
    let mut columns: Vec<Column> =
        Vec::with_capacity((axis.across.span() / axis.pixel) as usize + 1);
    let mut add = |bucket: &Bucket| {
        let left = axis.x(bucket.start).min(axis.across.max - axis.pixel);
        let right = axis.x(bucket.end).max(left + axis.pixel);
        match columns.last_mut() {
            Some(last)
                if left < last.across.max - axis.pixel / 2.0
                    && right < last.across.max + 1.5 * axis.pixel
                    && last.across.span() < 2.5 * axis.pixel =>
            {
                last.maxima.merge(bucket);
                last.across.max = last.across.max.max(right);
            }
            _ => columns.push(Column { across: Rangef::new(left, right), maxima: *bucket }),
        }
    };
    track.trace().visit(&span, 2 * axis.resolution, &mut add);
    // A frame that is taking long grows on the graph as it does.
    if let Some(open) = track
        .open_frame(cx.bench.horizon())
        .filter(|open| open.start < span.end && open.length() > 50 * MILLISECOND)
    {
        add(&Bucket::of(&open));
    }
    columns
}

/// The frame under the pointer, or else the selected lane's present one.
fn frame_to_read(cx: &Cx, hovered: Option<(usize, Nanos)>) -> FrameRecord {
    let track = cx.bench.selected_track();
    let now = track.picture().record;
    let pointed = hovered.and_then(|(lane, time)| cx.bench.tracks()[lane].trace().at(time));
    let stays = time::scaled(
        READING_STAYS,
        if cx.bench.is_running_live() { 1.0 } else { cx.bench.speed() },
    )
    .max(1);
    let steady = track.trace().at(now.start / stays * stays).filter(|_| !cx.bench.is_paused());
    *pointed
        .or(steady)
        .or(track.trace().get(now.frame))
        .or(track.trace().records().back())
        .unwrap_or(now)
}

fn heading(ui: &Ui, cx: &Cx, graph: Graph, record: &FrameRecord, rect: Rect) {
    let (painter, reading) = (ui.painter(), strips::reading(graph, record, cx.view.splits_frames));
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

/// From a value to a height, in whole pixels.
struct Scale {
    knee: f32,
    pixels_a_unit: f32,
    pixel: f32,
    baseline: f32,
}

impl Scale {
    fn height(&self, value: f32) -> f32 {
        // Less than this is rounding.
        if value < 1e-3 {
            0.0
        } else {
            ((value / self.knee).ln_1p() * self.pixels_a_unit).round().max(1.0) * self.pixel
        }
    }
}

fn draw_strip(painter: &Painter, cx: &Cx, strip: &Strip, plots: &[Plot], down: Rangef) {
    let (tallest, pixel) = (strip.layers[0].series, plots[0].axis.pixel);
    let greatest = |series: Series| {
        plots
            .iter()
            .flat_map(|plot| &plot.columns)
            .fold(0.0, |most: f32, column| most.max(column.maxima[series]))
    };
    let (peak, limit) = (
        greatest(tallest).max(strip.below.map_or(0.0, greatest)),
        strip.limit.map_or(0.0, |(series, _)| greatest(series)),
    );
    // A limit far above everything would squash the rest.
    let top = peak.max(strip.least_top).max(if limit <= 64.0 { limit * 1.4 } else { 0.0 });
    let baseline = if strip.below.is_some() { down.center().round() } else { down.max };
    let scale = Scale {
        knee: strip.knee,
        pixels_a_unit: (baseline - down.min) / pixel / (top / strip.knee).ln_1p(),
        pixel,
        baseline,
    };

    for plot in plots {
        let mut bars = Bars::new(cx.hatching);
        bars.fill(
            Rect::from_x_y_ranges(plot.axis.across, baseline..=baseline + pixel),
            cx.theme.idle,
        );
        for (index, layer) in strip.layers.iter().enumerate() {
            let next = strip.layers.get(index + 1).map(|next| next.series);
            let value = |maxima: &Bucket| {
                if next.is_some_and(|next| maxima[next] >= maxima[layer.series]) {
                    0.0
                } else {
                    maxima[layer.series]
                }
            };
            for (across, height) in runs(plot, &scale, value, |column| column.maxima[tallest]) {
                bars.add(
                    Rect::from_x_y_ranges(across, baseline - height..=baseline),
                    (layer.colour)(cx.theme),
                    layer.is_hatched,
                );
            }
        }
        for (across, depth) in strip.below.into_iter().flat_map(|below| {
            runs(plot, &scale, move |maxima| maxima[below], move |column| column.maxima[below])
        }) {
            bars.fill(
                Rect::from_x_y_ranges(across, baseline..=baseline + depth),
                (strip.layers[0].colour)(cx.theme),
            );
        }
        if let Some((series, _)) = strip.limit {
            limit_line(&mut bars, cx, plot, series, &scale, top);
        }
        bars.paint(painter);
        labels(painter, cx, strip, plot, &scale, Rect::from_x_y_ranges(plot.axis.across, down));
    }
}

/// Neighbouring columns of one height as one bar, and each lone spike widened.
fn runs<'a>(
    plot: &'a Plot,
    scale: &'a Scale,
    value: impl Fn(&Bucket) -> f32 + 'a,
    total: impl Fn(&Column) -> f32 + 'a,
) -> Vec<(Rangef, f32)> {
    let mut runs: Vec<(Rangef, f32)> = Vec::new();
    let (mut last_value, mut height) = (0.0_f32, 0.0);
    for (index, column) in plot.columns.iter().enumerate() {
        let value = value(&column.maxima);
        if value.to_bits() != last_value.to_bits() {
            (last_value, height) = (value, scale.height(value));
        }
        if height <= 0.0 {
            continue;
        }
        let mut across = column.across;
        let around = || {
            plot.columns[index.saturating_sub(4)..plot.columns.len().min(index + 5)]
                .iter()
                .map(&total)
                .sum::<f32>()
                - total(column)
        };
        if across.span() < SPIKE_WIDTH
            && total(column) >= scale.knee.min(3.0)
            && total(column) > 0.6 * around()
        {
            across.max = (across.min + SPIKE_WIDTH).min(plot.axis.across.max);
        }
        match runs.last_mut() {
            Some((run, same))
                if same.to_bits() == height.to_bits()
                    && across.min <= run.max + scale.pixel / 2.0 =>
            {
                run.max = run.max.max(across.max);
            }
            _ => runs.push((across, height)),
        }
    }
    // Frames that are wide enough to count get a gap between them.
    if plot.columns.len() as f32 * 8.0
        < plot.columns.last().map_or(0.0, |last| last.across.max - plot.axis.across.min)
    {
        let bar = |column: &Column| {
            (
                Rangef::new(
                    column.across.min,
                    (column.across.max - 1.0).max(column.across.min + scale.pixel),
                ),
                scale.height(value(&column.maxima)),
            )
        };
        return plot.columns.iter().map(bar).collect();
    }
    runs
}

fn limit_line(bars: &mut Bars, cx: &Cx, plot: &Plot, series: Series, scale: &Scale, top: f32) {
    const DASH: f32 = 4.0;
    let mut columns = plot.columns.iter().peekable();
    let (mut limit, mut x) = (0.0, plot.axis.across.min);
    while x + DASH <= plot.axis.across.max {
        while let Some(column) = columns.next_if(|column| column.across.min <= x + DASH) {
            limit = column.maxima[series];
        }
        if limit > 0.0 && limit <= top {
            bars.fill(
                Rect::from_min_size(
                    pos2(x, scale.baseline - scale.height(limit) - 1.0),
                    vec2(DASH, 1.0),
                ),
                cx.theme.text,
            );
        }
        x += 2.0 * DASH;
    }
}

/// The peak's value and the limit's, which between them give the scale.
fn labels(painter: &Painter, cx: &Cx, strip: &Strip, plot: &Plot, scale: &Scale, rect: Rect) {
    let tallest = strip.layers[0].series;
    let limit = strip
        .limit
        .zip(plot.columns.last())
        .map(|((series, name), last)| (series, name, last.maxima[series]))
        .filter(|limit| limit.2 > 0.0);
    let place = |at: egui::Pos2, anchor: Align2, size: egui::Vec2| {
        let wish = anchor.anchor_size(at, size);
        wish.translate(vec2(
            (rect.left() - wish.left()).max(0.0),
            (rect.top() - 2.0 - wish.top()).max(0.0),
        ))
    };
    let mut taken = Rect::NOTHING;
    let peak = plot.columns.iter().max_by(|a, b| a.maxima[tallest].total_cmp(&b.maxima[tallest]));
    let is_worth_a_label = |peak: &&Column| {
        peak.maxima[tallest] >= 0.01
            && limit.is_none_or(|(series, _, limit)| {
                series == Series::Cap || peak.maxima[tallest] > 1.5 * limit
            })
    };
    if let Some(peak) = peak
        .filter(is_worth_a_label)
        .filter(|peak| tallest != Series::Due || peak.maxima[tallest] > 1.0)
    {
        let galley = paint::line(
            painter,
            (strip.in_words)(peak.maxima[tallest]),
            theme::SMALL,
            cx.theme.text,
            rect.width(),
        );
        let (y, right) = (
            scale.baseline - scale.height(peak.maxima[tallest]) - 3.0,
            peak.across.max.max(peak.across.min + SPIKE_WIDTH) + 4.0,
        );
        let fits_right = right + galley.size().x <= rect.right()
            && (tallest != Series::Deferred
                || peak.across.min - rect.left() < galley.size().x + 4.0);
        let (x, anchor) = if fits_right {
            (right, Align2::LEFT_TOP)
        } else {
            (peak.across.min - 4.0, Align2::RIGHT_TOP)
        };
        taken =
            place(pos2(x, y.min(scale.baseline - galley.size().y - 1.0)), anchor, galley.size());
        paint::tag(painter, taken, galley, cx.theme.background);
    }
    if let Some((series, name, value)) = limit {
        let words = format!(
            "{name} {}",
            if series == Series::Cap {
                time::rounded(value.into())
            } else {
                (strip.in_words)(value)
            }
        );
        let galley = paint::line(painter, words, theme::SMALL, cx.theme.weak, f32::INFINITY);
        let y = scale.baseline - scale.height(value) - 1.0;
        let ends =
            [(rect.left() + 2.0, Align2::LEFT_BOTTOM), (rect.right() - 4.0, Align2::RIGHT_BOTTOM)]
                .map(|(x, anchor)| place(pos2(x, y), anchor, galley.size()));
        if let Some(free) = ends
            .into_iter()
            .find(|end| end.width() < rect.width() * 0.7 && !end.expand(2.0).intersects(taken))
        {
            paint::tag(painter, free, galley, cx.theme.background);
        }
    }
}
