//! Running totals over a lane's finished frames.

use super::{ClientTally, PictureTally, Remark};
use crate::sim::{FrameRecord, Ledger};
use crate::statistics::Histogram;
use crate::units::Nanos;

/// Its memory does not grow with the run.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub frames: u64,
    pub pictures: PictureTally,
    pub client: ClientTally,
    pub last_start: Nanos,
    pub total: Ledger,
    pub ticks: u64,
    pub dropped_ticks: u64,
    pub jobs: u64,
    pub max_pending: u64,
    pub max_backlog: u64,
    pub max_deferred: u32,
    pub frames_with_loss: u64,
    pub deltas: Histogram,
    /// How many frames ran each number of ticks. The last entry is that many or more.
    pub ticks_per_frame: [u64; 13],
    pub remark: Remark,
}

impl Tally {
    pub fn add(&mut self, record: &FrameRecord) {
        self.frames = record.frame;
        self.pictures.add(record);
        self.client.add(record);
        self.last_start = record.start;
        self.total = record.total;
        self.ticks = record.total_ticks;
        self.dropped_ticks = record.total_dropped_ticks;
        self.jobs = record.total_jobs;
        self.max_pending = self.max_pending.max(record.pending);
        self.max_backlog = self.max_backlog.max(record.backlog);
        self.max_deferred = self.max_deferred.max(record.deferred);
        self.frames_with_loss += u64::from(record.books.lost() > 0);
        self.deltas.add(record.delta());
        let last_entry = self.ticks_per_frame.len() - 1;
        self.ticks_per_frame[(record.ticks as usize).min(last_entry)] += 1;
        self.remark.consider(record);
    }
}
