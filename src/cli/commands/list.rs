use crate::cli::Common;
use crate::cli::output::{print, print_json};
use crate::source::catalogue::{self, Entry};
use crate::source::failure::Failure;

/// List the games in the catalogue, by title
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof list
  winproof list nim
  winproof list --json")]
pub struct Args {
    /// Show only the games with this in their name or title
    word: Option<String>,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let word = args.word.as_deref().unwrap_or_default().to_lowercase();
    let mut games = catalogue::entries()?;
    games.retain(|game| game.name.contains(&word) || game.title.to_lowercase().contains(&word));
    if games.is_empty() {
        let failure = Failure::bad_input(format!(
            "no game in the catalogue has `{word}` in its name or title"
        ));
        return Err(failure.with_help("`winproof list` shows them all"));
    }
    if common.json {
        return print_json(&serde_json::json!({ "games": games }));
    }
    let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
    print(
        &games
            .iter()
            .map(|Entry { name, title }| format!("{name:width$}  {title}\n"))
            .collect::<String>(),
    )
}
