//! Positions, in a sentence or in a list.

use super::Words;
use crate::engine::term::Term;
use crate::report::explain::text::{and, italic, number};
use crate::source::words::counted;
use winproof_verify::syntax::Collection;

/// More heaps than this are counted, size by size.
const LONGEST_TUPLE: usize = 8;
/// More equations than this are written as one.
const MOST_EQUATIONS: usize = 4;

impl Words<'_> {
    /// A position in a sentence, with the player to move if that is the second.
    pub fn position(&self, position: &[i64]) -> String {
        match self.mover(position) {
            0 => self.without_turn(position),
            mover => format!(
                "{} ({} to move)",
                self.without_turn(position),
                self.player(mover)
            ),
        }
    }

    /// `10 heaps of 1 and 9 heaps of 2`
    pub fn without_turn(&self, position: &[i64]) -> String {
        let layout = &self.game.layout;
        let items = layout.collection(position);
        let terms =
            |numbers: &[i64]| -> Vec<Term> { numbers.iter().copied().map(Term::Number).collect() };
        let runs: Vec<&[i64]> = items.chunk_by(i64::eq).collect();
        let run = |run: &&[i64]| {
            format!(
                "{} of {}",
                counted(run.len(), "heap", "heaps"),
                number(run[0])
            )
        };
        let collection = match layout.collection {
            Collection::None => None,
            _ if layout.has_cells() => Some(self.cells(items)),
            _ if runs.iter().any(|run| run.len() >= 4) => Some(and(runs.iter().map(run))),
            _ => Some(self.heaps(&terms(items))),
        };
        let state = self.equations(&terms(layout.state(position)));
        joined(collection, state).unwrap_or_default()
    }

    /// A position in a list, which [`Words::how_positions_are_written`] explains. It does not say who is to move.
    pub fn briefly(&self, position: &[i64]) -> String {
        let layout = &self.game.layout;
        let (items, state) = (layout.collection(position), layout.state(position));
        let tuple = |numbers: &[i64]| {
            let each: Vec<String> = numbers.iter().map(|size| number(*size)).collect();
            if each.len() == 1 {
                each.concat()
            } else {
                format!("({})", each.join(", "))
            }
        };
        let collection = match layout.collection {
            Collection::None => return tuple(state),
            _ if layout.has_cells() => self.cells_briefly(items),
            _ if items.is_empty() && state.is_empty() => "nothing".into(),
            _ if items.is_empty() => "no heaps".into(),
            _ if items.len() > LONGEST_TUPLE => {
                return format!("({})", self.without_turn(position));
            }
            _ => tuple(items),
        };
        let state: Vec<Term> = state.iter().copied().map(Term::Number).collect();
        match self.equations(&state) {
            Some(state) => format!("{collection} with {state}"),
            None => collection,
        }
    }

    /// The same, with the player to move if that is a part.
    pub fn briefly_with_turn(&self, position: &[i64]) -> String {
        match self.game.layout.mover {
            Some(_) => format!(
                "{} ({} to move)",
                self.briefly(position),
                self.player(self.mover(position))
            ),
            None => self.briefly(position),
        }
    }

    /// A sentence and a space, or nothing if [`Words::briefly`] is plain enough.
    pub fn how_positions_are_written(&self) -> String {
        let layout = &self.game.layout;
        let names: Vec<String> = layout.state.iter().map(|name| italic(name)).collect();
        match layout.collection {
            Collection::None if names.len() > 1 => {
                format!("A position is written ({}). ", names.join(", "))
            }
            _ if layout.has_cells() => self.how_cells_are_written(),
            _ => String::new(),
        }
    }

    pub fn heaps(&self, sizes: &[Term]) -> String {
        let is_copies = |size: &Term| matches!(size, Term::Copies(_));
        let run = |size: &Term| match size {
            Term::Copies(both) => format!(
                "{} heaps of {}",
                self.operand(&both[0]),
                self.operand(&both[1])
            ),
            _ => format!("a heap of {}", self.maths(size)),
        };
        match sizes {
            [] => "no heaps".into(),
            [_, _, ..] if !sizes.iter().any(is_copies) => {
                format!(
                    "heaps of {}",
                    and(sizes.iter().map(|size| self.maths(size)))
                )
            }
            _ => and(sizes.iter().map(run)),
        }
    }

    /// The values of the state variables. `None` if those are just their own names.
    fn equations(&self, values: &[Term]) -> Option<String> {
        let names = &self.game.layout.state;
        let equation = |(name, value): (&String, &Term)| {
            (!value.is_variable(name)).then(|| format!("{} = {}", italic(name), self.maths(value)))
        };
        // `n = n + 1` would be nonsense.
        let is_circular = |value: &Term| {
            let mut others = names
                .iter()
                .zip(values)
                .filter(|(name, own)| !own.is_variable(name));
            others.any(|(name, _)| value.mentions(&name.as_str().into()))
        };
        let each = || {
            values
                .iter()
                .map(|value| self.maths(value))
                .collect::<Vec<_>>()
                .join(", ")
        };
        if values.len() != names.len() || values.iter().any(is_circular) {
            return Some(format!("the numbers ({})", each()));
        }
        let equations: Vec<String> = names.iter().zip(values).filter_map(equation).collect();
        if equations.len() > MOST_EQUATIONS {
            let names: Vec<String> = names.iter().map(|name| italic(name)).collect();
            return Some(format!("({}) = ({})", names.join(", "), each()));
        }
        (!equations.is_empty()).then(|| and(equations))
    }

    /// The position that a claim asks about: `from heaps of a and b`, or `starting with last = 0`.
    pub fn starting_from(&self, position: &[Term]) -> Option<String> {
        let layout = &self.game.layout;
        let numbers = &position[..position.len() - usize::from(layout.mover.is_some())];
        let start = match layout.collection {
            Collection::None => self
                .equations(numbers)
                .map(|state| format!("starting with {state}")),
            _ => {
                let items = layout.collection(position);
                let items = if layout.has_cells() {
                    self.asked_cells(items)
                } else {
                    self.heaps(items)
                };
                joined(
                    Some(format!("from {items}")),
                    self.equations(layout.state(position)),
                )
            }
        };
        let turn = match self.asked_mover(position) {
            Some(0) => None,
            Some(mover) => Some(format!("(if {} moves first)", self.player(mover))),
            None => Some(format!(
                "(if player number {} moves first)",
                self.maths(position.last()?)
            )),
        };
        [start, turn]
            .into_iter()
            .flatten()
            .reduce(|start, turn| format!("{start} {turn}"))
    }
}

fn joined(collection: Option<String>, state: Option<String>) -> Option<String> {
    let parts = [collection, state].into_iter().flatten();
    parts.reduce(|collection, state| format!("{collection}, with {state}"))
}
