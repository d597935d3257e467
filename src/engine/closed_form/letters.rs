//! Reading automata: their letters, an accepted word, and the form that a certificate holds.

use winproof_verify::automata::{Dfa, Logic, Step, Track};
use winproof_verify::{Automaton, Digits, Result};

/// The letter that `dfa` reads where each track has the digit that `digit` gives.
pub fn letter_of(dfa: &Dfa, digit: impl Fn(Track) -> usize) -> usize {
    dfa.tracks()
        .iter()
        .rfold(0, |letter, track| 2 * letter + digit(*track))
}

/// For each letter over the tracks 0 to `tracks - 1`, the letter that `dfa` reads.
pub fn letters_over(dfa: &Dfa, tracks: usize) -> Vec<usize> {
    (0..1usize << tracks)
        .map(|letter| letter_of(dfa, |track| letter >> track & 1))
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

/// A letter as one binary digit for each number that the automaton reads.
pub fn digits_of(automaton: &Automaton, letter: usize) -> Vec<&'static str> {
    (0..automaton.transitions[0].len().ilog2())
        .map(|track| ["0", "1"][letter >> track & 1])
        .collect()
}

/// Writes out an automaton whose tracks are among the first `tracks`.
pub fn written(dfa: &Dfa, digits: Digits, tracks: usize) -> Automaton {
    let letters = letters_over(dfa, tracks);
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

/// Values of `tracks` that `dfa` accepts, if there are any of at most 40 digits.
pub fn example(dfa: &Dfa, digits: Digits, tracks: &[Track]) -> Option<Vec<i64>> {
    let word = shortest_word(dfa, digits).filter(|word| word.len() <= 40)?;
    let value = |track: &Track| match dfa.tracks().binary_search(track) {
        Ok(bit) => word
            .iter()
            .rfold(0, |value, letter| 2 * value + (letter >> bit & 1) as i64),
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
