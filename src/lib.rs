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

mod api;
mod cli;
mod engine;
mod report;
mod source;

pub use api::{Game, parse, prove, solve, verify};
#[doc(hidden)]
pub use cli::{main, memory::CappedAllocator};
pub use engine::plan::Method;
pub use engine::prove::{Options, Proof};
#[doc(hidden)]
pub use engine::search::positions_solved;
pub use engine::solve::Solution;
pub use source::failure::Failure;
pub use winproof_verify::{Limits, Verified, Winner};
