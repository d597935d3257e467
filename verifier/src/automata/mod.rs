//! Decides statements about all sizes. A set of tuples of whole numbers is an automaton that reads their binary digits.

mod atoms;
mod board;
mod decide;
mod dfa;
mod formula;
mod term;

pub use atoms::Linear;
pub use board::{Board, Step};
pub use decide::{AllSizes, smallest_failure};
pub use dfa::{Dfa, Track};
pub use term::Term;

use crate::{Digits, meaning::Rules};
use std::cell::Cell;

/// Builds automata about one game, in one digit order.
pub struct Logic<'a> {
    pub rules: Rules<'a>,
    pub digits: Digits,
    /// What `losing`, `winning`, `nim` and `periodic` mean: the `set` of an [`AllSizes`].
    evidence: Option<&'a Dfa>,
    tracks_used: Cell<Track>,
}

impl<'a> Logic<'a> {
    pub fn new(rules: &Rules<'a>, digits: Digits, evidence: Option<&'a Dfa>) -> Logic<'a> {
        // The first tracks are kept for the sizes of a position.
        Logic {
            rules: *rules,
            digits,
            evidence,
            tracks_used: Cell::new(rules.game.shape.arity().unwrap_or(0)),
        }
    }

    /// A track that nothing uses yet.
    pub fn variable(&self) -> Track {
        self.tracks_used.replace(self.tracks_used.get() + 1)
    }
}
