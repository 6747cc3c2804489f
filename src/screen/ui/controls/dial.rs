//! A labelled slider with a field that takes typed values.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{Align2, DragValue, Sense, Slider, SliderClamping, Ui, vec2};

use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::sim::keys::Kind;
use crate::sim::{Nanos, Value, time};

const LABEL_WIDTH: f32 = 92.0;
const FIELD_WIDTH: f32 = 70.0;

/// A label that explains itself on hover, and whatever goes beside it.
pub fn row<R>(ui: &mut Ui, label: &str, about: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let galley =
            ui.painter().layout_no_wrap(label.into(), theme::BODY, ui.visuals().text_color());
        let (rect, response) = ui.allocate_exact_size(
            vec2(LABEL_WIDTH.max(galley.size().x), ui.spacing().interact_size.y),
            Sense::hover(),
        );
        crate::screen::ui::paint::put(
            ui.painter(),
            rect.left_center(),
            Align2::LEFT_CENTER,
            galley,
        );
        response.on_hover_text(about).on_disabled_hover_text(about);
        contents(ui)
    });
    row.inner
}

pub struct Dial<'a> {
    pub label: &'a str,
    pub about: &'a str,
    /// What may be typed.
    pub kind: Kind,
    /// What the slider spans, on a log scale. Times are in nanoseconds.
    pub slider: RangeInclusive<f64>,
    pub unit: &'a str,
    /// What zero is called.
    pub zero: Option<&'a str>,
    /// If it can be switched off: the value that it is first switched on with.
    pub when_on: Option<Value>,
    /// For changes that are too dear to make at every step of a drag.
    pub waits_for_release: bool,
}

impl<'a> Dial<'a> {
    pub fn new(label: &'a str, about: &'a str, kind: Kind, slider: RangeInclusive<f64>) -> Self {
        Self {
            label,
            about,
            kind,
            slider,
            unit: "",
            zero: None,
            when_on: None,
            waits_for_release: false,
        }
    }

    /// Returns the new value, if the user gave one.
    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, value: Value) -> Option<Value> {
        let chosen = ui
            .push_id(self.label, |ui| {
                row(ui, self.label, self.about, |ui| self.widgets(ui, cx, value))
            })
            .inner;
        chosen.filter(|&chosen| chosen != value)
    }

    fn widgets(&self, ui: &mut Ui, cx: &mut Cx, value: Value) -> Option<Value> {
        let (last_id, held_id) = (ui.scope_id().with("last"), ui.scope_id().with("held"));
        let when_on =
            self.when_on.map(|usual| ui.data(|data| data.get_temp(last_id)).unwrap_or(usual));
        let mut chosen = None;
        if let Some(when_on) = when_on {
            let mut is_on = value != Value::None;
            if ui
                .add(egui::Checkbox::without_text(&mut is_on))
                .accessible_name(format!("{} on", self.label))
                .on_hover_text(self.about)
                .changed()
            {
                ui.data_mut(|data| data.insert_temp(last_id, if is_on { when_on } else { value }));
                chosen = Some(if is_on { when_on } else { Value::None });
            }
        }
        let held: Option<f64> = ui.data(|data| data.get_temp(held_id));
        let mut number =
            held.or(value.number()).or(when_on.and_then(Value::number)).unwrap_or_default();
        let before = number;
        ui.spacing_mut().slider_width =
            (ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x).max(20.0);
        let slider = Slider::new(&mut number, self.slider.clone())
            .logarithmic(true)
            .smallest_positive(self.slider.end() / 2_000.0);
        let slider = if matches!(self.kind, Kind::Count(..)) {
            slider.integer().logarithmic(true)
        } else {
            slider
        };
        let slider = ui
            .add(slider.show_value(false).clamping(SliderClamping::Never))
            .accessible_name(self.label)
            .on_hover_text(self.about)
            .on_disabled_hover_text(self.about);

        let (typed, is_off) = (Cell::new(None), value == Value::None && held.is_none());
        let field = DragValue::new(&mut number)
            .speed((before / 100.0).max(self.slider.end() / 20_000.0))
            .update_while_editing(false)
            .clip_text(true)
            .custom_formatter(
                |number, _| if is_off { "none".into() } else { self.text(self.value(number)) },
            )
            .custom_parser(|text| {
                typed.set(Some(self.parse(text)));
                None
            });
        let field = ui
            .add_sized([FIELD_WIDTH, ui.spacing().interact_size.y], field)
            .accessible_name(format!("{} value", self.label));
        match typed.take() {
            Some(Ok(typed)) => return Some(typed),
            Some(Err(why)) => cx.complain(format!("{} {why}", self.label)),
            None => {}
        }

        let is_dragging = slider.is_pointer_button_down_on() || field.dragged();
        let has_moved = number.to_bits() != before.to_bits();
        if has_moved && is_dragging {
            number = self.rounded(number);
        }
        if self.waits_for_release && is_dragging {
            ui.data_mut(|data| data.insert_temp(held_id, number));
        } else if has_moved || held.is_some() {
            ui.data_mut(|data| data.remove::<f64>(held_id));
            chosen = Some(self.value(number));
        }
        chosen
    }

    /// To two digits, so that a drag lands on values that one would type.
    fn rounded(&self, number: f64) -> f64 {
        let short: f64 = format!("{number:.1e}").parse().unwrap_or(number);
        if self.unit.is_empty() || self.unit == "×" { short } else { short.round() }
    }

    fn value(&self, number: f64) -> Value {
        match self.kind {
            Kind::Time(low, high) => Value::Time(
                ((number / 1e3).round() as Nanos).saturating_mul(1_000).clamp(low, high),
            ),
            Kind::Count(low, high) => {
                Value::Number((number.round() as u32).clamp(low, high).into())
            }
            Kind::Number(low, high) => {
                Value::Number(((number * 1e3).round() / 1e3).clamp(low, high))
            }
            Kind::Flag | Kind::Word(_) => Value::None,
        }
    }

    fn text(&self, value: Value) -> String {
        match (value, self.zero) {
            (Value::Time(0), Some(zero)) => zero.into(),
            (Value::Time(time), _) => time::readable(time).replace(',', "").replace("days", "d"),
            _ => format!(
                "{}{}{}",
                value.exact(),
                if self.unit.len() > 1 && self.unit.is_ascii() { " " } else { "" },
                self.unit
            ),
        }
    }

    fn parse(&self, text: &str) -> Result<Value, String> {
        let text = text.trim().to_lowercase();
        let bare = text.trim_end_matches(&self.unit.to_lowercase()).trim_end_matches('x').trim();
        match self.kind {
            _ if self.when_on.is_some() && ["none", "off"].contains(&bare) => Ok(Value::None),
            _ if self.zero == Some(bare) => Ok(Value::Time(0)),
            // With no unit, the one that most of the slider is in.
            Kind::Time(..) if bare.parse::<f64>().is_ok() => self
                .kind
                .parse(&format!("{bare}{}", if *self.slider.end() > 1e10 { "s" } else { "ms" })),
            _ => self.kind.parse(bare),
        }
    }
}
