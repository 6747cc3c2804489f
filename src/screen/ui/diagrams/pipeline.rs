//! The pipeline as a picture of its own.

use egui::{Rect, Ui};

use super::cells::Caption;
use crate::screen::ui::{Cx, charts};
use crate::sim::Present;

const NEEDS_THE_MODEL: &str = "Only the model knows when its GPU is done and when a frame reaches the screen. Switch to Model to see this.";
const OF_A_CAPTURE: &str = "A capture's pipeline is drawn from the file's own times. Choose Frames, above, and click a stutter or any frame.";
const ONLY_A_CPU: &str = "A server has no GPU and no screen, so this is its CPU";

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    if cx.capture.is_some() {
        return Caption::nothing(ui.painter(), cx, room, OF_A_CAPTURE);
    }
    if !cx.is_modelled {
        return Caption::nothing(ui.painter(), cx, room, NEEDS_THE_MODEL);
    }
    cx.view.close_range.keep_close();
    // A chart draws, zooms and pans the view's range, so its own stands in for that meanwhile.
    let of_graphs = std::mem::replace(&mut cx.view.range, cx.view.close_range);
    let drawn = if cx.lanes.iter().all(|&lane| cx.run.settings(lane).present == Present::None) {
        charts::show_timeline(ui, cx, room);
        Caption { in_words: ONLY_A_CPU.into(), hint: Some(ONLY_A_CPU) }
    } else {
        let in_words = charts::show_pipeline(ui, cx, room);
        Caption { in_words, hint: Some("Point anywhere to trace a press from there") }
    };
    cx.view.close_range = std::mem::replace(&mut cx.view.range, of_graphs);
    drawn
}
