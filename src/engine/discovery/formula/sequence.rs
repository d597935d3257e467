//! Nim-values that repeat, or repeat with a steady rise, as a formula with its exceptions.

use super::atoms::leaving;
use super::{Formula, one_of};
use crate::engine::discovery::heaps::Period;
use crate::source::words::listed;
use std::collections::BTreeMap;

/// How many values are looked at.
pub const LENGTH: i64 = 4096;
const LONGEST_PERIOD: usize = 64;
const MOST_EXCEPTIONS: usize = 24;

/// The period of a table whose last `length` values repeat for ever, from the first heap that keeps to it.
pub fn earliest(values: &[u32], length: usize) -> Period {
    let from = (0..values.len() - length)
        .rfind(|heap| values[*heap] != values[heap + length])
        .map_or(0, |last| last + 1);
    Period {
        from,
        length,
        rise: 0,
    }
}

/// States the period, and not the values.
pub fn repeating(n: &str, Period { from, length, rise }: Period) -> Formula {
    let sentence = format!(
        "From a heap of {} on, the nim-values repeat with period {}",
        crate::source::words::grouped(from),
        crate::source::words::grouped(length)
    );
    match rise {
        0 => Formula {
            claim: format!("periodic({length}, {from})"),
            sentence: sentence + ".",
        },
        _ => Formula {
            claim: format!(
                "forall {n}: {n} >= {from} implies nim({n} + {length}) == nim({n}) + {rise}"
            ),
            sentence: format!("{sentence}, rising by {rise} each time."),
        },
    }
}

/// States every value, if that takes few cases.
pub fn listing(n: &str, values: &[i64], Period { from, length, rise }: Period) -> Option<Formula> {
    if length > LONGEST_PERIOD || from + 2 * length > values.len() {
        return None;
    }
    let period = length as i64;
    let trend = |heap: i64| {
        if rise == period {
            heap
        } else {
            rise * (heap / period)
        }
    };
    let settled = from.next_multiple_of(length);
    let offsets: Vec<i64> = (settled..settled + length)
        .map(|heap| values[heap] - trend(heap as i64))
        .collect();
    let is_exception =
        |heap: &i64| values[*heap as usize] != trend(*heap) + offsets[*heap as usize % length];
    let exceptions: Vec<i64> = (1..from as i64).filter(is_exception).collect();
    if exceptions.len() > MOST_EXCEPTIONS {
        return None;
    }

    let trend = match rise {
        _ if rise == period => n.to_string(),
        1 => format!("{n} / {period}"),
        _ => format!("{rise} * ({n} / {period})"),
    };
    let value = |offset: i64| match offset {
        _ if rise == 0 => offset.to_string(),
        0 => trend.clone(),
        ..0 => format!("{trend} - {}", -offset),
        _ => format!("{trend} + {offset}"),
    };
    let mut text = String::new();
    let mut but = Vec::new();
    for (value, heaps) in grouped(
        exceptions
            .iter()
            .map(|heap| (values[*heap as usize], *heap)),
    ) {
        text += &format!("if {} then {value} else ", one_of(n, &heaps));
        but.push(format!("{value} if {n} is {}", listed(&heaps, "or")));
    }
    let mut words = String::new();
    if rise == 0 && period > 2 && offsets.iter().copied().eq(0..period) {
        text += &format!("{n} % {period}");
        words = format!("{n} % {period}, its remainder on division by {period}");
    } else {
        let mut regular: Vec<(i64, Vec<i64>)> = grouped(offsets.iter().copied().zip(0..)).collect();
        let (usual, _) = regular.remove((0..regular.len()).max_by_key(|i| regular[*i].1.len())?);
        for (offset, left) in &regular {
            text += &format!(
                "if {} then {} else ",
                one_of(&format!("{n} % {period}"), left),
                value(*offset)
            );
            words += &format!("{} if {n} {}, ", value(*offset), leaving(1, period, left));
        }
        text += &value(usual);
        words += &format!(
            "{}{}",
            if regular.is_empty() {
                ""
            } else {
                "and otherwise "
            },
            value(usual)
        );
        if regular.len() > 2 {
            let each = offsets
                .iter()
                .map(|offset| value(*offset))
                .collect::<Vec<_>>()
                .join(", ");
            words =
                format!("that stands at place {n} % {period}, counting from 0, in the list {each}");
        }
    }
    let but = if but.is_empty() {
        String::new()
    } else {
        format!(" As an exception, it is {}.", but.join("; "))
    };
    let guard = if is_exception(&0) {
        format!("{n} >= 1 implies ")
    } else {
        String::new()
    };
    let claim = format!("forall {n}: {guard}nim({n}) == {text}");
    Some(Formula {
        claim,
        sentence: format!("A heap of {n} has the nim-value {words}.{but}"),
    })
}

/// Gathers the second of each pair under the first.
fn grouped(pairs: impl Iterator<Item = (i64, i64)>) -> impl Iterator<Item = (i64, Vec<i64>)> {
    let mut groups = BTreeMap::<i64, Vec<i64>>::new();
    pairs.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups.into_iter()
}
