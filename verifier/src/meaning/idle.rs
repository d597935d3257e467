//! Endings that change nothing: they apply only where there is no move, and name the player who wins there anyway.

use super::rules::Rules;
use super::turn::Search;
use crate::cost;
use crate::limits::{Budget, Limits};
use crate::syntax::{COUNT, Expr, Game, Kind, Op, Verdict};
use std::cmp::Ordering;

/// Whether the game is one of independent heaps but for some endings, and they are all idle. If in doubt, it is not.
pub fn has_only_idle_endings(game: &Game, limits: &Limits) -> bool {
    let mut endings = game.endings.iter().chain(&game.stuck).peekable();
    let usual = Verdict::ForMover(game.usual_winner());
    if endings.peek().is_none() || !endings.all(|ending| ending.verdict == usual) {
        return false;
    }
    let bare = without_endings(game);
    let mut limits = *limits;
    limits.steps = cost::IDLE_ENDINGS;
    let budget = Budget::new(limits);
    let rules = Rules::new(&bare, &budget);
    let is_stuck = |size| matches!(rules.search(&[size], |_| Ok(true)), Ok(Search::Finished(_)));
    let is_idle = |condition| {
        largest_heap(&rules, condition).is_some_and(|largest| (1..=largest).all(is_stuck))
    };
    bare.has_independent_heaps() && game.endings.iter().all(|ending| is_idle(&ending.condition))
}

fn without_endings(game: &Game) -> Game {
    let mut parts = Vec::from_iter(&game.layout.condition);
    for line in &game.moves {
        parts.extend(line.ranges.iter().flat_map(|(_, range)| range.parts()));
        parts.extend(&line.guard);
        parts.extend(&line.results);
    }
    let is_read = |slot| parts.iter().any(|part| part.summaries_read(0)[slot]);
    Game {
        endings: Vec::new(),
        stuck: Vec::new(),
        reads_summary: std::array::from_fn(is_read),
        ..game.clone()
    }
}

/// A size that no heap passes where the condition holds, if it compares a summary with a constant that shows one.
fn largest_heap(rules: &Rules, condition: &Expr) -> Option<i64> {
    if let Kind::Apply(Op::Or, both) = &condition.kind {
        return Some(largest_heap(rules, &both[0])?.max(largest_heap(rules, &both[1])?));
    }
    let Kind::Chain(sides, links) = &condition.kind else {
        return None;
    };
    // With independent heaps, a variable here is a summary. This is how the sides compare when the summary is the greater.
    let (slot, constant, when_greater) = match sides[0].kind.slot() {
        Some(slot) => (slot, &sides[1], Ordering::Greater),
        None => (sides[1].kind.slot()?, &sides[0], Ordering::Less),
    };
    if sides.len() > 2 || !constant.is_fixed() || links[0].holds(when_greater) {
        return None;
    }
    let constant = rules.value(constant, &mut Vec::new()).ok()?;
    let is_strict = !links[0].holds(Ordering::Equal);
    let bound = constant.checked_sub(i64::from(is_strict))?;
    // Few heaps may still be large, unless there are none.
    (slot != COUNT || bound < 1).then_some(bound)
}
