//! The moves from a position, each with the line and the choices that make it.

use super::reading::anchor;
use std::collections::BTreeSet;
use winproof_verify::Result;
use winproof_verify::meaning::{Position, Rules, Slots};
use winproof_verify::syntax::{Kind, Move, Place, Range};

/// One way to play one `move` line.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// Which of the game's moves it is.
    pub rule: usize,
    /// What each place of the pattern held: the state variables, and then the heaps or cells.
    pub before: Vec<i64>,
    /// The value of each result, and how often it is repeated.
    pub after: Vec<(i64, i64)>,
    /// The offsets of the cells that it writes, or of the one that stands for a move that writes them all.
    pub cells: Vec<usize>,
    /// The values of the variables that follow `for`.
    pub chosen: Vec<i64>,
    pub to: Position,
}

/// Receives a move, and says whether to stop.
pub type Visit<'a> = &'a mut dyn FnMut(Played) -> bool;

pub struct Walk<'a> {
    /// They are at the position.
    pub rules: &'a Rules<'a>,
    pub position: &'a [i64],
    /// If given, these stand in for all the values of a range that has more.
    pub likely: Option<&'a BTreeSet<i64>>,
    pub visit: Visit<'a>,
}

impl Walk<'_> {
    /// Visits the moves, whether or not an ending has finished the game.
    pub fn run(&mut self) -> Result<()> {
        let game = self.rules.game;
        let mover = game.layout.mover(self.position);
        let mut slots = self.rules.slots(self.position)?;
        for (index, rule) in game.moves.iter().enumerate() {
            let is_open = rule.by.is_none_or(|player| player == mover);
            if is_open && self.choose(index, 0, self.position, &mut slots)? {
                break;
            }
        }
        Ok(())
    }

    /// Binds the heaps and then the ranges, after the first `bound`. Returns whether it was stopped.
    fn choose(
        &mut self,
        index: usize,
        bound: usize,
        kept: &[i64],
        slots: &mut Slots,
    ) -> Result<bool> {
        let rules = self.rules;
        let rule = &rules.game.moves[index];
        let wanted = rule.heaps().len();
        let heaps = rules.game.layout.collection(kept);
        let values: Box<dyn Iterator<Item = i64>> = if bound < wanted {
            Box::new(heaps.chunk_by(i64::eq).map(|run| run[0]))
        } else if let Some((_, range)) = rule.ranges.get(bound - wanted) {
            self.values(range, slots)?
        } else {
            return self.apply(index, rule, kept, slots);
        };
        for value in values {
            let mut others = kept.to_vec();
            rules.budget.spend(8 + kept.len() / 4)?;
            if bound < wanted {
                others.remove(heaps.partition_point(|size| *size < value));
            }
            if rules.with(value, slots, |slots| {
                self.choose(index, bound + 1, &others, slots)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn values(&self, range: &Range, slots: &mut Slots) -> Result<Box<dyn Iterator<Item = i64>>> {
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
        slots: &mut Slots,
    ) -> Result<bool> {
        let rules = self.rules;
        let mut played = Played::default();
        if !rules.apply(rule, kept, slots, &mut played.to)? {
            return Ok(false);
        }
        played.rule = index;
        played
            .before
            .extend(rule.pattern.iter().map(|place| slots[place.slot]));
        played
            .chosen
            .extend(rule.ranges.iter().map(|(choice, _)| slots[choice.slot]));
        for result in &rule.results {
            played.after.push(match &result.kind {
                Kind::Copies(both) => {
                    (rules.value(&both[1], slots)?, rules.value(&both[0], slots)?)
                }
                _ => (rules.value(result, slots)?, 1),
            });
        }
        for write in &rule.writes {
            let (indices, value) = match &write.place {
                Place::At(indices) => (Some(&indices[..]), write.value.as_ref()),
                Place::Each(_) => (anchor(rule), None),
            };
            let offset = indices.map_or(Ok(None), |indices| rules.offset(indices, slots))?;
            played.cells.extend(offset);
            played
                .before
                .push(offset.map_or(0, |offset| self.position[offset]));
            played
                .after
                .push((value.map_or(Ok(0), |value| rules.value(value, slots))?, 1));
        }
        Ok((self.visit)(played))
    }
}
