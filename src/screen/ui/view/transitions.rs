//! The interface's own movements, which run on the timing library's [`TickList`].

use std::time::Duration;

use crate::app::Notices;
use crate::run::Run;
use crate::{TickHandle, TickList, Tickable};

/// Five seconds at the list's 32 ms, the last half of one fading.
const MESSAGE_TICKS: u32 = 156;
const FADING_TICKS: f32 = 16.0;
const TURNS_A_SECOND: f32 = 0.75;

#[derive(Debug, Default)]
struct Fade {
    ticks_left: u32,
    opacity: f32,
}

impl Tickable for Fade {
    fn process_tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    fn interpolate_tick(&mut self, delta: f32) {
        self.opacity = ((self.ticks_left as f32 + delta - 1.0) / FADING_TICKS).clamp(0.0, 1.0);
    }

    fn advance_time(&mut self, _: f32) {}
}

/// It takes no ticks, and turns all the same.
#[derive(Debug, Default)]
struct Spinner {
    turns: f32,
    speed: f32,
}

impl Tickable for Spinner {
    fn process_tick(&mut self) {}

    fn interpolate_tick(&mut self, _: f32) {}

    fn advance_time(&mut self, seconds: f32) {
        self.turns = (self.turns + seconds * self.speed * TURNS_A_SECOND).fract();
    }

    fn is_processing_ticks(&self) -> bool {
        false
    }
}

pub struct Transitions {
    list: TickList,
    message: TickHandle<Fade>,
    spinner: TickHandle<Spinner>,
    messages_seen: u64,
}

impl Default for Transitions {
    fn default() -> Self {
        let mut list = TickList::default();
        Self {
            message: list.add(Fade::default()),
            spinner: list.add(Spinner::default()),
            list,
            messages_seen: 0,
        }
    }
}

impl Transitions {
    pub fn advance(&mut self, context: &egui::Context, run: &Run, notices: &Notices) {
        if self.messages_seen != notices.messages_said
            && let Some(fade) = self.list.get_mut(self.message)
        {
            fade.ticks_left = MESSAGE_TICKS;
        }
        self.messages_seen = notices.messages_said;
        if let Some(spinner) = self.list.get_mut(self.spinner) {
            spinner.speed =
                if run.is_paused() { 0.0 } else { run.transport().apparent_speed() as f32 };
        }
        self.list.advance(Duration::from_secs_f32(
            context.input(|input| input.stable_dt).clamp(0.0, 0.25),
        ));
    }

    pub fn message_opacity(&self) -> f32 {
        self.list.get(self.message).map_or(0.0, |fade| fade.opacity)
    }

    pub fn spinner_angle(&self) -> f32 {
        self.list.get(self.spinner).map_or(0.0, |spinner| spinner.turns * std::f32::consts::TAU)
    }
}
