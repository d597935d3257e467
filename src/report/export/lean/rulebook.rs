//! Any game as the data of `library/Rulebook.lean`. Each type prints as its Lean term.

use super::expr::{Expr, Range, list, result_term, sizes_term};
use std::fmt::{self, Display};
use winproof_verify::syntax::Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    /// Also no collection at all, as a row of no cells.
    Cells,
    FixedHeaps,
    Heaps,
}

pub struct Layout {
    pub collection: Collection,
    /// How many entries there are, if that is fixed.
    pub size: Option<usize>,
    pub least: i64,
    pub most: Option<i64>,
    /// How many state variables there are.
    pub state: usize,
    /// Whether the player to move is a part of the position.
    pub turns: bool,
    pub condition: Option<Expr>,
}

/// What a move does to the heaps or cells.
pub enum Change {
    Keep,
    /// The number of each cell, and its new value unless it is taken out.
    Write(Vec<(Expr, Option<Expr>)>),
    Each(Expr),
    EachSquare(usize, usize, Expr),
    Replace(Vec<Expr>),
}

pub enum Step {
    /// Picks a heap that is not yet picked, and binds its size.
    Heap,
    Pick(Range),
    Guard(Expr),
}

/// A `move` line.
pub struct Line {
    pub steps: Vec<Step>,
    pub change: Change,
    /// The new value of every state variable.
    pub state: Vec<Expr>,
}

pub struct Rulebook {
    pub layout: Layout,
    pub moves: Vec<Line>,
    pub endings: Vec<(Expr, Verdict)>,
    pub stuck: Vec<(Expr, Verdict)>,
    /// Where there is no move, and no line of `stuck` applies.
    pub otherwise: Verdict,
}

fn optional(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| format!("some {value}"))
}

fn ending_term(verdict: Verdict) -> String {
    match verdict {
        Verdict::ForMover(winner) => format!(".fixed {}", result_term(winner)),
        Verdict::WonBy(player) => format!(".wonBy {player}"),
    }
}

impl Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let collection = [".cells", ".fixedHeaps", ".heaps"][self.collection as usize];
        let (size, most) = (optional(self.size), optional(self.most));
        let condition = optional(self.condition.as_ref());
        let Layout {
            least,
            state,
            turns,
            ..
        } = self;
        write!(
            out,
            "⟨{collection}, {size}, {least}, {most}, {state}, {turns}, {condition}⟩"
        )
    }
}

impl Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Change::Keep => write!(out, ".keep"),
            Change::Write(changes) => {
                let each = changes
                    .iter()
                    .map(|(place, value)| format!("({place}, {})", optional(value.as_ref())));
                write!(out, "(.write {})", list(each))
            }
            Change::Each(value) => write!(out, "(.each {value})"),
            Change::EachSquare(rows, columns, value) => {
                write!(out, "(.eachSquare {rows} {columns} {value})")
            }
            Change::Replace(heaps) => write!(out, "(.replace {})", sizes_term(heaps)),
        }
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for step in &self.steps {
            match step {
                Step::Heap => write!(out, ".heap <| ")?,
                Step::Pick(range) => write!(out, ".pick {range} <| ")?,
                Step::Guard(guard) => write!(out, ".guard {guard} <| ")?,
            }
        }
        write!(out, ".result {} {}", self.change, sizes_term(&self.state))
    }
}

impl Display for Rulebook {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = |(condition, verdict): &(Expr, Verdict)| {
            format!("({condition}, {})", ending_term(*verdict))
        };
        let [endings, stuck] =
            [&self.endings, &self.stuck].map(|lines| list(lines.iter().map(line)));
        let (layout, moves) = (&self.layout, list(&self.moves));
        let otherwise = ending_term(self.otherwise);
        write!(
            out,
            "⟨{layout},\n  {moves},\n  {endings},\n  {stuck}, {otherwise}⟩"
        )
    }
}
