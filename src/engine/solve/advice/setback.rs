//! A question that no method settled, with all that is known of why.

use crate::engine::plan::{Attempt, Family};
use crate::engine::task::Extent;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Limits};

#[derive(Clone, PartialEq, Eq)]
pub enum Goal {
    Winner(Position),
    NimValue(i64),
    /// For a claim, or for `--by rule`.
    AllSizes,
    /// For sizes that only a rule can settle, in so many heaps.
    Huge(usize),
}

pub struct Setback<'a> {
    pub game: &'a Game,
    pub limits: Limits,
    pub goal: Goal,
    pub attempts: Vec<Attempt<'a>>,
    /// The largest heap that the table of nim-values reached.
    pub tabulated: u64,
    /// How far the search went.
    pub extent: Option<Extent>,
    /// Whether it went far beyond the sizes that were asked about.
    pub has_grown: bool,
}

impl Setback<'_> {
    /// The first method of a family that a limit stopped, and the flag of that limit.
    pub(super) fn limited(&self, family: Family) -> Option<(&'static str, &'static str)> {
        self.attempts
            .iter()
            .find_map(|attempt| match attempt.stopped_by {
                Error::Limit { flag, .. } if attempt.family == family => {
                    Some((attempt.method, *flag))
                }
                _ => None,
            })
    }
}
