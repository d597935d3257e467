//! The states of an automaton in a column, with the arrows that skip or go back on the left.

use super::{Canvas, INK, LINE, PANEL, Picture, WIDTH};
use crate::engine::closed_form::letters::{digits_of, is_sink};
use crate::source::words::grouped;
use std::collections::BTreeMap;
use winproof_verify::Automaton;

/// More states than this cannot be read, so then only those of the example's run are drawn.
const MOST_STATES: usize = 6;
const RADIUS: f64 = 17.0;
const GAP: f64 = 84.0;

pub fn automaton(automaton: &Automaton, run: &[u32]) -> Option<Picture> {
    let Automaton {
        accepting,
        transitions,
        ..
    } = automaton;
    let is_whole = transitions.len() <= MOST_STATES + 1;
    let mut states: Vec<u32> = Vec::new();
    for state in if is_whole {
        (0..transitions.len() as u32).collect()
    } else {
        run.to_vec()
    } {
        if states.len() <= MOST_STATES && !states.contains(&state) && !is_sink(automaton, state) {
            states.push(state);
        }
    }
    if states.first() != Some(&0) {
        return None;
    }

    let (mut canvas, x) = (Canvas::default(), WIDTH / 2.0 - 20.0);
    let height = |row: usize| 56.0 + GAP * row as f64;
    let tracks = transitions[0].len().ilog2();
    canvas.arrow((x, 8.0), [(x, 8.0); 2], (x, height(0) - RADIUS));
    canvas.text((x + 8.0, 14.0), "start", INK, "start");
    let mut labels = Vec::new();
    for (row, state) in states.iter().enumerate() {
        let mut letters: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (letter, next) in transitions[*state as usize].iter().enumerate() {
            if let Some(target) = states.iter().position(|shown| shown == next) {
                letters
                    .entry(target)
                    .or_default()
                    .push(digits_of(automaton, letter).concat());
            }
        }
        for (target, letters) in letters {
            let (from, to, distance) = (height(row), height(target), row.abs_diff(target) as f64);
            let label = match letters.len() * (tracks as usize + 1) {
                ..=16 => letters.join(" "),
                _ if letters.len() == transitions[0].len() => "any".into(),
                _ => format!("{} and {} more", letters[0], grouped(letters.len() - 1)),
            };
            if target == row {
                canvas.arrow(
                    (x + 15.0, from - 8.0),
                    [(x + 52.0, from - 24.0), (x + 52.0, from + 24.0)],
                    (x + 15.0, from + 8.0),
                );
                labels.push(((x + 48.0, from), "start", label));
            } else if target == row + 1 {
                canvas.arrow((x, from + RADIUS), [(x, from); 2], (x, to - RADIUS));
                labels.push(((x + 7.0, (from + to) / 2.0), "start", label));
            } else {
                // Longer arrows swing wider, and each label sits on its arrow's own row.
                let swing = x
                    - 14.0
                    - (180.0 / (states.len() - 1) as f64).min(42.0) * distance
                    - if target > row { 18.0 } else { 0.0 };
                let lean = if target > row { 7.0 } else { -7.0 };
                canvas.arrow(
                    (x - 15.5, from + lean),
                    [(swing, from + lean), (swing, to - lean)],
                    (x - 15.5, to - lean),
                );
                labels.push((
                    (
                        0.75 * swing + 0.25 * (x - 15.5) - 4.0,
                        (from + to) / 2.0 + lean,
                    ),
                    "end",
                    label,
                ));
            }
        }
        canvas.circle(
            (x, height(row)),
            RADIUS,
            &format!("data-automaton-state=\"{state}\" {PANEL}"),
        );
        canvas.circle((x, height(row)), RADIUS, LINE);
        if accepting.contains(state) {
            canvas.circle((x, height(row)), RADIUS - 3.5, LINE);
        }
        canvas.text((x, height(row)), "middle", INK, &state.to_string());
    }
    labels
        .iter()
        .for_each(|(at, anchor, label)| canvas.text(*at, anchor, INK, label));
    let (which, missing) = match is_whole {
        true => (
            "The automaton.".to_string(),
            "A column with no arrow leads to rejection.",
        ),
        false => (
            format!(
                "Of the {} states, those that the example below passes through.",
                grouped(transitions.len())
            ),
            "Arrows to the others are left out.",
        ),
    };
    let caption = format!(
        "{which} A label is a column of digits, one from each number, and a double ring accepts. {missing}"
    );
    Some(canvas.finish("automaton", height(states.len() - 1) + 30.0, caption))
}
