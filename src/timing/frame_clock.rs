use std::fmt;
use std::time::Duration;

use super::nanos::{NANOS_PER_SECOND, ratio, rescaled, saturating_duration};
use super::speed::Speed;

/// The cap of a new [`FrameClock`]. Eight ticks are 133 ms at 60 Hz: enough to ride out a shader
/// compile, and few enough that catching up is not a second hitch.
pub const DEFAULT_MAX_CATCH_UP_TICKS: u32 = 8;

const LARGEST_BELOW_ONE: f32 = 1.0_f32.next_down();

/// The number of a tick. The first is 1; 0 means that none has run.
///
/// ```
/// use std::time::Duration;
/// use tickscope::FrameClock;
///
/// let mut clock = FrameClock::new(10);
/// let before = clock.tick();
/// clock.update(Duration::ZERO);
/// clock.update(Duration::from_millis(100));
/// assert!(clock.consume_tick());
/// assert!(clock.tick() > before);
/// assert_eq!((before.get(), clock.tick().get()), (0, 1));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TickId(u64);

impl TickId {
    /// The tick of that number, such as one that a server has sent.
    ///
    /// ```
    /// use tickscope::TickId;
    ///
    /// assert_eq!(TickId::new(7), TickId::from(7));
    /// assert_eq!(format!("tick {:03}", TickId::new(7)), "tick 007");
    /// ```
    #[must_use]
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The plain number.
    #[must_use]
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<u64> for TickId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for TickId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An accumulator with a catch-up cap: real time goes in, and ticks of one fixed length come out.
///
/// Once a frame, call [`update`](Self::update), run a tick for each `true` from
/// [`consume_tick`](Self::consume_tick), and only then read [`alpha`](Self::alpha), to draw the
/// previous state blended that far into the current one.
///
/// # The cap
///
/// A slow frame owes many ticks. If ticks cost more than the time that they cover, running them
/// all makes the next frame slower still, and so on: the *spiral of death*. The cap stops it by
/// refusing to owe more than a few. It buys the frame rate back with simulated time, which is gone
/// **for good**: the world never makes up a dropped tick.
///
/// A networked client must therefore watch [`dropped_ticks`](Self::dropped_ticks). When it rises,
/// the client has left the server's timeline. It can rejoin it by [a jump](Self::set_tick), or by
/// [running a little faster](Self::set_speed_ppm) for a while. `examples/steering_client.rs` does both.
///
/// ```
/// use std::time::Duration;
/// use tickscope::FrameClock;
///
/// let mut clock = FrameClock::new(60);
/// clock.update(Duration::ZERO); // only sets the base
///
/// clock.update(Duration::from_secs(1)); // a one-second stall owes 60 ticks
/// let mut ticks = 0;
/// while clock.consume_tick() {
///     ticks += 1;
/// }
/// assert_eq!((ticks, clock.dropped_ticks()), (8, 52));
/// assert!(clock.alpha() < 0.001);
/// ```
#[derive(Debug, Clone)]
pub struct FrameClock {
    period: u128,
    cap: u32,
    // The accumulator is kept as whole ticks and the nanoseconds over, so a frame seldom divides.
    pending: u32,
    fraction: u128,
    pending_at_update: u32,
    last_update: Option<Duration>,
    render_dt: u128,
    speed: Speed,
    scaled_dt: u128,
    tick: u64,
    dropped_ticks: u64,
    backwards_updates: u64,
}

impl FrameClock {
    /// A clock of `tick_hz` ticks a second. The period is `10⁹ / tick_hz` ns, rounded down.
    ///
    /// # Panics
    ///
    /// If the rate is 0 or above 1 GHz.
    #[must_use]
    pub const fn new(tick_hz: u32) -> Self {
        Self::with_period(period_of(tick_hz))
    }

    /// A clock whose ticks are `period` long.
    ///
    /// # Panics
    ///
    /// If the period is zero.
    #[must_use]
    pub const fn with_period(period: Duration) -> Self {
        assert!(!period.is_zero(), "the tick period must be above zero");
        Self {
            period: period.as_nanos(),
            cap: DEFAULT_MAX_CATCH_UP_TICKS,
            pending: 0,
            fraction: 0,
            pending_at_update: 0,
            last_update: None,
            render_dt: 0,
            speed: Speed::NORMAL,
            scaled_dt: 0,
            tick: 0,
            dropped_ticks: 0,
            backwards_updates: 0,
        }
    }

    /// Sets the most ticks that may be owed at once, from the next [`update`](Self::update) on.
    ///
    /// # Panics
    ///
    /// If `ticks` is 0.
    pub const fn set_max_catch_up_ticks(&mut self, ticks: u32) {
        assert!(ticks > 0, "the catch-up cap must be at least one tick");
        self.cap = ticks;
    }

    /// Changes the rate, as [`set_period`](Self::set_period) does.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::FrameClock;
    ///
    /// let mut clock = FrameClock::new(10);
    /// clock.update(Duration::ZERO);
    /// clock.update(Duration::from_millis(125));
    /// while clock.consume_tick() {}
    ///
    /// clock.set_tick_hz(50);
    /// assert_eq!((clock.tick().get(), clock.alpha()), (1, 0.25));
    /// assert_eq!(clock.tick_dt(), Duration::from_millis(20));
    /// ```
    ///
    /// # Panics
    ///
    /// If the rate is 0 or above 1 GHz.
    pub const fn set_tick_hz(&mut self, tick_hz: u32) {
        self.set_period(period_of(tick_hz));
    }

    /// Changes the length of a tick. The tick number, the totals, the cap, the pending ticks and
    /// alpha stay, so the picture does not jump. The time that is held is scaled to suit.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::FrameClock;
    ///
    /// let mut clock = FrameClock::with_period(Duration::from_millis(10));
    /// clock.update(Duration::ZERO);
    /// clock.update(Duration::from_millis(25));
    ///
    /// clock.set_period(Duration::from_millis(40));
    /// assert_eq!((clock.pending_ticks(), clock.held()), (2, Duration::from_millis(100)));
    /// ```
    ///
    /// # Panics
    ///
    /// If the period is zero.
    pub const fn set_period(&mut self, period: Duration) {
        assert!(!period.is_zero(), "the tick period must be above zero");
        self.fraction = rescaled(self.fraction, self.period, period.as_nanos());
        self.period = period.as_nanos();
    }

    /// Makes `tick` the last that was consumed, and changes nothing else. It is for a client that
    /// takes a state from its server.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::{FrameClock, TickId};
    ///
    /// let mut clock = FrameClock::new(10);
    /// clock.update(Duration::ZERO);
    /// clock.set_tick(TickId::new(900));
    ///
    /// clock.update(Duration::from_millis(100));
    /// assert!(clock.consume_tick());
    /// assert_eq!(clock.tick().to_string(), "901");
    /// ```
    pub const fn set_tick(&mut self, tick: TickId) {
        self.tick = tick.0;
    }

    /// Makes the clock run fast or slow by `ppm` parts per million, from the next
    /// [`update`](Self::update) on. A new clock has 0, and 20,000 is 2% fast. Ticks keep their
    /// length, and only come more or less often.
    ///
    /// The clock carries parts of a nanosecond from one update to the next, even when the speed
    /// changes. So it never drifts, however the time is cut into frames.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::FrameClock;
    ///
    /// let mut clock = FrameClock::new(50);
    /// clock.set_speed_ppm(20_000);
    /// for frame in 0..=100 {
    ///     clock.update(frame * Duration::from_millis(10));
    ///     while clock.consume_tick() {}
    /// }
    /// assert_eq!((clock.tick().get(), clock.held()), (51, Duration::ZERO));
    /// ```
    ///
    /// # Panics
    ///
    /// If `ppm` is below −1,000,000, which is the speed at which the clock stands still.
    pub const fn set_speed_ppm(&mut self, ppm: i32) {
        self.speed.set_ppm(ppm);
    }

    /// The speed that [`set_speed_ppm`](Self::set_speed_ppm) last set.
    #[must_use]
    pub const fn speed_ppm(&self) -> i32 {
        self.speed.ppm()
    }

    /// Throws away the time between the last update and `now`. Call it when the game comes back from
    /// a pause or a loading screen. That time then owes no ticks, and is not counted as dropped.
    /// Whatever the clock held before the pause stays, so the picture does not jump. The next
    /// update counts from `now`, even if that is earlier than the last one.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::FrameClock;
    ///
    /// let mut clock = FrameClock::new(10);
    /// clock.update(Duration::ZERO);
    /// clock.update(Duration::from_millis(50));
    ///
    /// clock.discard_until(Duration::from_secs(60)); // the player was in a menu
    /// clock.update(Duration::from_millis(60_025));
    /// assert_eq!((clock.pending_ticks(), clock.dropped_ticks(), clock.alpha()), (0, 0, 0.75));
    /// ```
    pub const fn discard_until(&mut self, now: Duration) {
        self.last_update = Some(now);
    }

    /// The model's rule is in whole nanoseconds, so its client carries no part of one.
    #[cfg(feature = "interpreter")]
    pub(crate) const fn forget_part_of_a_nanosecond(&mut self) {
        self.speed.forget_remainder();
    }

    /// Takes over what another loop held.
    #[cfg(feature = "interpreter")]
    pub(crate) fn hold(&mut self, held: Duration) {
        self.pending = u32::try_from(held.as_nanos() / self.period).unwrap_or(u32::MAX);
        self.pending_at_update = self.pending;
        self.fraction = held.as_nanos() % self.period;
    }

    /// Adds the time since the last update, and drops whole ticks above the cap, counting those
    /// not yet consumed. The fraction of a tick always stays.
    ///
    /// The first call only sets the base. A timestamp before the last adds nothing, is counted in
    /// [`backwards_updates`](Self::backwards_updates) and becomes the new base.
    #[inline]
    pub fn update(&mut self, now: Duration) {
        let Some(last) = self.last_update.replace(now) else { return };
        let Some(delta) = now.as_nanos().checked_sub(last.as_nanos()) else {
            self.render_dt = 0;
            self.scaled_dt = 0;
            self.pending_at_update = self.pending;
            self.backwards_updates = self.backwards_updates.saturating_add(1);
            return;
        };
        self.render_dt = delta;
        self.scaled_dt = self.speed.scale(delta);
        self.fraction += self.scaled_dt;
        let mut owed = u128::from(self.pending);
        if self.fraction >= self.period {
            self.fraction -= self.period;
            owed += 1;
            if self.fraction >= self.period {
                owed += self.fraction / self.period;
                self.fraction %= self.period;
            }
        }
        if owed > u128::from(self.cap) {
            let excess = u64::try_from(owed - u128::from(self.cap)).unwrap_or(u64::MAX);
            self.dropped_ticks = self.dropped_ticks.saturating_add(excess);
            owed = u128::from(self.cap);
        }
        self.pending = owed as u32;
        self.pending_at_update = self.pending;
    }

    /// Takes one whole tick, if one is held.
    #[inline]
    pub const fn consume_tick(&mut self) -> bool {
        if self.pending == 0 {
            return false;
        }
        self.pending -= 1;
        self.tick = self.tick.saturating_add(1);
        true
    }

    /// How many more ticks [`consume_tick`](Self::consume_tick) would give.
    #[must_use]
    pub const fn pending_ticks(&self) -> u32 {
        self.pending
    }

    /// How many have been consumed since the last update.
    pub(super) const fn ticks_this_frame(&self) -> u32 {
        self.pending_at_update - self.pending
    }

    /// The timestamp at which a tick is next held, which is the last update's if one is pending.
    /// A loop with nothing to draw may sleep until then. It is `None` before the first update,
    /// and while the clock's speed makes it stand still.
    #[must_use]
    pub const fn next_tick_due(&self) -> Option<Duration> {
        let Some(last) = self.last_update else { return None };
        if self.pending > 0 {
            return Some(last);
        }
        let Some(wait) = self.speed.time_to_gain(self.period - self.fraction) else { return None };
        Some(last.saturating_add(saturating_duration(wait)))
    }

    /// The last tick that was consumed.
    #[must_use]
    pub const fn tick(&self) -> TickId {
        TickId(self.tick)
    }

    /// The length of a tick.
    #[must_use]
    pub const fn tick_dt(&self) -> Duration {
        saturating_duration(self.period)
    }

    /// The length of a tick, in seconds.
    #[must_use]
    pub const fn tick_dt_secs(&self) -> f64 {
        self.tick_dt().as_secs_f64()
    }

    /// The last update's whole delta, which neither the cap nor the speed touches. It suits what
    /// moves once a frame, such as a camera.
    #[must_use]
    pub const fn render_dt(&self) -> Duration {
        saturating_duration(self.render_dt)
    }

    /// [`render_dt`](Self::render_dt), in seconds.
    #[must_use]
    pub const fn render_dt_secs(&self) -> f32 {
        self.render_dt().as_secs_f32()
    }

    /// The time that the last update added: its delta at the clock's [speed](Self::set_speed_ppm),
    /// before the cap.
    #[must_use]
    pub const fn scaled_dt(&self) -> Duration {
        saturating_duration(self.scaled_dt)
    }

    /// The real time that made one tick in the last update. It differs from the period only at
    /// another speed.
    pub(super) const fn real_tick_dt(&self) -> Duration {
        match self.period.checked_mul(self.render_dt) {
            Some(product) if self.scaled_dt > 0 => saturating_duration(product / self.scaled_dt),
            _ => self.tick_dt(),
        }
    }

    /// How far to blend the previous state into the current one, in `[0, 1)`. Read it after the
    /// ticks: while whole ones are held it is the largest `f32` below 1.
    #[inline]
    #[must_use]
    pub fn alpha(&self) -> f32 {
        if self.pending > 0 {
            return LARGEST_BELOW_ONE;
        }
        ratio(self.fraction, self.period).min(LARGEST_BELOW_ONE)
    }

    /// The accumulator: time that was added and is neither consumed nor dropped.
    #[must_use]
    pub const fn held(&self) -> Duration {
        saturating_duration(self.held_nanos())
    }

    /// The app asks for this several times in each frame, which is too often to make a `Duration`.
    pub(crate) const fn held_nanos(&self) -> u128 {
        self.period * self.pending as u128 + self.fraction
    }

    /// All the ticks that the cap has dropped.
    #[must_use]
    pub const fn dropped_ticks(&self) -> u64 {
        self.dropped_ticks
    }

    /// How many timestamps were earlier than the one before them.
    #[must_use]
    pub const fn backwards_updates(&self) -> u64 {
        self.backwards_updates
    }
}

const fn period_of(tick_hz: u32) -> Duration {
    assert!(tick_hz > 0 && tick_hz <= NANOS_PER_SECOND, "the tick rate must be from 1 Hz to 1 GHz");
    Duration::from_nanos((NANOS_PER_SECOND / tick_hz) as u64)
}
