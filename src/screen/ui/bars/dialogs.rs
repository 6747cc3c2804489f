//! The modal dialogs. None of them stops the loop.

use egui::{Button, Context, Grid, Id, Key, Modal, ScrollArea, Ui};

use super::keys::{BINDINGS, is_the_apps};
use crate::app::{Purpose, Question, Request};
use crate::formats::capture::Choice;
use crate::screen::ui::view::Dialog;
use crate::screen::ui::{Cx, text_field, widgets};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, SECOND};

/// The frame, and a little of the screen to each side of it.
const AROUND: f32 = 60.0;

pub fn show(context: &Context, cx: &mut Cx) {
    if !matches!(cx.notices.question, Some(Question::Path(..))) {
        cx.view.typed_path = None;
    }
    if !matches!(cx.notices.question, Some(Question::Column { .. })) {
        cx.view.column_choice = None;
    }
    if let Some(question) = &cx.notices.question {
        let closed = modal(context, "question", |ui| match question {
            Question::Path(purpose, trouble) => path(ui, cx, *purpose, trouble.as_deref()),
            Question::Column { text, candidates, likeliest } => {
                column(ui, cx, text, candidates, likeliest.as_ref());
            }
            Question::Choice { text, yes, no } => choice(ui, cx, text, yes, *no),
        });
        if closed {
            cx.request(Request::Answer(None));
        }
    } else if let Some(dialog) = cx.view.dialog {
        let closed = modal(context, if dialog == Dialog::Keys { "keys" } else { "about" }, |ui| {
            if dialog == Dialog::Keys {
                keys(ui, cx);
            } else {
                about(ui, cx);
            }
            if ui.button("Close").clicked() {
                ui.close();
            }
        });
        if closed {
            cx.view.dialog = None;
        }
    }
}

/// Returns whether the user wants it gone.
fn modal(context: &Context, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    // Dimming the whole window would slow a software rasteriser, and so disturb a live run.
    let modal =
        Modal::new(Id::unique(name)).frame(frame).backdrop_color(egui::Color32::TRANSPARENT);
    let shown = modal.show(context, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        let room = context.content_rect().height() - AROUND;
        widgets::scrolling(room).show(ui, contents);
    });
    shown.should_close()
}

fn set_width(ui: &mut Ui, wanted: f32) {
    ui.set_width(wanted.min(ui.ctx().content_rect().width() - AROUND));
}

fn path(ui: &mut Ui, cx: &mut Cx, purpose: Purpose, trouble: Option<&str>) {
    set_width(ui, 440.0);
    let takes_paths = cx.notices.platform.is_desktop();
    let (heading, name, hint) = match purpose {
        Purpose::Open if takes_paths => (purpose.title(), "Path", "a path, or a link"),
        Purpose::Open => ("Open a link", "Link", "paste it here"),
        _ => (purpose.title(), "Path", purpose.usual_name()),
    };
    ui.heading(heading);
    let is_new = cx.view.typed_path.is_none();
    let typed = cx.view.typed_path.get_or_insert_default();
    let field = ui.add(text_field(typed).hint_text(hint).desired_width(f32::INFINITY));
    let field = field.accessible_name(name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_new || entered {
        field.request_focus();
    }
    // File managers put quotes round a copied path.
    let path = typed.trim().trim_matches(['"', '\'']);
    let path = if path.is_empty() { purpose.usual_name() } else { path }.to_owned();
    if let Some(trouble) = trouble {
        ui.colored_label(cx.theme.lost, trouble);
    }
    ui.horizontal(|ui| {
        let confirmed =
            ui.button(if purpose.reads() { "Open" } else { "Save" }).clicked() || entered;
        if confirmed && !path.is_empty() {
            cx.request(Request::UsePath(purpose, path.into()));
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}

fn column(ui: &mut Ui, cx: &mut Cx, text: &str, candidates: &[String], likeliest: Option<&String>) {
    const UNITS: [(&str, Option<Nanos>); 5] = [
        ("work it out", None),
        ("s", Some(SECOND)),
        ("ms", Some(MILLISECOND)),
        ("µs", Some(MICROSECOND)),
        ("ns", Some(1)),
    ];
    set_width(ui, 440.0);
    let is_bare = candidates.is_empty();
    ui.heading(if is_bare {
        "In what unit are these frame times?"
    } else {
        "Which column has the frame times?"
    });
    ui.label(text);
    let likeliest = || Choice { column: likeliest.cloned(), unit: None };
    let chosen = cx.view.column_choice.get_or_insert_with(likeliest);
    ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for name in candidates {
            ui.radio_value(&mut chosen.column, Some(name.clone()), name);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Unit");
        for (name, unit) in UNITS.into_iter().skip(usize::from(is_bare)) {
            ui.selectable_value(&mut chosen.unit, unit, name);
        }
    });
    let chosen = chosen.clone();
    ui.horizontal(|ui| {
        let is_answered = if is_bare { chosen.unit.is_some() } else { chosen.column.is_some() };
        cx.on_click(&ui.add_enabled(is_answered, Button::new("Open")), Request::ReadAs(chosen));
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}

fn choice(ui: &mut Ui, cx: &mut Cx, text: &str, yes: &str, no: Option<&str>) {
    set_width(ui, 400.0);
    ui.label(text);
    ui.horizontal(|ui| {
        for (name, answer) in [(Some(yes), Some(true)), (no, Some(false)), (Some("Cancel"), None)] {
            // The second half of a double click would answer the next question unread.
            let Some(button) = name.map(|name| ui.button(name)) else { continue };
            if button.clicked() && !button.double_clicked() && !button.triple_clicked() {
                cx.request(Request::Answer(answer));
            }
        }
    });
}

fn keys(ui: &mut Ui, cx: &Cx) {
    if cx.sizes.is_narrow {
        set_width(ui, 400.0);
    }
    ui.heading("Keys");
    let mut listed: Vec<_> = BINDINGS.iter().filter(|own| is_the_apps(cx, own.shortcut)).collect();
    listed.dedup_by_key(|binding| binding.does);
    let (left, right) = listed.split_at(listed.len().div_ceil(cx.sizes.columns_of_keys));
    Grid::new("keys").min_row_height(21.0).spacing([18.0, 0.0]).show(ui, |ui| {
        for (row, first) in left.iter().enumerate() {
            for binding in std::iter::once(first).chain(right.get(row)) {
                ui.monospace(ui.ctx().format_shortcut(&binding.shortcut));
                ui.label(binding.does);
            }
            ui.end_row();
        }
    });
    ui.weak("Tab moves between the controls, and Escape leaves them.\nOn the graphs: click a frame, drag the playhead, turn the wheel to zoom, right-drag to pan.");
    if !cx.notices.platform.is_desktop() {
        ui.weak("Escape and then Shift+Tab goes back to the browser.");
    }
}

fn about(ui: &mut Ui, cx: &Cx) {
    set_width(ui, 460.0);
    ui.heading("An oscilloscope for game loops");
    ui.label(&cx.notices.about);
    if ui.button("Copy for a bug report").clicked() {
        ui.ctx().copy_text(cx.notices.about.clone());
    }
}
