//! The four checks that are judged on ordinary displays.

use super::observed::Observed;
use super::trial::{DISPLAYS, FAST_HZ, MEASURED, USUAL_HZ};
use super::{DisplayFigures, Outcome, Trial};
use crate::analysis::Finding;
use crate::document::Check;
use crate::script::Driver;
use crate::units::{MICROSECOND, Nanos, moment, readable, rounded, seconds, with_decimals};

const SPEED_TOLERANCE: f64 = 0.02;
const LEAST_SHARE_OF_PICTURES: f64 = 0.9;
const STEP_TOLERANCE: Nanos = MICROSECOND;
const MOST_JUDDER_MS: f64 = 1.0;

/// The likely cause with its cure, and the lesson that explains it.
type Diagnosis = (String, &'static str);

struct Display {
    figures: DisplayFigures,
    seen: Observed,
}

/// A loop's runs on every display, from the slowest to the fastest.
pub(super) struct Displays(Vec<Display>);

impl Display {
    fn hz(&self) -> f64 {
        self.figures.refresh_hz
    }

    fn speed_error(&self) -> f64 {
        (self.figures.speed - 1.0).abs()
    }

    fn has_the_wrong_speed(&self) -> bool {
        self.speed_error() > SPEED_TOLERANCE
    }

    /// The count of pictures may be one off at either end of the time that is measured.
    fn has_ticks_a_picture(&self, ticks: u64) -> bool {
        let wanted = ticks * self.seen.picture_count(&MEASURED);
        self.seen.tick_count(&MEASURED).abs_diff(wanted) <= 2 * ticks
    }
}

impl Displays {
    /// `runs` has one entry for each of `DISPLAYS`.
    pub fn new(runs: Vec<Observed>) -> Self {
        let display = |(refresh_hz, seen): (f64, Observed)| {
            let figures = DisplayFigures {
                refresh_hz,
                speed: seen.speed(&MEASURED),
                shown_fps: seen.shown_fps(&MEASURED),
                judder_ms: seen.judder_ms(&MEASURED),
            };
            Display { figures, seen }
        };
        Self(DISPLAYS.into_iter().zip(runs).map(display).collect())
    }

    pub fn figures(&self) -> Vec<DisplayFigures> {
        self.0.iter().map(|display| display.figures).collect()
    }

    /// The run that each mishap is compared with.
    pub fn usual(&self) -> &Observed {
        &self.at(USUAL_HZ).seen
    }

    pub fn speed(&self) -> Outcome {
        let (slowest, fastest) = self.extremes(|display| display.figures.speed);
        let [least, most] = [slowest, fastest].map(|display| percent(display.figures.speed));
        let is_even = fastest.figures.speed - slowest.figures.speed <= SPEED_TOLERANCE / 2.0;
        let Some(shown) = self.most_telling(Display::has_the_wrong_speed, Display::speed_error)
        else {
            let range = if least == most { least } else { format!("{least} to {most}") };
            return holds(
                Check::Speed,
                FAST_HZ,
                format!("The game runs at {range} on every display."),
            );
        };
        let speed = percent(shown.figures.speed);
        let what = if least == most {
            format!("The game runs at {speed} on every display.")
        } else {
            format!(
                "The game runs at {speed} on a {} Hz display. Its speed goes from {least} at {} Hz to {most} at {} Hz.",
                shown.hz(),
                slowest.hz(),
                fastest.hz()
            )
        };
        fails(Check::Speed, shown.hz(), what, self.why_the_wrong_speed(shown, is_even))
    }

    pub fn pictures(&self) -> Outcome {
        let fps = |display: &Display| display.figures.shown_fps;
        let pairs =
            self.0.iter().enumerate().flat_map(|(place, faster)| {
                self.0[..place].iter().map(move |slower| (slower, faster))
            });
        let share = |(slower, faster): &(&Display, &Display)| fps(faster) / fps(slower);
        let failing = pairs.filter(|pair| share(pair) < LEAST_SHARE_OF_PICTURES);
        let Some((slower, faster)) = failing.min_by(|a, b| share(a).total_cmp(&share(b))) else {
            let [usual, fast] = [USUAL_HZ, FAST_HZ].map(|hz| rounded(fps(self.at(hz))));
            let text = format!(
                "A {USUAL_HZ} Hz display gets {usual} pictures a second, and a {FAST_HZ} Hz display gets {fast}."
            );
            return holds(Check::Pictures, FAST_HZ, text);
        };
        let what = format!(
            "A {} Hz display gets only {} pictures a second, though a {} Hz display gets {}.",
            faster.hz(),
            rounded(fps(faster)),
            slower.hz(),
            rounded(fps(slower))
        );
        fails(Check::Pictures, faster.hz(), what, why_fewer_pictures(faster))
    }

    pub fn step(&self) -> Outcome {
        let lengths = || self.0.iter().flat_map(|display| display.seen.tick_lengths(&MEASURED));
        let (Some(shortest), Some(longest)) = (lengths().min(), lengths().max()) else {
            return holds(Check::Step, USUAL_HZ, "No tick ran after the first second.".into());
        };
        let usual = |display: &Display| display.seen.usual_tick(&MEASURED).unwrap_or(0);
        let (short, long) = self.extremes(|display| usual(display) as f64);
        if longest - shortest <= STEP_TOLERANCE {
            let text = format!("Every tick is {} long.", readable(longest));
            return holds(Check::Step, DISPLAYS[0], text);
        }
        let [most, least] = [long, short].map(|display| readable(usual(display)));
        let what = if most == least {
            format!("The ticks' lengths differ by up to {}.", readable(longest - shortest))
        } else {
            format!("A tick is {most} long at {} Hz, and {least} at {} Hz.", long.hz(), short.hz())
        };
        let cause = "Physics gives other results with other steps, so the game differs from one computer to the next. Save up the time, and spend it in ticks of one length.";
        fails(Check::Step, long.hz(), what, (cause.into(), "variable-step"))
    }

    pub fn smooth(&self) -> Outcome {
        let judder = |display: &Display| display.figures.judder_ms;
        let Some(shown) = self.most_telling(|own| judder(own) >= MOST_JUDDER_MS, judder) else {
            let most = with_decimals(judder(self.extremes(judder).1), 2);
            let text = format!("Judder is at most {most} ms on any display.");
            return holds(Check::Smooth, FAST_HZ, text);
        };
        let what = format!(
            "On a {} Hz display, a picture moves {} ms too far or too little on average.",
            shown.hz(),
            with_decimals(judder(shown), 1)
        );
        let cause = match (shown.seen.interpolates, shown.seen.settings.is_scripted()) {
            (false, true) => {
                "Each picture shows the latest tick, and ticks do not fall evenly on frames. Give scope.draw an alpha: the time left over, divided by a tick's length."
            }
            (false, false) => {
                "Each picture shows the latest tick, and ticks do not fall evenly on frames. Draw between the last two states."
            }
            (true, _) => {
                "The pictures are drawn between two ticks, but not at the right place. Alpha must be the time left over after the ticks, divided by a tick's length."
            }
        };
        fails(Check::Smooth, shown.hz(), what, (cause.into(), "alpha"))
    }

    fn why_the_wrong_speed(&self, shown: &Display, is_even: bool) -> Diagnosis {
        const CURE: &str = "Measure the time that has passed, and tick by that.";
        const MOST_TICKS_TRIED: u64 = 16;
        let seen = &shown.seen;
        if let Some(at) = seen.stopped_at {
            let cause =
                format!("The loop stops at {}, since it asks for no further frame.", moment(at));
            return (cause, "accumulator");
        }
        if seen.usual_tick(&MEASURED).is_some_and(|tick| seen.settings.tick_cost.mean() >= tick) {
            return (
                "A tick costs more time than it covers, so no loop could keep up.".into(),
                "spiral",
            );
        }
        let is_never_fast = self.0.iter().all(|own| own.figures.speed < 1.0 + SPEED_TOLERANCE);
        let right_from = self.0.iter().position(|own| !own.has_the_wrong_speed());
        let only_slow_displays_are_slow = right_from
            .is_some_and(|first| !self.0[first..].iter().any(Display::has_the_wrong_speed));
        if is_never_fast && only_slow_displays_are_slow {
            let cause = "On a slow display, a frame needs more ticks or more time than the loop lets it have. Raise the cap or the clamp.";
            return (cause.into(), "cap-too-low");
        }
        let always_has_ticks_a_picture =
            |ticks| self.0.iter().all(|own| own.has_ticks_a_picture(ticks));
        let cause = match seen.ticked_by {
            Some(Driver::Interval) if is_even => {
                "It trusts setInterval, whose delay is cut to whole milliseconds: 1000 / 60 becomes 16."
            }
            Some(Driver::Timeout) if is_even => {
                "It trusts setTimeout, whose delay is cut to whole milliseconds, and starts only after the frame's own work."
            }
            _ if is_even => "The ticks add up to another time than the clock has counted.",
            _ if always_has_ticks_a_picture(1) => {
                "It ticks once for each picture, however long that picture took."
            }
            _ if (2..=MOST_TICKS_TRIED).any(always_has_ticks_a_picture) => {
                "It runs the same number of ticks for every picture, however long that picture took."
            }
            _ => {
                "The time that is left over after a frame's ticks is thrown away, or counted twice."
            }
        };
        (format!("{cause} {CURE}"), "accumulator")
    }

    fn at(&self, hz: f64) -> &Display {
        let is_it = |display: &&Display| display.hz().total_cmp(&hz).is_eq();
        self.0.iter().find(is_it).expect("the loop is tried on that display")
    }

    /// The displays with the least and the most of something.
    fn extremes(&self, amount: impl Fn(&Display) -> f64) -> (&Display, &Display) {
        let mut sorted: Vec<&Display> = self.0.iter().collect();
        sorted.sort_by(|a, b| amount(a).total_cmp(&amount(b)));
        (sorted[0], sorted[sorted.len() - 1])
    }

    /// The failing display to speak of: a common one if that fails, or else the worst.
    fn most_telling(
        &self,
        fails: impl Fn(&Display) -> bool,
        badness: impl Fn(&Display) -> f64,
    ) -> Option<&Display> {
        [self.at(FAST_HZ), self.at(USUAL_HZ), self.extremes(badness).1]
            .into_iter()
            .find(|display| fails(display))
    }
}

fn why_fewer_pictures(display: &Display) -> Diagnosis {
    let settings = &display.seen.settings;
    let work = settings.render_cost.most + settings.gpu_cost.most + settings.tick_cost.most;
    if seconds(work) * display.hz() > 1.0 {
        let cause = "A frame's work takes longer than one refresh, so it waits for the one after. Make the frames cheaper, or let more of them queue.";
        return (cause.into(), "vsync");
    }
    let cause = "A limit on the frame rate skips each refresh that comes a little early, and the next one comes much too late. Draw on every refresh, or carry the time that is left over.";
    (cause.into(), "limiters")
}

fn holds(check: Check, hz: f64, text: String) -> Outcome {
    Outcome { check, trial: Trial::Display(hz), result: Ok(text) }
}

fn fails(check: Check, hz: f64, what: String, (cause, lesson): Diagnosis) -> Outcome {
    let finding = Finding { kind: check.name(), what, cause, lesson, at: MEASURED.start };
    Outcome { check, trial: Trial::Display(hz), result: Err(finding) }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", with_decimals(100.0 * share, 1))
}
