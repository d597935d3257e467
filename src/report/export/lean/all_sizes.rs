//! Evidence other than strategies: what it knows, and the Lean theorems that check it.

use super::automaton::Automaton;
use super::board::Board;
use super::data::{index, table};
use super::evaluate::{Answer, Oracle, Stuck};
use super::expr::{Expr, Rules, list};
use super::library::Part;
use super::lookup;
use super::lower::{Hooks, Products};
use super::obligations;
use super::period::{HeapTable, each_heap};
use super::plan::Planner;
use super::quotient::Quotient;
use std::collections::BTreeMap;

pub enum AllSizes {
    LosingSet {
        automaton: Automaton,
        measure: Vec<Expr>,
    },
    NimValues(Automaton),
    /// Only as far as the theorems need it.
    Table(Vec<u64>),
    Periodic(HeapTable),
    Quotient(Quotient),
}

impl AllSizes {
    pub fn kind(&self) -> &'static str {
        match self {
            AllSizes::LosingSet { automaton, .. } if automaton.word.is_empty() => "losing_set",
            AllSizes::LosingSet { .. } => "losing_set_in",
            AllSizes::NimValues(automaton) if automaton.word.is_empty() => "nim_values",
            AllSizes::NimValues(_) => "nim_values_in",
            AllSizes::Table(_) | AllSizes::Periodic(_) => "nim_table",
            AllSizes::Quotient(_) => "quotient",
        }
    }

    pub fn part(&self) -> Part {
        match self {
            AllSizes::LosingSet { .. } => Part::LosingSet,
            AllSizes::NimValues(_) => Part::NimValues,
            AllSizes::Table(_) => Part::NimTable,
            AllSizes::Periodic(_) => Part::Periodic,
            AllSizes::Quotient(quotient) if quotient.classes.repeats() => Part::QuotientPeriod,
            AllSizes::Quotient(_) => Part::Quotient,
        }
    }

    /// Whether it says who wins at every position.
    pub fn is_complete(&self) -> bool {
        match self {
            AllSizes::LosingSet { .. } | AllSizes::NimValues(_) | AllSizes::Periodic(_) => true,
            AllSizes::Table(_) => false,
            AllSizes::Quotient(quotient) => quotient.classes.repeats(),
        }
    }

    pub fn has_nim_values(&self) -> bool {
        !matches!(self, AllSizes::LosingSet { .. } | AllSizes::Quotient(_))
    }
}

/// Answers questions from the evidence, and remembers the heaps asked for.
pub struct Knowledge<'a> {
    evidence: &'a AllSizes,
    board: Board<'a>,
    pub automaton: Option<Automaton>,
    pub asked: BTreeMap<u64, u64>,
}

impl<'a> Knowledge<'a> {
    pub fn new(evidence: &'a AllSizes, board: Board<'a>) -> Result<Self, &'static str> {
        let automaton = match evidence {
            AllSizes::LosingSet { automaton, .. } | AllSizes::NimValues(automaton) => {
                Some(automaton.clone())
            }
            AllSizes::Periodic(table) | AllSizes::Quotient(Quotient { classes: table, .. })
                if table.repeats() =>
            {
                Some(
                    table
                        .automaton()
                        .ok_or("its period is too long for an automaton")?,
                )
            }
            AllSizes::Table(_) | AllSizes::Periodic(_) | AllSizes::Quotient(_) => None,
        };
        Ok(Knowledge {
            evidence,
            board,
            automaton,
            asked: BTreeMap::new(),
        })
    }

    pub fn hooks(&self) -> Hooks<'a> {
        match self.evidence {
            AllSizes::LosingSet { .. } => Hooks::Losing(&self.board.rules.shape),
            AllSizes::NimValues(_) | AllSizes::Periodic(_) => Hooks::Nim,
            AllSizes::Quotient(quotient) if quotient.classes.repeats() => {
                Hooks::Quotient(Products {
                    next: &quotient.next,
                    is_losing: &quotient.is_losing,
                })
            }
            AllSizes::Table(_) | AllSizes::Quotient(_) => Hooks::Blind,
        }
    }

    /// Declares `all_sizes`, and gives its oracle with a proof that it is sound. Call it when all questions have been asked.
    pub fn declare(
        &mut self,
        planner: &mut Planner,
    ) -> Result<(String, (String, &'static str)), &'static str> {
        let rules: &Rules = self.board.rules;
        let lookup = (
            format!("(Rules.guessOracle given {})", index(self.asked.clone())),
            "all_sizes.guesses",
        );
        let (mut data, statement, proof, oracle) = match self.evidence {
            AllSizes::LosingSet { measure, .. } => {
                let plan = planner.prove(&obligations::lawful(
                    rules,
                    rules.shape.size().unwrap_or(0),
                    measure,
                ))?;
                let proof = format!("rules.losingSet given {} {plan} by_kernel", list(measure));
                let oracle = (
                    "(rules.losingHooks given).oracle".to_owned(),
                    "all_sizes.sound.oracle",
                );
                (
                    String::new(),
                    "rules.LosingSet given".to_owned(),
                    proof,
                    oracle,
                )
            }
            AllSizes::NimValues(_) => {
                let plans = [
                    planner.prove(&obligations::is_function())?,
                    planner.prove(&obligations::is_mex(rules))?,
                ];
                let proof = format!("rules.nimValues given {} by_kernel", plans.join(" "));
                (
                    String::new(),
                    "rules.NimValues given".to_owned(),
                    proof,
                    lookup,
                )
            }
            AllSizes::Table(values) => {
                let top = self
                    .asked
                    .last_key_value()
                    .map_or(0, |(heap, _)| *heap as usize);
                let pieces = each_heap(&mut self.board, top, |_, _| ())?;
                let data = declare_values(&values[..=top]);
                let statement = format!("rules.Values values.get ({top} : Nat)");
                let oracle = (
                    format!("(Rules.valueOracle values.get (leInt · ({top} : Nat)))"),
                    "all_sizes.sound",
                );
                (data, statement, format!("Rules.nimTable {pieces}"), oracle)
            }
            AllSizes::Periodic(table) => {
                let pieces = each_heap(&mut self.board, table.top(), |_, _| ())?;
                let shape = format!("{} {}", table.start(), table.period);
                let function = format!("(values.cycle {shape})");
                let has_period = format!("values.cycle_period {shape}");
                let data = declare_values(&table.values)
                    + &table.declare_period(rules, planner, &function, &has_period)?;
                let proof = format!("recurs.nimValues graph {pieces}");
                (data, "rules.NimValues given".to_owned(), proof, lookup)
            }
            AllSizes::Quotient(quotient) => {
                let oracle = if quotient.classes.repeats() {
                    (
                        "(quotient.hooks rules given).oracle".to_owned(),
                        "all_sizes.sound.oracle",
                    )
                } else {
                    let top = quotient.classes.top();
                    (
                        format!("(quotient.oracle (leInt · ({top} : Nat)))"),
                        "all_sizes.sound",
                    )
                };
                return Ok((quotient.declare(&mut self.board, planner)?, oracle));
            }
        };
        data += &format!("theorem all_sizes : {statement} := {proof}\n");
        Ok((data, oracle))
    }
}

fn declare_values(values: &[u64]) -> String {
    let values = table(values.iter().copied());
    format!("noncomputable def values : Table := {values}\n")
}

impl Oracle for Knowledge<'_> {
    fn verdict(&mut self, wins: bool, sizes: &[i64]) -> Answer<bool> {
        if let AllSizes::LosingSet { automaton, .. } = self.evidence {
            return Ok(
                self.board.position(sizes)?.is_some() && lookup::accepts(automaton, sizes) != wins
            );
        }
        if let AllSizes::Quotient(quotient) = self.evidence {
            let loses = quotient.loses(sizes).ok_or(Stuck::Unknown)?;
            return Ok(sizes.iter().all(|size| *size >= 0) && loses != wins);
        }
        let sum = sizes
            .iter()
            .try_fold(0, |sum, size| Ok(sum ^ self.nim(*size)?))?;
        Ok(sizes.iter().all(|size| *size >= 0) && (sum == 0) != wins)
    }

    fn nim(&mut self, heap: i64) -> Answer<i64> {
        let heap = heap.max(0).unsigned_abs();
        let value = self
            .asked
            .get(&heap)
            .copied()
            .or_else(|| match self.evidence {
                AllSizes::LosingSet { .. } | AllSizes::Quotient(_) => None,
                AllSizes::NimValues(automaton) => lookup::value_of(automaton, heap),
                AllSizes::Table(values) => values.get(heap as usize).copied(),
                AllSizes::Periodic(table) => table.value(heap),
            });
        self.asked.insert(heap, value.ok_or(Stuck::Unknown)?);
        self.asked[&heap].try_into().map_err(|_| Stuck::Overflow)
    }
}
