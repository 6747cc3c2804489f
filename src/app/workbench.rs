//! The session that is open, and the undo stack behind it. Every command goes through here.

use super::door::{self, Departure};
use super::session::{Arrival, Gesture, PutAside, Session, Setup, UndoStack};
use super::{Command, CommandError, LessonPlayer, edits};
use crate::capture::{Capture, PartError};
use crate::document::{Document, Edit, OpeningId, Origin};
use crate::machine::Host;
use crate::run::{Journal, Run};
use crate::script::Scripts;
use crate::units::Nanos;

type CommandResult<T = ()> = Result<T, CommandError>;

#[derive(Debug)]
pub struct Workbench {
    session: Session,
    stack: UndoStack,
    openings: u64,
    scripts: Scripts,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct EditOptions {
    pub gesture: Option<Gesture>,
    /// Whether the user has agreed to lose the steps and expectations that the edit invalidates.
    pub may_remove: bool,
}

impl Workbench {
    pub fn new(arrival: impl Into<Arrival>, scripts: Scripts) -> Self {
        Self::with_budget(arrival.into(), scripts, UndoStack::USUAL_BUDGET)
    }

    /// The undo stack holds at most `budget` bytes.
    pub fn with_budget(arrival: Arrival, scripts: Scripts, budget: usize) -> Self {
        let session = Session::start(Setup::new(arrival, OpeningId(0)), Journal::default());
        Self { session, stack: UndoStack::new(budget), openings: 0, scripts }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// A new workbench on the same platform, with nothing to undo.
    pub fn starting_afresh(&self, arrival: Arrival) -> Self {
        Self::new(arrival, self.scripts.clone())
    }

    /// The way to the platform's interpreter. `None` while a link's script waits to be let run.
    pub fn scripts(&self) -> Option<&Scripts> {
        Some(&self.scripts).filter(|_| !self.session.holds_scripts())
    }

    pub fn stack(&self) -> &UndoStack {
        &self.stack
    }

    pub fn document(&self) -> &Document {
        self.session.document()
    }

    pub fn run(&self) -> &Run {
        self.session.run()
    }

    pub fn lesson(&self) -> Option<&LessonPlayer> {
        self.session.lesson()
    }

    /// The real frame and the shell act on the run through this. They never make an edit.
    pub fn run_mut(&mut self) -> &mut Run {
        self.session.run_mut()
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        self.session.is_busy()
    }

    /// Does the work of one real frame. It fails if a search has come to nothing.
    pub fn update(&mut self, host: &mut Host, real_delta: Nanos) -> CommandResult {
        Ok(self.session.update(host, real_delta, &self.scripts)?)
    }

    /// Notes that the file at `origin` now holds what [`Session::to_save`] gave.
    pub fn mark_saved(&mut self, origin: Origin) {
        self.session.mark_saved(origin);
        self.stack.follow_save(&mut self.session);
    }

    /// Puts a capture at hand, and leaves the run as it is.
    pub fn keep_capture(&mut self, capture: Capture) {
        self.session.keep_capture(capture);
    }

    /// Goes back to the lesson's step as it was left, if it can. Returns whether it did.
    pub fn return_to_step(&mut self) -> bool {
        self.session.return_to_step()
    }

    /// Whether quitting would be refused.
    pub fn has_unsaved_work(&self, stored: &[OpeningId]) -> bool {
        door::work_at_risk(&Departure::Quit, &self.session, &self.stack, stored).is_some()
    }

    /// The one door out of a session. It refuses, and changes nothing, while the departure would put
    /// work at risk. `discarded` names the work that the user has chosen not to save, and `stored`
    /// the work that may stay unsaved for now. It returns what to tell the user, if anything.
    pub fn leave(
        &mut self,
        departure: &Departure,
        discarded: &[OpeningId],
        stored: &[OpeningId],
    ) -> CommandResult<Option<String>> {
        let settled = [discarded, stored].concat();
        if let Some(work) = door::work_at_risk(departure, &self.session, &self.stack, &settled) {
            return Err(work.into());
        }
        let (label, replaced) = match departure {
            Departure::Quit => return Ok(None),
            Departure::Undo => {
                let words = self.stack.undo(&mut self.session);
                return words.map(Some).ok_or(CommandError::NothingToUndo);
            }
            Departure::Redo => {
                let words = self.stack.redo(&mut self.session);
                return words.map(Some).ok_or(CommandError::NothingToRedo);
            }
            Departure::Restart => ("restart".into(), self.restart()),
            Departure::Open(arrival) => {
                self.openings += 1;
                let setup = Setup::new(Arrival::clone(arrival), OpeningId(self.openings));
                (format!("opening {}", arrival.name()), self.start(setup))
            }
            Departure::Return(opening) => {
                return_to(self.stack.newest_of(*opening), &mut self.session)?
            }
            Departure::Recover(opening) => {
                return_to(self.stack.unsaved_of(*opening, &self.session), &mut self.session)?
            }
        };
        self.stack.note_discarded(discarded);
        let was_discarded = discarded.contains(&replaced.document().opening());
        let replaced = PutAside::new(replaced, was_discarded);
        self.stack.push_session(label, None, replaced, &mut self.session);
        Ok(None)
    }

    /// Carries out a command, or says why not and changes nothing.
    pub fn apply(&mut self, command: Command) -> CommandResult {
        self.apply_with(command, EditOptions::default()).map(drop)
    }

    /// Carries out a command as [`Self::apply`] does, and returns what to tell the user, if anything.
    pub fn apply_with(
        &mut self,
        command: Command,
        options: EditOptions,
    ) -> CommandResult<Option<String>> {
        let selected = self.run().selected();
        // Any edit but that of a script is about the scenario's own run, so it brings that back.
        if self.session.setup().shown_check.is_some()
            && !matches!(command, Command::SetScript(..))
            && let Some(edit) = edits::edit_for(&command, &self.session)?
        {
            // An edit that is refused must leave the check on the screen, so it is tried on a copy.
            self.document().restarted_with(edit, options.may_remove)?;
            self.session.show_check(None);
        }
        if let Some(edit) = edits::edit_for(&command, &self.session)? {
            self.edit(edits::label(&command, &edit), edit, options)?;
        }
        let session = &mut self.session;
        match command {
            Command::Undo => return self.leave(&Departure::Undo, &[], &[]),
            Command::Redo => return self.leave(&Departure::Redo, &[], &[]),
            Command::Restart => return self.leave(&Departure::Restart, &[], &[]),
            Command::GoToStep(index) => self.go_to_step(index),
            Command::UseCapture(capture) => self.replay(capture.map(|own| *own), |_| Ok(()))?,
            Command::ChooseStream(index) => self.replay(None, |own| own.choose_stream(index))?,
            Command::ChoosePart(span) => self.replay(None, |own| own.choose_part(span))?,

            // These have made their edit above, and now show it.
            Command::Spiral | Command::Protect | Command::Recover => session.run_mut().resume(),
            Command::Disturb(_) if session.lesson().is_some() => play(session),
            Command::AddLane(..) => {
                let added = session.run().tracks().len() - 1;
                session.run_mut().select(added);
            }
            Command::RemoveLane(lane) if selected > lane => session.run_mut().select(selected - 1),
            Command::ShowSolution => {
                let lane = session.lesson().map_or(selected, |lesson| lesson.step().select);
                session.run_mut().select(lane);
            }

            Command::CompareWith(other) => session.compare_with(other.map(|own| *own)),
            Command::RunScripts => session.let_scripts_run(),
            Command::ShowCheck(wanted) => session.show_check(wanted),
            Command::Steer(made) => session.steer(made),
            Command::EditAll(all) => session.edits_all = all,
            Command::Begin(guess) => session.begin_step(guess),
            Command::LeaveLesson => session.leave_lesson(),
            Command::Pause(false) => play(session),
            Command::Pause(true) => session.run_mut().pause(),
            Command::Select(lane) => session.run_mut().select(lane),
            Command::SetSpeed(speed) => session.run_mut().set_speed(speed),
            Command::Seek(time) => session.run_mut().seek(time),
            Command::GoToNewest => session.run_mut().go_to_newest(),
            Command::StepFrame(direction) => session.run_mut().step_frame(direction),
            Command::StepTick(direction) => session.run_mut().step_tick(direction),
            Command::Jump(landmark, direction) => session.run_mut().jump(landmark, direction)?,
            // Any other command is an edit, and nothing more.
            _ => {}
        }
        Ok(None)
    }

    fn edit(&mut self, label: String, edit: Edit, options: EditOptions) -> CommandResult {
        // In an exercise a setting holds from the start, so that the learner sees all of its effect.
        let is_a_setting = matches!(edit, Edit::Set { .. } | Edit::Repeat { .. });
        if edit.needs_restart() || (is_a_setting && self.session.setup().is_an_exercise()) {
            return self.restart_with(label, &edit, None, options);
        }
        let before = self.document().shared_scenario();
        if self.session.edit(edit, options.may_remove)? {
            self.stack.push_edit(label, options.gesture, before, &mut self.session);
        }
        Ok(())
    }

    /// Starts a new session of the same opening, with an edit that a run cannot go on through.
    fn restart_with(
        &mut self,
        label: String,
        edit: &Edit,
        capture: Option<Capture>,
        options: EditOptions,
    ) -> CommandResult {
        let document = self.document().restarted_with(edit.clone(), options.may_remove)?;
        let mut setup = self.session.setup().with_document(document);
        if matches!(edit, Edit::UseMode(_) | Edit::UseCapture) {
            setup.captures.is_replayed = capture.is_some();
            setup.captures.loaded = capture.or(setup.captures.loaded);
        }
        let is_same_game = setup.document.scenario().scene.kind == self.run().scenario().scene.kind;
        if edit.needs_restart() && is_same_game {
            setup.play = self.run().schedule().play.clone();
        }
        let replaced = self.start(setup);
        self.session.keep_view_of(&replaced);
        if !edit.needs_restart() {
            self.session.keep_place_of(&replaced);
        }
        let replaced = PutAside::new(replaced, false);
        self.stack.push_session(label, options.gesture, replaced, &mut self.session);
        Ok(())
    }

    /// Replays that capture, or else the one that is loaded, once `choose` has picked from it.
    fn replay(
        &mut self,
        capture: Option<Capture>,
        choose: impl FnOnce(&mut Capture) -> Result<(), PartError>,
    ) -> CommandResult {
        let loaded = || self.session.captures().loaded.clone();
        let mut capture = capture.or_else(loaded).ok_or(CommandError::NoCapture)?;
        choose(&mut capture)?;
        let edit = Edit::UseCapture;
        self.restart_with(edit.label(), &edit, Some(capture), EditOptions::default())
    }

    /// Returns the session that it replaced.
    fn restart(&mut self) -> Session {
        let setup = self.session.setup();
        if let Some(step) = self.lesson().and_then(|lesson| setup.at_step(lesson.index())) {
            let replaced = self.start(step);
            if self.lesson().is_some_and(|lesson| !lesson.has_open_question()) {
                self.session.begin_step(None);
            }
            return replaced;
        }
        let replaced = self.start(setup.starting_from(self.document().restarted()));
        self.session.keep_view_of(&replaced);
        replaced
    }

    fn go_to_step(&mut self, index: usize) {
        let (Some(_), Some(setup)) = (self.lesson(), self.session.setup().at_step(index)) else {
            return;
        };
        let replaced = self.start(setup);
        // A step in which nothing was tried is not worth an undo.
        if replaced.has_changes() || replaced.document().edit_count() > 0 {
            let replaced = PutAside::new(replaced, false);
            let label = "turning to another step".into();
            self.stack.push_session(label, None, replaced, &mut self.session);
        }
    }

    /// Returns the session that it replaced.
    fn start(&mut self, mut setup: Setup) -> Session {
        if setup.document.opening() == self.document().opening() {
            setup.calm = setup.calm.after(self.run());
        }
        self.run_mut().conclude();
        let mut next = Session::start(setup, self.run().journal().clone());
        next.remember_good_scripts_of(&self.session);
        std::mem::replace(&mut self.session, next)
    }
}

/// Returns the label of the step, and the session that was open.
fn return_to(
    earlier: Option<&mut PutAside>,
    open: &mut Session,
) -> CommandResult<(String, Session)> {
    let earlier = earlier.ok_or(CommandError::NoLongerKept)?;
    let label = format!("going back to {}", earlier.document().file().name);
    Ok((label, earlier.replace(open).0))
}

fn play(session: &mut Session) {
    session.begin_step(None);
    session.run_mut().resume();
}
