//! What a proof is turned into: write-ups, and files for other programs.

pub mod diagram;
pub mod explain;
pub mod export;
pub mod histogram;
mod marks;
pub mod moves;
pub mod publish;
mod reply;
