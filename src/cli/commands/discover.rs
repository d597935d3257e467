use super::prove::{self, deliver};
use crate::cli::Common;
use crate::cli::destination::Force;
use crate::cli::input::GameArgs;
use crate::report::discovery::discover;
use crate::source::failure::Failure;
use std::path::PathBuf;

/// Find the rule for all sizes from the moves alone, prove it, and write the certificate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof discover three-boxes
  winproof discover my-puzzle.game -o proof.json
  winproof discover chocolate-bar --set k=5 --start \"3 1 8\"")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where to write the certificate, `-` for standard output [default: NAME.json]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let limits = &common.limits;
    let (source, game) = args.game.load(limits)?;
    let destination = prove::claim(
        &args.game,
        &source,
        args.output.as_deref(),
        args.force,
        common,
    )?;
    let found = discover(source, game, limits, |failure| args.game.advise(failure))?;
    deliver(&found.proof, &destination, common, found.rule)
}
