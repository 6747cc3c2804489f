//! The line above a graph: its title, what it shows in a few words, and its value at the moment.

use std::sync::Arc;

use egui::{Align2, Galley, Rangef, Rect, Sense, Ui, pos2};

use super::{readings, strips};
use crate::document::Graph;
use crate::screen::fonts;
use crate::screen::ui::view::moment::MomentKind;
use crate::screen::ui::{Cx, Hint, Text, lane_title, paint, theme};
use crate::units::readable;

pub const HEIGHT: f32 = 20.0;
/// For a graph that is tall enough to be read from across a room.
pub const LARGE_HEIGHT: f32 = 28.0;
const GAP: f32 = 8.0;

pub struct Heading {
    pub graph: Graph,
    pub lane: usize,
    /// Where every lane has the same one graph, the lane is what tells them apart.
    pub names_the_lane: bool,
    pub rect: Rect,
}

impl Heading {
    pub fn show(&self, ui: &Ui, cx: &Cx) {
        let Self { graph, lane, rect, .. } = *self;
        let painter = ui.painter();
        let size = if rect.height() >= LARGE_HEIGHT { 18.0 } else { 14.0 };
        let write = |x: f32, anchor: Align2, galley: Arc<Galley>| {
            paint::put(painter, pos2(x, rect.center().y), anchor, galley)
        };
        let title = if self.names_the_lane {
            Text::new(lane_title(cx, lane), fonts::bold(size), cx.theme.text)
        } else {
            Text::new(strips::title(graph), fonts::bold(size), strips::colour(graph, cx.theme))
        };
        let title =
            write(rect.left(), Align2::LEFT_CENTER, title.line(painter, 0.6 * rect.width()));
        if self.names_the_lane && lane == cx.run.selected() && cx.step.is_none() {
            painter.vline(title.left() - 5.0, title.y_range(), (3.0, cx.theme.weak));
        }
        let mut room = Rangef::new(title.right() + GAP, rect.right());

        let readings = self.readings(cx);
        if !self.names_the_lane {
            let plain = cx.small(strips::in_plain_words(graph)).lay_out(painter);
            // The plain words keep their place whatever the length of the value, or they would blink.
            let kept_free = if cx.step.is_some() { 0.0 } else { 9.0 * size };
            if plain.size().x + kept_free <= room.span() {
                room.min = write(room.min, Align2::LEFT_CENTER, plain).right() + GAP;
            }
        }
        let font = if size > 14.0 { fonts::bold(16.0) } else { theme::BODY };
        let lay_out =
            |words: &String| Text::new(words, font.clone(), cx.theme.text).lay_out(painter);
        if let Some(galley) = readings.iter().map(lay_out).find(|own| own.size().x <= room.span()) {
            write(room.max, Align2::RIGHT_CENTER, galley);
        }

        let response = ui.interact(title, ui.scope_id().with((graph, lane)), Sense::hover());
        let value = readings.first().map_or("", String::as_str);
        let spoken = format_args!("{}: {value}", strips::title(graph));
        response.hint(strips::about(graph)).read_as(egui::Role::Label, spoken);
    }

    /// The ways to say the graph's value, with the fullest first.
    fn readings(&self, cx: &Cx) -> Vec<String> {
        if self.graph == Graph::Deferred && lacks_the_games_jobs(cx, self.lane) {
            return vec!["not replayed".into()];
        }
        // A server goes on missing inputs during a frame, and the story counts those too. A lesson's
        // words quote the figure, which stops at the frame's start.
        if let (Graph::Missed, Some(network)) = (self.graph, cx.network_now(self.lane))
            && cx.moment.kind != MomentKind::Pointed
            && cx.step.is_none()
        {
            return vec![readings::in_all(network.server().missed(), "input")];
        }
        let busiest = cx.moment.busiest_of_late(cx.run, self.lane);
        let frame = cx.moment.frame(cx.run, self.lane);
        let mut readings = readings::of(self.graph, frame, busiest, cx.view.splits_frames);
        // What the lanes have lost is the main thing to compare, whichever graph is in view.
        let lost = frame.total.lost();
        if self.names_the_lane && self.graph != Graph::Dropped && lost > 0 && frame.knows_its_rate()
        {
            let with_loss =
                readings.first().map(|own| format!("{own}, {} lost in all", readable(lost)));
            readings.splice(0..0, with_loss);
        }
        readings
    }
}

/// Beside the game's own lane, none waiting would look like a rule that had done better.
fn lacks_the_games_jobs(cx: &Cx, lane: usize) -> bool {
    cx.capture.is_some_and(|capture| capture.stream().has_jobs())
        && !cx.run.settings(lane).policy.spec().is_logged
        && !cx.run.schedule().has_jobs()
}
