//! Why the period of a `nim_table` goes on for ever, where the moves are not an octal code.
//!
//! The table has length L and period p, and is checked for all heaps below 2L. From 2L − p on, a heap and the heap
//! larger by p have moves that take the same amounts, and those all land where the values repeat. So the two have the
//! same value.

use crate::automata::{Dfa, Linear, Logic, Term, Track};
use crate::certificate::Digits;
use crate::error::{Result, exact};
use crate::meaning::Rules;
use crate::syntax::Comparison::{AtLeast, Equal, Less};
use crate::syntax::Op;

/// For a period from 1 to `length - 1`.
pub fn check(rules: &Rules, length: usize, period: usize) -> Result<()> {
    let length = exact(i64::try_from(length).ok(), None)?;
    let period = exact(i64::try_from(period).ok(), None)?;
    let logic = Logic::new(rules, Digits::Lsd);
    let size = logic.variable();
    let first_large = Term::constant(2 * length - period);
    let is_large = logic.compare(&Term::variable(size), AtLeast, &first_large)?;
    logic.never(
        "reach",
        logic.and(&is_large, &strays(&logic, size, length - period)?)?,
        "has a move that does not leave one smaller heap whose value repeats",
    )?;
    logic.never(
        "amounts",
        logic.and(&is_large, &amounts_change(&logic, size, period)?)?,
        "has moves that take other amounts than those of the heap a period larger",
    )
}

/// The heaps with a move that leaves anything but one smaller heap of `least` or more.
fn strays(logic: &Logic, size: Track, least: i64) -> Result<Dfa> {
    logic.heap_moves(size, &|left| {
        let [heap] = left else {
            return Ok(Dfa::constant(true));
        };
        let is_too_small = logic.compare(heap, Less, &Term::constant(least))?;
        let is_no_smaller = logic.compare(heap, AtLeast, &Term::variable(size))?;
        logic.or(&is_too_small, &is_no_smaller)
    })
}

/// The heaps on track `size`, each with the amounts that a move which leaves one heap can take.
pub fn amounts(logic: &Logic, size: Track, taken: Track) -> Result<Dfa> {
    let rest = Linear::sum(&[size]).plus(-1, &Linear::sum(&[taken]))?;
    logic.heap_moves(size, &|left| {
        let [heap] = left else {
            return Ok(Dfa::constant(false));
        };
        logic.compare(heap, Equal, &rest.clone().into())
    })
}

/// The heaps whose amounts are not those of the heap larger by `period`.
pub fn amounts_change(logic: &Logic, size: Track, period: i64) -> Result<Dfa> {
    let taken = logic.variable();
    let here = amounts(logic, size, taken)?;
    let later = logic.apply(
        Op::Add,
        &Term::variable(size),
        &Term::constant(period),
        None,
    )?;
    let on_first_tracks = logic.relabel(&here, |track| usize::from(track == taken))?;
    let there = logic.feed(&on_first_tracks, &[later, Term::variable(taken)])?;
    let differs = logic.combine(&here, &there, |here, there| here != there)?;
    logic.exists(&differs, taken)
}
