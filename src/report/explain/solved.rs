//! A verified certificate, and the questions that every account of it asks.

use crate::engine::closed_form::written::Written;
use crate::engine::invariant::{Kept, named_positions};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use std::collections::{HashMap, HashSet};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Certificate, Evidence, Limits, Node, Result, Verified, Winner};

/// The work of listing the moves of a position that a browser can still do at once.
const FEW_MOVES_STEPS: u64 = 2_000_000;

/// The cells or the total of a good example, and the most cells of any.
const HANDY_SIZE: i64 = 9;
const LONGEST_NAMED: usize = 100;

pub struct Solved<'a> {
    pub certificate: &'a Certificate,
    pub verified: &'a Verified,
    pub game: &'a Game,
    pub rules: Rules<'a>,
    /// Every position that a strategy lists as losing.
    pub listed: HashSet<Position>,
    /// For each of those, a rank that all of its replies exceed.
    pub ranks: HashMap<Position, usize>,
    /// Every position that is listed as drawn, in the certificate's order.
    pub drawn: Vec<Position>,
    /// Those, and every position that a defence lists: the player to move cannot win there.
    pub held: HashSet<Position>,
}

impl<'a> Solved<'a> {
    pub fn new(
        certificate: &'a Certificate,
        verified: &'a Verified,
        rules: Rules<'a>,
    ) -> Result<Solved<'a>> {
        let mut solved = Solved {
            certificate,
            verified,
            game: &verified.game,
            rules,
            listed: HashSet::new(),
            ranks: HashMap::new(),
            drawn: Vec::new(),
            held: HashSet::new(),
        };
        let in_order = solved.strategies().flat_map(in_order_of_play);
        for (rank, text) in in_order.enumerate() {
            solved.ranks.insert(solved.rules.read_position(text)?, rank);
        }
        solved.listed = solved.ranks.keys().cloned().collect();
        for evidence in &certificate.evidence {
            if let Evidence::Draws { positions } = evidence {
                for text in positions {
                    solved.drawn.push(solved.rules.read_position(text)?);
                }
            }
            if let Evidence::Defence { nodes } = evidence {
                for (text, _) in nodes {
                    solved.held.insert(solved.rules.read_position(text)?);
                }
            }
        }
        solved.held.extend(solved.drawn.iter().cloned());
        Ok(solved)
    }

    pub fn limits(&self) -> &Limits {
        &self.rules.budget.limits
    }

    pub fn strategies(&self) -> impl Iterator<Item = &'a [Node]> + use<'a> {
        self.certificate
            .evidence
            .iter()
            .filter_map(|piece| match piece {
                Evidence::Strategy { nodes } => Some(&nodes[..]),
                _ => None,
            })
    }

    /// The first automaton in the evidence, and whether it gives nim-values instead of losing positions.
    pub fn automaton(&self) -> Option<(Written<'a>, bool)> {
        let automaton = self.certificate.evidence.iter().find_map(Written::of)?;
        let gives_values = automaton.measure.is_none();
        Some((automaton, gives_values))
    }

    /// Whether one player or the other wins every position that the certificate says anything of.
    pub fn has_no_draws(&self) -> bool {
        self.certificate.evidence.iter().all(|piece| {
            matches!(
                piece,
                Evidence::Strategy { .. }
                    | Evidence::NimTable { .. }
                    | Evidence::NimList { .. }
                    | Evidence::Quotient { .. }
                    | Evidence::FewHeaps { .. }
                    | Evidence::LosingSet { .. }
                    | Evidence::NimValues { .. }
                    | Evidence::LosingSetIn { .. }
                    | Evidence::NimValuesIn { .. }
            )
        })
    }

    /// Runs a small question, with steps of its own.
    pub fn briefly<T>(&self, question: impl FnOnce(&Rules) -> Result<T>) -> Option<T> {
        let mut limits = Limits::DEFAULT;
        limits.steps = FEW_MOVES_STEPS;
        question(&Rules::new(self.game, &Budget::new(limits))).ok()
    }

    /// Who wins a position, if the evidence says.
    pub fn winner(&self, position: &[i64]) -> Option<Winner> {
        self.briefly(|rules| self.verified.facts.winner(rules, position))?
    }

    pub fn nim(&self, size: i64) -> Option<i64> {
        self.briefly(|rules| self.verified.facts.nim(rules, size))?
    }

    /// Whether the evidence names these sizes as a losing position. No moves are generated, so this is quick.
    pub fn is_losing(&self, sizes: &[i64]) -> bool {
        let mut position = sizes.to_vec();
        if self.briefly(|rules| rules.normalise(&mut position)) != Some(true) {
            return false;
        }
        if self.listed.contains(&position) {
            return true;
        }
        let add = |sum, size: &i64| Some(sum ^ self.nim(*size)?);
        if self.game.is_sum()
            && let Some(sum) = position.iter().try_fold(0, add)
        {
            return sum == 0;
        }
        let is_list = |piece: &Evidence| {
            matches!(
                piece,
                Evidence::Strategy { .. } | Evidence::Defence { .. } | Evidence::Draws { .. }
            )
        };
        !self.certificate.evidence.iter().all(is_list)
            && self.winner(&position) == Some(Winner::Second)
    }

    /// The options of a position, unless there are too many to show. A start may have billions.
    pub fn options(&self, position: &[i64]) -> Option<Vec<Position>> {
        self.briefly(|rules| Ok(rules.options(position)?.0))
    }

    /// Who has won, if the game is over.
    pub fn finished(&self, position: &[i64]) -> Option<Winner> {
        self.briefly(|rules| rules.play(position, |_| Ok(())))?
    }

    /// An option that the evidence names as losing, if possible the one that a strategy is furthest on with.
    pub fn winning_move(&self, position: &[i64]) -> Option<Position> {
        let options = self.options(position)?;
        let ranked = options
            .iter()
            .filter_map(|to| Some((self.ranks.get(to)?, to)));
        let listed = ranked.max().map(|(_, to)| to);
        listed
            .or_else(|| options.iter().find(|option| self.is_losing(option)))
            .cloned()
    }

    /// The options from which the evidence says that the opponent cannot win.
    pub fn drawing_moves(&self, position: &[i64]) -> Option<Vec<Position>> {
        let mut options = self.options(position)?;
        let is_over = |option: &Position| self.finished(option) == Some(Winner::Draw);
        let invariants = Kept::among(&self.certificate.evidence);
        let is_kept = |option: &Position| {
            invariants
                .iter()
                .any(|kept| kept.holds(&self.rules, option))
        };
        options.retain(|option| {
            self.held.contains(option)
                || is_kept(option)
                || self.listed.contains(option)
                || is_over(option)
        });
        Some(options)
    }

    /// A losing position that is small enough to follow, and large enough to be worth playing.
    pub fn example(&self) -> Option<Position> {
        self.example_below(21)
    }

    pub fn example_below(&self, bound: usize) -> Option<Position> {
        let count = self
            .game
            .layout
            .width()
            .unwrap_or(3 + self.game.layout.extras());
        let side = (2..=bound).rev().find(|side| {
            side.checked_pow(count.min(64) as u32)
                .is_some_and(|all| all <= 10_000)
        })?;
        let sizes = |code: usize| {
            (0..count)
                .map(|i| (code / side.pow(i as u32) % side) as i64)
                .collect::<Position>()
        };
        let automaton = self.automaton().filter(|(_, gives_values)| !gives_values);
        let variety = |sizes: &Position| {
            let states = automaton
                .as_ref()
                .map(|(automaton, _)| HashSet::<&u32>::from_iter(&automaton.run(sizes)[1..]).len());
            let different: HashSet<&i64> = sizes.iter().filter(|size| **size > 0).collect();
            (different.len(), states, sizes.iter().sum::<i64>())
        };
        let mut best = (0..side.pow(count as u32))
            .map(sizes)
            .filter(|sizes| self.is_losing(sizes))
            .max_by_key(variety)?;
        self.briefly(|rules| rules.normalise(&mut best))?
            .then_some(best)
    }

    /// Where the evidence is an invariant, the positions that the claims name, with one of a handy size first.
    pub fn named_starts(&self) -> Vec<Position> {
        if Kept::among(&self.certificate.evidence).is_empty() {
            return Vec::new();
        }
        let layout = &self.game.layout;
        let size = |position: &Position| match layout.width() {
            Some(_) => position
                .iter()
                .fold(0_i64, |sum, size| sum.saturating_add(*size)),
            None => layout.collection(position).len() as i64,
        };
        let mut starts = self.briefly(named_positions).unwrap_or_default();
        starts.extend(self.verified.starts.iter().map(|(start, _)| start.clone()));
        starts.retain(|start| start.len() <= LONGEST_NAMED);
        starts.retain(|start| {
            self.options(start)
                .is_some_and(|options| !options.is_empty())
        });
        let handiest = (0..starts.len()).min_by_key(|i| size(&starts[*i]).abs_diff(HANDY_SIZE));
        if let Some(handiest) = handiest {
            starts[..=handiest].rotate_right(1);
        }
        starts
    }

    /// The start to show first: of the many that one total stands for, one with a few heaps of like size.
    pub fn opening_start(&self) -> Option<&'a Position> {
        let mut starts = self.verified.starts.iter().map(|(position, _)| position);
        if self.game.starts.len() == 1 {
            starts.max_by_key(|position| (position.len().min(3), position.iter().min()))
        } else {
            starts.next()
        }
    }
}

/// The positions of a verified strategy, each before all of its replies.
fn in_order_of_play(nodes: &[Node]) -> Vec<&str> {
    let mut graph = DiGraph::<&str, ()>::new();
    for (text, _) in nodes {
        graph.add_node(text);
    }
    for (from, (_, replies)) in (0u32..).zip(nodes) {
        graph.extend_with_edges(replies.iter().flatten().map(|to| (from, *to)));
    }
    let order = toposort(&graph, None).unwrap_or_default();
    order.into_iter().map(|node| graph[node]).collect()
}
