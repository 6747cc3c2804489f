//! Lanes on the real clock.

use super::{Host, Logged, Workbench};
use crate::sim::events::{Change, Valve};
use crate::sim::{Key, Machine, Nanos, Value, limits, time};
use crate::study::Cursor;

/// Why one frame is to run while the workbench is paused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Frame,
    /// Frames run, up to so many, until one has a tick.
    ToTick(u32),
}

#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub(super) struct State {
    /// Whether frame 0 has been on the screen.
    started: bool,
    /// Whether a frame has done its work and is on the screen, with its end still unknown.
    pub frame_is_open: bool,
    /// Whether the time since that frame began is to count as one ordinary frame.
    interrupted: bool,
    pub step: Option<Step>,
    pub valve_is_open: bool,
}

/// The host, for one lane. Only the selected lane's costs are really spent.
struct Share<'a, H> {
    host: &'a mut H,
    selected: bool,
}

impl<H: Host> Machine for Share<'_, H> {
    fn spend(&mut self, cost: Nanos) -> Nanos {
        if self.selected && cost > 0 { self.host.spend(cost) } else { cost }
    }

    fn work(&mut self, work: impl FnOnce()) -> Nanos {
        self.host.work(work)
    }

    fn hitch_length(&self, due: Nanos) -> Nanos {
        due.min(limits::COST)
    }

    fn is_out_of_time(&self) -> bool {
        self.host.busy() >= limits::VALVE
    }
}

impl Workbench {
    /// Says that the window was hidden, so the time since the last frame is not the lanes' to count.
    pub fn interrupt(&mut self) {
        self.live.interrupted = true;
    }

    /// Books the app's own work on the frame that is on the screen.
    pub fn charge_app(&mut self, took: Nanos) {
        if self.is_running_live() {
            self.tracks.iter_mut().for_each(|track| track.head.runner.lane.charge_app(took));
        }
    }

    /// Ends the last live frame, whose showing nobody will see: it repeats its delta.
    pub fn conclude(&mut self) {
        let latest = self
            .tracks
            .iter()
            .map(|track| track.head().lane().record())
            .max_by_key(|record| record.start);
        if let Some(record) = latest {
            self.close_frame(record.start + record.delta());
        }
    }

    pub(super) fn is_at_head(&self) -> bool {
        self.live.frame_is_open || (self.playhead >= self.horizon && self.tick_cursor.is_none())
    }

    /// The past of a live run cannot be changed, so a control acts on its present.
    pub(super) fn return_to_live_head(&mut self) {
        if self.is_live() && !self.is_at_head() {
            self.seek(self.horizon);
        }
    }

    /// Ends the open frame without counting the time since: it lasts one refresh, or as long as
    /// its own work if that was longer.
    pub(super) fn set_frame_aside(&mut self) {
        let open = self.tracks.iter().map(|track| track.head().lane().record());
        let start = open.map(|record| record.start).max().unwrap_or(0);
        let spent = self.selected_track().head().lane().record().spent.total();
        self.close_frame(start + spent.max(time::period_of(self.display_hz)));
    }

    pub(super) fn update_live(&mut self, host: &mut impl Host, real_delta: Nanos) {
        let interrupted = std::mem::take(&mut self.live.interrupted) || self.paused;
        if !std::mem::replace(&mut self.live.started, true) {
            return self.adopt_refresh_rate(host.refresh_hz());
        }
        if self.horizon == 0 {
            if self.paused && self.live.step.is_none() {
                return;
            }
            // Frame 0 loaded fonts and compiled shaders, which is no hitch of the loop under study.
            self.horizon = time::period_of(self.display_hz);
            self.tracks.iter_mut().for_each(|track| track.start_live(self.horizon));
        } else if interrupted {
            self.set_frame_aside();
        } else {
            let start =
                self.tracks.iter().map(|track| track.head().next_start()).max().unwrap_or(0);
            self.close_frame(start + real_delta.max(1));
        }
        if self.paused && self.live.step.is_none() {
            return;
        }
        self.playhead = self.horizon;
        self.adopt_refresh_rate(host.refresh_hz());
        self.run_live_frame(host);
        if let Some(step) = self.live.step.take() {
            self.set_frame_aside();
            self.finish_step(step);
        }
    }

    fn run_live_frame(&mut self, host: &mut impl Host) {
        let start = self.horizon;
        // The selected lane goes last, so that its hitch is not counted against the valve.
        for index in
            (0..self.tracks.len()).filter(|&lane| lane != self.selected).chain([self.selected])
        {
            let mut machine = Share { host, selected: index == self.selected };
            let runner = &mut self.tracks[index].head.runner;
            if !runner.begin_live(&self.scenario, &mut machine) {
                continue;
            }
            self.live.frame_is_open = true;
            if !runner.lane.advance(&mut machine, |_| false) {
                let (ticks, jobs) = (runner.lane.record().ticks, runner.lane.record().jobs);
                self.scenario.valves.push(Valve { at: start, lane: index, ticks, jobs });
                runner.lane.cut_short(ticks, jobs);
                runner.lane.advance(&mut machine, |_| false);
                (self.live.valve_is_open, self.paused) = (true, true);
            }
        }
        self.paused |= !self.live.frame_is_open;
        if self.live.frame_is_open {
            self.playhead =
                start + self.selected_track().head().lane().record().spent.total().max(1);
            self.horizon = self.playhead;
        }
    }

    fn close_frame(&mut self, shown: Nanos) {
        if !std::mem::take(&mut self.live.frame_is_open) {
            return;
        }
        for (lane, track) in self.tracks.iter_mut().enumerate() {
            if let (Some(record), Some(log)) = (track.close_live_frame(shown), &mut self.log) {
                log.push(Logged::Frame(lane, *record));
            }
        }
        (self.playhead, self.horizon) = (shown, shown);
    }

    fn finish_step(&mut self, step: Step) {
        let record = *self.selected_track().head().lane().record();
        match step {
            Step::ToTick(_) if record.ticks > 0 => self.go_to_tick(&record, 1),
            Step::ToTick(frames @ 1..) => self.live.step = Some(Step::ToTick(frames - 1)),
            _ => self.tracks.iter_mut().for_each(|track| track.aim(Cursor::Time(self.playhead))),
        }
    }

    /// Lanes hold the real display's rate as a setting, so that a saved run replays with it.
    fn adopt_refresh_rate(&mut self, hz: f64) {
        let rate = (Key::RefreshHz, Value::Number(hz.clamp(1.0, 1_000.0)));
        if (0..self.tracks.len()).any(|lane| self.settings(lane).get(rate.0) != rate.1) {
            self.insert(Change {
                at: self.edit_time(),
                lane: None,
                settings: vec![rate],
                discard_pending: false,
            });
            self.reread_events();
        }
    }
}
