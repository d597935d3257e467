mod dot;
mod walnut;

use crate::cli::Common;
use crate::cli::destination::{Destination, Force, Input, Kind, is_stdout};
use crate::cli::input::load_verified;
use crate::cli::output::{print, print_json, remark};
use crate::report::export;
use crate::source::failure::Failure;
use crate::source::words::counted;
use std::path::{Path, PathBuf};
use winproof_verify::escape;

/// Write a proof for another tool to check or draw
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof export le-monde-950.json --to lean -o Proof.lean
  lean Proof.lean
  winproof export le-monde-950.json --to dot --depth 2 | dot -Tsvg > strategy.svg
  winproof export three-boxes.json --to walnut -o Walnut")]
pub struct Args {
    /// The certificate, which is verified first
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
    /// The tool to write for
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "PATH", default_value = "-")]
    output: PathBuf,
    /// With --to dot, draw this many moves of the strategy, even if the certificate has an automaton
    #[arg(long, value_name = "MOVES")]
    depth: Option<u32>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// One Lean 4 file that states and proves every start and claim
    Lean,
    /// A Graphviz picture of the automaton, or else of the strategy's first moves
    Dot,
    /// The automaton and the commands that prove it in Walnut; PATH is a folder, such as Walnut's own
    Walnut,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    if common.json && is_stdout(&args.output) {
        return Err(
            Failure::bad_input("--json and the export cannot share standard output")
                .with_help("add -o PATH"),
        );
    }
    if args.depth.is_some() && !matches!(args.to, Format::Dot) {
        return Err(Failure::bad_input("--depth applies only to --to dot"));
    }
    match args.to {
        Format::Lean => lean(args, common),
        Format::Dot => dot::run(args, common),
        Format::Walnut => walnut::run(args, common),
    }
}

impl Args {
    fn claim(&self, path: &Path, kind: Kind, common: &Common) -> Result<Destination, Failure> {
        let input = Input::called("the certificate", &self.certificate);
        Destination::claim(path, kind, self.force, [input], &common.limits)
    }
}

fn lean(args: &Args, common: &Common) -> Result<(), Failure> {
    let destination = args.claim(&args.output, Kind::Lean, common)?;
    let (certificate, verified) = load_verified(&args.certificate, &common.limits)?;
    let export = export::lean::export(&certificate, &verified, &common.limits)?;
    destination.write(export.text)?;
    export
        .notes
        .iter()
        .for_each(|note| remark(&format!("note: {}", escape(note))));
    let path = args.output.display().to_string();
    if common.json {
        let (format, theorems, notes) = (args.to, export.theorems, export.notes);
        print_json(
            &serde_json::json!({"format": format, "files": [path], "theorems": theorems, "notes": notes}),
        )
    } else if is_stdout(&args.output) {
        Ok(())
    } else {
        let (path, theorems) = (
            escape(&path),
            counted(export.theorems.len(), "theorem", "theorems"),
        );
        print(&format!(
            "Wrote {theorems} to {path}. To check the proof, run: lean {path}\n"
        ))
    }
}
