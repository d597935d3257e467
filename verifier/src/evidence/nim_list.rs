//! `nim_list`: the nim-values of some heaps of a sum game, and of all that play can reach from them.

use super::nim_table::{absorption, stability};
use crate::cost;
use crate::error::{Result, check, exact, rejected};
use crate::hash::Map;
use crate::meaning::Rules;

pub fn check(rules: &Rules, heaps: &[(i64, u32)]) -> Result<Map<i64, u32>> {
    check!(
        "shape",
        rules.game.is_sum(),
        "nim-values are evidence only for a sum game"
    );
    // Room for any xor of the values.
    let largest_value = heaps.iter().map(|(_, value)| *value as usize).max();
    let bound = (largest_value.unwrap_or(0) + 1).next_power_of_two();
    rules
        .budget
        .keep(cost::NUMBER_BYTES * bound + cost::footprint(&[]) * heaps.len())?;
    rules.budget.spend(bound)?;
    // For each value, the last heap that had an option with it.
    let mut offered_by = vec![0; bound];
    let mut checked = Map::default();
    let mut previous = 0;
    for &(size, value) in heaps {
        check!(
            "order",
            previous < size,
            "the heaps must rise from 1, but {size} follows {previous}"
        );
        let heap = exact(usize::try_from(size).ok(), None)?;
        rules.play(&[size], |option| {
            offered_by[nim_sum(rules, &checked, size, option)? as usize] = heap;
            Ok(())
        })?;
        stability(heap, value as usize, &offered_by)?;
        absorption(heap, value as usize, &offered_by)?;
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
