//! Decides statements about all sizes. A set of tuples of whole numbers is an automaton that reads their digits.

mod arena;
mod atoms;
mod decide;
mod dfa;
mod formula;
mod logic;
mod position;
mod term;

pub use arena::{Arena, Step};
pub use atoms::Linear;
pub use dfa::{Dfa, Track};
pub use logic::{AllSizes, Logic, Numbers};
pub use term::Term;
