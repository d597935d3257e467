//! The states of an automaton in a column. Arrows go down on the right and up on the left.
//!
//! Each arrow leaves its state on a row of its own, under its label, and turns only beyond every label.
//! So no arrow can cross one.

use super::canvas::{Canvas, INK, LETTER, LINE, PANEL, Point, WIDTH};
use crate::engine::closed_form::letters::is_sink;
use crate::engine::closed_form::written::Written;
use crate::report::publish::document::Picture;
use crate::source::words::grouped;

/// More states than this cannot be read, so then only those of the example's run are drawn.
const MOST_STATES: usize = 7;
const MIDDLE: f64 = WIDTH / 2.0;
const RADIUS: f64 = 17.0;
/// The height of an arrow's row, and the room between two states.
const ROW: f64 = 22.0;
const GAP: f64 = 40.0;
const LANE: f64 = 9.0;
const LONGEST_LABEL: usize = 18;

/// For each state that is shown, the label of its arrow to each.
type Labels = Vec<Vec<Option<String>>>;

struct Arrow {
    points: Vec<Point>,
    label: String,
    /// The middle of the label's left edge.
    label_at: Point,
}

struct Layout {
    /// The top and the bottom of each state.
    states: Vec<(f64, f64)>,
    arrows: Vec<Arrow>,
}

pub fn automaton(automaton: &Written, run: &[u32]) -> Option<Picture> {
    let count = automaton.transitions.len();
    let is_whole = count <= MOST_STATES;
    let all: Vec<u32> = (0..count.min(MOST_STATES) as u32).collect();
    let mut states: Vec<u32> = Vec::new();
    for state in if is_whole { &all } else { run } {
        if states.len() < MOST_STATES && !states.contains(state) && !is_sink(automaton, *state) {
            states.push(*state);
        }
    }
    if states.first() != Some(&0) {
        return None;
    }
    let row = |from: &u32| {
        states
            .iter()
            .map(|to| label(automaton, *from, *to))
            .collect()
    };
    let layout = lay_out(&states.iter().map(row).collect());

    let mut canvas = Canvas::default();
    for arrow in &layout.arrows {
        canvas.arrow(&arrow.points);
        canvas.text(arrow.label_at, "start", INK, &arrow.label);
    }
    for (state, (top, bottom)) in states.iter().zip(&layout.states) {
        let mut ring = |inset: f64, paint: &str| {
            let radius = RADIUS - inset;
            let size = (2.0 * radius, bottom - top - 2.0 * inset);
            let paint = format!("rx=\"{}\" {paint}", 9.0 - inset);
            canvas.rectangle((MIDDLE - radius, top + inset), size, &paint);
        };
        ring(0.0, &format!("data-automaton-state=\"{state}\" {PANEL}"));
        ring(0.0, LINE);
        if automaton.accepting.contains(state) {
            ring(3.5, LINE);
        }
        let centre = (MIDDLE, (top + bottom) / 2.0);
        canvas.text(centre, "middle", INK, &state.to_string());
    }
    let (which, missing) = if is_whole {
        let missing = "A column with no arrow leads to rejection.";
        ("The automaton.".to_string(), missing)
    } else {
        let count = grouped(count);
        let which =
            format!("Of the {count} states, the first that the example below passes through.");
        (which, "Arrows to the others are left out.")
    };
    let caption = format!(
        "{which} A label is a column of digits, one from each number, and a double border accepts. {missing}"
    );
    let (_, bottom) = layout.states.last()?;
    Some(canvas.finish("automaton", bottom + 12.0, caption))
}

fn label(automaton: &Written, from: u32, to: u32) -> Option<String> {
    let row = &automaton.transitions[from as usize];
    let letters = (0..row.len()).filter(|letter| row[*letter] == to);
    let columns: Vec<String> = letters.map(|letter| automaton.spell(letter)).collect();
    let first = columns.first()?;
    let choices = [
        columns.join(" "),
        if columns.len() == row.len() {
            "any".into()
        } else {
            format!("{first} and {} more", columns.len() - 1)
        },
        format!("{} columns", grouped(columns.len())),
    ];
    choices.into_iter().find(|text| text.len() <= LONGEST_LABEL)
}

fn lay_out(labels: &Labels) -> Layout {
    let count = labels.len();
    let has = |from: usize, to: usize| labels[from][to].is_some();
    // The rows on each side of a state, from the top: where each arrow goes, or `None` for the arrows that arrive.
    let right_rows = |state: usize| {
        let arrives = (0..state.saturating_sub(1)).any(|from| has(from, state));
        let targets = [state].into_iter().chain((state + 2..count).rev());
        let leaving = targets.filter(|to| has(state, *to)).map(Some);
        arrives
            .then_some(None)
            .into_iter()
            .chain(leaving)
            .collect::<Vec<_>>()
    };
    let left_rows = |state: usize| {
        let arrives = (state + 1..count).any(|from| has(from, state));
        let leaving = (0..state).rev().filter(|to| has(state, *to)).map(Some);
        leaving.chain(arrives.then_some(None)).collect::<Vec<_>>()
    };
    let mut states = Vec::new();
    let mut top = GAP;
    for state in 0..count {
        let rows = right_rows(state).len().max(left_rows(state).len()).max(1);
        let bottom = top + ROW * rows as f64 + 12.0;
        states.push((top, bottom));
        top = bottom + GAP;
    }
    let height_of = |state: usize, rows: Vec<Option<usize>>, wanted: Option<usize>| {
        let row = rows.iter().position(|row| *row == wanted).unwrap_or(0);
        let (top, bottom) = states[state];
        (top + bottom) / 2.0 + ROW * (row as f64 + 0.5 - rows.len() as f64 / 2.0)
    };

    let longest = labels.iter().flatten().flatten().map(String::len).max();
    let label_room = 22.0 + LETTER * longest.unwrap_or(0) as f64;
    let (left, right) = (MIDDLE - RADIUS, MIDDLE + RADIUS);
    let mut arrows = vec![Arrow {
        points: vec![(MIDDLE, 8.0), (MIDDLE, GAP)],
        label: "start".into(),
        label_at: (MIDDLE + 7.0, 16.0),
    }];
    for (from, row) in labels.iter().enumerate() {
        for (to, label) in row.iter().enumerate() {
            let Some(label) = label.clone() else { continue };
            let (points, label_at) = if to == from + 1 {
                let (start, end) = (states[from].1, states[to].0);
                (
                    vec![(MIDDLE, start), (MIDDLE, end)],
                    (MIDDLE + 7.0, (start + end) / 2.0 - 2.0),
                )
            } else if to == from {
                let y = height_of(from, right_rows(from), Some(to));
                let (far, upper, lower) = (right + 16.0, y - 9.0, y + 3.0);
                let around = vec![(right, upper), (far, upper), (far, lower), (right, lower)];
                (around, (far + 4.0, y - 4.0))
            } else if to > from {
                let start = height_of(from, right_rows(from), Some(to));
                let end = height_of(to, right_rows(to), None);
                let lane = right + label_room + LANE * (to - 1) as f64;
                let points = vec![(right, start), (lane, start), (lane, end), (right, end)];
                (points, (right + 7.0, start - 8.0))
            } else {
                let start = height_of(from, left_rows(from), Some(to));
                let end = height_of(to, left_rows(to), None);
                let lane = left - label_room - LANE * (count - 2 - to) as f64;
                let points = vec![(left, start), (lane, start), (lane, end), (left, end)];
                (
                    points,
                    (left - 7.0 - LETTER * label.len() as f64, start - 8.0),
                )
            };
            arrows.push(Arrow {
                points,
                label,
                label_at,
            });
        }
    }
    Layout { states, arrows }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Left, top, right and bottom.
    fn overlap(one: [f64; 4], other: [f64; 4]) -> bool {
        one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
    }

    #[test]
    fn no_label_meets_an_arrow_or_another_label() {
        for (count, every) in (1..=MOST_STATES).flat_map(|count| (1..6).map(move |n| (count, n))) {
            let label = |at: usize| {
                at.is_multiple_of(every)
                    .then(|| "0".repeat(LONGEST_LABEL - at % 9))
            };
            let row = |from: usize| (0..count).map(|to| label(from * count + to)).collect();
            let Layout { arrows, .. } = lay_out(&(0..count).map(row).collect());
            let room = |Arrow {
                            label,
                            label_at: (x, y),
                            ..
                        }: &Arrow| {
                [*x, y - 6.0, x + LETTER * label.len() as f64, y + 6.0]
            };
            for (i, labelled) in arrows.iter().enumerate() {
                for (j, other) in arrows.iter().enumerate() {
                    assert!(i == j || !overlap(room(labelled), room(other)));
                    for ends in other.points.windows(2) {
                        let ((x1, y1), (x2, y2)) = (ends[0], ends[1]);
                        let line = [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)];
                        assert!(!overlap(room(labelled), line), "{count} states");
                        assert!(0.0 < line[0] && line[2] < WIDTH);
                    }
                }
            }
        }
    }
}
