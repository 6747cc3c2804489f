//! Text with `**bold**` and `` `code` `` in it.

use egui::text::LayoutJob;
use egui::{Context, FontFamily, FontId, InputState, TextFormat, Ui};

use crate::screen::fonts;
use crate::screen::theme::{self, Theme};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    Bold,
    Code,
}

/// A mark with no partner is only text, as it was in lessons written before there were marks.
fn spans(mut text: &str) -> Vec<(Style, &str)> {
    let mut spans = Vec::new();
    loop {
        let marked =
            [("**", Style::Bold), ("`", Style::Code)].into_iter().filter_map(|(mark, style)| {
                let (before, rest) = text.split_once(mark)?;
                let (inside, after) = rest.split_once(mark)?;
                Some((before, style, inside, after))
            });
        let Some((before, style, inside, after)) = marked.min_by_key(|(before, ..)| before.len())
        else {
            spans.push((Style::Plain, text));
            return spans;
        };
        spans.extend([(Style::Plain, before), (style, inside)]);
        text = after;
    }
}

/// The size for a lesson's words, which is smaller on a small screen.
pub fn font(ui: &Ui) -> FontId {
    let is_small = ui.ctx().content_rect().size().min_elem() < 700.0;
    if is_small { theme::PROSE } else { theme::LARGE_PROSE }
}

/// An empty line starts a paragraph.
pub fn paragraphs(ui: &mut Ui, theme: &Theme, text: &str, font: &FontId) {
    for (index, paragraph) in text.split("\n\n").enumerate() {
        if index > 0 {
            ui.add_space(0.3 * font.size);
        }
        let paragraph = for_this_pointer(ui.ctx(), &on_one_line(paragraph));
        show(ui, theme, &spans(&paragraph), font);
    }
}

/// A finger taps where a mouse clicks.
pub fn for_this_pointer(context: &Context, words: &str) -> String {
    if !context.input(InputState::has_touch_screen) {
        return words.into();
    }
    let pairs = [("Click", "Tap"), ("click", "tap"), ("clicks", "taps")];
    let tap = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let pair = pairs.iter().find(|(click, _)| *click == word);
        pair.map_or_else(|| piece.into(), |(click, tap)| piece.replace(click, tap))
    };
    words.split_inclusive(|letter: char| !letter.is_alphabetic()).map(tap).collect()
}

/// A number is also tied to its unit, so that no line ends between them.
fn on_one_line(paragraph: &str) -> String {
    let mut line = String::new();
    for word in paragraph.split([' ', '\n']) {
        let is_a_unit = ["ms", "s", "m", "Hz", "fps"]
            .contains(&word.trim_end_matches(['.', ',', ':', '?', '*']));
        if is_a_unit && line.ends_with(|last: char| last.is_ascii_digit()) {
            line.push('\u{a0}');
        } else if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

pub fn heading(ui: &mut Ui, theme: &Theme, text: &str, font: &FontId) {
    show(ui, theme, &[(Style::Bold, text)], font);
}

/// One paragraph that opens in bold. Marks in it are only text, so it may hold a user's words.
pub fn led_by(ui: &mut Ui, theme: &Theme, bold: &str, rest: &str, font: &FontId) {
    show(ui, theme, &[(Style::Bold, bold), (Style::Plain, &on_one_line(rest))], font);
}

fn show(ui: &mut Ui, theme: &Theme, spans: &[(Style, &str)], font: &FontId) {
    let mut job = LayoutJob::default();
    job.wrap.max_width = ui.available_width();
    for &(style, words) in spans {
        job.append(words, 0.0, format(theme, style, font));
    }
    let galley = ui.painter().layout_job(job);
    ui.label(galley);
}

fn format(theme: &Theme, style: Style, font: &FontId) -> TextFormat {
    let plain = TextFormat {
        line_height: Some((1.28 * font.size).round()),
        ..TextFormat::simple(font.clone(), theme.text)
    };
    match style {
        Style::Plain => plain,
        Style::Bold => TextFormat { font_id: fonts::bold(font.size), ..plain },
        Style::Code => TextFormat {
            font_id: FontId::new((0.9 * font.size).round(), FontFamily::Monospace),
            background: theme.raised,
            ..plain
        },
    }
}

#[cfg(test)]
mod tests {
    use super::Style::{Bold, Code, Plain};
    use super::*;

    #[test]
    fn marks_come_in_pairs_and_code_holds_anything() {
        assert_eq!(
            spans("a **b** `c ** d` 2 ** 3"),
            [(Plain, "a "), (Bold, "b"), (Plain, " "), (Code, "c ** d"), (Plain, " 2 ** 3")]
        );
    }
}
