//! Moves as random play sees them: first a move line and its heaps, then one of the results.

use super::Amounts;
use winproof_verify::meaning::{Position, Rules, footprint};
use winproof_verify::syntax::{Move, Range, Variable};
use winproof_verify::{Result, Winner};

/// A move line with the sizes of its heaps.
pub struct Way<'a> {
    /// Several moves, if the line is an octal code.
    line: &'a [Move],
    heaps: Vec<i64>,
    /// How many choices of heaps have these sizes.
    pub weight: f64,
}

/// One position, about to be played from.
pub struct Turn<'a> {
    rules: Rules<'a>,
    position: &'a [i64],
    /// What moves and endings see: the state variables, or `total`, `count` and `largest`.
    slots: Vec<i64>,
}

impl<'a> Turn<'a> {
    pub fn new(rules: &Rules<'a>, position: &'a [i64]) -> Result<Turn<'a>> {
        Ok(Turn {
            slots: rules.slots(position)?,
            rules: rules.at(position),
            position,
        })
    }

    /// Who has won, if none of the ways has a result.
    pub fn winner(&self) -> Result<Winner> {
        Ok(self.rules.options(self.position)?.1.unwrap_or(Winner::Draw))
    }

    /// Every way to choose a move line and its heaps, with a result or not. There is none where an ending holds.
    pub fn ways(&mut self) -> Result<Vec<Way<'a>>> {
        let (game, mut ways) = (self.rules.game, Vec::new());
        if self
            .rules
            .first_ending(&game.endings, &mut self.slots)?
            .is_some()
        {
            return Ok(ways);
        }
        let mover = game.layout.mover(self.position);
        let lines = game.moves.chunk_by(|a, b| a.span == b.span);
        for line in lines.filter(|line| line[0].by.is_none_or(|player| player == mover)) {
            let mut chosen = vec![Way {
                line,
                heaps: Vec::new(),
                weight: 1.0,
            }];
            for _ in line[0].heaps() {
                chosen = self.with_another_heap(&chosen)?;
            }
            ways.append(&mut chosen);
        }
        Ok(ways)
    }

    fn with_another_heap(&self, ways: &[Way<'a>]) -> Result<Vec<Way<'a>>> {
        let mut longer = Vec::new();
        for way in ways {
            for run in self
                .rules
                .game
                .layout
                .collection(self.position)
                .chunk_by(i64::eq)
            {
                self.rules.budget.spend(10 + run.len() + way.heaps.len())?;
                let left = run.len() - way.heaps.iter().filter(|size| **size == run[0]).count();
                if left > 0 {
                    let heaps = [&way.heaps, &run[..1]].concat();
                    longer.push(Way {
                        line: way.line,
                        heaps,
                        weight: way.weight * left as f64,
                    });
                }
            }
            self.rules
                .budget
                .borrow(longer.len() * footprint(&way.heaps))?;
        }
        Ok(longer)
    }

    /// The result of every move, with its probability.
    pub fn outcomes(&mut self, amounts: Amounts) -> Result<Vec<(Position, f64)>> {
        let (mut outcomes, mut total) = (Vec::new(), 0.0);
        for way in self.ways()? {
            let results = self.results(&way)?;
            if !results.is_empty() {
                total += way.weight;
                let weights = amounts
                    .probabilities(results.len())
                    .into_iter()
                    .map(|share| share * way.weight);
                outcomes.extend(results.into_iter().zip(weights));
                self.rules
                    .budget
                    .borrow(outcomes.len() * footprint(self.position))?;
            }
        }
        outcomes.iter_mut().for_each(|(_, weight)| *weight /= total);
        Ok(outcomes)
    }

    /// The results of one way, in range order. Two that are the same position count separately.
    pub fn results(&self, way: &Way) -> Result<Vec<Position>> {
        let (mut kept, mut results) = (self.position.to_vec(), Vec::new());
        for size in &way.heaps {
            let heaps = self.rules.game.layout.collection(&kept);
            kept.remove(heaps.partition_point(|other| other < size));
        }
        let mut slots = [&self.slots[..], &way.heaps].concat();
        for rule in way.line {
            self.collect(rule, &rule.ranges, &kept, &mut slots, &mut results)?;
        }
        Ok(results)
    }

    fn collect(
        &self,
        rule: &Move,
        ranges: &[(Variable, Range)],
        kept: &[i64],
        slots: &mut Vec<i64>,
        results: &mut Vec<Position>,
    ) -> Result<()> {
        if let Some(((_, range), later)) = ranges.split_first() {
            let mut values = self.rules.range(range, slots)?;
            return values.try_for_each(|value| {
                self.rules.with(value, slots, |slots| {
                    self.collect(rule, later, kept, slots, results)
                })
            });
        }
        let mut next = Vec::new();
        if self.rules.apply(rule, kept, slots, &mut next)? {
            // A long position is copied several times over.
            self.rules
                .budget
                .spend(40 + 2 * next.len().saturating_sub(64))?;
            self.rules.budget.borrow(results.len() * footprint(&next))?;
            results.push(next);
        }
        Ok(())
    }
}
