//! Keeps a lane on the screen supplied with the log of its script, as the script and its machine
//! are edited.

use std::sync::Arc;

use super::slices::Sliced;
use crate::script::{ScriptJob, ScriptLog, ScriptSource, Scripts};

#[derive(Debug)]
pub struct LaneScript {
    /// The job that the scenario stands for.
    wanted: ScriptJob,
    /// The newest log of the scenario's own script, and whether it is that of `wanted`.
    answer: Option<Arc<ScriptLog>>,
    is_answered: bool,
    asked: Option<(ScriptJob, Sliced<'static, Arc<ScriptLog>>)>,
    /// What the lane replays. While the script has a mistake, it is a run of `last_good`.
    shown: Option<(ScriptJob, Arc<ScriptLog>)>,
    last_good: Option<ScriptSource>,
}

impl LaneScript {
    pub(super) fn new(wanted: ScriptJob) -> Self {
        Self { wanted, answer: None, is_answered: false, asked: None, shown: None, last_good: None }
    }

    /// What the scenario's own script has last done. It has the mistake and the console.
    pub fn answer(&self) -> Option<&ScriptLog> {
        self.answer.as_deref()
    }

    /// Whether the interpreter has yet to answer.
    pub fn is_waiting(&self) -> bool {
        !self.is_answered || self.asked.is_some()
    }

    /// Whether the lane replays an earlier script than the scenario has.
    pub fn shows_an_earlier_script(&self) -> bool {
        self.shown.as_ref().is_some_and(|(job, _)| job.source != self.wanted.source)
    }

    /// `None` until the first run has ended.
    pub(super) fn log_to_replay(&self) -> Option<&Arc<ScriptLog>> {
        self.shown.as_ref().map(|(_, log)| log)
    }

    pub(super) fn want(&mut self, job: ScriptJob) {
        if job != self.wanted {
            self.wanted = job;
            self.is_answered = false;
            self.asked = None;
        }
    }

    /// Has a new run fall back on the script that an earlier run of the same lane did.
    pub(super) fn remember_good_script_of(&mut self, earlier: &Self) {
        self.last_good = self.last_good.take().or_else(|| earlier.last_good.clone());
    }

    /// Notes that the checks have found no mistake in the script, so that its own run is shown even
    /// if that goes wrong on this machine.
    pub(super) fn note_checked(&mut self) {
        self.last_good = Some(self.wanted.source.clone());
        if self.is_answered && self.shows_an_earlier_script() {
            self.is_answered = false;
            self.asked = None;
        }
    }

    /// Asks for what is wanted, and takes in the answer. Returns whether the lane has a new log.
    pub(super) fn keep_up(&mut self, scripts: &Scripts) -> bool {
        if !self.is_answered && self.asked.is_none() {
            self.ask(self.wanted.clone(), scripts);
        }
        let Some(log) = self.asked.as_mut().and_then(|(_, running)| running.work(|| true)) else {
            return false;
        };
        let Some((job, _)) = self.asked.take() else { return false };
        if !self.is_answered {
            self.is_answered = true;
            self.answer = Some(log.clone());
            if log.mistake.is_none() {
                self.last_good = Some(job.source.clone());
            } else if let Some(source) = self.last_good.clone().filter(|own| *own != job.source) {
                let fallback = ScriptJob { source, ..job };
                if self.shown.as_ref().is_none_or(|(shown, _)| *shown != fallback) {
                    self.ask(fallback, scripts);
                }
                return false;
            }
        }
        self.shown = Some((job, log));
        true
    }

    fn ask(&mut self, job: ScriptJob, scripts: &Scripts) {
        let running = Sliced::new(scripts.run(&job));
        self.asked = Some((job, running));
    }
}
