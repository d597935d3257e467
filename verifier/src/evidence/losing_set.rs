//! `losing_set`: an automaton that accepts exactly the losing positions, of any size.

use crate::automata::{Arena, Dfa, Logic, Numbers};
use crate::certificate::Automaton;
use crate::cost;
use crate::error::{Error, Result, check, malformed, require};
use crate::meaning::Rules;
use crate::numeration::Numeration;
use crate::syntax::{Expr, parse_measure};
use crate::winner::Winner;

pub fn check(
    rules: &Rules,
    numeration: Numeration,
    automaton: &Automaton,
    measure: &[String],
) -> Result<Numbers> {
    let has_width = rules.game.layout.width().is_some();
    check!(
        "shape",
        has_width,
        "a losing set is evidence only where every position has the same number of sizes"
    );
    let measure = read_measure(rules, measure)?;
    let logic = Logic::written_in(rules, numeration, automaton.digits);
    let losing = logic.load(automaton)?;
    let arena = Arena::new(&logic)?;

    domain(&logic, &arena, &losing)?;
    endings(&logic, &arena, &losing)?;
    let escapes = arena.moves_into(&losing)?;
    stability(&logic, &losing, &escapes)?;
    absorption(&logic, &arena, &losing, &escapes)?;
    progress(&logic, &arena, &measure)?;
    Ok(logic.tuples(losing))
}

pub fn read_measure(rules: &Rules, entries: &[String]) -> Result<Vec<Expr>> {
    require!(
        !entries.is_empty(),
        None,
        Other,
        "the measure is an empty list"
    );
    rules.budget.limits.allow_depth(entries.len())?;
    let mut measure = Vec::new();
    for text in entries {
        rules.budget.keep(cost::TREE_BYTES * text.len())?;
        let entry = parse_measure(text, &rules.game.layout, &rules.budget.limits);
        if let Err(error) = &entry
            && let Error::Malformed { cause, .. } = &**error
        {
            return malformed(None, format!("measure `{text}`: {cause}"));
        }
        measure.push(entry?);
    }
    Ok(measure)
}

fn domain(logic: &Logic, arena: &Arena, losing: &Dfa) -> Result<()> {
    let strays = logic.without(losing, &arena.ends.positions)?;
    logic.never("domain", strays, "is in the set, but is not a position")
}

fn endings(logic: &Logic, arena: &Arena, losing: &Dfa) -> Result<()> {
    logic.never(
        "endings",
        arena.ends.drawn.clone(),
        "is a finished draw, which a losing set cannot describe",
    )?;
    let called_lost = logic.without(losing, &arena.ends.unfinished)?;
    let misjudged = logic.combine(&called_lost, &arena.ends.lost, |is_called, is_lost| {
        is_called != is_lost
    })?;
    logic.never(
        "endings",
        misjudged,
        "is a finished game, and the set has its winner wrong",
    )
}

/// `escapes` holds the positions with an option in the set.
fn stability(logic: &Logic, losing: &Dfa, escapes: &Dfa) -> Result<()> {
    logic.never(
        "stability",
        logic.and(losing, escapes)?,
        "is in the set, and so is one of its options",
    )
}

fn absorption(logic: &Logic, arena: &Arena, losing: &Dfa, escapes: &Dfa) -> Result<()> {
    let stranded = logic.without(&arena.ends.unfinished, &logic.or(losing, escapes)?)?;
    logic.never(
        "absorption",
        stranded,
        "is outside the set, and so are all its options",
    )
}

fn progress(logic: &Logic, arena: &Arena, measure: &[Expr]) -> Result<()> {
    logic.never(
        "progress",
        arena.negative(measure)?,
        "has a negative measure",
    )?;
    logic.never(
        "progress",
        arena.no_fall(measure)?,
        "has a move that does not lower the measure",
    )
}

pub fn winner(rules: &Rules, losing: &Numbers, position: &[i64]) -> Result<Winner> {
    rules
        .budget
        .spend(cost::automata::RUN_PER_TRACK * position.len())?;
    Ok(Winner::where_mover_loses(losing.contains(position)))
}
