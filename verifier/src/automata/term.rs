//! Numbers that depend on tracks, and arithmetic on them.

use super::{Dfa, Linear, Logic, Track};
use crate::certificate::Digits;
use crate::error::{Fault, Result, Span, undecided};
use crate::meaning::arithmetic;
use crate::syntax::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less};
use crate::syntax::Op;

/// Tracks from here on are helpers, such as a quotient. The ones below are variables.
const FIRST_HELPER: Track = Track::MAX / 2;

/// Outside base 2, the operands of a bit function must be below this.
const MOST_SPELT_OUT: i64 = 64;

/// A number, given by cases: it equals a linear value where that value's automaton accepts.
/// Whatever the variables are, some case applies, and its automaton accepts just one value of each helper it reads.
#[derive(Clone, Debug, Default)]
pub struct Term(Cases);

type Cases = Vec<(Dfa, Linear)>;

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

    fn as_variable(&self) -> Option<Track> {
        let track = self.as_linear()?.as_track()?;
        (track < FIRST_HELPER).then_some(track)
    }
}

impl Logic<'_> {
    fn helper(&self) -> Track {
        FIRST_HELPER + self.variable()
    }

    /// Adds the case where both automata accept, with the helpers that `value` does not use quantified away.
    fn add_case(&self, term: &mut Term, when: &Dfa, also: &Dfa, value: Linear) -> Result<()> {
        let mut when = self.and(when, also)?;
        for track in when.tracks().to_vec().into_iter().rev() {
            if track >= FIRST_HELPER && !value.coefficients.contains_key(&track) {
                when = self.exists(&when, track)?;
            }
        }
        if when.is_empty() {
            return Ok(());
        }
        self.budget.spend(term.0.len())?;
        match term.0.iter_mut().find(|(_, known)| *known == value) {
            Some((earlier, _)) => *earlier = self.or(earlier, &when)?,
            None => term.0.push((when, value)),
        }
        Ok(())
    }

    /// Builds a term from the cases that `split` gives for each pair of cases of `a` and `b`.
    fn by_cases(
        &self,
        a: &Term,
        b: &Term,
        split: impl Fn(&Linear, &Linear) -> Result<Cases>,
    ) -> Result<Term> {
        let mut term = Term::default();
        for (when_a, a) in &a.0 {
            for (when_b, b) in &b.0 {
                let when = self.and(when_a, when_b)?;
                if when.is_empty() {
                    continue;
                }
                for (also, value) in split(a, b)? {
                    self.add_case(&mut term, &when, &also, value)?;
                }
            }
        }
        Ok(term)
    }

    /// The first branch where the condition holds, and the second elsewhere.
    pub(super) fn choose(&self, condition: Dfa, branches: Vec<Term>) -> Result<Term> {
        let mut term = Term::default();
        let conditions = [condition.clone(), condition.not()];
        for (condition, branch) in conditions.iter().zip(branches) {
            for (when, value) in branch.0 {
                self.add_case(&mut term, &when, condition, value)?;
            }
        }
        Ok(term)
    }

    pub fn compare(&self, a: &Term, comparison: Comparison, b: &Term) -> Result<Dfa> {
        // Every case gets the value 0, so they merge into one that has no helpers.
        let Term(mut cases) = self.by_cases(a, b, |a, b| {
            Ok(vec![(self.linear(a, comparison, b)?, Linear::default())])
        })?;
        Ok(cases.pop().map_or(Dfa::constant(false), |(when, _)| when))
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
            numbers.push(self.apply(Op::Max, argument, &Term::constant(0), None)?);
        }
        let result = self.variable();
        numbers.push(Term::variable(result));
        let when = self.feed(function, &numbers)?;
        // Only now may the result be a helper: `feed` would have quantified it away.
        let helper = self.helper();
        let when = self.relabel(&when, |track| if track == result { helper } else { track })?;
        Ok(Term(vec![(when, Linear::sum(&[helper]))]))
    }

    /// Applies an operator on numbers. One that has a single operand ignores `b`.
    pub fn apply(&self, op: Op, a: &Term, b: &Term, span: Option<Span>) -> Result<Term> {
        match op {
            Op::Add => self.by_cases(a, b, |a, b| always(a.plus(1, b)?)),
            Op::Subtract => self.by_cases(a, b, |a, b| always(a.plus(-1, b)?)),
            Op::Negate => self.apply(Op::Subtract, &Term::constant(0), a, span),
            Op::Abs => self.apply(Op::Max, a, &self.apply(Op::Negate, a, b, span)?, span),
            Op::Multiply => self.by_cases(a, b, |a, b| product(a, b, span)),
            Op::Min => self.by_cases(a, b, |a, b| self.first_if(a, AtMost, b)),
            Op::Max => self.by_cases(a, b, |a, b| self.first_if(a, AtLeast, b)),
            Op::Divide | Op::Remainder => self.by_cases(a, b, |a, b| self.divide(op, a, b, span)),
            Op::Xor | Op::BitAnd | Op::BitOr | Op::Lowbit | Op::Highbit
                if !self.numeration.is_binary() =>
            {
                let a = self.spelt_out(op, a, span)?;
                let b = self.spelt_out(op, b, span)?;
                self.by_cases(&a, &b, |a, b| of_constants(op, a, b, span))
            }
            Op::Shift | Op::Lowest if self.numeration != self.rules.game.numeration => beyond(
                span,
                &format!("`{}` in another numeration than the game's", op.text()),
            ),
            Op::Shift => self.call(&self.shift()?, &[a]),
            Op::Xor => self.call(&self.bitwise(|x, y| x ^ y)?, &[a, b]),
            Op::BitAnd => self.call(&self.bitwise(|x, y| x & y)?, &[a, b]),
            Op::BitOr => self.call(&self.bitwise(|x, y| x | y)?, &[a, b]),
            Op::Lowbit | Op::Lowest => self.call(&self.first_place(Digits::Lsd)?, &[a]),
            Op::Highbit => self.call(&self.first_place(Digits::Msd)?, &[a]),
            Op::Gcd | Op::Pow | Op::Isqrt => {
                self.by_cases(a, b, |a, b| of_constants(op, a, b, span))
            }
            Op::Iff | Op::Implies | Op::Or | Op::And | Op::Not => {
                unreachable!("the parser does not give these the type of a number")
            }
        }
    }

    /// The operand of a bit function outside base 2, with a case for each of its few values. Negative ones count as 0.
    fn spelt_out(&self, op: Op, number: &Term, span: Option<Span>) -> Result<Term> {
        let mut left = Dfa::constant(true);
        let mut cases = Vec::new();
        for value in 0..MOST_SPELT_OUT {
            let is_more = self.compare(number, Greater, &Term::constant(value))?;
            cases.push((self.without(&left, &is_more)?, Linear::constant(value)));
            left = self.only_numbers(&is_more)?;
            if left.is_empty() {
                return Ok(Term(cases));
            }
        }
        beyond(
            span,
            &format!("`{}` of large numbers outside base 2", op.text()),
        )
    }

    /// `a` where the comparison holds, and `b` elsewhere.
    fn first_if(&self, a: &Linear, comparison: Comparison, b: &Linear) -> Result<Cases> {
        let holds = self.linear(a, comparison, b)?;
        Ok(vec![(holds.clone(), a.clone()), (holds.not(), b.clone())])
    }

    /// The quotient is the helper that leaves a remainder from 0 to below the divisor.
    fn divide(&self, op: Op, a: &Linear, b: &Linear, span: Option<Span>) -> Result<Cases> {
        let Some(divisor @ 1..) = b.as_constant() else {
            return beyond(span, "a divisor that is not a constant of 1 or more");
        };
        if a.as_constant().is_some() {
            return of_constants(op, a, b, span);
        }
        // Each sign has its own helper, so that a helper has one meaning.
        let [positive, _] = Linear::signed(self.helper());
        let [_, negative] = Linear::signed(self.helper());
        let mut cases = Vec::new();
        for quotient in [positive, negative] {
            let remainder = a.plus(-divisor, &quotient)?;
            let is_natural = self.linear(&remainder, AtLeast, &Linear::default())?;
            let is_small = self.linear(&remainder, Less, b)?;
            let value = if op == Op::Divide {
                quotient
            } else {
                remainder
            };
            cases.push((self.and(&is_natural, &is_small)?, value));
        }
        Ok(cases)
    }
}

fn always(value: Linear) -> Result<Cases> {
    Ok(vec![(Dfa::constant(true), value)])
}

fn product(a: &Linear, b: &Linear, span: Option<Span>) -> Result<Cases> {
    match (a.as_constant(), b.as_constant()) {
        (Some(factor), _) => always(Linear::default().plus(factor, b)?),
        (None, Some(factor)) => always(Linear::default().plus(factor, a)?),
        (None, None) => beyond(span, "a product of two variables"),
    }
}

fn of_constants(op: Op, a: &Linear, b: &Linear, span: Option<Span>) -> Result<Cases> {
    let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) else {
        return beyond(span, &format!("`{}` of a variable", op.text()));
    };
    let value = arithmetic(op, a, b, &span.unwrap_or_default())?;
    always(Linear::constant(value))
}

pub(super) fn beyond<T>(span: Option<Span>, what: &str) -> Result<T> {
    undecided(
        span,
        Fault::BeyondAutomata.saying(format!(
            "automata cannot express {what}, so all sizes are out of reach"
        )),
    )
}
