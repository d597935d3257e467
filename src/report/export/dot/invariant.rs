//! The automata of an invariant, side by side.

use super::Drawing;
use super::label::quoted;
use crate::engine::invariant::Kept;
use crate::report::marks;
use std::collections::BTreeMap;
use winproof_verify::syntax::Game;
use winproof_verify::{Digits, Evidence, Promise};

pub fn draw(game: &Game, kept: &Kept) -> Drawing {
    let mut statements = Vec::new();
    let mut reading = "Each arrow reads one cell, from the left.".to_string();
    match kept.evidence {
        Evidence::RowInvariant { parts, .. } => {
            for (index, part) in parts.iter().enumerate() {
                let mut beside = marks::state(&game.layout, &part.beside);
                beside.extend(marks::turn(game, &part.beside));
                let table = (&part.accepting[..], &part.transitions[..]);
                statements.extend(diagram(
                    index,
                    &beside.join(", "),
                    table,
                    &game.layout.values,
                ));
            }
        }
        Evidence::Invariant { automaton, .. } => {
            let first = if automaton.digits == Digits::Lsd {
                "least"
            } else {
                "most"
            };
            reading = format!(
                "Each arrow reads one binary digit of each number, {first} significant first."
            );
            let letters = automaton.transitions[0].len();
            let digits =
                |letter| (0..letters.ilog2()).map(move |track| ["0", "1"][letter >> track & 1]);
            let names =
                Vec::from_iter((0..letters).map(|letter: usize| String::from_iter(digits(letter))));
            statements = diagram(
                0,
                "",
                (&automaton.accepting, &automaton.transitions),
                &names,
            );
        }
        _ => {}
    }
    let promise = match kept.promise {
        Promise::Loses => "loses",
        Promise::CannotWin => "cannot win",
    };
    let meaning = format!(
        "Where a position ends in a double circle, the player to move {promise}. Of others it says nothing."
    );
    Drawing {
        legend: vec![reading, meaning],
        statements,
    }
}

fn diagram(
    index: usize,
    title: &str,
    (accepting, transitions): (&[u32], &[Vec<u32>]),
    names: &[String],
) -> Vec<String> {
    let is_live = |state: u32| {
        state == 0
            || accepting.contains(&state)
            || transitions[state as usize]
                .iter()
                .any(|next| *next != state)
    };
    let mut statements = vec![
        format!("start{index} [shape=plaintext, label={}]", quoted([title])),
        format!("start{index} -> s{index}_0"),
    ];
    for (state, row) in (0..).zip(transitions).filter(|(state, _)| is_live(*state)) {
        let shape = if accepting.contains(&state) {
            "doublecircle"
        } else {
            "circle"
        };
        statements.push(format!("s{index}_{state} [shape={shape}, label={state}]"));
        let mut arrows = BTreeMap::<u32, Vec<&str>>::new();
        for (next, name) in row.iter().zip(names).filter(|(next, _)| is_live(**next)) {
            arrows.entry(*next).or_default().push(name);
        }
        for (next, names) in arrows {
            let label = quoted(names.chunks(4).map(|line| line.join(" ")));
            statements.push(format!(
                "s{index}_{state} -> s{index}_{next} [label={label}]"
            ));
        }
    }
    statements
}
