//! The automata that every statement about a row is made of.

use super::{COUNT, FIRST_HELPER, FIRST_INDEX, LENGTH, ROW, RowLogic};
use crate::automata::builder::ascending;
use crate::automata::term::beyond;
use crate::automata::{Dfa, Linear, Track};
use crate::error::{Result, Span};
use crate::syntax::Comparison;
use std::cell::Cell;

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

    /// Accepts where `difference` compares so with 0.
    pub(super) fn linear(
        &self,
        difference: &Linear,
        comparison: Comparison,
        span: Span,
    ) -> Result<Dfa> {
        if let Some(value) = difference.as_constant() {
            return Ok(Dfa::constant(comparison.holds(value.cmp(&0))));
        }
        // A sum that never turns back can be forgotten once it has passed the constant.
        let far = i128::from(difference.constant).abs() + 1;
        let turns_back = Cell::new(false);
        let add = |sum: i128, more: i128| {
            turns_back.set(turns_back.get() || sum.signum() * more.signum() < 0);
            (sum + more).clamp(-far, far)
        };
        let holds = self.add_up(difference, add, |value| comparison.holds(value.cmp(&0)))?;
        if turns_back.get() {
            let what = "a comparison of amounts that grow separately along the row";
            return beyond(Some(span), what);
        }
        Ok(holds)
    }

    pub(super) fn leaves(&self, dividend: &Linear, divisor: i64, remainder: i64) -> Result<Dfa> {
        let reduce = |number: i128| number.rem_euclid(divisor.into());
        let add = |sum, more| reduce(sum + more);
        self.add_up(dividend, add, |value| reduce(value) == remainder.into())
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
