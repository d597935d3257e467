//! A row or a board, drawn.

use super::canvas::{ACCENT, Canvas, HIGHLIGHT, INK, LINE, PAPER, Point, WARM};
use crate::report::diagram::column_name;
use crate::report::marks::{self, Mark, Marks};
use winproof_verify::syntax::{Collection, Layout};

/// The least side of a cell whose mark can be read.
const SMALLEST: f64 = 12.0;
/// Between the lines of a row that is too long for one.
const GAP: f64 = 6.0;
/// The width of a mark's letter, and its size, as parts of the cell's height.
const LETTER: f64 = 0.42;
const LETTERING: f64 = 0.68;

/// The room for the names of the columns, and of the rows.
const LEGEND: f64 = 14.0;

#[derive(Clone)]
struct Cell {
    value: i64,
    mark: Mark,
    is_changed: bool,
}

pub struct Cells {
    lines: Vec<Vec<Cell>>,
    /// The width and the height of one cell.
    size: Point,
    gap: f64,
    is_board: bool,
    /// The room above each line for its cells' names, by which moves are worded.
    legend: f64,
}

impl Cells {
    pub const NAMES: f64 = LEGEND;

    /// As large as fits `width`, with cells of at most `largest`. Those that differ from `before` stand out.
    pub fn new(
        layout: &Layout,
        position: &[i64],
        before: &[i64],
        width: f64,
        largest: f64,
    ) -> Option<Cells> {
        let columns = marks::rows(layout, position)?[0].len();
        let marks = Marks::new(layout);
        let (now, before) = (layout.collection(position), layout.collection(before));
        let cell = |(i, value): (usize, &i64)| Cell {
            value: *value,
            mark: marks.of(*value),
            is_changed: now.len() == before.len() && before[i] != *value,
        };
        let cells: Vec<Cell> = now.iter().enumerate().map(cell).collect();
        let letters = cells.iter().map(|cell| match &cell.mark {
            Mark::Letters(letters) => letters.chars().count(),
            Mark::Blank | Mark::Filled => 0,
        });
        let shape = (LETTER * letters.max()? as f64 + 0.25).max(1.0);
        let fitting = (width / shape / columns as f64).min(largest);
        let is_board = matches!(layout.collection, Collection::Board { .. });
        let (side, in_line, gap) = if is_board || fitting >= SMALLEST {
            (fitting, columns, 0.0)
        } else {
            let side = 1.5 * SMALLEST;
            (side, ((width / shape / side) as usize).max(1), GAP)
        };
        Some(Cells {
            lines: cells.chunks(in_line).map(<[Cell]>::to_vec).collect(),
            size: (shape * side, side),
            gap,
            is_board,
            legend: 0.0,
        })
    }

    /// The same, with the names of the cells. A board needs [`Cells::NAMES`] more width on each side.
    pub fn named(mut self) -> Cells {
        self.legend = LEGEND;
        if !self.is_board {
            self.gap += LEGEND;
        }
        self
    }

    /// Whether a row goes on in further lines.
    pub fn is_folded(&self) -> bool {
        self.gap > 0.0 && self.lines.len() > 1
    }

    /// Whether it would be easier to read with more room.
    pub fn is_cramped(&self) -> bool {
        self.is_folded() || self.size.1 < SMALLEST
    }

    pub fn has_changes(&self) -> bool {
        self.lines.iter().flatten().any(|cell| cell.is_changed)
    }

    pub fn height(&self) -> f64 {
        self.legend + (self.size.1 + self.gap) * self.lines.len() as f64 - self.gap
    }

    /// The point is the middle of the top edge.
    pub fn draw(&self, canvas: &mut Canvas, (middle, top): Point) {
        let (width, height) = self.size;
        let left = middle - width * self.lines[0].len() as f64 / 2.0;
        for (row, line) in self.lines.iter().enumerate() {
            let y = top + self.legend + (height + self.gap) * row as f64;
            let length = width * line.len() as f64;
            if self.legend > 0.0 {
                self.draw_names(canvas, (left, y), row);
            }
            canvas.rectangle((left, y), (length, height), PAPER);
            let mut grid = format!("M{left:.1} {y:.1}h{length:.1}v{height:.1}h-{length:.1}z");
            for (column, cell) in line.iter().enumerate() {
                let x = left + width * column as f64;
                self.draw_cell(canvas, (x, y), cell);
                grid += &format!("M{x:.1} {y:.1}v{height:.1}");
            }
            canvas.path(&grid, &format!("stroke-width=\"0.6\" {LINE}"));
        }
    }

    /// The point is the top left corner of the line.
    fn draw_names(&self, canvas: &mut Canvas, (left, top): Point, row: usize) {
        let (width, height) = self.size;
        let mut name = |at: Point, text: String| canvas.sized_text(at, 9.5, INK, &text);
        let every = if width < 16.0 { 5 } else { 1 };
        if self.is_board && row.is_multiple_of(every) {
            name(
                (left - LEGEND / 2.0, top + height / 2.0),
                (row + 1).to_string(),
            );
        }
        for column in (0..self.lines[row].len()).step_by(every) {
            let above = (left + width * (column as f64 + 0.5), top - LEGEND / 2.0);
            if !self.is_board {
                name(above, (row * self.lines[0].len() + column + 1).to_string());
            } else if row == 0 {
                name(above, column_name(column));
            }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, (x, y): Point, cell: &Cell) {
        let (width, height) = self.size;
        if cell.is_changed {
            canvas.rectangle((x, y), self.size, HIGHLIGHT);
        }
        match &cell.mark {
            Mark::Blank => {}
            Mark::Filled => {
                let inset = 0.18 * height;
                let size = (width - 2.0 * inset, height - 2.0 * inset);
                canvas.rectangle((x + inset, y + inset), size, ACCENT);
            }
            Mark::Letters(letters) => {
                let is_name = !letters.starts_with(|c: char| c.is_ascii_digit());
                let colour = match cell.value {
                    1 if is_name => ACCENT,
                    2 if is_name => WARM,
                    _ => INK,
                };
                let centre = (x + width / 2.0, y + height / 2.0);
                let paint = format!("font-weight=\"bold\" {colour}");
                canvas.sized_text(centre, LETTERING * height, &paint, letters);
            }
        }
    }
}
