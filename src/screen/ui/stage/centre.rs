//! The middle of the screen: the lanes, and below them whatever is about them all.

use egui::{Rect, Ui, UiBuilder, vec2};

use super::arrangement::{self, Needs, Place};
use super::scenes::{self, SceneView, Trim};
use super::{banners, legend, rows};
use crate::document::Diagram;
use crate::screen::ui::bars::transport;
use crate::screen::ui::charts::Stack;
use crate::screen::ui::{Cx, Tab, charts, diagrams};

const CAVEAT_HEIGHT: f32 = 14.0;
const LANES_ABOVE_A_CHART: f32 = 0.56;
const NARROW_LANES: f32 = 0.36;
/// In the narrow layout, where the text may take nearly all of the height.
const LEAST_FOR_MORE_THAN_SCENES: f32 = 260.0;
/// A lesson sets so many lanes side by side, each above its graphs. More get a row each.
const MOST_LANES_ABREAST: usize = 2;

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
    let has_graphs = charts::graphs_height(cx) > 0.0;
    let most_abreast = if cx.step.is_some() { MOST_LANES_ABREAST } else { 1 };
    // A phone has no room for many scenes above as many graphs.
    let is_crowded = cx.sizes.is_narrow
        && cx.step.is_none()
        && cx.lanes.len() > MOST_LANES_ABREAST
        && cx.run.scenario().scene.kind.crowd;
    // A question leaves a phone too little room for both, and it is about the packets.
    let has_only_packets =
        cx.sizes.is_narrow && cx.is_hands_off() && cx.tab() == Tab::Diagram(Diagram::Packets);
    let stage = if has_graphs && (is_crowded || !cx.shows_scenes()) {
        rows::show(ui, cx, room, None)
    } else if !cx.shows_scenes()
        || has_only_packets
        || (takes_the_scenes_place && cx.step.is_none())
    {
        show_shared(ui, cx, room);
        room
    } else if has_graphs
        && cx.lanes.len() > most_abreast
        && cx.tab() == Tab::Graphs
        && !cx.sizes.is_narrow
    {
        rows::show(ui, cx, room, Some(scenes))
    } else {
        scenes_above_the_rest(ui, cx, room, has_only_scenes, scenes)
    };
    banners::show(ui, cx, stage);
}

/// Returns the room that the scenes take.
fn scenes_above_the_rest(
    ui: &mut Ui,
    cx: &mut Cx,
    room: Rect,
    has_only_scenes: bool,
    scenes: &mut Vec<SceneView>,
) -> Rect {
    let trim = Trim::of(cx);
    let size = cx.run.scenario().scene.kind.size;
    // A narrow screen has its graphs in rows under all the scenes, unless a lesson has chosen a few.
    let has_rows = cx.sizes.is_narrow && cx.step.is_none() && charts::graphs_height(cx) > 0.0;
    let needs = Needs {
        lanes: cx.lanes.len(),
        metres: vec2(size.x, size.y),
        above: trim.title,
        below: trim.below(),
        graphs: if has_rows || has_only_scenes { 0.0 } else { charts::graphs_height(cx) },
    };

    let lanes_share = match cx.tab() {
        _ if has_only_scenes => None,
        Tab::Diagram(_) => Some(cx.sizes.lanes_above_a_diagram),
        _ if has_rows => Some(NARROW_LANES),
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
    let stack_of = |(&lane, place): (&usize, &Place)| Some(Stack::of(cx, &[lane], place.graphs?));
    let stacks: Vec<_> = cx.lanes.iter().zip(&places).filter_map(stack_of).collect();
    if !stacks.is_empty() {
        charts::show_graphs(ui, cx, &stacks, &cx.graphs());
    }
    match lanes_share {
        Some(_) if has_rows => _ = rows::show(ui, cx, room.with_min_y(lanes_room.bottom()), None),
        Some(_) => show_shared(ui, cx, room.with_min_y(lanes_room.bottom() + 4.0)),
        None => {}
    }
    arrangement::around_arenas(&places)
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
