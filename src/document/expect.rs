//! What a scenario claims about its own summary.

use crate::names::named_choice;
use crate::units::Figure;

#[derive(Debug, Clone, PartialEq)]
pub struct Expect {
    /// `None` is every lane.
    pub lane: Option<usize>,
    pub bounds: Vec<Bound>,
    pub checks: Vec<Check>,
}

/// Limits on one summary figure. Both ends are allowed.
#[derive(Debug, Clone, PartialEq)]
pub struct Bound {
    pub figure: &'static Figure,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// A lane in which the figure must be the same.
    pub same_as: Option<usize>,
    pub differs_from: Option<usize>,
}

named_choice!(
    /// One of the things that `tickscope check` tries.
    Check {
        Speed = "speed",
        Pictures = "pictures",
        Overload = "overload",
        Away = "away",
        Clock = "clock",
        Step = "step",
        Smooth = "smooth",
    }
);

impl Check {
    /// Many good games fail these two on purpose, so neither is a fault.
    pub fn is_a_choice(self) -> bool {
        matches!(self, Self::Step | Self::Smooth)
    }

    /// What it asks of a loop, as a person would say it.
    pub fn goal(self) -> &'static str {
        match self {
            Self::Speed => "The game runs at the same speed on every display",
            Self::Pictures => "A faster display gets no fewer pictures",
            Self::Overload => "The game still answers when ticks get slow",
            Self::Away => "The game goes on calmly after time away",
            Self::Clock => "The game survives a clock that is set back",
            Self::Step => "Every tick has the same length",
            Self::Smooth => "Motion is smooth on every display",
        }
    }
}
