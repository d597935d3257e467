//! The text of a game becomes tokens, and tokens become a [`Game`].

mod expression;
mod lexer;
mod parser;
mod print;
mod statement;
mod tree;

pub use parser::KEYWORDS;
pub use statement::{parse, parse_measure};
pub use tree::*;
