//! Frames that a driver made up between the game's own, and that ran no game loop.

use std::ops::Range;

use crate::units::{MILLISECOND, Nanos, time, with_decimals};

/// From the start of one of the game's own frames to the start of the next.
pub const APP_START: &str = "MsBetweenAppStart";

/// What `FrameType` holds for a frame that the game itself made.
const OWN_FRAMES: [&str; 6] = ["Application", "", "NA", "Unknown", "NotSet", "Unspecified"];
/// What it holds in a header that is repeated further down.
const HEADING: &str = "FrameType";

/// A generated frame is handed over straight after its neighbour, and the driver spaces them out.
const LONGEST_IN_A_BURST: Nanos = MILLISECOND;
/// The frame that leads a burst is at least so many times as long as that.
const LEAST_LEAD: Nanos = 4;
const MOST_GENERATED_IN_A_BURST: usize = 5;
/// So many bursts of one size in a row are no accident.
const FEWEST_BURSTS: usize = 8;
/// The bursts must fill at least one part in so many of the stream's time.
const SMALLEST_PART: Nanos = 10;

pub fn is_named_as_generated(frame_type: &[u8]) -> bool {
    !OWN_FRAMES.iter().chain([&HEADING]).any(|own| own.as_bytes().eq_ignore_ascii_case(frame_type))
}

pub fn warning_of_multiplier(multiplier: f64) -> String {
    format!(
        "frame generation was on, and the file does not say which rows ran no game loop. While it was, the game itself ran at as little as 1/{} of their rate.",
        with_decimals(multiplier, 0)
    )
}

pub fn warning_of_short_frames() -> String {
    format!(
        "each frame time counts only from the generated frame before it, so the game's own frames were longer. Record with a PresentMon that writes {APP_START}."
    )
}

/// For DLSS and FSR, whose frames no tool's log names.
pub fn warn_of_bursts(deltas: &[Nanos]) -> Option<String> {
    let mut found = BurstStreak::default();
    let mut streak = BurstStreak::default();
    let mut size_in_streak = 0;
    let mut now = 0;
    for frames in deltas.chunk_by(|_, &next| next < LONGEST_IN_A_BURST) {
        let size = frames.len() - 1;
        let is_a_burst = (1..=MOST_GENERATED_IN_A_BURST).contains(&size)
            && frames[0] >= LEAST_LEAD * LONGEST_IN_A_BURST;
        if !is_a_burst || size != size_in_streak {
            found.take(&mut streak);
            size_in_streak = size;
        }
        let length: Nanos = frames.iter().sum();
        if is_a_burst {
            streak.add(&BurstStreak { count: 1, time: length, span: now..now + length });
        }
        now += length;
    }
    found.take(&mut streak);
    let fills_enough = found.count > 0 && found.time * SMALLEST_PART >= now;
    fills_enough.then(|| {
        format!(
            "these look like generated frames, as from DLSS or FSR, which come in bursts and run no game loop. Where they do, between {} and {}, the game itself likely ran at {} fps. Record with frame generation off.",
time::moment(found.span.start), time::moment(found.span.end),
            with_decimals(found.count as f64 / time::seconds(found.time), 0)
        )
    })
}

#[derive(Debug, Default)]
struct BurstStreak {
    count: usize,
    time: Nanos,
    /// From the start of the first to the end of the last.
    span: Range<Nanos>,
}

impl BurstStreak {
    /// Ends a streak, and keeps it if it was long enough.
    fn take(&mut self, streak: &mut Self) {
        let streak = std::mem::take(streak);
        if streak.count >= FEWEST_BURSTS {
            self.add(&streak);
        }
    }

    fn add(&mut self, later: &Self) {
        if self.count == 0 {
            self.span.start = later.span.start;
        }
        self.span.end = later.span.end;
        self.count += later.count;
        self.time += later.time;
    }
}
