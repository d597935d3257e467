//! A number for each of the heaps 0, 1, 2, …: its nim-value, or its class in a quotient.

#[cfg(feature = "automata")]
use crate::automata::{Logic, Numbers};
#[cfg(feature = "automata")]
use crate::certificate::Digits;
use crate::cost;
use crate::error::{Result, check};
use crate::meaning::Rules;
#[cfg(feature = "automata")]
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct HeapTable {
    pub values: Vec<u32>,
    /// So many values at the end repeat for ever.
    pub period: Option<usize>,
}

impl HeapTable {
    pub fn new(values: &[u32], period: Option<usize>) -> Result<HeapTable> {
        let fits = period.is_none_or(|period| 0 < period && period < values.len());
        check!(
            "period",
            fits,
            "a period is 1 or more, and starts at heap 1 or later"
        );
        Ok(HeapTable {
            values: values.to_vec(),
            period,
        })
    }

    /// The index of the entry that gives a heap's value, if the table has one.
    fn entry(&self, mut size: u64) -> Option<usize> {
        let length = self.values.len() as u64;
        if size >= length {
            let period = self.period? as u64;
            size = length - period + (size - length) % period;
        }
        size.try_into().ok()
    }

    pub fn value(&self, size: i128) -> Option<u32> {
        Some(self.values[self.entry(size.max(0).try_into().ok()?)?])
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

#[cfg(feature = "automata")]
impl HeapTable {
    /// The entry of a size that has one more binary digit than one with this entry.
    fn longer(&self, entry: usize, digit: usize) -> usize {
        self.entry((2 * entry + digit) as u64)
            .expect("there is a period")
    }

    /// The automaton of a table with a period. From the top digit down, it keeps the size's entry and the value so far.
    pub fn automaton(&self, rules: &Rules) -> Result<Numbers> {
        const HOPELESS: [usize; 2] = [0, usize::MAX];
        let beginnings = self.beginnings(rules)?;
        let step = |&[entry, value]: &[usize; 2], letter: usize| {
            let entry = self.longer(entry, letter % 2);
            let value = value.saturating_mul(2).saturating_add(letter / 2);
            if beginnings[entry].contains(&value) {
                [entry, value]
            } else {
                HOPELESS
            }
        };
        let accepts = |&[entry, value]: &[usize; 2]| self.values[entry] as usize == value;
        let logic = Logic::new(rules, Digits::Msd);
        Ok(logic.tuples(logic.explore(vec![0, 1], [0, 0], step, accepts)?))
    }

    /// For each entry, how the value can begin when the size begins with that entry. Most pairs lead nowhere.
    fn beginnings(&self, rules: &Rules) -> Result<Vec<BTreeSet<usize>>> {
        let whole_value = |value: &u32| BTreeSet::from([*value as usize]);
        rules
            .budget
            .keep(cost::footprint(&[]) * self.values.len())?;
        let mut beginnings = Vec::from_iter(self.values.iter().map(whole_value));
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for entry in (0..beginnings.len()).rev() {
                let longer = [0, 1].map(|digit| self.longer(entry, digit));
                let values = longer.iter().flat_map(|longer| &beginnings[*longer]);
                let halves = Vec::from_iter(values.map(|value| value / 2));
                rules.budget.spend(cost::LOOKUP * halves.len())?;
                for half in halves {
                    if beginnings[entry].insert(half) {
                        has_grown = true;
                        rules.budget.keep(cost::NIM_VALUE_BYTES)?;
                    }
                }
            }
        }
        Ok(beginnings)
    }
}
