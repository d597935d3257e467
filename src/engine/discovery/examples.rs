//! The first few answers of a rule, for a reader who has no formula.

use crate::engine::closed_form::within_limits;
use crate::engine::listing;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Game, Question};
use winproof_verify::{Budget, Facts, Limits, Result};

const POSITIONS: usize = 24;
const HEAPS: i64 = 32;
/// The steps spent listing positions. Where losing ones are rarer than that, fewer are given.
const STEPS: u64 = 20_000_000;

/// The losing positions with the least totals.
pub fn first_losing(game: &Game, facts: &Facts, limits: &Limits) -> Result<Vec<Position>> {
    let mut limits = *limits;
    limits.steps = STEPS;
    let budget = Budget::new(limits);
    let rules = Rules::new(game, &budget);
    let mut found = Vec::new();
    for total in 0.. {
        let Some(level) = within_limits(losing_with_total(&rules, facts, total))? else {
            break;
        };
        found.extend(level);
        if found.len() >= POSITIONS {
            break;
        }
    }
    found.truncate(POSITIONS);
    Ok(found)
}

fn losing_with_total(rules: &Rules, facts: &Facts, total: i64) -> Result<Vec<Position>> {
    let mut losing = Vec::new();
    for position in listing::with_total(rules, total)? {
        losing.extend((facts.answer(rules, Question::Losing, &position)? == 1).then_some(position));
    }
    Ok(losing)
}

pub fn first_values(game: &Game, facts: &Facts, limits: &Limits) -> Result<Vec<i64>> {
    let budget = Budget::new(*limits);
    (0..HEAPS)
        .map(|heap| facts.answer(&Rules::new(game, &budget), Question::Nim, &[heap]))
        .collect()
}
