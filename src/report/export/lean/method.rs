//! How evidence for all sizes plugs into the export of a rulebook: see `general/proof.rs`, which reads each kind.

use super::expr::Expr;
use super::proof::Proof;

/// In Lean, `rules : Rulebook` is declared before anything that a method writes.
pub trait Method {
    /// A proof of `claim.den rules.model [] []`, or why there is none. A start is a claim too.
    fn prove(&mut self, claim: &Expr) -> Result<String, String>;

    /// The declarations that those proofs use. It is called once, last, and only if the method has proved something.
    fn declare(&mut self) -> Result<Proof, String>;
}
