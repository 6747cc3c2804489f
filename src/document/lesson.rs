//! A lesson's steps.

use super::{Bound, Check, Part};
use crate::names::named_choice;
use crate::script::ScriptSource;
use crate::sim::{Key, Setting};
use crate::units::{Figure, Nanos};

/// Text in which some places are filled from the run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prose(pub Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Words(String),
    Figure { lane: usize, figure: &'static Figure },
    Setting { lane: usize, key: Key },
}

#[derive(Debug, Clone, PartialEq)]
pub struct LessonStep {
    pub title: String,
    pub text: Prose,
    /// Shown once the run has reached `play_to`, or the task is done.
    pub then: Prose,
    /// The lanes in view. The first is selected, unless `select` names another.
    pub lanes: Vec<usize>,
    pub select: usize,
    pub show: Vec<Part>,
    pub point: Option<Part>,
    pub from: Nanos,
    pub play_to: Option<Nanos>,
    /// Whether it starts at once and goes round and round, for the learner to play in.
    pub repeats: bool,
    pub speed: f64,
    /// How much time the graphs span.
    pub span: Option<Nanos>,
    pub prediction: Option<Prediction>,
    pub task: Option<Task>,
}

/// Asked for before the step plays.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub choices: Vec<String>,
    pub answer: usize,
    /// Why each choice is wrong. It is empty, or has one entry for each.
    pub reasons: Vec<String>,
}

/// Settings to find, which make the selected lane's summary meet a goal at `play_to`.
#[derive(Debug, Clone, PartialEq)]
pub struct Task {
    pub goal: Vec<Bound>,
    /// A key that must also be as small, or as large, as the goal allows.
    pub extreme: Option<(Extreme, Key)>,
    pub solution: Vec<Setting>,
    /// The checks that the lane must pass too. The step shows the run of the last one.
    pub checks: Vec<Check>,
    /// What the learner may ask for before the solution. It is empty if there is none.
    pub hint: String,
    /// The solution's script, if the lane has a script.
    pub script: Option<ScriptSource>,
    /// For a learner with no keyboard: some lines of that script, among others to put in their place.
    pub lines: Vec<String>,
}

named_choice!(Extreme { Smallest = "smallest", Largest = "largest" });

impl LessonStep {
    /// Whether solving the other step solves this one too, since it asks for all of this one's checks.
    pub fn is_solved_with(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.task, &other.task) else { return false };
        let asks_only_for_checks = own.goal.is_empty() && own.extreme.is_none();
        asks_only_for_checks
            && self.select == other.select
            && own.checks.iter().all(|check| theirs.checks.contains(check))
    }

    /// Whether it asks something of the learner.
    pub fn is_an_exercise(&self) -> bool {
        self.prediction.is_some() || self.task.is_some()
    }

    pub fn loops(&self) -> bool {
        self.repeats || self.task.is_some()
    }
}

impl Task {
    /// Each of the lines to choose from, with the whole script that it makes.
    pub fn scripts_to_choose(&self) -> Vec<(&str, ScriptSource)> {
        let Some(script) = &self.script else { return Vec::new() };
        let Some(right) = self.lines.iter().find(|&lines| script.contains(lines)) else {
            return Vec::new();
        };
        let with = |lines: &str| script.replacen(right, lines, 1).into();
        self.lines.iter().map(|lines| (lines.as_str(), with(lines))).collect()
    }
}

impl Prose {
    /// Whether it reads the same whatever the run.
    pub fn is_plain(&self) -> bool {
        self.0.iter().all(|piece| matches!(piece, Piece::Words(_)))
    }
}
