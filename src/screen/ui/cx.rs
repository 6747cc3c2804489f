use std::cell::OnceCell;

use egui::{Rect, Response, Stroke, StrokeKind, TextureId, Ui};

use super::view::moment::{self, Moment};
use super::view::transitions::Transitions;
use super::{Drawer, Page, Sizes, Tab, Text, View, theme};
use crate::app::{Command, Intent, LessonPlayer, Message, Notices, Request, Workbench};
use crate::capture::Capture;
use crate::document::{Check, Graph, LessonStep, Part, Tool};
use crate::run::Run;
use crate::screen::theme::Theme;
use crate::sim::{FrameRecord, Network};
use crate::units::Nanos;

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
    /// Whether one loop has the whole screen, with its tall graphs.
    pub is_the_instrument: bool,
    /// The lane whose script is in the editor, if any has one.
    pub scripted_lane: Option<usize>,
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
    pub moment: Moment,
    pub intents: Vec<Intent>,
    /// Each lane's network at the playhead, once a panel has asked for it.
    networks: Vec<OnceCell<Option<Network>>>,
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
        let lanes: Vec<usize> =
            step.map_or_else(|| (0..run.tracks().len()).collect(), |step| step.lanes.clone());
        Self {
            moment: Moment::of(run, view, &lanes, step),
            bench,
            run,
            capture: run.machine().capture(),
            is_live: run.machine().is_live(),
            is_modelled: run.machine().is_modelled(),
            is_the_instrument: false,
            scripted_lane: bench.session().scripted_lane(),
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
            networks: vec![OnceCell::new(); run.tracks().len()],
        }
    }

    pub fn command(&mut self, command: Command) {
        use Command::{Jump, Seek, StepFrame, StepTick};
        self.view.is_examining |=
            matches!(command, Seek(_) | StepFrame(_) | StepTick(_) | Jump(..));
        self.intents.push(Intent::Command(command));
    }

    pub fn request(&mut self, request: Request) {
        if matches!(request, Request::OpenLesson(_) | Request::FirstScreen | Request::YourLoop(_)) {
            // Whoever comes back to the run is to find it as it was before the page paused it.
            self.show_page(None);
        }
        self.intents.push(Intent::Request(request));
    }

    /// Asks for a command or a request, if the control was clicked.
    pub fn on_click(&mut self, control: &Response, intent: impl Into<Intent>) {
        match intent.into() {
            _ if !control.clicked() => {}
            Intent::Command(command) => self.command(command),
            Intent::Request(request) => self.request(request),
            other @ Intent::During(..) => self.intents.push(other),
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
        // Several lanes, or a client's own graphs, need the room that an empty graph of jobs would take.
        let has_a_network = self.run.scenario().has_a_network();
        let has_room = self.lanes.len() == 1 && !has_a_network;
        let wants_jobs = self.run.schedule().has_jobs()
            || self.capture.map_or(has_room, |own| own.stream().has_jobs());
        let wants_jobs =
            wants_jobs && self.run.scenario().lanes.iter().any(|own| own.script.is_none());
        let shown_check = self.bench.session().setup().shown_check.map(|shown| shown.check);
        let wanted = |&graph: &Graph| match self.step {
            _ if graph.needs_a_network() && !has_a_network => false,
            // No other graph shows judder.
            None if shown_check == Some(Check::Smooth) && graph == Graph::Error => true,
            Some(_) => self.shows(Part::Graph(graph)),
            None => self.view.graphs.contains(&graph) && (graph != Graph::Deferred || wants_jobs),
        };
        Graph::ALL.iter().copied().filter(wanted).collect()
    }

    pub fn drawer(&self) -> Option<Drawer> {
        let of_step = |step: &LessonStep| step.show.iter().find_map(|&part| Drawer::showing(part));
        // Every other layout has all its controls in view already.
        let is_wanted = |&drawer: &Drawer| drawer != Drawer::MoreControls || self.is_the_instrument;
        self.view.drawer.filter(is_wanted).or(self.step.and_then(of_step))
    }

    pub fn tab(&self) -> Tab {
        let Some(step) = self.step else { return self.view.tab };
        step.show.iter().find_map(|&part| Tab::showing(part)).unwrap_or_default()
    }

    /// Whether a capture's own frames have the screen, in the place of the lanes.
    pub fn shows_capture(&self) -> bool {
        self.capture.is_some() && self.step.is_none() && !self.view.captures.shows_loops
    }

    /// Bouncing balls say nothing about a user's own game, so a capture's loops go without them.
    pub fn shows_scenes(&self) -> bool {
        self.capture.is_none() || !self.run.scenario().scene.kind.crowd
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

    pub fn is_a_phone(&self, ui: &Ui) -> bool {
        self.sizes.is_narrow && ui.input(egui::InputState::has_touch_screen)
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
        moment::would_flicker(self.run, every)
    }

    /// A lane's latest frame, or one of a moment ago where that could not be read.
    pub fn steady_frame(&self, lane: usize) -> &'a FrameRecord {
        moment::steady_frame(self.run, lane)
    }

    /// A client's server and link at the playhead, which may lie in the middle of a stall.
    pub fn network_now(&self, lane: usize) -> Option<&Network> {
        let run_ahead = || self.run.tracks()[lane].network_now(self.run.schedule());
        self.networks[lane].get_or_init(run_ahead).as_ref()
    }

    /// Puts a page over the run, or with `None` takes it away.
    pub fn show_page(&mut self, page: Option<Page>) {
        if let Some(command) = self.view.show_page(page, self.run) {
            self.command(command);
        }
    }

    /// Rings a part of the screen, if the lesson points at it.
    pub fn point_at(&self, ui: &Ui, part: Part, rect: Rect) {
        if self.step.is_some_and(|step| step.point == Some(part)) {
            let painter =
                ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(ui.clip_rect().expand(5.0));
            let stroke = Stroke::new(1.5, self.theme.accent);
            painter.rect_stroke(rect.expand(2.0), 5.0, stroke, StrokeKind::Outside);
        }
    }
}
