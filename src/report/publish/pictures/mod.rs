//! Pictures of the game and of the evidence, as SVG.

mod automaton;
mod canvas;
mod card;
mod map;
mod opening;
mod values;

pub use automaton::automaton;
pub use map::map;
pub use opening::opening;
pub use values::values;
