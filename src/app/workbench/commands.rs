//! Turns a command into an edit of the document, or a move of the playhead. Whatever can fail is
//! tried first, and only then does the run follow.

use super::state::Workbench;
use crate::analysis::Protection;
use crate::app::{Command, CommandError, LessonPlayer};
use crate::document::{Edit, EditOptions};
use crate::machine::{Capture, PartError};
use crate::sim::policies::Overload;
use crate::sim::{Disturbance, Key, PolicyName, Setting, Settings, Value};
use crate::units::time::MILLISECOND;

/// A tick costs one and a half periods, so each frame is half as long again as the last.
const SPIRAL: [Setting; 5] = [
    (Key::TickHz, Value::Number(60.0)),
    (Key::MaxTicks, Value::None),
    (Key::MaxDelta, Value::None),
    (Key::TickCost, Value::Time(25 * MILLISECOND)),
    (Key::TimeScale, Value::Number(1.0)),
];

type CommandResult = Result<(), CommandError>;

impl Workbench {
    /// Carries out a command, or says why not and changes nothing.
    pub fn apply(&mut self, command: Command) -> CommandResult {
        self.apply_with(command, EditOptions::default())
    }

    pub fn apply_with(&mut self, command: Command, options: EditOptions) -> CommandResult {
        let at = self.run.edit_time();
        match command {
            Command::Set(key, value) => self.set(|_| vec![(key, value)], options)?,
            Command::Spiral => self.spiral(options)?,
            Command::Protect => self.protect(options)?,
            Command::DiscardPending => {
                let lane = if self.edits_all { None } else { Some(self.run.selected()) };
                self.edit(Edit::DiscardPending { at, lane }, options)?;
            }
            Command::Disturb(what) => self.disturb(what, options)?,
            Command::Repeat(what, every) => {
                if every.is_some() {
                    self.check_machine_takes(what)?;
                }
                self.edit(Edit::Repeat { at, what, every }, options)?;
            }

            Command::Restart => self.restart()?,
            Command::UseMode(mode) => self.edit(Edit::UseMode(mode), options)?,
            Command::UseCapture(Some(capture)) => self.edit(Edit::UseCapture(capture), options)?,
            Command::UseCapture(None) => self.replay(|_| Ok(()))?,
            Command::ChooseStream(index) => self.replay(|capture| capture.choose_stream(index))?,
            Command::ChoosePart(span) => self.replay(|capture| capture.choose_part(span))?,
            Command::SetScene(scene) => self.edit(Edit::SetScene(scene), options)?,
            Command::AddLane(original, settings) => {
                self.edit(Edit::AddLane(original, settings), options)?;
                self.run.select(self.run.tracks().len() - 1);
            }
            Command::RemoveLane(lane) => {
                let selected = self.run.selected();
                self.edit(Edit::RemoveLane(lane), options)?;
                self.run.select(if selected > lane { selected - 1 } else { selected });
            }

            Command::RenameLane(lane, name) => self.edit(Edit::RenameLane(lane, name), options)?,
            Command::SetDuration(duration) => self.edit(Edit::SetDuration(duration), options)?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,

            Command::Select(lane) => self.run.select(lane),
            Command::EditAll(all) => self.edits_all = all,

            Command::Pause(true) => self.run.pause(),
            Command::Pause(false) => self.run.resume(),
            Command::SetSpeed(speed) => self.run.set_speed(speed),
            Command::Seek(time) => self.run.seek(time),
            Command::StepFrame(direction) => self.run.step_frame(direction),
            Command::StepTick(direction) => self.run.step_tick(direction),
            Command::Jump(landmark, direction) => self.run.jump(landmark, direction)?,

            Command::GoToStep(index) => self.go_to_step(index),
            Command::Guess(choice) => self.guess(choice),
            Command::ShowSolution => self.show_solution(options)?,
            Command::LeaveLesson => {
                self.lesson = None;
                self.follow_document();
            }
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit, options: EditOptions) -> CommandResult {
        // In a lesson a setting holds from the start, so that the learner sees all of its effect.
        let is_a_setting = matches!(edit, Edit::Set { .. } | Edit::Repeat { .. });
        if edit.needs_restart() || (self.lesson.is_some() && is_a_setting) {
            self.document.restart_with(edit, options)?;
            self.start_run();
        } else {
            self.document.edit(edit, options)?;
            self.follow_document();
        }
        self.other_documents.later.clear();
        Ok(())
    }

    /// Gives the selected lane, or every lane, what `wanted` says for its present settings.
    fn set(
        &mut self,
        wanted: impl Fn(&Settings) -> Vec<Setting>,
        options: EditOptions,
    ) -> CommandResult {
        let selected = self.run.selected();
        let lanes =
            if self.edits_all { 0..self.run.tracks().len() } else { selected..selected + 1 };
        let wanted = lanes.map(|lane| (lane, wanted(&self.run.settings_to_edit(lane)))).collect();
        self.set_lanes(wanted, options)
    }

    fn set_lanes(
        &mut self,
        wanted: Vec<(usize, Vec<Setting>)>,
        options: EditOptions,
    ) -> CommandResult {
        let mut lanes = Vec::new();
        for (lane, settings) in wanted {
            Edit::check_settings(&settings)?;
            let differences = self.run.settings_to_edit(lane).differences(settings);
            if !differences.is_empty() {
                lanes.push((lane, differences));
            }
        }
        if lanes.is_empty() {
            return Ok(());
        }
        self.edit(Edit::Set { at: self.run.edit_time(), lanes }, options)
    }

    fn spiral(&mut self, options: EditOptions) -> CommandResult {
        if !self.run.machine().costs_lengthen_frames() {
            return Err(CommandError::FixedFrameTimes);
        }
        let spiral = |settings: &Settings| {
            let mut wanted = SPIRAL.to_vec();
            if settings.policy.spec().overload == Overload::OneTickAFrame {
                wanted.insert(0, (Key::Policy, Value::Word(PolicyName::CatchUp.name())));
            }
            wanted
        };
        self.set(spiral, EditOptions { label: Some("Spiral"), ..options })?;
        self.run.resume();
        Ok(())
    }

    fn protect(&mut self, options: EditOptions) -> CommandResult {
        let options = EditOptions { label: Some("Protect"), ..options };
        self.set_lanes(Protection::of(&self.run).lanes, options)?;
        self.run.resume();
        Ok(())
    }

    fn disturb(&mut self, what: Disturbance, options: EditOptions) -> CommandResult {
        self.check_machine_takes(what)?;
        self.edit(Edit::Disturb { at: self.run.edit_time(), what }, options)?;
        if self.lesson.is_some() {
            self.run.resume();
        }
        Ok(())
    }

    fn check_machine_takes(&self, what: Disturbance) -> CommandResult {
        if matches!(what, Disturbance::Hitch { .. }) && !self.run.machine().costs_lengthen_frames()
        {
            return Err(CommandError::FixedFrameTimes);
        }
        Ok(())
    }

    fn restart(&mut self) -> CommandResult {
        if self.lesson.is_some() {
            self.document.revert();
        } else {
            self.document.restart()?;
        }
        self.other_documents.later.clear();
        self.lesson = self
            .lesson
            .take()
            .and_then(|old| LessonPlayer::at(self.document.scenario(), old.index()));
        self.start_step();
        Ok(())
    }

    /// Replays the capture that is loaded, once `choose` has picked from it.
    fn replay(
        &mut self,
        choose: impl FnOnce(&mut Capture) -> Result<(), PartError>,
    ) -> CommandResult {
        let mut capture = self.capture.clone().ok_or(CommandError::NoCapture)?;
        choose(&mut capture)?;
        self.edit(Edit::UseCapture(Box::new(capture)), EditOptions::default())
    }

    /// Each step starts from the lesson as it was written, so that its text is true.
    fn go_to_step(&mut self, index: usize) {
        if self.lesson.is_some()
            && let Some(step) = LessonPlayer::at(self.document.saved(), index)
        {
            self.lesson = Some(step);
            self.document.discard_unsaved();
            self.start_step();
        }
    }

    fn guess(&mut self, choice: usize) {
        if self.lesson.as_mut().is_some_and(|lesson| lesson.take_guess(choice)) {
            self.start_run();
        }
    }

    fn show_solution(&mut self, options: EditOptions) -> CommandResult {
        let Some(step) = self.lesson.as_ref().map(LessonPlayer::step) else { return Ok(()) };
        let Some(task) = &step.task else { return Ok(()) };
        let lane = step.select;
        self.set_lanes(vec![(lane, task.solution.clone())], options)?;
        self.run.select(lane);
        Ok(())
    }
}
