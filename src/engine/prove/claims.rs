//! Evaluates claims against an oracle, to learn what they ask and whether they fail.

use crate::engine::invariant;
use crate::engine::solve::oracle::Oracle;
use std::cell::RefCell;
use std::collections::BTreeSet;
use winproof_verify::claims::{Counterexample, first_failure};
use winproof_verify::meaning::{Position, Rules, footprint};
use winproof_verify::syntax::{Binder, Claim, Game, Kind, Question};
use winproof_verify::{Budget, Limits, Result};

pub struct Examiner<'a, 'o> {
    game: &'a Game,
    budget: Budget,
    oracle: RefCell<&'o mut Oracle<'a>>,
    /// The positions that `losing` and `winning` have been asked about.
    positions: RefCell<BTreeSet<Position>>,
}

pub fn asks(claim: &Claim, wanted: impl Fn(Question) -> bool) -> bool {
    claim
        .condition
        .contains(|kind| matches!(kind, Kind::Ask(question, _) if wanted(*question)))
}

/// Whether a claim has too many cases to try them all.
pub fn is_endless(game: &Game, claim: &Claim) -> bool {
    Rules::new(game, &Budget::new(Limits::DEFAULT)).is_endless(&claim.condition)
}

/// Whether only evidence for all sizes can prove a claim.
pub fn needs_all_sizes(game: &Game, claim: &Claim) -> bool {
    asks(claim, |question| question == Question::Periodic)
        || (claim.condition.asks() && is_endless(game, claim))
}

impl<'a, 'o> Examiner<'a, 'o> {
    pub fn new(game: &'a Game, limits: &Limits, oracle: &'o mut Oracle<'a>) -> Self {
        Examiner {
            game,
            budget: Budget::new(*limits),
            oracle: RefCell::new(oracle),
            positions: RefCell::default(),
        }
    }

    pub fn into_positions(self) -> BTreeSet<Position> {
        self.positions.into_inner()
    }

    pub fn with_oracle<T>(&self, ask: impl FnOnce(&mut Oracle<'a>) -> T) -> T {
        ask(&mut self.oracle.borrow_mut())
    }

    /// The position that some sizes stand for, if they are one.
    pub fn position(&self, sizes: &[i64]) -> Result<Option<Position>> {
        let mut sizes = sizes.to_vec();
        Ok(Rules::new(self.game, &self.budget)
            .normalise(&mut sizes)?
            .then_some(sizes))
    }

    fn answer(&self, question: Question, arguments: &[i64]) -> Result<i64> {
        self.budget.spend(40)?;
        if matches!(question, Question::Nim | Question::Periodic) {
            return self.with_oracle(|oracle| oracle.answer(question, arguments));
        }
        let Some(position) = self.position(arguments)? else {
            return Ok(0);
        };
        let (answer, bytes) = (
            self.with_oracle(|oracle| oracle.answer(question, &position))?,
            footprint(&position),
        );
        if self.positions.borrow_mut().insert(position) {
            self.budget.keep(bytes)?;
        }
        Ok(answer)
    }

    pub fn evaluate<T>(&self, work: impl FnOnce(&Rules) -> Result<T>) -> Result<T> {
        let answer = |question, arguments: &[i64]| self.answer(question, arguments);
        work(&Rules::new(self.game, &self.budget).answering(&answer))
    }

    /// Asks all that the value of an `ask` line needs.
    pub fn work_out(&self, ask: &Claim) -> Result<i64> {
        self.evaluate(|rules| rules.value(&ask.condition, &mut Vec::new()))
    }

    /// Fails with the first counterexample. Variables with no range are tried in order of total until a limit is reached.
    pub fn check(&self, claim: &Claim) -> Result<()> {
        let (mut names, mut body) = (Vec::new(), &claim.condition);
        while let Kind::Bind(Binder::Forall, variable, None, inner) = &body.kind {
            names.push(variable.name.clone());
            body = inner;
        }
        if let Kind::Positions(Binder::Forall, condition) = &claim.condition.kind
            && invariant::is_on_rows(self.game)
        {
            return self.evaluate(|rules| {
                let position = Some(invariant::first_failing_row(rules, condition)?);
                Err(Counterexample {
                    values: Vec::new(),
                    position,
                }
                .refuting(claim, rules))
            });
        }
        let mut slots = vec![0; names.len()];
        self.evaluate(|rules| {
            loop {
                if let Some(mut failure) = first_failure(rules, body, &mut slots)? {
                    failure
                        .values
                        .splice(..0, names.iter().cloned().zip(slots.iter().copied()));
                    return Err(failure.refuting(claim, rules));
                }
                if slots.is_empty() {
                    return Ok(());
                }
                self.budget.spend(4)?;
                advance(&mut slots);
            }
        })
    }
}

/// Steps to the next tuple, by total and then lexicographically.
fn advance(values: &mut [i64]) {
    let last = values.len() - 1;
    match values.iter().rposition(|value| *value > 0) {
        Some(i) if i > 0 => {
            let rest = std::mem::take(&mut values[i]) - 1;
            values[i - 1] += 1;
            values[last] = rest;
        }
        _ => values[last] = std::mem::take(&mut values[0]) + 1,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tuples_come_by_total_and_then_lexicographically() {
        let mut values = [0, 0, 0];
        let next = std::iter::repeat_with(|| {
            super::advance(&mut values);
            values.map(|value| value.to_string()).concat()
        });
        assert_eq!(
            next.take(10).collect::<Vec<_>>().join(" "),
            "001 010 100 002 011 020 101 110 200 003"
        );
    }
}
