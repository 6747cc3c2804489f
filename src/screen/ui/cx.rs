use egui::{Rect, Stroke, StrokeKind, TextureId, Ui};

use super::transitions::Transitions;
use super::{Drawer, Tab, View};
use crate::app::{Command, Intent, LessonPlayer, Message, Notices, Request, Workbench};
use crate::document::{Graph, LessonStep, Part, Tool};
use crate::run::{Remark, Run, Topic};
use crate::screen::theme::Theme;

/// What every panel works with, for one pass.
pub struct Cx<'a> {
    pub bench: &'a Workbench,
    /// The workbench's.
    pub run: &'a Run,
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
        self.view.is_examining |= matches!(
            command,
            Command::Seek(_) | Command::StepFrame(_) | Command::StepTick(_) | Command::Jump(..)
        );
        self.intents.push(Intent::Command(command));
    }

    pub fn request(&mut self, request: Request) {
        self.intents.push(Intent::Request(request));
    }

    pub fn complain(&mut self, why: impl std::fmt::Display) {
        self.request(Request::Say(Message::error(why)));
    }

    /// Outside a lesson, everything is at hand.
    pub fn shows(&self, part: Part) -> bool {
        self.step.is_none_or(|step| step.show.contains(&part))
    }

    pub fn graphs(&self) -> Vec<Graph> {
        let wanted = |graph: &Graph| {
            if self.step.is_some() {
                self.shows(Part::Graph(*graph))
            } else {
                // Several lanes need the room that an empty graph would take.
                self.view.graphs.contains(graph)
                    && (*graph != Graph::Deferred
                        || self.lanes.len() == 1
                        || self.run.scenario().script.has_jobs())
            }
        };
        Graph::ALL.iter().copied().filter(wanted).collect()
    }

    pub fn drawer(&self) -> Option<Drawer> {
        self.view
            .drawer
            .or(self.step_tool(&[(Tool::Code, Drawer::Code), (Tool::Inspector, Drawer::Inspector)]))
    }

    pub fn tab(&self) -> Tab {
        self.step_tool(&[(Tool::Table, Tab::Table), (Tool::Histograms, Tab::Histograms)])
            .unwrap_or(self.view.tab)
    }

    /// The frame of a lane that the words and the gauge are about.
    pub fn remark(&self, lane: usize) -> Remark {
        let track = &self.run.tracks()[lane];
        let mut remark = track.runner().tally().remark;
        let shown = track.picture().record;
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
            painter.rect_stroke(
                rect.expand(2.0),
                5.0,
                Stroke::new(1.5, self.theme.playhead),
                StrokeKind::Outside,
            );
        }
    }

    fn step_tool<T: Copy>(&self, choices: &[(Tool, T)]) -> Option<T> {
        let step = self.step?;
        choices
            .iter()
            .find(|(tool, _)| step.show.contains(&Part::Tool(*tool)))
            .map(|&(_, choice)| choice)
    }
}
