//! Sum games: a winning move changes the nim-value of one heap so that the xor of them all becomes 0.

use super::Found;
use super::runs::Runs;
use num_bigint::BigUint;
use std::collections::BTreeSet;
use winproof_verify::Result;
use winproof_verify::automata::{Arithmetic, Dfa, Formulas, Logic, Term, Track};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::Equal;

/// The index of the first heap of each size.
pub(super) fn distinct(heaps: &[BigUint]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|i| *i == 0 || heaps[*i] != heaps[i - 1])
}

pub(super) fn replaced(heaps: &[BigUint], index: usize, parts: Vec<BigUint>) -> Vec<BigUint> {
    [&heaps[..index], &heaps[index + 1..], &parts].concat()
}

/// The heaps on track `size` with a move that leaves just these parts.
pub(super) fn moves_leaving(logic: &Logic, size: Track, parts: &[Term]) -> Result<Dfa> {
    logic.heap_moves(size, &|left| {
        if left.len() != parts.len() {
            return Ok(Dfa::constant(false));
        }
        logic.all(left.iter().zip(parts), |(result, part)| {
            logic.compare(result, Equal, part)
        })
    })
}

/// Finds the winning moves from an automaton of nim-values, and says whether the position is losing.
pub(super) fn by_values(
    logic: &Logic,
    values: &Dfa,
    heaps: &[BigUint],
    found: &mut Found,
) -> Result<bool> {
    let value = |heap| {
        Ok(Runs::new(logic, values, &[(0, heap)], &[1])?
            .solutions(1)
            .concat()
            .pop()
            .unwrap_or_default())
    };
    let values: Vec<BigUint> = heaps.iter().map(value).collect::<Result<_>>()?;
    let sum = values.iter().fold(BigUint::ZERO, |sum, value| sum ^ value);
    if sum == BigUint::ZERO {
        return Ok(true);
    }
    let size = logic.variable();
    let wanted = logic.variable();
    for count in found
        .game
        .moves
        .iter()
        .map(|rule| rule.results.len())
        .collect::<BTreeSet<_>>()
    {
        let tracks: Vec<_> = (0..count).map(|_| logic.variable()).collect();
        let parts = Term::variables(&tracks);
        let moves = moves_leaving(logic, size, &parts)?;
        let wins = logic.and(
            &moves,
            &logic.compare(&logic.nim_sum(&parts)?, Equal, &Term::variable(wanted))?,
        )?;
        for i in distinct(heaps) {
            let runs = Runs::new(
                logic,
                &wins,
                &[(size, &heaps[i]), (wanted, &(&sum ^ &values[i]))],
                &tracks,
            )?;
            let moves = runs.solutions(found.most + 1);
            found.note_length(&moves);
            moves
                .into_iter()
                .try_for_each(|parts| found.add(replaced(heaps, i, parts), logic.rules.budget))?;
        }
    }
    Ok(false)
}

/// The same for an octal game whose last `period` values repeat. A large heap plays like one that is shorter by whole
/// periods, as long as the larger part of every split is still in the periodic values. That part gets them back.
pub(super) fn by_period(
    rules: &Rules,
    values: &[u32],
    period: usize,
    heaps: &[BigUint],
    found: &mut Found,
) -> Result<bool> {
    let shortened = |heap: &BigUint, least: usize| {
        let short = if *heap < BigUint::from(least) {
            heap.clone()
        } else {
            (heap - least) % period + least
        };
        i64::try_from(short).expect("it is less than a table's length and a period")
    };
    let start = values.len() - period;
    let value = |heap: i64| {
        values[if (heap as usize) < start {
            heap as usize
        } else {
            start + (heap as usize - start) % period
        }]
    };
    let sum = heaps
        .iter()
        .fold(0, |sum, heap| sum ^ value(shortened(heap, start)));
    let long_enough = 2 * values.len() + rules.game.octal.as_ref().map_or(0, Vec::len);
    for i in distinct(heaps).filter(|_| sum != 0) {
        if found.options.len() > found.most {
            break;
        }
        let short = shortened(&heaps[i], long_enough);
        let mut moves = Vec::new();
        let removed = &heaps[i] - short as u64;
        rules.play(&[short], |parts| {
            if moves.len() <= found.most
                && parts.iter().fold(sum, |sum, part| sum ^ value(*part)) == value(short)
            {
                // The same split with its parts moved by a period wins too.
                found.is_partial |=
                    parts.len() > 1 && parts[0] as usize >= start && removed != BigUint::ZERO;
                moves.push(
                    parts
                        .iter()
                        .map(|part| BigUint::from(*part as u64))
                        .collect::<Vec<_>>(),
                );
            }
            Ok(())
        })?;
        found.note_length(&moves);
        for mut parts in moves {
            parts
                .last_mut()
                .into_iter()
                .for_each(|larger| *larger += &removed);
            found.add(replaced(heaps, i, parts), rules.budget)?;
        }
    }
    Ok(sum == 0)
}
