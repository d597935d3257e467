//! The positions that the page's board offers, with the one most worth playing first.

use crate::report::publish::Subject;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Budget, Evidence, Limits, Result, Winner};

const MOST_STARTS: usize = 200;
/// The page lists every move of a position, and refuses one that has some tens of thousands.
const MOST_OPTIONS: usize = 5_000;
/// A longer row is not the first to be offered, if the claims name shorter ones.
const MOST_CELLS_AT_FIRST: usize = 40;
const LOOKAHEAD_STEPS: u64 = 2_000_000;

/// There may be none that the page can play.
pub fn starts(subject: &Subject) -> Vec<Position> {
    let is_playable = |position: &Position| {
        let options = subject.options(position);
        options.is_some_and(|options| (1..=MOST_OPTIONS).contains(&options.len()))
    };
    let stated = subject.verified.starts.iter().map(|(position, _)| position);
    let opening = subject.opening_start();
    let mut starts: Vec<Position> = (opening.into_iter())
        .chain(stated.filter(|start| Some(*start) != opening))
        .take(MOST_STARTS)
        .filter(|start| is_playable(start))
        .cloned()
        .collect();
    let named = subject.named_starts().into_iter();
    let more = Vec::from_iter(named.filter(|start| !starts.contains(start) && is_playable(start)));
    if starts.iter().all(|start| start.len() > MOST_CELLS_AT_FIRST) {
        starts.splice(..0, more);
    } else {
        starts.extend(more);
    }
    let lasts = |position: &Position| !is_over_at_once(subject, position).unwrap_or(false);
    if let Some(first) = starts.iter().position(lasts) {
        starts[..=first].rotate_right(1);
        return starts;
    }
    let examples = subject.example().into_iter().chain(listed(subject));
    let examples: Vec<Position> = examples.filter(is_playable).collect();
    let any = examples.first().filter(|_| starts.is_empty());
    let example = examples.iter().find(|example| lasts(example)).or(any);
    example.cloned().into_iter().chain(starts).collect()
}

/// The first position that each piece of evidence lists.
fn listed(subject: &Subject) -> Vec<Position> {
    let texts = subject
        .certificate
        .evidence
        .iter()
        .filter_map(|piece| match piece {
            Evidence::Strategy { nodes } | Evidence::Defence { nodes } => {
                nodes.first().map(|(text, _)| text)
            }
            Evidence::Draws { positions } => positions.first(),
            _ => None,
        });
    texts
        .filter_map(|text| subject.rules.read_position(text).ok())
        .collect()
}

/// Whether the winner needs only one move.
fn is_over_at_once(subject: &Subject, position: &[i64]) -> Result<bool> {
    let mut limits = Limits::DEFAULT;
    limits.steps = LOOKAHEAD_STEPS;
    let budget = Budget::new(limits);
    let rules = Rules::new(subject.game, &budget);
    let wins_at_once = |position: &[i64]| -> Result<bool> {
        let (options, finished) = rules.options(position)?;
        for option in options {
            if rules.play(&option, |_| Ok(()))? == Some(Winner::Second) {
                return Ok(true);
            }
        }
        Ok(finished == Some(Winner::First))
    };
    if wins_at_once(position)? {
        return Ok(true);
    }
    for option in rules.options(position)?.0 {
        if !wins_at_once(&option)? {
            return Ok(false);
        }
    }
    Ok(true)
}
