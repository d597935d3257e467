//! Finds the misère quotient of a game of independent heaps, and its period if it has one.

mod diagram;
mod extend;
mod losing;
pub mod table;
pub mod tame;

use crate::engine::moves::Compiled;
use crate::engine::moves::meter::Meter;
use crate::engine::task::{Offer, Task};
use extend::{Extension, is_verified};
use losing::Losing;
use winproof_verify::meaning::{Rules, Slots};
use winproof_verify::syntax::{Expr, Game, Kind, Question};
use winproof_verify::{Budget, Evidence, Limits, QuotientTable, Result, undecided};

/// The diagrams are as deep as the largest heap that is solved, and so is the recursion over them.
const LARGEST_SOLVED: usize = 1000;
/// Once the heaps that are asked about are covered, a period is looked for until so many steps have been spent.
const PERIOD_STEPS: u64 = 20_000_000;
/// The steps for finding which heaps the claims ask about.
const CLAIM_STEPS: u64 = 5_000_000;

pub fn offer_quotient(task: &Task, offer: &mut Offer) -> Result<()> {
    let table = find(task.game, &task.limits, largest_needed(task))?;
    offer(vec![Evidence::Quotient { table }])
}

/// The quotient with its period or, failing that, as far as the heap that is `needed`.
pub fn find(game: &Game, limits: &Limits, needed: Option<usize>) -> Result<QuotientTable> {
    let mut enough = None;
    let periodic = with_period(game, limits, |table, meter| {
        if Some(table.classes.len() - 1) == needed {
            enough = Some(table.clone());
            meter.allow(PERIOD_STEPS.saturating_sub(limits.steps - meter.left()));
        }
    });
    periodic.or_else(|error| enough.ok_or(error))
}

/// Adds one heap at a time until the verifier confirms a period. `see` is shown each table on the way.
fn with_period(
    game: &Game,
    limits: &Limits,
    mut see: impl FnMut(&QuotientTable, &mut Meter),
) -> Result<QuotientTable> {
    let mut rules = Compiled::new(game, limits);
    let mut losing = Losing::new();
    let mut extension = Extension::new(losing.quotient(rules.meter())?, &mut rules)?;
    let mut next_guess = 0;
    loop {
        let heap = extension.table.classes.len();
        if !extension.grow(game, &mut rules)? {
            if heap > LARGEST_SOLVED {
                return undecided(
                    None,
                    format!("the quotient is still growing at heap {heap}"),
                );
            }
            while (losing.largest_heap() as usize) < heap {
                losing.grow(&mut rules)?;
            }
            extension = Extension::new(losing.quotient(rules.meter())?, &mut rules)?;
        }
        see(&extension.table, rules.meter());
        if heap >= next_guess {
            next_guess = heap + heap / 8 + 2;
            rules.meter().spend(heap * heap / 16)?;
            for guess in periodic_guesses(&extension.table, game) {
                if is_verified(game, &guess, &mut rules)? {
                    return Ok(guess);
                }
            }
        }
    }
}

/// The table cut to the shortest period that its end has shown twice.
fn periodic_guesses(table: &QuotientTable, game: &Game) -> Vec<QuotientTable> {
    let classes = &table.classes;
    let length_with = |period: usize| {
        let exception =
            (1..classes.len() - period).rfind(|heap| classes[*heap] != classes[heap + period]);
        let length = exception.unwrap_or(0) + 1 + period;
        (length + period < classes.len()).then_some((length, period))
    };
    let Some((shortest, period)) = (1..classes.len() / 2).filter_map(length_with).min() else {
        return Vec::new();
    };
    // Other moves than octal ones may settle into the period later than the classes do.
    let lengths = if game.octal.is_some() {
        vec![shortest]
    } else {
        vec![shortest, classes.len()]
    };
    let cut = |length: usize| QuotientTable {
        classes: classes[..length].to_vec(),
        period: Some(period),
        ..table.clone()
    };
    lengths.into_iter().map(cut).collect()
}

/// The largest heap that the starts and claims ask about. `None` if only a period will do.
fn largest_needed(task: &Task) -> Option<usize> {
    let game = task.game;
    let mut limits = Limits::DEFAULT;
    limits.steps = CLAIM_STEPS;
    let budget = Budget::new(limits);
    let rules = Rules::new(game, &budget);
    let mut largest = task.positions.iter().flatten().copied().max();
    for claim in game.claims.iter().chain(&game.asks) {
        let condition = &claim.condition;
        if condition.asks() && rules.is_endless(condition) {
            return None;
        }
        // A claim that is too long to go through has shown some of its heaps, and a search may settle the rest.
        let _ = note_heaps(&rules, condition, &mut Vec::new(), &mut largest);
    }
    usize::try_from(largest?.max(1)).ok()
}

fn note_heaps(
    rules: &Rules,
    expr: &Expr,
    slots: &mut Slots,
    largest: &mut Option<i64>,
) -> Result<()> {
    if !expr.asks() {
        return Ok(());
    }
    match &expr.kind {
        Kind::Ask(Question::Periodic, _) => *largest = Some(i64::MAX),
        Kind::Ask(_, heaps) => {
            let sizes = rules.sizes(heaps, slots)?.unwrap_or_default();
            *largest = sizes.into_iter().chain(*largest).max();
        }
        Kind::Bind(_, _, Some(range), body) => {
            for value in rules.range(range, slots)? {
                rules.budget.spend(body.span.end - body.span.start)?;
                rules.with(value, slots, |slots| {
                    note_heaps(rules, body, slots, largest)
                })?;
            }
        }
        other => {
            for part in other.children() {
                note_heaps(rules, part, slots, largest)?;
            }
        }
    }
    Ok(())
}
