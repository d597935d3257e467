//! A position of a fixed length, as numbers on tracks.

use super::term::beyond;
use super::{Arithmetic, Dfa, Formulas, Linear, Logic, Term, Track};
use crate::error::Result;
use crate::syntax::Comparison::{AtLeast, AtMost, Equal, Less};
use crate::syntax::{COUNT, Collection, Expr, LARGEST, Op};
use std::ops::RangeInclusive;

impl Logic<'_> {
    /// The variables that moves, endings and measures see. Summaries that nothing `reads` are left 0.
    pub fn scope(&self, reads: [bool; 3]) -> Result<Vec<Term>> {
        let layout = &self.rules.game.layout;
        let state = Term::variables(layout.state(&self.position));
        if layout.collection == Collection::None {
            return Ok(state);
        }
        let entries = layout.collection(&self.position);
        let mut count = Term::constant(0);
        let mut largest = Term::constant(0);
        for entry in Term::variables(entries) {
            if reads[COUNT] {
                let is_counted = self.apply(Op::Min, &Term::constant(1), &entry)?;
                count = self.apply(Op::Add, &count, &is_counted)?;
            }
            if reads[LARGEST] {
                largest = self.apply(Op::Max, &entry, &largest)?;
            }
        }
        Ok([vec![Linear::sum(entries).into(), count, largest], state].concat())
    }

    /// The tracks of the cells, where their number is fixed.
    pub(super) fn cells(&self) -> Result<&[Track]> {
        let layout = &self.rules.game.layout;
        match layout.width() {
            Some(_) => Ok(layout.collection(&self.position)),
            None => beyond("a row of any length"),
        }
    }

    /// The indices of each cell: one in a row, and two on a board.
    pub(super) fn cell_indices(&self) -> impl Iterator<Item = Vec<Term>> {
        let layout = &self.rules.game.layout;
        let cells = layout.indices(layout.collection(&self.position).len());
        cells.map(|indices| indices.map(Term::constant).collect())
    }

    /// Accepts where some sizes are a position.
    pub(super) fn is_position(&self, sizes: &[Term]) -> Result<Dfa> {
        let layout = &self.rules.game.layout;
        if layout.width().is_some_and(|width| width != sizes.len()) {
            return Ok(Dfa::constant(false));
        }
        let mut fits = self.all(layout.collection(sizes), |entry| {
            self.is_within(entry, layout.entries())
        })?;
        if let Some(player) = sizes.last().filter(|_| layout.mover.is_some()) {
            fits = self.and(&fits, &self.is_within(player, 1..=2)?)?;
        }
        let Some(condition) = &layout.condition else {
            return self.and(&fits, &self.all_at_least(layout.state(sizes), 0)?);
        };
        let first_tracks = self.at(&Vec::from_iter(0..sizes.len()));
        let holds =
            first_tracks.condition(condition, &first_tracks.scope(condition.summaries_read(0))?)?;
        // `feed` never accepts a negative number.
        self.and(&fits, &self.feed(&holds, sizes)?)
    }

    fn is_within(&self, number: &Term, range: RangeInclusive<i64>) -> Result<Dfa> {
        let is_enough = self.is(number, AtLeast, *range.start())?;
        // The greatest 64-bit number stands for no bound at all.
        if *range.end() == i64::MAX {
            return Ok(is_enough);
        }
        self.and(&is_enough, &self.is(number, AtMost, *range.end())?)
    }

    pub(super) fn all_at_least(&self, numbers: &[Term], least: i64) -> Result<Dfa> {
        self.all(numbers, |number| self.is(number, AtLeast, least))
    }

    /// New tracks for a position, and the positions on them where a condition has the wanted truth.
    pub fn positions_where(
        &self,
        condition: &Expr,
        wanted: bool,
        outer: &[Term],
    ) -> Result<(Vec<Track>, Dfa)> {
        let Some(width) = self.rules.game.layout.width() else {
            return beyond("every position of any number of heaps or cells");
        };
        self.budget.limits.allow_tracks(width)?;
        let tracks = self.variables(width);
        let there = self.at(&tracks);
        let scope = [outer, &there.scope(condition.summaries_read(outer.len()))?].concat();
        let positions = self.is_position(&Term::variables(&tracks))?;
        let found = there.narrow(positions, condition, wanted, &scope)?;
        Ok((tracks, found))
    }

    /// One entry of a measure, at the position on `tracks`.
    pub fn measure(&self, entry: &Expr, tracks: &[Track]) -> Result<Term> {
        let there = self.at(tracks);
        there.number(entry, &there.scope(entry.summaries_read(0))?)
    }

    /// Accepts where one list of numbers comes before another, lexicographically.
    pub fn is_below(&self, these: &[Term], those: &[Term]) -> Result<Dfa> {
        let mut is_below = Dfa::constant(false);
        for (this, that) in these.iter().zip(those).rev() {
            let is_below_later = self.and(&self.compare(this, Equal, that)?, &is_below)?;
            is_below = self.or(&self.compare(this, Less, that)?, &is_below_later)?;
        }
        Ok(is_below)
    }
}
