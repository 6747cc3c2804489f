//! Each lane's latest jump as straight steps, over the true curve and against the ledge.

use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::cells::Caption;
use crate::screen::ui::stage::steering;
use crate::screen::ui::{Cx, Hint, Text, lane_title, paint, theme, widgets};
use crate::units::rounded;
use crate::world::JumpArc;

const LABELS_WIDTH: f32 = 196.0;
const LABEL_PITCH: f32 = 24.0;
const LEAST_WIDTH_FOR_A_MARGIN: f32 = 560.0;
const FOOT_HEIGHT: f32 = 32.0;
/// Between two labels of time.
const LEAST_TIME_PITCH: f32 = 52.0;
const CODE: [&str; 2] = ["speed  -= gravity * dt", "height += speed * dt"];

struct Axes {
    plot: Rect,
    seconds: f32,
    metres: f32,
}

impl Axes {
    fn at(&self, seconds: f32, height: f32) -> Pos2 {
        let share = vec2((seconds / self.seconds).min(1.0), 1.0 - height / self.metres);
        self.plot.lerp_inside(share)
    }
}

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let run = cx.run;
    let jump = |&lane: &usize| Some((lane, run.tracks()[lane].picture().world?.last_jump()?));
    let mut jumps: Vec<(usize, &JumpArc)> = cx.lanes.iter().filter_map(jump).collect();
    let painter = ui.painter();
    let Some(&(_, ideal)) = jumps.first() else {
        let why = "Choose the scene platformer, which has a jump to draw.";
        return Caption::nothing(painter, cx, room, why);
    };
    jumps.retain(|(_, arc)| arc.steps.len() > 1);
    jumps.sort_by(|(_, a), (_, b)| b.highest.total_cmp(&a.highest));

    // Where there is no room beside the curve, the labels go under its arch and the code below it.
    let is_tight = room.width() < LEAST_WIDTH_FOR_A_MARGIN;
    let margin =
        if is_tight { vec2(8.0, 20.0 + FOOT_HEIGHT) } else { vec2(LABELS_WIDTH + 70.0, 20.0) };
    let corner = room.min + vec2(40.0, if is_tight { 12.0 } else { 6.0 });
    let plot = Rect::from_min_max(corner, room.max - margin);
    let seconds = ideal.true_seconds();
    let axes = Axes { plot, seconds, metres: 1.04 * ideal.true_height(seconds / 2.0) };
    backdrop(painter, cx, &axes, ideal, is_tight);
    let mut in_words = Vec::new();
    let (font, pitch) = if is_tight { (theme::BODY, 18.0) } else { (theme::PROSE, LABEL_PITCH) };
    let mut label = if is_tight {
        pos2(plot.center().x - 80.0, plot.bottom() + 6.0 - pitch * jumps.len() as f32)
    } else {
        pos2(plot.right() + 34.0, plot.top() + 8.0)
    };
    for &(lane, arc) in &jumps {
        draw_steps(painter, cx, &axes, arc);
        let name = if cx.lanes.len() > 1 { lane_title(cx, lane) } else { "this jump".into() };
        let words = format!("{name}: {:.2} m", arc.highest);
        if !is_tight {
            let peak = axes.at(seconds * 0.55, arc.highest);
            label.y = label.y.max(peak.y);
            let elbow = pos2(plot.right() - 20.0, peak.y);
            painter.line(vec![peak, elbow, label - vec2(14.0, 0.0)], (1.0, cx.theme.idle));
        }
        // It is not too low until it has begun to fall.
        let is_falling = arc.steps.last().is_some_and(|last| last.y < arc.highest);
        if arc.highest >= arc.ledge || is_falling {
            widgets::mark(painter, cx.theme, label, arc.highest >= arc.ledge);
        }
        let text = Text::new(&words, font.clone(), cx.theme.text).within(LABELS_WIDTH + 20.0);
        text.put(painter, label + vec2(14.0, 0.0), Align2::LEFT_CENTER);
        label.y += pitch;
        in_words.push(words);
    }
    if is_tight {
        let under = room.with_min_y(room.bottom() - FOOT_HEIGHT);
        let code = painter.layout_no_wrap(CODE.join("\n"), theme::CODE, cx.theme.text);
        let rect = Rect::from_center_size(under.center(), code.size());
        paint::tag(painter, rect, code, cx.theme.raised);
    } else {
        let spare = Rect::from_min_max(pos2(plot.right() + 20.0, label.y), room.max);
        integrator(painter, cx, spare, jumps.last().map(|&(_, arc)| arc));
    }

    let can_be_played = cx.bench.session().can_be_played();
    if can_be_played {
        let response = ui.interact(plot, ui.scope_id().with("jump"), Sense::click());
        response.read_as(egui::Role::Button, "Jump");
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            steering::press(cx);
        }
    }
    Caption { in_words: in_words.join(". "), hint: can_be_played.then_some("Click to jump") }
}

fn backdrop(painter: &Painter, cx: &Cx, axes: &Axes, ideal: &JumpArc, is_tight: bool) {
    let plot = axes.plot;
    let weak = cx.theme.weak;
    for metres in 0..=axes.metres as u8 {
        let y = axes.at(0.0, metres.into()).y;
        let stroke = (1.0, if metres == 0 { cx.theme.idle } else { cx.theme.rule });
        painter.hline(plot.x_range(), y, stroke);
        let at = pos2(plot.left() - 6.0, y);
        painter.text(at, Align2::RIGHT_CENTER, format!("{metres} m"), theme::SMALL, weak);
    }
    let tenths_apart = (LEAST_TIME_PITCH * axes.seconds * 10.0 / plot.width().max(1.0)).ceil();
    for tenth in (0..=(axes.seconds * 10.0) as u8).step_by((tenths_apart as usize).max(1)) {
        let at = axes.at(f32::from(tenth) / 10.0, 0.0) + vec2(0.0, 4.0);
        let words = format!("{} ms", u32::from(tenth) * 100);
        painter.text(at, Align2::CENTER_TOP, words, theme::SMALL, weak);
    }
    let ledge = axes.at(0.0, ideal.ledge);
    painter.hline(plot.x_range(), ledge.y, (3.0, cx.theme.turf));
    let words = format!("ledge, {:.2} m", ideal.ledge);
    let (down, corner) =
        if is_tight { (-2.0, Align2::LEFT_BOTTOM) } else { (4.0, Align2::LEFT_TOP) };
    cx.body(words).put(painter, ledge + vec2(4.0, down), corner);

    let times = (0..=48_u8).map(|part| axes.seconds * f32::from(part) / 48.0);
    let curve: Vec<Pos2> = times.map(|time| axes.at(time, ideal.true_height(time))).collect();
    painter.extend(Shape::dashed_line(&curve, Stroke::new(1.5, cx.theme.text), 6.0, 5.0));
    let beside = if is_tight { pos2(curve[32].x, ledge.y - 2.0) } else { curve[38] };
    painter.text(beside + vec2(8.0, 0.0), Align2::LEFT_BOTTOM, "true curve", theme::BODY, weak);
}

fn draw_steps(painter: &Painter, cx: &Cx, axes: &Axes, arc: &JumpArc) {
    let points: Vec<Pos2> = arc.steps.iter().map(|step| axes.at(step.x, step.y)).collect();
    // The longer the steps, the larger their dots.
    let radius = ((points[1].x - points[0].x) / 5.0).min(5.0);
    if radius > 1.5 {
        painter
            .extend(points.iter().map(|&point| Shape::circle_filled(point, radius, cx.theme.tick)));
    }
    painter.line(points, (1.8, cx.theme.tick));
}

/// The two lines that make a step, and what they did in the first one of the lowest jump.
fn integrator(painter: &Painter, cx: &Cx, room: Rect, lowest: Option<&JumpArc>) {
    let code = painter.layout_no_wrap(CODE.join("\n"), theme::LARGE_CODE, cx.theme.text);
    let why = lowest.map(|arc| {
        let seconds = arc.steps[1].x;
        let short_by = 1e3 * (arc.true_height(seconds) - arc.steps[1].y).max(0.0);
        format!(
            "The speed drops first, so each step is too slow. After one step of {:.0}\u{a0}ms, it is {}\u{a0}mm too low.",
            1e3 * seconds,
            rounded(short_by.into())
        )
    });
    let why = painter.layout(why.unwrap_or_default(), theme::BODY, cx.theme.weak, room.width());
    let mut corner = room.left_bottom() - vec2(0.0, 4.0);
    let both_fit = code.size().y + why.size().y + 22.0 <= room.height();
    if both_fit {
        corner = paint::put(painter, corner, Align2::LEFT_BOTTOM, why).left_top() - vec2(0.0, 12.0);
    }
    if code.size().y + 8.0 <= room.height() {
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner + vec2(6.0, 0.0), code.size());
        painter.rect_filled(rect.expand(6.0), 5.0, cx.theme.raised);
        paint::put(painter, rect.min, Align2::LEFT_TOP, code);
    }
}
