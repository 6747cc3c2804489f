//! All that a session is, apart from its run. A session can be started again from this alone.

use std::rc::Rc;
use std::sync::Arc;

use super::{Captures, ShownCheck};
use crate::analysis::CalmSettings;
use crate::app::LessonPlayer;
use crate::capture::Capture;
use crate::document::{Document, OpenFile, Opened, OpeningId, Scenario, file_name};
use crate::machine::{MachineSpec, Mode};
use crate::sim::Play;

/// Something that is about to be opened.
#[derive(Debug, Clone)]
pub struct Arrival {
    pub opened: Opened,
    pub captures: Captures,
    /// What the user had made of it before, if it is not to start as it was written.
    pub restored: Option<Scenario>,
}

#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Setup {
    pub document: Document,
    pub captures: Captures,
    /// The play that the run starts with. While a run is open, its own play is the newer one.
    pub play: Arc<Play>,
    /// What Back to normal returns to, where this run's own past does not say.
    pub calm: CalmSettings,
    /// The step that is being played, unless the user has all the controls.
    pub lesson: Option<LessonPlayer>,
    /// The step at which the user left the lesson for all the controls.
    pub left_at_step: usize,
    /// Whether nothing has been edited or played since the user left that step.
    pub is_step_untouched: bool,
    /// Whether the user has let this opening run live. A link waits for that.
    pub has_run_live: bool,
    /// Whether this opening's scripts may run. Those of a link wait for the user to say so.
    pub may_run_scripts: bool,
    pub shown_check: Option<ShownCheck>,
    /// Whether the user has saved another session of this opening since changing this one.
    pub is_superseded: bool,
}

impl From<Opened> for Arrival {
    fn from(opened: Opened) -> Self {
        Self { opened, captures: Captures::default(), restored: None }
    }
}

impl Arrival {
    /// What it is called in a sentence.
    pub fn name(&self) -> String {
        const LONGEST_TITLE: usize = 40;
        let origin = &self.opened.origin;
        let title: String = self.opened.scenario.title.chars().take(LONGEST_TITLE).collect();
        match (&origin.path, self.captures.replayed(), origin.lesson) {
            (Some(path), ..) => file_name(path),
            (_, Some(capture), _) => capture.name.clone(),
            (.., Some(lesson)) => format!("the {lesson} lesson"),
            _ if origin.packed.is_some() && title.is_empty() => "the scenario from the link".into(),
            _ if origin.packed.is_some() => format!("\"{title}\""),
            _ if origin.is_your_loop => "Your loop".into(),
            _ => "the first screen".into(),
        }
    }
}

impl Setup {
    pub fn new(arrival: Arrival, opening: OpeningId) -> Self {
        let name = arrival.name();
        let Arrival { opened: Opened { scenario, origin }, captures, restored } = arrival;
        let start = restored.unwrap_or_else(|| scenario.clone());
        // A lesson that is read again may have lost the step that its teacher was on.
        let lesson = LessonPlayer::at(&start, origin.first_step).or(LessonPlayer::at(&start, 0));
        let play = start.schedule.play.clone();
        let calm = CalmSettings::at_the_start(&scenario);
        let may_run_scripts = origin.packed.is_none();
        let file = Rc::new(OpenFile { opening, name, origin, saved: scenario });
        let document = Document::new(file, start);
        Self {
            document,
            captures,
            play,
            calm,
            lesson,
            left_at_step: 0,
            is_step_untouched: false,
            has_run_live: false,
            may_run_scripts,
            shown_check: None,
            is_superseded: false,
        }
    }

    /// The setup of the next run of the same opening. It has only the play that `document` has.
    pub fn with_document(&self, document: Document) -> Self {
        Self {
            play: document.scenario().schedule.play.clone(),
            document,
            captures: self.captures.clone(),
            calm: self.calm.clone(),
            lesson: self.lesson.clone(),
            shown_check: None,
            is_step_untouched: false,
            is_superseded: false,
            ..*self
        }
    }

    /// The setup of a new run that starts from that scenario, with no edits.
    pub fn starting_from(&self, scenario: &Scenario) -> Self {
        self.with_document(Document::new(self.document.file().clone(), scenario.clone()))
    }

    /// A step starts from the lesson as it was written, so that its text is true. The learner keeps
    /// the scripts that they have written.
    pub fn at_step(&self, index: usize) -> Option<Self> {
        let lesson = LessonPlayer::at(self.document.saved(), index)?;
        let mut scenario = self.document.saved().clone();
        scenario.take_scripts_of(self.document.scenario());
        Some(Self { lesson: Some(lesson), ..self.starting_from(&scenario) })
    }

    /// The scenario that the run plays: the document's, or that of the check that is shown.
    pub fn scenario_to_run(&self) -> Rc<Scenario> {
        match self.shown_check {
            Some(shown) => Rc::new(shown.trial.of(self.document.scenario())),
            None => self.document.shared_scenario(),
        }
    }

    /// Notes that the user has made an edit, or a move in the game.
    pub fn note_change(&mut self) {
        self.is_step_untouched = false;
        self.is_superseded = false;
    }

    /// A lesson's text and homework's goals are about one exact run.
    pub fn is_an_exercise(&self) -> bool {
        self.lesson.is_some() || self.document.scenario().is_homework()
    }

    pub fn machine(&self) -> MachineSpec {
        let mode = if self.is_an_exercise() { Mode::Model } else { self.document.scenario().mode };
        MachineSpec::new(mode, self.captures.replayed().map(Capture::latest))
    }

    /// Whether Save would write something new, given the run's play.
    pub fn has_changes(&self, play: &Arc<Play>) -> bool {
        self.document.is_edited() || self.document.lacks_play(play)
    }

    /// Whether it has play that its document lacks, and the file has got no newer play since.
    pub fn has_unsaved_play(&self) -> bool {
        let saved = &self.document.saved().schedule.play;
        self.document.lacks_play(&self.play) && !self.document.lacks_play(saved)
    }

    /// Whether saving its play would undo changes that the file has got since that play.
    pub fn is_play_older_than_file(&self) -> bool {
        self.is_superseded && self.has_unsaved_play() && self.document.is_edited()
    }

    /// Whether the user would miss the changes. What a learner tries in a step is not worth a
    /// question, and nor are a few sliders on a scenario that is built in. Code always is.
    pub fn needs_saving(&self, play: &Arc<Play>) -> bool {
        let document = &self.document;
        let is_work =
            document.origin().is_a_users() || document.restarted().is_set_up(document.saved());
        document.has_edited_scripts()
            || (self.lesson.is_none() && self.has_changes(play) && is_work)
    }
}
