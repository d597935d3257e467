//! Text in, JSON out: the whole interface of both WebAssembly modules. web/page/instance.ts is its other side.
//!
//! web/build compiles this crate twice. With the `solver` feature it answers the playground's requests.
//! Without, it checks a certificate, and holds no code of the solver.

#[cfg(not(feature = "solver"))]
mod check;
#[cfg(target_family = "wasm")]
mod host;

#[cfg(not(feature = "solver"))]
pub use check::answer;
#[cfg(feature = "solver")]
pub use winproof::playground::answer;
