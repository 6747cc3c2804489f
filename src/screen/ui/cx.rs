use egui::{Rect, Response, Stroke, StrokeKind, TextureId, Ui};

use super::view::transitions::Transitions;
use super::{Drawer, Page, Sizes, Tab, Text, View, theme};
use crate::app::{Command, Intent, LessonPlayer, Message, Notices, Request, Workbench};
use crate::capture::Capture;
use crate::document::{Graph, LessonStep, Part, Tool};
use crate::run::{Remark, Run, Topic};
use crate::screen::theme::Theme;
use crate::sim::FrameRecord;
use crate::units::{Nanos, SECOND, time};

/// What every panel works with, for one pass.
pub struct Cx<'a> {
    pub bench: &'a Workbench,
    pub run: &'a Run,
    /// The capture that the lanes run on, if they run on one. Its frames' lengths are fixed.
    pub capture: Option<&'a Capture>,
    /// Whether the frames happen in this window, so that a hitch really freezes it.
    pub is_live: bool,
    /// Whether the display and the clock are modelled, so that every refresh is known.
    pub is_modelled: bool,
    pub sizes: &'static Sizes,
    pub notices: &'a Notices,
    pub view: &'a mut View,
    pub theme: &'static Theme,
    pub transitions: &'a Transitions,
    pub hatching: TextureId,
    /// The lesson's step, which decides what is in view.
    pub step: Option<&'a LessonStep>,
    /// The lanes in view, and every lane's name.
    pub lanes: Vec<usize>,
    pub names: Vec<String>,
    pub intents: Vec<Intent>,
}

impl<'a> Cx<'a> {
    pub fn new(
        bench: &'a Workbench,
        notices: &'a Notices,
        view: &'a mut View,
        transitions: &'a Transitions,
        hatching: TextureId,
    ) -> Self {
        let step = bench.lesson().map(LessonPlayer::step);
        let run = bench.run();
        let lanes =
            step.map_or_else(|| (0..run.tracks().len()).collect(), |step| step.lanes.clone());
        Self {
            bench,
            run,
            capture: run.machine().capture(),
            is_live: run.machine().is_live(),
            is_modelled: run.machine().is_modelled(),
            sizes: view.sizes,
            notices,
            theme: view.theme,
            view,
            transitions,
            hatching,
            step,
            lanes,
            names: run.scenario().lane_names(),
            intents: Vec::new(),
        }
    }

    pub fn command(&mut self, command: Command) {
        use Command::{Jump, Seek, StepFrame, StepTick};
        self.view.is_examining |=
            matches!(command, Seek(_) | StepFrame(_) | StepTick(_) | Jump(..));
        self.intents.push(Intent::Command(command));
    }

    pub fn request(&mut self, request: Request) {
        self.intents.push(Intent::Request(request));
    }

    /// Asks for a command or a request, if the control was clicked.
    pub fn on_click(&mut self, control: &Response, intent: impl Into<Intent>) {
        match intent.into() {
            _ if !control.clicked() => {}
            Intent::Command(command) => self.command(command),
            other => self.intents.push(other),
        }
    }

    pub fn say(&mut self, text: String) {
        self.request(Request::Say(Message { text, is_error: false }));
    }

    pub fn complain(&mut self, why: impl std::fmt::Display) {
        self.request(Request::Say(Message::error(why)));
    }

    /// Outside a lesson, everything is at hand.
    pub fn shows(&self, part: Part) -> bool {
        self.step.is_none_or(|step| step.show.contains(&part))
    }

    pub fn graphs(&self) -> Vec<Graph> {
        // Several lanes need the room that an empty graph of jobs would take.
        let wants_jobs = self.run.schedule().has_jobs()
            || self.capture.map_or(self.lanes.len() == 1, |own| own.stream().has_jobs());
        let wanted = |&graph: &Graph| match self.step {
            Some(_) => self.shows(Part::Graph(graph)),
            None => self.view.graphs.contains(&graph) && (graph != Graph::Deferred || wants_jobs),
        };
        Graph::ALL.iter().copied().filter(wanted).collect()
    }

    pub fn drawer(&self) -> Option<Drawer> {
        let of_step = |step: &LessonStep| step.show.iter().find_map(|&part| Drawer::showing(part));
        self.view.drawer.or(self.step.and_then(of_step))
    }

    pub fn tab(&self) -> Tab {
        let Some(step) = self.step else { return self.view.tab };
        step.show.iter().find_map(|&part| Tab::showing(part)).unwrap_or_default()
    }

    /// Whether a capture's own frames have the screen, in the place of the lanes.
    pub fn shows_capture(&self) -> bool {
        self.capture.is_some() && self.step.is_none() && !self.view.captures.shows_loops
    }

    /// Small, faint text, as on an axis.
    pub fn small(&self, words: impl Into<String>) -> Text {
        Text::new(words, theme::SMALL, self.theme.weak)
    }

    /// Text of the usual size and colour.
    pub fn body(&self, words: impl Into<String>) -> Text {
        Text::new(words, theme::BODY, self.theme.text)
    }

    pub fn is_first_screen(&self) -> bool {
        self.bench.document().origin().is_first_screen && self.lanes.len() == 1
    }

    pub fn shows_ghosts(&self) -> bool {
        self.shows(Part::Tool(Tool::Ghosts)) && (self.view.ghosts || self.step.is_some())
    }

    /// Whether the run must be left as it is, since a question about it is open.
    pub fn is_hands_off(&self) -> bool {
        self.bench.lesson().is_some_and(LessonPlayer::has_open_question)
    }

    /// Whether a change that comes so often, in run time, would be seen as a flicker.
    pub fn would_flicker(&self, every: Nanos) -> bool {
        /// Three flashes a second is the usual limit for people who are sensitive to them.
        const SHORTEST_CALM: Nanos = SECOND / 3;
        !self.run.is_paused()
            && every < time::scaled(SHORTEST_CALM, self.run.transport().apparent_speed())
    }

    /// A lane's frame on the screen, or one of a moment ago where that could not be read.
    pub fn steady_frame(&self, lane: usize) -> &'a FrameRecord {
        /// It is no multiple of any usual tick, or every sample would find the same alpha.
        const SAMPLE_STAYS: Nanos = 437 * time::MILLISECOND;
        let track = &self.run.tracks()[lane];
        let now = track.last_frame();
        let stays = time::scaled(SAMPLE_STAYS, self.run.transport().apparent_speed()).max(1);
        let earlier = track.trace().at(now.start / stays * stays);
        if self.would_flicker(now.delta()) && now.frame > 0 { earlier.unwrap_or(now) } else { now }
    }

    /// Puts a page over the run, which waits meanwhile.
    pub fn open_page(&mut self, page: Page) {
        if self.view.page.replace(page).is_none() {
            self.view.resumes_after_page = !self.run.is_paused();
            self.command(Command::Pause(true));
        }
    }

    pub fn close_page(&mut self) {
        if self.view.page.take().is_some() && self.view.resumes_after_page {
            self.command(Command::Pause(false));
        }
    }

    /// The frame of a lane that the words and the gauge are about.
    pub fn remark(&self, lane: usize) -> Remark {
        let track = &self.run.tracks()[lane];
        let mut remark = track.runner().tally().remark;
        let shown = track.last_frame();
        let is_stale = remark.frame.start < self.step.map_or(0, |step| step.from)
            || (self.run.is_paused()
                && (remark.topic < Topic::CaughtUp || Topic::of(shown) >= remark.topic));
        if self.view.is_examining || is_stale {
            return Remark::about(shown);
        }
        // A live frame is on the screen before it is tallied.
        if shown.frame > track.runner().tally().frames {
            remark.consider(shown);
        }
        remark
    }

    /// Rings a part of the screen, if the lesson points at it.
    pub fn point_at(&self, ui: &Ui, part: Part, rect: Rect) {
        if self.step.is_some_and(|step| step.point == Some(part)) {
            let painter =
                ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(ui.clip_rect().expand(5.0));
            let stroke = Stroke::new(1.5, self.theme.playhead);
            painter.rect_stroke(rect.expand(2.0), 5.0, stroke, StrokeKind::Outside);
        }
    }
}
