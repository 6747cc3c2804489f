//! The line from the previous state to the current one, the blend on it, and the sum that makes it.

use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Stroke, Ui, pos2, vec2};

use super::cells::Caption;
use crate::app::Command;
use crate::screen::ui::{Cx, Text, handle, paint, theme};
use crate::sim::{Draw, FrameRecord};
use crate::units::{Nanos, readable, time};
use crate::world::World;

/// The line shows from a little before the previous state to a tick beyond the current one.
const SHOWN: Rangef = Rangef { min: -0.2, max: 2.2 };
/// In metres. A body that moved less in a tick is standing still.
const LEAST_MOVE: f32 = 0.005;

fn font(cx: &Cx) -> FontId {
    cx.sizes.prose.clone()
}

/// The lead body along whichever way it moved further, in metres.
struct Lead {
    previous: f32,
    current: f32,
    drawn: f32,
    /// Where the next tick will say that it was at this moment.
    really: f32,
}

impl Lead {
    fn of(cx: &Cx, world: &World, frame: &FrameRecord) -> Option<Self> {
        let body = world.lead()?;
        let next_tick_at = frame.start + frame.period - frame.total.held;
        let next = world
            .lead_after_tick(time::seconds(frame.period) as f32, cx.run.aim_at(next_tick_at))?;
        let moved = (body.position - body.previous).abs();
        let axis = usize::from(moved.x < LEAST_MOVE && moved.y >= LEAST_MOVE);
        // A policy with no alpha keeps its state up with the clock.
        let behind = (frame.total.held as f32 / frame.period as f32).clamp(0.0, 1.0);
        Some(Self {
            previous: body.previous[axis],
            current: body.position[axis],
            drawn: body.drawn(world.blend())[axis],
            really: next.drawn(behind)[axis],
        })
    }

    fn is_still(&self) -> bool {
        (self.current - self.previous).abs() < LEAST_MOVE
    }
}

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let picture = cx.run.selected_track().picture();
    let frame = picture.record;
    let painter = ui.painter();
    let Some((world, lead)) =
        picture.world.and_then(|world| Some((world, Lead::of(cx, world, frame)?)))
    else {
        let why = "This scene has no body to follow, or too many.";
        return Caption::nothing(painter, cx, room, why);
    };
    let across = room.shrink(20.0).x_range();
    let y = |share: f32| (room.top() + room.height() * share).round();
    let at = |along: f32, y: f32| pos2(egui::remap_clamp(along, SHOWN, across), y);
    let radius = (room.height() * 0.075).clamp(12.0, 26.0);
    let line = y(0.27).max(room.top() + radius + 24.0).min(y(0.4));

    draw_states(painter, cx, &lead, [at(0.0, line), at(1.0, line)], radius);
    let drawn = at(world.blend(), line);
    painter.circle_filled(drawn, radius - 3.0, cx.theme.drawn);
    let under = vec2(0.0, radius + 4.0);
    let words = format!("drawn {:.2}", lead.drawn);
    let taken = painter.text(drawn + under, Align2::CENTER_TOP, words, font(cx), cx.theme.text);
    if lead.is_still() {
        let words = "It stands still: both ticks are in one place.";
        let left = at(1.0, line) + vec2(radius + 14.0, 0.0);
        let text = Text::new(words, theme::BODY, cx.theme.weak);
        text.wrapped(room.right() - left.x, Align::Min).put(painter, left, Align2::LEFT_CENTER);
    } else {
        let really = at((lead.really - lead.previous) / (lead.current - lead.previous), line);
        draw_ghost(painter, cx, (really, radius), taken, &lead, frame.lag());
    }

    let settings = cx.run.settings(cx.run.selected());
    let has_alpha = settings.policy.spec().has_alpha;
    let [rail_y, formula_y] = cx.sizes.rail_and_formula.map(y);
    let rail = [at(0.0, rail_y), at(1.0, rail_y)];
    if has_alpha {
        alpha_rail(ui, cx, rail, frame);
    }
    let draw = if has_alpha { settings.draw } else { Draw::Latest };
    let in_words = formula(painter, cx, room.with_min_y(formula_y), draw, &lead, frame.alpha);
    Caption { in_words, hint: has_alpha.then_some("Drag alpha") }
}

fn draw_states(painter: &Painter, cx: &Cx, lead: &Lead, ends: [Pos2; 2], radius: f32) {
    let [previous, current] = ends;
    let ring = Stroke::new(2.5, cx.theme.tick);
    let inset = vec2(radius, 0.0);
    painter.line_segment([previous + inset, current - inset], ring);
    paint::dashed_ring(painter, previous, radius, ring);
    painter.circle_stroke(current, radius, ring);
    let above = vec2(0.0, radius + 6.0);
    for (at, name, place) in
        [(previous, "previous", lead.previous), (current, "current", lead.current)]
    {
        let words = format!("{name} {place:.2} m");
        painter.text(at - above, Align2::CENTER_BOTTOM, words, font(cx), cx.theme.tick);
    }
}

/// `taken` is where the words about the drawn body are.
fn draw_ghost(
    painter: &Painter,
    cx: &Cx,
    (centre, radius): (Pos2, f32),
    taken: Rect,
    lead: &Lead,
    lag: Nanos,
) {
    painter.circle(centre, radius - 3.0, cx.theme.weak.gamma_multiply(0.25), (1.5, cx.theme.weak));
    let ahead =
        if lag >= time::MILLISECOND { format!(": {} ahead", readable(lag)) } else { String::new() };
    let words = format!("really at {:.2}{ahead}", lead.really);
    let galley = painter.layout_no_wrap(words, font(cx), cx.theme.weak);
    let mut rect = Align2::CENTER_TOP.anchor_size(pos2(centre.x, taken.top()), galley.size());
    if rect.expand(6.0).intersects(taken) {
        rect = rect.translate(vec2(0.0, taken.height()));
    }
    let overhang = (rect.right() - painter.clip_rect().right() + 4.0).max(0.0);
    painter.galley(rect.min - vec2(overhang, 0.0), galley, cx.theme.weak);
}

/// Dragging it goes to the frame of this tick that has the nearest alpha.
fn alpha_rail(ui: &Ui, cx: &mut Cx, [from, to]: [Pos2; 2], frame: &FrameRecord) {
    let painter = ui.painter();
    let knob = from.lerp(to, frame.alpha.clamp(0.0, 1.0));
    painter.line_segment([from, to], (10.0, cx.theme.raised));
    painter.line_segment([from, knob], (10.0, cx.theme.held));
    painter.text(from - vec2(14.0, 0.0), Align2::RIGHT_CENTER, "0", font(cx), cx.theme.weak);
    let end = painter.text(to + vec2(14.0, 0.0), Align2::LEFT_CENTER, "1", font(cx), cx.theme.weak);
    let held = time::roughly(frame.total.held.clamp(0, frame.period));
    let words = format!("alpha {:.2}: {held} of a {} tick", frame.alpha, readable(frame.period));
    let font = if cx.sizes.is_narrow { theme::BODY } else { theme::LARGE_PROSE };
    let left = end.right_center() + vec2(cx.sizes.gap, 0.0);
    let galley = painter.layout(words, font, cx.theme.held, ui.max_rect().right() - left.x);
    paint::put(painter, left, Align2::LEFT_CENTER, galley);
    if cx.is_hands_off() || frame.delta() <= 0 {
        return;
    }

    let grip = handle::knob(ui, cx, knob, "Alpha in this tick", frame.alpha.into());
    let alpha_a_frame = frame.delta() as f32 / frame.period as f32;
    let wanted = match grip.dragged_to() {
        Some(x) => {
            (((x - from.x) / (to.x - from.x) - frame.alpha) / alpha_a_frame).round() as Nanos
        }
        None => grip.nudge,
    };
    // A frame's length varies by a nanosecond, which must not lose the first or gain the last.
    let held = frame.total.held.clamp(0, frame.period) + frame.delta() / 100;
    let frames = wanted.min((frame.period - held) / frame.delta()).max(-held / frame.delta());
    if frames != 0 || grip.response.drag_started() {
        cx.command(Command::Seek(frame.flip() + frames * frame.delta() + frame.delta() / 4));
    }
}

/// In names, with the numbers under them. Returns it as one line.
fn formula(painter: &Painter, cx: &Cx, room: Rect, draw: Draw, body: &Lead, alpha: f32) -> String {
    let theme = cx.theme;
    let term =
        |name: &'static str, value: f32, colour: Color32| (name, format!("{value:.2}"), colour);
    let sign = |sign: &'static str| (sign, sign.to_owned(), theme.text);
    let previous = term("previous", body.previous, theme.tick);
    let current = term("current", body.current, theme.tick);
    let mut terms = vec![term("drawn", body.drawn, theme.text), sign(" = ")];
    terms.push(if draw == Draw::Interpolate { previous.clone() } else { current.clone() });
    if draw != Draw::Latest {
        terms.extend([sign(" + "), term("alpha", alpha, theme.held), sign(" * (")]);
        terms.extend([current, sign(" - "), previous, sign(")")]);
    }

    let size = (room.width() / 34.0).min(room.height() / 3.0).floor();
    let least = theme::CODE.size.min(room.width() / 29.0);
    let font = FontId::monospace(size.min(24.0).max(least));
    let names = terms.iter().map(|&(name, _, colour)| Text::new(name, font.clone(), colour));
    let names: Vec<_> = names.map(|name| name.lay_out(painter)).collect();
    let width: f32 = names.iter().map(|name| name.size().x).sum();
    let mut corner = pos2(room.center().x - width / 2.0, room.center().y);
    for (name, (_, number, colour)) in names.into_iter().zip(&terms) {
        let rect = paint::put(painter, corner - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, name);
        let at = rect.center_bottom() + vec2(0.0, 4.0);
        painter.text(at, Align2::CENTER_TOP, number, font.clone(), *colour);
        corner.x = rect.right();
    }
    terms.into_iter().map(|(_, number, _)| number).collect()
}
