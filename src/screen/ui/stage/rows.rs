//! Lanes that are being compared: a row each, with one time axis under them all.

use egui::{Align, Align2, Layout, Rangef, Rect, Sense, Ui, UiBuilder, Vec2, pos2, vec2};

use super::arrangement::{self, Place};
use super::legend;
use super::scenes::{self, SceneView, Trim};
use crate::app::Command;
use crate::document::Graph;
use crate::screen::fonts;
use crate::screen::ui::charts::{self, Stack};
use crate::screen::ui::{Cx, Hint, Text, lane_title, theme};
use crate::units::readable;

/// With less height than this for each graph, the rows show only one, which the user chooses.
const LEAST_GRAPH: f32 = 62.0;
const LEAST_GRAPH_OF_ONE_LANE: f32 = 46.0;
const FOR_THE_RULER: f32 = 50.0;
const MOST_FOR_SCENES: f32 = 0.42;
const NAMES_WIDTH: f32 = 140.0;
const GAP: f32 = 10.0;
/// The room that a banner needs, with a graph's heading above it.
const BANNER: Vec2 = vec2(260.0, 56.0);

/// Where the rows have no scenes, `scenes` is `None`. Returns the room for a banner.
pub fn show(ui: &mut Ui, cx: &mut Cx, room: Rect, scenes: Option<&mut Vec<SceneView>>) -> Rect {
    let mut graphs = cx.graphs();
    let least = if cx.lanes.len() > 1 { LEAST_GRAPH } else { LEAST_GRAPH_OF_ONE_LANE };
    let all_fit = room.height() >= least * (graphs.len() * cx.lanes.len()) as f32 + FOR_THE_RULER;
    let chooses = !all_fit && cx.step.is_none() && graphs.len() > 1;
    let has_legend = scenes.is_some() && legend::is_wanted(cx);
    let head = if chooses { ui.spacing().interact_size.y + 4.0 } else { legend::HEIGHT };
    let head = if chooses || has_legend { head } else { 0.0 };
    let (mut head, body) = room.split_top_bottom_at_y(room.top() + head);
    if chooses {
        let (chosen, taken) = choose_a_graph(ui, cx, &graphs, head);
        graphs = vec![chosen];
        head.max.x = taken.left();
    }
    if has_legend {
        legend::show_from_the_left(ui, cx, head);
    }

    // A row's one graph has the lane's name as its heading.
    let is_named_by_graph = graphs.len() == 1;
    let mut stack = Stack::of(cx, &cx.lanes, body);
    let mut stage = None;
    if let Some(scenes) = scenes {
        let (places, trim) = place_scenes(cx, &stack, is_named_by_graph);
        scenes::show(ui, cx, &places, trim, scenes);
        let arenas = arrangement::around_arenas(&places);
        stage = (arenas.width() >= BANNER.x).then_some(arenas);
        stack.room.min.x = places[0].cell.right() + GAP;
    } else if !is_named_by_graph && cx.lanes.len() > 1 {
        let width = NAMES_WIDTH.min(0.2 * body.width());
        for &(lane, down) in &stack.rows {
            name(ui, cx, lane, Rect::from_x_y_ranges(body.left()..=body.left() + width, down));
        }
        stack.room.min.x += width;
    }
    if !is_named_by_graph {
        for (_, down) in stack.rows.iter_mut().skip(1) {
            ui.painter().hline(body.x_range(), down.min + 3.0, (1.0, cx.theme.idle));
            down.min += 6.0;
        }
    }
    // The top of the first graph is usually empty.
    let stage = stage.unwrap_or(stack.room.with_max_y(stack.room.top() + BANNER.y));
    charts::show_graphs(ui, cx, &[stack], &graphs);
    stage
}

/// Returns the chosen graph, and the room that the buttons took.
fn choose_a_graph(ui: &mut Ui, cx: &mut Cx, graphs: &[Graph], room: Rect) -> (Graph, Rect) {
    let chosen = graphs.iter().copied().find(|&graph| graph == cx.view.compared_graph);
    let chosen = chosen.unwrap_or(graphs[0]);
    let layout = Layout::right_to_left(Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("compared").max_rect(room).layout(layout));
    for &graph in graphs.iter().rev() {
        let button = ui.selectable_label(graph == chosen, charts::title(graph));
        if button.hint(format!("Compare {}.", charts::in_plain_words(graph))).clicked() {
            cx.view.compared_graph = graph;
        }
    }
    (chosen, ui.min_rect())
}

fn place_scenes(cx: &Cx, stack: &Stack, is_named_by_graph: bool) -> (Vec<Place>, Trim) {
    let metres = cx.run.scenario().scene.kind.size;
    let row_height = stack.rows[0].1.span() - GAP;
    let trim = Trim::of(cx).in_a_row(row_height, !is_named_by_graph);
    let most = vec2(MOST_FOR_SCENES * stack.room.width(), row_height - trim.title - trim.below());
    let size = vec2(metres.x, metres.y) * (most / vec2(metres.x, metres.y)).min_elem().max(1.0);
    let width =
        if trim.title + trim.below() > 0.0 { size.x.max(most.x.min(260.0)) } else { size.x };
    let place = |&(_, down): &(usize, Rangef)| {
        let cell = Rect::from_x_y_ranges(stack.room.left()..=stack.room.left() + width + 4.0, down);
        let centre = cell.center() + vec2(0.0, (trim.title - trim.below()) / 2.0);
        Place {
            cell,
            arena: Rect::from_min_size((centre - size / 2.0).round(), size),
            graphs: None,
        }
    };
    (stack.rows.iter().map(place).collect(), trim)
}

/// The lane's name and what it has lost, where it has no scene. A click selects the lane.
fn name(ui: &Ui, cx: &mut Cx, lane: usize, room: Rect) {
    let painter = ui.painter();
    let inner = room.shrink(GAP);
    if lane == cx.run.selected() {
        painter.vline(room.left() + 1.0, inner.y_range(), (3.0, cx.theme.weak));
    }
    let title = Text::new(lane_title(cx, lane), fonts::bold(16.0), cx.theme.text);
    let taken = title.wrapped(inner.width(), Align::Min).put(painter, inner.min, Align2::LEFT_TOP);
    let frame = cx.moment.frame(cx.run, lane);
    if frame.total.lost() > 0 && frame.knows_its_rate() {
        let lost =
            Text::new(format!("{} lost", readable(frame.total.lost())), theme::BODY, cx.theme.lost);
        lost.put(painter, pos2(inner.left(), taken.bottom()), Align2::LEFT_TOP);
    }
    let response = ui.interact(room, ui.scope_id().with(("name", lane)), Sense::CLICK);
    response.read_as(egui::Role::Button, format_args!("View of {}", cx.names[lane]));
    cx.on_click(&response, Command::Select(lane));
}
