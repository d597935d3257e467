//! The graph of the winner's possible replies, which a strategy is chosen from.

use super::choice::Choices;
use super::rows::Rows;
use crate::engine::moves::Compiled;
use crate::engine::search::{Key, Mark, Space};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use winproof_verify::{Result, Winner};

/// The number of a won position where the game is over, which needs no reply.
pub const OVER: u32 = u32::MAX;

/// Which of the winning replies a graph holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replies {
    /// Every one, solving more positions to find them.
    All,
    /// Those that the search has already found, and that surely bring the end nearer.
    Known,
}

pub struct Graph {
    pub choices: Choices,
    /// The lost positions, by number.
    pub lost: Vec<Key>,
    /// The number of each position among the lost ones or among the won ones.
    pub numbers: FxHashMap<Key, u32>,
    replies: Replies,
    scratch: (Vec<Key>, Vec<u32>),
}

impl Graph {
    /// Builds the graph from solved positions that are won or lost.
    pub fn new(
        space: &mut impl Space,
        rules: &mut Compiled,
        roots: &[Key],
        replies: Replies,
    ) -> Result<Graph> {
        let choices = Choices {
            options: Rows::default(),
            replies: Rows::default(),
            roots: Vec::new(),
        };
        let mut graph = Graph {
            choices,
            lost: Vec::new(),
            numbers: FxHashMap::default(),
            replies,
            scratch: Default::default(),
        };
        for &root in roots {
            let number = if space.mark(root) == Mark::Lost {
                // A lost root is the only reply from an imaginary won position.
                let reply = graph.number_lost(root);
                graph.add_won([reply])
            } else {
                graph.number_won(space, rules, root)?
            };
            graph
                .choices
                .roots
                .extend(Some(number).filter(|number| *number != OVER));
            rules.meter().hold(space.bytes() + graph.bytes())?;
        }
        let mut options = Vec::new();
        let mut row = Vec::new();
        while let Some(&key) = graph.lost.get(graph.choices.options.len()) {
            space.expand(rules, key, &mut options)?;
            for option in options.drain(..) {
                row.push(graph.number_won(space, rules, option)?);
            }
            row.sort_unstable();
            row.dedup();
            graph
                .choices
                .options
                .push(row.drain(..).filter(|number| *number != OVER));
            rules.meter().hold(space.bytes() + graph.bytes())?;
        }
        Ok(graph)
    }

    /// Counts what choosing the replies will need too.
    pub fn bytes(&self) -> usize {
        64 * self.numbers.len()
            + 16 * (self.choices.options.item_count() + self.choices.replies.item_count())
    }

    fn number_lost(&mut self, key: Key) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.lost.push(key);
            self.lost.len() as u32 - 1
        })
    }

    fn add_won(&mut self, replies: impl IntoIterator<Item = u32>) -> u32 {
        self.choices.replies.push(replies);
        self.choices.replies.len() as u32 - 1
    }

    fn number_won(
        &mut self,
        space: &mut impl Space,
        rules: &mut Compiled,
        key: Key,
    ) -> Result<u32> {
        if let Some(number) = self.numbers.get(&key) {
            return Ok(*number);
        }
        let (mut options, mut row) = std::mem::take(&mut self.scratch);
        let is_over = space.expand(rules, key, &mut options)?.is_some();
        for option in options.drain(..) {
            let wins = match self.replies {
                Replies::All => space.solve(rules, option)? == Winner::Second,
                Replies::Known => {
                    space.mark(option) == Mark::Lost && space.is_progress(key, option)
                }
            };
            if wins {
                let reply = self.number_lost(option);
                rules.meter().spend(row.len() / 8)?;
                if !row.contains(&reply) {
                    row.push(reply);
                }
            }
        }
        let number = if is_over {
            OVER
        } else {
            self.add_won(row.drain(..))
        };
        self.numbers.insert(key, number);
        self.scratch = (options, row);
        Ok(number)
    }

    pub fn has_cycle(&self) -> bool {
        let Choices {
            options, replies, ..
        } = &self.choices;
        let first_won = options.len() as u32;
        let moves = (0..options.len()).flat_map(|l| {
            options
                .row(l)
                .iter()
                .map(move |w| (l as u32, first_won + w))
        });
        let answers = (0..replies.len()).flat_map(|w| {
            replies
                .row(w)
                .iter()
                .map(move |l| (first_won + w as u32, *l))
        });
        toposort(&DiGraph::<(), ()>::from_edges(moves.chain(answers)), None).is_err()
    }
}
