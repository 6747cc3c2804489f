use std::ops::Range;

use super::Workbench;
use crate::sim::events::Disturbance;
use crate::sim::{Key, Mode, Nanos, Setting, Value};
use crate::study::capture::Capture;
use crate::world::SceneSpec;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Landmark {
    #[default]
    Hitch,
    /// A frame that dropped or clamped time.
    Drop,
    Worst,
}

/// Everything that the user can do to a workbench.
#[derive(Debug, Clone)]
pub enum Command {
    // These become timed events.
    Set(Key, Value),
    Spiral,
    Protect,
    DiscardPending,
    Disturb(Disturbance),
    /// Makes a hitch or a burst of jobs come at this interval, or stop coming.
    Repeat(Disturbance, Option<Nanos>),

    // These restart the run.
    Restart,
    UseMode(Mode),
    /// Replays this capture, or the one that is loaded.
    UseCapture(Option<Box<Capture>>),
    ChooseStream(usize),
    ChoosePart(Range<Nanos>),
    SetScene(SceneSpec),
    /// Adds a copy of a lane, with these settings changed.
    AddLane(usize, Vec<Setting>),
    RemoveLane(usize),

    RenameLane(usize, String),
    SetDuration(Nanos),
    Select(usize),
    EditAll(bool),

    Pause(bool),
    SetSpeed(f64),
    Seek(Nanos),
    StepFrame(Direction),
    StepTick(Direction),
    Jump(Landmark, Direction),

    GoToStep(usize),
    Guess(usize),
    ShowSolution,
    LeaveLesson,
}

impl Workbench {
    /// Carries out a command, or says why not and changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Set(key, value) => self.set(&[(key, value)])?,
            Command::Spiral => self.spiral()?,
            Command::Protect => self.protect()?,
            Command::DiscardPending => self.discard_pending(),
            Command::Disturb(what) => self.disturb(what)?,
            Command::Repeat(what, every) => self.repeat(what, every)?,

            Command::Restart => self.start_again(),
            Command::UseMode(mode) => self.use_mode(mode)?,
            Command::UseCapture(capture) => {
                self.use_capture(capture.map(|boxed| *boxed), |_| Ok(()))?;
            }
            Command::ChooseStream(index) => {
                self.use_capture(None, |capture| capture.choose_stream(index))?;
            }
            Command::ChoosePart(span) => {
                self.use_capture(None, |capture| capture.choose_part(span))?;
            }
            Command::SetScene(scene) => self.set_scene(scene)?,
            Command::AddLane(original, settings) => self.add_lane(original, &settings)?,
            Command::RemoveLane(lane) => self.remove_lane(lane)?,

            Command::RenameLane(lane, name) => self.rename_lane(lane, &name),
            Command::SetDuration(duration) => self.set_duration(duration),
            Command::Select(lane) => self.select(lane),
            Command::EditAll(all) => self.edits_all = all,

            Command::Pause(paused) => self.pause(paused),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Seek(time) => self.seek(time),
            Command::StepFrame(direction) => self.step_frame(direction),
            Command::StepTick(direction) => self.step_tick(direction),
            Command::Jump(landmark, direction) => self.jump(landmark, direction)?,

            Command::GoToStep(index) => self.go_to_step(index),
            Command::Guess(choice) => self.guess(choice),
            Command::ShowSolution => self.show_solution()?,
            Command::LeaveLesson => self.lesson = None,
        }
        Ok(())
    }
}
