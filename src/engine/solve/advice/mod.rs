//! What to say after "undecided": what was tried, what stopped each method, and only what would help.

mod estimate;
mod outlook;
mod remedies;
mod setback;

pub use setback::{Goal, Setback};

use crate::engine::plan::{Attempt, Family, PLAN_ON_NUMBERS};
use crate::source::Source;
use crate::source::failure::Failure;
use crate::source::words::{counted, grouped, limit};
use winproof_verify::{Error, Fault, Limits};

pub fn failure(setback: &Setback, source: &Source) -> Failure {
    // A fault at a place in the text is drawn there, and one that stopped several methods is told once.
    let placed = (setback.attempts.iter()).filter(|attempt| is_drawn(setback, attempt));
    let drawn = placed.min_by_key(|attempt| !is_own_fault(attempt));
    let mut failure = match drawn {
        Some(attempt) => Failure::in_game(attempt.stopped_by, source),
        None => Failure::undecided(headline(setback)),
    };
    for (index, attempt) in setback.attempts.iter().enumerate() {
        let is_same_fault = |other: &Attempt| {
            other.stopped_by == attempt.stopped_by
                && !matches!(other.stopped_by, Error::Limit { .. })
        };
        if !setback.attempts[index + 1..]
            .iter()
            .chain(drawn)
            .any(is_same_fault)
        {
            failure = failure.with_line("tried", &account(setback, attempt));
        }
    }
    if drawn.is_some_and(is_own_fault) {
        return failure;
    }
    for remedy in remedies::remedies(setback) {
        failure = failure.with_help(&remedy);
    }
    failure
}

/// Whether a method stopped at something that the user can mend, such as a claim's plan that is not closed.
/// Its message then says how.
fn is_own_fault(attempt: &Attempt) -> bool {
    matches!(attempt.stopped_by, Error::Undecided { cause, .. } if cause.fault == Fault::Other)
}

fn is_drawn(setback: &Setback, attempt: &Attempt) -> bool {
    let has_place = matches!(attempt.stopped_by, Error::Undecided { span: Some(_), .. });
    // A plan is in base 2. What it cannot read of other digits, a rule in those digits still may.
    let game = setback.game;
    let needs_other_digits = game.reads_digits && !game.numeration.is_binary();
    has_place
        && !(needs_other_digits && attempt.method == PLAN_ON_NUMBERS)
        && (attempt.family == Family::General)
            == matches!(setback.goal, Goal::AllSizes | Goal::Huge(_))
}

fn headline(setback: &Setback) -> String {
    match &setback.goal {
        Goal::Winner(position) => {
            format!(
                "no method settled who wins {}",
                setback.game.spell(position)
            )
        }
        Goal::NimValue(size) => format!("no method found the nim-value of heap {size}"),
        Goal::AllSizes | Goal::Huge(_) => "no rule for all sizes was found".into(),
    }
}

fn account(setback: &Setback, attempt: &Attempt) -> String {
    let progress = match (attempt.family, &setback.extent) {
        (Family::Table, _) if setback.tabulated > 0 => {
            format!("it reached heap {}, and ", grouped(setback.tabulated))
        }
        (Family::Search, Some(extent)) => {
            let met = counted(extent.positions, "position", "positions");
            format!("it met {met}, and ")
        }
        _ => "it ".into(),
    };
    match stop_at_limit(attempt.stopped_by, &setback.limits) {
        Some(stop) => format!("{}: {progress}{stop}", attempt.method),
        None => format!("{}: {}", attempt.method, attempt.stopped_by),
    }
}

fn stop_at_limit(error: &Error, limits: &Limits) -> Option<String> {
    let Error::Limit { flag, value, .. } = *error else {
        return None;
    };
    Some(if flag == "--steps" && value < limits.steps {
        format!("used up its share of the limit on steps ({flag})")
    } else {
        format!("stopped at {}", limit(error))
    })
}
