//! The game language: text becomes tokens, tokens become a [`Game`], and [`Rules`] says what that means.

mod eval;
mod expression;
mod lexer;
mod parser;
mod position;
mod print;
mod rules;
mod statement;
mod syntax;

pub use eval::arithmetic;
pub use parser::KEYWORDS;
pub use position::{Position, footprint, parse_sizes};
pub use rules::Rules;
pub use statement::{parse, parse_measure};
pub use syntax::*;
