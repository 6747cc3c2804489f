//! The panel that plays a lesson, in the place of the full controls.

use egui::{Align, Button, Frame, Layout, Panel, RichText, ScrollArea, Ui};

use super::{Cx, controls};
use crate::analysis::{Verdict, fill_in};
use crate::app::{Command, LessonEntry, LessonPlayer, Request};
use crate::document::Prediction;
use crate::run::{Direction, Track};
use crate::screen::theme;

pub fn panel(ui: &mut Ui, cx: &mut Cx) {
    let Some(player) = cx.bench.lesson() else { return };
    let step = player.step();
    Panel::bottom("lesson buttons")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show(ui, |ui| buttons(ui, cx, player));
    ScrollArea::vertical().id_salt((cx.bench.openings(), player.index())).auto_shrink(false).show(
        ui,
        |ui| {
            ui.weak(format!(
                "{} · {} of {}",
                cx.run.scenario().title,
                player.index() + 1,
                cx.run.scenario().steps.len()
            ));
            ui.heading(&step.title);
            paragraphs(
                ui,
                &fill_in(&step.text, cx.run.tracks().iter().map(Track::runner)),
                cx.theme.text,
            );
            if let Some(question) = &step.prediction {
                ask(ui, cx, question, player);
            }
            ui.add_space(6.0);
            Frame::new().inner_margin(4).show(ui, |ui| controls::for_step(ui, cx, step));
            if let Some(Verdict::NotYet(why)) = player.verdict() {
                ui.weak(format!("Not yet; {why}."));
                if ui.button("Show me").clicked() {
                    cx.command(Command::ShowSolution);
                }
            }
            if let Some(conclusion) =
                player.conclusion().filter(|text| !text.is_empty() || step.task.is_some())
            {
                let verdict = match (&step.prediction, player.guess()) {
                    (Some(question), Some(guess)) if guess == question.answer => "Right. ".into(),
                    (Some(question), Some(_)) => {
                        format!("The answer: {}. ", question.choices[question.answer])
                    }
                    _ if step.task.is_some() => "Done. ".into(),
                    _ => String::new(),
                };
                paragraphs(ui, &(verdict + conclusion), cx.theme.playhead);
            }
        },
    );
}

/// For a newcomer, below the controls.
pub fn invitation(ui: &mut Ui, cx: &mut Cx) {
    const WHAT: &str = "This is a game loop, taken apart. The world moves in fixed steps, called ticks: the blue rings. \
        Each frame draws the balls between two ticks, so that they glide.\n\nPress Stall, and watch the loop catch up.";
    let Some(first) = cx.notices.lessons.first() else { return };
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.label(WHAT);
    ui.horizontal(|ui| {
        if ui
            .button(RichText::new("New to this? Start lesson 1").color(cx.theme.playhead))
            .clicked()
        {
            cx.request(Request::OpenLesson(first.lesson));
        }
        cx.view.invites &= !ui.button("Hide").clicked();
    });
}

fn paragraphs(ui: &mut Ui, text: &str, colour: egui::Color32) {
    let font =
        if ui.ctx().content_rect().height() < 700.0 { theme::PROSE } else { theme::LARGE_PROSE };
    for paragraph in text.split("\n\n") {
        ui.add_space(6.0);
        ui.label(RichText::new(paragraph.replace('\n', " ")).font(font.clone()).color(colour));
    }
}

fn ask(ui: &mut Ui, cx: &mut Cx, question: &Prediction, player: &LessonPlayer) {
    ui.add_space(4.0);
    if let Some(guess) = player.guess() {
        ui.weak(format!("You said: {}", question.choices[guess]));
        return;
    }
    for (index, choice) in question.choices.iter().enumerate() {
        if ui
            .add_sized(
                [ui.available_width(), 28.0],
                Button::new(RichText::new(choice).font(theme::PROSE)).wrap(),
            )
            .clicked()
        {
            cx.command(Command::Guess(index));
        }
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx, player: &LessonPlayer) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if ui.add_enabled(player.index() > 0, Button::new("Back")).clicked() {
            turn(cx, Direction::Back);
        }
        if ui.button("Again").on_hover_text("Play this step from its start (R)").clicked() {
            cx.command(Command::Restart);
        }
        if ui
            .button("All controls")
            .on_hover_text("Leave the lesson, and go on with these lanes")
            .clicked()
        {
            cx.command(Command::LeaveLesson);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_last = player.index() + 1 == cx.run.scenario().steps.len();
            let name = if !is_last {
                "Next"
            } else if next_lesson(cx).is_some() {
                "Next lesson"
            } else {
                "Finish"
            };
            if ui
                .add(
                    Button::new(name)
                        .selected(player.conclusion().is_some())
                        .min_size(egui::vec2(70.0, 0.0)),
                )
                .clicked()
            {
                go_on(cx, player);
            }
        });
    });
}

/// A presenter's clicker has only these two buttons, so forward first answers a waiting question.
pub fn turn(cx: &mut Cx, direction: Direction) {
    let Some(player) = cx.bench.lesson() else { return };
    match (direction, player.step().prediction.as_ref().filter(|_| player.awaits_guess())) {
        (Direction::Back, _) => cx.command(Command::GoToStep(player.index().saturating_sub(1))),
        (Direction::Forward, Some(question)) => cx.command(Command::Guess(question.answer)),
        (Direction::Forward, None) => go_on(cx, player),
    }
}

fn go_on(cx: &mut Cx, player: &LessonPlayer) {
    match next_lesson(cx) {
        _ if player.index() + 1 < cx.run.scenario().steps.len() => {
            cx.command(Command::GoToStep(player.index() + 1));
        }
        Some(next) => cx.request(Request::OpenLesson(next.lesson)),
        None => cx.command(Command::LeaveLesson),
    }
}

fn next_lesson<'a>(cx: &Cx<'a>) -> Option<&'a LessonEntry> {
    let open = cx.bench.document().origin().lesson;
    cx.notices.lessons.iter().skip_while(|entry| Some(entry.lesson.name) != open).nth(1)
}
