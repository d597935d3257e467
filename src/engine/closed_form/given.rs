//! Compiles a claim that states the whole rule of a game into evidence. The verifier says whether it is right.

use super::letters::written_in;
use super::{SMALL, measure, within_limits, written};
use crate::engine::task::{Offer, Task};
use winproof_verify::automata::{Arena, Arithmetic, Dfa, Formulas, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::{AtLeast, Equal};
use winproof_verify::syntax::{Binder, Claim, Expr, Game, Kind, Op, Question};
use winproof_verify::{Budget, Digits, Evidence, Limits, Result, undecided};

/// A digit order is first tried with one in so many of the steps.
const FIRST_TRY: u64 = 20;

/// Whether a claim has the form `forall …: losing(…) iff F` or `forall n: nim(n) == E`.
pub fn states_a_rule(game: &Game) -> bool {
    let is_rule = |claim: &Claim| Stated::read(game, &claim.condition).is_some();
    game.claims.iter().any(is_rule)
}

pub fn offer_given_rule(task: &Task, offer: &mut Offer) -> Result<()> {
    match given_rule(task.game, &task.limits)? {
        Some((_, evidence)) => offer(vec![evidence]),
        None => undecided(None, "its condition leaves out some positions"),
    }
}

/// The first claim that states the whole rule, and the evidence that it gives.
pub fn given_rule<'a>(game: &'a Game, limits: &Limits) -> Result<Option<(&'a Claim, Evidence)>> {
    for claim in &game.claims {
        if let Some(stated) = Stated::read(game, &claim.condition)
            && let Some(evidence) = in_better_order(&stated, game, limits)?
        {
            return Ok(Some((claim, evidence)));
        }
    }
    Ok(None)
}

/// Compiles a rule in whichever digit order gives the smaller automaton.
fn in_better_order(stated: &Stated, game: &Game, limits: &Limits) -> Result<Option<Evidence>> {
    if game.reads_digits && !game.numeration.is_binary() {
        let budget = Budget::new(*limits);
        return stated.compile(&Logic::of_game(&Rules::new(game, &budget)));
    }
    let compile = |digits, limits| {
        let budget = Budget::new(limits);
        stated.compile(&Logic::new(&Rules::new(game, &budget), digits))
    };
    let states = |evidence: &Option<Evidence>| evidence.as_ref()?.summary().states;
    let mut brief = *limits;
    brief.steps /= FIRST_TRY;
    let Some(lsd) = within_limits(compile(Digits::Lsd, brief))? else {
        return match within_limits(compile(Digits::Msd, *limits))? {
            Some(msd) => Ok(msd),
            None => compile(Digits::Lsd, *limits),
        };
    };
    if states(&lsd) <= Some(SMALL) {
        return Ok(lsd);
    }
    Ok(match within_limits(compile(Digits::Msd, brief))? {
        // With a large modulus both have as many states, and this order is far cheaper to check.
        Some(msd) if states(&msd) <= states(&lsd) => msd,
        _ => lsd,
    })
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
            Kind::Apply(Op::Iff, sides) if game.layout.width() == Some(variables) => sides,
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
        let guard = logic.all(self.guard, |guard| logic.condition(guard, &scope))?;
        if self.question == Question::Nim {
            let [size, value] = [logic.variable(), logic.variable()].map(Term::variable);
            let heaps = logic.compare(&size, AtLeast, &Term::constant(1))?;
            if !covers(logic, &guard, &heaps)? {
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
            let automaton = written_in(logic, &values, 2)?;
            return Ok(Some(written::evidence(logic, &automaton, None)));
        }
        let board = Arena::new(logic)?;
        let stated = || -> Result<Dfa> {
            let holds = logic.condition(self.answer, &scope)?;
            Ok(if self.question == Question::Losing {
                holds
            } else {
                holds.not()
            })
        };
        let losing = if covers(logic, &guard, &board.ends.positions)? {
            stated()?
        } else {
            // The order of heaps does not matter, and the rules say who has won a game that is over.
            let covered = in_any_order(logic, guard.clone())?;
            if !covers(logic, &covered, &board.ends.unfinished)? {
                return Ok(None);
            }
            let stated = in_any_order(logic, logic.and(&guard, &stated()?)?)?;
            logic.or(&stated, &logic.without(&board.ends.lost, &covered)?)?
        };
        let automaton = written_in(
            logic,
            &logic.and(&board.ends.positions, &losing)?,
            scope.len(),
        )?;
        let measure = measure::find(logic, &board)?;
        Ok(Some(written::evidence(logic, &automaton, Some(&measure))))
    }
}

fn covers(logic: &Logic, guard: &Dfa, set: &Dfa) -> Result<bool> {
    Ok(logic.only_numbers(&logic.without(set, guard)?)?.is_empty())
}

/// The positions that are in a set when their heaps are put in some order.
fn in_any_order(logic: &Logic, mut set: Dfa) -> Result<Dfa> {
    let layout = &logic.rules.game.layout;
    let heaps = layout
        .collection
        .length()
        .filter(|_| layout.has_heaps())
        .unwrap_or(0);
    for i in (0..heaps).rev() {
        set = logic.any(i..heaps, |j| {
            logic.relabel(&set, |track| match track {
                _ if track == i => j,
                _ if track == j => i,
                _ => track,
            })
        })?;
    }
    Ok(set)
}
