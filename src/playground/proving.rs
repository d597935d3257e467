//! Prove and Discover, with the defaults of the command line.

use super::editing::{load, stem};
use crate::engine::prove::{self, Options, Proof};
use crate::report::{discovery, proved};
use crate::source::failure::Failure;
use serde_json::{Value, json};
use winproof_verify::Limits;

pub fn prove(text: &str) -> Result<Value, Failure> {
    let (source, game) = load(text)?;
    reply(&prove::prove(&source, &game, &Options::default())?)
}

pub fn discover(text: &str) -> Result<Value, Failure> {
    let (source, game) = load(text)?;
    let found = discovery::discover(source, game, &Limits::DEFAULT, |failure| failure)?;
    let mut reply = reply(&found.proof)?;
    reply["rule"] = json!(found.rule.map(|(text, _)| text));
    reply["added"] = json!(found.source.text.strip_prefix(text));
    Ok(reply)
}

fn reply(proof: &Proof) -> Result<Value, Failure> {
    let certificate = proof.to_json();
    Limits::DEFAULT.allow_certificate(certificate.len())?;
    let stem = stem(proof.verified.game.title.as_deref());
    Ok(json!({"certificate": certificate, "stem": stem, "lines": proved::lines(proof)}))
}
