//! Finds where a rule is really wrong.
//!
//! A rule can disagree with itself at a position where it is right, because it is wrong about an option. At the least
//! such position in the order of play it is right about every option, and so wrong about the position.

use super::measure;
use super::written::Written;
use winproof_verify::automata::{AllSizes, Arena, Arithmetic, Formulas, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::{AtLeast, Equal, Less};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Evidence, Limits, Result, undecided};

/// The least position, or heap size, that all-size evidence has wrong. Heaps come in an order in which it is wrong.
pub fn first_failure(
    game: &Game,
    evidence: &Evidence,
    limits: &Limits,
) -> Result<Option<Vec<i64>>> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let Some(rule) = Written::of(evidence) else {
        return Ok(None);
    };
    match rule.measure {
        Some(measure) => wrong_position(&rules, &rule, measure),
        None => wrong_heap(&rules, &rule),
    }
}

fn wrong_position(
    rules: &Rules,
    automaton: &Written,
    measure: &[String],
) -> Result<Option<Vec<i64>>> {
    let logic = automaton.logic(rules);
    let board = Arena::new(&logic)?;
    let losing = logic.load(automaton)?;
    let implied = logic.or(
        &board.ends.lost,
        &logic.without(&board.ends.unfinished, &board.moves_into(&losing)?)?,
    )?;
    let mut failures = logic.combine(&losing, &implied, |stated, implied| stated != implied)?;
    if logic.only_numbers(&failures)?.is_empty() {
        return Ok(None);
    }
    for entry in measure {
        let entry = logic.measure(&measure::parse(&logic, entry)?, &board.tracks)?;
        let Some(least) = measure::least(&logic, &failures, &entry)? else {
            return undecided(
                None,
                "the rule is wrong, but first at sizes that do not fit in 64 bits",
            );
        };
        failures = logic.and(
            &failures,
            &logic.compare(&entry, Equal, &Term::constant(least))?,
        )?;
    }
    logic.smallest(&failures, &board.tracks)
}

fn wrong_heap(rules: &Rules, automaton: &Written) -> Result<Option<Vec<i64>>> {
    let reader = automaton.logic(rules);
    let values = reader.load(automaton)?;
    let assumed = AllSizes::NimValues(reader.tuples(values.clone()));
    let logic = Logic::knowing(rules, &assumed);
    let tracks @ [size, value, other] = [logic.variable(), logic.variable(), logic.variable()];
    let [heap, stated, offered] = tracks.map(Term::variable);
    let grows = logic.heap_moves(size, &|left| {
        logic.any(left, |part| logic.compare(part, AtLeast, &heap))
    })?;
    if !logic.only_numbers(&grows)?.is_empty() {
        return Ok(None);
    }
    let offers = logic.heap_moves(size, &|left| {
        logic.compare(&logic.nim_sum(left)?, Equal, &offered)
    })?;
    let repeats = logic.and(&offers, &logic.compare(&offered, Equal, &stated)?)?;
    let gaps = logic.without(&logic.compare(&offered, Less, &stated)?, &offers)?;
    let not_mex = logic.exists(&logic.or(&repeats, &gaps)?, other)?;
    let right = logic.exists(&logic.without(&values, &not_mex)?, value)?;
    logic.smallest(&right.not(), &[size])
}
