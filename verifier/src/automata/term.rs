//! Numbers that depend on tracks, and arithmetic on them.

use super::{Dfa, Linear, Logic, Track};
use crate::error::{Fault, Result, Span, undecided};
use crate::meaning::arithmetic;
use crate::syntax::Comparison::{self, AtLeast, AtMost, Equal, Less};
use crate::syntax::Op;

/// Tracks from here on are helpers, such as a quotient. The ones below are variables.
const FIRST_HELPER: Track = Track::MAX / 2;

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
        if let [(_, value)] = &self.0[..] {
            Some(value)
        } else {
            None
        }
    }
}

impl Logic<'_> {
    fn helper(&self) -> Track {
        FIRST_HELPER + self.variable()
    }

    /// Adds the case where both automata accept, with the helpers that `value` does not use quantified away.
    fn add_case(&self, term: &mut Term, when: &Dfa, also: &Dfa, value: Linear) -> Result<()> {
        let both = self.and(when, also)?;
        let unused = both
            .tracks()
            .iter()
            .filter(|track| **track >= FIRST_HELPER && !value.coefficients.contains_key(track));
        let when = unused
            .rev()
            .try_fold(both.clone(), |set, helper| self.exists(&set, *helper))?;
        self.rules.budget.spend(term.0.len())?;
        match term.0.iter_mut().find(|(_, known)| *known == value) {
            _ if when.is_empty() => {}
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
        for ((when_a, a), (when_b, b)) in a.0.iter().flat_map(|a| b.0.iter().map(move |b| (a, b))) {
            let when = self.and(when_a, when_b)?;
            for (also, value) in if when.is_empty() {
                Vec::new()
            } else {
                split(a, b)?
            } {
                self.add_case(&mut term, &when, &also, value)?;
            }
        }
        Ok(term)
    }

    /// The first branch where the condition holds, and the second elsewhere.
    pub(super) fn choose(&self, condition: Dfa, branches: Vec<Term>) -> Result<Term> {
        let mut term = Term::default();
        for (condition, branch) in [condition.clone(), condition.not()]
            .into_iter()
            .zip(branches)
        {
            branch
                .0
                .into_iter()
                .try_for_each(|(when, value)| self.add_case(&mut term, &when, &condition, value))?;
        }
        Ok(term)
    }

    pub fn compare(&self, a: &Term, comparison: Comparison, b: &Term) -> Result<Dfa> {
        let holds = self.by_cases(a, b, |a, b| {
            Ok(vec![(self.linear(a, comparison, b)?, Linear::default())])
        })?;
        Ok(holds
            .0
            .into_iter()
            .next()
            .map_or(Dfa::constant(false), |(when, _)| when))
    }

    /// Feeds the i-th number to track i of `set`, which need not read them all. A negative number is never accepted.
    pub fn feed(&self, set: &Dfa, numbers: &[Term]) -> Result<Dfa> {
        let plain = |term: &Term| {
            term.as_linear()?
                .as_track()
                .filter(|track| *track < FIRST_HELPER)
        };
        let tracks: Vec<_> = numbers
            .iter()
            .map(|number| plain(number).unwrap_or_else(|| self.variable()))
            .collect();
        let mut computed = tracks
            .iter()
            .zip(numbers)
            .filter(|(_, number)| plain(number).is_none());
        computed.try_fold(self.relabel(set, |i| tracks[i])?, |set, (track, number)| {
            self.exists(
                &self.and(&set, &self.compare(&Term::variable(*track), Equal, number)?)?,
                *track,
            )
        })
    }

    /// The number that `function` accepts on its last track, given numbers for the others. Negative ones count as 0.
    pub(super) fn call(&self, function: &Dfa, arguments: &[&Term]) -> Result<Term> {
        let natural = |number: &&Term| self.apply(Op::Max, number, &Term::constant(0), None);
        let (mut numbers, result) = (
            arguments.iter().map(natural).collect::<Result<Vec<_>>>()?,
            self.variable(),
        );
        numbers.push(Term::variable(result));
        let (when, helper) = (self.feed(function, &numbers)?, self.helper());
        let when = self.relabel(&when, |track| if track == result { helper } else { track })?;
        Ok(Term(vec![(when, Linear::sum(&[helper]))]))
    }

    /// Applies an operator on numbers. One that has a single operand ignores `b`.
    pub fn apply(&self, op: Op, a: &Term, b: &Term, span: Option<Span>) -> Result<Term> {
        let (zero, always) = (Linear::default(), |value| {
            Ok(vec![(Dfa::constant(true), value)])
        });
        match op {
            Op::Xor | Op::BitAnd | Op::BitOr => return self.call(&self.bitwise(op)?, &[a, b]),
            Op::Lowbit | Op::Highbit => return self.call(&self.bitwise(op)?, &[a, a]),
            Op::Abs => return self.apply(Op::Max, a, &self.apply(Op::Negate, a, b, span)?, span),
            _ => {}
        }
        self.by_cases(a, b, |a, b| match (op, a.as_constant(), b.as_constant()) {
            (Op::Divide | Op::Remainder, _, None | Some(..1)) => {
                beyond(span, "a divisor that is not a constant of 1 or more")
            }
            (_, Some(a), Some(b)) => always(Linear::constant(arithmetic(
                op,
                a,
                b,
                &span.unwrap_or_default(),
            )?)),
            (Op::Add, ..) => always(a.plus(1, b)?),
            (Op::Subtract, ..) => always(a.plus(-1, b)?),
            (Op::Negate, ..) => always(zero.plus(-1, a)?),
            (Op::Multiply, Some(factor), _) => always(zero.plus(factor, b)?),
            (Op::Multiply, _, Some(factor)) => always(zero.plus(factor, a)?),
            (Op::Multiply, ..) => beyond(span, "a product of two variables"),
            (Op::Min | Op::Max, ..) => {
                let takes_a = self.linear(a, if op == Op::Min { AtMost } else { AtLeast }, b)?;
                Ok(vec![
                    (takes_a.clone(), a.clone()),
                    (takes_a.not(), b.clone()),
                ])
            }
            (Op::Divide | Op::Remainder, _, Some(divisor)) => {
                // Each sign has its own helper, so that a helper has one meaning.
                let ([positive, _], [_, negative]) =
                    (Linear::signed(self.helper()), Linear::signed(self.helper()));
                let case = |quotient: Linear| -> Result<_> {
                    let remainder = a.plus(-divisor, &quotient)?;
                    let fits = self.and(
                        &self.linear(&remainder, AtLeast, &zero)?,
                        &self.linear(&remainder, Less, b)?,
                    )?;
                    Ok((
                        fits,
                        if op == Op::Divide {
                            quotient
                        } else {
                            remainder
                        },
                    ))
                };
                Ok(vec![case(positive)?, case(negative)?])
            }
            _ => beyond(span, &format!("`{}` of a variable", op.text())),
        })
    }
}

pub(super) fn beyond<T>(span: Option<Span>, what: &str) -> Result<T> {
    undecided(
        span,
        Fault::BeyondAutomata.saying(format!(
            "automata cannot express {what}, so all sizes are out of reach"
        )),
    )
}
