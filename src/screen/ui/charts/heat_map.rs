//! A sweep as it fills in: one figure over two settings, or one setting against several figures.

use std::ops::Range;

use egui::{
    Align, Align2, Painter, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::analysis::{Summary, Sweep, SweepAxis};
use crate::app::Command;
use crate::screen::ui::{Bars, Cx, Hint, Text, paint, prose, theme};
use crate::sim::{Key, Settings};
use crate::units::{Better, Figure};

const ROW_NAMES: f32 = 90.0;
const NARROW_ROW_NAMES: f32 = 62.0;
const FIGURE_NAMES: f32 = 36.0;
const LINE: f32 = 18.0;

/// A square must be this large to hold its number.
const LEAST_READABLE: Vec2 = vec2(50.0, 17.0);
/// A map that would need more bands than this is left as one picture, with no numbers.
const MOST_BANDS: usize = 6;

/// Some of the map's columns. A narrow screen shows them in bands, one below another.
struct Map<'a> {
    sweep: &'a Sweep,
    outcomes: &'a [Option<&'a Summary>],
    /// Each of the sweep's cells has a square for each of these, side by side.
    figures: &'a [&'static Figure],
    area: Rect,
    /// How many squares a whole row has, which of them are here, and how large each is.
    across: usize,
    columns: Range<usize>,
    size: Vec2,
}

impl Map<'_> {
    fn square(&self, index: usize) -> Option<Rect> {
        let (column, row) = (index % self.across, index / self.across);
        let place = vec2(column as f32 - self.columns.start as f32, row as f32);
        let square = Rect::from_min_size(self.area.min + self.size * place, self.size);
        self.columns.contains(&column).then_some(square)
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, sweep: &Sweep) {
    let one_figure = [cx.view.sweep.figure()];
    let (figures, above, below) = match (&sweep.axes[..], sweep.columns()) {
        ([_], Some(columns)) => (&columns.shown[..], FIGURE_NAMES, 0.0),
        ([_, _], _) => (&one_figure[..], 4.0, LINE),
        _ => return,
    };
    let rows = sweep.axes[0].values.len();
    let across = sweep.cells().len() / rows * figures.len();
    let names_width = if cx.sizes.is_narrow { NARROW_ROW_NAMES } else { ROW_NAMES };
    let width = ui.available_width() - names_width;
    let bands = across.div_ceil(((width / LEAST_READABLE.x) as usize).max(1));
    let bands = if cx.sizes.is_narrow && bands <= MOST_BANDS { bands } else { 1 };
    let in_a_band = across.div_ceil(bands);
    // The narrow layout scrolls, so there the map takes the height that it needs.
    let height = if cx.sizes.is_narrow {
        (1.4 * LEAST_READABLE.y * rows as f32).min(ui.clip_rect().height())
    } else {
        ui.available_height() - above - below - LINE - 2.0 * ui.spacing().item_spacing.y
    };
    if width <= 0.0 || height <= 0.0 {
        return;
    }
    let outcomes: Vec<_> = sweep.cells().collect();
    let size = vec2(width / in_a_band as f32, height / rows as f32);
    for first in (0..across).step_by(in_a_band) {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), above + height + below));
        let columns = first..across.min(first + in_a_band);
        let corner = whole.min + vec2(names_width, above);
        let area = Rect::from_min_size(corner, vec2(size.x * columns.len() as f32, height));
        let map = Map { sweep, outcomes: &outcomes, figures, area, across, columns, size };
        for place in 0..figures.len() {
            squares(ui.painter(), cx, &map, place);
        }
        legend(ui.painter(), cx, &map, names_width);
        respond(ui, cx, &map);
    }
    caption(ui, cx, sweep);
}

/// Draws the squares of the figure at that place.
fn squares(painter: &Painter, cx: &Cx, map: &Map, place: usize) {
    let figure = map.figures[place];
    let values = map.outcomes.iter().flatten().filter_map(|outcome| outcome.get(figure));
    let (least, most) = values
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    let is_level = figure.show(least) == figure.show(most);

    let mut bars = Bars::new(cx.hatching);
    let mut words = Vec::new();
    for (cell, outcome) in map.outcomes.iter().enumerate() {
        let Some(outcome) = outcome else { continue };
        // The worse a cell, the hotter. The root keeps small differences visible beside one huge value.
        let value = if is_level { None } else { outcome.get(figure) };
        let heat = value.map_or(0.0, |value| {
            let from_best =
                if figure.better == Better::Higher { most - value } else { value - least };
            (from_best / (most - least)).sqrt()
        });
        let fill = cx.theme.heat(heat as f32);
        let Some(square) = map.square(cell * map.figures.len() + place) else { continue };
        let rect = square.shrink(if map.size.min_elem() > 6.0 { 1.0 } else { 0.0 });
        let ended_early = outcome.fault.is_some();
        bars.add(rect, if ended_early { cx.theme.lost } else { fill }, ended_early);
        if map.size.x > 40.0 && map.size.y > 12.0 {
            let font = if map.size.y > 15.0 { theme::BODY } else { theme::SMALL };
            let value = outcome.show(figure);
            let galley = Text::new(value, font, cx.theme.ink_on(fill)).line(painter, map.size.x);
            words.push((rect.center(), galley));
        }
    }
    bars.paint(painter);
    for (centre, galley) in words {
        paint::put(painter, centre, Align2::CENTER_CENTER, galley);
    }
}

fn respond(ui: &Ui, cx: &mut Cx, map: &Map) {
    let response =
        ui.interact(map.area, ui.scope_id().with(("map", map.columns.start)), Sense::CLICK);
    response.read_as(egui::Role::Button, "Heat map");
    let Some(pointer) = response.hover_pos() else { return };
    let place = (pointer - map.area.min) / map.size;
    let row = (place.y as usize).min(map.sweep.axes[0].values.len() - 1);
    let index = row * map.across + (map.columns.start + place.x as usize).min(map.columns.end - 1);
    let Some(square) = map.square(index) else { return };
    let outline = Stroke::new(2.0, cx.theme.text);
    ui.painter().rect_stroke(square, 0.0, outline, StrokeKind::Inside);

    let cell = index / map.figures.len();
    let figure = map.figures[index % map.figures.len()];
    let chosen = map.sweep.settings_of(cell);
    let value = map.outcomes[cell].map_or("…".into(), |outcome| outcome.show(figure));
    let phrases: Vec<_> = chosen.iter().map(|&(key, value)| key.phrase(value)).collect();
    let button = response.hint_at_pointer(format!("{}: {value}", phrases.join(", ")));
    cx.on_click(&button, Command::AddLane(map.sweep.lane, chosen));
}

fn name(settings: &Settings, key: Key) -> String {
    let label = key.spec().label;
    let own_name = settings.policy.spec().own_name(key);
    own_name.map_or_else(|| label.into(), |own| format!("{label} ({own})"))
}

/// The values along both sides of the map.
fn legend(painter: &Painter, cx: &Cx, map: &Map, names_width: f32) {
    let Map { sweep, area, size, .. } = *map;
    let label = |words: String, at: egui::Pos2, anchor: Align2, width: f32| {
        cx.small(words).within(width).put(painter, at, anchor);
    };
    let middle_of =
        |column: usize| area.left() + ((column - map.columns.start) as f32 + 0.5) * size.x;
    let rows = &sweep.axes[0];
    for (row, &value) in rows.values.iter().enumerate().step_by((13.0 / size.y).ceil() as usize) {
        let at = area.min + vec2(-6.0, (row as f32 + 0.5) * size.y);
        label(rows.key.show(value), at, Align2::RIGHT_CENTER, names_width - 6.0);
    }
    if let Some(columns) = sweep.axes.get(1) {
        for column in map.columns.clone().step_by((50.0 / size.x).ceil() as usize) {
            let at = pos2(middle_of(column), area.bottom() + 2.0);
            let value = columns.key.show(columns.values[column]);
            label(value, at, Align2::CENTER_TOP, size.x.max(50.0));
        }
    } else {
        for column in map.columns.clone() {
            let heading = Text::new(map.figures[column].heading(), theme::SMALL, cx.theme.text);
            let at = pos2(middle_of(column), area.top() - 2.0);
            heading.wrapped(size.x - 4.0, Align::Center).put(painter, at, Align2::CENTER_BOTTOM);
        }
    }
}

fn caption(ui: &mut Ui, cx: &Cx, sweep: &Sweep) {
    let settings = sweep.settings();
    let by = |(axis, way): (&SweepAxis, &str)| format!("{} by {way}", name(&settings, axis.key));
    let axes: Vec<String> = sweep.axes.iter().zip(["row", "column"]).map(by).collect();
    let lane = cx.names.get(sweep.lane).map_or("A lane that is gone", String::as_str);
    let advice = prose::for_this_pointer(ui.ctx(), "Click a cell to open it as a lane.");
    let words = format!("{lane}: {}. Worse is hotter. {advice}", axes.join(", "));
    ui.label(RichText::new(words).font(theme::SMALL).weak());
}
