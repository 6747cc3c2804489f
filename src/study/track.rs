//! One lane with its history.

use super::checkpoints::Checkpoints;
use super::player::{Player, is_past};
use super::trace::SLACK;
use super::{Cursor, Picture, Runner, Source, Trace};
use crate::sim::{FrameRecord, Nanos, Scenario};

/// How many frames and ticks a search may run beyond the history: some tens of milliseconds.
const SCOUTING_STEPS: u64 = 400_000;

#[derive(Debug)]
pub struct Track {
    /// The furthest that the lane has run. It alone writes the history.
    pub(super) head: Player,
    /// A second copy, while the playhead is behind the head.
    view: Option<Player>,
    trace: Trace,
    checkpoints: Checkpoints,
}

/// A run's scenario and frame times. A live run has no `source`: each track replays its own trace.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub scenario: &'a Scenario,
    pub source: Option<Source<'a>>,
}

impl Track {
    pub(super) fn new(run: Run, index: usize, frames: usize) -> Self {
        let mut trace = Trace::new(frames);
        if run.source.is_none() {
            trace.claim_memory();
        }
        let runner =
            Runner::new(run.scenario, index, true, run.source.unwrap_or(Source::Recording(&trace)));
        Self {
            checkpoints: Checkpoints::new(runner.clone()),
            head: Player::new(runner),
            view: None,
            trace,
        }
    }

    /// The lane as it is at the playhead.
    pub fn runner(&self) -> &Runner {
        &self.shown_player().runner
    }

    pub fn picture(&self) -> Picture<'_> {
        let picture = self.shown_player().picture();
        // A live frame that is run again has nominal costs; the trace has the real ones.
        Picture {
            record: self.trace.get(picture.record.frame).unwrap_or(picture.record),
            ..picture
        }
    }

    /// The lane at the furthest point that it has reached.
    pub fn head(&self) -> &Runner {
        &self.head.runner
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The head's unfinished frame, as if it were shown at `now`.
    pub fn open_frame(&self, now: Nanos) -> Option<FrameRecord> {
        let lane = self.head().lane();
        let open =
            FrameRecord { shown: now, advanced: now - lane.record().start, ..*lane.record() };
        let backlog = if lane.is_ticking() { open.pending - open.ticks } else { open.backlog };
        (!lane.is_between_frames() && now > open.start).then_some(FrameRecord { backlog, ..open })
    }

    /// The earliest time that can be rewound to.
    pub fn history_start(&self) -> Nanos {
        let oldest = self.checkpoints.oldest();
        if oldest.tally().frames == 0 { 0 } else { oldest.next_start() }
    }

    pub fn history_bytes(&self) -> usize {
        self.trace.bytes() + self.checkpoints.bytes()
    }

    /// Makes sure that the cursor lies ahead of the player that is shown, and not far ahead.
    pub(super) fn aim(&mut self, cursor: Cursor) {
        if !is_past(self.head(), cursor) {
            self.view = None;
            return;
        }
        let checkpoint = self.checkpoints.before(cursor);
        let usable = |view: &Player| {
            !is_past(&view.runner, cursor)
                && view.runner.tally().frames >= checkpoint.tally().frames
        };
        if !self.view.as_ref().is_some_and(usable) {
            self.view = Some(Player::new(checkpoint.clone()));
        }
    }

    /// Works towards the cursor. Returns whether it arrived.
    pub(super) fn seek(
        &mut self,
        cursor: Cursor,
        run: Run,
        out_of_time: &mut impl FnMut() -> bool,
        log: impl FnMut(&FrameRecord),
    ) -> bool {
        self.aim(cursor);
        match (&mut self.view, run.source) {
            (Some(view), source) => view.run_to(
                cursor,
                run.scenario,
                source.unwrap_or(Source::Recording(&self.trace)),
                out_of_time,
                |_| (),
            ),
            (None, Some(source)) => self.run_head(cursor, run.scenario, source, out_of_time, log),
            (None, None) => true,
        }
    }

    /// Runs the head on to `horizon`, and leaves the picture where it is.
    pub(super) fn run_ahead(
        &mut self,
        horizon: Nanos,
        run: Run,
        out_of_time: &mut impl FnMut() -> bool,
        log: impl FnMut(&FrameRecord),
    ) -> bool {
        let Some(source) = run.source else { return true };
        if self.view.is_none() {
            if self.head().next_start() >= horizon
                || self.head().ending(run.scenario, source).is_some()
            {
                return true;
            }
            self.view = Some(self.head.clone());
        }
        self.run_head(Cursor::Time(horizon), run.scenario, source, out_of_time, log)
    }

    /// Throws away what lies beyond the playhead, since the events there have changed. Returns
    /// whether any finished frame went.
    pub(super) fn branch(&mut self) -> bool {
        let frames_before = self.head().tally().frames;
        if let Some(view) = self.view.take() {
            self.trace.truncate(view.runner.tally().frames);
            self.checkpoints.forget_after(view.runner.tally().frames);
            self.head = view;
        }
        self.head.runner.lane.reread_events();
        self.head().tally().frames < frames_before
    }

    pub(super) fn start_live(&mut self, start: Nanos) {
        self.head.runner.start_at(start);
        self.checkpoints = Checkpoints::new(self.head().clone());
    }

    /// Ends the head's live frame, if one is open.
    pub(super) fn close_live_frame(&mut self, shown: Nanos) -> Option<&FrameRecord> {
        if self.head().lane().is_between_frames() {
            return None;
        }
        self.head.runner.finish(shown);
        remember(&self.head.runner, &mut self.trace, &mut self.checkpoints);
        Some(self.head().lane().record())
    }

    /// The first frame after `frame` that passes the test: from the history, or by running ahead.
    pub(super) fn find_after(
        &self,
        frame: u64,
        run: Run,
        test: impl Fn(&FrameRecord) -> bool,
    ) -> Option<FrameRecord> {
        let first = self.trace.records().partition_point(|record| record.frame <= frame);
        if let Some(found) = self.trace.records().range(first..).find(|record| test(record)) {
            return Some(*found);
        }
        let (mut scout, mut steps) = (self.head().without_world(), 0);
        while steps < SCOUTING_STEPS {
            let record = scout.frame(run.scenario, run.source?, |_| {
                steps += 1;
                steps > 8 * SCOUTING_STEPS
            })?;
            if record.frame > frame && test(record) {
                return Some(*record);
            }
            steps += 1;
        }
        None
    }

    fn shown_player(&self) -> &Player {
        self.view.as_ref().unwrap_or(&self.head)
    }

    fn run_head(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        source: Source,
        out_of_time: &mut impl FnMut() -> bool,
        mut log: impl FnMut(&FrameRecord),
    ) -> bool {
        self.head.run_to(cursor, scenario, source, out_of_time, |runner| {
            remember(runner, &mut self.trace, &mut self.checkpoints);
            log(runner.lane().record());
        })
    }
}

fn remember(runner: &Runner, trace: &mut Trace, checkpoints: &mut Checkpoints) {
    trace.push(runner.lane().record());
    checkpoints
        .offer(runner, if trace.forgotten() == 0 { 0 } else { trace.forgotten() + SLACK as u64 });
}
