//! What expressions read of a position, as terms over its tracks.

use super::term::beyond;
use super::{Dfa, Linear, Logic, Term, Track};
use crate::error::{Result, Span, exact};
use crate::syntax::Comparison::{AtLeast, AtMost, Equal};
use crate::syntax::{COUNT, Collection, Expr, Kind, LARGEST, Op};

/// Which summaries an expression reads, if `total` is in this slot.
pub fn summaries_read(expr: &Expr, first_slot: usize) -> [bool; 3] {
    let reads = |slot| {
        expr.contains(|kind| matches!(kind, Kind::Variable(variable) if variable.slot == slot))
    };
    std::array::from_fn(|i| reads(first_slot + i))
}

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
                let is_counted = self.apply(Op::Min, &Term::constant(1), &entry, None)?;
                count = self.apply(Op::Add, &count, &is_counted, None)?;
            }
            if reads[LARGEST] {
                largest = self.apply(Op::Max, &entry, &largest, None)?;
            }
        }
        Ok([vec![Linear::sum(entries).into(), count, largest], state].concat())
    }

    /// The tracks of the cells, where their number is fixed.
    fn cells(&self, span: Span) -> Result<&[Track]> {
        let layout = &self.rules.game.layout;
        match layout.width() {
            Some(_) => Ok(layout.collection(&self.position)),
            None => beyond(Some(span), "a row of any length"),
        }
    }

    pub(super) fn length(&self, span: Span) -> Result<Term> {
        Ok(Term::constant(exact(
            i64::try_from(self.cells(span)?.len()).ok(),
            span,
        )?))
    }

    pub(super) fn mover(&self, span: Span) -> Result<Term> {
        match self.position.last() {
            Some(track) => Ok(Term::variable(*track)),
            None => beyond(
                Some(span),
                "the player to move beside any number of heaps or cells",
            ),
        }
    }

    /// The indices of each cell: one in a row, and two on a board.
    pub(super) fn cell_indices(&self) -> Vec<Vec<Term>> {
        let layout = &self.rules.game.layout;
        let (rows, columns) = layout.grid(layout.collection(&self.position).len());
        let is_board = matches!(layout.collection, Collection::Board { .. });
        let mut all = Vec::new();
        for row in (1..).take(rows).map(Term::constant) {
            for column in (1..).take(columns).map(Term::constant) {
                all.push(if is_board {
                    vec![row.clone(), column]
                } else {
                    vec![column]
                });
            }
        }
        all
    }

    pub fn all_equal(&self, these: &[Term], those: &[Term]) -> Result<Dfa> {
        self.all(these.iter().zip(those), |(a, b)| self.compare(a, Equal, b))
    }

    pub(super) fn cell(&self, indices: &[Term], span: Span) -> Result<Term> {
        let cells = self.cells(span)?;
        self.rules.budget.limits.allow_tracks(cells.len())?;
        let mut value = Term::constant(-1);
        for (track, place) in cells.iter().zip(self.cell_indices()) {
            let is_here = self.all_equal(indices, &place)?;
            value = self.choose(is_here, vec![Term::variable(*track), value])?;
        }
        Ok(value)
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
        let holds = first_tracks.condition(
            condition,
            &first_tracks.scope(summaries_read(condition, 0))?,
        )?;
        // `feed` never accepts a negative number.
        self.and(&fits, &self.feed(&holds, sizes)?)
    }

    fn is_within(&self, number: &Term, range: std::ops::RangeInclusive<i64>) -> Result<Dfa> {
        let is_enough = self.compare(number, AtLeast, &Term::constant(*range.start()))?;
        // The greatest 64-bit number stands for no bound at all.
        if *range.end() == i64::MAX {
            return Ok(is_enough);
        }
        self.and(
            &is_enough,
            &self.compare(number, AtMost, &Term::constant(*range.end()))?,
        )
    }

    /// New tracks for a position, and the positions on them where a condition has the wanted truth.
    pub fn positions_where(
        &self,
        condition: &Expr,
        wanted: bool,
        outer: &[Term],
        span: Span,
    ) -> Result<(Vec<Track>, Dfa)> {
        let Some(width) = self.rules.game.layout.width() else {
            return beyond(Some(span), "every position of any number of heaps or cells");
        };
        self.rules.budget.limits.allow_tracks(width)?;
        let tracks: Vec<Track> = (0..width).map(|_| self.variable()).collect();
        let there = self.at(&tracks);
        let scope = [outer, &there.scope(summaries_read(condition, outer.len()))?].concat();
        let holds = there.condition(condition, &scope)?;
        let has_truth = if wanted { holds } else { holds.not() };
        let positions = self.and(&self.is_position(&Term::variables(&tracks))?, &has_truth)?;
        Ok((tracks, positions))
    }

    /// One entry of a measure, at the position on `tracks`.
    pub fn measure(&self, entry: &Expr, tracks: &[Track]) -> Result<Term> {
        let there = self.at(tracks);
        there.number(entry, &there.scope(summaries_read(entry, 0))?)
    }
}
