//! The moves from one position.

use super::layout::Position;
use super::rules::{Rules, Slots};
use crate::cost::{self, footprint};
use crate::error::Result;
use crate::syntax::{Collection, Expr, Move, Place, Range, Variable, Write};
use crate::winner::Winner;

/// How a search among the options of a position came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Found,
    NotFound,
    /// The game is over, so there are no options.
    Finished(Winner),
}

impl Rules<'_> {
    /// Looks for an option that passes a test. It may try one option several times.
    #[inline]
    pub fn search(
        &self,
        position: &[i64],
        test: impl FnMut(&[i64]) -> Result<bool>,
    ) -> Result<Search> {
        let game = self.game;
        let rules = self.at(position);
        let mut slots = self.slots(position)?;
        if let Some(winner) = rules.first_ending(&game.endings, &mut slots)? {
            return Ok(Search::Finished(winner));
        }
        self.budget.spend(game.moves.len())?;
        let mover = game.layout.mover(position);
        let mut turn = Turn {
            rules,
            next: Vec::with_capacity(position.len() + 1),
            test,
            has_move: false,
        };
        for line in &game.moves {
            let may_move = line.by.is_none_or(|player| player == mover);
            if may_move && turn.choose_heaps(line, line.heaps().len(), position, &mut slots)? {
                return Ok(Search::Found);
            }
        }
        if turn.has_move {
            return Ok(Search::NotFound);
        }
        let winner = turn.rules.first_ending(&game.stuck, &mut slots)?;
        Ok(Search::Finished(winner.unwrap_or(game.usual_winner())))
    }

    /// Visits each option of a position at least once. Returns the winner if the game is finished there.
    #[inline]
    pub fn play(
        &self,
        position: &[i64],
        mut visit: impl FnMut(&[i64]) -> Result<()>,
    ) -> Result<Option<Winner>> {
        Ok(
            match self.search(position, |option| visit(option).map(|()| false))? {
                Search::Finished(winner) => Some(winner),
                Search::Found | Search::NotFound => None,
            },
        )
    }

    /// The distinct options in ascending order, and the winner if the game is finished.
    pub fn options(&self, position: &[i64]) -> Result<(Vec<Position>, Option<Winner>)> {
        let mut options = Vec::new();
        let mut bytes = 0;
        let finished = self.play(position, |option| {
            options.push(option.to_vec());
            bytes += footprint(option);
            self.budget.spend(cost::OPTION)?;
            self.budget.borrow(bytes)
        })?;
        options.sort();
        options.dedup();
        Ok((options, finished))
    }

    /// Writes the result of one candidate move to `next`, and says whether it is a move.
    /// These rules are [at](Rules::at) the old position, and `kept` is that without the chosen heaps.
    #[inline(always)]
    pub fn apply(
        &self,
        line: &Move,
        kept: &[i64],
        slots: &mut Slots,
        next: &mut Vec<i64>,
    ) -> Result<bool> {
        if let Some(guard) = &line.guard
            && !self.holds(guard, slots)?
        {
            self.budget.spend(cost::CANDIDATE)?;
            return Ok(false);
        }
        let layout = &self.game.layout;
        let copying = (1 + kept.len() / cost::COPIES_PER_STEP) * line.results.len().max(1);
        self.budget.spend(cost::CANDIDATE + copying)?;
        next.clear();
        if !kept.is_empty() {
            next.extend_from_slice(kept);
        }
        // Every result is worked out, even where an earlier one has shown that this is no move.
        let mut is_move = true;
        let (values, heaps) = line.results.split_at(line.assigned);
        for (variable, value) in line.pattern.iter().zip(values) {
            is_move &= self.assign(variable, value, slots, next)?;
        }
        for result in heaps {
            is_move &= self.add_heaps(result, slots, next)?;
        }
        if !line.writes.is_empty() {
            is_move &= self.write_cells(&line.writes, slots, next)?;
        }
        if layout.mover.is_some()
            && let Some(mover) = next.last_mut()
        {
            *mover = 3 - *mover;
        }
        self.budget.limits.allow_heaps(next.len())?;
        Ok(is_move && self.meets_where(next)?)
    }

    #[inline]
    fn assign(
        &self,
        variable: &Variable,
        value: &Expr,
        slots: &mut Slots,
        next: &mut [i64],
    ) -> Result<bool> {
        let layout = &self.game.layout;
        let offset = layout.collection(next).len() + variable.slot - layout.first_state_slot();
        next[offset] = self.value(value, slots)?;
        Ok(next[offset] >= 0)
    }

    #[inline(always)]
    fn add_heaps(&self, result: &Expr, slots: &mut Slots, next: &mut Vec<i64>) -> Result<bool> {
        let layout = &self.game.layout;
        if result.is_copies() {
            let Some(copies) = self.sizes(std::slice::from_ref(result), slots)? else {
                return Ok(false);
            };
            let is_allowed = copies.iter().all(|size| *size >= 0);
            next.splice(..0, copies.into_iter().filter(|size| *size > 0));
            self.budget.allow_sizes(next.len())?;
            let length = layout.collection(next).len();
            next[..length].sort();
            return Ok(is_allowed);
        }
        let size = self.value(result, slots)?;
        if size != 0 || layout.collection != Collection::Heaps {
            let place = layout
                .collection(next)
                .partition_point(|heap| *heap <= size);
            next.insert(place, size);
        }
        Ok(size >= *layout.entries().start())
    }

    fn write_cells(
        &self,
        writes: &[Write],
        slots: &mut Slots,
        next: &mut Vec<i64>,
    ) -> Result<bool> {
        // Each entry is where a cell is, if it is inside, and its new value, unless it is taken out.
        let mut changes = Vec::with_capacity(writes.len());
        for Write { place, value } in writes {
            let value_in = |slots: &mut Slots| {
                value
                    .as_ref()
                    .map(|value| self.value(value, slots))
                    .transpose()
            };
            match place {
                Place::At(indices) => {
                    changes.push((self.offset(indices, slots)?, value_in(slots)?))
                }
                Place::Each(_) => {
                    for (offset, indices) in
                        self.game.layout.indices(self.cells().len()).enumerate()
                    {
                        let outer = slots.len();
                        slots.extend(indices);
                        changes.push((Some(offset), value_in(slots)?));
                        slots.truncate(outer);
                    }
                }
            }
        }
        self.budget
            .spend(cost::LIST + cost::BINDING * changes.len())?;
        changes.sort_unstable();
        if changes.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Ok(false);
        }
        // From the last cell to the first, so that closing a gap moves no cell that is still to be written.
        for (offset, value) in changes.into_iter().rev() {
            match (offset, value) {
                (Some(offset), Some(value)) if self.game.layout.entries().contains(&value) => {
                    next[offset] = value
                }
                (Some(offset), None) => {
                    self.budget
                        .spend((next.len() - offset) / cost::COPIES_PER_STEP)?;
                    next.remove(offset);
                }
                (None, _) | (Some(_), Some(_)) => return Ok(false),
            }
        }
        Ok(true)
    }
}

/// A search in progress. Its methods say whether it has found what it looks for.
struct Turn<'a, Test> {
    rules: Rules<'a>,
    next: Vec<i64>,
    test: Test,
    has_move: bool,
}

impl<Test: FnMut(&[i64]) -> Result<bool>> Turn<'_, Test> {
    /// Takes `wanted` more heaps out of `kept` in every way, and then goes on to the ranges.
    fn choose_heaps(
        &mut self,
        line: &Move,
        wanted: usize,
        kept: &[i64],
        slots: &mut Slots,
    ) -> Result<bool> {
        if wanted == 0 {
            return self.choose_values(line, &line.ranges, kept, slots);
        }
        let budget = self.rules.budget;
        budget.spend(cost::LIST + kept.len())?;
        let heaps = self.rules.game.layout.collection(kept);
        // `others` is `kept` without the heap at `chosen`.
        let mut others = kept.get(1..).unwrap_or_default().to_vec();
        let mut chosen = 0;
        // Equal heaps give equal results, so only the first of each size is chosen.
        for equal in heaps.chunk_by(i64::eq) {
            if chosen > 0 {
                others[chosen - 1] = heaps[chosen - 1];
            }
            budget.spend(cost::BINDING)?;
            slots.push(equal[0]);
            if self.choose_heaps(line, wanted - 1, &others, slots)? {
                return Ok(true);
            }
            slots.pop();
            chosen += equal.len();
        }
        Ok(false)
    }

    /// Gives the variables of `ranges` their values in every way, and tries each candidate move.
    fn choose_values(
        &mut self,
        line: &Move,
        ranges: &[(Variable, Range)],
        kept: &[i64],
        slots: &mut Slots,
    ) -> Result<bool> {
        let Some(((_, range), later)) = ranges.split_first() else {
            return self.try_candidate(line, kept, slots);
        };
        let values = self.rules.range(range, slots)?;
        let slot = slots.len();
        slots.push(0);
        for value in values {
            slots[slot] = value;
            let is_found = if later.is_empty() {
                self.try_candidate(line, kept, slots)?
            } else {
                self.rules.budget.spend(cost::BINDING)?;
                self.choose_values(line, later, kept, slots)?
            };
            if is_found {
                return Ok(true);
            }
        }
        slots.pop();
        Ok(false)
    }

    #[inline(always)]
    fn try_candidate(&mut self, line: &Move, kept: &[i64], slots: &mut Slots) -> Result<bool> {
        if !self.rules.apply(line, kept, slots, &mut self.next)? {
            return Ok(false);
        }
        self.has_move = true;
        (self.test)(&self.next)
    }
}
