//! The small positions that a reply rule is fitted to, and sets of them.

use super::judge::Judge;
use crate::engine::term::{Bindings, Evaluator, Term};

/// A set of rows. The rows of one naming of the heaps fill whole words, in the order of the samples.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rows(Vec<u64>);

impl Rows {
    pub fn and(&self, other: &Rows) -> Rows {
        Rows(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn without(&self, other: &Rows) -> Rows {
        Rows(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub fn meets(&self, other: &Rows) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn has(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }
}

/// Positions from which the player to move wins and must move, each under every naming.
pub struct Samples {
    /// A row's number, and the values of the frame's names there.
    pub rows: Vec<(usize, Vec<i64>)>,
    words_per_naming: usize,
    namings: usize,
}

impl Samples {
    pub fn new(judge: &Judge, points: &[Vec<i64>]) -> Samples {
        let orders = judge.frame.orders();
        let words_per_naming = points.len().div_ceil(64).max(1);
        let mut rows = Vec::new();
        for (naming, order) in orders.iter().enumerate() {
            for (sample, point) in points.iter().enumerate() {
                let named = order.iter().map(|index| point[*index]).collect();
                rows.push((64 * words_per_naming * naming + sample, named));
            }
        }
        Samples {
            rows,
            words_per_naming,
            namings: orders.len(),
        }
    }

    /// A spread of at most `most` points from which there is a winning move to make, half of them the smallest.
    pub fn first_points(judge: &Judge, evaluator: &Evaluator, most: usize) -> Vec<Vec<i64>> {
        let frame = judge.frame;
        let mut all = judge.scope.small_points(frame);
        all.retain(|point| {
            judge.is_losing(point) == Some(false)
                && !evaluator.holds(&frame.is_over, &mut frame.bindings(point))
        });
        let larger = all.split_off(all.len().min(most / 2));
        let stride = larger.len().div_ceil(most / 2) | 1;
        all.extend(larger.into_iter().step_by(stride));
        all
    }

    /// The rows that pass a test, which is given the index of each in `rows`.
    pub fn those(&self, mut test: impl FnMut(usize) -> bool) -> Rows {
        let mut words = vec![0; self.words_per_naming * self.namings];
        for (index, (row, _)) in self.rows.iter().enumerate() {
            words[row / 64] |= u64::from(test(index)) << (row % 64);
        }
        Rows(words)
    }

    /// The value of a term in each row.
    pub fn column(&self, judge: &Judge, term: &Term, evaluator: &Evaluator) -> Vec<Option<i64>> {
        let mut bindings: Bindings = judge.frame.bindings(&vec![0; judge.frame.names.len()]);
        let value = |(_, point): &(usize, Vec<i64>)| {
            for (binding, value) in bindings.iter_mut().zip(point) {
                binding.1 = *value;
            }
            evaluator.value(term, &mut bindings)
        };
        self.rows.iter().map(value).collect()
    }

    /// The samples that have a row in the set.
    fn folded(&self, rows: &Rows) -> Vec<u64> {
        let mut any = vec![0; self.words_per_naming];
        for naming in rows.0.chunks(self.words_per_naming) {
            for (word, other) in any.iter_mut().zip(naming) {
                *word |= other;
            }
        }
        any
    }

    /// How many samples have a row in the set.
    pub fn count(&self, rows: &Rows) -> usize {
        let words = self.folded(rows);
        words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Every row of each sample that has a row in the set.
    pub fn in_any_naming(&self, rows: &Rows) -> Rows {
        Rows(self.folded(rows).repeat(self.namings))
    }

    /// The work of one operation on a set.
    pub fn steps(&self) -> usize {
        1 + self.words_per_naming * self.namings / 16
    }
}
