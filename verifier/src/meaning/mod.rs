//! What a game means: its positions, the values of its expressions, its moves and its endings.

mod eval;
mod position;
mod rules;

pub use eval::arithmetic;
pub use position::{Position, footprint, parse_number, parse_sizes, push_sizes};
pub use rules::Rules;
