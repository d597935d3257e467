//! The value of an expression. Truth values are 0 and 1.

use super::arithmetic::arithmetic;
use super::rules::{Rules, Slots};
use crate::cost::{self, footprint};
use crate::error::{Result, Span, exact, fit, undecided};
use crate::syntax::{Binder, Comparison, Expr, Kind, Op, Question, Range};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// What a cell outside the row or board reads as.
const OUTSIDE: i64 = -1;

#[inline(always)]
fn plain_value(expr: &Expr, slots: &Slots) -> Option<i64> {
    if let Kind::Variable(variable) = &expr.kind {
        return Some(slots[variable.slot]);
    }
    if let Kind::Constant(value) = expr.kind {
        return Some(value);
    }
    None
}

/// The values of a range that are still to come.
pub enum Values {
    Interval(RangeInclusive<i64>),
    List(std::vec::IntoIter<i64>),
}

impl Iterator for Values {
    type Item = i64;

    #[inline(always)]
    fn next(&mut self) -> Option<i64> {
        match self {
            Values::Interval(values) => values.next(),
            Values::List(values) => values.next(),
        }
    }
}

impl Rules<'_> {
    /// `slots` is left as it was found.
    #[inline(always)]
    pub fn value(&self, expr: &Expr, slots: &mut Slots) -> Result<i64> {
        // Most expressions are like `n` or `n - k`, and are not worth a call.
        if let Some(value) = plain_value(expr, slots) {
            return Ok(value);
        }
        if let Kind::Apply(op @ (Op::Add | Op::Subtract), both) = &expr.kind
            && let [left, right] = &both[..]
            && let Some(left) = plain_value(left, slots)
            && let Some(right) = plain_value(right, slots)
        {
            self.budget.spend(cost::OPERATOR)?;
            // With the operator named, the compiler leaves out the code of all the others.
            return if *op == Op::Add {
                arithmetic(Op::Add, left, right, &expr.span)
            } else {
                arithmetic(Op::Subtract, left, right, &expr.span)
            };
        }
        self.compound(expr, slots)
    }

    #[inline]
    pub fn holds(&self, condition: &Expr, slots: &mut Slots) -> Result<bool> {
        Ok(self.value(condition, slots)? != 0)
    }

    #[inline]
    fn compound(&self, expr: &Expr, slots: &mut Slots) -> Result<i64> {
        self.budget.spend(cost::OPERATOR)?;
        match &expr.kind {
            Kind::Constant(value) => Ok(*value),
            Kind::Variable(variable) => Ok(slots[variable.slot]),
            Kind::Call(index, arguments) => self.call(*index, arguments, slots),
            Kind::Apply(op, operands) => self.operate(*op, operands, slots, &expr.span),
            Kind::If(parts) => self.choice(parts, slots),
            Kind::Chain(operands, links) => self.chain(operands, links, slots),
            Kind::In(item, range) => self.is_in(item, range, slots),
            Kind::Bind(binder, _, Some(range), body) => {
                self.over_range(*binder, range, body, slots, expr.span)
            }
            Kind::Bind(_, _, None, _) => {
                undecided(expr.span, "a variable with no range needs automata")
            }
            Kind::Cell(indices) => self.cell(indices, slots),
            Kind::Length => fit(self.cells().len()),
            Kind::Mover => Ok(self.game.layout.mover(self.position)),
            Kind::Copies(_) => undecided(expr.span, "`K x V` is not one number"),
            Kind::Ask(question, arguments) => self.ask(*question, arguments, slots),
            Kind::Positions(binder, body) => self.over_positions(*binder, body, slots, expr.span),
            Kind::AskHere(question) => (self.answer)(*question, self.position),
        }
    }

    #[inline(never)]
    fn operate(&self, op: Op, operands: &[Expr], slots: &mut Slots, span: &Span) -> Result<i64> {
        let left = self.value(&operands[0], slots)?;
        if op == Op::And && left == 0 {
            return Ok(0);
        }
        if (op == Op::Or && left == 1) || (op == Op::Implies && left == 0) {
            return Ok(1);
        }
        if matches!(op, Op::Gcd | Op::Isqrt | Op::Pow) {
            let digits = left.unsigned_abs().max(1).ilog2();
            self.budget.spend(digits as usize)?;
        }
        if matches!(op, Op::Shift | Op::Lowest) {
            return self.of_digits(op, left, span);
        }
        let right = match operands.get(1) {
            Some(right) => self.value(right, slots)?,
            None => 0,
        };
        arithmetic(op, left, right, span)
    }

    #[inline(never)]
    fn of_digits(&self, op: Op, number: i64, span: &Span) -> Result<i64> {
        let numeration = &self.game.numeration;
        self.budget.spend(cost::DIGIT * numeration.length(number))?;
        if op == Op::Lowest {
            return Ok(numeration.lowest(number));
        }
        exact(numeration.shift(number), *span)
    }

    #[inline(never)]
    fn choice(&self, [condition, yes, no]: &[Expr; 3], slots: &mut Slots) -> Result<i64> {
        let branch = if self.holds(condition, slots)? {
            yes
        } else {
            no
        };
        self.value(branch, slots)
    }

    #[inline(never)]
    fn chain(&self, operands: &[Expr], links: &[Comparison], slots: &mut Slots) -> Result<i64> {
        self.budget.spend(links.len())?;
        let mut left = self.value(&operands[0], slots)?;
        for (link, right) in links.iter().zip(&operands[1..]) {
            let right = self.value(right, slots)?;
            if !link.holds(left.cmp(&right)) {
                return Ok(0);
            }
            left = right;
        }
        Ok(1)
    }

    #[inline(never)]
    fn is_in(&self, item: &Expr, range: &Range, slots: &mut Slots) -> Result<i64> {
        let item = self.value(item, slots)?;
        let parts = self.values(range.parts(), slots)?;
        Ok(i64::from(match range {
            Range::Interval(_) => parts[0] <= item && item <= parts[1],
            Range::List(_) => parts.contains(&item),
        }))
    }

    #[inline(never)]
    fn call(&self, index: usize, arguments: &[Expr], slots: &mut Slots) -> Result<i64> {
        let body = self.game.body(index);
        let mut arguments = self.values(arguments, slots)?;
        if !body.loops || body.reads_position {
            return self.value(body, &mut arguments);
        }
        // The value depends on the arguments alone, and may be costly.
        self.budget.spend(cost::RECALL)?;
        let mut call = (index, arguments);
        if let Some(value) = self.remembered.borrow().get(&call) {
            return Ok(*value);
        }
        let before = self.budget.spent();
        let value = self.value(body, &mut call.1)?;
        let was_costly = self.budget.spent() - before > cost::COSTLY_CALL;
        if was_costly && self.remembered.borrow().len() < cost::CALLS_REMEMBERED {
            self.budget.keep(footprint(&call.1))?;
            self.remembered.borrow_mut().insert(call, value);
        }
        Ok(value)
    }

    #[inline(never)]
    fn cell(&self, indices: &[Expr], slots: &mut Slots) -> Result<i64> {
        Ok(self
            .offset(indices, slots)?
            .map_or(OUTSIDE, |offset| self.position[offset]))
    }

    /// Where the cell with these indices is in the position, if it is inside the row or board.
    #[inline]
    pub fn offset(&self, indices: &[Expr], slots: &mut Slots) -> Result<Option<usize>> {
        let first = self.value(&indices[0], slots)?;
        let (row, column) = match indices.get(1) {
            Some(second) => (first, self.value(second, slots)?),
            None => (1, first),
        };
        Ok(self.game.layout.offset(row, column, self.cells().len()))
    }

    #[inline(never)]
    fn over_range(
        &self,
        binder: Binder,
        range: &Range,
        body: &Expr,
        slots: &mut Slots,
        span: Span,
    ) -> Result<i64> {
        let mut sum: i64 = 0;
        for value in self.range(range, slots)? {
            let term = self.with(value, slots, |slots| self.value(body, slots))?;
            match binder {
                Binder::Forall if term == 0 => return Ok(0),
                Binder::Exists if term == 1 => return Ok(1),
                Binder::Forall | Binder::Exists => {}
                Binder::Sum => sum = exact(sum.checked_add(term), span)?,
            }
        }
        Ok(if binder == Binder::Forall { 1 } else { sum })
    }

    #[inline(never)]
    fn over_positions(
        &self,
        binder: Binder,
        body: &Expr,
        slots: &Slots,
        span: Span,
    ) -> Result<i64> {
        let is_every = binder == Binder::Forall;
        // A counterexample to `every`, or an example of `some`.
        let exception = self.first_position(body, !is_every, slots, span)?;
        Ok(i64::from(exception.is_none() == is_every))
    }

    #[inline(never)]
    fn ask(&self, question: Question, arguments: &[Expr], slots: &mut Slots) -> Result<i64> {
        match self.sizes(arguments, slots)? {
            Some(sizes) => (self.answer)(question, &sizes),
            None => Ok(0),
        }
    }

    /// The numbers in a list that may have `K x V`. `None` if a K is negative, which makes no position.
    pub fn sizes(&self, items: &[Expr], slots: &mut Slots) -> Result<Option<Vec<i64>>> {
        self.budget.spend(cost::LIST + items.len())?;
        let mut sizes = Vec::new();
        let mut has_negative_count = false;
        for item in items {
            let Kind::Copies(both) = &item.kind else {
                sizes.push(self.value(item, slots)?);
                continue;
            };
            let count = self.value(&both[0], slots)?;
            let value = self.value(&both[1], slots)?;
            has_negative_count |= count < 0;
            let count = fit(count.max(0))?;
            let length = sizes.len().saturating_add(count);
            self.budget.allow_sizes(length)?;
            self.budget.spend(count)?;
            sizes.resize(length, value);
        }
        Ok((!has_negative_count).then_some(sizes))
    }

    #[inline]
    fn values(&self, exprs: &[Expr], slots: &mut Slots) -> Result<Vec<i64>> {
        self.budget.spend(cost::LIST + exprs.len())?;
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr, slots)?);
        }
        Ok(values)
    }

    /// The distinct values of a range, in order.
    #[inline]
    pub fn range(&self, range: &Range, slots: &mut Slots) -> Result<Values> {
        match range {
            Range::Interval(ends) => {
                self.budget.spend(cost::OPERATOR)?;
                let low = self.value(&ends[0], slots)?;
                Ok(Values::Interval(low..=self.value(&ends[1], slots)?))
            }
            Range::List(items) => {
                let mut listed = self.values(items, slots)?;
                if !listed.is_sorted_by(|a, b| a < b) {
                    self.budget.spend(cost::DISTINCT_ENTRY * listed.len())?;
                    let mut seen = BTreeSet::new();
                    listed.retain(|value| seen.insert(*value));
                }
                Ok(Values::List(listed.into_iter()))
            }
        }
    }

    /// Runs `body` with one more variable in scope.
    #[inline(always)]
    pub fn with<T>(
        &self,
        value: i64,
        slots: &mut Slots,
        body: impl FnOnce(&mut Slots) -> Result<T>,
    ) -> Result<T> {
        self.budget.spend(cost::BINDING)?;
        slots.push(value);
        let result = body(slots);
        slots.pop();
        result
    }
}
