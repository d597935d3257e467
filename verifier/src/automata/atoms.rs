//! The automata that everything else is made of: linear comparisons and bitwise functions.
//! Each is written for the least significant digit first, and reversed for the other order.

use super::Logic;
use super::dfa::{Dfa, Track, letter_sums};
use crate::certificate::Digits;
use crate::error::{Result, exact};
use crate::syntax::{Comparison, Op};
use std::collections::BTreeMap;

/// A constant plus multiples of tracks. No coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub(super) constant: i64,
    pub(super) coefficients: BTreeMap<Track, i64>,
}

impl Linear {
    pub fn constant(constant: i64) -> Linear {
        Linear {
            constant,
            coefficients: BTreeMap::new(),
        }
    }

    pub fn sum(tracks: &[Track]) -> Linear {
        Linear {
            constant: 0,
            coefficients: tracks.iter().map(|track| (*track, 1)).collect(),
        }
    }

    /// A track t as every integer: once as t, and once as -1 - t.
    pub fn signed(track: Track) -> [Linear; 2] {
        [
            Linear::sum(&[track]),
            Linear {
                constant: -1,
                coefficients: [(track, -1)].into(),
            },
        ]
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.coefficients.is_empty().then_some(self.constant)
    }

    pub fn as_track(&self) -> Option<Track> {
        self.coefficients
            .keys()
            .next()
            .copied()
            .filter(|track| *self == Linear::sum(&[*track]))
    }

    /// `self + factor × other`
    pub fn plus(&self, factor: i64, other: &Linear) -> Result<Linear> {
        let add = |a: i64, b: i64| {
            exact(
                b.checked_mul(factor)
                    .and_then(|scaled| a.checked_add(scaled)),
                None,
            )
        };
        let mut sum = Linear {
            constant: add(self.constant, other.constant)?,
            ..self.clone()
        };
        for (track, coefficient) in &other.coefficients {
            let entry = sum.coefficients.entry(*track).or_default();
            *entry = add(*entry, *coefficient)?;
        }
        sum.coefficients.retain(|_, coefficient| *coefficient != 0);
        Ok(sum)
    }
}

impl Logic<'_> {
    fn oriented(&self, least_first: Dfa) -> Result<Dfa> {
        if self.digits == Digits::Lsd {
            Ok(least_first)
        } else {
            self.reverse(&least_first)
        }
    }

    /// Adds up `a - b` digit by digit. The state is the carry, and whether a digit of the sum so far was 1.
    pub fn linear(&self, a: &Linear, comparison: Comparison, b: &Linear) -> Result<Dfa> {
        let Linear {
            constant,
            coefficients,
        } = a.plus(-1, b)?;
        self.rules.budget.limits.allow_tracks(coefficients.len())?;
        let added = letter_sums(
            coefficients
                .values()
                .map(|coefficient| i128::from(*coefficient)),
        );
        let step = |&[carry, has_one]: &[i128; 2], letter: usize| {
            let sum = carry + added[letter];
            [sum >> 1, has_one | sum & 1]
        };
        let accepts = |state: &[i128; 2]| comparison.holds(state.cmp(&[0, 0]));
        self.oriented(self.explore(
            coefficients.keys().copied().collect(),
            [constant.into(), 0],
            step,
            accepts,
        )?)
    }

    /// Accepts tracks x, y and z where `z == op(x, y)`. `lowbit` and `highbit` ignore y.
    pub(super) fn bitwise(&self, op: Op) -> Result<Dfa> {
        let step = |&[fits, x_had_one, z_had_one]: &[bool; 3], letter: usize| {
            let [x, y, z] = [1, 2, 4].map(|bit| letter & bit != 0);
            let digit_fits = match op {
                Op::Xor => z == (x ^ y),
                Op::BitAnd => z == (x & y),
                Op::BitOr => z == (x | y),
                Op::Lowbit => z == (x && !x_had_one),
                _ if z_had_one => !x && !z,
                _ => x || !z,
            };
            [fits && digit_fits, x_had_one || x, z_had_one || z]
        };
        let accepts = |&[fits, x_had_one, z_had_one]: &[bool; 3]| {
            fits && (op != Op::Highbit || x_had_one == z_had_one)
        };
        self.oriented(self.explore(vec![0, 1, 2], [true, false, false], step, accepts)?)
    }
}
