use crate::cli::output::{print, print_json};
use crate::cli::{Cli, Common};
use crate::source::failure::Failure;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof completions bash > ~/.local/share/bash-completion/completions/winproof
  winproof completions zsh > ~/.zfunc/_winproof
  winproof completions fish > ~/.config/fish/completions/winproof.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "winproof", &mut script);
    let script = String::from_utf8_lossy(&script);
    if common.json {
        print_json(&serde_json::json!({ "script": script }))
    } else {
        print(&script)
    }
}
