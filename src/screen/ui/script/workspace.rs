//! The editor with what goes around it: the starting points, a mistake, and the console.

use egui::{Align, Frame, Label, Layout, Panel, RichText, ScrollArea, Sense, Ui};

use super::editor;
use crate::app::Request;
use crate::document::file_name;
use crate::formats::built_in::STARTING_POINTS;
use crate::run::LaneScript;
use crate::screen::ui::widgets::{self, Hint};
use crate::screen::ui::{Cx, prose, theme};
use crate::script::{Console, Mistake, MistakeKind};

const CONSOLE_HEIGHT: f32 = 96.0;
const GIVEN: [(&str, &str); 5] = [
    ("scope.tick(seconds)", "steps the game by that much."),
    ("scope.draw(alpha)", "draws it, that far between the last two ticks. Alpha may be left out."),
    ("scope.running(), scope.sleep(ms)", "are for a native loop: while (scope.running()) { … }"),
    ("requestAnimationFrame, setTimeout, setInterval", "work as in a browser."),
    ("performance.now(), Date, console.log", "do too. There is no page, canvas, file or network."),
];

/// Fills the `ui`. The code scrolls, and all else stays in view.
pub fn panel(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    toolbar(ui, cx, lane);
    editor::fold_notice(ui, cx);
    let below = Panel::bottom("below the script").frame(Frame::NONE).resizable(false);
    below.show_separator_line(false).show(ui, |ui| below_the_code(ui, cx, lane));
    let height = ui.available_height() - 10.0;
    let id = (cx.bench.document().opening(), lane);
    Frame::new().stroke((1.0, cx.theme.idle)).corner_radius(3).show(ui, |ui| {
        ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
            editor::show(ui, cx, lane, mistake(cx, lane).and_then(|own| own.place), height);
        });
    });
}

/// Goes within something else that scrolls, as on a phone.
pub fn inline(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    toolbar(ui, cx, lane);
    editor::fold_notice(ui, cx);
    if cx.is_a_phone(ui) {
        ui.weak("To type or paste code, open tickscope on a computer.");
    }
    Frame::new().stroke((1.0, cx.theme.idle)).corner_radius(3).show(ui, |ui| {
        editor::show(ui, cx, lane, mistake(cx, lane).and_then(|own| own.place), 0.0);
    });
    below_the_code(ui, cx, lane);
}

/// What is wrong with the lane's script. Half-typed code is not complained of.
pub fn mistake<'a>(cx: &Cx<'a>, lane: usize) -> Option<&'a Mistake> {
    let script = cx.run.script(lane).filter(|_| !cx.bench.session().is_typing())?;
    let on_the_screen = script.answer().and_then(|log| log.mistake.as_ref());
    let grader = cx.bench.session().grader();
    let checked = grader.checks(lane).filter(|_| !grader.is_working());
    // Only the checks can tell whether an omission is a mistake, or the doing of one display.
    let on_the_screen = on_the_screen.filter(|own| own.kind != MistakeKind::Omission);
    // A task's goals quote the mistake that the checks have met, so that one comes first.
    checked.and_then(|checked| checked.as_ref().err()).or(on_the_screen)
}

/// Says so if a mistake keeps the picture on an earlier script.
pub fn note_on_the_picture(ui: &mut Ui, cx: &Cx, lane: usize) {
    let is_earlier = cx.run.script(lane).is_some_and(LaneScript::shows_an_earlier_script);
    if is_earlier && mistake(cx, lane).is_some() {
        ui.weak("The picture still shows your last script that ran.");
    }
}

fn toolbar(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("What can I call?", |ui| what_is_given(ui, cx));
            if !cx.bench.session().setup().is_an_exercise() {
                ui.menu_button("Start from…", |ui| starting_points(ui, cx, lane));
            }
            let title = match &cx.bench.document().origin().path {
                _ if cx.names.len() > 1 => cx.names[lane].clone(),
                Some(path) => file_name(path),
                None => "Your code".into(),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(title).font(crate::screen::fonts::bold(16.0)))
                        .truncate(),
                );
            });
        });
    });
}

fn starting_points(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    widgets::scrolling(ui.ctx().content_rect().height() * 0.7).show(ui, |ui| {
        for point in STARTING_POINTS {
            if widgets::menu_item(ui, egui::Button::new(point.title)) {
                cx.request(Request::OfferScript(lane, point.source.into()));
            }
        }
    });
}

fn what_is_given(ui: &mut Ui, cx: &Cx) {
    ui.set_width(ui.ctx().content_rect().width().min(400.0) - 40.0);
    for (code, words) in GIVEN {
        prose::paragraphs(ui, cx.theme, &format!("`{code}` {words}"), &theme::BODY);
    }
}

fn below_the_code(ui: &mut Ui, cx: &mut Cx, lane: usize) {
    ui.add_space(4.0);
    if let Some(mistake) = mistake(cx, lane) {
        tell_of(ui, cx, lane, mistake);
    }
    let log = cx.run.script(lane).and_then(|script| script.answer());
    if let Some(log) = log.filter(|log| !log.console.lines.is_empty()) {
        console(ui, cx, &log.console);
    }
}

fn tell_of(ui: &mut Ui, cx: &mut Cx, lane: usize, mistake: &Mistake) {
    let card = widgets::card(ui, cx.theme.wrong, |ui| {
        prose::led_by(ui, cx.theme, &mistake.place_in_words(), &mistake.in_words(), &theme::BODY);
        note_on_the_picture(ui, cx, lane);
    });
    if mistake.place.is_some() {
        let response = ui.interact(card, ui.scope_id().with("mistake"), Sense::click());
        response.read_as(egui::Role::Button, "Go to the mistake");
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            cx.view.editor.wanted_place = mistake.place;
        }
    }
}

fn console(ui: &mut Ui, cx: &Cx, console: &Console) {
    ui.weak("Console");
    let lines = RichText::new(console.in_words().join("\n")).font(theme::CODE).color(cx.theme.text);
    let area = ScrollArea::vertical().id_salt("console").max_height(CONSOLE_HEIGHT);
    area.auto_shrink([false, true]).show(ui, |ui| ui.add(Label::new(lines).wrap()));
}
