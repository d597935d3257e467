//! The text of a game becomes tokens, and tokens become a [`Game`].

mod builtins;
mod expression;
mod lexer;
mod moves;
mod names;
mod parser;
mod positions;
mod print;
mod shape;
mod statement;
mod tree;

pub use builtins::{Binder, Comparison, Domain, Form, Op, Question};
pub use lexer::parse_number;
pub use names::{KEYWORDS, is_legal_name};
pub use statement::{parse_measure, parse_with};
pub use tree::*;
