//! Chooses between the two forms of a statement.
//!
//! A game of heaps alone or of state variables alone is stated over plain lists, which the theories of nim-values and
//! of losing sets speak of. Any other is stated over situations, and is given to Lean as a rulebook.

use crate::report::export::beyond;
use winproof_verify::syntax::{Expr, Game, Kind, Question};
use winproof_verify::{Certificate, Evidence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Lists,
    Situations,
}

/// What in the certificate cannot be stated over plain lists, if anything.
pub fn beyond_lists(certificate: &Certificate, game: &Game) -> Option<&'static str> {
    let lines = game.claims.iter().chain(&game.asks);
    let in_evidence = |piece: &Evidence| match piece {
        Evidence::Defence { .. } => Some("`defence` evidence"),
        _ => (piece.summary().kind == "invariant").then_some("`invariant` evidence"),
    };
    (beyond::in_rules(game).map(|(name, _)| name))
        .or_else(|| game.layout.mover.as_ref().map(|_| "a player to move"))
        .or_else(|| lines.map(|line| &line.condition).find_map(in_claim))
        .or_else(|| certificate.evidence.iter().find_map(in_evidence))
}

fn in_claim(claim: &Expr) -> Option<&'static str> {
    if claim.contains(|kind| matches!(kind, Kind::Positions(..))) {
        return Some("`in every position` or `in some position`");
    }
    (claim.contains(|kind| matches!(kind, Kind::Ask(Question::Drawn, _))))
        .then_some("the question `drawn`")
}
