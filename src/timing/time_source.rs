use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A clock that can be read.
///
/// ```
/// use std::time::Duration;
/// use tickscope::TimeSource;
///
/// /// Time as the sound card counts it.
/// struct Playback { samples: u64 }
///
/// impl TimeSource for Playback {
///     fn now(&self) -> Duration {
///         Duration::from_secs(self.samples) / 48_000
///     }
/// }
///
/// assert_eq!(Playback { samples: 24_000 }.now(), Duration::from_millis(500));
/// ```
pub trait TimeSource {
    /// The time since an origin that stays fixed for this source.
    fn now(&self) -> Duration;
}

/// The operating system's monotonic clock, counted from when this value was made.
///
/// On `wasm32-unknown-unknown` the standard library has no clock, and making one panics. The
/// [crate's front page](crate#in-a-browser) has what to use there.
///
/// ```
/// use tickscope::{MonotonicTime, TimeSource};
///
/// let time = MonotonicTime::new();
/// let earlier = time.now();
/// assert!(time.now() >= earlier);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct MonotonicTime {
    origin: Instant,
}

#[expect(clippy::disallowed_methods, reason = "this type is the wall clock")]
impl MonotonicTime {
    /// A clock that reads zero now.
    #[must_use]
    pub fn new() -> Self {
        Self { origin: Instant::now() }
    }
}

impl Default for MonotonicTime {
    fn default() -> Self {
        Self::new()
    }
}

#[expect(clippy::disallowed_methods, reason = "this type is the wall clock")]
impl TimeSource for MonotonicTime {
    fn now(&self) -> Duration {
        self.origin.elapsed()
    }
}

/// A clock that moves only when told to, for tests. Its clones share one time.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{ManualTime, TimeSource};
///
/// let time = ManualTime::new();
/// let same_time = time.clone();
/// time.advance(Duration::from_millis(16));
/// assert_eq!(same_time.now(), Duration::from_millis(16));
/// ```
#[derive(Debug, Clone, Default)]
pub struct ManualTime {
    now: Arc<Mutex<Duration>>,
}

impl ManualTime {
    /// A clock that stands at zero.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves this clock and its clones forward, as far as `Duration::MAX`.
    pub fn advance(&self, by: Duration) {
        let mut now = self.now.lock().unwrap_or_else(PoisonError::into_inner);
        *now = now.saturating_add(by);
    }
}

impl TimeSource for ManualTime {
    fn now(&self) -> Duration {
        *self.now.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
