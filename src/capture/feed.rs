//! A capture that is still being written. It keeps only its latest frames.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{CaptureEntry, Contents, Stream};
use crate::sim::limits;

/// Frames go in batches, since the rest have to be moved each time.
const LEAST_FORGOTTEN: usize = 4_096;
/// A stream that no lane is on keeps so many frames: enough to choose it by, and to start a run.
const KEPT_OF_OTHERS: usize = 4_096;
/// The tick rate is settled once a stream has had so many frames.
const ENOUGH_TO_INFER: u64 = 8_192;

/// Its clones share one file's frames.
#[derive(Clone, derive_more::Debug)]
#[debug("Feed")]
pub struct Feed(Arc<Mutex<State>>);

struct State {
    contents: Contents,
    has_ended: bool,
}

impl Feed {
    pub fn new(contents: Contents) -> Self {
        Self(Arc::new(Mutex::new(State { contents, has_ended: false })))
    }

    pub fn append(&self, entries: impl Iterator<Item = CaptureEntry>) {
        let contents = &mut self.state().contents;
        let before: Vec<u64> =
            contents.streams.iter().map(|stream| stream.frames.count()).collect();
        for entry in entries {
            contents.take(entry);
        }
        for index in 0..contents.streams.len() {
            let had = before.get(index).copied().unwrap_or(0);
            let stream = &contents.streams[index];
            let is_open = had < ENOUGH_TO_INFER || stream.has_just_shown_its_rate(had);
            if is_open && had < stream.frames.count() {
                contents.stream_mut(index).infer_from_ticks(had);
            }
        }
    }

    /// Lets go of what lies before the history of the chosen stream, but for the frames from
    /// `needed` on, which some lane may still run.
    pub fn forget(&self, chosen: Option<usize>, needed: Option<u64>) {
        let contents = &mut self.state().contents;
        for index in 0..contents.streams.len() {
            let frames = &contents.streams[index].frames;
            let is_chosen = Some(index) == chosen;
            let kept = if is_chosen { limits::HISTORY_FRAMES } else { KEPT_OF_OTHERS };
            let mut spare = frames.len().saturating_sub(kept);
            if is_chosen && let Some(needed) = needed {
                spare = spare.min(needed.saturating_sub(frames.forgotten()) as usize);
            }
            if spare >= LEAST_FORGOTTEN {
                contents.stream_mut(index).frames.forget(spare);
            }
        }
    }

    /// Brings a stream's figures up to its latest frame.
    pub fn sum_up(&self, index: usize) {
        self.state().contents.stream_mut(index).sum_up();
    }

    /// Says that no more will come.
    pub fn end(&self) {
        self.state().has_ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.state().has_ended
    }

    /// As they are now. Whoever keeps this makes the next append copy them.
    pub fn contents(&self) -> Contents {
        self.state().contents.clone()
    }

    /// Lends a stream with no copy, and says whether more frames may come.
    pub fn with_stream<T>(&self, index: usize, read: impl FnOnce(&Stream, bool) -> T) -> T {
        let state = self.state();
        read(&state.contents.streams[index], !state.has_ended)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Feed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
