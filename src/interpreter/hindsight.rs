//! Tells the time that a script has lost from the time that it has yet to make up.
//!
//! A run may end while its script is still catching up. The rest of that backlog is pending, and
//! not lost. Only the script knows how much it holds, so it is run again for longer.

use crate::script::{ScriptFrame, ScriptJob, ScriptLog};
use crate::sim::{TickDebt, USUALLY_COVERED};
use crate::units::{MINUTE, Nanos, SECOND};

/// How much longer the script is run, first to see if it catches up, and then to let it finish.
const EXTRA_TIMES: [Nanos; 2] = [10 * SECOND, 5 * MINUTE];
/// A script that has stalled or made up time so shortly before the end may have more to make up.
const LATELY: Nanos = 5 * SECOND;
/// What a steady loop owes goes up and down by at most so many ticks.
const STEADY_TICKS: Nanos = 2;

/// The job's log, in which each frame knows how much of its debt is made up later.
pub(super) fn log_of(job: &ScriptJob, run: impl Fn(&ScriptJob) -> ScriptLog) -> ScriptLog {
    let mut log = run(job);
    let mut owed = owed_after_each(&log.frames);
    if may_hold_a_backlog(&log, &owed) {
        let later = owed_in_a_longer_run(job, run);
        owed.extend(later.iter().skip(log.frames.len() - 1));
    }
    for (frame, amount) in log.frames.iter_mut().zip(TickDebt::made_up_later(owed)) {
        frame.made_up_later = amount;
    }
    log
}

fn owed_in_a_longer_run(job: &ScriptJob, run: impl Fn(&ScriptJob) -> ScriptLog) -> Vec<Nanos> {
    let mut owed = Vec::new();
    for extra in EXTRA_TIMES {
        let longer = run(&ScriptJob { duration: job.duration + extra, ..job.clone() });
        owed = owed_after_each(&longer.frames);
        let ends_in_a_stall = has_fallen_behind_within(0, &longer.frames, &owed);
        if !ends_in_a_stall && !is_catching_up(&longer.frames, &owed) {
            break;
        }
    }
    owed
}

fn owed_after_each(frames: &[ScriptFrame]) -> Vec<Nanos> {
    let mut last_start = 0;
    TickDebt::owed_after_each(frames.iter().map(|frame| {
        (frame.start - std::mem::replace(&mut last_start, frame.start), frame.as_logged())
    }))
}

fn may_hold_a_backlog(log: &ScriptLog, owed: &[Nanos]) -> bool {
    let goes_on = log.mistake.is_none() && log.stopped_at.is_none();
    let is_behind =
        is_catching_up(&log.frames, owed) || has_fallen_behind_within(LATELY, &log.frames, owed);
    goes_on && is_behind && !has_run_ahead(log)
}

fn is_catching_up(frames: &[ScriptFrame], owed: &[Nanos]) -> bool {
    let (Some(last), Some(&at_the_end)) = (frames.last(), owed.last()) else { return false };
    let lately = &owed[first_of_the_last(LATELY, frames)..];
    let has_fallen = |&earlier: &Nanos| earlier - at_the_end > STEADY_TICKS * last.period;
    at_the_end > last.period && lately.iter().any(has_fallen)
}

/// A stall shortly before the end leaves no time to show whether it is made up.
fn has_fallen_behind_within(time: Nanos, frames: &[ScriptFrame], owed: &[Nanos]) -> bool {
    let is_behind_after_a_stall = |place: usize| {
        let is_a_stall = frames[place].start - frames[place - 1].start > USUALLY_COVERED;
        is_a_stall && owed[owed.len() - 1] - owed[place - 1] > frames[place].period
    };
    (first_of_the_last(time, frames).max(1)..frames.len()).any(is_behind_after_a_stall)
}

/// A loop that is simply too fast gains on the clock too, though it holds no backlog.
fn has_run_ahead(log: &ScriptLog) -> bool {
    let mut simulated = 0;
    log.batches.iter().any(|batch| {
        simulated += batch.count as Nanos * batch.length;
        simulated - batch.at > STEADY_TICKS * batch.length
    })
}

/// The place of the first frame in that much time before the last frame.
fn first_of_the_last(time: Nanos, frames: &[ScriptFrame]) -> usize {
    let end = frames.last().map_or(0, |last| last.start);
    frames.partition_point(|frame| frame.start < end - time)
}
