//! Reading automata: their letters, an accepted word, and the form that a certificate holds.

use winproof_verify::automata::{Dfa, Logic, Step, Track};
use winproof_verify::{Automaton, Digits, Result};

/// The digit that a letter has on one of its tracks.
pub fn digit(letter: usize, track: usize, radix: usize) -> usize {
    letter / radix.pow(track as u32) % radix
}

/// The letter that `dfa` reads where each track has the digit that `digit` gives.
pub fn letter_of(dfa: &Dfa, radix: usize, digit: impl Fn(Track) -> usize) -> usize {
    dfa.tracks()
        .iter()
        .rfold(0, |letter, track| radix * letter + digit(*track))
}

/// For each letter over the tracks 0 to `tracks - 1`, the letter that `dfa` reads.
pub fn letters_over(dfa: &Dfa, radix: usize, tracks: usize) -> Vec<usize> {
    (0..radix.pow(tracks as u32))
        .map(|letter| letter_of(dfa, radix, |track| digit(letter, track, radix)))
        .collect()
}

/// Whether nothing is accepted from `state`. In a minimal automaton that is a refusing state that is never left.
pub fn is_dead(dfa: &Dfa, state: u32) -> bool {
    !dfa.is_accepting(state) && dfa.letters().all(|letter| dfa.next(state, letter) == state)
}

/// The same for a state of an automaton as a certificate holds it.
pub fn is_sink(
    Automaton {
        accepting,
        transitions,
        ..
    }: &Automaton,
    state: u32,
) -> bool {
    !accepting.contains(&state)
        && transitions[state as usize]
            .iter()
            .all(|next| *next == state)
}

/// Writes out an automaton in base 2 whose tracks are among the first `tracks`.
pub fn written(dfa: &Dfa, digits: Digits, tracks: usize) -> Automaton {
    table(dfa, digits, &letters_over(dfa, 2, tracks))
}

/// The same in the digits of a logic. It accepts only words that are numbers.
pub fn written_in(logic: &Logic, dfa: &Dfa, tracks: usize) -> Result<Automaton> {
    let tracks = Vec::from_iter(0..tracks);
    let letters = logic.restrictions(&tracks, dfa.tracks())?;
    if logic.numeration.is_base() {
        return Ok(table(dfa, logic.digits, &letters));
    }
    let step = |&[state]: &[u32; 1], letter: usize| [dfa.next(state, letters[letter])];
    let whole = logic.explore(tracks, [0], step, |&[state]| dfa.is_accepting(state))?;
    let numbers = logic.only_numbers(&whole)?;
    Ok(table(
        &numbers,
        logic.digits,
        &Vec::from_iter(numbers.letters()),
    ))
}

fn table(dfa: &Dfa, digits: Digits, letters: &[usize]) -> Automaton {
    let row = |state| {
        letters
            .iter()
            .map(|letter| dfa.next(state, *letter))
            .collect()
    };
    let accepting = dfa
        .states()
        .filter(|state| dfa.is_accepting(*state))
        .collect();
    Automaton {
        digits,
        accepting,
        transitions: dfa.states().map(row).collect(),
    }
}

/// The letters of a shortest accepted word, least significant first.
pub fn shortest_word(dfa: &Dfa, digits: Digits) -> Option<Vec<usize>> {
    let mut reached_by = vec![None; dfa.states().len()];
    let mut queue = std::collections::VecDeque::from([0]);
    while let Some(mut state) = queue.pop_front() {
        if dfa.is_accepting(state) {
            let mut word = Vec::new();
            while let Some((earlier, letter)) = reached_by[state as usize] {
                word.push(letter);
                state = earlier;
            }
            if digits == Digits::Lsd {
                word.reverse();
            }
            return Some(word);
        }
        for letter in dfa.letters() {
            let next = dfa.next(state, letter);
            if next != 0 && reached_by[next as usize].is_none() {
                reached_by[next as usize] = Some((state, letter));
                queue.push_back(next);
            }
        }
    }
    None
}

/// Values of `tracks` that `dfa` accepts, if there are any below 2⁴⁰.
pub fn example(logic: &Logic, dfa: &Dfa, tracks: &[Track]) -> Option<Vec<i64>> {
    let places = logic.numeration.places();
    let is_short = |word: &Vec<usize>| {
        places
            .get(word.len())
            .is_some_and(|bound| *bound <= 1 << 40)
    };
    let word = shortest_word(dfa, logic.digits).filter(is_short)?;
    let value = |track: &Track| match dfa.tracks().binary_search(track) {
        Ok(index) => {
            let digits = word
                .iter()
                .map(|letter| digit(*letter, index, logic.numeration.radix()));
            digits
                .zip(places)
                .map(|(digit, place)| digit as i64 * place)
                .sum()
        }
        Err(_) => 0,
    };
    Some(tracks.iter().map(value).collect())
}

/// Every way to bring heaps to the first tracks, where a step takes them from. Track i then reads size `order[i]`.
pub fn arrangements(logic: &Logic, step: &Step) -> Result<Vec<Vec<usize>>> {
    let tracks = step.after.len();
    let heaps = logic.rules.game.layout.collection(&step.after).len();
    let mut orders = vec![(0..tracks).collect::<Vec<_>>()];
    for i in 0..step.heaps {
        logic.rules.budget.spend(20 * orders.len() * tracks)?;
        logic
            .rules
            .budget
            .borrow(orders.len() * tracks * (24 + 8 * tracks))?;
        let swapped = |order: &Vec<usize>, j| {
            let mut order = order.clone();
            order.swap(i, j);
            order
        };
        orders = orders
            .iter()
            .flat_map(|order| (i..heaps).map(move |j| swapped(order, j)))
            .collect();
    }
    Ok(orders)
}
