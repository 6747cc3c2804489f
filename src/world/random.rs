/// SplitMix64. Saved scenarios must give the same run in every release, which no crate's default
/// generator promises.
#[derive(Debug, Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    /// Uniform in `0..count`.
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// Uniform in `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u64 = 1 << f32::MANTISSA_DIGITS;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }
}

/// A hash, with one more word taken in.
pub fn hash_with(hash: u64, word: u64) -> u64 {
    Random::new(hash ^ word).next_u64()
}
