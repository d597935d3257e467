//! `nim_table`: the nim-values of the first heaps of a sum game, and perhaps the period that follows.

use super::octal;
use crate::cost;
use crate::error::{Result, check, exact, rejected};
use crate::meaning::Rules;

pub struct NimTable {
    pub values: Vec<u32>,
    pub period: Option<usize>,
}

pub fn check(
    rules: &Rules,
    values: &[u32],
    period: Option<usize>,
    mask: Option<u64>,
) -> Result<NimTable> {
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
    Ok(NimTable {
        values: values.to_vec(),
        period,
    })
}

/// The values that must be checked for a period to go on for ever.
fn extended(rules: &Rules, values: &[u32], period: usize) -> Result<Vec<u32>> {
    check!(
        "period",
        0 < period && period < values.len(),
        "a period is 1 or more, and starts at heap 1 or later"
    );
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

impl NimTable {
    /// The index of the entry that gives a heap's value, if the table has one.
    pub fn entry(&self, size: usize) -> Option<usize> {
        let length = self.values.len();
        if size < length {
            return Some(size);
        }
        let period = self.period?;
        Some(length - period + (size - length) % period)
    }

    pub fn value(&self, size: i128) -> Option<i64> {
        let size = usize::try_from(size.max(0)).ok()?;
        Some(self.values[self.entry(size)?].into())
    }

    /// For a period of 1 or more. `None` means that the table does not say.
    pub fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        // Below -period both values are 0.
        let from = i128::from(from.max(-period));
        // One whole table past `from` and 0 covers every case of a periodic table.
        let end = from.max(0) + self.values.len() as i128;
        for size in from..end {
            rules.budget.spend(cost::NIM_VALUE)?;
            let Some((value, later)) = self.value(size).zip(self.value(size + i128::from(period)))
            else {
                return Ok(None);
            };
            if value != later {
                return Ok(Some(false));
            }
        }
        Ok(self.period.map(|_| true))
    }
}
