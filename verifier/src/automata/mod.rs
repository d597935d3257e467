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
mod ends;
mod formula;
mod heaps;
mod linear;
mod logic;
#[cfg(feature = "numerations")]
mod numerals;
mod operators;
mod position;
#[cfg(feature = "invariants")]
mod possible;
mod projection;
mod questions;
#[cfg(feature = "invariants")]
pub mod rows;
mod term;

pub use arena::{Arena, Step};
pub use builder::Builder;
#[cfg(feature = "quotients")]
pub use classes::Classes;
#[cfg(feature = "quotients")]
pub(crate) use decide::accepting_states;
pub use dfa::{Dfa, Track};
pub use ends::Ends;
pub use formula::Formulas;
pub use linear::Linear;
pub use logic::{AllSizes, Logic, Numbers};
#[cfg(feature = "invariants")]
pub use possible::Possible;
pub use term::{Arithmetic, Term};
