//! The oracle's use of the direct methods: the table of nim-values, the list, and the search.

use super::Oracle;
use crate::engine::plan::{Effort, Family, Method};
use winproof_verify::{ErrorKind, Evidence, Result, Winner};

/// A table takes at least so many steps for each heap.
const LEAST_STEPS_PER_HEAP: u64 = 16;

impl Oracle<'_> {
    /// Whether that gives the table and the search more steps than they had.
    pub(super) fn raise_direct_effort(&mut self, effort: Effort) -> bool {
        if effort == Effort::Brief || effort == self.direct_effort {
            return false;
        }
        self.direct_effort = effort;
        self.allowance = self.plan.allowance(effort);
        self.search.rules().meter().left() > 0
    }

    /// Runs some work for at most `steps`. Gives its outcome, and the steps that are left.
    pub fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let meter = self.search.rules().meter();
        let before = meter.left();
        let ceiling = meter.allow(steps);
        let outcome = work(self);
        let meter = self.search.rules().meter();
        meter.restore(ceiling);
        (outcome, steps.saturating_sub(before - meter.left()))
    }

    fn tabulated(&mut self, size: i64) -> Result<i64> {
        let is_in_reach = size.unsigned_abs() < self.limits.steps / LEAST_STEPS_PER_HEAP;
        let steps = if is_in_reach || self.game.octal.is_some() {
            self.allowance.table
        } else {
            0
        };
        let (value, left) = self.within(steps, |oracle| {
            oracle.table.value(oracle.search.rules(), size)
        });
        self.allowance.table -= steps - left;
        value.inspect_err(|error| self.plan.note(Family::Table, error))
    }

    fn listed(&mut self, size: i64) -> Result<i64> {
        let (value, left) = self.within(self.allowance.list, |oracle| {
            oracle.list.value(oracle.search.rules(), size)
        });
        self.allowance.list = left;
        value.inspect_err(|error| self.plan.note(Family::List, error))
    }

    /// From the table, or from the list once the table has proved too slow.
    pub(super) fn heap_value(&mut self, size: i64) -> Result<i64> {
        let may_list =
            self.allowance.list > 0 && !self.list.is_dense() && size > 2 * self.table.largest();
        if let Some(value) = self.list.get(size) {
            return Ok(value);
        }
        if may_list
            && self.is_table_slow
            && let Ok(value) = self.listed(size)
        {
            return Ok(value);
        }
        match self.tabulated(size) {
            Err(error) if !self.is_table_slow && error.kind() == ErrorKind::Undecided => {
                self.is_table_slow = true;
                self.heap_value(size)
            }
            value => value,
        }
    }

    /// Evidence for every nim-value that has been asked for.
    pub fn value_evidence(&self) -> Vec<Evidence> {
        let table = (self.list.is_empty() || self.table.has(1)).then(|| self.table.evidence());
        let list = (!self.list.is_empty()).then(|| self.list.evidence());
        table.into_iter().chain(list).collect()
    }

    fn searched(&mut self, position: &[i64]) -> Result<Winner> {
        let (winner, left) = self.within(self.allowance.search, |oracle| {
            oracle.search.winner(position)
        });
        self.allowance.search = left;
        winner.inspect_err(|error| self.plan.note(Family::Search, error))
    }

    fn winner_by_table(&mut self, position: &[i64]) -> Result<Winner> {
        let mut nim_sum = 0;
        let mut is_listed = false;
        // One piece of evidence must have all the heaps, so the largest decides which.
        for &size in position.iter().rev() {
            nim_sum ^= match is_listed {
                true => self.listed(size)?,
                false => self.heap_value(size)?,
            };
            is_listed |= !self.table.has(size);
        }
        Ok(match nim_sum {
            0 => Winner::Second,
            _ => Winner::First,
        })
    }

    pub(super) fn direct_winner(&mut self, position: &[i64]) -> Result<Winner> {
        let is_forced = self.by == Some(Method::NimValues);
        let is_octal = self.game.octal.is_some();
        if self.trusts_table {
            match self.winner_by_table(position) {
                Ok(winner) => return Ok(winner),
                Err(error) if is_forced => return Err(error),
                // The table visits every smaller heap, which play from this position may never reach.
                Err(error) if error.kind() == ErrorKind::Malformed => self.trusts_table = false,
                Err(error) if is_octal => return Err(error),
                Err(_) => {}
            }
        }
        self.searched(position)
    }

    /// Whether the table or the list of nim-values settles a position.
    pub fn is_tabulated(&self, position: &[i64]) -> bool {
        let is_in_table = position.iter().all(|size| self.table.has(*size));
        let is_in_list = position.iter().all(|size| self.list.get(*size).is_some());
        self.trusts_table && (is_in_table || is_in_list)
    }
}
