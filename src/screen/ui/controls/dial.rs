//! A labelled slider with a field that takes typed values.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{
    Align2, Button, Color32, DragValue, Response, RichText, Sense, Slider, SliderClamping, Ui, vec2,
};

use super::swipe;
use crate::screen::ui::{Cx, Hint, paint, theme};
use crate::sim::{Cost, Kind, Value, ValueError, limits};
use crate::units::{Nanos, SECOND, time};

const LABEL_WIDTH: f32 = 92.0;
const FIELD_WIDTH: f32 = 70.0;
/// In less than this, a slider or a row of choices goes on a line of its own.
pub const LEAST_ROW_WIDTH: f32 = 230.0;
/// A drag that comes back within so many points of where it began has its first value again.
const SNAP_BACK: f32 = 2.0;
const HANDLE_RADIUS: f32 = 10.0;

/// A label that explains itself on hover, and whatever goes beside it.
pub fn row<R>(ui: &mut Ui, label: &str, about: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let galley =
            ui.painter().layout_no_wrap(label.into(), theme::BODY, ui.visuals().text_color());
        let usual_width = LABEL_WIDTH.min(0.6 * ui.available_width());
        let size = vec2(usual_width.max(galley.size().x), ui.spacing().interact_size.y);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        paint::put(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, galley);
        response.hint(about).hint_if_disabled(about);
        contents(ui)
    });
    row.inner
}

pub fn big_button(ui: &mut Ui, words: &str, width: f32) -> egui::Response {
    let height = ui.spacing().interact_size.y.max(30.0);
    let button = Button::new(RichText::new(words).font(theme::PROSE)).truncate();
    // Its size is given, so padding could only cut its words short.
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding.x);
    let response = ui.add_sized([width, height], button);
    ui.spacing_mut().button_padding.x = padding;
    response
}

pub struct Dial<'a> {
    pub label: &'a str,
    pub about: &'a str,
    /// What may be typed.
    pub kind: Kind,
    /// What the slider spans, on a log scale. Times are in nanoseconds.
    pub slider: RangeInclusive<f64>,
    /// What goes after a number.
    pub unit: &'a str,
    /// What zero is called.
    pub zero: Option<&'a str>,
    /// If it can be switched off: the value that it is first switched on with.
    pub when_on: Option<Value>,
    /// For changes that are too expensive to make at every step of a drag.
    pub waits_for_release: bool,
}

/// A drag that is under way.
#[derive(Clone, Copy)]
struct Drag {
    from: Value,
    now: Value,
    /// Where the pointer took hold of the value, if it did not jump to another.
    grabbed_at: Option<f32>,
}

impl Drag {
    fn recall(ui: &Ui) -> Option<Self> {
        let id = ui.scope_id().with("drag");
        ui.data(|data| data.get_temp(id)).flatten()
    }

    fn remember(ui: &Ui, drag: Option<Self>) {
        let id = ui.scope_id().with("drag");
        ui.data_mut(|data| data.insert_temp(id, drag));
    }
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
        // A task wants an exact value, and a phone has no keys to type one with.
        let has_a_goal =
            cx.step.map_or(cx.run.scenario().is_homework(), |step| step.task.is_some());
        let has_steppers = cx.sizes.is_narrow && has_a_goal;
        let chosen = ui
            .push_id(self.label, |ui| {
                let chosen = self.widgets(ui, cx, value);
                let stepped = has_steppers.then(|| self.steppers(ui, value)).flatten();
                chosen.or(stepped)
            })
            .inner;
        chosen.filter(|&chosen| chosen != value)
    }

    fn widgets(&self, ui: &mut Ui, cx: &mut Cx, value: Value) -> Option<Value> {
        let last_on = ui.scope_id().with("last");
        let when_on =
            self.when_on.map(|usual| ui.data(|data| data.get_temp(last_on)).unwrap_or(usual));
        let drag = Drag::recall(ui);
        let shown =
            if self.waits_for_release { drag.map_or(value, |drag| drag.now) } else { value };
        let before = shown.number().or(when_on.and_then(Value::number)).unwrap_or_default();
        let mut number = before;
        let switch =
            |ui: &mut Ui| when_on.and_then(|when_on| self.switch(ui, last_on, value, when_on));
        let (switched, slider, (field, typed)) = if ui.available_width() < LEAST_ROW_WIDTH {
            ui.spacing_mut().item_spacing.y = 0.0;
            let field = row(ui, self.label, self.about, |ui| {
                ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
                ui.spacing_mut().button_padding.x = 2.0;
                self.field(ui, &mut number, shown, ui.available_width())
            });
            let below = ui.horizontal(|ui| (switch(ui), self.slider(ui, &mut number, 0.0)));
            (below.inner.0, below.inner.1, field)
        } else {
            row(ui, self.label, self.about, |ui| {
                let (switched, slider) = (switch(ui), self.slider(ui, &mut number, FIELD_WIDTH));
                (switched, slider, self.field(ui, &mut number, shown, FIELD_WIDTH))
            })
        };
        match typed.map(|text| self.parse(&text)) {
            Some(Ok(typed)) => return Some(typed),
            Some(Err(why)) => cx.complain(format!("{} {why}", self.label)),
            None => {}
        }

        if swipe::passes_over(ui, &[&slider, &field]) {
            return None;
        }

        let has_moved = number.to_bits() != before.to_bits();
        let is_dragging = slider.is_pointer_button_down_on() || field.dragged();
        if !is_dragging && drag.is_none() {
            // A key or a screen reader may have moved it.
            return if has_moved { Some(self.moved(value, number)) } else { switched };
        }
        let pointer = ui.input(|input| input.pointer.interact_pos()).map_or(0.0, |at| at.x);
        let mut drag = drag.unwrap_or_else(|| {
            // A press on the rail, away from the handle, is itself a move.
            let holds_handle =
                field.dragged() || self.distance(number, before, slider.rect) <= HANDLE_RADIUS;
            let pressed = ui.input(|input| input.pointer.press_origin()).map_or(pointer, |at| at.x);
            Drag { from: value, now: value, grabbed_at: holds_handle.then_some(pressed) }
        });
        if has_moved {
            let is_back = drag.grabbed_at.is_some_and(|at| (pointer - at).abs() <= SNAP_BACK);
            drag.now =
                if is_back { drag.from } else { self.moved(drag.from, self.rounded(number)) };
        }
        Drag::remember(ui, is_dragging.then_some(drag));
        let is_time_to_act = if self.waits_for_release { !is_dragging } else { has_moved };
        is_time_to_act.then_some(drag.now)
    }

    /// Two buttons that move it by its second digit.
    fn steppers(&self, ui: &mut Ui, value: Value) -> Option<Value> {
        let number = value.number().filter(|&number| number > 0.0);
        let mut stepped = None;
        ui.horizontal(|ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            for (words, name, way) in [("− a little", "less", -1.0), ("+ a little", "more", 1.0)]
            {
                let button = Button::new(words).min_size(vec2(width, 0.0));
                let response = ui.add_enabled(number.is_some(), button);
                if response.accessible_name(format!("{}: a little {name}", self.label)).clicked() {
                    stepped = number.map(|number| self.moved(value, self.step(number, way)));
                }
            }
        });
        stepped
    }

    fn step(&self, number: f64, way: f64) -> f64 {
        // Just below 100 the second digit is worth 1, and just above it 10.
        let just_beyond = number * (1.0 + way * 1e-6);
        let digit = 10_f64.powf(just_beyond.log10().floor() - 1.0);
        let digit = if self.has_fractions() { digit } else { digit.max(1.0) };
        ((number / digit).round() + way) * digit
    }

    fn has_fractions(&self) -> bool {
        *self.slider.start() < 1.0 && !matches!(self.kind, Kind::Count(..))
    }

    /// The box that switches it off, and on again with the value that it last had.
    fn switch(
        &self,
        ui: &mut Ui,
        last_on: egui::Id,
        value: Value,
        when_on: Value,
    ) -> Option<Value> {
        let mut is_on = value != Value::None;
        let checkbox = ui.add(egui::Checkbox::without_text(&mut is_on));
        if !checkbox.accessible_name(format!("{} on", self.label)).hint(self.about).changed() {
            return None;
        }
        if is_on {
            return Some(when_on);
        }
        ui.data_mut(|data| data.insert_temp(last_on, value));
        Some(Value::None)
    }

    /// It leaves that much room at the end of the row.
    fn slider(&self, ui: &mut Ui, number: &mut f64, left_free: f32) -> Response {
        ui.spacing_mut().slider_width =
            (ui.available_width() - left_free - ui.spacing().item_spacing.x).max(20.0);
        let mut slider =
            Slider::new(number, self.slider.clone()).smallest_positive(self.smallest_on_slider());
        if matches!(self.kind, Kind::Count(..)) {
            slider = slider.integer();
        }
        let slider = slider.logarithmic(true).show_value(false).clamping(SliderClamping::Never);
        ui.add(slider).accessible_name(self.label).hint(self.about).hint_if_disabled(self.about)
    }

    /// Also returns what was typed into it, if that is not what it held. At rest it shows a rounded
    /// value; with the focus it shows the exact one, so that going in and out changes nothing.
    fn field(
        &self,
        ui: &mut Ui,
        number: &mut f64,
        value: Value,
        width: f32,
    ) -> (Response, Option<String>) {
        let typed = Cell::new(None);
        let speed = (*number / 100.0).max(self.slider.end() / 20_000.0);
        let size = [width, ui.spacing().interact_size.y];
        let response = ui.add_sized(size, |ui: &mut Ui| {
            let context = ui.ctx().clone();
            let id = ui.next_auto_id();
            let field = DragValue::new(number)
                .speed(speed)
                .update_while_editing(false)
                .clip_text(true)
                .custom_formatter(move |_, _| {
                    self.text(value, context.memory(|memory| memory.has_focus(id)))
                })
                .custom_parser(|text| {
                    typed.set(Some(text.to_owned()));
                    None
                });
            ui.add(field)
        });
        let typed = typed.take().filter(|text| *text != self.text(value, true));
        (response.accessible_name(format!("{} value", self.label)), typed)
    }

    fn smallest_on_slider(&self) -> f64 {
        let low = *self.slider.start();
        if low > 0.0 { low } else { self.slider.end() / 2_000.0 }
    }

    /// About how many points apart two numbers are on the slider.
    fn distance(&self, a: f64, b: f64, slider: egui::Rect) -> f32 {
        let low = self.smallest_on_slider();
        let high = *self.slider.end();
        let share = (a.clamp(low, high) / b.clamp(low, high)).ln() / (high / low).ln();
        slider.width() * share.abs() as f32
    }

    /// To two digits, so that a drag lands on values that one would type.
    fn rounded(&self, number: f64) -> f64 {
        let short: f64 = format!("{number:.1e}").parse().unwrap_or(number);
        if self.has_fractions() { short } else { short.round() }
    }

    /// The value for that place on the slider. A range keeps its proportions, with its mean there.
    fn moved(&self, from: Value, number: f64) -> Value {
        let Value::Range(cost) = from else { return self.value(number) };
        let end = |time: Nanos| {
            let scaled = self.rounded(time as f64 * number / cost.mean().max(1) as f64);
            self.value(scaled).time().unwrap_or_default()
        };
        Cost { least: end(cost.least), most: end(cost.most) }.into()
    }

    fn value(&self, number: f64) -> Value {
        let whole_microseconds = ((number / 1e3).round() as Nanos).saturating_mul(1_000);
        match self.kind {
            Kind::Time(low, high) => Value::Time(whole_microseconds.clamp(low, high)),
            Kind::Cost => Value::Time(whole_microseconds.clamp(0, limits::COST)),
            Kind::Count(low, high) => {
                Value::Number((number.round() as u32).clamp(low, high).into())
            }
            Kind::Number(low, high) => {
                Value::Number(((number * 1e3).round() / 1e3).clamp(low, high))
            }
            Kind::Flag | Kind::Word(_) => Value::None,
        }
    }

    fn text(&self, value: Value, is_exact: bool) -> String {
        match (value, self.zero) {
            (Value::Time(0), Some(zero)) => zero.into(),
            (Value::Time(time), _) if is_exact => time::exact(time),
            (Value::Time(time), _) => time::readable(time).replace(',', "").replace("days", "d"),
            (Value::Range(cost), _) if is_exact => cost.exact(),
            (Value::Number(number), _) if is_exact => format!("{number}{}", self.unit),
            (Value::Number(number), _) => format!("{}{}", self.value(number).exact(), self.unit),
            _ => value.to_string(),
        }
    }

    fn parse(&self, text: &str) -> Result<Value, ValueError> {
        let text = text.trim().to_lowercase();
        let bare =
            text.trim_end_matches(&self.unit.trim().to_lowercase()).trim_end_matches('x').trim();
        let last_end = bare.rsplit("..").next().unwrap_or(bare);
        match self.kind {
            _ if self.when_on.is_some() && ["none", "off"].contains(&bare) => Ok(Value::None),
            _ if self.zero == Some(bare) => Ok(Value::Time(0)),
            Kind::Time(..) | Kind::Cost if last_end.trim().parse::<f64>().is_ok() => {
                // With no unit, the one that most of the slider is in.
                let is_in_seconds = *self.slider.end() > 10.0 * SECOND as f64;
                self.kind.parse(&format!("{bare}{}", if is_in_seconds { "s" } else { "ms" }))
            }
            _ => self.kind.parse(bare),
        }
    }
}
