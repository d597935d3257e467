//! Arithmetic where each track holds the digits of a number.

use super::term::{FIRST_HELPER, beyond, of_constants};
use super::{Arithmetic, Dfa, Linear, Logic, Term, Track};
use crate::certificate::Digits::{Lsd, Msd};
use crate::error::Result;
use crate::syntax::Comparison::{self, AtLeast, Equal, Greater, Less};
use crate::syntax::Op;

/// Outside base 2, the operands of a bit function must be below this.
const MOST_SPELT_OUT: i64 = 64;

impl<'a> Arithmetic<'a> for Logic<'a> {
    fn sign(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
        #[cfg(feature = "numerations")]
        if !self.numeration.is_base() {
            return self.by_recurrence(sum, comparison);
        }
        self.with_carries(sum, comparison)
    }

    fn hide(&self, set: &Dfa, helper: Track) -> Result<Dfa> {
        self.exists(set, helper)
    }

    /// The quotient is the helper that leaves a remainder from 0 to below the divisor.
    fn divide(&self, op: Op, dividend: &Linear, divisor: i64) -> Result<Term> {
        // Each sign has its own helper, so that a helper has one meaning.
        let [positive, _] = Linear::signed(self.helper());
        let [_, negative] = Linear::signed(self.helper());
        let mut cases = Vec::new();
        for quotient in [positive, negative] {
            let remainder = dividend.plus(-divisor, &quotient)?;
            let is_natural = self.linear(&remainder, AtLeast, &Linear::default())?;
            let is_small = self.linear(&remainder, Less, &Linear::constant(divisor))?;
            let value = if op == Op::Divide {
                quotient
            } else {
                remainder
            };
            cases.push((self.and(&is_natural, &is_small)?, value));
        }
        Ok(Term(cases))
    }

    fn of_digits(&self, op: Op, a: &Term, b: &Term) -> Result<Term> {
        if matches!(op, Op::Shift | Op::Lowest) {
            if self.numeration != self.rules.game.numeration {
                return beyond(&format!(
                    "`{}` in another numeration than the game's",
                    op.text()
                ));
            }
        } else if !self.numeration.is_binary() {
            let a = self.spelt_out(op, a)?;
            let b = self.spelt_out(op, b)?;
            return self.by_cases(&a, &b, |a, b| of_constants(op, a, b));
        }
        match op {
            Op::Xor => self.call(&self.bitwise(|x, y| x ^ y)?, &[a, b]),
            Op::BitAnd => self.call(&self.bitwise(|x, y| x & y)?, &[a, b]),
            Op::BitOr => self.call(&self.bitwise(|x, y| x | y)?, &[a, b]),
            Op::Lowbit | Op::Lowest => self.call(&self.first_place(Lsd)?, &[a]),
            Op::Highbit => self.call(&self.first_place(Msd)?, &[a]),
            Op::Shift => self.call(&self.shift()?, &[a]),
            Op::Iff
            | Op::Implies
            | Op::Or
            | Op::And
            | Op::Not
            | Op::Add
            | Op::Subtract
            | Op::Multiply
            | Op::Divide
            | Op::Remainder
            | Op::Negate
            | Op::Min
            | Op::Max
            | Op::Gcd
            | Op::Pow
            | Op::Abs
            | Op::Isqrt => unreachable!("`apply` has these"),
        }
    }
}

impl Logic<'_> {
    fn helper(&self) -> Track {
        FIRST_HELPER + self.variable()
    }

    /// Feeds the i-th number to track i of `set`, which need not read them all. A negative number is never accepted.
    pub fn feed(&self, set: &Dfa, numbers: &[Term]) -> Result<Dfa> {
        let track_for = |number: &Term| number.as_variable().unwrap_or_else(|| self.variable());
        let tracks = Vec::from_iter(numbers.iter().map(track_for));
        let mut set = self.relabel(set, |i| tracks[i])?;
        for (track, number) in tracks.into_iter().zip(numbers) {
            if number.as_variable().is_none() {
                let is_number = self.compare(&Term::variable(track), Equal, number)?;
                set = self.exists(&self.and(&set, &is_number)?, track)?;
            }
        }
        Ok(set)
    }

    /// The number that `function` accepts on its last track, given numbers for the others. Negative ones count as 0.
    pub(super) fn call(&self, function: &Dfa, arguments: &[&Term]) -> Result<Term> {
        let mut numbers = Vec::new();
        for argument in arguments {
            numbers.push(self.apply(Op::Max, argument, &Term::constant(0))?);
        }
        let result = self.variable();
        numbers.push(Term::variable(result));
        let when = self.feed(function, &numbers)?;
        // Only now may the result be a helper: `feed` would have quantified it away.
        let helper = self.helper();
        let when = self.swap(&when, result, helper)?;
        Ok(Term(vec![(when, Linear::sum(&[helper]))]))
    }

    /// The operand of a bit function outside base 2, with a case for each of its few values. Negative ones count as 0.
    fn spelt_out(&self, op: Op, number: &Term) -> Result<Term> {
        let mut left = Dfa::constant(true);
        let mut cases = Vec::new();
        for value in 0..MOST_SPELT_OUT {
            let is_more = self.is(number, Greater, value)?;
            cases.push((self.without(&left, &is_more)?, Linear::constant(value)));
            left = self.only_numbers(&is_more)?;
            if left.is_empty() {
                return Ok(Term(cases));
            }
        }
        beyond(&format!("`{}` of large numbers outside base 2", op.text()))
    }
}
