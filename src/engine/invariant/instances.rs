//! The first few dozen positions that a claim speaks of, with what it says of each.

use std::cell::RefCell;
use winproof_verify::meaning::{Position, Rules, Slots};
use winproof_verify::syntax::{Binder, Expr, Kind, Op, Question};
use winproof_verify::{Error, Known, Result, Winner};

/// With one variable, two, and more: how many values that say something are taken, and how many are tried.
const TAKEN: [(usize, usize); 3] = [(36, 5000), (20, 60), (8, 20)];
/// An instance that takes more suppositions than this to understand is passed over.
const MOST_SUPPOSITIONS: usize = 250;

type Said = Vec<(Position, Known)>;

pub fn instances(rules: &Rules, claim: &Expr) -> Result<Said> {
    match collect(rules, claim, &mut Vec::new()) {
        // The verifier will meet the same fault, and say so.
        Err(error) if !matches!(*error, Error::Limit { .. }) => Ok(Vec::new()),
        outcome => outcome,
    }
}

fn collect(rules: &Rules, expr: &Expr, slots: &mut Slots) -> Result<Said> {
    match &expr.kind {
        _ if !expr.asks() => Ok(Vec::new()),
        Kind::Apply(Op::And, both) => {
            let first = collect(rules, &both[0], slots)?;
            Ok([first, collect(rules, &both[1], slots)?].concat())
        }
        Kind::Apply(Op::Implies, both) if !both[0].asks() && !both[0].is_unbounded() => {
            match rules.holds(&both[0], slots)? {
                true => collect(rules, &both[1], slots),
                false => Ok(Vec::new()),
            }
        }
        Kind::Bind(Binder::Forall, _, range, body) => {
            let mut variables = slots.len();
            expr.contains(|kind| {
                variables += usize::from(matches!(kind, Kind::Bind(Binder::Forall, ..)));
                false
            });
            let (mut wanted, tried) = TAKEN[variables.min(TAKEN.len()) - 1];
            let values: Box<dyn Iterator<Item = i64>> = match range {
                Some(range) => Box::new(rules.range(range, slots)?),
                None => Box::new(0..),
            };
            let mut said = Vec::new();
            for value in values.take(tried) {
                let more = rules.with(value, slots, |slots| collect(rules, body, slots))?;
                wanted -= usize::from(!more.is_empty());
                said.extend(more);
                if wanted == 0 {
                    break;
                }
            }
            Ok(said)
        }
        _ if expr.is_unbounded() || expr.contains(|kind| matches!(kind, Kind::Positions(..))) => {
            Ok(Vec::new())
        }
        _ => by_supposing(rules, expr, slots),
    }
}

/// Supposes every result for each position that is asked about, and sees which results can make the condition true.
fn by_supposing(rules: &Rules, condition: &Expr, slots: &mut Slots) -> Result<Said> {
    // The positions in the order in which they are asked about, each with the index of its result.
    let supposed = RefCell::new(Vec::<(Position, usize)>::new());
    let answer = |question: Question, sizes: &[i64]| {
        let mut position = sizes.to_vec();
        if !rules.normalise(&mut position)? {
            return Ok(0);
        }
        let mut supposed = supposed.borrow_mut();
        let known = supposed.iter().find(|(earlier, _)| *earlier == position);
        let result = known.map(|(_, result)| *result).unwrap_or_else(|| {
            supposed.push((position, 0));
            0
        });
        Ok(i64::from(question.winner() == Some(Winner::ALL[result])))
    };
    let mut satisfying = Vec::new();
    for _ in 0..MOST_SUPPOSITIONS {
        if rules.answering(&answer).holds(condition, slots)? {
            satisfying.push(supposed.borrow().clone());
        }
        let mut supposed = supposed.borrow_mut();
        while supposed
            .pop_if(|(_, result)| *result == Winner::ALL.len() - 1)
            .is_some()
        {}
        match supposed.last_mut() {
            Some((_, result)) => *result += 1,
            None => return Ok(ruled_out(&satisfying)),
        }
    }
    Ok(Vec::new())
}

/// What all the suppositions agree on.
fn ruled_out(satisfying: &[Vec<(Position, usize)>]) -> Said {
    let mut said = Vec::new();
    for (position, _) in satisfying.first().into_iter().flatten() {
        let is_ruled_out = |winner: Winner| {
            let differs = |(other, result): &(Position, usize)| {
                other == position && Winner::ALL[*result] != winner
            };
            satisfying.iter().all(|all| all.iter().any(differs))
        };
        let known = Known {
            not_winning: is_ruled_out(Winner::First),
            not_losing: is_ruled_out(Winner::Second),
            not_drawn: is_ruled_out(Winner::Draw),
        };
        if known != Known::default() {
            said.push((position.clone(), known));
        }
    }
    said
}
