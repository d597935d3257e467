//! The cells of a row or a board, by the names of their values.

use super::Words;
use crate::engine::term::{MOVER, Term};
use crate::report::diagram::{symbols, value_name};
use crate::report::explain::text::{and, literal, or};
use crate::source::words::counted;
use winproof_verify::syntax::Comparison::{Equal, Unequal};
use winproof_verify::syntax::{Collection, Op};

impl Words<'_> {
    pub fn cell(&self, indices: &[Term]) -> String {
        match indices {
            [only] => format!("cell {}", self.operand(only)),
            _ => {
                let each: Vec<String> = indices.iter().map(|index| self.maths(index)).collect();
                format!("cell ({})", each.join(", "))
            }
        }
    }

    pub fn cell_value(&self, value: i64) -> String {
        literal(&value_name(&self.game.layout, value))
    }

    /// What a cell holds or is to hold.
    pub fn content(&self, term: &Term) -> String {
        let mover = Term::Variable(MOVER.into());
        let players = self.game.players.as_ref().map(|names| &names[..]);
        let is_marked = players.is_some() && self.game.layout.values.get(1..3) == players;
        match term {
            Term::Number(value) | Term::Named(_, value) if *value >= 0 => self.cell_value(*value),
            _ if is_marked && *term == mover => "the mover's mark".into(),
            _ if is_marked && *term == Term::Number(3).with_op(Op::Subtract, &mover) => {
                "the other player's mark".into()
            }
            Term::Cell(indices) => format!("the same as {}", self.cell(indices)),
            Term::If(_) => self
                .by_cases(term, &|branch| self.content(branch))
                .join(", "),
            _ => self.number(term),
        }
    }

    pub(super) fn note_cells_as_numbers(&self) {
        let values = (0..).zip(&self.game.layout.values);
        let values: Vec<String> = values
            .map(|(value, name): (i64, _)| format!("{} as {value}", literal(name)))
            .collect();
        let outside = "a cell beyond the edge counts as −1".to_string();
        self.note_that(&match values.is_empty() {
            true => outside,
            false => format!("{outside}, {}", and(values)),
        });
    }

    /// A comparison of a cell with a value or with other cells, where that needs no numbers.
    pub(super) fn about_cells(&self, term: &Term) -> Option<String> {
        let Term::Chain(operands, links) = term else {
            return None;
        };
        let name = |term: &Term| match term {
            Term::Cell(indices) => Some(self.cell(indices)),
            _ => None,
        };
        let cell = name(&operands[0])?;
        let values = &self.game.layout.values;
        match (&operands[1..], &links[..]) {
            ([value], [link @ (Equal | Unequal)]) if value.as_number().is_none_or(|n| n >= 0) => {
                let not = if *link == Equal { "" } else { "not " };
                Some(format!("{cell} is {not}{}", self.content(value)))
            }
            ([value], [link]) if !values.is_empty() => {
                let bound = value.as_number()?;
                let passes = |value: &i64| link.holds(value.cmp(&bound));
                let said = |value| {
                    if value < 0 {
                        "beyond the edge".into()
                    } else {
                        self.cell_value(value)
                    }
                };
                let passing: Vec<String> =
                    (-1..values.len() as i64).filter(passes).map(said).collect();
                (!passing.is_empty()).then(|| format!("{cell} is {}", or(passing)))
            }
            _ if links.iter().all(|link| *link == Equal) => {
                let cells: Vec<String> = operands.iter().map(name).collect::<Option<_>>()?;
                Some(format!("{} are all the same", and(cells)))
            }
            _ => None,
        }
    }

    /// The cells of a position in one line, as in `X . O / . X .`.
    pub(super) fn cells_briefly(&self, cells: &[i64]) -> String {
        let symbols = symbols(&self.game.layout);
        let symbol = |value: &i64| {
            symbols
                .get(*value as usize)
                .cloned()
                .unwrap_or_else(|| value.to_string())
        };
        let (_, columns) = self.game.layout.grid(cells.len());
        let line = |row: &[i64]| row.iter().map(symbol).collect::<Vec<_>>().join(" ");
        let rows: Vec<String> = cells.chunks(columns.max(1)).map(line).collect();
        literal(&format!("[{}]", rows.join(" / ")))
    }

    /// The same in a sentence.
    pub(super) fn cells(&self, cells: &[i64]) -> String {
        let is_board = matches!(self.game.layout.collection, Collection::Board { .. });
        let (rows, columns) = self.game.layout.grid(cells.len());
        let is_uniform = cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0]);
        match (is_board, is_uniform) {
            _ if cells.is_empty() => "a row with no cells".into(),
            (true, true) => format!(
                "the {rows} × {columns} board with every cell {}",
                self.cell_value(cells[0])
            ),
            (false, true) => format!(
                "a row of {}, all {}",
                counted(columns, "cell", "cells"),
                self.cell_value(cells[0])
            ),
            (true, false) => format!("the board {}", self.cells_briefly(cells)),
            (false, false) => format!("the row {}", self.cells_briefly(cells)),
        }
    }

    /// The cells that a claim asks about.
    pub(super) fn asked_cells(&self, items: &[Term]) -> String {
        let is_board = matches!(self.game.layout.collection, Collection::Board { .. });
        let noun = if is_board { "board" } else { "row" };
        let run = |item: &Term| match item {
            Term::Copies(both) if !self.game.layout.values.is_empty() => {
                format!(
                    "{} “{}” cells",
                    self.operand(&both[0]),
                    self.content(&both[1])
                )
            }
            Term::Copies(both) => format!(
                "{} cells that hold {}",
                self.operand(&both[0]),
                self.content(&both[1])
            ),
            _ => self.content(item),
        };
        let runs: Vec<String> = items.iter().map(run).collect();
        match items {
            [] => "a row with no cells".into(),
            [Term::Copies(_)] => format!("a {noun} of {}", runs[0]),
            _ => format!("the {noun} \\[{}\\]", runs.join(", ")),
        }
    }

    /// What the signs of [`Words::cells_briefly`] mean, as a sentence and a space, or nothing.
    pub(super) fn how_cells_are_written(&self) -> String {
        let layout = &self.game.layout;
        let signs = symbols(layout)
            .into_iter()
            .zip(&layout.values)
            .filter(|(sign, name)| sign != *name);
        let signs: Vec<String> = signs
            .map(|(sign, name)| format!("“{}” for {}", literal(&sign), literal(name)))
            .collect();
        match (
            matches!(layout.collection, Collection::Board { .. }),
            signs.is_empty(),
        ) {
            (true, true) => "A board is written row by row, from the top. ".into(),
            (true, false) => format!(
                "A board is written row by row from the top, with {}. ",
                and(signs)
            ),
            (false, true) => String::new(),
            (false, false) => format!("A row is written with {}. ", and(signs)),
        }
    }
}
