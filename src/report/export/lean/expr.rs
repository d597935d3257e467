//! The game as the data of `library/Language.lean`. Each type prints as its Lean term.

use std::fmt::{self, Display};
use std::rc::Rc;
use winproof_verify::syntax::{Layout, Op};
use winproof_verify::{Numeration, Winner};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation {
    /// The heaps, or the cells row by row.
    pub entries: Vec<i64>,
    pub state: Vec<i64>,
    pub mover: i64,
}

impl Situation {
    pub fn of(layout: &Layout, position: &[i64]) -> Situation {
        Situation {
            entries: layout.collection(position).to_vec(),
            state: layout.state(position).to_vec(),
            mover: layout.mover(position),
        }
    }

    /// The kernel's cost of going through it once.
    pub fn steps(&self) -> u64 {
        (1 + self.entries.len() + self.state.len()) as u64
    }
}

/// A number that describes a situation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Total,
    Count,
    Largest,
    Length,
    Mover,
    State(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bit {
    Xor,
    And,
    Or,
}

#[derive(Clone, Copy)]
pub enum Cmp {
    Eq,
    Lt,
    Le,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Link {
    And,
    Or,
    Implies,
    Iff,
}

impl Cmp {
    pub fn test(self, a: i64, b: i64) -> bool {
        match self {
            Cmp::Eq => a == b,
            Cmp::Lt => a < b,
            Cmp::Le => a <= b,
        }
    }
}

impl Link {
    pub fn test(self, a: bool, b: bool) -> bool {
        match self {
            Link::And => a && b,
            Link::Or => a || b,
            Link::Implies => !a || b,
            Link::Iff => a == b,
        }
    }
}

/// Definitions are inlined, and variables count from the innermost.
#[derive(Clone)]
pub enum Expr {
    Num(i64),
    Var(usize),
    /// `total`, `count` or `largest`.
    Global(usize),
    Read(Reading),
    /// The cell with this number, counting row by row from 1.
    Cell(Box<Expr>),
    /// The number of a cell: the rows and columns of the board, and the row and column of the cell.
    Square(usize, usize, Box<Expr>, Box<Expr>),
    /// `K x V`, only in a list of sizes.
    Copies(Box<Expr>, Box<Expr>),
    /// Whether best play has this result from these entries, state variables and player to move.
    Ask(Winner, Vec<Expr>, Vec<Expr>, Box<Expr>),
    AskHere(Winner),
    /// `in every position` if the flag is set, otherwise `in some position`.
    Positions(bool, Box<Expr>),
    /// A term that does not read the situation.
    Still(Box<Expr>),
    /// Negation, `isqrt` or `highbit`.
    Function(Op, Box<Expr>),
    /// `shift` or `lowest`, outside base 2.
    Digits(Op, Rc<Numeration>, Box<Expr>),
    Op(Op, Box<Expr>, Box<Expr>),
    Nim(Box<Expr>),
    Sum(Box<Range>, Box<Expr>),
    Truth(bool),
    Cmp(Cmp, Box<Expr>, Box<Expr>),
    Mem(Box<Expr>, Box<Range>),
    Not(Box<Expr>),
    Link(Link, Box<Expr>, Box<Expr>),
    /// `forall` if the flag is set, otherwise `exists`.
    Bounded(bool, Box<Range>, Box<Expr>),
    /// The same, from a lower bound up.
    Unbounded(bool, Box<Expr>, Box<Expr>),
    /// `winning` if the flag is set, otherwise `losing`.
    Verdict(bool, Vec<Expr>),
    /// `periodic` in a misère sum.
    Periodic(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// A closed term, with its value: a truth value counts as 0 or 1.
    Const(i64, Box<Expr>),
}

#[derive(Clone)]
pub enum Range {
    Interval(Expr, Expr),
    Listed(Vec<Expr>),
    /// A list in which a repeated value counts once.
    Distinct(Vec<Expr>),
}

pub struct Move {
    pub pattern: usize,
    pub ranges: Vec<Range>,
    pub guard: Option<Expr>,
    pub result: Vec<Expr>,
}

pub enum Shape {
    Heaps,
    Fixed { size: usize, least: i64 },
    State { size: usize, domain: Option<Expr> },
}

pub struct Rules {
    pub shape: Shape,
    pub globals: bool,
    pub moves: Vec<Move>,
    pub won: Vec<Expr>,
    pub lost: Vec<Expr>,
    pub misere: bool,
}

impl Shape {
    pub fn ordered(&self) -> bool {
        matches!(self, Shape::State { .. })
    }

    pub fn size(&self) -> Option<usize> {
        match self {
            Shape::Heaps => None,
            Shape::Fixed { size, .. } | Shape::State { size, .. } => Some(*size),
        }
    }
}

/// A Lean list.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A `Result`, for the player about to move.
pub fn result_term(winner: Winner) -> &'static str {
    match winner {
        Winner::First => ".win",
        Winner::Second => ".lose",
        Winner::Draw => ".draw",
    }
}

/// Cuts a list of sizes into its `K x V` and the runs between them. There is at least one piece.
pub fn pieces<T>(sizes: &[T], is_copies: impl Fn(&T) -> bool) -> Vec<&[T]> {
    let pieces: Vec<_> = sizes
        .chunk_by(|a, b| !is_copies(a) && !is_copies(b))
        .collect();
    if pieces.is_empty() {
        vec![sizes]
    } else {
        pieces
    }
}

/// An `Expr .list`.
pub fn sizes_term(sizes: &[Expr]) -> String {
    let terms = pieces(sizes, |size| matches!(size, Expr::Copies(..)))
        .into_iter()
        .map(|piece| match piece {
            [copies @ Expr::Copies(..)] => copies.to_string(),
            _ => format!("(.list {})", list(piece)),
        });
    terms
        .reduce(|a, b| format!("(.append {a} {b})"))
        .unwrap_or_default()
}

/// A Lean integer, fit to be an argument.
pub fn integer(value: i128) -> String {
    if value < 0 {
        format!("({value})")
    } else {
        value.to_string()
    }
}

impl Display for Situation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "⟨{}, {}, {}⟩",
            list(&self.entries),
            list(&self.state),
            self.mover
        )
    }
}

impl Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reading::Total => write!(out, ".total"),
            Reading::Count => write!(out, ".count"),
            Reading::Largest => write!(out, ".largest"),
            Reading::Length => write!(out, ".length"),
            Reading::Mover => write!(out, ".mover"),
            Reading::State(index) => write!(out, "(.state {index})"),
        }
    }
}

impl Display for Bit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str([".xor", ".and", ".or"][*self as usize])
    }
}

impl Display for Cmp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str([".eq", ".lt", ".le"][*self as usize])
    }
}

impl Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str([".and", ".or", ".implies", ".iff"][*self as usize])
    }
}

impl Bit {
    pub fn of(op: Op) -> Option<Bit> {
        [
            (Op::Xor, Bit::Xor),
            (Op::BitAnd, Bit::And),
            (Op::BitOr, Bit::Or),
        ]
        .iter()
        .find(|pair| pair.0 == op)
        .map(|pair| pair.1)
    }
}

fn constructor(op: Op) -> String {
    let name = match op {
        Op::Add => "add",
        Op::Subtract => "sub",
        Op::Multiply => "mul",
        Op::Divide => "div",
        Op::Remainder => "mod",
        Op::Negate => "neg",
        _ => op.text(),
    };
    Bit::of(op).map_or(format!(".{name}"), |bit| format!("(.bit {bit})"))
}

impl Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quantifier = |all: &bool| if *all { "all" } else { "any" };
        match self {
            Expr::Num(value) => write!(out, "(.num {})", integer(i128::from(*value))),
            Expr::Var(index) => write!(out, "(.var {index})"),
            Expr::Global(index) => write!(out, "(.global {index})"),
            Expr::Read(reading) => write!(out, "(.read {reading})"),
            Expr::Cell(place) => write!(out, "(.cell {place})"),
            Expr::Square(rows, columns, row, column) => {
                write!(out, "(.op (.square {rows} {columns}) {row} {column})")
            }
            Expr::Copies(count, value) => write!(out, "(.copies {count} {value})"),
            Expr::Ask(result, entries, state, mover) => {
                let (entries, state) = (sizes_term(entries), sizes_term(state));
                write!(
                    out,
                    "(.ask {} {entries} {state} {mover})",
                    result_term(*result)
                )
            }
            Expr::AskHere(result) => write!(out, "(.askHere {})", result_term(*result)),
            Expr::Positions(true, body) => write!(out, "(.everywhere {body})"),
            Expr::Positions(false, body) => write!(out, "(.somewhere {body})"),
            Expr::Still(a) => write!(out, "(.still {a})"),
            Expr::Function(function, a) => write!(out, "(.fn {} {a})", constructor(*function)),
            Expr::Digits(op, numeration, a) => {
                write!(out, "(.fn (.{} {:?}) {a})", op.text(), numeration.word())
            }
            Expr::Op(op, a, b) => write!(out, "(.op {} {a} {b})", constructor(*op)),
            Expr::Nim(a) => write!(out, "(.nim {a})"),
            Expr::Sum(range, body) => write!(out, "(.sum {range} {body})"),
            Expr::Truth(value) => write!(out, "(.truth {value})"),
            Expr::Cmp(cmp, a, b) => write!(out, "(.cmp {cmp} {a} {b})"),
            Expr::Mem(a, range) => write!(out, "(.mem {a} {range})"),
            Expr::Not(a) => write!(out, "(.not {a})"),
            Expr::Link(link, a, b) => write!(out, "(.link {link} {a} {b})"),
            Expr::Bounded(all, range, body) => write!(out, "(.{} {range} {body})", quantifier(all)),
            Expr::Unbounded(all, lo, body) => write!(out, "(.{}From {lo} {body})", quantifier(all)),
            Expr::Verdict(wins, sizes) => write!(out, "(.verdict {wins} {})", sizes_term(sizes)),
            Expr::Periodic(period, start) => write!(out, "(.periodic {period} {start})"),
            Expr::If(condition, a, b) => write!(out, "(.ite {condition} {a} {b})"),
            Expr::Const(_, a) => write!(out, "(.const {a})"),
        }
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Range::Interval(lo, hi) => write!(out, "(.interval {lo} {hi})"),
            Range::Listed(items) => write!(out, "(.listed (.list {}))", list(items)),
            Range::Distinct(items) => write!(out, "(.distinct (.list {}))", list(items)),
        }
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, ", self.pattern)?;
        self.ranges
            .iter()
            .try_for_each(|range| write!(out, ".pick {range} <| "))?;
        self.guard
            .iter()
            .try_for_each(|guard| write!(out, ".guard {guard} <| "))?;
        write!(out, ".result {})", sizes_term(&self.result))
    }
}

impl Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shape = match &self.shape {
            Shape::Heaps => ".heaps".to_owned(),
            Shape::Fixed { size, least } => format!(".fixed {size} {least}"),
            Shape::State { size, domain: None } => format!(".state {size} none"),
            Shape::State {
                size,
                domain: Some(domain),
            } => format!(".state {size} (some {domain})"),
        };
        let (moves, won, lost) = (list(&self.moves), list(&self.won), list(&self.lost));
        write!(
            out,
            "⟨{shape}, {},\n  {moves},\n  {won},\n  {lost}, {}⟩",
            self.globals, self.misere
        )
    }
}
