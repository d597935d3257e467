//! `nim_values`: an automaton that accepts a heap size together with its nim-value, for every size.

use crate::automata::{AllSizes, Arithmetic, Dfa, Formulas, Logic, Numbers, Term};
use crate::certificate::{Automaton, Digits};
use crate::cost;
use crate::error::{Result, check, exact};
use crate::meaning::Rules;
use crate::numeration::Numeration;
use crate::syntax::Comparison::{Equal, Less};

pub fn check(rules: &Rules, numeration: Numeration, automaton: &Automaton) -> Result<Numbers> {
    super::nim_table::shape(rules)?;
    let reader = Logic::written_in(rules, numeration, automaton.digits);
    let values = reader.tuples(reader.load(automaton)?);
    // Until `function` and `zero` have passed, nothing asks this logic for a nim-value.
    let assumed = AllSizes::NimValues(values.clone());
    let logic = Logic::knowing(rules, &assumed);
    // These are tracks 0, 1 and 2, and the automaton reads the first two.
    let size = logic.variable();
    let value = logic.variable();
    let other = logic.variable();
    let has_value = &values.set;
    let has_other = logic.swap(has_value, value, other)?;
    let is_below = logic.compare(&Term::variable(other), Less, &Term::variable(value))?;
    let other_is_below = logic.and(has_value, &is_below)?;

    function(
        &logic,
        &logic.exists(has_value, value)?,
        &logic.and(&has_other, &other_is_below)?,
    )?;
    check!(
        "zero",
        values.contains(&[0, 0]),
        "heap 0 must have the value 0"
    );
    logic.descent(size)?;
    let offers_other = logic.heap_moves(size, &|left| {
        logic.compare(&logic.nim_sum(left)?, Equal, &Term::variable(other))
    })?;
    stability(&logic, &has_other, &offers_other)?;
    absorption(&logic, &other_is_below, &offers_other)?;
    Ok(values)
}

fn function(logic: &Logic, has_a_value: &Dfa, has_two_values: &Dfa) -> Result<()> {
    logic.never("function", has_a_value.clone().not(), "has no value")?;
    logic.never("function", has_two_values.clone(), "has two values")
}

fn stability(logic: &Logic, has_other: &Dfa, offers_other: &Dfa) -> Result<()> {
    logic.never(
        "stability",
        logic.and(has_other, offers_other)?,
        "has an option with its own value",
    )
}

fn absorption(logic: &Logic, other_is_below: &Dfa, offers_other: &Dfa) -> Result<()> {
    logic.never(
        "absorption",
        logic.without(other_is_below, offers_other)?,
        "lacks an option with some smaller value",
    )
}

/// Follows every value at once. As there is only one, two that reach the same state are both wrong.
pub fn value(rules: &Rules, values: &Numbers, size: i64) -> Result<i64> {
    let radix = values.numeration.radix();
    let mut digits = values.numeration.digits(size);
    digits.resize(values.numeration.places().len(), 0);
    let mut columns = Vec::from_iter(digits.into_iter().zip(values.numeration.places()));
    if values.digits == Digits::Msd {
        columns.reverse();
    }
    // Each guess is a state, and the digits of the value that led there.
    let mut guesses = vec![(0, 0)];
    for (digit, place) in columns {
        rules
            .budget
            .spend(cost::automata::GUESS * radix * guesses.len())?;
        let mut longer = Vec::new();
        for (state, mut value) in guesses {
            for guess in 0..radix {
                longer.push((values.set.next(state, digit + radix * guess), value));
                value += i128::from(*place);
            }
        }
        longer.sort_unstable();
        longer.dedup_by_key(|(state, _)| *state);
        guesses = longer;
    }
    guesses.retain(|(state, _)| values.set.is_accepting(*state));
    let value = guesses.pop().and_then(|(_, value)| value.try_into().ok());
    exact(value, None)
}

pub fn periodic(rules: &Rules, values: &Numbers, period: i64, from: i64) -> Result<bool> {
    let values = AllSizes::NimValues(values.clone());
    let holds =
        Logic::knowing(rules, &values).periodic(&Term::constant(period), &Term::constant(from))?;
    Ok(!holds.is_empty())
}
