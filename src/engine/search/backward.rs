//! Backward analysis, for games with cycles. Positions are expanded breadth first, each verdict is passed back at
//! once, and what is still undecided when nothing is left to expand is drawn.

use super::space::{Key, Mark};
use super::store::Store;
use crate::engine::moves::Compiled;
use std::collections::VecDeque;
use winproof_verify::{Result, Winner};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The moves out of it are `moves[first..end]`, once it has been expanded.
    first: u32,
    end: u32,
    /// The latest move into it.
    last_in: u32,
    /// The options that are not yet known to be won.
    hopes: u32,
    /// The latest query that reached it.
    reached_by: u32,
}

struct Move {
    from: u32,
    to: u32,
    previous_in: u32,
}

/// The moves between positions that were undecided when they were found. It is kept from one query to the next.
#[derive(Default)]
pub struct Backward {
    nodes: Vec<Node>,
    moves: Vec<Move>,
    queries: u32,
    /// How many positions the store had solved when this last worked on it.
    solved: usize,
}

impl Backward {
    pub fn solve(&mut self, store: &mut Store, rules: &mut Compiled, root: Key) -> Result<Winner> {
        if self.solved != store.solved() {
            self.catch_up(store);
        }
        let winner = self.explore(store, rules, root);
        self.solved = store.solved();
        winner
    }

    /// Passes back the verdicts that another search has reached in the meantime.
    fn catch_up(&mut self, store: &mut Store) {
        for key in 0..self.nodes.len() as Key {
            if matches!(store.mark(key), Mark::Won | Mark::Lost) {
                self.pass_back(store, key);
            }
        }
    }

    fn explore(&mut self, store: &mut Store, rules: &mut Compiled, root: Key) -> Result<Winner> {
        self.queries += 1;
        self.cover(store);
        self.nodes[root as usize].reached_by = self.queries;
        let mut queue = VecDeque::from([root]);
        let mut reached = Vec::new();
        let mut options = Vec::new();
        loop {
            if let Some(winner) = store.mark(root).winner() {
                return Ok(winner);
            }
            let Some(key) = queue.pop_front() else { break };
            if store.mark(key) == Mark::Unknown && self.nodes[key as usize].first == NONE {
                self.expand(store, rules, key, &mut options)?;
                let own = 20 * self.nodes.capacity()
                    + 12 * self.moves.capacity()
                    + 8 * (queue.capacity() + reached.capacity());
                rules.meter().hold(store.bytes() + own)?;
            }
            if store.mark(key) == Mark::Unknown {
                reached.push(key);
                let Node { first, end, .. } = self.nodes[key as usize];
                rules.meter().spend((end - first) as usize)?;
                for Move { to, .. } in &self.moves[first as usize..end as usize] {
                    if std::mem::replace(&mut self.nodes[*to as usize].reached_by, self.queries)
                        != self.queries
                    {
                        queue.push_back(Key::from(*to));
                    }
                }
            }
        }
        for key in reached {
            if store.mark(key) == Mark::Unknown {
                store.set_mark(key, Mark::Drawn);
            }
        }
        Ok(Winner::Draw)
    }

    fn cover(&mut self, store: &Store) {
        self.nodes.resize(
            store.len(),
            Node {
                first: NONE,
                end: NONE,
                last_in: NONE,
                hopes: 0,
                reached_by: 0,
            },
        );
    }

    fn expand(
        &mut self,
        store: &mut Store,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<()> {
        options.clear();
        let finished = store.expand(rules, key, options)?;
        self.cover(store);
        options.retain(|option| store.mark(*option) != Mark::Won);
        let verdict = match finished {
            Some(winner) => Mark::of(winner),
            None if options.is_empty() => Mark::Lost,
            None if options
                .iter()
                .any(|option| store.mark(*option) == Mark::Lost) =>
            {
                Mark::Won
            }
            None => {
                options.sort_unstable();
                options.dedup();
                self.link(key, options);
                return rules.meter().spend(4 * options.len());
            }
        };
        self.decide(store, key, verdict);
        Ok(())
    }

    fn link(&mut self, key: Key, options: &[Key]) {
        let first = self.moves.len() as u32;
        for option in options {
            let previous_in = std::mem::replace(
                &mut self.nodes[*option as usize].last_in,
                self.moves.len() as u32,
            );
            self.moves.push(Move {
                from: key as u32,
                to: *option as u32,
                previous_in,
            });
        }
        let node = &mut self.nodes[key as usize];
        (node.first, node.end, node.hopes) = (first, self.moves.len() as u32, options.len() as u32);
    }

    /// Records a verdict, and all that follow from it.
    fn decide(&mut self, store: &mut Store, key: Key, verdict: Mark) {
        store.set_mark(key, verdict);
        self.pass_back(store, key);
    }

    /// Each move into a position is used once, and then forgotten.
    fn pass_back(&mut self, store: &mut Store, key: Key) {
        // A draw settles nothing before it, and stays a hope.
        if store.mark(key) == Mark::Drawn {
            return;
        }

        let mut news = VecDeque::from([key]);
        while let Some(key) = news.pop_front() {
            let is_lost = store.mark(key) == Mark::Lost;
            let mut incoming = std::mem::replace(&mut self.nodes[key as usize].last_in, NONE);
            while let Some(&Move {
                from, previous_in, ..
            }) = self.moves.get(incoming as usize)
            {
                incoming = previous_in;
                let hopes = &mut self.nodes[from as usize].hopes;
                *hopes -= 1;
                if store.mark(from.into()) == Mark::Unknown && (is_lost || *hopes == 0) {
                    store.set_mark(from.into(), if is_lost { Mark::Won } else { Mark::Lost });
                    news.push_back(from.into());
                }
            }
        }
    }
}
