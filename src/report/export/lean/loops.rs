//! Proves a bounded claim by evaluation, cutting its outer loop into pieces with `library/Loops.lean`.

use super::data::{below, table};
use super::evaluate::{Answer, Evaluator, MAX_PIECE, Oracle, PIECE, Stuck};
use super::expr::{Expr, Link, Range, integer};

pub fn prove(claim: &Expr, oracle: &mut dyn Oracle, mut steps_left: u64) -> Answer<String> {
    proof(
        claim,
        &mut Evaluator {
            oracle,
            globals: &[],
            variables: Vec::new(),
            steps_left: &mut steps_left,
        },
    )
}

fn proof(claim: &Expr, evaluator: &mut Evaluator) -> Answer<String> {
    if let Some(proof) = in_pieces(claim, evaluator)? {
        return Ok(proof);
    }
    holds(piece(evaluator, |evaluator| evaluator.value(claim))?.0)?;
    Ok(format!("byEvaluation sound {claim} by_kernel"))
}

/// `None` if the claim has no loop at the top.
fn in_pieces(claim: &Expr, evaluator: &mut Evaluator) -> Answer<Option<String>> {
    let (range, body, comparison) = match claim {
        Expr::Link(Link::And, a, b) => {
            return Ok(Some(format!(
                "And.intro ({}) ({})",
                proof(a, evaluator)?,
                proof(b, evaluator)?
            )));
        }
        Expr::Positions(all, body) => return over_positions(*all, body, evaluator).map(Some),
        Expr::Bounded(true, range, body) => (range, body, None),
        Expr::Cmp(cmp, a, b) => match (&**a, &**b) {
            (Expr::Sum(range, body), _) => (range, body, Some((*cmp, false, b))),
            (_, Expr::Sum(range, body)) => (range, body, Some((*cmp, true, a))),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    let Range::Interval(lo, _) = &**range else {
        return Ok(None);
    };
    let lo = integer(evaluator.value(lo)?.into());
    let (mut total, mut totals, mut costs) = (0_i64, vec![0], Vec::new());
    for x in evaluator.members(range)? {
        let (value, cost) = piece(evaluator, |evaluator| evaluator.with(x, body))?;
        total = total.checked_add(value).ok_or(Stuck::Overflow)?;
        totals.push(total);
        costs.push(cost + 2);
    }
    let count = costs.len();
    let each = format!(
        "{range} {body} {lo} {count} by_kernel {}",
        below(costs, PIECE)
    );
    let Some((cmp, left, other)) = comparison else {
        holds((total as usize == count).into())?;
        return Ok(Some(format!("byEach sound {each}")));
    };
    let value = piece(evaluator, |evaluator| evaluator.value(other))?.0;
    holds(
        if left {
            cmp.test(value, total)
        } else {
            cmp.test(total, value)
        }
        .into(),
    )?;
    let least = totals.iter().copied().min().unwrap_or(0);
    let totals = table(totals.iter().map(|total| total.abs_diff(least)));
    Ok(Some(format!(
        "bySum sound {cmp} {left} {other} {totals} {each}"
    )))
}

fn over_positions(all: bool, body: &Expr, evaluator: &mut Evaluator) -> Answer<String> {
    let count = evaluator.oracle.listed()?;
    let mut costs = Vec::new();
    for number in 0..count {
        let (is_exception, cost) = piece(evaluator, |evaluator| {
            Ok((evaluator.in_position(number, body)? == Some(!all)).into())
        })?;
        if is_exception != 0 {
            holds((!all).into())?;
            return Ok(format!("bySomePosition sound {body} {number} by_kernel"));
        }
        costs.push(cost);
    }
    holds(all.into())?;
    Ok(format!(
        "byEveryPosition sound {body} {count} by_kernel {}",
        below(costs, PIECE)
    ))
}

/// A value that the kernel finds in one go, and the steps that it takes.
fn piece(
    evaluator: &mut Evaluator,
    value: impl FnOnce(&mut Evaluator) -> Answer<i64>,
) -> Answer<(i64, u64)> {
    let (before, allowed) = (*evaluator.steps_left, MAX_PIECE.min(*evaluator.steps_left));
    *evaluator.steps_left = allowed;
    let value = value(evaluator)?;
    let cost = allowed - *evaluator.steps_left;
    *evaluator.steps_left = before - cost;
    Ok((value, cost))
}

fn holds(truth: i64) -> Answer<()> {
    if truth == 0 {
        Err(Stuck::Unknown)
    } else {
        Ok(())
    }
}
