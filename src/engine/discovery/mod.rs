//! Finds the rule for all sizes from the moves alone: solve all small positions, guess an automaton from that table,
//! and let the verifier judge it. A guess that fails is followed by a table with one more digit.

mod attempt;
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
mod schedule;
mod survey;

use crate::engine::closed_form::ClosedForm;
use crate::engine::moves::Compiled;
use crate::engine::sums::NimTable;
use crate::engine::task::{Offer, Task};
use crate::source::words::{grouped, limit};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Error, Evidence, Limits, Result, undecided};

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
    if game.layout.width().is_none() && game.layout.has_cells() {
        return undecided(
            None,
            "a rule for all sizes needs a fixed number of cells, as in `row 7`, and this `row` has any length",
        );
    }
    if game.layout.width().is_none() && !game.is_sum() {
        return undecided(
            None,
            "a rule for all sizes needs a fixed number of heaps (`heaps N` or `state`), or heaps that are \
             independent games: one heap in each move, and no `misere`, ending, state, player to move, `total`, \
             `count` or `largest`; for a game on one heap, write `heaps 1`",
        );
    }
    schedule::find(&Rules::new(game, &Budget::new(*limits)))
}
