//! The formulas of `library/Formula.lean`, and the arithmetic of `library/Arithmetic.lean`.
//!
//! Lean builds each formula again and compares it with our plan, so every function here has a twin there.

use super::automaton::Automaton;
use super::expr::{Bit, Link};
use std::cell::Cell;
use std::rc::Rc;
use winproof_verify::syntax::Op;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Atom {
    /// The coefficients and the constant of a sum that is 0 or more.
    Linear(Vec<i128>, i128),
    Bit(Bit),
    /// The automaton of the certificate.
    Given,
    /// An automaton that the export has worked out.
    Table(Rc<Automaton>),
    /// A sum of counts of 1s, its constant and its modulus: see `unary::tally`.
    Tally(Vec<(bool, i128)>, i128, i128),
    /// A letter in the place that an index gives, and how many tracks there are with the index.
    Digit(i128, usize),
    /// `shift` or `lowest`, in the numeration with this word.
    Digits(Op, Vec<u16>),
}

#[derive(Clone)]
pub enum Formula {
    Const(bool),
    Atom(Atom, Vec<usize>),
    Not(Rc<Formula>),
    Link(Link, Rc<Formula>, Rc<Formula>),
    Exists(usize, Rc<Formula>),
    /// Beyond automata, for this reason.
    Other(&'static str),
}

impl Formula {
    pub fn not(self) -> Formula {
        match self {
            Formula::Const(value) => Formula::Const(!value),
            Formula::Not(inner) => Rc::unwrap_or_clone(inner),
            _ => Formula::Not(Rc::new(self)),
        }
    }

    /// The first answer that some atom gives.
    pub fn find<T>(&self, ask: &impl Fn(&Atom) -> Option<T>) -> Option<T> {
        match self {
            Formula::Const(_) | Formula::Other(_) => None,
            Formula::Atom(atom, _) => ask(atom),
            Formula::Not(inner) | Formula::Exists(_, inner) => inner.find(ask),
            Formula::Link(_, a, b) => a.find(ask).or_else(|| b.find(ask)),
        }
    }

    fn choose(yes: bool, no: bool, formula: impl FnOnce() -> Formula) -> Formula {
        match (yes, no) {
            (true, false) => formula(),
            (false, true) => formula().not(),
            _ => Formula::Const(yes),
        }
    }

    pub fn link(self, link: Link, other: impl FnOnce() -> Formula) -> Formula {
        if let Formula::Const(x) = self {
            return Formula::choose(link.test(x, true), link.test(x, false), other);
        }
        match other() {
            Formula::Const(y) => Formula::choose(link.test(true, y), link.test(false, y), || self),
            other => Formula::Link(link, Rc::new(self), Rc::new(other)),
        }
    }

    pub fn and(self, other: impl FnOnce() -> Formula) -> Formula {
        self.link(Link::And, other)
    }

    pub fn or(self, other: impl FnOnce() -> Formula) -> Formula {
        self.link(Link::Or, other)
    }

    pub fn ite(self, yes: impl FnOnce() -> Formula, no: impl FnOnce() -> Formula) -> Formula {
        self.clone().and(yes).or(|| self.not().and(no))
    }

    pub fn any<T>(items: &[T], each: impl Fn(&T) -> Formula) -> Formula {
        items
            .iter()
            .rev()
            .fold(Formula::Const(false), |rest, item| each(item).or(|| rest))
    }
}

/// A linear combination of variables, plus a constant.
#[derive(Clone)]
pub struct Lin {
    terms: Vec<(usize, i128)>,
    constant: i128,
    overflowed: bool,
}

impl Lin {
    pub fn num(constant: impl Into<i128>) -> Lin {
        Lin {
            terms: Vec::new(),
            constant: constant.into(),
            overflowed: false,
        }
    }

    pub fn var(variable: usize) -> Lin {
        Lin {
            terms: vec![(variable, 1)],
            ..Lin::num(0)
        }
    }

    /// `self + factor * other`
    pub fn plus(&self, factor: i128, other: &Lin) -> Lin {
        let mut sum = self.clone();
        let add = |to: i128, value: i128| to.saturating_add(factor.saturating_mul(value));
        for &(variable, coefficient) in other.terms.iter().rev() {
            match sum.terms.iter_mut().find(|term| term.0 == variable) {
                Some(term) => term.1 = add(term.1, coefficient),
                None => sum.terms.push((variable, add(0, coefficient))),
            }
        }
        sum.terms.retain(|term| term.1 != 0);
        sum.constant = add(sum.constant, other.constant);
        let huge = |number: i128| number.unsigned_abs() > 1 << 100;
        sum.overflowed |=
            other.overflowed || huge(sum.constant) || sum.terms.iter().any(|term| huge(term.1));
        sum
    }

    pub fn is_natural(&self) -> bool {
        !self.overflowed && self.constant >= 0 && self.terms.iter().all(|term| term.1 >= 0)
    }

    pub fn as_num(&self) -> Option<i128> {
        (!self.overflowed && self.terms.is_empty()).then_some(self.constant)
    }

    pub fn as_var(&self) -> Option<usize> {
        match self.parts()? {
            ([(variable, 1)], 0) => Some(*variable),
            _ => None,
        }
    }

    /// Each variable with its coefficient, and the constant, unless a number is too large.
    pub fn parts(&self) -> Option<(&[(usize, i128)], i128)> {
        (!self.overflowed).then_some((&self.terms, self.constant))
    }

    pub fn natural(&self) -> Formula {
        if self.overflowed {
            Formula::Other("a number is too large")
        } else if self.is_natural() || self.terms.is_empty() {
            Formula::Const(self.is_natural())
        } else {
            let (variables, coefficients) = self.terms.iter().copied().unzip();
            Formula::Atom(Atom::Linear(coefficients, self.constant), variables)
        }
    }

    pub fn le(&self, other: &Lin) -> Formula {
        other.plus(-1, self).natural()
    }

    pub fn lt(&self, other: &Lin) -> Formula {
        other.le(self).not()
    }

    pub fn eq(&self, other: &Lin) -> Formula {
        self.le(other).and(|| other.le(self))
    }
}

pub fn at_least(least: i64, sizes: &[Lin]) -> Formula {
    Formula::any(sizes, |size| size.lt(&Lin::num(least))).not()
}

/// The rest of a formula, given the value of a term.
pub type Rest<'a, T> = &'a dyn Fn(&T) -> Formula;

/// Hands out variables, and bounds the size of a formula.
#[derive(Default)]
pub struct Builder {
    used: Cell<usize>,
    steps: Cell<u64>,
}

impl Builder {
    const MAX_STEPS: u64 = 300_000;

    /// Cases multiply, so each step of building goes through here.
    pub fn step(&self, build: impl FnOnce() -> Formula) -> Formula {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > Self::MAX_STEPS {
            Formula::Other("the formula has too many cases")
        } else {
            build()
        }
    }

    pub fn exists(&self, body: impl FnOnce(usize) -> Formula) -> Formula {
        let variable = self.used.replace(self.used.get() + 1);
        let body = self.step(|| body(variable));
        self.used.set(variable);
        if matches!(body, Formula::Const(_)) {
            body
        } else {
            Formula::Exists(variable, Rc::new(body))
        }
    }

    /// A formula about the first few variables.
    pub fn with_free(&self, count: usize, body: impl FnOnce(&[usize]) -> Formula) -> Formula {
        self.used.set(count);
        body(&Vec::from_iter(0..count))
    }

    /// Some integer, or some natural number, satisfies the body.
    pub fn some(&self, natural: bool, body: Rest<Lin>) -> Formula {
        self.exists(|variable| {
            let x = Lin::var(variable);
            if natural {
                body(&x)
            } else {
                body(&x).or(|| body(&Lin::num(-1).plus(-1, &x)))
            }
        })
    }

    pub fn some_from(&self, lo: &Lin, body: Rest<Lin>) -> Formula {
        self.some(lo.is_natural(), &|x| lo.le(x).and(|| body(x)))
    }

    /// The one number that satisfies `spec`.
    pub fn the(&self, natural: bool, spec: Rest<Lin>, rest: Rest<Lin>) -> Formula {
        self.some(natural, &|y| spec(y).and(|| rest(y)))
    }

    pub fn atom(&self, atom: &Atom, arguments: &[Lin]) -> Formula {
        self.on_tracks(atom, arguments, Vec::new())
    }

    fn on_tracks(&self, atom: &Atom, arguments: &[Lin], tracks: Vec<usize>) -> Formula {
        let Some((first, others)) = arguments.split_first() else {
            return Formula::Atom(atom.clone(), tracks);
        };
        let next = |track| self.on_tracks(atom, others, [&tracks[..], &[track]].concat());
        match first.as_var() {
            Some(variable) => next(variable),
            None => self.exists(|variable| Lin::var(variable).eq(first).and(|| next(variable))),
        }
    }
}
