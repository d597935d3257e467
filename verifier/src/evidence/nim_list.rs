//! `nim_list`: the nim-values of some heaps of a sum game, and of all that play can reach from them.

use super::nim_table::{absorption, no_offers, shape, stability};
use crate::cost;
use crate::error::{Result, check, rejected};
use crate::hash::Map;
use crate::meaning::Rules;

pub fn check(rules: &Rules, heaps: &[(i64, u32)]) -> Result<Map<i64, u32>> {
    shape(rules)?;
    rules.budget.keep(cost::footprint(&[]) * heaps.len())?;
    let mut offered_by = no_offers(rules, heaps.iter().map(|(_, value)| value).max())?;
    let mut checked = Map::default();
    let mut previous = 0;
    for (heap, &(size, value)) in (1..).zip(heaps) {
        check!(
            "order",
            previous < size,
            "the heaps must rise from 1, but {size} follows {previous}"
        );

        rules.play(&[size], |option| {
            offered_by[nim_sum(rules, &checked, size, option)? as usize] = heap;
            Ok(())
        })?;
        let is_offered = |value: u32| offered_by[value as usize] == heap;
        stability(size, value, is_offered)?;
        absorption(size, value, is_offered)?;
        checked.insert(size, value);
        previous = size;
    }
    Ok(checked)
}

/// The value of an option of the heap `size`. It may leave only heaps that have been checked, and so are smaller.
fn nim_sum(rules: &Rules, checked: &Map<i64, u32>, size: i64, option: &[i64]) -> Result<u32> {
    rules.budget.spend(cost::OPTION_LOOKUP * option.len())?;
    let mut sum = 0;
    for part in option {
        let Some(value) = checked.get(part) else {
            return rejected(
                "descent",
                format!("heap {size} has a move that leaves {part}, which is not listed before it"),
            );
        };
        sum ^= value;
    }
    Ok(sum)
}
