//! Everything that the user can do to a workbench.

use std::ops::Range;

use super::Unsaved;
use crate::capture::{Capture, PartError};
use crate::document::{Check, EditError};
use crate::machine::{Mode, Preset};
use crate::run::{Direction, Landmark, NotFound};
use crate::script::ScriptSource;
use crate::sim::{Disturbance, Key, Move, Setting, Timed, Value};
use crate::units::Nanos;
use crate::world::SceneSpec;

#[derive(Debug, Clone)]
pub enum Command {
    // These edit the document, and land as timed events.
    Set(Key, Value),
    UsePreset(&'static Preset),
    Spiral,
    Protect,
    /// Gives each overloaded lane the settings that it had before.
    Recover,
    /// Changes the value that a key has at the playhead, from when it got that value. Where the
    /// past cannot be run again, and in an exercise, it is the same as `Set`.
    Revise(Key, Value),
    DiscardPending,
    Disturb(Disturbance),
    /// Adds a hitch or a burst of jobs at that time.
    Place(Disturbance, Nanos),
    /// Moves something so that it first happens at that time, or with `None` removes it.
    Reschedule(Timed, Option<Nanos>),
    /// Makes a hitch or a burst of jobs come at this interval, or stop coming.
    Repeat(Disturbance, Option<Nanos>),
    /// Makes the selected lane's frame of that number take this long, as nearly as a hitch can.
    Stretch(u64, Nanos),

    // These edit it, and restart the run.
    UseMode(Mode),
    /// Replays this capture, or the one that is loaded.
    UseCapture(Option<Box<Capture>>),
    ChooseStream(usize),
    ChoosePart(Range<Nanos>),
    SetScene(SceneSpec),
    /// Adds a copy of a lane, with these settings changed.
    AddLane(usize, Vec<Setting>),
    RemoveLane(usize),

    // These edit it, and the run goes on.
    RenameLane(usize, String),
    SetDuration(Nanos),
    SetScript(usize, ScriptSource),

    Restart,
    Undo,
    Redo,

    /// Shows this capture beside the one that is open, or none. It is no edit.
    CompareWith(Option<Box<Capture>>),
    /// A move in the game. It is no edit.
    Steer(Move),
    /// Lets the scripts that came in a link run.
    RunScripts,
    /// Shows the run of a lane's check, or with `None` the scenario's own run again.
    ShowCheck(Option<(usize, Check)>),
    Select(usize),
    EditAll(bool),

    Pause(bool),
    SetSpeed(f64),
    Seek(Nanos),
    /// Goes to the newest frame of a followed file.
    GoToNewest,
    StepFrame(Direction),
    StepTick(Direction),
    Jump(Landmark, Direction),

    GoToStep(usize),
    /// Plays a step that is waiting, with or without an answer to its question.
    Begin(Option<usize>),
    ShowSolution,
    LeaveLesson,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CommandError {
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Part(#[from] PartError),
    #[error(transparent)]
    NotFound(#[from] NotFound),
    #[error(transparent)]
    Unsaved(#[from] Unsaved),
    #[error("that is no longer kept")]
    NoLongerKept,
    #[error("a capture's frame times are fixed, so it takes no hitch and cannot spiral")]
    FixedFrameTimes,
    #[error("only the model can run the past again; switch to Model first")]
    FixedPast,
    #[error("no capture is open")]
    NoCapture,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
}
