//! A table with a number for each heap, and the theorems of `library/Periods.lean` that make it repeat for ever.

use super::automaton::{Automaton, each_letter, explore};
use super::board::{Board, Play};
use super::data::below;
use super::evaluate::{LOOKUP_STEPS, PIECE};
use super::expr::{Rules, list};
use super::obligations;
use super::plan::Planner;

/// The nim-values or the classes of the heaps 0, 1, 2, …
#[derive(Clone)]
pub struct HeapTable {
    pub values: Vec<u64>,
    /// So many values at the end repeat, if that is not 0.
    pub period: usize,
    /// The digits of the game's octal code, if that gives all its moves.
    pub octal: Option<Vec<u8>>,
}

impl HeapTable {
    pub fn new(values: &[u32], period: Option<usize>, octal: Option<&[u8]>) -> HeapTable {
        HeapTable {
            values: values.iter().copied().map(u64::from).collect(),
            period: period.unwrap_or(0),
            octal: octal.map(Vec::from),
        }
    }

    pub fn repeats(&self) -> bool {
        self.period != 0
    }

    pub fn start(&self) -> usize {
        self.values.len() - self.period
    }

    fn most_taken(&self) -> usize {
        let digits = self.octal.as_deref().unwrap_or_default();
        digits.iter().rposition(|digit| *digit != 0).unwrap_or(0)
    }

    /// The last heap that is checked by itself.
    pub fn top(&self) -> usize {
        if self.repeats() {
            2 * self.values.len() + self.most_taken()
        } else {
            self.values.len() - 1
        }
    }

    fn reduce(&self, heap: usize) -> usize {
        match heap.checked_sub(self.start()) {
            Some(past) if self.repeats() => self.start() + past % self.period,
            _ => heap,
        }
    }

    pub fn value(&self, heap: u64) -> Option<u64> {
        let entry = self.reduce(usize::try_from(heap).ok()?);
        self.values.get(entry).copied()
    }

    /// Reads the most significant digits first, and remembers the reduced heap and the value so far.
    pub fn automaton(&self) -> Option<Automaton> {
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

    /// Declares `graph` and `recurs` for a Lean function, given a proof that it has the period.
    pub fn declare_period(
        &self,
        rules: &Rules,
        planner: &mut Planner,
        function: &str,
        has_period: &str,
    ) -> Result<String, &'static str> {
        let (start, period) = (self.start(), self.period);
        let first = self.top() - period;
        let is_function = planner.prove(&obligations::is_function())?;
        let repeats = planner.prove(&obligations::repeats(start as i64, period as i64))?;
        let agree = below(self.values.iter().map(|_| 30), PIECE);
        let recurs = match &self.octal {
            Some(digits) => format!(
                "Rules.guy_smith has_period {} {} by_unfolding by_kernel",
                octal_moves(digits),
                self.most_taken()
            ),
            None => format!(
                "Rules.recurs has_period graph {first} {} by_kernel",
                planner.prove(&obligations::recurs(rules, first as i64, period as i64))?
            ),
        };
        Ok(format!(
            "theorem has_period : ∀ n, {start} ≤ n → {function} (n + {period}) = {function} n := {has_period}\n\
             theorem graph : Graphs given {function} :=\n  \
             graphs has_period given {is_function} {repeats} by_kernel {agree}\n\
             theorem recurs : rules.Recurs {function} {first} {period} := {recurs}\n"
        ))
    }
}

/// Each move, as a Lean `Octal`.
fn octal_moves(digits: &[u8]) -> String {
    let mut moves = Vec::new();
    for (taken, digit) in digits.iter().enumerate() {
        for (bit, kind) in ["clear", "shorten", "split"].into_iter().enumerate() {
            if digit >> bit & 1 == 1 {
                moves.push(format!(".{kind} {taken}"));
            }
        }
    }
    list(moves)
}

/// Passes on the moves of the heaps from 1 to `top`, and gives the proof of a check that goes through them too.
pub fn each_heap(
    board: &mut Board,
    top: usize,
    mut visit: impl FnMut(u64, &[Play]),
) -> Result<String, &'static str> {
    let mut costs = vec![0];
    for heap in 1..=top as i64 {
        let before = board.steps_left;
        let plays = board.plays(&[heap]);
        let plays = plays.map_err(|_| "the table is too long for Lean's kernel")?;
        visit(heap.unsigned_abs(), &plays);
        costs.push(2 * LOOKUP_STEPS + before - board.steps_left);
    }
    Ok(below(costs, PIECE))
}
