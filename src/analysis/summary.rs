//! The figures of one lane's run so far.

use super::figures::{CHECKSUM, TABLE};
use crate::run::Runner;
use crate::sim::LaneFault;
use crate::units::Figure;
use crate::world::World;

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// The figures that the run has.
    pub figures: Vec<(&'static Figure, f64)>,
    pub checksum: Option<u64>,
    /// Why the lane stopped before the end of the run, if it did.
    pub fault: Option<LaneFault>,
}

impl Summary {
    pub fn of(runner: &Runner) -> Self {
        let lane = runner.lane();
        let times = runner.frame_times();
        let common = TABLE
            .iter()
            .filter_map(|row| Some((&row.figure, row.value(runner.tally(), lane, &times)?)));
        let scenes = lane.world().into_iter().flat_map(World::figures);
        Self { figures: common.chain(scenes).collect(), checksum: None, fault: runner.fault() }
    }

    /// The checksum visits every body, so it is only taken on request.
    pub fn with_checksum(runner: &Runner) -> Self {
        Self { checksum: runner.lane().world().map(World::checksum), ..Self::of(runner) }
    }

    pub fn get(&self, figure: &Figure) -> Option<f64> {
        self.figures.iter().find(|(own, _)| *own == figure).map(|&(_, value)| value)
    }

    /// A figure as people read it, without its unit.
    pub fn show(&self, figure: &Figure) -> String {
        match (self.get(figure), self.checksum) {
            (Some(value), _) => figure.show(value),
            (None, Some(checksum)) if *figure == CHECKSUM => format!("{checksum:016x}"),
            _ => "n/a".into(),
        }
    }

    pub fn agrees_with(&self, other: &Self, figure: &Figure) -> bool {
        if *figure == CHECKSUM {
            self.checksum == other.checksum
        } else {
            self.get(figure) == other.get(figure)
        }
    }
}
