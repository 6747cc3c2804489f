//! What goes beside the scene of a script, outside a lesson or homework.

use egui::{ScrollArea, Ui};

use super::{checks, run_bar, workspace};
use crate::screen::ui::course::{catalogue, homework};
use crate::screen::ui::view::ScriptPage;
use crate::screen::ui::{Cx, controls};

/// `foot` scrolls with the controls. The narrow layout has the code here too.
pub fn show(ui: &mut Ui, cx: &mut Cx, lane: usize, foot: fn(&mut Ui, &mut Cx)) {
    let mut pages = vec![(ScriptPage::Checks, "Checks"), (ScriptPage::Controls, "Controls")];
    if cx.sizes.is_narrow {
        pages.insert(1, (ScriptPage::Code, "Code"));
    }
    let open = match cx.view.script_page {
        // A script from a link is to be read before it runs.
        _ if cx.sizes.is_narrow && cx.bench.session().holds_scripts() => ScriptPage::Code,
        ScriptPage::Code if !cx.sizes.is_narrow => ScriptPage::Checks,
        chosen => chosen,
    };
    ui.horizontal(|ui| {
        for (page, name) in pages {
            if ui.selectable_label(page == open, name).clicked() {
                cx.view.script_page = page;
            }
        }
    });
    ScrollArea::vertical().id_salt(open as usize).auto_shrink(false).show(ui, |ui| match open {
        ScriptPage::Checks => {
            catalogue::above_the_controls(ui, cx);
            homework::summary(ui, cx);
            if cx.sizes.is_narrow {
                run_bar::show(ui, cx);
            }
            checks::list(ui, cx, lane);
        }
        ScriptPage::Code => workspace::inline(ui, cx, lane),
        ScriptPage::Controls => {
            controls::panel(ui, cx);
            foot(ui, cx);
        }
    });
}
