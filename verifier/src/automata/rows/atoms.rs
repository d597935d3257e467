//! The automata that every statement about a row is made of.

use super::{COUNT, FIRST_INDEX, LENGTH, ROW, RowLogic};
use crate::automata::builder::ascending;
use crate::automata::term::{FIRST_HELPER, beyond, of_constants};
use crate::automata::{Arithmetic, Dfa, Linear, Term, Track};
use crate::error::Result;
use crate::syntax::{Comparison, Op};
use std::cell::Cell;

impl<'a> Arithmetic<'a> for RowLogic<'a> {
    fn sign(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
        // A sum that never turns back can be forgotten once it has passed the constant.
        let far = i128::from(sum.constant).abs() + 1;
        let turns_back = Cell::new(false);
        let add = |so_far: i128, more: i128| {
            turns_back.set(turns_back.get() || so_far.signum() * more.signum() < 0);
            (so_far + more).clamp(-far, far)
        };
        let holds = self.add_up(sum, add, |value| comparison.holds(value.cmp(&0)))?;
        if turns_back.get() {
            return beyond("a comparison of amounts that grow separately along the row");
        }
        Ok(holds)
    }

    fn hide(&self, set: &Dfa, helper: Track) -> Result<Dfa> {
        self.project(set, helper, None)
    }

    fn divide(&self, op: Op, dividend: &Linear, divisor: i64) -> Result<Term> {
        if op == Op::Divide {
            return beyond("`/` of an amount that grows along the row");
        }
        let reduce = |number: i128| number.rem_euclid(divisor.into());
        let add = |so_far, more| reduce(so_far + more);
        let mut cases = Vec::new();
        for remainder in 0..divisor {
            let leaves = self.add_up(dividend, add, |value| reduce(value) == remainder.into())?;
            cases.push((leaves, Linear::constant(remainder)));
        }
        Ok(Term(cases))
    }

    fn of_digits(&self, op: Op, a: &Term, b: &Term) -> Result<Term> {
        self.by_cases(a, b, |a, b| of_constants(op, a, b))
    }
}

impl RowLogic<'_> {
    /// Accepts where `track` has this digit in the place that `index` marks.
    pub(super) fn holds_at(&self, index: Track, track: Track, digit: usize) -> Result<Dfa> {
        let tracks = ascending(vec![index, track]);
        let marks = self.restrictions(&tracks, &[index])?;
        let digits = self.restrictions(&tracks, &[track])?;
        let step = |&[answer]: &[Option<bool>; 1], letter: usize| {
            [answer.or((marks[letter] == 1).then_some(digits[letter] == digit))]
        };
        self.explore(tracks, [None], step, |&[answer]| answer == Some(true))
    }

    /// Adds up what each cell gives to `sum`. The state is the sum so far, and a bit for each index that has been passed.
    fn add_up(
        &self,
        sum: &Linear,
        add: impl Fn(i128, i128) -> i128,
        accepts: impl Fn(i128) -> bool,
    ) -> Result<Dfa> {
        let read = |track| if track == COUNT { ROW } else { track };
        let mut tracks = ascending(sum.tracks().into_iter().map(read).collect());
        tracks.retain(|track| *track != LENGTH);
        let mut terms = Vec::new();
        for (track, coefficient) in &sum.coefficients {
            let digits = self.restrictions(&tracks, &[read(*track)])?;
            terms.push((*track, i128::from(*coefficient), digits));
        }
        let step = |&[so_far, mut passed]: &[i128; 2], letter: usize| {
            let mut more = 0;
            for (bit, (track, coefficient, digits)) in terms.iter().enumerate() {
                let digit = digits[letter] as i128;
                let given = match *track {
                    LENGTH => 1,
                    COUNT => digit.min(1),
                    FIRST_INDEX..FIRST_HELPER => {
                        let is_past = passed >> bit & 1;
                        passed |= digit << bit;
                        1 - is_past
                    }
                    _ => digit,
                };
                more += coefficient * given;
            }
            [add(so_far, more), passed]
        };
        let accepts = |&[so_far, _]: &[i128; 2]| accepts(so_far + i128::from(sum.constant));
        self.explore(tracks, [0, 0], step, accepts)
    }
}
