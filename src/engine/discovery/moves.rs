//! The moves of a game as one nondeterministic automaton that reads a position and an option side by side.

use super::diagram::{Diagrams, EMPTY, Set, set_of};
use crate::engine::closed_form::letters::{self, arrangements, is_dead, letter_of};
use rustc_hash::{FxHashMap, FxHashSet};
use winproof_verify::Result;
use winproof_verify::automata::{Arena, Dfa, Logic, Step};

pub type State = u32;

#[derive(Default)]
pub struct Moves {
    radix: usize,
    letters: usize,
    pub starts: Vec<State>,
    accepting: Vec<bool>,
    /// For each state and letter of the position, the letters that an option can have, with the next state.
    edges: Vec<Vec<(usize, State)>>,
    answers: FxHashMap<(State, Set, u8), Set>,
}

impl Moves {
    pub fn new(logic: &Logic, board: &Arena) -> Result<Moves> {
        let tracks = board.tracks.len();
        let mut moves = Moves {
            radix: logic.numeration.radix(),
            letters: logic.letters(&board.tracks)?,
            ..Moves::default()
        };
        for step in &board.steps {
            let relation = logic.only_numbers(&step.relation)?;
            let choices = moves.radix.pow(step.results.len() as u32);
            for order in arrangements(logic, step)? {
                let edges = relation.states().len() * moves.letters * choices;
                logic.rules.budget.spend(4 * tracks * edges)?;
                logic.rules.budget.keep(32 * edges)?;
                moves.add(step, &relation, &order);
            }
        }
        Ok(moves)
    }

    /// Adds a step whose track i reads the size `order[i]`.
    fn add(&mut self, step: &Step, relation: &Dfa, order: &[usize]) {
        let first = self.accepting.len() as State;
        let radix = self.radix;
        let dead = relation.states().find(|state| is_dead(relation, *state));
        self.starts.push(first);
        // For each letter of the position, each choice of digits for the results: what is read, and the option's letter.
        let choice = |letter: usize, results: usize| {
            let digit = |track| match step.results.iter().position(|result| *result == track) {
                Some(result) => letters::digit(results, result, radix),
                None => letters::digit(letter, order[track], radix),
            };
            let places = step.after.iter().zip(order);
            let option = places.map(|(track, place)| digit(*track) * radix.pow(*place as u32));
            (letter_of(relation, radix, digit), option.sum::<usize>())
        };
        let results = 0..radix.pow(step.results.len() as u32);
        let choices =
            |letter| Vec::from_iter(results.clone().map(|results| choice(letter, results)));
        let choices = Vec::from_iter((0..self.letters).map(choices));
        for state in relation.states() {
            self.accepting.push(relation.is_accepting(state));
            for choices in &choices {
                let edge = |&(read, option): &(usize, usize)| {
                    let next = relation.next(state, read);
                    (Some(next) != dead).then_some((option, first + next))
                };
                self.edges.push(choices.iter().filter_map(edge).collect());
            }
        }
    }

    pub fn edges(&self, state: State, letter: usize) -> &[(usize, State)] {
        &self.edges[state as usize * self.letters + letter]
    }

    /// Whether, in the first digits where they differ, an option always has a lower letter than its position.
    /// That is so when no move makes any size larger.
    pub fn lower_the_leading_digits(&self) -> bool {
        self.lower_when_flipped(0)
    }

    /// The sizes, as a letter, whose digits must be flipped for that to hold, if any will do.
    pub fn rising_sizes(&self) -> Option<usize> {
        (0..self.letters).find(|rising| self.lower_when_flipped(*rising))
    }

    fn lower_when_flipped(&self, rising: usize) -> bool {
        let mut pending = self.starts.clone();
        let mut seen = FxHashSet::default();
        while let Some(state) = pending.pop() {
            for letter in 0..self.letters {
                for &(option, next) in self.edges(state, letter) {
                    if option ^ rising > letter ^ rising {
                        return false;
                    } else if option == letter && seen.insert(next) {
                        pending.push(next);
                    }
                }
            }
        }
        true
    }

    /// The tuples of `depth` digits with a move into `set`.
    pub fn leading_into(&mut self, diagrams: &mut Diagrams, set: Set, depth: u8) -> Result<Set> {
        (0..self.starts.len()).try_fold(EMPTY, |found, i| {
            let more = self.leading_from(diagrams, self.starts[i], set, depth)?;
            diagrams.union(found, more)
        })
    }

    /// The same for the last `depth` digits, when the earlier ones have led to `state`.
    pub fn leading_from(
        &mut self,
        diagrams: &mut Diagrams,
        state: State,
        set: Set,
        depth: u8,
    ) -> Result<Set> {
        if set == EMPTY || depth == 0 {
            return Ok(if self.accepting[state as usize] {
                set
            } else {
                EMPTY
            });
        }
        if let Some(known) = self.answers.get(&(state, set, depth)) {
            return Ok(*known);
        }
        let found = set_of!(diagrams, |letter| {
            let (edges, mut found) = (self.edges(state, letter).len(), EMPTY);
            diagrams.budget.spend(5 * edges)?;
            for i in 0..edges {
                let (option, next) = self.edges(state, letter)[i];
                let more =
                    self.leading_from(diagrams, next, diagrams.part(set, option), depth - 1)?;
                found = diagrams.union(found, more)?;
            }
            found
        });
        self.answers.insert((state, set, depth), found);
        Ok(found)
    }
}
