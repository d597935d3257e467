//! MathML Core. Lines over, under and through a term are drawn by the page's style, as fonts cannot be relied on to stretch them.

use super::term::{Grid, Mark, Role, Term};
use crate::report::publish::escape::html as escape;
use pulldown_latex::event::{ColumnAlignment, ScriptPosition, Style};

pub fn write(terms: &[Term], is_display: bool) -> String {
    let style = if is_display { " display=\"block\"" } else { "" };
    format!("<math{style}>{}</math>", all(terms))
}

fn all(terms: &[Term]) -> String {
    let among_others = |(i, term): (usize, &Term)| match term {
        Term::Function(name) => function(name, terms[..i].last(), terms.get(i + 1)),
        _ => one(term),
    };
    terms.iter().enumerate().map(among_others).collect()
}

/// A thin space parts the name from a letter, but not from a sign or a bracket.
fn function(name: &str, before: Option<&Term>, after: Option<&Term>) -> String {
    let left = match before {
        None => "0",
        Some(Term::Sign(role, _)) if *role != Role::Close => "0",
        Some(_) => "0.2em",
    };
    let right = match after {
        None | Some(Term::Sign(..)) if name != "mod" => "0",
        _ => "0.2em",
    };
    sign(&format!(" lspace=\"{left}\" rspace=\"{right}\""), name)
}

fn sign(attributes: &str, sign: impl ToString) -> String {
    format!("<mo{attributes}>{}</mo>", escape(&sign.to_string()))
}

fn one(term: &Term) -> String {
    match term {
        Term::Italic(c) => format!("<mi>{c}</mi>"),
        Term::Upright(text) if text.starts_with(char::is_numeric) => {
            format!("<mn>{}</mn>", escape(text))
        }
        Term::Upright(text) => format!("<mi mathvariant=\"normal\">{}</mi>", escape(text)),
        Term::Text(text) if text.is_empty() => String::new(),
        // An ordinary space at either end would be dropped.
        Term::Text(text) => format!("<mtext>{}</mtext>", escape(text).replace(' ', "\u{a0}")),
        Term::Function(name) => sign(" lspace=\"0.17em\" rspace=\"0.17em\"", name),
        Term::Sign(role, text) => sign(attributes(*role), text),
        Term::Tall(c, None) => sign(" stretchy=\"true\" symmetric=\"true\"", c),
        Term::Tall(c, Some(ems)) => sign(
            &format!(
                " stretchy=\"true\" symmetric=\"true\" minsize=\"{ems}em\" maxsize=\"{ems}em\""
            ),
            c,
        ),
        Term::Space(ems) => format!("<mspace width=\"{:.2}em\"></mspace>", ems.max(0.0)),
        Term::Row(inner) => format!("<mrow>{}</mrow>", all(inner)),
        Term::Fenced(left, inner, right) => {
            let fence =
                |side: &Option<char>| side.map_or(String::new(), |c| sign(" stretchy=\"true\"", c));
            format!("<mrow>{}{}{}</mrow>", fence(left), all(inner), fence(right))
        }
        Term::Fraction { parts, has_bar } => {
            let bar = if *has_bar { "" } else { " linethickness=\"0\"" };
            format!("<mfrac{bar}>{}</mfrac>", all(&parts[..]))
        }
        Term::Root { base, index: None } => format!("<msqrt>{}</msqrt>", one(base)),
        Term::Root {
            base,
            index: Some(index),
        } => format!("<mroot>{}{}</mroot>", one(base), one(index)),
        Term::Marked(mark, base) => marked(*mark, &one(base)),
        Term::Scripted {
            base,
            below,
            above,
            position,
        } => {
            let tags = match position {
                ScriptPosition::Right => ["msub", "msup", "msubsup"],
                _ => ["munder", "mover", "munderover"],
            };
            let tag = tags[usize::from(above.is_some()) * (1 + usize::from(below.is_some()))];
            let mut base = one(base);
            if base.starts_with("<mo") && !base.starts_with("<mover") {
                let moves = *position == ScriptPosition::Movable;
                base.insert_str("<mo".len(), &format!(" movablelimits=\"{moves}\""));
            }
            let scripts: String = below.iter().chain(above).map(|term| one(term)).collect();
            // As in TeX, the signs in a script have no space around them.
            let scripts = scripts.replace(" form=\"infix\"", " lspace=\"0\" rspace=\"0\"");
            format!("<{tag}>{base}{scripts}</{tag}>")
        }
        Term::Sized(style, inner) => {
            let level = match style {
                Style::Display | Style::Text => 0,
                Style::Script => 1,
                Style::ScriptScript => 2,
            };
            format!(
                "<mstyle displaystyle=\"{}\" scriptlevel=\"{level}\">{}</mstyle>",
                *style == Style::Display,
                all(inner)
            )
        }
        Term::Coloured([red, green, blue], inner) => format!(
            "<mrow class=\"coloured\" style=\"--colour: #{red:02x}{green:02x}{blue:02x}\">{}</mrow>",
            all(inner)
        ),
        Term::Grid(grid) => table(grid),
    }
}

/// A browser guesses a sign's form from its place in the row, which is wrong where a line was broken.
fn attributes(role: Role) -> &'static str {
    match role {
        Role::Binary | Role::Punctuation => " form=\"infix\"",
        Role::Relation => " form=\"infix\" stretchy=\"false\"",
        Role::Unary => " lspace=\"0\" rspace=\"0\"",
        Role::Large => "",
        Role::Open => " form=\"prefix\" stretchy=\"false\"",
        Role::Close => " form=\"postfix\" stretchy=\"false\"",
    }
}

fn marked(mark: Mark, base: &str) -> String {
    let drawn = |class: &str| format!("<mrow class=\"{class}\">{base}</mrow>");
    match mark {
        Mark::Overline => drawn("overline"),
        Mark::Underline => drawn("underline"),
        Mark::Cancel => drawn("cancel"),
        Mark::Accent('→', _) => {
            format!("<mover>{base}{}</mover>", sign(" stretchy=\"false\"", '→'))
        }
        Mark::Accent(c, _) => format!(
            "<mover accent=\"true\">{base}{}</mover>",
            sign(" stretchy=\"false\"", c)
        ),
        Mark::Over(c, _) => format!(
            "<mover accent=\"true\">{base}{}</mover>",
            sign(" stretchy=\"true\"", c)
        ),
        Mark::Under(c, _) => format!(
            "<munder accentunder=\"true\">{base}{}</munder>",
            sign(" stretchy=\"true\"", c)
        ),
    }
}

fn table(grid: &Grid) -> String {
    let cell = |row: usize, column: usize| {
        let side = match grid.alignment(column) {
            ColumnAlignment::Left => "left",
            ColumnAlignment::Center => "center",
            ColumnAlignment::Right => "right",
        };
        let rules = [
            (grid.rules_across.contains(&row), " rule-above"),
            (grid.rules_across.contains(&(row + 1)), " rule-below"),
            (grid.rules_down.contains(&column), " rule-left"),
            (grid.rules_down.contains(&(column + 1)), " rule-right"),
        ];
        let drawn = rules.iter().filter(|(is_drawn, _)| *is_drawn);
        let rules: String = drawn.map(|(_, class)| *class).collect();
        let terms = grid.rows[row].get(column).map_or(&[][..], Vec::as_slice);
        format!("<mtd class=\"{side}{rules}\">{}</mtd>", all(terms))
    };
    let row = |row: usize| {
        let cells = (0..grid.column_count()).map(|column| cell(row, column));
        format!("<mtr>{}</mtr>", cells.collect::<String>())
    };
    let style = if grid.is_equations {
        " class=\"equations\" displaystyle=\"true\""
    } else {
        ""
    };
    let rows: String = (0..grid.rows.len()).map(row).collect();
    format!("<mtable{style}>{rows}</mtable>")
}
