//! Finds moves that can never be played and claims that are about nothing. Whatever is in doubt is passed over.

use super::conditions::{Prover, Step, number, truth, variable};
use winproof_verify::syntax::{
    Binder, Comparison, Definition, Expr, Game, Kind, Move, Op, Range, SUMMARIES, Shape,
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

    /// Adds each part of an `and`, except those that ask who wins, which is not known yet.
    fn require(&mut self, condition: &Expr) {
        match &condition.kind {
            Kind::Apply(Op::And, parts) => parts.iter().for_each(|part| self.require(part)),
            _ if condition.asks() => {}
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
    if let Shape::State {
        names,
        condition: Some(body),
    } = game.shape.clone()
    {
        game.definitions.push(Definition {
            name: String::new(),
            parameters: names,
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
    let claims = game.claims.iter().filter_map(|claim| {
        let title = format!(
            "claim `{}` holds only because its condition is never true",
            claim.name
        );
        vacuous(&claim.condition, Path::default(), &prover, &title)
    });
    moves.chain(claims).take(MOST).collect()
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
    if game
        .shape
        .arity()
        .is_some_and(|count| count < rule.pattern.len())
    {
        return Some(Unused {
            title,
            span: rule.span,
            reason: "it needs more heaps than a position has",
        });
    }
    let mut path = Path::default();
    match &game.shape {
        Shape::State { names, condition } => {
            names.iter().for_each(|_| path.choose(None));
            condition
                .iter()
                .for_each(|condition| path.require(condition));
        }
        _ => {
            let unread = Range::List(vec![constant(0)]);
            game.reads_summary
                .iter()
                .for_each(|is_read| path.choose((!is_read).then_some(&unread)));
        }
    }
    for ending in &game.endings {
        let goes_on = truth(Kind::Apply(Op::Not, vec![ending.condition.clone()]));
        path.push(
            Step::Require(goes_on),
            ending.condition.span,
            "the game is always over first",
        );
    }
    if !game.shape.is_ordered() {
        choose_heaps(game, rule, &mut path);
    }
    rule.ranges
        .iter()
        .for_each(|(_, range)| path.choose(Some(range)));
    rule.guard.iter().for_each(|guard| path.require(guard));
    let least = usize::from(matches!(game.shape, Shape::Fixed { nonempty: true, .. }));
    for result in &rule.results {
        let reason = ["this is always below 0 here", "this is always below 1 here"][least];
        path.push(
            at_least(result.clone(), constant(least)),
            result.span,
            reason,
        );
    }
    if let Shape::State {
        names,
        condition: Some(_),
    } = &game.shape
    {
        let mut after: Vec<Expr> = (0..names.len()).map(variable).collect();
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

/// Chooses the heaps of the pattern, with some of what ties them to `total`, `count` and `largest`.
fn choose_heaps(game: &Game, rule: &Move, path: &mut Path) {
    let least = usize::from(!matches!(
        game.shape,
        Shape::Fixed {
            nonempty: false,
            ..
        }
    ));
    let [total, count, largest] =
        [0, 1, 2].map(|slot| game.reads_summary[slot].then(|| variable(slot)));
    let heaps: Vec<Expr> = (0..rule.pattern.len())
        .map(|i| variable(SUMMARIES.len() + i))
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
            .map(|count| at_least(count, constant(least * rule.pattern.len()))),
    );
    facts.extend(
        count
            .zip(game.shape.arity())
            .map(|(count, most)| at_least(constant(most), count)),
    );
    facts
        .into_iter()
        .for_each(|fact| path.push(fact, rule.span, "the game is always over first"));
}

/// Follows `forall` and `implies` down to what the claim says, and asks whether anything gets there.
fn vacuous(claim: &Expr, mut path: Path, prover: &Prover, title: &str) -> Option<Unused> {
    match &claim.kind {
        Kind::Bind(Binder::Forall, _, range, body) => {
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
