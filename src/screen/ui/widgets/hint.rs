//! Tooltips that keep out of the way. egui's own stay open through a drag that begins under them.

#![expect(clippy::disallowed_methods, reason = "this is where tooltips are made")]

use std::fmt::Display;

use egui::{Response, Role, WidgetInfo, WidgetText};

pub trait Hint {
    fn hint(self, words: impl Into<WidgetText>) -> Self;

    fn hint_if_disabled(self, words: impl Into<WidgetText>) -> Self;

    fn hint_at_pointer(self, words: impl Into<WidgetText>) -> Self;

    /// Tells a screen reader what it is. The words are put together only if one is listening.
    fn read_as(&self, role: Role, words: impl Display);
}

impl Hint for Response {
    fn hint(self, words: impl Into<WidgetText>) -> Self {
        if is_pressed(&self) { self } else { self.on_hover_text(words) }
    }

    fn hint_if_disabled(self, words: impl Into<WidgetText>) -> Self {
        if is_pressed(&self) { self } else { self.on_disabled_hover_text(words) }
    }

    fn hint_at_pointer(self, words: impl Into<WidgetText>) -> Self {
        if is_pressed(&self) { self } else { self.on_hover_text_at_pointer(words) }
    }

    fn read_as(&self, role: Role, words: impl Display) {
        self.widget_info(|| WidgetInfo::labeled(role, true, words.to_string().trim()));
    }
}

fn is_pressed(response: &Response) -> bool {
    response.ctx.input(|input| input.pointer.any_down())
}
