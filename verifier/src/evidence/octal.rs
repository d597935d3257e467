//! Checks the options of an octal heap without trying every split.
//!
//! The colour of a value and a size is the parity of `(2 × value + size % 2) & mask`. It is linear under xor, so a
//! split of colour 1 has one part of each colour, and trying the heaps of the rarer colour finds every such split.
//! The mask is not trusted: a bad one costs time and nothing else.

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
            if (digit & 1 != 0 && size == taken) || (digit & 2 != 0 && size > taken) {
                offered_by[smaller[size - taken] as usize] = size;
            }
        }
        let rare = &self.heaps[usize::from(self.heaps[1].len() < self.heaps[0].len())];
        let rests = || {
            self.splitting
                .iter()
                .filter_map(|taken| size.checked_sub(*taken))
        };
        let (mut tried, mut gap) = (0, 0);
        for rest in rests() {
            let parts = &rare[..rare.partition_point(|part| *part < rest)];
            parts.iter().for_each(|part| {
                offered_by[(smaller[*part] ^ smaller[rest - part]) as usize] = size
            });
            tried += parts.len();
        }
        // If a split with the claimed value would have colour 1, it has been found, and only smaller values are sought.
        let may_stop = rests().all(|rest| self.colour(claimed, rest) == 1);
        for first in (1..=size / 2).step_by(BATCH) {
            gap += offered_by[gap..claimed as usize]
                .iter()
                .take_while(|by| **by == size)
                .count();
            if may_stop && gap == claimed as usize {
                break;
            }
            for rest in rests().filter(|rest| first <= rest / 2) {
                let last = (first + BATCH - 1).min(rest / 2);
                let pairs = smaller[first..=last]
                    .iter()
                    .zip(smaller[rest - last..=rest - first].iter().rev());
                pairs.for_each(|(left, right)| offered_by[(left ^ right) as usize] = size);
                tried += BATCH;
            }
        }
        self.heaps[self.colour(claimed, size)].push(size);
        self.digits.len() + tried / 4
    }
}
