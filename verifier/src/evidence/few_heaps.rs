//! `few_heaps`: a losing set for plain `heaps`, among the positions of so many heaps at most.

use super::losing_set;
use crate::automata::Numbers;
use crate::certificate::Automaton;
use crate::error::{Result, rejected};
use crate::meaning::Rules;
use crate::numeration::Numeration;
use crate::syntax::{Collection, Comparison, Expr, Game, Kind, Move, Op};
use crate::winner::Winner;

pub fn check(
    rules: &Rules,
    heaps: usize,
    automaton: &Automaton,
    measure: &[String],
) -> Result<Numbers> {
    rules.budget.limits.allow_tracks(heaps)?;
    let Some(game) = with_fixed_heaps(rules.game, heaps) else {
        return rejected(
            "shape",
            "a set for few heaps is evidence only for plain `heaps`, where no move leaves more heaps than it takes",
        );
    };
    let rules = Rules::new(&game, rules.budget);
    losing_set::check(&rules, Numeration::default(), automaton, measure)
}

/// The same game with `heaps N`, in which an empty heap stands for none. `None` if a move may add a heap.
pub fn with_fixed_heaps(game: &Game, count: usize) -> Option<Game> {
    let may_add_heap = |line: &Move| {
        line.results.len() > line.pattern.len() || line.results.iter().any(Expr::is_copies)
    };
    let has_plain_heaps = game.layout.collection == Collection::Heaps;
    if !has_plain_heaps || count == 0 || game.moves.iter().any(may_add_heap) {
        return None;
    }
    let mut fixed = game.clone();
    fixed.layout.collection = Collection::FixedHeaps {
        count,
        nonempty: false,
    };
    for line in &mut fixed.moves {
        skip_empty_heaps(game, line);
    }
    Some(fixed)
}

/// Makes a move take no empty heap, and leave one for each heap that it takes away.
fn skip_empty_heaps(game: &Game, line: &mut Move) {
    let span = line.span;
    let node = |kind, is_truth| game.expr(kind, is_truth, span);
    let zero = node(Kind::Constant(0), false);
    for heap in line.heaps().to_vec() {
        let sides = vec![node(Kind::Variable(heap), false), zero.clone()];
        let is_there = node(Kind::Chain(sides, vec![Comparison::Greater]), true);
        line.guard = Some(match line.guard.take() {
            Some(guard) => node(Kind::Apply(Op::And, vec![is_there, guard]), true),
            None => is_there,
        });
    }
    line.results.resize(line.pattern.len(), zero);
}

/// Nothing is known of a position with more heaps than the set reads.
pub fn winner(rules: &Rules, losing: &Numbers, position: &[i64]) -> Result<Option<Winner>> {
    let padded = losing.padded(position, 0);
    padded
        .map(|sizes| losing_set::winner(rules, losing, &sizes))
        .transpose()
}
