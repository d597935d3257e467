//! `draws`: positions where the player to move can stay in the set, and gains nothing by leaving it.

use crate::cost::footprint;
use crate::error::{Result, check};
use crate::hash::Map;
use crate::meaning::{Position, Rules};
use crate::winner::Winner;
use std::collections::hash_map::Entry;

/// `proved` says who wins by the other evidence. Returns the draws, and their options that are winning.
pub fn check(
    rules: &Rules,
    listed: &[String],
    proved: impl Fn(&[i64]) -> Result<Option<Winner>>,
) -> Result<Map<Position, Winner>> {
    let positions = listed
        .iter()
        .map(|text| rules.read_position(text))
        .collect::<Result<Vec<_>>>()?;
    let mut winners = Map::from_iter(
        positions
            .iter()
            .map(|position| (position.clone(), Winner::Draw)),
    );
    for (text, position) in listed.iter().zip(&positions) {
        let (options, finished) = rules.options(position)?;
        staying(text, &options, finished, &winners)?;
        for option in options {
            if let Entry::Vacant(unknown) = winners.entry(option) {
                leaving(rules, text, unknown.key(), proved(unknown.key())?)?;
                rules.budget.keep(footprint(unknown.key()))?;
                unknown.insert(Winner::First);
            }
        }
    }
    Ok(winners)
}

fn staying(
    text: &str,
    options: &[Position],
    finished: Option<Winner>,
    winners: &Map<Position, Winner>,
) -> Result<()> {
    let can_stay = options
        .iter()
        .any(|option| winners.get(option) == Some(&Winner::Draw));
    check!(
        "staying",
        can_stay || finished == Some(Winner::Draw),
        "{text} has no move to another listed draw"
    );
    Ok(())
}

fn leaving(rules: &Rules, text: &str, option: &[i64], winner: Option<Winner>) -> Result<()> {
    check!(
        "leaving",
        winner == Some(Winner::First),
        "{text} has a move to {}, which is neither drawn nor proved winning",
        rules.spell(option)
    );
    Ok(())
}
