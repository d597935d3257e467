//! One file for each kind of evidence, and one function for each obligation. A check returns what it has proved.

mod draws;
mod facts;
#[cfg(feature = "automata")]
pub mod few_heaps;
mod heap_table;
#[cfg(feature = "invariants")]
pub mod invariant;
#[cfg(feature = "automata")]
mod losing_set;
mod nim_list;
mod nim_table;
#[cfg(feature = "automata")]
mod nim_values;
#[cfg(feature = "numerations")]
mod numerations;
mod octal;
#[cfg(feature = "quotients")]
mod quotient;
#[cfg(feature = "invariants")]
mod row_invariant;
mod strategy;
#[cfg(feature = "automata")]
pub mod subtraction;

pub use facts::Facts;
pub use strategy::Promise;
