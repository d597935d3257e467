//! Recognises a misère game that is played as in normal play, except near the end.

use super::table::Reader;
use crate::engine::moves::Compiled;
use rustc_hash::FxHashSet;
use winproof_verify::syntax::Game;
use winproof_verify::{Limits, QuotientTable};

/// Where every heap is small, a position loses if its values have the xor 1. Any other loses if they have the xor 0.
pub struct Tame {
    /// For each class, the nim-value of its heaps in the table under normal play.
    pub values: Vec<u32>,
    pub is_small: Vec<bool>,
}

/// The rule is compared with the quotient on every position, so it is as true as the quotient is.
pub fn recognise(game: &Game, table: &QuotientTable, limits: &Limits) -> Option<Tame> {
    let reader = Reader(table);
    let mut values = vec![None; table.transitions[0].len()];
    for (class, value) in table
        .classes
        .iter()
        .zip(nim_values(game, table.classes.len(), limits)?)
    {
        if *values[*class as usize].get_or_insert(value) != value {
            return None;
        }
    }
    let values: Vec<u32> = values.into_iter().collect::<Option<_>>()?;
    let is_small = |(class, value): (u32, &u32)| {
        *value <= 1 && reader.is_losing(reader.next(0, class)) == (*value == 1)
    };
    let is_small: Vec<bool> = (0..).zip(&values).map(is_small).collect();
    // A state, the xor of the values, and whether every heap is small.
    let mut pending = vec![(0, 0, true)];
    let mut seen = FxHashSet::from_iter(pending.clone());
    while let Some((state, sum, all_small)) = pending.pop() {
        if reader.is_losing(state) != (sum == u32::from(all_small)) {
            return None;
        }
        for (class, value) in (0..).zip(&values) {
            let larger = (
                reader.next(state, class),
                sum ^ value,
                all_small && is_small[class as usize],
            );
            if seen.insert(larger) {
                pending.push(larger);
            }
        }
    }
    Some(Tame { values, is_small })
}

/// The values of heaps 0, 1, 2, … if the last move won.
fn nim_values(game: &Game, count: usize, limits: &Limits) -> Option<Vec<u32>> {
    let mut rules = Compiled::new(game, limits);
    let mut values = vec![0];
    for heap in 1..count as i64 {
        let value_of = |option: Vec<i64>| {
            option
                .iter()
                .fold(0, |sum, part| sum ^ values[*part as usize])
        };
        let offered: FxHashSet<u32> = rules
            .options(&[heap])
            .ok()?
            .into_iter()
            .map(value_of)
            .collect();
        values.push((0..).find(|value| !offered.contains(value))?);
    }
    Some(values)
}
