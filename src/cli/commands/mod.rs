//! Each command is one file with its `Args` and its `run`.

pub mod completions;
pub mod discover;
pub mod explain;
pub mod export;
pub mod list;
pub mod new;
pub mod play;
pub mod prove;
pub mod publish;
pub mod random;
pub mod solve;
pub mod table;
