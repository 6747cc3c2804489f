//! The goals of a task or of homework, each with how it stands.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::analysis::{Goal, Verdict};
use crate::screen::ui::{Cx, paint, theme, widgets};

const MARK_WIDTH: f32 = 24.0;
/// A file may have thousands, and each would be laid out in every frame.
const MOST_LISTED: usize = 40;

/// Returns where the first goal is that is not met.
pub fn list(ui: &mut Ui, cx: &Cx, verdict: &Verdict) -> Option<Rect> {
    let mut first_unmet = None;
    for goal in verdict.goals.iter().take(MOST_LISTED) {
        let rect = row(ui, cx, goal);
        first_unmet = first_unmet.or((!goal.is_met).then_some(rect));
    }
    if verdict.goals.len() > MOST_LISTED {
        ui.weak(format!("and {} more", verdict.goals.len() - MOST_LISTED));
    }
    first_unmet
}

/// What was found goes at the end of the line, or on one of its own.
fn row(ui: &mut Ui, cx: &Cx, goal: &Goal) -> Rect {
    let width = ui.available_width() - MARK_WIDTH;
    let wanted = ui.painter().layout(goal.wanted.clone(), theme::PROSE, cx.theme.text, width);
    let found = ui.painter().layout(goal.found.clone(), theme::BODY, cx.theme.weak, width);
    let shares_a_line = goal.found.is_empty() || wanted.size().x + found.size().x + 10.0 <= width;
    let height = wanted.size().y + if shares_a_line { 0.0 } else { found.size().y };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| {
        let state = if goal.is_met { "Met" } else { "Not met" };
        WidgetInfo::labeled(egui::Role::Label, true, format!("{state}: {goal}"))
    });
    widgets::mark(ui.painter(), cx.theme, rect.min + vec2(8.0, 10.0), goal.is_met);
    paint::put(ui.painter(), rect.min + vec2(MARK_WIDTH, 0.0), Align2::LEFT_TOP, wanted);
    if found.rows.len() > 1 {
        paint::put(
            ui.painter(),
            rect.left_bottom() + vec2(MARK_WIDTH, 0.0),
            Align2::LEFT_BOTTOM,
            found,
        );
    } else {
        paint::put(ui.painter(), rect.max, Align2::RIGHT_BOTTOM, found);
    }
    rect
}
