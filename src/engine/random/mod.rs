//! How many moves random play lasts: exactly, or by seeded sampling.
//!
//! Probabilities use only the four arithmetic operations, in a fixed order, so they are the same on every machine.

mod chain;
mod chance;
mod independent;
mod moves;
mod sample;

pub use chance::{Amounts, Model};
pub use sample::sample;

use std::collections::BTreeMap;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Result, Winner};

pub fn exact(game: &Game, model: Model, limits: &Limits) -> Result<Lengths> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let starts = model.deal.starts(&rules)?;
    match independent::lengths(rules.clone(), &starts, model.amounts)? {
        Some(lengths) => Ok(lengths),
        None => {
            chain::Chain::explore(rules, &starts, model.amounts)?.lengths(&Budget::new(*limits))
        }
    }
}

/// The distribution of the number of moves.
#[derive(Default, serde::Serialize)]
pub struct Lengths {
    /// `None` when play may go on for ever.
    pub mean: Option<f64>,
    pub lengths: BTreeMap<usize, f64>,
    pub first_wins: f64,
    pub second_wins: f64,
    /// The probability of an ending that is a draw.
    pub draws: f64,
    /// The probability of reaching a position from which the game cannot end.
    pub endless: f64,
    /// Whether a position can come again. Sampling does not look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<bool>,
}

impl Lengths {
    /// Counts games that end after `moves`. There, `winner` is `First` if the player about to move has won.
    fn record(&mut self, moves: usize, winner: Winner, weight: f64) {
        *self.lengths.entry(moves).or_default() += weight;
        if winner == Winner::Draw {
            self.draws += weight;
        } else if (winner == Winner::First) == moves.is_multiple_of(2) {
            self.first_wins += weight;
        } else {
            self.second_wins += weight;
        }
    }

    /// Turns weights that add up to `total` into probabilities.
    fn out_of(mut self, total: f64, can_be_endless: bool) -> Lengths {
        let moves = self
            .lengths
            .iter()
            .fold(0.0, |sum, (moves, weight)| sum + *moves as f64 * weight);
        self.mean = (!can_be_endless).then_some(moves / total);
        let others = [
            &mut self.first_wins,
            &mut self.second_wins,
            &mut self.draws,
            &mut self.endless,
        ];
        self.lengths
            .values_mut()
            .chain(others)
            .for_each(|weight| *weight /= total);
        self
    }
}
