//! What a scenario claims about its own summary.

use crate::units::Figure;

#[derive(Debug, Clone, PartialEq)]
pub struct Expect {
    /// `None` is every lane.
    pub lane: Option<usize>,
    pub bounds: Vec<Bound>,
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
