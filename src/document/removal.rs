//! Changes that can leave a lesson's step or an expectation with nothing to speak of. Each takes
//! out only those, and says which.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use super::{Bound, Check, LessonStep, Piece, Scenario};
use crate::units::{Figure, Nanos, counted};
use crate::world::SceneSpec;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct Removed {
    /// Their titles, or else their numbers.
    pub steps: Vec<String>,
    /// The figure that each was about.
    pub expectations: Vec<&'static str>,
}

impl Removed {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.expectations.is_empty()
    }
}

impl fmt::Display for Removed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if !self.steps.is_empty() {
            let steps = counted(self.steps.len() as u64, "step");
            parts.push(format!("{steps} of the lesson ({})", first_few(&self.steps)));
        }
        if !self.expectations.is_empty() {
            let expectations = counted(self.expectations.len() as u64, "expectation");
            parts.push(format!("{expectations} ({})", first_few(&self.expectations)));
        }
        f.write_str(&parts.join(" and "))
    }
}

fn first_few(names: &[impl Borrow<str>]) -> String {
    const MOST_LISTED: usize = 6;
    let more = if names.len() > MOST_LISTED { ", …" } else { "" };
    names[..names.len().min(MOST_LISTED)].join(", ") + more
}

impl Scenario {
    pub fn set_duration(&mut self, duration: Nanos) -> Removed {
        self.duration = duration;
        let steps = self.keep_steps(|step| step.play_to.unwrap_or(step.from) <= duration);
        Removed { steps, expectations: Vec::new() }
    }

    pub fn set_scene(&mut self, scene: SceneSpec) -> Removed {
        let old_figures = self.scene.kind.figures;
        let is_measured =
            |figure: &Figure| !old_figures.contains(figure) || scene.kind.figures.contains(figure);
        if scene.kind != self.scene.kind {
            self.schedule.play = Arc::default();
        }
        self.scene = scene;
        let steps = self.keep_steps(|step| step.figures().all(is_measured));
        let expectations =
            self.keep_expectations(|_, bound| bound.is_none_or(|own| is_measured(own.figure)));
        Removed { steps, expectations }
    }

    /// Its own changes go with it, and the lanes after it move up.
    pub fn remove_lane(&mut self, removed: usize) -> Removed {
        let is_other = |lane: Option<usize>| lane != Some(removed);
        self.schedule.changes.retain(|change| is_other(change.lane));
        self.schedule.valves.retain(|valve| valve.lane != removed);
        let expectations = self.keep_expectations(|lane, bound| {
            is_other(lane)
                && bound.is_none_or(|own| is_other(own.same_as) && is_other(own.differs_from))
        });
        let steps = self.keep_steps(|step| !step.depends_on(removed));
        for step in &mut self.steps {
            step.lanes.retain(|&lane| lane != removed);
            if step.select == removed {
                step.select = step.lanes[0];
            }
        }
        self.lanes.remove(removed);
        for lane in self.lane_references() {
            if *lane > removed {
                *lane -= 1;
            }
        }
        Removed { steps, expectations }
    }

    /// Returns what the others were called.
    fn keep_steps(&mut self, keep: impl Fn(&LessonStep) -> bool) -> Vec<String> {
        let mut names = Vec::new();
        for (number, step) in (1..).zip(&self.steps).filter(|(_, step)| !keep(step)) {
            let has_title = !step.title.is_empty();
            let title = &step.title;
            names.push(if has_title { format!("\"{title}\"") } else { format!("step {number}") });
        }
        self.steps.retain(keep);
        names
    }

    /// `keep` is given the lane that a limit is for, and no limit for a check. Returns the names of
    /// the figures and checks that went.
    fn keep_expectations(
        &mut self,
        keep: impl Fn(Option<usize>, Option<&Bound>) -> bool,
    ) -> Vec<&'static str> {
        let mut figures = Vec::new();
        for expect in &mut self.expects {
            let gone = expect.bounds.extract_if(.., |bound| !keep(expect.lane, Some(bound)));
            figures.extend(gone.map(|bound| bound.figure.name));
            if !keep(expect.lane, None) {
                figures.extend(expect.checks.drain(..).map(Check::name));
            }
        }
        self.expects.retain(|expect| !expect.bounds.is_empty() || !expect.checks.is_empty());
        figures
    }

    /// Every place that holds the number of a lane.
    fn lane_references(&mut self) -> Vec<&mut usize> {
        let mut lanes: Vec<&mut usize> = Vec::new();
        let mut bounds: Vec<&mut Bound> = Vec::new();
        lanes.extend(self.schedule.changes.iter_mut().filter_map(|change| change.lane.as_mut()));
        lanes.extend(self.schedule.valves.iter_mut().map(|valve| &mut valve.lane));
        for expect in &mut self.expects {
            lanes.extend(&mut expect.lane);
            bounds.extend(&mut expect.bounds);
        }
        for step in &mut self.steps {
            lanes.extend(&mut step.lanes);
            lanes.push(&mut step.select);
            for piece in step.text.0.iter_mut().chain(&mut step.then.0) {
                if let Piece::Figure { lane, .. } | Piece::Setting { lane, .. } = piece {
                    lanes.push(lane);
                }
            }
            if let Some(task) = &mut step.task {
                bounds.extend(&mut task.goal);
            }
        }
        for bound in bounds {
            lanes.extend(&mut bound.same_as);
            lanes.extend(&mut bound.differs_from);
        }
        lanes
    }
}

impl LessonStep {
    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.text.0.iter().chain(&self.then.0)
    }

    fn goal(&self) -> impl Iterator<Item = &Bound> {
        self.task.iter().flat_map(|task| &task.goal)
    }

    /// The figures that its words quote, and those that its task is judged by.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let quoted = self.pieces().filter_map(|piece| match piece {
            Piece::Figure { figure, .. } => Some(*figure),
            _ => None,
        });
        quoted.chain(self.goal().map(|bound| bound.figure))
    }

    /// Whether it could not be played without that lane.
    fn depends_on(&self, lane: usize) -> bool {
        let quotes_it = self.pieces().any(|piece| match *piece {
            Piece::Figure { lane: quoted, .. } | Piece::Setting { lane: quoted, .. } => {
                quoted == lane
            }
            Piece::Words(_) => false,
        });
        let sets_a_task_on_it = self.task.is_some() && self.select == lane;
        let compares_with_it =
            self.goal().any(|bound| [bound.same_as, bound.differs_from].contains(&Some(lane)));
        self.lanes == [lane] || quotes_it || sets_a_task_on_it || compares_with_it
    }
}
