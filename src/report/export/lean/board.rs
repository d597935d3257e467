//! Lists the moves from a position in the order of `library/Options.lean`, each with the digits that replay it.

use super::evaluate::{Answer, Evaluator, Silent, Stuck, spend};
use super::expr::{Expr, Move, Rules, Shape};

/// Heaps are listed smallest first.
pub type Sizes = Vec<i64>;

pub struct Play {
    pub leaves: Sizes,
    /// The line of the move, the heaps that it takes, and its variables.
    pub digits: Vec<u64>,
}

pub struct Board<'a> {
    pub rules: &'a Rules,
    pub steps_left: u64,
}

impl Board<'_> {
    /// The position that a list of sizes stands for, if any.
    pub fn position(&mut self, sizes: &[i64]) -> Answer<Option<Sizes>> {
        let mut sizes = sizes.to_vec();
        let fits = self
            .rules
            .shape
            .size()
            .is_none_or(|size| size == sizes.len());
        if !fits || !allows(&self.rules.shape, &sizes, &mut self.steps_left)? {
            return Ok(None);
        }
        tidy(&self.rules.shape, &mut sizes);
        Ok(Some(sizes))
    }

    /// Whether the player to move has won or lost by an ending.
    pub fn ending(&mut self, position: &[i64]) -> Answer<Option<bool>> {
        let globals = self.globals(position)?;
        let state = if self.rules.shape.ordered() {
            position
        } else {
            &[]
        };
        for (lines, won) in [(&self.rules.won, true), (&self.rules.lost, false)] {
            for line in lines {
                if holds(line, &globals, state, &mut self.steps_left)? {
                    return Ok(Some(won));
                }
            }
        }
        Ok(None)
    }

    fn globals(&self, position: &[i64]) -> Answer<Vec<i64>> {
        if !self.rules.globals {
            return Ok(Vec::new());
        }
        let total = position
            .iter()
            .try_fold(0_i64, |sum, size| sum.checked_add(*size))
            .ok_or(Stuck::Overflow)?;
        let count = position.iter().map(|size| i64::from(*size != 0)).sum();
        Ok(vec![
            total,
            count,
            position.iter().copied().max().unwrap_or(0),
        ])
    }

    /// Ignores endings, and repeats an option that several moves lead to.
    pub fn plays(&mut self, position: &[i64]) -> Answer<Vec<Play>> {
        let globals = self.globals(position)?;
        let shape = &self.rules.shape;
        let mut plays = Vec::new();
        for (line, rule) in (0..).zip(&self.rules.moves) {
            let mut choices = vec![(Vec::new(), position.to_vec())];
            if shape.ordered() {
                choices = vec![(position.to_vec(), Vec::new())];
            } else {
                for _ in 0..rule.pattern {
                    spend(&mut self.steps_left, choices.len() as u64)?;
                    choices = choices
                        .iter()
                        .flat_map(|(old, rest)| take_one(old, rest))
                        .collect();
                }
            }
            for (old, rest) in choices {
                let variables = old.iter().rev().copied().collect();
                let mut evaluator = Evaluator {
                    oracle: &mut Silent,
                    globals: &globals,
                    variables,
                    steps_left: &mut self.steps_left,
                };
                let mut digits = vec![line];
                digits.extend(
                    old.iter()
                        .filter(|_| !shape.ordered())
                        .map(|size| size.unsigned_abs()),
                );
                let first = plays.len();
                results(shape, rule, 0, &mut evaluator, &mut digits, &mut plays)?;
                // Lean collects results at the front of a list.
                plays[first..].reverse();
                for play in &mut plays[first..] {
                    play.leaves.extend(&rest);
                    tidy(shape, &mut play.leaves);
                }
            }
        }
        Ok(plays)
    }
}

fn take_one(old: &[i64], rest: &[i64]) -> Vec<(Sizes, Sizes)> {
    let firsts = (0..rest.len()).filter(|&at| at == 0 || rest[at - 1] != rest[at]);
    firsts
        .map(|at| {
            (
                [old, &[rest[at]]].concat(),
                [&rest[..at], &rest[at + 1..]].concat(),
            )
        })
        .collect()
}

fn results(
    shape: &Shape,
    rule: &Move,
    depth: usize,
    evaluator: &mut Evaluator,
    digits: &mut Vec<u64>,
    plays: &mut Vec<Play>,
) -> Answer<()> {
    if let Some(range) = rule.ranges.get(depth) {
        for value in evaluator.members(range)? {
            evaluator.variables.push(value);
            digits.push(((value << 1) ^ (value >> 63)).cast_unsigned());
            results(shape, rule, depth + 1, evaluator, digits, plays)?;
            digits.pop();
            evaluator.variables.pop();
        }
    } else if rule
        .guard
        .as_ref()
        .map_or(Ok(true), |guard| evaluator.holds(guard))?
    {
        let leaves = evaluator.values(&rule.result)?;
        if allows(shape, &leaves, evaluator.steps_left)? {
            plays.push(Play {
                leaves,
                digits: digits.clone(),
            });
        }
    }
    Ok(())
}

fn holds(condition: &Expr, globals: &[i64], state: &[i64], steps_left: &mut u64) -> Answer<bool> {
    Evaluator {
        oracle: &mut Silent,
        globals,
        variables: state.iter().rev().copied().collect(),
        steps_left,
    }
    .holds(condition)
}

fn allows(shape: &Shape, sizes: &[i64], steps_left: &mut u64) -> Answer<bool> {
    let least = if let Shape::Fixed { least, .. } = shape {
        *least
    } else {
        0
    };
    match shape {
        _ if sizes.iter().any(|size| *size < least) => Ok(false),
        Shape::State {
            domain: Some(domain),
            ..
        } => holds(domain, &[], sizes, steps_left),
        _ => Ok(true),
    }
}

fn tidy(shape: &Shape, sizes: &mut Sizes) {
    if matches!(shape, Shape::Heaps) {
        sizes.retain(|size| *size != 0);
    }
    if !shape.ordered() {
        sizes.sort_unstable();
    }
}
