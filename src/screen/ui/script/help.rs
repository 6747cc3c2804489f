//! What a learner can ask for in a task: first its hint, and only then its answer.

use egui::{Button, Frame, Label, Ui, vec2};

use super::{colours, editor};
use crate::app::{Command, Request};
use crate::document::{LessonStep, Task};
use crate::screen::ui::view::Help;
use crate::screen::ui::{Cx, prose, theme, widgets};

pub fn show(ui: &mut Ui, cx: &mut Cx, step: &LessonStep, task: &Task) {
    let has_a_hint = !task.hint.is_empty();
    if has_a_hint && cx.view.help == Help::None {
        if ui.button("Give me a hint").clicked() {
            cx.view.help = Help::Hint;
        }
        return;
    }
    let hint = has_a_hint.then(|| {
        widgets::card(ui, cx.theme.accent, |ui| {
            prose::paragraphs(ui, cx.theme, task.hint.trim(), &theme::PROSE);
        })
    });
    match &task.script {
        Some(script) if cx.view.help == Help::Answer => {
            let code = colours::coloured(
                script.trim_end(),
                cx.theme,
                &theme::CODE,
                ui.available_width() - 8.0,
            );
            let frame = Frame::new().stroke((1.0, cx.theme.idle)).inner_margin(4);
            frame.show(ui, |ui| ui.add(Label::new(code).selectable(true)));
            let button = ui.button("Use this answer");
            widgets::bring_into_view_once(ui, "answer", button.rect);
            if button.clicked() {
                solve(cx, step, task);
            }
        }
        Some(_) if ui.button("Show me an answer").clicked() => cx.view.help = Help::Answer,
        None if ui.button("Show me").clicked() => solve(cx, step, task),
        _ => {}
    }
    if let Some(hint) = hint.filter(|_| cx.view.help == Help::Hint) {
        widgets::bring_into_view_once(ui, "hint", hint.with_max_y(ui.cursor().top()));
    }
}

/// For a learner with no keyboard. Each choice brings a whole script with those lines in it.
/// Returns the place of the choice whose script the lane has.
pub fn lines_to_choose(ui: &mut Ui, cx: &mut Cx, step: &LessonStep, task: &Task) -> Option<usize> {
    let choices = task.scripts_to_choose();
    if choices.is_empty() {
        return None;
    }
    ui.weak("Choose the lines to try:");
    let present = cx.bench.document().scenario().lanes[step.select].script.as_ref();
    let chosen = choices.iter().position(|(_, script)| present == Some(script));
    for (lines, script) in choices {
        // The script indents all but the first of these lines once more.
        let shown = lines.replace("\n  ", "\n");
        let code = colours::coloured(&shown, cx.theme, &editor::FONT, f32::INFINITY);
        let button = Button::new(code).selected(present == Some(&script)).right_text("");
        let button = ui.add(button.wrap().min_size(vec2(ui.available_width(), 0.0)));
        cx.on_click(&button, Request::OfferScript(step.select, script));
    }
    chosen
}

pub fn solve(cx: &mut Cx, step: &LessonStep, task: &Task) {
    cx.command(Command::ShowSolution);
    if let Some(script) = &task.script {
        cx.request(Request::OfferScript(step.select, script.clone()));
    }
}

/// Whether the lane already has all that the task's solution would give it.
pub fn has_the_solution(cx: &Cx, step: &LessonStep, task: &Task) -> bool {
    let script = &cx.bench.document().scenario().lanes[step.select].script;
    cx.run.settings(step.select).differences(task.solution.iter().copied()).is_empty()
        && (task.script.is_none() || task.script == *script)
}
