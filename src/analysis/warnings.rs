//! Settings that would not do what their user expects: they have no effect on this run, or the
//! engine would refuse them.

use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::sim::{ClockKind, Draw, Key, Settings, UsedBy};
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
        let script = &scenario.script;
        Self {
            machine,
            scene: scenario.scene.kind,
            has_jobs: script.has_jobs(),
            has_presses: script.has_presses() || scenario.scene.kind.autopilot.is_some(),
        }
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
        if let Some(why) = self.machine.why_unused(key, settings) {
            return Some(why.into());
        }
        let policy = settings.policy.spec();
        let is_refresh_slower =
            settings.frame_limit.is_some_and(|limit| limit > settings.refresh_hz);
        Some(match (key, key.spec().used_by) {
            // Presses are counted in any scene.
            (Key::Input, _) if self.has_presses => return None,
            (_, UsedBy::Scene(scene)) if scene != self.scene => {
                format!("It is for the scene {}.", scene.name)
            }
            (Key::Allowance | Key::MaxJobs, _) if !self.has_jobs => {
                "The scenario has no jobs.".into()
            }
            (Key::Uptime, _) if settings.clock == ClockKind::Integer => {
                format!("It is for clock = \"{}\".", ClockKind::Float.name())
            }
            (Key::Draw, _) if !policy.has_alpha && settings.draw != Draw::Extrapolate => {
                format!("Policy {} has no alpha to blend by.", settings.policy.name())
            }
            (Key::RefreshHz, _) if !settings.vsync && !policy.reads.contains(&key) => {
                "With vsync off, no frame waits for a refresh.".into()
            }
            (Key::FrameLimit, _)
                if self.machine.is_modelled() && settings.vsync && is_refresh_slower =>
            {
                "Vsync already holds the frames to a lower rate.".into()
            }
            _ => return None,
        })
    }
}

/// A line for each, about every lane.
pub fn about(scenario: &Scenario, machine: &MachineSpec) -> Vec<String> {
    let surroundings = Surroundings::of(scenario, machine);
    let over_time = |lane: usize| scenario.settings_over_time(lane, Nanos::MAX).collect();
    let lanes: Vec<Vec<Settings>> = (0..scenario.lanes.len()).map(over_time).collect();
    let mut warnings = Vec::new();
    for key in Key::all().filter(|&key| is_given(scenario, key)) {
        if let Some(why) = surroundings.why_always_idle(key, lanes.iter().flatten()) {
            warnings.push(no_effect(key.name(), &why));
            continue;
        }
        for ((lane, in_force), name) in scenario.lanes.iter().zip(&lanes).zip(scenario.lane_names())
        {
            let is_its_own = lane.given.iter().any(|(given, _)| *given == key);
            if let Some(why) = surroundings.why_always_idle(key, in_force).filter(|_| is_its_own) {
                warnings.push(no_effect(&format!("in lane \"{name}\", {}", key.name()), &why));
            }
        }
    }
    warnings.extend(refused_limits(&lanes.concat()));
    warnings
}

/// About a scenario of one lane, which will be run with each of `in_force`.
pub(super) fn about_sweep(
    scenario: &Scenario,
    machine: &MachineSpec,
    in_force: &[Settings],
) -> Vec<String> {
    let surroundings = Surroundings::of(scenario, machine);
    let warning =
        |key: Key| Some(no_effect(key.name(), &surroundings.why_always_idle(key, in_force)?));
    let given = Key::all().filter(|&key| is_given(scenario, key));
    given.filter_map(warning).chain(refused_limits(in_force)).collect()
}

fn refused_limits(in_force: &[Settings]) -> Vec<String> {
    let mut warnings = Vec::new();
    for settings in in_force {
        for limit in settings.limits() {
            let refused = settings.refusal(limit).map(|why| {
                format!(
                    "in the engine, {} {why}, so {} would not run as it does here.",
                    settings.name_of(limit),
                    settings.policy.name()
                )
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

fn is_given(scenario: &Scenario, key: Key) -> bool {
    let at_the_start = scenario.lanes.iter().flat_map(|lane| &lane.given).chain(&scenario.machine);
    // A saved live run has changes of the refresh rate that the app wrote, and the user did not.
    let later = scenario.script.changes.iter().filter(|_| key != Key::RefreshHz);
    at_the_start.chain(later.flat_map(|change| &change.settings)).any(|(given, _)| *given == key)
}
