//! Finding out who wins, and the evidence for it.

pub mod board;
pub mod certificate;
pub mod closed_form;
pub mod discovery;
pub mod invariant;
pub mod listing;
pub mod moves;
pub mod plan;
pub mod progress;
pub mod prove;
pub mod quotient;
pub mod random;
pub mod reply;
pub mod search;
pub mod solve;
pub mod strategy;
pub mod sums;
pub mod task;
pub mod term;
