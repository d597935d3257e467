//! Typst's notation for a formula.

use super::term::{Grid, Mark, Role, Term};
use crate::report::publish::escape::typst_string as string;
use pulldown_latex::event::{ColumnAlignment, ScriptPosition, Style};

/// Parts words from their neighbours, where a space in the source would be a space on paper.
const TIGHT: &str = "/**/";

pub fn write(terms: &[Term]) -> String {
    if terms.is_empty() {
        return "\"\"".into();
    }
    let mut text = String::new();
    for next in terms.iter().map(one) {
        if !text.is_empty() && !text.ends_with(TIGHT) && !next.starts_with(TIGHT) {
            text.push(' ');
        }
        text += &next;
    }
    text
}

fn symbol(c: char) -> String {
    match c {
        _ if c.is_ascii_alphanumeric() || "+=<>".contains(c) => c.into(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => format!("\\u{{{:x}}}", u32::from(c)),
    }
}

fn symbols(text: &str) -> String {
    text.chars().map(symbol).collect::<Vec<_>>().join(" ")
}

fn one(term: &Term) -> String {
    match term {
        Term::Italic(c) => symbol(*c),
        Term::Upright(text) if text.is_empty() => string(text),
        Term::Upright(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => text.clone(),
        // Typst would put spaces around a bar.
        Term::Upright(text) => format!("class(\"normal\", upright({}))", symbols(text)),
        Term::Text(text) => format!("{TIGHT}upright({}){TIGHT}", string(text)),
        Term::Function(name) => format!("op({})", string(name)),
        Term::Sign(Role::Unary, sign) => format!("class(\"normal\", {})", symbols(sign)),
        Term::Sign(Role::Open, sign) => format!("class(\"opening\", {})", symbols(sign)),
        Term::Sign(Role::Close, sign) => format!("class(\"closing\", {})", symbols(sign)),
        Term::Sign(_, sign) => symbols(sign),
        Term::Tall(c, None) => format!("mid({})", symbol(*c)),
        Term::Tall(c, Some(ems)) => format!("lr({}, size: #{ems}em)", symbol(*c)),
        Term::Space(ems) => format!("#h({ems:.2}em);"),
        Term::Row(inner) => write(inner),
        Term::Fenced(left, inner, right) => {
            // With no bracket on one side, Typst would stretch the term that stands there.
            let fence = |side: &Option<char>| side.map_or("\"\"".into(), symbol);
            format!("lr({} {} {})", fence(left), write(inner), fence(right))
        }
        Term::Fraction { parts, has_bar } => {
            let call = if *has_bar {
                "frac("
            } else {
                "vec(delim: #none, "
            };
            format!("{call}{}, {})", one(&parts[0]), one(&parts[1]))
        }
        Term::Root { base, index: None } => format!("sqrt({})", one(base)),
        Term::Root {
            base,
            index: Some(index),
        } => format!("root({}, {})", one(index), one(base)),
        Term::Marked(mark, base) => {
            let function = match mark {
                Mark::Overline => "overline",
                Mark::Underline => "underline",
                Mark::Cancel => "cancel",
                Mark::Accent(_, name) | Mark::Over(_, name) | Mark::Under(_, name) => name,
            };
            format!("{function}({})", one(base))
        }
        Term::Scripted {
            base,
            below,
            above,
            position,
        } => {
            let base = match position {
                ScriptPosition::Right => format!("scripts({})", one(base)),
                ScriptPosition::AboveBelow => format!("limits({})", one(base)),
                ScriptPosition::Movable => format!("limits({}, inline: #false)", one(base)),
            };
            let script = |place: &str, term: &Option<Box<Term>>| {
                term.as_ref()
                    .map_or(String::new(), |term| format!(", {place}: {}", one(term)))
            };
            format!("attach({base}{}{})", script("b", below), script("t", above))
        }
        Term::Sized(style, inner) => {
            let function = match style {
                Style::Display => "display",
                Style::Text => "inline",
                Style::Script => "script",
                Style::ScriptScript => "sscript",
            };
            format!("{function}({})", write(inner))
        }
        Term::Coloured([red, green, blue], inner) => {
            format!(
                "#text(fill: rgb({red}, {green}, {blue}), ${}$);",
                write(inner)
            )
        }
        Term::Grid(grid) if grid.rules_across.is_empty() && grid.rules_down.is_empty() => {
            matrix(grid)
        }
        Term::Grid(grid) => ruled(grid),
    }
}

fn matrix(grid: &Grid) -> String {
    let cell = |(column, terms): (usize, &Vec<Term>)| match grid.alignment(column) {
        _ if grid.is_equations => format!("display({})", write(terms)),
        ColumnAlignment::Left => format!("& {}", write(terms)),
        ColumnAlignment::Center => write(terms),
        ColumnAlignment::Right => format!("{} &", write(terms)),
    };
    let row = |cells: &Vec<Vec<Term>>| {
        let cells: Vec<String> = cells.iter().enumerate().map(cell).collect();
        cells.join(if grid.is_equations { " & " } else { " , " })
    };
    let rows: Vec<String> = grid.rows.iter().map(row).collect();
    format!(
        "mat(delim: #none, row-gap: #0.45em, column-gap: #1em, {})",
        rows.join(" ; ")
    )
}

/// A matrix leaves no room around its outer rules, so this is a grid, which the matrix only centres.
fn ruled(grid: &Grid) -> String {
    let count = grid.column_count();
    let side = |column: usize| match grid.alignment(column) {
        ColumnAlignment::Left => "left + horizon,",
        ColumnAlignment::Center => "center + horizon,",
        ColumnAlignment::Right => "right + horizon,",
    };
    let sides: String = (0..count).map(side).collect();
    let mut parts = Vec::new();
    for row in &grid.rows {
        let cell = |column: usize| row.get(column).map_or(&[][..], Vec::as_slice);
        parts.extend((0..count).map(|column| format!("${}$", write(cell(column)))));
    }
    parts.extend(
        grid.rules_across
            .iter()
            .map(|y| format!("grid.hline(y: {y}, stroke: 0.5pt)")),
    );
    parts.extend(
        grid.rules_down
            .iter()
            .map(|x| format!("grid.vline(x: {x}, stroke: 0.5pt)")),
    );
    format!(
        "mat(delim: #none, #grid(columns: {count}, align: ({sides}), inset: 0.45em, {}))",
        parts.join(", ")
    )
}
