//! `nim_table`: the nim-values of the first heaps of a sum game, and perhaps the period that follows.

use super::heap_table::HeapTable;
use super::octal;
use crate::cost;
use crate::error::{Result, check, fit, rejected};
use crate::meaning::Rules;
use std::fmt::Display;

pub fn check(
    rules: &Rules,
    values: &[u32],
    period: Option<usize>,
    mask: Option<u64>,
) -> Result<HeapTable> {
    shape(rules)?;
    check!(
        "zero",
        values.first() == Some(&0),
        "the table must start with 0, the value of the empty heap"
    );
    let table = HeapTable::new(values, period)?;
    let to_check = match period {
        Some(period) => extended(rules, values, period)?,
        None => values.to_vec(),
    };
    rules.budget.keep(cost::NIM_VALUE_BYTES * to_check.len())?;
    let mut offered_by = no_offers(rules, values.iter().max())?;
    let digits = rules.game.octal.as_deref();
    let mut octal = digits.map(|digits| octal::Options::new(digits, mask.unwrap_or(0)));
    for (size, value) in to_check.iter().enumerate().skip(1) {
        let smaller = &to_check[..size];
        match &mut octal {
            Some(octal) => {
                let steps = octal.mark(smaller, *value, &mut offered_by);
                rules.budget.spend(steps)?;
            }
            None => mark_options(rules, smaller, &mut offered_by)?,
        }
        let is_offered = |value: u32| offered_by[value as usize] == size;
        stability(size, *value, is_offered)?;
        absorption(size, *value, is_offered)?;
    }
    Ok(table)
}

pub fn shape(rules: &Rules) -> Result<()> {
    check!(
        "shape",
        rules.game.is_sum(),
        "nim-values are evidence only for a sum game"
    );
    Ok(())
}

/// A list with room for any xor of values up to the largest. For each, it is to hold the last heap that offered it.
pub fn no_offers(rules: &Rules, largest: Option<&u32>) -> Result<Vec<usize>> {
    let largest = largest.map_or(0, |value| u64::from(*value));
    let length: usize = fit((largest + 1).next_power_of_two())?;
    rules
        .budget
        .keep(length.saturating_mul(cost::NUMBER_BYTES))?;
    rules.budget.spend(length)?;
    Ok(vec![0; length])
}

/// The values that must be checked for a period to go on for ever.
fn extended(rules: &Rules, values: &[u32], period: usize) -> Result<Vec<u32>> {
    let further = match &rules.game.octal {
        // Guy and Smith: values that repeat with period p from heap s ≥ 1, for all heaps below 2s + 2p + t, always do.
        Some(digits) => digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
        #[cfg(feature = "automata")]
        None => {
            super::subtraction::check(rules, fit(values.len())?, fit(period)?)?;
            0
        }
        #[cfg(not(feature = "automata"))]
        None => return crate::undecided(None, "this period needs the `automata` feature"),
    };
    let mut extended = values.to_vec();
    for size in values.len()..2 * values.len() + further {
        extended.push(extended[size - period]);
    }
    Ok(extended)
}

/// Marks the value of every option of the heap that comes after the `smaller` ones, and checks `descent`.
fn mark_options(rules: &Rules, smaller: &[u32], offered_by: &mut [usize]) -> Result<()> {
    let size = smaller.len();
    rules.play(&[fit(size)?], |option| {
        let mut sum = 0;
        for part in option {
            let index = usize::try_from(*part).unwrap_or(usize::MAX);
            let Some(value) = smaller.get(index) else {
                return no_descent(rules, size, option);
            };
            sum ^= value;
        }
        offered_by[sum as usize] = size;
        Ok(())
    })?;
    Ok(())
}

#[cold]
fn no_descent(rules: &Rules, size: usize, option: &[i64]) -> Result<()> {
    let option = rules.spell(option);
    rejected(
        "descent",
        format!("heap {size} has a move to {option}, which is not smaller"),
    )
}

pub fn stability(size: impl Display, value: u32, is_offered: impl Fn(u32) -> bool) -> Result<()> {
    check!(
        "stability",
        !is_offered(value),
        "heap {size} is given the value {value}, but so is one of its options"
    );
    Ok(())
}

pub fn absorption(size: impl Display, value: u32, is_offered: impl Fn(u32) -> bool) -> Result<()> {
    match (0..value).find(|smaller| !is_offered(*smaller)) {
        Some(gap) => rejected(
            "absorption",
            format!("heap {size} is given the value {value}, but no option has {gap}"),
        ),
        None => Ok(()),
    }
}
