//! Homework: what it asks for, how the present settings do, and the controls that may be used.

use egui::{CollapsingHeader, Frame, Panel, ScrollArea, Ui, vec2};

use super::goals;
use crate::analysis::Verdict;
use crate::app::Request;
use crate::screen::ui::script::{checks, workspace};
use crate::screen::ui::{Cx, controls, prose, theme, widgets};
use crate::sim::limits;

pub fn panel(ui: &mut Ui, cx: &mut Cx, foot: fn(&mut Ui, &mut Cx)) {
    Panel::bottom("hand in").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| hand_in(ui, cx));
    });
    // A phone shows only a few lines at once, so there the verdict stays in view above them.
    if cx.sizes.is_narrow {
        verdict(ui, cx);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.weak("Homework");
        brief(ui, cx, &theme::HEADING, &prose::font(ui));
        ui.add_space(8.0);
        controls::for_homework(ui, cx);
        if let Some(lane) = cx.scripted_lane.filter(|_| cx.sizes.is_narrow) {
            workspace::inline(ui, cx, lane);
        }
        ui.add_space(8.0);
        let grader = cx.bench.session().grader();
        if let Some(verdict) = if cx.sizes.is_narrow { grader.verdict() } else { verdict(ui, cx) } {
            goals::list(ui, cx, verdict);
        }
        // The checks say why a goal is not met, and lead to its run.
        if let Some(lane) = cx.scripted_lane {
            ui.collapsing("All the checks", |ui| checks::list(ui, cx, lane));
        }
        foot(ui, cx);
    });
}

/// The student's name goes into the file's name. A phone has no keys to type one with.
fn hand_in(ui: &mut Ui, cx: &mut Cx) {
    let height = ui.spacing().interact_size.y.max(30.0);
    if !cx.is_a_phone(ui) {
        let field = widgets::text_field(&mut cx.view.student).hint_text("Your name");
        let field = field.char_limit(limits::NAME);
        ui.add_sized([0.38 * ui.available_width(), height], field).accessible_name("Your name");
    }
    let has_paths = cx.notices.platform.is_desktop();
    let words = if has_paths { "Save my answer as…" } else { "Download my answer" };
    let button = widgets::call_button(ui, words, vec2(ui.available_width(), height));
    cx.on_click(&button, Request::SaveAnswer(cx.view.student.clone()));
}

/// Above all the controls, for any other scenario that has expectations.
pub fn summary(ui: &mut Ui, cx: &Cx) {
    let grader = cx.bench.session().grader();
    let has_goals = !cx.run.scenario().expects.is_empty() && cx.run.scenario().steps.is_empty();
    if has_goals && (grader.verdict().is_some() || grader.is_working()) {
        brief(ui, cx, &theme::PROSE, &theme::BODY);
        if let Some(verdict) = verdict(ui, cx) {
            // Many goals would push the controls out of sight.
            CollapsingHeader::new("Goals")
                .id_salt(("goals", cx.bench.document().opening()))
                .default_open(verdict.goals.len() <= 4)
                .show_unindented(ui, |ui| goals::list(ui, cx, verdict));
        }
        ui.separator();
    }
}

fn brief(ui: &mut Ui, cx: &Cx, title_font: &egui::FontId, font: &egui::FontId) {
    let scenario = cx.run.scenario();
    if !scenario.title.is_empty() {
        prose::heading(ui, cx.theme, &scenario.title, title_font);
    }
    if !scenario.about.is_empty() {
        prose::paragraphs(ui, cx.theme, scenario.about.trim(), font);
    }
}

/// Says how it stands in a line, and returns the verdict if there is one yet.
fn verdict<'a>(ui: &mut Ui, cx: &Cx<'a>) -> Option<&'a Verdict> {
    let grader = cx.bench.session().grader();
    let Some(verdict) = grader.verdict() else {
        ui.weak("Checking the goals…");
        return None;
    };
    let (words, edge) = if grader.is_working() {
        ("Checking the goals again…".into(), cx.theme.weak)
    } else if verdict.is_done() {
        ("**Passed.** Every goal is met.".into(), cx.theme.right)
    } else {
        let words =
            format!("**Not yet.** Goals met: {} of {}.", verdict.met(), verdict.goals.len());
        (words, cx.theme.wrong)
    };
    widgets::card(ui, edge, |ui| prose::paragraphs(ui, cx.theme, &words, &theme::PROSE));
    ui.add_space(2.0);
    Some(verdict)
}
