//! Finds the rule for all sizes from the moves alone: solve all small positions, guess an automaton from that table,
//! and let the verifier judge it. A guess that fails is followed by a table with one more binary digit.

mod bounded;
mod diagram;
pub mod examples;
pub mod few_heaps;
pub mod formula;
mod guess;
mod halving;
mod heaps;
mod judge;
mod moves;
mod positions;

use crate::engine::closed_form::letters::written;
use crate::engine::closed_form::{ClosedForm, measure};
use crate::engine::moves::Compiled;
use crate::engine::sums::NimTable;
use crate::engine::task::{Offer, Task};
use crate::source::words::{grouped, limit};
use diagram::Diagrams;
use heaps::Values;
use judge::Judge;
use positions::Positions;
use winproof_verify::automata::{Arena, Logic};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Digits, Error, Evidence, Limits, Result, undecided};

/// The most binary digits that a size in a table has.
const DEEPEST: u8 = 62;

/// A period for an octal game, and an automaton for any other.
pub fn closed_form(game: &Game, limits: &Limits) -> Result<ClosedForm> {
    let found = if may_have_period(game) {
        period(game, limits, |guess| {
            ClosedForm::check(game, guess, &Budget::new(*limits))
        })
    } else {
        automaton(game, limits)
    };
    found.or_else(|error| match *error {
        Error::Undecided { cause, span: None } => {
            undecided(None, format!("no rule for all sizes was found: {cause}"))
        }
        _ => Err(error),
    })
}

pub fn offer_period(task: &Task, offer: &mut Offer) -> Result<()> {
    period(task.game, &task.limits, |guess| offer(vec![guess]))
}

pub fn offer_automaton(task: &Task, offer: &mut Offer) -> Result<()> {
    let found = automaton(task.game, &task.limits)?;
    offer(vec![found.evidence])
}

/// Whether the periodicity theorem covers the game.
pub fn may_have_period(game: &Game) -> bool {
    game.octal.is_some() && game.is_sum()
}

/// Guesses periods of an octal game until `confirm`, which runs the verifier, accepts the values.
fn period<T>(
    game: &Game,
    limits: &Limits,
    mut confirm: impl FnMut(Evidence) -> Result<T>,
) -> Result<T> {
    let mut table = NimTable::new(game);
    let mut rules = Compiled::new(game, limits);
    loop {
        let guess = match table.guess_period(&mut rules) {
            Ok(guess) => guess,
            Err(error) => {
                return undecided(
                    None,
                    format!(
                        "the nim-values show no period up to heap {}; going on would pass {}",
                        grouped(table.largest()),
                        limit(&error)
                    ),
                );
            }
        };
        match confirm(guess) {
            // The values left the period later on.
            Err(error)
                if matches!(
                    *error,
                    Error::Rejected {
                        check: "stability" | "absorption",
                        ..
                    }
                ) => {}
            outcome => return outcome,
        }
    }
}

/// An automaton for all sizes, which the verifier has accepted within `limits`.
fn automaton(game: &Game, limits: &Limits) -> Result<ClosedForm> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let mut judge = Judge::new(rules.clone(), *limits);
    let found = match game.layout.width() {
        Some(_) => losing_set(&rules, &mut judge),
        None if game.is_sum() => nim_values(&rules, &mut judge),
        None => {
            return undecided(
                None,
                "a rule for all sizes needs a fixed number of heaps (`heaps N` or `state`), or heaps that are \
                 independent games: one heap in each move, and no `misere`, ending, `total`, `count` or `largest`; \
                 for a game on one heap, write `heaps 1`",
            );
        }
    };
    let stopped = match found {
        Ok(Some(rule)) => return Ok(rule),
        Ok(None) => "no table can be larger".into(),
        Err(error) => match *error {
            Error::Limit { .. } => format!("going on would pass {}", limit(&error)),
            _ => return Err(error),
        },
    };
    undecided(None, format!("{}; {stopped}", judge.account()))
}

fn losing_set(rules: &Rules, judge: &mut Judge) -> Result<Option<ClosedForm>> {
    let logic = Logic::new(rules, Digits::Msd);
    let board = Arena::new(&logic)?;
    let measure = measure::find(&logic, &board)?;
    let evidence = |automaton| Evidence::LosingSet {
        automaton,
        measure: measure.clone(),
    };
    if let Some(losing) = bounded::losing_set(&logic, &board)? {
        let automaton = written(&losing, Digits::Msd, board.tracks.len());
        return ClosedForm::check(rules.game, evidence(automaton), rules.budget).map(Some);
    }
    let mut positions = Positions::new(&logic, &board, &measure)?;
    let mut diagrams = Diagrams::new(board.tracks.len(), rules.budget);
    for depth in 2..=DEEPEST {
        diagrams.announce(depth);
        let table = positions.table(&mut diagrams, depth)?;
        if let Some(proved) = judge.try_table(&mut diagrams, table, evidence)? {
            return Ok(Some(proved));
        }
    }
    Ok(None)
}

fn nim_values(rules: &Rules, judge: &mut Judge) -> Result<Option<ClosedForm>> {
    let logic = Logic::new(rules, Digits::Msd);
    heaps::require_descent(&logic)?;
    let (mut values, mut diagrams) = (Values(vec![0]), Diagrams::new(2, rules.budget));
    let evidence = |automaton| Evidence::NimValues { automaton };
    let mut last_period = None;
    for depth in 3..32 {
        diagrams.announce(depth);
        values.extend(rules, 1 << depth)?;
        let table = values.table(&mut diagrams, depth)?;
        if let Some(proved) = judge.try_table(&mut diagrams, table, evidence)? {
            return Ok(Some(proved));
        }
        // A long period shows in a far shorter table than its automaton does.
        let period = values.period();
        if let Some(period) = period.filter(|_| period == last_period) {
            let automaton = written(&period.automaton(&logic, &values.0)?, Digits::Msd, 2);
            if let Some(proved) = judge.try_guess(evidence(automaton), true)? {
                return Ok(Some(proved));
            }
        }
        last_period = period;
    }
    Ok(None)
}
