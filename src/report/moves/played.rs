//! The moves from a position, each with the line and the choices that make it.

use std::collections::BTreeSet;
use winproof_verify::Result;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Move, Range};

/// One way to play one `move` line.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// Which of the game's moves it is.
    pub rule: usize,
    /// What each place of the pattern held.
    pub before: Vec<i64>,
    /// The value of each result.
    pub after: Vec<i64>,
    /// The values of the variables that follow `for`.
    pub chosen: Vec<i64>,
    pub to: Position,
}

/// Receives a move, and says whether to stop.
pub type Visit<'a> = &'a mut dyn FnMut(Played) -> bool;

pub struct Search<'a> {
    pub rules: &'a Rules<'a>,
    pub position: &'a [i64],
    /// If given, these stand in for all the values of a range that has more.
    pub likely: Option<&'a BTreeSet<i64>>,
    pub visit: Visit<'a>,
}

impl Search<'_> {
    /// Visits the moves, whether or not an ending has finished the game. Returns whether it was stopped.
    pub fn run(&mut self) -> Result<bool> {
        let mut slots = self.rules.slots(self.position)?;
        for index in 0..self.rules.game.moves.len() {
            if self.choose(index, 0, self.position, &mut slots)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn choose(
        &mut self,
        index: usize,
        bound: usize,
        kept: &[i64],
        slots: &mut Vec<i64>,
    ) -> Result<bool> {
        let rules = self.rules;
        let rule = &rules.game.moves[index];
        let heaps = if !rules.game.layout.has_heaps() {
            0
        } else {
            rule.pattern.len()
        };
        let values: Box<dyn Iterator<Item = i64>> = if bound < heaps {
            Box::new(kept.chunk_by(i64::eq).map(|run| run[0]))
        } else if let Some((_, range)) = rule.ranges.get(bound - heaps) {
            self.values(range, slots)?
        } else {
            return self.apply(index, rule, kept, slots);
        };
        for value in values {
            let mut others = kept.to_vec();
            rules.budget.spend(8 + kept.len() / 4)?;
            if bound < heaps {
                others.remove(kept.partition_point(|size| *size < value));
            }
            if rules.with(value, slots, |slots| {
                self.choose(index, bound + 1, &others, slots)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn values(&self, range: &Range, slots: &mut Vec<i64>) -> Result<Box<dyn Iterator<Item = i64>>> {
        if let (Some(likely), Range::Interval(ends)) = (self.likely, range) {
            let low = self.rules.value(&ends[0], slots)?;
            let high = self.rules.value(&ends[1], slots)?;
            if high.saturating_sub(low) > likely.len() as i64 {
                let within: Vec<i64> = likely.range(low..=high).copied().collect();
                return Ok(Box::new(within.into_iter()));
            }
        }
        Ok(Box::new(self.rules.range(range, slots)?))
    }

    fn apply(
        &mut self,
        index: usize,
        rule: &Move,
        kept: &[i64],
        slots: &mut Vec<i64>,
    ) -> Result<bool> {
        let mut to = Vec::new();
        if !self.rules.apply(rule, kept, slots, &mut to)? {
            return Ok(false);
        }
        let results = rule.results.iter();
        let after = results.map(|result| self.rules.value(result, slots));
        let after = after.collect::<Result<_>>()?;
        Ok((self.visit)(Played {
            rule: index,
            before: rule.pattern.iter().map(|place| slots[place.slot]).collect(),
            after,
            chosen: rule
                .ranges
                .iter()
                .map(|(choice, _)| slots[choice.slot])
                .collect(),
            to,
        }))
    }
}
