//! Settings that would not do what their user expects: they have no effect on this run, or the
//! engine would refuse them.

use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::sim::{ClockKind, Draw, Event, Key, Limiter, Present, Settings, UsedBy};
use crate::units::Nanos;
use crate::world::SceneKind;

/// What a lane's keys have to act on.
struct Surroundings<'a> {
    machine: &'a MachineSpec,
    scene: &'static SceneKind,
    has_jobs: bool,
    has_presses: bool,
}

impl<'a> Surroundings<'a> {
    fn of(scenario: &Scenario, machine: &'a MachineSpec) -> Self {
        let (has_jobs, has_presses) = (scenario.schedule.has_jobs(), scenario.has_presses());
        Self { machine, scene: scenario.scene.kind, has_jobs, has_presses }
    }

    /// Why a key has no effect under any of those settings, if it has none.
    fn why_always_idle<'s>(
        &self,
        key: Key,
        in_force: impl IntoIterator<Item = &'s Settings>,
    ) -> Option<String> {
        let reasons: Option<Vec<String>> =
            in_force.into_iter().map(|settings| self.why_idle(key, settings)).collect();
        reasons?.into_iter().next()
    }

    fn why_idle(&self, key: Key, settings: &Settings) -> Option<String> {
        let is_vsync_by_another_name =
            key == Key::Present && matches!(settings.present, Present::Fifo | Present::Immediate);
        let acting_key = if is_vsync_by_another_name { Key::Vsync } else { key };
        // A client that gives such a key at all gives the one value that it may have.
        if settings.is_a_client && key.why_fixed_for_a_client().is_some() {
            return None;
        }
        if let Some(why) = self.machine.why_unused(acting_key, settings) {
            return Some(why.into());
        }
        if let Some(why) = why_idle_in_pipeline(key, settings, self.machine.is_modelled()) {
            return Some(why.into());
        }
        let policy = settings.policy.spec();
        Some(match (key, key.spec().used_by) {
            // Presses are counted in any scene.
            (Key::Input, _) if self.has_presses => return None,
            (_, UsedBy::Scene(scene)) if scene != self.scene => {
                format!("It is for the scene {}.", scene.name)
            }
            (Key::Allowance | Key::MaxJobs, _) if !self.has_jobs => {
                "The scenario has no jobs.".into()
            }
            (Key::Uptime, _) if settings.clock != ClockKind::Float => {
                format!("It is for clock = \"{}\".", ClockKind::Float.name())
            }
            (Key::Draw, _) if !policy.has_alpha && settings.draw != Draw::Extrapolate => {
                format!("Policy {} has no alpha to blend by.", settings.policy.name())
            }
            _ => return None,
        })
    }
}

fn why_idle_in_pipeline(key: Key, settings: &Settings, is_modelled: bool) -> Option<&'static str> {
    let present = settings.present;
    let is_a_server = is_modelled && present == Present::None;
    let is_read_by_policy = settings.policy.spec().reads.contains(&key);
    // Even a limit above the refresh rate acts if anything else moves a frame within its refresh.
    let is_vsync_slower = present == Present::Fifo
        && settings.queue == 1
        && settings.sleep_step == 0
        && settings.event_cost.most == 0
        && settings.just_in_time.is_none()
        && (settings.limiter != Limiter::Present || settings.gpu_cost.most == 0)
        && settings.frame_limit.is_some_and(|limit| limit > settings.refresh_hz);
    Some(match key {
        Key::Clock if is_a_server && settings.clock == ClockKind::Display => {
            "A server has no display."
        }
        Key::RefreshHz if !settings.vsync() && !is_read_by_policy && !settings.has_a_pipeline() => {
            "With vsync off, no frame waits for a refresh."
        }
        Key::FrameLimit if is_modelled && is_vsync_slower => {
            "Vsync already holds the frames to a lower rate."
        }
        Key::Compositor if !present.waits_for_refresh() => {
            "It is for present = \"fifo\" or \"mailbox\"."
        }
        Key::Limiter if settings.frame_limit.is_none() => "There is no frame_limit.",
        Key::SleepStep
            if settings.frame_limit.is_none() && !is_a_server && !settings.is_scripted() =>
        {
            "Only a frame_limit and a server sleep."
        }
        _ => return None,
    })
}

/// A line for each, about every lane.
pub fn about(scenario: &Scenario, machine: &MachineSpec) -> Vec<String> {
    let surroundings = Surroundings::of(scenario, machine);
    let over_time = |lane: usize| scenario.settings_over_time(lane, Nanos::MAX).collect();
    let lanes: Vec<Vec<Settings>> = (0..scenario.lanes.len()).map(over_time).collect();
    let mut warnings = Vec::new();
    for key in Key::all().filter(|&key| scenario.gives(key)) {
        if let Some(why) = surroundings.why_always_idle(key, lanes.iter().flatten()) {
            warnings.push(no_effect(key.name(), &why));
            continue;
        }
        for ((lane, in_force), name) in scenario.lanes.iter().zip(&lanes).zip(scenario.lane_names())
        {
            let is_its_own = lane.given.iter().any(|(given, _)| *given == key);
            if is_its_own && let Some(why) = surroundings.why_always_idle(key, in_force) {
                warnings.push(no_effect(&format!("in lane \"{name}\", {}", key.name()), &why));
            }
        }
    }
    warnings.extend(left_out_of_a_replay(scenario, machine));
    warnings.extend(refused_limits(&lanes.concat()));
    warnings
}

/// About a scenario of one lane, which will be run with the settings of each cell.
pub fn about_sweep(scenario: &Scenario, machine: &MachineSpec, cells: &[Settings]) -> Vec<String> {
    let surroundings = Surroundings::of(scenario, machine);
    let warning =
        |key: Key| Some(no_effect(key.name(), &surroundings.why_always_idle(key, cells)?));
    let given = Key::all().filter(|&key| scenario.gives(key));
    given
        .filter_map(warning)
        .chain(refused_limits(cells))
        .chain(left_out_of_a_replay(scenario, machine))
        .collect()
}

/// A capture's frames stay as they were, so the scenario's own stalls never happen.
pub fn left_out_of_a_replay(scenario: &Scenario, machine: &MachineSpec) -> Option<String> {
    let capture = machine.capture()?;
    let moves_time = |event: &&Event| event.what.moves_time();
    scenario.schedule.events.iter().find(moves_time)?;
    Some(format!(
        "the scenario's hitches and clock jumps are left out, since its frames come from {}.",
        capture.name
    ))
}

fn refused_limits(in_force: &[Settings]) -> Vec<String> {
    let mut warnings = Vec::new();
    for settings in in_force {
        for limit in settings.limits() {
            let refused = settings.refusal(limit).map(|why| {
                let (key, policy) = (settings.name_of(limit), settings.policy.name());
                format!("in the engine, {key} {why}, so {policy} would not run as it does here.")
            });
            warnings.extend(refused.filter(|warning| !warnings.contains(warning)));
        }
    }
    warnings
}

/// `why` is a whole sentence.
pub fn no_effect(name: &str, why: &str) -> String {
    format!("{name} has no effect. {why}")
}
