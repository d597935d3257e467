//! `draws`: positions where the player to move can stay in the set, and gains nothing by leaving it.

use super::Facts;
use crate::error::{Result, check};
use crate::meaning::{Position, Rules, footprint};
use crate::syntax::Winner;
use std::collections::HashSet;

pub fn check(rules: &Rules, listed: &[String], facts: &mut Facts) -> Result<()> {
    let positions = listed
        .iter()
        .map(|text| rules.read_position(text))
        .collect::<Result<Vec<_>>>()?;
    let drawn: HashSet<&Position> = positions.iter().collect();
    for (text, position) in listed.iter().zip(&positions) {
        // A finished game has no options, so it fails here too.
        let (options, _) = rules.options(position)?;
        let (inside, outside): (Vec<_>, Vec<_>) = options
            .into_iter()
            .partition(|option| drawn.contains(option));
        check!(
            "staying",
            !inside.is_empty(),
            "{text} has no move to another listed draw"
        );
        for option in outside {
            let (wins, bytes) = (
                facts.winner(rules, &option)? == Some(Winner::First),
                footprint(&option),
            );
            let to = || rules.spell(&option);
            check!(
                "leaving",
                wins,
                "{text} has a move to {}, which is neither drawn nor proved winning",
                to()
            );
            if facts.winners.insert(option, Winner::First).is_none() {
                rules.budget.keep(bytes)?;
            }
        }
    }
    facts.winners.extend(
        positions
            .into_iter()
            .map(|position| (position, Winner::Draw)),
    );
    Ok(())
}
