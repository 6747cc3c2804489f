//! Running totals over a client's frames.

use crate::sim::FrameRecord;

#[derive(Debug, Clone, Copy, Default)]
pub struct ClientTally {
    pub missed_inputs: u64,
    pub starved_frames: u64,
    pub corrections: u64,
    pub replayed_ticks: u64,
    /// The lead in the last frame.
    pub lead_ticks: f64,
}

impl ClientTally {
    #[inline]
    pub(super) fn add(&mut self, record: &FrameRecord) {
        let Some(network) = &record.network else { return };
        self.missed_inputs = network.total_missed;
        self.starved_frames = network.total_starved;
        self.corrections += u64::from(network.is_corrected);
        self.replayed_ticks += u64::from(network.replayed);
        self.lead_ticks = record.in_ticks(network.lead);
    }
}
