//! Turns what a search knows into `strategy` and `draws` evidence.

mod choice;
mod graph;
mod rows;
mod searcher;

pub use searcher::open_search;

use crate::engine::moves::Compiled;
use crate::engine::search::{Job, Key, Mark, Space};
use crate::engine::task::Polish;
use graph::{Graph, OVER, Replies};
use rustc_hash::{FxHashMap, FxHashSet};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Evidence, Node, Result, Winner};

/// The steps that may go into finding more replies to choose from.
const EXPLORATION: u64 = 40_000_000;

struct Extraction<'a> {
    game: &'a Game,
    positions: &'a [Position],
    polish: Polish,
}

impl Job for Extraction<'_> {
    type Output = Vec<Evidence>;

    fn run(self, space: &mut impl Space, rules: &mut Compiled) -> Result<Vec<Evidence>> {
        let roots = self
            .positions
            .iter()
            .map(|position| space.key(position))
            .collect();
        let (drawn, decided) = close_draws(space, rules, roots)?;
        let mut evidence = Vec::new();
        if !decided.is_empty() {
            let graph = self.graph(space, rules, &decided)?;
            evidence.push(Evidence::Strategy {
                nodes: self.nodes(space, rules, &graph)?,
            });
        }
        if !drawn.is_empty() {
            let mut drawn: Vec<Position> =
                drawn.into_iter().map(|key| space.position(key)).collect();
            drawn.sort_unstable();
            evidence.push(Evidence::Draws {
                positions: drawn.iter().map(|at| self.game.spell(at)).collect(),
            });
        }
        Ok(evidence)
    }
}

/// Sorts positions into the drawn and the others, adding every option of each drawn one.
fn close_draws(
    space: &mut impl Space,
    rules: &mut Compiled,
    mut pending: Vec<Key>,
) -> Result<(Vec<Key>, Vec<Key>)> {
    let mut drawn = Vec::new();
    let mut decided = Vec::new();
    let mut seen = FxHashSet::default();
    pending.reverse();
    while let Some(key) = pending.pop() {
        if !seen.insert(key) {
            continue;
        }
        if space.solve(rules, key)? == Winner::Draw {
            drawn.push(key);
            space.expand(rules, key, &mut pending)?;
        } else {
            decided.push(key);
        }
    }
    Ok((drawn, decided))
}

impl Extraction<'_> {
    /// All the winning replies if they are cheap to find and cannot make play go round, and otherwise the known ones.
    fn graph<S: Space>(&self, space: &mut S, rules: &mut Compiled, roots: &[Key]) -> Result<Graph> {
        if space.is_worth_exploring() {
            let allowance = if self.polish == Polish::Smallest {
                rules.meter().left() / 2
            } else {
                EXPLORATION
            };
            let ceiling = rules.meter().allow(allowance);
            let graph = Graph::new(space, rules, roots, Replies::All);
            rules.meter().restore(ceiling);
            if let Some(graph) = graph
                .ok()
                .filter(|graph| S::IS_ACYCLIC || !graph.has_cycle())
            {
                return Ok(graph);
            }
        }
        Graph::new(space, rules, roots, Replies::Known)
    }

    /// Chooses the replies, and lists the positions that they lead to, nearest the starts first.
    fn nodes(
        &self,
        space: &mut impl Space,
        rules: &mut Compiled,
        graph: &Graph,
    ) -> Result<Vec<Node>> {
        let keys: Vec<u32> = graph
            .lost
            .iter()
            .map(|key| self.additive_hash(&space.position(*key)))
            .collect();
        let chosen = choice::choose(&graph.choices, &keys, self.polish);
        let mut listed = Vec::new();
        let mut indices = FxHashMap::default();
        let mut index_of = |won: u32, listed: &mut Vec<Key>| {
            *indices.entry(chosen[won as usize]).or_insert_with(|| {
                listed.push(graph.lost[chosen[won as usize] as usize]);
                listed.len() as u32 - 1
            })
        };
        for root in &graph.choices.roots {
            index_of(*root, &mut listed);
        }
        let mut nodes = Vec::new();
        let mut options = Vec::new();
        let mut bytes = space.bytes() + graph.bytes();
        while let Some(&key) = listed.get(nodes.len()) {
            debug_assert_eq!(space.mark(key), Mark::Lost);
            space.expand(rules, key, &mut options)?;
            let mut sorted: Vec<(Position, u32)> = options
                .drain(..)
                .map(|key| (space.position(key), graph.numbers[&key]))
                .collect();
            sorted.sort_unstable();
            sorted.dedup();
            let spelt = self.game.spell(&space.position(key));
            bytes += 100 + spelt.len() + 8 * sorted.len();
            rules.meter().hold(bytes)?;
            let replies = sorted
                .into_iter()
                .map(|(_, won)| (won != OVER).then(|| index_of(won, &mut listed)));
            nodes.push((spelt, replies.collect()));
        }
        Ok(nodes)
    }

    /// A hash under which the difference between two positions depends only on what changed.
    fn additive_hash(&self, position: &[i64]) -> u32 {
        let mix = |number: u64| {
            let spread = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            ((spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
        };
        let part = |(i, size): (u64, &i64)| {
            if self.game.layout.has_heaps() {
                mix(*size as u64)
            } else {
                mix(i).wrapping_mul(*size as u32)
            }
        };
        (0..).zip(position).map(part).fold(0, u32::wrapping_add)
    }
}
