//! Text with `**bold**` and `` `code` `` in it.

use egui::text::LayoutJob;
use egui::{Color32, FontFamily, FontId, TextFormat, Ui, vec2};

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
        show(ui, theme, &spans(&on_one_line(paragraph)), font);
    }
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

/// The built-in font has no bold face, so bold words are struck again, a little to the right.
fn show(ui: &mut Ui, theme: &Theme, spans: &[(Style, &str)], font: &FontId) {
    let lay_out = |is_second_strike: bool| {
        let mut job = LayoutJob::default();
        job.wrap.max_width = ui.available_width();
        let mut gap = 0.0;
        for &(style, words) in spans {
            let mut format = format(theme, style, font);
            if is_second_strike && style != Style::Bold {
                format.color = Color32::TRANSPARENT;
                format.background = Color32::TRANSPARENT;
            }
            job.append(words, gap, format);
            // The second strike takes a little of the space after it.
            gap = if style == Style::Bold { 1.0 } else { 0.0 };
        }
        ui.painter().layout_job(job)
    };
    let whole = lay_out(false);
    let bold = spans.iter().any(|&(style, _)| style == Style::Bold).then(|| lay_out(true));
    let corner = ui.label(whole).rect.min;
    let Some(bold) = bold else { return };
    let pixels = (font.size * ui.pixels_per_point() / 22.0).round().max(1.0) as u32;
    for pixel in 1..=pixels {
        let at = corner + vec2(pixel as f32 / ui.pixels_per_point(), 0.0);
        ui.painter().galley(at, bold.clone(), theme.text);
    }
}

fn format(theme: &Theme, style: Style, font: &FontId) -> TextFormat {
    let plain = TextFormat {
        line_height: Some((1.28 * font.size).round()),
        ..TextFormat::simple(font.clone(), theme.text)
    };
    match style {
        Style::Plain => plain,
        Style::Bold => TextFormat { extra_letter_spacing: 0.03 * font.size, ..plain },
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
