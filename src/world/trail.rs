use glam::Vec2;

use super::Body;

/// More trails than this cross too often to be read.
const FOLLOWED: usize = 4;
/// Half a second at 60 frames a second.
const FRAMES: usize = 30;

/// Where a body was drawn, relative to the camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dot {
    pub position: Vec2,
    /// 1 in the newest frame, falling towards 0.
    pub freshness: f32,
}

/// A strobe photograph of the first few bodies: a dot for each frame, so that judder shows as
/// uneven spacing.
#[derive(Debug, Clone, Default)]
pub struct Trail {
    followed: [Body; FOLLOWED],
    count: usize,
    dots: [[Vec2; FOLLOWED]; FRAMES],
    frames: usize,
    /// How many of the latest frames' dots are still there.
    kept: usize,
}

impl Trail {
    pub const MOST_DOTS: usize = FOLLOWED * FRAMES;

    pub(super) fn follow(&mut self, bodies: &[Body]) {
        self.count = bodies.len().min(FOLLOWED);
        for body in bodies.iter().filter(|body| (body.id as usize) < FOLLOWED) {
            self.followed[body.id as usize] = *body;
        }
    }

    pub(super) fn followed(&self) -> &[Body] {
        &self.followed[..self.count]
    }

    pub(super) fn flash(&mut self, blend: f32, camera: Vec2) {
        self.dots[self.frames % FRAMES] = self.followed.map(|body| body.drawn(blend) - camera);
        self.frames += 1;
        self.kept = (self.kept + 1).min(FRAMES);
    }

    /// Takes back the flash before the last, whose frame never reached the screen.
    pub(super) fn unflash_previous(&mut self) {
        if self.kept >= 2 {
            self.frames -= 1;
            self.dots.swap(self.frames % FRAMES, (self.frames - 1) % FRAMES);
            self.kept -= 1;
        }
    }

    /// Oldest first.
    pub fn dots(&self) -> impl Iterator<Item = Dot> {
        (self.frames - self.kept..self.frames).flat_map(move |frame| {
            let freshness = 1.0 - (self.frames - 1 - frame) as f32 / FRAMES as f32;
            self.dots[frame % FRAMES][..self.count]
                .iter()
                .map(move |&position| Dot { position, freshness })
        })
    }
}
