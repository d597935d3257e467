//! The tree of a formula.

use pulldown_latex::event::{ColumnAlignment, ScriptPosition, Style};

pub enum Term {
    Italic(char),
    /// A number, or a letter or symbol that is not slanted.
    Upright(String),
    Text(String),
    /// Such as `max`.
    Function(String),
    Sign(Role, String),
    /// A bracket, and its height in ems. With none, it is as tall as the brackets around it.
    Tall(char, Option<f32>),
    /// In ems.
    Space(f32),
    Row(Vec<Term>),
    Fenced(Option<char>, Vec<Term>, Option<char>),
    Fraction {
        parts: Box<[Term; 2]>,
        has_bar: bool,
    },
    Root {
        base: Box<Term>,
        index: Option<Box<Term>>,
    },
    Marked(Mark, Box<Term>),
    Scripted {
        base: Box<Term>,
        below: Option<Box<Term>>,
        above: Option<Box<Term>>,
        position: ScriptPosition,
    },
    Sized(Style, Vec<Term>),
    Coloured([u8; 3], Vec<Term>),
    Grid(Grid),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Binary,
    /// A sign such as the minus of -1.
    Unary,
    Relation,
    Large,
    Open,
    Close,
    Punctuation,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Overline,
    Underline,
    Cancel,
    /// The mark, and Typst's function for it.
    Accent(char, &'static str),
    /// These stretch to the width of what they mark.
    Over(char, &'static str),
    Under(char, &'static str),
}

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Vec<Vec<Term>>>,
    /// Repeated as often as a row needs.
    pub columns: Vec<ColumnAlignment>,
    /// Equations, whose columns meet in pairs and are set in full size.
    pub is_equations: bool,
    /// How many rows are above each horizontal rule, and how many columns left of each vertical one.
    pub rules_across: Vec<usize>,
    pub rules_down: Vec<usize>,
}

impl Grid {
    pub fn column_count(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn alignment(&self, column: usize) -> ColumnAlignment {
        self.columns[column % self.columns.len()]
    }
}

/// An estimate in ems, on the generous side.
pub fn width(terms: &[Term]) -> f64 {
    terms.iter().map(Term::width).sum()
}

/// Splits where TeX would break a line, after a sign, and at commas and wide spaces too.
pub fn pieces(terms: &[Term]) -> Vec<&[Term]> {
    let may_break = |term: &Term| match term {
        Term::Sign(role, _) => matches!(role, Role::Binary | Role::Relation | Role::Punctuation),
        Term::Space(ems) => *ems >= 1.0,
        _ => false,
    };
    terms.split_inclusive(may_break).collect()
}

impl Term {
    fn width(&self) -> f64 {
        let of = |part: &Option<Box<Term>>| part.as_ref().map_or(0.0, |part| part.width());
        match self {
            Term::Italic(_) | Term::Tall(..) => 0.75,
            Term::Upright(text) | Term::Text(text) | Term::Function(text) => {
                0.65 * text.chars().count() as f64
            }
            Term::Sign(Role::Binary | Role::Relation | Role::Large, _) => 1.5,
            Term::Sign(..) => 0.7,
            Term::Space(ems) => f64::from(*ems),
            Term::Row(inner) | Term::Sized(_, inner) | Term::Coloured(_, inner) => width(inner),
            Term::Fenced(_, inner, _) => width(inner) + 1.5,
            Term::Fraction { parts, .. } => parts[0].width().max(parts[1].width()) + 0.3,
            Term::Root { base, index } => base.width() + of(index) + 1.0,
            Term::Marked(_, base) => base.width(),
            Term::Scripted {
                base, below, above, ..
            } => base.width() + 0.7 * of(below).max(of(above)),
            Term::Grid(grid) => {
                let column = |i: usize| {
                    let cells = grid.rows.iter().filter_map(|row| row.get(i));
                    cells.map(|cell| width(cell)).fold(0.0, f64::max) + 0.8
                };
                (0..grid.column_count()).map(column).sum()
            }
        }
    }
}
