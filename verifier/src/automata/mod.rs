//! Decides statements about all sizes. A set of tuples of whole numbers is an automaton that reads their digits.

mod arena;
mod atoms;
mod builder;
mod decide;
mod dfa;
mod formula;
mod linear;
mod logic;
mod position;
mod projection;
mod term;

pub use arena::{Arena, Step};
pub use builder::Builder;
pub use dfa::{Dfa, Track};
pub use linear::Linear;
pub use logic::{AllSizes, Logic, Numbers};
pub use term::Term;
