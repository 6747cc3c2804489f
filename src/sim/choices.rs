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
});

named_choice!(Draw { Interpolate = "interpolate", Latest = "latest", Extrapolate = "extrapolate" });
named_choice!(Input { Latched = "latched", PerFrame = "per-frame" });
named_choice!(ClockKind { Integer = "integer", Float = "f32" });
