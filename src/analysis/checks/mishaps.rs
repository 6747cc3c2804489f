//! The three checks that are judged on a run in which something goes wrong.

use std::ops::Range;

use super::displays::percent;
use super::observed::Observed;
use super::trial::{BACK_AT, MISHAP_AT};
use super::{Outcome, Trial};
use crate::analysis::Finding;
use crate::document::Check;
use crate::units::{Nanos, SECOND, counted, moment, readable};

const LONGEST_STAY: Nanos = SECOND;
const FIRST_SECOND_BACK: Range<Nanos> = BACK_AT..BACK_AT + SECOND;
const MOST_MADE_UP: Nanos = 3 * SECOND;
const AFTER_THE_JUMP: Range<Nanos> = 3 * SECOND..6 * SECOND;
const LEAST_SHARE_OF_SPEED: f64 = 0.9;

/// What went wrong, its likely cause, and when it can be seen.
type Failure = (String, String, Nanos);

pub(super) fn overload(trial: Trial, seen: &Observed) -> Outcome {
    let length = |stay: &Range<Nanos>| stay.end - stay.start;
    let longest = readable(seen.stays().map(|stay| length(&stay)).max().unwrap_or(0));
    let result = match seen.stays().find(|stay| length(stay) > LONGEST_STAY) {
        None => Ok(format!("When ticks get slow, no picture stays for more than {longest}.")),
        Some(first) => {
            let what = format!(
                "When ticks cost more time than they cover, one picture stays for {longest}."
            );
            let cause = format!(
                "Each frame owes more ticks than the last, and one ran {}. Let a frame run only a few ticks, and drop the rest.",
                counted(seen.most_ticks_in_a_frame, "tick")
            );
            Err((what, cause, first.start + LONGEST_STAY))
        }
    };
    outcome(Check::Overload, trial, "spiral", seen, result)
}

pub(super) fn away(seen: &Observed) -> Outcome {
    let moved = seen.simulated(&FIRST_SECOND_BACK);
    let longest_tick = seen.tick_lengths(&FIRST_SECOND_BACK).max().unwrap_or(0);
    let later = FIRST_SECOND_BACK.end..Nanos::MAX;
    let sentence =
        format!("After 30 s away, the next second moves the game on by {}.", moment(moved));
    let result = if moved > MOST_MADE_UP {
        let cause = if 2 * longest_tick > moved {
            format!(
                "It takes the time away as one tick of {}. Clamp the delta.",
                readable(longest_tick)
            )
        } else {
            "It runs the ticks that it has missed. Clamp the delta, or drop what the cap leaves over."
                .into()
        };
        Err((sentence, cause, FIRST_SECOND_BACK.end))
    } else if seen.simulated(&later) == 0 || seen.picture_count(&later) == 0 {
        let what = "After 30 s away, the game does not go on.";
        let cause = "Nothing starts the loop again when the player comes back.";
        Err((what.into(), cause.into(), FIRST_SECOND_BACK.end))
    } else {
        Ok(sentence)
    };
    outcome(Check::Away, Trial::Away, "stall", seen, result)
}

pub(super) fn clock(seen: &Observed, usual: &Observed) -> Outcome {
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
        Err((sentence, cause.into(), AFTER_THE_JUMP.start))
    };
    outcome(Check::Clock, Trial::Clock, "broken-clocks", seen, result)
}

/// A script that throws in the trial, or stops, fails its check whatever else was seen.
fn outcome(
    check: Check,
    trial: Trial,
    lesson: &'static str,
    seen: &Observed,
    mut result: Result<String, Failure>,
) -> Outcome {
    if let Some(mistake) = &seen.mistake {
        let what = format!("The script goes wrong in the run {}.", trial.describe());
        result = Err((what, mistake.to_string(), mistake.at.max(MISHAP_AT)));
    } else if let (Err((_, cause, _)), Some(at)) = (&mut result, seen.stopped_at) {
        *cause = format!("The loop stops at {}, since it asks for no further frame.", moment(at));
    }
    let finding =
        |(what, cause, at): Failure| Finding { kind: check.name(), what, cause, lesson, at };
    Outcome { check, trial, result: result.map_err(finding) }
}
