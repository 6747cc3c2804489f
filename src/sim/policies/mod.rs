//! A policy turns deltas into ticks and an alpha. Each is one file here.

mod accumulator;
mod bevy;
mod catch_up;
mod frame_locked;
mod gaffer;
mod glaiel;
mod godot;
mod keep_backlog;
mod listing;
mod monogame;
mod policy;
mod recorded;
mod script;
mod semi_fixed;
mod spec;
mod step_limit;
mod tickable;
mod unity;
mod unreal;
mod unreal_default;
mod variable;

use super::PolicyName;

use listing::CodeLine;
pub use listing::{Annotation, DRAW_CURRENT};
pub(super) use policy::{Carry, Policy};
pub(super) use spec::Accepts;
use spec::{ENGINES, LIBRARY, OWN, PLAIN};
pub use spec::{LibraryType, LimitOn, Overload, PolicySpec};

impl PolicyName {
    /// Its name, and which of an engine's modes it is if there are several.
    pub fn title(self) -> String {
        match self.spec().variant {
            Some(variant) => format!("{} ({variant})", self.name()),
            None => self.name().into(),
        }
    }

    pub fn spec(self) -> &'static PolicySpec {
        match self {
            Self::CatchUp => &catch_up::SPEC,
            Self::StepLimit => &step_limit::SPEC,
            Self::FrameLocked => &frame_locked::SPEC,
            Self::Tickable => &tickable::SPEC,
            Self::Variable => &variable::SPEC,
            Self::KeepBacklog => &keep_backlog::SPEC,
            Self::SemiFixed => &semi_fixed::SPEC,
            Self::Gaffer => &gaffer::SPEC,
            Self::Glaiel => &glaiel::SPEC,
            Self::Bevy => &bevy::SPEC,
            Self::Godot => &godot::SPEC,
            Self::Unity => &unity::SPEC,
            Self::UnrealDefault => &unreal_default::SPEC,
            Self::Unreal => &unreal::SPEC,
            Self::MonoGame => &monogame::SPEC,
            Self::Recorded => &recorded::SPEC,
            Self::Script => &script::SPEC,
        }
    }
}
