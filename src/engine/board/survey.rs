//! The numbers of a position from those of its children, and the child to search next.

use super::numbers::{Numbers, Status, size_above};
use super::packing::Bits;

/// A child is left only when it looks this many times as costly as another, because coming back has a cost too.
const STICKINESS: f32 = 1.5;

pub struct Child<const N: usize> {
    pub bits: Bits<N>,
    pub status: Status,
    /// The move that leads to it.
    pub number: usize,
    /// What its disproof number is multiplied by.
    pub handicap: f32,
}

/// What the children of a position add up to.
pub struct Survey {
    pub status: Status,
    /// The child that looks cheapest to refute, and the cost of the next.
    pub best: usize,
    runner_up: f32,
}

impl Survey {
    #[inline(always)]
    pub fn of<const N: usize>(children: &[Child<N>]) -> Survey {
        let mut survey = Survey {
            status: Status::OnPath,
            best: 0,
            runner_up: f32::INFINITY,
        };
        let mut cheapest = f32::INFINITY;
        let mut open_sum = 0.0;
        let mut settled_sum = 0.0;
        let mut settled_largest = 0.0_f32;
        for (index, child) in children.iter().enumerate() {
            match child.status {
                Status::Fails { size } => {
                    survey.status = Status::Succeeds {
                        size: size_above(size, size),
                    };
                    return survey;
                }
                Status::Succeeds { size } => {
                    settled_sum += size;
                    settled_largest = settled_largest.max(size);
                }
                Status::Open(numbers) => {
                    open_sum += numbers.proof;
                    let cost = (numbers.disproof * child.handicap).min(f32::MAX);
                    survey.runner_up = survey.runner_up.min(cost.max(cheapest));
                    if cost < cheapest {
                        cheapest = cost;
                        survey.best = index;
                    }
                }
                Status::OnPath => unreachable!("a position that repeats ends the search"),
            }
        }
        survey.status = if open_sum == 0.0 {
            Status::Fails {
                size: size_above(settled_sum, settled_largest),
            }
        } else {
            Status::Open(Numbers::capped(cheapest, open_sum))
        };
        survey
    }

    /// How far the best child's numbers may rise before it is time to look at the others again.
    #[inline(always)]
    pub fn bounds_for<const N: usize>(
        &self,
        child: &Child<N>,
        numbers: Numbers,
        bounds: Numbers,
    ) -> Numbers {
        let Status::Open(own) = child.status else {
            unreachable!("the best child is open");
        };
        let proof = bounds.disproof - numbers.disproof + own.proof;
        let disproof = bounds.proof.min(self.runner_up * STICKINESS) / child.handicap;
        // A bound that is already reached would bring the search straight back, for ever.
        Numbers {
            proof: proof.max(own.proof * 1.01),
            disproof: disproof.max(own.disproof * 1.01),
        }
    }
}
