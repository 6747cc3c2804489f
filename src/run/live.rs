//! Appends the window's real frames to the lanes' logs, and has the lanes run them.

use super::state::LiveFrame;
use super::transport::LiveStep;
use super::{Run, Track, Transport};
use crate::machine::Host;
use crate::sim::{Change, FrameRecord, Key, Value, Valve};
use crate::units::{Nanos, time};

impl Run {
    /// Ends the open frame without counting the time since it was drawn: it lasts one refresh, or
    /// as long as its own work if that was longer. It is for time that was not the lanes' own: a
    /// pause, a hidden window, a slow disk.
    pub fn set_frame_aside(&mut self) {
        let spent = self.selected_track().head().lane().record().spent.total();
        self.close_frame(spent.max(time::period_of(self.display_hz)));
    }

    /// Ends the open frame as the last of its run. It repeats its delta, as it will in a replay.
    pub fn conclude(&mut self) {
        let open = self.tracks.iter().find_map(Track::unfinished_frame);
        self.close_frame(open.map_or(0, FrameRecord::delta));
    }

    /// Marks the open frame as one that the system made long, by holding the window's events.
    pub fn note_window_held(&mut self) {
        if self.follows_clock() {
            for open in self.tracks.iter_mut().filter_map(Track::open_frame) {
                open.was_held = true;
            }
        }
    }

    /// Books the app's own work on the frame that is on the screen.
    pub fn charge_app(&mut self, took: Nanos) {
        if self.follows_clock() {
            for open in self.tracks.iter_mut().filter_map(Track::open_frame) {
                open.spent.app += took;
            }
        }
    }

    /// Whether the playhead is as far on as the real clock has gone.
    pub(super) fn is_at_present(&self) -> bool {
        self.live.is_some() && self.playhead >= self.horizon && !self.transport.is_at_a_tick()
    }

    pub(super) fn follow_clock(&mut self, host: &mut Host, real_delta: Nanos) {
        self.close_frame(real_delta);
        self.adopt_refresh_rate(host.display.stated_hz);
        let Some(live) = &mut self.live else { return };
        // Frame 0 loads fonts and compiles shaders, which is no hitch of the loop under study. So
        // it gets a real frame to itself, and counts as one refresh.
        if live.frame == LiveFrame::NotStarted {
            live.frame = LiveFrame::Closed;
            return;
        }
        let start = if self.horizon == 0 { time::period_of(self.display_hz) } else { self.horizon };
        self.run_frame(start, host);

        if self.note_valves() {
            self.set_frame_aside();
            self.transport = Transport::Tripped;
        } else if self.end().is_some() {
            self.pause();
        } else if let Transport::Stepping(step) = self.transport {
            self.finish_step(step);
        }
    }

    fn run_frame(&mut self, start: Nanos, host: &mut Host) {
        let Some(live) = &mut self.live else { return };
        live.frame = LiveFrame::Open { start };
        // The selected lane goes last, so that its hitch is not counted against the others' valve.
        let others = (0..self.tracks.len()).filter(|&lane| lane != self.selected);
        for lane in others.chain([self.selected]) {
            let track = &mut self.tracks[lane];
            if !track.head().is_over(&self.scenario) {
                live.feed.start_frame(lane, start, lane == self.selected);
                track.run_to_present(&self.scenario, host, &mut self.journal);
            }
        }
        let spent = self.selected_track().unfinished_frame().map_or(0, |open| open.spent.total());
        self.playhead = start + spent.max(1);
        self.horizon = self.playhead;
    }

    /// Does nothing unless a live frame is open.
    fn close_frame(&mut self, length: Nanos) {
        let Some(live) = &mut self.live else { return };
        let LiveFrame::Open { start } = live.frame else { return };
        let end = start + length.max(1);
        live.frame = LiveFrame::Closed;
        for (lane, track) in self.tracks.iter_mut().enumerate() {
            if track.unfinished_frame().is_some() {
                live.feed.end_frame(lane, end);
                track.run_to_present(&self.scenario, &mut Host::frozen(), &mut self.journal);
                live.feed.forget(lane, track.frames_left_behind());
            }
        }
        self.playhead = end;
        self.horizon = end;
    }

    /// Writes down where the safety valve cut the open frame. Returns whether it did.
    fn note_valves(&mut self) -> bool {
        let Some(live) = &mut self.live else { return false };
        let mut was_cut = false;
        for (lane, track) in self.tracks.iter().enumerate() {
            if let Some(cut) = track.unfinished_frame().filter(|open| open.valve_opened) {
                let valve = Valve { at: cut.start, lane, ticks: cut.ticks, jobs: cut.jobs };
                self.scenario.schedule.valves.push(valve);
                live.measured.valves.push(valve);
                was_cut = true;
            }
        }
        was_cut
    }

    fn finish_step(&mut self, step: LiveStep) {
        self.pause();
        let record = *self.selected_track().head().lane().record();
        match step {
            LiveStep::ToTick { .. } if record.ticks > 0 => self.stop_at_tick(&record, 1),
            LiveStep::ToTick { frames_left: left @ 1.. } => {
                self.transport = Transport::Stepping(LiveStep::ToTick { frames_left: left - 1 });
            }
            LiveStep::ToTick { .. } | LiveStep::Frame => {}
        }
    }

    /// Lanes hold the real display's rate as a setting, so that a saved run replays with it.
    fn adopt_refresh_rate(&mut self, hz: f64) {
        let rate = Value::Number(hz.clamp(1.0, 1_000.0));
        let has_it = |lane: usize| self.settings_to_edit(lane).get(Key::RefreshHz) == rate;
        if (0..self.tracks.len()).all(has_it) {
            return;
        }
        let change = Change::new(self.edit_time(), None, vec![(Key::RefreshHz, rate)]);
        if let Some(live) = &mut self.live {
            live.measured.add_change(change.clone());
        }
        self.scenario.schedule.add_change(change);
        for track in &mut self.tracks {
            track.reread_schedule();
        }
    }
}
