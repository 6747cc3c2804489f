//! The picture as a whole: its time axis, and a part for each lane.

use egui::{Align2, Painter, Rangef, Rect, Ui, pos2, vec2};

use super::lane_view::LaneView;
use super::{client_row, key, lines, server_row, traced};
use crate::analysis::missed_in_words;
use crate::screen::ui::charts::ruler;
use crate::screen::ui::diagrams::cells::Caption;
use crate::screen::ui::{Cx, TimeAxis, TimeRange, handle, lane_title, paint, theme};
use crate::sim::{Network, Traffic};
use crate::units::{Nanos, rounded};

const NEEDS_A_NETWORK: &str = "This is a picture of a client and its server. Add a [network] table to the scenario, or open the lesson desync.";
const NAMES_WIDTH: f32 = 50.0;
const HEADING: f32 = 18.0;
const LEAST_LANE_HEIGHT: f32 = 135.0;
const MOST_LANE_HEIGHT: f32 = 380.0;
/// The picture spans so many ticks, or so many times the delay if that is longer.
const USUAL_TICKS: Nanos = 42;
const USUAL_DELAYS: Nanos = 6;
/// It spans less where ticks would be closer than this, in points, or frames closer than a point.
const LEAST_PITCH: f32 = 7.0;

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let painter = ui.painter();
    if !cx.run.scenario().has_a_network() {
        return Caption::nothing(painter, cx, room, NEEDS_A_NETWORK);
    }
    let key_height = key::show(painter, cx, room);
    let far_corner = room.max - vec2(4.0, ruler::HEIGHT + key_height);
    let area = Rect::from_min_max(room.min + vec2(NAMES_WIDTH, 0.0), far_corner);
    let all_fit = area.height() / cx.lanes.len() as f32 >= LEAST_LANE_HEIGHT;
    let lanes = if all_fit { cx.lanes.clone() } else { vec![cx.run.selected()] };
    let network_of = |&lane: &usize| Some((lane, cx.network_now(lane)?));
    let networks: Vec<(usize, &Network)> = lanes.iter().filter_map(network_of).collect();
    let axis =
        TimeAxis::new(range(cx, &networks, area.width()), area.x_range(), ui.pixels_per_point());
    let height = (area.height() / lanes.len() as f32).min(MOST_LANE_HEIGHT);
    let hovered =
        ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(area));

    let mut in_words = Vec::new();
    for (place, (lane, network)) in networks.iter().enumerate() {
        let top = (area.top() + height * place as f32).round();
        let Some(traffic) = network.traffic() else { continue };
        let down = Rangef::new(top + HEADING, (top + height).round());
        let view = LaneView::new(&cx.run.tracks()[*lane], network, traffic, axis, down);
        names(painter, cx, &view);
        lines::draw(painter, cx, &view);
        client_row::draw(painter, cx, &view);
        server_row::draw(painter, cx, &view);
        // The figures would answer a lesson's question.
        if cx.is_hands_off() {
            continue;
        }
        let traced = traced::draw(painter, cx, &view, hovered.map(|at| axis.time(at.x)));
        let words = heading(painter, cx, *lane, network, pos2(room.left(), top), room.width());
        in_words.push(traced.map_or(format!("{words}."), |traced| format!("{words} · {traced}.")));
    }
    ruler::times(painter, cx, &axis, area.top() + height * lanes.len() as f32, Rect::NOTHING);
    handle::scrub(ui, cx, area, axis.length(1.0));
    Caption { in_words: in_words.join(" "), hint: Some("Drag sideways to go back and forth") }
}

/// The time in view ends now. It is shortened until all that happened in it can be drawn.
fn range(cx: &Cx, networks: &[(usize, &Network)], width: f32) -> TimeRange {
    let now = networks.iter().map(|(_, network)| network.now()).max().unwrap_or(0);
    let mut wanted = 0;
    let mut most = Nanos::MAX;
    for (lane, network) in networks {
        let settings = cx.run.settings(*lane);
        let period = settings.period();
        wanted =
            wanted.max(USUAL_TICKS * period).max(USUAL_DELAYS * (settings.delay + settings.jitter));
        most = most.min((width / LEAST_PITCH) as Nanos * period);
        let track = &cx.run.tracks()[*lane];
        let too_early = track.trace().get(track.last_frame().frame.saturating_sub(width as u64));
        let whole_from = network.traffic().map_or(0, Traffic::whole_from);
        let earliest = whole_from.max(too_early.map_or(0, |frame| frame.end));
        if earliest > 0 {
            most = most.min(now - earliest);
        }
    }
    let span = cx.step.and_then(|step| step.span).unwrap_or(wanted).min(most).max(1);
    TimeRange::over((now - span).max(0)..now.max(span))
}

fn names(painter: &Painter, cx: &Cx, view: &LaneView) {
    for (name, down) in [("client", view.frames_row), ("server", view.server_row)] {
        let at = pos2(view.axis.across.min - 6.0, down.center());
        painter.text(at, Align2::RIGHT_CENTER, name, theme::BODY, cx.theme.text);
    }
}

/// Returns the heading in full.
fn heading(
    painter: &Painter,
    cx: &Cx,
    lane: usize,
    network_now: &Network,
    at: egui::Pos2,
    width: f32,
) -> String {
    let frame = cx.steady_frame(lane);
    let network = frame.network.unwrap_or_default();
    let [lead, needed] =
        [network.lead, network.needed_lead].map(|time| rounded(frame.in_ticks(time)));
    let missed = missed_in_words(network_now.server())
        .map_or("no input missed".into(), |words| format!("missed: {words}"));
    let name =
        if cx.lanes.len() > 1 { format!("{} · ", lane_title(cx, lane)) } else { String::new() };
    let whole = format!("{name}lead {lead} ticks, needs {needed} · {missed}");
    let fitted = |words: &str| cx.body(words).line(painter, width);
    let galley = paint::whole_or(fitted(&whole), || fitted(&format!("{name}{missed}")));
    paint::put(painter, at, Align2::LEFT_TOP, galley);
    whole
}
