//! Runs the certificate's automaton on given numbers.

use super::automaton::Automaton;
use std::collections::BTreeMap;
use winproof_verify::Numeration;

fn numeration(automaton: &Automaton) -> Numeration {
    match &automaton.word[..] {
        [] => Numeration::default(),
        word => Numeration::new(word).expect("the verifier has checked the word"),
    }
}

/// Each place value of a 63-bit number with the letter there, in the order of reading.
fn letters(automaton: &Automaton, numeration: &Numeration, numbers: &[i64]) -> Vec<(i64, usize)> {
    let mut letters = Vec::from_iter(numeration.places().iter().map(|place| (*place, 0)));
    for (track, number) in (0..).zip(numbers) {
        for ((_, letter), digit) in letters.iter_mut().zip(numeration.digits(*number)) {
            *letter += digit * numeration.radix().pow(track);
        }
    }
    if automaton.msd {
        letters.reverse();
    }
    letters
}

pub fn accepts(automaton: &Automaton, sizes: &[i64]) -> bool {
    let letters = letters(automaton, &numeration(automaton), sizes);
    let step = |state, (_, letter)| automaton.step(state, letter);
    automaton.finals[letters.into_iter().fold(0, step)]
}

/// The number on the second track, given that on the first.
pub fn value_of(automaton: &Automaton, heap: u64) -> Option<u64> {
    let numeration = numeration(automaton);
    let radix = numeration.radix();
    let mut guesses = BTreeMap::from([(0, 0_u128)]);
    for (place, letter) in letters(automaton, &numeration, &[heap.try_into().ok()?]) {
        let extend = |(state, value): (usize, u128)| {
            (0..radix).map(move |digit| {
                let next = automaton.step(state, letter + radix * digit);
                (
                    next,
                    value + digit as u128 * u128::from(place.unsigned_abs()),
                )
            })
        };
        guesses = guesses.into_iter().flat_map(extend).collect();
    }
    let (_, value) = guesses
        .into_iter()
        .find(|(state, _)| automaton.finals[*state])?;
    value.try_into().ok()
}
