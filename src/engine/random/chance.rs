//! What is left to chance: the start, and the amount that a move takes.

use std::collections::BTreeSet;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::StartAt;
use winproof_verify::{Result, malformed};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Model {
    /// How a move picks among its results, once the move line and its heaps are chosen
    #[arg(long, value_enum, default_value_t)]
    pub amounts: Amounts,
    /// How the start is picked
    #[arg(long, value_enum, default_value_t)]
    pub deal: Deal,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Amounts {
    /// Each result is equally likely
    #[default]
    Uniform,
    /// The i-th of m + 1 results, in range order, has probability C(m, i) / 2^m
    Binomial,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Deal {
    /// Each start is equally likely
    #[default]
    Uniform,
    /// Each heap gets its least size, and the rest of a `start total` is dealt one token at a time
    Multinomial,
}

impl Amounts {
    /// The probability of each of `count` results.
    pub(super) fn probabilities(self, count: usize) -> Vec<f64> {
        let mut weights = match self {
            Amounts::Uniform => vec![1.0; count],
            Amounts::Binomial => {
                let shares = share_weights(count - 1, 2);
                shares
                    .iter()
                    .zip(shares.iter().rev())
                    .map(|(taken, left)| taken * left)
                    .collect()
            }
        };
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        weights
    }
}

impl Deal {
    /// Each start with its probability.
    pub(super) fn starts(self, rules: &Rules) -> Result<Vec<(Position, f64)>> {
        let lines = &rules.game.starts;
        let named = lines
            .iter()
            .map(|start| rules.starts(start))
            .collect::<Result<Vec<_>>>()?;
        if lines.is_empty() {
            return malformed(None, "the game has no start; give one with --start");
        }
        if matches!(self, Deal::Uniform) {
            let starts: BTreeSet<Position> = named.into_iter().flatten().collect();
            let probability = 1.0 / starts.len() as f64;
            return Ok(starts
                .into_iter()
                .map(|start| (start, probability))
                .collect());
        }
        let layout = &rules.game.layout;
        let Some(width) = layout.width().filter(|_| layout.has_totals()) else {
            return malformed(
                None,
                "--deal multinomial needs a fixed number of heaps to deal into: `heaps N` alone or `state` alone",
            );
        };
        let heaps = width - usize::from(layout.mover.is_some());
        if !lines
            .iter()
            .any(|start| matches!(start.at, StartAt::Total(_)))
        {
            return malformed(
                None,
                "--deal multinomial deals the tokens of a `start total` line, and the game has none",
            );
        }
        let mut starts = Vec::new();
        for (line, positions) in lines.iter().zip(named) {
            let weights = match line.at {
                StartAt::Sizes(_) => vec![1.0],
                StartAt::Total(_) => dealt(rules, &positions, heaps)?,
            };
            let total = weights.iter().sum::<f64>() * lines.len() as f64;
            if total == 0.0 {
                return malformed(
                    None,
                    "dealing this total almost never gives a position of the game",
                );
            }
            starts.extend(
                positions
                    .into_iter()
                    .zip(weights.iter().map(|weight| weight / total)),
            );
        }
        Ok(starts)
    }
}

/// How likely each of some positions with the same total is to be dealt, up to a common factor.
fn dealt(rules: &Rules, positions: &[Position], heaps: usize) -> Result<Vec<f64>> {
    let layout = &rules.game.layout;
    let least = *layout.entries().start();
    let tokens = positions[0][..heaps]
        .iter()
        .map(|size| (size - least) as usize)
        .sum::<usize>();
    rules.budget.borrow(tokens.saturating_mul(8))?;
    let shares = share_weights(tokens, heaps);
    let weight = |position: &Position| {
        let position = &position[..heaps];
        let mut weight: f64 = position
            .iter()
            .map(|size| shares[(size - least) as usize])
            .product();
        if layout.has_heaps() {
            // Equal heaps can be told apart in fewer ways.
            let repeats = position.chunk_by(i64::eq).flat_map(|run| 1..=run.len());
            weight *= repeats
                .zip(1..)
                .map(|(repeat, place)| f64::from(place) / repeat as f64)
                .product::<f64>();
        }
        weight
    };
    Ok(positions.iter().map(weight).collect())
}

/// Entry k is λ^k / k! up to a common factor, where λ is an even share of the tokens. A deal's probability is
/// proportional to the product of its heaps' entries. Working outwards from the largest entry avoids overflow.
fn share_weights(tokens: usize, heaps: usize) -> Vec<f64> {
    let (mut weights, even) = (vec![1.0; tokens + 1], tokens as f64 / heaps as f64);
    for k in tokens / heaps + 1..=tokens {
        weights[k] = weights[k - 1] * even / k as f64;
    }
    for k in (0..tokens / heaps).rev() {
        weights[k] = weights[k + 1] * (k + 1) as f64 / even;
    }
    weights
}
