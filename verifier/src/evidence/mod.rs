//! One file for each kind of evidence. Each adds what it has checked to the [`Facts`], or refuses the certificate.

mod draws;
#[cfg(feature = "automata")]
mod losing_set;
mod nim_table;
#[cfg(feature = "automata")]
mod nim_values;
mod octal;
mod strategy;

use crate::certificate::Evidence;
use crate::error::{Result, check, joined, malformed, rejected};
use crate::meaning::{Position, Rules, footprint, parse_sizes};
use crate::syntax::{Question, Winner};
use nim_table::NimTable;
use std::collections::HashMap;

/// Everything that the evidence of a certificate establishes.
#[derive(Default)]
pub struct Facts {
    /// From strategies and draws.
    winners: HashMap<Position, Winner>,
    has_strategy: bool,
    /// The table that reaches furthest.
    pub(crate) table: Option<NimTable>,
    /// The losing positions or, in a sum game, each heap with its nim-value.
    #[cfg(feature = "automata")]
    pub(crate) automaton: Option<crate::automata::AllSizes>,
}

impl Facts {
    /// Checks every piece of evidence, whether or not the statement needs it.
    pub fn check(rules: &Rules, evidence: &[Evidence]) -> Result<Facts> {
        let (mut facts, mut draws) = (Facts::default(), Vec::new());
        for piece in evidence {
            match piece {
                Evidence::Strategy { nodes } => strategy::check(rules, nodes, &mut facts)?,
                Evidence::Draws { positions } => draws.push(positions),
                Evidence::NimTable {
                    values,
                    period,
                    mask,
                } => nim_table::check(rules, values, *period, *mask, &mut facts)?,
                #[cfg(feature = "automata")]
                Evidence::LosingSet { automaton, measure } => {
                    losing_set::check(rules, automaton, measure, &mut facts)?
                }
                #[cfg(feature = "automata")]
                Evidence::NimValues { automaton } => {
                    nim_values::check(rules, automaton, &mut facts)?
                }
                #[cfg(not(feature = "automata"))]
                _ => crate::undecided(
                    None,
                    "this verifier was built without its `automata` feature",
                )?,
            }
        }
        // Draws rest on the wins that the other evidence proves, so they come last.
        draws
            .into_iter()
            .try_for_each(|positions| draws::check(rules, positions, &mut facts))?;
        Ok(facts)
    }

    pub fn settles_every_position(&self) -> bool {
        #[cfg(feature = "automata")]
        if self.automaton.is_some() {
            return true;
        }
        self.table
            .as_ref()
            .is_some_and(|table| table.period.is_some())
    }

    /// Who wins a position, if the evidence says.
    pub fn winner(&self, rules: &Rules, position: &[i64]) -> Result<Option<Winner>> {
        let by_loss = |is_lost| {
            Ok(Some(if is_lost {
                Winner::Second
            } else {
                Winner::First
            }))
        };
        rules.budget.spend(10 + position.len())?;
        if let Some(winner) = self.winners.get(position) {
            return Ok(Some(*winner));
        }
        #[cfg(feature = "automata")]
        if let (Some(losing), Some(arity)) = (&self.automaton, rules.game.shape.arity()) {
            return rules
                .budget
                .spend(32 * arity)
                .and(by_loss(losing.set.accepts(losing.digits, position)));
        }
        if self.table.is_some() || self.settles_every_position() {
            // Sprague and Grundy: the player to move loses a sum exactly when the xor of its nim-values is 0.
            let values: Option<Vec<i64>> = position
                .iter()
                .map(|size| self.nim(rules, *size))
                .collect::<Result<_>>()?;
            if let Some(values) = values {
                return by_loss(values.iter().fold(0, |sum, value| sum ^ value) == 0);
            }
        }
        if self.has_strategy {
            strategy::winner_by_one_move(rules, position, self)
        } else {
            Ok(None)
        }
    }

    /// The nim-value of a heap in a sum game, if the evidence says.
    pub fn nim(&self, rules: &Rules, size: i64) -> Result<Option<i64>> {
        rules.budget.spend(4)?;
        let listed = if size < 1 {
            Some(0)
        } else {
            self.table
                .as_ref()
                .and_then(|table| table.value(size.into()))
        };
        #[cfg(feature = "automata")]
        if let (None, Some(values), None) = (listed, &self.automaton, rules.game.shape.arity()) {
            return nim_values::value(rules, values, size).map(Some);
        }
        Ok(listed)
    }

    fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        #[cfg(feature = "automata")]
        if let Some(values) = &self.automaton {
            return nim_values::periodic(rules, values, period, from).map(Some);
        }
        self.table
            .as_ref()
            .map_or(Ok(None), |table| table.periodic(rules, period, from))
    }

    /// Answers a question that a claim asks about particular numbers.
    pub fn answer(&self, rules: &Rules, question: Question, arguments: &[i64]) -> Result<i64> {
        let mut sizes = arguments.to_vec();
        let known = match (question, arguments) {
            (Question::Nim, &[size]) => self.nim(rules, size)?,
            (Question::Periodic, &[period, _]) if period < 1 => Some(0),
            (Question::Periodic, &[period, from]) => {
                self.periodic(rules, period, from)?.map(i64::from)
            }
            _ if !rules.normalise(&mut sizes)? => Some(0),
            (Question::Losing, _) => self
                .winner(rules, &sizes)?
                .map(|winner| i64::from(winner == Winner::Second)),
            _ => self
                .winner(rules, &sizes)?
                .map(|winner| i64::from(winner == Winner::First)),
        };
        let asked = || format!("{}({})", question.text(), joined(arguments, i64::to_string));
        known.map_or_else(
            || {
                rejected(
                    "coverage",
                    format!("the evidence does not settle {}", asked()),
                )
            },
            Ok,
        )
    }
}

impl Rules<'_> {
    /// Reads a position that the evidence names.
    pub fn read_position(&self, text: &str) -> Result<Position> {
        let mut sizes = match parse_sizes(text, self.game.shape.is_ordered(), &self.budget.limits) {
            Err(error) if error.status() == 2 => {
                return malformed(None, format!("position `{text}`: {error}"));
            }
            sizes => sizes?,
        };
        self.budget.keep(2 * footprint(&sizes))?;
        check!(
            "position",
            self.normalise(&mut sizes)?,
            "{text} is not a position"
        );
        Ok(sizes)
    }
}
