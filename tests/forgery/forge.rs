//! Small changes to a statement or to evidence, of the kinds that a careless checker would miss.

use super::truth::Truth;
use crate::common::dice::Dice;
use crate::common::games::{RandomGame, Shape};
use crate::common::reference::{Collection, Position};
use winproof_verify::{Automaton, Digits, Evidence, Node, Winner};

fn below(dice: &mut Dice, count: usize) -> usize {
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
    match dice.between(0, 5) {
        0 => disturb(dice, &mut game.lines),
        1 if line == "misere" => line.clear(),
        1 => game.lines.push("misere".into()),
        2 if line.starts_with("win") => *line = line.replacen("win", "lose", 1),
        2 if line.starts_with("lose") => *line = line.replacen("lose", "win", 1),
        2 if line.contains("drawn") => {
            *line = line.replacen("drawn", dice.pick(&["win", "lose"]), 1)
        }
        2 if line.contains("Ann") => *line = line.replacen("Ann", "Ben", 1),
        2 if line.starts_with("stuck") => *line = "stuck: drawn".into(),
        3 => game.lines.push(match game.shape {
            Shape::Puzzle(Collection::None) => format!("move: s -> s if t == {digit} % 3"),
            Shape::Puzzle(_) => format!("drawn if total == {digit}"),
            Shape::Sum => format!("move: a -> a if a == {digit}"),
            Shape::State(_) => format!("move: a -> a + 1 if a == {digit} - 1"),
            _ => format!("move: a -> a + 1 if total == {digit}"),
        }),
        _ => *line = line.replace(&digit.to_string(), &(digit + 1).to_string()),
    }
}

/// Starts and claims, true or false. With only a trivial claim, nothing but the evidence can fail.
pub fn statement(dice: &mut Dice, game: &RandomGame) -> String {
    if let Shape::Puzzle(collection) = game.shape {
        return puzzle_statement(dice, game, collection);
    }
    let start = dice.pick(&game.starts);
    let (question, small) = (
        dice.pick(&["losing", "winning", "not losing", "not winning"]),
        dice.between(0, 6),
    );
    let rest: String = start
        .split(' ')
        .skip(1)
        .map(|size| format!(", {size}"))
        .collect();
    match dice.between(0, 9) {
        0 => format!(
            "start {start} {}",
            dice.pick(&[Winner::First, Winner::Second, Winner::Draw])
        ),
        1 => format!("start {start}\nclaim c: {question}({small}{rest})"),
        2 => format!(
            "claim c: forall n: n % {} == {small} % 2 implies {question}(n{rest})",
            dice.between(2, 4)
        ),
        3 if game.shape == Shape::Sum => {
            format!("claim c: periodic({}, {small})", dice.between(0, 8))
        }
        4 if game.shape == Shape::Sum => {
            format!("claim c: nim({}) == {}", dice.between(0, 30), small / 2)
        }
        5 if game.header.contains("numeration") => {
            format!("claim c: forall n: lowest(n) == {small} implies {question}(shift(n){rest})")
        }
        _ => "claim c: true".into(),
    }
}

fn puzzle_statement(dice: &mut Dice, game: &RandomGame, collection: Collection) -> String {
    let (start, other) = (dice.pick(&game.starts), dice.pick(&game.starts));
    let mut question = || {
        dice.pick(&[
            "losing",
            "winning",
            "drawn",
            "not losing",
            "not winning",
            "not drawn",
        ])
    };
    let (question, another) = (question(), question());
    let size = if collection == Collection::None {
        "s + t"
    } else {
        "total"
    };
    let small = dice.between(0, 4);
    // The truth of `in some position` is known only where all positions can be listed.
    let is_small = collection == Collection::None
        || collection.length().is_some() && game.header.contains(" of ");
    match dice.between(0, 7) {
        0 => format!(
            "start {start} {}",
            dice.pick(&[Winner::First, Winner::Second, Winner::Draw])
        ),
        1 if game.header.contains("players") => {
            format!("start {start} won by {}", dice.pick(&["Ann", "Ben"]))
        }
        2 => format!("claim c: {question}({start})"),
        3 => format!(
            "ask a: (if {question}({start}) then 1 else 0) + (if {another}({other}) then 2 else 0)"
        ),
        4 => {
            format!("claim c: in every position: {size} == {small} implies {question} or {another}")
        }
        5 if is_small => format!("claim c: in some position: {size} == {small} and {question}"),
        _ => "claim c: true".into(),
    }
}

pub fn evidence(dice: &mut Dice, evidence: &mut Vec<Evidence>, honest: &Truth) {
    let position = dice.pick(&honest.analysis.winners.keys().collect::<Vec<_>>());
    let position = honest.game.spell(position);
    if dice.one_in(12) {
        return disturb(dice, evidence);
    }
    match some(dice, evidence) {
        Some(piece @ (Evidence::Strategy { .. } | Evidence::Defence { .. })) if dice.one_in(8) => {
            *piece = match piece.clone() {
                Evidence::Defence { nodes } => Evidence::Strategy { nodes },
                Evidence::Strategy { nodes } => Evidence::Defence { nodes },
                other => other,
            }
        }
        Some(Evidence::Strategy { nodes } | Evidence::Defence { nodes }) => {
            strategy(dice, nodes, position, honest)
        }
        Some(Evidence::Draws { positions }) if dice.one_in(2) => disturb(dice, positions),
        Some(Evidence::Draws { positions }) => positions.push(position),
        Some(Evidence::NimTable {
            values,
            period,
            mask,
        }) => match dice.between(0, 4) {
            0 => disturb(dice, values),
            1 => some(dice, values)
                .into_iter()
                .for_each(|value| *value = off_by_one(dice, *value)),
            2 => *mask = Some(dice.between(0, 15) as u64),
            3 => {
                *period = period
                    .map(|period| dice.pick(&[period.saturating_sub(1), period / 2, period + 1]))
            }
            _ => {
                values.truncate(1 + below(dice, values.len().min(12)));
                *period = Some(below(dice, values.len() + 1));
            }
        },
        Some(
            Evidence::LosingSetIn { numeration, .. } | Evidence::NimValuesIn { numeration, .. },
        ) if dice.one_in(6) => {
            *numeration = dice
                .pick(&[
                    &[2][..],
                    &[3],
                    &[1, 1],
                    &[1, 1, 1],
                    &[1, 0, 1],
                    &[2, 1],
                    &[1, 3],
                ])
                .to_vec();
        }
        Some(Evidence::LosingSet { measure, .. } | Evidence::LosingSetIn { measure, .. })
            if dice.one_in(4) =>
        {
            measure.insert(
                0,
                dice.pick(&["0", "a", "9 - a", "-a", "total", "count", "largest"])
                    .into(),
            );
            disturb(dice, measure);
        }
        Some(
            Evidence::LosingSet {
                automaton: table, ..
            }
            | Evidence::NimValues { automaton: table }
            | Evidence::LosingSetIn {
                automaton: table, ..
            }
            | Evidence::NimValuesIn {
                automaton: table, ..
            },
        ) => automaton(dice, table),
        _ => evidence.push(Evidence::Draws {
            positions: vec![position],
        }),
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

fn automaton(
    dice: &mut Dice,
    Automaton {
        digits,
        accepting,
        transitions,
    }: &mut Automaton,
) {
    let [state, other] = [(); 2].map(|_| below(dice, transitions.len()) as u32);
    match dice.between(0, 7) {
        0 | 1 if accepting.contains(&state) => accepting.retain(|listed| *listed != state),
        0 | 1 => accepting.push(state),
        2 => {
            *digits = if *digits == Digits::Lsd {
                Digits::Msd
            } else {
                Digits::Lsd
            }
        }
        3 => disturb(dice, transitions),
        4 => some(dice, transitions)
            .into_iter()
            .for_each(|row| disturb(dice, row)),
        _ => some(dice, transitions)
            .and_then(|row| some(dice, row))
            .into_iter()
            .for_each(|next| *next = other),
    }
}
