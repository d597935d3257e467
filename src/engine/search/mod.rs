//! Who wins a position, by looking at the positions that play can reach.

mod backward;
mod counts;
mod depth_first;
mod grid;
mod interned;
mod numbering;
mod space;
mod store;
#[cfg(test)]
mod tests;

pub use space::{Key, Mark, Space};

use crate::engine::moves::Compiled;
use crate::engine::task::Extent;
use counts::Counts;
use interned::Interned;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Result, Winner};

/// A search with no more steps than `BRIEF` is not begun on a heap that can be split into `MANY_PARTS`.
const BRIEF: u64 = 10_000_000;
const MANY_PARTS: i64 = 20;

/// Work that is written once for both ways of storing positions.
pub trait Job {
    type Output;

    fn run(self, space: &mut impl Space, rules: &mut Compiled) -> Result<Self::Output>;
}

/// A search that remembers what it has solved.
pub struct Search<'a> {
    pub game: &'a Game,
    pub rules: Compiled,
    interned: Interned,
    counts: Option<Counts>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> Search<'a> {
        Search {
            game,
            rules: Compiled::new(game, limits),
            interned: Interned::new(game),
            counts: None,
        }
    }

    fn counts_cover(&self, roots: &[Position]) -> bool {
        self.counts
            .as_ref()
            .is_some_and(|counts| roots.iter().all(|root| counts.covers(root)))
    }

    /// Names the positions that will be asked about, so that they can be packed tightly.
    pub fn focus(&mut self, roots: &[Position]) {
        if !self.counts_cover(roots) {
            self.counts = Counts::new(self.game, &mut self.rules, roots);
        }
    }

    /// Runs a job that stays among the positions reachable from `roots`.
    pub fn run<J: Job>(&mut self, roots: &[Position], job: J) -> Result<J::Output> {
        match (self.counts_cover(roots), &mut self.counts) {
            (true, Some(counts)) => job.run(counts, &mut self.rules),
            _ => job.run(&mut self.interned, &mut self.rules),
        }
    }

    /// Whether a heap can be split into so many parts that its partitions would swamp a brief search.
    fn splits_finely(&self, position: &[i64]) -> bool {
        let splitting = self
            .game
            .octal
            .as_ref()
            .filter(|digits| digits.iter().any(|digit| digit & 4 != 0));
        splitting
            .zip(position.last())
            .is_some_and(|(digits, largest)| largest / digits.len() as i64 >= MANY_PARTS)
    }

    pub fn winner(&mut self, position: &[i64]) -> Result<Winner> {
        if self.rules.meter().left() <= BRIEF && self.splits_finely(position) {
            return Err(self.rules.meter().exhausted());
        }
        match &mut self.counts {
            Some(counts) if counts.covers(position) => winner_in(counts, &mut self.rules, position),
            _ => winner_in(&mut self.interned, &mut self.rules, position),
        }
    }

    pub fn has_grown(&self) -> bool {
        self.interned.has_grown()
    }

    /// `None` where the positions were packed as counts, or none was met.
    pub fn extent(&self) -> Option<Extent> {
        Some(self.interned.extent()).filter(|extent| extent.positions > 0)
    }

    /// How many positions have been solved.
    pub fn solved(&self) -> usize {
        self.interned.solved() + self.counts.as_ref().map_or(0, Counts::solved)
    }

    /// A winning move, of those that are sure to end the game if the winner keeps to them.
    pub fn winning_move(&mut self, position: &[i64]) -> Result<Option<Position>> {
        self.run(&[position.to_vec()], WinningMove(position))
    }
}

/// For the benchmark: how many positions a search solves to settle a start, or `None` if it fails.
pub fn positions_solved(text: &str, start: &str) -> Option<usize> {
    let game = parse(text, &Limits::DEFAULT).ok()?;
    let start = Rules::new(&game, &Budget::new(Limits::DEFAULT))
        .read_position(start)
        .ok()?;
    let mut search = Search::new(&game, &Limits::DEFAULT);
    search.focus(std::slice::from_ref(&start));
    search.winner(&start).ok().map(|_| search.solved())
}

fn winner_in(space: &mut impl Space, rules: &mut Compiled, position: &[i64]) -> Result<Winner> {
    rules.meter().spend(10)?;
    let key = space.key(position);
    space.solve(rules, key)
}

struct WinningMove<'a>(&'a [i64]);

impl Job for WinningMove<'_> {
    type Output = Option<Position>;

    fn run(self, space: &mut impl Space, rules: &mut Compiled) -> Result<Option<Position>> {
        let key = space.key(self.0);
        let mut options = Vec::new();
        space.solve(rules, key)?;
        space.expand(rules, key, &mut options)?;
        let wins =
            |option: &Key| space.mark(*option) == Mark::Lost && space.is_progress(key, *option);
        Ok(options
            .into_iter()
            .find(wins)
            .map(|option| space.position(option)))
    }
}
