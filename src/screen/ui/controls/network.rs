//! The Network panel, which only a scenario with a `[network]` has.

use egui::Ui;

use super::page_parts::{picture_switch, subheading};
use super::{events, setting};
use crate::document::Diagram;
use crate::screen::ui::Cx;
use crate::sim::{Key, Section};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let about = "The client's frames, the server's ticks and what passes between them, in place of the graphs.";
    picture_switch(ui, cx, Diagram::Packets, "Show the packets", about);
    for (section, title) in [(Section::Client, "The client"), (Section::Link, "The link")] {
        subheading(ui, title);
        for key in Key::all_in(section) {
            setting::show(ui, cx, key);
        }
    }
    events::outage_button(ui, cx, ui.available_width());
}
