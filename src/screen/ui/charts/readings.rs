//! A graph's value in one frame, in words.

use crate::document::Graph;
use crate::run::Topic;
use crate::sim::{Fate, FrameRecord};
use crate::units::{counted, readable, rounded, with_decimals};

/// The ways to say the value, from the fullest to the shortest. `busiest` stands for the frames of late,
/// where they pass too fast to be read.
pub fn of(
    graph: Graph,
    frame: &FrameRecord,
    busiest: Option<&FrameRecord>,
    splits_frames: bool,
) -> Vec<String> {
    let with_more = |short: String, more: String| vec![format!("{short}, {more}"), short];
    let network = frame.network.unwrap_or_default();
    match graph {
        // The time before the first frame has a length, and nothing else.
        _ if frame.frame == 0 && (graph != Graph::FrameTime || frame.end <= 0) => Vec::new(),
        Graph::FrameTime => frame_time(frame, splits_frames),
        Graph::Pending => match busiest {
            Some(busiest) => vec![format!("up to {}", counted(busiest.due(), "tick"))],
            None if frame.due() > frame.ticks => with_more(
                format!("{} due", counted(frame.due(), "tick")),
                format!("{} ran", frame.ticks),
            ),
            None => vec![format!("{} due", counted(frame.due(), "tick"))],
        },
        Graph::Dropped if !frame.knows_its_rate() => vec!["not known".into()],
        Graph::Dropped if frame.total.clamped > 0 => with_more(
            format!("{} in all", readable(frame.total.lost())),
            format!("{} clamped", readable(frame.total.clamped)),
        ),
        Graph::Dropped if frame.total.lost() > 0 => with_more(
            format!("{} in all", counted(frame.total_dropped_ticks, "tick")),
            readable(frame.total.lost()),
        ),
        Graph::Dropped => vec!["none".into()],
        Graph::Deferred => with_more(
            format!("{} waiting", with_decimals(frame.deferred.into(), 0)),
            format!("{} on jobs", readable(frame.spent.jobs)),
        ),
        Graph::Error => vec![readable(frame.animation_error / 1_000 * 1_000)],
        Graph::Lag => {
            vec![format!("up to {}", readable(frame.age_reached(frame.end) / 1_000 * 1_000))]
        }
        Graph::Latency => vec![latency(frame)],
        Graph::Lead => with_more(
            format!("lead {}", rounded(frame.in_ticks(network.lead))),
            format!("needs {}", rounded(frame.in_ticks(network.needed_lead))),
        ),
        Graph::Missed => vec![in_all(network.total_missed, "input")],
        Graph::Starved => vec![in_all(network.total_starved, "frame")],
    }
}

/// A frame's ticks come from the length of the frame before, so where that caused trouble it is named too.
fn frame_time(frame: &FrameRecord, splits_frames: bool) -> Vec<String> {
    let before = readable(frame.delta());
    if frame.end_is_assumed {
        return vec!["not in the file".into()];
    }
    if frame.length() == 0 {
        return vec![format!("{before} before this one"), before];
    }
    let length = readable(frame.length());
    let is_spoken_of = Topic::of(frame) >= Topic::CaughtUp;
    let is_different = (frame.delta() - frame.length()).abs() > frame.length() / 10;
    if splits_frames && frame.frame > 0 {
        let own = readable(frame.spent.app + frame.spent.physics);
        vec![format!("{length}, own work {own}"), length]
    } else if is_spoken_of && is_different {
        vec![format!("{before}, then {length}"), format!("after {before}")]
    } else {
        vec![length]
    }
}

pub fn in_all(count: u64, noun: &str) -> String {
    if count == 0 { "none".into() } else { format!("{} in all", counted(count, noun)) }
}

fn latency(frame: &FrameRecord) -> String {
    match (frame.latency(), frame.fate()) {
        (Some(latency), _) => readable(latency),
        (None, None | Some(Fate::Unknown)) => "not known".into(),
        (None, Some(_)) if frame.has_display() => "never shown".into(),
        (None, Some(_)) => "nothing is drawn".into(),
    }
}
