//! What each graph draws, and what it says.

use egui::Color32;

use crate::document::Graph;
use crate::run::Series;
use crate::screen::theme::Theme;
use crate::screen::ui::Cx;
use crate::sim::Key;
use crate::units::{counted, readable, rounded};

/// Bars from the baseline. A layer shows where it rises above the next.
pub struct Layer {
    pub series: Series,
    pub colour: fn(&Theme) -> Color32,
    pub is_hatched: bool,
}

/// A graph, or one of a graph's two halves.
pub struct Strip {
    pub layers: &'static [Layer],
    /// Drawn down from the middle.
    pub below: Option<Series>,
    /// Whether its value climbs as fast as time passes, to reach its maximum at a frame's end.
    pub rises_with_time: bool,
    limit: Option<(Series, &'static str)>,
    pub least_top: f32,
    /// A value at a peak, and on the axis.
    pub in_words: fn(f32) -> String,
    pub on_axis: fn(f32) -> String,
}

impl Strip {
    /// The series that is drawn as a line, and its name. A capture does not say how its display refreshed.
    pub fn limit(&self, cx: &Cx) -> Option<(Series, &'static str)> {
        self.limit.filter(|&(series, _)| series != Series::Refresh || cx.capture.is_none())
    }

    /// The setting that its limit is, unless the limit is the display's.
    pub fn key(&self) -> Option<Key> {
        match self.limit? {
            (Series::Cap, _) => Some(Key::MaxTicks),
            (Series::Allowance, _) => Some(Key::Allowance),
            _ => None,
        }
    }

    /// Whether its bars are piles of ticks, which can be counted.
    pub fn counts_ticks(&self) -> bool {
        matches!(self.layers[0].series, Series::Due | Series::LostTicks)
    }
}

const fn solid(series: Series, colour: fn(&Theme) -> Color32) -> Layer {
    Layer { series, colour, is_hatched: false }
}

const fn lost(series: Series) -> Layer {
    Layer { series, colour: |theme| theme.lost, is_hatched: true }
}

fn milliseconds(ms: f32) -> String {
    readable((f64::from(ms) * 1e6).round() as i64)
}

const TIMES: Strip = Strip {
    layers: &[],
    below: None,
    rises_with_time: false,
    limit: None,
    least_top: 40.0,
    in_words: milliseconds,
    on_axis: milliseconds,
};
const TICKS: Strip = Strip {
    least_top: 4.0,
    on_axis: |count| rounded(count.into()),
    in_words: |ticks| format!("{} due", rounded(ticks.into())),
    ..TIMES
};
const REFRESH: Option<(Series, &str)> = Some((Series::Refresh, "refresh"));

static FRAME_TIME: [Strip; 1] =
    [Strip { layers: &[solid(Series::Length, |theme| theme.frame)], limit: REFRESH, ..TIMES }];
static SPLIT_FRAME_TIME: [Strip; 1] = [Strip {
    layers: &[
        solid(Series::Length, |theme| theme.idle),
        solid(Series::Busy, |theme| theme.text),
        solid(Series::Injected, |theme| theme.frame),
    ],
    limit: REFRESH,
    least_top: 25.0,
    ..TIMES
}];
static PENDING: [Strip; 1] = [Strip {
    layers: &[
        lost(Series::Due),
        solid(Series::RanAndBacklog, |theme| theme.backlog),
        solid(Series::Ran, |theme| theme.tick),
    ],
    limit: Some((Series::Cap, "cap")),
    ..TICKS
}];
static DROPPED: [Strip; 1] = [Strip {
    layers: &[lost(Series::LostTicks), solid(Series::ClampedTicks, |theme| theme.lost)],
    in_words: |ticks| format!("{} lost", rounded(ticks.into())),
    ..TICKS
}];
static DEFERRED: [Strip; 2] = [
    Strip {
        layers: &[solid(Series::Deferred, |theme| theme.job)],
        least_top: 10.0,
        in_words: |jobs| counted(jobs as u64, "job"),
        ..TICKS
    },
    Strip {
        layers: &[solid(Series::Work, |theme| theme.job)],
        limit: Some((Series::Allowance, "allowance")),
        least_top: 1.0,
        ..TIMES
    },
];
static ERROR: [Strip; 1] = [Strip {
    layers: &[solid(Series::ErrorAhead, |theme| theme.drawn)],
    below: Some(Series::ErrorBehind),
    least_top: 10.0,
    ..TIMES
}];
static LAG: [Strip; 1] =
    [Strip { layers: &[solid(Series::Age, |theme| theme.drawn)], rises_with_time: true, ..TIMES }];

static LATENCY: [Strip; 1] =
    [Strip { layers: &[solid(Series::Latency, |theme| theme.drawn)], least_top: 20.0, ..TIMES }];

const LEAD_IN_TICKS: Strip = Strip {
    layers: &[solid(Series::LeadAhead, |theme| theme.tick)],
    limit: Some((Series::NeededLead, "needed")),
    in_words: |ticks| rounded(ticks.into()),
    ..TICKS
};
static LEAD: [Strip; 1] = [LEAD_IN_TICKS];
/// The lower half would usually be empty, so it is there only once a client has fallen behind its server.
pub static LEAD_ON_BOTH_SIDES: [Strip; 1] =
    [Strip { below: Some(Series::LeadBehind), ..LEAD_IN_TICKS }];
static MISSED: [Strip; 1] = [Strip {
    layers: &[lost(Series::Missed)],
    least_top: 2.0,
    in_words: |inputs| format!("{} at once", rounded(inputs.into())),
    ..TICKS
}];
static STARVED: [Strip; 1] = [Strip {
    layers: &[Layer { series: Series::Starved, colour: |theme| theme.snapshot, is_hatched: true }],
    least_top: 1.0,
    in_words: |_| "starved".into(),
    ..TICKS
}];

/// A capture's frame times, and its times between pictures.
pub static CAPTURED: [Strip; 2] = [
    Strip { layers: &[solid(Series::Length, |theme| theme.frame)], ..TIMES },
    Strip { layers: &[solid(Series::Length, |theme| theme.drawn)], ..TIMES },
];

pub fn strips(graph: Graph, splits_frames: bool) -> &'static [Strip] {
    match graph {
        Graph::FrameTime if splits_frames => &SPLIT_FRAME_TIME,
        Graph::FrameTime => &FRAME_TIME,
        Graph::Pending => &PENDING,
        Graph::Dropped => &DROPPED,
        Graph::Deferred => &DEFERRED,
        Graph::Error => &ERROR,
        Graph::Lag => &LAG,
        Graph::Latency => &LATENCY,
        Graph::Lead => &LEAD,
        Graph::Missed => &MISSED,
        Graph::Starved => &STARVED,
    }
}

pub fn title(graph: Graph) -> &'static str {
    match graph {
        Graph::FrameTime => "Frame time",
        Graph::Pending => "Pending",
        Graph::Dropped => "Dropped",
        Graph::Deferred => "Deferred",
        Graph::Error => "Animation error",
        Graph::Lag => "Lag",
        Graph::Latency => "Latency",
        Graph::Lead => "Lead",
        Graph::Missed => "Missed",
        Graph::Starved => "Starved",
    }
}

pub fn in_plain_words(graph: Graph) -> &'static str {
    match graph {
        Graph::FrameTime => "how long each frame took",
        Graph::Pending => "ticks that each frame owed",
        Graph::Dropped => "ticks thrown away",
        Graph::Deferred => "jobs left for later",
        Graph::Error => "how unevenly the picture moves",
        Graph::Lag => "how old the picture is",
        Graph::Latency => "from each frame's start to the screen",
        Graph::Lead => "ticks ahead of the server",
        Graph::Missed => "inputs that the server lacked",
        Graph::Starved => "frames with no snapshot to draw",
    }
}

pub fn about(graph: Graph) -> &'static str {
    match graph {
        Graph::FrameTime => {
            "How long each frame took. When it is split: injected cost in orange, this app's own work in the text colour, and waiting in grey. A bar with a break in it is taller than the scale."
        }
        Graph::Pending => {
            "The ticks that each frame owed. Those that ran are at the bottom, those that waited above them, and hatched ones were dropped. A bar with a break in it is taller than the scale."
        }
        Graph::Dropped => {
            "Time lost for good, in ticks: hatched where a cap dropped it, and solid where it was clamped off a long frame."
        }
        Graph::Deferred => {
            "Above, the jobs left waiting. Below, the time that each frame spent on jobs, against the allowance."
        }
        Graph::Error => {
            "How much too far (up) or too little (down) each picture moved for the time that it was shown after. This is what the eye sees as judder."
        }
        Graph::Lag => {
            "How far the picture on the screen is behind real time. It climbs for as long as one picture stays there."
        }
        Graph::Latency => {
            "The time from when a frame read the input to when it was shown. A gap is a frame that never was. Only the model and some captures know this."
        }
        Graph::Lead => {
            "How many ticks the client is ahead of its server at the start of each frame. Below the dashed line, an input can be late. That line is the delay, the jitter and one frame."
        }
        Graph::Missed => {
            "How many of its ticks the server ran without this player's input, since the frame before."
        }
        Graph::Starved => {
            "Frames in which other players stood still, because the snapshot to draw them from had not come."
        }
    }
}

/// The colour of what it is mainly about.
pub fn colour(graph: Graph, theme: &Theme) -> Color32 {
    match graph {
        Graph::FrameTime => theme.frame,
        Graph::Pending | Graph::Lead => theme.tick,
        Graph::Dropped | Graph::Missed => theme.lost,
        Graph::Starved => theme.snapshot,
        Graph::Deferred => theme.job,
        Graph::Error | Graph::Lag | Graph::Latency => theme.drawn,
    }
}
