//! What the Machine page and the Network page both have.

use egui::{RichText, Ui};

use crate::document::Diagram;
use crate::screen::ui::{Cx, Hint, Tab, theme};

pub fn subheading(ui: &mut Ui, title: &str) {
    ui.add_space(2.0);
    ui.label(RichText::new(title).font(theme::SMALL).weak());
}

/// A box that puts a picture in the place of the graphs.
pub fn picture_switch(ui: &mut Ui, cx: &mut Cx, diagram: Diagram, label: &str, about: &str) {
    let mut is_shown = cx.view.tab == Tab::Diagram(diagram);
    if ui.checkbox(&mut is_shown, label).hint(about).changed() {
        cx.view.tab = if is_shown { Tab::Diagram(diagram) } else { Tab::Graphs };
    }
}
