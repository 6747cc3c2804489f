//! The middle of the screen: the lanes, and below them whatever is about them all.

use egui::{Rect, Ui, UiBuilder, vec2};

use super::arrangement::{self, Needs, Place};
use super::scenes::{self, SceneView, Trim};
use super::{banners, legend};
use crate::screen::ui::bars::transport;
use crate::screen::ui::{Cx, Tab, charts, diagrams};

const CAVEAT_HEIGHT: f32 = 14.0;
const LANES_ABOVE_A_CHART: f32 = 0.56;
const NARROW_LANES: f32 = 0.42;
/// In the narrow layout, where the text may take nearly all of the height.
const LEAST_FOR_MORE_THAN_SCENES: f32 = 260.0;
/// The scene is not the user's game, so their frames get the room.
const SCENE_OF_A_CAPTURE: f32 = 0.17;

pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    let mut room = ui.max_rect().shrink2(vec2(6.0, 4.0));
    if !cx.is_live {
        caveat(ui, cx, room);
        room.max.y -= CAVEAT_HEIGHT;
    }
    let has_only_scenes = cx.sizes.is_narrow && room.height() < LEAST_FOR_MORE_THAN_SCENES;
    let takes_the_scenes_place = match cx.tab() {
        Tab::Graphs => false,
        Tab::Table | Tab::Histograms | Tab::Sweep => cx.sizes.is_narrow,
        Tab::Diagram(_) => has_only_scenes,
    };
    if takes_the_scenes_place && cx.step.is_none() {
        show_shared(ui, cx, room);
        return banners::show(ui, cx, room);
    }
    let trim = Trim::of(cx);
    let size = cx.run.scenario().scene.kind.size;
    // A narrow screen has room for one lane's graphs, unless a lesson has chosen a few.
    let is_cramped = cx.sizes.is_narrow && cx.step.is_none() && charts::graphs_height(cx) > 0.0;
    let needs = Needs {
        lanes: cx.lanes.len(),
        metres: vec2(size.x, size.y),
        above: trim.title,
        below: trim.below(),
        graphs: if is_cramped || has_only_scenes { 0.0 } else { charts::graphs_height(cx) },
        tallest: cx.capture.map_or(f32::INFINITY, |_| SCENE_OF_A_CAPTURE * room.height()),
    };

    let lanes_share = match cx.tab() {
        _ if has_only_scenes => None,
        Tab::Diagram(_) => Some(cx.sizes.lanes_above_a_diagram),
        _ if is_cramped => Some(NARROW_LANES),
        _ => charts::is_shared(cx).then_some(LANES_ABOVE_A_CHART),
    };
    let mut lanes_room = room;
    if let Some(share) = lanes_share {
        let most = room.size() * vec2(1.0, share);
        // A narrow screen has no margin to put the legend in.
        let legend = vec2(0.0, if cx.sizes.is_narrow { legend::HEIGHT } else { 0.0 });
        let height = arrangement::useful_height(most - legend, &needs) + legend::HEIGHT;
        lanes_room.set_height(height.min(most.y).round());
    }
    let places = place_lanes(ui, cx, lanes_room, &needs);
    scenes::show(ui, cx, &places, trim, scenes);
    let graphs_of = |(&lane, place): (&usize, &Place)| Some((lane, place.graphs?));
    let graphs: Vec<_> = cx.lanes.iter().zip(&places).filter_map(graphs_of).collect();
    if !graphs.is_empty() {
        charts::show_graphs(ui, cx, &graphs);
    }
    match lanes_share {
        Some(_) if is_cramped => {
            let below = room.with_min_y(lanes_room.bottom());
            charts::show_graphs(ui, cx, &[(cx.run.selected(), below)]);
        }
        Some(_) => show_shared(ui, cx, room.with_min_y(lanes_room.bottom() + 4.0)),
        None => {}
    }
    let stage = places.iter().fold(Rect::NOTHING, |whole, place| whole.union(place.arena));
    banners::show(ui, cx, stage);
}

/// Also draws the legend: in the margin beside the first scene if there is one, or else above it.
fn place_lanes(ui: &Ui, cx: &Cx, room: Rect, needs: &Needs) -> Vec<Place> {
    let places = arrangement::arrange(room, needs);
    if !legend::is_wanted(cx) {
        return places;
    }
    let margin = places[0].arena.with_min_x(room.left()).with_max_x(places[0].arena.left());
    if legend::fits_in_column(cx, margin.size()) {
        legend::show(ui, cx, margin);
        return places;
    }
    let (strip, rest) = room.split_top_bottom_at_y(room.top() + legend::HEIGHT);
    legend::show(ui, cx, strip);
    arrangement::arrange(rest, needs)
}

fn show_shared(ui: &mut Ui, cx: &mut Cx, room: Rect) {
    ui.painter().hline(ui.max_rect().x_range(), room.top(), (1.0, cx.theme.rule));
    let inner = room.shrink2(vec2(6.0, 0.0)).with_min_y(room.top() + 6.0);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("shared").max_rect(inner));
    ui.shrink_clip_rect(room.expand(2.0));
    match cx.tab() {
        Tab::Diagram(diagram) => diagrams::show(&mut ui, cx, diagram),
        _ => charts::show_shared(&mut ui, cx),
    }
}

fn caveat(ui: &Ui, cx: &Cx, room: Rect) {
    if let Some(caveat) = transport::caveat(cx) {
        let at = room.center_bottom() + vec2(0.0, 2.0);
        cx.small(caveat).within(room.width()).put(ui.painter(), at, egui::Align2::CENTER_BOTTOM);
    }
}
