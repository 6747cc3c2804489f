//! The four rows of one lane's pipeline. A frame has the same number and colour in each.

use egui::{Align2, Color32, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::refresh_marks;
use crate::analysis::{Fate, Passage, Passages, PressPath};
use crate::machine::refresh_from;
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::axis::TimeAxis;
use crate::screen::ui::paint::{self, Bars};
use crate::sim::{Limiter, Present, Route, Settings, limits};
use crate::units::Nanos;
use crate::units::time::{self, readable};

/// Of a bar that only waits for the row's hardware.
const THIN: f32 = 3.0;
const GAP: f32 = 4.0;

pub struct Rows<'a> {
    axis: &'a TimeAxis,
    /// Nothing later than this has happened yet.
    now: Nanos,
    pub cpu: Rangef,
    gpu: Rangef,
    queue: Rangef,
    pub display: Rangef,
}

/// What is gathered while the frames are gone through, to be painted in layers.
struct Sketch {
    bars: Bars,
    /// Each with its room, its choices of words from the longest, and the fill that it lies on.
    labels: Vec<(Rect, Vec<String>, Color32)>,
    outlines: Vec<Rect>,
    crosses: Vec<Pos2>,
}

impl<'a> Rows<'a> {
    pub fn new(axis: &'a TimeAxis, down: Rangef, now: Nanos) -> Self {
        let y = |share: f32| (down.min + down.span().max(0.0) * share).round();
        let row = |from: f32, to: f32| Rangef::new(y(from), y(to) - GAP);
        Self {
            axis,
            now,
            cpu: row(0.0, 0.22),
            gpu: row(0.22, 0.44),
            queue: row(0.44, 0.78),
            display: Rangef::new(y(0.78), y(1.0)),
        }
    }

    pub fn draw(
        &self,
        painter: &Painter,
        cx: &Cx,
        lane: usize,
        passages: &Passages,
        press: Option<PressPath>,
    ) {
        self.names(painter, cx);
        let start = self.axis.span().start.min(self.now);
        let settings = cx.run.scenario().settings_at(lane, start);
        let down = Rangef::new(self.cpu.min - 2.0, self.display.max + 2.0);
        refresh_marks::draw(painter, cx, lane, self.axis, down);

        let mut sketch = Sketch {
            bars: Bars::new(cx.hatching),
            labels: Vec::new(),
            outlines: Vec::new(),
            crosses: Vec::new(),
        };
        let depth = most_queued(passages);
        for passage in &passages.0 {
            let frame = passage.record.frame;
            let bar = self.cpu_bar(&mut sketch, cx, passage);
            sketch.outlines.extend(bar.filter(|_| press.is_some_and(|path| path.seen_by == frame)));
            let Some(route) = passage.route() else { continue };
            let bars = [
                self.gpu_bar(&mut sketch, frame, route),
                self.queue_bar(&mut sketch, passage, route, depth),
                self.display_bar(&mut sketch, cx, lane, passage, route),
            ];
            if press.is_some_and(|path| path.shown_by == frame) {
                sketch.outlines.extend(bars.into_iter().flatten());
            }
        }
        sketch.paint(painter, cx);
        if sleeps_in_steps(&settings) {
            self.timer_steps(painter, cx, settings.sleep_step);
        }
    }

    fn names(&self, painter: &Painter, cx: &Cx) {
        let rows = [
            ("CPU", self.cpu),
            ("GPU", self.gpu),
            ("queue", self.queue),
            ("display", self.display),
        ];
        for (name, down) in rows {
            let font = if self.cpu.span() < 13.0 { theme::SMALL } else { theme::BODY };
            let at = pos2(self.axis.across.min - 8.0, down.center());
            painter.text(at, Align2::RIGHT_CENTER, name, font, cx.theme.weak);
        }
    }

    /// As much of that time as is in view and has happened, if any is.
    fn bar(&self, from: Nanos, to: Nanos, down: Rangef) -> Option<Rect> {
        let to = to.min(self.now);
        let left = self.axis.x(from);
        let right = (self.axis.x(to) - 1.0).max(left + self.axis.pixel);
        (from < to && to > self.axis.span().start)
            .then(|| Rect::from_x_y_ranges(left..=right, down))
    }

    fn cpu_bar(&self, sketch: &mut Sketch, cx: &Cx, passage: &Passage) -> Option<Rect> {
        let record = passage.record;
        let colour = theme::of_frame(record.frame);
        let worked_until = match record.route {
            Some(_) => record.start.saturating_add(record.spent.total().max(1)),
            None => self.now,
        };
        let hitch_from = worked_until - record.spent.hitch;
        if let Some(hitch) = self.bar(hitch_from, worked_until, self.cpu) {
            sketch.bars.add(hitch, colour, true);
            let words = vec![format!("hitch, {}", readable(record.spent.hitch)), "hitch".into()];
            sketch.labels.push((hitch, words, cx.theme.background));
        }
        let held_until = record.route.map_or(worked_until, |route| route.submitted);
        let middle = Rangef::point(self.cpu.center().round()).expand(THIN / 2.0);
        if let Some(held) = self.bar(worked_until, held_until, middle) {
            sketch.bars.fill(held, colour);
        }
        let work = self.bar(record.start, hitch_from.max(record.start + 1), self.cpu)?;
        sketch.frame(
            work,
            record.frame,
            Some(hitch_from - record.start).filter(|_| record.route.is_some()),
            colour,
        );
        Some(work)
    }

    fn gpu_bar(&self, sketch: &mut Sketch, frame: u64, route: Route) -> Option<Rect> {
        let colour = theme::of_frame(frame);
        // Up to three can be waiting, in the gap above the row.
        let top = self.gpu.min - GAP + (frame % 3) as f32;
        if let Some(wait) = self.bar(route.submitted, route.gpu_start, Rangef::new(top, top + 2.0))
        {
            sketch.bars.fill(wait, colour);
        }
        let work = self.bar(route.gpu_start, route.gpu_done, self.gpu)?;
        sketch.frame(work, frame, Some(route.gpu_done - route.gpu_start), colour);
        Some(work)
    }

    fn queue_bar(
        &self,
        sketch: &mut Sketch,
        passage: &Passage,
        route: Route,
        depth: u64,
    ) -> Option<Rect> {
        let frame = passage.record.frame;
        let height = (self.queue.span() / depth as f32).min(self.cpu.span());
        let first = self.queue.center() - height * depth as f32 / 2.0;
        let top = (first + height * (frame % depth) as f32).round();
        let down = Rangef::new(top, top + (height - 1.0).max(1.0).round());
        let leaves_at = leaves_queue(passage, route);
        let is_replaced = matches!(passage.fate, Fate::Replaced(_));
        if is_replaced && leaves_at < self.now && self.axis.span().contains(&leaves_at) {
            sketch.crosses.push(pos2(self.axis.x(leaves_at) - 6.0, down.center()));
        }
        let wait = self.bar(route.gpu_done, leaves_at, down)?;
        let length = Some(leaves_at - route.gpu_done).filter(|_| !is_replaced);
        sketch.frame(wait, frame, length, theme::of_frame(frame));
        Some(wait)
    }

    fn display_bar(
        &self,
        sketch: &mut Sketch,
        cx: &Cx,
        lane: usize,
        passage: &Passage,
        route: Route,
    ) -> Option<Rect> {
        let Fate::Shown { until } = passage.fate else { return None };
        let record = passage.record;
        let colour = theme::of_frame(record.frame);
        let until = until.unwrap_or(self.now).min(self.now).min(self.axis.span().end);
        let mut repeats_from = until;
        // Only a picture that stays for most of a refresh can be there for the next.
        let may_repeat = until - route.showing > time::period_of(record.refresh_hz.into()) / 2;
        if route.present.has_fixed_rate() && may_repeat {
            let hz = cx.run.scenario().settings_at(lane, record.start).refresh_hz;
            repeats_from = refresh_from(refresh_from(route.showing, hz) + 1, hz).min(until);
            let mut from =
                repeats_from.max(refresh_from(self.axis.span().start, hz) - time::period_of(hz));
            while from < until {
                let to = refresh_from(from + 2, hz).min(until);
                if let Some(repeat) = self.bar(from, to, self.display) {
                    sketch.bars.add(repeat, colour, true);
                    let words = vec![format!("{} again", record.frame), "again".into()];
                    sketch.labels.push((repeat, words, cx.theme.background));
                }
                from = to;
            }
        }
        let first = self.bar(route.showing, repeats_from, self.display)?;
        sketch.frame(first, record.frame, None, colour);
        Some(first)
    }

    fn timer_steps(&self, painter: &Painter, cx: &Cx, step: Nanos) {
        let span = self.axis.span();
        if (step / self.axis.resolution) as f32 * self.axis.pixel < 8.0 {
            return;
        }
        for time in
            (span.start / step + 1..).map(|count| count * step).take_while(|&time| time < span.end)
        {
            painter.add(timer_mark(pos2(self.axis.x(time), self.cpu.min), cx.theme.text));
        }
    }
}

impl Sketch {
    fn frame(&mut self, rect: Rect, frame: u64, length: Option<Nanos>, colour: Color32) {
        self.bars.fill(rect, colour);
        if rect.width() >= 7.0 {
            let in_full = length.map(|length| format!("{frame} · {}", readable(length)));
            let mut words: Vec<String> = in_full.into_iter().chain([frame.to_string()]).collect();
            words.extend([format!("{:02}", frame % 100), (frame % 10).to_string()]);
            self.labels.push((rect, words, colour));
        }
    }

    fn paint(self, painter: &Painter, cx: &Cx) {
        self.bars.paint(painter);
        for rect in self.outlines {
            painter.rect_stroke(rect, 0.0, (2.0, cx.theme.playhead), StrokeKind::Outside);
        }
        for (rect, choices, fill) in
            self.labels.into_iter().filter(|label| label.0.height() >= 10.0)
        {
            let font = if rect.height() > 24.0 { theme::BODY } else { theme::SMALL };
            let ink = cx.theme.ink_on(fill);
            let mut galleys =
                choices.into_iter().map(|words| painter.layout_no_wrap(words, font.clone(), ink));
            let Some(galley) = galleys.find(|galley| galley.size().x <= rect.width()) else {
                continue;
            };
            let place = Align2::CENTER_CENTER.anchor_size(rect.center(), galley.size());
            if fill == cx.theme.background {
                paint::tag(painter, place, galley, fill);
            } else {
                paint::put(painter, place.min, Align2::LEFT_TOP, galley);
            }
        }
        for centre in self.crosses {
            cross(painter, cx, centre);
        }
    }
}

fn leaves_queue(passage: &Passage, route: Route) -> Nanos {
    if let Fate::Replaced(at) = passage.fate { at } else { route.showing }
}

/// How many lines the queue's row needs: the most frames from one that waits to the last that joins it.
fn most_queued(passages: &Passages) -> u64 {
    /// A full queue, and one more in the compositor.
    const MOST: usize = limits::QUEUE as usize + 1;
    let overlap = |(place, passage): (usize, &Passage)| {
        let leaves_at = leaves_queue(passage, passage.route()?);
        let joins =
            |later: &&Passage| later.record.route.is_some_and(|own| own.gpu_done < leaves_at);
        Some(passages.0[place..].iter().take(MOST).take_while(joins).count() as u64)
    };
    passages.0.iter().enumerate().filter_map(overlap).max().unwrap_or(1).max(1)
}

fn sleeps_in_steps(settings: &Settings) -> bool {
    settings.sleep_step > 0 && (settings.frame_limit.is_some() || settings.present == Present::None)
}

fn cross(painter: &Painter, cx: &Cx, centre: Pos2) {
    painter.circle_filled(centre, 6.5, cx.theme.background);
    for slope in [-3.5, 3.5] {
        let arm = vec2(3.5, slope);
        painter.line_segment([centre - arm, centre + arm], (2.0, cx.theme.wrong));
    }
}

fn timer_mark(tip: Pos2, colour: Color32) -> Shape {
    let corners = vec![tip + vec2(-4.0, -6.0), tip + vec2(4.0, -6.0), tip];
    Shape::convex_polygon(corners, colour, Stroke::NONE)
}

/// The marks that those lanes can have, in a line from `at`. Returns where it ends.
pub fn key(painter: &Painter, cx: &Cx, lanes: &[usize], mut at: Pos2) -> f32 {
    let any = |has: fn(&Settings) -> bool| lanes.iter().any(|&lane| has(&cx.run.settings(lane)));
    let mut entry = |words: &str, symbol: &dyn Fn(Pos2)| {
        symbol(at + vec2(7.0, 0.0));
        let start = at + vec2(18.0, 0.0);
        at.x = painter.text(start, Align2::LEFT_CENTER, words, theme::SMALL, cx.theme.weak).right()
            + 12.0;
    };
    let swatch = |centre: Pos2, height: f32, is_hatched: bool| {
        let mut bars = Bars::new(cx.hatching);
        bars.add(
            Rect::from_center_size(centre, vec2(14.0, height)),
            theme::of_frame(0),
            is_hatched,
        );
        bars.paint(painter);
    };
    if any(|settings| settings.present.has_fixed_rate()) {
        entry("refresh", &|centre| {
            painter.vline(centre.x, centre.y - 6.0..=centre.y + 6.0, (1.0, cx.theme.weak));
        });
        entry("shown again", &|centre| swatch(centre, 11.0, true));
    }
    if any(|settings| settings.present == Present::Mailbox) {
        entry("never shown", &|centre| cross(painter, cx, centre));
    }
    if any(|settings| settings.queue > 1 && settings.gpu_cost.most > settings.render_cost.least) {
        entry("waits for the GPU", &|centre| swatch(centre, 2.0, false));
    }
    if any(|settings| settings.frame_limit.is_some() && settings.limiter == Limiter::Present) {
        entry("held by the limiter", &|centre| swatch(centre, THIN, false));
    }
    if any(sleeps_in_steps) {
        entry("a sleep can end here", &|centre| {
            painter.add(timer_mark(centre + vec2(0.0, 3.0), cx.theme.text));
        });
    }
    at.x
}
