//! The settings that are one of a few words.

use crate::names::named_choice;

named_choice!(PolicyName {
    CatchUp = "catch-up",
    StepLimit = "step-limit",
    FrameLocked = "frame-locked",
    Tickable = "tickable",
    Variable = "variable",
    KeepBacklog = "keep-backlog",
    SemiFixed = "semi-fixed",
    Gaffer = "gaffer",
    Glaiel = "glaiel",
    Bevy = "bevy",
    Godot = "godot",
    Unity = "unity",
    UnrealDefault = "unreal-default",
    Unreal = "unreal",
    MonoGame = "monogame",
    Recorded = "recorded",
    Script = "script",
});

impl PolicyName {
    /// The names that `policy` takes. A lane gets the last policy by having a script.
    pub const CHOICES: &[&str] = Self::NAMES.split_at(Self::Script as usize).0;
}

named_choice!(Draw { Interpolate = "interpolate", Latest = "latest", Extrapolate = "extrapolate" });
named_choice!(Input { Latched = "latched", PerFrame = "per-frame" });
named_choice!(ClockKind { Integer = "integer", Float = "f32", Display = "display" });
named_choice!(Limiter { Sleep = "sleep", Deadline = "deadline", Present = "present" });
named_choice!(
    /// How a client keeps its place ahead of its server.
    Steering { None = "none", Snap = "snap", Step = "step", Slew = "slew" }
);
named_choice!(
    /// How a finished frame reaches the screen.
    Present {
        Fifo = "fifo",
        Mailbox = "mailbox",
        Immediate = "immediate",
        Vrr = "vrr",
        None = "none",
    }
);

impl Present {
    /// What switching vsync on or off makes of it.
    pub fn with_vsync(self, is_on: bool) -> Self {
        match (self, is_on) {
            (_, false) => Self::Immediate,
            (Self::Immediate, true) => Self::Fifo,
            (other, true) => other,
        }
    }

    /// Whether pictures change only at the refreshes of a fixed rate.
    pub fn waits_for_refresh(self) -> bool {
        matches!(self, Self::Fifo | Self::Mailbox)
    }

    pub fn has_fixed_rate(self) -> bool {
        self.waits_for_refresh() || self == Self::Immediate
    }
}
