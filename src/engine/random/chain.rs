//! Random play as a Markov chain on the reachable positions, and the exact distribution of its length.

use super::moves::Turn;
use super::{Amounts, Lengths};
use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeRef, Reversed};
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Budget, Result, Winner};

/// Where positions repeat there is no longest game, so games are followed until this much probability is left.
const NEGLIGIBLE: f64 = 1e-16;

/// A node holds the winner of a finished game, and an edge the probability of a move.
pub struct Chain {
    graph: DiGraph<Option<Winner>, f64>,
    starts: Vec<(NodeIndex, f64)>,
}

/// Runs of equal sizes, as pairs of size and count: far shorter than a position with many heaps.
type Runs = Box<[(i64, usize)]>;

struct Explorer<'a> {
    budget: &'a Budget,
    graph: DiGraph<Option<Winner>, f64>,
    known: FxHashMap<Runs, NodeIndex>,
    pending: Vec<(NodeIndex, Runs)>,
    runs: Vec<(i64, usize)>,
}

impl Explorer<'_> {
    fn node(&mut self, position: &[i64]) -> Result<NodeIndex> {
        self.runs.clear();
        self.runs
            .extend(position.chunk_by(i64::eq).map(|run| (run[0], run.len())));
        self.budget.spend(60)?;
        if let Some(node) = self.known.get(&self.runs[..]) {
            return Ok(*node);
        }
        self.budget.keep(120 + size_of_val(&self.runs[..]))?;
        let node = self.graph.add_node(None);
        self.known.insert(self.runs[..].into(), node);
        self.pending.push((node, self.runs[..].into()));
        Ok(node)
    }

    fn expand(&mut self, node: NodeIndex, mut turn: Turn, amounts: Amounts) -> Result<()> {
        let outcomes = turn.outcomes(amounts)?;
        let moves = outcomes
            .iter()
            .map(|(result, probability)| Ok((self.node(result)?, *probability)));
        let mut moves = moves.collect::<Result<Vec<_>>>()?;
        if moves.is_empty() {
            self.graph[node] = Some(turn.winner()?);
        }
        moves.sort_by_key(|(next, _)| *next);
        for same in moves.chunk_by(|a, b| a.0 == b.0) {
            self.budget.keep(32)?;
            self.graph
                .add_edge(node, same[0].0, same.iter().map(|(_, weight)| weight).sum());
        }
        Ok(())
    }
}

impl Chain {
    pub fn explore(rules: Rules, starts: &[(Position, f64)], amounts: Amounts) -> Result<Chain> {
        let (graph, known, pending, runs) = Default::default();
        let mut explorer = Explorer {
            budget: rules.budget,
            graph,
            known,
            pending,
            runs,
        };
        let starts = starts
            .iter()
            .map(|(start, probability)| Ok((explorer.node(start)?, *probability)));
        let starts = starts.collect::<Result<_>>()?;
        while let Some((node, runs)) = explorer.pending.pop() {
            let position: Position = runs
                .iter()
                .flat_map(|&(size, count)| std::iter::repeat_n(size, count))
                .collect();
            explorer.expand(node, Turn::new(&rules, &position)?, amounts)?;
        }
        Ok(Chain {
            graph: explorer.graph,
            starts,
        })
    }

    pub fn has_an_end(&self) -> bool {
        self.graph.node_weights().any(Option::is_some)
    }

    /// For each position, whether some finished game can be reached from it.
    fn can_end(&self) -> Vec<bool> {
        let (backwards, mut can_end) =
            (Reversed(&self.graph), vec![false; self.graph.node_count()]);
        let mut search = Dfs::empty(backwards);
        search.stack.extend(
            self.graph
                .node_indices()
                .filter(|node| self.graph[*node].is_some()),
        );
        while let Some(node) = search.next(backwards) {
            can_end[node.index()] = true;
        }
        can_end
    }

    /// Pushes the probability of the starts forward, one move at a time.
    pub fn lengths(&self, budget: &Budget) -> Result<Lengths> {
        let (can_end, repeats) = (self.can_end(), toposort(&self.graph, None).is_err());
        let mut found = Lengths {
            repeats: Some(repeats),
            ..Lengths::default()
        };
        let (mut now, mut arriving) = (self.starts.clone(), vec![0.0; self.graph.node_count()]);
        for moves in 0.. {
            budget.keep(64)?;
            let mut reached = Vec::new();
            for &(node, probability) in &now {
                match self.graph[node] {
                    Some(winner) => found.record(moves, winner, probability),
                    None if !can_end[node.index()] => found.endless += probability,
                    None => {
                        for edge in self.graph.edges(node) {
                            budget.spend(1)?;
                            let (sum, share) = (
                                &mut arriving[edge.target().index()],
                                probability * edge.weight(),
                            );
                            if *sum == 0.0 && share > 0.0 {
                                reached.push(edge.target());
                            }
                            *sum += share;
                        }
                    }
                }
            }
            reached.sort_unstable();
            budget.spend(20 + 8 * reached.len())?;
            now = reached
                .into_iter()
                .map(|node| (node, std::mem::take(&mut arriving[node.index()])))
                .collect();
            if now.is_empty()
                || repeats && now.iter().map(|(_, left)| left).sum::<f64>() < NEGLIGIBLE
            {
                break;
            }
        }
        Ok(found.out_of(1.0, can_end.contains(&false)))
    }
}
