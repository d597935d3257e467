//! The text of a game: editing it, the catalogue, and saying what is wrong with it.

pub mod catalogue;
pub mod diagnostics;
pub mod edit;
pub mod failure;
pub mod misread;
pub mod text;
pub mod words;

pub use text::Source;
