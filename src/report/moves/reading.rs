//! What the text of a `move` line shows about its results.

use winproof_verify::syntax::{Expr, Kind, Move, Op, Range};

pub fn slot_of(expr: &Expr) -> Option<usize> {
    match &expr.kind {
        Kind::Variable(variable) => Some(variable.slot),
        _ => None,
    }
}

pub fn mentions(expr: &Expr, slot: usize) -> bool {
    expr.contains(|kind| matches!(kind, Kind::Variable(variable) if variable.slot == slot))
}

/// The operands, if the expression applies this operator to two.
pub fn operands(expr: &Expr, wanted: Op) -> Option<(&Expr, &Expr)> {
    match &expr.kind {
        Kind::Apply(op, both) if *op == wanted && both.len() == 2 => Some((&both[0], &both[1])),
        _ => None,
    }
}

/// The variables after `for` that an expression reads.
pub fn choices_in<'a>(rule: &'a Move, expr: &'a Expr) -> impl Iterator<Item = (usize, &'a Range)> {
    let all = rule.ranges.iter();
    all.map(|(variable, range)| (variable.slot, range))
        .filter(|(slot, _)| mentions(expr, *slot))
}

/// Whether a result is made from a slot: directly, or as a choice whose range reads it.
pub fn comes_from(rule: &Move, result: &Expr, slot: usize) -> bool {
    let bounded_by_it = |range: &Range| range.parts().iter().any(|end| mentions(end, slot));
    mentions(result, slot) || choices_in(rule, result).any(|(_, range)| bounded_by_it(range))
}

/// Whether the expression has a form that shrinks the slot: `n - k`, `n / 2`, `min(n, x)`.
pub fn lowers(expr: &Expr, slot: usize) -> bool {
    let is_from = |part: &Expr| slot_of(part) == Some(slot) || lowers(part, slot);
    let taken = operands(expr, Op::Subtract).or_else(|| operands(expr, Op::Divide));
    taken.is_some_and(|(left, _)| is_from(left))
        || operands(expr, Op::Min).is_some_and(|(left, right)| is_from(left) || is_from(right))
}

/// A name from the rules, as words.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// For a move that writes every cell, the indices of the cell that stands for it: one that its guard reads, and that
/// its variables name.
pub fn anchor(rule: &Move) -> Option<&[Expr]> {
    let choices: Vec<usize> = rule.ranges.iter().map(|(choice, _)| choice.slot).collect();
    let is_named = |indices: &[Expr]| {
        let slots: Option<Vec<usize>> = indices.iter().map(slot_of).collect();
        slots.is_some_and(|slots| {
            slots.len() == choices.len() && choices.iter().all(|choice| slots.contains(choice))
        })
    };
    let guard = rule.guard.as_ref()?;
    let found = guard.find(&mut |kind| matches!(kind, Kind::Cell(indices) if is_named(indices)))?;
    match &found.kind {
        Kind::Cell(indices) => Some(indices),
        _ => None,
    }
}
