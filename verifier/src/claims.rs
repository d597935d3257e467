//! Decides claims against checked evidence.

use crate::error::{Error, Result};
use crate::evidence::Facts;
use crate::meaning::Rules;
use crate::syntax::{Binder, Claim, Expr, Kind};

pub fn check(rules: &Rules, facts: &Facts, claim: &Claim) -> Result<()> {
    let answer = |question, arguments: &[i64]| facts.answer(rules, question, arguments);
    let counterexample = match claim.condition.is_unbounded() {
        #[cfg(feature = "automata")]
        true => crate::automata::smallest_failure(rules, facts, &claim.condition)?,
        _ => first_failure(
            &Rules {
                answer: &answer,
                ..*rules
            },
            &claim.condition,
            &mut Vec::new(),
        )?,
    };
    counterexample.map_or(Ok(()), |values| {
        Err(Box::new(Error::FalseClaim {
            name: claim.name.clone(),
            values,
        }))
    })
}

/// If a condition is false, the first values of its leading `forall` variables with ranges that make it so.
pub fn first_failure(
    rules: &Rules,
    condition: &Expr,
    slots: &mut Vec<i64>,
) -> Result<Option<Vec<(String, i64)>>> {
    let Kind::Bind(Binder::Forall, variable, Some(range), body) = &condition.kind else {
        return Ok((!rules.holds(condition, slots)?).then(Vec::new));
    };
    for value in rules.range(range, slots)? {
        if let Some(inner) = rules.with(value, slots, |slots| first_failure(rules, body, slots))? {
            return Ok(Some([vec![(variable.name.clone(), value)], inner].concat()));
        }
    }
    Ok(None)
}
