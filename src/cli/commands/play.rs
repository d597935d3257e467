use crate::cli::Common;
use crate::cli::input::GameArgs;
use crate::cli::output::{print, print_json, remark};
use crate::cli::play::{Session, Terminal};
use crate::source::failure::Failure;
use crate::source::words::listed;
use std::io::{BufRead, IsTerminal, Read, stdin};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, escape};

const LONGEST_LINE: u64 = 1 << 20;

/// Play against the winning strategy in the terminal
///
/// The game begins at its first start, or at the middle position of a `start total`. Type your move in words, its cells or the position that it leads to; or moves, hint, undo, rules, help or quit.
/// With --json the game is shown on standard error, and its record goes to standard output at the end.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof play le-monde-950
  winproof play three-boxes --start \"4 8 20\" --as first")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Your side: first, second or a player's name [default: the one that loses, or first in a drawn game]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
}

/// Whether the side is the one that moves first from the start.
fn moves_first(side: &str, game: &Game, start: &[i64]) -> Result<bool, Failure> {
    let mut sides = vec![("first", true), ("second", false)];
    let players = (1..).zip(game.players.iter().flatten());
    sides.extend(players.map(|(player, name)| (name.as_str(), player == game.layout.mover(start))));
    let exactly = sides.iter().find(|(name, _)| *name == side);
    let found = exactly.or_else(|| {
        sides
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(side))
    });
    found.map(|(_, moves_first)| *moves_first).ok_or_else(|| {
        let names = listed(sides.iter().map(|(name, _)| escape(name)), "or");
        Failure::bad_input(format!("--as takes {names}, not `{}`", escape(side)))
    })
}

struct StandardStreams {
    /// Whether standard output is kept for JSON.
    json: bool,
}

impl Terminal for StandardStreams {
    fn say(&mut self, text: &str) -> Result<(), Failure> {
        if !self.json {
            return print(&format!("{text}\n"));
        }
        remark(text);
        Ok(())
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        if self.json {
            self.say(prompt)?
        } else {
            print(prompt)?
        }
        let mut bytes = Vec::new();
        let read = stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes);
        let length =
            read.map_err(|error| Failure::bad_input(format!("cannot read a move: {error}")))?;
        if length as u64 == LONGEST_LINE {
            return Err(Failure::bad_input("a line of a megabyte is not a move"));
        }
        let line = String::from_utf8_lossy(&bytes);
        // A terminal echoes what is typed; a pipe does not.
        if length == 0 || !stdin().is_terminal() {
            self.say(&escape(line.trim()))?;
        }
        Ok((length > 0).then(|| line.into_owned()))
    }
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let (source, game) = args.game.load(&common.limits)?;
    let Some(first) = game.starts.first() else {
        return Err(
            Failure::bad_input("the game has no start").with_help("give one with --start POSITION")
        );
    };
    let mut starts = Rules::new(&game, &Budget::new(common.limits))
        .starts(first)
        .map_err(source.blame())?;
    // The first position of a total is the most lopsided, and so the dullest.
    let start = starts.swap_remove(starts.len() / 2);
    let side = args
        .side
        .as_ref()
        .map(|side| moves_first(side, &game, &start))
        .transpose()?;
    let mut streams = StandardStreams { json: common.json };
    let mut session = Session::new(&source, &game, &common.limits, start, &mut streams);
    let winner = session.run(side)?;
    if !common.json {
        return Ok(());
    }
    let positions: Vec<String> = session
        .history
        .iter()
        .map(|position| game.spell(position))
        .collect();
    let you = if session.person_starts {
        "first"
    } else {
        "second"
    };
    print_json(
        &serde_json::json!({"start": positions[0], "moves": positions[1..], "you": you, "winner": winner}),
    )
}
