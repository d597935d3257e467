//! The moves of one heap, for all sizes at once, in a game whose heaps are independent.

use super::formula::Test;
use super::{Arithmetic, Dfa, Formulas, Linear, Logic, Term, Track};
use crate::error::Result;
use crate::syntax::Comparison::{AtLeast, Equal};
use crate::syntax::SUMMARIES;

impl Logic<'_> {
    /// Accepts the heaps on track `size` that have a move whose results `test` accepts.
    pub fn heap_moves(&self, size: Track, test: Test) -> Result<Dfa> {
        let heap = Term::variable(size);
        let mut scope = vec![Term::constant(0); SUMMARIES.len()];
        scope.push(heap.clone());
        let moves = self.any(&self.rules.game.moves, |line| {
            self.some_move(line, &scope, &|scope| {
                let results = self.numbers(&line.results, scope)?;
                self.and(&self.all_at_least(&results, 0)?, &test(&results)?)
            })
        })?;
        self.and(&moves, &self.is(&heap, AtLeast, 1)?)
    }

    pub fn descent(&self, size: Track) -> Result<()> {
        let is_no_smaller = |heap: &Term| self.compare(heap, AtLeast, &Term::variable(size));
        let grows = self.heap_moves(size, &|left| self.any(left, is_no_smaller))?;
        self.never(
            "descent",
            grows,
            "has a move that leaves a heap that is not smaller",
        )
    }

    /// `offers` pairs heaps with numbers on other tracks. Accepts a heap unless the heap a period larger has the same.
    pub fn changes(&self, offers: &Dfa, size: Track, period: i64) -> Result<Dfa> {
        let later = self.variable();
        let gap = Linear::sum(&[later]).plus(-1, &Linear::sum(&[size]))?;
        let is_later = self.is(&gap.into(), Equal, period)?;
        let offers_later = self.exists(
            &self.and(&self.swap(offers, size, later)?, &is_later)?,
            later,
        )?;
        let differs = self.combine(offers, &offers_later, |here, there| here != there)?;
        let mut others = differs.tracks().to_vec();
        others.retain(|track| *track != size);
        self.exists_all(differs, &others)
    }
}
