//! The maxima of ever longer runs of frames, so that a chart's work follows its width in pixels.

use std::ops::Range;

use super::Ring;

/// The greatest values of some frames.
pub trait Maxima: Copy + Default {
    fn merge(&mut self, later: &Self);
}

/// Each entry of a level merges `FAN` of the level below. Level 0 is the frames themselves, which
/// the owner keeps, and hands in as the function `of_frame`. Only whole entries are stored.
#[derive(Debug, Clone)]
pub struct Pyramid<T, const FAN: u64> {
    /// The first of these is level 1.
    pub levels: Vec<Ring<T>>,
}

impl<T: Maxima, const FAN: u64> Pyramid<T, FAN> {
    pub fn get(&self, level: usize, index: u64, of_frame: impl Fn(u64) -> Option<T>) -> Option<T> {
        if level == 0 { of_frame(index) } else { self.levels[level - 1].get(index).copied() }
    }

    /// Call this after each new frame, with the number of frames so far.
    #[inline]
    pub fn grow(&mut self, frames: u64, of_frame: impl Fn(u64) -> Option<T>) {
        let mut count = frames;
        for level in 0..self.levels.len() {
            if !count.is_multiple_of(FAN) {
                return;
            }
            let merged = self.merge_within(level, count - FAN..count, &of_frame);
            self.levels[level].push(merged.unwrap_or_default());
            count /= FAN;
        }
    }

    /// Keeps only what is about the first `frames` frames.
    pub fn truncate(&mut self, frames: u64) {
        for (level, ring) in (1..).zip(&mut self.levels) {
            ring.truncate(frames / FAN.pow(level));
        }
    }

    pub fn forget_before(&mut self, frame: u64) {
        for (level, ring) in (1..).zip(&mut self.levels) {
            ring.forget_before(frame / FAN.pow(level));
        }
    }

    /// The maxima of those frames, which must all be held.
    pub fn over(&self, mut frames: Range<u64>, of_frame: impl Fn(u64) -> Option<T>) -> T {
        let mut whole = T::default();
        for level in 0..=self.levels.len() {
            let above = frames.start.div_ceil(FAN)..frames.end / FAN;
            let is_the_top = above.is_empty() || level == self.levels.len();
            let edges = if is_the_top {
                [frames, 0..0]
            } else {
                [frames.start..above.start * FAN, above.end * FAN..frames.end]
            };
            for edge in edges {
                whole.merge(&self.merge_within(level, edge, &of_frame).unwrap_or_default());
            }
            if is_the_top {
                break;
            }
            frames = above;
        }
        whole
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(Ring::bytes).sum()
    }

    fn merge_within(
        &self,
        level: usize,
        indices: Range<u64>,
        of_frame: &impl Fn(u64) -> Option<T>,
    ) -> Option<T> {
        let mut entries = indices.filter_map(|index| self.get(level, index, of_frame));
        let mut merged = entries.next()?;
        entries.for_each(|later| merged.merge(&later));
        Some(merged)
    }
}
