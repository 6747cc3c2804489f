use std::fmt;
use std::io::{self, Cursor, Write};
use std::time::Duration;

use super::frame_clock::FrameClock;
use super::step_clock::StepClock;
use super::time_source::TimeSource;
use super::work_budget::FrameWorkBudget;

const HEADER: &str = "delta_ns,ticks,dropped_ticks,alpha,period_ns,jobs,work_ns,deferred\n";
/// The header, and a row with the longest number in every cell.
const MOST_BYTES: usize = 320;

/// What one frame of a loop did. A field that is `None` is written as an empty cell.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{FrameLog, FrameRow};
///
/// // A loop that uses none of the clocks here.
/// let mut row = FrameRow::new(Duration::from_millis(40), 2);
/// row.alpha = Some(0.5);
///
/// let mut csv = Vec::new();
/// FrameLog::new(&mut csv).record(row);
/// assert!(csv.ends_with(b"\n40000000,2,,0.500000,,,,\n"));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameRow {
    /// The real time since the frame before, whatever the loop made of it.
    pub delta: Duration,
    /// Ticks that this frame ran.
    pub ticks: u32,
    /// Ticks dropped so far, in all frames.
    pub dropped_ticks: Option<u64>,
    /// Alpha, after the ticks.
    pub alpha: Option<f32>,
    /// The length of a tick.
    pub period: Option<Duration>,
    /// Jobs that this frame ran.
    pub jobs: Option<u32>,
    /// The time that they took.
    pub work: Option<Duration>,
    /// Jobs that it left waiting.
    pub deferred: Option<usize>,
}

impl FrameRow {
    /// A row with only what every loop knows.
    #[must_use]
    pub fn new(delta: Duration, ticks: u32) -> Self {
        Self { delta, ticks, ..Self::default() }
    }

    /// A [`FrameClock`]'s frame, after its ticks. If the clock runs at another
    /// [speed](FrameClock::set_speed_ppm), the period is the real time that one tick then takes, so
    /// that a client which steers is not read as losing time.
    #[must_use]
    pub fn of_clock(clock: &FrameClock) -> Self {
        Self {
            dropped_ticks: Some(clock.dropped_ticks()),
            alpha: Some(clock.alpha()),
            period: Some(clock.real_tick_dt()),
            ..Self::new(clock.render_dt(), clock.ticks_this_frame())
        }
    }

    /// A [`StepClock`]'s frame, after [`end_steps`](StepClock::end_steps). `elapsed` is the frame's
    /// time before it was clamped, which the clock is never told.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::{FrameRow, StepClock, TimeSettings};
    ///
    /// let mut clock = StepClock::new(TimeSettings { tick_hz: 100.0, ..TimeSettings::default() })?;
    /// let elapsed = Duration::from_secs(1);
    /// clock.begin_frame(clock.clamp_elapsed(elapsed));
    /// while clock.try_step().is_some() {}
    /// clock.end_steps();
    ///
    /// let row = FrameRow::of_step_clock(&clock, elapsed);
    /// assert_eq!((row.delta, row.ticks, row.dropped_ticks), (elapsed, 5, Some(19)));
    /// # Ok::<(), tickscope::SettingsError>(())
    /// ```
    #[must_use]
    pub fn of_step_clock(clock: &StepClock, elapsed: Duration) -> Self {
        Self {
            dropped_ticks: Some(clock.dropped_steps()),
            alpha: Some(clock.blend()),
            period: Some(clock.fixed_delta()),
            ..Self::new(elapsed, clock.steps_this_frame())
        }
    }

    /// Adds what a budget spent in this frame, and how many jobs are still `waiting`.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickscope::{FrameClock, FrameRow, FrameWorkBudget};
    ///
    /// let mut budget = FrameWorkBudget::default();
    /// budget.charge(Duration::from_millis(3));
    /// let row = FrameRow::of_clock(&FrameClock::new(60)).with_jobs(&budget, 40);
    /// assert_eq!((row.jobs, row.deferred), (Some(1), Some(40)));
    /// ```
    #[must_use]
    pub fn with_jobs<C: TimeSource>(self, budget: &FrameWorkBudget<C>, waiting: usize) -> Self {
        Self {
            jobs: Some(budget.items()),
            work: Some(budget.spent()),
            deferred: Some(waiting),
            ..self
        }
    }

    fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{},{},{},{:.6},{},{},{},{}",
            self.delta.as_nanos(),
            self.ticks,
            Cell(self.dropped_ticks),
            Cell(self.alpha),
            Cell(self.period.map(|period| period.as_nanos())),
            Cell(self.jobs),
            Cell(self.work.map(|work| work.as_nanos())),
            Cell(self.deferred),
        )
    }
}

impl From<&FrameClock> for FrameRow {
    fn from(clock: &FrameClock) -> Self {
        Self::of_clock(clock)
    }
}

struct Cell<T>(Option<T>);

impl<T: fmt::Display> fmt::Display for Cell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(f))
    }
}

/// Writes a loop's frames as CSV, which the tickscope app opens, or follows while the game runs:
/// `my_game | tickscope --capture - --follow`.
///
/// A row is one write, with no allocation. If a write fails, as when the reader of a pipe has gone,
/// the log falls silent and the game goes on. A writer that blocks does hold the game up, and a
/// buffered one keeps its rows from a follower until it is flushed.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{FrameClock, FrameLog};
///
/// let mut csv = Vec::new(); // or a `File`, or `std::io::stdout()`
/// let mut log = FrameLog::new(&mut csv);
/// let mut clock = FrameClock::new(10);
/// for now in [0, 150, 1_150] {
///     clock.update(Duration::from_millis(now));
///     while clock.consume_tick() {}
///     log.record(&clock);
/// }
///
/// assert_eq!(
///     String::from_utf8_lossy(&csv),
///     "delta_ns,ticks,dropped_ticks,alpha,period_ns,jobs,work_ns,deferred\n\
///      0,0,0,0.000000,100000000,,,\n\
///      150000000,1,0,0.500000,100000000,,,\n\
///      1000000000,8,2,0.500000,100000000,,,\n"
/// );
/// ```
#[derive(Debug)]
pub struct FrameLog<W> {
    out: W,
    has_header: bool,
    error: Option<io::Error>,
}

impl<W: Write> FrameLog<W> {
    /// A log that has written nothing. The header goes out with the first row.
    pub const fn new(out: W) -> Self {
        Self { out, has_header: false, error: None }
    }

    /// Writes a row. Call it once a frame, after the ticks and any jobs, with a `&FrameClock` or a
    /// [`FrameRow`].
    pub fn record(&mut self, frame: impl Into<FrameRow>) {
        if self.error.is_none() {
            self.error = self.write(&frame.into()).err();
        }
    }

    /// What made the log fall silent, if it has.
    ///
    /// ```
    /// use tickscope::{FrameClock, FrameLog};
    ///
    /// let mut full_disk = [0; 10];
    /// let mut log = FrameLog::new(&mut full_disk[..]);
    /// log.record(&FrameClock::new(60));
    /// assert!(log.error().is_some());
    /// ```
    pub const fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    fn write(&mut self, row: &FrameRow) -> io::Result<()> {
        let mut line = Cursor::new([0; MOST_BYTES]);
        if !self.has_header {
            line.write_all(HEADER.as_bytes())?;
            self.has_header = true;
        }
        row.write_to(&mut line)?;
        self.out.write_all(&line.get_ref()[..line.position() as usize])
    }
}
