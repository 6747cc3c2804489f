//! A lesson's words, with the run's own figures in them.

use super::Summary;
use super::figures::CHECKSUM;
use crate::document::{Piece, Prose};
use crate::run::Runner;

/// `runners` has one for each lane.
pub fn fill_in<'a>(prose: &Prose, runners: impl Iterator<Item = &'a Runner>) -> String {
    let runners: Vec<_> = runners.collect();
    let words = |piece: &Piece| match *piece {
        Piece::Words(ref words) => words.clone(),
        Piece::Figure { lane, figure } if *figure == CHECKSUM => {
            Summary::with_checksum(runners[lane]).show(figure)
        }
        Piece::Figure { lane, figure } => Summary::of(runners[lane]).show(figure),
        Piece::Setting { lane, key } => key.show(runners[lane].lane().settings().get(key)),
    };
    prose.0.iter().map(words).collect()
}
