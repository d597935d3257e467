//! The nim-values of just the heaps that play can reach, for large sizes of which there are few.

use crate::engine::moves::Compiled;
use std::collections::BTreeMap;
use winproof_verify::{Evidence, Result, undecided};

/// Play is dense if it reaches one size in so many. A table is then the better tool.
const DENSE: i64 = 4;
/// The steps for filing one heap of an option, and its bytes.
const FILING: usize = 20;
const HEAP_BYTES: usize = 8;
/// The bytes of an entry in a map.
const ENTRY_BYTES: usize = 96;

#[derive(Default)]
pub struct NimList {
    values: BTreeMap<i64, u32>,
    /// The largest heap that was asked about.
    largest: i64,
    is_dense: bool,
}

impl NimList {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Whether play has been seen to reach too many sizes.
    pub fn is_dense(&self) -> bool {
        self.is_dense
    }

    pub fn get(&self, size: i64) -> Option<i64> {
        self.values.get(&size).map(|value| i64::from(*value))
    }

    pub fn value(&mut self, rules: &mut Compiled, size: i64) -> Result<i64> {
        if let Some(value) = self.get(size) {
            return Ok(value);
        }
        self.largest = self.largest.max(size);
        for (heap, options) in self.reach(rules, size)? {
            let mut offered: Vec<u32> = options
                .split_inclusive(|part| *part == 0)
                .map(|parts| self.nim_sum(parts))
                .collect();
            offered.sort_unstable();
            offered.dedup();
            let gapless = offered.iter().zip(0..).take_while(|(a, b)| **a == *b);
            self.values.insert(heap, gapless.count() as u32);
        }
        Ok(self.get(size).unwrap_or(0))
    }

    fn nim_sum(&self, heaps: &[i64]) -> u32 {
        let values = heaps.iter().filter_map(|heap| self.values.get(heap));
        values.fold(0, |sum, value| sum ^ value)
    }

    /// The heaps without a value that play reaches from `size`. Each has the heaps of its options, with a 0 after
    /// each option.
    fn reach(&mut self, rules: &mut Compiled, size: i64) -> Result<BTreeMap<i64, Vec<i64>>> {
        let mut reached = BTreeMap::from([(size, Vec::new())]);
        let mut pending = vec![size];
        let mut bytes = ENTRY_BYTES * self.values.len();
        while let Some(heap) = pending.pop() {
            let mut options = Vec::new();
            rules.play(&[heap], |option, meter| {
                for &part in option {
                    if part >= heap {
                        return super::no_descent(heap);
                    }
                    if !self.values.contains_key(&part) && !reached.contains_key(&part) {
                        reached.insert(part, Vec::new());
                        pending.push(part);
                        bytes += ENTRY_BYTES;
                    }
                }
                if reached.len() as i64 > self.largest / DENSE {
                    self.is_dense = true;
                    return undecided(None, "play reaches most sizes");
                }
                options.extend(option);
                options.push(0);
                bytes += 2 * HEAP_BYTES * (option.len() + 1);
                meter.hold(bytes)?;
                meter.spend(FILING * (option.len() + 1))
            })?;
            reached.insert(heap, options);
        }
        Ok(reached)
    }

    pub fn evidence(&self) -> Evidence {
        let heaps = self.values.iter().map(|(size, value)| (*size, *value));
        Evidence::NimList {
            list: heaps.collect(),
        }
    }
}
