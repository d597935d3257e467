//! A position drawn in plain text, and the names of cells.

use winproof_verify::syntax::{Collection, Layout};

const MOST_TOKENS_DRAWN: i64 = 50;
/// With more heaps than this, equal ones share a line.
const MOST_SEPARATE_HEAPS: usize = 10;
/// A longer row goes on below.
const WIDTH: usize = 76;

/// `b3` is the second cell of a board's third row from the top. A row's cells are `cell 1` and so on.
pub fn cell_name(layout: &Layout, offset: usize) -> String {
    match layout.collection {
        Collection::Board { columns, .. } => {
            format!("{}{}", column_name(offset % columns), offset / columns + 1)
        }
        _ => format!("cell {}", offset + 1),
    }
}

/// a to z, then aa, ab and so on.
pub fn column_name(column: usize) -> String {
    let earlier = (column / 26).checked_sub(1).map(column_name);
    let letter = char::from(b'a' + (column % 26) as u8);
    format!("{}{letter}", earlier.unwrap_or_default())
}

pub fn value_name(layout: &Layout, value: i64) -> String {
    let name = usize::try_from(value)
        .ok()
        .and_then(|value| layout.values.get(value));
    name.cloned().unwrap_or_else(|| value.to_string())
}

/// A short sign for each named value: a dot for the first, and for the others as few letters as tell them apart.
pub fn symbols(layout: &Layout) -> Vec<String> {
    let others = layout.values.get(1..).unwrap_or_default();
    let symbol = |name: &String| {
        let beginnings = (1..).map_while(|length| name.get(..length));
        let mut own = beginnings.filter(|start| {
            others
                .iter()
                .filter(|other| other.starts_with(start))
                .count()
                == 1
        });
        own.next().unwrap_or(name).to_string()
    };
    match others {
        [] => Vec::new(),
        [only] if only.len() > 1 => vec![".".into(), "#".into()],
        _ => [".".into()]
            .into_iter()
            .chain(others.iter().map(symbol))
            .collect(),
    }
}

/// Lines indented by two spaces, with no line break after the last. They do not say who is to move.
pub fn draw(layout: &Layout, position: &[i64]) -> String {
    let (items, state) = (layout.collection(position), layout.state(position));
    let variables = layout.state.iter().zip(state);
    let mut lines = match layout.collection {
        Collection::None => {
            let width = state.iter().max().map_or(0, |size| size.to_string().len());
            let line = |(name, size): (_, &i64)| (format!("{name} = {size:width$}"), *size);
            return indented(tokens(variables.map(line).collect()));
        }
        Collection::Heaps | Collection::FixedHeaps { .. } => heaps(items),
        Collection::Row | Collection::FixedRow { .. } => row(&signs(layout, items)),
        Collection::Board { columns, .. } => board(&signs(layout, items), columns),
    };
    lines.extend(key(layout));
    if !state.is_empty() {
        let values: Vec<String> = variables
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        lines.push(values.join(", "));
    }
    indented(lines)
}

fn indented(lines: Vec<String>) -> String {
    let lines = lines
        .iter()
        .map(|line| format!("  {line}").trim_end().to_string());
    lines.collect::<Vec<_>>().join("\n")
}

fn heaps(sizes: &[i64]) -> Vec<String> {
    let labelled = |run: &[i64]| match run {
        [size] => (size.to_string(), *size),
        _ => (format!("{}x{}", run.len(), run[0]), run[0]),
    };
    match sizes.len() {
        0 => vec!["(no heaps)".into()],
        1..=MOST_SEPARATE_HEAPS => tokens(sizes.chunks(1).map(labelled).collect()),
        _ => tokens(sizes.chunk_by(i64::eq).map(labelled).collect()),
    }
}

/// A line of tokens after each label.
fn tokens(heaps: Vec<(String, i64)>) -> Vec<String> {
    let width = heaps
        .iter()
        .map(|(label, _)| label.len())
        .max()
        .unwrap_or(0);
    let line = |(label, size): &(String, i64)| {
        let token = |n: i64| if n % 5 == 0 { "● " } else { "●" };
        let tokens: String = (1..=MOST_TOKENS_DRAWN.min(*size)).map(token).collect();
        let more = if *size > MOST_TOKENS_DRAWN { "…" } else { "" };
        format!("{label:>width$}  {tokens}{more}")
    };
    heaps.iter().map(line).collect()
}

fn signs(layout: &Layout, cells: &[i64]) -> Vec<String> {
    let symbols = symbols(layout);
    let sign = |value: &i64| {
        symbols
            .get(*value as usize)
            .cloned()
            .unwrap_or_else(|| value.to_string())
    };
    cells.iter().map(sign).collect()
}

fn aligned(texts: &[String], width: usize) -> String {
    let texts: Vec<String> = texts.iter().map(|text| format!("{text:>width$}")).collect();
    texts.join(" ")
}

fn widest(labels: &[String], cells: &[String]) -> usize {
    labels
        .iter()
        .chain(cells)
        .map(String::len)
        .max()
        .unwrap_or(1)
}

fn row(cells: &[String]) -> Vec<String> {
    if cells.is_empty() {
        return vec!["(no cells)".into()];
    }
    let numbers: Vec<String> = (1..=cells.len()).map(|index| index.to_string()).collect();
    let width = widest(&numbers, cells);
    let length = (WIDTH / (width + 1)).max(1);
    let lines = |(numbers, cells)| {
        [
            format!("cell  {}", aligned(numbers, width)),
            format!("      {}", aligned(cells, width)),
        ]
    };
    numbers
        .chunks(length)
        .zip(cells.chunks(length))
        .flat_map(lines)
        .collect()
}

fn board(cells: &[String], columns: usize) -> Vec<String> {
    let letters: Vec<String> = (0..columns).map(column_name).collect();
    let width = widest(&letters, cells);
    let margin = (cells.len() / columns).to_string().len();
    let line =
        |label: String, texts: &[String]| format!("{label:>margin$}  {}", aligned(texts, width));
    let rows = (1..).zip(cells.chunks(columns));
    let rows = rows.map(|(number, cells): (usize, _)| line(number.to_string(), cells));
    [line(String::new(), &letters)]
        .into_iter()
        .chain(rows)
        .collect()
}

/// What the signs stand for, unless only the dot needs saying.
fn key(layout: &Layout) -> Option<String> {
    let entries: Vec<String> = (symbols(layout).iter().zip(&layout.values))
        .filter(|(symbol, name)| symbol != name)
        .map(|(symbol, name)| format!("{symbol} is {name}"))
        .collect();
    (entries.len() > 1).then(|| format!("({})", entries.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use winproof_verify::Limits;
    use winproof_verify::parse;

    fn drawn(shape: &str, position: &[i64]) -> String {
        let text = format!(
            "{shape}\nmove: cell[{}] -> 0",
            if shape.starts_with('b') { "1, 1" } else { "1" }
        );
        draw(&parse(&text, &Limits::DEFAULT).unwrap().layout, position)
    }

    #[test]
    fn a_board_has_letters_and_numbers() {
        assert_eq!(
            drawn("board 2 x 3 of empty, X, O", &[1, 0, 0, 0, 2, 1]),
            "     a b c\n  1  X . .\n  2  . O X"
        );
    }

    #[test]
    fn a_row_has_numbers_a_key_and_its_variables() {
        assert_eq!(
            drawn("row of gap, Black, Blue\nstate last", &[1, 0, 2, 7]),
            "  cell    1   2   3\n        Bla   . Blu\n  (. is gap, Bla is Black, Blu is Blue)\n  last = 7"
        );
    }

    #[test]
    fn columns_go_on_after_z() {
        assert_eq!(
            [0, 25, 26, 701, 702].map(column_name),
            ["a", "z", "aa", "zz", "aaa"]
        );
    }
}
