//! Guesses an automaton from a table: two strings of digits lead to the same state when the table cannot tell them
//! apart by any digits that follow (Myhill and Nerode).

use super::diagram::{Diagrams, Set};
use rustc_hash::FxHashMap;
use winproof_verify::{Automaton, Digits, Result};

/// The truth about every tuple whose numbers have at most `depth` digits.
#[derive(Clone, Copy)]
pub struct Sample {
    pub set: Set,
    pub depth: u8,
}

impl Sample {
    pub fn shorter(self, diagrams: &Diagrams) -> Sample {
        Sample {
            set: diagrams.part(self.set, 0),
            depth: self.depth - 1,
        }
    }
}

/// Gives nothing if new states are still appearing when the digits run out, or if there are more than `most_states`.
pub fn guess(
    diagrams: &mut Diagrams,
    table: Sample,
    digits: Digits,
    most_states: usize,
) -> Result<Option<Automaton>> {
    // The future of a state is what it accepts of each length: 0, 1, 2, … as far as the table knows.
    let tables = std::iter::successors(Some(table), |table| {
        (table.depth > 0).then(|| table.shorter(diagrams))
    });
    let mut start: Vec<Set> = tables.map(|table| table.set).collect();
    start.reverse();
    let mut states = States::default();
    states.number(start);
    let mut transitions = Vec::new();
    while let Some(future) = states.futures.get(transitions.len()).cloned() {
        if future.len() < 2 || states.futures.len() > most_states {
            return Ok(None);
        }
        diagrams
            .budget
            .spend((20 + 8 * future.len()) * diagrams.letters().len())?;
        let mut row = Vec::new();
        for letter in diagrams.letters() {
            let after = |(set, depth): (&Set, u8)| match digits {
                Digits::Msd => Ok(diagrams.part(*set, letter)),
                Digits::Lsd => diagrams.ending_in(*set, depth, letter),
            };
            row.push(
                states.number(
                    future[1..]
                        .iter()
                        .zip(1..)
                        .map(after)
                        .collect::<Result<_>>()?,
                ),
            );
        }
        transitions.push(row);
    }
    let accepting = (0..)
        .zip(&states.futures)
        .filter(|(_, future)| future[0] != 0)
        .map(|(state, _)| state)
        .collect();
    Ok(Some(Automaton {
        digits,
        accepting,
        transitions,
    }))
}

#[derive(Default)]
struct States {
    futures: Vec<Vec<Set>>,
    /// The first state whose future starts in each way.
    first: FxHashMap<Vec<Set>, u32>,
}

impl States {
    fn number(&mut self, future: Vec<Set>) -> u32 {
        if let Some(known) = self.first.get(&future) {
            return *known;
        }
        let state = self.futures.len() as u32;
        for length in 1..=future.len() {
            self.first.entry(future[..length].to_vec()).or_insert(state);
        }
        self.futures.push(future);
        state
    }
}
