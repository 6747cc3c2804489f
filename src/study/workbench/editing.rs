//! Commands that change the scenario.

use std::mem::discriminant;

use super::Workbench;
use crate::sim::events::{Change, Disturbance, Event, Schedule};
use crate::sim::time::{MICROSECOND, MILLISECOND, readable};
use crate::sim::{Key, Mode, Nanos, Scenario, Setting, Settings, Value, limits, policies};
use crate::study::capture::Capture;
use crate::study::{Track, summary};
use crate::world::SceneSpec;

/// A tick costs one and a half periods, so each frame is half as long again as the last.
const SPIRAL: [Setting; 4] = [
    (Key::TickHz, Value::Number(60.0)),
    (Key::MaxTicks, Value::None),
    (Key::TickCost, Value::Time(25 * MILLISECOND)),
    (Key::TimeScale, Value::Number(1.0)),
];
const PROTECTION: Setting = (Key::MaxTicks, Value::Number(2.0));

impl Workbench {
    /// The time of an event that is to land in every lane's next frame. It is as round as it can
    /// be, for the sake of saved files.
    pub fn edit_time(&self) -> Nanos {
        let begun =
            self.tracks.iter().map(|track| track.runner().lane().record().start).max().unwrap_or(0);
        if self.is_running_live() {
            return (begun / MILLISECOND + 1) * MILLISECOND;
        }
        let mut rounder =
            [MILLISECOND, MICROSECOND, 1].map(|unit| self.playhead / unit * unit).into_iter();
        rounder.find(|&time| time > begun).unwrap_or(begun + 1)
    }

    /// The hitch or burst of this kind that is repeating at the playhead.
    pub fn repeating(&self, like: Disturbance) -> Option<Event> {
        find_repeating(&self.scenario, like, self.edit_time())
            .map(|index| self.scenario.events[index])
    }

    pub(super) fn set(&mut self, settings: &[Setting]) -> Result<(), String> {
        check_settings(settings)?;
        self.return_to_live_head();
        let lanes =
            if self.edits_all { 0..self.tracks.len() } else { self.selected..self.selected + 1 };
        let (at, mut changes) = (self.edit_time(), Vec::new());
        for lane in lanes.clone() {
            let settings = differences(self.settings(lane), settings);
            if !settings.is_empty() {
                changes.push(Change { at, lane: Some(lane), settings, discard_pending: false });
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        let touches_rendering =
            settings.iter().any(|(key, _)| matches!(key, Key::Vsync | Key::RenderCost));
        let before =
            touches_rendering.then(|| (self.scenario.changes.clone(), self.next_run.lanes.clone()));
        changes.into_iter().for_each(|change| self.insert(change));
        for lane in lanes {
            let mut starting = self.next_run.starting_settings(lane);
            starting.set_all(&differences(starting, settings));
            self.next_run.start_with(lane, &starting);
        }
        if let Some(before) = before
            && let Some((_, time)) =
                self.scenario.too_cheap_a_render().or(self.next_run.too_cheap_a_render())
        {
            (self.scenario.changes, self.next_run.lanes) = before;
            return Err(format!(
                "at {} vsync would be off with a render cost under 50 µs",
                readable(time)
            ));
        }
        self.events_changed();
        self.replay_step();
        Ok(())
    }

    pub(super) fn spiral(&mut self) -> Result<(), String> {
        if self.replays_capture {
            return Err("a capture's frame times are fixed, so they cannot spiral".into());
        }
        self.set(&[&[(Key::Policy, Value::Word(policies::ALL[0].name))], &SPIRAL[..]].concat())?;
        self.pause(false);
        Ok(())
    }

    pub(super) fn protect(&mut self) -> Result<(), String> {
        // Any lane's physics may have opened the valve.
        let edits_all = self.edits_all;
        self.edits_all |= self.valve_is_open();
        let result = self.set(&[(Key::Policy, Value::Word(policies::ALL[0].name)), PROTECTION]);
        self.edits_all = edits_all;
        self.pause(false);
        result
    }

    pub(super) fn discard_pending(&mut self) {
        self.return_to_live_head();
        let lane = (!self.edits_all).then_some(self.selected);
        self.insert(Change {
            at: self.edit_time(),
            lane,
            settings: Vec::new(),
            discard_pending: true,
        });
        self.events_changed();
    }

    pub(super) fn disturb(&mut self, what: Disturbance) -> Result<(), String> {
        self.check(what)?;
        self.return_to_live_head();
        self.scenario.events.push(Event { what, when: Schedule::once(self.edit_time()) });
        self.events_changed();
        self.let_lesson_play();
        Ok(())
    }

    pub(super) fn repeat(&mut self, what: Disturbance, every: Option<Nanos>) -> Result<(), String> {
        if let Some(every) = every {
            self.check(what)?;
            if !(1..=limits::SPAN).contains(&every) {
                return Err("an interval must be above zero, and at most a day".into());
            }
        }
        self.return_to_live_head();
        let now = self.edit_time();
        for (scenario, now) in [(&mut self.scenario, now), (&mut self.next_run, 0)] {
            let mut next = every.map(|every| now + every);
            if let Some(index) = find_repeating(scenario, what, now) {
                let old = &mut scenario.events[index].when;
                next = old.next_after(now - 1).filter(|_| old.every == every).or(next);
                old.until = Some(now);
                if old.at >= now {
                    scenario.events.remove(index);
                }
            }
            scenario
                .events
                .extend(next.map(|at| Event { what, when: Schedule { at, every, until: None } }));
        }
        self.events_changed();
        self.replay_step();
        Ok(())
    }

    pub(super) fn use_mode(&mut self, mode: Mode) -> Result<(), String> {
        if let Some(obstacle) = self.next_run.obstacle_to_live().filter(|_| mode == Mode::Live) {
            return Err(obstacle);
        }
        self.replays_capture = false;
        self.rebuild(|scenario| scenario.mode = mode);
        Ok(())
    }

    pub(super) fn use_capture(
        &mut self,
        capture: Option<Capture>,
        choose: impl FnOnce(&mut Capture) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut capture = capture.or_else(|| self.capture.clone()).ok_or("no capture is open")?;
        choose(&mut capture)?;
        (self.capture, self.replays_capture, self.lesson) = (Some(capture), true, None);
        self.start_again();
        Ok(())
    }

    pub(super) fn set_scene(&mut self, scene: SceneSpec) -> Result<(), String> {
        if scene.bodies > limits::BODIES {
            return Err("the limit is 1,000,000 bodies".into());
        }
        let figures = summary::figure_names(scene.kind);
        self.rebuild(|scenario| {
            if std::mem::replace(&mut scenario.scene, scene).kind != scene.kind {
                // Whatever spoke of the old scene's own figures goes with it.
                scenario.steps.clear();
                scenario.expects.iter_mut().for_each(|expect| {
                    expect.bounds.retain(|bound| figures.contains(&bound.figure));
                });
                scenario.expects.retain(|expect| !expect.bounds.is_empty());
            }
        });
        Ok(())
    }

    pub(super) fn add_lane(&mut self, original: usize, settings: &[Setting]) -> Result<(), String> {
        let added = self.tracks.len();
        if added == limits::LANES {
            return Err(format!("there is room for {added} lanes; remove one first"));
        }
        let mut lane = self.next_run.lanes.get(original).ok_or("that lane is gone")?.clone();
        lane.name = None;
        check_settings(settings)?;
        lane.give_all(settings);
        lane.give_all(&differences(self.next_run.starting_settings(original), settings));
        self.selected = added;
        self.rebuild(|scenario| {
            scenario.lanes.push(lane);
            let own = scenario.changes.iter().filter(|change| change.lane == Some(original));
            let copies: Vec<_> =
                own.map(|change| Change { lane: Some(added), ..change.clone() }).collect();
            scenario.changes.extend(copies);
            scenario.changes.sort_by_key(|change| change.at);
        });
        Ok(())
    }

    pub(super) fn remove_lane(&mut self, lane: usize) -> Result<(), String> {
        if self.tracks.len() == 1 || lane >= self.tracks.len() {
            return Err("the last lane cannot be removed".into());
        }
        self.selected -= usize::from(self.selected > lane);
        self.rebuild(|scenario| scenario.remove_lane(lane));
        Ok(())
    }

    pub(super) fn rename_lane(&mut self, lane: usize, name: &str) {
        // A step's text holds lanes' names between braces.
        let name =
            if self.scenario.steps.is_empty() { name.into() } else { name.replace(['{', '}'], "") };
        let name = Some(
            name.replace(char::is_control, " ")
                .trim()
                .chars()
                .take(limits::NAME)
                .collect::<String>(),
        )
        .filter(|name| !name.is_empty());
        for spec in [&mut self.scenario, &mut self.next_run]
            .into_iter()
            .filter_map(|scenario| scenario.lanes.get_mut(lane))
        {
            self.edited |= std::mem::replace(&mut spec.name, name.clone()) != name;
        }
    }

    pub(super) fn set_duration(&mut self, duration: Nanos) {
        let duration = duration.clamp(MILLISECOND, limits::SPAN);
        self.next_run.set_duration(duration);
        self.scenario.set_duration(duration);
        self.edited = true;
        if self.is_model() && duration < self.horizon {
            self.seek(self.playhead.min(duration));
            self.horizon = duration.max(self.playhead);
            self.events_changed();
        }
    }

    pub(super) fn insert(&mut self, change: Change) {
        let changes = &mut self.scenario.changes;
        let place = changes.partition_point(|other| other.at <= change.at);
        // A drag while time stands still would otherwise leave a change for every pixel.
        let keys =
            |change: &Change| change.settings.iter().map(|(key, _)| *key).collect::<Vec<_>>();
        let together = changes[..place].iter_mut().rev().take_while(|other| other.at == change.at);
        match together.into_iter().find(|other| change.lane.is_none_or(|lane| other.reaches(lane)))
        {
            Some(last)
                if last.lane == change.lane
                    && keys(last) == keys(&change)
                    && !keys(last).contains(&Key::Policy) =>
            {
                *last = Change {
                    discard_pending: last.discard_pending || change.discard_pending,
                    ..change
                };
            }
            _ => changes.insert(place, change),
        }
    }

    fn check(&self, what: Disturbance) -> Result<(), String> {
        let longest_hitch =
            if self.scenario.mode == Mode::Live { limits::COST } else { limits::SPAN };
        match what {
            Disturbance::Hitch { .. } if self.replays_capture => {
                Err("a capture's frame times are fixed, so it takes no hitch".into())
            }
            Disturbance::Hitch { length } if !(1..=longest_hitch).contains(&length) => {
                Err(format!("a hitch must be above zero and at most {}", readable(longest_hitch)))
            }
            Disturbance::Work { jobs, cost }
                if !(1..=limits::JOBS_WAITING).contains(&jobs)
                    || !(0..=limits::COST).contains(&cost) =>
            {
                Err("a burst is 1 to 1,000,000 jobs of at most 3 s each".into())
            }
            _ => Ok(()),
        }
    }

    fn events_changed(&mut self) {
        self.edited = true;
        self.reread_events();
    }

    pub(super) fn reread_events(&mut self) {
        let branched =
            self.tracks.iter_mut().map(Track::branch).fold(false, |any, this| any | this);
        if branched {
            self.count_new_run();
        }
        self.filled = false;
    }

    /// Changes what cannot change during a run.
    fn rebuild(&mut self, edit: impl FnOnce(&mut Scenario)) {
        edit(&mut self.next_run);
        (self.edited, self.lesson) = (true, None);
        self.start_again();
    }
}

fn check_settings(settings: &[Setting]) -> Result<(), String> {
    match settings.iter().find(|&&(key, value)| !key.accepts(value)) {
        Some((key, value)) => {
            Err(format!("{} must be {}, not {value}", key.name(), key.spec().kind))
        }
        None => Ok(()),
    }
}

/// Those of `wanted` that would change anything, with a render cost that vsync off can live with.
fn differences(mut settings: Settings, wanted: &[Setting]) -> Vec<Setting> {
    let mut changed = Vec::new();
    for &(key, value) in wanted {
        if settings.uses(key) && settings.get(key) != value {
            settings.set(key, value);
            changed.push((key, value));
        }
    }
    if settings.renders_too_cheaply() {
        changed.retain(|(key, _)| *key != Key::RenderCost);
        changed.push((Key::RenderCost, Value::Time(limits::LEAST_RENDER_COST_UNSYNCED)));
    }
    changed
}

fn find_repeating(scenario: &Scenario, like: Disturbance, now: Nanos) -> Option<usize> {
    scenario.events.iter().position(|event| {
        discriminant(&event.what) == discriminant(&like) && event.when.repeats_at(now)
    })
}
