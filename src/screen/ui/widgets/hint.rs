//! Tooltips that keep out of the way. egui's own stay open through a drag that begins under them.

#![expect(clippy::disallowed_methods, reason = "this is where tooltips are made")]

use egui::{Response, WidgetText};

pub trait Hint {
    fn hint(self, words: impl Into<WidgetText>) -> Self;

    fn hint_if_disabled(self, words: impl Into<WidgetText>) -> Self;

    fn hint_at_pointer(self, words: impl Into<WidgetText>) -> Self;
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
}

fn is_pressed(response: &Response) -> bool {
    response.ctx.input(|input| input.pointer.any_down())
}
