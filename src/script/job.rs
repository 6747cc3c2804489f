//! Everything that a script's run depends on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::sim::{Event, Settings};
use crate::units::Nanos;

/// A script's text. Every copy of a scenario shares it.
pub type ScriptSource = Arc<str>;

/// Equal jobs give equal logs, on every platform.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScriptJob {
    pub source: ScriptSource,
    pub seed: u64,
    pub duration: Nanos,
    /// The lane's settings at the start.
    pub settings: Settings,
    /// The lane's settings after each change, with the time of that change.
    pub changes: Vec<(Nanos, Settings)>,
    /// The hitches, clock jumps and times away. A script notices no other event.
    pub events: Vec<Event>,
}
