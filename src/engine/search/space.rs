//! What a search needs from a way of storing positions.

use crate::engine::moves::Compiled;
use winproof_verify::meaning::Position;
use winproof_verify::{Result, Winner};

/// A position in one word.
pub type Key = u64;

/// What is known of a position, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Unknown,
    Won,
    Lost,
    Drawn,
    /// On the path of a depth-first search.
    Open,
}

impl Mark {
    pub fn of(winner: Winner) -> Mark {
        match winner {
            Winner::First => Mark::Won,
            Winner::Second => Mark::Lost,
            Winner::Draw => Mark::Drawn,
        }
    }

    pub fn winner(self) -> Option<Winner> {
        match self {
            Mark::Won => Some(Winner::First),
            Mark::Lost => Some(Winner::Second),
            Mark::Drawn => Some(Winner::Draw),
            Mark::Unknown | Mark::Open => None,
        }
    }
}

pub trait Space {
    /// Whether play is known never to return to a position.
    const IS_ACYCLIC: bool;

    fn key(&mut self, position: &[i64]) -> Key;

    fn position(&self, key: Key) -> Position;

    /// Appends the options, which may repeat. Returns the winner of a finished game.
    fn expand(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<Option<Winner>>;

    fn mark(&self, key: Key) -> Mark;

    fn set_mark(&mut self, key: Key, mark: Mark);

    /// Who wins, searching as far as that takes.
    fn solve(&mut self, rules: &mut Compiled, key: Key) -> Result<Winner>;

    /// Whether the move from a won position to a lost one surely brings the end nearer.
    fn is_progress(&self, from: Key, to: Key) -> bool;

    /// Whether every option can be solved cheaply, and not just those that the verdict needed.
    fn is_worth_exploring(&self) -> bool;

    /// How many positions have been solved.
    fn solved(&self) -> usize;

    /// The memory in use.
    fn bytes(&self) -> usize;
}

/// The memory of a hash table. One that is nearly full is about to hold its entries and a table twice as large.
pub fn table_bytes(len: usize, capacity: usize, entry: usize) -> usize {
    let bytes = (entry + 1) * (capacity + capacity / 7);
    if len + capacity / 64 >= capacity {
        3 * bytes
    } else {
        bytes
    }
}
