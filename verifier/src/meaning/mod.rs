//! What a game means: its positions, the values of its expressions, its moves and its endings.

mod arithmetic;
mod eval;
mod layout;
mod listing;

mod rules;
mod spelling;
mod turn;

pub use crate::cost::footprint;
pub use arithmetic::arithmetic;
pub use layout::Position;

pub use rules::{Rules, Slots, parse};
pub use turn::Search;
