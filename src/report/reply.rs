//! The move that pictures show where a certificate lists none.

use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Facts, Result, Winner};

/// The first option that the evidence proves to win, or else the first that it proves not to lose.
pub fn best(facts: &Facts, rules: &Rules, options: Vec<Position>) -> Result<Option<Position>> {
    let mut holding = None;
    for option in options {
        let known = facts.known(rules, &option)?;
        if known.winner() == Some(Winner::Second) {
            return Ok(Some(option));
        }
        holding = holding.or(known.not_winning.then_some(option));
    }
    Ok(holding)
}
