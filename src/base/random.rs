//! Seeded chance. One seed gives the same numbers on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::f64::consts::TAU;

/// A number that stands for a text. Lessons' numbers and the keys of saved progress depend on its values.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(131).wrapping_add(byte.into()))
}

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// Give each use its own `stream`, so that drawing more for one leaves the others alone.
    pub fn new(seed: u32, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// From 0 up to, but not including, 1.
    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// An index into a list of this length.
    pub fn below(&mut self, length: usize) -> usize {
        (self.uniform() * length as f64) as usize
    }

    /// By the Box–Muller transform.
    pub(crate) fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(1.0 - self.uniform())) * libm::cos(TAU * self.uniform())
    }
}
