//! The description of a number that sums up a run.

use super::numbers::{rounded, with_decimals};

#[derive(Debug)]
pub struct Figure {
    /// In files, JSON and CSV. Programs depend on it.
    pub name: &'static str,
    /// For people, without the unit.
    pub label: &'static str,
    pub unit: Unit,
    pub better: Better,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    None,
    /// A whole number, which JSON gives as one.
    Count,
    /// A share of 1, which people read as a percentage.
    Share,
    Milliseconds,
    FramesASecond,
    Metres,
    Millimetres,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    Lower,
    Higher,
    Neither,
}

impl Unit {
    /// What goes after a number, with its space.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None | Self::Count | Self::Share => "",
            Self::Milliseconds => " ms",
            Self::FramesASecond => " fps",
            Self::Metres => " m",
            Self::Millimetres => " mm",
        }
    }
}

impl Figure {
    pub const fn new(name: &'static str, label: &'static str, unit: Unit, better: Better) -> Self {
        Self { name, label, unit, better }
    }

    /// Such as "lost ms", for the top of a column.
    pub fn heading(&self) -> String {
        format!("{}{}", self.label, self.unit.suffix())
    }

    /// A value as people read it, without the unit's suffix.
    pub fn show(&self, value: f64) -> String {
        match self.unit {
            Unit::Share => format!("{}%", with_decimals(value * 100.0, 1)),
            _ => rounded(value),
        }
    }

    /// Such as "jump height 3.33 m".
    pub fn phrase(&self, value: f64) -> String {
        format!("{} {}{}", self.label, self.show(value), self.unit.suffix())
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
