use crate::cli::Common;
use crate::cli::destination::{Destination, Force, Kind, is_stdout};
use crate::cli::input::{game_input, open_game};
use crate::cli::output::{print, print_json};
use crate::source::Source;
use crate::source::catalogue::TEMPLATE;
use crate::source::failure::Failure;
use std::path::PathBuf;
use winproof_verify::escape;

/// Write a commented game file to start from
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof new my-puzzle
  winproof new my-boxes --like three-boxes
  winproof new - --like wythoff")]
pub struct Args {
    /// Writes NAME.game, or - for standard output
    name: PathBuf,
    /// Start from a copy of this game: a file, or a name in the catalogue
    #[arg(long, value_name = "GAME")]
    like: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let text = match &args.like {
        Some(like) => {
            let source = open_game(like, &common.limits)?;
            source.parse(&common.limits)?;
            source.text
        }
        None => TEMPLATE.into(),
    };
    if is_stdout(&args.name) {
        return if common.json {
            print_json(&serde_json::json!({ "game": text }))
        } else {
            print(&text)
        };
    }
    let mut path = args.name.clone();
    if path.extension().is_none_or(|extension| extension != "game") {
        path.as_mut_os_string().push(".game");
    }
    let source = Source {
        name: escape(&path.display().to_string()),
        text,
    };
    let (name, stem) = (&source.name, source.stem());
    if stem.is_empty() {
        return Err(Failure::bad_input(
            "the game needs a name, as in `winproof new my-puzzle`",
        ));
    }
    let input = args.like.as_deref().and_then(game_input);
    let destination = Destination::claim(&path, Kind::Game, args.force, input, &common.limits)?;
    let title = stem.replace(['"', '“', '”', '„'], "'");
    destination.write(retitled(&source.text, &title))?;
    if common.json {
        return print_json(&serde_json::json!({"file": path.to_string_lossy()}));
    }
    print(&format!(
        "Wrote {name}. Edit it, then run: winproof prove {name}\n"
    ))
}

/// Replaces the title, so that a changed game is not published under the name of its model.
fn retitled(text: &str, title: &str) -> String {
    let retitle = |line: &str| match line.trim_end().split_once(char::is_whitespace) {
        Some((keyword, _))
            if keyword
                .trim_start_matches('\u{feff}')
                .eq_ignore_ascii_case("game") =>
        {
            format!("game \"{title}\"{}", &line[line.trim_end().len()..])
        }
        _ => line.into(),
    };
    text.split_inclusive('\n').map(retitle).collect()
}
