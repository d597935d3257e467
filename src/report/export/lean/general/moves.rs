//! Plays by a rulebook: the twin of `library/Moves.lean`, which counts the steps that the kernel will take.

use crate::report::export::lean::evaluate::{
    Answer, At, Evaluator, MAX_ENTRIES, Silent, Stuck, spend,
};
use crate::report::export::lean::expr::{Expr, Situation};
use crate::report::export::lean::rulebook::{Change, Collection, Layout, Line, Rulebook, Step};
use winproof_verify::Winner;
use winproof_verify::syntax::Verdict;

/// Is shown each option with the digits that replay its move, and says whether to stop.
pub type Visit<'a> = &'a mut dyn FnMut(Situation, &[u64]) -> bool;

impl Layout {
    pub fn tidy(&self, entries: &mut Vec<i64>) {
        if self.collection == Collection::Heaps {
            entries.retain(|size| *size != 0);
        }
        if self.collection != Collection::Cells {
            entries.sort_unstable();
        }
    }

    pub fn is_position(&self, situation: &Situation, steps_left: &mut u64) -> Answer<bool> {
        let Situation {
            entries,
            state,
            mover,
        } = situation;
        if entries.len() > MAX_ENTRIES {
            return Err(Stuck::Long);
        }
        spend(steps_left, situation.steps())?;
        let allowed = self.least..=self.most.unwrap_or(i64::MAX);
        let has_entries = self.size.is_none_or(|size| size == entries.len())
            && entries.iter().all(|entry| allowed.contains(entry));
        let has_state = state.len() == self.state && state.iter().all(|value| *value >= 0);
        let has_mover = *mover == 1 || (self.turns && *mover == 2);
        match &self.condition {
            _ if !(has_entries && has_state && has_mover) => Ok(false),
            Some(condition) => holds(condition, situation, steps_left),
            None => Ok(true),
        }
    }
}

fn holds(condition: &Expr, here: &Situation, steps_left: &mut u64) -> Answer<bool> {
    Evaluator::new(&mut At(&mut Silent, here), steps_left).holds(condition)
}

fn first_ending(
    lines: &[(Expr, Verdict)],
    here: &Situation,
    steps_left: &mut u64,
) -> Answer<Option<Winner>> {
    for (condition, verdict) in lines {
        if holds(condition, here, steps_left)? {
            return Ok(Some(verdict.winner(here.mover)));
        }
    }
    Ok(None)
}

impl Rulebook {
    /// The result by the endings alone.
    pub fn ending(&self, here: &Situation, steps_left: &mut u64) -> Answer<Option<Winner>> {
        first_ending(&self.endings, here, steps_left)
    }

    /// The options in Lean's order, with one for each move, or the result if the game is over.
    pub fn options(
        &self,
        here: &Situation,
        steps_left: &mut u64,
    ) -> Answer<Result<Vec<Situation>, Winner>> {
        if let Some(winner) = self.ending(here, steps_left)? {
            return Ok(Err(winner));
        }
        let mut options = Vec::new();
        self.play(here, None, steps_left, &mut |option, _| {
            options.push(option);
            false
        })?;
        if options.is_empty() {
            let winner = first_ending(&self.stuck, here, steps_left)?;
            return Ok(Err(winner.unwrap_or(self.otherwise.winner(here.mover))));
        }
        // Lean collects them at the front of a list.
        options.reverse();
        Ok(Ok(options))
    }

    /// Tries every move, or `only` the one with these digits, and ignores endings. Says whether it was stopped.
    pub fn play(
        &self,
        here: &Situation,
        only: Option<&[u64]>,
        steps_left: &mut u64,
        visit: Visit,
    ) -> Answer<bool> {
        let mut oracle = At(&mut Silent, here);
        let mut turn = Turn {
            layout: &self.layout,
            here,
            evaluator: Evaluator::new(&mut oracle, steps_left),
            digits: Vec::new(),
            only,
            visit,
        };
        for (digit, line) in (0..).zip(&self.moves) {
            turn.digits.clear();
            if turn.wants(digit) {
                turn.digits.push(digit);
                if turn.take(line, &line.steps, &here.entries)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// A search in progress. Its methods say whether it was stopped.
struct Turn<'a> {
    layout: &'a Layout,
    here: &'a Situation,
    evaluator: Evaluator<'a>,
    /// The line of the move, and the place of each variable's value in its range.
    digits: Vec<u64>,
    only: Option<&'a [u64]>,
    visit: Visit<'a>,
}

impl Turn<'_> {
    fn wants(&self, digit: u64) -> bool {
        self.only
            .is_none_or(|only| only[self.digits.len()] == digit)
    }

    /// `left` holds the heaps that are not yet picked.
    fn take(&mut self, line: &Line, steps: &[Step], left: &[i64]) -> Answer<bool> {
        let Some((step, later)) = steps.split_first() else {
            return self.leave(line, left);
        };
        match step {
            Step::Guard(guard) => Ok(self.evaluator.holds(guard)? && self.take(line, later, left)?),
            Step::Pick(range) => {
                for (digit, value) in (0..).zip(self.evaluator.members(range)?) {
                    if self.wants(digit) && self.bind(digit, value, line, later, left)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Step::Heap => {
                for at in (0..left.len()).filter(|&at| at == 0 || left[at - 1] != left[at]) {
                    if self.wants(at as u64) {
                        spend(self.evaluator.steps_left, left.len() as u64)?;
                        let others = [&left[..at], &left[at + 1..]].concat();
                        if self.bind(at as u64, left[at], line, later, &others)? {
                            return Ok(true);
                        }
                    }
                }
                Ok(false)
            }
        }
    }

    fn bind(
        &mut self,
        digit: u64,
        value: i64,
        line: &Line,
        later: &[Step],
        left: &[i64],
    ) -> Answer<bool> {
        spend(self.evaluator.steps_left, 1)?;
        self.digits.push(digit);
        self.evaluator.variables.push(value);
        let is_stopped = self.take(line, later, left);
        self.evaluator.variables.pop();
        self.digits.pop();
        is_stopped
    }

    fn leave(&mut self, line: &Line, left: &[i64]) -> Answer<bool> {
        let next = Situation {
            entries: self.entries(&line.change, left)?,
            state: self.evaluator.values(&line.state)?,
            mover: if self.layout.turns {
                3 - self.here.mover
            } else {
                1
            },
        };
        spend(self.evaluator.steps_left, next.steps())?;
        let is_move = self.layout.is_position(&next, self.evaluator.steps_left)?;
        Ok(is_move && (self.visit)(next, &self.digits))
    }

    fn entries(&mut self, change: &Change, left: &[i64]) -> Answer<Vec<i64>> {
        let (old, evaluator) = (&self.here.entries, &mut self.evaluator);
        match change {
            Change::Keep => Ok(old.clone()),
            Change::Write(changes) => {
                let mut values = Vec::new();
                for (place, value) in changes {
                    let value = value
                        .as_ref()
                        .map(|value| evaluator.value(value))
                        .transpose()?;
                    values.push((evaluator.value(place)?, value));
                }
                Ok(write(old, values))
            }
            Change::Each(value) => (1..=old.len() as i64)
                .map(|index| evaluator.with(index, value))
                .collect(),
            Change::EachSquare(rows, columns, value) => {
                let mut entries = Vec::new();
                for row in 1..=*rows as i64 {
                    evaluator.variables.push(row);
                    for column in 1..=*columns as i64 {
                        entries.push(evaluator.with(column, value)?);
                    }
                    evaluator.variables.pop();
                }
                Ok(entries)
            }
            Change::Replace(heaps) => {
                let mut entries = evaluator.values(heaps)?;
                entries.extend(left);
                self.layout.tidy(&mut entries);
                Ok(entries)
            }
        }
    }
}

/// As `write` in `library/Functions.lean`.
fn write(old: &[i64], mut changes: Vec<(i64, Option<i64>)>) -> Vec<i64> {
    changes.sort_unstable();
    let is_twice = changes.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let inside = 1..=old.len() as i64;
    if is_twice || !changes.iter().all(|(place, _)| inside.contains(place)) {
        return vec![-1];
    }
    let mut cells = old.to_vec();
    for (place, value) in changes.into_iter().rev() {
        let at = place as usize - 1;
        cells.splice(at..=at, value);
    }
    cells
}
