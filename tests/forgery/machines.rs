//! Automata that are made without the solver.

use crate::common::reference::Position;
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::Digits;

/// The accepting states and the transitions.
pub type Machine = (Vec<u32>, Vec<Vec<u32>>);

fn explore<State: Ord + Clone>(
    start: State,
    letters: usize,
    next: impl Fn(&State, usize) -> State,
    accepts: impl Fn(&State) -> bool,
) -> Machine {
    let (mut states, mut numbers) = (vec![start.clone()], BTreeMap::from([(start, 0)]));
    let (mut accepting, mut transitions) = (Vec::new(), Vec::new());
    while let Some(state) = states.get(transitions.len()).cloned() {
        accepting.extend(accepts(&state).then_some(transitions.len() as u32));
        let number = |letter| {
            *numbers
                .entry(next(&state, letter))
                .or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() as u32 - 1
                })
        };
        transitions.push(Vec::from_iter((0..letters).map(number)));
    }
    (accepting, transitions)
}

/// Accepts just these lists of numbers, in binary with the least digit first.
pub fn of_numbers(set: BTreeSet<Position>, tracks: usize) -> Machine {
    let next = |set: &BTreeSet<Position>, letter: usize| {
        let fits = |list: &&Position| (0..tracks).all(|i| list[i] as usize % 2 == letter >> i & 1);
        let halved = |list: &Position| list.iter().map(|number| number / 2).collect();
        set.iter().filter(fits).map(halved).collect()
    };
    explore(set, 1 << tracks, next, |set| set.contains(&vec![0; tracks]))
}

/// Accepts one number as `members` says, with the greatest digit first, if the list has a short period at its end.
pub fn of_period(members: &[bool]) -> Option<Machine> {
    let repeats = |&(from, period): &(usize, usize)| {
        (from + period..members.len()).all(|n| members[n] == members[n - period])
    };
    let mut shapes = (0..12).flat_map(|from| (1..=12).map(move |period| (from, period)));
    let (from, period) = shapes.find(repeats)?;
    let next = |n: &usize, digit: usize| {
        let n = 2 * n + digit;
        n.checked_sub(from).map_or(n, |past| from + past % period)
    };
    Some(explore(0, 2, next, |n| members[*n]))
}

/// Accepts just these rows.
pub fn of_rows(set: &BTreeSet<Position>, values: usize) -> Machine {
    let next = |set: &BTreeSet<Position>, value| {
        let rests = set
            .iter()
            .filter_map(|row| row.strip_prefix(&[value as i64]));
        rests.map(<[i64]>::to_vec).collect()
    };
    explore(set.clone(), values, next, |set| set.contains(&vec![]))
}

/// A guess at rows of every length from those up to `longest`: two beginnings are alike if no short ending tells them apart.
pub fn like_rows(set: &BTreeSet<Position>, values: usize, longest: usize) -> Machine {
    let longer =
        |row: &Position| Vec::from_iter((0..values).map(|v| [row, &[v as i64][..]].concat()));
    let (mut endings, reach) = (vec![Position::new()], longest / 2);
    for _ in 0..reach {
        endings = endings.iter().flat_map(longer).collect();
        endings.push(Vec::new());
    }
    let fate = |row: &Position| {
        Vec::from_iter(
            endings
                .iter()
                .map(|end| set.contains(&[&row[..], end].concat())),
        )
    };
    let mut beginnings = vec![Vec::new()];
    let mut transitions = Vec::new();
    while let Some(row) = beginnings.get(transitions.len()).cloned() {
        let state = |next: Position| {
            let alike = beginnings.iter().position(|old| fate(old) == fate(&next));
            alike.unwrap_or_else(|| {
                beginnings.push(next);
                beginnings.len() - 1
            }) as u32
        };
        transitions.push(longer(&row).into_iter().map(state).collect());
    }
    let accepting = (0..).zip(&beginnings).filter(|(_, row)| set.contains(*row));
    (accepting.map(|(state, _)| state).collect(), transitions)
}

/// The same but for its answer on one word, with any padding that `digits` allows. `None` if the automaton is broken.
pub fn with_exception(
    (accepting, transitions): (&[u32], &[Vec<u32>]),
    word: &[usize],
    digits: Option<Digits>,
) -> Option<Machine> {
    let letters = transitions.first()?.len();
    let is_state = |state: &u32| (*state as usize) < transitions.len();
    let is_row = |row: &Vec<u32>| row.len() == letters && row.iter().all(is_state);
    let padded_at = digits.map(|digits| if digits == Digits::Msd { 0 } else { word.len() });
    let next = |&(state, matched): &(u32, Option<usize>), letter: usize| {
        let matched = match matched {
            Some(_) if letter == 0 && matched == padded_at => matched,
            Some(count) if word.get(count) == Some(&letter) => Some(count + 1),
            _ => None,
        };
        (transitions[state as usize][letter], matched)
    };
    let accepts = |(state, matched): &(u32, Option<usize>)| {
        accepting.contains(state) != (*matched == Some(word.len()))
    };
    (transitions.iter().all(is_row)).then(|| explore((0, Some(0)), letters, next, accepts))
}
