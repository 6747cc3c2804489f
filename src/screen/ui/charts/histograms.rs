//! How many frames took each time, and how many ran each number of ticks.

use egui::{Align2, Color32, Painter, Rangef, Rect, Ui, vec2};

use super::histogram_bars::{HistogramBar, draw_histogram};
use super::ruler::TITLE_WIDTH;
use crate::run::Tally;
use crate::screen::ui::{Cx, lane_title, theme};
use crate::units::{MILLISECOND, readable, with_decimals};

const HEADER: f32 = 22.0;
/// Frame times are binned in quarters of the usual frame, and the last bin takes all longer ones.
const BINS_A_FRAME: usize = 4;
const LAST_BIN: usize = 4 * BINS_A_FRAME;

pub fn show(ui: &mut Ui, cx: &Cx) {
    let tallies: Vec<&Tally> =
        cx.lanes.iter().map(|&lane| cx.run.tracks()[lane].runner().tally()).collect();
    let slowest =
        tallies.iter().map(|tally| tally.deltas.percentile(500)).fold(MILLISECOND as f64, f64::max);
    // To a tenth of a millisecond, so that the axis holds still.
    let width = (slowest / 1e5).round() * 1e5 / BINS_A_FRAME as f64;
    let by_time = |tally: &&Tally| {
        let mut counts = vec![0; LAST_BIN + 1];
        for bin in tally.deltas.bins() {
            counts[((bin.mean() / width).round() as usize).min(LAST_BIN)] += bin.count;
        }
        counts
    };
    // Narrow columns have fewer labels, or the last one, which holds every long frame, would go.
    let between_labels = if cx.lanes.len() > 2 { 2 * BINS_A_FRAME } else { BINS_A_FRAME };
    let time_label = |index: usize| {
        let more = if index == LAST_BIN { "+" } else { "" };
        let time = readable((index as f64 * width) as i64);
        index.is_multiple_of(between_labels).then(|| format!("{time}{more}"))
    };
    let most_in = |tally: &&Tally| tally.ticks_per_frame.iter().rposition(|&count| count > 0);
    let most_ticks = tallies.iter().filter_map(most_in).fold(3, usize::max);
    let by_ticks = |tally: &&Tally| tally.ticks_per_frame[..=most_ticks].to_vec();
    let ticks_label = |ticks: usize| {
        let is_the_last = ticks + 1 == Tally::default().ticks_per_frame.len();
        Some(format!("{ticks}{}", if is_the_last { "+" } else { "" }))
    };

    let whole = ui.max_rect();
    let (upper, lower) = whole.with_min_y(whole.top() + HEADER).split_top_bottom_at_fraction(0.5);
    let titled = if cx.lanes.len() > 1 { &cx.lanes[..] } else { &[] };
    for (place, &lane) in titled.iter().enumerate() {
        let column = column(whole, place, cx.lanes.len());
        let title = cx.body(lane_title(cx, lane)).within(column.width());
        title.put(ui.painter(), column.center_top(), Align2::CENTER_TOP);
    }
    let lanes = tallies.iter().map(by_time).collect::<Vec<_>>();
    row(ui.painter(), cx, upper, ("Frame time", cx.theme.frame), &lanes, &time_label);
    let lanes = tallies.iter().map(by_ticks).collect::<Vec<_>>();
    row(ui.painter(), cx, lower, ("Ticks a frame", cx.theme.tick), &lanes, &ticks_label);
}

fn column(row: Rect, place: usize, count: usize) -> Rect {
    let width = (row.width() - TITLE_WIDTH + 16.0) / count as f32;
    let corner = row.min + vec2(TITLE_WIDTH + place as f32 * width, 0.0);
    Rect::from_min_size(corner, vec2(width - 16.0, row.height()))
}

fn row(
    painter: &Painter,
    cx: &Cx,
    rect: Rect,
    (title, colour): (&str, Color32),
    lanes: &[Vec<u64>],
    label: &dyn Fn(usize) -> Option<String>,
) {
    let below =
        painter.text(rect.min, Align2::LEFT_TOP, title, theme::PROSE, cx.theme.text).left_bottom();
    cx.small("number of frames").put(painter, below, Align2::LEFT_TOP);
    let most = lanes.iter().flatten().copied().max().unwrap_or(0).max(1) as f32;
    for (place, counts) in lanes.iter().enumerate() {
        let plot = column(rect, place, lanes.len()).shrink2(vec2(0.0, 16.0));
        let width = plot.width() / counts.len() as f32;
        let bar = |(index, &count): (usize, &u64)| {
            let left = plot.left() + index as f32 * width;
            HistogramBar {
                across: Rangef::new(left, left + width),
                share: count as f32 / most,
                above: (count > 0).then(|| with_decimals(count as f64, 0)),
                below: label(index),
            }
        };
        draw_histogram(painter, cx, plot, colour, counts.iter().enumerate().map(bar).collect());
    }
}
