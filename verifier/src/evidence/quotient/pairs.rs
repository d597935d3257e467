//! The state of a position, paired with the states of its options.

use crate::cost;
use crate::error::Result;
use crate::meaning::Rules;
use std::collections::VecDeque;

pub type State = u32;

/// One bit for each state.
#[derive(Clone)]
pub struct StateSet(Vec<u64>);

impl StateSet {
    pub fn new(states: usize) -> StateSet {
        StateSet(vec![0; states.div_ceil(64)])
    }

    #[inline]
    pub fn insert(&mut self, state: State) {
        self.0[state as usize / 64] |= 1 << (state % 64);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn members(&self) -> Vec<State> {
        let mut members = Vec::new();
        for (first, mut word) in (0..).step_by(64).zip(self.0.iter().copied()) {
            while word != 0 {
                members.push(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
        members
    }

    /// Whether a pair with these options need not be followed, given one with the same state and `fewer`.
    /// A stuck position is judged the other way, so it speaks only for its like.
    #[inline]
    fn is_covered_by(&self, fewer: &StateSet) -> bool {
        let is_subset = fewer
            .0
            .iter()
            .zip(&self.0)
            .all(|(few, many)| few & !many == 0);
        is_subset && fewer.is_empty() == self.is_empty()
    }
}

/// For each state, sets of options of which none covers another.
pub struct Pairs(Vec<Vec<StateSet>>);

impl Pairs {
    pub fn new(states: usize) -> Pairs {
        Pairs(vec![Vec::new(); states])
    }

    pub fn has_state(&self, x: State) -> bool {
        !self.0[x as usize].is_empty()
    }

    pub fn all(&self) -> VecDeque<(State, StateSet)> {
        let of_state = |(x, sets): (State, &Vec<StateSet>)| {
            Vec::from_iter(sets.iter().map(|set| (x, set.clone())))
        };
        (0..).zip(&self.0).flat_map(of_state).collect()
    }

    /// Adds a pair unless it is covered, and says whether it did.
    pub fn insert(&mut self, rules: &Rules, x: State, options: StateSet) -> Result<bool> {
        let kept = &mut self.0[x as usize];
        let covering = kept.iter().position(|fewer| options.is_covered_by(fewer));
        let words = options.0.len();
        rules
            .budget
            .spend(covering.unwrap_or(2 * kept.len()) * words.div_ceil(cost::COPIES_PER_STEP))?;
        if covering.is_some() {
            return Ok(false);
        }
        rules
            .budget
            .keep(cost::footprint(&[]) + 2 * cost::NUMBER_BYTES * words)?;
        kept.retain(|more| !more.is_covered_by(&options));
        kept.push(options);
        Ok(true)
    }
}
