//! `nim_table`: the nim-values of the first heaps of a sum game, and for an octal game the period that follows.

use super::{Facts, octal};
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
    facts: &mut Facts,
) -> Result<()> {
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
    let (mut to_check, digits) = (values.to_vec(), rules.game.octal.as_deref());
    if let Some(period) = period {
        check!(
            "period",
            digits.is_some(),
            "a period is proof only where the one move is an octal code"
        );
        check!(
            "period",
            0 < period && period < values.len(),
            "a period is 1 or more, and starts at heap 1 or later"
        );
        // Guy and Smith: if the values repeat with period p from heap s ≥ 1 for all heaps below 2s + 2p + t, they always do.
        let most_taken = digits
            .unwrap_or_default()
            .iter()
            .rposition(|digit| *digit != 0)
            .unwrap_or(0);
        (values.len()..2 * values.len() + most_taken)
            .for_each(|size| to_check.push(to_check[size - period]));
    }
    // Room for any xor of the values.
    let bound = values
        .iter()
        .max()
        .map_or(0, |value| *value as usize + 1)
        .next_power_of_two();
    rules
        .budget
        .keep(8 * bound + 24 * to_check.len())
        .and(rules.budget.spend(bound))?;
    // For each value, the last heap that had an option with it.
    let mut offered_by = vec![0; bound];
    let mut fast = digits.map(|digits| octal::Options::new(digits, mask.unwrap_or(0)));
    for (size, value) in to_check.iter().enumerate().skip(1) {
        match &mut fast {
            Some(fast) => {
                rules
                    .budget
                    .spend(fast.mark(&to_check[..size], *value, &mut offered_by))?
            }
            None => mark_options(rules, &to_check[..size], &mut offered_by)?,
        }
        let repeats = offered_by[*value as usize] == size;
        check!(
            "stability",
            !repeats,
            "heap {size} is given the value {value}, but so is one of its options"
        );
        if let Some(gap) = offered_by[..*value as usize]
            .iter()
            .position(|by| *by != size)
        {
            return rejected(
                "absorption",
                format!("heap {size} is given the value {value}, but no option has {gap}"),
            );
        }
    }
    let tables = facts.table.take().into_iter().chain([NimTable {
        values: values.to_vec(),
        period,
    }]);
    facts.table = tables.max_by_key(|table| (table.period.is_some(), table.values.len()));
    Ok(())
}

/// Marks the value of every option of the heap that comes after the `smaller` ones.
fn mark_options(rules: &Rules, smaller: &[u32], offered_by: &mut [usize]) -> Result<()> {
    let size = smaller.len();
    let mut mark = |option: &[i64]| {
        let value = option.iter().try_fold(0, |sum, heap| {
            Some(sum ^ smaller.get(usize::try_from(*heap).ok()?)?)
        });
        check!(
            "descent",
            value.is_some(),
            "heap {size} has a move to {}, which is not smaller",
            rules.spell(option)
        );
        offered_by[value.unwrap_or(0) as usize] = size;
        Ok(())
    };
    rules
        .play(&[exact(i64::try_from(size).ok(), None)?], &mut mark)
        .map(drop)
}

impl NimTable {
    /// The index of the entry that gives a heap's value, if the table has one.
    pub fn entry(&self, size: usize) -> Option<usize> {
        let length = self.values.len();
        if size < length {
            Some(size)
        } else {
            self.period
                .map(|period| length - period + (size - length) % period)
        }
    }

    pub fn value(&self, size: i128) -> Option<i64> {
        Some(self.values[self.entry(usize::try_from(size.max(0)).ok()?)?].into())
    }

    /// For a period of 1 or more. `None` means that the table does not say.
    pub fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        // Below -period both values are 0. One whole table past `from` and 0 covers every case of a periodic table.
        let (period, from) = (i128::from(period), i128::from(from.max(-period)));
        for size in from..from.max(0) + self.values.len() as i128 {
            rules.budget.spend(4)?;
            match self.value(size).zip(self.value(size + period)) {
                Some((value, later)) if value == later => {}
                known => return Ok(known.map(|_| false)),
            }
        }
        Ok(self.period.map(|_| true))
    }
}
