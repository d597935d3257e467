//! Runs a machine on the greedy numerals of `library/Numerals.lean`, and keeps the tour that Lean checks.

use super::automaton::Automaton;
use super::data::table;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The most transitions in one automaton, counting those on words that are no numerals.
const MAX_TRANSITIONS: usize = 2_000_000;
const MAX_LETTERS: usize = 4_096;

/// The word of a numeration other than base 2.
#[derive(Clone, Copy)]
pub struct Numerals<'a>(pub &'a [u16]);

/// The digits that come next on all tracks, and the phases after them.
pub struct Column {
    pub digits: Vec<usize>,
    pub phases: usize,
}

/// The states that a machine reaches, each with the phases of its tracks.
pub struct Tour<S> {
    pub states: Vec<(S, usize)>,
    /// By state, then by column.
    pub rows: Vec<Vec<u32>>,
    /// The smallest automaton that agrees with the machine, and the image in it of each state.
    pub result: Automaton,
    images: Vec<u32>,
}

impl Numerals<'_> {
    pub fn radix(self) -> usize {
        usize::from(self.0[0]) + usize::from(self.0.len() > 1)
    }

    pub fn letter(self, digits: impl DoubleEndedIterator<Item = usize>) -> usize {
        digits.rfold(0, |letter, digit| letter * self.radix() + digit)
    }

    /// The digits that may come in a phase, each with the next phase.
    pub fn digits_in(self, phase: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let most = usize::from(self.0[phase]);
        let matching = (phase + 1 < self.0.len()).then_some((most, phase + 1));
        (0..most).map(|digit| (digit, 0)).chain(matching)
    }

    pub fn columns(self, tracks: usize, phases: usize) -> Vec<Column> {
        if tracks == 0 {
            let digits = Vec::new();
            return vec![Column { digits, phases: 0 }];
        }
        let mut columns = Vec::new();
        for others in self.columns(tracks - 1, phases / self.0.len()) {
            for (digit, phase) in self.digits_in(phases % self.0.len()) {
                columns.push(Column {
                    digits: [&[digit], &others.digits[..]].concat(),
                    phases: others.phases * self.0.len() + phase,
                });
            }
        }
        columns
    }

    /// `None` if the machine is too large, or `step` gives up.
    pub fn tour<S: Clone + Eq + Hash>(
        self,
        tracks: usize,
        start: S,
        mut step: impl FnMut(&S, &Column) -> Option<S>,
        is_final: impl Fn(&S) -> bool,
    ) -> Option<Tour<S>> {
        let letters = self.radix().checked_pow(tracks as u32);
        let letters = letters.filter(|letters| *letters <= MAX_LETTERS)?;
        let mut columns = FxHashMap::default();
        let mut numbers = FxHashMap::from_iter([((start.clone(), 0), 0)]);
        let mut states = vec![(start, 0)];
        let mut rows = Vec::new();
        while let Some((state, phases)) = states.get(rows.len()).cloned() {
            if states.len() * letters > MAX_TRANSITIONS {
                return None;
            }
            let columns = columns.entry(phases);
            let mut row = Vec::new();
            for column in columns.or_insert_with(|| self.columns(tracks, phases)) {
                let next = numbers.entry((step(&state, column)?, column.phases));
                row.push(*next.or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() as u32 - 1
                }));
            }
            rows.push(row);
        }

        // Words that are no numerals lead to one more state, which rejects; but a state that accepts
        // every numeral becomes one that accepts every word, so that it is plain in a negation too.
        let mut finals: Vec<bool> = states.iter().map(|(state, _)| is_final(state)).collect();
        let accepts_all = accept_all(&rows, &finals);
        let mut next = vec![states.len() as u32; (states.len() + 1) * letters];
        finals.push(false);
        for (state, row) in rows.iter().enumerate() {
            let own = &mut next[state * letters..][..letters];
            if accepts_all[state] {
                own.fill(state as u32);
            }
            for (column, target) in columns[&states[state].1].iter().zip(row) {
                own[self.letter(column.digits.iter().copied())] = *target;
            }
        }
        let walk = Automaton {
            word: self.0.to_vec(),
            msd: true,
            tracks,
            next,
            finals,
        };
        let (result, images) = walk.minimal();
        Some(Tour {
            states,
            rows,
            result,
            images,
        })
    }
}

/// For each state, whether only final states can be reached from it.
fn accept_all(rows: &[Vec<u32>], finals: &[bool]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); rows.len()];
    for (state, row) in rows.iter().enumerate() {
        for target in row {
            sources[*target as usize].push(state);
        }
    }
    let mut accepts_all = finals.to_vec();
    let mut pending: Vec<usize> = (0..rows.len()).filter(|state| !finals[*state]).collect();
    while let Some(state) = pending.pop() {
        for source in &sources[state] {
            if std::mem::take(&mut accepts_all[*source]) {
                pending.push(*source);
            }
        }
    }
    accepts_all
}

impl<S> Tour<S> {
    /// The kernel's cost of each state, given that of a transition.
    pub fn costs(&self, each: u64) -> Vec<u64> {
        let cost = |row: &Vec<u32>| 1 + each * row.len() as u64;
        self.rows.iter().map(cost).collect()
    }

    /// `code` gives the number that stands for a state in Lean.
    pub fn to_lean(&self, code: impl Fn(&S) -> BigUint) -> String {
        let size = self.states.len();
        let packed = |row: &Vec<u32>| (row.iter()).rfold(BigUint::ZERO, |row, j| row * size + *j);
        format!(
            "Tour := ⟨{}, {}, {}, {}, {}⟩",
            size - 1,
            table(self.states.iter().map(|(state, _)| code(state))),
            table(self.images[..size].iter().copied()),
            table(self.states.iter().map(|(_, phases)| *phases)),
            table(self.rows.iter().map(packed))
        )
    }
}
