//! `winproof discover` on a row of any length, where what is found is a plan for the file's starts and claims.

use crate::engine::prove::Proof;
use crate::report::explain::{Solved, plain_text, plan};
use crate::source::failure::Failure;
use serde_json::{Value, json};
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Limits};

const LINE_WIDTH: usize = 79;

/// The plan of a proof in words, and as JSON. `None` if the proof needed no plan.
pub fn report(proof: &Proof, limits: &Limits) -> Result<Option<(String, Value)>, Failure> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(&proof.verified.game, &budget);
    let solved = Solved::new(&proof.certificate, &proof.verified, rules)?;
    Ok(plan(&solved).map(|markdown| {
        let text = plain_text(&markdown, Some(LINE_WIDTH)) + "\n";
        (text, json!({"plan": plain_text(&markdown, None)}))
    }))
}
