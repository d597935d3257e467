//! Why the period of a `nim_table` goes on for ever, where the moves are not an octal code.
//!
//! The table has length L and period p, and is checked for all heaps below 2L. From 2L − p on, a heap and the heap
//! larger by p have moves that take the same amounts, and those all land where the values repeat. So the two have the
//! same value.

use crate::automata::{Arithmetic, Dfa, Linear, Logic, Term, Track};
use crate::certificate::Digits;
use crate::error::Result;
use crate::meaning::Rules;
use crate::syntax::Comparison::{AtLeast, Equal, Less};

/// For a period from 1 to `length - 1`.
pub fn check(rules: &Rules, length: i64, period: i64) -> Result<()> {
    let logic = Logic::new(rules, Digits::Lsd);
    let size = logic.variable();
    let is_large = logic.is(&Term::variable(size), AtLeast, 2 * length - period)?;
    logic.never(
        "reach",
        logic.and(&is_large, &strays(&logic, size, length - period)?)?,
        "has a move that does not leave one smaller heap whose value repeats",
    )?;
    let amounts = amounts(&logic, size, logic.variable())?;
    logic.never(
        "amounts",
        logic.and(&is_large, &logic.changes(&amounts, size, period)?)?,
        "has moves that take other amounts than those of the heap a period larger",
    )
}

/// The heaps with a move that leaves anything but one smaller heap of `least` or more.
fn strays(logic: &Logic, size: Track, least: i64) -> Result<Dfa> {
    logic.heap_moves(size, &|left| {
        let [heap] = left else {
            return Ok(Dfa::constant(true));
        };
        let is_no_smaller = logic.compare(heap, AtLeast, &Term::variable(size))?;
        logic.or(&logic.is(heap, Less, least)?, &is_no_smaller)
    })
}

/// The heaps on track `size`, each with the amounts that a move which leaves one heap can take.
pub fn amounts(logic: &Logic, size: Track, taken: Track) -> Result<Dfa> {
    let rest = Linear::sum(&[size])
        .plus(-1, &Linear::sum(&[taken]))?
        .into();
    logic.heap_moves(size, &|left| {
        let [heap] = left else {
            return Ok(Dfa::constant(false));
        };
        logic.compare(heap, Equal, &rest)
    })
}
