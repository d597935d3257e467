//! Write down the rules of a heap game, and get a proof of who wins that anyone can check.
//!
//! ```
//! use winproof::{Options, Winner};
//!
//! let game = winproof::parse("heaps\nmove: n -> n - k for k in 1..2\nstart 6\n")?;
//! let proof = winproof::prove(&game, &Options::default())?;
//! let verified = winproof::verify(&proof.to_json(), &winproof::Limits::DEFAULT)?;
//! assert_eq!(verified.starts, [(vec![6], Winner::Second)]);
//! # Ok::<(), winproof::Failure>(())
//! ```

mod api;
mod closed_form;
mod commands;
mod diagnostics;
mod discovery;
mod export;
mod failure;
mod input;
mod output;
mod play;
mod prove;
mod publish;
mod random;
mod rules;
mod search;
mod solve;
mod strategy;
mod sums;

pub use api::{Game, parse, prove, solve, verify};
#[doc(hidden)]
pub use commands::main;
pub use failure::Failure;
pub use prove::{Options, Proof};
#[doc(hidden)]
pub use search::positions_solved;
pub use solve::{Solution, oracle::Method};
pub use winproof_verify::{Limits, Verified, Winner};
