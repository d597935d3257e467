//! Decides obligations and claims: each is true when the automaton of its counterexamples accepts nothing.

use super::{Dfa, Linear, Logic, Track};
use crate::certificate::{Automaton, Digits};
use crate::error::{Result, check, rejected, undecided};
use crate::syntax::Comparison::AtMost;

impl Logic<'_> {
    /// Validates an automaton from a certificate. The constructions rely on leading zeros changing nothing.
    pub fn load(
        &self,
        Automaton {
            accepting,
            transitions,
            ..
        }: &Automaton,
    ) -> Result<Dfa> {
        let tracks = self.rules.game.layout.width().unwrap_or(2);
        self.rules.budget.limits.allow_tracks(tracks)?;
        let is_complete =
            !transitions.is_empty() && transitions.iter().all(|row| row.len() == 1 << tracks);
        check!(
            "automaton",
            is_complete,
            "it needs a state, and {} transitions from each",
            1 << tracks
        );
        let last = transitions
            .iter()
            .flatten()
            .chain(accepting)
            .max()
            .map_or(0, |state| *state as usize);
        check!(
            "automaton",
            last < transitions.len(),
            "there is no state {last}"
        );
        let mut accepts = vec![false; transitions.len()];
        accepting
            .iter()
            .for_each(|state| accepts[*state as usize] = true);
        let step = |&[state]: &[usize; 1], letter: usize| [transitions[state][letter] as usize];
        let set = self.explore((0..tracks).collect(), [0], step, |&[state]| accepts[state])?;
        self.never(
            "padding",
            self.padding_matters(&set)?,
            "gets another answer when written with more leading zeros",
        )?;
        Ok(set)
    }

    /// The words whose answer changes with one more leading zero.
    pub fn padding_matters(&self, a: &Dfa) -> Result<Dfa> {
        let pad = |state, when| {
            if self.digits == when {
                a.next(state, 0)
            } else {
                state
            }
        };
        let step = |states: &[u32; 2], letter| states.map(|state| a.next(state, letter));
        let differ = |&[plain, padded]: &[u32; 2]| {
            a.is_accepting(plain) != a.is_accepting(pad(padded, Digits::Lsd))
        };
        self.explore(a.tracks().to_vec(), [0, pad(0, Digits::Msd)], step, differ)
    }

    /// Rejects the evidence unless `failures` is empty, naming its least position or, in a sum game, its least heap.
    pub fn never(&self, check: &'static str, failures: Dfa, fault: &str) -> Result<()> {
        let layout = &self.rules.game.layout;
        let (tracks, noun) = match layout.width() {
            Some(width) => (Vec::from_iter(0..width), ""),
            None => (vec![0], "heap "),
        };
        let Some(mut sizes) = self.smallest(&failures, &tracks)? else {
            return Ok(());
        };
        if layout.has_heaps() {
            let heaps = layout.collection(&sizes).len();
            sizes[..heaps].sort();
        }
        rejected(check, format!("{noun}{} {fault}", self.rules.spell(&sizes)))
    }

    /// The accepted values of `tracks` with the least total, and among those the first in lexicographic order.
    pub fn smallest(&self, set: &Dfa, tracks: &[Track]) -> Result<Option<Vec<i64>>> {
        if set.is_empty() {
            return Ok(None);
        }
        let (mut set, mut values) = (set.clone(), Vec::new());
        for quantity in [tracks]
            .into_iter()
            .chain(tracks.chunks(1))
            .map(Linear::sum)
        {
            let at_most = |bound| {
                self.and(
                    &set,
                    &self.linear(&quantity, AtMost, &Linear::constant(bound))?,
                )
            };
            let mut places = 0;
            while at_most((1 << places) - 1)?.is_empty() {
                if places == 62 {
                    return undecided(
                        None,
                        "a check or claim fails, but first at sizes that do not fit in 64 bits",
                    );
                }
                places += 1;
            }
            // Each digit, from the top, is 0 unless that leaves nothing.
            let mut least = (1 << places) - 1;
            for digit in (0..places).rev().map(|place| 1 << place) {
                least -= if at_most(least - digit)?.is_empty() {
                    0
                } else {
                    digit
                };
            }
            set = at_most(least)?;
            values.push(least);
        }
        Ok(Some(values.split_off(1)))
    }
}
