//! The three checks that are judged on a run in which something goes wrong.

use std::ops::Range;

use super::observed::Observed;
use super::trial::{BACK_AT, MEASURED, MISHAP_AT};
use super::{CheckOutcome, Trial, causes, percent};
use crate::analysis::{Cause, Finding};
use crate::document::Check;
use crate::units::{MICROSECOND, Nanos, SECOND, counted, moment, readable, seconds};

const LONGEST_STAY: Nanos = SECOND;
const FIRST_SECOND_BACK: Range<Nanos> = BACK_AT..BACK_AT + SECOND;
const MOST_MADE_UP: Nanos = 3 * SECOND;
/// A tick's length is rounded to the nanosecond, so 180 ticks of a sixtieth are a little over 3 s.
const ROUNDING: Nanos = 10 * MICROSECOND;
/// The rest of the run, after the first second back.
const SETTLED: Range<Nanos> = FIRST_SECOND_BACK.end..BACK_AT + 4 * SECOND;
const AFTER_THE_JUMP: Range<Nanos> = 3 * SECOND..6 * SECOND;
const LEAST_SHARE_OF_SPEED: f64 = 0.9;

pub(super) fn overload(trial: Trial, seen: &Observed, usual: &Observed) -> CheckOutcome {
    const LESSON: &str = "spiral";
    let length = |stay: &Range<Nanos>| stay.end - stay.start;
    let longest = readable(seen.stays().map(|stay| length(&stay)).max().unwrap_or(0));
    let result = match seen.stays().find(|stay| length(stay) > LONGEST_STAY) {
        None => Ok(format!("When ticks get slow, no picture stays for more than {longest}.")),
        Some(first) => {
            let what = format!(
                "When ticks cost more time than they cover, one picture stays for {longest}."
            );
            let cause = if seen.most_ticks_in_a_frame > usual.most_ticks_in_a_frame.max(1) {
                format!(
                    "A slow frame leaves the next with more ticks to run, and one ran {}. Let a frame run only a few ticks, and drop the rest.",
                    counted(seen.most_ticks_in_a_frame, "tick")
                )
            } else {
                "Even an ordinary frame of this loop covers too much time. Draw more often, with shorter ticks.".into()
            };
            Err(Finding { what, cause: Cause::new(cause, LESSON), at: first.start + LONGEST_STAY })
        }
    };
    outcome(Check::Overload, trial, LESSON, seen, result)
}

pub(super) fn away(seen: &Observed, usual: &Observed) -> CheckOutcome {
    const LESSON: &str = "stall";
    /// With so few ticks or pictures in ten seconds, the next may come after the run has ended.
    const TOO_FEW_TO_COME_SOON: u64 = 3;
    let moved = seen.simulated(&FIRST_SECOND_BACK);
    let longest_tick = seen.tick_lengths(&FIRST_SECOND_BACK).max().unwrap_or(0);
    let later = FIRST_SECOND_BACK.end..Nanos::MAX;
    let sentence =
        format!("After 30 s away, the next second moves the game on by {}.", moment(moved));
    let finding = |what: String, cause: Cause| Finding { what, cause, at: FIRST_SECOND_BACK.end };
    let result = if moved > MOST_MADE_UP + ROUNDING {
        let cause = if usual.speed(&MEASURED) > seconds(MOST_MADE_UP) {
            Cause::new(
                "It is too fast in every other second too, so mend its speed.",
                "accumulator",
            )
        } else if 2 * longest_tick > moved {
            let length = readable(longest_tick);
            let text = format!("It takes the time away as one tick of {length}. Clamp the delta.");
            Cause::new(text, LESSON)
        } else if seen.is_a_page() && races(seen, usual) {
            let text = "If it runs the ticks that it has missed, clamp the delta, or drop what the cap leaves over. If it has started a second loop, cancel the first.";
            Cause::new(text, LESSON)
        } else {
            let text = "It runs the ticks that it has missed. Clamp the delta, or drop what the cap leaves over.";
            Cause::new(text, LESSON)
        };
        Err(finding(sentence, cause))
    } else if seen.simulated(&later) == 0 || seen.picture_count(&later) == 0 {
        let in_ten_seconds = usual.tick_count(&MEASURED).min(usual.picture_count(&MEASURED));
        let cause = if in_ten_seconds <= TOO_FEW_TO_COME_SOON {
            "It stands still for seconds on a 60 Hz display even if nobody leaves, so mend that first."
        } else {
            "Nothing sets the game going again when the player comes back."
        };
        let what = "After 30 s away, the game does not go on.";
        Err(finding(what.into(), Cause::new(cause, LESSON)))
    } else {
        Ok(sentence + &still_racing(seen, usual).unwrap_or_default())
    };
    outcome(Check::Away, Trial::Away, LESSON, seen, result)
}

/// The check allows a fast first second. This sentence is for a game that stays fast after it.
fn still_racing(seen: &Observed, usual: &Observed) -> Option<String> {
    races(seen, usual).then(|| {
        format!(
            " That is within the limit, but the game then goes on at {} speed. It may be making up the time away, or have started a second loop.",
            percent(seen.speed(&SETTLED))
        )
    })
}

fn races(seen: &Observed, usual: &Observed) -> bool {
    seen.speed(&SETTLED) > 1.05 * usual.speed(&MEASURED)
}

pub(super) fn clock(seen: &Observed, usual: &Observed) -> CheckOutcome {
    const LESSON: &str = "broken-clocks";
    let [after, usually] = [seen, usual].map(|run| run.simulated(&AFTER_THE_JUMP) as f64);
    let share = if usually > 0.0 { after / usually } else { 1.0 };
    let sentence = format!(
        "After the clock is set back an hour, the game runs at {} of its usual speed.",
        percent(share)
    );
    let result = if share >= LEAST_SHARE_OF_SPEED {
        Ok(sentence)
    } else {
        let cause = "It waits for Date to catch up. Read performance.now(), which never goes back.";
        Err(Finding { what: sentence, cause: Cause::new(cause, LESSON), at: AFTER_THE_JUMP.start })
    };
    outcome(Check::Clock, Trial::Clock, LESSON, seen, result)
}

/// A script that throws in the trial, or stops, fails its check whatever else was seen.
fn outcome(
    check: Check,
    trial: Trial,
    lesson: &'static str,
    seen: &Observed,
    mut result: Result<String, Finding>,
) -> CheckOutcome {
    if let Some(mistake) = &seen.mistake {
        let what = format!("The script goes wrong in the run {}.", trial.describe());
        let cause = Cause::new(mistake.to_string(), lesson);
        result = Err(Finding { what, cause, at: mistake.at.max(MISHAP_AT) });
    } else if let (Err(finding), Some(at)) = (&mut result, seen.stopped_at) {
        finding.cause.text = causes::stop_in_words(at);
    }
    CheckOutcome { check, trial, result }
}
