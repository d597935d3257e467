//! What a game means: its positions, the values of its expressions, its moves and its endings.

mod arithmetic;
mod eval;
mod idle;
mod layout;
mod listing;
mod reading;
mod rules;
mod spelling;
mod turn;

pub use crate::cost::footprint;
pub use arithmetic::arithmetic;
pub use layout::Position;
pub use reading::parse;
pub use rules::{Rules, Slots};
pub use turn::Search;
