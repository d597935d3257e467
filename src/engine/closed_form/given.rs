//! Compiles a claim that states the whole rule of a game into evidence. The verifier says whether it is right.

use super::letters::written;
use super::{SMALL, measure, within_limits};
use winproof_verify::automata::{Board, Dfa, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::{AtLeast, Equal};
use winproof_verify::syntax::{Binder, Claim, Expr, Game, Kind, Op, Question};
use winproof_verify::{Budget, Digits, Evidence, Limits, Result};

/// The first claim of the form `forall …: losing(…) iff F` or `forall n: nim(n) == E`, and the evidence that it gives.
pub fn given_rule<'a>(game: &'a Game, limits: &Limits) -> Result<Option<(&'a Claim, Evidence)>> {
    for claim in &game.claims {
        let Some(rule) = Stated::read(game, &claim.condition) else {
            continue;
        };
        let compile = |digits, limits| {
            let budget = Budget::new(limits);
            rule.compile(&Logic::new(&Rules::new(game, &budget), digits, None))
        };
        let mut brief = *limits;
        brief.steps /= 20;
        let states = |evidence: &Option<Evidence>| {
            evidence
                .as_ref()
                .and_then(|evidence| evidence.summary().states)
        };
        let evidence = match within_limits(compile(Digits::Lsd, brief))? {
            Some(lsd) if states(&lsd) <= Some(SMALL) => lsd,
            Some(lsd) => within_limits(compile(Digits::Msd, brief))?
                .filter(|msd| states(msd) < states(&lsd))
                .unwrap_or(lsd),
            None => within_limits(compile(Digits::Msd, *limits))?
                .map_or_else(|| compile(Digits::Lsd, *limits), Ok)?,
        };
        if let Some(evidence) = evidence {
            return Ok(Some((claim, evidence)));
        }
    }
    Ok(None)
}

/// A claim `forall …: GUARD implies (QUESTION(…) iff ANSWER)`, with `==` for `nim`.
struct Stated<'a> {
    guard: Option<&'a Expr>,
    question: Question,
    /// For each variable of the claim, which argument of the question it is.
    places: Vec<usize>,
    answer: &'a Expr,
}

impl<'a> Stated<'a> {
    fn read(game: &Game, mut claim: &'a Expr) -> Option<Stated<'a>> {
        let (mut variables, mut guard) = (0, None);
        while let Kind::Bind(Binder::Forall, _, None, body) = &claim.kind {
            (variables, claim) = (variables + 1, body);
        }
        if let Kind::Apply(Op::Implies, both) = &claim.kind {
            (guard, claim) = (Some(&both[0]), &both[1]);
        }
        let sides = match &claim.kind {
            Kind::Apply(Op::Iff, sides) if game.shape.arity() == Some(variables) => sides,
            Kind::Chain(sides, links)
                if links[..] == [Equal] && game.is_sum() && variables == 1 =>
            {
                sides
            }
            _ => return None,
        };
        let (asking, answer) = if sides[0].asks() {
            (&sides[0], &sides[1])
        } else {
            (&sides[1], &sides[0])
        };
        let Kind::Ask(question, arguments) = &asking.kind else {
            return None;
        };
        let place = |slot| {
            arguments
                .iter()
                .position(|size| matches!(&size.kind, Kind::Variable(name) if name.slot == slot))
        };
        let places = (0..variables).map(place).collect::<Option<_>>()?;
        let is_explicit = !answer.asks() && !guard.is_some_and(Expr::asks);
        is_explicit.then_some(Stated {
            guard,
            question: *question,
            places,
            answer,
        })
    }

    /// Gives nothing if the guard leaves out some positions.
    fn compile(&self, logic: &Logic) -> Result<Option<Evidence>> {
        let scope = Term::variables(&self.places);
        let covers = |set: &Dfa| -> Result<bool> {
            self.guard.map_or(Ok(true), |guard| {
                Ok(logic
                    .without(set, &logic.condition(guard, &scope)?)?
                    .is_empty())
            })
        };
        if self.question == Question::Nim {
            let [size, value] = [logic.variable(), logic.variable()].map(Term::variable);
            let heaps = logic.compare(&size, AtLeast, &Term::constant(1))?;
            if !covers(&heaps)? {
                return Ok(None);
            }
            let stated = logic.and(
                &heaps,
                &logic.compare(&value, Equal, &logic.number(self.answer, &scope)?)?,
            )?;
            let values = logic.or(
                &stated,
                &logic.without(&logic.compare(&value, Equal, &Term::constant(0))?, &heaps)?,
            )?;
            return Ok(Some(Evidence::NimValues {
                automaton: written(&values, logic.digits, 2),
            }));
        }
        let board = Board::new(logic)?;
        if !covers(&board.positions)? {
            return Ok(None);
        }
        let stated = logic.condition(self.answer, &scope)?;
        let losing = if self.question == Question::Losing {
            stated
        } else {
            stated.not()
        };
        let automaton = written(
            &logic.and(&board.positions, &losing)?,
            logic.digits,
            scope.len(),
        );
        Ok(Some(Evidence::LosingSet {
            automaton,
            measure: measure::find(logic, &board)?,
        }))
    }
}
