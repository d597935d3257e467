//! The command line. What it prints is its own reading of the certificate.

#![forbid(unsafe_code)]

use clap::Parser;
use serde_json::json;
use std::io::{ErrorKind, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use winproof_verify::{Certificate, Limits, Result, Verified, escape, read_text, verify};

const AFTER_HELP: &str = "\
Examples:
  winproof-verify certificates/*.json
  winproof-verify proof.json --game my-own-statement.game

Exit status: 0 verified, 1 rejected, 2 malformed, 3 undecided within the limits.";

/// Checks winproof certificates, independently of the program that wrote them
#[derive(Parser)]
#[command(name = "winproof-verify", version, after_help = AFTER_HELP)]
struct Arguments {
    #[arg(value_name = "CERT", required = true)]
    certificates: Vec<PathBuf>,
    /// Check the evidence against this game file, and ignore the statement in the certificate
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Print one line of JSON for each certificate
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

const VERDICTS: [&str; 4] = ["verified", "rejected", "malformed", "undecided"];

fn check(path: &Path, Arguments { game, limits, .. }: &Arguments) -> Result<Verified> {
    let mut certificate = Certificate::from_json(
        &read_text(path, |bytes| limits.allow_certificate(bytes))?,
        limits,
    )?;
    if let Some(game) = game {
        certificate.game = read_text(game, |bytes| limits.allow_game(bytes))?;
    }
    verify(&certificate, limits)
}

fn as_text(
    Verified {
        game,
        starts,
        evidence,
        ..
    }: &Verified,
) -> String {
    let mut lines = game.show_rules();
    lines.extend(
        starts
            .iter()
            .map(|(position, winner)| format!("start {} {winner}", game.shape.spell(position))),
    );
    lines.extend(
        game.claims
            .iter()
            .map(|claim| format!("claim {}: {}", claim.name, game.show(&claim.condition))),
    );
    lines.extend(
        evidence
            .iter()
            .map(|summary| format!("evidence: {summary}")),
    );
    lines
        .iter()
        .map(|line| escape(line))
        .collect::<Vec<_>>()
        .join("\n  ")
}

fn as_json(
    Verified {
        game,
        starts,
        claims,
        evidence,
        ..
    }: &Verified,
) -> String {
    // Each start becomes text at once: millions of JSON values would outgrow the limit on memory.
    let start = |(at, winner): &(Vec<i64>, _)| {
        json!({"position": game.shape.spell(at), "winner": winner}).to_string()
    };
    let starts = starts.iter().map(start).collect::<Vec<_>>().join(",");
    format!(
        r#"{{"verdict":"verified","starts":[{starts}],"claims":{},"evidence":{}}}"#,
        json!(claims),
        json!(evidence)
    )
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut failures = Vec::new();
    for path in &arguments.certificates {
        let name = escape(&path.display().to_string());
        let written = match check(path, &arguments) {
            Ok(verified) if arguments.json => writeln!(stdout(), "{}", as_json(&verified)),
            Ok(verified) => writeln!(stdout(), "verified: {name}\n  {}", as_text(&verified)),
            Err(error) => {
                failures.push(error.status());
                let (verdict, reason) = (
                    VERDICTS[usize::from(error.status())],
                    escape(&error.to_string()),
                );
                match arguments.json {
                    true => writeln!(
                        stdout(),
                        r#"{{"verdict":"{verdict}","reason":{}}}"#,
                        json!(reason)
                    ),
                    false => writeln!(stderr(), "{verdict}: {name}: {reason}"),
                }
            }
        };
        if let Some(error) = written
            .err()
            .filter(|error| error.kind() != ErrorKind::BrokenPipe)
        {
            let _ = writeln!(stderr(), "cannot write the result: {error}");
            failures.push(2);
        }
    }
    ExitCode::from(failures.into_iter().min().unwrap_or(0))
}
