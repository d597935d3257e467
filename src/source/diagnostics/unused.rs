//! Finds moves that can never be played and claims that are about nothing. Whatever is in doubt is passed over.

use super::conditions::{Prover, Step, number, truth, variable};
use winproof_verify::syntax::{
    Binder, Collection, Comparison, Definition, Expr, Game, Kind, Move, Op, Place, Range,
};
use winproof_verify::{Limits, Span};

/// More warnings than this would bury the result.
const MOST: usize = 10;

pub struct Unused {
    pub title: String,
    pub span: Span,
    pub reason: &'static str,
}

/// What must be met, each step with the place and the words to blame it by.
#[derive(Clone, Default)]
struct Path {
    steps: Vec<Step>,
    blame: Vec<(Span, &'static str)>,
}

impl Path {
    fn push(&mut self, step: Step, span: Span, reason: &'static str) {
        self.steps.push(step);
        self.blame.push((span, reason));
    }

    fn choose(&mut self, range: Option<&Range>) {
        let parts = range.map_or(&[][..], Range::parts);
        let ends = parts.first().zip(parts.last());
        let span = ends.map_or(Span::default(), |(low, high)| Span {
            end: high.span.end,
            ..low.span
        });
        self.push(
            Step::Choose(range.cloned()),
            span,
            "this range is always empty",
        );
    }

    /// Adds each part of an `and`, except those that depend on more than the variables.
    fn require(&mut self, condition: &Expr) {
        match &condition.kind {
            Kind::Apply(Op::And, parts) => parts.iter().for_each(|part| self.require(part)),
            _ if is_open(condition) => {}
            _ => self.push(
                Step::Require(condition.clone()),
                condition.span,
                "this is never true here",
            ),
        }
    }

    fn dead_end(&self, prover: &Prover, title: String) -> Option<Unused> {
        prover.dead_end(&self.steps).map(|step| Unused {
            title,
            span: self.blame[step].0,
            reason: self.blame[step].1,
        })
    }
}

pub fn find(mut game: Game, limits: &Limits) -> Vec<Unused> {
    // As the last definition, `where` can be asked of a move's result.
    if let Some(body) = game.layout.condition.clone() {
        game.definitions.push(Definition {
            name: String::new(),
            parameters: game.layout.state.clone(),
            span: body.span,
            body,
        });
    }
    let prover = Prover::new(&game, limits);
    // The moves of an octal code share a line, and each can be played.
    let lines = game
        .moves
        .chunk_by(|a, b| a.span == b.span)
        .filter(|line| line.len() == 1);
    let moves = lines.filter_map(|line| unplayable(&game, &line[0], &prover));
    let indices = game.moves.iter().filter_map(counted_from_zero);
    let claims = game.claims.iter().filter_map(|claim| {
        let title = format!(
            "claim `{}` holds only because its condition is never true",
            claim.name
        );
        vacuous(&claim.condition, Path::default(), &prover, &title)
    });
    moves.chain(indices).chain(claims).take(MOST).collect()
}

/// Whether it depends on who wins, on a cell or on the player to move, none of which is known here.
fn is_open(expr: &Expr) -> bool {
    expr.asks() || expr.reads_position || expr.contains(|kind| matches!(kind, Kind::Positions(..)))
}

fn at_least(large: Expr, small: Expr) -> Step {
    Step::Require(truth(Kind::Chain(
        vec![large, small],
        vec![Comparison::AtLeast],
    )))
}

fn constant(value: usize) -> Expr {
    number(Kind::Constant(value as i64))
}

fn unplayable(game: &Game, rule: &Move, prover: &Prover) -> Option<Unused> {
    let name = if rule.label.is_empty() {
        "this move".into()
    } else {
        format!("move `{}`", rule.label)
    };
    let title = format!("{name} can never be played");
    let layout = &game.layout;
    if layout
        .collection
        .length()
        .is_some_and(|count| count < rule.heaps().len())
    {
        return Some(Unused {
            title,
            span: rule.span,
            reason: "it needs more heaps than a position has",
        });
    }
    let mut path = Path::default();
    if layout.collection != Collection::None {
        let unread = Range::List(vec![constant(0)]);
        for is_read in game.reads_summary {
            path.choose((!is_read).then_some(&unread));
        }
    }
    for _ in &layout.state {
        path.choose(None);
    }
    if let Some(condition) = &layout.condition {
        path.require(condition);
    }
    for ending in game
        .endings
        .iter()
        .filter(|ending| !ending.condition.reads_position)
    {
        let goes_on = truth(Kind::Apply(Op::Not, vec![ending.condition.clone()]));
        path.push(
            Step::Require(goes_on),
            ending.condition.span,
            "the game is always over first",
        );
    }
    if game.layout.has_heaps() {
        choose_heaps(game, rule, &mut path);
    }
    for (_, range) in &rule.ranges {
        if range.parts().iter().any(is_open) {
            return path.dead_end(prover, title);
        }
        path.choose(Some(range));
    }
    rule.guard.iter().for_each(|guard| path.require(guard));
    for (index, result) in rule.results.iter().enumerate() {
        if is_open(result) || result.is_copies() {
            return path.dead_end(prover, title);
        }
        let least = usize::from(index >= rule.assigned && *layout.entries().start() == 1);
        let reason = ["this is always below 0 here", "this is always below 1 here"][least];
        path.push(
            at_least(result.clone(), constant(least)),
            result.span,
            reason,
        );
    }
    if layout.collection == Collection::None
        && layout
            .condition
            .as_ref()
            .is_some_and(|condition| !is_open(condition))
    {
        let mut after: Vec<Expr> = (0..layout.state.len()).map(variable).collect();
        rule.pattern
            .iter()
            .zip(&rule.results)
            .for_each(|(changed, result)| after[changed.slot] = result.clone());
        let is_position = truth(Kind::Call(game.definitions.len() - 1, after));
        path.push(
            Step::Require(is_position),
            rule.span,
            "its result always breaks the `where` condition",
        );
    }
    path.dead_end(prover, title)
}

/// A range from 0 whose variable, as it stands, says which cell to write. It most likely stops short of the last.
fn counted_from_zero(rule: &Move) -> Option<Unused> {
    let is_index = |slot: usize| {
        let is_it =
            |index: &Expr| matches!(&index.kind, Kind::Variable(variable) if variable.slot == slot);
        rule.writes
            .iter()
            .any(|write| matches!(&write.place, Place::At(indices) if indices.iter().any(is_it)))
    };
    rule.ranges
        .iter()
        .find_map(|(variable, range)| match range {
            Range::Interval(ends)
                if matches!(ends[0].kind, Kind::Constant(0)) && is_index(variable.slot) =>
            {
                Some(Unused {
                    title: format!("there is no cell to write where `{}` is 0", variable.name),
                    span: ends[0].span,
                    reason: "cells count from 1",
                })
            }
            _ => None,
        })
}

/// Chooses the heaps of the pattern, with some of what ties them to `total`, `count` and `largest`.
fn choose_heaps(game: &Game, rule: &Move, path: &mut Path) {
    let least = usize::from(!matches!(
        game.layout.collection,
        Collection::FixedHeaps {
            nonempty: false,
            ..
        }
    ));
    let [total, count, largest] =
        [0, 1, 2].map(|slot| game.reads_summary[slot].then(|| variable(slot)));
    let heaps: Vec<Expr> = rule
        .heaps()
        .iter()
        .map(|heap| variable(heap.slot))
        .collect();
    let mut facts = Vec::new();
    for heap in &heaps {
        path.choose(None);
        facts.push(at_least(heap.clone(), constant(least)));
        facts.extend(
            largest
                .clone()
                .map(|largest| at_least(largest, heap.clone())),
        );
    }
    let sum = heaps
        .into_iter()
        .reduce(|sum, heap| number(Kind::Apply(Op::Add, vec![sum, heap])));
    facts.extend(total.zip(sum).map(|(total, sum)| at_least(total, sum)));
    facts.extend(
        count
            .clone()
            .map(|count| at_least(count, constant(least * rule.heaps().len()))),
    );
    facts.extend(
        count
            .zip(game.layout.collection.length())
            .map(|(count, most)| at_least(constant(most), count)),
    );
    facts
        .into_iter()
        .for_each(|fact| path.push(fact, rule.span, "the game is always over first"));
}

/// Follows `forall` and `implies` down to what the claim says, and asks whether anything gets there.
fn vacuous(claim: &Expr, mut path: Path, prover: &Prover, title: &str) -> Option<Unused> {
    match &claim.kind {
        Kind::Bind(Binder::Forall, _, range, body)
            if !range.iter().flat_map(Range::parts).any(is_open) =>
        {
            path.choose(range.as_ref());
            vacuous(body, path, prover, title)
        }
        Kind::Apply(Op::Implies, parts) => {
            path.require(&parts[0]);
            vacuous(&parts[1], path, prover, title)
        }
        _ => path.dead_end(prover, title.into()),
    }
}
