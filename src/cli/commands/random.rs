use crate::cli::Common;
use crate::cli::destination::{Destination, Force, Kind, is_stdout};
use crate::cli::input::{GameArgs, game_input};
use crate::cli::output::{print, print_json};
use crate::engine::random::{self, Lengths, Model};
use crate::report::histogram;
use crate::source::failure::Failure;
use crate::source::words::grouped;
use std::path::PathBuf;
use winproof_verify::escape;
use winproof_verify::syntax::{Game, Start, StartAt};

/// Find how many moves random play lasts
///
/// A random move picks uniformly among the ways of choosing a move line and its heaps that allow some result (equal
/// heaps count separately), and then among that way's results. The answer is exact unless --samples is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof random three-boxes --amounts binomial --deal multinomial
  winproof random nim --start \"100 200 300\" --samples 10000 --seed 7
  winproof random kayles -o lengths.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    model: Model,
    /// Estimate from this many games, each with the limits to itself
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    samples: Option<u64>,
    /// The seed for --samples; the same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0, requires = "samples")]
    seed: u64,
    /// Draw the histogram as SVG in this file, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    lengths: &'a Lengths,
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let draws_to_stdout = args.output.as_deref().is_some_and(is_stdout);
    if common.json && draws_to_stdout {
        return Err(
            Failure::bad_input("--json and the picture cannot share standard output")
                .with_help("use -o FILE"),
        );
    }
    if args
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .is_some_and(|kind| !kind.eq_ignore_ascii_case("svg"))
    {
        return Err(Failure::bad_input("the histogram is an SVG picture")
            .with_help("give -o a name ending in .svg"));
    }
    let (source, game) = args.game.load(&common.limits)?;
    let claim = |path| {
        let input = game_input(&args.game.game);
        Destination::claim(path, Kind::Histogram, args.force, input, &common.limits)
    };
    let destination = args.output.as_deref().map(claim).transpose()?;
    let lengths = match args.samples {
        Some(games) => random::sample(&game, args.model, &common.limits, games, args.seed)
            .map_err(source.blame())?,
        None => random::exact(&game, args.model, &common.limits)
            .map_err(source.blame())
            .map_err(suggest_samples)?,
    };
    if let Some(destination) = destination {
        destination.write(histogram::svg(&lengths))?;
    }
    if common.json {
        return print_json(&Report {
            lengths: &lengths,
            samples: args.samples,
            seed: args.samples.map(|_| args.seed),
        });
    }
    match &args.output {
        _ if draws_to_stdout => Ok(()),
        Some(_) => print(&summary(&lengths, &game, args)),
        None => print(&(histogram::text(&lengths) + &summary(&lengths, &game, args))),
    }
}

fn suggest_samples(failure: Failure) -> Failure {
    if failure.status() != 3 {
        return failure;
    }
    failure.with_help(
        "there may be too many positions, or play need not end; --samples 10000 gives an estimate",
    )
}

/// Who moves first and who second, by name if the players are told apart and every start has the same one to move.
fn sides(game: &Game) -> [String; 2] {
    let mover = |start: &Start| match &start.at {
        StartAt::Sizes(sizes) => game.layout.mover(sizes),
        StartAt::Total(_) => 1,
    };
    let all_have = |player| game.starts.iter().all(|start| mover(start) == player);
    match game
        .players
        .as_ref()
        .filter(|_| game.layout.mover.is_some())
    {
        Some([first, second]) if all_have(1) => [escape(first), escape(second)],
        Some([first, second]) if all_have(2) => [escape(second), escape(first)],
        _ => ["The first player".into(), "the second".into()],
    }
}

fn summary(lengths: &Lengths, game: &Game, args: &Args) -> String {
    let (method, decimals) = match args.samples {
        Some(games) => (
            format!(
                "estimated from a sample of {}, seed {}",
                grouped(games),
                args.seed
            ),
            4,
        ),
        None => ("exact".into(), 11),
    };
    let mut text = match lengths.mean {
        Some(mean) => format!("Mean: {mean:.decimals$} moves ({method}).\n"),
        None => format!(
            "Play need not end: it goes on for ever with probability {:.decimals$} ({method}), so there is no mean.\n",
            lengths.endless
        ),
    };
    if lengths.mean.is_some() && lengths.repeats == Some(true) {
        text += "Play need not end, as positions can repeat, but random play ends with probability 1.\n";
    }
    let (first, second) = (100.0 * lengths.first_wins, 100.0 * lengths.second_wins);
    let [opener, other] = sides(game);
    text += &format!("{opener} wins {first:.2}% of games, and {other} {second:.2}%.");
    if lengths.draws > 0.0 {
        text += &format!(" {:.2}% end in a draw.", 100.0 * lengths.draws);
    }
    text + "\n"
}
