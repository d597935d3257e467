//! Deterministic automata over tuples of numbers, and the constructions that mirror `and`, `not` and `exists`.

use super::Logic;
use crate::certificate::Digits;
use crate::error::{Result, exact};
use crate::hash::Map;
use std::hash::Hash;
use std::ops::Add;

/// The name of a number that automata read.
pub type Track = usize;

/// A complete, minimal automaton that starts in state 0. Bit i of a letter is a digit of `tracks[i]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    tracks: Vec<Track>,
    accepting: Vec<bool>,
    next: Vec<u32>,
}

impl Digits {
    /// The places of a non-negative `i64`, in the order that they are read.
    pub fn places(self) -> impl Iterator<Item = u32> {
        (0..63).map(move |place| {
            if self == Digits::Lsd {
                place
            } else {
                62 - place
            }
        })
    }
}

impl Dfa {
    pub fn constant(truth: bool) -> Dfa {
        Dfa {
            tracks: Vec::new(),
            accepting: vec![truth],
            next: vec![0],
        }
    }

    /// In ascending order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> std::ops::Range<u32> {
        0..u32::try_from(self.accepting.len()).expect("`explore` numbers every state")
    }

    pub fn letters(&self) -> std::ops::Range<usize> {
        0..1 << self.tracks.len()
    }

    #[inline]
    pub fn next(&self, state: u32, letter: usize) -> u32 {
        self.next[((state as usize) << self.tracks.len()) + letter]
    }

    pub fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    #[expect(
        clippy::should_implement_trait,
        reason = "a method reads better beside `and` and `or`"
    )]
    pub fn not(mut self) -> Dfa {
        self.accepting
            .iter_mut()
            .for_each(|accepting| *accepting = !*accepting);
        self
    }

    /// Runs on one number, 0 or more, for each track.
    pub fn accepts(&self, digits: Digits, numbers: &[i64]) -> bool {
        let letter = |place| {
            numbers.iter().rfold(0, |letter, number| {
                2 * letter + usize::from(number >> place & 1 == 1)
            })
        };
        self.is_accepting(
            digits
                .places()
                .fold(0, |state, place| self.next(state, letter(place))),
        )
    }
}

/// For each letter, the sum of the weights of its set bits.
pub(super) fn letter_sums<T: Copy + Default + Add<Output = T>>(
    weights: impl Iterator<Item = T>,
) -> Vec<T> {
    weights.fold(vec![T::default()], |mut sums, weight| {
        (0..sums.len()).for_each(|letter| sums.push(sums[letter] + weight));
        sums
    })
}

/// For each letter over the tracks `all`, the letter that an automaton over `some` of them reads.
fn restrictions(all: &[Track], some: &[Track]) -> Vec<usize> {
    letter_sums(all.iter().map(|track| {
        (0..some.len())
            .filter(|i| some[*i] == *track)
            .map(|i| 1 << i)
            .sum()
    }))
}

/// A step counts for more where the table of states has outgrown the processor's cache.
fn slowdown(states: usize) -> usize {
    if states < 50_000 { 1 } else { 4 }
}

impl Logic<'_> {
    fn alphabet(&self, mut tracks: Vec<Track>) -> Result<Vec<Track>> {
        tracks.sort_unstable();
        tracks.dedup();
        self.rules.budget.limits.allow_tracks(tracks.len())?;
        Ok(tracks)
    }

    /// Builds the automaton whose states are the lists that `step` reaches from `start`.
    pub fn explore<T, S: AsRef<[T]> + Clone + Eq + Hash>(
        &self,
        tracks: Vec<Track>,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Dfa> {
        let mut dfa = Dfa {
            tracks: self.alphabet(tracks)?,
            accepting: Vec::new(),
            next: Vec::new(),
        };
        let (mut numbers, mut states, mut bytes) =
            (Map::from_iter([(start.clone(), 0)]), vec![start], 0);
        while let Some(state) = states.get(dfa.accepting.len()).cloned() {
            self.rules.budget.spend(50 * slowdown(states.len()))?;
            dfa.accepting.push(accepts(&state));
            for letter in dfa.letters() {
                let target = step(&state, letter);
                self.rules.budget.spend(
                    (state.as_ref().len() + 2 * target.as_ref().len())
                        .max(6 * slowdown(states.len())),
                )?;
                let number = *numbers.entry(target).or_insert_with_key(|target| {
                    bytes += 200 + 2 * size_of_val(target.as_ref()) + 16 * dfa.letters().len();
                    states.push(target.clone());
                    states.len() - 1
                });
                self.rules.budget.borrow(bytes)?;
                dfa.next.push(exact(u32::try_from(number).ok(), None)?);
            }
        }
        self.minimise(dfa)
    }

    /// Moore's algorithm: tell states apart by acceptance, then by where each letter leads, until nothing changes.
    fn minimise(&self, dfa: Dfa) -> Result<Dfa> {
        let width = dfa.letters().len();
        let mut class: Vec<u32> = dfa
            .accepting
            .iter()
            .map(|is| u32::from(*is != dfa.accepting[0]))
            .collect();
        loop {
            self.rules
                .budget
                .spend(slowdown(class.len()) * (dfa.next.len() + 10 * class.len()))?;
            let rows: Vec<u32> = dfa
                .next
                .iter()
                .map(|state| class[*state as usize])
                .collect();
            let mut numbers = Map::with_capacity_and_hasher(class.len(), Default::default());
            let mut merged = Dfa {
                tracks: dfa.tracks.clone(),
                accepting: Vec::new(),
                next: Vec::new(),
            };
            let mut refined = Vec::with_capacity(class.len());
            for ((old, row), accepting) in class.iter().zip(rows.chunks(width)).zip(&dfa.accepting)
            {
                refined.push(*numbers.entry((old, row)).or_insert_with(|| {
                    merged.accepting.push(*accepting);
                    merged.next.extend(row);
                    merged.states().end - 1
                }));
            }
            // Classes are numbered in order of first appearance, so the same partition gets the same numbers.
            if refined == class {
                return Ok(merged);
            }
            class = refined;
        }
    }

    /// Runs two automata side by side.
    pub fn combine(&self, a: &Dfa, b: &Dfa, accepts: impl Fn(bool, bool) -> bool) -> Result<Dfa> {
        let tracks = self.alphabet([a.tracks(), b.tracks()].concat())?;
        let (for_a, for_b) = (
            restrictions(&tracks, &a.tracks),
            restrictions(&tracks, &b.tracks),
        );
        let step = |&[s, t]: &[u32; 2], letter: usize| {
            [a.next(s, for_a[letter]), b.next(t, for_b[letter])]
        };
        self.explore(tracks, [0, 0], step, |&[s, t]| {
            accepts(a.is_accepting(s), b.is_accepting(t))
        })
    }

    pub fn and(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        self.rules.budget.spend(20 + a.next.len() + b.next.len())?;
        match (&a.accepting[..], &b.accepting[..]) {
            ([false], _) | (_, [false]) => Ok(Dfa::constant(false)),
            ([true], _) => Ok(b.clone()),
            (_, [true]) => Ok(a.clone()),
            _ => self.combine(a, b, |a, b| a && b),
        }
    }

    pub fn without(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        self.and(a, &b.clone().not())
    }

    pub fn or(&self, a: &Dfa, b: &Dfa) -> Result<Dfa> {
        Ok(self.without(&a.clone().not(), b)?.not())
    }

    pub fn all<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(T) -> Result<Dfa>,
    ) -> Result<Dfa> {
        items
            .into_iter()
            .try_fold(Dfa::constant(true), |all, item| {
                self.and(&all, &test(item)?)
            })
    }

    pub fn any<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(T) -> Result<Dfa>,
    ) -> Result<Dfa> {
        Ok(self.all(items, |item| Ok(test(item)?.not()))?.not())
    }

    /// Reads `name(track)` where `a` read `track`. Several tracks may get the same name.
    pub fn relabel(&self, a: &Dfa, name: impl Fn(Track) -> Track) -> Result<Dfa> {
        let names: Vec<Track> = a.tracks.iter().copied().map(name).collect();
        let tracks = self.alphabet(names.clone())?;
        let letters = restrictions(&tracks, &names);
        self.explore(
            tracks,
            [0],
            |&[state], letter| [a.next(state, letters[letter])],
            |&[state]| a.is_accepting(state),
        )
    }

    /// Accepts when some value of `track` makes `a` accept. A state is the set of those that some digits would reach.
    pub fn exists(&self, a: &Dfa, track: Track) -> Result<Dfa> {
        let Ok(index) = a.tracks.binary_search(&track) else {
            return Ok(a.clone());
        };
        let tracks: Vec<Track> = a
            .tracks
            .iter()
            .copied()
            .filter(|other| *other != track)
            .collect();
        let letters = restrictions(&tracks, &a.tracks);
        let guesses = |state, letter: usize| {
            [0, 1 << index].map(|digit| a.next(state, letters[letter] + digit))
        };
        // The hidden number may be the longest. Its extra digits, read beside zeros, come first or last.
        let mut starts: Vec<bool> = a.states().map(|state| state == 0).collect();
        let (mut ends, mut grows) = (a.accepting.clone(), true);
        while std::mem::take(&mut grows) {
            self.rules.budget.spend(2 * ends.len())?;
            for (from, to) in a
                .states()
                .flat_map(|from| guesses(from, 0).map(|to| (from as usize, to as usize)))
            {
                let (marks, from, to) = if self.digits == Digits::Msd {
                    (&mut starts, from, to)
                } else {
                    (&mut ends, to, from)
                };
                grows |= marks[from] && !std::mem::replace(&mut marks[to], true);
            }
        }
        let step = |states: &Vec<u32>, letter| {
            let mut reached: Vec<u32> = states
                .iter()
                .flat_map(|state| guesses(*state, letter))
                .collect();
            reached.sort_unstable();
            reached.dedup();
            reached
        };
        let start = a.states().filter(|state| starts[*state as usize]).collect();
        self.explore(tracks, start, step, |states| {
            states.iter().any(|state| ends[*state as usize])
        })
    }

    /// Reads the digits in the other order. A state says from which states of `a` the digits so far would be accepted.
    pub fn reverse(&self, a: &Dfa) -> Result<Dfa> {
        let step = |good: &Vec<bool>, letter| {
            a.states()
                .map(|from| good[a.next(from, letter) as usize])
                .collect()
        };
        self.explore(a.tracks.clone(), a.accepting.clone(), step, |good| good[0])
    }
}
