//! What `winproof-verify` does with a file, for its text.

use serde_json::{Value, json};
use winproof_verify::{Certificate, ErrorKind, Limits, Result, escape, verify};

pub fn answer(certificate: &str) -> String {
    let reply = match check(certificate) {
        Ok(value) => json!({"ok": value}),
        Err(error) => {
            let verdict = match error.kind() {
                ErrorKind::Rejected => "rejected",
                ErrorKind::Malformed => "malformed",
                ErrorKind::Undecided => "undecided",
            };
            json!({"failure": {"verdict": verdict, "text": escape(&error.to_string())}})
        }
    };
    reply.to_string()
}

fn check(text: &str) -> Result<Value> {
    let limits = &Limits::DEFAULT;
    limits.allow_certificate(text.len())?;
    let certificate = Certificate::from_json(text, limits)?;
    let verified = verify(&certificate, limits)?;
    Ok(json!({"statement": verified.statement(), "game": certificate.game}))
}
