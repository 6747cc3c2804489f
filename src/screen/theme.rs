//! Every colour and type size. A colour means one thing everywhere.

#![expect(clippy::disallowed_methods, reason = "this is where colours are defined")]

use egui::{Color32, Context, CornerRadius, FontId, Shadow, Stroke, TextStyle, Visuals, vec2};

use super::fonts;
use crate::world::Paint;

#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub is_dark: bool,
    pub background: Color32,
    /// Buttons, fields and cards.
    pub raised: Color32,
    pub rule: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub selection: Color32,

    /// Ticks, and the states that they make.
    pub tick: Color32,
    pub frame: Color32,
    pub drawn: Color32,
    /// Time in the accumulator.
    pub held: Color32,
    /// Whole ticks that wait for a later frame.
    pub backlog: Color32,
    pub job: Color32,
    /// What a client has from its server: snapshots, the other player, and ticks that it replays.
    pub snapshot: Color32,
    /// Time that is lost. It is always hatched, or else named.
    pub lost: Color32,
    /// What the user can take hold of, such as a limit, and whatever else says "look here".
    pub accent: Color32,
    pub idle: Color32,
    /// An answer or a goal. Each always comes with its own mark, a tick or a cross.
    pub right: Color32,
    pub wrong: Color32,

    // The colours of code. A tick and a draw have their own colours there too.
    pub keyword: Color32,
    pub literal: Color32,
    // A game's scenery. It is muted, so that it is not taken for a signal.
    distant: Color32,
    earth: Color32,
    pub turf: Color32,
    wood: Color32,
    metal: Color32,
    enemy: Color32,
}

/// The fill of the one button that leads on, and the words on it. They suit both themes.
pub const CALL: Color32 = rgb(0xF0_E4_42);
pub const ON_CALL: Color32 = rgb(0x14_16_1A);

/// Tell one frame from the next as they pass down the pipeline. They mean nothing else, so they keep
/// away from the signal colours; neighbours differ in lightness, and each comes with its number.
const OF_FRAMES: [Color32; 6] = [
    rgb(0xC3_B6_F2),
    rgb(0x5B_6C_99),
    rgb(0xDD_CF_B4),
    rgb(0x7C_5C_A8),
    rgb(0xA9_CF_CB),
    rgb(0x7D_68_5E),
];

pub fn of_frame(frame: u64) -> Color32 {
    OF_FRAMES[frame as usize % OF_FRAMES.len()]
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The signal colours are Okabe and Ito's, which stay apart for colour-blind viewers. Theirs ran out
/// before the jobs' violet, which has a graph to itself.
pub static DARK: Theme = Theme {
    is_dark: true,
    background: rgb(0x14_16_1A),
    raised: rgb(0x2A_2E_36),
    rule: rgb(0x30_34_3C),
    text: rgb(0xEC_EE_F2),
    weak: rgb(0xA6_AD_B8),
    selection: rgb(0x4B_56_6B),
    tick: rgb(0x56_B4_E9),
    frame: rgb(0xE6_9F_00),
    drawn: rgb(0x00_9E_73),
    held: rgb(0xCC_79_A7),
    backlog: rgb(0x00_72_B2),
    job: rgb(0x8F_7C_F2),
    snapshot: rgb(0xD9_C7_FF),
    lost: rgb(0xD5_5E_00),
    accent: rgb(0xF0_E4_42),
    idle: rgb(0x4A_4F_58),
    right: rgb(0x8F_E3_C0),
    wrong: rgb(0xFF_8A_7A),
    keyword: rgb(0xC3_B6_F2),
    literal: rgb(0xE8_C9_8F),
    distant: rgb(0x1D_22_2C),
    earth: rgb(0x54_47_3E),
    turf: rgb(0x86_93_5E),
    wood: rgb(0x9A_74_50),
    metal: rgb(0x8C_95_A3),
    enemy: rgb(0xA9_9F_94),
};

/// Darker kin, for projectors.
pub static LIGHT: Theme = Theme {
    is_dark: false,
    background: rgb(0xFF_FF_FF),
    raised: rgb(0xE8_EA_EE),
    rule: rgb(0xD0_D4_DA),
    text: rgb(0x08_0A_0E),
    weak: rgb(0x44_4A_54),
    selection: rgb(0xB9_C6_DC),
    tick: rgb(0x00_6B_A8),
    frame: rgb(0xB0_78_00),
    drawn: rgb(0x00_80_5C),
    held: rgb(0xA8_44_7E),
    backlog: rgb(0x7F_BD_E4),
    job: rgb(0x5B_3F_C4),
    snapshot: rgb(0x8A_6B_C8),
    lost: rgb(0xB8_3C_00),
    accent: rgb(0x70_66_00),
    idle: rgb(0xB4_B9_C2),
    right: rgb(0x00_6E_4E),
    wrong: rgb(0xB3_1F_1F),
    keyword: rgb(0x6A_3F_A0),
    literal: rgb(0x85_52_00),
    distant: rgb(0xE9_EF_F7),
    earth: rgb(0xCD_B8_A0),
    turf: rgb(0x7E_91_4A),
    wood: rgb(0x94_68_3E),
    metal: rgb(0x5C_65_73),
    enemy: rgb(0x4F_46_3E),
};

pub const SMALL: FontId = FontId::proportional(12.5);
pub const BODY: FontId = FontId::proportional(14.0);
pub const PROSE: FontId = FontId::proportional(16.0);
pub const LARGE_PROSE: FontId = FontId::proportional(18.0);
pub const HEADING: FontId = FontId::proportional(21.0);
pub const HEADLINE: FontId = FontId::proportional(24.0);
pub const TITLE: FontId = FontId::proportional(30.0);
pub const LARGE_CODE: FontId = FontId::monospace(17.0);
pub const CODE: FontId = FontId::monospace(12.5);

/// The least height of a control in the narrow layout, as the makers of phones advise.
pub const FINGER: f32 = 44.0;

impl Theme {
    pub fn apply(&self, context: &Context, is_for_fingers: bool) {
        context.set_theme(if self.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.global_style_mut(|style| {
            style.visuals = self.visuals();
            let sizes = [
                (TextStyle::Small, SMALL),
                (TextStyle::Body, BODY),
                (TextStyle::Button, BODY),
                (TextStyle::Heading, fonts::bold(HEADING.size)),
                (TextStyle::Monospace, CODE),
            ];
            style.text_styles.extend(sizes);
            style.spacing = egui::Spacing::default();
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(7.0, 2.0);
            style.spacing.interact_size.y = 21.0;
            style.spacing.tooltip_width = 340.0;
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.interaction.selectable_labels = false;
            style.animation_time = 0.0;
            if is_for_fingers {
                style.spacing.interact_size = vec2(FINGER, FINGER);
                style.spacing.button_padding.x = 10.0;
                style.spacing.icon_width = 22.0;
                style.spacing.icon_width_inner = 12.0;
                style.spacing.tooltip_width = 280.0;
                // It is the only sign that there is more below.
                style.spacing.scroll.foreground_color = true;
                style.spacing.scroll.bar_width = 4.0;
                style.visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
            }
        });
    }

    pub fn paint(&self, paint: Paint) -> Color32 {
        match paint {
            Paint::Hero => self.drawn,
            Paint::OtherPlayer => self.snapshot,
            Paint::White => LIGHT.background,
            Paint::Black => DARK.background,
            Paint::Enemy => self.enemy,
            Paint::Flag => self.text,
            Paint::Wood => self.wood,
            Paint::Metal => self.metal,
            Paint::Distant => self.distant,
            Paint::Earth(_) => self.earth,
            Paint::Turf(_) => self.turf,
        }
    }

    /// From the least (0) to the most (1) of a figure. It changes in lightness, not only in hue.
    pub fn heat(&self, share: f32) -> Color32 {
        self.raised.lerp_to_gamma(self.frame, share)
    }

    /// Whichever of text and background can be read on that fill.
    pub fn ink_on(&self, fill: Color32) -> Color32 {
        if (fill.intensity() > 0.45) == self.is_dark { self.background } else { self.text }
    }

    fn visuals(&self) -> Visuals {
        let mut visuals = if self.is_dark { Visuals::dark() } else { Visuals::light() };
        // The clear colour is the panels' background: large fills are what a software rasteriser is slow at.
        visuals.panel_fill = Color32::TRANSPARENT;
        visuals.window_shadow = Shadow::NONE;
        visuals.popup_shadow = Shadow::NONE;
        visuals.window_fill = self.background;
        visuals.window_stroke = Stroke::new(1.0, self.idle);
        visuals.extreme_bg_color = self.raised;
        visuals.weak_text_color = Some(self.weak);
        visuals.selection.bg_fill = self.selection;
        visuals.selection.stroke = Stroke::new(1.0, self.text);
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = self.rule;
        widgets.inactive.bg_fill = self.raised;
        widgets.inactive.weak_bg_fill = self.raised;
        for state in [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ] {
            state.fg_stroke.color = self.text;
            state.corner_radius = CornerRadius::same(3);
        }
        visuals
    }
}
