//! A frame's way to the screen. The model works it out, and a capture's file tells it.

use serde::{Deserialize, Serialize};

use super::Present;
use crate::units::Nanos;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// When the CPU began the frame. Its latency runs from here.
    pub began: Nanos,
    /// When the CPU handed it over. This stands in for any time of the GPU's that is not known.
    pub submitted: Nanos,
    pub gpu_start: Nanos,
    pub gpu_done: Nanos,
    /// When it was put on the screen. If it was not, this is when it would have been.
    pub flip: Nanos,
    pub fate: Fate,

    /// How it was presented. Only the model knows this, and the two fields below.
    pub present: Option<Present>,
    /// How many refreshes repeated the picture before, until the flip.
    pub missed_refreshes: u32,
    /// Whether it took the place of the picture before, which was still waiting in a mailbox.
    pub replaces_previous: bool,
}

/// Whether a frame reached the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// In a mailbox, a later frame may still take its place.
    Shown,
    NeverShown,
    #[default]
    Unknown,
}

impl Journey {
    pub fn shown(&self) -> Option<Nanos> {
        (self.fate == Fate::Shown).then_some(self.flip)
    }
}
