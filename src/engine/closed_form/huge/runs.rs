//! Solves an automaton for some of its numbers, given the others.

use crate::engine::closed_form::letters::letter_of;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use winproof_verify::automata::{Dfa, Logic, Track};
use winproof_verify::{Digits, Result};

/// The accepting runs of an automaton on the given numbers.
pub struct Runs<'a> {
    dfa: &'a Dfa,
    unknowns: usize,
    /// For each choice of digits for the unknown numbers, its share of a letter.
    choices: Vec<usize>,
    /// In reading order, each binary place with the share of its letter that the given numbers fill.
    places: Vec<(u64, usize)>,
    /// After each number of places, the states on accepting runs.
    alive: Vec<FxHashSet<u32>>,
}

impl<'a> Runs<'a> {
    /// The unknown numbers must have finitely many solutions.
    pub fn new(
        logic: &Logic,
        dfa: &'a Dfa,
        given: &[(Track, &BigUint)],
        unknown: &[Track],
    ) -> Result<Runs<'a>> {
        // A solution that is longer by more places than there are states could be pumped to ever longer ones.
        let length = given
            .iter()
            .map(|(_, number)| number.bits())
            .max()
            .unwrap_or(0)
            + dfa.states().len() as u64;
        let digit = |track, place| {
            given
                .iter()
                .any(|(on, number)| *on == track && number.bit(place))
        };
        let mut places: Vec<_> = (0..length)
            .map(|at| (at, letter_of(dfa, |track| digit(track, at).into())))
            .collect();
        if logic.digits == Digits::Msd {
            places.reverse();
        }
        let chosen = |choice: usize, track| {
            unknown
                .iter()
                .position(|on| *on == track)
                .map_or(0, |i| choice >> i & 1)
        };
        let choices: Vec<usize> = (0..1 << unknown.len())
            .map(|c| letter_of(dfa, |track| chosen(c, track)))
            .collect();

        let (mut alive, mut held) = (vec![FxHashSet::from_iter([0])], 0);
        for (i, (_, letter)) in places.iter().enumerate() {
            held += 100 + 10 * alive[i].len();
            logic
                .rules
                .budget
                .spend(50 + 3 * alive[i].len() * choices.len())?;
            logic.rules.budget.borrow(held)?;
            let after = |state: u32| {
                choices
                    .iter()
                    .map(move |choice| dfa.next(state, letter + choice))
            };
            alive.push(alive[i].iter().copied().flat_map(after).collect());
        }
        alive[places.len()].retain(|state| dfa.is_accepting(*state));
        for (i, (_, letter)) in places.iter().enumerate().rev() {
            let (earlier, later) = alive.split_at_mut(i + 1);
            earlier[i].retain(|state| {
                choices
                    .iter()
                    .any(|choice| later[0].contains(&dfa.next(*state, letter + choice)))
            });
        }
        Ok(Runs {
            dfa,
            unknowns: unknown.len(),
            choices,
            places,
            alive,
        })
    }

    /// Up to `most` lists of values for the unknown numbers.
    pub fn solutions(&self, most: usize) -> Vec<Vec<BigUint>> {
        let (mut solutions, mut word) = (Vec::new(), Vec::new());
        // Each entry is the number of places read, the state that they lead to, and the last choice.
        let mut pending = vec![(0usize, 0, 0)];
        while let Some((read, state, choice)) = pending.pop().filter(|_| solutions.len() < most) {
            if !self.alive[read].contains(&state) {
                continue;
            }
            word.truncate(read.saturating_sub(1));
            word.extend((read > 0).then_some(choice));
            match self.places.get(read) {
                Some((_, letter)) => pending.extend(
                    self.choices
                        .iter()
                        .enumerate()
                        .rev()
                        .map(|(i, share)| (read + 1, self.dfa.next(state, letter + share), i)),
                ),
                None => solutions.push(
                    (0..self.unknowns)
                        .map(|unknown| self.number(&word, unknown))
                        .collect(),
                ),
            }
        }
        solutions
    }

    fn number(&self, word: &[usize], unknown: usize) -> BigUint {
        let mut number = BigUint::ZERO;
        for (choice, (place, _)) in word.iter().zip(&self.places) {
            number.set_bit(*place, choice >> unknown & 1 == 1);
        }
        number
    }
}
