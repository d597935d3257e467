//! The automata that everything else is made of: linear comparisons and bitwise functions.
//! Each is written for the least significant digit first, and reversed for the other order.

use super::{Dfa, Linear, Logic};
use crate::certificate::Digits;
use crate::error::Result;
use crate::syntax::Comparison;

impl Logic<'_> {
    fn oriented(&self, least_first: Dfa) -> Result<Dfa> {
        match self.digits {
            Digits::Lsd => Ok(least_first),
            Digits::Msd => self.reverse(&least_first),
        }
    }

    pub fn linear(&self, a: &Linear, comparison: Comparison, b: &Linear) -> Result<Dfa> {
        let difference = a.plus(-1, b)?;
        self.oriented(self.with_carries(&difference, comparison)?)
    }

    /// Compares a sum with 0 in base k. The state is the carry, and whether a digit of the sum so far was not 0.
    fn with_carries(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
        let base = i128::from(self.numeration.word()[0]);
        let tracks = sum.tracks();
        let added = self.letter_sums(&tracks, |track| i128::from(sum.coefficients[&track]))?;
        let step = |&[carry, had_digit]: &[i128; 2], letter: usize| {
            let column = carry + added[letter];
            let carry = column.div_euclid(base);
            let has_digit = column != carry * base;
            [carry, had_digit | i128::from(has_digit)]
        };
        let accepts = |state: &[i128; 2]| comparison.holds(state.cmp(&[0, 0]));
        self.explore(tracks, [sum.constant.into(), 0], step, accepts)
    }

    /// Accepts tracks x, y and z where each bit of z is `function` of those of x and y.
    pub(super) fn bitwise(&self, function: fn(bool, bool) -> bool) -> Result<Dfa> {
        let step = |&[fits]: &[bool; 1], letter| {
            let [x, y, z] = bits(letter);
            [fits && z == function(x, y)]
        };
        self.explore(vec![0, 1, 2], [true], step, |&[fits]| fits)
    }

    /// Accepts tracks x and z where z is the lowest bit of x.
    pub(super) fn lowbit(&self) -> Result<Dfa> {
        self.oriented(self.first_bit()?)
    }

    /// Accepts tracks x and z where z is the highest bit of x.
    pub(super) fn highbit(&self) -> Result<Dfa> {
        self.oriented(self.reverse(&self.first_bit()?)?)
    }

    /// Accepts tracks x and z where z has only the first 1 that is read of x.
    fn first_bit(&self) -> Result<Dfa> {
        let step = |&[fits, had_one]: &[bool; 2], letter| {
            let [x, z] = bits(letter);
            let is_first = x && !had_one;
            [fits && z == is_first, had_one || x]
        };
        self.explore(vec![0, 1], [true, false], step, |&[fits, _]| fits)
    }
}

fn bits<const TRACKS: usize>(letter: usize) -> [bool; TRACKS] {
    std::array::from_fn(|track| (letter >> track) & 1 == 1)
}
