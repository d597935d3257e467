//! Numbers that depend on tracks, and the arithmetic on them that is the same for numbers and for rows.

use super::{Builder, Dfa, Linear, Track};
use crate::error::{Fault, Result, Span, undecided};
use crate::meaning::arithmetic;
use crate::syntax::Comparison::{self, AtLeast, AtMost, Equal};
use crate::syntax::Op;
use std::ops::Deref;

/// Tracks from here on are helpers, such as a quotient. The ones below are variables.
pub(super) const FIRST_HELPER: Track = Track::MAX / 2;

/// A number, given by cases: it equals a linear value where that value's automaton accepts.
/// Whatever the variables are, some case applies, and its automaton accepts just one value of each helper it reads.
#[derive(Clone, Debug, Default)]
pub struct Term(pub(super) Vec<(Dfa, Linear)>);

impl From<Linear> for Term {
    fn from(value: Linear) -> Term {
        Term(vec![(Dfa::constant(true), value)])
    }
}

impl Term {
    pub fn constant(value: i64) -> Term {
        Linear::constant(value).into()
    }

    pub fn variable(track: Track) -> Term {
        Linear::sum(&[track]).into()
    }

    pub fn variables(tracks: &[Track]) -> Vec<Term> {
        tracks.iter().copied().map(Term::variable).collect()
    }

    pub(super) fn as_linear(&self) -> Option<&Linear> {
        let [(_, value)] = &self.0[..] else {
            return None;
        };
        Some(value)
    }

    pub(super) fn as_variable(&self) -> Option<Track> {
        let track = self.as_linear()?.as_track()?;
        (track < FIRST_HELPER).then_some(track)
    }
}

/// Arithmetic on terms. The first four functions are all that depends on how a track spells a number.
pub trait Arithmetic<'a>: Deref<Target = Builder<'a>> {
    /// Accepts where a sum, which reads some track, compares so with 0.
    fn sign(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa>;

    /// Accepts where some value of a helper makes `set` accept.
    fn hide(&self, set: &Dfa, helper: Track) -> Result<Dfa>;

    /// `/` or `%`, with a divisor of 1 or more.
    fn divide(&self, op: Op, dividend: &Linear, divisor: i64) -> Result<Term>;

    /// A function of the digits of numbers, such as `xor`.
    fn of_digits(&self, op: Op, a: &Term, b: &Term) -> Result<Term>;

    fn linear(&self, a: &Linear, comparison: Comparison, b: &Linear) -> Result<Dfa> {
        let difference = a.plus(-1, b)?;
        match difference.as_constant() {
            Some(value) => Ok(Dfa::constant(comparison.holds(value.cmp(&0)))),
            None => self.sign(&difference, comparison),
        }
    }

    /// Adds to a term the cases of `more` where `when` accepts, without the helpers that their values do not use.
    fn add_cases(&self, term: &mut Term, when: &Dfa, more: Term) -> Result<()> {
        for (also, value) in more.0 {
            let mut both = self.and(when, &also)?;
            for track in both.tracks().to_vec().into_iter().rev() {
                if track >= FIRST_HELPER && !value.coefficients.contains_key(&track) {
                    both = self.hide(&both, track)?;
                }
            }
            if both.is_empty() {
                continue;
            }
            self.budget.spend(term.0.len())?;
            match term.0.iter_mut().find(|(_, known)| *known == value) {
                Some((earlier, _)) => *earlier = self.or(earlier, &both)?,
                None => term.0.push((both, value)),
            }
        }
        Ok(())
    }

    /// Builds a term from what `split` gives for each pair of cases of `a` and `b`.
    fn by_cases(
        &self,
        a: &Term,
        b: &Term,
        split: impl Fn(&Linear, &Linear) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = Term::default();
        for (when_a, a) in &a.0 {
            for (when_b, b) in &b.0 {
                let when = self.and(when_a, when_b)?;
                if !when.is_empty() {
                    self.add_cases(&mut term, &when, split(a, b)?)?;
                }
            }
        }
        Ok(term)
    }

    /// `yes` where the condition holds, and `no` elsewhere.
    fn choose(&self, condition: Dfa, yes: Term, no: Term) -> Result<Term> {
        let mut term = Term::default();
        self.add_cases(&mut term, &condition, yes)?;
        self.add_cases(&mut term, &condition.not(), no)?;
        Ok(term)
    }

    fn compare(&self, a: &Term, comparison: Comparison, b: &Term) -> Result<Dfa> {
        // Every case gets the value 0, so they merge into one that has no helpers.
        let Term(mut cases) = self.by_cases(a, b, |a, b| {
            Ok(Term(vec![(
                self.linear(a, comparison, b)?,
                Linear::default(),
            )]))
        })?;
        Ok(cases.pop().map_or(Dfa::constant(false), |(when, _)| when))
    }

    fn is(&self, number: &Term, comparison: Comparison, constant: i64) -> Result<Dfa> {
        self.compare(number, comparison, &Term::constant(constant))
    }

    fn all_equal(&self, these: &[Term], those: &[Term]) -> Result<Dfa> {
        self.all(these.iter().zip(those), |(a, b)| self.compare(a, Equal, b))
    }

    /// Applies an operator on numbers. One that has a single operand takes 0 for `b`.
    fn apply(&self, op: Op, a: &Term, b: &Term) -> Result<Term> {
        let first_if = |a: &Linear, comparison, b: &Linear| {
            let holds = self.linear(a, comparison, b)?;
            Ok(Term(vec![
                (holds.clone(), a.clone()),
                (holds.not(), b.clone()),
            ]))
        };
        match op {
            Op::Add => self.by_cases(a, b, |a, b| a.plus(1, b).map(Term::from)),
            Op::Subtract => self.by_cases(a, b, |a, b| a.plus(-1, b).map(Term::from)),
            Op::Negate => self.apply(Op::Subtract, b, a),
            Op::Abs => self.apply(Op::Max, a, &self.apply(Op::Negate, a, b)?),
            Op::Multiply => self.by_cases(a, b, |a, b| product(a, b).map(Term::from)),
            Op::Min => self.by_cases(a, b, |a, b| first_if(a, AtMost, b)),
            Op::Max => self.by_cases(a, b, |a, b| first_if(a, AtLeast, b)),
            Op::Divide | Op::Remainder => self.by_cases(a, b, |a, b| match b.as_constant() {
                Some(1..) if a.as_constant().is_some() => of_constants(op, a, b),
                Some(divisor @ 1..) => self.divide(op, a, divisor),
                Some(_) | None => beyond("a divisor that is not a constant of 1 or more"),
            }),
            Op::Xor
            | Op::BitAnd
            | Op::BitOr
            | Op::Lowbit
            | Op::Highbit
            | Op::Shift
            | Op::Lowest => self.of_digits(op, a, b),
            Op::Gcd | Op::Pow | Op::Isqrt => self.by_cases(a, b, |a, b| of_constants(op, a, b)),
            Op::Iff | Op::Implies | Op::Or | Op::And | Op::Not => {
                unreachable!("the parser does not give these the type of a number")
            }
        }
    }
}

fn product(a: &Linear, b: &Linear) -> Result<Linear> {
    match (a.as_constant(), b.as_constant()) {
        (Some(factor), _) => Linear::default().plus(factor, b),
        (None, Some(factor)) => Linear::default().plus(factor, a),
        (None, None) => beyond("a product of two variables"),
    }
}

pub(super) fn of_constants(op: Op, a: &Linear, b: &Linear) -> Result<Term> {
    let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) else {
        return beyond(&format!("`{}` of a variable", op.text()));
    };
    // Play may never come to this case, so numbers that have no result are no fault of the game.
    arithmetic(op, a, b, &Span::default())
        .map(Term::constant)
        .or_else(|_| beyond(&format!("`{}` of these numbers", op.text())))
}

/// Declines. Whoever knows the place in the game adds it.
pub(super) fn beyond<T>(what: &str) -> Result<T> {
    let words = format!("automata cannot express {what}, so all sizes are out of reach");
    undecided(None, Fault::BeyondAutomata.saying(words))
}
