//! `nim_table`: the nim-values of the first heaps of a sum game, and perhaps the period that follows.

use super::heap_table::HeapTable;
use super::octal;
use crate::cost;
use crate::error::{Result, check, exact, rejected};
use crate::meaning::Rules;

pub fn check(
    rules: &Rules,
    values: &[u32],
    period: Option<usize>,
    mask: Option<u64>,
) -> Result<HeapTable> {
    check!(
        "shape",
        rules.game.is_sum(),
        "nim-values are evidence only for a sum game"
    );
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
    // Room for any xor of the values.
    let bound = values
        .iter()
        .max()
        .map_or(0, |value| *value as usize + 1)
        .next_power_of_two();
    rules
        .budget
        .keep(cost::NUMBER_BYTES * bound + cost::NIM_VALUE_BYTES * to_check.len())?;
    rules.budget.spend(bound)?;
    // For each value, the last heap that had an option with it.
    let mut offered_by = vec![0; bound];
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
        stability(size, *value as usize, &offered_by)?;
        absorption(size, *value as usize, &offered_by)?;
    }
    Ok(table)
}

/// The values that must be checked for a period to go on for ever.
fn extended(rules: &Rules, values: &[u32], period: usize) -> Result<Vec<u32>> {
    let further = match &rules.game.octal {
        // Guy and Smith: values that repeat with period p from heap s ≥ 1, for all heaps below 2s + 2p + t, always do.
        Some(digits) => digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
        #[cfg(feature = "automata")]
        None => super::subtraction::check(rules, values.len(), period).map(|()| 0)?,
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
    let heap = exact(i64::try_from(size).ok(), None)?;
    rules.play(&[heap], |option| {
        let mut sum = 0;
        for part in option {
            let Some(value) = usize::try_from(*part)
                .ok()
                .and_then(|part| smaller.get(part))
            else {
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

pub fn stability(size: usize, value: usize, offered_by: &[usize]) -> Result<()> {
    check!(
        "stability",
        offered_by[value] != size,
        "heap {size} is given the value {value}, but so is one of its options"
    );
    Ok(())
}

pub fn absorption(size: usize, value: usize, offered_by: &[usize]) -> Result<()> {
    match offered_by[..value].iter().position(|heap| *heap != size) {
        Some(gap) => rejected(
            "absorption",
            format!("heap {size} is given the value {value}, but no option has {gap}"),
        ),
        None => Ok(()),
    }
}
