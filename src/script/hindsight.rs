//! Tells the time that a script has lost from the time that it has yet to make up.
//!
//! A run may end while its script is still catching up. The rest of that backlog is pending, and
//! not lost. Only the script knows how much it holds, so it is run again for longer.

use std::sync::Arc;

use super::{ScriptFrame, ScriptJob, ScriptLog};
use crate::sim::{Disturbance, Event};
use crate::units::{MINUTE, Nanos, SECOND};

/// Whether a script still gains on the clock is judged by a run's last two stretches of this length.
const STRETCH: Nanos = 5 * SECOND;
const LEAST_EXTRA: Nanos = 2 * STRETCH;
const MOST_EXTRA: Nanos = 5 * MINUTE;

/// Adds to the job's log what its script makes up after the end. `run` gives the log of any job.
pub(super) async fn look_past_the_end<Log: Future<Output = Arc<ScriptLog>>>(
    mut log: Arc<ScriptLog>,
    job: &ScriptJob,
    run: impl Fn(&ScriptJob) -> Log,
) -> Arc<ScriptLog> {
    let ends_behind = log.frames.last().is_some_and(|last| last.owed > last.period);
    if !goes_on(&log) || !ends_behind {
        return log;
    }
    let last = log.frames.len() - 1;
    let mut longer_job = without_events_after(log.frames[last].start, job);
    longer_job.duration = log.end.max(end_of_times_away(&longer_job)) + LEAST_EXTRA;
    let mut longer_log = run(&longer_job).await;
    if let Some(needed) = time_to_catch_up(&longer_log.frames) {
        // The pace was measured over a short time, so the script gets half as long again.
        longer_job.duration += (needed * 3 / 2 + LEAST_EXTRA).min(MOST_EXTRA);
        longer_log = run(&longer_job).await;
    }
    // A loop that never stops gaining on the clock is simply too fast, and holds no backlog.
    let has_settled = goes_on(&longer_log) && time_to_catch_up(&longer_log.frames).is_none();
    if let Some(frame) = longer_log.frames.get(last).filter(|_| has_settled) {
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

/// How long the script needs for all that it owes, at the pace at which it ends. `None` if it gains
/// no more than a tick in a stretch, as a loop that keeps time may.
fn time_to_catch_up(frames: &[ScriptFrame]) -> Option<Nanos> {
    let last = frames.last()?;
    let first_from = |time: Nanos| frames.partition_point(|frame| frame.start < time);
    let [first, middle] = [2, 1].map(|stretches| first_from(last.start - stretches * STRETCH));
    // A frame's `owed` stops falling once the script is ahead of the clock, so the lag is counted here.
    let mut covered = 0;
    let lag_after = |frame: &ScriptFrame| {
        covered += frame.ticks as Nanos * frame.period;
        frame.start - covered
    };
    let lags: Vec<Nanos> = frames[first..].iter().map(lag_after).collect();
    // The lag wavers from frame to frame, so the stretches are compared at their best moments.
    let (earlier, later) = lags.split_at(middle - first);
    let gained = earlier.iter().min()? - later.iter().min()?;
    let needed = last.owed.max(0) as f64 / gained as f64 * STRETCH as f64;
    (gained > last.period).then_some((needed as Nanos).min(MOST_EXTRA))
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
