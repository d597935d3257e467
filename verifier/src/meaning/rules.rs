//! What a game means: its positions, its moves and its endings.

use super::position::{Position, footprint};
use crate::error::{Result, exact, malformed, undecided};
use crate::limits::Budget;
use crate::syntax::*;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub game: &'a Game,
    pub budget: &'a Budget,
    /// Answers `losing`, `winning`, `nim` and `periodic`, which only claims ask.
    pub answer: &'a dyn Fn(Question, &[i64]) -> Result<i64>,
}

/// The values of the variables in scope.
pub type Slots = Vec<i64>;

/// Receives the heaps that a candidate move leaves alone, and the values of its variables.
type Candidate<'a> = &'a mut dyn FnMut(&[i64], &mut Slots) -> Result<()>;

impl<'a> Rules<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget) -> Rules<'a> {
        Rules {
            game,
            budget,
            answer: &|question, _| undecided(None, format!("`{}` is not known", question.text())),
        }
    }

    pub fn spell(&self, position: &[i64]) -> String {
        self.game.shape.spell(position)
    }

    /// Puts sizes in their normal form, and says whether they are a position.
    pub fn normalise(&self, sizes: &mut Vec<i64>) -> Result<bool> {
        self.budget.spend(sizes.len() / 2)?;
        self.budget.limits.allow_heaps(sizes.len())?;
        if !self.game.shape.is_ordered() && !sizes.is_sorted() {
            sizes.sort();
        }
        Ok(match &self.game.shape {
            Shape::Heaps => {
                sizes.drain(..sizes.iter().take_while(|size| **size == 0).count());
                sizes.first().is_none_or(|least| *least > 0)
            }
            Shape::Fixed { count, nonempty } => {
                sizes.len() == *count && sizes[0] >= i64::from(*nonempty)
            }
            Shape::State { names, .. }
                if sizes.len() != names.len() || sizes.iter().any(|size| *size < 0) =>
            {
                false
            }
            Shape::State { condition, .. } => condition
                .as_ref()
                .map_or(Ok(true), |c| self.holds(c, sizes))?,
        })
    }

    /// The variables that moves and endings see.
    pub fn slots(&self, position: &[i64]) -> Result<Slots> {
        self.budget.spend(20 + position.len())?;
        if self.game.shape.is_ordered() {
            return Ok(position.to_vec());
        }
        let total = position
            .iter()
            .try_fold(0i64, |total, size| total.checked_add(*size));
        let total = if self.game.reads_summary[0] {
            exact(total, None)?
        } else {
            0
        };
        let count = position.iter().map(|size| i64::from(*size > 0)).sum();
        Ok(vec![total, count, position.last().copied().unwrap_or(0)])
    }

    /// Visits each option of a position, once for every move to it. Returns the winner if the game is finished there.
    pub fn play(
        &self,
        position: &[i64],
        visit: &mut dyn FnMut(&[i64]) -> Result<()>,
    ) -> Result<Option<Winner>> {
        let (mut slots, mut next, mut stuck) = (
            self.slots(position)?,
            Vec::with_capacity(position.len() + 1),
            true,
        );
        self.budget
            .spend(self.game.endings.len() + self.game.moves.len())?;
        for ending in &self.game.endings {
            if self.holds(&ending.condition, &mut slots)? {
                return Ok(Some(ending.winner));
            }
        }
        for rule in &self.game.moves {
            self.choose(rule, 0, position, &mut slots, &mut |kept, slots| {
                let is_move = self.apply(rule, kept, slots, &mut next)?;
                stuck &= !is_move;
                if is_move { visit(&next) } else { Ok(()) }
            })?;
        }
        Ok(stuck.then_some(if self.game.misere {
            Winner::First
        } else {
            Winner::Second
        }))
    }

    /// The distinct options in ascending order, and the winner if the game is finished.
    pub fn options(&self, position: &[i64]) -> Result<(Vec<Position>, Option<Winner>)> {
        let (mut options, mut bytes) = (Vec::new(), 0);
        let finished = self.play(position, &mut |option| {
            bytes += footprint(option);
            options.push(option.to_vec());
            self.budget.spend(30).and(self.budget.borrow(bytes))
        })?;
        options.sort();
        options.dedup();
        Ok((options, finished))
    }

    /// Binds a move's variables in every way, after the first `bound`: the pattern to different heaps, then the ranges.
    fn choose(
        &self,
        rule: &Move,
        bound: usize,
        kept: &[i64],
        slots: &mut Slots,
        then: Candidate,
    ) -> Result<()> {
        let heaps = if self.game.shape.is_ordered() {
            0
        } else {
            rule.pattern.len()
        };
        let mut bind = |value, kept: &[i64], slots: &mut Slots| {
            self.with(value, slots, |slots| {
                self.choose(rule, bound + 1, kept, slots, then)
            })
        };
        if bound < heaps {
            self.budget.spend(8 + kept.len())?;
            let mut others = kept.get(1..).unwrap_or_default().to_vec();
            // Equal heaps give equal results, so only the first of each size is chosen.
            for i in (0..kept.len()).filter(|&i| i == 0 || kept[i] != kept[i - 1]) {
                if i > 0 {
                    // The heap chosen before this one goes back, in this one's place.
                    others[i - 1] = kept[i - 1];
                }
                bind(kept[i], &others, slots)?;
            }
            return Ok(());
        }
        match rule.ranges.get(bound - heaps) {
            Some((_, range)) => self
                .range(range, slots)?
                .try_for_each(|value| bind(value, kept, slots)),
            None => then(kept, slots),
        }
    }

    /// Writes the result of one candidate move to `next`, and says whether it is a move.
    pub fn apply(
        &self,
        rule: &Move,
        kept: &[i64],
        slots: &mut Slots,
        next: &mut Vec<i64>,
    ) -> Result<bool> {
        self.budget.spend(4)?;
        if !rule
            .guard
            .as_ref()
            .map_or(Ok(true), |guard| self.holds(guard, slots))?
        {
            return Ok(false);
        }
        kept.clone_into(next);
        for (i, result) in rule.results.iter().enumerate() {
            let size = self.value(result, slots)?;
            self.budget.spend(1 + next.len() / 8)?;
            match self.game.shape {
                Shape::State { .. } => next[rule.pattern[i].slot] = size,
                // In order already, so that `normalise` has nothing to sort.
                _ => next.insert(next.partition_point(|heap| *heap <= size), size),
            }
        }
        self.normalise(next)
    }

    /// The positions that a `start` line names, in ascending order. There is at least one.
    pub fn starts(&self, start: &Start) -> Result<Vec<Position>> {
        match start.at.clone() {
            StartAt::Total(total) => match self.with_total(total)? {
                none if none.is_empty() => {
                    malformed(start.span, format!("no position has total {total}"))
                }
                positions => Ok(positions),
            },
            StartAt::Sizes(mut sizes) => match self.normalise(&mut sizes)? {
                true => self.budget.keep(2 * footprint(&sizes)).and(Ok(vec![sizes])),
                false => malformed(start.span, "this start is not a position of the game"),
            },
        }
    }

    /// Every position whose sizes add up to `total`, in ascending order.
    pub fn with_total(&self, total: i64) -> Result<Vec<Position>> {
        let (ordered, arity) = (self.game.shape.is_ordered(), self.game.shape.arity());
        // Each entry is the sizes so far, what is left to share, and the next size to try. Heaps are listed largest first.
        let (mut pending, mut found) = (vec![(Vec::new(), total, total)], Vec::new());
        while let Some((mut sizes, left, size)) = pending.pop() {
            self.budget.spend(20 + sizes.len())?;
            let places = arity.map(|count| count - sizes.len());
            let can_finish = match ordered {
                true => size == left || (size >= 0 && places > Some(1)),
                false => {
                    size > 0
                        && places.is_none_or(|places| size as i128 * places as i128 >= left as i128)
                }
            };
            if left == 0 {
                sizes.resize(arity.unwrap_or(sizes.len()), 0);
                if self.normalise(&mut sizes)? {
                    self.budget.keep(2 * footprint(&sizes))?;
                    found.push(sizes);
                }
            } else if can_finish {
                pending.push((sizes.clone(), left, size - 1));
                sizes.push(size);
                pending.push((
                    sizes,
                    left - size,
                    if ordered {
                        left - size
                    } else {
                        size.min(left - size)
                    },
                ));
            }
        }
        found.sort();
        Ok(found)
    }
}
