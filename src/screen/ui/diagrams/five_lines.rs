//! The plain accumulator as five large lines, with one frame's numbers beside them.

use egui::{Align2, FontId, Rect, Ui, UiBuilder, pos2, vec2};

use super::cells::Caption;
use crate::app::Command;
use crate::run::Direction;
use crate::screen::ui::{Cx, Text, theme, widgets};
use crate::sim::FrameRecord;
use crate::units::{counted, readable, roughly};

const LINES: [&str; 5] = [
    "accumulator += frame_time",
    "while accumulator >= TICK:",
    "    tick()",
    "    accumulator -= TICK",
    "draw()",
];
const BUTTON: egui::Vec2 = vec2(200.0, 32.0);

pub fn show(ui: &mut Ui, cx: &mut Cx, room: Rect) -> Caption {
    let frame = cx.steady_frame(cx.run.selected());
    let notes = notes(frame, cx.sizes.is_narrow);
    let button = BUTTON.max(ui.spacing().interact_size);
    let pitch = (room.height() - button.y - 8.0) / LINES.len() as f32;
    let size = (room.width() / 34.0).min(pitch * 0.62).floor().max(theme::CODE.size);
    let left = room.left() + cx.sizes.code_margin;
    let notes_left = left + 16.4 * size;
    let painter = ui.painter();
    for (index, (code, note)) in LINES.into_iter().zip(&notes).enumerate() {
        let y = room.top() + pitch * (index as f32 + 0.5);
        let is_skipped = frame.ticks == 0 && code.starts_with(' ');
        let ink = if is_skipped { cx.theme.weak } else { cx.theme.text };
        painter.text(pos2(left, y), Align2::LEFT_CENTER, code, FontId::monospace(size), ink);
        let colour =
            [cx.theme.frame, cx.theme.weak, cx.theme.tick, cx.theme.held, cx.theme.weak][index];
        let font = FontId::proportional((0.85 * size).round().max(theme::SMALL.size));
        let text = Text::new(note, font, colour).within(room.right() - notes_left);
        text.put(painter, pos2(notes_left, y), Align2::LEFT_CENTER);
    }
    if !cx.is_hands_off() {
        let place =
            Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - vec2(0.0, 2.0), button);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
        let button = widgets::call_button(&mut ui, "Run the next frame", button);
        cx.on_click(&button, Command::StepFrame(Direction::Forward));
    }
    let lines: Vec<String> =
        LINES.iter().zip(notes).map(|(code, note)| format!("{} {note}", code.trim())).collect();
    Caption { in_words: lines.join(". "), hint: None }
}

/// What each line did. A policy that does more than these lines has that noted on the first.
fn notes(frame: &FrameRecord, is_brief: bool) -> [String; 5] {
    let filled = frame.total.held + frame.books.simulated;
    let given_up = match frame.held_before() + frame.delta() - filled {
        0 => String::new(),
        less @ 1.. => format!(" − {}", readable(less)),
        more => format!(" + {}", readable(-more)),
    };
    let has_ticks = frame.ticks > 0;
    let held = roughly(frame.held_before());
    let tick_is = if is_brief { "tick" } else { "a tick is" };
    let enough = if has_ticks { "enough" } else { "not enough" };
    [
        format!("{held} + {}{given_up} = {}", readable(frame.delta()), readable(filled)),
        format!("{tick_is} {}: {enough}", readable(frame.period)),
        if has_ticks {
            format!("runs {}", counted(frame.ticks, "time"))
        } else {
            "does not run".into()
        },
        format!("{} left over", roughly(frame.total.held)),
        if is_brief { "in every frame" } else { "in every frame, tick or no tick" }.into(),
    ]
}
