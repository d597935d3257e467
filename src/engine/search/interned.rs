//! The search for any game: depth first, or by backward analysis once play is seen to cycle.
//!
//! Where the sizes grow, either may be the only one that ends: depth first if the game is finite, and backward
//! analysis if it is not but has a forced win. So they take turns.

use super::backward::Backward;
use super::depth_first::{self, Heading, Outcome};
use super::space::{Key, Mark, Space};
use super::store::Store;
use crate::engine::moves::Compiled;
use crate::engine::task::Extent;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Result, Winner};

/// The steps in the first turn of depth-first search, where the sizes grow.
const FIRST_TURN: u64 = 1_000_000;
/// Each of its turns is so many times its last, as it starts again from the root.
const TURN_GROWTH: u64 = 4;
/// It gets so many steps for each that backward analysis gets, as most games are finite.
const DEPTH_FIRST_LEAD: u64 = 4;

/// What play has been seen to do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    Descends,
    /// With the steps of the next turn of depth-first search.
    Grows(u64),
    Cycles,
}

pub struct Interned {
    store: Store,
    backward: Backward,
    play: Play,
}

impl Interned {
    pub fn new(game: &Game) -> Interned {
        Interned {
            store: Store::new(game),
            backward: Backward::default(),
            play: Play::Descends,
        }
    }

    /// Whether play has led far beyond the size of a position that was asked about.
    pub fn has_grown(&self) -> bool {
        self.store.has_grown()
    }

    fn search(&mut self, rules: &mut Compiled, root: Key) -> Result<Winner> {
        loop {
            let winner = match self.play {
                Play::Descends => self.descend(rules, root)?,
                Play::Grows(steps) => self.take_turns(rules, root, steps)?,
                Play::Cycles => Some(self.backward.solve(&mut self.store, rules, root)?),
            };
            if let Some(winner) = winner {
                return Ok(winner);
            }
        }
    }

    fn descend(&mut self, rules: &mut Compiled, root: Key) -> Result<Option<Winner>> {
        self.play = match depth_first::solve(&mut self.store, rules, root, Heading::Down)? {
            Outcome::Solved(winner) => return Ok(Some(winner)),
            Outcome::Cycle => Play::Cycles,
            Outcome::Growth => Play::Grows(FIRST_TURN),
        };
        Ok(None)
    }

    fn take_turns(
        &mut self,
        rules: &mut Compiled,
        root: Key,
        steps: u64,
    ) -> Result<Option<Winner>> {
        let outcome = for_a_turn(rules, steps, |rules| {
            depth_first::solve(&mut self.store, rules, root, Heading::Up)
        });
        match outcome {
            Ok(Some(Outcome::Solved(winner))) => return Ok(Some(winner)),
            Ok(None) => self.play = Play::Grows(steps.saturating_mul(TURN_GROWTH)),
            Err(error) if matches!(*error, Error::Limit { .. }) => return Err(error),
            // An error far out, such as an overflow, counts only if backward analysis has to go there too.
            Ok(Some(Outcome::Cycle | Outcome::Growth)) | Err(_) => self.play = Play::Cycles,
        }
        for_a_turn(rules, steps / DEPTH_FIRST_LEAD, |rules| {
            self.backward.solve(&mut self.store, rules, root)
        })
    }

    pub fn extent(&self) -> Extent {
        let mut largest = Vec::new();
        for key in 0..self.store.len() as Key {
            let position = self.position(key);
            largest.resize(largest.len().max(position.len()), 0);
            for (most, size) in largest.iter_mut().zip(position.iter().rev()) {
                *most = *size.max(most);
            }
        }
        Extent {
            positions: self.store.len(),
            largest,
        }
    }
}

/// Does some work for at most `steps`. Gives nothing if they run out and others are left.
fn for_a_turn<T>(
    rules: &mut Compiled,
    steps: u64,
    work: impl FnOnce(&mut Compiled) -> Result<T>,
) -> Result<Option<T>> {
    let ceiling = rules.meter().allow(steps);
    let outcome = work(rules);
    let is_over = rules.meter().left() == 0;
    rules.meter().restore(ceiling);
    match outcome {
        Err(_) if is_over && rules.meter().left() > 0 => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Space for Interned {
    const IS_ACYCLIC: bool = false;

    fn key(&mut self, position: &[i64]) -> Key {
        self.store.key(position)
    }

    fn position(&self, key: Key) -> Position {
        self.store.position(key)
    }

    fn expand(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<Option<Winner>> {
        self.store.expand(rules, key, options)
    }

    #[inline]
    fn mark(&self, key: Key) -> Mark {
        self.store.mark(key)
    }

    fn solve(&mut self, rules: &mut Compiled, key: Key) -> Result<Winner> {
        if let Some(winner) = self.mark(key).winner() {
            return Ok(winner);
        }
        self.store.note_root(key);
        self.search(rules, key)
    }

    fn set_mark(&mut self, key: Key, mark: Mark) {
        self.store.set_mark(key, mark);
    }

    fn is_progress(&self, from: Key, to: Key) -> bool {
        self.store.is_progress(from, to)
    }

    fn is_worth_exploring(&self) -> bool {
        self.play == Play::Descends
    }

    fn solved(&self) -> usize {
        self.store.solved()
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }
}
