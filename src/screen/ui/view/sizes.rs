//! The sizes that differ between the wide layout and the narrow one.

use egui::{FontId, Vec2, vec2};

use crate::screen::theme;

#[derive(Debug, PartialEq)]
pub struct Sizes {
    /// The narrow layout also arranges some things in another way, and leaves some out.
    pub is_narrow: bool,
    pub prose: FontId,
    pub large_prose: FontId,
    /// A gap beside large words, and the margin of a picture's code.
    pub gap: f32,
    pub code_margin: f32,
    /// How many letters of code go across the recap.
    pub code_letters: f32,
    pub columns_of_keys: usize,
    /// What a knob takes hold of.
    pub grip: Vec2,
    /// The least that anything else to take hold of may be.
    pub least_grip: Vec2,
    /// The most of the height that the lanes take from a diagram, which is the main thing to look at.
    pub lanes_above_a_diagram: f32,
    /// How far down the picture of the blend its rail and its formula are, as shares of its height.
    pub rail_and_formula: [f32; 2],
}

pub static WIDE: Sizes = Sizes {
    is_narrow: false,
    prose: theme::PROSE,
    large_prose: theme::LARGE_PROSE,
    gap: 20.0,
    code_margin: 8.0,
    code_letters: 56.0,
    columns_of_keys: 2,
    grip: vec2(26.0, 40.0),
    least_grip: Vec2::ZERO,
    lanes_above_a_diagram: 0.46,
    rail_and_formula: [0.6, 0.72],
};

pub static NARROW: Sizes = Sizes {
    is_narrow: true,
    prose: theme::BODY,
    large_prose: theme::PROSE,
    gap: 10.0,
    code_margin: 0.0,
    code_letters: 26.0,
    columns_of_keys: 1,
    grip: vec2(theme::FINGER, theme::FINGER),
    least_grip: vec2(theme::FINGER, theme::FINGER),
    lanes_above_a_diagram: 0.42,
    rail_and_formula: [0.68, 0.8],
};
