//! The end of the core course: the whole loop, with what each line is for.

use egui::{Align, FontId, Layout, RichText, Ui, vec2};

use crate::app::Request;
use crate::screen::ui::{Cx, Page, prose, theme, widgets};

const LINES: [(&str, &str); 6] = [
    (
        "accumulator += frame_time",
        "**The accumulator** stores real time. What does not make a whole tick waits for the next frame.",
    ),
    (
        "accumulator = min(accumulator, cap * TICK)",
        "**The cap** limits one frame's ticks, and so stops the spiral of death. Time above it is lost for good.",
    ),
    (
        "while accumulator >= TICK:\n    previous = current\n    current = tick(current)\n    accumulator -= TICK",
        "**A fixed tick** gives the same game at any frame rate. It must cost less time than it covers, or the game cannot keep up.",
    ),
    (
        "run_jobs(allowance)",
        "**The allowance** spreads work that can wait over many frames, so that it causes no hitch.",
    ),
    (
        "alpha = accumulator / TICK",
        "**Alpha** is what is left over, as a share of a tick: from 0 to 1.",
    ),
    (
        "draw(blend(previous, current, alpha))",
        "**Interpolation** is smooth at any tick rate. Its price is one tick of lag.",
    ),
];

pub fn page(ui: &mut Ui, cx: &mut Cx) {
    // The lines spread out to fill the screen.
    let padding = ((ui.available_height() - 500.0) / 14.0).clamp(2.0, 18.0);
    widgets::page(ui, "recap", |ui| {
        prose::heading(ui, cx.theme, "Recap: one frame of the whole loop", &theme::TITLE);
        let font = prose::font(ui);
        let letters = cx.sizes.code_letters;
        let code_font = FontId::monospace((ui.available_width() / letters).min(20.0).floor());
        for (code, why) in LINES {
            ui.add_space(padding);
            ui.separator();
            ui.add_space(padding);
            let code = egui::Label::new(RichText::new(code).font(code_font.clone())).extend();
            if cx.sizes.is_narrow {
                ui.add(code);
                prose::paragraphs(ui, cx.theme, why, &font);
                continue;
            }
            ui.columns_const(|[left, right]| {
                left.add(code);
                right.vertical(|ui| prose::paragraphs(ui, cx.theme, why, &font));
            });
        }
        ui.separator();
        ui.add_space(8.0);
        let row = vec2(ui.available_width(), 36.0);
        let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(row, layout, |ui| {
            if widgets::call_button(ui, "More lessons", vec2(170.0, 36.0)).clicked() {
                cx.show_page(Some(Page::Course));
            }
            let button = egui::Button::new("Try it live, on the first screen");
            cx.on_click(&ui.add_sized([230.0, 36.0], button), Request::FirstScreen);
        });
    });
}
