//! Write down the rules of a two-player puzzle, and get a proof of who wins that anyone can check.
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

// Some of the library serves only commands that the playground does not have.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod engine;
#[doc(hidden)]
pub mod playground;
mod report;
mod source;

pub use api::{Game, parse, prove, solve, verify};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::{main, memory::CappedAllocator};
pub use engine::plan::Method;
pub use engine::prove::{Options, Proof};
#[doc(hidden)]
pub use engine::search::positions_solved;
pub use engine::solve::Solution;
pub use source::failure::Failure;
pub use winproof_verify::{Limits, Verified, Winner};
