//! The theme, the tab, the time range and the other choices of what to show.

use super::axis::TimeRange;
use super::capture_view::CaptureView;
use super::editor_text::EditorText;
use super::findings_cache::FindingsCache;
use super::graph_editing::GraphEditing;
use super::pointing::Pointing;
use super::sizes::{self, Sizes};
use super::sweep_form::SweepForm;
use crate::app::{Command, LessonPlayer, Workbench};
use crate::document::{Check, Diagram, Graph, OpeningId, Page, Part, Tool};
use crate::formats::preferences::Preferences;
use crate::formats::probes::Probe;
use crate::run::{Landmark, Run};
use crate::screen::theme::{self, Theme};
use crate::sim::{Cost, Disturbance};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, SECOND};

/// A smaller window has room for nothing.
const LEAST_SIZE: egui::Vec2 = egui::vec2(280.0, 240.0);
/// Zooming in leaves each layout at least so many points.
const LEAST_WIDE: egui::Vec2 = egui::vec2(600.0, 375.0);
const LEAST_NARROW: egui::Vec2 = egui::vec2(320.0, 300.0);
/// The wide layout is still drawn in this share of `LEAST_WIDE`. Without that margin, a zoomed
/// window would flicker while it is dragged smaller.
const LEAST_WIDE_SHARE: f32 = 0.85;
/// The wide layout's text could not be read at less.
const LEAST_WIDE_ZOOM: f32 = 0.7;
/// An upright window is narrow up to this width, which is a tablet's.
const WIDEST_UPRIGHT: f32 = 840.0;
/// The layout is made for about this many points, and a presenter's for fewer and larger ones.
const ROOMY: egui::Vec2 = egui::vec2(1060.0, 660.0);
const LARGEST_UNZOOMED: egui::Vec2 = egui::vec2(1440.0, 810.0);
const PRESENTED: egui::Vec2 = egui::vec2(850.0, 600.0);

/// The usual cap drops five ticks of this. A longer stall would put a client so far behind that its
/// jumps were taken back before they could be seen.
const CLIENTS_STALL: Disturbance = Disturbance::Hitch { length: 200 * MILLISECOND };

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Graphs,
    Table,
    Histograms,
    Sweep,
    Diagram(Diagram),
}

impl Tab {
    pub fn showing(part: Part) -> Option<Self> {
        match part {
            Part::Tool(Tool::Table) => Some(Self::Table),
            Part::Tool(Tool::Histograms) => Some(Self::Histograms),
            Part::Diagram(diagram) => Some(Self::Diagram(diagram)),
            _ => None,
        }
    }
}

pub const TABS: [(Tab, &str); 4] = [
    (Tab::Graphs, "Graphs"),
    (Tab::Table, "Table"),
    (Tab::Histograms, "Histograms"),
    (Tab::Sweep, "Sweep"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Inspector,
    Code,
    MoreControls,
}

impl Drawer {
    pub fn showing(part: Part) -> Option<Self> {
        match part {
            Part::Tool(Tool::Inspector) => Some(Self::Inspector),
            Part::Tool(Tool::Code) => Some(Self::Code),
            _ => None,
        }
    }
}

/// The pages of More controls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ControlPage {
    #[default]
    Loop,
    Events,
    Scene,
    Machine,
    Network,
}

/// The pages beside the scene of a script.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ScriptPage {
    #[default]
    Checks,
    Code,
    Controls,
}

/// How much help the learner has asked for in a step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Help {
    #[default]
    None,
    Hint,
    Answer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Keys,
    About,
    /// It shows this one of the probes.
    Probes(&'static Probe),
}

/// What the axis was last fitted to.
#[derive(Debug, Clone, PartialEq, Eq)]
struct FittedTo {
    opening: OpeningId,
    step: Option<usize>,
    check: Option<Check>,
    capture: Option<(String, usize, std::ops::Range<Nanos>)>,
}

#[derive(Debug, smart_default::SmartDefault)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct View {
    #[default(&theme::DARK)]
    pub theme: &'static Theme,
    pub is_presenting: bool,
    #[default(1.0)]
    pub zoom: f32,
    pub tab: Tab,
    pub drawer: Option<Drawer>,
    #[default(vec![Graph::FrameTime, Graph::Pending, Graph::Dropped, Graph::Deferred, Graph::Lead, Graph::Missed])]
    pub graphs: Vec<Graph>,
    /// Whether frame time is split into injected cost, the app's own work and waiting.
    pub splits_frames: bool,
    #[default(true)]
    pub ghosts: bool,
    /// Whether the user has stopped on a frame, so that the words are about that very one.
    pub is_examining: bool,
    pub range: TimeRange,
    /// The pipeline picture's own, which stays zoomed in whatever the graphs span.
    #[default(TimeRange::default().close_up())]
    pub close_range: TimeRange,
    pub captures: CaptureView,
    pub findings: FindingsCache,
    pub pointing: Pointing,
    pub editing: GraphEditing,
    /// The one graph that many lanes have room for.
    #[default(Graph::Pending)]
    pub compared_graph: Graph,
    pub control_page: ControlPage,
    pub script_page: ScriptPage,
    pub editor: EditorText,
    pub help: Help,
    page: Option<Page>,
    resumes_after_page: bool,
    pub dialog: Option<Dialog>,
    pub typed_path: Option<String>,
    /// The name that the user has typed for their homework.
    pub student: String,
    pub landmark: Landmark,
    /// The hitch that Stall injects, and the burst that its button does, with their intervals.
    #[default((Disturbance::Hitch { length: SECOND }, 5 * SECOND))]
    pub hitch: (Disturbance, Nanos),
    #[default((Disturbance::Work { jobs: 240, cost: Cost::fixed(450 * MICROSECOND) }, 4 * SECOND))]
    pub burst: (Disturbance, Nanos),
    pub sweep: SweepForm,
    #[default(&sizes::WIDE)]
    pub sizes: &'static Sizes,
    /// The scenes' share of the narrow layout, once the user has chosen it.
    pub stage_share: Option<f32>,
    subject: Option<FittedTo>,
}

impl View {
    /// Brings a graph or a tool into view.
    pub fn reveal(&mut self, part: Part) {
        if let Part::Graph(graph) = part
            && !self.graphs.contains(&graph)
        {
            self.graphs.push(graph);
            self.compared_graph = graph;
        }
        self.drawer = Drawer::showing(part).or(self.drawer);
        self.tab = Tab::showing(part).unwrap_or(self.tab);
    }

    pub fn prefer(&mut self, preferences: &Preferences) {
        self.theme = if preferences.light_theme { &theme::LIGHT } else { &theme::DARK };
        self.zoom = 1.0;
        self.zoom_by(preferences.zoom);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(0.5, 3.0);
    }

    pub fn page(&self) -> Option<Page> {
        self.page
    }

    /// Puts a page over the run, or with `None` takes it away. The run waits under a page, so this
    /// returns the command that pauses or resumes it.
    pub fn show_page(&mut self, page: Option<Page>, run: &Run) -> Option<Command> {
        match (std::mem::replace(&mut self.page, page), page) {
            (None, Some(_)) => {
                self.resumes_after_page = !run.is_paused();
                Some(Command::Pause(true))
            }
            (Some(_), None) if self.resumes_after_page => Some(Command::Pause(false)),
            _ => None,
        }
    }

    pub fn toggle(&mut self, drawer: Drawer) {
        self.drawer = (self.drawer != Some(drawer)).then_some(drawer);
    }

    /// Keeps up with the workbench: a new subject gets an axis that suits it.
    pub fn follow(&mut self, bench: &Workbench) {
        let run = bench.run();
        let capture = run.machine().capture();
        let subject = FittedTo {
            opening: bench.document().opening(),
            step: bench.lesson().map(LessonPlayer::index),
            check: bench.session().setup().shown_check.map(|shown| shown.check),
            capture: capture
                .map(|capture| (capture.name.clone(), capture.chosen(), capture.part())),
        };
        if self.subject.as_ref() != Some(&subject) {
            self.range = TimeRange::suited_to(bench);
            self.close_range = self.range.close_up();
            if self.subject.is_some() {
                self.put_tools_away();
            }
            self.page = None;
            self.stage_share = None;
            let name = |fitted: &FittedTo| {
                (fitted.opening, fitted.capture.as_ref().map(|(name, ..)| name.clone()))
            };
            let is_the_same_file = self.subject.as_ref().map(name) == Some(name(&subject));
            let shows_loops =
                if is_the_same_file { self.captures.shows_loops } else { is_about_loops(bench) };
            self.captures = CaptureView {
                shows_loops,
                is_swapped: self.captures.is_swapped && is_the_same_file,
                ..CaptureView::default()
            };
            if run.scenario().has_a_network() {
                self.compared_graph = Graph::Lead;
                self.hitch.0 = CLIENTS_STALL;
                self.sweep.suit_to_a_client();
            } else if self.compared_graph.needs_a_network() {
                self.compared_graph = Graph::Pending;
            }
            if bench.lesson().is_none() {
                run.scenario().show.iter().for_each(|&part| self.reveal(part));
            }
            self.subject = Some(subject);
        }
        self.range.follow(run.playhead(), run.is_paused());
        self.close_range.follow(run.playhead(), run.is_paused());
        self.is_examining &= run.is_paused() || run.is_searching();
    }

    fn put_tools_away(&mut self) {
        let usual = Self::default();
        self.tab = usual.tab;
        self.drawer = usual.drawer;
        self.is_examining = usual.is_examining;
        self.script_page = usual.script_page;
        self.help = usual.help;
        self.hitch = usual.hitch;
        self.burst = usual.burst;
    }

    /// Chooses the layout, and zooms so that it fits a small window and can be read in a large one.
    pub fn fit(&mut self, context: &egui::Context) {
        let size = (context.content_rect().size() * context.zoom_factor()).round();
        let is_upright = size.y > size.x && size.x <= WIDEST_UPRIGHT;
        let is_narrow = is_upright || (size / ROOMY).min_elem() < LEAST_WIDE_ZOOM;
        self.sizes = if is_narrow { &sizes::NARROW } else { &sizes::WIDE };
        let fitted = if is_narrow {
            1.0
        } else if self.is_presenting {
            (size / PRESENTED).min_elem()
        } else {
            (size / ROOMY).min_elem().min(1.0) * (size / LARGEST_UNZOOMED).min_elem().max(1.0)
        };
        let most = (size / if is_narrow { LEAST_NARROW } else { LEAST_WIDE }).min_elem();
        // Each zoom has glyphs of its own to rasterise, so a resize should not pass through many.
        let zoom = ((fitted * self.zoom).min(most) * 20.0 + 0.01).floor() / 20.0;
        context.set_zoom_factor(zoom.clamp(0.5, 6.0));
    }

    /// Returns whether the layout can be drawn in that size. A new zoom takes effect a frame late,
    /// so a window that suddenly shrinks is too small for its layout during that one frame.
    pub fn has_room(&self, points: egui::Vec2) -> bool {
        let least = if self.sizes.is_narrow { LEAST_SIZE } else { LEAST_WIDE_SHARE * LEAST_WIDE };
        points.x >= least.x && points.y >= least.y
    }
}

/// Whether a capture has been opened for the sake of the lanes: they are the user's, or the game's own.
fn is_about_loops(bench: &Workbench) -> bool {
    let origin = bench.document().origin();
    let has_own_lanes =
        origin.is_a_users() || origin.lesson.is_some() || !origin.overrides.is_empty();
    (has_own_lanes || bench.run().machine().has_own_ticks())
        && bench.session().captures().other.is_none()
}
