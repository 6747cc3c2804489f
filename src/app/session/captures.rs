//! The captures that a session holds.

use std::sync::Arc;

use crate::capture::{Capture, Stream};
use crate::units::Nanos;

#[derive(Debug, Clone, Default)]
pub struct Captures {
    /// The last capture that was opened. It stays at hand while another machine is in use.
    pub loaded: Option<Capture>,
    /// Whether the lanes run on the loaded capture.
    pub is_replayed: bool,
    /// The capture that the loaded one is compared with.
    pub other: Option<Capture>,
}

impl Captures {
    pub fn replaying(capture: Option<Capture>) -> Self {
        Self { is_replayed: capture.is_some(), loaded: capture, other: None }
    }

    /// Returns the captures for another session, which goes on replaying only if `may_replay`.
    pub fn for_next_opening(&self, may_replay: bool) -> Self {
        Self { is_replayed: self.is_replayed && may_replay, ..self.clone() }
    }

    pub fn replayed(&self) -> Option<&Capture> {
        if self.is_replayed { self.loaded.as_ref() } else { None }
    }

    /// Gives the other capture the part that the replayed one has, as far as it reaches.
    pub(super) fn align_other(&mut self) {
        let span = self.replayed().map(Capture::asked_span);
        if let (Some(span), Some(other)) = (span, &mut self.other)
            && other.asked_span() != span
            && other.choose_part(span).is_err()
        {
            // A capture has at least one frame, so the whole of it can always be chosen.
            _ = other.choose_part(0..Nanos::MAX);
        }
    }

    /// The streams of both files. Sessions that hold the same file share these.
    pub(super) fn streams(&self) -> impl Iterator<Item = Arc<Stream>> {
        self.loaded.iter().chain(&self.other).flat_map(|capture| capture.latest().contents.streams)
    }
}
