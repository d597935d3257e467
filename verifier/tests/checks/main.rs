//! The verifier's tests, as one program: mutation testing builds them a thousand times.

#[cfg(feature = "automata")]
mod all_sizes;
#[cfg(feature = "automata")]
mod automata;
mod charges;
mod command_line;
mod errors;
mod finite;
mod format;
#[cfg(feature = "invariants")]
mod invariants;
mod language;
mod limits;
mod numerals;
mod puzzles;
#[cfg(feature = "quotients")]
mod quotients;
#[cfg(feature = "invariants")]
mod random_rows;
mod spellings;
mod support;
#[cfg(feature = "automata")]
mod tracks;
