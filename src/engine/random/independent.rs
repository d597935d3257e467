//! Games whose heaps are independent. The order in which they are played cannot change the number of moves, so that
//! number is a sum of one independent length for each heap, and only single heaps need be visited.

use super::moves::Turn;
use super::{Amounts, Lengths};
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Result, Winner};

/// The least likely lengths are dropped, far below anything that rounding leaves of the others.
const NEGLIGIBLE: f64 = 1e-30;

/// The probabilities of the lengths from `shortest` on.
#[derive(Clone)]
struct Spread {
    shortest: usize,
    probabilities: Vec<f64>,
}

impl Spread {
    fn no_moves() -> Spread {
        Spread {
            shortest: 0,
            probabilities: vec![1.0],
        }
    }

    /// The length of one game followed by another.
    fn then(&self, other: &Spread, budget: &Budget) -> Result<Spread> {
        budget.spend(10 + self.probabilities.len() * (1 + other.probabilities.len() / 4))?;
        let mut probabilities = vec![0.0; self.probabilities.len() + other.probabilities.len() - 1];
        for (i, first) in self.probabilities.iter().enumerate() {
            for (sum, second) in probabilities[i..].iter_mut().zip(&other.probabilities) {
                *sum += first * second;
            }
        }
        Ok(Spread::trimmed(
            self.shortest + other.shortest,
            &probabilities,
        ))
    }

    fn trimmed(shortest: usize, probabilities: &[f64]) -> Spread {
        let from = probabilities
            .iter()
            .position(|p| *p >= NEGLIGIBLE)
            .unwrap_or(0);
        let to = probabilities
            .iter()
            .rposition(|p| *p >= NEGLIGIBLE)
            .unwrap_or(from);
        Spread {
            shortest: shortest + from,
            probabilities: probabilities[from..=to].to_vec(),
        }
    }

    /// The length when each spread applies with the given probability.
    fn mixed(parts: &[(Spread, f64)], budget: &Budget) -> Result<Spread> {
        let shortest = parts
            .iter()
            .map(|(part, _)| part.shortest)
            .min()
            .unwrap_or(0);
        let end = parts
            .iter()
            .map(|(part, _)| part.shortest + part.probabilities.len())
            .max()
            .unwrap_or(1);
        budget.spend(end - shortest)?;
        let mut probabilities = vec![0.0; end - shortest];
        for (part, weight) in parts {
            for (sum, probability) in probabilities[part.shortest - shortest..]
                .iter_mut()
                .zip(&part.probabilities)
            {
                *sum += weight * probability;
            }
        }
        Ok(Spread::trimmed(shortest, &probabilities))
    }
}

/// `None` unless the heaps are independent and every move leaves only smaller heaps.
pub fn lengths(
    rules: Rules,
    starts: &[(Position, f64)],
    amounts: Amounts,
) -> Result<Option<Lengths>> {
    if !(Game {
        misere: false,
        ..rules.game.clone()
    })
    .is_sum()
    {
        return Ok(None);
    }
    let moves = |size: i64| Turn::new(&rules, &[size])?.outcomes(amounts);
    let (mut pending, mut reached): (BTreeSet<i64>, Vec<i64>) = (
        starts
            .iter()
            .flat_map(|(start, _)| start)
            .copied()
            .collect(),
        Vec::new(),
    );
    while let Some(size) = pending.pop_last() {
        pending.extend(moves(size)?.into_iter().flat_map(|(heaps, _)| heaps));
        if pending.last().is_some_and(|largest| *largest >= size) {
            return Ok(None);
        }
        rules.budget.keep(100)?;
        reached.push(size);
    }
    let mut single = BTreeMap::new();
    for size in reached.into_iter().rev() {
        let mut moves = moves(size)?;
        // Splitting gives most results twice, and each costs a convolution.
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        let distinct = moves
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0.clone(), same.iter().map(|m| m.1).sum()));
        let mut spread = Spread::no_moves();
        if !moves.is_empty() {
            spread = spread_of(&distinct.collect::<Vec<_>>(), &single, rules.budget)?;
            spread.shortest += 1;
        }
        rules.budget.keep(size_of_val(&spread.probabilities[..]))?;
        single.insert(size, spread);
    }
    let Spread {
        shortest,
        probabilities,
    } = spread_of(starts, &single, rules.budget)?;
    let mut found = Lengths {
        repeats: Some(false),
        ..Lengths::default()
    };
    for (moves, probability) in (shortest..)
        .zip(probabilities)
        .filter(|(_, probability)| *probability > 0.0)
    {
        found.record(
            moves,
            if rules.game.misere {
                Winner::First
            } else {
                Winner::Second
            },
            probability,
        );
    }
    Ok(Some(found.out_of(1.0, false)))
}

/// The length of play from one of several positions, each with its probability.
fn spread_of(
    positions: &[(Position, f64)],
    single: &BTreeMap<i64, Spread>,
    budget: &Budget,
) -> Result<Spread> {
    let (mut parts, mut bytes) = (Vec::new(), 0);
    for (heaps, probability) in positions {
        let spread = heaps.iter().try_fold(Spread::no_moves(), |sum, size| {
            sum.then(&single[size], budget)
        })?;
        bytes += size_of_val(&spread.probabilities[..]);
        budget.borrow(bytes)?;
        parts.push((spread, *probability));
    }
    Spread::mixed(&parts, budget)
}
