//! What a player would have seen of one trial: the ticks, and the pictures.

use std::ops::Range;

use super::trial::MEASURED;
use crate::document::Scenario;
use crate::run::{Runner, slices};
use crate::script::{Driver, Mistake, MistakeKind};
use crate::sim::{FrameRecord, Settings, TickBatch};
use crate::statistics::percentile;
use crate::units::{Nanos, time};

pub(super) struct Observed {
    pub settings: Settings,
    /// A policy's ticks are given with their frame's mean length.
    ticks: Vec<TickBatch>,
    pictures: Vec<SeenPicture>,
    /// When the run ended.
    end: Nanos,
    pub most_ticks_in_a_frame: u64,
    /// Whether any picture lay between two states.
    pub interpolates: bool,
    /// How many frames were drawn with no tick since the last, after the first second.
    frames_without_a_tick: u64,
    /// The rest are only a script's.
    pub ticked_by: Option<Driver>,
    pub drawn_by: Option<Driver>,
    pub stopped_at: Option<Nanos>,
    pub omission: Option<Mistake>,
    /// Any other mistake.
    pub mistake: Option<Mistake>,
}

struct SeenPicture {
    shown: Nanos,
    animation_error: Nanos,
}

impl Observed {
    /// Runs the runner to the end of its scenario.
    pub async fn of(mut runner: Runner, scenario: &Scenario) -> Self {
        let log = runner.script_log();
        let mut mistake = log.and_then(|log| log.mistake.clone());
        let mut observed = Self {
            settings: *runner.lane().settings(),
            ticks: log.map_or(Vec::new(), |log| log.batches.to_vec()),
            pictures: Vec::new(),
            end: 0,
            most_ticks_in_a_frame: 0,
            interpolates: false,
            ticked_by: log.map(|log| log.ticked_by),
            frames_without_a_tick: 0,
            drawn_by: log.map(|log| log.drawn_by),
            stopped_at: log.and_then(|log| log.stopped_at),
            omission: mistake.take_if(|own| own.kind == MistakeKind::Omission),
            mistake,
        };
        let take = |frame: &FrameRecord| {
            observed.take(frame);
            false
        };
        slices::run_until(&mut runner, scenario, take).await;
        observed.end = runner.reached().max(scenario.duration);
        observed
    }

    /// The time that the ticks of that span add up to.
    pub fn simulated(&self, span: &Range<Nanos>) -> Nanos {
        self.ticks_in(span).map(|batch| batch.count as Nanos * batch.length).sum()
    }

    pub fn speed(&self, span: &Range<Nanos>) -> f64 {
        let at_once = self.ticks.chunk_by(|a, b| a.at == b.at);
        let seconds = |batch: &TickBatch| time::seconds(batch.count as Nanos * batch.length);
        rate(at_once.map(|batches| (batches[0].at, batches.iter().map(seconds).sum())), span)
    }

    pub fn shown_fps(&self, span: &Range<Nanos>) -> f64 {
        rate(self.pictures.iter().map(|picture| (picture.shown, 1.0)), span)
    }

    pub fn tick_count(&self, span: &Range<Nanos>) -> u64 {
        self.ticks_in(span).map(|batch| batch.count).sum()
    }

    pub fn tick_lengths(&self, span: &Range<Nanos>) -> impl Iterator<Item = Nanos> {
        self.ticks_in(span).map(|batch| batch.length)
    }

    /// `None` if no tick ran in that span.
    pub fn usual_tick(&self, span: &Range<Nanos>) -> Option<Nanos> {
        percentile(&mut self.tick_lengths(span).collect::<Vec<_>>(), 500)
    }

    pub fn picture_count(&self, span: &Range<Nanos>) -> u64 {
        self.pictures_in(span).count() as u64
    }

    /// The mean of how far a picture moved too much or too little.
    pub fn judder_ms(&self, span: &Range<Nanos>) -> f64 {
        let errors = self.pictures_in(span).map(|own| time::millis(own.animation_error.abs()));
        errors.sum::<f64>() / self.picture_count(span).max(1) as f64
    }

    /// The times for which each picture stayed on the screen. The run starts with a picture of
    /// the untouched scene, and the last stays until the end.
    pub fn stays(&self) -> impl Iterator<Item = Range<Nanos>> {
        let shown = || self.pictures.iter().map(|picture| picture.shown);
        [0].into_iter().chain(shown()).zip(shown().chain([self.end])).map(|(from, to)| from..to)
    }

    /// Whether the loop draws from a page's callbacks.
    pub fn is_a_page(&self) -> bool {
        self.drawn_by.is_some_and(|driver| driver != Driver::TopLevel)
    }

    pub fn has_a_tick_in_every_picture(&self) -> bool {
        self.frames_without_a_tick == 0
    }

    fn take(&mut self, frame: &FrameRecord) {
        if !self.settings.is_scripted() && frame.books.simulated > 0 {
            let length = frame.books.simulated / frame.ticks as Nanos;
            self.ticks.push(TickBatch { at: frame.start, count: frame.ticks, length });
        }
        if let Some(shown) = frame.shown {
            self.pictures.push(SeenPicture { shown, animation_error: frame.animation_error });
        }
        self.most_ticks_in_a_frame = self.most_ticks_in_a_frame.max(frame.ticks);
        self.frames_without_a_tick +=
            u64::from(frame.ticks == 0 && MEASURED.contains(&frame.start));
        self.interpolates |= frame.drawn != frame.total.simulated;
    }

    fn ticks_in(&self, span: &Range<Nanos>) -> impl Iterator<Item = &TickBatch> {
        self.ticks.iter().filter(|batch| span.contains(&batch.at))
    }

    fn pictures_in(&self, span: &Range<Nanos>) -> impl Iterator<Item = &SeenPicture> {
        self.pictures.iter().filter(|picture| span.contains(&picture.shown))
    }
}

/// How much comes in a second of that span. Each amount is spread over the time since the one
/// before, so that the rate does not hang on which side of an end of the span one of them falls.
fn rate(amounts: impl Iterator<Item = (Nanos, f64)>, span: &Range<Nanos>) -> f64 {
    let mut sum = 0.0;
    let mut since = 0;
    for (at, amount) in amounts {
        let within = at.min(span.end) - since.max(span.start);
        if within > 0 {
            sum += amount * (within as f64 / (at - since) as f64);
        }
        since = at;
    }
    // Sums of floats are a little off in their last digits, which would only be noise in JSON.
    (1e6 * sum / time::seconds(span.end - span.start)).round() / 1e6
}
