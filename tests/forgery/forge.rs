//! Small changes to the rules or to evidence, of the kinds that a careless checker would miss.

use super::machines;
use super::truth::Truth;
use crate::common::dice::Dice;
use crate::common::games::{RandomGame, Shape};
use crate::common::reference::{Collection, Position};
use winproof_verify::{Automaton, Dictionary, Digits, End, Evidence, Node, Part, QuotientTable};

pub fn below(dice: &mut Dice, count: usize) -> usize {
    dice.between(0, count.max(1) as i64 - 1) as usize
}

fn some<'a, T>(dice: &mut Dice, items: &'a mut [T]) -> Option<&'a mut T> {
    items.get_mut(below(dice, items.len()))
}

/// Drops, swaps or duplicates an item, or cuts the list short.
fn disturb<T: Clone>(dice: &mut Dice, items: &mut Vec<T>) {
    let (i, j) = (below(dice, items.len()), below(dice, items.len()));
    match dice.between(0, 3) {
        _ if items.is_empty() => {}
        0 => drop(items.remove(i)),
        1 => items.swap(i, j),
        2 => items.insert(i, items[j].clone()),
        _ => items.truncate(i.max(j)),
    }
}

fn off_by_one(dice: &mut Dice, number: u32) -> u32 {
    if number == 0 || dice.one_in(2) {
        number + 1
    } else {
        number - 1
    }
}

/// Changes the rules, and keeps the positions that can be reached finite.
pub fn rules(dice: &mut Dice, game: &mut RandomGame) {
    let (at, digit) = (below(dice, game.lines.len()), dice.between(1, 6));
    let line = &mut game.lines[at];
    match dice.between(0, 6) {
        0 => disturb(dice, &mut game.lines),
        1 if line == "misere" => line.clear(),
        1 => game.lines.push("misere".into()),
        2 if line.starts_with("win") => *line = line.replacen("win", "lose", 1),
        2 if line.starts_with("lose") => *line = line.replacen("lose", "win", 1),
        2 if line.contains("drawn") => {
            *line = line.replacen("drawn", dice.pick(&["win", "lose"]), 1)
        }
        2 if line.contains("Ann") => *line = line.replace("Ann", "Ben"),
        2 if line.starts_with("stuck") => *line = "stuck: drawn".into(),
        3 => game.lines.push(match game.shape {
            Shape::Puzzle(Collection::None) => format!("move: s -> s if t == {digit} % 3"),
            Shape::Puzzle(_) => format!("drawn if total == {digit}"),
            Shape::Sum => format!("move: a -> a if a == {digit}"),
            Shape::State(_) => format!("move: a -> a + 1 if a == {digit} - 1"),
            _ => format!("move: a -> a + 1 if total == {digit}"),
        }),
        4 if game.header.contains("numeration 3") => game.header = game.header.replace('3', "2, 1"),
        4 if game.header.contains(" nonempty") => {
            game.header = game.header.replace(" nonempty", "")
        }
        4 if matches!(game.shape, Shape::Sum | Shape::Heaps) => {
            let result = dice.pick(&["a - 1", "0", "a - 2, 1", "2 x (a / 2 - 1)"]);
            let size = dice.between(2, 14);
            game.lines
                .push(format!("move: a -> {result} if a == {size}"));
        }
        _ => {
            // Every copy of the digit changes, so that a guard still fits its result.
            let mut digits =
                Vec::from_iter(line.bytes().filter(|byte| (b'1'..=b'6').contains(byte)));
            if let Some(&mut digit) = some(dice, &mut digits) {
                *line = line.replace(char::from(digit), &char::from(digit + 1).to_string());
            }
        }
    }
}

pub fn evidence(dice: &mut Dice, evidence: &mut Vec<Evidence>, honest: &Truth) {
    let position = honest.game.spell(&honest.some_position(dice));
    if dice.one_in(16) {
        return disturb(dice, evidence);
    }
    if dice.one_in(16) {
        let positions = vec![position];
        return evidence.push(Evidence::Draws { positions });
    }
    let Some(piece) = some(dice, evidence) else {
        return;
    };
    if dice.one_in(8) {
        *piece = as_another_kind(dice, piece.clone());
        return;
    }
    match piece {
        Evidence::Strategy { nodes } | Evidence::Defence { nodes } => {
            strategy(dice, nodes, position, honest)
        }
        Evidence::Draws { positions } if dice.one_in(2) => disturb(dice, positions),
        Evidence::Draws { positions } => positions.push(position),
        Evidence::NimTable { mask, .. } if dice.one_in(5) => {
            *mask = Some(dice.between(0, 15) as u64)
        }
        Evidence::NimTable { values, period, .. } => table(dice, values, period),
        Evidence::NimList { list } => nim_list(dice, list),
        Evidence::Quotient { table } => quotient(dice, table),
        Evidence::RowInvariant { parts, measure } => row_invariant(dice, parts, measure),
        Evidence::FewHeaps { heaps, .. } if dice.one_in(12) => *heaps = below(dice, 4),
        Evidence::LosingSetIn { numeration, .. } | Evidence::NimValuesIn { numeration, .. }
            if dice.one_in(6) =>
        {
            *numeration = some_numeration(dice)
        }
        Evidence::LosingSet { measure, .. }
        | Evidence::LosingSetIn { measure, .. }
        | Evidence::FewHeaps { measure, .. }
        | Evidence::Invariant {
            measure: Some(measure),
            ..
        } if dice.one_in(4) => {
            let entries = [
                "0", "a", "9 - a", "-a", "total", "-total", "count", "largest",
            ];
            measure.insert(0, dice.pick(&entries).into());
            disturb(dice, measure);
        }
        Evidence::LosingSet { automaton, .. }
        | Evidence::NimValues { automaton }
        | Evidence::LosingSetIn { automaton, .. }
        | Evidence::NimValuesIn { automaton, .. }
        | Evidence::FewHeaps { automaton, .. }
        | Evidence::Invariant { automaton, .. } => on_digits(dice, automaton),
        other => panic!("nothing forges {other:?}"),
    }
}

fn some_numeration(dice: &mut Dice) -> Vec<u16> {
    let words: [&[u16]; 7] = [
        &[2],
        &[3],
        &[1, 1],
        &[1, 1, 1],
        &[1, 0, 1],
        &[2, 1],
        &[1, 3],
    ];
    dice.pick(&words).to_vec()
}

/// The same data, offered as proof of something else. Mostly that is more than it shows.
fn as_another_kind(dice: &mut Dice, piece: Evidence) -> Evidence {
    match piece {
        Evidence::Defence { nodes } => Evidence::Strategy { nodes },
        Evidence::Strategy { nodes } => Evidence::Defence { nodes },
        Evidence::NimTable { values, .. } => Evidence::NimList {
            list: (0..).zip(values).skip(1).collect(),
        },
        Evidence::LosingSet { automaton, measure } if dice.one_in(2) => Evidence::LosingSetIn {
            numeration: some_numeration(dice),
            automaton,
            measure,
        },
        Evidence::LosingSet { automaton, measure } => Evidence::Invariant {
            automaton,
            measure: Some(measure),
        },
        Evidence::LosingSetIn {
            automaton, measure, ..
        }
        | Evidence::FewHeaps {
            automaton, measure, ..
        } => Evidence::LosingSet { automaton, measure },
        Evidence::NimValuesIn { automaton, .. } => Evidence::NimValues { automaton },
        Evidence::Invariant {
            automaton,
            measure: Some(measure),
        } if dice.one_in(2) => Evidence::LosingSet { automaton, measure },
        Evidence::Invariant { automaton, measure } => {
            let entry = dice.pick(&["0", "a", "-a", "total", "s"]);
            let measure = measure.is_none().then(|| vec![entry.into()]);
            Evidence::Invariant { automaton, measure }
        }
        Evidence::RowInvariant { parts, measure } => {
            let measure = measure.is_none().then(|| dictionary(dice));
            Evidence::RowInvariant { parts, measure }
        }
        other => other,
    }
}

/// Changes a list of nim-values or of classes, or its period.
fn table(dice: &mut Dice, values: &mut Vec<u32>, period: &mut Option<usize>) {
    match (dice.between(0, 4), some(dice, values)) {
        (0, _) => disturb(dice, values),
        (1 | 2, Some(value)) => *value = off_by_one(dice, *value),
        (3, _) => *period = period.map(|old| dice.pick(&[old.saturating_sub(1), old / 2, old + 1])),
        _ => {
            values.truncate(1 + below(dice, values.len().min(12)));
            *period = Some(below(dice, values.len() + 1));
        }
    }
}

fn nim_list(dice: &mut Dice, list: &mut Vec<(i64, u32)>) {
    let largest = list.last().map_or(0, |(size, _)| *size);
    match (dice.between(0, 4), some(dice, list)) {
        (0, _) => disturb(dice, list),
        (1, Some((size, _))) => *size += dice.pick(&[-1, 1]),
        (2, Some((_, value))) => *value = off_by_one(dice, *value),
        _ => list.push((largest + dice.between(1, 3), below(dice, 4) as u32)),
    }
}

fn quotient(dice: &mut Dice, quotient: &mut QuotientTable) {
    let width = quotient.transitions.first().map_or(0, Vec::len);
    match dice.between(0, 5) {
        0 | 1 => table(dice, &mut quotient.classes, &mut quotient.period),
        2 => {
            quotient.period = None;
            quotient.classes.truncate(1 + below(dice, 12));
            quotient.classes.push(below(dice, width) as u32);
        }
        _ => machine(dice, &mut quotient.accepting, &mut quotient.transitions),
    }
}

fn dictionary(dice: &mut Dice) -> Dictionary {
    let mut order = vec![2, 1, 0];
    (0..dice.between(0, 2)).for_each(|_| disturb(dice, &mut order));
    let from = dice.pick(&[End::Left, End::Right]);
    Dictionary { from, order }
}

fn row_invariant(dice: &mut Dice, parts: &mut Vec<Part>, measure: &mut Option<Dictionary>) {
    match (dice.between(0, 9), some(dice, parts)) {
        (0, _) => *measure = Some(dictionary(dice)),
        (1, _) | (_, None) => disturb(dice, parts),
        (2, Some(part)) => part.stage = off_by_one(dice, part.stage),
        (3, Some(part)) => match some(dice, &mut part.beside) {
            Some(number) => *number = dice.between(0, 2),
            None => part.beside.push(1),
        },
        (4..=6, Some(part)) => exception(dice, &mut part.accepting, &mut part.transitions, None),
        (_, Some(part)) => machine(dice, &mut part.accepting, &mut part.transitions),
    }
}

fn strategy(dice: &mut Dice, nodes: &mut Vec<Node>, position: String, honest: &Truth) {
    let count = nodes.len();
    match (dice.between(0, 6), some(dice, nodes)) {
        (0, _) => disturb(dice, nodes),
        (1, Some((_, replies))) => return disturb(dice, replies),
        (2, Some((_, replies))) => {
            let redirected = (!dice.one_in(4)).then(|| below(dice, count + 1) as u32);
            return some(dice, replies)
                .into_iter()
                .for_each(|reply| *reply = redirected);
        }
        (3, Some((text, _))) => *text = position,
        _ => nodes.push((position, Vec::new())),
    }
    if !dice.one_in(4) {
        answer_every_move(nodes, honest);
    }
}

/// Gives each option some reply among the nodes, if it has one. In a drawn position this closes a cycle.
fn answer_every_move(nodes: &mut [Node], honest: &Truth) {
    let read = |text: &str| honest.game.read_position(text).unwrap();
    let positions: Vec<Position> = nodes.iter().map(|(text, _)| read(text)).collect();
    let options = &honest.analysis.options;
    for ((_, replies), position) in nodes.iter_mut().zip(&positions) {
        let reply = |option| {
            positions
                .iter()
                .position(|node| options[option].contains(node))
                .map(|at| at as u32)
        };
        *replies = options[position].iter().map(reply).collect();
    }
}

fn on_digits(dice: &mut Dice, automaton: &mut Automaton) {
    let (accepting, transitions) = (&mut automaton.accepting, &mut automaton.transitions);
    match (dice.between(0, 9), automaton.digits) {
        (0, Digits::Lsd) => automaton.digits = Digits::Msd,
        (0, Digits::Msd) => automaton.digits = Digits::Lsd,
        (1..=4, digits) => exception(dice, accepting, transitions, Some(digits)),
        _ => machine(dice, accepting, transitions),
    }
}

/// Changes the answer on one short word alone, so that only the deepest checks can tell.
fn exception(
    dice: &mut Dice,
    accepting: &mut Vec<u32>,
    transitions: &mut Vec<Vec<u32>>,
    digits: Option<Digits>,
) {
    let letters = transitions.first().map_or(0, Vec::len);
    let length = below(dice, if letters <= 4 { 5 } else { 3 });
    let word = Vec::from_iter((0..length).map(|_| below(dice, letters)));
    if let Some(changed) = machines::with_exception((accepting, transitions), &word, digits) {
        (*accepting, *transitions) = changed;
    }
}

fn machine(dice: &mut Dice, accepting: &mut Vec<u32>, transitions: &mut Vec<Vec<u32>>) {
    let [state, other] = [(); 2].map(|_| below(dice, transitions.len()) as u32);
    match (dice.between(0, 9), some(dice, transitions)) {
        (0..=2, _) if accepting.contains(&state) => accepting.retain(|listed| *listed != state),
        (0..=2, _) => accepting.push(state),
        (3, _) | (_, None) => disturb(dice, transitions),
        (4, Some(row)) => disturb(dice, row),
        (_, Some(row)) => some(dice, row).into_iter().for_each(|next| *next = other),
    }
}
