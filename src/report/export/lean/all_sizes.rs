//! Evidence other than strategies: what it knows, and the Lean theorems that check it.

use super::automaton::{Automaton, each_letter, explore};
use super::board::Board;
use super::data::{below, index, table};
use super::evaluate::{Answer, LOOKUP_STEPS, Oracle, PIECE, Stuck};
use super::expr::{Expr, Rules, list};
use super::library::Part;
use super::lower::Hooks;
use super::obligations;
use super::plan::Planner;
use std::collections::BTreeMap;

pub enum AllSizes {
    LosingSet {
        automaton: Automaton,
        measure: Vec<Expr>,
    },
    NimValues(Automaton),
    /// Only as far as the theorems need it.
    Table(Vec<u64>),
    Periodic(Periodic),
}

impl AllSizes {
    pub fn kind(&self) -> &'static str {
        match self {
            AllSizes::LosingSet { .. } => "losing_set",
            AllSizes::NimValues(_) => "nim_values",
            AllSizes::Table(_) | AllSizes::Periodic(_) => "nim_table",
        }
    }

    pub fn part(&self) -> Part {
        match self {
            AllSizes::LosingSet { .. } => Part::LosingSet,
            AllSizes::NimValues(_) => Part::NimValues,
            AllSizes::Table(_) => Part::NimTable,
            AllSizes::Periodic(_) => Part::Periodic,
        }
    }
}

/// The nim-values of an octal game.
pub struct Periodic {
    /// Up to the end of the first period.
    pub values: Vec<u64>,
    pub start: usize,
    /// Each move, as a Lean `Octal`.
    pub code: Vec<String>,
    pub most_taken: usize,
}

impl Periodic {
    fn period(&self) -> usize {
        self.values.len() - self.start
    }

    /// The last heap whose value the theorem of Guy and Smith needs.
    pub fn top(&self) -> usize {
        2 * self.values.len() + self.most_taken
    }

    fn reduce(&self, heap: usize) -> usize {
        heap.checked_sub(self.start)
            .map_or(heap, |past| self.start + past % self.period())
    }

    /// Reads the most significant digits first, and remembers the reduced heap and the value so far.
    fn automaton(&self) -> Option<Automaton> {
        let too_large = self.values.iter().max()? + 1;
        let step = |&(heap, value): &(usize, u64), letter: usize| {
            (
                self.reduce(2 * heap + letter % 2),
                too_large.min(2 * value + letter as u64 / 2),
            )
        };
        let is_final = |&(heap, value): &(usize, u64)| self.values[heap] == value;
        let trace = explore(
            (true, 2),
            (0, 0),
            |state| each_letter(2, |x| step(state, x)),
            is_final,
            |_| 0_u8.into(),
        )?;
        Some(trace.walk.minimal().0)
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
            AllSizes::Table(_) => None,
            AllSizes::Periodic(periodic) => Some(
                periodic
                    .automaton()
                    .ok_or("its period is too long for an automaton")?,
            ),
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
            AllSizes::Table(_) => Hooks::Blind,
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
                let (data, pieces) = self.heap_checks(&values[..=top])?;
                let statement = format!("rules.Values values.get ({top} : Nat)");
                let oracle = (
                    format!("(Rules.valueOracle values.get (leInt · ({top} : Nat)))"),
                    "all_sizes.sound",
                );
                (data, statement, format!("Rules.nimTable {pieces}"), oracle)
            }
            AllSizes::Periodic(periodic) => {
                let Periodic {
                    start,
                    code,
                    most_taken,
                    ..
                } = periodic;
                let period = periodic.period();
                let values: Vec<u64> = (0..=periodic.top())
                    .map(|heap| periodic.values[periodic.reduce(heap)])
                    .collect();
                let (data, pieces) = self.heap_checks(&values)?;
                let function = planner.prove(&obligations::is_function())?;
                let repeats = planner.prove(&obligations::repeats(*start as i64, period as i64))?;
                let agree = below(values.iter().map(|_| 30), PIECE);
                let proof = format!(
                    "Rules.guy_smith given values {} {start} {period} {most_taken} {function} {repeats}\n  \
                     by_unfolding by_kernel {pieces} {agree}",
                    list(code)
                );
                (data, "rules.NimValues given".to_owned(), proof, lookup)
            }
        };
        data += &format!("theorem all_sizes : {statement} := {proof}\n");
        Ok((data, oracle))
    }

    fn heap_checks(&mut self, values: &[u64]) -> Result<(String, String), &'static str> {
        let mut costs = vec![0];
        for heap in 1..values.len() as i64 {
            let before = self.board.steps_left;
            self.board
                .plays(&[heap])
                .map_err(|_| "the table is too long for Lean's kernel")?;
            costs.push(2 * LOOKUP_STEPS + before - self.board.steps_left);
        }
        Ok((
            format!(
                "noncomputable def values : Table := {}\n",
                table(values.iter().copied())
            ),
            below(costs, PIECE),
        ))
    }
}

/// The places of the digits of a 63-bit number, in the order of reading.
fn places(automaton: &Automaton) -> impl Iterator<Item = u32> {
    (0..63).map(|place| if automaton.msd { 62 - place } else { place })
}

fn accepts(automaton: &Automaton, sizes: &[i64]) -> bool {
    let letter = |place| {
        sizes
            .iter()
            .rev()
            .fold(0, |letter, size| 2 * letter + (size >> place & 1) as usize)
    };
    automaton.finals[places(automaton).fold(0, |state, place| automaton.step(state, letter(place)))]
}

fn value_of(automaton: &Automaton, heap: u64) -> Option<u64> {
    let mut guesses = BTreeMap::from([(0, 0)]);
    for place in places(automaton) {
        let extend = |(state, value): (usize, u64)| {
            [0, 1].map(|bit| {
                (
                    automaton.step(state, (2 * bit + (heap >> place & 1)) as usize),
                    value | bit << place,
                )
            })
        };
        guesses = guesses.into_iter().flat_map(extend).collect();
    }
    guesses
        .into_iter()
        .find_map(|(state, value)| automaton.finals[state].then_some(value))
}

impl Oracle for Knowledge<'_> {
    fn verdict(&mut self, wins: bool, sizes: &[i64]) -> Answer<bool> {
        if let AllSizes::LosingSet { automaton, .. } = self.evidence {
            return Ok(self.board.position(sizes)?.is_some() && accepts(automaton, sizes) != wins);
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
                AllSizes::LosingSet { .. } => None,
                AllSizes::NimValues(automaton) => value_of(automaton, heap),
                AllSizes::Table(values) => values.get(heap as usize).copied(),
                AllSizes::Periodic(periodic) => {
                    Some(periodic.values[periodic.reduce(heap as usize)])
                }
            });
        self.asked.insert(heap, value.ok_or(Stuck::Unknown)?);
        self.asked[&heap].try_into().map_err(|_| Stuck::Overflow)
    }
}
