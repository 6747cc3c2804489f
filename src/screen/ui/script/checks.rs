//! The seven checks of a script. A click on one shows its run.

use egui::{Align2, Button, CursorIcon, Frame, Margin, RichText, Sense, Ui, UiBuilder, vec2};

use super::workspace;
use crate::analysis::Finding;
use crate::analysis::checks::{CheckOutcome, Report};
use crate::app::{Command, Request};
use crate::formats::built_in::CATALOGUE;
use crate::screen::ui::widgets::{self, Hint};
use crate::screen::ui::{Cx, prose, theme};
use crate::units::counted;

const MARK_WIDTH: i8 = 28;

pub fn list(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    let session = cx.bench.session();
    let report = session.grader().checks(lane).and_then(|checked| checked.as_ref().ok());
    let (words, edge) = match report {
        _ if session.holds_scripts() => {
            ("The checks wait until the script runs.".into(), cx.theme.weak)
        }
        _ if workspace::mistake(cx, lane).is_some() => {
            ("The checks wait until the script's mistake is mended.".into(), cx.theme.wrong)
        }
        Some(report) if !session.grader().is_working() => summary(cx, report),
        _ => ("Checking…".into(), cx.theme.weak),
    };
    widgets::card(ui, edge, |ui| prose::paragraphs(ui, cx.theme, &words, &theme::PROSE));
    let Some(report) = report else { return };
    ui.scope(|ui| {
        if session.grader().is_working() || workspace::mistake(cx, lane).is_some() {
            ui.set_opacity(0.55);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for outcome in &report.outcomes {
            row(ui, cx, lane, outcome);
        }
        ui.add_space(6.0);
        ui.weak("The checks see only the time that you give scope.tick. Your game must move by that same time.");
    });
}

fn summary(cx: &Cx, report: &Report) -> (String, egui::Color32) {
    let failed = || report.outcomes.iter().filter(|outcome| !outcome.holds());
    let faults = failed().filter(|outcome| !outcome.check.is_a_choice()).count() as u64;
    let notes = failed().count() as u64 - faults;
    match (faults, notes) {
        (0, 0) => ("**All seven checks hold.**".into(), cx.theme.right),
        (0, _) => (format!("**No fault**, and {}.", counted(notes, "note")), cx.theme.right),
        _ => {
            (format!("**{}.** Click a check to see it.", counted(faults, "fault")), cx.theme.wrong)
        }
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, lane: usize, outcome: &CheckOutcome) {
    let check = outcome.check;
    let shown = cx.bench.session().setup().shown_check;
    let is_shown = shown.is_some_and(|own| (own.lane, own.check) == (lane, check));
    let builder = UiBuilder::new().id_salt(check.name()).sense(Sense::click());
    let response = ui
        .scope_builder(builder, |ui| {
            let is_lit = ui.response().hovered() || ui.response().has_focus();
            let edge = match (is_shown, is_lit) {
                (true, _) => cx.theme.accent,
                (false, true) => cx.theme.text,
                (false, false) => egui::Color32::TRANSPARENT,
            };
            let margin = Margin { left: MARK_WIDTH, right: 4, top: 3, bottom: 4 };
            Frame::new().inner_margin(margin).stroke((1.0, edge)).corner_radius(5).show(ui, |ui| {
                ui.set_width(ui.available_width());
                words(ui, cx, outcome);
            });
        })
        .response;
    mark(ui, cx, outcome, response.rect.min + vec2(15.0, 14.0));
    let state = if outcome.holds() { "holds" } else { "does not hold" };
    response.read_as(egui::Role::Button, format_args!("Check {} {state}", check.name()));
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        cx.command(Command::ShowCheck(Some((lane, check))));
    }
}

fn words(ui: &mut Ui, cx: &mut Cx, outcome: &CheckOutcome) {
    let name = format!("{}  ", outcome.check.name());
    match &outcome.result {
        Ok(text) => prose::led_by(ui, cx.theme, &name, text, &theme::BODY),
        Err(finding) => {
            prose::led_by(ui, cx.theme, &name, &finding.what, &theme::BODY);
            ui.weak(&finding.cause.text);
            lesson_button(ui, cx, finding);
        }
    }
}

fn lesson_button(ui: &mut Ui, cx: &mut Cx, finding: &Finding) {
    if let Some(entry) = CATALOGUE.iter().find(|entry| entry.lesson.name == finding.cause.lesson) {
        let words = RichText::new(format!("Lesson: {}", entry.title)).font(theme::SMALL);
        cx.on_click(&ui.add(Button::new(words)), Request::OpenLesson(entry.lesson));
    }
}

/// A choice that many games make gets a mark of its own, which is no cross.
fn mark(ui: &Ui, cx: &Cx, outcome: &CheckOutcome, centre: egui::Pos2) {
    if outcome.holds() || !outcome.check.is_a_choice() {
        widgets::mark(ui.painter(), cx.theme, centre, outcome.holds());
    } else {
        let font = crate::screen::fonts::bold(17.0);
        ui.painter().text(centre, Align2::CENTER_CENTER, "!", font, cx.theme.accent);
    }
}
