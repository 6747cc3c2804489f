//! Appends the window's real frames to the lanes' logs, and has the lanes run them.

use super::{Motion, Position, Target, Tracks, Transport};
use crate::machine::{Deadline, Host, LiveFeed};
use crate::sim::{Change, Key, Schedule, Value, Valve};
use crate::units::{Nanos, time};

#[derive(Debug)]
pub(super) struct LiveClock {
    feed: LiveFeed,
    frame: LiveFrame,
    /// The display's rate and the valve's cuts, as far as the document does not have them yet.
    measured: Schedule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum LiveFrame {
    /// Frame 0 has not been on the screen yet.
    NotStarted,
    /// A frame has done its work and is on the screen. It has this start, and no end yet.
    Open(Nanos),
    Closed,
}

impl LiveClock {
    pub fn new(feed: LiveFeed) -> Self {
        Self { feed, frame: LiveFrame::NotStarted, measured: Schedule::default() }
    }

    pub fn measured(&self) -> &Schedule {
        &self.measured
    }

    pub fn forget_measured(&mut self) {
        self.measured = Schedule::default();
    }

    pub fn bytes(&self) -> usize {
        self.feed.bytes()
    }

    /// Ends the last frame after `real_delta`, and runs the next. Returns whether it ran one.
    pub fn run_frame(
        &mut self,
        tracks: &mut Tracks,
        transport: &mut Transport,
        host: &mut Host,
        real_delta: Nanos,
    ) -> bool {
        self.close_frame(tracks, transport, real_delta);
        self.adopt_refresh_rate(tracks, host.display.stated_hz);
        // Frame 0 loads fonts and compiles shaders, which is no hitch of the loop under study. So
        // it gets a real frame to itself, and counts as one refresh.
        if self.frame == LiveFrame::NotStarted {
            self.frame = LiveFrame::Closed;
            return false;
        }
        let start = match transport.horizon() {
            0 => time::period_of(transport.display_hz()),
            end_of_last_frame => end_of_last_frame,
        };
        self.frame = LiveFrame::Open(start);
        // The selected lane goes last, so that its hitch is not counted against the others' valve.
        let selected = tracks.selected();
        for lane in (0..tracks.all().len()).filter(|&lane| lane != selected).chain([selected]) {
            if !tracks.all()[lane].head().is_over(tracks.plan()) {
                self.feed.start_frame(lane, start, lane == selected);
                tracks.advance(lane, Target::Show(Position::End), host, Deadline::NEVER);
            }
        }
        let spent = tracks.selected_track().unfinished_frame().map_or(0, |open| open.spent.total());
        transport.move_to(start + spent.max(1));
        if self.note_valves(tracks) {
            transport.set_motion(Motion::Tripped);
        }
        true
    }

    /// Ends the open frame after `length`. It does nothing if no frame is open.
    pub fn close_frame(&mut self, tracks: &mut Tracks, transport: &mut Transport, length: Nanos) {
        let LiveFrame::Open(start) = self.frame else { return };
        let end = start + length.max(1);
        self.frame = LiveFrame::Closed;
        for lane in 0..tracks.all().len() {
            if tracks.all()[lane].unfinished_frame().is_some() {
                self.feed.end_frame(lane, end);
                let newest = Target::Show(Position::End);
                tracks.advance(lane, newest, &mut Host::frozen(), Deadline::NEVER);
                self.feed.forget(lane, tracks.all()[lane].frames_left_behind());
            }
        }
        transport.set_horizon(end);
        transport.move_to(end);
    }

    /// Writes down where the safety valve cut the open frame. Returns whether it did.
    fn note_valves(&mut self, tracks: &mut Tracks) -> bool {
        let mut valves = Vec::new();
        for (lane, track) in tracks.all().iter().enumerate() {
            if let Some(cut) = track.unfinished_frame().filter(|open| open.valve_opened) {
                valves.push(Valve { at: cut.start, lane, ticks: cut.ticks, jobs: cut.jobs });
            }
        }
        if !valves.is_empty() {
            self.measured.add_valves(&valves);
            tracks.change_schedule(|schedule| schedule.add_valves(&valves));
        }
        !valves.is_empty()
    }

    /// Lanes hold the real display's rate as a setting, so that a saved run replays with it.
    fn adopt_refresh_rate(&mut self, tracks: &mut Tracks, hz: f64) {
        let rate = Value::Number(hz.clamp(1.0, 1_000.0));
        let now = tracks.time_after_newest_frames();
        if tracks.heads().all(|head| tracks.settings_by(head, now).get(Key::RefreshHz) == rate) {
            return;
        }
        let change = Change::new(now, None, vec![(Key::RefreshHz, rate)]);
        self.measured.add_change(change.clone());
        tracks.change_schedule(|schedule| schedule.add_change(change));
    }
}
