//! Which machine a run is on, and how each lane's machine is built.

use std::sync::Arc;

use super::capture_log::CaptureLog;
use super::model::Model;
use super::replay::Replay;
use super::{LiveFeed, Machine};
use crate::capture::{Capture, Feed};
use crate::names::named_choice;
use crate::sim::{Key, Present, Settings, UsedBy, limits};
use crate::units::Nanos;

named_choice!(
    /// The machine that a scenario asks for.
    Mode { Model = "model", Live = "live" }
);

#[derive(Debug, Clone, PartialEq)]
pub enum MachineSpec {
    Model,
    Live,
    Capture(Capture),
}

impl Mode {
    /// A live hitch really freezes the window.
    pub fn longest_hitch(self) -> Nanos {
        match self {
            Self::Model => limits::SPAN,
            Self::Live => limits::COST,
        }
    }
}

impl MachineSpec {
    /// A capture goes before the scenario's own mode.
    pub fn new(mode: Mode, capture: Option<Capture>) -> Self {
        match (capture, mode) {
            (Some(capture), _) => Self::Capture(capture),
            (None, Mode::Model) => Self::Model,
            (None, Mode::Live) => Self::Live,
        }
    }

    /// For a run that nobody is watching, which cannot be live.
    pub fn offline(capture: Option<Capture>) -> Self {
        Self::new(Mode::Model, capture.map(|capture| capture.snapshot()))
    }

    /// A machine for a lane of a run that nobody is watching. The model stands in for a live one.
    pub fn build_offline(&self, seed: u64, settings: &Settings) -> Box<dyn Machine> {
        match self {
            Self::Model | Self::Live => Box::new(Model::new(seed, settings)),
            Self::Capture(capture) => {
                Box::new(Replay::new(Arc::new(CaptureLog::Whole(capture.snapshot()))))
            }
        }
    }

    /// A machine for each lane, and the feed that they wait for, if they wait for one.
    pub fn build(
        &self,
        seed: u64,
        lanes: &[Settings],
    ) -> (Vec<Box<dyn Machine>>, Option<LiveFeed>) {
        if let Self::Capture(capture) = self {
            let log = Arc::new(CaptureLog::of(capture));
            let machine = |_| Box::new(Replay::new(log.clone())) as Box<dyn Machine>;
            return (lanes.iter().map(machine).collect(), None);
        }
        if *self != Self::Live {
            return (lanes.iter().map(|lane| self.build_offline(seed, lane)).collect(), None);
        }
        let mut feed = LiveFeed::default();
        // The oldest checkpoint lies some way before the history.
        let machines = lanes.iter().map(|_| feed.connect(2 * self.history_frames())).collect();
        (machines, Some(feed))
    }

    /// The scenario's mode that asks for it, if one does.
    pub fn mode(&self) -> Option<Mode> {
        match self {
            Self::Model => Some(Mode::Model),
            Self::Live => Some(Mode::Live),
            Self::Capture(_) => None,
        }
    }

    /// The file that its frames come from, if they come from one, as it was when the run began.
    pub fn capture(&self) -> Option<&Capture> {
        if let Self::Capture(capture) = self { Some(capture) } else { None }
    }

    /// Where its next frames will come from, if a file is being followed.
    pub fn feed(&self) -> Option<&Feed> {
        self.capture()?.feed()
    }

    /// Whether it has a game's own ticks, for policy `recorded`.
    pub fn has_own_ticks(&self) -> bool {
        self.capture().is_some_and(|capture| capture.stream().has_ticks())
    }

    /// Whether a capture says when its frames reached the screen.
    pub fn has_logged_showings(&self) -> bool {
        self.capture().is_some_and(|own| own.latency_origin().is_some())
    }

    /// Every frame's delta, if they are known before the run.
    pub fn known_deltas(&self) -> Option<&[Nanos]> {
        self.capture().filter(|capture| capture.feed().is_none()).map(Capture::deltas)
    }

    /// How many of a run's newest frames can be rewound to.
    pub fn history_frames(&self) -> usize {
        /// A capture is kept whole up to this many frames, which is over an hour at 60 fps.
        const MOST_KNOWN_FRAMES: usize = 262_144;
        match self.known_deltas() {
            Some(deltas) => deltas.len().min(MOST_KNOWN_FRAMES),
            None => limits::HISTORY_FRAMES,
        }
    }

    /// How long a run lasts, given the scenario's duration.
    pub fn length(&self, duration: Nanos) -> Nanos {
        self.capture().map_or(duration, Capture::length)
    }

    /// Whether its frames happen in this window, so that a hitch really freezes it.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Live)
    }

    /// Whether its display and its clock are modelled, so that their keys can be chosen and each
    /// refresh is known. Such a run ends at the scenario's duration.
    pub fn is_modelled(&self) -> bool {
        matches!(self, Self::Model)
    }

    /// Why one of a lane's keys has no effect on it, if it has none.
    pub fn why_unused(&self, key: Key, lane: &Settings) -> Option<&'static str> {
        if let (true, Some(why)) = (lane.is_a_client, key.why_fixed_for_a_client()) {
            return Some(why);
        }
        match self {
            _ if lane.policy.spec().is_logged
                && matches!(key, Key::TimeScale | Key::SmoothFrames) =>
            {
                Some("Policy recorded takes its ticks from the log, whatever the delta.")
            }
            Self::Capture(capture)
                if lane.policy.spec().is_logged
                    && capture.stream().has_jobs()
                    && matches!(key, Key::Allowance | Key::MaxJobs) =>
            {
                Some("Policy recorded takes its jobs from the log.")
            }
            Self::Capture(_) | Self::Model if lane.policy.spec().reads.contains(&key) => None,
            Self::Model if lane.present == Present::None && key.is_about_pictures() => {
                Some("A server draws nothing, and waits only for its next tick.")
            }
            Self::Capture(_) if key.is_machine() => {
                Some("A capture's frame times come from its file.")
            }
            Self::Live if key.spec().used_by == UsedBy::ModelledMachine => Some(
                "A live run has this computer's own GPU, display and clock. Switch to Model to choose them.",
            ),
            _ => None,
        }
    }
}
