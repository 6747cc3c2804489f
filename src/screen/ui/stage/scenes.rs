//! A view of each lane's world. The renderer draws the bodies; everything around them is here.

use egui::{Align2, Painter, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::arrangement::Place;
use super::scenery::{Jobs, mark, spinner};
use super::{gauge, online, steering};
use crate::app::Command;
use crate::document::{LessonStep, Part, Tool};
use crate::screen::ui::{Cx, Hint, Text, charts, lane_title, paint, theme};
use crate::sim::Key;
use crate::units::{Unit, readable, with_decimals};
use crate::world::scenes::platformer;
use crate::world::{Look, World};

const LINE: f32 = 20.0;

/// Where a lane's bodies go, in points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SceneView {
    pub lane: usize,
    pub arena: Rect,
    /// Wider than the arena, so that a disc drawn through a wall is seen to be.
    pub clip: Rect,
    pub ghosts: bool,
    pub jobs: Jobs,
}

/// The heights of what goes above and below each arena.
#[derive(Clone, Copy)]
pub struct Trim {
    pub title: f32,
    figures: f32,
    gauge: f32,
}

impl Trim {
    pub fn of(cx: &Cx) -> Self {
        let scenario = cx.run.scenario();
        let scene = scenario.scene;
        // The game has a score of its own.
        let is_the_game = *scene.kind == platformer::KIND;
        let has_figures = (!scene.kind.crowd && !is_the_game) || scene.stop_at_tick.is_some();
        // Controls change the very settings that a lane is named for.
        let has_controls =
            |step: &LessonStep| step.show.iter().any(|part| matches!(part, Part::Setting(_)));
        let is_one_of_many = scenario.lanes.len() > 1 && !cx.step.is_some_and(has_controls);
        // The instrument's gauge is in its story, and a phone has room for one only in a lesson.
        // A script's accumulator cannot be seen.
        let lacks_gauge = cx.is_the_instrument
            || cx.scripted_lane.is_some()
            || (cx.sizes.is_narrow && cx.step.is_none());
        let height = |is_there: bool, height: f32| if is_there { height } else { 0.0 };
        Self {
            title: height(cx.lanes.len() > 1 || is_one_of_many, LINE + 2.0),
            figures: height(has_figures, LINE),
            gauge: height(cx.shows(Part::Tool(Tool::Gauge)) && !lacks_gauge, gauge::HEIGHT),
        }
    }

    /// What there is room for around a scene in a row of that height.
    pub fn in_a_row(self, height: f32, has_a_title: bool) -> Self {
        const LEAST_FOR_A_GAUGE: f32 = 220.0;
        Self {
            title: if has_a_title { self.title } else { 0.0 },
            gauge: if height >= LEAST_FOR_A_GAUGE { self.gauge } else { 0.0 },
            ..self
        }
    }

    pub fn below(self) -> f32 {
        self.figures + self.gauge
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, places: &[Place], trim: Trim, scenes: &mut Vec<SceneView>) {
    let look = cx.run.scenario().scene.kind.look;
    for (lane, &Place { cell, arena, .. }) in cx.lanes.clone().into_iter().zip(places) {
        let clip = if look == Look::Discs { cell } else { arena };
        let jobs = Jobs::of(&cx.run.tracks()[lane]);
        scenes.push(SceneView { lane, arena, clip, ghosts: cx.shows_ghosts(), jobs });
        view(ui, cx, lane, cell, arena, trim);
    }
    steering::follow_pointer(ui, cx, places);
}

fn view(ui: &mut Ui, cx: &mut Cx, lane: usize, cell: Rect, arena: Rect, trim: Trim) {
    let theme = cx.theme;
    let painter = ui.painter_at(cell.expand(4.0));
    let is_selected = cx.lanes.len() > 1
        && cx.step.is_none()
        && (lane == cx.run.selected() || cx.bench.session().edits_all);
    respond(ui, cx, lane, arena, trim);
    let stroke =
        if is_selected { Stroke::new(2.0, theme.weak) } else { Stroke::new(1.0, theme.idle) };
    painter.rect_stroke(arena, 0.0, stroke, StrokeKind::Outside);
    // A small arena leaves its words the width of the whole cell.
    let across = if arena.width() < 380.0 { cell.shrink(10.0).x_range() } else { arena.x_range() };
    if trim.title > 0.0 {
        let fitted = |words: String| {
            Text::new(words, theme::PROSE, theme.text).line(&painter, cell.width() - 8.0)
        };
        let title =
            paint::whole_or(fitted(lane_title(cx, lane)), || fitted(cx.names[lane].clone()));
        paint::put(&painter, arena.center_top() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, title);
    }
    let mut below = arena.bottom() + 2.0;
    let mut next = |height: f32| {
        below += height;
        Rect::from_x_y_ranges(across, below - height..=below)
    };
    let figures_line = next(trim.figures);
    let gauge = next(trim.gauge);
    let condition = condition(cx, lane);
    if let Some(world) = cx.run.tracks()[lane].picture().world {
        let scale = arena.width() / world.kind().size.x;
        for own in &world.marks() {
            mark(&painter, theme, own, arena, scale);
        }
        steering::overlay(&painter, cx, arena, world);
        online::show(&painter, cx, lane, arena, world);
        // In a tiny scene the two would be in one place.
        if arena.width() >= steering::TINY || condition.is_none() {
            steering::who_plays(&painter, cx, arena);
        }
        if *world.kind() == platformer::KIND && arena.width() >= steering::ROOMY {
            let galley = Text::new(score(cx, lane, world), theme::BODY, theme.weak)
                .line(&painter, arena.width() * 0.45);
            let place = Rect::from_min_size(arena.min + vec2(8.0, 16.0), galley.size());
            paint::tag(&painter, place, galley, theme.background);
        }
        if figures_line.is_positive() {
            let figures = cx.body(figures(cx, lane, world)).within(figures_line.width());
            figures.put(&painter, figures_line.center(), Align2::CENTER_CENTER);
        }
    }
    if charts::shows_pipeline(cx) {
        frame_number(&painter, cx, lane, arena);
    }
    if gauge.is_positive() {
        gauge::show(ui, cx, lane, gauge);
    }
    if cx.run.settings(lane).uses(Key::ProcessTicks) {
        spinner(&painter, cx, arena);
    }
    if let Some(words) = condition {
        let font = match arena.width() {
            ..steering::TINY => theme::SMALL,
            ..420.0 => theme::BODY,
            _ => theme::HEADING,
        };
        let galley = painter.layout(words, font, theme.frame, across.span());
        let mut centre = arena.lerp_inside(vec2(0.5, 0.9));
        centre.y = centre.y.min(arena.bottom() - galley.size().y / 2.0);
        let place = Rect::from_center_size(centre, galley.size());
        paint::tag(&painter, place, galley, theme.background);
    }
}

/// Says which of the pipeline's frames the scene is, where that changes slowly enough to be read.
fn frame_number(painter: &Painter, cx: &Cx, lane: usize, arena: Rect) {
    let record = cx.run.tracks()[lane].picture().record;
    if record.frame == 0 || !record.has_display() || cx.would_flicker(record.length()) {
        return;
    }
    let fill = theme::of_frame(record.frame);
    let words = format!("frame {}", record.frame);
    let galley = Text::new(words, theme::BODY, cx.theme.ink_on(fill)).line(painter, arena.width());
    let place =
        Align2::LEFT_BOTTOM.align_size_within_rect(galley.size(), arena.shrink2(vec2(7.0, 4.0)));
    painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 3.0, fill);
    paint::put(painter, place.min, Align2::LEFT_TOP, galley);
}

/// A click on a scene plays it if it can be played, and otherwise selects its lane, as its title does.
fn respond(ui: &Ui, cx: &mut Cx, lane: usize, arena: Rect, trim: Trim) {
    let name = format!("View of {}", cx.names[lane]);
    let title = arena.with_min_y(arena.top() - trim.title).with_max_y(arena.top());
    let selects = if steering::takes_clicks(cx) {
        steering::respond(ui, cx, arena, &name);
        title
    } else {
        arena.union(title)
    };
    if !selects.is_positive() {
        return;
    }
    let response = ui.interact(selects, ui.scope_id().with(("lane", lane)), Sense::CLICK);
    response.read_as(egui::Role::Button, &name);
    cx.on_click(&response, Command::Select(lane));
}

fn score(cx: &Cx, lane: usize, world: &World) -> String {
    if cx.run.tracks()[lane].picture().record.deferred > 0 {
        return "violet tiles wait for their jobs".into();
    }
    let counts = world.figures().filter(|(figure, _)| figure.unit == Unit::None);
    counts.map(|(figure, value)| figure.phrase(value)).collect::<Vec<_>>().join(" · ")
}

fn condition(cx: &Cx, lane: usize) -> Option<String> {
    let runner = cx.run.tracks()[lane].runner();
    if let Some(why) = runner.fault() {
        Some(format!("Stopped: {why}"))
    } else if runner.lane().settings().is_scripted()
        && cx.run.schedule().is_away_at(cx.run.playhead())
    {
        Some("The player is away".into())
    } else if cx.run.is_stuck(lane) && !cx.run.transport().is_at_a_tick() {
        let so_far = cx.run.playhead() - runner.lane().record().start;
        Some(format!("This frame has taken {} so far", readable(so_far)))
    } else {
        None
    }
}

fn figures(cx: &Cx, lane: usize, world: &World) -> String {
    if cx.run.scenario().scene.stop_at_tick.is_some() {
        let tick = format!("tick {}", with_decimals(world.ticks() as f64, 0));
        return if world.is_stopped() && world.shows_detail() {
            format!("{tick}: {:016x}", world.checksum())
        } else {
            tick
        };
    }
    let presses = cx.run.tracks()[lane].runner().lane().presses().total;
    let presses = (presses > 0).then(|| format!("presses {presses}"));
    let own = world.figures().map(|(figure, value)| figure.phrase(value));
    presses.into_iter().chain(own).collect::<Vec<_>>().join(" · ")
}
