use crate::cli::Common;
use crate::cli::destination::{Destination, Force, Kind};
use crate::cli::input::{GameArgs, game_input};
use crate::cli::output;
use crate::engine::plan::Method;
use crate::engine::prove::{Options, Proof, prove};
use crate::report::proved;
use crate::source::Source;
use crate::source::diagnostics;
use crate::source::failure::Failure;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use winproof_verify::{Verified, Winner, escape};

/// Prove every start and claim of a game, and write the certificate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof prove le-monde-950
  winproof prove my-puzzle.game -o proof.json
  winproof prove le-monde-950 --start \"1000000 999999 3\" --by nim-values")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where to write the certificate, `-` for standard output [default: NAME.json]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Settle the starts this way, instead of letting the solver choose
    #[arg(long, value_name = "METHOD")]
    by: Option<Method>,
    /// Work longer, up to a minute or so, for a smaller strategy
    #[arg(long)]
    smallest: bool,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let (source, game) = args.game.load(&common.limits)?;
    let destination = claim(
        &args.game,
        &source,
        args.output.as_deref(),
        args.force,
        common,
    )?;
    for warning in diagnostics::warnings(&source, &game, &common.limits) {
        output::remark(&warning);
    }
    let options = Options {
        limits: common.limits,
        by: args.by,
        smallest: args.smallest,
    };
    let proof = prove(&source, &game, &options).map_err(|failure| args.game.advise(failure))?;
    deliver(&proof, &destination, common, None)
}

/// Where the certificate will go: `NAME.json`, unless told otherwise.
pub fn claim(
    game: &GameArgs,
    source: &Source,
    path: Option<&Path>,
    force: Force,
    common: &Common,
) -> Result<Destination, Failure> {
    let path = path.map_or_else(|| PathBuf::from(source.stem() + ".json"), Path::to_path_buf);
    let input = game_input(&game.game);
    Destination::claim(&path, Kind::Certificate, force, input, &common.limits)
}

/// Writes a certificate, and reports what it proves. A discovered `rule`, as text and as JSON, is reported with it.
pub fn deliver(
    proof: &Proof,
    destination: &Destination,
    common: &Common,
    rule: Option<(String, Value)>,
) -> Result<(), Failure> {
    let text = proof.to_json();
    common.limits.allow_certificate(text.len())?;
    destination.write(text)?;
    let name = destination.name();
    let (rule_text, rule_json) = rule.unzip();
    let as_text = || rule_text.map_or(String::new(), |text| text + "\n") + &as_text(proof);
    let report = match (common.json, destination.is_stdout()) {
        (true, _) => as_json(&proof.verified, &name, rule_json),
        (false, true) => as_text(),
        (false, false) => format!(
            "{}Wrote {name}. Anyone can check it with: winproof-verify {name}\n",
            as_text()
        ),
    };
    if destination.is_stdout() {
        output::remark(report.trim_end());
        return Ok(());
    }
    output::print(&report)
}

fn as_json(
    Verified {
        game,
        starts,
        claims,
        answers,
        evidence,
        ..
    }: &Verified,
    name: &str,
    rule: Option<Value>,
) -> String {
    let start = |(position, winner): &(Vec<i64>, Winner)| json!({"position": game.spell(position), "winner": winner});
    let starts: Vec<_> = starts.iter().map(start).collect();
    let mut report = json!({"verdict": "proved", "certificate": name, "starts": starts, "claims": claims, "evidence": evidence});
    if !answers.is_empty() {
        report["answers"] =
            Value::from_iter(answers.iter().map(|(name, answer)| (name, json!(answer))));
    }
    if let Some(rule) = rule {
        report["rule"] = rule;
    }
    format!("{report}\n")
}

fn as_text(proof: &Proof) -> String {
    let title = proof.verified.game.title.as_deref();
    let heading = title.map_or("Proved:".into(), |title| {
        format!("Proved: {}", escape(title))
    });
    [vec![heading], proved::lines(proof)].concat().join("\n  ") + "\n"
}
