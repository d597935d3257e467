//! The syntax tree. Names are already resolved, types checked and octal codes turned into ordinary moves.

use crate::error::Span;
use crate::meaning::Position;
use std::cmp::Ordering;

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub title: Option<String>,
    pub players: Option<[String; 2]>,
    pub shape: Shape,
    pub definitions: Vec<Definition>,
    pub moves: Vec<Move>,
    /// The digits of the octal code, if that is the game's only `move` line.
    pub octal: Option<Vec<u8>>,
    pub misere: bool,
    pub endings: Vec<Ending>,
    pub starts: Vec<Start>,
    pub claims: Vec<Claim>,
    /// Which of [`SUMMARIES`] the moves and endings read.
    pub reads_summary: [bool; 3],
}

impl Game {
    /// Whether the heaps are independent games under normal play, so that each has a nim-value.
    pub fn is_sum(&self) -> bool {
        let independent = self.moves.iter().all(|rule| rule.pattern.len() == 1)
            && self.reads_summary == [false; 3];
        matches!(self.shape, Shape::Heaps) && independent && !self.misere && self.endings.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    #[default]
    Heaps,
    Fixed {
        count: usize,
        nonempty: bool,
    },
    State {
        names: Vec<String>,
        condition: Option<Expr>,
    },
}

/// With heaps, these fill the first three slots of moves and endings. With `state`, its variables come first.
pub const SUMMARIES: [&str; 3] = ["total", "count", "largest"];

impl Shape {
    /// How many sizes a position has, if that is fixed.
    pub fn arity(&self) -> Option<usize> {
        match self {
            Shape::Heaps => None,
            Shape::Fixed { count, .. } => Some(*count),
            Shape::State { names, .. } => Some(names.len()),
        }
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self, Shape::State { .. })
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub label: String,
    /// With `state`, the variables that change. With heaps, new variables for the chosen heaps.
    pub pattern: Vec<Variable>,
    pub ranges: Vec<(Variable, Range)>,
    pub guard: Option<Expr>,
    pub results: Vec<Expr>,
    /// The whole statement. The moves of one octal code share it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Ending {
    /// `First` for `win if`: the player about to move is the first player of what remains.
    pub winner: Winner,
    pub condition: Expr,
}

#[derive(Clone, Debug)]
pub struct Start {
    pub at: StartAt,
    pub winner: Option<Winner>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StartAt {
    /// The sizes as written.
    Sizes(Position),
    Total(i64),
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub condition: Expr,
    pub span: Span,
}

/// Who wins with best play. The first player is the one about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

/// A name, and its index among the variables in scope, outermost first.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub slot: usize,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub is_truth: bool,
    /// The height of the tree, counting the bodies of called definitions.
    pub depth: usize,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A number, or a truth value as 0 or 1.
    Constant(i64),
    Variable(Variable),
    /// The index of a definition, and its arguments.
    Call(usize, Vec<Expr>),
    /// One operand or two: `min(a, b, c)` is `min(min(a, b), c)`.
    Apply(Op, Vec<Expr>),
    Ask(Question, Vec<Expr>),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>),
    /// Operands, and the comparison between each and the next.
    Chain(Vec<Expr>, Vec<Comparison>),
    In(Box<Expr>, Range),
    /// One variable, which takes the next slot. With no range it runs over 0, 1, 2, …
    Bind(Binder, Variable, Option<Range>, Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Range {
    Interval(Box<[Expr; 2]>),
    List(Vec<Expr>),
}

impl Range {
    pub fn parts(&self) -> &[Expr] {
        match self {
            Range::Interval(ends) => &ends[..],
            Range::List(items) => items,
        }
    }
}

impl Kind {
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Kind::Constant(_) | Kind::Variable(_) => vec![],
            Kind::Call(_, all) | Kind::Apply(_, all) | Kind::Ask(_, all) | Kind::Chain(all, _) => {
                all.iter().collect()
            }
            Kind::If(all) => all.iter().collect(),
            Kind::In(item, range) => [&**item].into_iter().chain(range.parts()).collect(),
            Kind::Bind(_, _, range, body) => range
                .iter()
                .flat_map(Range::parts)
                .chain([&**body])
                .collect(),
        }
    }
}

impl Expr {
    /// The first part of this expression, itself included, that passes the test. Called definitions are not searched.
    pub fn find(&self, test: &mut dyn FnMut(&Kind) -> bool) -> Option<&Expr> {
        if test(&self.kind) {
            Some(self)
        } else {
            self.kind
                .children()
                .into_iter()
                .find_map(|child| child.find(test))
        }
    }

    pub fn contains(&self, mut test: impl FnMut(&Kind) -> bool) -> bool {
        self.find(&mut test).is_some()
    }

    /// Whether it asks who wins, or about nim-values.
    pub fn asks(&self) -> bool {
        self.contains(|kind| matches!(kind, Kind::Ask(..)))
    }

    pub fn is_unbounded(&self) -> bool {
        self.contains(|kind| matches!(kind, Kind::Bind(_, _, None, _)))
    }
}

/// Declares an enum together with the spelling of each variant, for the parser and the printer to share.
macro_rules! spelt {
    ($name:ident: $($variant:ident $text:literal),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            pub fn text(self) -> &'static str {
                match self { $($name::$variant => $text),+ }
            }

            pub fn from_text(text: &str) -> Option<$name> {
                $name::ALL.iter().copied().find(|item| item.text() == text)
            }
        }
    };
}

spelt!(Op: Iff "iff", Implies "implies", Or "or", And "and", Not "not",
    Add "+", Subtract "-", Multiply "*", Divide "/", Remainder "%", Negate "-",
    Min "min", Max "max", Xor "xor", BitAnd "bitand", BitOr "bitor", Gcd "gcd", Pow "pow",
    Abs "abs", Isqrt "isqrt", Lowbit "lowbit", Highbit "highbit");
spelt!(Question: Losing "losing", Winning "winning", Nim "nim", Periodic "periodic");
spelt!(Binder: Forall "forall", Exists "exists", Sum "sum");
spelt!(Comparison: Equal "==", Unequal "!=", Less "<", AtMost "<=", Greater ">", AtLeast ">=");

impl Op {
    /// How tightly the operator binds between two operands, if it can stand there.
    pub fn precedence(self) -> Option<u8> {
        match self {
            Op::Iff => Some(1),
            Op::Implies => Some(2),
            Op::Or => Some(3),
            Op::And => Some(4),
            Op::Add | Op::Subtract => Some(6),
            Op::Multiply | Op::Divide | Op::Remainder => Some(7),
            _ => None,
        }
    }
}

impl Comparison {
    pub const PRECEDENCE: u8 = 5;

    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}
