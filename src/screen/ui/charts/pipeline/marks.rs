//! The bars, words and signs of the pipeline, and the key to them.

use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, vec2};

use crate::screen::ui::{Bars, Cx, paint, theme};
use crate::sim::{Limiter, Present, Settings};
use crate::units::{Nanos, readable, time};

/// The height of a bar that only waits.
pub const THIN: f32 = 2.0;
const LEAST_LABELLED: f32 = 10.0;

struct Label {
    bar: Rect,
    /// The first that fits is written.
    choices: Vec<String>,
    /// `None` if the bar is hatched.
    fill: Option<Color32>,
    /// If none fits, the last goes beside the bar, as long as it ends by here.
    free_until: f32,
}

/// What is gathered while the frames are gone through, to be painted in layers.
pub struct Sketch {
    bars: Bars,
    labels: Vec<Label>,
    pub outlines: Vec<Rect>,
    pub crosses: Vec<Pos2>,
}

impl Sketch {
    pub fn new(cx: &Cx) -> Self {
        let bars = Bars::new(cx.hatching);
        Self { bars, labels: Vec::new(), outlines: Vec::new(), crosses: Vec::new() }
    }

    /// A bar with its frame's number, and its length where that is given and fits.
    pub fn numbered(&mut self, bar: Rect, frame: u64, length: Option<Nanos>, free_until: f32) {
        let fill = theme::of_frame(frame);
        self.bars.fill(bar, fill);
        if bar.height() >= LEAST_LABELLED && free_until - bar.left() >= LEAST_LABELLED {
            let in_full = length.map(|length| format!("{frame} · {}", readable(length)));
            let choices = in_full.into_iter().chain([frame.to_string()]).collect();
            self.labels.push(Label { bar, choices, fill: Some(fill), free_until });
        }
    }

    pub fn hatched(&mut self, bar: Rect, frame: u64, choices: Vec<String>) {
        self.bars.add(bar, theme::of_frame(frame), true);
        if bar.height() >= LEAST_LABELLED {
            self.labels.push(Label { bar, choices, fill: None, free_until: bar.right() });
        }
    }

    pub fn plain(&mut self, bar: Rect, frame: u64) {
        self.bars.fill(bar, theme::of_frame(frame));
    }

    pub fn paint(self, painter: &Painter, cx: &Cx) {
        self.bars.paint(painter);
        for rect in self.outlines {
            painter.rect_stroke(rect, 0.0, (1.5, cx.theme.accent), StrokeKind::Outside);
        }
        for label in self.labels {
            label.paint(painter, cx);
        }
        for centre in self.crosses {
            cross(painter, cx, centre);
        }
    }
}

impl Label {
    fn paint(&self, painter: &Painter, cx: &Cx) {
        let font = if self.bar.height() > 24.0 { theme::BODY } else { theme::SMALL };
        let lay_out =
            |words: &String, ink| painter.layout_no_wrap(words.clone(), font.clone(), ink);
        let ink = self.fill.map_or(cx.theme.text, |fill| cx.theme.ink_on(fill));
        let mut galleys = self.choices.iter().map(|words| lay_out(words, ink));
        if let Some(galley) = galleys.find(|galley| galley.size().x <= self.bar.width()) {
            let place = Align2::CENTER_CENTER.anchor_size(self.bar.center(), galley.size());
            let background = self.fill.map_or(cx.theme.background, |_| Color32::TRANSPARENT);
            paint::tag(painter, place, galley, background);
        } else if let Some(shortest) = self.choices.last() {
            let galley = lay_out(shortest, cx.theme.text);
            let beside = self.bar.right_center() + vec2(3.0, 0.0);
            if beside.x + galley.size().x < self.free_until {
                paint::put(painter, beside, Align2::LEFT_CENTER, galley);
            }
        }
    }
}

pub fn sleeps_in_steps(settings: &Settings) -> bool {
    settings.sleep_step > 0 && (settings.frame_limit.is_some() || settings.present == Present::None)
}

fn cross(painter: &Painter, cx: &Cx, centre: Pos2) {
    painter.circle_filled(centre, 6.5, cx.theme.background);
    paint::cross(painter, centre, 3.5, egui::Stroke::new(2.0, cx.theme.wrong));
}

pub fn timer_step(painter: &Painter, cx: &Cx, tip: Pos2) {
    paint::polygon(painter, tip, &[(-4.0, 6.0), (0.0, 0.0), (4.0, 6.0)], cx.theme.text);
}

/// The signs that those lanes can have, in a line from `at`. Returns where it ends.
pub fn key(painter: &Painter, cx: &Cx, lanes: &[usize], mut at: Pos2) -> f32 {
    let any = |has: fn(&Settings) -> bool| lanes.iter().any(|&lane| has(&cx.run.settings(lane)));
    let mut entry = |words: &str, sign: &dyn Fn(Pos2)| {
        sign(at + vec2(7.0, 0.0));
        let start = at + vec2(18.0, 0.0);
        let taken = cx.small(words).put(painter, start, Align2::LEFT_CENTER);
        at.x = taken.right() + 12.0;
    };
    let swatch = |centre: Pos2, height: f32, is_hatched: bool| {
        let mut bars = Bars::new(cx.hatching);
        let rect = Rect::from_center_size(centre, vec2(14.0, height));
        bars.add(rect, theme::of_frame(0), is_hatched);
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
    if any(|settings| settings.frame_limit.is_some() && settings.limiter == Limiter::Present) {
        entry("held by the limiter", &|centre| swatch(centre, THIN, false));
    } else if any(may_wait_for_gpu) {
        entry("waits for the GPU", &|centre| swatch(centre, THIN, false));
    }
    if any(sleeps_in_steps) {
        entry("a sleep can end here", &|centre| timer_step(painter, cx, centre - vec2(0.0, 3.0)));
    }
    at.x
}

/// Whether it does in its steady state, when frames come no faster than the display takes them.
fn may_wait_for_gpu(settings: &Settings) -> bool {
    let is_paced = matches!(settings.present, Present::Fifo | Present::Vrr);
    let by_display = if is_paced { time::period_of(settings.refresh_hz) } else { 0 };
    settings.queue > 1 && settings.gpu_cost.most > settings.render_cost.least.max(by_display)
}
