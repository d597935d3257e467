//! How much work a table or a search would take. Each estimate errs on the high side, as a limit that is too high
//! costs nothing.

use crate::engine::moves::Compiled;
use crate::engine::sums::NimTable;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits};

/// The steps that go into one measurement.
const SAMPLE: u64 = 20_000_000;
/// Allows for the positions that cost more than the one measured, and for the methods that share the steps.
const MARGIN: f64 = 3.0;
/// Some hours of work, and the megabytes of a large machine.
const MOST_STEPS: f64 = 1e13;
const MOST_MEMORY: f64 = 32_000.0;

const HEAP_BYTES: f64 = 64.0;
const POSITION_STEPS: f64 = 300.0;
const POSITION_BYTES: f64 = 400.0;
const MEGABYTE: f64 = 1e6;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// Of heaps or of positions.
    pub count: f64,
    steps: f64,
    memory: f64,
}

impl Estimate {
    pub fn is_practical(&self) -> bool {
        self.steps <= MOST_STEPS && self.memory <= MOST_MEMORY
    }

    /// Whether even a search that skips all but one position in so many would be impractical.
    pub fn is_hopeless(&self) -> bool {
        const SKIPPED: f64 = 1e4;
        self.steps > SKIPPED * MOST_STEPS || self.memory > SKIPPED * MOST_MEMORY
    }

    /// The flags that allow for it. `None` if the limits already did, so that the estimate is wrong.
    pub fn flags(&self, limits: &Limits) -> Option<String> {
        let steps = rounded_up(self.steps);
        let memory = rounded_up(self.memory);
        let mut flags = Vec::new();
        if steps > limits.steps {
            flags.push(format!("--steps {steps}"));
        }
        if memory > limits.memory {
            flags.push(format!("--memory {memory}"));
        }
        (!flags.is_empty()).then(|| flags.join(" "))
    }
}

/// For the nim-values of all heaps up to `largest`.
pub fn table(game: &Game, largest: i64) -> Estimate {
    let count = largest as f64;
    let steps = match game.octal {
        Some(_) => octal_steps(game, count),
        None => count * steps_of_moves(game, &[largest]),
    };
    Estimate {
        count,
        steps: MARGIN * steps,
        memory: count * HEAP_BYTES / MEGABYTE,
    }
}

/// At worst, each heap of an octal game costs in proportion to its size.
fn octal_steps(game: &Game, count: f64) -> f64 {
    let mut table = NimTable::new(game);
    let _ = table.value(&mut Compiled::new(game, &sample_limits()), count as i64);
    let factor = count / table.largest().max(1) as f64;
    SAMPLE as f64 * factor * factor
}

/// For a search of every position whose sizes are within those of the start.
pub fn search(game: &Game, start: &[i64]) -> Estimate {
    let ways = start.iter().map(|size| *size as f64 + 1.0);
    let count: f64 = ways.product();
    let moves = steps_of_moves(game, start);
    Estimate {
        count,
        steps: MARGIN * count * (POSITION_STEPS + moves),
        memory: count * (POSITION_BYTES + moves / 4.0) / MEGABYTE,
    }
}

/// What the verifier spends on the moves from a position. It reads rules more slowly than the solver does.
fn steps_of_moves(game: &Game, position: &[i64]) -> f64 {
    let budget = Budget::new(sample_limits());
    let mut options = 0;
    let played = Rules::new(game, &budget).play(position, |_| {
        options += 1;
        Ok(())
    });
    match played {
        Ok(_) => (budget.spent() + 10 * options) as f64,
        Err(_) => f64::INFINITY,
    }
}

fn sample_limits() -> Limits {
    let mut limits = Limits::DEFAULT;
    limits.steps = SAMPLE;
    limits
}

/// To one significant digit.
fn rounded_up(amount: f64) -> u64 {
    let unit = 10_f64.powi(amount.max(1.0).log10() as i32);
    ((amount / unit).ceil() * unit) as u64
}
