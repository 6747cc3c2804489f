//! The pictures: each draws one idea large, from the run's own records, with something to drag or play.

mod arcs;
mod blend;
mod cells;
mod clocks;
mod five_lines;
mod packets;
mod packing;
mod pipeline;
mod rulers;
mod runaway;

use egui::{Align2, Sense, Ui};

use super::{Cx, Hint, Text, paint, prose, theme};
use crate::document::Diagram;

const HEADING: f32 = 26.0;

pub fn title(diagram: Diagram) -> &'static str {
    match diagram {
        Diagram::Arcs => "The jump, step by step",
        Diagram::Rulers => "Frames and ticks",
        Diagram::Blend => "Between two ticks",
        Diagram::Clocks => "The wall clock and the game clock",
        Diagram::Runaway => "How long each frame took",
        Diagram::Packing => "What fits in a frame",
        Diagram::Pipeline => "From the CPU to the screen",
        Diagram::Packets => "The client and its server",
        Diagram::Loop => "The loop in five lines",
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, diagram: Diagram) {
    let whole = ui.max_rect();
    let (heading, room) = whole.split_top_bottom_at_y(whole.top() + HEADING);
    let picture = ui.interact(heading, ui.scope_id().with("diagram"), Sense::hover());
    let cells::Caption { in_words, hint } = match diagram {
        Diagram::Arcs => arcs::show(ui, cx, room),
        Diagram::Rulers => rulers::show(ui, cx, room),
        Diagram::Blend => blend::show(ui, cx, room),
        Diagram::Clocks => clocks::show(ui, cx, room),
        Diagram::Runaway => runaway::show(ui, cx, room),
        Diagram::Packing => packing::show(ui, cx, room),
        Diagram::Pipeline => pipeline::show(ui, cx, room),
        Diagram::Packets => packets::show(ui, cx, room),
        Diagram::Loop => five_lines::show(ui, cx, room),
    };
    picture.read_as(egui::Role::Image, format_args!("{}. {in_words}", title(diagram)));

    let painter = ui.painter();
    let font = cx.sizes.large_prose.clone();
    let taken = painter.text(heading.min, Align2::LEFT_TOP, title(diagram), font, cx.theme.text);
    if !cx.is_hands_off()
        && let Some(hint) = hint
    {
        let width = heading.right() - taken.right() - 16.0;
        let line = |words: &str| {
            let words = prose::for_this_pointer(painter.ctx(), words);
            Text::new(words, theme::BODY, cx.theme.accent).line(painter, width)
        };
        // What to do comes first, and the reason may be left out.
        let in_brief = hint.split(" to ").next().unwrap_or(hint);
        let galley = paint::whole_or(line(hint), || line(in_brief));
        let at = egui::pos2(heading.right(), taken.center().y);
        paint::put(painter, at, Align2::RIGHT_CENTER, galley);
    }
}
