//! How far a learner has come in a lesson.

use super::expectations::shortfall;
use super::summary::{CHECKSUM, in_words, needs_world};
use super::{Runner, Source, Summary, Track};
use crate::sim::step::{Piece, Prose, Step, Task};
use crate::sim::{Nanos, Scenario, Value};

/// A task is judged between two frames of the window, so its trial run must stay short.
const MOST_TRIAL_STEPS: u64 = 1_000_000;

#[derive(Debug, Clone)]
pub struct Progress {
    /// The lesson as it was written. Each step starts from it, so that its text is true.
    pub(super) written: Scenario,
    pub index: usize,
    pub guess: Option<usize>,
    /// Whether the learner has changed the run since the step began.
    pub tinkered: bool,
    /// The step's closing text, with the figures of the moment at which it was earned.
    pub conclusion: Option<String>,
    /// For a task: what is still wrong with the present settings, once they have been judged.
    pub verdict: Option<Verdict>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Done,
    NotYet(String),
}

impl Progress {
    pub(super) fn new(written: Scenario, index: usize) -> Self {
        Self { written, index, guess: None, tinkered: false, conclusion: None, verdict: None }
    }

    pub fn step(&self) -> &Step {
        &self.written.steps[self.index]
    }

    pub fn steps(&self) -> usize {
        self.written.steps.len()
    }

    pub fn awaits_guess(&self) -> bool {
        self.step().question.is_some() && self.guess.is_none()
    }
}

/// Fills in a text's figures, from one runner for each lane.
pub fn fill<'a>(prose: &Prose, runners: impl Iterator<Item = &'a Runner>) -> String {
    let runners: Vec<_> = runners.collect();
    let piece = |piece: &Piece| match *piece {
        Piece::Words(ref words) => words.clone(),
        Piece::Figure { lane, name } => runners[lane].summary(name == CHECKSUM).show(name),
        Piece::Setting { lane, key } => key.show(runners[lane].lane().settings().get(key)),
    };
    prose.0.iter().map(piece).collect()
}

/// Judges the settings of `lane`, once every track has run to `until`.
pub(super) fn judge(
    task: &Task,
    scenario: &Scenario,
    lane: usize,
    until: Nanos,
    tracks: &[Track],
) -> Verdict {
    let names = scenario.lane_names();
    let mut summaries: Vec<Summary> =
        tracks.iter().map(|track| track.head().summary(true)).collect();
    let unmet = |summaries: &[Summary]| {
        task.goal
            .iter()
            .find_map(|bound| Some((bound.figure, shortfall(bound, lane, summaries, &names)?)))
    };
    if let Some((figure, wanted)) = unmet(&summaries) {
        let (words, unit) = in_words(figure);
        return Verdict::NotYet(format!(
            "{words}: {}{unit}. The goal: {wanted}{unit}",
            summaries[lane].show(figure)
        ));
    }
    let Some(key) = task.smallest else { return Verdict::Done };
    let smaller = match scenario.starting_settings(lane).get(key) {
        Value::Number(count) => Value::Number(count - 1.0),
        _ => return Verdict::NotYet("that works, but the task is to find a limit".into()),
    };
    if !key.accepts(smaller) {
        return Verdict::Done;
    }
    let mut trial = scenario.clone();
    trial.lanes[lane].give(key, smaller);
    let with_world = task.goal.iter().any(|bound| needs_world(bound.figure));
    let (mut runner, mut steps) = (Runner::new(&trial, lane, with_world, Source::Model), 0);
    let mut too_long = |_: &_| {
        steps += 1;
        steps > MOST_TRIAL_STEPS
    };
    let frames = tracks[lane].head().tally().frames;
    while runner.next_start() < until
        && runner.tally().frames < frames
        && runner.frame(&trial, Source::Model, &mut too_long).is_some()
    {}
    summaries[lane] = runner.summary(true);
    match unmet(&summaries) {
        Some(_) => Verdict::Done,
        None => Verdict::NotYet("that works, but so does a smaller one".into()),
    }
}
