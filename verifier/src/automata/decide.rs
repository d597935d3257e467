//! Decides obligations and claims: each is true when the automaton of its counterexamples accepts nothing.

use super::{Arithmetic, Builder, Dfa, Linear, Logic, Track};
use crate::certificate::{Automaton, Digits};
use crate::error::{Result, check, rejected, undecided};
use crate::syntax::Comparison::AtMost;

/// Validates a table from a certificate, and says whether each state is accepting.
pub fn accepting_states(
    letters: usize,
    accepting: &[u32],
    transitions: &[Vec<u32>],
) -> Result<Vec<bool>> {
    let is_complete = transitions.iter().all(|row| row.len() == letters);
    check!(
        "automaton",
        is_complete && !transitions.is_empty(),
        "it needs a state, and {letters} transitions from each"
    );
    let named = transitions.iter().flatten().chain(accepting);
    let last = named.max().map_or(0, |state| *state as usize);
    check!(
        "automaton",
        last < transitions.len(),
        "there is no state {last}"
    );
    let mut accepts = vec![false; transitions.len()];
    for state in accepting {
        accepts[*state as usize] = true;
    }
    Ok(accepts)
}

impl Builder<'_> {
    /// A table from a certificate, as an automaton on tracks 0, 1, 2, …
    pub fn table(&self, tracks: usize, accepting: &[u32], transitions: &[Vec<u32>]) -> Result<Dfa> {
        let tracks = Vec::from_iter(0..tracks);
        let accepts = accepting_states(self.letters(&tracks)?, accepting, transitions)?;
        let step = |&[state]: &[usize; 1], letter: usize| [transitions[state][letter] as usize];
        self.explore(tracks, [0], step, |&[state]| accepts[state])
    }
}

impl Logic<'_> {
    /// Validates an automaton from a certificate. The constructions rely on leading zeros changing nothing.
    pub fn load(&self, automaton: &Automaton) -> Result<Dfa> {
        // With no fixed width, it reads a heap and its nim-value.
        let tracks = self.rules.game.layout.width().unwrap_or(2);
        let set = self.table(tracks, &automaton.accepting, &automaton.transitions)?;
        check!(
            "words",
            self.only_numbers(&set)? == set,
            "it accepts digits that are no number in its numeration"
        );
        self.never(
            "padding",
            self.padding_matters(&set)?,
            "gets another answer when written with more leading zeros",
        )?;
        Ok(set)
    }

    /// The words whose answer changes with one more leading zero.
    pub fn padding_matters(&self, a: &Dfa) -> Result<Dfa> {
        let tracks = a.tracks().to_vec();
        let differ = |plain, padded| a.is_accepting(plain) != a.is_accepting(padded);
        match self.digits {
            Digits::Msd => {
                let step = |pair: &[u32; 2], letter| pair.map(|state| a.next(state, letter));
                let accepts = |&[plain, padded]: &[u32; 2]| differ(plain, padded);
                self.explore(tracks, [0, a.next(0, 0)], step, accepts)
            }
            Digits::Lsd => {
                let step = |&[state]: &[u32; 1], letter| [a.next(state, letter)];
                let accepts = |&[state]: &[u32; 1]| differ(state, a.next(state, 0));
                self.explore(tracks, [0], step, accepts)
            }
        }
    }

    /// Rejects the evidence unless `failures` is empty, naming its least position or, in a sum game, its least heap.
    pub fn never(&self, check: &'static str, failures: Dfa, fault: &str) -> Result<()> {
        let layout = &self.rules.game.layout;
        let tracks = Vec::from_iter(0..layout.width().unwrap_or(1));
        let Some(mut sizes) = self.smallest(&failures, &tracks)? else {
            return Ok(());
        };
        if layout.has_heaps() {
            let heaps = layout.collection(&sizes).len();
            sizes[..heaps].sort();
        }
        let noun = if layout.width().is_some() {
            ""
        } else {
            "heap "
        };
        rejected(check, format!("{noun}{} {fault}", self.rules.spell(&sizes)))
    }

    /// The accepted values of `tracks` with the least total, and among those the first in lexicographic order.
    pub fn smallest(&self, set: &Dfa, tracks: &[Track]) -> Result<Option<Vec<i64>>> {
        let set = self.only_numbers(set)?;
        if set.is_empty() {
            return Ok(None);
        }
        let (_, mut set) = self.where_least(&set, &Linear::sum(tracks))?;
        let mut values = Vec::new();
        for track in tracks {
            let value;
            (value, set) = self.where_least(&set, &Linear::sum(&[*track]))?;
            values.push(value);
        }
        Ok(Some(values))
    }

    /// The least value that a sum of tracks has in a set that is not empty, and the part of the set where it has it.
    fn where_least(&self, set: &Dfa, sum: &Linear) -> Result<(i64, Dfa)> {
        let up_to = |bound| self.and(set, &self.linear(sum, AtMost, &Linear::constant(bound))?);
        let mut low = 0;
        let mut high: i64 = 0;
        while up_to(high)?.is_empty() {
            if high >= i64::MAX / 2 {
                return undecided(
                    None,
                    "a check or claim fails, but first at sizes that do not fit in 64 bits",
                );
            }
            low = high + 1;
            high = 2 * high + 1;
        }
        while low < high {
            let middle = low.midpoint(high);
            if up_to(middle)?.is_empty() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok((low, up_to(low)?))
    }
}
