//! The course page, and the ways into the course.

use egui::{Align, Align2, Label, Layout, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::Request;
use crate::formats::built_in::{CATALOGUE, Course, LessonEntry};
use crate::screen::fonts;
use crate::screen::ui::{Cx, Hint, Page, Text, paint, prose, theme, widgets};

pub const WELCOME: &str = "See how a game turns **uneven frames** into **steady ticks**, and what happens when it cannot keep up.";
const GAP: f32 = 10.0;
const PADDING: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    Unopened,
    /// Which, of how many.
    AtStep(usize, usize),
    Done,
}

pub fn has_a_header(cx: &Cx) -> bool {
    let is_titled = !cx.run.scenario().title.is_empty();
    cx.is_first_screen() || cx.bench.session().left_step().is_some() || is_titled
}

/// Above the instrument: what it is, and the way into the course or back to a lesson.
pub fn header(ui: &mut Ui, cx: &mut Cx) {
    let size = vec2(ui.available_width(), 40.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        way_in(ui, cx, vec2(if cx.is_first_screen() { 180.0 } else { 230.0 }, 34.0));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if cx.is_first_screen() {
                prose::paragraphs(ui, cx.theme, WELCOME, &theme::PROSE);
            } else {
                let title = RichText::new(&cx.run.scenario().title).font(fonts::bold(18.0));
                ui.add(Label::new(title).truncate());
            }
        });
    });
}

/// The same, for a panel of controls. A phone has its welcome in the story, and its button in a row.
pub fn above_the_controls(ui: &mut Ui, cx: &mut Cx) {
    let welcomes = cx.is_first_screen() && !cx.sizes.is_narrow;
    if welcomes {
        prose::paragraphs(ui, cx.theme, WELCOME, &theme::PROSE);
    }
    if welcomes || cx.bench.session().left_step().is_some() {
        way_in(ui, cx, vec2(ui.available_width(), 34.0));
        ui.separator();
    }
}

fn way_in(ui: &mut Ui, cx: &mut Cx, size: egui::Vec2) {
    if let Some(step) = cx.bench.session().left_step() {
        let words = format!("Back to the lesson, step {}", step + 1);
        cx.on_click(&widgets::call_button(ui, &words, size), Request::BackToLesson);
    } else if cx.is_first_screen() {
        onwards_button(ui, cx, size);
    }
}

pub fn toggle(cx: &mut Cx) {
    if cx.view.page() == Some(Page::Course) {
        cx.show_page(None);
    } else {
        cx.show_page(Some(Page::Course));
    }
}

/// It leads to the first lesson that is not done.
pub fn onwards_button(ui: &mut Ui, cx: &mut Cx, size: egui::Vec2) {
    let progress = &cx.notices.progress;
    let next = CATALOGUE.iter().find(|entry| !progress.is_done(entry.lesson.name));
    let words = match next {
        _ if progress.is_empty() => "Start the course",
        Some(_) => "Continue the course",
        None => "Take the course again",
    };
    let lesson = next.unwrap_or(&CATALOGUE[0]).lesson;
    cx.on_click(&widgets::call_button(ui, words, size), Request::OpenLesson(lesson));
}

pub fn page(ui: &mut Ui, cx: &mut Cx) {
    let lessons_of = |course: Course| -> Vec<&LessonEntry> {
        CATALOGUE.iter().filter(|entry| entry.course == course).collect()
    };
    let [core, second, third, further] =
        [Course::Core, Course::Second, Course::Third, Course::Further].map(lessons_of);
    widgets::page(ui, "course", |ui| {
        let title = |ui: &mut Ui, cx: &Cx| {
            prose::heading(ui, cx.theme, "Game loops, by hand", &theme::TITLE);
        };
        if cx.sizes.is_narrow {
            title(ui, cx);
        }
        ui.horizontal(|ui| {
            if !cx.sizes.is_narrow {
                title(ui, cx);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                onwards_button(ui, cx, vec2(210.0, 36.0));
                if ui.add(egui::Button::new("Close").min_size(vec2(70.0, 36.0))).clicked() {
                    cx.show_page(None);
                }
            });
        });
        section(ui, cx, "The core course", &core);
        numbered_cards(ui, cx, &core, 280.0);
        let recap = grid(ui, 1, f32::INFINITY, ui.spacing().interact_size.y.max(38.0))[0];
        if card(ui, cx, recap, "Recap: every idea in one loop", "", Reached::Unopened) {
            cx.show_page(Some(Page::Recap));
        }
        section(ui, cx, "The second course: from the key press to the screen", &second);
        numbered_cards(ui, cx, &second, 230.0);
        section(ui, cx, "The third course: a client and its server", &third);
        numbered_cards(ui, cx, &third, 280.0);
        section(ui, cx, "Going further, in any order", &further);
        for (entry, rect) in further.iter().zip(grid(ui, further.len(), 245.0, 76.0)) {
            lesson_card(ui, cx, rect, entry, &entry.title);
        }
    });
}

fn section(ui: &mut Ui, cx: &Cx, title: &str, lessons: &[&LessonEntry]) {
    let done =
        lessons.iter().filter(|entry| cx.notices.progress.is_done(entry.lesson.name)).count();
    ui.add_space(4.0);
    let words = format!("**{title}** · {done} of {} done", lessons.len());
    prose::paragraphs(ui, cx.theme, &words, &theme::PROSE);
}

fn numbered_cards(ui: &mut Ui, cx: &mut Cx, lessons: &[&LessonEntry], least_width: f32) {
    let places = grid(ui, lessons.len(), least_width, 84.0);
    for ((number, entry), rect) in (1..).zip(lessons).zip(places) {
        lesson_card(ui, cx, rect, entry, &format!("{number}. {}", entry.title));
    }
}

/// Takes the room for so many cards, in as many columns as fit.
fn grid(ui: &mut Ui, count: usize, least_width: f32, height: f32) -> Vec<Rect> {
    let width = ui.available_width() + GAP;
    let columns = ((width / least_width) as usize).max(1);
    let pitch = vec2(width / columns as f32, height + GAP);
    let size = vec2(ui.available_width(), pitch.y * count.div_ceil(columns) as f32 - 4.0);
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let cell = |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(whole.min + pitch * place, pitch - vec2(GAP, GAP))
    };
    (0..count).map(cell).collect()
}

fn lesson_card(ui: &Ui, cx: &mut Cx, rect: Rect, entry: &LessonEntry, title: &str) {
    let state = match cx.notices.progress.of(entry.lesson.name) {
        Some(progress) if progress.done => Reached::Done,
        Some(progress) => Reached::AtStep(progress.step.min(entry.steps - 1) + 1, entry.steps),
        None => Reached::Unopened,
    };
    if card(ui, cx, rect, title, &entry.about, state) {
        cx.request(Request::OpenLesson(entry.lesson));
    }
}

/// Returns whether it was clicked.
fn card(ui: &Ui, cx: &Cx, rect: Rect, title: &str, about: &str, state: Reached) -> bool {
    let in_words = match state {
        Reached::Unopened => String::new(),
        Reached::AtStep(step, steps) => format!("{step} of {steps}"),
        Reached::Done => "done".into(),
    };
    let theme = cx.theme;
    let response = ui.interact(rect, ui.scope_id().with(title), Sense::click());
    response.read_as(egui::Role::Button, format_args!("{title}. {about} {in_words}"));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let is_lit = response.hovered() || response.has_focus();
    let painter = ui.painter();
    let edge = if is_lit { Stroke::new(1.5, theme.text) } else { Stroke::new(1.0, theme.idle) };
    painter.rect_stroke(rect, 7.0, edge, StrokeKind::Inside);

    let inner = rect.shrink2(vec2(PADDING, 9.0));
    let corner = inner.right_top() + vec2(0.0, 10.0);
    let taken = if state == Reached::Done {
        widgets::mark(painter, theme, corner - vec2(7.0, 0.0), true);
        18.0
    } else {
        painter.text(corner, Align2::RIGHT_CENTER, in_words, theme::SMALL, theme.accent).width()
    };
    let is_large = rect.width() > 320.0;
    let (title_font, font) =
        if is_large { (theme::LARGE_PROSE, theme::BODY) } else { (theme::PROSE, theme::SMALL) };
    let title = Text::new(title, title_font, theme.text).line(painter, inner.width() - taken - 4.0);
    let below = paint::put(painter, inner.min, Align2::LEFT_TOP, title).left_bottom();
    let about = painter.layout(about.into(), font, theme.weak, inner.width());
    paint::put(painter, below + vec2(0.0, 5.0), Align2::LEFT_TOP, about);
    response.clicked()
}
