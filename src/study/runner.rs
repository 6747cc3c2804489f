use super::{Summary, Tally, Trace};
use crate::sim::{Ending, FrameRecord, Lane, Machine, Model, Nanos, Nominal, Scenario};

/// Where a lane's frame times come from.
#[derive(Debug, Clone, Copy)]
pub enum Source<'a> {
    Model,
    Capture(&'a [Nanos]),
    /// A live run: what it has recorded so far.
    Recording(&'a Trace),
}

/// A lane on a machine, with its totals. A clone is a checkpoint.
#[derive(Debug, Clone)]
pub struct Runner {
    pub(super) lane: Lane,
    model: Model,
    tally: Tally,
    next_start: Nanos,
    broke_down: Option<Ending>,
}

impl Runner {
    pub fn new(scenario: &Scenario, index: usize, with_world: bool, source: Source) -> Self {
        let mut model = Model::new(scenario.seed);
        let lane = match source {
            Source::Model => Lane::new(scenario, index, with_world, &mut model),
            _ => Lane::new(scenario, index, with_world, &mut Nominal),
        };
        let next_start = match source {
            Source::Model => Model::shown(0, lane.settings().render_cost, lane.settings()),
            Source::Capture(deltas) => deltas.first().copied().unwrap_or(0),
            Source::Recording(_) => 0,
        };
        Self { lane, model, tally: Tally::default(), next_start, broke_down: None }
    }

    /// Runs the next frame, or the rest of the one under way. `None` at the end of the run, or if
    /// `stop`, which is asked before each tick and job, says so.
    #[inline]
    pub fn frame(
        &mut self,
        scenario: &Scenario,
        source: Source,
        stop: impl FnMut(&FrameRecord) -> bool,
    ) -> Option<&FrameRecord> {
        if (self.lane.is_between_frames() && !self.begin(scenario, source))
            || !self.advance(source, stop)
        {
            return None;
        }
        Some(self.finish(self.shown(source)))
    }

    /// Runs every frame that is left.
    pub fn run_out(&mut self, scenario: &Scenario, source: Source) {
        while self.frame(scenario, source, |_| false).is_some() {}
    }

    pub fn lane(&self) -> &Lane {
        &self.lane
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn summary(&self, with_checksum: bool) -> Summary {
        Summary::new(&self.tally, &self.lane, with_checksum)
    }

    /// When the frame under way started, or else when the next one will.
    pub fn next_start(&self) -> Nanos {
        self.next_start
    }

    pub fn ending(&self, scenario: &Scenario, source: Source) -> Option<Ending> {
        let finished = match source {
            Source::Model => self.tally.frames > 0 && self.tally.last_start >= scenario.duration,
            Source::Capture(deltas) => self.tally.frames >= deltas.len() as u64,
            Source::Recording(_) => false,
        };
        self.broke_down.or(finished.then_some(Ending::Finished))
    }

    pub(super) fn without_world(&self) -> Self {
        Self {
            lane: self.lane.without_world(),
            model: self.model.clone(),
            tally: self.tally.clone(),
            ..*self
        }
    }

    /// Roughly what a clone weighs.
    pub(super) fn bytes(&self) -> usize {
        const BYTES_A_BIN: usize = 48;
        let bodies = self.lane.world().map_or(0, |world| size_of_val(world.bodies()));
        size_of::<Self>() + bodies + self.tally.deltas.bins().len() * BYTES_A_BIN
    }

    /// Returns whether there was another frame to begin.
    pub(super) fn begin(&mut self, scenario: &Scenario, source: Source) -> bool {
        if self.ending(scenario, source).is_some() {
            return false;
        }
        match source {
            Source::Model => {
                self.broke_down = self.lane.begin(scenario, self.next_start, &mut self.model).err();
            }
            Source::Capture(_) => {
                self.begin_live(scenario, &mut Nominal);
                let this_frame = (self.next_start, self.lane.index());
                if let Some(valve) =
                    scenario.valves.iter().find(|valve| (valve.at, valve.lane) == this_frame)
                {
                    self.lane.cut_short(valve.ticks, valve.jobs);
                }
            }
            Source::Recording(trace) => {
                let Some(recorded) = trace.get(self.tally.frames + 1) else { return false };
                self.begin_live(scenario, &mut Nominal);
                self.lane.imitate(recorded);
            }
        }
        self.broke_down.is_none()
    }

    pub(super) fn begin_live(&mut self, scenario: &Scenario, machine: &mut impl Machine) -> bool {
        self.broke_down =
            self.broke_down.or_else(|| self.lane.begin(scenario, self.next_start, machine).err());
        self.broke_down.is_none()
    }

    #[inline]
    pub(super) fn advance(
        &mut self,
        source: Source,
        stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        match source {
            Source::Model => self.lane.advance(&mut self.model, stop),
            _ => self.lane.advance(&mut Nominal, stop),
        }
    }

    /// When the frame under way is shown. The model only knows once the frame's work is done.
    pub(super) fn shown(&self, source: Source) -> Nanos {
        let record = self.lane.record();
        match source {
            Source::Model => Model::shown(record.start, record.spent.total(), self.lane.settings()),
            Source::Capture(deltas) => {
                record.start + deltas.get(record.frame as usize).unwrap_or(&record.delta())
            }
            Source::Recording(trace) => {
                trace.get(record.frame).map_or(record.start + record.delta(), |own| own.shown)
            }
        }
    }

    pub(super) fn finish(&mut self, shown: Nanos) -> &FrameRecord {
        self.next_start = shown;
        let record = self.lane.finish(shown);
        self.tally.add(record);
        record
    }

    /// Live, frame 0 takes real time too: the first recorded frame starts when that is over.
    pub(super) fn start_at(&mut self, start: Nanos) {
        self.next_start = start;
    }
}
