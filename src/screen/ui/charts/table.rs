//! The lanes' summaries, up to the playhead.

use egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::analysis::{Summary, figures};
use crate::screen::theme;
use crate::screen::ui::lane_title::lane_title;
use crate::screen::ui::{Cx, paint};

const HEADER: f32 = 40.0;
const ROW: f32 = 26.0;

pub fn show(ui: &mut Ui, cx: &Cx) {
    let whole = ui.max_rect();
    let painter = ui.painter();
    let summaries: Vec<Summary> =
        cx.lanes.iter().map(|&lane| Summary::of(cx.run.tracks()[lane].runner())).collect();
    let mut figures = figures::headlines(cx.run.scenario());
    figures.retain(|figure| summaries.iter().any(|summary| summary.get(figure).is_some()));
    let height = ROW.min((whole.height() - HEADER) / cx.lanes.len() as f32);
    let names = whole.width() * 0.17;
    let width = (whole.width() - names) / figures.len() as f32;
    let right_of = |column: usize| whole.left() + names + (column + 1) as f32 * width;
    for (column, figure) in figures.iter().enumerate() {
        let mut job = egui::text::LayoutJob::simple(
            figure.heading(),
            theme::SMALL,
            cx.theme.weak,
            width - 2.0,
        );
        job.halign = egui::Align::Max;
        let galley = painter.layout_job(job);
        painter.galley(
            egui::pos2(right_of(column), whole.top() + HEADER - 4.0 - galley.size().y),
            galley,
            cx.theme.weak,
        );
    }
    painter.text(
        whole.left_top() + vec2(0.0, HEADER - 4.0),
        Align2::LEFT_BOTTOM,
        "Up to the playhead",
        theme::SMALL,
        cx.theme.weak,
    );
    for (place, &lane) in cx.lanes.iter().enumerate() {
        let row = Rect::from_min_size(
            whole.left_top() + vec2(0.0, HEADER + place as f32 * height),
            vec2(whole.width(), height),
        );
        let summary = &summaries[place];
        painter.hline(row.x_range(), row.top(), Stroke::new(1.0, cx.theme.rule));
        paint::put(
            painter,
            row.left_center(),
            Align2::LEFT_CENTER,
            paint::line(painter, lane_title(cx, lane), theme::BODY, cx.theme.text, names),
        );
        for (column, figure) in figures.iter().enumerate() {
            let text = summary.show(figure);
            let font = if text.len() as f32 * 8.0 > width { theme::SMALL } else { theme::BODY };
            paint::put(
                painter,
                egui::pos2(right_of(column), row.center().y),
                Align2::RIGHT_CENTER,
                paint::line(painter, text, font, cx.theme.text, width),
            );
        }
        let spoken = || {
            figures
                .iter()
                .map(|figure| format!("{} {}", figure.heading(), summary.show(figure)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        ui.interact(row, ui.scope_id().with(lane), Sense::hover()).widget_info(|| {
            WidgetInfo::labeled(
                egui::Role::Label,
                true,
                format!("{}: {}", cx.names[lane], spoken()),
            )
        });
    }
}
