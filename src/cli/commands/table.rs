use crate::cli::Common;
use crate::cli::input::GameArgs;
use crate::cli::output::{print, print_json};
use crate::engine::listing::{self, Size};
use crate::engine::solve::oracle::Oracle;
use crate::source::failure::Failure;
use crate::source::words::{counted, grouped};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Winner, escape};

/// The advice when a limit is reached.
pub const LESS_WORK: &str = "a smaller --up-to needs less";

/// List every position up to a size, with its winner
///
/// The winner is `first` when the player about to move wins, `second` when that player loses, or `draw`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof table three-boxes --up-to 32
  winproof table wythoff --up-to 40 --losing
  winproof table sos --up-to 4 --losing
  winproof table kayles --up-to 100 --nim --csv")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The largest total, or with --nim the largest heap. Where cell values have names: the length of a plain row, or
    /// else how many cells differ from the first value
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..), allow_negative_numbers = true)]
    up_to: i64,
    /// List the nim-value of each single heap instead (sum games only)
    #[arg(long)]
    nim: bool,
    /// List only the positions that the player about to move loses
    #[arg(long, conflicts_with = "nim")]
    losing: bool,
    /// Print CSV, with a header row
    #[arg(long)]
    csv: bool,
}

#[derive(serde::Serialize)]
struct Verdict {
    position: String,
    winner: Winner,
    #[serde(skip)]
    size: i64,
    /// The winner, with a name where the players are told apart.
    #[serde(skip)]
    words: String,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    if args.csv && common.json {
        return Err(Failure::bad_input(
            "--csv and --json cannot be used together",
        ));
    }
    let (source, game) = args.game.load(&common.limits)?;
    let blame = |error| match source.blame()(error) {
        failure if failure.is_undecided() => failure.with_help(LESS_WORK),
        failure => failure,
    };
    if args.nim {
        if !game.is_sum() {
            return Err(Failure::bad_input("--nim needs a sum game, whose heaps are independent").with_help(
                "a sum game has plain `heaps`, one heap in each pattern, no `misere`, ending, state or player to move, \
                 and no use of `total`, `count` or `largest`",
            ));
        }
        let values = nim_values(&game, args.up_to, &common.limits).map_err(blame)?;
        if common.json {
            return print_json(&serde_json::json!({ "values": values }));
        }
        let rows = values
            .iter()
            .enumerate()
            .map(|(heap, value)| [heap.to_string(), value.to_string()]);
        return print(&if args.csv {
            csv(["heap", "nim"], rows)?
        } else {
            columns(["heap", "nim"], rows)
        });
    }
    let mut verdicts = verdicts(&game, args.up_to, &common.limits).map_err(blame)?;
    let summary = summary(&verdicts);
    verdicts.retain(|verdict| !args.losing || verdict.winner == Winner::Second);
    if common.json {
        #[derive(serde::Serialize)]
        struct Table {
            positions: Vec<Verdict>,
        }
        print_json(&Table {
            positions: verdicts,
        })
    } else if args.csv {
        let rows = verdicts
            .iter()
            .map(|verdict| [verdict.position.clone(), word(verdict.winner).into()]);
        print(&csv(["position", "winner"], rows)?)
    } else {
        let rows = verdicts.iter().map(|verdict| {
            [
                verdict.size.to_string(),
                verdict.position.clone(),
                verdict.words.clone(),
            ]
        });
        print(&(columns([Size::of(&game.layout).word(), "position", "winner"], rows) + &summary))
    }
}

fn nim_values(game: &Game, largest: i64, limits: &Limits) -> winproof_verify::Result<Vec<i64>> {
    limits.allow_memory(
        usize::try_from(largest)
            .unwrap_or(usize::MAX)
            .saturating_mul(64),
    )?;
    let mut oracle = Oracle::new(game, limits, None);
    // The largest heap first: if it is out of reach, nothing is spent on the others.
    oracle.nim(largest)?;
    (0..=largest).map(|size| oracle.nim(size)).collect()
}

/// In order of size.
fn verdicts(game: &Game, up_to: i64, limits: &Limits) -> winproof_verify::Result<Vec<Verdict>> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let positions = listing::up_to(&rules, up_to)?;
    let mut oracle = Oracle::new(game, limits, None);
    let verdict = |(size, position): (i64, Position)| {
        let winner = oracle.winner(&position)?;
        Ok(Verdict {
            position: rules.spell(&position),
            winner,
            size,
            words: with_name(game, &position, winner),
        })
    };
    positions.into_iter().map(verdict).collect()
}

/// `first (Bob)`
fn with_name(game: &Game, position: &[i64], winner: Winner) -> String {
    match (&game.players, &game.layout.mover) {
        (Some(players), Some(_)) if winner != Winner::Draw => {
            let is_first_named = (game.layout.mover(position) == 1) == (winner == Winner::First);
            format!(
                "{} ({})",
                word(winner),
                escape(&players[usize::from(!is_first_named)])
            )
        }
        _ => word(winner).into(),
    }
}

fn word(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "first",
        Winner::Second => "second",
        Winner::Draw => "draw",
    }
}

fn summary(verdicts: &[Verdict]) -> String {
    let count = |winner| {
        verdicts
            .iter()
            .filter(|verdict| verdict.winner == winner)
            .count()
    };
    let (all, losing) = (
        counted(verdicts.len(), "position", "positions"),
        grouped(count(Winner::Second)),
    );
    let drawn = match count(Winner::Draw) {
        0 => String::new(),
        drawn => format!(" and {} drawn", grouped(drawn)),
    };
    format!("{all}, {losing} of them losing for the player to move{drawn}.\n")
}

fn csv<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<String, Failure> {
    let (mut bytes, mut records) = (
        Vec::new(),
        [header.map(String::from)].into_iter().chain(rows),
    );
    let mut writer = csv::Writer::from_writer(&mut bytes);
    records
        .try_for_each(|record| writer.write_record(record))
        .map_err(|error| Failure::bad_input(error.to_string()))?;
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn columns<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
) -> String {
    let (rows, mut widths, mut text) = (
        [header.map(String::from)].into_iter().chain(rows),
        [0; N],
        String::new(),
    );
    for row in rows.clone() {
        widths = std::array::from_fn(|i| widths[i].max(row[i].chars().count()));
    }
    for row in rows {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "));
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    text
}
