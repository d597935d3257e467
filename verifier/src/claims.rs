//! Decides claims against checked evidence.

use crate::error::{Error, Result};
use crate::evidence::Facts;
use crate::meaning::{Position, Rules, Slots};
use crate::syntax::{Binder, Claim, Expr, Kind};

/// Where a claim fails.
#[derive(Default)]
pub struct Counterexample {
    /// The values of its leading `forall` variables.
    pub values: Vec<(String, i64)>,
    /// The position, if those are followed by `in every position`.
    pub position: Option<Position>,
}

impl Counterexample {
    pub fn refuting(self, claim: &Claim, rules: &Rules) -> Box<Error> {
        let name = claim.name.clone();
        let values = self.values;
        Box::new(match self.position {
            None => Error::FalseClaim { name, values },
            Some(position) => Error::FalseInPosition {
                name,
                values,
                position: rules.spell(&position),
            },
        })
    }
}

pub fn check(rules: &Rules, facts: &Facts, claim: &Claim) -> Result<()> {
    let counterexample = if rules.is_endless(&claim.condition) {
        smallest_failure(rules, facts, &claim.condition)?
    } else {
        let answer = |question, arguments: &[i64]| facts.answer(rules, question, arguments);
        first_failure(&rules.answering(&answer), &claim.condition, &mut Vec::new())?
    };
    match counterexample {
        Some(counterexample) => Err(counterexample.refuting(claim, rules)),
        None => Ok(()),
    }
}

/// The value of an `ask` line.
pub fn answer(rules: &Rules, facts: &Facts, ask: &Claim) -> Result<i64> {
    let answer = |question, arguments: &[i64]| facts.answer(rules, question, arguments);
    rules
        .answering(&answer)
        .value(&ask.condition, &mut Vec::new())
}

/// If a condition is false, the first case that makes it so.
pub fn first_failure(
    rules: &Rules,
    condition: &Expr,
    slots: &mut Slots,
) -> Result<Option<Counterexample>> {
    if let Kind::Positions(Binder::Forall, body) = &condition.kind {
        let position = rules.first_position(body, false, slots, condition.span)?;
        return Ok(position.is_some().then(|| Counterexample {
            values: Vec::new(),
            position,
        }));
    }
    let Kind::Bind(Binder::Forall, variable, Some(range), body) = &condition.kind else {
        let holds = rules.holds(condition, slots)?;
        return Ok((!holds).then(Counterexample::default));
    };
    for value in rules.range(range, slots)? {
        if let Some(mut failure) =
            rules.with(value, slots, |slots| first_failure(rules, body, slots))?
        {
            failure.values.insert(0, (variable.name.clone(), value));
            return Ok(Some(failure));
        }
    }
    Ok(None)
}

/// If a condition about all sizes is false, the least case that makes it so.
#[cfg(feature = "automata")]
fn smallest_failure(
    rules: &Rules,
    facts: &Facts,
    mut condition: &Expr,
) -> Result<Option<Counterexample>> {
    use crate::automata::{Logic, Term};

    let evidence = if condition.asks() {
        facts.all_sizes(rules)?.or_else(|| facts.few_heaps())
    } else {
        None
    };
    let logic = match &evidence {
        Some(evidence) => Logic::knowing(rules, evidence),
        None => Logic::new(rules, crate::Digits::Lsd),
    };
    let mut names = Vec::new();
    let mut tracks = Vec::new();
    while let Kind::Bind(Binder::Forall, variable, None, body) = &condition.kind {
        names.push(variable.name.clone());
        tracks.push(logic.variable());
        condition = body;
    }
    let scope = Term::variables(&tracks);
    let failures = if let Kind::Positions(Binder::Forall, body) = &condition.kind {
        let (position, failures) = logic.positions_where(body, false, &scope, condition.span)?;
        tracks.extend(position);
        failures
    } else {
        logic.condition(condition, &scope)?.not()
    };
    let Some(mut values) = logic.smallest(&failures, &tracks)? else {
        return Ok(None);
    };
    let mut position = values.split_off(names.len());
    let has_position = rules.game.layout.normalise(&mut position) && !position.is_empty();
    let values = names.into_iter().zip(values).collect();
    Ok(Some(Counterexample {
        values,
        position: has_position.then_some(position),
    }))
}

#[cfg(not(feature = "automata"))]
fn smallest_failure(_: &Rules, _: &Facts, condition: &Expr) -> Result<Option<Counterexample>> {
    crate::undecided(condition.span, "a claim about all sizes needs automata")
}
