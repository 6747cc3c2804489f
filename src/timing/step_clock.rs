use std::time::Duration;
use std::{error, fmt};

use super::nanos::{NANOS_PER_SECOND, ratio, rescaled, saturating_duration};

/// Whether a [`StepClock`] follows real time.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{StepClock, TimeMode, TimeSettings};
///
/// let settings = TimeSettings { mode: TimeMode::Deterministic, ..TimeSettings::default() };
/// let mut clock = StepClock::new(settings)?;
/// clock.begin_frame(Duration::from_secs(5));
/// assert_eq!(std::iter::from_fn(|| clock.try_step()).count(), 1);
/// # Ok::<(), tickscope::SettingsError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum TimeMode {
    /// A frame adds the time that it took.
    #[default]
    RealTime,
    /// A frame adds exactly one step, however long it took: for tests, replays and video capture.
    Deterministic,
}

/// What a [`StepClock`] is made from.
///
/// ```
/// use tickscope::TimeSettings;
///
/// let settings = TimeSettings { tick_hz: 59.94, ..TimeSettings::default() };
/// assert!(settings.validate().is_ok());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeSettings {
    /// Steps a second: above 0 and at most 1 GHz. 60 by default.
    pub tick_hz: f64,
    /// The most steps in one frame: above 0. The default, 5, keeps full speed at 60 Hz down to
    /// 12 frames a second.
    pub max_steps_per_frame: u32,
    /// The limit of [`StepClock::clamp_elapsed`]: above 0. The default, 250 ms, takes any longer
    /// gap for a breakpoint or a suspend, not a frame.
    pub max_frame_delta: Duration,
    /// Real time by default.
    pub mode: TimeMode,
}

impl Default for TimeSettings {
    fn default() -> Self {
        Self {
            tick_hz: 60.0,
            max_steps_per_frame: 5,
            max_frame_delta: Duration::from_millis(250),
            mode: TimeMode::RealTime,
        }
    }
}

impl TimeSettings {
    /// Checks every setting.
    ///
    /// # Errors
    ///
    /// Names the first one that is out of range.
    pub fn validate(&self) -> Result<(), SettingsError> {
        if !(self.tick_hz > 0.0 && self.tick_hz <= f64::from(NANOS_PER_SECOND)) {
            Err(SettingsError::TickHz(self.tick_hz))
        } else if self.max_steps_per_frame == 0 {
            Err(SettingsError::MaxStepsPerFrame)
        } else if self.max_frame_delta.is_zero() {
            Err(SettingsError::MaxFrameDelta)
        } else {
            Ok(())
        }
    }

    fn step(&self) -> Duration {
        saturating_duration((f64::from(NANOS_PER_SECOND) / self.tick_hz) as u128)
    }
}

/// The one of the [`TimeSettings`] that is out of range.
///
/// ```
/// use tickscope::{SettingsError, TimeSettings};
///
/// let error = TimeSettings { tick_hz: 0.0, ..TimeSettings::default() }.validate().unwrap_err();
/// assert_eq!(error, SettingsError::TickHz(0.0));
/// assert!(error.to_string().starts_with("tick_hz"));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum SettingsError {
    /// `tick_hz`, given here, is not above 0 and at most 1 GHz.
    TickHz(f64),
    /// `max_steps_per_frame` is 0.
    MaxStepsPerFrame,
    /// `max_frame_delta` is zero.
    MaxFrameDelta,
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TickHz(hz) => write!(f, "tick_hz must be above 0 and at most 1 GHz, not {hz}"),
            Self::MaxStepsPerFrame => f.write_str("max_steps_per_frame must be above 0"),
            Self::MaxFrameDelta => f.write_str("max_frame_delta must be above 0"),
        }
    }
}

impl error::Error for SettingsError {}

/// What one step, or one once-a-frame phase, is told about time.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{StepClock, TimeSettings};
///
/// let mut clock = StepClock::new(TimeSettings { tick_hz: 100.0, ..TimeSettings::default() })?;
/// clock.begin_frame(Duration::from_millis(15));
/// let step = clock.try_step().expect("15 ms hold one step");
/// assert_eq!((step.fixed_step, step.blend), (0, 0.0));
/// clock.end_steps();
/// assert_eq!(clock.context().blend, 0.5);
/// # Ok::<(), tickscope::SettingsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FrameContext {
    /// Frames begun, this one included.
    pub frame: u64,
    /// In a step, its index, from 0. Otherwise the steps so far.
    pub fixed_step: u64,
    /// The time that this frame added.
    pub delta: Duration,
    /// The length of a step.
    pub fixed_delta: Duration,
    /// How far to blend the previous state into the current one. 0 in a step.
    pub blend: f32,
}

/// A fixed-step clock with a clamp on long frames, a limit on steps and a deterministic mode.
///
/// A frame that uses up the limit keeps at most one step of what is left, so overload costs speed
/// and builds no debt.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{StepClock, TimeSettings};
///
/// let mut clock = StepClock::new(TimeSettings { tick_hz: 100.0, ..TimeSettings::default() })?;
///
/// clock.begin_frame(clock.clamp_elapsed(Duration::from_secs(1))); // counts as 250 ms
/// while let Some(step) = clock.try_step() {
///     assert_eq!(step.fixed_delta, Duration::from_millis(10));
/// }
/// clock.end_steps();
///
/// assert_eq!(clock.steps_this_frame(), 5);
/// assert_eq!(clock.dropped(), Duration::from_millis(190));
/// assert_eq!(clock.blend(), 1.0);
/// # Ok::<(), tickscope::SettingsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct StepClock {
    settings: TimeSettings,
    step: Duration,
    delta: Duration,
    pending: Duration,
    dropped: Duration,
    /// The part of `dropped` that was dropped at earlier rates, and the whole steps that it made.
    dropped_earlier: (Duration, u64),
    blend: f32,
    frame: u64,
    fixed_step: u64,
    steps_this_frame: u32,
}

impl StepClock {
    /// A clock with nothing pending. A step is `10⁹ / tick_hz` ns, rounded down.
    ///
    /// # Errors
    ///
    /// If the settings do not [`validate`](TimeSettings::validate).
    pub fn new(settings: TimeSettings) -> Result<Self, SettingsError> {
        settings.validate()?;
        Ok(Self {
            settings,
            step: settings.step(),
            delta: Duration::ZERO,
            pending: Duration::ZERO,
            dropped: Duration::ZERO,
            dropped_earlier: (Duration::ZERO, 0),
            blend: if settings.mode == TimeMode::Deterministic { 1.0 } else { 0.0 },
            frame: 0,
            fixed_step: 0,
            steps_this_frame: 0,
        })
    }

    /// Changes the rate, as [`set_period`](Self::set_period) does.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::{StepClock, TimeSettings};
    ///
    /// let mut clock = StepClock::new(TimeSettings { tick_hz: 10.0, ..TimeSettings::default() })?;
    /// clock.begin_frame(Duration::from_millis(125));
    /// while clock.try_step().is_some() {}
    /// clock.end_steps();
    ///
    /// clock.set_tick_hz(50.0)?;
    /// assert_eq!((clock.fixed_step(), clock.blend()), (1, 0.25));
    /// assert_eq!(clock.pending(), Duration::from_millis(5));
    /// # Ok::<(), tickscope::SettingsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rate is not above 0 and at most 1 GHz. Nothing changes then.
    pub fn set_tick_hz(&mut self, tick_hz: f64) -> Result<(), SettingsError> {
        let settings = TimeSettings { tick_hz, ..self.settings };
        self.set_step(settings, settings.step())
    }

    /// Changes the length of a step. The counts, the dropped time, the limits, the pending steps
    /// and the blend stay, so the picture does not jump. The pending time is scaled to suit.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::{StepClock, TimeSettings};
    ///
    /// let mut clock = StepClock::new(TimeSettings::default())?;
    /// clock.set_period(Duration::from_millis(32))?;
    /// assert_eq!(clock.settings().tick_hz, 31.25);
    /// assert!(clock.set_period(Duration::ZERO).is_err());
    /// # Ok::<(), tickscope::SettingsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the period is zero. Nothing changes then.
    pub fn set_period(&mut self, period: Duration) -> Result<(), SettingsError> {
        let tick_hz = f64::from(NANOS_PER_SECOND) / period.as_nanos() as f64;
        self.set_step(TimeSettings { tick_hz, ..self.settings }, period)
    }

    fn set_step(&mut self, settings: TimeSettings, step: Duration) -> Result<(), SettingsError> {
        settings.validate()?;
        if step != self.step {
            self.dropped_earlier = (self.dropped, self.dropped_steps());
        }
        let pending = rescaled(self.pending.as_nanos(), self.step.as_nanos(), step.as_nanos());
        self.pending = saturating_duration(pending);
        self.settings = settings;
        self.step = step;
        Ok(())
    }

    /// Both must be above zero.
    #[cfg(feature = "interpreter")]
    pub(crate) const fn set_limits(&mut self, steps: u32, frame_delta: Duration) {
        self.settings.max_steps_per_frame = steps;
        self.settings.max_frame_delta = frame_delta;
    }

    /// Takes over what another loop held.
    #[cfg(feature = "interpreter")]
    pub(crate) const fn hold(&mut self, held: Duration) {
        self.pending = held;
    }

    /// Limits a frame's time to `max_frame_delta`. It is apart from
    /// [`begin_frame`](Self::begin_frame) so that a loop can pace the time to its display between
    /// the two.
    #[must_use]
    pub fn clamp_elapsed(&self, elapsed: Duration) -> Duration {
        elapsed.min(self.settings.max_frame_delta)
    }

    /// Starts a frame and adds `elapsed`, unclamped, to the pending time. In deterministic mode
    /// it adds one step instead.
    pub fn begin_frame(&mut self, elapsed: Duration) {
        self.delta = match self.settings.mode {
            TimeMode::RealTime => elapsed,
            TimeMode::Deterministic => self.step,
        };
        self.pending = self.pending.saturating_add(self.delta);
        self.frame = self.frame.saturating_add(1);
        self.steps_this_frame = 0;
    }

    /// Takes a step, unless less than one is pending or the frame's limit is used up.
    pub fn try_step(&mut self) -> Option<FrameContext> {
        if self.limit_is_used_up() {
            return None;
        }
        self.pending = self.pending.checked_sub(self.step)?;
        let context = FrameContext { blend: 0.0, ..self.context() };
        self.fixed_step = self.fixed_step.saturating_add(1);
        self.steps_this_frame += 1;
        Some(context)
    }

    /// Ends the frame's steps and works out the blend. If the limit was used up, pending time
    /// beyond one step is dropped; a caller that stopped early keeps all of it.
    pub fn end_steps(&mut self) {
        let kept = self.pending.min(self.step);
        if self.limit_is_used_up() {
            self.dropped = self.dropped.saturating_add(self.pending.saturating_sub(kept));
            self.pending = kept;
        }
        self.blend = match self.settings.mode {
            TimeMode::RealTime => ratio(kept.as_nanos(), self.step.as_nanos()),
            TimeMode::Deterministic => 1.0,
        };
    }

    /// Forgets the pending time, as on waking from suspend. It is not counted as dropped.
    pub const fn discard_pending(&mut self) {
        self.pending = Duration::ZERO;
    }

    /// Pending time ÷ step at the last [`end_steps`](Self::end_steps), at most 1. Always 1 in
    /// deterministic mode.
    #[must_use]
    pub const fn blend(&self) -> f32 {
        self.blend
    }

    /// The context for the phases that run once a frame.
    #[must_use]
    pub const fn context(&self) -> FrameContext {
        FrameContext {
            frame: self.frame,
            fixed_step: self.fixed_step,
            delta: self.delta,
            fixed_delta: self.step,
            blend: self.blend,
        }
    }

    /// The time that this frame added.
    #[must_use]
    pub const fn delta(&self) -> Duration {
        self.delta
    }

    /// The length of a step.
    #[must_use]
    pub const fn fixed_delta(&self) -> Duration {
        self.step
    }

    /// Time that was added and is neither stepped nor dropped.
    #[must_use]
    pub const fn pending(&self) -> Duration {
        self.pending
    }

    /// All the time that [`end_steps`](Self::end_steps) has dropped.
    #[must_use]
    pub const fn dropped(&self) -> Duration {
        self.dropped
    }

    /// The dropped time as whole steps, each of the length that it had then.
    pub(super) fn dropped_steps(&self) -> u64 {
        let (time, steps) = self.dropped_earlier;
        let since = self.dropped.saturating_sub(time).as_nanos() / self.step.as_nanos();
        steps.saturating_add(u64::try_from(since).unwrap_or(u64::MAX))
    }

    /// Steps taken so far.
    #[must_use]
    pub const fn fixed_step(&self) -> u64 {
        self.fixed_step
    }

    /// Frames begun so far.
    #[must_use]
    pub const fn frame(&self) -> u64 {
        self.frame
    }

    /// Steps taken since this frame began.
    #[must_use]
    pub const fn steps_this_frame(&self) -> u32 {
        self.steps_this_frame
    }

    /// Whether the clock follows real time.
    #[must_use]
    pub const fn mode(&self) -> TimeMode {
        self.settings.mode
    }

    /// What the clock was made from, with its present rate.
    #[must_use]
    pub const fn settings(&self) -> &TimeSettings {
        &self.settings
    }

    const fn limit_is_used_up(&self) -> bool {
        self.steps_this_frame >= self.settings.max_steps_per_frame
    }
}
