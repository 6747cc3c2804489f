//! The logs of a live run, to which the window appends each real frame.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::replay::{LogEntry, Replay, ReplayLog};
use super::{Machine, Work};
use crate::units::Nanos;

/// The writing end of every lane's log.
#[derive(Debug, Default)]
pub struct LiveFeed {
    logs: Vec<Arc<LiveLog>>,
}

impl LiveFeed {
    /// A machine for one more lane, with room for so many frames. The room is reserved at once,
    /// since growing would copy the log in the middle of a live frame.
    pub(super) fn connect(&mut self, capacity: usize) -> Box<dyn Machine> {
        let frames =
            LoggedFrames { list: VecDeque::with_capacity(capacity), ..LoggedFrames::default() };
        let log = Arc::new(LiveLog(Mutex::new(frames)));
        self.logs.push(log.clone());
        Box::new(Replay::new(log))
    }

    /// Gives a lane a frame to run for real.
    pub fn start_frame(&self, lane: usize, start: Nanos, spends_costs: bool) {
        let mut frames = self.logs[lane].frames();
        frames.list.push_back(LoggedFrame { start, jobs: None });
        frames.last_end = None;
        frames.last_spends_costs = spends_costs;
    }

    /// The lane's next frame, if it gets one, must start at this moment.
    pub fn end_frame(&self, lane: usize, end: Nanos) {
        self.logs[lane].frames().last_end = Some(end);
    }

    /// How many bytes the logs hold.
    pub fn bytes(&self) -> usize {
        self.logs.iter().map(|log| log.frames().list.capacity() * size_of::<LoggedFrame>()).sum()
    }

    /// Lets go of a lane's first frames, which nothing will run again.
    pub fn forget(&self, lane: usize, count: u64) {
        let mut frames = self.logs[lane].frames();
        let more = count.saturating_sub(frames.forgotten);
        frames.list.drain(..more as usize);
        frames.forgotten += more;
    }
}

#[derive(derive_more::Debug)]
#[debug("LiveLog(ending at {:?})", self.frames().last_end)]
struct LiveLog(Mutex<LoggedFrames>);

#[derive(Default)]
struct LoggedFrames {
    list: VecDeque<LoggedFrame>,
    forgotten: u64,
    /// Every other frame ends when the next one starts.
    last_end: Option<Nanos>,
    last_spends_costs: bool,
}

#[derive(Clone, Copy)]
struct LoggedFrame {
    start: Nanos,
    /// `None` until the frame has really run.
    jobs: Option<u32>,
}

impl LiveLog {
    fn frames(&self) -> MutexGuard<'_, LoggedFrames> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LoggedFrames {
    fn index(&self, frame: u64) -> usize {
        (frame - 1 - self.forgotten) as usize
    }
}

impl ReplayLog for LiveLog {
    fn entry(&self, frame: u64, _: Nanos) -> LogEntry {
        let frames = self.frames();
        let index = frames.index(frame);
        let Some(&LoggedFrame { start, jobs }) = frames.list.get(index) else {
            return LogEntry::NotYet;
        };
        let end = frames.list.get(index + 1).map(|next| next.start).or(frames.last_end);
        let work = match jobs {
            Some(jobs) => Work::Repeated { jobs },
            None => Work::Real { spends_costs: frames.last_spends_costs },
        };
        LogEntry::Frame { start, end, work }
    }

    fn note_jobs(&self, frame: u64, jobs: u32) {
        let mut frames = self.frames();
        let index = frames.index(frame);
        frames.list[index].jobs = Some(jobs);
    }
}
