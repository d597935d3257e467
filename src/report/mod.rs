//! What a proof is turned into: write-ups, and files for other programs.

pub mod diagram;
pub mod discovery;
pub mod explain;
pub mod export;
pub mod file_kind;
pub mod histogram;
mod marks;
pub mod moves;
pub mod proved;
pub mod publish;
mod reply;
pub mod seal;
