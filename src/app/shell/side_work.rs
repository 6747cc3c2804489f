//! What goes on beside the session: a watch on the open file, a followed log, a sweep and a recording.

use std::path::PathBuf;
use std::sync::Arc;

use super::follower::{FollowRequest, Follower};
use crate::analysis::Sweep;
use crate::app::{BackgroundTask, FileError, Notices, Platform, TaskResult, Workbench};
use crate::machine::Host;
use crate::run::Run;

#[derive(Default)]
pub(super) struct SideWork {
    watched: Vec<PathBuf>,
    follower: Option<Follower>,
    /// It outlives its follower, since the user may yet say how the log is to be read.
    follow_request: Option<FollowRequest>,
    sweep: Option<Arc<Sweep>>,
    recording_failure: Option<FileError>,
}

impl SideWork {
    /// Has the run keep its frames from now on, if the platform records them.
    pub fn start(run: &Run, platform: &dyn Platform) -> Self {
        if platform.is_recording() {
            run.journal().start_keeping(run.scenario().lane_names());
        }
        Self::default()
    }

    pub fn is_following(&self) -> bool {
        self.follower.is_some()
    }

    pub fn follow(&mut self, request: FollowRequest, platform: &mut dyn Platform) {
        self.follow_request = Some(request.clone());
        self.follower = Some(Follower::start(request, platform));
    }

    pub fn last_follow_request(&self) -> Option<&FollowRequest> {
        self.follow_request.as_ref()
    }

    /// Gives up a followed file whose first frame has not come.
    pub fn stop_waiting(&mut self) {
        self.follower.take_if(|follower| follower.is_waiting());
    }

    /// Gives up a followed file, since the user would not say how to read it.
    pub fn stop_following(&mut self, notices: &mut Notices) {
        self.follower = None;
        if let Some(FollowRequest { name, .. }) = self.follow_request.take() {
            notices.say(format!("{name} is no longer being followed."));
        }
    }

    pub fn sweep(&mut self, sweep: Arc<Sweep>, platform: &mut dyn Platform) {
        self.cancel_sweep();
        self.sweep = Some(sweep.clone());
        platform.start(BackgroundTask::Sweep(sweep));
    }

    pub fn last_sweep(&self) -> Option<Arc<Sweep>> {
        self.sweep.clone()
    }

    /// Keeps the side work in step with the workbench. Returns a recording's failure, once.
    pub fn keep_up(
        &mut self,
        bench: &mut Workbench,
        notices: &mut Notices,
        platform: &mut dyn Platform,
    ) -> Option<&FileError> {
        let origin = bench.document().origin();
        if self.watched.iter().ne(origin.paths()) {
            self.watched = origin.paths().cloned().collect();
            platform.watch(&self.watched);
        }
        let now = platform.clock().now();
        self.follower.take_if(|own| own.supply(bench, notices, now).is_break());
        if self.follower.is_none() {
            (notices.waiting_for, notices.silent_for) = (None, None);
        }
        self.record(bench.run(), platform)
    }

    /// Ends the run and its recording, and waits until everything has been written.
    pub fn finish(
        &mut self,
        bench: &mut Workbench,
        platform: &mut dyn Platform,
    ) -> Result<(), FileError> {
        bench.run_mut().conclude();
        // The end of the feed gives the newest frame an end, so that a recording has it.
        self.follower = None;
        if bench.run().machine().feed().is_some() && platform.is_recording() {
            _ = bench.update(&mut Host::frozen(), 0);
        }
        self.cancel_sweep();
        self.record(bench.run(), platform);
        platform.finish()?;
        while let Some(result) = platform.next_result() {
            if let TaskResult::WriteFailed(error) = result {
                return Err(error);
            }
        }
        self.recording_failure.take().map_or(Ok(()), Err)
    }

    fn record(&mut self, run: &Run, platform: &mut dyn Platform) -> Option<&FileError> {
        let failure = platform.record(run.journal().collect()?).err()?;
        run.journal().stop_keeping();
        Some(self.recording_failure.insert(failure))
    }

    fn cancel_sweep(&mut self) {
        if let Some(sweep) = self.sweep.take() {
            sweep.cancel();
        }
    }
}
