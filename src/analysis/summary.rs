//! The figures of one lane's run so far.

use super::figures::{self, CHECKSUM, TABLE};
use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::run::Runner;
use crate::script::Mistake;
use crate::sim::LaneFault;
use crate::units::{Figure, Nanos, readable};
use crate::world::World;

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// The figures that the run has.
    pub figures: Vec<(&'static Figure, f64)>,
    pub checksum: Option<u64>,
    /// Why the lane stopped before the end of the run, if it did.
    pub fault: Option<LaneFault>,
    /// What the lane's script did wrong, if that is why.
    pub mistake: Option<Mistake>,
    /// How far its frames reach.
    pub reached: Nanos,
}

impl Summary {
    pub fn of(runner: &Runner) -> Self {
        let lane = runner.lane();
        let times = runner.frame_times();
        let common = TABLE
            .iter()
            .filter_map(|row| Some((&row.figure, row.value(runner.tally(), lane, &times)?)));
        let scenes = lane.world().into_iter().flat_map(World::figures);
        Self {
            figures: common.chain(scenes).collect(),
            checksum: None,
            fault: runner.fault(),
            mistake: runner.mistake().cloned(),
            reached: runner.reached(),
        }
    }

    /// The checksum visits every body, so it is only taken on request.
    pub fn with_checksum(runner: &Runner) -> Self {
        Self { checksum: runner.lane().world().map(World::checksum), ..Self::of(runner) }
    }

    /// Such as "ended early, at 11 s: more than 1,000,000 jobs were waiting".
    pub fn early_end(&self) -> Option<String> {
        Some(format!("ended early, at {}: {}", readable(self.reached), self.why_ended()?))
    }

    /// Why the lane ended early, with no full stop.
    pub fn why_ended(&self) -> Option<String> {
        let fault = self.fault?;
        Some(match &self.mistake {
            Some(mistake) => format!("{fault}. {}", mistake.to_string().trim_end_matches('.')),
            None => fault.to_string(),
        })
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

/// What `run` and the Table tab show: the headline figures, and any in which the lanes differ.
pub fn worth_showing(
    scenario: &Scenario,
    machine: &MachineSpec,
    lanes: &[Summary],
) -> Vec<&'static Figure> {
    let mut shown = figures::headlines(scenario, machine);
    let differs =
        |figure: &&Figure| lanes.iter().any(|lane| lane.show(figure) != lanes[0].show(figure));
    let others: Vec<_> =
        figures::common().filter(|figure| !shown.contains(figure)).filter(differs).collect();
    shown.extend(others);
    shown.retain(|figure| lanes.iter().any(|lane| lane.get(figure).is_some()));
    shown
}
