//! What is said over the scene: a coming stall, a link that waits, a loading file, a message.

use egui::{
    Align2, Area, Color32, Frame, Id, Order, ProgressBar, Rect, RichText, Stroke, Ui, pos2, vec2,
};

use crate::app::{Command, Intent, Request};
use crate::machine::Mode;
use crate::screen::ui::{Cx, Text, paint, theme, widgets};
use crate::sim::{Disturbance, limits};
use crate::units::{MILLISECOND, Nanos, SECOND, moment, readable};

/// A shorter hitch is over before its banner could be read, and the banner would only flash.
const WORTH_A_BANNER: Nanos = 100 * MILLISECOND;

/// A hitch that the scenario has planned is counted down for so long, or it would be taken for a fault.
const COUNTDOWN: Nanos = 3 * SECOND;

/// A stall is announced at the foot of `scenes`: the lanes' scenes, or what stands in for them.
pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: Rect) {
    let stage = ui.max_rect();
    if let Some(length) = coming_stall(cx) {
        let words = format!("Stalling for {}: this window is really frozen", readable(length));
        let galley =
            ui.painter().layout(words, theme::HEADING, cx.theme.text, stage.width() - 60.0);
        // It is low, so that it hides the ground and not the hero.
        let centre = pos2(stage.center().x, scenes.bottom() - 14.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(centre, galley.size());
        let stroke = Stroke::new(2.0, cx.theme.frame);
        let kind = egui::StrokeKind::Inside;
        ui.painter().rect(rect.expand(14.0), 6.0, cx.theme.background, stroke, kind);
        paint::put(ui.painter(), rect.min, Align2::LEFT_TOP, galley);
    } else if let Some(words) = countdown(cx) {
        let font = if cx.sizes.is_narrow { theme::BODY } else { theme::PROSE };
        let galley = Text::new(words, font, cx.theme.text).line(ui.painter(), stage.width() - 40.0);
        // The countdown is low too. It may be wider than a small scene, so it keeps off the left edge.
        let leftmost = stage.left() + galley.size().x / 2.0 + 14.0;
        let bottom = pos2(scenes.center().x.max(leftmost), scenes.bottom() - 10.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(bottom, galley.size());
        let edge = Stroke::new(1.0, cx.theme.frame);
        let place = rect.expand2(vec2(9.0, 4.0));
        ui.painter().rect(place, 5.0, cx.theme.background, edge, egui::StrokeKind::Inside);
        paint::put(ui.painter(), rect.min, Align2::LEFT_TOP, galley);
    }
    if cx.bench.session().holds_a_link() {
        card(ui, "link", Align2::CENTER_CENTER, cx.theme.frame, |ui| held_link(ui, cx));
    }
    if cx.bench.session().holds_scripts() {
        card(ui, "script", Align2::CENTER_CENTER, cx.theme.frame, |ui| held_script(ui, cx));
    }
    about_files(ui, cx);
}

fn held_script(ui: &mut Ui, cx: &mut Cx) {
    ui.heading("This link has a script");
    let words = "Someone else may have written it, so it waits for you. It can reach no file, page or network.";
    ui.label(RichText::new(words).font(cx.sizes.prose.clone()));
    let button = widgets::call_button(ui, "Run the script", vec2(160.0, 34.0));
    cx.on_click(&button, Command::RunScripts);
}

fn held_link(ui: &mut Ui, cx: &mut Cx) {
    ui.heading("This link runs live");
    let words = "Its stalls and costs are really spent, and can freeze this window for a few seconds. The model only counts them.";
    ui.label(RichText::new(words).font(theme::PROSE));
    if let Some(at) = cx.run.schedule().first_later_change() {
        ui.weak(format!("Its settings change as it runs, first at {}.", moment(at)));
    }
    ui.horizontal_wrapped(|ui| {
        let button = ui.button(RichText::new("Run it live").font(theme::PROSE));
        cx.on_click(&button, Command::Pause(false));
        let button = ui.button(RichText::new("Run it on the model").font(theme::PROSE));
        cx.on_click(&button, Command::UseMode(Mode::Model));
    });
}

/// A file that is awaited or being read, and the message.
pub fn about_files(ui: &Ui, cx: &mut Cx) {
    if cx.notices.loading.is_none()
        && cx.notices.question.is_none()
        && let Some(name) = cx.notices.waiting_for.as_ref()
    {
        card(ui, "waiting", Align2::CENTER_CENTER, cx.theme.idle, |ui| {
            ui.label(format!("Waiting for frames from {name}"));
            ui.weak("They appear here as soon as a header and a few rows have been written.");
            cx.on_click(&ui.button("Stop waiting"), Request::CancelLoading);
        });
    }
    if let Some((name, share)) = &cx.notices.loading {
        card(ui, "loading", Align2::CENTER_CENTER, cx.theme.idle, |ui| {
            ui.label(format!("Reading {name}"));
            let bar = ProgressBar::new(*share).desired_width(ui.available_width().min(300.0));
            ui.add(bar.show_percentage()).accessible_name("Progress");
            cx.on_click(&ui.button("Cancel"), Request::CancelLoading);
        });
    }
    message(ui, cx);
}

pub fn message(ui: &Ui, cx: &mut Cx) {
    let Some(message) = &cx.notices.message else { return };
    let opacity = if message.is_error { 1.0 } else { cx.transitions.message_opacity() };
    if opacity <= 0.0 {
        return cx.request(Request::Dismiss);
    }
    let edge = if message.is_error { cx.theme.lost } else { cx.theme.idle };
    let place = card(ui, "message", Align2::CENTER_TOP, edge, |ui| {
        ui.set_opacity(opacity);
        ui.label(&message.text);
        if message.is_error {
            cx.on_click(&ui.button("Dismiss"), Request::Dismiss);
        } else {
            ui.ctx().request_repaint();
        }
    });
    // The user has moved on. This goes first, since what they have pressed may cause a new error.
    let pressed_at =
        ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.any_pressed()));
    if message.is_error && pressed_at.is_some_and(|at| !place.contains(at)) {
        cx.intents.insert(0, Request::Dismiss.into());
    }
}

fn countdown(cx: &Cx) -> Option<String> {
    let now = cx.run.playhead();
    let (at, length) = cx.run.schedule().next_hitch(now)?;
    let is_within_the_step = cx.step.and_then(|step| step.play_to).is_none_or(|end| at < end);
    let is_due = at - now <= COUNTDOWN && length >= WORTH_A_BANNER && is_within_the_step;
    let is_running = !cx.run.is_paused() && cx.capture.is_none();
    let seconds = (at - now + SECOND - 1) / SECOND;
    // The words about a long frame are in the same place.
    let is_in_trouble =
        |&lane: &usize| cx.run.is_stuck(lane) || cx.run.tracks()[lane].last_frame().is_overloaded();
    (is_due && is_running && !cx.lanes.iter().any(is_in_trouble))
        .then(|| format!("A planned stall of {} in {seconds} s", readable(length)))
}

/// A live stall is announced before it starts, so that the frozen picture says why it is frozen.
fn coming_stall(cx: &Cx) -> Option<Nanos> {
    let asked = cx.intents.iter().find_map(|intent| match intent {
        Intent::Command(Command::Disturb(Disturbance::Hitch { length })) => Some(*length),
        _ => None,
    });
    let record = cx.run.selected_track().head().lane().record();
    // A picture may wait for the display behind another, unless the frames are as slow as a spiral's.
    let queued = if record.is_overloaded() { 0 } else { 2 * record.delta().min(WORTH_A_BANNER) };
    let soon = record.start + record.spent.total() + queued + 50 * MILLISECOND;
    let next_hitch = cx.run.schedule().next_hitch(record.start);
    let scheduled = next_hitch.filter(|&(at, _)| at <= soon).map(|(_, length)| length);
    let resumes =
        cx.intents.iter().any(|intent| matches!(intent, Intent::Command(Command::Pause(false))));
    let is_running = cx.run.transport().follows_clock() || (cx.is_live && resumes);
    let length = asked.or(scheduled)?;
    (is_running && (WORTH_A_BANNER..=limits::COST).contains(&length)).then_some(length)
}

/// Returns where the card is.
fn card(ui: &Ui, name: &str, align: Align2, edge: Color32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let stage = ui.max_rect();
    let area = Area::new(Id::unique(name)).order(Order::Middle).fade_in(false);
    let area = area.pivot(align).fixed_pos(align.pos_in_rect(&stage.shrink(10.0)));
    let shown = area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke(Stroke::new(1.5, edge)).inner_margin(12).show(ui, |ui| {
            ui.set_max_width((stage.width() - 60.0).clamp(120.0, 480.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui);
        });
    });
    shown.response.rect
}
