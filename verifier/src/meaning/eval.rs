//! The value of an expression. Truth values are 0 and 1.

use super::rules::{Rules, Slots};
use crate::error::{Result, Span, exact, require, undecided};
use crate::syntax::*;
use std::collections::BTreeSet;

impl Rules<'_> {
    /// `slots` is left as it was found.
    #[inline]
    pub fn value(&self, expr: &Expr, slots: &mut Slots) -> Result<i64> {
        match &expr.kind {
            Kind::Constant(value) => Ok(*value),
            Kind::Variable(variable) => Ok(slots[variable.slot]),
            _ => self.compound(expr, slots),
        }
    }

    pub fn holds(&self, condition: &Expr, slots: &mut Slots) -> Result<bool> {
        Ok(self.value(condition, slots)? != 0)
    }

    fn compound(&self, expr: &Expr, slots: &mut Slots) -> Result<i64> {
        self.budget.spend(3)?;
        match &expr.kind {
            Kind::Constant(_) | Kind::Variable(_) => self.value(expr, slots),
            Kind::Call(index, arguments) => self.value(
                &self.game.definitions[*index].body,
                &mut self.values(arguments, slots)?,
            ),
            Kind::Ask(question, arguments) => {
                (self.answer)(*question, &self.values(arguments, slots)?)
            }
            Kind::Apply(op, operands) => match (op, self.value(&operands[0], slots)?) {
                (Op::And, 0) => Ok(0),
                (Op::Or, 1) | (Op::Implies, 0) => Ok(1),
                (_, left) => {
                    if matches!(op, Op::Gcd | Op::Isqrt | Op::Pow) {
                        self.budget
                            .spend(left.unsigned_abs().max(1).ilog2() as usize)?;
                    }
                    let right = operands
                        .get(1)
                        .map_or(Ok(0), |right| self.value(right, slots))?;
                    arithmetic(*op, left, right, &expr.span)
                }
            },
            Kind::If(parts) => self.value(
                &parts[if self.holds(&parts[0], slots)? { 1 } else { 2 }],
                slots,
            ),
            Kind::Chain(operands, comparisons) => {
                self.budget.spend(comparisons.len())?;
                let mut left = self.value(&operands[0], slots)?;
                for (comparison, right) in comparisons.iter().zip(&operands[1..]) {
                    let right = self.value(right, slots)?;
                    if !comparison.holds(left.cmp(&right)) {
                        return Ok(0);
                    }
                    left = right;
                }
                Ok(1)
            }
            Kind::In(item, range) => {
                let (item, parts) = (self.value(item, slots)?, self.values(range.parts(), slots)?);
                let is_list = matches!(range, Range::List(_));
                Ok(i64::from(if is_list {
                    parts.contains(&item)
                } else {
                    parts[0] <= item && item <= parts[1]
                }))
            }
            Kind::Bind(_, _, None, _) => {
                undecided(expr.span, "a variable with no range needs automata")
            }
            Kind::Bind(binder, _, Some(range), body) => {
                let mut result = i64::from(*binder == Binder::Forall);
                for value in self.range(range, slots)? {
                    match (
                        binder,
                        self.with(value, slots, |slots| self.value(body, slots))?,
                    ) {
                        (Binder::Sum, term) => result = exact(result.checked_add(term), expr.span)?,
                        (_, truth) if truth != result => return Ok(truth),
                        _ => {}
                    }
                }
                Ok(result)
            }
        }
    }

    fn values(&self, exprs: &[Expr], slots: &mut Slots) -> Result<Vec<i64>> {
        self.budget.spend(8 + exprs.len())?;
        exprs.iter().map(|expr| self.value(expr, slots)).collect()
    }

    /// The distinct values of a range, in order.
    pub fn range(
        &self,
        range: &Range,
        slots: &mut Slots,
    ) -> Result<impl Iterator<Item = i64> + use<>> {
        let (mut listed, mut seen) = (self.values(range.parts(), slots)?, BTreeSet::new());
        let interval = matches!(range, Range::Interval(_)).then(|| listed[0]..=listed[1]);
        listed.retain(|value| interval.is_none() && seen.insert(*value));
        self.budget.spend(8 * listed.len())?;
        Ok(interval.into_iter().flatten().chain(listed))
    }

    /// Runs `body` with one more variable in scope.
    #[inline]
    pub fn with<T>(
        &self,
        value: i64,
        slots: &mut Slots,
        body: impl FnOnce(&mut Slots) -> Result<T>,
    ) -> Result<T> {
        self.budget.spend(2)?;
        slots.push(value);
        let result = body(slots);
        slots.pop();
        result
    }
}

/// Applies an operator. One that has a single operand ignores `b`.
#[inline]
pub fn arithmetic(op: Op, a: i64, b: i64, span: &Span) -> Result<i64> {
    require!(
        b >= 1 || !matches!(op, Op::Divide | Op::Remainder),
        *span,
        "the divisor is {b}, but must be 1 or more"
    );
    require!(
        b >= 0 || op != Op::Pow,
        *span,
        "the exponent is {b}, but must be 0 or more"
    );
    let (natural_a, natural_b) = (a.max(0), b.max(0));
    let value = match op {
        Op::Iff => Some(i64::from(a == b)),
        Op::Implies => Some(i64::from(a <= b)),
        Op::Not => Some(1 - a),
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Divide => Some(a.div_euclid(b)),
        Op::Remainder => Some(a.rem_euclid(b)),
        Op::Negate => a.checked_neg(),
        Op::Abs => a.checked_abs(),
        Op::Min | Op::And => Some(a.min(b)),
        Op::Max | Op::Or => Some(a.max(b)),
        Op::Xor => Some(natural_a ^ natural_b),
        Op::BitAnd => Some(natural_a & natural_b),
        Op::BitOr => Some(natural_a | natural_b),
        Op::Gcd => i64::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
        // Past 64, only the powers of 0, 1 and -1 fit, and they depend on the exponent's parity alone.
        Op::Pow => u32::try_from(b.min(64 + b % 2))
            .ok()
            .and_then(|exponent| a.checked_pow(exponent)),
        Op::Isqrt => Some(natural_a.isqrt()),
        Op::Lowbit => Some(natural_a & -natural_a),
        Op::Highbit => Some(natural_a.checked_ilog2().map_or(0, |place| 1 << place)),
    };
    exact(value, *span)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
