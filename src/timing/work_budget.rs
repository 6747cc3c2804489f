use std::time::Duration;

use super::nanos::saturating_duration;
use super::time_source::{MonotonicTime, TimeSource};

/// Limits the time that a frame spends on work that can wait.
///
/// The same job can be cheap in one scene and dear in the next, so the limit is a time, not a
/// count. The budget keeps a running average of what a job costs, and refuses the one that it
/// expects to pass the allowance. A frame's first job always runs, so a queue drains on the
/// slowest machine.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{FrameWorkBudget, ManualTime};
///
/// let time = ManualTime::new();
/// let mut budget = FrameWorkBudget::with_clock(Duration::from_millis(2), time.clone());
/// let mut waiting = 10;
///
/// budget.begin_frame();
/// while waiting > 0 && budget.spend(|| time.advance(Duration::from_micros(500))) {
///     waiting -= 1;
/// }
/// assert_eq!((budget.items(), waiting), (4, 6));
/// ```
#[derive(Debug, Clone)]
pub struct FrameWorkBudget<C = MonotonicTime> {
    clock: C,
    allowance: Duration,
    /// What this frame had left when it began, if it said.
    time_left: Option<Duration>,
    spent: Duration,
    average_cost: Duration,
    items: u32,
    deferred: u32,
}

impl FrameWorkBudget {
    /// A budget on the monotonic clock. A zero allowance is no limit.
    ///
    /// [In a browser](crate#in-a-browser) there is no such clock: use [`Self::with_clock`].
    #[must_use]
    pub fn new(allowance: Duration) -> Self {
        Self::with_clock(allowance, MonotonicTime::new())
    }
}

/// A budget on the monotonic clock, with no allowance.
///
/// ```
/// use tickscope::FrameWorkBudget;
///
/// #[derive(Default)]
/// struct Streamer { budget: FrameWorkBudget }
///
/// assert_eq!(Streamer::default().budget.remaining(), None);
/// ```
impl Default for FrameWorkBudget {
    fn default() -> Self {
        Self::new(Duration::ZERO)
    }
}

impl<C: TimeSource> FrameWorkBudget<C> {
    /// A budget on another clock. A zero allowance is no limit.
    pub const fn with_clock(allowance: Duration, clock: C) -> Self {
        Self {
            clock,
            allowance,
            time_left: None,
            spent: Duration::ZERO,
            average_cost: Duration::ZERO,
            items: 0,
            deferred: 0,
        }
    }

    /// Starts a frame with nothing spent, run or refused. The average carries over.
    pub const fn begin_frame(&mut self) {
        self.time_left = None;
        self.spent = Duration::ZERO;
        self.items = 0;
        self.deferred = 0;
    }

    /// Starts a frame that may spend only `time_left`, or its allowance if that is less. Here zero
    /// means that nothing is left, so only the first job runs.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::FrameWorkBudget;
    ///
    /// let mut budget = FrameWorkBudget::default();
    /// let refresh = Duration::from_millis(16);
    /// let used_so_far = Duration::from_millis(17);
    /// let mut waiting = 1_000;
    ///
    /// budget.begin_frame_within(refresh.saturating_sub(used_so_far));
    /// while waiting > 0 && budget.spend(|| ()) {
    ///     waiting -= 1;
    /// }
    /// assert_eq!(waiting, 999);
    /// ```
    pub const fn begin_frame_within(&mut self, time_left: Duration) {
        self.begin_frame();
        self.time_left = Some(time_left);
    }

    /// Whether one more job may run: yes with no limit, yes for the frame's first, and otherwise
    /// if one of average cost still fits. A no is counted in [`deferred`](Self::deferred).
    pub fn allows(&mut self) -> bool {
        let end = self.spent.checked_add(self.average_cost);
        let fits = |limit: Duration| !limit.is_zero() && end.is_some_and(|end| end <= limit);
        let allowed = self.items == 0 || self.limit().is_none_or(fits);
        if !allowed {
            self.deferred = self.deferred.saturating_add(1);
        }
        allowed
    }

    /// Books a job that ran. The average moves a fifth of the way to its cost, so that one odd job
    /// does not upset it; while the average is zero, it takes the cost whole.
    pub const fn charge(&mut self, cost: Duration) {
        self.spent = self.spent.saturating_add(cost);
        self.items = self.items.saturating_add(1);
        self.average_cost = if self.average_cost.is_zero() {
            cost
        } else {
            saturating_duration((4 * self.average_cost.as_nanos() + cost.as_nanos()) / 5)
        };
    }

    /// Runs `job` if it is [allowed](Self::allows), and [charges](Self::charge) what the clock
    /// says that it took. Returns whether it ran.
    pub fn spend(&mut self, job: impl FnOnce()) -> bool {
        if !self.allows() {
            return false;
        }
        let start = self.now();
        job();
        self.charge(self.now().saturating_sub(start));
        true
    }

    /// The budget's clock, for timing work that does not fit in one closure.
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// The time that a frame may spend. Zero is no limit.
    pub const fn allowance(&self) -> Duration {
        self.allowance
    }

    /// Changes the allowance and keeps the average. Zero is no limit, so to spend what is left of
    /// a frame, use [`begin_frame_within`](Self::begin_frame_within).
    pub const fn set_allowance(&mut self, allowance: Duration) {
        self.allowance = allowance;
    }

    /// The time charged in this frame.
    pub const fn spent(&self) -> Duration {
        self.spent
    }

    /// What the next job is expected to cost.
    pub const fn average_cost(&self) -> Duration {
        self.average_cost
    }

    /// Jobs charged in this frame.
    pub const fn items(&self) -> u32 {
        self.items
    }

    /// Refusals in this frame. The budget does not know how many jobs are waiting.
    pub const fn deferred(&self) -> u32 {
        self.deferred
    }

    /// What this frame may still spend: `None` with no limit, and zero when overspent.
    pub const fn remaining(&self) -> Option<Duration> {
        match self.limit() {
            Some(limit) => Some(limit.saturating_sub(self.spent)),
            None => None,
        }
    }

    const fn limit(&self) -> Option<Duration> {
        match self.time_left {
            _ if self.allowance.is_zero() => self.time_left,
            Some(left) if left.as_nanos() < self.allowance.as_nanos() => Some(left),
            _ => Some(self.allowance),
        }
    }
}
