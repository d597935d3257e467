//! Random numbers that never change, because certificates are compared byte for byte and a crate
//! may alter its streams between releases.

/// A 64-bit linear congruential generator, of which only the high bits are used.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice((seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// A number below `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (((self.0 >> 32) * sides as u64) >> 32) as usize
    }

    /// The number of heads before the first tail, up to 16.
    pub fn streak(&mut self) -> u32 {
        (self.roll(1 << 16) as u16).leading_zeros()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.roll(i + 1));
        }
    }
}
