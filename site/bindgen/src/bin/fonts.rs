//! Cuts the app's typefaces down to the letters that the site is likely to need. The browser draws
//! any others, and the site is about a tenth smaller.

#![expect(clippy::disallowed_methods, reason = "this tool is no part of the app, and writes files")]

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

use read_fonts::FontRef;
use read_fonts::collections::IntSet;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};

type Letters = &'static [RangeInclusive<char>];

/// Latin, Greek and Cyrillic as today's languages write them, punctuation, and the minus sign.
const FOR_TEXT: Letters = &[' '..='ſ', 'Ș'..='ț', 'Ά'..='ώ', 'Ѐ'..='џ', '‐'..='›', '−'..='−'];
/// Western letters, and the arrows and triangles that the text's face lacks.
const FOR_CODE: Letters = &[' '..='ÿ', '‐'..='…', '←'..='↓', '−'..='−', '▲'..='▼'];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("give the folder to write to")?;
    std::fs::create_dir_all(&folder)?;
    for (name, whole, letters) in [
        ("text.ttf", ttf_noto_sans::REGULAR, FOR_TEXT),
        ("bold.ttf", ttf_noto_sans::BOLD, FOR_TEXT),
        ("code.ttf", epaint_default_fonts::HACK_REGULAR, FOR_CODE),
    ] {
        let path = Path::new(&folder).join(name);
        let part = cut_down(whole, letters)?;
        // A file that is written again would have the whole app compiled again.
        if !std::fs::read(&path).is_ok_and(|old| old == part) {
            std::fs::write(path, part)?;
        }
    }
    Ok(())
}

/// It keeps all of the font's names, since its copyright and its licence are among them.
fn cut_down(whole: &[u8], letters: Letters) -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::new(whole)?;
    let plan = Plan::new(
        &IntSet::empty(),
        &letters.iter().cloned().flatten().map(u32::from).collect(),
        &font,
        SubsetFlags::default(),
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &IntSet::all(),
        &IntSet::all(),
    );
    Ok(subset_font(&font, &plan)?)
}
