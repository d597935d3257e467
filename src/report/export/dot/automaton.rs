//! An automaton as a state diagram.

use super::Drawing;
use super::label::quoted;
use crate::engine::closed_form::letters::is_sink;
use crate::engine::closed_form::numerals;
use crate::engine::closed_form::written::Written;
use std::collections::BTreeMap;
use winproof_verify::Digits;
use winproof_verify::syntax::{Collection, Layout};

pub fn losing_set(automaton: &Written, layout: &Layout) -> Drawing {
    let mut tracks = match layout.collection {
        Collection::None => Vec::new(),
        Collection::Heaps | Collection::FixedHeaps { .. } => vec!["each heap"],
        Collection::Row | Collection::FixedRow { .. } | Collection::Board { .. } => {
            vec!["each cell"]
        }
    };
    tracks.extend(layout.state.iter().map(String::as_str));
    tracks.extend(layout.mover.as_ref().map(|_| "the player to move (1 or 2)"));
    draw(
        automaton,
        &tracks.join(", "),
        "A position is losing when it ends in a double circle.",
    )
}

pub fn nim_values(automaton: &Written) -> Drawing {
    draw(
        automaton,
        "a heap size and a value",
        "The heap has that nim-value when they end in a double circle.",
    )
}

fn draw(automaton: &Written, tracks: &str, meaning: &str) -> Drawing {
    let first = if automaton.digits == Digits::Lsd {
        "least"
    } else {
        "most"
    };
    let reading = match automaton.numeration.is_binary() {
        true => format!("one binary digit of {tracks}"),
        false => format!(
            "one digit of {tracks}, in {}",
            numerals::name(&automaton.numeration)
        ),
    };
    let mut legend = vec![
        format!("Each arrow reads {reading}, {first} significant first."),
        meaning.into(),
    ];
    let accepts = |state: u32| automaton.accepting.contains(&state);
    let (sinks, shown): (Vec<u32>, Vec<u32>) = (0..automaton.transitions.len() as u32)
        .partition(|state| *state != 0 && is_sink(automaton, *state));
    if !sinks.is_empty() {
        legend.push("Digits that have no arrow are rejected.".into());
    }
    let mut statements = vec!["start [shape=point]".into(), "start -> 0".into()];
    for state in shown {
        statements.push(format!(
            "{state} [shape={}]",
            if accepts(state) {
                "doublecircle"
            } else {
                "circle"
            }
        ));
        let (row, mut letters) = (
            &automaton.transitions[state as usize],
            BTreeMap::<u32, Vec<String>>::new(),
        );
        for (letter, next) in row
            .iter()
            .enumerate()
            .filter(|(_, next)| !sinks.contains(next))
        {
            letters
                .entry(*next)
                .or_default()
                .push(automaton.spell(letter));
        }
        for (next, letters) in letters {
            let label = quoted(letters.chunks(4).map(|line| line.join(" ")));
            statements.push(format!("{state} -> {next} [label={label}]"));
        }
    }
    Drawing { legend, statements }
}
