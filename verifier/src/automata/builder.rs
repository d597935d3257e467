//! The constructions on automata that mirror `and`, `or` and `not`. They know of no game and of no numbers.

use super::{Dfa, Track};
use crate::cost::automata as cost;
use crate::error::{Result, fit};
use crate::hash::Map;
use crate::limits::Budget;
use std::hash::Hash;
use std::ops::Add;

/// Room for most automata, so that their lists seldom have to grow.
const USUAL_STATES: usize = 14;
const USUAL_TRANSITIONS: usize = 128;

/// Builds automata, and pays for them.
#[derive(Clone)]
pub struct Builder<'a> {
    pub budget: &'a Budget,
    radices: Vec<usize>,
}

impl<'a> Builder<'a> {
    /// `radices` says how many digits tracks 0, 1, 2, … have. The last one goes for all later tracks too.
    pub fn new(budget: &'a Budget, radices: Vec<usize>) -> Builder<'a> {
        assert!(!radices.is_empty() && !radices.contains(&0));
        Builder { budget, radices }
    }

    pub fn radix(&self, track: Track) -> usize {
        self.radices[track.min(self.radices.len() - 1)]
    }

    /// How many letters there are over some tracks. The limit counts a track by the bits in its digit.
    pub fn letters(&self, tracks: &[Track]) -> Result<usize> {
        let mut letters: usize = 1;
        for track in tracks {
            letters = letters.saturating_mul(self.radix(*track));
        }
        let bits = (letters - 1).checked_ilog2().map_or(0, |top| top + 1);
        self.budget.limits.allow_tracks(bits as usize)?;
        Ok(letters)
    }

    /// For each letter over some tracks, the sum of each digit times the weight of its track.
    pub fn letter_sums<T: Copy + Default + Add<Output = T>>(
        &self,
        tracks: &[Track],
        weight: impl Fn(Track) -> T,
    ) -> Result<Vec<T>> {
        let mut sums = Vec::with_capacity(self.letters(tracks)?);
        sums.push(T::default());
        for track in tracks {
            let weight = weight(*track);
            // Each new letter is an earlier one with this track's digit raised by 1.
            for earlier in 0..sums.len() * (self.radix(*track) - 1) {
                sums.push(sums[earlier] + weight);
            }
        }
        Ok(sums)
    }

    /// For each letter over the tracks `all`, the letter over `some`. A track that is not in `all` reads 0.
    pub fn restrictions(&self, all: &[Track], some: &[Track]) -> Result<Vec<usize>> {
        self.letter_sums(all, |track| {
            let mut weight = 0;
            for other in some.iter().rev() {
                weight = weight * self.radix(*other) + usize::from(*other == track);
            }
            weight
        })
    }

    /// Builds the automaton whose states are the lists that `step` reaches from `start`. Tracks must ascend.
    pub fn explore<T, S: AsRef<[T]> + Clone + Eq + Hash>(
        &self,
        tracks: Vec<Track>,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Dfa> {
        assert!(tracks.is_sorted_by(|a, b| a < b));
        let mut dfa = Dfa {
            letters: self.letters(&tracks)?,
            tracks,
            accepting: Vec::with_capacity(USUAL_STATES),
            next: Vec::with_capacity(USUAL_TRANSITIONS),
        };
        let mut numbers = Map::with_capacity_and_hasher(USUAL_STATES, Default::default());
        numbers.insert(start.clone(), 0);
        let mut states = Vec::with_capacity(USUAL_STATES);
        states.push(start);
        let mut bytes = 0;
        while let Some(state) = states.get(dfa.accepting.len()).cloned() {
            let found = states.len();
            self.budget.spend(cost::state(found))?;
            dfa.accepting.push(accepts(&state));
            for letter in dfa.letters() {
                let target = step(&state, letter);
                let entries = state.as_ref().len() + target.as_ref().len();
                self.budget.spend(cost::transition(found, entries))?;
                if let Some(number) = numbers.get(&target) {
                    dfa.next.push(*number);
                    continue;
                }
                bytes += cost::state_bytes(size_of_val(target.as_ref()), dfa.letters);
                self.budget.borrow(bytes)?;
                let number = fit(states.len())?;
                numbers.insert(target.clone(), number);
                states.push(target);
                dfa.next.push(number);
            }
        }
        self.minimise(dfa)
    }

    /// Moore's algorithm: tell states apart by acceptance, then by where each letter leads, until nothing changes.
    fn minimise(&self, mut dfa: Dfa) -> Result<Dfa> {
        let differs_from_start = |state| dfa.is_accepting(state) != dfa.is_accepting(0);
        let mut classes = Vec::from_iter(dfa.states().map(differs_from_start).map(u32::from));
        loop {
            self.budget
                .spend(cost::refinement(classes.len(), dfa.next.len()))?;
            let rows = Vec::from_iter(dfa.next.iter().map(|state| classes[*state as usize]));
            let mut numbers = Map::with_capacity_and_hasher(classes.len(), Default::default());
            let mut refined = Vec::with_capacity(classes.len());
            for (class, row) in classes.iter().zip(rows.chunks(dfa.letters)) {
                let unused: u32 = fit(numbers.len())?;
                refined.push(*numbers.entry((*class, row)).or_insert(unused));
            }
            if numbers.len() == classes.len() {
                return Ok(dfa);
            }
            // Classes are numbered in order of first appearance, so the same partition gets the same numbers.
            if refined == classes {
                let accepting = std::mem::take(&mut dfa.accepting);
                dfa.next = Vec::with_capacity(numbers.len() * dfa.letters);
                for (state, row) in rows.chunks(dfa.letters).enumerate() {
                    let is_first_of_class = classes[state] as usize == dfa.accepting.len();
                    if is_first_of_class {
                        dfa.accepting.push(accepting[state]);
                        dfa.next.extend(row);
                    }
                }
                return Ok(dfa);
            }
            classes = refined;
        }
    }

    /// Runs two automata side by side.
    pub fn combine(&self, a: &Dfa, b: &Dfa, accepts: fn(bool, bool) -> bool) -> Result<Dfa> {
        let tracks = ascending([a.tracks(), b.tracks()].concat());
        let for_a = self.restrictions(&tracks, &a.tracks)?;
        let for_b = self.restrictions(&tracks, &b.tracks)?;
        let step = |&[s, t]: &[u32; 2], letter: usize| {
            [a.next(s, for_a[letter]), b.next(t, for_b[letter])]
        };
        let accepts = |&[s, t]: &[u32; 2]| accepts(a.is_accepting(s), b.is_accepting(t));
        self.explore(tracks, [0, 0], step, accepts)
    }

    /// The same, with no search where one of the two has a single state.
    fn join(&self, a: &Dfa, b: &Dfa, accepts: fn(bool, bool) -> bool) -> Result<Dfa> {
        self.budget
            .spend(cost::COPY + a.next.len() + b.next.len())?;
        let (other, if_true, if_false) = match (&a.accepting[..], &b.accepting[..]) {
            (&[a], _) => (b, accepts(a, true), accepts(a, false)),
            (_, &[b]) => (a, accepts(true, b), accepts(false, b)),
            _ => return self.combine(a, b, accepts),
        };
        if if_true == if_false {
            return Ok(Dfa::constant(if_true));
        }
        Ok(other.clone().has_truth(if_true))
    }

    pub fn and(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        self.join(a, b, |a, b| a && b)
    }

    pub fn without(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        self.join(a, b, |a, b| a && !b)
    }

    pub fn or(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        self.join(a, b, |a, b| a || b)
    }

    pub fn all<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(T) -> Result<Dfa>,
    ) -> Result<Dfa> {
        let mut all = Dfa::constant(true);
        for item in items {
            all = self.and(&all, &test(item)?)?;
        }
        Ok(all)
    }

    pub fn any<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(T) -> Result<Dfa>,
    ) -> Result<Dfa> {
        let none = self.all(items, |item| Ok(test(item)?.not()))?;
        Ok(none.not())
    }

    /// Reads `name(track)`, which has as many digits, where `a` read `track`. Several tracks may get the same name.
    pub fn relabel(&self, a: &Dfa, name: impl Fn(Track) -> Track) -> Result<Dfa> {
        let mut names = Vec::new();
        for track in a.tracks() {
            assert_eq!(self.radix(name(*track)), self.radix(*track));
            names.push(name(*track));
        }
        self.reading(a, ascending(names.clone()), &names)
    }

    pub fn swap(&self, a: &Dfa, one: Track, other: Track) -> Result<Dfa> {
        self.relabel(a, |track| {
            if track == one {
                other
            } else if track == other {
                one
            } else {
                track
            }
        })
    }

    /// Reads `tracks`, and passes on to `a` those that are named, one for each of its own.
    pub(super) fn reading(&self, a: &Dfa, tracks: Vec<Track>, names: &[Track]) -> Result<Dfa> {
        let letters = self.restrictions(&tracks, names)?;
        let step = |&[state]: &[u32; 1], letter: usize| [a.next(state, letters[letter])];
        self.explore(tracks, [0], step, |&[state]| a.is_accepting(state))
    }

    /// Pays for holding an automaton until the end.
    pub fn kept(&self, set: Dfa) -> Result<Dfa> {
        self.budget.keep(cost::kept_bytes(set.next.len()))?;
        Ok(set)
    }

    /// Reads the letters in the other order. A state says from which states of `a` those so far would be accepted.
    pub fn reverse(&self, a: &Dfa) -> Result<Dfa> {
        let step = |good: &Vec<bool>, letter| {
            let is_good = |from| good[a.next(from, letter) as usize];
            a.states().map(is_good).collect()
        };
        self.explore(a.tracks.clone(), a.accepting.clone(), step, |good| good[0])
    }
}

/// Sorted, with no repeats.
pub(super) fn ascending<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
