//! What all-size evidence must satisfy: twins of the formulas in `LosingSet.lean`, `NimValues.lean` and `Periods.lean`.

use super::expr::{Expr, Link, Rules, Shape};
use super::formula::{Builder, Formula, Lin, Rest, at_least};
use super::lower::{Hooks, Lowering, pushed};

fn lowering<'a>(builder: &'a Builder, position: &'a [Lin]) -> Lowering<'a> {
    Lowering {
        builder,
        hooks: Hooks::Blind,
        position,
    }
}

pub fn lawful(rules: &Rules, size: usize, measure: &[Expr]) -> Formula {
    let builder = &Builder::default();
    let broken = |p: &[Lin]| {
        let at = lowering(builder, p);
        let state = if rules.shape.ordered() { p } else { &[] };
        let lines = |lines: &[Expr]| Formula::any(lines, |line| at.condition(line, state));
        let (won, lost) = (lines(&rules.won), lines(&rules.lost));
        let may_stop = || {
            Formula::Const(rules.misere).link(Link::Implies, || {
                option(rules, at, &|_| Formula::Const(true))
            })
        };
        let loses = || {
            lost.clone()
                .or(|| option(rules, at, &|q| at.given(q)).not().and(may_stop))
        };
        let stalls = |q: &[Lin]| {
            at.is_position(&rules.shape, q)
                .and(|| falls(builder, q, p, measure))
                .not()
        };
        let progress = || {
            won.clone()
                .or(|| lost.clone())
                .or(|| option(rules, at, &stalls).not())
        };
        at.is_position(&rules.shape, p).and(|| {
            at.given(p)
                .link(Link::Iff, || won.clone().not().and(loses))
                .and(progress)
                .not()
        })
    };
    some_list(builder, size, &broken).not()
}

fn some_list(builder: &Builder, length: usize, body: Rest<[Lin]>) -> Formula {
    if length == 0 {
        return body(&[]);
    }
    builder.some(true, &|x| {
        some_list(builder, length - 1, &|others| body(&pushed(x, others)))
    })
}

fn option(rules: &Rules, at: Lowering, body: Rest<[Lin]>) -> Formula {
    Formula::any(&rules.moves, |rule| {
        let choices = if rules.shape.ordered() {
            vec![(at.position.to_vec(), Vec::new())]
        } else {
            picks(rule.pattern, at.position)
        };
        Formula::any(&choices, |(old, rest)| {
            at.result(rule, 0, old, &|new| {
                let allowed = match &rules.shape {
                    Shape::Fixed { least, .. } => at_least(*least, new),
                    shape => at.is_position(shape, new),
                };
                allowed.and(|| body(&[new, rest].concat()))
            })
        })
    })
}

fn picks(count: usize, heaps: &[Lin]) -> Vec<(Vec<Lin>, Vec<Lin>)> {
    if count == 0 {
        return vec![(Vec::new(), heaps.to_vec())];
    }
    let taking = |at: usize| {
        let others = picks(count - 1, &[&heaps[..at], &heaps[at + 1..]].concat());
        others
            .into_iter()
            .map(move |(old, rest)| (pushed(&heaps[at], &old), rest))
    };
    (0..heaps.len()).flat_map(taking).collect()
}

fn falls(builder: &Builder, q: &[Lin], p: &[Lin], measure: &[Expr]) -> Formula {
    let Some((first, others)) = measure.split_first() else {
        return Formula::Const(false);
    };
    let value =
        |position: &[Lin], rest: Rest<Lin>| lowering(builder, position).term(first, position, rest);
    value(q, &|a| a.natural().and(|| value(p, &|b| a.lt(b))))
        .or(|| falls(builder, q, p, others).and(|| value(q, &|a| value(p, &|b| a.eq(b)))))
}

pub fn is_function() -> Formula {
    let builder = &Builder::default();
    let pair = |n: &Lin, v: &Lin| lowering(builder, &[]).given(&[n.clone(), v.clone()]);
    let only = |n: &Lin, v: &Lin| {
        builder
            .some(true, &|u| pair(n, u).and(|| u.eq(v).not()))
            .not()
    };
    builder
        .some(true, &|n| {
            builder.some(true, &|v| pair(n, v).and(|| only(n, v))).not()
        })
        .not()
}

/// Some move from the heap leaves heaps that satisfy the body.
fn leaves(rules: &Rules, at: Lowering, heap: &Lin, body: Rest<[Lin]>) -> Formula {
    let scope = [heap.clone()];
    Formula::any(&rules.moves, |rule| {
        at.result(rule, 0, &scope, &|new| at_least(0, new).and(|| body(new)))
    })
}

pub fn is_mex(rules: &Rules) -> Formula {
    let builder = &Builder::default();
    let at = lowering(builder, &[]);
    let leaves = |n: &Lin, body: Rest<[Lin]>| leaves(rules, at, n, body);
    let wrong = |n: &Lin, u: &Lin| {
        let reached = || leaves(n, &|new| at.nim_sum(new, &|value| u.eq(value)));
        at.nim(n, &|value| u.le(value))
            .and(|| at.nim(n, &|value| u.eq(value)).link(Link::Iff, reached))
    };
    let broken = |n: &Lin| {
        leaves(n, &|new| Formula::any(new, |heap| n.le(heap)))
            .or(|| builder.some_from(&Lin::num(0), &|u| wrong(n, u)))
    };
    at.given(&[Lin::num(0), Lin::num(0)])
        .and(|| builder.some_from(&Lin::num(1), &broken).not())
}

pub fn repeats(start: i64, period: i64) -> Formula {
    lowering(&Builder::default(), &[]).repeats(&Lin::num(start), &Lin::num(period))
}

fn alike(at: Lowering, a: &[Lin], b: &[Lin]) -> Formula {
    let empty = Lin::num(0);
    let Some((heap, others)) = a.split_first() else {
        return Formula::any(b, |heap| at.same_value(&empty, heap).not()).not();
    };
    let (partner, rest) = b.split_first().unwrap_or((&empty, &[]));
    at.same_value(heap, partner).and(|| alike(at, others, rest))
}

pub fn recurs(rules: &Rules, first: i64, period: i64) -> Formula {
    let builder = &Builder::default();
    let at = lowering(builder, &[]);
    let mimics = |a: &Lin, b: &Lin| {
        let is_unmatched = |new: &[Lin]| leaves(rules, at, b, &|other| alike(at, new, other)).not();
        leaves(rules, at, a, &is_unmatched).not()
    };
    let broken = |n: &Lin| {
        let later = n.plus(1, &Lin::num(period));
        let grows = leaves(rules, at, &later, &|new| {
            Formula::any(new, |heap| later.le(heap))
        });
        grows
            .not()
            .and(|| mimics(n, &later).and(|| mimics(&later, n)))
            .not()
    };
    builder.some_from(&Lin::num(first), &broken).not()
}
