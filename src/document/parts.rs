//! The parts of the screen that a lesson can name.

use crate::names::named_choice;
use crate::sim::Key;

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
    pub fn all() -> impl Iterator<Item = Self> + Clone {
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
