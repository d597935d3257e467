//! Seeded random choices, the same on every machine.

use quickcheck::Gen;

pub struct Dice(Gen);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Gen::from_size_and_seed(100, seed))
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.pick(&(low..=high).collect::<Vec<_>>())
    }

    pub fn one_in(&mut self, n: i64) -> bool {
        self.between(1, n) == 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.0
            .choose(items)
            .expect("there is something to pick")
            .clone()
    }
}
