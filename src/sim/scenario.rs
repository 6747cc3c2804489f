use super::events::{Change, Disturbance, Event, Valve};
use super::expect::Expect;
use super::settings::named_choice;
use super::step::Step;
use super::time::{self, Nanos, SECOND};
use super::{Key, Setting, Settings, Value, limits, policies};
use crate::world::SceneSpec;

named_choice!(Mode { Model = "model", Live = "live" });

/// Everything that defines a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenario {
    pub title: String,
    pub seed: u64,
    pub duration: Nanos,
    pub mode: Mode,
    /// The machine of every lane that does not say otherwise.
    pub machine: Vec<Setting>,
    pub scene: SceneSpec,
    pub lanes: Vec<LaneSpec>,
    pub events: Vec<Event>,
    /// Sorted by time.
    pub changes: Vec<Change>,
    pub valves: Vec<Valve>,
    pub expects: Vec<Expect>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LaneSpec {
    pub name: Option<String>,
    /// Only what was asked for, so that another policy can bring its own defaults for the rest.
    pub given: Vec<Setting>,
}

impl LaneSpec {
    pub fn policy(&self) -> &'static policies::PolicySpec {
        let named = self.given.iter().find_map(|setting| match setting {
            (Key::Policy, Value::Word(name)) => policies::named(name),
            _ => None,
        });
        named.unwrap_or(policies::ALL[0])
    }

    /// Gives a key its starting value, and forgets any key that the policy then has no use for.
    pub fn give(&mut self, key: Key, value: Value) {
        self.given.retain(|(given, _)| *given != key);
        self.given.push((key, value));
        let defaults = Settings::defaults(self.policy());
        self.given.retain(|(given, _)| defaults.uses(*given));
        self.given.sort_by_key(|(key, _)| *key as usize);
    }

    /// The policy goes first, since it decides which of the others are of use.
    pub fn give_all(&mut self, settings: &[Setting]) {
        let (policy, others): (Vec<_>, Vec<_>) =
            settings.iter().partition(|(key, _)| *key == Key::Policy);
        policy.into_iter().chain(others).for_each(|&(key, value): &Setting| self.give(key, value));
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            title: String::new(),
            seed: 1,
            duration: 10 * SECOND,
            mode: Mode::Model,
            machine: Vec::new(),
            scene: SceneSpec::default(),
            lanes: vec![LaneSpec::default()],
            events: Vec::new(),
            changes: Vec::new(),
            valves: Vec::new(),
            expects: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl Scenario {
    pub fn starting_settings(&self, lane: usize) -> Settings {
        let spec = &self.lanes[lane];
        let mut settings = Settings::defaults(spec.policy());
        settings.set_all(self.machine.iter().chain(&spec.given));
        settings
    }

    /// Makes a lane start with these settings, giving as few keys as it can.
    pub fn start_with(&mut self, lane: usize, settings: &Settings) {
        for key in Key::all().filter(|&key| settings.uses(key)) {
            if self.starting_settings(lane).get(key) != settings.get(key) {
                self.lanes[lane].give(key, settings.get(key));
            }
        }
    }

    /// A lesson's steps that lie beyond the new end go.
    pub fn set_duration(&mut self, duration: Nanos) {
        self.duration = duration;
        self.steps.retain(|step| step.play_to.unwrap_or(step.from) <= duration);
    }

    /// The changes that fall due in `after + 1 ..= up_to`.
    pub fn changes_in(&self, after: Nanos, up_to: Nanos) -> &[Change] {
        let first = self.changes.partition_point(|change| change.at <= after);
        let count = self.changes[first..].partition_point(|change| change.at <= up_to);
        &self.changes[first..first + count]
    }

    /// A lane's name is its policy's unless given, and repeats gain a number.
    pub fn lane_names(&self) -> Vec<String> {
        let wishes: Vec<&str> = self
            .lanes
            .iter()
            .map(|lane| lane.name.as_deref().unwrap_or(lane.policy().name))
            .collect();
        let mut names: Vec<String> = Vec::new();
        for wish in &wishes {
            let mut name = (*wish).to_owned();
            let mut number = 1;
            while names.contains(&name) || (number > 1 && wishes.contains(&name.as_str())) {
                number += 1;
                name = format!("{wish} {number}");
            }
            names.push(name);
        }
        names
    }

    /// Takes a lane out, with everything that spoke of it alone. A lesson's steps go too.
    pub fn remove_lane(&mut self, removed: usize) {
        let survives = |lane: &mut usize| {
            let other = *lane != removed;
            *lane -= usize::from(*lane > removed);
            other
        };
        self.lanes.remove(removed);
        self.changes.retain_mut(|change| change.lane.as_mut().is_none_or(survives));
        self.valves.retain_mut(|valve| survives(&mut valve.lane));
        self.expects.retain_mut(|expect| {
            expect.bounds.retain_mut(|bound| {
                bound.same_as.iter_mut().chain(&mut bound.differs_from).all(survives)
            });
            expect.lane.as_mut().is_none_or(survives) && !expect.bounds.is_empty()
        });
        self.steps.clear();
    }

    /// The first lane and time at which a frame could take no time at all.
    pub fn too_cheap_a_render(&self) -> Option<(usize, Nanos)> {
        (0..self.lanes.len()).find_map(|lane| {
            let mut settings = self.starting_settings(lane);
            if settings.renders_too_cheaply() {
                return Some((lane, 0));
            }
            self.changes.chunk_by(|a, b| a.at == b.at).find_map(|together| {
                let reaching = together.iter().filter(|change| change.reaches(lane));
                settings.set_all(reaching.flat_map(|change| &change.settings));
                settings.renders_too_cheaply().then_some((lane, together[0].at))
            })
        })
    }

    /// Why the scenario cannot run live, if it cannot.
    pub fn obstacle_to_live(&self) -> Option<String> {
        self.events.iter().find_map(|event| match event.what {
            Disturbance::Hitch { length } if length > limits::COST => Some(format!(
                "a hitch of {} would freeze the window; the limit in live mode is {}",
                time::readable(length),
                time::readable(limits::COST)
            )),
            _ => None,
        })
    }

    pub fn has_jobs(&self) -> bool {
        self.events.iter().any(|event| matches!(event.what, Disturbance::Work { .. }))
    }

    /// When the next hitch falls due after `time`, and its length.
    pub fn next_hitch(&self, time: Nanos) -> Option<(Nanos, Nanos)> {
        let upcoming = self.events.iter().filter_map(|event| match event.what {
            Disturbance::Hitch { length } => Some((event.when.next_after(time)?, length)),
            _ => None,
        });
        upcoming.min()
    }
}
