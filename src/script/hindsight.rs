//! Tells the time that a script has lost from the time that it has yet to make up.
//!
//! A run may end while its script is still catching up. The rest of that backlog is pending, and
//! not lost. Only the script knows how much it holds, so it is run again for longer.

use std::sync::Arc;

use super::{ScriptFrame, ScriptJob, ScriptLog};
use crate::sim::{Disturbance, Event, USUALLY_COVERED};
use crate::units::{MINUTE, Nanos, SECOND};

/// A script is judged by so much of the end of a run.
const ENDING: Nanos = 5 * SECOND;
/// A longer run has time for the script to settle, and then for an ending in which to see that.
const LEAST_EXTRA: Nanos = 2 * ENDING;
const MOST_EXTRA: Nanos = 5 * MINUTE;

/// Adds to the job's log what its script makes up after the end. `run` gives the log of any job.
pub(super) async fn add<Log: Future<Output = Arc<ScriptLog>>>(
    mut log: Arc<ScriptLog>,
    job: &ScriptJob,
    run: impl Fn(&ScriptJob) -> Log,
) -> Arc<ScriptLog> {
    if !goes_on(&log) || !may_hold_a_backlog(&log.frames) {
        return log;
    }
    let last = log.frames.len() - 1;
    let mut calm = without_events_after(log.frames[last].start, job);
    calm.duration = log.end.max(end_of_times_away(&calm)) + LEAST_EXTRA;
    let mut longer = run(&calm).await;
    if let Some(needed) = time_to_catch_up(&longer.frames) {
        calm.duration += (needed + LEAST_EXTRA).min(MOST_EXTRA);
        longer = run(&calm).await;
    }
    // A loop that never stops gaining on the clock is simply too fast, and holds no backlog.
    let has_settled = goes_on(&longer) && time_to_catch_up(&longer.frames).is_none();
    if let Some(frame) = longer.frames.get(last).filter(|_| has_settled) {
        let least_owed = frame.owed - frame.made_up_later;
        for frame in &mut Arc::make_mut(&mut log).frames {
            frame.made_up_later = frame.made_up_later.max(frame.owed - least_owed);
        }
    }
    log
}

fn goes_on(log: &ScriptLog) -> bool {
    log.mistake.is_none() && log.stopped_at.is_none()
}

/// Whether the script ends in debt, and has just been making up time or has just stalled.
fn may_hold_a_backlog(frames: &[ScriptFrame]) -> bool {
    let ending = ending_of(frames);
    let Some(last) = ending.last() else { return false };
    let has_made_up_time = ending.iter().any(|frame| frame.owed - last.owed > 2 * last.period);
    let has_stalled = ending.windows(2).any(|pair| {
        pair[1].start - pair[0].start > USUALLY_COVERED && last.owed - pair[0].owed > last.period
    });
    last.owed > last.period && (has_made_up_time || has_stalled)
}

/// How long the script needs for all that it owes, at the pace of its ending. `None` if it no
/// longer gains on the clock.
fn time_to_catch_up(frames: &[ScriptFrame]) -> Option<Nanos> {
    let (first, rest) = ending_of(frames).split_first()?;
    let last = rest.last()?;
    let covered = || rest.iter().map(|frame| frame.ticks as Nanos * frame.period);
    let passed = last.start - first.start;
    let gained = covered().sum::<Nanos>() - passed;
    // Even a loop that keeps time may be a frame's ticks further on at one moment than at another.
    let wavering = covered().max()? + last.period;
    let needed = last.owed.max(0) as f64 / gained as f64 * passed as f64;
    (gained > wavering).then_some((needed as Nanos).min(MOST_EXTRA))
}

/// The frames of the ending, and the one before them.
fn ending_of(frames: &[ScriptFrame]) -> &[ScriptFrame] {
    let end = frames.last().map_or(0, |last| last.start);
    let first = frames.partition_point(|frame| frame.start < end - ENDING);
    &frames[first.saturating_sub(1)..]
}

/// What the scenario has in store for after its end must not change the run's figures.
fn without_events_after(end: Nanos, job: &ScriptJob) -> ScriptJob {
    let cut = |event: &Event| Some(Event { when: event.when.up_to(end)?, ..*event });
    ScriptJob {
        changes: job.changes.iter().filter(|(at, _)| *at <= end).copied().collect(),
        events: job.events.iter().filter_map(cut).collect(),
        ..job.clone()
    }
}

/// A time by which the player is back for good, in a job whose events do not repeat for ever.
fn end_of_times_away(job: &ScriptJob) -> Nanos {
    let end = |&Event { what, when }: &Event| match what {
        Disturbance::Away { length } => when.until.unwrap_or(when.at) + length,
        _ => 0,
    };
    job.events.iter().map(end).max().unwrap_or(0)
}
