//! Everything that defines a run.

use super::{Bound, Check, Expect, LessonStep, Part};
use crate::machine::Mode;
use crate::script::{self, ScriptJob, ScriptSource};
use crate::sim::{
    Change, Disturbance, Event, Key, Kind, Misfit, PolicyName, Present, Schedule, Setting,
    Settings, UsedBy, limits,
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
    /// Whether an answer may change the lanes' scripts, which makes it homework too.
    pub is_script_editable: bool,
    #[default(1)]
    pub seed: u64,
    #[default(10 * SECOND)]
    pub duration: Nanos,
    pub mode: Mode,
    /// The machine of every lane that does not say otherwise.
    pub machine: Vec<Setting>,
    /// With a network, every lane is a client, and has these settings unless it says otherwise.
    pub network: Option<Vec<Setting>>,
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
    /// The lane's own loop, which takes the place of a policy.
    pub script: Option<ScriptSource>,
}

/// What is wrong with a scenario whose parts are each right by themselves.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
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
    #[error("a script runs only on the model machine, so mode must be \"model\"")]
    ScriptIsLive { lane: usize },
    #[error("a run with a script lasts at most {}", readable(script::limits::DURATION))]
    TooLongForAScript { lane: usize },
    #[error("a script is at most 1 MiB long")]
    TooLargeAScript { lane: usize },
    #[error("a script does not go with [network]. A client's policy must be catch-up")]
    ScriptIsAClient { lane: usize },
    #[error("{misfit}")]
    MisfitOnANetwork { lane: usize, at: Nanos, misfit: Misfit },
    #[error(
        "{} cannot change during a run with [network], since the client and its server count by it from the start",
        key.name()
    )]
    ChangedOnANetwork { lane: usize, at: Nanos, key: Key },
    #[error("[network] runs only on the model machine, so mode must be \"model\", not \"live\"")]
    NetworkIsLive,
    #[error(
        "[[clock_jump]] does not go with [network]. A client's clock is exact, apart from its drift_ppm"
    )]
    ClockJumpOnANetwork,
    #[error("[[outage]] needs a [network] table")]
    OutageWithNoNetwork,
    #[error("in an [[outage]], every must be longer than length, or the link never comes back")]
    EndlessOutage,
}

impl InvalidScenario {
    /// The lane whose settings do not go together, and from when.
    pub fn place(self) -> Option<(usize, Nanos)> {
        match self {
            Self::TooCheapARender { lane, at }
            | Self::NoTickToWaitFor { lane, at, .. }
            | Self::MisfitOnANetwork { lane, at, .. }
            | Self::ChangedOnANetwork { lane, at, .. } => Some((lane, at)),
            Self::ScriptIsLive { lane }
            | Self::ScriptIsAClient { lane }
            | Self::TooLongForAScript { lane }
            | Self::TooLargeAScript { lane } => Some((lane, 0)),
            Self::TooLongAHitch(_)
            | Self::NetworkIsLive
            | Self::ClockJumpOnANetwork
            | Self::OutageWithNoNetwork
            | Self::EndlessOutage => None,
        }
    }
}

impl LaneSpec {
    pub fn policy(&self) -> PolicyName {
        if self.script.is_some() {
            return PolicyName::Script;
        }
        let given = self.given.iter().find(|(key, _)| *key == Key::Policy);
        given.and_then(|(_, value)| PolicyName::named(value.word()?)).unwrap_or_default()
    }
}

impl Scenario {
    pub fn starting_settings(&self, lane: usize) -> Settings {
        let spec = &self.lanes[lane];
        let mut settings = self.defaults(spec.policy());
        settings.set_all(self.shared_settings().chain(&spec.given));
        settings
    }

    /// The settings of a lane here that has this policy, and has been given nothing.
    pub fn defaults(&self, policy: PolicyName) -> Settings {
        Settings { is_a_client: self.has_a_network(), ..Settings::defaults(policy) }
    }

    pub fn has_a_network(&self) -> bool {
        self.network.is_some()
    }

    /// What `[machine]` and `[network]` give to every lane.
    fn shared_settings(&self) -> impl Iterator<Item = &Setting> {
        self.machine.iter().chain(self.network.iter().flatten())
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
        let defaults = self.defaults(self.lanes[lane].policy());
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
        let at_the_start =
            self.lanes.iter().flat_map(|lane| &lane.given).chain(self.shared_settings());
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
        !self.editable.is_empty() || self.is_script_editable
    }

    /// The names of what an answer may change.
    pub fn editable_names(&self) -> Vec<&'static str> {
        let script = self.is_script_editable.then_some("script");
        script.into_iter().chain(self.editable.iter().map(|key| key.name())).collect()
    }

    pub fn has_scripts(&self) -> bool {
        self.lanes.iter().any(|lane| lane.script.is_some())
    }

    /// Whether it can run neither live nor on a capture.
    pub fn needs_the_model(&self) -> bool {
        self.is_homework() || self.has_scripts() || self.has_a_network()
    }

    pub fn scripts(&self) -> impl Iterator<Item = &ScriptSource> {
        self.lanes.iter().filter_map(|lane| lane.script.as_ref())
    }

    /// What the interpreter is to be asked for a lane, if it has a script.
    pub fn script_job(&self, lane: usize) -> Option<ScriptJob> {
        let source = self.lanes[lane].script.clone()?;
        let own_changes = self.schedule.changes_in(-1, Nanos::MAX).iter();
        let times = own_changes.filter(|change| change.reaches(lane)).map(|change| change.at);
        let events = self.schedule.events.iter().filter(|event| event.what.moves_time());
        Some(ScriptJob {
            source,
            seed: self.seed,
            duration: self.duration,
            settings: self.starting_settings(lane),
            changes: times.zip(self.settings_over_time(lane, Nanos::MAX).skip(1)).collect(),
            events: events.copied().collect(),
        })
    }

    /// Gives each lane that has a script the script of the same lane in `other`, if that has one.
    pub fn take_scripts_of(&mut self, other: &Self) {
        for (own, theirs) in self.lanes.iter_mut().zip(&other.lanes) {
            if own.script.is_some() && theirs.script.is_some() {
                own.script.clone_from(&theirs.script);
            }
        }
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
            let their_script = &answer.lanes[paired].script;
            if self.is_script_editable && own.script.is_some() && their_script.is_some() {
                answered.lanes[lane].script.clone_from(their_script);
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

    /// Each check, once for each lane that it is about.
    pub fn expected_checks(&self) -> Vec<(usize, Check)> {
        let mut checks = Vec::new();
        for expect in &self.expects {
            for lane in expect.lane.map_or(0..self.lanes.len(), |lane| lane..lane + 1) {
                checks.extend(expect.checks.iter().map(|&check| (lane, check)));
            }
        }
        checks
    }

    /// Whether the user has made more of `original` than a few sliders would: other lanes, other
    /// names, another script, or many settings.
    pub fn is_set_up(&self, original: &Self) -> bool {
        const FEW_SETTINGS: usize = 5;
        let names = |own: &Self| own.lanes.iter().map(|lane| lane.name.clone()).collect::<Vec<_>>();
        let changed_in = |lane: usize| {
            original.starting_settings(lane).differences(self.starting_settings(lane).all()).len()
        };
        names(self) != names(original)
            || self.scripts().ne(original.scripts())
            || (0..self.lanes.len()).map(changed_in).sum::<usize>() > FEW_SETTINGS
    }

    /// Roughly how many bytes it holds, apart from a lesson's text.
    pub fn bytes(&self) -> usize {
        let scripts: usize = self.scripts().map(|script| script.len()).sum();
        size_of::<Self>() + size_of_val(&self.steps[..]) + self.schedule.bytes() + scripts
    }

    pub fn check(&self) -> Result<(), InvalidScenario> {
        if self.has_a_network() && self.mode == Mode::Live {
            return Err(InvalidScenario::NetworkIsLive);
        }
        self.schedule.events.iter().try_for_each(|event| self.check_event(*event))?;
        (0..self.lanes.len()).try_for_each(|lane| self.check_lane(lane))
    }

    pub fn check_event(&self, Event { what, when }: Event) -> Result<(), InvalidScenario> {
        match (what, what.stall()) {
            (_, Some(length)) if length > self.mode.longest_hitch() => {
                Err(InvalidScenario::TooLongAHitch(length))
            }
            (Disturbance::ClockJump { .. }, _) if self.has_a_network() => {
                Err(InvalidScenario::ClockJumpOnANetwork)
            }
            (Disturbance::Outage { .. }, _) if !self.has_a_network() => {
                Err(InvalidScenario::OutageWithNoNetwork)
            }
            (Disturbance::Outage { length }, _)
                if when.every.is_some_and(|every| every <= length) =>
            {
                Err(InvalidScenario::EndlessOutage)
            }
            _ => Ok(()),
        }
    }

    /// Whether a lane's settings go together, at the start and after each change.
    pub fn check_lane(&self, lane: usize) -> Result<(), InvalidScenario> {
        self.check_script(lane)?;
        let mut settings = self.starting_settings(lane);
        check_settings(&settings, lane, 0)?;
        for together in self.schedule.changes.chunk_by(|a, b| a.at == b.at) {
            for change in together.iter().filter(|change| change.reaches(lane)) {
                check_change(&settings, change, lane)?;
                settings.set_all(&change.settings);
            }
            check_settings(&settings, lane, together[0].at)?;
        }
        Ok(())
    }

    fn check_script(&self, lane: usize) -> Result<(), InvalidScenario> {
        match &self.lanes[lane].script {
            Some(_) if self.has_a_network() => Err(InvalidScenario::ScriptIsAClient { lane }),
            Some(_) if self.mode == Mode::Live => Err(InvalidScenario::ScriptIsLive { lane }),
            Some(_) if self.duration > script::limits::DURATION => {
                Err(InvalidScenario::TooLongForAScript { lane })
            }
            Some(source) if source.len() > script::limits::SOURCE_BYTES => {
                Err(InvalidScenario::TooLargeAScript { lane })
            }
            _ => Ok(()),
        }
    }
}

/// A client's clock would not outlast another policy, even if a second change took that back at once.
fn check_change(before: &Settings, change: &Change, lane: usize) -> Result<(), InvalidScenario> {
    if !before.is_a_client {
        return Ok(());
    }
    let mut after = *before;
    after.set_all(&change.settings);
    if let Some(misfit) = after.misfit() {
        return Err(InvalidScenario::MisfitOnANetwork { lane, at: change.at, misfit });
    }
    let is_refused =
        |&&(key, value): &&Setting| key.is_for_a_clients_whole_run() && before.get(key) != value;
    match change.settings.iter().find(is_refused) {
        Some(&(key, _)) => Err(InvalidScenario::ChangedOnANetwork { lane, at: change.at, key }),
        None => Ok(()),
    }
}

fn check_settings(settings: &Settings, lane: usize, at: Nanos) -> Result<(), InvalidScenario> {
    let policy = settings.policy;
    if let Some(misfit) = settings.misfit() {
        Err(InvalidScenario::MisfitOnANetwork { lane, at, misfit })
    } else if settings.renders_too_cheaply() {
        Err(InvalidScenario::TooCheapARender { lane, at })
    } else if settings.present == Present::None && !policy.spec().has_due_times {
        Err(InvalidScenario::NoTickToWaitFor { lane, at, policy })
    } else {
        Ok(())
    }
}
