//! The controls that inject hitches, spirals, jobs, outages and key presses.

use egui::Ui;

use super::dial::{Dial, big_button};
use crate::analysis::{Protection, Spiral};
use crate::app::Command;
use crate::document::{Action, Part};
use crate::screen::ui::stage::steering;
use crate::screen::ui::{Cx, Hint, Text, theme};
use crate::sim::{Disturbance, Kind, Value, limits, policies};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, SECOND, readable};

/// The disturbance as the controls show it: the one that is repeating, or else the user's last.
fn present(cx: &Cx, remembered: (Disturbance, Nanos)) -> (Disturbance, Option<Nanos>) {
    let schedule = cx.run.schedule();
    match schedule.find_repeating(remembered.0, cx.run.edit_time()) {
        Some(index) => (schedule.events[index].what, schedule.events[index].when.every),
        None => (remembered.0, None),
    }
}

fn stall_length(cx: &Cx) -> Nanos {
    let Disturbance::Hitch { length } = present(cx, cx.view.hitch).0 else { return SECOND };
    length.min(cx.run.scenario().mode.longest_hitch())
}

/// The stall that the Stall button makes.
pub fn usual_stall(cx: &Cx) -> Disturbance {
    Disturbance::Hitch { length: stall_length(cx) }
}

pub fn usual_burst(cx: &Cx) -> Disturbance {
    present(cx, cx.view.burst).0
}

pub fn stall(cx: &mut Cx) {
    if cx.shows(Part::Action(Action::Stall)) {
        disturb(cx, usual_stall(cx));
    }
}

pub fn burst(cx: &mut Cx) {
    if cx.shows(Part::Action(Action::Jobs)) {
        disturb(cx, usual_burst(cx));
    }
}

/// A run that is paused goes on, or nothing would seem to happen.
fn disturb(cx: &mut Cx, what: Disturbance) {
    cx.command(Command::Disturb(what));
    let is_refused = cx.run.scenario().is_homework()
        || (cx.capture.is_some() && matches!(what, Disturbance::Hitch { .. }));
    if cx.run.is_paused() && !is_refused && !cx.bench.session().holds_a_link() {
        cx.command(Command::Pause(false));
    }
}

pub fn stall_button(ui: &mut Ui, cx: &mut Cx, width: f32) {
    let whole = format!("Stall {}", readable(stall_length(cx)));
    let fits =
        Text::new(&whole, theme::PROSE, cx.theme.text).lay_out(ui.painter()).size().x <= width;
    let words = if fits { whole } else { "Stall".into() };
    if big_button(ui, &words, width).hint("Make one frame take this much longer. (S)").clicked() {
        stall(cx);
    }
}

pub fn outage_button(ui: &mut Ui, cx: &mut Cx, width: f32) {
    /// This is longer than any usual margin or `interp`, and still fits in the picture of the packets.
    const LENGTH: Nanos = 300 * MILLISECOND;
    let about = format!(
        "Hold up the link for {}. All that it held then arrives at once.",
        readable(LENGTH)
    );
    if big_button(ui, "Outage", width).hint(about).clicked() {
        disturb(cx, Disturbance::Outage { length: LENGTH });
    }
}

pub fn spiral_button(ui: &mut Ui, cx: &mut Cx, width: f32) {
    let about = if cx.run.scenario().has_a_network() {
        "Start a spiral of death: ticks that cost half as much again as they cover, and no cap. (P)"
    } else {
        "Start a spiral of death: 60 ticks a second that cost 25 ms each, and no cap. (P)"
    };
    if big_button(ui, "Spiral", width).hint(about).clicked() {
        spiral(cx);
    }
}

fn spiral(cx: &mut Cx) {
    cx.command(Command::Spiral);
    let policy = cx.run.settings(cx.run.selected()).policy;
    if policy.spec().overload == policies::Overload::OneTickAFrame && cx.capture.is_none() {
        let name = policy.name();
        cx.say(format!(
            "Policy {name} runs one tick a frame and cannot spiral, so this is now catch-up."
        ));
    }
}

/// One key tells a spiral's whole story: it starts one, protects the loop, and goes back to normal.
pub fn spiral_key(cx: &mut Cx) {
    // A lesson's step has only the controls that it shows, and a script has no cap to set.
    if cx.step.is_some() || cx.run.settings(cx.run.selected()).is_scripted() {
        return;
    }
    let Some(state) = Spiral::of(cx.run) else { return spiral(cx) };
    let can_protect = state.can_protect(&Protection::of(cx.run));
    cx.command(if can_protect { Command::Protect } else { Command::Recover });
}

pub fn press_button(ui: &mut Ui, cx: &mut Cx) {
    if big_button(ui, "Press (F)", ui.available_width()).hint("Press the game's one key.").clicked()
    {
        steering::press(cx);
    }
}

pub fn hitch_length(ui: &mut Ui, cx: &mut Cx) {
    const ABOUT: &str = "How long a hitch lasts, from Stall or from a repeat.";
    let kind = Kind::Time(MICROSECOND, cx.run.scenario().mode.longest_hitch());
    let dial = Dial::new("Stall length", ABOUT, kind, MILLISECOND as f64..=limits::COST as f64);
    let Some(length) = dial.show(ui, cx, Value::Time(stall_length(cx))).and_then(Value::time)
    else {
        return;
    };
    let what = Disturbance::Hitch { length };
    if let (_, every @ Some(_)) = present(cx, cx.view.hitch) {
        cx.command(Command::Repeat(what, every));
    }
    cx.view.hitch.0 = what;
}

pub fn hitch_interval(ui: &mut Ui, cx: &mut Cx) {
    cx.view.hitch = repeat(ui, cx, "Stall every", cx.view.hitch, None);
}

pub fn jobs(ui: &mut Ui, cx: &mut Cx) {
    let Disturbance::Work { jobs, cost } = present(cx, cx.view.burst).0 else { return };
    let about = "How many jobs arrive together.";
    let dial = Dial::new("Burst size", about, Kind::Count(1, limits::JOBS_WAITING), 1.0..=10_000.0);
    let count = dial.show(ui, cx, Value::Number(jobs.into())).and_then(Value::number);
    let count = count.map(|jobs| Disturbance::Work { jobs: jobs as u32, cost });
    let about = "How long the computer works on one job. Type 0.2..2 for a cost that varies.";
    let slider = 10.0 * MICROSECOND as f64..=50.0 * MILLISECOND as f64;
    let each = Dial::new("Job cost", about, Kind::Cost, slider).show(ui, cx, cost.into());
    let each = each.and_then(Value::cost).map(|cost| Disturbance::Work { jobs, cost });
    cx.view.burst = repeat(ui, cx, "Burst every", cx.view.burst, count.or(each));
    if ui.button("Burst now").hint("One burst of jobs. (J)").clicked() {
        burst(cx);
    }
}

/// The interval's control. Returns what to remember.
fn repeat(
    ui: &mut Ui,
    cx: &mut Cx,
    label: &str,
    remembered: (Disturbance, Nanos),
    changed: Option<Disturbance>,
) -> (Disturbance, Nanos) {
    let (what, every) = present(cx, remembered);
    let about = "Makes it come again and again, at this interval.";
    let slider = 100.0 * MILLISECOND as f64..=30.0 * SECOND as f64;
    let mut dial = Dial::new(label, about, Kind::Time(MILLISECOND, limits::SPAN), slider);
    dial.when_on = Some(Value::Time(remembered.1));
    let chosen = dial.show(ui, cx, every.map_or(Value::None, Value::Time));
    let what = changed.unwrap_or(what);
    let new_every = chosen.map_or(every, Value::time);
    if chosen.is_some() || (changed.is_some() && every.is_some()) {
        cx.command(Command::Repeat(what, new_every));
    }
    (what, new_every.unwrap_or(remembered.1))
}
