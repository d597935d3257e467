//! Prints the tables and the long checks of `library/Kernel.lean`.

use num_bigint::BigUint;
use std::collections::BTreeMap;

/// The entries in a leaf, as `Table.entry` has it.
const LEAF: usize = 32;

pub fn table<T: Into<BigUint>>(entries: impl IntoIterator<Item = T>) -> String {
    let entries: Vec<BigUint> = entries.into_iter().map(Into::into).collect();
    subtree(&entries, 0)
}

fn subtree(entries: &[BigUint], first_leaf: usize) -> String {
    if entries.len() <= LEAF {
        let width = entries.iter().map(BigUint::bits).max().unwrap_or(0);
        let packed = entries
            .iter()
            .rev()
            .fold(BigUint::ZERO, |packed, entry| (packed << width) | entry);
        return format!("(.leaf {width} 0x{packed:x})");
    }
    let half = entries.len().div_ceil(LEAF) / 2;
    let (low, high) = entries.split_at(half * LEAF);
    format!(
        "(.node {} {}\n  {})",
        first_leaf + half,
        subtree(low, first_leaf),
        subtree(high, first_leaf + half)
    )
}

pub fn index<K: Into<BigUint>, V: Into<BigUint> + Clone>(entries: BTreeMap<K, V>) -> String {
    let (count, values) = (entries.len(), table(entries.values().cloned()));
    format!("⟨{count}, {}, {values}⟩", table(entries.into_keys()))
}

pub fn lists<T: Into<BigUint>, L: IntoIterator<Item = T>>(
    all: impl IntoIterator<Item = L>,
) -> String {
    let mut starts = vec![0];
    let mut items = Vec::new();
    for list in all {
        items.extend(list);
        starts.push(items.len());
    }
    format!("⟨{}, {}⟩", table(starts), table(items))
}

/// A proof of `Below`, from the cost of each case. The kernel's memory grows with the cost of a piece.
pub fn below(costs: impl IntoIterator<Item = u64>, piece: u64) -> String {
    let mut ends = Vec::new();
    let mut spent = piece;
    for (case, cost) in costs.into_iter().enumerate() {
        if spent + cost > piece || ends.is_empty() {
            ends.push(0);
            spent = 0;
        }
        spent += cost;
        let last = ends.len() - 1;
        ends[last] = case + 1;
    }
    let opening: String = ends
        .iter()
        .rev()
        .map(|end| format!("(.upTo {end} "))
        .collect();
    format!("{opening}.zero{}", " by_kernel)".repeat(ends.len()))
}
