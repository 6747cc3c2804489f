//! The frame that the user is pointing at in a graph.

use crate::units::Nanos;

/// In seconds. That is long enough to read the values of the frame that the pointer has come to.
const LONGEST_REST: f64 = 1.5;

#[derive(Debug, Clone, Copy)]
struct Pointed {
    time: Nanos,
    /// When the pointer came there, by the interface's clock, and where the playhead was then.
    since: f64,
    playhead: Nanos,
}

#[derive(Debug, Default)]
pub struct Pointing {
    pointed: Option<Pointed>,
    is_over_a_graph: bool,
}

impl Pointing {
    /// Says that the pointer is over that time of a graph, in this pass.
    pub fn note(&mut self, context: &egui::Context, time: Nanos, playhead: Nanos) {
        self.is_over_a_graph = true;
        let (has_moved, now) = context.input(|input| {
            let moves = |event: &egui::Event| matches!(event, egui::Event::PointerMoved(_));
            (input.events.iter().any(moves), input.time)
        });
        if has_moved {
            self.pointed = Some(Pointed { time, since: now, playhead });
            context.request_repaint();
        }
    }

    /// Begins a pass. A pointer that rests lets go as soon as the run goes on without it.
    pub fn begin_pass(&mut self, context: &egui::Context, playhead: Nanos, is_paused: bool) {
        let now = context.input(|input| input.time);
        let has_left = !std::mem::take(&mut self.is_over_a_graph);
        self.pointed.take_if(|pointed| {
            let is_resting = is_paused || now - pointed.since > LONGEST_REST;
            has_left || (is_resting && playhead != pointed.playhead)
        });
        if self.pointed.is_some() && context.input(|input| !input.events.is_empty()) {
            // The pointer may leave in this pass, which only the next one can show.
            context.request_repaint();
        }
    }

    pub fn time(&self) -> Option<Nanos> {
        self.pointed.map(|pointed| pointed.time)
    }
}
