//! Pictures of the game and of the evidence, as SVG.

mod automaton;
mod canvas;
mod card;
mod cells;
mod map;
mod opening;
mod rounds;
mod start;
mod values;

pub use automaton::automaton;
pub use map::map;
pub use opening::opening;
pub use rounds::rounds;
pub use start::start;
pub use values::values;
