//! The table of nim-values of a sum game, and the periods that it suggests.

use super::diagram::Diagrams;
use super::guess::Sample;
use winproof_verify::automata::{Arithmetic, Dfa, Linear, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::{AtLeast, Equal};
use winproof_verify::{Result, undecided};

/// Refuses rules that automata cannot express, and moves that leave a heap as large as it was.
pub fn require_descent(logic: &Logic) -> Result<()> {
    let size = logic.variable();
    let grows = logic.heap_moves(size, &|left| {
        logic.any(left, |part| {
            logic.compare(part, AtLeast, &Term::variable(size))
        })
    })?;
    match logic.smallest(&grows, &[size])? {
        Some(heap) => undecided(
            None,
            format!(
                "a heap of {} can move to one that is no smaller, so it has no nim-value",
                heap[0]
            ),
        ),
        None => Ok(()),
    }
}

/// The nim-values of heaps 0, 1, 2, …
pub struct Values(pub Vec<i64>);

impl Values {
    /// Needs `require_descent` to have passed.
    pub fn extend(&mut self, rules: &Rules, count: usize) -> Result<()> {
        rules.budget.borrow(32 * count)?;
        let mut offered_by = Vec::new();
        for heap in self.0.len()..count {
            let values = &self.0;
            rules.play(&[heap as i64], |option| {
                let value = option
                    .iter()
                    .fold(0, |sum, part| sum ^ values[*part as usize])
                    as usize;
                if value >= offered_by.len() {
                    rules.budget.borrow(16 * value)?;
                    offered_by.resize(value + 1, 0);
                }
                offered_by[value] = heap;
                Ok(())
            })?;
            self.0
                .push(offered_by.iter().take_while(|by| **by == heap).count() as i64);
        }
        Ok(())
    }

    /// The pairs of a heap and its value.
    pub fn table(&self, diagrams: &mut Diagrams, depth: u8) -> Result<Sample> {
        let bound = diagrams.bound(depth);
        let pairs = (0..bound).zip(&self.0).map(|(heap, value)| [heap, *value]);
        Ok(Sample {
            set: diagrams.listed(pairs.filter(|[_, value]| *value < bound), depth)?,
            depth,
        })
    }

    /// The shortest period that holds for the last half of the table, and at least three times.
    pub fn period(&self) -> Option<Period> {
        let values = &self.0;
        (1..=values.len() / 6).find_map(|length| {
            let rise = |heap: usize| values[heap + length] - values[heap];
            let last = values.len() - length - 1;
            let from = (0..last)
                .rfind(|heap| rise(*heap) != rise(last))
                .map_or(0, |heap| heap + 1);
            (from <= values.len() / 2 && rise(last) >= 0).then_some(Period {
                from,
                length,
                rise: rise(last),
            })
        })
    }
}

/// From the heap `from` on, a heap that is larger by `length` has a value that is larger by `rise`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub from: usize,
    pub length: usize,
    pub rise: i64,
}

impl Period {
    /// Accepts each heap, on track 0, with the value that the period gives it, on track 1.
    pub fn automaton(&self, logic: &Logic, values: &[i64]) -> Result<Dfa> {
        let [heap, value, turns] = [0, 1, 2].map(|track| Linear::sum(&[track]));
        logic.any(
            values[..self.from + self.length].iter().enumerate(),
            |(first, first_value)| {
                let repeats = i64::from(first >= self.from);
                let is = |track, start, step| {
                    logic.linear(
                        track,
                        Equal,
                        &Linear::constant(start).plus(repeats * step, &turns)?,
                    )
                };
                let pairs = logic.and(
                    &is(&heap, first as i64, self.length as i64)?,
                    &is(&value, *first_value, self.rise)?,
                )?;
                logic.exists(&pairs, 2)
            },
        )
    }
}
