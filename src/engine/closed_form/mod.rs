//! Rules for all sizes: turning one that the game file states into evidence, and using such evidence.

mod failure;
mod given;
pub mod huge;
pub mod letters;
pub mod measure;
pub mod numerals;
pub mod written;

pub use failure::first_failure;
pub use given::{given_rule, offer_given_rule, states_a_rule};

use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Error, Evidence, Facts, Result};

/// An automaton with no more states than this is not worth trading for one in the other digit order.
pub const SMALL: usize = 32;

/// Evidence about all sizes, with what the verifier has established from it.
pub struct ClosedForm {
    pub evidence: Evidence,
    pub facts: Facts,
}

impl ClosedForm {
    pub fn check(game: &Game, evidence: Evidence, budget: &Budget) -> Result<ClosedForm> {
        Ok(ClosedForm {
            facts: Facts::check(&Rules::new(game, budget), std::slice::from_ref(&evidence))?,
            evidence,
        })
    }
}

/// Turns a limit that was reached into `None`, for work that is only one of several attempts.
pub fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(*error, Error::Limit { .. }) => Ok(None),
        other => other.map(Some),
    }
}
