//! How a machine has a frame's costs spent.

use super::Host;
use crate::sim::{Lane, Present, Processor, Schedule, limits};
use crate::units::Nanos;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// Costs and hitches are only counted, and they decide how long the frame is.
    Modelled,
    /// The frame happened elsewhere. Its costs are only counted, and its length holds its hitches.
    Given,
    /// The frame happened here, and ran so many jobs. It is being run again.
    Repeated { jobs: u32 },
    /// The frame is happening now. Its physics is timed, and the safety valve watches it. Only one
    /// lane can really spend its costs, since all share the thread.
    Real { spends_costs: bool },
}

impl Work {
    /// Holds a frame that has just begun to what it did when it really happened.
    pub fn apply_recorded_limits(self, lane: &mut Lane, schedule: &Schedule) {
        if matches!(self, Self::Given | Self::Repeated { .. })
            && let Some(valve) = schedule.valve(lane.index(), lane.record().start)
        {
            lane.cut_short(valve.ticks, valve.jobs);
        }
        if let Self::Repeated { jobs } = self {
            lane.run_exactly(jobs);
        }
    }

    pub fn on(self, host: &mut Host) -> impl Processor {
        Spender { work: self, host }
    }
}

struct Spender<'a, 'clock> {
    work: Work,
    host: &'a mut Host<'clock>,
}

impl Processor for Spender<'_, '_> {
    fn spend(&mut self, cost: Nanos) -> Nanos {
        match self.work {
            Work::Real { spends_costs: true } if cost > 0 => self.host.spend(cost),
            _ => cost,
        }
    }

    fn stall(&mut self, due: Nanos) -> Nanos {
        match self.work {
            Work::Modelled => due,
            Work::Given | Work::Repeated { .. } => 0,
            Work::Real { .. } => self.spend(due.min(limits::COST)),
        }
    }

    /// Only the model can be a server.
    fn renders(&self, present: Present) -> bool {
        self.work != Work::Modelled || present != Present::None
    }

    fn run_physics(&mut self, physics: impl FnOnce()) -> Nanos {
        if matches!(self.work, Work::Real { .. }) {
            return self.host.measure(physics);
        }
        physics();
        0
    }

    fn is_out_of_time(&self) -> bool {
        matches!(self.work, Work::Real { .. }) && self.host.busy() >= limits::VALVE
    }
}
