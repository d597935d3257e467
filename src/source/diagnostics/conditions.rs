//! Decides, with little work, that some choices and conditions can never all be met.

use winproof_verify::automata::{Formulas, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Binder, Expr, Game, Kind, Op, Range, Variable};
use winproof_verify::{Budget, Digits, Limits, Span};

/// Steps for finding small values that meet everything, which settles nearly every case.
const WITNESS_STEPS: u64 = 30_000;
/// Steps for all the proofs about one game.
const PROOF_STEPS: u64 = 20_000_000;

#[derive(Clone)]
pub enum Step {
    /// A variable, which takes the next slot. With no range it runs over 0, 1, 2, …
    Choose(Option<Range>),
    Require(Expr),
}

pub fn number(kind: Kind) -> Expr {
    Expr {
        kind,
        is_truth: false,
        depth: 1,
        reads_position: false,
        loops: false,
        name: None,
        span: Span::default(),
    }
}

pub fn truth(kind: Kind) -> Expr {
    Expr {
        is_truth: true,
        ..number(kind)
    }
}

pub fn variable(slot: usize) -> Expr {
    number(Kind::Variable(Variable {
        name: String::new(),
        slot,
    }))
}

pub struct Prover<'a> {
    game: &'a Game,
    limits: Limits,
    budget: Budget,
}

fn budget(mut limits: Limits, steps: u64) -> Budget {
    limits.steps = limits.steps.min(steps);
    Budget::new(limits)
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> Prover<'a> {
        Prover {
            game,
            limits: *limits,
            budget: budget(*limits, PROOF_STEPS),
        }
    }

    /// The index of a step that is proved never to be passed, the first where that can be told.
    pub fn dead_end(&self, steps: &[Step]) -> Option<usize> {
        // The formula is as deep as the list is long.
        self.limits.allow_depth(steps.len()).ok()?;
        let last = self.is_impossible(steps).then(|| steps.len() - 1)?;
        (0..last)
            .find(|end| self.is_impossible(&steps[..=*end]))
            .or(Some(last))
    }

    fn is_impossible(&self, steps: &[Step]) -> bool {
        let small = Range::List(
            [1, 2, 0]
                .into_iter()
                .chain(3..=12)
                .map(|n| number(Kind::Constant(n)))
                .collect(),
        );
        let quick = budget(self.limits, WITNESS_STEPS);
        let found =
            Rules::new(self.game, &quick).holds(&formula(steps, Some(&small)), &mut Vec::new());
        let is_finite = !steps.iter().any(|step| matches!(step, Step::Choose(None)));
        match found {
            _ if self.budget.spend(quick.spent() as usize).is_err() => false,
            Ok(true) => false,
            Ok(false) if is_finite => true,
            _ => self.by_automata(steps) || (is_finite && self.by_exhaustion(steps)),
        }
    }

    fn by_exhaustion(&self, steps: &[Step]) -> bool {
        Rules::new(self.game, &self.budget).holds(&formula(steps, None), &mut Vec::new())
            == Ok(false)
    }

    /// Conditions that automata cannot express are left out, which only makes the rest easier to meet.
    fn by_automata(&self, steps: &[Step]) -> bool {
        let logic = Logic::new(&Rules::new(self.game, &self.budget), Digits::Lsd);
        let (mut scope, mut kept) = (Vec::new(), Vec::new());
        for step in steps {
            match step {
                Step::Choose(_) => scope.push(Term::variable(logic.variable())),
                Step::Require(condition) if logic.condition(condition, &scope).is_err() => continue,
                Step::Require(_) => {}
            }
            kept.push(step.clone());
        }
        logic
            .condition(&formula(&kept, None), &[])
            .is_ok_and(|met| met.is_empty())
    }
}

/// Says that every step can be passed. Variables with no range are given `otherwise`.
fn formula(steps: &[Step], otherwise: Option<&Range>) -> Expr {
    let mut slot = steps
        .iter()
        .filter(|step| matches!(step, Step::Choose(_)))
        .count();
    steps
        .iter()
        .rfold(truth(Kind::Constant(1)), |rest, step| match step {
            Step::Require(condition) => truth(Kind::Apply(Op::And, vec![condition.clone(), rest])),
            Step::Choose(range) => {
                slot -= 1;
                let range = range.as_ref().or(otherwise).cloned();
                truth(Kind::Bind(
                    Binder::Exists,
                    Variable {
                        name: String::new(),
                        slot,
                    },
                    range,
                    Box::new(rest),
                ))
            }
        })
}
