//! The game as the data of `library/Language.lean`. Each type prints as its Lean term.

use std::fmt::{self, Display};
use winproof_verify::syntax::Op;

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
    /// Negation, `isqrt` or `highbit`.
    Function(Op, Box<Expr>),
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

/// A Lean integer, fit to be an argument.
pub fn integer(value: i128) -> String {
    if value < 0 {
        format!("({value})")
    } else {
        value.to_string()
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
            Expr::Function(function, a) => write!(out, "(.fn {} {a})", constructor(*function)),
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
            Expr::Verdict(wins, sizes) => write!(out, "(.verdict {wins} (.list {}))", list(sizes)),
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
        write!(out, ".result (.list {}))", list(&self.result))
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
