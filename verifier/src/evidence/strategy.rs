//! `strategy` and `defence`: positions that the player to move loses, or cannot win, with a reply to every move.

use crate::certificate::Node;
use crate::cost::{self, footprint};
use crate::error::{Result, check, rejected};
use crate::hash::{Map, Set};
use crate::meaning::{Position, Rules, Search};
use crate::winner::{Known, Winner};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;

/// What is said of the player to move at each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Loses,
    CannotWin,
}

impl Promise {
    /// What is known of a node.
    pub fn at_node(self) -> Known {
        Known {
            not_winning: true,
            not_losing: false,
            not_drawn: self == Promise::Loses,
        }
    }

    /// What is known of a position that has a node among its options.
    pub fn before_node(self) -> Known {
        Known {
            not_winning: false,
            not_losing: true,
            not_drawn: self == Promise::Loses,
        }
    }
}

pub struct Strategy {
    promise: Promise,
    nodes: Set<Position>,
    /// Some options whose reply was costly to find, each with that reply. Many nodes may share one.
    answered: Map<Position, u32>,
}

pub fn check(rules: &Rules, nodes: &[Node], promise: Promise) -> Result<Strategy> {
    let positions = nodes
        .iter()
        .map(|(text, _)| rules.read_position(text))
        .collect::<Result<Vec<_>>>()?;
    distinct(nodes, &positions)?;
    let mut strategy = Strategy {
        promise,
        nodes: Set::default(),
        answered: Map::default(),
    };
    for ((text, replies), position) in nodes.iter().zip(&positions) {
        rules
            .budget
            .keep(text.len() + cost::REPLY_BYTES * replies.len())?;
        let (options, winner) = rules.options(position)?;
        finished(text, winner, promise)?;
        check!(
            "replies",
            options.len() == replies.len(),
            "{text} has {} options but {} replies",
            options.len(),
            replies.len()
        );
        for (option, reply) in options.iter().zip(replies) {
            if let Some(fault) = strategy.fault_in_reply(rules, &positions, option, *reply)? {
                return rejected(
                    "reply",
                    format!(
                        "after the move from {text} to {}, {fault}",
                        rules.spell(option)
                    ),
                );
            }
        }
    }
    // Play that never ends is a draw, which is as good as a defence needs.
    if promise == Promise::Loses {
        cycle(nodes)?;
    }
    strategy.nodes.extend(positions);
    Ok(strategy)
}

fn distinct(nodes: &[Node], positions: &[Position]) -> Result<()> {
    let mut seen = Set::default();
    seen.reserve(nodes.len());
    for ((text, _), position) in nodes.iter().zip(positions) {
        check!("distinct", seen.insert(position), "{text} appears twice");
    }
    Ok(())
}

fn finished(text: &str, winner: Option<Winner>, promise: Promise) -> Result<()> {
    let Some(winner) = winner else { return Ok(()) };
    let result = if winner == Winner::Draw {
        "drawn"
    } else {
        "won"
    };
    let is_kept = promise.at_node().allows(winner);
    check!(
        "finished",
        is_kept,
        "{text} is a finished game that the player to move has {result}"
    );
    Ok(())
}

/// Every reply names a node, as `fault_in_reply` has seen to.
fn cycle(nodes: &[Node]) -> Result<()> {
    let mut graph = DiGraph::<&str, ()>::new();
    for (text, _) in nodes {
        graph.add_node(text);
    }
    for (node, (_, replies)) in graph.node_indices().zip(nodes) {
        for reply in replies.iter().flatten() {
            graph.add_edge(node, (*reply).into(), ());
        }
    }
    match toposort(&graph, None) {
        Ok(_) => Ok(()),
        Err(cycle) => rejected(
            "cycle",
            format!("play from {} need not end", graph[cycle.node_id()]),
        ),
    }
}

impl Strategy {
    fn fault_in_reply(
        &mut self,
        rules: &Rules,
        nodes: &[Position],
        option: &Position,
        reply: Option<u32>,
    ) -> Result<Option<String>> {
        let Some(reply) = reply else {
            return self.fault_in_null(rules, option);
        };
        let Some(target) = nodes.get(reply as usize) else {
            return Ok(Some(format!("there is no node {reply}")));
        };
        if self.answered.get(option) == Some(&reply) {
            return Ok(None);
        }
        let mut tried = 0;
        let search = rules.search(option, |next| {
            tried += 1;
            Ok(next == target)
        })?;
        if search != Search::Found {
            return Ok(Some(format!("no move leads to {}", rules.spell(target))));
        }
        if tried > cost::COSTLY_REPLY + option.len() {
            rules.budget.keep(footprint(option))?;
            self.answered.insert(option.clone(), reply);
        }
        Ok(None)
    }

    /// A reply is `null` where the game is over, and has ended well enough for the player who would reply.
    fn fault_in_null(&self, rules: &Rules, option: &[i64]) -> Result<Option<String>> {
        if let Search::Finished(winner) = rules.search(option, |_| Ok(true))?
            && self.promise.before_node().allows(winner)
        {
            return Ok(None);
        }
        let result = if self.promise == Promise::Loses {
            "won"
        } else {
            "won or drawn"
        };
        Ok(Some(format!(
            "the reply is null, but the player to move has not {result}"
        )))
    }

    pub fn known(&self, position: &[i64]) -> Known {
        let mut known = Known::default();
        if self.nodes.contains(position) {
            known = self.promise.at_node();
        }
        if self.answered.contains_key(position) {
            known = known.and(self.promise.before_node());
        }
        known
    }

    /// What follows from an option that is a node, or from the game being over as a `null` reply may say.
    pub fn known_by_one_move(&self, rules: &Rules, position: &[i64]) -> Result<Known> {
        let search = rules.search(position, |option| {
            rules.budget.spend(cost::OPTION_LOOKUP)?;
            Ok(self.nodes.contains(option))
        })?;
        let promised = self.promise.before_node();
        Ok(match search {
            Search::Found => promised,
            Search::Finished(winner) if promised.allows(winner) => Known::exactly(winner),
            Search::Finished(_) | Search::NotFound => Known::default(),
        })
    }
}
