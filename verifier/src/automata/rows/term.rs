//! Numbers that depend on a row, and arithmetic on them.

use super::{FIRST_HELPER, FIRST_INDEX, ROW, RowLogic, signed};
use crate::automata::term::beyond;
use crate::automata::{Dfa, Linear, Track};
use crate::error::{Result, Span};
use crate::meaning::arithmetic;
use crate::syntax::Comparison::{self, AtLeast, AtMost, Equal};
use crate::syntax::Op;

/// A number, given by cases: it equals a linear value where that value's automaton accepts.
/// Whatever the row and the indices are, some case applies, and it accepts just one word for each helper that it reads.
pub type Term = Vec<(Dfa, Linear)>;

pub fn always(value: Linear) -> Term {
    vec![(Dfa::constant(true), value)]
}

pub fn constant(value: i64) -> Term {
    always(Linear::constant(value))
}

pub fn variable(track: Track) -> Term {
    always(Linear::sum(&[track]))
}

pub fn as_constant(term: &Term) -> Option<i64> {
    let [(_, value)] = &term[..] else { return None };
    value.as_constant()
}

impl RowLogic<'_> {
    /// Adds to a term the cases of `more` where `when` accepts, without the helpers that their values do not use.
    pub(super) fn add_cases(&self, term: &mut Term, when: &Dfa, more: Term) -> Result<()> {
        for (also, value) in more {
            let mut both = self.and(when, &also)?;
            for track in both.tracks().to_vec() {
                if track >= FIRST_HELPER && !value.coefficients.contains_key(&track) {
                    both = self.project(&both, track, None)?;
                }
            }
            self.budget.spend(term.len())?;
            match term.iter_mut().find(|(_, known)| *known == value) {
                _ if both.is_empty() => {}
                Some((earlier, _)) => *earlier = self.or(earlier, &both)?,
                None => term.push((both, value)),
            }
        }
        Ok(())
    }

    /// Builds a term from the cases that `split` gives for each pair of cases of `a` and `b`.
    fn by_cases(
        &self,
        a: &Term,
        b: &Term,
        split: impl Fn(&Linear, &Linear) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = Term::new();
        for (when_a, a) in a {
            for (when_b, b) in b {
                self.budget.spend(1)?;
                let mut cases = split(a, b)?;
                cases.retain(|(when, _)| !when.is_empty());
                if !cases.is_empty() {
                    self.add_cases(&mut term, &self.and(when_a, when_b)?, cases)?;
                }
            }
        }
        Ok(term)
    }

    pub(super) fn compare(
        &self,
        a: &Term,
        comparison: Comparison,
        b: &Term,
        span: Span,
    ) -> Result<Dfa> {
        // Every case gets the value 0, so they merge into one that has no helpers.
        let mut cases = self.by_cases(a, b, |a, b| {
            let holds = self.linear(&a.plus(-1, b)?, comparison, span)?;
            Ok(vec![(holds, Linear::default())])
        })?;
        Ok(cases.pop().map_or(Dfa::constant(false), |(when, _)| when))
    }

    /// Applies an operator on numbers. One that has a single operand takes 0 for `b`.
    pub(super) fn apply(&self, op: Op, a: &Term, b: &Term, span: Span) -> Result<Term> {
        if op == Op::Abs {
            return self.apply(Op::Max, a, &self.apply(Op::Negate, a, b, span)?, span);
        }
        let refuse = || beyond(Some(span), &format!("`{}` of these numbers", op.text()));
        let zero = Linear::default();
        self.by_cases(a, b, |a, b| match (op, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => arithmetic(op, a, b, &span)
                .map(constant)
                .or_else(|_| refuse()),
            (Op::Add, ..) => a.plus(1, b).map(always),
            (Op::Subtract, ..) => a.plus(-1, b).map(always),
            (Op::Negate, ..) => zero.plus(-1, a).map(always),
            (Op::Multiply, Some(factor), _) => zero.plus(factor, b).map(always),
            (Op::Multiply, _, Some(factor)) => zero.plus(factor, a).map(always),
            (Op::Min | Op::Max, ..) => {
                let comparison = if op == Op::Min { AtMost } else { AtLeast };
                let takes_a = self.linear(&a.plus(-1, b)?, comparison, span)?;
                Ok(vec![
                    (takes_a.clone(), a.clone()),
                    (takes_a.not(), b.clone()),
                ])
            }
            (Op::Remainder, _, Some(divisor @ 1..)) => {
                let case = |rest| Ok((self.leaves(a, divisor, rest)?, Linear::constant(rest)));
                (0..divisor).map(case).collect()
            }
            (_, None, _) | (_, _, None) => refuse(),
        })
    }

    /// The cell of the row on `track` at some place, and -1 outside it.
    pub(super) fn cell(&self, track: Track, place: &Term, span: Span) -> Result<Term> {
        let named = match &place[..] {
            [(_, value)] => value.as_track(),
            _ => None,
        };
        let named = named.filter(|track| (FIRST_INDEX..FIRST_HELPER).contains(track));
        let index = named.unwrap_or_else(|| self.index());
        let is_place = self.compare(&variable(index), Equal, place, span)?;
        let mut term = Term::new();
        for digit in 0..self.radix(track) {
            let mut holds = self.holds_at(index, track, digit)?;
            if named.is_none() {
                holds = self.project(&self.and(&holds, &is_place)?, index, None)?;
            }
            term.push((holds, Linear::constant(signed(digit))));
        }
        if named.is_none() {
            let is_inside = self.any(&term, |(holds, _)| Ok(holds.clone()))?;
            term.push((is_inside.not(), Linear::constant(-1)));
        }
        Ok(term)
    }

    pub(super) fn largest(&self) -> Result<Term> {
        let step = |&[most]: &[usize; 1], cell: usize| [most.max(cell)];
        let case = |digit| {
            let is_largest = self.explore(vec![ROW], [0], step, |&[most]| most == digit)?;
            Ok((is_largest, Linear::constant(signed(digit))))
        };
        (0..self.radix(ROW)).map(case).collect()
    }

    /// The sum of a term over every cell as the index. For each value that it takes, a helper marks where.
    pub(super) fn sum_over_cells(&self, term: &Term, index: Track, span: Span) -> Result<Term> {
        let mut are_helpers = Dfa::constant(true);
        let mut sum = Linear::default();
        for (when, value) in term {
            let Some(value) = value.as_constant() else {
                return beyond(Some(span), "a sum of indices or counts");
            };
            if value != 0 {
                let helper = FIRST_HELPER + self.index();
                let is_marked = self.holds_at(index, helper, 1)?;
                let differ = self.combine(when, &is_marked, |a, b| a != b)?;
                are_helpers = self.without(&are_helpers, &self.some_cell(&differ, index)?)?;
                sum = sum.plus(value, &Linear::sum(&[helper]))?;
            }
        }
        Ok(vec![(are_helpers, sum)])
    }
}
