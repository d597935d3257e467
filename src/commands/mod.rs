//! The command line. Each command is one file with its `Args` and its `run`.

mod completions;
mod discover;
mod export;
mod list;
mod new;
mod play;
mod prove;
mod publish;
mod random;
mod solve;
mod table;

use crate::output::{self, progress};
use clap::{Parser, Subcommand};
use std::process::ExitCode;
use winproof_verify::Limits;

const AFTER_HELP: &str = "\
Examples:
  winproof list
  winproof prove le-monde-950
  winproof solve three-boxes --start \"4 8 20\"
  winproof publish le-monde-950.json -o le-monde-950.html

Exit status: 0 proved, 1 false, 2 bad input, 3 undecided within the limits.";

/// Write down the rules of a heap game, and get a proof of who wins that anyone can check
#[derive(Parser)]
#[command(name = "winproof", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

/// The flags that every command takes.
#[derive(clap::Args)]
struct Common {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    Prove(prove::Args),
    Solve(solve::Args),
    Publish(publish::Args),
    Discover(discover::Args),
    Export(export::Args),
    Table(table::Args),
    Play(play::Args),
    Random(random::Args),
    List(list::Args),
    New(new::Args),
    Completions(completions::Args),
}

/// Runs the program on its command line.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    progress::enable();
    let outcome = match command {
        Command::Prove(args) => prove::run(&args, &common),
        Command::Solve(args) => solve::run(&args, &common),
        Command::Publish(args) => publish::run(&args, &common),
        Command::Discover(args) => discover::run(&args, &common),
        Command::Export(args) => export::run(&args, &common),
        Command::Table(args) => table::run(&args, &common),
        Command::Play(args) => play::run(&args, &common),
        Command::Random(args) => random::run(&args, &common),
        Command::List(args) => list::run(&args, &common),
        Command::New(args) => new::run(&args, &common),
        Command::Completions(args) => completions::run(&args, &common),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    output::remark(&failure.styled);
    if common.json && !failure.follows_result {
        let verdict = ["false", "malformed", "undecided"][usize::from(failure.status()) - 1];
        // The failure is already on standard error, and decides the exit status.
        let _ = output::print_json(&serde_json::json!({"verdict": verdict, "reason": failure.reason}));
    }
    ExitCode::from(failure.status())
}
