//! The syntax tree. Names are already resolved, types checked and octal codes turned into ordinary moves.

use super::builtins::{Binder, Comparison, Op, Question};
use crate::error::Span;
use crate::numeration::Numeration;
use crate::winner::Winner;

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub title: Option<String>,
    pub players: Option<[String; 2]>,
    pub numeration: Numeration,
    /// Whether `shift` or `lowest` occurs.
    pub reads_digits: bool,
    pub layout: Layout,
    pub definitions: Vec<Definition>,
    pub moves: Vec<Move>,
    /// Each `move octal` line, with its code.
    pub octal_lines: Vec<(Span, String)>,
    /// The digits of the octal code, if that is the game's only `move` line.
    pub octal: Option<Vec<u8>>,
    pub misere: bool,
    pub endings: Vec<Ending>,
    /// The `stuck:` lines.
    pub stuck: Vec<Ending>,
    /// Whether the heaps are independent but for endings that change nothing, such as `lose if total == 0`.
    pub has_idle_endings: bool,
    pub starts: Vec<Start>,
    pub claims: Vec<Claim>,
    /// The `ask` lines. The `condition` of one may be a number.
    pub asks: Vec<Claim>,
    /// Which of [`SUMMARIES`] the moves, the endings and `where` read.
    pub reads_summary: [bool; 3],
}

impl Game {
    pub fn body(&self, definition: usize) -> &Expr {
        &self.definitions[definition].body
    }

    /// An expression, with what follows from its parts.
    pub fn expr(&self, kind: Kind, is_truth: bool, span: Span) -> Expr {
        let mut parts = kind.children();
        if let Kind::Call(index, _) = kind {
            parts.push(self.body(index));
        }
        let reads_itself = matches!(kind, Kind::Cell(_) | Kind::Length | Kind::Mover);
        Expr {
            depth: 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0),
            reads_position: reads_itself || parts.iter().any(|part| part.reads_position),
            loops: matches!(kind, Kind::Bind(..)) || parts.iter().any(|part| part.loops),
            kind,
            is_truth,
            name: None,
            span,
        }
    }

    /// Whether each move changes one heap, in a way that nothing else in the position affects.
    pub fn has_independent_heaps(&self) -> bool {
        let is_heaps_alone =
            self.layout.collection == Collection::Heaps && self.layout.extras() == 0;
        let moves_one_heap = self.moves.iter().all(|line| line.pattern.len() == 1);
        let sees_other_heaps = self.reads_summary.contains(&true) && !self.has_idle_endings;
        is_heaps_alone && moves_one_heap && !sees_other_heaps
    }

    /// Whether the game ends only when a player has no move, with the [usual winner](Game::usual_winner).
    pub fn ends_as_usual(&self) -> bool {
        self.has_idle_endings || (self.endings.is_empty() && self.stuck.is_empty())
    }

    /// Whether the game ends only when a player has no move, and that player loses.
    pub fn is_normal_play(&self) -> bool {
        !self.misere && self.ends_as_usual()
    }

    /// Whether each heap has a nim-value.
    pub fn is_sum(&self) -> bool {
        self.has_independent_heaps() && self.is_normal_play()
    }

    /// Whether the heaps are independent, and the game ends only when a player has no move, who then wins.
    pub fn is_misere_sum(&self) -> bool {
        let always_wins = |line: &Ending| {
            line.verdict == Verdict::ForMover(Winner::First)
                && matches!(line.condition.kind, Kind::Constant(1))
        };
        let says_stuck_win = self.endings.is_empty() && self.stuck.first().is_some_and(always_wins);
        self.has_independent_heaps() && (says_stuck_win || (self.misere && self.ends_as_usual()))
    }

    /// Who wins where there is no move and no `stuck:` line applies.
    pub fn usual_winner(&self) -> Winner {
        Winner::where_mover_loses(!self.misere)
    }
}

/// The parts of a position. It is one flat list: the collection, the state variables, and the player to move.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub collection: Collection,
    /// The names of the cell values 0, 1, 2, … With none, a cell holds any whole number.
    pub values: Vec<String>,
    pub state: Vec<String>,
    /// What follows `where`.
    pub condition: Option<Expr>,
    /// If the player to move is a part, the words for players 1 and 2.
    pub mover: Option<[String; 2]>,
    /// The lines that declare the collection and the state.
    pub spans: [Span; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collection {
    #[default]
    None,
    Heaps,
    FixedHeaps {
        count: usize,
        nonempty: bool,
    },
    Row,
    FixedRow {
        length: usize,
    },
    Board {
        rows: usize,
        columns: usize,
    },
}

/// Beside a collection, these fill the first slots of moves and endings. The state variables follow.
pub const SUMMARIES: [&str; 3] = ["total", "count", "largest"];
pub const TOTAL: usize = 0;
pub const COUNT: usize = 1;
pub const LARGEST: usize = 2;

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Move {
    pub label: String,
    /// The only player, 1 or 2, who may make it.
    pub by: Option<i64>,
    /// The state variables that change, and then new variables for the chosen heaps.
    pub pattern: Vec<Variable>,
    /// How many entries of `pattern` and of `results` belong to state variables.
    pub assigned: usize,
    pub ranges: Vec<(Variable, Range)>,
    pub guard: Option<Expr>,
    /// The new values of the state variables, and then the heaps that replace the chosen ones.
    pub results: Vec<Expr>,
    pub writes: Vec<Write>,
    /// The whole statement. The moves of one octal code share it.
    pub span: Span,
}

impl Move {
    /// The variables that stand for the chosen heaps.
    pub fn heaps(&self) -> &[Variable] {
        &self.pattern[self.assigned..]
    }
}

/// What a move does to a cell, or to each.
#[derive(Clone, Debug)]
pub struct Write {
    pub place: Place,
    /// `None` takes the cell out of the row.
    pub value: Option<Expr>,
}

/// In a row it has one index, and on a board two.
#[derive(Clone, Debug)]
pub enum Place {
    At(Vec<Expr>),
    /// The variables take the next slots, in the value alone.
    Each(Vec<Variable>),
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub verdict: Verdict,
    pub condition: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `win`, `lose` or `drawn`: the player about to move is the first player of what remains.
    ForMover(Winner),
    /// Player 1 or 2, whoever is to move.
    WonBy(i64),
}

impl Verdict {
    pub fn winner(self, mover: i64) -> Winner {
        match self {
            Verdict::ForMover(winner) => winner,
            Verdict::WonBy(player) => Winner::where_mover_loses(player != mover),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Start {
    pub at: StartAt,
    pub winner: Option<Winner>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StartAt {
    /// The sizes as written, and the player if that is a part.
    Sizes(Vec<i64>),
    Total(i64),
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub condition: Expr,
    pub span: Span,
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
    /// Whether it, or a definition that it calls, reads `cell`, `length` or `mover`.
    pub reads_position: bool,
    /// Whether it, or a definition that it calls, runs over a range.
    pub loops: bool,
    /// For a constant that was written as a cell value or a player, that name.
    pub name: Option<Box<str>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Kind {
    /// A number, or a truth value as 0 or 1.
    Constant(i64),
    Variable(Variable),
    /// The index of a definition, and its arguments.
    Call(usize, Vec<Expr>),
    /// One operand or two: `min(a, b, c)` is `min(min(a, b), c)`.
    Apply(Op, Vec<Expr>),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>),
    /// Operands, and the comparison between each and the next.
    Chain(Vec<Expr>, Vec<Comparison>),
    In(Box<Expr>, Range),
    /// One variable, which takes the next slot. With no range it runs over 0, 1, 2, …
    Bind(Binder, Variable, Option<Range>, Box<Expr>),
    /// One index in a row, and two on a board.
    Cell(Vec<Expr>),
    Length,
    Mover,
    /// `K x V`. It stands only among the sizes in a question and the results of a move on plain `heaps`.
    Copies(Box<[Expr; 2]>),
    /// About a position, the arguments are all its parts as one list, the player included.
    Ask(Question, Vec<Expr>),
    /// `in every position` or `in some position`. The summaries and state variables take the next slots.
    Positions(Binder, Box<Expr>),
    /// `losing`, `winning` or `drawn` with no brackets, under `Positions`.
    AskHere(Question),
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
    /// The slot of a variable.
    pub fn slot(&self) -> Option<usize> {
        let Kind::Variable(variable) = self else {
            return None;
        };
        Some(variable.slot)
    }

    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Kind::Constant(_)
            | Kind::Variable(_)
            | Kind::Length
            | Kind::Mover
            | Kind::AskHere(_) => vec![],
            Kind::Call(_, all)
            | Kind::Apply(_, all)
            | Kind::Chain(all, _)
            | Kind::Cell(all)
            | Kind::Ask(_, all) => all.iter().collect(),
            Kind::If(all) => all.iter().collect(),
            Kind::Copies(both) => both.iter().collect(),
            Kind::In(item, range) => [&**item].into_iter().chain(range.parts()).collect(),
            Kind::Bind(_, _, range, body) => range
                .iter()
                .flat_map(Range::parts)
                .chain([&**body])
                .collect(),
            Kind::Positions(_, body) => vec![body],
        }
    }
}

impl Expr {
    /// The first part of this expression, itself included, that passes the test. Called definitions are not searched.
    pub fn find(&self, test: &mut dyn FnMut(&Kind) -> bool) -> Option<&Expr> {
        if test(&self.kind) {
            return Some(self);
        }
        self.kind
            .children()
            .into_iter()
            .find_map(|child| child.find(test))
    }

    pub fn contains(&self, mut test: impl FnMut(&Kind) -> bool) -> bool {
        self.find(&mut test).is_some()
    }

    /// Which summaries it reads, if `total` is in this slot.
    pub fn summaries_read(&self, first_slot: usize) -> [bool; 3] {
        std::array::from_fn(|i| self.contains(|kind| kind.slot() == Some(first_slot + i)))
    }

    /// Whether it has the same value wherever it stands.
    pub fn is_fixed(&self) -> bool {
        let varies = |kind: &Kind| matches!(kind, Kind::Variable(_) | Kind::Positions(..));
        !self.reads_position && !self.asks() && !self.contains(varies)
    }

    /// Whether it asks who wins, or about nim-values.
    pub fn asks(&self) -> bool {
        self.contains(|kind| matches!(kind, Kind::Ask(..) | Kind::AskHere(_)))
    }

    /// Whether it has a variable with no range.
    pub fn is_unbounded(&self) -> bool {
        self.contains(|kind| matches!(kind, Kind::Bind(_, _, None, _)))
    }

    #[inline]
    pub fn is_copies(&self) -> bool {
        matches!(self.kind, Kind::Copies(_))
    }
}
