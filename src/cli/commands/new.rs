use crate::cli::Common;
use crate::cli::destination::{Destination, Force, Kind, is_stdout};
use crate::cli::input::{game_input, open_game};
use crate::cli::output::{print, print_json};
use crate::source::Source;
use crate::source::failure::Failure;
use std::path::PathBuf;
use winproof_verify::escape;

const TEMPLATE: &str = "\
# A line that starts with # is a comment. As it stands, this is a whole game:
# take one, two or three tokens from a heap, and whoever takes the last token wins.
game \"Untitled\"
players Alice, Bob

# What a position is. Keep one of these lines; a `state` line may also follow any of the others.
heaps                            # any number of heaps
# heaps 3                        # exactly three heaps; add `nonempty` to forbid an empty one
# row                            # numbers in a row, read as cell[i]; `row 7` has exactly seven
# board 3 x 3 of empty, full     # cells with named values, read as cell[r, c]
# state n, last where last <= 3  # named numbers, for scores or the previous move

# The moves. The heaps on the left are replaced by those on the right. A negative result is no move.
move take: n -> n - k  for k in 1..3
# move split: n -> k, n - k  for k in 1..n - 1  if k != n - k
# move merge: a, b -> a + b
# move by Bob: n -> n / 2  # only Bob may
# move fill: cell[r, c] -> full  for r in 1..3, c in 1..3  if cell[r, c] == empty

# A player with no move loses, unless one of these lines says otherwise.
# misere                    # a player with no move wins
# stuck: drawn              # with no move, the game is a draw
# lose if total == 1        # the game is over, and lost by the player about to move
# won by Bob if total == 2  # the game is over, whoever is to move

# The positions to settle. Add `won by Alice`, `won by Bob` or `drawn` to state the answer yourself.
start 21
start 5 6 7
# start 9 x empty  # nine copies

# Anything else to prove. With no range, as in `forall n:`, a claim is about every size.
# claim multiples_of_four: forall n in 1..40: losing(n) iff n % 4 == 0
# ask losses: sum n in 1..40: if losing(n) then 1 else 0
";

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
