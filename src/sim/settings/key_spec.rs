//! What the table of keys says about each.

use crate::sim::{Kind, Settings, Value};
use crate::world::SceneKind;

#[derive(Debug)]
pub struct KeySpec {
    /// In files and on the command line.
    pub name: &'static str,
    pub label: &'static str,
    /// What a sentence calls it, where that is not its label in lower case.
    pub noun: Option<&'static str>,
    pub help: &'static str,
    pub kind: Kind,
    /// What goes after a number. Times bring their own.
    pub unit: &'static str,
    /// A policy may have a default of its own: see [`Settings::defaults`].
    pub default: Value,
    /// If "none" switches it off: the value that its control first switches it on with.
    pub when_on: Option<Value>,
    /// What a time of zero is called, if it means something special.
    pub zero: Option<&'static str>,
    pub used_by: UsedBy,
    pub section: Section,
    /// What its slider spans. Times are in nanoseconds.
    pub slider: (f64, f64),
    /// The values that a sweep first offers, where not every value can be listed.
    pub sweep: &'static str,
    /// How a title says it, with `{}` for the value; and how when it is off or zero.
    pub title: Option<&'static str>,
    pub title_when_off: Option<&'static str>,
    pub field: Accessors,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum UsedBy {
    EveryLane,
    /// The policies that list it among their keys.
    SomePolicies,
    Scene(&'static SceneKind),
    /// Any machine on which costs set the length of a frame.
    Machine,
    /// Only a machine whose display and clock are modelled.
    ModelledMachine,
    /// A lane whose scenario has a `[network]`.
    Client,
}

/// Which group of controls a key belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Loop,
    /// One click away.
    More,
    /// After those of `More`, for a policy that has a use for the key.
    LoopIfUsed,
    Budget,
    Jobs,
    Scene,
    // The parts of the Machine page.
    Display,
    Work,
    Pacing,
    Clock,
    // The parts of the Network page.
    Link,
    Client,
}

/// Reads and writes one field of [`Settings`].
#[derive(Debug)]
pub struct Accessors {
    pub get: fn(&Settings) -> Value,
    pub set: fn(&mut Settings, Value),
}

/// What a row does not say otherwise.
pub const fn key(name: &'static str, label: &'static str, field: Accessors) -> KeySpec {
    KeySpec {
        name,
        label,
        noun: None,
        help: "",
        kind: Kind::Flag,
        unit: "",
        default: Value::None,
        when_on: None,
        zero: None,
        used_by: UsedBy::EveryLane,
        section: Section::Loop,
        slider: (0.0, 1.0),
        sweep: "",
        title: None,
        title_when_off: None,
        field,
    }
}
