//! `nim_values`: an automaton that accepts a heap size together with its nim-value, for every size.

use super::Facts;
use crate::automata::{AllSizes, Logic, Term};
use crate::certificate::Automaton;
use crate::error::{Result, check, exact};
use crate::meaning::Rules;
use crate::syntax::Comparison::{AtLeast, Equal, Less};

pub fn check(rules: &Rules, automaton: &Automaton, facts: &mut Facts) -> Result<()> {
    check!(
        "shape",
        rules.game.is_sum(),
        "nim-values are evidence only for a sum game"
    );
    let has_value = Logic::new(rules, automaton.digits, None).load(automaton)?;
    let logic = Logic::new(rules, automaton.digits, Some(&has_value));
    // These are tracks 0, 1 and 2, and the automaton reads the first two.
    let tracks @ [size, value, other] = [logic.variable(), logic.variable(), logic.variable()];
    let [size_term, value_term, other_term] = tracks.map(Term::variable);
    let has_other = logic.relabel(&has_value, |track| [size, other][track])?;
    let below = logic.and(&has_value, &logic.compare(&other_term, Less, &value_term)?)?;

    logic.never(
        "function",
        logic.exists(&has_value, value)?.not(),
        "has no value",
    )?;
    logic.never("function", logic.and(&has_other, &below)?, "has two values")?;
    check!(
        "zero",
        has_value.accepts(automaton.digits, &[0, 0]),
        "heap 0 must have the value 0"
    );
    let grows = logic.heap_moves(size, &|left| {
        logic.any(left, |heap| logic.compare(heap, AtLeast, &size_term))
    })?;
    logic.never(
        "descent",
        grows,
        "has a move that leaves a heap that is not smaller",
    )?;
    let offers_other = logic.heap_moves(size, &|left| {
        logic.compare(&logic.nim_sum(left)?, Equal, &other_term)
    })?;
    logic.never(
        "stability",
        logic.and(&has_other, &offers_other)?,
        "has an option with its own value",
    )?;
    logic.never(
        "absorption",
        logic.without(&below, &offers_other)?,
        "lacks an option with some smaller value",
    )?;

    facts.automaton = Some(AllSizes {
        digits: automaton.digits,
        set: has_value,
    });
    Ok(())
}

/// Follows every value at once. As there is only one, two that reach the same state are both wrong.
pub fn value(rules: &Rules, AllSizes { digits, set }: &AllSizes, size: i64) -> Result<i64> {
    let mut runs = vec![(0, 0)];
    for place in digits.places() {
        rules.budget.spend(4 * runs.len())?;
        let digit = usize::from(size >> place & 1 == 1);
        let extend = |(state, value)| {
            [
                (set.next(state, digit), value),
                (set.next(state, digit + 2), value + (1 << place)),
            ]
        };
        runs = runs.into_iter().flat_map(extend).collect();
        runs.sort_unstable();
        runs.dedup_by_key(|(state, _)| *state);
    }
    exact(
        runs.into_iter()
            .find(|(state, _)| set.is_accepting(*state))
            .map(|(_, value)| value),
        None,
    )
}

pub fn periodic(
    rules: &Rules,
    AllSizes { digits, set }: &AllSizes,
    period: i64,
    from: i64,
) -> Result<bool> {
    Ok(!Logic::new(rules, *digits, Some(set))
        .periodic(&Term::constant(period), &Term::constant(from))?
        .is_empty())
}
