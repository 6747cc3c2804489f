//! One thing that the user did to a scenario.

use super::schedule_edits::{repeat, reschedule_from_start, revise, set, set_from_start, stretch};
use super::{BODIES, DURATIONS, InvalidScenario, LaneSpec, Removed, Scenario};
use crate::machine::Mode;
use crate::script::ScriptSource;
use crate::sim::{Change, Disturbance, Event, Key, Kind, Setting, Timed, Value, When, limits};
use crate::units::{Nanos, readable};
use crate::world::SceneSpec;

#[derive(Debug, Clone)]
pub enum Edit {
    /// New settings for some lanes, from `at` on.
    Set { at: Nanos, lanes: Vec<(usize, Vec<Setting>)> },
    /// A new value for the one that each of these lanes has at `at`, from when it got that one.
    Revise { at: Nanos, lanes: Vec<usize>, setting: Setting },
    /// `None` is every lane.
    DiscardPending { at: Nanos, lane: Option<usize> },
    /// A hitch, a burst of jobs or a press, which happens once.
    Disturb { at: Nanos, what: Disturbance },
    /// The same, at a time that the user has chosen for it, so that a restart keeps it.
    Place { at: Nanos, what: Disturbance },
    /// Moves something so that it first happens at that time, or with `None` removes it.
    Reschedule(Timed, Option<Nanos>),
    /// An edit at the end of a run, with a longer duration in which it can take effect.
    AtTheEnd { duration: Nanos, edit: Box<Edit> },
    /// From `at` on, a hitch or a burst of jobs comes at this interval, or stops coming.
    Repeat { at: Nanos, what: Disturbance, every: Option<Nanos> },
    /// The frame that starts at `at`, after one that started at `after`, gets one hitch of this
    /// length in place of any single ones. Zero leaves it none.
    Stretch { after: Nanos, at: Nanos, length: Nanos },
    /// An empty name gives the lane its policy's name again.
    RenameLane(usize, String),
    /// A new script for a lane that has one. It holds from the start.
    SetScript(usize, ScriptSource),
    /// Steps that would end after the run are removed.
    SetDuration(Nanos),

    /// A run cannot go on through this edit, or through those below.
    UseMode(Mode),
    /// A capture is no part of the scenario, so this only restarts it.
    UseCapture,
    /// Steps and expectations about figures that the scene lacks are removed.
    SetScene(SceneSpec),
    /// A copy of a lane, with these settings changed.
    AddLane(usize, Vec<Setting>),
    /// Steps and expectations about the lane go with it.
    RemoveLane(usize),
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("{} must be {}, not {}", .0.name(), .0.spec().kind, .1)]
    BadValue(Key, Value),
    #[error("a hitch must be above zero and at most {}", readable(*.0))]
    BadHitch(Nanos),
    #[error("a burst is 1 to 1,000,000 jobs of at most 3 s each")]
    BadBurst,
    #[error("an interval must be above zero, and at most a day")]
    BadInterval,
    #[error("the duration must be {DURATIONS}")]
    BadDuration,
    #[error("the number of bodies must be {BODIES}")]
    TooManyBodies,
    #[error("there is room for {} lanes; remove one first", limits::LANES)]
    TooManyLanes,
    #[error("that is no longer in the scenario")]
    NotScheduled,
    #[error("that time is outside the run")]
    OutsideTheRun,
    #[error("that lane is gone")]
    NoSuchLane,
    #[error("that lane has no script")]
    NoScript,
    #[error("a script runs only on the model machine, and cannot replay a capture")]
    ScriptOnACapture,
    #[error("[network] runs only on the model machine, and cannot replay a capture")]
    NetworkOnACapture,
    #[error("an outage lasts from {} to a day", readable(limits::SHORTEST_OUTAGE))]
    BadOutage,
    #[error("the last lane cannot be removed")]
    LastLane,
    #[error("this homework lets you change only {0}")]
    NotEditable(String),
    #[error(transparent)]
    Invalid(#[from] InvalidScenario),
    /// The same edit goes through once the user has agreed to this.
    #[error("that would also remove {0}")]
    WouldRemove(Removed),
}

impl Edit {
    pub fn needs_restart(&self) -> bool {
        use Edit::{AddLane, RemoveLane, SetScene, UseCapture, UseMode};
        matches!(self, UseMode(_) | UseCapture | SetScene(_) | AddLane(..) | RemoveLane(_))
    }

    /// What it is called after "Undo".
    pub fn label(&self) -> String {
        let label = match self {
            Self::Set { lanes, .. } => match lanes.first().map(|(_, settings)| &settings[..]) {
                Some([(key, _)]) => return key.noun(),
                _ => "settings",
            },
            Self::Revise { setting: (key, _), .. } => return key.noun(),
            Self::AtTheEnd { edit, .. } => return edit.label(),
            Self::Place { .. } => "adding a mark",
            Self::Reschedule(_, Some(_)) => "moving a mark",
            Self::Reschedule(_, None) => "deleting a mark",
            Self::DiscardPending { .. } => "discarding",
            Self::Disturb { what: Disturbance::Hitch { .. }, .. } => "stall",
            Self::Disturb { what: Disturbance::Work { .. }, .. } => "burst of jobs",
            Self::Disturb { what: Disturbance::Press, .. } => "key press",
            Self::Disturb { what: Disturbance::ClockJump { .. }, .. } => "clock jump",
            Self::Disturb { what: Disturbance::Away { .. }, .. } => "time away",
            Self::Disturb { what: Disturbance::Outage { .. }, .. } => "outage",
            Self::Repeat { what: Disturbance::Hitch { .. }, .. } => "repeating hitches",
            Self::Repeat { what: Disturbance::Outage { .. }, .. } => "repeating outages",
            Self::Repeat { .. } => "repeating bursts",
            Self::Stretch { .. } => "frame's length",
            Self::RenameLane(..) => "lane name",
            Self::SetScript(..) => "change of script",
            Self::SetDuration(_) => "duration",
            Self::UseMode(_) => "change of machine",
            Self::UseCapture => "choice of capture",
            Self::SetScene(_) => "change of scene",
            Self::AddLane(..) => "adding a lane",
            Self::RemoveLane(_) => "removing a lane",
        };
        label.into()
    }

    /// Refuses what could not be applied, or could not be written to a file.
    pub(super) fn check(&self, scenario: &Scenario) -> Result<(), EditError> {
        self.check_editable(scenario)?;
        let lanes = scenario.lanes.len();
        match *self {
            Self::Repeat { every: Some(every), .. } if !(1..=limits::SPAN).contains(&every) => {
                Err(EditError::BadInterval)
            }
            Self::Place { at, .. } | Self::Reschedule(_, Some(at))
                if !(0..=limits::SPAN).contains(&at) =>
            {
                Err(EditError::OutsideTheRun)
            }
            Self::Disturb { what, .. }
            | Self::Place { what, .. }
            | Self::Repeat { every: Some(_), what, .. } => check_disturbance(what, scenario.mode),
            Self::Revise { setting, .. } => Self::check_settings(&[setting]),
            Self::Reschedule(ref timed, _) if !timed.is_in(&scenario.schedule) => {
                Err(EditError::NotScheduled)
            }
            Self::AtTheEnd { ref edit, .. } => edit.check(scenario),
            Self::Stretch { length, .. } if length != 0 => {
                check_disturbance(Disturbance::Hitch { length }, scenario.mode)
            }
            Self::SetDuration(duration) if !DURATIONS.contains(Value::Time(duration)) => {
                Err(EditError::BadDuration)
            }
            Self::SetScene(scene) if scene.bodies > limits::BODIES => Err(EditError::TooManyBodies),
            Self::RenameLane(lane, _) | Self::AddLane(lane, _) | Self::RemoveLane(lane)
                if lane >= lanes =>
            {
                Err(EditError::NoSuchLane)
            }
            Self::SetScript(lane, _)
                if scenario.lanes.get(lane).is_none_or(|own| own.script.is_none()) =>
            {
                Err(EditError::NoScript)
            }
            Self::UseCapture if scenario.has_scripts() => Err(EditError::ScriptOnACapture),
            Self::UseCapture if scenario.has_a_network() => Err(EditError::NetworkOnACapture),
            Self::AddLane(..) if lanes == limits::LANES => Err(EditError::TooManyLanes),
            Self::AddLane(_, ref settings) => Self::check_settings(settings),
            Self::RemoveLane(_) if lanes == 1 => Err(EditError::LastLane),
            _ => Ok(()),
        }
    }

    /// Homework takes nothing but new values for the keys that it names.
    fn check_editable(&self, scenario: &Scenario) -> Result<(), EditError> {
        let editable = &scenario.editable;
        let is_allowed = match self {
            _ if !scenario.is_homework() => true,
            Self::SetScript(..) => scenario.is_script_editable,
            Self::Set { lanes, .. } => {
                let mut settings = lanes.iter().flat_map(|(_, settings)| settings);
                // Switching vsync off raises a render cost that is too small for that.
                let is_least_render = |key: Key, value: Value| {
                    let least = value.cost().map(|cost| cost.least);
                    key == Key::RenderCost && least == Some(limits::LEAST_RENDER_COST_UNSYNCED)
                };
                settings.all(|&(key, value)| editable.contains(&key) || is_least_render(key, value))
            }
            _ => false,
        };
        if is_allowed {
            return Ok(());
        }
        Err(EditError::NotEditable(scenario.editable_names().join(", ")))
    }

    pub fn check_settings(settings: &[Setting]) -> Result<(), EditError> {
        match settings.iter().find(|&&(key, value)| !key.accepts(value)) {
            Some(&(key, value)) => Err(EditError::BadValue(key, value)),
            None => Ok(()),
        }
    }

    /// Applies it to the run in which it was made.
    pub(super) fn apply(&self, scenario: &mut Scenario) -> Removed {
        match *self {
            Self::Set { at, ref lanes } => {
                for (lane, settings) in lanes {
                    set(scenario, at, *lane, settings);
                }
            }
            Self::DiscardPending { at, lane } => {
                let change = Change { discard_pending: true, ..Change::new(at, lane, Vec::new()) };
                scenario.schedule.add_change(change);
            }
            Self::Revise { at, ref lanes, setting } => {
                for &lane in lanes {
                    revise(scenario, at, lane, setting);
                }
            }
            Self::Disturb { at, what } | Self::Place { at, what } => {
                scenario.schedule.events.push(Event { what, when: When::once(at) });
            }
            Self::Reschedule(ref timed, start) => timed.reschedule(&mut scenario.schedule, start),
            Self::AtTheEnd { duration, ref edit } => {
                scenario.duration = duration;
                return edit.apply(scenario);
            }
            Self::Repeat { at, what, every } => repeat(&mut scenario.schedule, at, what, every),
            Self::Stretch { after, at, length } => {
                stretch(&mut scenario.schedule, after, at, length);
            }
            Self::RenameLane(lane, ref name) => rename(scenario, lane, name),
            Self::SetScript(lane, ref source) => scenario.lanes[lane].script = Some(source.clone()),
            Self::SetDuration(duration) => return scenario.set_duration(duration),
            Self::UseMode(mode) => scenario.mode = mode,
            Self::UseCapture => {}
            Self::SetScene(scene) => return scenario.set_scene(scene),
            Self::AddLane(original, ref settings) => add_lane(scenario, original, settings),
            Self::RemoveLane(lane) => return scenario.remove_lane(lane),
        }
        Removed::default()
    }

    /// Applies it to a later run: settings and repeats hold from the start, and what happened only
    /// once does not happen again.
    pub(super) fn apply_from_start(&self, scenario: &mut Scenario) -> Removed {
        match *self {
            Self::Reschedule(ref timed, start) => reschedule_from_start(scenario, timed, start),
            Self::AtTheEnd { duration, ref edit } => {
                scenario.duration = duration;
                return edit.apply_from_start(scenario);
            }
            Self::Set { at, ref lanes } => {
                for (lane, settings) in lanes {
                    set_from_start(scenario, at, *lane, settings);
                }
            }
            Self::Repeat { at, what, every } => {
                let since = scenario.schedule.last_end_of_repeats(what, at).unwrap_or(0);
                repeat(&mut scenario.schedule, since, what, every);
            }
            Self::DiscardPending { .. } | Self::Disturb { .. } | Self::Stretch { .. } => {}
            _ => return self.apply(scenario),
        }
        Removed::default()
    }
}

fn check_disturbance(what: Disturbance, mode: Mode) -> Result<(), EditError> {
    match what {
        Disturbance::Hitch { length } | Disturbance::Away { length }
            if !(1..=mode.longest_hitch()).contains(&length) =>
        {
            Err(EditError::BadHitch(mode.longest_hitch()))
        }
        Disturbance::Outage { length }
            if !(limits::SHORTEST_OUTAGE..=limits::SPAN).contains(&length) =>
        {
            Err(EditError::BadOutage)
        }
        Disturbance::Work { jobs, cost }
            if !(1..=limits::JOBS_WAITING).contains(&jobs) || !Kind::Cost.contains(cost.into()) =>
        {
            Err(EditError::BadBurst)
        }
        _ => Ok(()),
    }
}

fn rename(scenario: &mut Scenario, lane: usize, typed: &str) {
    let mut name = typed.replace(char::is_control, " ");
    if !scenario.steps.is_empty() {
        // A step's text holds lanes' names between braces.
        name = name.replace(['{', '}'], "");
    }
    let name: String = name.trim().chars().take(limits::NAME).collect();
    scenario.lanes[lane].name = if name.is_empty() { None } else { Some(name) };
}

fn add_lane(scenario: &mut Scenario, original: usize, settings: &[Setting]) {
    let added = scenario.lanes.len();
    scenario.lanes.push(LaneSpec { name: None, ..scenario.lanes[original].clone() });
    if settings.iter().any(|&(key, _)| key == Key::Policy) {
        scenario.lanes[added].script = None;
    }
    scenario.give(added, settings);
    // This raises a render cost that the new lane's vsync could not live with.
    scenario.start_with(added, &[]);

    for change in scenario.schedule.changes.clone() {
        if change.lane == Some(original) {
            scenario.schedule.add_change(Change { lane: Some(added), ..change });
        }
    }
    for step in &mut scenario.steps {
        let shows_every_lane = step.lanes.len() == added;
        if shows_every_lane {
            step.lanes.push(added);
        }
    }
}
