//! Colours JavaScript. Code that is half typed must still look calm, so nothing here is an error.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};
use logos::Logos;

use crate::screen::theme::Theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
enum Token {
    #[regex(r"//[^\n]*", allow_greedy = true)]
    #[regex(r"/\*([^*]|\*+[^*/])*\**/?")]
    Comment,
    #[regex(r#""([^"\\\n]|\\.)*"?"#)]
    #[regex(r"'([^'\\\n]|\\.)*'?")]
    #[regex(r"`([^`\\]|\\.)*`?")]
    Text,
    #[regex(r"[0-9][0-9a-zA-Z_.]*")]
    Number,
    #[regex(r"[a-zA-Z_$][a-zA-Z0-9_$]*")]
    Word,
}

#[rustfmt::skip]
const KEYWORDS: [&str; 33] = [
    "async", "await", "break", "case", "catch", "class", "const", "continue", "default", "delete",
    "do", "else", "extends", "false", "finally", "for", "function", "if", "in", "let", "new",
    "null", "of", "return", "switch", "this", "throw", "true", "try", "typeof", "undefined", "var",
    "while",
];

/// The code in its colours, broken into lines of at most that width.
pub fn coloured(code: &str, theme: &Theme, font: &FontId, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for (text, colour) in pieces(code, theme) {
        job.append(text, 0.0, TextFormat::simple(font.clone(), colour));
    }
    job
}

/// The whole of the code, cut where its colour changes. Empty code is one empty piece, which gives
/// the cursor its height.
fn pieces<'a>(code: &'a str, theme: &Theme) -> Vec<(&'a str, Color32)> {
    let mut pieces = Vec::new();
    let mut plain_from = 0;
    for (token, span) in Token::lexer(code).spanned() {
        let text = &code[span.clone()];
        let follows_scope = code[..span.start].ends_with("scope.");
        let colour = match token {
            Ok(Token::Comment) => theme.weak,
            Ok(Token::Text | Token::Number) => theme.literal,
            Ok(Token::Word) if follows_scope && text == "tick" => theme.tick,
            Ok(Token::Word) if follows_scope && text == "draw" => theme.drawn,
            Ok(Token::Word) if KEYWORDS.contains(&text) => theme.keyword,
            Ok(Token::Word) | Err(()) => continue,
        };
        pieces.extend([(&code[plain_from..span.start], theme.text), (text, colour)]);
        plain_from = span.end;
    }
    pieces.push((&code[plain_from..], theme.text));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::theme::DARK;

    #[test]
    fn each_kind_has_its_colour_and_half_typed_code_keeps_every_letter() {
        let code = "if (é) scope.tick(1e3);// if\n'a\\'b' /* c **/ iffy \"open\n/* open";
        let pieces = pieces(code, &DARK);
        assert_eq!(pieces.iter().map(|(text, _)| *text).collect::<String>(), code);
        let coloured: Vec<_> = pieces.into_iter().filter(|(_, own)| *own != DARK.text).collect();
        let wanted = [
            ("if", DARK.keyword),
            ("tick", DARK.tick),
            ("1e3", DARK.literal),
            ("// if", DARK.weak),
            ("'a\\'b'", DARK.literal),
            ("/* c **/", DARK.weak),
            ("\"open", DARK.literal),
            ("/* open", DARK.weak),
        ];
        assert_eq!(coloured, wanted);
    }
}
