//! The command line. What it prints is its own reading of the certificate.

#![forbid(unsafe_code)]

use clap::Parser;
use serde_json::json;
use std::io::{self, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use winproof_verify::{
    Certificate, Error, ErrorKind, Limits, Result, Verified, escape, read_text, verify,
};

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

fn write_text(out: &mut impl Write, name: &str, verified: &Verified) -> io::Result<()> {
    writeln!(out, "verified: {name}")?;
    for line in verified.statement() {
        writeln!(out, "  {line}")?;
    }
    Ok(())
}

fn write_json(out: &mut impl Write, verified: &Verified) -> io::Result<()> {
    let Verified {
        game,
        starts,
        claims,
        answers,
        evidence,
        ..
    } = verified;
    // Each start is written at once: millions of JSON values would outgrow the limit on memory.
    write!(out, r#"{{"verdict":"verified","starts":["#)?;
    for (i, (position, winner)) in starts.iter().enumerate() {
        let comma = if i == 0 { "" } else { "," };
        write!(
            out,
            "{comma}{}",
            json!({"position": game.spell(position), "winner": winner})
        )?;
    }
    write!(out, r#"],"claims":{}"#, json!(claims))?;
    if !answers.is_empty() {
        let by_name = serde_json::Value::from_iter(
            answers.iter().map(|(name, answer)| (name, json!(answer))),
        );
        write!(out, r#","answers":{by_name}"#)?;
    }
    writeln!(out, r#","evidence":{}}}"#, json!(evidence))
}

fn write_failure(out: &mut impl Write, name: &str, error: &Error, as_json: bool) -> io::Result<()> {
    let verdict = match error.kind() {
        ErrorKind::Rejected => "rejected",
        ErrorKind::Malformed => "malformed",
        ErrorKind::Undecided => "undecided",
    };
    let reason = escape(&error.to_string());
    if as_json {
        writeln!(
            out,
            r#"{{"verdict":"{verdict}","reason":{}}}"#,
            json!(reason)
        )
    } else {
        writeln!(stderr(), "{verdict}: {name}: {reason}")
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut out = io::BufWriter::new(stdout());
    let mut failures = Vec::new();
    for path in &arguments.certificates {
        let name = escape(&path.display().to_string());
        let written = match check(path, &arguments) {
            Ok(verified) if arguments.json => write_json(&mut out, &verified),
            Ok(verified) => write_text(&mut out, &name, &verified),
            Err(error) => {
                failures.push(error.status());
                write_failure(&mut out, &name, &error, arguments.json)
            }
        };
        if let Err(error) = written.and_then(|()| out.flush())
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            let _ = writeln!(stderr(), "cannot write the result: {error}");
            failures.push(ErrorKind::Malformed as u8);
        }
    }
    ExitCode::from(failures.into_iter().min().unwrap_or(0))
}
