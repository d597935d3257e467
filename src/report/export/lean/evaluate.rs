//! Evaluates expressions in the order of `library/Evaluate.lean`, to learn what Lean will ask of the evidence.

use super::expr::{Expr, Link, Range};
use winproof_verify::Span;
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::Op;

/// Why a value was not found.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stuck {
    /// The evidence does not say, or a variable has no range.
    Unknown,
    Overflow,
    Work,
}

pub type Answer<T> = Result<T, Stuck>;

/// What the evidence knows.
pub trait Oracle {
    fn verdict(&mut self, _wins: bool, _sizes: &[i64]) -> Answer<bool> {
        Err(Stuck::Unknown)
    }

    fn nim(&mut self, _heap: i64) -> Answer<i64> {
        Err(Stuck::Unknown)
    }
}

/// Knows nothing, which is enough for the rules.
pub struct Silent;

impl Oracle for Silent {}

pub struct Evaluator<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub globals: &'a [i64],
    /// The innermost variable is last.
    pub variables: Vec<i64>,
    pub steps_left: &'a mut u64,
}

/// The kernel's cost of one question to the evidence, or of following one hint, in steps.
pub const LOOKUP_STEPS: u64 = 10;
/// The kernel keeps every step in memory, so a long check is cut into pieces of this many.
pub const PIECE: u64 = 10_000;
/// The most steps in a check that cannot be cut.
pub const MAX_PIECE: u64 = 300_000;
/// The most steps for all rows of the strategy, for a table, or for a claim.
pub const MAX_STEPS: u64 = 20_000_000;

pub fn spend(steps_left: &mut u64, steps: u64) -> Answer<()> {
    *steps_left = steps_left.checked_sub(steps).ok_or(Stuck::Work)?;
    Ok(())
}

impl Evaluator<'_> {
    pub fn holds(&mut self, condition: &Expr) -> Answer<bool> {
        Ok(self.value(condition)? != 0)
    }

    pub fn values(&mut self, items: &[Expr]) -> Answer<Vec<i64>> {
        items.iter().map(|item| self.value(item)).collect()
    }

    /// A truth value counts as 0 or 1.
    pub fn value(&mut self, expr: &Expr) -> Answer<i64> {
        spend(self.steps_left, 1)?;
        Ok(match expr {
            Expr::Num(value) => *value,
            Expr::Truth(value) => i64::from(*value),
            Expr::Var(index) => *self
                .variables
                .iter()
                .rev()
                .nth(*index)
                .ok_or(Stuck::Unknown)?,
            Expr::Global(index) => *self.globals.get(*index).ok_or(Stuck::Unknown)?,
            Expr::Function(function, a) => apply(*function, self.value(a)?, 0)?,
            Expr::Op(op, a, b) => apply(*op, self.value(a)?, self.value(b)?)?,
            Expr::Nim(heap) => {
                let heap = self.value(heap)?;
                spend(self.steps_left, LOOKUP_STEPS)?;
                self.oracle.nim(heap)?
            }
            Expr::Verdict(wins, sizes) => {
                let sizes = self.values(sizes)?;
                spend(self.steps_left, LOOKUP_STEPS)?;
                self.oracle.verdict(*wins, &sizes)?.into()
            }
            Expr::Sum(range, body) => self.members(range)?.try_fold(0_i64, |sum, x| {
                sum.checked_add(self.with(x, body)?).ok_or(Stuck::Overflow)
            })?,
            Expr::Cmp(cmp, a, b) => cmp.test(self.value(a)?, self.value(b)?).into(),
            Expr::Mem(a, range) => {
                let a = self.value(a)?;
                self.members(range)?.any(|member| member == a).into()
            }
            Expr::Not(a) => (!self.holds(a)?).into(),
            Expr::Link(link, a, b) => i64::from(match (link, self.holds(a)?) {
                (Link::And, false) => false,
                (Link::Or, true) | (Link::Implies, false) => true,
                (_, a) => link.test(a, self.holds(b)?),
            }),
            Expr::Bounded(all, range, body) => {
                for member in self.members(range)? {
                    if (self.with(member, body)? != 0) != *all {
                        return Ok((!all).into());
                    }
                }
                (*all).into()
            }
            Expr::Unbounded(..) => return Err(Stuck::Unknown),
            Expr::If(condition, a, b) => {
                let branch = if self.holds(condition)? { a } else { b };
                self.value(branch)?
            }
            Expr::Const(value, _) => *value,
        })
    }

    pub fn with(&mut self, variable: i64, body: &Expr) -> Answer<i64> {
        self.variables.push(variable);
        let value = self.value(body);
        self.variables.pop();
        value
    }

    pub fn members(&mut self, range: &Range) -> Answer<Box<dyn Iterator<Item = i64>>> {
        Ok(match range {
            Range::Interval(lo, hi) => Box::new(self.value(lo)?..=self.value(hi)?),
            Range::Listed(items) => Box::new(self.values(items)?.into_iter()),
            Range::Distinct(items) => {
                let mut seen = rustc_hash::FxHashSet::default();
                Box::new(
                    self.values(items)?
                        .into_iter()
                        .filter(move |item| seen.insert(*item)),
                )
            }
        })
    }
}

fn apply(op: Op, x: i64, y: i64) -> Answer<i64> {
    // The kernel refuses huge exponents, even of 1.
    let exponent_fits = op != Op::Pow || y < 1 << 20;
    arithmetic(op, x, y, &Span::default())
        .ok()
        .filter(|_| exponent_fits)
        .ok_or(Stuck::Overflow)
}
