//! What automata need outside base 2: which words are numbers, and how to compare sums of them.
//!
//! An automaton is right about words that are numbers, and may say anything of the rest. That survives `and`, `or`
//! and `not`, so only `exists`, `smallest` and `load` have to leave the other words out.

use super::{Dfa, Linear, Logic, Track};
use crate::certificate::Digits;
use crate::error::{Result, exact, overflow};
use crate::syntax::Comparison;
use std::cell::Cell;
use std::cmp::Ordering;

/// A larger constant is read on a track, as that takes far fewer states.
const SMALL_CONSTANT: u64 = 40;

impl Logic<'_> {
    /// The part of a set where every track holds a number. In base k, every word is one.
    pub fn only_numbers(&self, set: &Dfa) -> Result<Dfa> {
        if self.numeration.is_base() {
            return Ok(set.clone());
        }
        let numbers = self.all(set.tracks(), |track| self.is_number(*track))?;
        self.combine(set, &numbers, |is_in, is_number| is_in && is_number)
    }

    /// A word is greedy when no part of it reaches the numeration's word. The state is how much of that it matches.
    fn is_number(&self, track: Track) -> Result<Dfa> {
        let word = self.numeration.word();
        let step = |&[matched]: &[usize; 1], digit: usize| {
            let order = word.get(matched).map(|most| digit.cmp(&usize::from(*most)));
            match order {
                Some(Ordering::Less) => [0],
                Some(Ordering::Equal) => [matched + 1],
                Some(Ordering::Greater) | None => [word.len()],
            }
        };
        self.explore(vec![track], [0], step, |&[matched]| matched < word.len())
    }

    /// The state is how many digits of the constant have been read, or `None` after a wrong one.
    fn is_constant(&self, track: Track, constant: i64) -> Result<Dfa> {
        let digits = self.numeration.encode(&[constant], Digits::Msd);
        let step = |&[read]: &[Option<usize>; 1], digit: usize| match read {
            Some(0) if digit == 0 => [read],
            Some(read) if digits.get(read) == Some(&digit) => [Some(read + 1)],
            Some(_) | None => [None],
        };
        let accepts = |&[read]: &[Option<usize>; 1]| read == Some(digits.len());
        self.explore(vec![track], [Some(0)], step, accepts)
    }

    /// Compares a sum with 0, from the most significant digit.
    /// Entry j of a state is the sum, less its constant, if j zeros were to follow the digits so far.
    /// Once its sign is settled, the state is that sign alone.
    pub(super) fn by_recurrence(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
        if sum.constant.unsigned_abs() > SMALL_CONSTANT {
            return self.with_constant_on_track(sum, comparison);
        }
        let tracks = sum.tracks();
        let added = self.letter_sums(&tracks, |track| i128::from(sum.coefficients[&track]))?;
        let opposite = Linear::default().plus(-1, sum)?;
        let has_overflowed = Cell::new(false);
        let step = |values: &Vec<i64>, letter: usize| {
            if values.len() == 1 {
                return values.clone();
            }
            match self.advanced(values, added[letter]) {
                Some(values) if self.stays_positive(sum, &values, 1) => vec![1],
                Some(values) if self.stays_positive(&opposite, &values, -1) => vec![-1],
                Some(values) => values,
                None => {
                    has_overflowed.set(true);
                    vec![0]
                }
            }
        };
        let accepts = |values: &Vec<i64>| match values[..] {
            [sign] => comparison.holds(sign.cmp(&0)),
            _ => comparison.holds(values[0].cmp(&-sum.constant)),
        };
        let start = vec![0; self.numeration.word().len()];
        let holds = self.explore(tracks, start, step, accepts)?;
        if has_overflowed.get() {
            return overflow(None);
        }
        self.only_numbers(&holds)
    }

    /// The state after one more digit on each track. `added` is their weighted sum.
    fn advanced(&self, values: &[i64], added: i128) -> Option<Vec<i64>> {
        let mut last = 0;
        for (factor, value) in self.numeration.word().iter().zip(values.iter().rev()) {
            last += i128::from(*factor) * i128::from(*value);
        }
        let shifted = values[1..].iter().map(|value| i128::from(*value));
        let mut next = Vec::new();
        for (value, place) in shifted.chain([last]).zip(self.numeration.places()) {
            let value = added.checked_mul(i128::from(*place))?.checked_add(value)?;
            next.push(i64::try_from(value).ok()?);
        }
        Some(next)
    }

    /// Whether a sum, whose state is `sign × values`, is above 0 whatever follows.
    /// The last j digits of a number are worth less than place value j, which bounds what they can take away.
    /// What is then left follows the recurrence, so if it is large enough for each j in the state, it always is.
    fn stays_positive(&self, sum: &Linear, values: &[i64], sign: i128) -> bool {
        let negatives = sum.coefficients.values().filter(|factor| **factor < 0);
        let pull: i128 = negatives.map(|factor| -i128::from(*factor)).sum();
        let enough = (1 - i128::from(sum.constant) - pull).max(0);
        let mut places = values.iter().zip(self.numeration.places());
        places.all(|(value, place)| {
            let most_taken = pull.saturating_mul(i128::from(*place));
            sign * i128::from(*value) - enough >= most_taken
        })
    }

    fn with_constant_on_track(&self, sum: &Linear, comparison: Comparison) -> Result<Dfa> {
        let track = self.variable();
        let size = exact(sum.constant.checked_abs(), None)?;
        let mut without_constant = sum.plus(sum.constant.signum(), &Linear::sum(&[track]))?;
        without_constant.constant = 0;
        let holds = self.by_recurrence(&without_constant, comparison)?;
        self.exists(&self.and(&holds, &self.is_constant(track, size)?)?, track)
    }
}
