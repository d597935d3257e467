//! Draws a proof for Graphviz: its automaton, or the first moves of its strategy.

mod automaton;
mod invariant;
mod label;
mod strategy;

use crate::engine::closed_form::written::Written;
use crate::engine::invariant::Kept;
use crate::source::failure::Failure;
use label::quoted;
use winproof_verify::{Certificate, Limits, Verified};

/// With no `depth`, an automaton is drawn if the certificate has one.
pub fn export(
    certificate: &Certificate,
    verified: &Verified,
    depth: Option<usize>,
    limits: &Limits,
) -> Result<String, Failure> {
    let shown = certificate
        .evidence
        .iter()
        .filter(|_| depth.is_none())
        .find_map(Written::of)
        .map(|rule| match rule.measure {
            Some(_) => automaton::losing_set(&rule, &verified.game.layout),
            None => automaton::nim_values(&rule),
        });
    let kept = Kept::among(&certificate.evidence)
        .into_iter()
        .find(|_| depth.is_none());
    let shown = shown.or_else(|| Some(invariant::draw(&verified.game, &kept?)));
    let Drawing { legend, statements } = match shown {
        Some(drawing) => drawing,
        None => strategy::draw(certificate, verified, depth, limits)?,
    };
    let caption = quoted(verified.game.title.iter().chain(&legend));
    let body: String = statements
        .iter()
        .map(|statement| format!("  {statement};\n"))
        .collect();
    Ok(format!(
        "digraph proof {{\n  graph [rankdir=LR, labelloc=t, fontname=Helvetica, label={caption}];\n  \
         node [fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=11];\n{body}}}\n"
    ))
}

struct Drawing {
    /// Lines that say how to read the picture.
    legend: Vec<String>,
    statements: Vec<String>,
}
