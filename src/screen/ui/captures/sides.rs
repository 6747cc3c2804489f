//! The capture that is on the screen, or the two.

use std::ops::Range;

use crate::capture::{Capture, Interval};
use crate::screen::ui::view::capture_view::{Which, span_of_parts};
use crate::screen::ui::{Cx, TimeRange};

pub struct Side {
    pub which: Which,
    /// With its newest frames.
    pub capture: Capture,
    /// "Before" or "After", if there are two.
    pub role: Option<&'static str>,
}

impl Side {
    /// What goes before anything that is said about it.
    pub fn prefix(&self) -> String {
        self.role.map(|role| format!("{role}: ")).unwrap_or_default()
    }

    /// The intervals that the capture has. What the player saw comes first.
    pub fn intervals(&self) -> Vec<Interval> {
        let all = [Interval::BetweenPictures, Interval::FrameTime];
        all.into_iter()
            .filter(|&interval| self.capture.figures().histogram_of(interval).is_some())
            .collect()
    }
}

/// The one from before comes first.
pub struct Sides(pub Vec<Side>);

impl Sides {
    pub fn of(cx: &Cx) -> Option<Self> {
        let open = Side { which: Which::Open, capture: cx.capture?.latest(), role: None };
        let Some(other) = cx.bench.session().captures().other.as_ref() else {
            return Some(Self(vec![open]));
        };
        // What is being written now came after anything that is on the disk.
        let is_followed = open.capture.feed().is_some();
        let is_open_later = if cx.view.captures.is_swapped { !is_followed } else { is_followed };
        let mut sides =
            vec![open, Side { which: Which::Other, capture: other.clone(), role: None }];
        if is_open_later {
            sides.reverse();
        }
        sides[0].role = Some("Before");
        sides[1].role = Some("After");
        Some(Self(sides))
    }

    pub fn get(&self, which: Which) -> Option<&Side> {
        self.0.iter().find(|side| side.which == which)
    }

    /// The open one first.
    fn captures(&self) -> Vec<&Capture> {
        let sides = [Which::Open, Which::Other].into_iter().filter_map(|which| self.get(which));
        sides.map(|side| &side.capture).collect()
    }

    pub fn is_growing(&self) -> bool {
        self.captures()[0].is_growing()
    }

    pub fn range(&self, cx: &Cx) -> TimeRange {
        cx.view.captures.range_for(&self.captures())
    }

    /// A range that holds everything is the usual one again.
    pub fn set_range(&self, cx: &mut Cx, mut range: TimeRange) {
        let Range { start, end } = span_of_parts(&self.captures());
        range.start = range.start.min(end - range.span).max(start);
        cx.view.captures.range = (range.span < end - start || self.is_growing()).then_some(range);
    }
}
