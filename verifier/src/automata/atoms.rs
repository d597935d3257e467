//! The automata that everything else is made of: linear comparisons, and functions of digits.

use super::{Dfa, Linear, Logic};
use crate::certificate::Digits::{self, Lsd, Msd};
use crate::error::Result;
use crate::syntax::Comparison;

impl Logic<'_> {
    /// Turns an automaton that is written for one order of digits into one for this logic's.
    fn written_for(&self, order: Digits, set: Dfa) -> Result<Dfa> {
        if self.digits == order {
            return Ok(set);
        }
        self.reverse(&set)
    }

    /// Compares a sum with 0 in base k. The state is the carry, and whether a digit of the sum so far was not 0.
    pub(super) fn with_carries(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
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
        let set = self.explore(tracks, [sum.constant.into(), 0], step, accepts)?;
        self.written_for(Lsd, set)
    }

    /// In base 2, accepts tracks x, y and z where each bit of z is `function` of those of x and y.
    pub(super) fn bitwise(&self, function: fn(bool, bool) -> bool) -> Result<Dfa> {
        let step = |&[fits]: &[bool; 1], letter| {
            let [x, y, z] = self.digits_in(letter).map(|digit| digit == 1);
            [fits && z == function(x, y)]
        };
        self.explore(vec![0, 1, 2], [true], step, |&[fits]| fits)
    }

    /// Accepts tracks x and z where z is the place value of the first digit of x, in this order, that is not 0.
    pub(super) fn first_place(&self, order: Digits) -> Result<Dfa> {
        let step = |&[fits, had_digit]: &[bool; 2], letter| {
            let [x, z] = self.digits_in(letter);
            let is_first = x != 0 && !had_digit;
            [fits && z == usize::from(is_first), had_digit || x != 0]
        };
        let set = self.explore(vec![0, 1], [true, false], step, |&[fits, _]| fits)?;
        self.written_for(order, set)
    }

    /// Accepts tracks x and z where z is x with a 0 after it. The state is the digit that x must have next.
    pub(super) fn shift(&self) -> Result<Dfa> {
        let step = |&[due]: &[Option<usize>; 1], letter| {
            let [x, z] = self.digits_in(letter);
            [(due == Some(x)).then_some(z)]
        };
        let set = self.explore(vec![0, 1], [Some(0)], step, |&[due]| due == Some(0))?;
        self.written_for(Msd, set)
    }

    fn digits_in<const TRACKS: usize>(&self, mut letter: usize) -> [usize; TRACKS] {
        let mut digits = [0; TRACKS];
        for digit in &mut digits {
            *digit = letter % self.numeration.radix();
            letter /= self.numeration.radix();
        }
        digits
    }
}
