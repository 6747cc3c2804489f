//! Turns a command into an edit of the document, or a move of the playhead. Whatever can fail is
//! tried first, and only then does the run follow.

use super::state::Workbench;
use crate::analysis::Protection;
use crate::app::{Command, CommandError, LessonPlayer};
use crate::capture::{Capture, PartError};
use crate::document::{Edit, EditOptions};
use crate::sim::policies::Overload;
use crate::sim::{Disturbance, Key, Move, PolicyName, Setting, Settings, Value, limits};
use crate::units::Nanos;
use crate::units::time::{self, MILLISECOND};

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
            Command::UsePreset(preset) => {
                let options = EditOptions { label: Some("machine preset"), ..options };
                self.set(|_| preset.settings().collect(), options)?;
            }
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
            Command::Stretch(frame, length) => self.stretch(frame, length, options)?,

            Command::Restart => self.restart()?,
            Command::UseMode(mode) => self.edit(Edit::UseMode(mode), options)?,
            Command::UseCapture(Some(capture)) => self.edit(Edit::UseCapture(capture), options)?,
            Command::UseCapture(None) => self.replay(|_| Ok(()))?,
            Command::ChooseStream(index) => self.replay(|capture| capture.choose_stream(index))?,
            Command::ChoosePart(span) => self.replay(|capture| capture.choose_part(span))?,
            Command::SetScene(scene) => self.edit(Edit::SetScene(scene), options)?,
            Command::AddLane(original, mut settings) => {
                if settings.is_empty() {
                    settings = self.rule_to_compare_with(original);
                }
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

            Command::CompareWith(other) => {
                self.other_capture = other.map(|other| *other);
                self.align_other_capture();
            }
            Command::Steer(made) => self.steer(made),
            Command::Select(lane) => self.run.select(lane),
            Command::EditAll(all) => self.edits_all = all,

            Command::Pause(true) => self.run.pause(),
            Command::Pause(false) => self.play(),
            Command::SetSpeed(speed) => self.run.set_speed(speed),
            Command::Seek(time) => self.run.seek(time),
            Command::GoToNewest => self.run.go_to_newest(),
            Command::StepFrame(direction) => self.run.step_frame(direction),
            Command::StepTick(direction) => self.run.step_tick(direction),
            Command::Jump(landmark, direction) => self.run.jump(landmark, direction)?,

            Command::GoToStep(index) => self.go_to_step(index),
            Command::Begin(guess) => self.begin_step(guess),
            Command::ShowSolution => {
                if let Some((lane, solution)) = self.solution() {
                    self.set_lanes(vec![(lane, solution)], options)?;
                    self.run.select(lane);
                }
            }
            Command::LeaveLesson => self.leave_lesson(),
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit, options: EditOptions) -> CommandResult {
        // In a lesson a setting holds from the start, so that the learner sees all of its effect.
        let is_a_setting = matches!(edit, Edit::Set { .. } | Edit::Repeat { .. });
        if edit.needs_restart() {
            self.document.restart_with(edit, options)?;
            self.start_run();
        } else if self.is_an_exercise() && is_a_setting {
            self.document.restart_with(edit, options)?;
            self.run_again_in_place();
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

    /// A copy of a game's own log would tell nothing, so it gets a rule, at the game's tick rate.
    fn rule_to_compare_with(&self, original: usize) -> Vec<Setting> {
        let lane = self.run.tracks().get(original).map(|track| track.head().lane());
        let Some(lane) = lane.filter(|lane| lane.settings().policy.spec().is_logged) else {
            return Vec::new();
        };
        let rate = time::rate_of(lane.record().period)
            .clamp(*limits::TICK_RATES.start(), *limits::TICK_RATES.end());
        vec![
            (Key::Policy, Value::Word(PolicyName::CatchUp.name())),
            (Key::TickHz, Value::Number(rate)),
        ]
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
            self.play();
        }
        Ok(())
    }

    fn stretch(&mut self, frame: u64, length: Nanos, options: EditOptions) -> CommandResult {
        if !self.run.machine().is_modelled() {
            return Err(CommandError::FixedPast);
        }
        let trace = self.run.selected_track().trace();
        let Some(record) = trace.get(frame) else { return Ok(()) };
        let after = trace.get(frame - 1).map_or(-1, |before| before.start);
        let own_work = record.spent.total() - record.spent.hitch;
        let length = length.saturating_sub(own_work).max(0);
        self.edit(Edit::Stretch { after, at: record.start, length }, options)
    }

    fn steer(&mut self, made: Move) {
        if self.can_be_played() {
            self.begin_step(None);
            self.run.steer(made);
        }
    }

    fn play(&mut self) {
        self.begin_step(None);
        self.run.resume();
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
            self.document.restart(self.run.schedule())?;
        }
        self.other_documents.later.clear();
        self.lesson = self
            .lesson
            .take()
            .and_then(|old| LessonPlayer::at(self.document.scenario(), old.index()));
        self.start_step();
        if self.lesson.as_ref().is_some_and(|lesson| !lesson.has_open_question()) {
            self.begin_step(None);
        }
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
}
