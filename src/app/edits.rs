//! Works out which edit of the document a command stands for, at the playhead of the open session.

use super::{Command, CommandError, Session};
use crate::analysis::Protection;
use crate::document::Edit;
use crate::run::Run;
use crate::sim::policies::Overload;
use crate::sim::{Disturbance, Key, PolicyName, Setting, Settings, Value, limits};
use crate::units::{MILLISECOND, Nanos, SECOND, time};

/// A tick costs one and a half periods, so each frame is half as long again as the last.
const SPIRAL: [Setting; 5] = [
    (Key::TickHz, Value::Number(60.0)),
    (Key::MaxTicks, Value::None),
    (Key::MaxDelta, Value::None),
    (Key::TickCost, Value::Time(25 * MILLISECOND)),
    (Key::TimeScale, Value::Number(1.0)),
];

/// `None` for a command that is no edit, or that would change nothing.
type MaybeEdit = Result<Option<Edit>, CommandError>;

/// A run that is made longer for a stall or a spiral goes on for so long after it.
const TIME_TO_WATCH: Nanos = 5 * SECOND;

pub(super) fn edit_for(command: &Command, session: &Session) -> MaybeEdit {
    let Some(edit) = plain_edit_for(command, session)? else { return Ok(None) };
    // A setting in an exercise starts the run again anyway, and homework keeps its duration.
    let is_a_stall_in_a_step = session.lesson().is_some() && matches!(edit, Edit::Disturb { .. });
    if session.setup().is_an_exercise() && !is_a_stall_in_a_step {
        return Ok(Some(edit));
    }
    Ok(Some(match duration_to_see(command, session.run()) {
        Some(duration) => Edit::AtTheEnd { duration, edit: Box::new(edit) },
        None => edit,
    }))
}

/// The duration that a modelled run needs, if it would end before the command had been seen to act.
fn duration_to_see(command: &Command, run: &Run) -> Option<Nanos> {
    let takes = match *command {
        Command::Disturb(Disturbance::Hitch { length } | Disturbance::Outage { length }) => {
            length.clamp(0, limits::SPAN)
        }
        Command::Disturb(Disturbance::Work { .. })
        | Command::Spiral
        | Command::Protect
        | Command::Recover => 0,
        _ => return None,
    };
    let over_at = run.edit_time() + takes;
    let next_frame = run.selected_track().runner().lane().record().end;
    let is_too_late = run.is_over() || over_at.max(next_frame) >= run.scenario().duration;
    let duration = (over_at.max(next_frame) + TIME_TO_WATCH) / SECOND * SECOND;
    (run.machine().is_modelled() && is_too_late).then_some(duration.min(limits::SPAN))
}

fn plain_edit_for(command: &Command, session: &Session) -> MaybeEdit {
    let run = session.run();
    let at = run.edit_time();
    let makes_frames_longer = matches!(
        command,
        Command::Spiral
            | Command::Disturb(Disturbance::Hitch { .. })
            | Command::Place(Disturbance::Hitch { .. }, _)
            | Command::Repeat(Disturbance::Hitch { .. }, Some(_))
    );
    if makes_frames_longer && run.machine().capture().is_some() {
        return Err(CommandError::FixedFrameTimes);
    }
    let edit = match *command {
        Command::Set(key, value) if holds_from_the_start(key, session) => {
            Edit::Revise { at, lanes: edited_lanes(session).collect(), setting: (key, value) }
        }
        Command::Set(key, value) => return set(session, |_| vec![(key, value)]),
        Command::Revise(key, value) if session.can_edit_the_past() => {
            Edit::Revise { at, lanes: edited_lanes(session).collect(), setting: (key, value) }
        }
        Command::Revise(key, value) => return set(session, |_| vec![(key, value)]),
        Command::Place(..) | Command::Reschedule(..) if !session.can_edit_the_past() => {
            return Err(CommandError::FixedPast);
        }
        Command::Place(what, at) => Edit::Place { at, what },
        Command::Reschedule(ref timed, start) => Edit::Reschedule(timed.clone(), start),
        Command::Recover => return set_lanes(run, session.setup().calm.ways_back(run)),
        Command::UsePreset(preset) => return set(session, |_| preset.settings().collect()),
        Command::Spiral => return set(session, spiral),
        Command::Protect => return set_lanes(run, Protection::of(run).lanes),
        Command::ShowSolution => return set_lanes(run, solution(session).into_iter().collect()),
        Command::Stretch(frame, length) => return stretch(run, frame, length),
        Command::DiscardPending if session.edits_all => Edit::DiscardPending { at, lane: None },
        Command::DiscardPending => Edit::DiscardPending { at, lane: Some(run.selected()) },
        Command::Disturb(what) => Edit::Disturb { at, what },
        Command::Repeat(what, every) => Edit::Repeat { at, what, every },
        Command::UseMode(mode) => Edit::UseMode(mode),
        Command::SetScene(scene) => Edit::SetScene(scene),
        Command::AddLane(original, ref settings) if settings.is_empty() => {
            Edit::AddLane(original, rule_to_compare_with(run, original))
        }
        Command::AddLane(original, ref settings) => Edit::AddLane(original, settings.clone()),
        Command::RemoveLane(lane) => Edit::RemoveLane(lane),
        Command::RenameLane(lane, ref name) => Edit::RenameLane(lane, name.clone()),
        Command::SetDuration(duration) => Edit::SetDuration(duration),
        Command::SetScript(lane, ref source) => Edit::SetScript(lane, source.clone()),
        _ => return Ok(None),
    };
    Ok(Some(edit))
}

/// A client cannot change such a key as it runs, so its slider runs the past again.
fn holds_from_the_start(key: Key, session: &Session) -> bool {
    session.run().scenario().has_a_network()
        && key.is_for_a_clients_whole_run()
        && session.can_edit_the_past()
}

/// What the Edit menu calls the command's edit after "Undo".
pub(super) fn label(command: &Command, edit: &Edit) -> String {
    match command {
        Command::UsePreset(_) => "machine preset".into(),
        Command::Spiral => "Spiral".into(),
        Command::Protect => "Protect".into(),
        Command::Recover => "Back to normal".into(),
        _ => edit.label(),
    }
}

/// Gives the selected lane, or every lane, what `wanted` says for its present settings.
fn set(session: &Session, wanted: impl Fn(&Settings) -> Vec<Setting>) -> MaybeEdit {
    let run = session.run();
    let lanes = edited_lanes(session).map(|lane| (lane, wanted(&run.settings_to_edit(lane))));
    set_lanes(run, lanes.collect())
}

fn edited_lanes(session: &Session) -> impl Iterator<Item = usize> {
    let run = session.run();
    (0..run.tracks().len()).filter(|&lane| session.edits_all || lane == run.selected())
}

fn set_lanes(run: &Run, wanted: Vec<(usize, Vec<Setting>)>) -> MaybeEdit {
    let mut lanes = Vec::new();
    for (lane, settings) in wanted {
        Edit::check_settings(&settings)?;
        let differences = run.settings_to_edit(lane).differences(settings);
        if !differences.is_empty() {
            lanes.push((lane, differences));
        }
    }
    Ok(if lanes.is_empty() { None } else { Some(Edit::Set { at: run.edit_time(), lanes }) })
}

fn spiral(settings: &Settings) -> Vec<Setting> {
    // A client keeps its server's tick rate.
    if settings.is_a_client {
        let cost = Value::Time(settings.period() * 3 / 2);
        return vec![(Key::MaxTicks, Value::None), (Key::TickCost, cost)];
    }
    let mut wanted = SPIRAL.to_vec();
    if settings.policy.spec().overload == Overload::OneTickAFrame {
        wanted.insert(0, (Key::Policy, Value::Word(PolicyName::CatchUp.name())));
    }
    wanted
}

/// The lane of the step's task, and the settings that solve it.
fn solution(session: &Session) -> Option<(usize, Vec<Setting>)> {
    let step = session.lesson()?.step();
    Some((step.select, step.task.as_ref()?.solution.clone()))
}

fn stretch(run: &Run, frame: u64, length: Nanos) -> MaybeEdit {
    if !run.machine().is_modelled() {
        return Err(CommandError::FixedPast);
    }
    let trace = run.selected_track().trace();
    let Some(record) = trace.get(frame) else { return Ok(None) };
    let after = trace.get(frame - 1).map_or(-1, |before| before.start);
    let own_work = record.spent.total() - record.spent.hitch;
    let length = length.saturating_sub(own_work).max(0);
    Ok(Some(Edit::Stretch { after, at: record.start, length }))
}

/// A copy of a game's own log would tell nothing, so it gets a rule, at the game's tick rate.
fn rule_to_compare_with(run: &Run, original: usize) -> Vec<Setting> {
    let lane = run.tracks().get(original).map(|track| track.head().lane());
    let Some(lane) = lane.filter(|lane| lane.settings().policy.spec().is_logged) else {
        return Vec::new();
    };
    let rate = time::rate_of(lane.record().period)
        .clamp(*limits::TICK_RATES.start(), *limits::TICK_RATES.end());
    vec![(Key::Policy, Value::Word(PolicyName::CatchUp.name())), (Key::TickHz, Value::Number(rate))]
}
