//! The command line.

mod commands;
mod destination;
mod huge;
mod input;
pub mod memory;
mod output;
mod play;
mod progress;
mod story;

use crate::source::failure::Failure;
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

/// Write down the rules of a two-player puzzle, and get a proof of who wins that anyone can check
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
    Prove(commands::prove::Args),
    Explain(commands::explain::Args),
    Solve(commands::solve::Args),
    Publish(commands::publish::Args),
    Discover(commands::discover::Args),
    Export(commands::export::Args),
    Table(commands::table::Args),
    Play(commands::play::Args),
    Random(commands::random::Args),
    List(commands::list::Args),
    New(commands::new::Args),
    Completions(commands::completions::Args),
}

/// Runs the program on its command line.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    progress::install();
    cap_memory(&command, &common);
    let outcome = match command {
        Command::Prove(args) => commands::prove::run(&args, &common),
        Command::Explain(args) => commands::explain::run(&args, &common),
        Command::Solve(args) => commands::solve::run(&args, &common),
        Command::Publish(args) => commands::publish::run(&args, &common),
        Command::Discover(args) => commands::discover::run(&args, &common),
        Command::Export(args) => commands::export::run(&args, &common),
        Command::Table(args) => commands::table::run(&args, &common),
        Command::Play(args) => commands::play::run(&args, &common),
        Command::Random(args) => commands::random::run(&args, &common),
        Command::List(args) => commands::list::run(&args, &common),
        Command::New(args) => commands::new::run(&args, &common),
        Command::Completions(args) => commands::completions::run(&args, &common),
    };
    let Err(failure) = outcome else {
        return ExitCode::SUCCESS;
    };
    report(&failure, common.json);
    ExitCode::from(failure.status())
}

fn cap_memory(command: &Command, common: &Common) {
    let is_json = common.json;
    if let Err(error) = common.limits.allow_memory(usize::MAX) {
        let mut failure = Failure::from(error);
        if matches!(command, Command::Table(_)) {
            failure = failure.with_help(commands::table::LESS_WORK);
        }
        if common.limits.memory < memory::OWN_MEGABYTES {
            failure =
                failure.with_help("the limit includes the program itself, which takes several MB");
        }
        memory::cap(common.limits.memory, move || {
            progress::erase();
            report(&failure, is_json);
        });
    }
}

fn report(failure: &Failure, is_json: bool) {
    output::remark(&failure.styled);
    if is_json && !failure.follows_result {
        let verdict = failure.verdict();
        // The failure is already on standard error, and decides the exit status.
        let _ =
            output::print_json(&serde_json::json!({"verdict": verdict, "reason": failure.reason}));
    }
}
