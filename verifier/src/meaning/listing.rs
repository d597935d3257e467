//! Lists positions: those of a `start` line, those with a given total, and all of them where they are few.

use super::layout::Position;
use super::rules::{Rules, Slots};
use crate::cost::{self, footprint};
use crate::error::{Result, Span, require, undecided};
use crate::syntax::{Collection, Comparison, Expr, Kind, LARGEST, Op, Start, StartAt, TOTAL};

/// Positions are few if trying so many lists of numbers finds them all.
const FEW: i64 = 1 << 22;

impl Rules<'_> {
    /// The positions that a `start` line names, in ascending order. There is at least one.
    pub fn starts(&self, start: &Start) -> Result<Vec<Position>> {
        match start.at.clone() {
            StartAt::Total(total) => {
                let positions = self.with_total(total)?;
                require!(
                    !positions.is_empty(),
                    start.span,
                    NotAPosition,
                    "no position has total {total}"
                );
                Ok(positions)
            }
            StartAt::Sizes(mut sizes) => {
                let is_position = self.normalise(&mut sizes)?;
                require!(
                    is_position,
                    start.span,
                    NotAPosition,
                    "this start is not a position of the game"
                );
                self.budget.keep(2 * footprint(&sizes))?;
                Ok(vec![sizes])
            }
        }
    }

    /// In a game of heaps alone or of state variables alone, every position with the first player to move whose sizes
    /// add up to `total`, in ascending order.
    pub fn with_total(&self, total: i64) -> Result<Vec<Position>> {
        let layout = &self.game.layout;
        let has_heaps = layout.has_heaps();
        let length = if has_heaps {
            layout.collection.length()
        } else {
            Some(layout.state.len())
        };
        let mut found = Vec::new();
        // Each entry is the sizes so far, what is left to share, and the next size to try. Heaps go largest first.
        let mut pending = vec![(Vec::new(), total, total)];
        while let Some((mut sizes, left, size)) = pending.pop() {
            self.budget.spend(cost::POSITION + sizes.len())?;
            if left == 0 {
                sizes.resize(length.unwrap_or(sizes.len()), 0);
                sizes.extend(layout.mover.as_ref().map(|_| 1));
                if self.normalise(&mut sizes)? {
                    self.budget.keep(2 * footprint(&sizes))?;
                    found.push(sizes);
                }
                continue;
            }
            let places = length.map(|length| length - sizes.len());
            let can_finish = if has_heaps {
                let holds_the_rest = |places| i128::from(size) * places as i128 >= left.into();
                size > 0 && places.is_none_or(holds_the_rest)
            } else {
                // The last variable takes all that is left.
                size >= 0 && (size == left || places > Some(1))
            };
            if can_finish {
                pending.push((sizes.clone(), left, size - 1));
                sizes.push(size);
                let rest = left - size;
                let next_size = if has_heaps { rest.min(size) } else { rest };
                pending.push((sizes, rest, next_size));
            }
        }
        found.sort();
        Ok(found)
    }

    /// The greatest value of each number of a position, if the positions are few.
    fn bounds(&self) -> Option<Vec<i64>> {
        let layout = &self.game.layout;
        let mut bounds = Vec::new();
        if layout.collection != Collection::None {
            let limits = [
                self.bound(TOTAL),
                self.bound(LARGEST),
                *layout.entries().end(),
            ];
            bounds = vec![limits.into_iter().min()?; layout.collection.length()?];
        }
        bounds.extend((0..layout.state.len()).map(|i| self.bound(layout.first_state_slot() + i)));
        bounds.extend(layout.mover.as_ref().map(|_| 2));
        let lists = bounds.iter().try_fold(1_i64, |lists, bound| {
            lists.checked_mul(bound.checked_add(1)?)
        })?;
        (lists <= FEW).then_some(bounds)
    }

    /// A number, 0 or more, that `where` plainly keeps a variable from passing.
    pub(crate) fn bound(&self, slot: usize) -> i64 {
        let mut least = i64::MAX;
        let mut conditions = Vec::from_iter(&self.game.layout.condition);
        while let Some(condition) = conditions.pop() {
            if let Kind::Apply(Op::And, both) = &condition.kind {
                conditions.extend(both);
            }
            let Kind::Chain(operands, links) = &condition.kind else {
                continue;
            };
            for (pair, link) in operands.windows(2).zip(links) {
                let is_upper_bound = [Comparison::Less, Comparison::AtMost].contains(link);
                if is_upper_bound && pair[0].kind.slot() == Some(slot) && pair[1].is_fixed() {
                    least = least.min(self.value(&pair[1], &mut Vec::new()).unwrap_or(i64::MAX));
                }
            }
        }
        least.max(0)
    }

    /// Whether a claim cannot be decided by trying every case.
    pub fn is_endless(&self, claim: &Expr) -> bool {
        let has_positions = claim.contains(|kind| matches!(kind, Kind::Positions(..)));
        claim.is_unbounded() || (has_positions && self.bounds().is_none())
    }

    /// The first position, in lexicographic order, where a condition has the wanted truth. It sees `outer` too.
    pub fn first_position(
        &self,
        condition: &Expr,
        wanted: bool,
        outer: &Slots,
        span: Span,
    ) -> Result<Option<Position>> {
        let Some(bounds) = self.bounds() else {
            return undecided(span, "the positions of this game are too many to list");
        };
        let mut sizes = vec![0; bounds.len()];
        loop {
            self.budget.spend(cost::POSITION + sizes.len())?;
            let mut position = sizes.clone();
            if self.normalise(&mut position)? && position == sizes {
                let mut slots = [outer.clone(), self.variables(&position, [true; 3])?].concat();
                if self.at(&position).holds(condition, &mut slots)? == wanted {
                    return Ok(Some(position));
                }
            }
            let Some(last_to_grow) = (0..sizes.len()).rfind(|i| sizes[*i] < bounds[*i]) else {
                return Ok(None);
            };
            sizes[last_to_grow] += 1;
            sizes[last_to_grow + 1..].fill(0);
        }
    }
}
