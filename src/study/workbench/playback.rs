//! Moving the playhead.

use super::live::Step;
use super::{Direction, Landmark, Logged, Workbench, run_of};
use crate::sim::time::{self, MILLISECOND, SECOND};
use crate::sim::{FrameRecord, Model, Nanos, limits};

pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=10.0;
/// A hiccup of the window must not skip the model past what the user was watching.
const LONGEST_REAL_DELTA: Nanos = 100 * MILLISECOND;
/// Rates this close are played one refresh for one, since sampling one by the other would beat.
const SAME_RATE: f64 = 0.005;
/// While the end is not known. An event that is added there must still fit in a file.
const FURTHEST: Nanos = limits::LATEST - 2 * limits::SPAN;
/// A second of refreshes, in which even the lowest tick rate has a tick.
const FRAMES_TO_FIND_A_TICK: u32 = 240;

impl Workbench {
    /// Whether each real refresh shows the next modelled one.
    pub fn is_locked_to_display(&self) -> bool {
        let settings = self.selected_track().runner().lane().settings();
        self.is_model()
            && (self.speed - 1.0).abs() < 1e-9
            && (settings.refresh_hz / self.display_hz - 1.0).abs() <= SAME_RATE
    }

    /// Whether no lane has a frame beyond the playhead.
    pub fn is_over(&self) -> bool {
        self.end().is_some_and(|end| self.playhead >= end)
    }

    pub(super) fn play(&mut self, real_delta: Nanos) {
        if self.paused {
            return;
        }
        if !self.arrived {
            self.slowed = if self.playhead > 0 { SECOND } else { 0 };
            return;
        }
        let real_delta = real_delta.min(LONGEST_REAL_DELTA);
        let next = if self.is_locked_to_display() {
            let hz = self.selected_track().runner().lane().settings().refresh_hz;
            let refreshes = (time::seconds(real_delta) * self.display_hz).round().max(1.0) as u32;
            (0..refreshes).fold(self.playhead, |time, _| Model::refresh_from(time + 1, hz))
        } else {
            self.playhead + time::scaled(real_delta, self.speed)
        };
        let next = self.next_lesson_stop(next);
        self.move_playhead(next);
    }

    /// Brings the lanes to the playhead, and then to the horizon, for as long as it may.
    pub(super) fn work(&mut self, out_of_time: &mut impl FnMut() -> bool) {
        self.playhead = self.playhead.max(self.history_start());
        let cursors: [_; limits::LANES] = std::array::from_fn(|lane| self.cursor(lane));
        let run = run_of(&self.scenario, self.capture.as_ref().filter(|_| self.replays_capture));
        let mut note = |lane: usize, record: &FrameRecord| {
            self.log.iter_mut().for_each(|log| log.push(Logged::Frame(lane, *record)));
        };
        let mut lanes = self.tracks.iter_mut().enumerate();
        self.arrived = lanes.all(|(lane, track)| {
            track.seek(cursors[lane], run, out_of_time, |record| note(lane, record))
        });
        let mut lanes = self.tracks.iter_mut().enumerate();
        self.filled = self.arrived
            && (self.horizon <= self.playhead
                || lanes.all(|(lane, track)| {
                    track.run_ahead(self.horizon, run, out_of_time, |record| note(lane, record))
                }));

        if let Some(end) = self.end().filter(|&end| self.arrived && self.playhead >= end) {
            (self.playhead, self.horizon, self.paused) = (end, end, true);
        }
    }

    pub(super) fn start_again(&mut self) {
        if let Some(lesson) = &self.lesson {
            return self.go_to_step(lesson.index);
        }
        self.restart();
        self.paused = false;
    }

    pub(super) fn select(&mut self, lane: usize) {
        if lane < self.tracks.len() && lane != self.selected {
            if self.tick_cursor.is_some() {
                self.move_playhead(self.playhead);
            }
            self.selected = lane;
        }
    }

    pub(super) fn pause(&mut self, paused: bool) {
        if paused {
            self.set_frame_aside();
        } else if self.is_over() && !self.is_live() {
            self.move_playhead(0);
        } else if self.paused {
            self.set_frame_aside();
            self.move_playhead(self.playhead);
            self.live.valve_is_open = false;
            self.interrupt();
        }
        self.paused = paused;
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
        }
    }

    pub(super) fn seek(&mut self, time: Nanos) {
        self.pause(true);
        // Any moment of a capture can be asked for, so one that has left the history is replayed anew.
        if self.replays_capture && time.max(0) < self.history_start() {
            self.lay_tracks();
            self.horizon = 0;
            self.count_new_run();
        }
        self.move_playhead(time);
    }

    pub(super) fn move_playhead(&mut self, time: Nanos) {
        let latest = if self.is_live() { self.horizon } else { self.end().unwrap_or(FURTHEST) };
        self.playhead = time.min(latest).max(self.history_start());
        self.horizon = self.horizon.max(self.playhead);
        self.tick_cursor = None;
        self.aim();
    }

    pub(super) fn step_frame(&mut self, direction: Direction) {
        self.pause(true);
        let track = self.selected_track();
        let shown = *track.picture().record;
        match direction {
            Direction::Forward if self.is_live() && self.is_at_head() => {
                self.live.step = Some(Step::Frame);
            }
            Direction::Forward => {
                // Steps that come faster than the lanes can follow still count one each.
                let next = track
                    .find_after(shown.frame, self.run(), |record| record.shown > self.playhead);
                self.move_playhead(next.map_or(self.playhead, |record| record.shown));
            }
            Direction::Back if self.tick_cursor.is_some() && self.arrived => {
                self.move_playhead(shown.shown);
            }
            Direction::Back => {
                let records = track.trace().records();
                let shown_by_now = records.partition_point(|record| record.shown <= self.playhead);
                self.move_playhead(
                    shown_by_now.checked_sub(2).map_or(0, |earlier| records[earlier].shown),
                );
            }
        }
    }

    pub(super) fn step_tick(&mut self, direction: Direction) {
        self.pause(true);
        let track = self.selected_track();
        let lane = track.runner().lane();
        let (here, shown) = (lane.record(), track.picture().record);
        let done = match self.tick_cursor {
            Some(_) if !self.arrived => return,
            None if !self.is_stuck(self.selected) => shown.total_ticks,
            _ => shown.total_ticks + here.ticks,
        };
        let wanted =
            if direction == Direction::Forward { done + 1 } else { done.saturating_sub(1) };
        let records = track.trace().records();
        let before = records
            .partition_point(|record| record.total_ticks < wanted)
            .checked_sub(1)
            .map_or(0, |index| records[index].frame);
        match track.find_after(before, self.run(), |record| record.total_ticks >= wanted) {
            _ if wanted == 0 => self.move_playhead(0),
            Some(record) => {
                self.go_to_tick(
                    &record,
                    (wanted + record.ticks).saturating_sub(record.total_ticks),
                );
            }
            None if self.is_live() => {
                self.move_playhead(self.horizon);
                self.live.step = Some(Step::ToTick(FRAMES_TO_FIND_A_TICK));
            }
            None => {}
        }
    }

    /// Whether a lane's frame has been under way for so long that its picture has visibly frozen.
    pub fn is_stuck(&self, lane: usize) -> bool {
        let lane = self.tracks[lane].runner().lane();
        let usual = time::period_of(
            lane.settings().frame_limit.unwrap_or(f64::INFINITY).min(lane.settings().refresh_hz),
        );
        let waited = self.playhead - lane.record().start;
        !self.is_running_live()
            && !lane.is_between_frames()
            && waited > (2 * usual).max(100 * MILLISECOND)
    }

    pub(super) fn go_to_tick(&mut self, record: &FrameRecord, ticks: u64) {
        if record.start < self.history_start() {
            return;
        }
        let each = (record.spent.ticks + record.spent.physics) / record.ticks.max(1) as Nanos;
        self.playhead =
            (record.start + each * ticks as Nanos).min(record.shown - 1).max(record.start);
        self.horizon = self.horizon.max(self.playhead);
        self.tick_cursor = Some((record.frame, ticks));
        self.aim();
    }

    pub(super) fn jump(&mut self, landmark: Landmark, direction: Direction) -> Result<(), String> {
        self.pause(true);
        let track = self.selected_track();
        let here = track.picture().record.frame;
        let forward = direction == Direction::Forward;
        let earliest = self.history_start();
        let that_way = |record: &&FrameRecord| {
            record.shown >= earliest
                && if forward { record.frame > here } else { record.frame < here }
        };
        let is_landmark = |record: &FrameRecord| match landmark {
            // A capture's hitches were not injected: they are its frames that stand out.
            Landmark::Hitch => {
                record.spent.hitch > 0
                    || record.length() > (3 * record.delta()).max(50 * MILLISECOND)
            }
            _ => record.books.lost() > 0,
        };
        let mut candidates = track.trace().records().iter().filter(that_way);
        let found = match landmark {
            Landmark::Worst => candidates.rev().max_by_key(|record| record.length()).copied(),
            _ if forward => track.find_after(here, self.run(), is_landmark),
            _ => candidates.rfind(|record| is_landmark(record)).copied(),
        };
        let side = if forward { "after" } else { "before" };
        self.move_playhead(found.ok_or(format!("there is none {side} this frame"))?.shown);
        Ok(())
    }

    fn aim(&mut self) {
        for lane in 0..self.tracks.len() {
            let cursor = self.cursor(lane);
            self.tracks[lane].aim(cursor);
        }
        (self.arrived, self.filled) = (false, false);
    }

    /// When the last frame is shown, once every lane has run out.
    fn end(&self) -> Option<Nanos> {
        let source = self.run().source?;
        let mut heads = self.tracks.iter().map(super::Track::head);
        heads.try_fold(0, |end, head| {
            head.ending(&self.scenario, source).map(|_| head.next_start().max(end))
        })
    }
}
