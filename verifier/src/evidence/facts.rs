//! Everything that the evidence of a certificate establishes, and the questions that it answers.

use super::heap_table::HeapTable;
use super::nim_table;
#[cfg(feature = "quotients")]
use super::quotient::{self, Quotient};
use super::strategy::{self, Promise, Strategy};
use super::{draws, nim_list};
#[cfg(feature = "automata")]
use super::{few_heaps, losing_set, nim_values};
#[cfg(feature = "invariants")]
use super::{invariant, row_invariant};
#[cfg(feature = "invariants")]
use crate::automata::Possible;
#[cfg(feature = "automata")]
use crate::automata::{AllSizes, Numbers};
use crate::certificate::Evidence;
use crate::cost;
use crate::error::{Result, rejected};
use crate::hash::Map;
use crate::meaning::{Position, Rules};
use crate::syntax::Question;
use crate::text::joined;
use crate::winner::{Known, Winner};

/// What one piece of evidence has proved.
enum Proved {
    /// From a `strategy` or a `defence`.
    Strategy(Strategy),
    /// The drawn positions, and their options that are winning.
    Draws(Map<Position, Winner>),
    NimTable(HeapTable),
    /// The winner of each position of a misère game whose heaps all have a class. It has no nim-values.
    #[cfg(feature = "quotients")]
    Quotient(Quotient),
    /// Some heaps of a sum game, each with its nim-value.
    NimList(Map<i64, u32>),
    /// Exactly the losing positions among those of no more heaps than it reads.
    #[cfg(feature = "automata")]
    FewHeaps(Numbers),
    /// Exactly the losing positions. All the others are winning.
    #[cfg(feature = "automata")]
    LosingSet(Numbers),
    /// Each heap of a sum game with its nim-value.
    #[cfg(feature = "automata")]
    NimValues(Numbers),
    #[cfg(feature = "invariants")]
    Invariant(Possible),
}

impl Proved {
    /// What it says of a position without making a move.
    fn known(&self, rules: &Rules, position: &[i64]) -> Result<Known> {
        let winner = match self {
            Proved::Strategy(strategy) => return Ok(strategy.known(position)),
            Proved::Draws(winners) => winners.get(position).copied(),
            #[cfg(feature = "quotients")]
            Proved::Quotient(quotient) => quotient.winner(position),
            Proved::NimTable(_) | Proved::NimList(_) => self.winner_of_sum(rules, position)?,
            #[cfg(feature = "automata")]
            Proved::FewHeaps(losing) => few_heaps::winner(rules, losing, position)?,
            #[cfg(feature = "automata")]
            Proved::LosingSet(losing) => Some(losing_set::winner(rules, losing, position)?),
            #[cfg(feature = "automata")]
            Proved::NimValues(_) => self.winner_of_sum(rules, position)?,
            #[cfg(feature = "invariants")]
            Proved::Invariant(possible) => return possible.known(rules, position),
        };
        Ok(winner.map(Known::exactly).unwrap_or_default())
    }

    /// Sprague and Grundy: the player to move loses a sum exactly when the xor of its nim-values is 0.
    fn winner_of_sum(&self, rules: &Rules, heaps: &[i64]) -> Result<Option<Winner>> {
        let mut sum = 0;
        for size in heaps {
            let Some(value) = self.nim(rules, *size)? else {
                return Ok(None);
            };
            sum ^= value;
        }
        Ok(Some(Winner::where_mover_loses(sum == 0)))
    }

    /// The nim-value of a heap of size 1 or more.
    fn nim(&self, rules: &Rules, size: i64) -> Result<Option<i64>> {
        rules.budget.spend(cost::NIM_VALUE)?;
        match self {
            Proved::Strategy(_) | Proved::Draws(_) => Ok(None),
            Proved::NimTable(table) => Ok(table.value(size.into()).map(i64::from)),
            #[cfg(feature = "quotients")]
            Proved::Quotient(_) => Ok(None),
            Proved::NimList(values) => Ok(values.get(&size).map(|value| i64::from(*value))),
            #[cfg(feature = "automata")]
            Proved::FewHeaps(_) | Proved::LosingSet(_) => Ok(None),
            #[cfg(feature = "invariants")]
            Proved::Invariant(_) => Ok(None),
            #[cfg(feature = "automata")]
            Proved::NimValues(values) => nim_values::value(rules, values, size).map(Some),
        }
    }

    /// Whether a period of 1 or more holds from a heap on.
    fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        rules.budget.spend(cost::NIM_VALUE)?;
        match self {
            Proved::Strategy(_) | Proved::Draws(_) | Proved::NimList(_) => Ok(None),
            Proved::NimTable(table) => table.periodic(rules, period, from),
            #[cfg(feature = "quotients")]
            Proved::Quotient(quotient) => quotient.periodic(rules, period, from),
            #[cfg(feature = "automata")]
            Proved::FewHeaps(_) | Proved::LosingSet(_) => Ok(None),
            #[cfg(feature = "invariants")]
            Proved::Invariant(_) => Ok(None),
            #[cfg(feature = "automata")]
            Proved::NimValues(values) => {
                nim_values::periodic(rules, values, period, from).map(Some)
            }
        }
    }

    fn settles_every_position(&self) -> bool {
        match self {
            Proved::Strategy(_) | Proved::Draws(_) | Proved::NimList(_) => false,
            #[cfg(feature = "automata")]
            Proved::FewHeaps(_) => false,
            #[cfg(feature = "invariants")]
            Proved::Invariant(_) => false,
            Proved::NimTable(table) => table.period.is_some(),
            #[cfg(feature = "quotients")]
            Proved::Quotient(quotient) => quotient.has_period(),
            #[cfg(feature = "automata")]
            Proved::LosingSet(_) | Proved::NimValues(_) => true,
        }
    }
}

#[derive(Default)]
pub struct Facts {
    proved: Vec<Proved>,
}

impl Facts {
    /// Checks every piece of evidence, whether or not the statement needs it.
    pub fn check(rules: &Rules, evidence: &[Evidence]) -> Result<Facts> {
        let mut facts = Facts::default();
        // Draws rest on the wins that the other evidence proves, so they come last.
        let mut pieces = Vec::from_iter(evidence);
        pieces.sort_by_key(|piece| matches!(piece, Evidence::Draws { .. }));
        for piece in pieces {
            let proved = facts.check_piece(rules, piece)?;
            facts.proved.push(proved);
        }
        Ok(facts)
    }

    fn check_piece(&self, rules: &Rules, piece: &Evidence) -> Result<Proved> {
        Ok(match piece {
            Evidence::Strategy { nodes } => {
                Proved::Strategy(strategy::check(rules, nodes, Promise::Loses)?)
            }
            Evidence::Defence { nodes } => {
                Proved::Strategy(strategy::check(rules, nodes, Promise::CannotWin)?)
            }
            Evidence::Draws { positions } => {
                Proved::Draws(draws::check(rules, positions, |option| {
                    self.winner(rules, option)
                })?)
            }
            Evidence::NimTable {
                values,
                period,
                mask,
            } => Proved::NimTable(nim_table::check(rules, values, *period, *mask)?),
            Evidence::NimList { list } => Proved::NimList(nim_list::check(rules, list)?),
            #[cfg(feature = "quotients")]
            Evidence::Quotient { table } => Proved::Quotient(quotient::check(rules, table)?),
            #[cfg(not(feature = "quotients"))]
            Evidence::Quotient { .. } => return crate::error::built_without("quotients"),
            #[cfg(feature = "automata")]
            Evidence::FewHeaps {
                heaps,
                automaton,
                measure,
            } => Proved::FewHeaps(few_heaps::check(rules, *heaps, automaton, measure)?),
            #[cfg(feature = "automata")]
            Evidence::LosingSet { automaton, measure } => Proved::LosingSet(losing_set::check(
                rules,
                Default::default(),
                automaton,
                measure,
            )?),
            #[cfg(feature = "automata")]
            Evidence::NimValues { automaton } => {
                Proved::NimValues(nim_values::check(rules, Default::default(), automaton)?)
            }
            #[cfg(feature = "numerations")]
            Evidence::LosingSetIn {
                numeration,
                automaton,
                measure,
            } => {
                let numeration = super::numerations::check(numeration, automaton)?;
                Proved::LosingSet(losing_set::check(rules, numeration, automaton, measure)?)
            }
            #[cfg(feature = "numerations")]
            Evidence::NimValuesIn {
                numeration,
                automaton,
            } => {
                let numeration = super::numerations::check(numeration, automaton)?;
                Proved::NimValues(nim_values::check(rules, numeration, automaton)?)
            }
            #[cfg(not(feature = "numerations"))]
            Evidence::LosingSetIn { .. } | Evidence::NimValuesIn { .. } => {
                return crate::error::built_without("numerations");
            }
            #[cfg(feature = "invariants")]
            Evidence::Invariant { automaton, measure } => {
                Proved::Invariant(invariant::check(rules, automaton, measure.as_deref())?)
            }
            #[cfg(feature = "invariants")]
            Evidence::RowInvariant { parts, measure } => {
                Proved::Invariant(row_invariant::check(rules, parts, measure.as_ref())?)
            }
            #[cfg(not(feature = "invariants"))]
            Evidence::Invariant { .. } | Evidence::RowInvariant { .. } => {
                return crate::error::built_without("invariants");
            }
            #[cfg(not(feature = "automata"))]
            Evidence::FewHeaps { .. } | Evidence::LosingSet { .. } | Evidence::NimValues { .. } => {
                return crate::error::built_without("automata");
            }
        })
    }

    pub fn settles_every_position(&self) -> bool {
        self.proved.iter().any(Proved::settles_every_position)
    }

    /// Which results of a position the evidence rules out.
    pub fn known(&self, rules: &Rules, position: &[i64]) -> Result<Known> {
        let mut known = Known::default();
        for proved in &self.proved {
            rules.budget.spend(cost::LOOKUP + position.len())?;
            known = known.and(proved.known(rules, position)?);
            if known.winner().is_some() {
                return Ok(known);
            }
        }
        for proved in &self.proved {
            if let (Proved::Strategy(strategy), None) = (proved, known.winner()) {
                known = known.and(strategy.known_by_one_move(rules, position)?);
            }
        }
        Ok(known)
    }

    /// Who wins a position, if the evidence says.
    pub fn winner(&self, rules: &Rules, position: &[i64]) -> Result<Option<Winner>> {
        Ok(self.known(rules, position)?.winner())
    }

    /// The nim-value of a heap in a sum game, if the evidence says.
    pub fn nim(&self, rules: &Rules, size: i64) -> Result<Option<i64>> {
        if size < 1 {
            return Ok(Some(0));
        }
        self.first_answer(|proved| proved.nim(rules, size))
    }

    fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        if period < 1 {
            return Ok(Some(false));
        }
        self.first_answer(|proved| proved.periodic(rules, period, from))
    }

    /// All that has been proved is true, so any piece that has an answer will do.
    fn first_answer<T>(&self, ask: impl Fn(&Proved) -> Result<Option<T>>) -> Result<Option<T>> {
        self.proved
            .iter()
            .find_map(|proved| ask(proved).transpose())
            .transpose()
    }

    /// Whether some sizes are a position with this winner, if the evidence says.
    fn is_won_by(&self, rules: &Rules, winner: Winner, sizes: &[i64]) -> Result<Option<bool>> {
        let mut position = sizes.to_vec();
        if !rules.normalise(&mut position)? {
            return Ok(Some(false));
        }
        Ok(self.known(rules, &position)?.is(winner))
    }

    /// Answers a question that a claim asks about particular numbers. What is left open is never taken as false.
    pub fn answer(&self, rules: &Rules, question: Question, arguments: &[i64]) -> Result<i64> {
        let is_won_by = |winner| self.is_won_by(rules, winner, arguments);
        let answer = match question {
            Question::Losing => is_won_by(Winner::Second)?.map(i64::from),
            Question::Winning => is_won_by(Winner::First)?.map(i64::from),
            Question::Drawn => is_won_by(Winner::Draw)?.map(i64::from),
            Question::Nim => self.nim(rules, arguments[0])?,
            Question::Periodic => self
                .periodic(rules, arguments[0], arguments[1])?
                .map(i64::from),
        };
        if let Some(answer) = answer {
            return Ok(answer);
        }
        let is_plain = rules.game.layout.has_totals() && rules.game.layout.mover.is_none();
        let asked = if is_plain {
            joined(arguments, i64::to_string)
        } else {
            rules.spell(arguments)
        };
        rejected(
            "coverage",
            format!("the evidence does not settle {}({asked})", question.text()),
        )
    }

    /// What the invariants leave possible, if there are any. Only those in the digit order of the first count.
    #[cfg(feature = "invariants")]
    pub fn possible(&self) -> Option<Possible> {
        let mut all: Option<Possible> = None;
        for proved in &self.proved {
            if let Proved::Invariant(more) = proved {
                match &mut all {
                    None => all = Some(more.clone()),
                    Some(all) if all.digits == more.digits => {
                        all.sets.extend_from_slice(&more.sets)
                    }
                    Some(_) => {}
                }
            }
        }
        all
    }

    /// Of the losing sets for few heaps, the one that reads the most.
    #[cfg(feature = "automata")]
    pub fn few_heaps(&self) -> Option<AllSizes> {
        let mut sets = Vec::new();
        for proved in &self.proved {
            if let Proved::FewHeaps(losing) = proved {
                sets.push(losing);
            }
        }
        let widest = sets
            .into_iter()
            .max_by_key(|losing| losing.set.tracks().len());
        widest.cloned().map(AllSizes::LosingSet)
    }

    /// An automaton of the evidence, or else one made from a table with a period.
    #[cfg(feature = "automata")]
    pub fn all_sizes(&self, rules: &Rules) -> Result<Option<AllSizes>> {
        let mut periodic_table = None;
        for proved in &self.proved {
            match proved {
                Proved::LosingSet(losing) => return Ok(Some(AllSizes::LosingSet(losing.clone()))),
                Proved::NimValues(values) => return Ok(Some(AllSizes::NimValues(values.clone()))),
                Proved::NimTable(table) if table.period.is_some() => periodic_table = Some(table),
                Proved::NimTable(_) | Proved::Strategy(_) | Proved::Draws(_) => {}
                Proved::NimList(_) | Proved::FewHeaps(_) => {}
                #[cfg(feature = "quotients")]
                Proved::Quotient(quotient) if quotient.has_period() => {
                    return Ok(Some(AllSizes::Quotient(quotient.as_automaton(rules)?)));
                }
                #[cfg(feature = "quotients")]
                Proved::Quotient(_) => {}
                #[cfg(feature = "invariants")]
                Proved::Invariant(_) => {}
            }
        }
        let values = periodic_table.map(|table| table.automaton(rules));
        Ok(values.transpose()?.map(AllSizes::NimValues))
    }
}
