//! The app's end of a file that is being followed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crate::app::BackgroundTask;
use crate::capture::{Capture, Contents, Feed};
use crate::formats::capture::{self, CaptureError, Choice, Found, LoadProgress};
use crate::units::Nanos;
use crate::units::time::MILLISECOND;

/// A game that gets further ahead of the window than this, 9 minutes at 60 fps, has to wait.
const MOST_WAITING: usize = 1 << 15;
/// Those that one real frame takes in.
const MOST_AT_ONCE: usize = 1 << 12;
/// The figures of so few frames take no time to work out. Those of more wait a moment.
const FEW_FRAMES: usize = 1 << 12;
const SUM_UP_EVERY: Nanos = 250 * MILLISECOND;
const LEAST_SILENCE: Nanos = 2_000 * MILLISECOND;

#[derive(Debug, Clone)]
pub struct FollowRequest {
    pub path: PathBuf,
    /// What it is called on the screen.
    pub name: String,
    pub choice: Choice,
    /// Counted from 0.
    pub stream: Option<usize>,
    /// `--set`, if no scenario was named and the file is to decide the lanes.
    pub overrides: Option<Vec<String>>,
}

pub(super) struct Follower {
    pub request: FollowRequest,
    found: Receiver<Found>,
    progress: Arc<LoadProgress>,
    /// Since the file was last started afresh.
    pub feed: Feed,
    /// The last capture that it has handed over, which may be of an earlier feed.
    pub shown: Option<Capture>,
    summed_up_at: Nanos,
    has_new_frames: bool,
    /// When a row last came, as `silence` saw it. `None` if one has come since.
    heard_at: Option<Nanos>,
}

impl Follower {
    pub fn start(request: FollowRequest) -> (Self, BackgroundTask) {
        let (sender, found) = mpsc::sync_channel(MOST_WAITING);
        let progress = Arc::new(LoadProgress::default());
        let task = BackgroundTask::Follow {
            path: request.path.clone(),
            choice: request.choice.clone(),
            found: sender,
            progress: progress.clone(),
        };
        let feed = Feed::new(Contents::default());
        (
            Self {
                request,
                found,
                progress,
                feed,
                shown: None,
                summed_up_at: 0,
                has_new_frames: false,
                heard_at: None,
            },
            task,
        )
    }

    /// Adds what has come to the feed. Returns how the source ended, if it has.
    pub fn receive(&mut self) -> Option<Result<(), CaptureError>> {
        let mut interruption = None;
        let entries = self.found.try_iter().take(MOST_AT_ONCE).map_while(|found| match found {
            Found::Entry(entry) => {
                self.has_new_frames = true;
                self.heard_at = None;
                Some(entry)
            }
            other => {
                interruption = Some(other);
                None
            }
        });
        self.feed.append(entries);
        match interruption? {
            Found::Start(contents) => {
                self.feed.end();
                self.feed = Feed::new(contents);
                None
            }
            Found::End(ending) => {
                self.summed_up_at = Nanos::MIN;
                Some(ending)
            }
            Found::Entry(_) => None,
        }
    }

    /// How long nothing has come for, once that is too long for a game that is running.
    pub fn silence(&mut self, now: Nanos) -> Option<Nanos> {
        Some(now - *self.heard_at.get_or_insert(now)).filter(|&time| time >= LEAST_SILENCE)
    }

    /// Brings that stream's figures up to date, if that is due.
    pub fn sum_up(&mut self, stream: usize, now: Nanos) {
        let Contents { format, streams, .. } = self.feed.contents();
        let frames = streams[stream].frames.len();
        let summed = streams[stream].figures.times.frames as usize;
        drop(streams);
        let is_due = frames < FEW_FRAMES || now >= self.summed_up_at + SUM_UP_EVERY;
        if is_due && (self.has_new_frames || summed != frames) {
            self.feed.sum_up(stream, |deltas| capture::doubts(format, deltas));
            self.summed_up_at = now;
            self.has_new_frames = false;
        }
    }

    /// The stream to move to, if the user has not chosen one and it is not the one that is shown.
    /// `present` is the one that the workbench has.
    pub fn better_stream(&self, present: Option<usize>) -> Option<usize> {
        let contents = self.feed.contents();
        let has_frames = |&stream: &usize| {
            contents.streams.get(stream).is_some_and(|own| !own.frames.is_empty())
        };
        let Some(present) = present else {
            return self.request.stream.or(contents.default_stream()).filter(has_frames);
        };
        let is_own_choice = self.request.stream.is_none()
            && self.shown.as_ref().is_some_and(|shown| shown.chosen() == present);
        let best = contents.default_stream().filter(|_| is_own_choice)?;
        // Two that keep overtaking each other must not restart the run each time.
        let (is_a_game, frames) = contents.rank(present);
        (contents.rank(best) > (is_a_game, 2 * frames + 60)).then_some(best)
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.feed.end();
        self.progress.cancel();
    }
}
