//! The four checks that are judged on ordinary displays.

use super::display_run::{DisplayRun, SPEED_TOLERANCE, STEP_TOLERANCE};
use super::observed::Observed;
use super::trial::{DISPLAYS, FAST_HZ, MEASURED, USUAL_HZ};
use super::{CheckOutcome, DisplayFigures, Trial, causes, percent};
use crate::analysis::{Cause, Finding};
use crate::document::Check;
use crate::script::Mistake;
use crate::units::{readable, rounded, with_decimals};

const LEAST_SHARE_OF_PICTURES: f64 = 0.9;
const MOST_JUDDER_MS: f64 = 1.0;

/// A loop's runs on every display, from the slowest to the fastest.
pub(super) struct Displays(Vec<DisplayRun>);

impl Displays {
    /// `runs` has one entry for each of `DISPLAYS`.
    pub fn new(runs: Vec<Observed>) -> Self {
        Self(DISPLAYS.into_iter().zip(runs).map(|(hz, seen)| DisplayRun::new(hz, seen)).collect())
    }

    pub fn figures(&self) -> Vec<DisplayFigures> {
        self.0.iter().map(|display| display.figures).collect()
    }

    /// A script that leaves out its ticks or its draws on only some displays has a fault of timing.
    /// One that does so on all has a mistake.
    pub fn omission_on_all(&self) -> Option<&Mistake> {
        let is_on_all = self.0.iter().all(|display| display.seen.omission.is_some());
        self.usual().omission.as_ref().filter(|_| is_on_all)
    }

    /// The run that each mishap is compared with.
    pub fn usual(&self) -> &Observed {
        &self.at(USUAL_HZ).seen
    }

    pub fn speed(&self) -> CheckOutcome {
        let (slowest, fastest) = self.extremes(|display| display.figures.speed);
        let [least, most] = [slowest, fastest].map(|display| percent(display.figures.speed));
        let is_even = fastest.figures.speed - slowest.figures.speed <= SPEED_TOLERANCE / 2.0;
        let Some(shown) =
            self.most_telling(DisplayRun::has_the_wrong_speed, DisplayRun::speed_error)
        else {
            let range = if least == most { least } else { format!("{least} to {most}") };
            return holds(
                Check::Speed,
                FAST_HZ,
                format!("The game runs at {range} on every display."),
            );
        };
        let usual = self.at(USUAL_HZ);
        let shown =
            if usual.speed_error() > shown.speed_error() + SPEED_TOLERANCE { usual } else { shown };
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
        fails(Check::Speed, shown.hz(), what, causes::of_wrong_speed(&self.0, shown, is_even))
    }

    pub fn pictures(&self) -> CheckOutcome {
        if let Some(outcome) = self.without_pictures(Check::Pictures) {
            return outcome;
        }
        let fps = |display: &DisplayRun| display.figures.shown_fps;
        let pairs =
            self.0.iter().enumerate().flat_map(|(place, faster)| {
                self.0[..place].iter().map(move |slower| (slower, faster))
            });
        let share = |(slower, faster): &(&DisplayRun, &DisplayRun)| fps(faster) / fps(slower);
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
        fails(Check::Pictures, faster.hz(), what, causes::of_fewer_pictures(&self.0, faster))
    }

    pub fn step(&self) -> CheckOutcome {
        let lengths = || self.0.iter().flat_map(|display| display.seen.tick_lengths(&MEASURED));
        let (Some(shortest), Some(longest)) = (lengths().min(), lengths().max()) else {
            let what = "No tick runs after the first second.".into();
            return fails(
                Check::Step,
                USUAL_HZ,
                what,
                causes::of_standing_still(self.at(USUAL_HZ)),
            );
        };
        let (short, long) = self.extremes(|display| display.usual_tick() as f64);
        if longest - shortest <= STEP_TOLERANCE {
            let text = format!("Every tick is {} long.", readable(longest));
            return holds(Check::Step, DISPLAYS[0], text);
        }
        let [most, least] = [long, short].map(|display| readable(display.usual_tick()));
        let what = if most == least {
            format!("The ticks' lengths differ by up to {}.", readable(longest - shortest))
        } else {
            format!("A tick is {most} long at {} Hz, and {least} at {} Hz.", long.hz(), short.hz())
        };
        let cause = "Physics gives other results with other steps, so the game differs from one computer to the next. Save up the time, and spend it in ticks of one length.";
        fails(Check::Step, long.hz(), what, Cause::new(cause, "variable-step"))
    }

    pub fn smooth(&self) -> CheckOutcome {
        if let Some(outcome) = self.without_pictures(Check::Smooth) {
            return outcome;
        }
        let judder = |display: &DisplayRun| display.figures.judder_ms;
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
        fails(Check::Smooth, shown.hz(), what, causes::of_judder(shown, self.step().holds()))
    }

    /// A check on the pictures cannot hold where there are none.
    fn without_pictures(&self, check: Check) -> Option<CheckOutcome> {
        let shown =
            self.most_telling(DisplayRun::has_no_pictures, |own| f64::from(own.has_no_pictures()))?;
        let what = format!("A {} Hz display gets no picture after the first second.", shown.hz());
        Some(fails(check, shown.hz(), what, causes::of_standing_still(shown)))
    }

    fn at(&self, hz: f64) -> &DisplayRun {
        let is_it = |display: &&DisplayRun| display.hz().total_cmp(&hz).is_eq();
        self.0.iter().find(is_it).expect("the loop is tried on that display")
    }

    /// The displays with the least and the most of something.
    fn extremes(&self, amount: impl Fn(&DisplayRun) -> f64) -> (&DisplayRun, &DisplayRun) {
        let mut sorted: Vec<&DisplayRun> = self.0.iter().collect();
        sorted.sort_by(|a, b| amount(a).total_cmp(&amount(b)));
        (sorted[0], sorted[sorted.len() - 1])
    }

    /// The failing display to speak of: a common one if that fails, or else the worst.
    fn most_telling(
        &self,
        fails: impl Fn(&DisplayRun) -> bool,
        badness: impl Fn(&DisplayRun) -> f64,
    ) -> Option<&DisplayRun> {
        [self.at(FAST_HZ), self.at(USUAL_HZ), self.extremes(badness).1]
            .into_iter()
            .find(|display| fails(display))
    }
}

fn holds(check: Check, hz: f64, text: String) -> CheckOutcome {
    CheckOutcome { check, trial: Trial::Display(hz), result: Ok(text) }
}

fn fails(check: Check, hz: f64, what: String, cause: Cause) -> CheckOutcome {
    let finding = Finding { what, cause, at: MEASURED.start };
    CheckOutcome { check, trial: Trial::Display(hz), result: Err(finding) }
}
