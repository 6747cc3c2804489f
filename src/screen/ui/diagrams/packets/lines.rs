//! The packets and the snapshots, as lines that slant from one row to the other.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::lane_view::LaneView;
use crate::screen::ui::{Cx, paint};
use crate::sim::{Delivery, MissReason};
use crate::units::{Nanos, readable};

/// A message that an outage holds up waits this far from the other side, in points.
const WAITS_AT: f32 = 7.0;

pub fn draw(painter: &Painter, cx: &Cx, view: &LaneView) {
    let painter = painter.with_clip_rect(view.link_area());
    let outages = outages_in_view(cx, view);
    for &(band, _) in &outages {
        painter.rect_filled(band, 0.0, cx.theme.raised);
    }
    let (top, bottom) = (view.link.min, view.link.max);
    for snapshot in &view.snapshots {
        let path = path_of(view, snapshot, bottom, top);
        let stroke = Stroke::new(1.2, cx.theme.snapshot.gamma_multiply(0.8));
        painter.extend(Shape::dashed_line(&path, stroke, 5.0, 4.0));
        mark_the_end(&painter, cx, view, snapshot, &path, stroke);
    }
    for packet in &view.packets {
        let path = path_of(view, packet, top, bottom);
        let stroke = if is_late(view, packet) {
            Stroke::new(1.6, cx.theme.lost)
        } else {
            Stroke::new(1.2, cx.theme.tick)
        };
        mark_the_end(&painter, cx, view, packet, &path, stroke);
        painter.line(path, stroke);
    }
    for (band, length) in outages {
        name_outage(&painter, cx, band, length);
    }
}

/// Whether the server has missed one of the packet's new inputs because it was late.
fn is_late(view: &LaneView, delivery: &Delivery) -> bool {
    let Some(packet) = &delivery.packet else { return false };
    let is_its_own = |tick: u64| (packet.first_new..=*packet.ticks.end()).contains(&tick);
    view.ticks.iter().any(|&(tick, miss)| miss == Some(MissReason::Late) && is_its_own(tick))
}

/// The part of a message's way that lies in the picture. A dashed line costs as much as it is long,
/// even where it is not seen.
pub fn path_of(view: &LaneView, message: &Delivery, from_y: f32, to_y: f32) -> Vec<Pos2> {
    let left = view.axis.across.min;
    let mut path = whole_path(view, message, from_y, to_y);
    while path.len() > 2 && path[1].x <= left {
        path.remove(0);
    }
    if path[0].x < left && left < path[1].x {
        path[0] = path[0].lerp(path[1], (left - path[0].x) / (path[1].x - path[0].x));
    } else if path[0].x < left {
        path[0] = path[1];
    }
    path
}

/// As far as the message has come by now. One that is lost ends half way.
fn whole_path(view: &LaneView, message: &Delivery, from_y: f32, to_y: f32) -> Vec<Pos2> {
    let (sent, due) = (message.trip.sent, message.trip.due);
    let reached = message.arrived.unwrap_or(view.now);
    let start = view.point(sent, from_y);
    if reached > due && !message.trip.is_lost {
        let waiting_y = to_y - WAITS_AT * (to_y - from_y).signum();
        let waiting = [start, view.point(due, waiting_y), view.point(reached, waiting_y)];
        return waiting.into_iter().chain(message.arrived.map(|at| view.point(at, to_y))).collect();
    }
    let share = if due > sent { (reached - sent) as f32 / (due - sent) as f32 } else { 1.0 };
    let share = share.min(if message.trip.is_lost { 0.5 } else { 1.0 });
    vec![start, start.lerp(view.point(due, to_y), share)]
}

fn mark_the_end(
    painter: &Painter,
    cx: &Cx,
    view: &LaneView,
    message: &Delivery,
    path: &[Pos2],
    stroke: Stroke,
) {
    let end = path[path.len() - 1];
    if message.trip.is_lost && view.now >= message.trip.sent.midpoint(message.trip.due) {
        paint::cross(painter, end, 4.0, Stroke::new(2.0, cx.theme.lost));
    } else if message.arrived.is_none() {
        painter.circle_filled(end, 2.5, stroke.color);
    }
}

/// The part of the link that each takes up, and its length.
fn outages_in_view(cx: &Cx, view: &LaneView) -> Vec<(Rect, Nanos)> {
    let from = view.axis.span().start;
    let mut bands = Vec::new();
    for event in &cx.run.schedule().events {
        let Some(length) = event.what.outage() else { continue };
        // Outages that start within one pixel are drawn as one.
        let next = |&after: &Nanos| event.when.next_after(after + view.axis.resolution);
        let starts = std::iter::successors(event.when.next_after(from - length), next);
        for start in starts.take_while(|&start| start < view.now) {
            let band = view.axis.bar(start, (start + length).min(view.now), view.link);
            bands.extend(band.map(|band| (band, length)));
        }
    }
    bands
}

fn name_outage(painter: &Painter, cx: &Cx, band: Rect, length: Nanos) {
    let choices = [format!("an outage of {}", readable(length)), "outage".into()];
    let mut galleys = choices.into_iter().map(|words| cx.body(words).lay_out(painter));
    if let Some(galley) = galleys.find(|galley| galley.size().x + 6.0 < band.width()) {
        let at = band.center_top() + vec2(0.0, WAITS_AT + 4.0);
        paint::tag(
            painter,
            Align2::CENTER_TOP.anchor_size(at, galley.size()),
            galley,
            cx.theme.raised,
        );
    }
}
