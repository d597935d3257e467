//! Chooses the winner's replies so that the strategy has few positions.
//!
//! A strategy is a *closed* set of losing positions: each option of each has a reply in the set.
//! Finding the smallest is NP-hard, so two heuristics take turns. `habits` finds the overall shape,
//! and `anneal` improves it piece by piece. Neither knows anything of the game.

mod anneal;
mod dice;
mod habits;
#[cfg(test)]
mod tests;

use super::rows::Rows;
use crate::engine::task::Polish;

/// Every way in which the winner can win. Losing and winning positions are numbered separately,
/// and the graph has no cycle.
pub struct Choices {
    /// For each losing position, the winning positions that it can move to.
    pub options: Rows,
    /// For each winning position, the losing positions that it can move to: one or more.
    pub replies: Rows,
    /// The winning positions that must be answered.
    pub roots: Vec<u32>,
}

/// The work allowed to each of two threads, in edges visited.
struct Schedule {
    tunings: u64,
    tuning_work: u64,
    annealings: u64,
    annealing_work: u64,
    hot: bool,
}

impl Schedule {
    fn new(choices: &Choices, polish: Polish) -> Self {
        let edges = (choices.options.item_count() + choices.replies.item_count()) as u64;
        let tuning_work = (6 * edges).min(12_000_000);
        match polish {
            Polish::Quick => Schedule {
                tunings: 1,
                tuning_work,
                annealings: 1,
                annealing_work: (8 * edges).min(4_000_000),
                hot: false,
            },
            Polish::Smallest => Schedule {
                tunings: 32,
                tuning_work: 2 * tuning_work,
                annealings: 4,
                annealing_work: (2_000 * edges).min(400_000_000),
                hot: true,
            },
        }
    }
}

/// The chosen losing position for each winning position that the strategy meets.
///
/// `keys` has a hash of each losing position. They add up, so that the difference of two depends only on what changed.
pub fn choose(choices: &Choices, keys: &[u32], polish: Polish) -> Vec<u32> {
    let mut kept = vec![false; choices.options.len()];
    if !choices.roots.is_empty() && choices.replies.item_count() > choices.replies.len() {
        for losing in small_closed_set(choices, keys, &Schedule::new(choices, polish)) {
            kept[losing as usize] = true;
        }
    }
    let chosen = |winning| {
        let replies = choices.replies.row(winning);
        *replies
            .iter()
            .find(|&&reply| kept[reply as usize])
            .unwrap_or(&replies[0])
    };
    (0..choices.replies.len()).map(chosen).collect()
}

fn small_closed_set(choices: &Choices, keys: &[u32], schedule: &Schedule) -> Vec<u32> {
    let mut best = smaller_of_two(|side| {
        let tune = |turn| habits::tune(choices, keys, 2 * turn + side, schedule.tuning_work);
        (0..schedule.tunings)
            .map(tune)
            .min_by_key(Vec::len)
            .expect("a schedule has a tuning")
    });
    let answered = choices.replies.transposed(choices.options.len());
    for turn in 0..schedule.annealings {
        best = smaller_of_two(|side| {
            let heat = if schedule.hot {
                best.len() >> (6 + turn)
            } else {
                0
            };
            let annealer = anneal::Annealer::new(choices, &answered, &best, 2 * turn + side);
            annealer.run(heat as u64, schedule.annealing_work)
        });
    }
    best
}

/// Always two attempts, whatever the number of cores, so that every machine gives the same set.
fn smaller_of_two(attempt: impl Fn(u64) -> Vec<u32> + Sync) -> Vec<u32> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, || attempt(1));
        let first = attempt(0);
        let second = match thread {
            Ok(thread) => thread.join().expect("an attempt does not panic"),
            // A browser has no thread to give.
            Err(_) => attempt(1),
        };
        std::cmp::min_by_key(first, second, Vec::len)
    })
}
