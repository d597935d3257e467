//! Paper does not scroll, so a table that is too wide for it is printed in bands.

use super::node::{Node, Table, words};

/// In ems of a table's lettering.
const PAPER: f64 = 45.0;
const LETTER: f64 = 0.62;
const PADDING: f64 = 1.25;
/// A longer word is broken, and a wider formula is shrunk.
const WIDEST_CELL: f64 = 20.0;

/// The columns of each band. The first column, which names the rows, is in all of them.
pub fn bands(table: &Table) -> Vec<Vec<usize>> {
    let width = |column: usize| {
        let cells = table.rows.iter().map(|row| least_width(&row[column]));
        cells.fold(0.0, f64::max).min(WIDEST_CELL) + PADDING
    };
    let first = width(0);
    let mut bands = Vec::new();
    let mut band = vec![0];
    let mut used = first;
    for column in 1..table.columns.len() {
        let needed = width(column);
        if used + needed > PAPER {
            bands.push(std::mem::replace(&mut band, vec![0]));
            used = first;
        }
        band.push(column);
        used += needed;
    }
    bands.push(band);
    bands
}

fn least_width(cell: &[Node]) -> f64 {
    let of = |node: &Node| match node {
        Node::Maths(formula) => formula.least_width(),
        Node::Styled(_, inner) | Node::Link(_, inner) | Node::Jump(_, inner) => least_width(inner),
        Node::Image(..) => 5.0,
        _ => {
            let text = words(std::slice::from_ref(node));
            let lengths = text.split(' ').map(|word| word.chars().count());
            LETTER * lengths.max().unwrap_or(0) as f64
        }
    };
    cell.iter().map(of).fold(0.0, f64::max)
}
