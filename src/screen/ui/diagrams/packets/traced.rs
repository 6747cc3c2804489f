//! The one input that is followed from its frame to the server's tick that needs it.

use egui::{Align2, Painter, Rect, Stroke, pos2, vec2};

use super::lane_view::LaneView;
use super::lines::path_of;
use crate::screen::ui::{Cx, Text, paint, theme};
use crate::sim::{Delivery, MissReason};
use crate::units::{MICROSECOND, Nanos, readable};

/// A delay of whole ticks often leaves only the few nanoseconds by which a period is rounded.
const TOO_CLOSE_TO_CALL: Nanos = 100 * MICROSECOND;

#[derive(Clone, Copy)]
struct TracedInput<'a> {
    tick: u64,
    miss: Option<MissReason>,
    /// The first packet that brought it, and when.
    delivery: &'a Delivery,
    arrived: Nanos,
}

/// Returns what became of the input, in words. `pointed` is the time under the pointer.
pub fn draw(painter: &Painter, cx: &Cx, view: &LaneView, pointed: Option<Nanos>) -> Option<String> {
    let input = choose(view, pointed)?;
    let painter = painter.with_clip_rect(view.link_area());
    let stroke = Stroke::new(2.5, cx.theme.accent);
    let path = path_of(view, input.delivery, view.link.min, view.link.max - 4.0);
    let landing = path[path.len() - 1];
    painter.circle_filled(path[0], 4.0, stroke.color);
    painter.line(path, stroke);
    paint::arrow(&painter, landing, view.point(view.time_of(input.tick), landing.y), stroke);

    let words = in_words(view, input);
    let across = view.axis.across;
    let font = if cx.sizes.is_narrow { theme::SMALL } else { theme::BODY };
    let galley = Text::new(&words, font, stroke.color).lay_out(&painter);
    let left = (landing.x + 2.0).min(across.max - galley.size().x - 4.0).max(across.min);
    let place = Rect::from_min_size(pos2(left, landing.y - 8.0 - galley.size().y), galley.size());
    painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 3.0, cx.theme.background);
    paint::put(&painter, place.min, Align2::LEFT_TOP, galley);
    Some(words)
}

fn in_words(view: &LaneView, input: TracedInput) -> String {
    let spare = view.time_of(input.tick) - input.arrived;
    let fate = match (spare < 0, spare.abs() < TOO_CLOSE_TO_CALL) {
        (true, true) => "just too late".into(),
        (true, false) => format!("{} late", readable(-spare)),
        (false, true) => "just in time".into(),
        (false, false) => format!("{} early", readable(spare)),
    };
    let is_a_copy = input.delivery.packet.as_ref().is_some_and(|own| input.tick < own.first_new);
    format!("{} {} is {fate}", if is_a_copy { "a copy of input" } else { "input" }, input.tick)
}

/// It is the input that was sent at the pointer, or else one that was missed, or else any. Round
/// numbers are preferred, so that the same one stays in view for a while.
fn choose<'a>(view: &'a LaneView, pointed: Option<Nanos>) -> Option<TracedInput<'a>> {
    let with_its_packet = |&(tick, miss): &(u64, Option<MissReason>)| {
        let brings_it = |own: &&Delivery| {
            own.arrived.is_some()
                && own.packet.as_ref().is_some_and(|own| own.ticks.contains(&tick))
        };
        let delivery = view.packets.iter().find(brings_it)?;
        let is_in_view = delivery.trip.sent >= view.axis.span().start;
        is_in_view.then_some(TracedInput { tick, miss, delivery, arrived: delivery.arrived? })
    };
    let traceable = view.ticks.iter().filter_map(with_its_packet);
    if let Some(time) = pointed {
        return traceable.min_by_key(|input| (input.delivery.trip.sent - time).abs());
    }
    let half_the_view = (view.axis.across.span() / view.pitch()) as u64 / 2;
    let round = (half_the_view / 5).max(1) * 5;
    let merit = |input: &TracedInput| {
        u8::from(input.miss.is_some()) * 2 + u8::from(input.tick.is_multiple_of(round))
    };
    traceable.max_by_key(merit)
}
