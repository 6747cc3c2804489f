//! Gathers a script's ticks and draws into frames, and takes each picture to the screen.

use crate::machine::{Pipeline, Submission};
use crate::script::{ScriptFrame, ScriptLog};
use crate::sim::{
    CostSampler, Fate, Journey, Payment, Present, Settings, Spent, TickBatch, TickDebt,
};
use crate::units::Nanos;

/// Where a picture goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Native,
    Page,
    /// The page's tab is hidden, or the run has ended before the picture was drawn.
    None,
}

/// Ticks that have run one after another.
#[derive(Debug, Clone, Copy, Default)]
struct Ticks {
    count: u64,
    simulated: Nanos,
    cost: Nanos,
}

/// A picture that has been drawn, and not yet submitted.
#[derive(Debug, Clone, Copy, Default)]
struct Drawn {
    ticks: Ticks,
    alpha: f64,
    render: Nanos,
    hitch: Nanos,
}

pub(super) struct Recorder {
    costs: CostSampler,
    pipeline: Pipeline,
    frames: Vec<ScriptFrame>,
    batches: Vec<TickBatch>,
    /// The batches before this one have been drawn, and those before `first_batch` submitted.
    first_undrawn_batch: usize,
    first_batch: usize,
    undrawn: Ticks,
    drawn: Option<Drawn>,
    total_ticks: u64,
    has_submitted: bool,
    /// The picture that a newer one would take the place of, if it has a frame.
    last_on_its_way: Option<usize>,
}

impl Recorder {
    pub fn new(costs: CostSampler) -> Self {
        Self {
            costs,
            pipeline: Pipeline::default(),
            frames: Vec::new(),
            batches: Vec::new(),
            first_undrawn_batch: 0,
            first_batch: 0,
            undrawn: Ticks::default(),
            drawn: None,
            total_ticks: 0,
            has_submitted: false,
            last_on_its_way: None,
        }
    }

    pub fn frames(&self) -> &[ScriptFrame] {
        &self.frames
    }

    pub fn batches(&self) -> &[TickBatch] {
        &self.batches
    }

    pub fn has_drawn(&self) -> bool {
        self.drawn.is_some()
    }

    /// Notes a tick of a script that woke at `woke`, and returns what the tick costs.
    pub fn tick(&mut self, woke: Nanos, length: Nanos, settings: &Settings) -> Nanos {
        let cost =
            self.costs.sample(settings.tick_cost, Payment::Tick { number: self.total_ticks });
        self.undrawn.cost += cost;
        // A tick of no length steps nothing, and has no period to measure lost time by.
        if length == 0 {
            return cost;
        }
        self.total_ticks += 1;
        self.undrawn.count += 1;
        self.undrawn.simulated += length;
        match self.batches[self.first_undrawn_batch..].last_mut() {
            Some(batch) if (batch.at, batch.length) == (woke, length) => batch.count += 1,
            _ => self.batches.push(TickBatch { at: woke, count: 1, length }),
        }
        cost
    }

    /// Notes a draw in a frame that began at `start`, and returns what it costs without its hitch.
    /// If a callback draws twice, the second picture takes the place of the first.
    pub fn draw(&mut self, start: Nanos, alpha: f64, hitch: Nanos, settings: &Settings) -> Nanos {
        let frame = self.number_of(start);
        let render = self.costs.sample(settings.render_cost, Payment::Render { frame });
        let drawn = self.take_in_ticks();
        drawn.alpha = alpha;
        drawn.render += render;
        drawn.hitch += hitch;
        render
    }

    /// Sends the picture on its way, and returns when the thread is free again.
    pub fn submit(
        &mut self,
        start: Nanos,
        now: Nanos,
        destination: Destination,
        own: &Settings,
    ) -> Nanos {
        let number = self.number_of(start);
        let (journey, free_at) = self.journey(number, start, now, destination, own);
        let Drawn { ticks, alpha, render, hitch } = self.drawn.take().unwrap_or_default();
        self.has_submitted = true;
        if number == 0 {
            return free_at;
        }
        if let (true, Some(replaced)) = (journey.replaces_previous, self.last_on_its_way) {
            self.frames[replaced].journey.fate = Fate::NeverShown;
        }
        if destination != Destination::None {
            self.last_on_its_way = Some(self.frames.len());
        }
        self.frames.push(ScriptFrame {
            start,
            ticks: ticks.count,
            first_batch: std::mem::replace(&mut self.first_batch, self.first_undrawn_batch),
            period: ticks.simulated.checked_div(ticks.count as Nanos).unwrap_or(0),
            alpha,
            spent: Spent { ticks: ticks.cost, render, hitch, ..Spent::default() },
            journey,
            owed: 0,
            made_up_later: 0,
        });
        free_at
    }

    /// Adds a last frame that is never shown, so that the time and the ticks since the last picture
    /// are counted too. Returns when it ends.
    pub fn close(&mut self, start: Nanos, now: Nanos, settings: &Settings) -> Nanos {
        let alpha = self.frames.last().map_or(1.0, |last| last.alpha);
        self.take_in_ticks().alpha = alpha;
        self.submit(start, now, Destination::None, settings)
    }

    /// A log of the frames, with the hindsight that their lost time needs.
    pub fn finish(mut self, end: Nanos, settings: &Settings) -> ScriptLog {
        let mut period = self.batches.first().map_or(settings.period(), |first| first.length);
        for frame in &mut self.frames {
            if frame.ticks > 0 {
                period = frame.period;
            }
            frame.period = period;
        }
        let mut last_start = 0;
        let rows = self.frames.iter().map(|frame| {
            (frame.start - std::mem::replace(&mut last_start, frame.start), frame.as_logged())
        });
        let owed = TickDebt::owed_after_each(rows);
        let made_up_later = TickDebt::made_up_later(owed.clone());
        for (place, frame) in self.frames.iter_mut().enumerate() {
            frame.owed = owed[place];
            frame.made_up_later = made_up_later[place];
        }
        ScriptLog { frames: self.frames, batches: self.batches.into(), end, ..ScriptLog::default() }
    }

    /// A first picture of the untouched start is frame 0, which has no record in any lane.
    fn number_of(&self, start: Nanos) -> u64 {
        let is_the_start = !self.has_submitted && start == 0 && self.total_ticks == 0;
        if is_the_start { 0 } else { self.frames.len() as u64 + 1 }
    }

    /// Adds the ticks so far to the picture that is being drawn.
    fn take_in_ticks(&mut self) -> &mut Drawn {
        self.first_undrawn_batch = self.batches.len();
        let new = std::mem::take(&mut self.undrawn);
        let drawn = self.drawn.get_or_insert_default();
        drawn.ticks.count += new.count;
        drawn.ticks.simulated += new.simulated;
        drawn.ticks.cost += new.cost;
        drawn
    }

    fn journey(
        &mut self,
        frame: u64,
        start: Nanos,
        now: Nanos,
        destination: Destination,
        own: &Settings,
    ) -> (Journey, Nanos) {
        let settings = if destination == Destination::Native { *own } else { as_a_page(own) };
        let next_events = Payment::Events { frame: frame + 1 };
        let submission = Submission {
            start,
            cpu: now - start,
            gpu: self.costs.sample(settings.gpu_cost, Payment::Gpu { frame }),
            next_events: self.costs.sample(settings.event_cost, next_events),
            has_picture: destination != Destination::None,
        };
        let mut journey = self.pipeline.submit(submission, &settings);
        if destination == Destination::None {
            journey.fate = Fate::NeverShown;
        }
        (journey, self.pipeline.next_start)
    }
}

/// A page's newest picture is shown at each refresh. The page is held back only if its GPU falls a
/// whole queue behind.
fn as_a_page(own: &Settings) -> Settings {
    Settings {
        present: Present::Mailbox,
        queue: crate::sim::limits::QUEUE,
        frame_limit: None,
        just_in_time: None,
        event_cost: crate::sim::Cost::default(),
        ..*own
    }
}
