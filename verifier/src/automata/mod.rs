//! Decides statements about all sizes. A set of tuples of whole numbers is an automaton that reads their digits.

mod arena;
mod atoms;
mod builder;
#[cfg(feature = "quotients")]
mod classes;
mod decide;
mod dfa;
#[cfg(feature = "invariants")]
mod doubt;
mod formula;
mod linear;
mod logic;
#[cfg(feature = "numerations")]
mod numerals;
mod position;
#[cfg(feature = "invariants")]
mod possible;
mod projection;
#[cfg(feature = "invariants")]
pub mod rows;
mod term;

pub use arena::{Arena, Step};
pub use builder::Builder;
#[cfg(feature = "quotients")]
pub use classes::Classes;
pub use dfa::{Dfa, Track};
pub use linear::Linear;
pub use logic::{AllSizes, Logic, Numbers};
#[cfg(feature = "invariants")]
pub use possible::{Ends, Possible, RESULTS};
pub use term::Term;
