//! A run that another has replaced, kept so that an undo can go back to it.

use super::state::Live;
use super::{Run, Track, Transport};
use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::units::Nanos;

#[derive(Debug)]
pub struct LeftRun {
    scenario: Scenario,
    machine: MachineSpec,
    tracks: Vec<Track>,
    selected: usize,
    live: Option<Live>,
    transport: Transport,
    playhead: Nanos,
    horizon: Nanos,
}

impl LeftRun {
    /// What all of them together may weigh.
    pub const BYTE_BUDGET: usize = 128 << 20;

    pub fn bytes(&self) -> usize {
        self.tracks.iter().map(Track::bytes).sum()
    }
}

impl Run {
    /// Begins another run, paused. The selection, the speed and any recording carry over.
    /// Returns the old run, unless it is too large to keep.
    pub fn start_over(&mut self, scenario: &Scenario, machine: MachineSpec) -> Option<LeftRun> {
        let left = self.leave();
        self.scenario.clone_from(scenario);
        self.machine = machine;
        self.go_to_start();
        left
    }

    /// Goes on with an earlier run from where it was left, and returns this one in the same way.
    pub fn return_to(&mut self, earlier: LeftRun) -> Option<LeftRun> {
        let left = self.leave();
        self.scenario = earlier.scenario;
        self.machine = earlier.machine;
        self.tracks = earlier.tracks;
        self.selected = earlier.selected;
        self.live = earlier.live;
        self.transport = earlier.transport;
        self.playhead = earlier.playhead;
        self.horizon = earlier.horizon;
        self.take_up_tracks();
        left
    }

    /// The caller must give the run other tracks.
    fn leave(&mut self) -> Option<LeftRun> {
        self.conclude();
        let mut left = LeftRun {
            scenario: self.scenario.clone(),
            machine: self.machine.clone(),
            tracks: std::mem::take(&mut self.tracks),
            selected: self.selected,
            live: self.live.take(),
            transport: self.transport,
            playhead: self.playhead,
            horizon: self.horizon,
        };
        // A followed file will have let go of the rows that the run stood at.
        if left.bytes() > LeftRun::BYTE_BUDGET || left.machine.feed().is_some() {
            return None;
        }
        for track in &mut left.tracks {
            track.release_memory();
        }
        Some(left)
    }
}
