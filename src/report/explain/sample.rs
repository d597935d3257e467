//! A short game in which the winner follows the strategy.

use super::solved::Solved;
use super::text::{literal, numbered, verbatim};
use super::words::Words;
use crate::report::diagram::draw;
use crate::report::moves::{Voice, Wording};
use winproof_verify::Winner;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Collection;

/// The length that a sample aims at, and the most moves that are shown.
const GOOD_LENGTH: usize = 7;
const LONGEST: usize = 12;
const LONGEST_ON_CELLS: usize = 26;
/// A longer row gives way to a shorter one.
const MOST_CELLS: usize = 100;
/// Where among their options the loser picks, in sixths, turn after turn.
const HABITS: [&[usize]; 6] = [&[3, 2, 4], &[2, 4, 1], &[1, 0, 2], &[4, 5, 3], &[0], &[6]];

/// The winner's move from a position.
pub type Choose<'a> = dyn Fn(&[i64]) -> Option<Position> + 'a;

struct Sample {
    positions: Vec<Position>,
    winner: Winner,
    /// Who has won at the end, as seen by the player to move there.
    finished: Option<Winner>,
}

/// `safe` holds positions to try besides the starts and those that the evidence suggests.
pub fn game(solved: &Solved, choose: &Choose, safe: &[Position]) -> Option<String> {
    let from_start = |(start, winner): (Position, Winner)| {
        let samples = HABITS
            .iter()
            .filter_map(|habit| play(solved, choose, &start, winner, habit));
        samples
            .filter(|sample| sample.positions.len() > 1)
            .min_by_key(|sample| badness(solved, sample))
    };
    let settled = |position: Position| solved.winner(&position).map(|winner| (position, winner));
    let stated = solved.opening_start().into_iter();
    let stated = stated.chain(solved.verified.starts.iter().take(4).map(|(at, _)| at));
    let layout = &solved.game.layout;
    let stated = stated.filter(|start| {
        !layout.has_cells() || layout.width().is_some() || start.len() <= MOST_CELLS
    });
    let mut samples: Vec<Sample> = Vec::new();
    for sample in stated.cloned().filter_map(settled).filter_map(from_start) {
        let is_whole = sample.finished.is_some() || sample.winner == Winner::Draw;
        if is_whole && sample.positions.len() > 3 {
            return Some(told(solved, &sample));
        }
        samples.push(sample);
    }

    // A start that is over at once, or takes too long, gives way to another position with the same winner.
    let is_firsts = |(_, winner): &(Position, Winner)| *winner == Winner::First;
    let wants_first =
        solved.verified.starts.first().is_some_and(is_firsts) && solved.game.layout.mover.is_none();
    let one_move_on = |(position, winner): (Position, Winner)| match winner {
        Winner::Second if wants_first => {
            let largest = solved
                .options(&position)?
                .into_iter()
                .max_by_key(|option| tokens(option));
            Some((largest?, Winner::First))
        }
        _ => Some((position, winner)),
    };
    let others = safe
        .iter()
        .map(|position| (position.clone(), Winner::Second));
    let others = others.chain(examples(solved).into_iter().filter_map(settled));
    samples.extend(others.filter_map(one_move_on).filter_map(from_start));
    Some(told(
        solved,
        samples
            .iter()
            .min_by_key(|sample| badness(solved, sample))?,
    ))
}

fn tokens(position: &[i64]) -> i128 {
    position.iter().map(|size| i128::from(*size)).sum()
}

/// Positions to start from, where the file's own starts will not do.
fn examples(solved: &Solved) -> Vec<Position> {
    let mut ranked: Vec<(&usize, &Position)> =
        solved.ranks.iter().map(|(at, rank)| (rank, at)).collect();
    ranked.sort();
    let from_the_end = [12, 6, 3, 1].map(|back| ranked.len().saturating_sub(1 + back));
    let listed = from_the_end
        .into_iter()
        .filter_map(|index| ranked.get(index));
    let small = [4, 5, 7, 10, 21]
        .into_iter()
        .filter_map(|bound| solved.example_below(bound));
    let drawn = solved.drawn.first().cloned();
    let named = solved.named_starts().into_iter().take(1);
    small
        .chain(listed.map(|(_, at)| (*at).clone()))
        .chain(drawn)
        .chain(named)
        .collect()
}

/// A good sample is finished, has heaps that differ, and is neither long nor short.
fn badness(solved: &Solved, sample: &Sample) -> (bool, bool, usize) {
    let layout = &solved.game.layout;
    let heaps = layout.collection(&sample.positions[0]);
    let is_dull =
        layout.has_heaps() && heaps.len() > 1 && heaps.iter().all(|heap| *heap == heaps[0]);
    let moves = sample.positions.len() - 1;
    (
        sample.finished.is_none(),
        is_dull || moves < 3,
        moves.abs_diff(GOOD_LENGTH) / 2,
    )
}

fn play(
    solved: &Solved,
    choose: &Choose,
    start: &Position,
    winner: Winner,
    habit: &[usize],
) -> Option<Sample> {
    let mut positions = vec![start.clone()];
    loop {
        let turn = positions.len() - 1;
        let position = &positions[turn];
        let finished = solved.finished(position);
        let longest = match winner {
            _ if solved.game.layout.has_cells() => LONGEST_ON_CELLS,
            Winner::Draw => GOOD_LENGTH + 2,
            _ => LONGEST,
        };
        let is_repeated = winner == Winner::Draw && positions[..turn].contains(position);
        if finished.is_some() || turn == longest || is_repeated {
            return Some(Sample {
                positions,
                winner,
                finished,
            });
        }
        let pick = |options: Vec<Position>| {
            let sixths = habit[turn / 2 % habit.len()];
            options
                .get(options.len().checked_sub(1)? * sixths / 6)
                .cloned()
        };
        let next = match (winner, turn % 2) {
            (Winner::First, 0) | (Winner::Second, 1) => choose(position)?,
            (Winner::Draw, _) => pick(solved.drawing_moves(position)?)?,
            _ => pick(solved.options(position)?)?,
        };
        positions.push(next);
    }
}

fn told(solved: &Solved, sample: &Sample) -> String {
    let words = Words::new(solved.game);
    let layout = &solved.game.layout;
    let start = &sample.positions[0];
    let player_at = |turn: usize| words.mover(start) ^ (turn % 2);
    let winner = player_at(usize::from(sample.winner == Winner::Second));
    let is_drawn = matches!(layout.collection, Collection::Board { .. });
    let wording = Wording::new(solved.game);
    let moves = sample.positions.len() - 1;
    let step = |(turn, pair): (usize, &[Position])| {
        let player = words.leading_player(player_at(turn));
        let is_winners = player_at(turn) == winner;
        let left = match is_winners && sample.winner != Winner::Draw {
            true => format!("**{}**", words.briefly(&pair[1])),
            false => words.briefly(&pair[1]),
        };
        let board = || verbatim(&draw(layout, &pair[1]));
        match wording
            .between(&pair[0], &pair[1], Voice::Narrative)
            .as_deref()
            .map(literal)
        {
            Some(action) if !is_drawn => format!("{player} {action}. That leaves {left}."),
            Some(action) if is_winners || turn + 1 == moves => {
                format!("{player} {action}.\n\n{}", board())
            }
            Some(action) => format!("{player} {action}."),
            None if is_drawn => format!("{player} leaves this.\n\n{}", board()),
            None => format!("{player} leaves {left}."),
        }
    };
    let steps: Vec<String> = sample.positions.windows(2).enumerate().map(step).collect();
    let end = match (sample.finished, sample.winner) {
        (Some(Winner::Draw), _) => "The game is over, and it is a draw.".into(),
        (Some(result), _) => {
            let victor = player_at(moves + usize::from(result == Winner::Second));
            format!("The game is over, and {} has won.", words.player(victor))
        }
        (None, Winner::Draw) => "Neither player has given anything away, and play goes on.".into(),
        (None, _) => format!(
            "Play goes on in this way until {} wins.",
            words.player(winner)
        ),
    };
    let is_stated = solved.verified.starts.iter().any(|(at, _)| at == start);
    let lead = if is_stated {
        "Start"
    } else {
        "For a short game, start"
    };
    let opening = match is_drawn {
        true => format!(
            "{lead} from this board.\n\n{}",
            verbatim(&draw(layout, start))
        ),
        false => format!(
            "{lead} from {}. {}\n\n",
            words.position(start),
            words.how_positions_are_written()
        ),
    };
    format!("{opening}{}{end}", numbered(&steps))
}
