//! Turns any game into a rulebook, whose meaning unfolds to what `general/statement.rs` prints.

use super::{Scope, Slot, Translated, Translator, cmp};
use crate::report::export::lean::expr::{Cmp, Expr, Range, Reading};
use crate::report::export::lean::notation::stuck_lines;
use crate::report::export::lean::rulebook::{Change, Collection, Layout, Line, Rulebook, Step};
use winproof_verify::syntax::{self as source, Ending, Place};

impl Translator<'_> {
    pub fn rulebook(&mut self) -> Translated<Rulebook> {
        let game = self.game;
        let slots = self.readings();
        let scope = Scope {
            slots: &slots,
            depth: 0,
        };
        let (stuck, otherwise) = stuck_lines(game);
        let moves = game.moves.iter().map(|line| self.line(line));
        Ok(Rulebook {
            moves: moves.collect::<Translated<_>>()?,
            layout: self.layout(scope)?,
            endings: self.endings(&game.endings, scope)?,
            stuck: self.endings(stuck, scope)?,
            otherwise,
        })
    }

    /// A measure.
    pub fn of_situation(&mut self, expr: &source::Expr) -> Translated<Expr> {
        let slots = self.readings();
        let scope = Scope {
            slots: &slots,
            depth: 0,
        };
        self.expr(expr, scope)
    }

    fn layout(&mut self, scope: Scope) -> Translated<Layout> {
        let layout = &self.game.layout;
        let condition = layout.condition.as_ref();
        Ok(Layout {
            collection: match layout.collection {
                source::Collection::Heaps => Collection::Heaps,
                source::Collection::FixedHeaps { .. } => Collection::FixedHeaps,
                _ => Collection::Cells,
            },
            size: layout.collection.length(),
            least: *layout.entries().start(),
            most: (!layout.values.is_empty()).then(|| *layout.entries().end()),
            state: layout.state.len(),
            turns: layout.mover.is_some(),
            condition: condition
                .map(|condition| self.expr(condition, scope))
                .transpose()?,
        })
    }

    fn endings(
        &mut self,
        lines: &[Ending],
        scope: Scope,
    ) -> Translated<Vec<(Expr, source::Verdict)>> {
        let line = |line: &Ending| Ok((self.expr(&line.condition, scope)?, line.verdict));
        lines.iter().map(line).collect()
    }

    fn line(&mut self, line: &source::Move) -> Translated<Line> {
        let mut slots = self.readings();
        let mut steps = Vec::new();
        if let Some(player) = line.by {
            steps.push(Step::Guard(cmp(
                Cmp::Eq,
                Expr::Read(Reading::Mover),
                Expr::Num(player),
            )));
        }
        let heaps = line.heaps().len();
        steps.extend((0..heaps).map(|_| Step::Heap));
        slots.extend((0..heaps).map(Slot::Level));
        for (depth, (_, range)) in (heaps..).zip(&line.ranges) {
            let scope = Scope {
                slots: &slots,
                depth,
            };
            steps.push(Step::Pick(self.range(range, scope, Range::Listed)?));
            slots.push(Slot::Level(depth));
        }
        let scope = Scope {
            slots: &slots,
            depth: heaps + line.ranges.len(),
        };
        if let Some(guard) = &line.guard {
            steps.push(Step::Guard(self.expr(guard, scope)?));
        }
        let layout = &self.game.layout;
        let mut state: Vec<Expr> = (0..layout.state.len())
            .map(|index| Expr::Read(Reading::State(index)))
            .collect();
        for (variable, value) in line.pattern[..line.assigned].iter().zip(&line.results) {
            state[variable.slot - layout.first_state_slot()] = self.expr(value, scope)?;
        }
        Ok(Line {
            steps,
            change: self.change(line, scope)?,
            state,
        })
    }

    fn change(&mut self, line: &source::Move, scope: Scope) -> Translated<Change> {
        let heaps = &line.results[line.assigned..];
        if !heaps.is_empty() {
            return Ok(Change::Replace(self.sizes(heaps, scope)?));
        }
        let mut changes = Vec::new();
        for source::Write { place, value } in &line.writes {
            match place {
                Place::At(indices) => {
                    let value = value.as_ref().map(|value| self.expr(value, scope));
                    changes.push((self.place(indices, scope)?, value.transpose()?));
                }
                Place::Each(indices) => return self.each(indices.len(), value.as_ref(), scope),
            }
        }
        Ok(if changes.is_empty() {
            Change::Keep
        } else {
            Change::Write(changes)
        })
    }

    fn each(
        &mut self,
        indices: usize,
        value: Option<&source::Expr>,
        scope: Scope,
    ) -> Translated<Change> {
        let Some(value) = value else {
            // Taking out every cell leaves a board with no rows.
            return Ok(Change::EachSquare(0, 0, Expr::Num(0)));
        };
        let depth = scope.depth + indices;
        let mut slots = scope.slots.to_vec();
        slots.extend((scope.depth..depth).map(Slot::Level));
        let value = self.expr(
            value,
            Scope {
                slots: &slots,
                depth,
            },
        )?;
        Ok(match self.game.layout.collection {
            source::Collection::Board { rows, columns } => Change::EachSquare(rows, columns, value),
            _ => Change::Each(value),
        })
    }
}
