//! The parts of the screen that a lesson or a link can name.

use crate::names::named_choice;
use crate::sim::Key;

named_choice!(Graph {
    FrameTime = "frame_time",
    Pending = "pending",
    Dropped = "dropped",
    Deferred = "deferred",
    Error = "animation_error",
    Lag = "lag",
    Latency = "latency",
    Lead = "lead",
    Missed = "missed_inputs",
    Starved = "starved_frames",
});

impl Graph {
    pub fn needs_a_network(self) -> bool {
        matches!(self, Self::Lead | Self::Missed | Self::Starved)
    }
}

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
    /// One idea, drawn large from the run's records.
    Diagram {
        Arcs = "arcs",
        Rulers = "rulers",
        Blend = "blend",
        Clocks = "clocks",
        Runaway = "runaway",
        Packing = "packing",
        Loop = "loop",
        Pipeline = "pipeline",
        Packets = "packets",
    }
);

named_choice!(
    /// The controls that are not a setting.
    Action { Stall = "stall", Hitches = "hitches", Jobs = "jobs", Press = "press", Outage = "outage" }
);

named_choice!(
    /// What takes the whole screen, in the place of the run.
    Page { Course = "course", Recap = "recap" }
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Setting(Key),
    Action(Action),
    Graph(Graph),
    Tool(Tool),
    Diagram(Diagram),
}

impl Part {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (Key::all().map(Self::Setting))
            .chain(Action::ALL.iter().copied().map(Self::Action))
            .chain(Graph::ALL.iter().copied().map(Self::Graph))
            .chain(Tool::ALL.iter().copied().map(Self::Tool))
            .chain(Diagram::ALL.iter().copied().map(Self::Diagram))
    }

    /// Whether the usual screen lacks it until it is asked for.
    pub fn is_extra(self) -> bool {
        matches!(
            self,
            Self::Graph(Graph::Error | Graph::Lag | Graph::Latency | Graph::Starved)
                | Self::Tool(Tool::Inspector | Tool::Code | Tool::Table | Tool::Histograms)
                | Self::Diagram(_)
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(key) => key.name(),
            Self::Action(action) => action.name(),
            Self::Graph(graph) => graph.name(),
            Self::Tool(tool) => tool.name(),
            Self::Diagram(diagram) => diagram.name(),
        }
    }
}
