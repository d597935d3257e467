//! Text and positions as DOT labels.

use crate::report::marks::{self, Mark, Marks};
use winproof_verify::escape;
use winproof_verify::syntax::{Collection, Game};

/// In points: the side of a cell with one letter, and the room for each further letter.
const SIDE: usize = 24;
const LETTER: usize = 14;

/// A row or a board is a table. What stands beside it, or beside heaps, is named below.
pub fn position(game: &Game, position: &[i64]) -> String {
    let layout = &game.layout;
    let mut lines = Vec::new();
    if layout.collection != Collection::None && !layout.state.is_empty() {
        lines.push(marks::state(layout, position).join(", "));
    }
    lines.extend(marks::turn(game, position));
    let Some(rows) = marks::rows(layout, position) else {
        return quoted(
            [marks::spelt_collection(game, position)]
                .into_iter()
                .chain(lines),
        );
    };
    let cells = table(&Marks::new(layout), &rows);
    let below: String = (lines.iter())
        .map(|line| format!("<tr><td>{}</td></tr>", in_table(line)))
        .collect();
    format!("<<table border=\"0\" cellspacing=\"0\"><tr><td>{cells}</td></tr>{below}</table>>")
}

/// Its size is fixed, or the words below would stretch it.
fn table(marks: &Marks, rows: &[&[i64]]) -> String {
    let look = |value: &i64| match marks.of(*value) {
        Mark::Blank => ("white", String::new()),
        Mark::Filled => ("gray30", String::new()),
        Mark::Letters(letters) => ("white", letters),
    };
    let lengths = rows
        .iter()
        .copied()
        .flatten()
        .map(|value| look(value).1.chars().count());
    let width = SIDE + LETTER * lengths.max().unwrap_or(0).saturating_sub(1);
    let cell = |value: &i64| {
        let (paint, text) = look(value);
        let text = in_table(&text);
        format!("<td width=\"{width}\" height=\"{SIDE}\" bgcolor=\"{paint}\">{text}</td>")
    };
    let row = |row: &&[i64]| format!("<tr>{}</tr>", row.iter().map(cell).collect::<String>());
    format!(
        "<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" fixedsize=\"true\" width=\"{}\" height=\"{}\">{}</table>",
        width * rows[0].len(),
        SIDE * rows.len(),
        rows.iter().map(row).collect::<String>()
    )
}

/// Graphviz expands backslash escapes even here.
fn in_table(text: &str) -> String {
    escape(text)
        .replace('\\', "\\\\")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Lines of text as one DOT string. Long lines are broken, as Graphviz can neither lay them out nor always read them.
pub fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut pieces = Vec::new();
    for line in lines {
        for piece in escape(line.as_ref())
            .chars()
            .collect::<Vec<_>>()
            .chunks(120)
        {
            // Graphviz expands backslash escapes and HTML entities even in plain strings.
            pieces.push(
                String::from_iter(piece)
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"")
                    .replace('&', "&amp;"),
            );
        }
    }
    let joined: Vec<String> = pieces.chunks(8).map(|some| some.join("\\n")).collect();
    format!("\"{}\"", joined.join("\\n\" + \""))
}
