use crate::cli::Common;
use crate::cli::huge::{has_huge_size, huge_sizes};
use crate::cli::input::GameArgs;
use crate::cli::output;
use crate::engine::closed_form::huge::{HugeSolution, Sizes, spell};
use crate::engine::plan::Method;
use crate::engine::solve::{Solver, starts};
use crate::report::diagram;
use crate::report::moves::{Voice, Wording};
use crate::source::failure::Failure;
use crate::source::words;
use serde::Serialize;
use winproof_verify::Winner;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::{Collection, Game};

/// Past this many winning moves from one start, the rest are not put in words.
const MOST_WORDED: usize = 100;

/// Say who wins each start, and list every winning move
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof solve three-boxes --start \"4 8 20\"
  winproof solve four-boxes --start \"6 10 12 100000000000000000000000000000\"
  winproof solve nim --start 1-3-5-7 --start \"3 4 5\" --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Use this method, instead of letting the solver choose
    #[arg(long, value_name = "METHOD")]
    by: Option<Method>,
}

#[derive(Serialize)]
struct Answer {
    position: String,
    winner: Winner,
    /// The winner in words.
    #[serde(skip)]
    outcome: String,
    winning_moves: Vec<String>,
    /// Present when the sizes are too large to be sure that every winning move is listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    /// The position and the winning moves again, if their sizes fit in 64 bits.
    #[serde(skip)]
    sizes: Option<(Position, Vec<Position>)>,
}

#[derive(Serialize)]
struct Report {
    starts: Vec<Answer>,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let limits = &common.limits;
    let is_huge: Vec<bool> = args
        .game
        .start
        .iter()
        .map(|typed| has_huge_size(typed))
        .collect();
    let typed = || args.game.start.iter().zip(&is_huge);
    let start = typed()
        .filter(|(_, is_huge)| !**is_huge)
        .map(|(typed, _)| typed.clone())
        .collect();
    let ordinary = GameArgs {
        game: args.game.game.clone(),
        start,
        set: args.game.set.clone(),
    };
    let (source, mut game) = ordinary.load(limits)?;
    if ordinary.start.is_empty() && !is_huge.is_empty() {
        game.starts.clear();
    } else if game.starts.is_empty() {
        return Err(Failure::bad_input("the game has no `start` line")
            .with_help("give a position with --start"));
    }
    let lines = starts(&game, limits).map_err(source.blame())?;
    let mut solver =
        Solver::new(&game, limits, args.by, &lines.concat()).map_err(source.blame())?;
    let (mut answers, mut contradicted) = (Vec::new(), None);
    for (start, positions) in game.starts.iter().zip(&lines) {
        let mut line = Vec::new();
        for position in positions {
            let answer = answer(
                &game,
                &solver
                    .solution(position)
                    .map_err(|error| solver.blame(&error, &source))?,
            );
            if let Some(stated) = start.winner.filter(|stated| *stated != answer.winner) {
                contradicted.get_or_insert(format!(
                    "start {} is {}, not {stated}",
                    answer.position, answer.winner
                ));
            }
            line.push(answer);
        }
        answers.push(line);
    }
    for (index, (typed, _)) in typed().enumerate().filter(|(_, (_, is_huge))| **is_huge) {
        if args.by == Some(Method::Strategy) {
            return Err(Failure::bad_input(
                "--by strategy needs sizes that fit in 64 bits",
            ));
        }
        let solution = solver
            .by_rule(huge_sizes(typed, &game, limits)?)
            .map_err(|error| solver.blame(&error, &source))?;
        answers.insert(index.min(answers.len()), vec![answer(&game, &solution)]);
    }
    let report = Report {
        starts: answers.into_iter().flatten().collect(),
    };
    if common.json {
        output::print_json(&report)?;
    } else {
        let wording = Wording::new(&game);
        output::print(
            &report
                .starts
                .iter()
                .map(|answer| as_text(&game, &wording, answer))
                .collect::<String>(),
        )?;
    }
    contradicted.map_or(
        Ok(()),
        |reason| Err(Failure::refuted(reason).after_result()),
    )
}

fn answer(
    game: &Game,
    HugeSolution {
        position,
        winner,
        winning_moves,
        is_partial,
    }: &HugeSolution,
) -> Answer {
    let narrow = |sizes: &Sizes| -> Option<Position> {
        sizes.iter().map(|size| size.try_into().ok()).collect()
    };
    let mover = position
        .last()
        .and_then(|last| last.try_into().ok())
        .unwrap_or(1);
    let worded = winning_moves.iter().take(MOST_WORDED).map_while(narrow);
    let sizes = narrow(position).map(|position| (position, worded.collect()));
    let winning_moves = winning_moves
        .iter()
        .map(|option| spell(game, option))
        .collect();
    Answer {
        position: spell(game, position),
        winner: *winner,
        outcome: words::outcome(game, mover, *winner),
        winning_moves,
        partial: *is_partial,
        sizes,
    }
}

fn as_text(
    game: &Game,
    wording: &Wording,
    Answer {
        position,
        outcome,
        winning_moves,
        partial,
        sizes,
        ..
    }: &Answer,
) -> String {
    let words = |index: usize| {
        let (from, options) = sizes.as_ref()?;
        let words = wording.between(from, options.get(index)?, Voice::Order)?;
        Some(format!(" ({words})"))
    };
    let moves: String = winning_moves
        .iter()
        .enumerate()
        .map(|(index, option)| {
            format!(
                "  winning move: to {option}{}\n",
                words(index).unwrap_or_default()
            )
        })
        .collect();
    let more = if *partial {
        "  there may be other winning moves\n"
    } else {
        ""
    };
    let board = match (game.layout.collection, sizes) {
        (Collection::Board { .. }, Some((from, _))) => diagram::draw(&game.layout, from) + "\n",
        _ => String::new(),
    };
    format!("{position}: {outcome}\n{board}{moves}{more}")
}
