//! Misère sums: a winning move replaces one heap so that the state of the whole position is a losing one.

use super::Found;
use super::runs::Runs;
use super::sums::{distinct, moves_leaving, replaced};
use crate::engine::quotient::table::Reader;
use num_bigint::BigUint;
use std::collections::BTreeSet;
use winproof_verify::automata::{AllSizes, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::{Facts, QuotientTable, Result, undecided};

/// Up to this size, trying every move of a heap is quicker than asking an automaton.
const FEW_MOVES: u32 = 2000;

/// Finds the winning moves from a quotient, and says whether the position is losing.
pub(super) fn by_quotient(
    rules: &Rules,
    facts: &Facts,
    table: &QuotientTable,
    heaps: &[BigUint],
    found: &mut Found,
) -> Result<bool> {
    let reader = Reader(table);
    // Heaps that are a whole number of periods apart have the same class.
    let shortened = |heap: &BigUint, least: usize| {
        let short = match table.period {
            Some(period) if *heap > BigUint::from(least) => (heap - least) % period + least,
            _ => heap.clone(),
        };
        i64::try_from(short).unwrap_or(i64::MAX)
    };
    let length = table.classes.len();
    let short_heaps: Vec<i64> = heaps.iter().map(|heap| shortened(heap, length)).collect();
    let Some(state) = reader.add(0, &short_heaps) else {
        return undecided(None, "the evidence does not cover all sizes");
    };
    if reader.is_losing(state) {
        return Ok(true);
    }
    for i in distinct(heaps) {
        if found.options.len() > found.most {
            break;
        }
        rules.budget.spend(heaps.len())?;
        let others = [&short_heaps[..i], &short_heaps[i + 1..]].concat();
        let rest = reader.add(0, &others).unwrap_or_default();
        let size = match &rules.game.octal {
            // As with nim-values, the larger part of a split gets the periods back.
            Some(digits) => Some(shortened(&heaps[i], 2 * length + digits.len())),
            None => i64::try_from(&heaps[i])
                .ok()
                .filter(|size| table.period.is_none() || *size <= FEW_MOVES.into()),
        };
        let moves = match size {
            Some(size) => by_trying(rules, reader, rest, size, &(&heaps[i] - size as u64), found)?,
            None => by_automaton(rules, facts, rest, &heaps[i], found.most + 1)?,
        };
        found.note_length(&moves);
        for parts in moves {
            found.add(replaced(heaps, i, parts), rules.budget)?;
        }
    }
    Ok(false)
}

/// What a winning move may leave of a heap of `size + removed`, beside heaps whose state is `rest`.
fn by_trying(
    rules: &Rules,
    reader: Reader,
    rest: u32,
    size: i64,
    removed: &BigUint,
    found: &mut Found,
) -> Result<Vec<Vec<BigUint>>> {
    let periodic_from = reader.0.classes.len() - reader.0.period.unwrap_or(0);
    let mut moves = Vec::new();
    for parts in rules.options(&[size])?.0 {
        if reader
            .add(rest, &parts)
            .is_some_and(|state| reader.is_losing(state))
        {
            // The same split with its parts moved by a period wins too.
            found.is_partial |=
                parts.len() > 1 && parts[0] as usize >= periodic_from && *removed != BigUint::ZERO;
            let mut parts: Vec<BigUint> = parts
                .iter()
                .map(|part| part.unsigned_abs().into())
                .collect();
            if let Some(larger) = parts.last_mut() {
                *larger += removed;
            }
            moves.push(parts);
        }
    }
    Ok(moves)
}

fn by_automaton(
    rules: &Rules,
    facts: &Facts,
    rest: u32,
    heap: &BigUint,
    most: usize,
) -> Result<Vec<Vec<BigUint>>> {
    let Some(known @ AllSizes::Quotient(classes)) = &facts.all_sizes(rules)? else {
        return undecided(None, "the evidence does not cover all sizes");
    };
    let logic = Logic::knowing(rules, known);
    let size = logic.variable();
    let counts: BTreeSet<usize> = rules
        .game
        .moves
        .iter()
        .map(|line| line.results.len())
        .collect();
    let mut moves = Vec::new();
    for count in counts {
        let tracks: Vec<_> = (0..count).map(|_| logic.variable()).collect();
        let parts = Term::variables(&tracks);
        let wins = logic.and(
            &moves_leaving(&logic, size, &parts)?,
            &logic.lead_to_loss(classes, rest, &parts)?,
        )?;
        moves.extend(Runs::new(&logic, &wins, &[(size, heap)], &tracks)?.solutions(most));
    }
    Ok(moves)
}
