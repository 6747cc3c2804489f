//! Everything that defines a run.

use super::{Bound, Expect, LessonStep, Part};
use crate::machine::Mode;
use crate::sim::{
    Disturbance, Key, Kind, PolicyName, Present, Schedule, Setting, Settings, UsedBy, limits,
};
use crate::units::{Nanos, SECOND, readable};
use crate::world::SceneSpec;

pub const DURATIONS: Kind = Kind::Time(1, limits::SPAN);
pub const BODIES: Kind = Kind::Count(0, limits::BODIES);

#[derive(Debug, Clone, PartialEq, smart_default::SmartDefault)]
pub struct Scenario {
    pub title: String,
    /// What a lesson teaches, or what homework asks for.
    pub about: String,
    /// What is brought into view when it opens, outside a lesson.
    pub show: Vec<Part>,
    /// The keys that an answer may change. With any, it is homework.
    pub editable: Vec<Key>,
    #[default(1)]
    pub seed: u64,
    #[default(10 * SECOND)]
    pub duration: Nanos,
    pub mode: Mode,
    /// The machine of every lane that does not say otherwise.
    pub machine: Vec<Setting>,
    pub scene: SceneSpec,
    #[default(vec![LaneSpec::default()])]
    pub lanes: Vec<LaneSpec>,
    pub schedule: Schedule,
    pub expects: Vec<Expect>,
    pub steps: Vec<LessonStep>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LaneSpec {
    pub name: Option<String>,
    /// Only what was asked for, so that another policy can bring its own defaults for the rest.
    pub given: Vec<Setting>,
}

/// What is wrong with a scenario whose parts are each right by themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidScenario {
    #[error(
        "with vsync off, render_cost must be at least {}",
        readable(limits::LEAST_RENDER_COST_UNSYNCED)
    )]
    TooCheapARender { lane: usize, at: Nanos },
    #[error(
        "with present = \"none\" the loop sleeps until its next tick is due, and policy {} has no such time",
        policy.name()
    )]
    NoTickToWaitFor { lane: usize, at: Nanos, policy: PolicyName },
    #[error(
        "a hitch of {} would freeze the window; the limit in live mode is {}",
        readable(*.0),
        readable(Mode::Live.longest_hitch())
    )]
    TooLongAHitch(Nanos),
}

impl InvalidScenario {
    /// The lane whose settings do not go together, and from when.
    pub fn place(self) -> Option<(usize, Nanos)> {
        match self {
            Self::TooCheapARender { lane, at } | Self::NoTickToWaitFor { lane, at, .. } => {
                Some((lane, at))
            }
            Self::TooLongAHitch(_) => None,
        }
    }
}

impl LaneSpec {
    pub fn policy(&self) -> PolicyName {
        let given = self.given.iter().find(|(key, _)| *key == Key::Policy);
        given.and_then(|(_, value)| PolicyName::named(value.word()?)).unwrap_or_default()
    }
}

impl Scenario {
    pub fn starting_settings(&self, lane: usize) -> Settings {
        let spec = &self.lanes[lane];
        let mut settings = Settings::defaults(spec.policy());
        settings.set_all(self.machine.iter().chain(&spec.given));
        settings
    }

    pub fn all_starting_settings(&self) -> Vec<Settings> {
        (0..self.lanes.len()).map(|lane| self.starting_settings(lane)).collect()
    }

    /// A lane's settings once every change up to and including `time` has landed.
    pub fn settings_at(&self, lane: usize, time: Nanos) -> Settings {
        let mut settings = self.starting_settings(lane);
        self.schedule.apply_changes(&mut settings, lane, -1, time);
        settings
    }

    /// A lane's settings at the start, and after each change that reaches it by `end`.
    pub fn settings_over_time(&self, lane: usize, end: Nanos) -> impl Iterator<Item = Settings> {
        let start = self.starting_settings(lane);
        let own =
            self.schedule.changes_in(-1, end).iter().filter(move |change| change.reaches(lane));
        std::iter::once(start).chain(own.scan(start, |settings, change| {
            settings.set_all(&change.settings);
            Some(*settings)
        }))
    }

    /// Gives a lane these starting values, and forgets any key that its policy then has no use for.
    /// Homework forgets none, since the learner may go on to choose a policy that uses them.
    pub fn give(&mut self, lane: usize, settings: &[Setting]) {
        let keeps_unused = self.editable.contains(&Key::Policy);
        for &setting in settings {
            let (key, value) = self.starting_settings(lane).spelled_as_present(setting);
            let given = &mut self.lanes[lane].given;
            given.retain(|&(own, _)| own != key);
            // A tick rate is left to a log by giving none.
            if key.accepts(value) {
                given.push((key, value));
            }
            given.sort_by_key(|&(own, _)| own);
        }
        let defaults = Settings::defaults(self.lanes[lane].policy());
        self.lanes[lane].given.retain(|&(key, _)| keeps_unused || defaults.uses(key));
    }

    /// Makes a lane start as if it had just been changed so, giving as few keys as it can.
    pub fn start_with(&mut self, lane: usize, settings: &[Setting]) {
        let mut present = self.starting_settings(lane);
        let mut wanted = present;
        wanted.set_all(&present.differences(settings.iter().copied()));
        for (key, value) in wanted.all() {
            if wanted.uses(key) && present.get(key) != value {
                self.give(lane, &[(key, value)]);
                present = self.starting_settings(lane);
            }
        }
    }

    /// A lane's name is its policy's unless given, and repeats gain a number.
    pub fn lane_names(&self) -> Vec<String> {
        let wishes =
            self.lanes.iter().map(|lane| lane.name.as_deref().unwrap_or(lane.policy().name()));
        let wishes: Vec<&str> = wishes.collect();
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

    /// Whether its author gave that key a value anywhere.
    pub fn gives(&self, key: Key) -> bool {
        let at_the_start = self.lanes.iter().flat_map(|lane| &lane.given).chain(&self.machine);
        // A saved live run has changes of the refresh rate that the app wrote, and the user did not.
        let later = if key == Key::RefreshHz { &[][..] } else { &self.schedule.changes };
        at_the_start
            .chain(later.iter().flat_map(|change| &change.settings))
            .any(|(given, _)| *given == key)
    }

    pub fn has_presses(&self) -> bool {
        self.schedule.has_presses() || self.scene.kind.autopilot.is_some()
    }

    pub fn is_homework(&self) -> bool {
        !self.editable.is_empty()
    }

    /// This homework, with an answer's starting values for the keys that may change. Lanes are
    /// paired by their names, or else by their places.
    pub fn answered_by(&self, answer: &Self) -> Self {
        let mut answered = self.clone();
        for (lane, own) in self.lanes.iter().enumerate() {
            let is_namesake = |other: &LaneSpec| own.name.is_some() && other.name == own.name;
            let paired = answer.lanes.iter().position(is_namesake).unwrap_or(lane);
            if paired >= answer.lanes.len() {
                continue;
            }
            let theirs = answer.starting_settings(paired);
            let is_taken = |(key, _): &Setting| self.editable.contains(key) && theirs.uses(*key);
            answered.start_with(lane, &theirs.all().filter(is_taken).collect::<Vec<_>>());
            if answered.lanes[lane].policy() != own.policy() {
                answered.give(lane, &self.locked_keys_of_policy(lane));
            }
        }
        answered
    }

    /// What the teacher has fixed of the keys that a change of policy would reset or leave out.
    fn locked_keys_of_policy(&self, lane: usize) -> Vec<Setting> {
        let start = self.starting_settings(lane);
        let mut locked = self.lanes[lane].given.clone();
        if start.uses(Key::TickHz) {
            locked.push((Key::TickHz, start.get(Key::TickHz)));
        }
        locked.retain(|(key, _)| {
            key.spec().used_by == UsedBy::SomePolicies && !self.editable.contains(key)
        });
        locked
    }

    /// Every limit of every `[[expect]]`.
    pub fn expected(&self) -> impl Iterator<Item = &Bound> {
        self.expects.iter().flat_map(|expect| &expect.bounds)
    }

    /// Each limit, once for each lane that it is about.
    pub fn expected_by_lane(&self) -> Vec<(usize, &Bound)> {
        let mut limits = Vec::new();
        for expect in &self.expects {
            for lane in expect.lane.map_or(0..self.lanes.len(), |lane| lane..lane + 1) {
                limits.extend(expect.bounds.iter().map(|bound| (lane, bound)));
            }
        }
        limits
    }

    /// Whether the user has made more of `original` than a few sliders would: other lanes, other
    /// names, or many settings.
    pub fn is_set_up(&self, original: &Self) -> bool {
        const FEW_SETTINGS: usize = 5;
        let names = |own: &Self| own.lanes.iter().map(|lane| lane.name.clone()).collect::<Vec<_>>();
        let changed_in = |lane: usize| {
            original.starting_settings(lane).differences(self.starting_settings(lane).all()).len()
        };
        names(self) != names(original)
            || (0..self.lanes.len()).map(changed_in).sum::<usize>() > FEW_SETTINGS
    }

    /// Roughly how many bytes it holds, apart from a lesson's text.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.steps[..]) + self.schedule.bytes()
    }

    pub fn check(&self) -> Result<(), InvalidScenario> {
        for event in &self.schedule.events {
            if let Disturbance::Hitch { length } = event.what
                && length > self.mode.longest_hitch()
            {
                return Err(InvalidScenario::TooLongAHitch(length));
            }
        }
        (0..self.lanes.len()).try_for_each(|lane| self.check_lane(lane))
    }

    /// Whether a lane's settings go together, at the start and after each change.
    pub fn check_lane(&self, lane: usize) -> Result<(), InvalidScenario> {
        let mut settings = self.starting_settings(lane);
        check_settings(&settings, lane, 0)?;
        for together in self.schedule.changes.chunk_by(|a, b| a.at == b.at) {
            for change in together.iter().filter(|change| change.reaches(lane)) {
                settings.set_all(&change.settings);
            }
            check_settings(&settings, lane, together[0].at)?;
        }
        Ok(())
    }
}

fn check_settings(settings: &Settings, lane: usize, at: Nanos) -> Result<(), InvalidScenario> {
    let policy = settings.policy;
    if settings.renders_too_cheaply() {
        Err(InvalidScenario::TooCheapARender { lane, at })
    } else if settings.present == Present::None && !policy.spec().has_due_times {
        Err(InvalidScenario::NoTickToWaitFor { lane, at, policy })
    } else {
        Ok(())
    }
}
