//! Exports any game of the language: its statement over situations, and its proof from a rulebook.

mod listing;
mod moves;
pub mod proof;
mod replies;
pub mod statement;
