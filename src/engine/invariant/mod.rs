//! Strategies for all sizes, of the form "always leave a position like this".

mod argument;
mod field;
mod goals;
mod growth;
mod guess;
mod instances;
mod kept;
mod message;
mod numbers;
mod outline;
mod pattern;
mod rows;
mod short_rows;

pub use kept::Kept;
pub use outline::{Outline, Telling, named_positions, outlines};
pub use pattern::{Feature, Pattern, Place, Test};
pub use short_rows::first_failing_row;

use crate::engine::task::{Offer, Task};
use argument::{Argument, Guess};
use field::Field;
use goals::Goal;
use numbers::Numbers;
use rows::Rows;
use winproof_verify::automata::Logic;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Collection, Game};
use winproof_verify::{Budget, Digits, Error, Result, undecided};

pub fn is_on_rows(game: &Game) -> bool {
    game.layout.collection == Collection::Row
}

/// Whether a claim says who wins in every row of some kind.
pub fn states_a_plan(game: &Game) -> bool {
    is_on_rows(game) && game.claims.iter().flat_map(goals::plans).next().is_some()
}

/// Whether a claim says who wins in endlessly many positions of a fixed width.
pub fn claims_on_numbers(game: &Game) -> bool {
    let budget = Budget::new(winproof_verify::Limits::DEFAULT);
    let rules = Rules::new(game, &budget);
    let mut claims = game.claims.iter().map(|claim| &claim.condition);
    game.layout.width().is_some() && claims.any(|claim| claim.asks() && rules.is_endless(claim))
}

pub fn offer_given_plan(task: &Task, offer: &mut Offer) -> Result<()> {
    let budget = Budget::new(task.limits);
    let rows = Rows::new(&Rules::new(task.game, &budget))?;
    argue(task, &rows, goals::on_rows(&rows, task)?, None, offer)
}

pub fn offer_found_plan(task: &Task, offer: &mut Offer) -> Result<()> {
    let budget = Budget::new(task.limits);
    let rows = Rows::new(&Rules::new(task.game, &budget))?;
    let goals = goals::on_rows(&rows, task)?;
    let mut guess = |promise, core: &_, unmet: &_| guess::find(&rows, promise, core, unmet);
    argue(task, &rows, goals, Some(&mut guess), offer)
}

pub fn offer_plan_on_numbers(task: &Task, offer: &mut Offer) -> Result<()> {
    let budget = Budget::new(task.limits);
    let logic = Logic::new(&Rules::new(task.game, &budget), Digits::Lsd);
    let numbers = Numbers::new(&logic)?;
    argue(
        task,
        &numbers,
        goals::on_numbers(&numbers, task)?,
        None,
        offer,
    )
}

fn argue<'a>(
    task: &Task,
    field: &'a dyn Field,
    goals: Vec<Goal<'a>>,
    guess: Option<Guess>,
    offer: &mut Offer,
) -> Result<()> {
    if goals.is_empty() {
        return undecided(None, "no start or claim says what a plan is to achieve");
    }
    let mut argument = Argument::new(field, goals);
    argument.build(guess)?;
    let open = argument.first_open()?;
    // What was missing is worth more to the user than a limit that is met in looking for a counterexample.
    let is_complete = open.is_none();
    let evidence = match is_complete {
        true => argument.evidence()?,
        false => (argument.solve_doubts().and_then(|()| argument.evidence())).unwrap_or_default(),
    };
    let refusal = match offer(evidence) {
        Err(error)
            if matches!(
                *error,
                Error::Rejected {
                    check: "coverage",
                    ..
                }
            ) =>
        {
            error
        }
        Err(error) if !is_complete && error.kind() == winproof_verify::ErrorKind::Undecided => {
            error
        }
        outcome => return outcome,
    };
    match (&argument.flaw, open) {
        (Some(flaw), Some(_)) => undecided(flaw.claim.span, message::flaw(task.game, flaw)),
        // As a gap, it lets the other methods have their turn.
        (None, Some(position)) => Err(Box::new(Error::Rejected {
            check: "coverage",
            detail: message::out_of_reach(task.game, &position),
        })),
        (_, None) => Err(refusal),
    }
}
