use crate::units::{Better, Figure, Unit};
use crate::world::Body;
use crate::world::rules::{Look, Mark, Rules, SMALL_ARENA, SceneKind, TickInput};

pub static KIND: SceneKind = SceneKind {
    name: "wipes",
    about: "A screen wipe that counts ticks, beside one that counts frames.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: false,
    look: Look::Discs,
    autopilot: None,
    figures: &[
        Figure::new("tick_wipe_ms", "tick wipe", Unit::Milliseconds, Better::Neither),
        Figure::new("frame_wipe_ms", "frame wipe", Unit::Milliseconds, Better::Neither),
    ],
    build: |_, _| (Box::new(Wipes::default()), Vec::new()),
};

// Each is about a second on its author's machine: 31.25 ticks or 60 frames a second.
const TICKS: u32 = 32;
const FRAMES: u32 = 60;
const SECONDS_BETWEEN_STARTS: f64 = 3.0;

#[derive(Debug, Clone, Default)]
struct Wipes {
    since_start: f64,
    ticks: u32,
    frames: u32,
    tick_wipe_done: bool,
    tick_wipe_seconds: f64,
    frame_wipe_seconds: f64,
}

impl Rules for Wipes {
    fn tick(&mut self, _: &mut Vec<Body>, _: f32, _: TickInput) {
        self.ticks = self.ticks.saturating_add(1);
    }

    fn frame(&mut self, _: &[Body], _: f32, seconds: f32) {
        self.since_start += f64::from(seconds);
        // Frame 0 takes no time, and is not one of the sixty.
        self.frames = self.frames.saturating_add((seconds > 0.0).into());
        if self.ticks >= TICKS && !self.tick_wipe_done {
            self.tick_wipe_done = true;
            self.tick_wipe_seconds = self.since_start;
        }
        if self.frames == FRAMES {
            self.frame_wipe_seconds = self.since_start;
        }
        if self.since_start >= SECONDS_BETWEEN_STARTS && self.frames >= FRAMES {
            self.since_start = 0.0;
            self.ticks = 0;
            self.frames = 0;
            self.tick_wipe_done = false;
        }
    }

    fn marks(&self, blend: f32) -> Vec<Mark> {
        let bar = |height: f32, share: f32, label, by_ticks| Mark::Bar {
            height,
            filled: share.clamp(0.0, 1.0),
            label,
            by_ticks,
        };
        vec![
            bar(3.5, self.frames as f32 / FRAMES as f32, "counts 60 frames", false),
            bar(2.0, self.ticks as f32 / TICKS as f32, "counts 32 ticks", true),
            bar(
                0.5,
                (self.ticks as f32 - 1.0 + blend) / TICKS as f32,
                "the same, interpolated",
                true,
            ),
        ]
    }

    fn figures(&self) -> Vec<f64> {
        vec![1000.0 * self.tick_wipe_seconds, 1000.0 * self.frame_wipe_seconds]
    }
}
