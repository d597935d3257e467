//! Solves an automaton for some of its numbers, given the others.

use crate::engine::closed_form::letters::{digit, letter_of};
use crate::engine::closed_form::numerals;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use winproof_verify::automata::{Dfa, Logic, Track};
use winproof_verify::{Digits, Result};

/// The accepting runs of an automaton on the given numbers.
pub struct Runs<'a> {
    logic: &'a Logic<'a>,
    dfa: Dfa,
    unknowns: usize,
    /// For each choice of digits for the unknown numbers, its share of a letter.
    choices: Vec<usize>,
    /// In reading order, each place with the share of its letter that the given numbers fill.
    places: Vec<(usize, usize)>,
    /// After each number of places, the states on accepting runs.
    alive: Vec<FxHashSet<u32>>,
}

impl<'a> Runs<'a> {
    /// The unknown numbers must have finitely many solutions.
    pub fn new(
        logic: &'a Logic<'a>,
        set: &Dfa,
        given: &[(Track, &BigUint)],
        unknown: &[Track],
    ) -> Result<Runs<'a>> {
        let numeration = &logic.numeration;
        let radix = numeration.radix();
        let dfa = &logic.only_numbers(set)?;
        let mut words = Vec::new();
        for (track, number) in given {
            if !numeration.is_binary() {
                // Every place value up to the number is written out.
                let bytes = (number.bits() as usize).saturating_pow(2) / 4;
                logic.budget.borrow(bytes)?;
                logic
                    .budget
                    .spend(bytes / 4 + radix * number.bits() as usize)?;
            }
            words.push((*track, numerals::digits(numeration, number)));
        }
        // A solution that is longer by more places than there are states could be pumped to ever longer ones.
        let length =
            words.iter().map(|(_, word)| word.len()).max().unwrap_or(0) + dfa.states().len();
        let given_digit = |track, place: usize| {
            let word = words.iter().find(|(on, _)| *on == track);
            word.and_then(|(_, word)| word.get(place).copied())
                .unwrap_or(0)
        };
        let mut places: Vec<_> = (0..length)
            .map(|at| (at, letter_of(dfa, radix, |track| given_digit(track, at))))
            .collect();
        if logic.digits == Digits::Msd {
            places.reverse();
        }
        let chosen = |choice: usize, track| {
            unknown
                .iter()
                .position(|on| *on == track)
                .map_or(0, |i| digit(choice, i, radix))
        };
        let choices: Vec<usize> = (0..radix.pow(unknown.len() as u32))
            .map(|c| letter_of(dfa, radix, |track| chosen(c, track)))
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
            logic,
            dfa: dfa.clone(),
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
        let numeration = &self.logic.numeration;
        let mut digits = vec![0; word.len()];
        for (choice, (place, _)) in word.iter().zip(&self.places) {
            digits[*place] = digit(*choice, unknown, numeration.radix());
        }
        numerals::value(numeration, &digits)
    }
}
