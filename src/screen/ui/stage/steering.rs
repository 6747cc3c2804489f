//! The player's hand on a scene, and the true pointer that shows how far the game is behind it.

use egui::{Align2, CursorIcon, Painter, Rect, Stroke, Ui, pos2, vec2};

use super::arrangement::Place;
use crate::app::Command;
use crate::run::Run;
use crate::screen::ui::{Cx, Text, handle, paint, prose, theme};
use crate::sim::{Disturbance, FULL_WIDTH, Move};
use crate::units::{MILLISECOND, Nanos};
use crate::world::World;
use crate::world::scenes::cannon;

/// A narrower scene has room for only a few words.
pub const ROOMY: f32 = 380.0;
/// And a narrower one than this only for small ones.
pub const TINY: f32 = 200.0;
/// How long the pointer shows that it was clicked.
const PRESS_SHOWS: Nanos = 150 * MILLISECOND;
/// How far an arrow key moves the pointer, as a share of the scene.
const NUDGE: f32 = 0.1;

pub fn takes_clicks(cx: &Cx) -> bool {
    let is_a_cannon = *cx.run.scenario().scene.kind == cannon::KIND;
    cx.bench.session().can_be_played() || (is_a_cannon && !cx.is_hands_off())
}

/// The game's one key.
pub fn press(cx: &mut Cx) {
    if cx.run.scenario().scene.kind.autopilot.is_some() {
        cx.command(Command::Steer(Move::Press));
    } else if !cx.is_hands_off() {
        cx.command(Command::Disturb(Disturbance::Press));
    }
}

/// A press counts as the button goes down, as it does in any game.
pub fn respond(ui: &Ui, cx: &mut Cx, arena: Rect, name: &str) {
    let width = cx.run.scenario().scene.kind.size.x;
    let aim = if cx.bench.session().can_be_played() { present_aim(cx.run) } else { None };
    let grip = handle::grip(ui, cx, arena, &format!("Play in: {name}"), aim.unwrap_or(0.0).into());
    let response = grip.response.on_hover_cursor(CursorIcon::Crosshair);
    let is_pressed =
        response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed());
    if is_pressed && let Some(at) = ui.input(|input| input.pointer.interact_pos()) {
        if aim.is_some() {
            cx.command(Command::Steer(aim_at((at.x - arena.left()) / arena.width())));
        }
        press(cx);
    }
    if grip.nudge != 0
        && let Some(aim) = aim
    {
        cx.command(Command::Steer(aim_at(aim / width + NUDGE * grip.nudge as f32)));
    }
}

/// Any lane's scene steers them all. Once the pointer has come to rest, the keys can steer too.
pub fn follow_pointer(ui: &Ui, cx: &mut Cx, places: &[Place]) {
    if !cx.run.is_steered() || cx.run.is_paused() {
        return;
    }
    let (pointer, seconds_at_rest) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.time_since_last_movement()));
    let under = places.iter().find(|place| ui.rect_contains_pointer(place.cell));
    let (Some(pointer), Some(Place { arena, .. })) = (pointer, under) else { return };
    let aim = aim_at((pointer.x - arena.left()) / arena.width());
    if seconds_at_rest < 0.5 && cx.run.schedule().play.is_changed_by(cx.run.move_time(), aim) {
        cx.command(Command::Steer(aim));
    }
}

fn aim_at(share: f32) -> Move {
    Move::Aim((share.clamp(0.0, 1.0) * f32::from(FULL_WIDTH)).round() as u16)
}

pub fn overlay(painter: &Painter, cx: &Cx, arena: Rect, world: &World) {
    let Some(aim) = present_aim(cx.run) else { return };
    let x = arena.left() + arena.width() * aim / world.kind().size.x;
    painter.vline(x, arena.y_range(), Stroke::new(1.0, cx.theme.accent.gamma_multiply(0.45)));
    pointer(painter, cx, pos2(x, arena.top() + 7.0));
    if was_just_pressed(cx.run) {
        let centre = pos2(x, arena.top() + 7.0);
        painter.with_clip_rect(arena).circle_stroke(centre, 12.0, (2.0, cx.theme.accent));
    }
}

/// Says who is playing, unless the user is.
pub fn who_plays(painter: &Painter, cx: &Cx, arena: Rect) {
    if present_aim(cx.run).is_none() || cx.run.is_steered() {
        return;
    }
    let has_taken_over =
        cx.run.schedule().play.start().is_some_and(|start| start <= cx.run.playhead());
    let words = match (has_taken_over, cx.bench.session().can_be_played()) {
        (false, false) => "Autopilot",
        (true, false) => "Replay",
        (_, true) if arena.width() < ROOMY => "Click to play",
        (false, true) => "Autopilot. Click to play",
        (true, true) => "Replay. Click to play",
    };
    let colour = if cx.bench.session().can_be_played() { cx.theme.accent } else { cx.theme.weak };
    let font = if arena.width() < TINY { theme::SMALL } else { theme::BODY };
    let words = prose::for_this_pointer(painter.ctx(), words);
    let galley = Text::new(words, font, colour).line(painter, arena.width() - 8.0);
    let (inset, corner) = if arena.width() < TINY {
        (vec2(3.0, 0.0), Align2::RIGHT_BOTTOM)
    } else if arena.width() < ROOMY {
        (vec2(6.0, 14.0), Align2::LEFT_TOP)
    } else {
        (vec2(8.0, 16.0), Align2::RIGHT_TOP)
    };
    let place = corner.align_size_within_rect(galley.size(), arena.shrink2(inset));
    paint::tag(painter, place, galley, cx.theme.background);
}

pub fn pointer(painter: &Painter, cx: &Cx, centre: egui::Pos2) {
    paint::polygon(painter, centre, &[(-7.0, -6.0), (7.0, -6.0), (0.0, 7.0)], cx.theme.accent);
}

/// Where the pointer is now, in metres. While the player steers, the lanes hear of it later.
fn present_aim(run: &Run) -> Option<f32> {
    run.aim_at(if run.is_steered() { run.move_time() } else { run.playhead() })
}

fn was_just_pressed(run: &Run) -> bool {
    let Some(autopilot) = run.scenario().scene.kind.autopilot else { return false };
    let now = run.playhead();
    run.schedule().play.presses_in(now - PRESS_SHOWS, now, autopilot).next().is_some()
}
