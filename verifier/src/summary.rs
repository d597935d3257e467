//! The kind and size of each piece of evidence, which are printed and prove nothing.

use crate::certificate::{Automaton, Evidence, Node};

use serde::Serialize;
use std::fmt;

/// The kind and size of one piece of evidence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<usize>,
}

impl Summary {
    fn of_list(kind: &'static str, positions: usize) -> Summary {
        Summary {
            kind,
            positions: Some(positions),
            ..Summary::default()
        }
    }

    fn of_nodes(kind: &'static str, nodes: &[Node]) -> Summary {
        let replies = nodes.iter().map(|(_, replies)| replies.len()).sum();
        Summary {
            replies: Some(replies),
            ..Summary::of_list(kind, nodes.len())
        }
    }

    fn of_automaton(kind: &'static str, automaton: &Automaton) -> Summary {
        Summary::of_states(kind, automaton.transitions.len())
    }

    fn of_states(kind: &'static str, states: usize) -> Summary {
        Summary {
            kind,
            states: Some(states),
            ..Summary::default()
        }
    }
}

impl Evidence {
    pub fn summary(&self) -> Summary {
        match self {
            Evidence::Strategy { nodes } => Summary::of_nodes("strategy", nodes),
            Evidence::Defence { nodes } => Summary::of_nodes("defence", nodes),
            Evidence::Draws { positions } => Summary::of_list("draws", positions.len()),
            Evidence::Quotient { table } => Summary {
                period: table.period,
                ..Summary::of_states("quotient", table.transitions.len())
            },
            Evidence::NimTable { values, period, .. } => Summary {
                period: *period,
                ..Summary::of_list("nim_table", values.len())
            },
            Evidence::NimList { list } => Summary::of_list("nim_list", list.len()),
            Evidence::FewHeaps { automaton, .. } => Summary::of_automaton("few_heaps", automaton),
            Evidence::LosingSet { automaton, .. } => Summary::of_automaton("losing_set", automaton),
            Evidence::LosingSetIn { automaton, .. } => {
                Summary::of_automaton("losing_set_in", automaton)
            }
            Evidence::NimValuesIn { automaton, .. } => {
                Summary::of_automaton("nim_values_in", automaton)
            }
            Evidence::NimValues { automaton } => Summary::of_automaton("nim_values", automaton),
            Evidence::Invariant { automaton, .. } => Summary::of_automaton("invariant", automaton),
            Evidence::RowInvariant { parts, .. } => {
                let states = parts.iter().map(|part| part.transitions.len());
                Summary::of_states("invariant", states.sum())
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sizes = [
            ("positions", self.positions),
            ("replies", self.replies),
            ("states", self.states),
            ("period", self.period),
        ];
        let known = sizes
            .into_iter()
            .filter_map(|(what, size)| Some(format!("{what}: {}", size?)));
        write!(f, "{} ({})", self.kind, Vec::from_iter(known).join(", "))
    }
}
