//! One view of the automaton in any evidence for all sizes, whatever digits it reads.

use winproof_verify::automata::Logic;
use winproof_verify::meaning::Rules;
use winproof_verify::{Automaton, Digits, Evidence, Numeration};

/// An automaton as a certificate holds it.
pub struct Written<'a> {
    pub automaton: &'a Automaton,
    pub numeration: Numeration,
    /// A losing set has one, and nim-values have none.
    pub measure: Option<&'a [String]>,
}

impl<'a> Written<'a> {
    /// The automaton of a whole losing set, or of nim-values.
    pub fn of(evidence: &'a Evidence) -> Option<Written<'a>> {
        let (word, automaton, measure): (&[u16], _, _) = match evidence {
            Evidence::LosingSet { automaton, measure } => (&[2], automaton, Some(measure)),
            Evidence::NimValues { automaton } => (&[2], automaton, None),
            Evidence::LosingSetIn {
                numeration,
                automaton,
                measure,
            } => (numeration, automaton, Some(measure)),
            Evidence::NimValuesIn {
                numeration,
                automaton,
            } => (numeration, automaton, None),
            _ => return None,
        };
        Some(Written {
            automaton,
            numeration: Numeration::new(word).ok()?,
            measure: measure.map(Vec::as_slice),
        })
    }

    pub fn binary(automaton: &'a Automaton, measure: Option<&'a [String]>) -> Written<'a> {
        Written {
            automaton,
            numeration: Numeration::default(),
            measure,
        }
    }

    pub fn evidence(&self) -> Evidence {
        let automaton = self.automaton.clone();
        let numeration = self.numeration.word().to_vec();
        match (self.numeration.is_binary(), self.measure.map(<[_]>::to_vec)) {
            (true, Some(measure)) => Evidence::LosingSet { automaton, measure },
            (true, None) => Evidence::NimValues { automaton },
            (false, Some(measure)) => Evidence::LosingSetIn {
                numeration,
                automaton,
                measure,
            },
            (false, None) => Evidence::NimValuesIn {
                numeration,
                automaton,
            },
        }
    }

    pub fn logic<'r>(&self, rules: &Rules<'r>) -> Logic<'r> {
        Logic::written_in(rules, self.numeration.clone(), self.automaton.digits)
    }

    /// How many numbers it reads.
    pub fn tracks(&self) -> usize {
        self.transitions[0].len().ilog(self.numeration.radix()) as usize
    }

    /// The columns that hold some numbers, in reading order: the place value of each, and its letter.
    pub fn columns(&self, numbers: &[i64]) -> Vec<(i64, usize)> {
        let mut letters = self.numeration.encode(numbers, Digits::Lsd);
        letters.resize(letters.len().max(1), 0);
        let mut columns = Vec::from_iter(self.numeration.places().iter().copied().zip(letters));
        if self.digits == Digits::Msd {
            columns.reverse();
        }
        columns
    }

    /// The states that a verified automaton passes through, from state 0.
    pub fn run(&self, numbers: &[i64]) -> Vec<u32> {
        let mut states = vec![0];
        for (step, (_, letter)) in self.columns(numbers).into_iter().enumerate() {
            states.push(self.transitions[states[step] as usize][letter]);
        }
        states
    }

    /// A letter as one digit for each number.
    pub fn digits_of(&self, letter: usize) -> Vec<String> {
        let digit = |track| super::letters::digit(letter, track, self.numeration.radix());
        (0..self.tracks())
            .map(|track| digit(track).to_string())
            .collect()
    }

    /// The same as one word.
    pub fn spell(&self, letter: usize) -> String {
        let gap = if self.numeration.radix() > 10 {
            ":"
        } else {
            ""
        };
        self.digits_of(letter).join(gap)
    }
}

impl std::ops::Deref for Written<'_> {
    type Target = Automaton;

    fn deref(&self) -> &Automaton {
        self.automaton
    }
}

/// Evidence for an automaton in the digits of a logic: a losing set if it has a measure, and otherwise nim-values.
pub fn evidence(logic: &Logic, automaton: &Automaton, measure: Option<&[String]>) -> Evidence {
    let numeration = logic.numeration.clone();
    Written {
        automaton,
        numeration,
        measure,
    }
    .evidence()
}
