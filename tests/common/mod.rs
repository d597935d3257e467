//! What the tests share: random games, and a plain analysis to compare answers with.

pub mod analysis;
pub mod dice;
pub mod expressions;
pub mod games;
pub mod program;
pub mod puzzles;
pub mod reference;
