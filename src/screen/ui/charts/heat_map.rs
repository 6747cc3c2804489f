//! A sweep as it fills in: one figure over two settings, or one setting against several figures.

use egui::{Align, Align2, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::analysis::{Summary, Sweep};
use crate::app::Command;
use crate::screen::ui::{Bars, Cx, Hint, Text, paint, theme};
use crate::sim::{Key, Settings};
use crate::units::{Better, Figure};

const ROW_NAMES: f32 = 90.0;
const FIGURE_NAMES: f32 = 36.0;
const LINE: f32 = 18.0;

struct Map<'a> {
    sweep: &'a Sweep,
    outcomes: Vec<Option<&'a Summary>>,
    /// Each of the sweep's cells has a square for each of these, side by side.
    figures: &'a [&'static Figure],
    area: Rect,
    /// How many squares there are in a row, and how large each is.
    across: usize,
    size: Vec2,
}

impl Map<'_> {
    fn square(&self, index: usize) -> Rect {
        let place = vec2((index % self.across) as f32, (index / self.across) as f32);
        Rect::from_min_size(self.area.min + self.size * place, self.size)
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, sweep: &Sweep) {
    let one_figure = [cx.view.sweep.figure()];
    let (figures, above, below) = match (&sweep.axes[..], sweep.columns()) {
        ([_], Some(columns)) => (&columns.shown[..], FIGURE_NAMES, LINE),
        ([_, _], _) => (&one_figure[..], 4.0, 2.0 * LINE),
        _ => return,
    };
    let whole = ui.available_rect_before_wrap();
    let area = Rect::from_min_max(whole.min + vec2(ROW_NAMES, above), whole.max - vec2(0.0, below));
    if !area.is_positive() {
        return;
    }
    let rows = sweep.axes[0].values.len();
    let across = sweep.cells().len() / rows * figures.len();
    let size = area.size() / vec2(across as f32, rows as f32);
    let map = Map { sweep, outcomes: sweep.cells().collect(), figures, area, across, size };
    for place in 0..figures.len() {
        squares(ui.painter(), cx, &map, place);
    }
    legend(ui.painter(), cx, &map, whole.bottom());
    respond(ui, cx, &map);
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
        let square = map.square(cell * map.figures.len() + place);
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
    let response = ui.interact(map.area, ui.scope_id().with("map"), Sense::CLICK);
    response.read_as(egui::Role::Button, "Heat map");
    let Some(pointer) = response.hover_pos() else { return };
    let place = (pointer - map.area.min) / map.size;
    let row = (place.y as usize).min(map.sweep.axes[0].values.len() - 1);
    let index = row * map.across + (place.x as usize).min(map.across - 1);
    let outline = Stroke::new(2.0, cx.theme.text);
    ui.painter().rect_stroke(map.square(index), 0.0, outline, StrokeKind::Inside);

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

/// The values along both sides of the map, and what they are.
fn legend(painter: &Painter, cx: &Cx, map: &Map, bottom: f32) {
    let Map { sweep, area, size, .. } = *map;
    let label = |words: String, at: egui::Pos2, anchor: Align2, width: f32| {
        cx.small(words).within(width).put(painter, at, anchor);
    };
    let middle_of = |column: usize| area.left() + (column as f32 + 0.5) * size.x;
    let rows = &sweep.axes[0];
    for (row, &value) in rows.values.iter().enumerate().step_by((13.0 / size.y).ceil() as usize) {
        let at = area.min + vec2(-6.0, (row as f32 + 0.5) * size.y);
        label(rows.key.show(value), at, Align2::RIGHT_CENTER, ROW_NAMES - 6.0);
    }

    let settings = sweep.settings();
    let mut axes = format!("{} by row", name(&settings, rows.key));
    if let Some(columns) = sweep.axes.get(1) {
        let values = columns.values.iter().enumerate();
        for (column, &value) in values.step_by((50.0 / size.x).ceil() as usize) {
            let at = pos2(middle_of(column), area.bottom() + 2.0);
            label(columns.key.show(value), at, Align2::CENTER_TOP, size.x.max(50.0));
        }
        axes = format!("{} by column, {axes}", name(&settings, columns.key));
    } else {
        for (column, figure) in map.figures.iter().enumerate() {
            let heading = Text::new(figure.heading(), theme::SMALL, cx.theme.text);
            let at = pos2(middle_of(column), area.top() - 2.0);
            heading.wrapped(size.x - 4.0, Align::Center).put(painter, at, Align2::CENTER_BOTTOM);
        }
    }
    let lane = sweep.lane + 1;
    let caption =
        format!("Lane {lane}: {axes}. Worse is hotter. Click a cell to open it as a lane.");
    label(caption, pos2(area.center().x, bottom), Align2::CENTER_BOTTOM, area.width());
}
