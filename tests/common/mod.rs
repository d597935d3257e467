//! What the tests share: random games, and a plain analysis to compare answers with.

// Each test program uses its own part of this.
#![allow(dead_code)]

pub mod analysis;
pub mod dice;
pub mod expressions;
pub mod games;
pub mod reference;
