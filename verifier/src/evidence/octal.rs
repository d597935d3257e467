//! Checks the options of an octal heap without trying every split.
//!
//! The colour of a value and a size is the parity of `(2 × value + size % 2) & mask`. It is linear under xor, so a
//! split of colour 1 has one part of each colour, and trying the heaps of the rarer colour finds every such split.
//! The mask is not trusted: a bad one costs time and nothing else.

use crate::cost;

/// How many splits are tried between two looks at what is still missing.
const BATCH: usize = 32;

pub struct Options<'a> {
    digits: &'a [u8],
    /// The numbers of tokens whose taking may leave two heaps.
    splitting: Vec<usize>,
    mask: u64,
    /// The heaps checked so far, by colour.
    heaps: [Vec<usize>; 2],
}

impl Options<'_> {
    pub fn new(digits: &[u8], mask: u64) -> Options<'_> {
        let splitting = (0..digits.len())
            .filter(|taken| digits[*taken] & 4 != 0)
            .collect();
        Options {
            digits,
            splitting,
            mask,
            heaps: [Vec::new(), Vec::new()],
        }
    }

    fn colour(&self, value: u32, size: usize) -> usize {
        ((2 * u64::from(value) + size as u64 % 2) & self.mask).count_ones() as usize % 2
    }

    /// For the heap that comes after the `smaller` ones, marks the claimed value and each below it that some option has.
    /// Returns the steps taken.
    pub fn mark(&mut self, smaller: &[u32], claimed: u32, offered_by: &mut [usize]) -> usize {
        let size = smaller.len();
        for (taken, digit) in self.digits.iter().enumerate() {
            let leaves_nothing = digit & 1 != 0 && size == taken;
            let leaves_one_heap = digit & 2 != 0 && size > taken;
            if leaves_nothing || leaves_one_heap {
                offered_by[smaller[size - taken] as usize] = size;
            }
        }
        let rare = self.mark_rare_splits(smaller, offered_by);
        let other = self.mark_other_splits(smaller, claimed, offered_by);
        self.heaps[self.colour(claimed, size)].push(size);
        self.digits.len() + (rare + other) / cost::SPLITS_PER_STEP
    }

    /// What may be left of a heap to be split in two.
    fn rests(&self, size: usize) -> impl Iterator<Item = usize> {
        self.splitting
            .iter()
            .filter_map(move |taken| size.checked_sub(*taken))
    }

    /// Tries every split with a part of the rarer colour. Returns how many those are.
    fn mark_rare_splits(&self, smaller: &[u32], offered_by: &mut [usize]) -> usize {
        let size = smaller.len();
        let [even, odd] = &self.heaps;
        let rare = if odd.len() < even.len() { odd } else { even };
        let mut tried = 0;
        for rest in self.rests(size) {
            let parts = &rare[..rare.partition_point(|part| *part < rest)];
            for part in parts {
                offered_by[(smaller[*part] ^ smaller[rest - part]) as usize] = size;
            }
            tried += parts.len();
        }
        tried
    }

    /// Tries all splits in turn, for as long as they can matter. Returns how many it tried.
    fn mark_other_splits(&self, smaller: &[u32], claimed: u32, offered_by: &mut [usize]) -> usize {
        let size = smaller.len();
        // If a split with the claimed value would have colour 1, it has been found, and only smaller values are sought.
        let may_stop = self.rests(size).all(|rest| self.colour(claimed, rest) == 1);
        let claimed = claimed as usize;
        let mut least_missing = 0;
        let mut tried = 0;
        for first in (1..=size / 2).step_by(BATCH) {
            while least_missing < claimed && offered_by[least_missing] == size {
                least_missing += 1;
            }
            if may_stop && least_missing == claimed {
                break;
            }
            for rest in self.rests(size).filter(|rest| first <= rest / 2) {
                let last = (first + BATCH - 1).min(rest / 2);
                let lefts = &smaller[first..=last];
                let rights = &smaller[rest - last..=rest - first];
                for (left, right) in lefts.iter().zip(rights.iter().rev()) {
                    offered_by[(left ^ right) as usize] = size;
                }
                tried += BATCH;
            }
        }
        tried
    }
}
