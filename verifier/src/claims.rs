//! Decides claims against checked evidence.

use crate::error::{Error, Result};
use crate::evidence::Facts;
use crate::meaning::{Position, Rules, Slots};
use crate::syntax::{Binder, Claim, Expr, Kind};
#[cfg(feature = "automata")]
use crate::{
    automata::{Formulas, Logic, Term},
    error::Placed,
};

/// Where a claim fails.
#[derive(Default)]
pub struct Counterexample {
    /// The values of its leading `forall` variables.
    pub values: Vec<(String, i64)>,
    /// The position, if those are followed by `in every position`.
    pub position: Option<Position>,
}

impl Counterexample {
    fn at(position: Position) -> Counterexample {
        Counterexample {
            values: Vec::new(),
            position: Some(position),
        }
    }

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
        return Ok(position.map(Counterexample::at));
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
    condition: &Expr,
) -> Result<Option<Counterexample>> {
    if condition.asks() {
        if let Some(evidence) = facts.all_sizes(rules)?.or_else(|| facts.few_heaps()) {
            return least_failure(&Logic::knowing(rules, &evidence), condition);
        }
        #[cfg(feature = "invariants")]
        if let Some(possible) = facts.possible() {
            return sure_failure(&Logic::doubting(rules, &possible), condition);
        }
    }
    least_failure(&Logic::of_game(rules), condition)
}

/// The least case where a condition is surely false. With none, it is rejected unless it is surely true.
#[cfg(feature = "invariants")]
fn sure_failure(cautious: &Logic, condition: &Expr) -> Result<Option<Counterexample>> {
    let Some(gap) = least_failure(cautious, condition)? else {
        return Ok(None);
    };
    if let Some(failure) = least_failure(&cautious.opposite(), condition)? {
        return Ok(Some(failure));
    }
    let values = gap
        .values
        .iter()
        .map(|(name, value)| format!(" for {name} = {value}"));
    let position = gap
        .position
        .map(|position| format!(" in position {}", cautious.rules.spell(&position)));
    let place: String = values.chain(position).collect();
    let line = condition.span.line;
    crate::rejected(
        "coverage",
        format!("the evidence does not settle the claim on line {line}{place}"),
    )
}

#[cfg(feature = "automata")]
pub fn least_failure(logic: &Logic, mut condition: &Expr) -> Result<Option<Counterexample>> {
    #[cfg(feature = "invariants")]
    if let Kind::Positions(Binder::Forall, body) = &condition.kind
        && logic.rules.game.layout.collection == crate::syntax::Collection::Row
    {
        return Ok(logic.first_row(body, false, &[])?.map(Counterexample::at));
    }
    let mut names = Vec::new();
    let mut tracks = Vec::new();
    while let Kind::Bind(Binder::Forall, variable, None, body) = &condition.kind {
        names.push(variable.name.clone());
        tracks.push(logic.variable());
        condition = body;
    }
    let scope = Term::variables(&tracks);
    let failures = if let Kind::Positions(Binder::Forall, body) = &condition.kind {
        let (position, failures) = logic
            .positions_where(body, false, &scope)
            .at(condition.span)?;
        tracks.extend(position);
        failures
    } else {
        logic.condition(condition, &scope)?.not()
    };
    let Some(mut values) = logic.smallest(&failures, &tracks)? else {
        return Ok(None);
    };
    let mut position = values.split_off(names.len());
    let has_position = logic.rules.game.layout.normalise(&mut position) && !position.is_empty();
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
