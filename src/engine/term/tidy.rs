//! Collects like terms, so that `a - (a - b)` reads `b`, and `a - b >= 1` reads `a > b`.

use super::{Term, Values, is_associative, mirrored};
use winproof_verify::syntax::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less};
use winproof_verify::syntax::Op;

/// A constant, and multiples of terms that are not sums.
#[derive(Default)]
struct Sum {
    multiples: Vec<(Term, i64)>,
    constant: i64,
}

impl Sum {
    fn of(term: &Term) -> Option<Sum> {
        let mut sum = Sum::default();
        sum.add(term, 1)?;
        Some(sum)
    }

    /// `None` if a coefficient would overflow.
    fn add(&mut self, term: &Term, times: i64) -> Option<()> {
        match term {
            Term::Number(number) | Term::Named(_, number) => {
                self.constant = self.constant.checked_add(number.checked_mul(times)?)?;
                return Some(());
            }
            Term::Apply(op, operands) => match (op, &operands[..]) {
                (Op::Add, [a, b]) => return self.add(a, times).and(self.add(b, times)),
                (Op::Subtract, [a, b]) => {
                    return self.add(a, times).and(self.add(b, times.checked_neg()?));
                }
                (Op::Negate, [a]) => return self.add(a, times.checked_neg()?),
                (Op::Multiply, [Term::Number(factor), a] | [a, Term::Number(factor)]) => {
                    return self.add(a, times.checked_mul(*factor)?);
                }
                _ => {}
            },
            _ => {}
        }
        match self.multiples.iter_mut().find(|(known, _)| known == term) {
            Some((_, known)) => *known = known.checked_add(times)?,
            None => self.multiples.push((term.clone(), times)),
        }
        Some(())
    }

    /// The addends of one sign, without it. The constant comes last.
    fn side(&self, sign: i64) -> Vec<Term> {
        let wanted = |(_, times): &&(Term, i64)| times.signum() == sign;
        let multiple = |(term, times): &(Term, i64)| match times.saturating_abs() {
            1 => term.clone(),
            factor => Term::Number(factor).with_op(Op::Multiply, term),
        };
        let constant = Term::Number(self.constant.saturating_abs());
        let constant = (self.constant.signum() == sign).then_some(constant);
        let multiples = self.multiples.iter().filter(wanted).map(multiple);
        multiples.chain(constant).collect()
    }

    fn term(&self) -> Term {
        let mut added = self.side(1);
        let mut taken = self.side(-1);
        if added.is_empty() && !taken.is_empty() {
            added.push(Term::apply(Op::Negate, [taken.remove(0)]).folded());
        }
        let subtract = |sum: Term, term: &Term| sum.with_op(Op::Subtract, term);
        taken.iter().fold(Term::sum(added), subtract)
    }
}

impl Term {
    /// An equal term that is no harder to read.
    pub fn tidied(&self) -> Term {
        let term = self.map(&mut Term::tidied).folded();
        let tidier = match &term {
            Term::Apply(Op::Add | Op::Subtract | Op::Negate | Op::Multiply, _) => {
                Sum::of(&term).map(|sum| sum.term())
            }
            Term::Apply(Op::And, all) => Some(Term::all(all.clone())),
            Term::Apply(Op::Or, all) => Some(Term::any(all.clone())),
            Term::Apply(op, all) if is_associative(*op) => Some(in_order(*op, all)),
            Term::Chain(both, links) if links.len() == 1 => balanced(&both[0], links[0], &both[1]),
            _ => None,
        };
        tidier.unwrap_or(term)
    }

    /// `x == 1 or x == 2` as `x in {1, 2}`, throughout.
    pub fn with_lists(&self) -> Term {
        let term = self.map(&mut Term::with_lists);
        let Term::Apply(Op::Or, all) = &term else {
            return term;
        };
        let subject = all[0].children().first().copied();
        let value = |option: &Term| match option {
            Term::Chain(both, links) if Some(&both[0]) == subject && links[..] == [Equal] => {
                both[1].as_number()
            }
            _ => None,
        };
        match (subject, all.iter().map(value).collect::<Option<Vec<i64>>>()) {
            (Some(subject), Some(values)) => subject.among(Values::list(values)),
            _ => term.clone(),
        }
    }

    /// `x == if c then a else b` as `if c then x == a else x == b`.
    pub fn by_cases(&self) -> Option<Term> {
        let Term::Chain(both, links) = self else {
            return None;
        };
        let ([left, Term::If(parts)], [link]) = (&both[..], &links[..]) else {
            return None;
        };
        let [test, yes, no] = &**parts;
        let is_plain = !matches!(left, Term::Ask(..)) && !matches!(no, Term::If(_));
        let cases = [test.clone(), left.is(*link, yes), left.is(*link, no)];
        is_plain.then(|| Term::If(Box::new(cases)))
    }

    /// The other addends, and the coefficient of `part`, if this is a sum in which nothing else contains `part`.
    pub fn without(&self, part: &Term) -> Option<(Term, i64)> {
        let mut sum = Sum::of(self)?;
        let index = sum.multiples.iter().position(|(term, _)| term == part)?;
        let (_, times) = sum.multiples.remove(index);
        let rest = sum.term();
        (!rest.parts().contains(&part)).then_some((rest, times))
    }
}

/// Variables first and by name, so that equal terms look alike.
fn in_order(op: Op, operands: &[Term]) -> Term {
    let mut operands = operands.to_vec();
    operands.sort_by_key(|operand| match operand {
        Term::Variable(name) => (0, Some(name.clone())),
        _ => (1, None),
    });
    if let (Op::Min | Op::Max, [a, b]) = (op, &operands[..])
        && let Some(gap) =
            Sum::of(&a.with_op(Op::Subtract, b)).and_then(|sum| sum.term().as_number())
    {
        return if (gap <= 0) == (op == Op::Min) { a } else { b }.clone();
    }
    Term::apply(op, operands)
}

/// The comparison with nothing subtracted on either side.
fn balanced(left: &Term, comparison: Comparison, right: &Term) -> Option<Term> {
    let mut difference = Sum::of(&left.with_op(Op::Subtract, right))?;
    let has = |sign| difference.multiples.iter().any(|(_, n)| n.signum() == sign);
    let comparison = match (comparison, difference.constant) {
        _ if !has(1) && has(-1) => return balanced(right, mirrored(comparison), left),
        _ if !has(-1) => comparison,
        (AtLeast, -1) => {
            difference.constant = 0;
            Greater
        }
        (AtMost, 1) => {
            difference.constant = 0;
            Less
        }
        _ => comparison,
    };
    let [left, right] = [1, -1].map(|sign| Term::sum(difference.side(sign)));
    Some(left.is(comparison, &right).folded())
}
