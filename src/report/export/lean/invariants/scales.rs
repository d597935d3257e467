//! Arithmetic in binary and in unary: the twin of `library/Scales.lean` and of the formulas in `library/Unary.lean`.

use super::lowering::{Lowering, cases};
use crate::report::export::lean::expr::Expr;
use crate::report::export::lean::formula::{Atom, Formula, Lin, Rest};
use crate::report::export::lean::lower::{self, Hooks, pushed};
use winproof_verify::Span;
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::Op;

const TOO_LARGE: &str = "a number is too large";
const NOT_LINEAR: &str = "automata cannot express this arithmetic on indices, counts or variables";

/// The members of a range.
pub enum Reach {
    Interval(Lin, Lin),
    Listed(Vec<Lin>),
}

/// A term of a sum, given its variable.
pub type Summand<'a, 'b> = &'b dyn Fn(Lowering<'a>, &Lin, Rest<Lin>) -> Formula;

pub fn plus(a: &Lin, constant: i128) -> Lin {
    a.plus(1, &Lin::num(constant))
}

/// The constant of a sum that is never below it.
fn floor(a: &Lin) -> Option<i128> {
    let (terms, constant) = a.parts()?;
    terms.iter().all(|term| term.1 >= 0).then_some(constant)
}

/// Even variables are tracks as indices, and odd ones count the 1s of a track.
fn tally(a: &Lin, modulus: i128) -> Formula {
    let Some((terms, constant)) = a.parts() else {
        return Formula::Other(TOO_LARGE);
    };
    let is_one_way = terms
        .iter()
        .all(|term| term.1.signum() == terms[0].1.signum());
    let is_distance = matches!(terms, [(x, a), (y, b)] if x % 2 == 0 && y % 2 == 0 && a + b == 0);
    if modulus == 0 && !is_one_way && !is_distance {
        return Formula::Other(
            "comparing a count with an index, `length` or another count is not supported",
        );
    }
    let counts = terms.iter().map(|term| (term.0 % 2 == 1, term.1));
    let tracks = terms.iter().map(|term| term.0 / 2);
    Formula::Atom(
        Atom::Tally(counts.collect(), constant, modulus),
        tracks.collect(),
    )
}

/// Lean's value. It has one even for a divisor below 1, which a case that cannot occur may have.
fn evaluate(op: Op, x: i128, y: i128) -> Option<i128> {
    match op {
        Op::Divide => Some(x.checked_div_euclid(y).unwrap_or(0)),
        Op::Remainder => Some(x.checked_rem_euclid(y).unwrap_or(x)),
        Op::Pow if y < 0 => Some(1),
        Op::Pow if y >= 1 << 20 => None,
        _ => arithmetic(op, x.try_into().ok()?, y.try_into().ok()?, &Span::default())
            .ok()
            .map(i128::from),
    }
}

impl<'a> Lowering<'a> {
    pub fn le(self, a: &Lin, b: &Lin) -> Formula {
        let difference = b.plus(-1, a);
        match difference.natural() {
            Formula::Atom(..) if self.is_unary => tally(&difference, 0),
            formula => formula,
        }
    }

    pub fn lt(self, a: &Lin, b: &Lin) -> Formula {
        self.le(b, a).not()
    }

    pub fn eq(self, a: &Lin, b: &Lin) -> Formula {
        self.le(a, b).and(|| self.le(b, a))
    }

    pub fn same(self, a: &[Lin], b: &[Lin]) -> Formula {
        let pairs = a.iter().zip(b).rev();
        pairs.fold(Formula::Const(a.len() == b.len()), |rest, (a, b)| {
            self.eq(a, b).and(|| rest)
        })
    }

    pub fn multiple(self, a: &Lin, modulus: i128) -> Formula {
        if self.is_unary {
            return tally(a, modulus);
        }
        (self.builder).some(a.is_natural(), &|q| a.eq(&Lin::num(0).plus(modulus, q)))
    }

    /// Some number, 0 or more, satisfies the body.
    pub fn some(self, body: Rest<Lin>) -> Formula {
        let spacing = if self.is_unary { 2 } else { 1 };
        (self.builder).exists(|track| body(&Lin::var(spacing * track)))
    }

    pub fn some_list(self, length: usize, body: Rest<[Lin]>) -> Formula {
        match length.checked_sub(1) {
            None => body(&[]),
            Some(more) => self.some(&|x| self.some_list(more, &|xs| body(&pushed(x, xs)))),
        }
    }

    pub fn some_tracks(self, count: usize, body: Rest<[usize]>) -> Formula {
        let Some(more) = count.checked_sub(1) else {
            return body(&[]);
        };
        (self.builder)
            .exists(|first| self.some_tracks(more, &|others| body(&[&[first], others].concat())))
    }

    pub fn up_from(self, lo: &Lin, body: Rest<Lin>) -> Formula {
        let rest = |y: &Lin| self.le(lo, y).and(|| body(y));
        self.some(&|x| match floor(lo) {
            Some(least) => rest(&plus(x, least.min(self.is_unary.into()))),
            None => rest(x).or(|| rest(&Lin::num(-1).plus(-1, x))),
        })
    }

    pub fn reach(self, lo: &Lin, hi: &Lin) -> Reach {
        match lo.as_num().zip(hi.as_num()) {
            Some((lo, hi)) if hi + 1 - lo <= self.settings.few => {
                Reach::Listed((lo..=hi).map(Lin::num).collect())
            }
            _ => Reach::Interval(lo.clone(), hi.clone()),
        }
    }

    pub fn member(self, reach: &Reach, body: Rest<Lin>) -> Formula {
        match reach {
            Reach::Interval(lo, hi) => self.up_from(lo, &|x| self.le(x, hi).and(|| body(x))),
            Reach::Listed(items) => Formula::any(items, body),
        }
    }

    pub fn apply(self, op: Op, a: &Lin, b: &Lin, rest: Rest<Lin>) -> Formula {
        let zero = Lin::num(0);
        match (op, a.as_num(), b.as_num()) {
            (_, Some(x), Some(y)) => {
                evaluate(op, x, y).map_or(Formula::Other(TOO_LARGE), |z| rest(&Lin::num(z)))
            }
            (Op::Add, ..) => rest(&a.plus(1, b)),
            (Op::Subtract, ..) => rest(&a.plus(-1, b)),
            (Op::Multiply, Some(factor), _) => rest(&zero.plus(factor, b)),
            (Op::Multiply, _, Some(factor)) => rest(&zero.plus(factor, a)),
            (Op::Multiply | Op::Remainder, _, None) => self.unknown(NOT_LINEAR),
            (Op::Remainder, _, Some(modulus)) if (1..=self.settings.few).contains(&modulus) => {
                let leaves = |r: i128| self.multiple(&plus(a, -r), modulus);
                cases(0..modulus, leaves, |r| rest(&Lin::num(r)))
            }
            (Op::Min, ..) => self.ite(|this| this.le(a, b), || rest(a), || rest(b)),
            (Op::Max, ..) => self.ite(|this| this.le(a, b), || rest(b), || rest(a)),
            _ => {
                let term = Expr::Op(op, Expr::Var(0).into(), Expr::Var(1).into());
                let is_signed = op == Op::Divide && !a.is_natural();
                self.in_binary(&term, &[a.clone(), b.clone()], is_signed, rest)
            }
        }
    }

    pub fn call(self, function: Op, a: &Lin, rest: Rest<Lin>) -> Formula {
        if function == Op::Negate {
            return rest(&Lin::num(0).plus(-1, a));
        }
        if a.as_num().is_some() {
            return self.apply(function, a, &Lin::num(0), rest);
        }
        let term = Expr::Function(function, Expr::Var(0).into());
        self.in_binary(&term, std::slice::from_ref(a), false, rest)
    }

    /// The value of a term as a new variable, by the formulas of a whole rule.
    fn in_binary(self, term: &Expr, scope: &[Lin], is_signed: bool, rest: Rest<Lin>) -> Formula {
        if self.is_unary {
            return self.unknown(NOT_LINEAR);
        }
        let exact = lower::Lowering {
            builder: self.builder,
            hooks: Hooks::Blind,
            position: &[],
        };
        let some = |this: Self, body: Rest<Lin>| {
            let negative = |x| Formula::Const(is_signed).and(|| body(&Lin::num(-1).plus(-1, &x)));
            this.some(&|x| body(x).or(|| negative(x.clone())))
        };
        let is_value = |_, y: &Lin| exact.term(term, scope, &|value| y.eq(value));
        self.such(some, is_value, rest)
    }

    /// The tracks read `digit` in the place, which counts from 0.
    pub fn digit(self, tracks: &[usize], place: &Lin, digit: i128) -> Formula {
        let Some(index) = place.as_var().filter(|variable| variable % 2 == 0) else {
            return self.some(&|j| self.eq(j, place).and(|| self.digit(tracks, j, digit)));
        };
        let tracks = [&[index / 2], tracks].concat();
        Formula::Atom(Atom::Digit(digit, tracks.len()), tracks)
    }

    pub fn add_up(self, reach: &Reach, term: Summand<'a, '_>, rest: Rest<Lin>) -> Formula {
        match reach {
            Reach::Listed(items) => self.add_each(items, term, rest),
            Reach::Interval(lo, hi) => match floor(lo) {
                Some(least) if self.is_unary => self.add_along([lo, hi], least.min(1), term, rest),
                _ => self.unknown("automata cannot express this `sum`"),
            },
        }
    }

    fn add_each(self, items: &[Lin], term: Summand<'a, '_>, rest: Rest<Lin>) -> Formula {
        let Some((first, others)) = items.split_first() else {
            return rest(&Lin::num(0));
        };
        term(self, first, &|x| {
            (self.builder).step(|| self.add_each(others, term, &|y| rest(&x.plus(1, y))))
        })
    }

    /// Each term is written in binary across some tracks, in the place of its index less `base`.
    fn add_along(
        self,
        [lo, hi]: [&Lin; 2],
        base: i128,
        term: Summand<'a, '_>,
        rest: Rest<Lin>,
    ) -> Formula {
        let holds_terms = |this: Self, planes: &[usize]| {
            this.every(Self::some, &|place| {
                let index = plus(place, base);
                let is_written = |value: &Lin| this.is_written(planes, place, value);
                this.ite(
                    |this| this.le(lo, &index).and(|| this.le(&index, hi)),
                    || term(this, &index, &is_written),
                    || is_written(&Lin::num(0)),
                )
            })
        };
        let weight = |planes: &[usize]| {
            (planes.iter().rev()).fold(Lin::num(0), |higher, plane| {
                Lin::var(2 * plane + 1).plus(2, &higher)
            })
        };
        self.such(
            |this, body| this.some_tracks(self.settings.planes, body),
            holds_terms,
            &|planes| rest(&weight(planes)),
        )
    }

    fn is_written(self, planes: &[usize], place: &Lin, term: &Lin) -> Formula {
        let Some(term) = term.as_num() else {
            return self.unknown("automata cannot express a sum of indices or counts");
        };
        let largest = &self.findings.largest_term;
        largest.set(largest.get().max(term));
        if term < 0 {
            self.findings.has_negative_term.set(true);
        }
        Formula::Const(term >= 0).and(|| self.digit(planes, place, term))
    }
}
