//! Plays random games from a seed.

use super::chain::Chain;
use super::moves::Turn;
use super::{Amounts, Lengths, Model};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, ErrorKind, Limits, Result, Winner, undecided};

/// A game this long is checked for having no way to end, and again each time that its length doubles.
const SUSPICIOUSLY_LONG: usize = 64;

/// The limits apply to each game by itself, so that they do not cap the number of games.
pub fn sample(
    game: &Game,
    model: Model,
    limits: &Limits,
    games: u64,
    seed: u64,
) -> Result<Lengths> {
    let starts = model
        .deal
        .starts(&Rules::new(game, &Budget::new(*limits)))?;
    let start_odds = running_totals(starts.iter().map(|(_, probability)| *probability));
    let (mut player, mut found) = (
        Player {
            dice: Pcg64::seed_from_u64(seed),
            amounts: model.amounts,
        },
        Lengths::default(),
    );
    for _ in 0..games {
        let (start, mut moves) = (starts[player.pick(&start_odds)].0.clone(), 0);
        match player.play_out(Rules::new(game, &Budget::new(*limits)), start, &mut moves) {
            Ok(None) => found.endless += 1.0,
            Ok(Some(winner)) => found.record(moves, winner, 1.0),
            Err(error) if error.kind() == ErrorKind::Undecided && moves >= SUSPICIOUSLY_LONG => {
                let cause = format!(
                    "a game was still going after {moves} moves, so it is very long or never ends: {}",
                    error.cause()
                );
                return undecided(None, cause);
            }
            Err(error) => return Err(error),
        }
    }
    let can_be_endless = found.endless > 0.0;
    Ok(found.out_of(games as f64, can_be_endless))
}

fn running_totals(weights: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let add = |weight| {
        total += weight;
        total
    };
    weights.into_iter().map(add).collect()
}

struct Player {
    dice: Pcg64,
    amounts: Amounts,
}

impl Player {
    /// An index, given the running totals of the weights.
    fn pick(&mut self, totals: &[f64]) -> usize {
        let (last, fraction) = (
            totals.len() - 1,
            (self.dice.next_u64() >> 11) as f64 / (1u64 << 53) as f64,
        );
        totals[..last].partition_point(|total| *total <= fraction * totals[last])
    }

    /// The winner at the last position, or `None` if the game can no longer end.
    fn play_out(
        &mut self,
        rules: Rules,
        mut position: Position,
        moves: &mut usize,
    ) -> Result<Option<Winner>> {
        loop {
            let mut turn = Turn::new(&rules, &position)?;
            let Some(next) = self.step(&mut turn)? else {
                return turn.winner().map(Some);
            };
            (position, *moves) = (next, *moves + 1);
            if *moves >= SUSPICIOUSLY_LONG
                && moves.is_power_of_two()
                && is_trapped(&rules, &position)
            {
                return Ok(None);
            }
        }
    }

    /// Drawing again whenever a way has no result is the same as drawing among the ways that have one.
    fn step(&mut self, turn: &mut Turn) -> Result<Option<Position>> {
        let mut ways = turn.ways()?;
        while !ways.is_empty() {
            let way =
                ways.swap_remove(self.pick(&running_totals(ways.iter().map(|way| way.weight))));
            let mut results = turn.results(&way)?;
            if !results.is_empty() {
                let odds = running_totals(self.amounts.probabilities(results.len()));
                return Ok(Some(results.swap_remove(self.pick(&odds))));
            }
        }
        Ok(None)
    }
}

/// Whether every reachable position is unfinished. It gives up at a quarter of what the game has cost so far.
fn is_trapped(rules: &Rules, position: &[i64]) -> bool {
    let mut limits = rules.budget.limits;
    limits.steps = rules.budget.spent() / 4;
    let budget = Budget::new(limits);
    Chain::explore(
        Rules::new(rules.game, &budget),
        &[(position.to_vec(), 1.0)],
        Amounts::Uniform,
    )
    .is_ok_and(|chain| !chain.has_an_end())
}
