//! Works out which edit of the document a command stands for, at the playhead of the open session.

use super::{Command, CommandError, Session};
use crate::analysis::Protection;
use crate::document::Edit;
use crate::run::Run;
use crate::sim::policies::Overload;
use crate::sim::{Disturbance, Key, PolicyName, Setting, Settings, Value, limits};
use crate::units::{MILLISECOND, Nanos, time};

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

pub(super) fn edit_for(command: &Command, session: &Session) -> MaybeEdit {
    let run = session.run();
    let at = run.edit_time();
    let makes_frames_longer = matches!(
        command,
        Command::Spiral
            | Command::Disturb(Disturbance::Hitch { .. })
            | Command::Repeat(Disturbance::Hitch { .. }, Some(_))
    );
    if makes_frames_longer && run.machine().capture().is_some() {
        return Err(CommandError::FixedFrameTimes);
    }
    let edit = match *command {
        Command::Set(key, value) => return set(session, |_| vec![(key, value)]),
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
        _ => return Ok(None),
    };
    Ok(Some(edit))
}

/// What the Edit menu calls the command's edit after "Undo".
pub(super) fn label(command: &Command, edit: &Edit) -> String {
    match command {
        Command::UsePreset(_) => "machine preset".into(),
        Command::Spiral => "Spiral".into(),
        Command::Protect => "Protect".into(),
        _ => edit.label(),
    }
}

/// Gives the selected lane, or every lane, what `wanted` says for its present settings.
fn set(session: &Session, wanted: impl Fn(&Settings) -> Vec<Setting>) -> MaybeEdit {
    let run = session.run();
    let is_edited = |&lane: &usize| session.edits_all || lane == run.selected();
    let lanes = (0..run.tracks().len()).filter(is_edited);
    set_lanes(run, lanes.map(|lane| (lane, wanted(&run.settings_to_edit(lane)))).collect())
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
