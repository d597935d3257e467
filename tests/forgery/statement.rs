//! Starts, claims and questions, true or false.
//!
//! The judge tries only small cases. So whatever speaks of all sizes stands outermost, where one case can refute it.

use super::truth::Truth;
use crate::common::dice::Dice;
use crate::common::expressions::Scope;
use crate::common::games::{RandomGame, Shape};
use crate::common::reference::Collection;
use winproof_verify::Winner;

pub const TRIVIAL: &str = "claim c: true";

pub fn random(dice: &mut Dice, game: &RandomGame, honest: &Truth) -> String {
    let start = |dice: &mut Dice| dice.pick(&game.starts);
    let listed = |dice: &mut Dice| match game.is_puzzle() && dice.one_in(2) {
        true => format!("({})", start(dice)),
        false => format!("({})", honest.game.spell(&honest.some_position(dice))),
    };
    let small = dice.between(0, 6);
    match dice.between(0, 11) {
        0 => {
            let winner = dice.pick(&[Winner::First, Winner::Second, Winner::Draw]);
            format!("start {} {winner}", start(dice))
        }
        1 if game.header.contains("players") => {
            let winner = dice.pick(&["Ann", "Ben"]);
            format!("start {} won by {winner}", start(dice))
        }
        1 => format!("start {}", start(dice)),
        2 => format!("claim c: {}", doubt(dice, 2, &listed)),
        3 => format!("ask a: {}", doubt(dice, 1, &listed)),
        4 => format!("ask a: {}", count(dice, 1, &listed)),
        5 if game.shape == Shape::Sum => {
            format!("claim c: periodic({}, {small})", dice.between(0, 8))
        }
        6 if game.shape == Shape::Sum => dice.pick(&[
            format!("claim c: nim({}) == {}", small * 5, small / 2),
            format!("claim c: forall n: nim(n) <= {small}"),
            format!("claim c: forall n: nim(n + {small}) == nim(n)"),
        ]),
        5..=7 if game.is_puzzle() => of_positions(dice, honest),
        _ => of_all_sizes(dice, honest),
    }
}

/// A condition on results, which may be neither surely true nor surely false.
fn doubt(dice: &mut Dice, depth: u32, place: &dyn Fn(&mut Dice) -> String) -> String {
    let mut inner = || doubt(dice, depth - 1, place);
    if depth == 0 {
        let question = dice.pick(&["losing", "winning", "drawn"]);
        return format!("({}{question}{})", dice.pick(&["", "not "]), place(dice));
    }
    let (a, b, c) = (inner(), inner(), inner());
    match dice.between(0, 7) {
        0..=2 => a,
        3 => format!("(not {a})"),
        4 | 5 => format!("({a} {} {b})", dice.pick(&["and", "or", "implies", "iff"])),
        6 => format!("(if {a} then {b} else {c})"),
        _ => {
            let sign = dice.pick(&["==", "!=", "<", ">="]);
            format!("({} {sign} 1)", count(dice, depth - 1, place))
        }
    }
}

fn count(dice: &mut Dice, depth: u32, place: &dyn Fn(&mut Dice) -> String) -> String {
    let (a, b) = (doubt(dice, depth, place), doubt(dice, depth, place));
    format!("(if {a} then 1 else 0) + (if {b} then 2 else 0)")
}

/// The sizes of a position, with `n` for the first or for the length of a run, and perhaps other variables too.
fn with_variables(dice: &mut Dice, honest: &Truth, position: &[i64], others: &[&str]) -> String {
    let shape = honest.game.shape();
    let (items, state, mover) = shape.split(position);
    let mut spell = |sizes: &[i64]| {
        let size = |size: &i64| match !others.is_empty() && dice.one_in(2) {
            true => dice.pick(others).to_string(),
            false => size.to_string(),
        };
        Vec::from_iter(sizes.iter().map(size))
    };
    let mut parts = match shape.collection {
        Collection::None => vec![spell(state), spell(mover)],
        Collection::Heaps(None) => vec![spell(&[0, 2, 1]), spell(state), spell(mover)],
        Collection::Row(None) => vec![spell(&[0, 1]), spell(state), spell(mover)],
        _ => vec![spell(items), spell(state), spell(mover)],
    };
    let sizes = &mut parts[0];
    sizes[0] = match shape.collection {
        Collection::Row(None) => dice.pick(&["n x 0", "n x 0", "n x 1", "(n - 1) x 0"]),
        _ => dice.pick(&["n", "n", "n", "n + 1", "n - 1", "shift(n) / 2"]),
    }
    .into();
    if shape.collection.length().is_none() {
        sizes.truncate(dice.pick(&[1, 1, 2, 2, 3]));
        let turn = usize::from(dice.one_in(3));
        sizes.rotate_left(turn);
    }
    parts.retain(|part| !part.is_empty());
    let parts = Vec::from_iter(parts.iter().map(|part| part.join(", ")));
    format!("({})", parts.join("; "))
}

fn of_all_sizes(dice: &mut Dice, honest: &Truth) -> String {
    let (names, others, bounds): (_, &[&str], _) = match dice.between(0, 7) {
        0 => ("n, m, p", &["m", "p"], " and m <= 1 and p <= 1"),
        1 | 2 => ("m, n", &["m"], " and m <= 1"),
        3 => ("n, m", &["m"], " and 1 <= m <= 2"),
        _ => ("n", &[], ""),
    };
    let position = honest.some_position(dice);
    let place = |dice: &mut Dice| with_variables(dice, honest, &position, others);
    let (small, modulus) = (dice.between(0, 3), dice.between(2, 4));
    let body = doubt(dice, 1, &place);
    let guard = dice.pick(&[
        format!("n == {small}"),
        format!("n <= {small}"),
        format!("n % {modulus} == {}", small % modulus),
    ]);
    let claim = dice.pick(&[
        format!("forall {names}: {guard}{bounds} implies {body}"),
        format!("forall {names}: {guard}{bounds} implies {body}"),
        format!("not exists {names}: {guard}{bounds} and {body}"),
        format!("exists {names}: n <= {small}{bounds} and {body}"),
        format!("not forall {names}: n <= {small}{bounds} implies {body}"),
    ]);
    format!("claim c: {claim}")
}

fn of_positions(dice: &mut Dice, honest: &Truth) -> String {
    let shape = honest.game.shape();
    let small = dice.between(0, 2);
    let (size, indices) = match shape.collection {
        Collection::None => ("s + t", 0),
        Collection::Heaps(_) => ("total", 0),
        Collection::Row(None) if shape.values.is_some() => ("length", 1),
        Collection::Row(_) => ("total", 1),
        Collection::Board(..) => ("total", 2),
    };
    let scope = Scope {
        names: shape.state.clone(),
        automatic: true,
        indices,
        ..Scope::default()
    };
    let guard = match dice.between(0, 2) {
        0 => format!("{size} == {small}"),
        1 => format!("{size} <= {small} and {}", scope.condition(dice, 0)),
        _ => format!("{size} > {small} and {}", scope.condition(dice, 1)),
    };
    let body = doubt(dice, 1, &|_| String::new());
    // The judge must be able to list every position that could bear it out.
    let is_listed = match shape.collection {
        Collection::None => true,
        Collection::Row(None) => shape.values.is_some() && !guard.starts_with("length >"),
        _ => shape.values.is_some(),
    };
    match dice.between(0, 3) {
        0 if is_listed => format!("claim c: in some position: {guard} and {body}"),
        1 => format!("claim c: not in some position: {guard} and {body}"),
        _ => format!("claim c: in every position: {guard} implies {body}"),
    }
}
