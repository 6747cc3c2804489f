//! A lesson's steps, and the parts of the screen that they can name.

use super::expect::Bound;
use super::settings::named_choice;
use super::{Key, Nanos, Setting};

named_choice!(Graph {
    FrameTime = "frame_time",
    Pending = "pending",
    Dropped = "dropped",
    Deferred = "deferred",
    Error = "animation_error",
    Lag = "lag",
});

named_choice!(
    /// What the screen can show beside the scene and the graphs.
    Tool {
        Gauge = "gauge",
        Ghosts = "ghosts",
        Sentence = "sentence",
        Inspector = "inspector",
        Code = "code",
        Table = "table",
        Histograms = "histograms",
        Transport = "transport",
    }
);

named_choice!(
    /// The controls that are not a setting.
    Action { Stall = "stall", Hitches = "hitches", Jobs = "jobs", Press = "press" }
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Setting(Key),
    Action(Action),
    Graph(Graph),
    Tool(Tool),
}

impl Part {
    pub fn all() -> impl Iterator<Item = Self> {
        (Key::all().map(Self::Setting))
            .chain(Action::ALL.iter().copied().map(Self::Action))
            .chain(Graph::ALL.iter().copied().map(Self::Graph))
            .chain(Tool::ALL.iter().copied().map(Self::Tool))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(key) => key.name(),
            Self::Action(action) => action.name(),
            Self::Graph(graph) => graph.name(),
            Self::Tool(tool) => tool.name(),
        }
    }
}

/// Text in which some places are filled from the run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prose(pub Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Words(String),
    Figure { lane: usize, name: &'static str },
    Setting { lane: usize, key: Key },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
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
    pub speed: f64,
    /// How much time the graphs span.
    pub span: Option<Nanos>,
    pub question: Option<Question>,
    pub task: Option<Task>,
}

/// A prediction, asked for before the step plays.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub choices: Vec<String>,
    pub answer: usize,
}

/// Settings to find, which make the selected lane's summary meet a goal at `play_to`.
#[derive(Debug, Clone, PartialEq)]
pub struct Task {
    pub goal: Vec<Bound>,
    /// A count that must also be the smallest that meets the goal.
    pub smallest: Option<Key>,
    pub solution: Vec<Setting>,
}
