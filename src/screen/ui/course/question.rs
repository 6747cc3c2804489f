//! A prediction: it is answered, then played, and only then judged.

use egui::{Align2, Key, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::app::{Command, LessonPlayer};
use crate::document::Prediction;
use crate::screen::ui::{Cx, paint, theme, widgets};

/// To vote with, by hand in a room or on the keyboard.
pub const LETTERS: [Key; 6] = [Key::A, Key::B, Key::C, Key::D, Key::E, Key::F];
const LETTER_WIDTH: f32 = 34.0;
const MARK_WIDTH: f32 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Open,
    Chosen,
    PassedOver,
    Right,
    Wrong,
}

pub fn choices(ui: &mut Ui, cx: &mut Cx, question: &Prediction, player: &LessonPlayer) {
    for (index, words) in question.choices.iter().enumerate() {
        let is_chosen = player.guess() == Some(index);
        let standing = match (player.has_open_question(), is_chosen) {
            _ if player.is_waiting() => Standing::Open,
            (true, true) => Standing::Chosen,
            (true, false) => Standing::PassedOver,
            (false, _) if index == question.answer => Standing::Right,
            (false, true) => Standing::Wrong,
            // Its room goes to the conclusion.
            (false, false) => continue,
        };
        if choice(ui, cx, LETTERS[index].name(), words, standing) {
            cx.command(Command::Begin(Some(index)));
        }
    }
}

/// What opens the conclusion, and whether the guess was right, if there was one.
pub fn judgement(question: &Prediction, guess: Option<usize>) -> (String, Option<bool>) {
    match guess {
        None => (String::new(), None),
        Some(guess) if guess == question.answer => ("**Right.** ".into(), Some(true)),
        Some(guess) => {
            let reason = question.reasons.get(guess).map_or("", String::as_str);
            (format!("**Not quite.** {reason}\n\n"), Some(false))
        }
    }
}

/// Returns whether it was picked.
fn choice(ui: &mut Ui, cx: &Cx, letter: &str, words: &str, standing: Standing) -> bool {
    let theme = cx.theme;
    let ink = if standing == Standing::PassedOver { theme.weak } else { theme.text };
    let width = ui.available_width() - LETTER_WIDTH - MARK_WIDTH;
    let galley = ui.painter().layout(words.into(), theme::PROSE, ink, width);
    let is_open = standing == Standing::Open;
    let words_height = galley.size().y;
    let for_a_finger = (words_height + 16.0).max(ui.spacing().interact_size.y);
    let height = if is_open { for_a_finger } else { words_height + 9.0 };
    let size = vec2(ui.available_width(), height);
    let (rect, response) =
        ui.allocate_exact_size(size, if is_open { Sense::click() } else { Sense::hover() });
    response.widget_info(|| {
        let note = match standing {
            Standing::Open | Standing::PassedOver => "",
            Standing::Chosen => " (your answer)",
            Standing::Right => " (the right answer)",
            Standing::Wrong => " (your answer, which is wrong)",
        };
        WidgetInfo::labeled(egui::Role::Button, is_open, format!("{letter}: {words}{note}"))
    });

    let edge = match standing {
        Standing::Open if response.hovered() || response.has_focus() => {
            Stroke::new(1.5, theme.text)
        }
        Standing::Open | Standing::PassedOver => Stroke::new(1.0, theme.idle),
        Standing::Chosen => Stroke::new(2.0, theme.text),
        Standing::Right => Stroke::new(2.0, theme.right),
        Standing::Wrong => Stroke::new(2.0, theme.wrong),
    };
    let painter = ui.painter();
    let fill = if is_open { theme.raised } else { egui::Color32::TRANSPARENT };
    painter.rect(rect, 6.0, fill, edge, StrokeKind::Inside);
    let middle = rect.center().y;
    let letter_ink = if is_open { theme.accent } else { ink };
    let at = pos2(rect.left() + 17.0, middle);
    painter.text(at, Align2::CENTER_CENTER, letter, theme::LARGE_PROSE, letter_ink);
    paint::put(painter, pos2(rect.left() + LETTER_WIDTH, middle), Align2::LEFT_CENTER, galley);
    if matches!(standing, Standing::Right | Standing::Wrong) {
        let centre = pos2(rect.right() - 17.0, middle);
        widgets::mark(painter, theme, centre, standing == Standing::Right);
    }
    response.clicked()
}
