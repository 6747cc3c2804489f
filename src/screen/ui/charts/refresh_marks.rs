//! A line at each refresh of a lane's display. Only the model knows when those are.

use egui::{Painter, Rangef, Stroke};

use crate::machine::refresh_from;
use crate::screen::ui::{Cx, TimeAxis};

/// A display with variable refresh has none, and nor has a server.
pub fn draw(painter: &Painter, cx: &Cx, lane: usize, axis: &TimeAxis, down: Rangef) {
    if !cx.is_modelled {
        return;
    }
    let stroke = Stroke::new(1.0, cx.theme.weak.gamma_multiply(0.6));
    let scenario = cx.run.scenario();
    let span = axis.span();
    let mut settings = scenario.settings_at(lane, span.start);
    let mut from = span.start;
    let changes = scenario.schedule.changes_in(span.start, span.end);
    for change in changes.iter().filter(|change| change.reaches(lane)).map(Some).chain([None]) {
        let to = change.map_or(span.end, |change| change.at);
        let next = |time: i64| refresh_from(time, settings.refresh_hz);
        let refreshes = std::iter::successors(Some(next(from)), |&time| Some(next(time + 1)));
        for time in refreshes.take_while(|&time| time < to && settings.present.has_fixed_rate()) {
            painter.vline(axis.x(time) - 0.5, down, stroke);
        }
        settings.set_all(change.iter().flat_map(|change| &change.settings));
        from = to;
    }
}
