//! Deterministic automata that read several words side by side, one on each track.

use std::ops::Range;

/// The name of a word that automata read.
pub type Track = usize;

/// A complete, minimal automaton that starts in state 0.
/// A letter is one digit for each track, read as a number whose last digit is that of the first track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    pub(super) tracks: Vec<Track>,
    pub(super) letters: usize,
    pub(super) accepting: Vec<bool>,
    /// A row for each state, and in it a state for each letter.
    pub(super) next: Vec<u32>,
}

impl Dfa {
    pub fn constant(truth: bool) -> Dfa {
        Dfa {
            tracks: Vec::new(),
            letters: 1,
            accepting: vec![truth],
            next: vec![0],
        }
    }

    /// In ascending order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> Range<u32> {
        0..u32::try_from(self.accepting.len()).expect("`explore` numbers every state")
    }

    pub fn letters(&self) -> Range<usize> {
        0..self.letters
    }

    #[inline]
    pub fn next(&self, state: u32, letter: usize) -> u32 {
        self.next[state as usize * self.letters + letter]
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
        for accepting in &mut self.accepting {
            *accepting = !*accepting;
        }
        self
    }

    /// The words where this automaton's answer is the wanted one.
    pub fn has_truth(self, wanted: bool) -> Dfa {
        if wanted { self } else { self.not() }
    }

    pub fn accepts(&self, word: impl IntoIterator<Item = usize>) -> bool {
        let step = |state, letter| self.next(state, letter);
        self.is_accepting(word.into_iter().fold(0, step))
    }
}
