//! Tables as decision diagrams: a set of tuples of numbers is a tree of their digits, most significant first,
//! in which equal subtrees are stored once. A table with a pattern then stays small however many digits it has.

use crate::engine::closed_form::letters::{digit, letters_over};
use crate::engine::progress::Progress;
use crate::source::words::grouped;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use winproof_verify::automata::Dfa;
use winproof_verify::{Budget, Digits, Numeration, Result};

/// A set of tuples. Whoever holds it knows its depth: how many digits each number has.
pub type Set = u32;
pub const EMPTY: Set = 0;
pub const FULL: Set = 1;

/// The memory of one remembered answer, with the slack of a hash table that is growing.
pub const ANSWER_BYTES: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Union(Set, Set),
    Without(Set, Set),
    LastDigit { set: Set, depth: u8, letter: u16 },
}

pub struct Diagrams<'a> {
    pub budget: &'a Budget,
    pub tracks: usize,
    pub numeration: Numeration,
    /// How many letters there are. A letter has one digit for each number.
    width: usize,
    /// For each set, its part under each letter.
    parts: Vec<Set>,
    numbers: HashTable<Set>,
    answers: FxHashMap<Question, Set>,
    /// The parts of the sets being built, innermost last.
    pending: Vec<Set>,
    progress: Progress,
    /// The digits of the table being made.
    depth: u8,
}

/// Builds the set whose part under each letter is the value of the block, which may itself build sets.
macro_rules! set_of {
    ($diagrams:expr, |$letter:ident| $part:expr) => {{
        for $letter in $diagrams.letters() {
            let part = $part;
            $diagrams.push_part(part);
        }
        $diagrams.join_parts()?
    }};
}
pub(super) use set_of;

impl<'a> Diagrams<'a> {
    pub fn new(tracks: usize, numeration: Numeration, budget: &'a Budget) -> Diagrams<'a> {
        let width = numeration.radix().pow(tracks as u32);
        let parts = [EMPTY, FULL]
            .into_iter()
            .flat_map(|set| vec![set; width])
            .collect();
        Diagrams {
            budget,
            tracks,
            numeration,
            width,
            parts,
            numbers: HashTable::new(),
            answers: Default::default(),
            pending: Vec::new(),
            progress: Progress::new(),
            depth: 0,
        }
    }

    /// Shows that work has begun on the table with `depth` digits, or that it goes on.
    pub fn announce(&mut self, depth: u8) {
        self.depth = depth;
        let bound = self.bound(depth);
        let message = || {
            format!(
                "looking for a rule in the sizes below {}",
                grouped(bound as u64)
            )
        };
        self.progress
            .update(self.budget.spent(), self.budget.limits.steps, message);
    }

    /// The least number with more than `depth` digits.
    pub fn bound(&self, depth: u8) -> i64 {
        self.numeration.places()[usize::from(depth)]
    }

    pub fn letters(&self) -> std::ops::Range<usize> {
        0..self.width
    }

    pub fn part(&self, set: Set, letter: usize) -> Set {
        self.parts[set as usize * self.width + letter]
    }

    pub fn push_part(&mut self, part: Set) {
        self.pending.push(part);
    }

    /// The set made of the parts last pushed, one for each letter. The caller is charged for remembering it.
    pub fn join_parts(&mut self) -> Result<Set> {
        let Diagrams {
            budget,
            width,
            parts,
            numbers,
            pending,
            ..
        } = self;
        let width = *width;
        budget.spend(80 + 5 * width)?;
        budget.keep(ANSWER_BYTES)?;
        let start = pending.len() - width;
        let new = &pending[start..];
        let hash = FxBuildHasher.hash_one(new);
        let set = if new[0] <= FULL && new.iter().all(|part| *part == new[0]) {
            new[0]
        } else if let Some(known) =
            numbers.find(hash, |set| parts[*set as usize * width..][..width] == *new)
        {
            *known
        } else {
            budget.keep(12 + 4 * width)?;
            let set = (parts.len() / width) as Set;
            parts.extend_from_slice(new);
            numbers.insert_unique(hash, set, |set| {
                FxBuildHasher.hash_one(&parts[*set as usize * width..][..width])
            });
            set
        };
        pending.truncate(start);
        if hash % 4096 == 0 {
            self.announce(self.depth);
        }
        Ok(set)
    }

    fn answer(&mut self, question: Question) -> Result<Set> {
        if let Some(known) = self.answers.get(&question) {
            return Ok(*known);
        }
        let set = set_of!(self, |letter| match question {
            Question::Union(a, b) => self.union(self.part(a, letter), self.part(b, letter))?,
            Question::Without(a, b) => self.without(self.part(a, letter), self.part(b, letter))?,
            Question::LastDigit {
                set,
                depth,
                letter: last,
            } => self.ending_in(self.part(set, letter), depth - 1, last.into())?,
        });
        self.answers.insert(question, set);
        Ok(set)
    }

    #[inline]
    pub fn union(&mut self, a: Set, b: Set) -> Result<Set> {
        match (a.min(b), a.max(b)) {
            (EMPTY, other) => Ok(other),
            (FULL, _) => Ok(FULL),
            _ if a == b => Ok(a),
            (a, b) => self.answer(Question::Union(a, b)),
        }
    }

    #[inline]
    pub fn without(&mut self, a: Set, b: Set) -> Result<Set> {
        match (a, b) {
            (_, EMPTY) => Ok(a),
            (EMPTY, _) | (_, FULL) => Ok(EMPTY),
            _ if a == b => Ok(EMPTY),
            _ => self.answer(Question::Without(a, b)),
        }
    }

    pub fn intersection(&mut self, a: Set, b: Set) -> Result<Set> {
        let outside = self.without(a, b)?;
        self.without(a, outside)
    }

    /// The tuples whose least significant digits are `letter`, without those digits.
    pub fn ending_in(&mut self, set: Set, depth: u8, letter: usize) -> Result<Set> {
        if set <= FULL || depth == 1 {
            return Ok(self.part(set, letter));
        }
        self.answer(Question::LastDigit {
            set,
            depth,
            letter: letter as u16,
        })
    }

    /// The tuples of `depth` digits that an automaton accepts, reading the most significant first.
    pub fn accepted(&mut self, dfa: &Dfa, depth: u8) -> Result<Set> {
        let letters = letters_over(dfa, self.numeration.radix(), self.tracks);
        let mut sets: Vec<Set> = dfa
            .states()
            .map(|state| dfa.is_accepting(state).into())
            .collect();
        for _ in 0..depth {
            let from = |state| {
                Ok(set_of!(self, |letter| sets
                    [dfa.next(state, letters[letter]) as usize]))
            };
            sets = dfa.states().map(from).collect::<Result<_>>()?;
        }
        Ok(sets[0])
    }

    /// The set of some tuples, whose numbers have at most `depth` digits.
    pub fn listed<T: AsRef<[i64]>>(
        &mut self,
        tuples: impl Iterator<Item = T>,
        depth: u8,
    ) -> Result<Set> {
        let length = usize::from(depth);
        let mut letters: Vec<u32> = Vec::new();
        for tuple in tuples {
            self.budget.spend(20 + 4 * self.tracks * length)?;
            self.budget.borrow(12 * letters.len())?;
            let word = self.numeration.encode(tuple.as_ref(), Digits::Msd);
            letters.resize(letters.len() + length - word.len(), 0);
            letters.extend(word.into_iter().map(|letter| letter as u32));
        }
        let mut words = Vec::from_iter(letters.chunks(length.max(1)));
        words.sort_unstable();
        self.of_words(&words, 0)
    }

    /// The set of the endings of sorted words that agree in their first `read` letters.
    fn of_words(&mut self, mut words: &[&[u32]], read: usize) -> Result<Set> {
        match words.first() {
            None => Ok(EMPTY),
            Some(word) if word.len() == read => Ok(FULL),
            Some(_) => Ok(set_of!(self, |letter| {
                let these;
                (these, words) =
                    words.split_at(words.partition_point(|word| word[read] as usize == letter));
                self.of_words(these, read + 1)?
            })),
        }
    }

    /// The tuples in a set, unless there are more than `most`.
    pub fn tuples(&self, set: Set, depth: u8, most: usize) -> Option<Vec<Vec<i64>>> {
        let mut tuples = Vec::new();
        let mut pending = vec![(set, depth, vec![0; self.tracks])];
        while let Some((set, depth, tuple)) = pending.pop() {
            if set == EMPTY {
                continue;
            }
            let Some(place) = depth.checked_sub(1) else {
                tuples.push(tuple);
                if tuples.len() > most {
                    return None;
                }
                continue;
            };
            for letter in self
                .letters()
                .filter(|letter| self.part(set, *letter) != EMPTY)
            {
                let added = |track| {
                    digit(letter, track, self.numeration.radix()) as i64 * self.bound(place)
                };
                let longer = (0..self.tracks).map(|track| tuple[track] + added(track));
                pending.push((self.part(set, letter), place, longer.collect()));
            }
        }
        Some(tuples)
    }

    /// How many parts of all the sets are not empty.
    pub fn edges(&self) -> usize {
        let made = &self.parts[2 * self.width..];
        made.iter().filter(|part| **part != EMPTY).count()
    }
}
