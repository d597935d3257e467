//! What the formulas of an invariant are built from, and the twin of `library/Rough.lean`.
//!
//! Lean builds each formula again and compares it with our plan, so the order of every `and` and `or` in this folder matters.

use crate::report::export::lean::automaton::Automaton;
use crate::report::export::lean::expr::Expr;
use crate::report::export::lean::formula::{Builder, Formula, Lin, Rest};
use crate::report::export::lean::rulebook::Rulebook;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use winproof_verify::Winner;

/// The arguments of `rowCoding` or `listCoding` that formulas may need more of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// The most values that are taken one by one.
    pub few: i128,
    /// The tracks that hold the terms of a sum.
    pub planes: usize,
}

/// The values beside a row.
#[derive(Clone, PartialEq, Eq)]
pub struct Beside {
    pub state: Vec<i64>,
    pub mover: i64,
}

pub struct Part {
    pub stage: u32,
    /// Only a row has this. Otherwise the automaton reads every number of the position.
    pub beside: Option<Beside>,
    pub automaton: Rc<Automaton>,
}

pub enum Descent {
    Dictionary { from_left: bool, ranks: Vec<usize> },
    Measures(Vec<Expr>),
}

pub struct Invariant {
    pub parts: Vec<Part>,
    /// Only the promise that the player to move loses has one.
    pub descent: Option<Descent>,
}

/// The rules and the evidence.
pub struct Subject<'a> {
    pub rules: &'a Rulebook,
    /// The values of the state variables beside a row.
    pub states: Vec<Vec<i64>>,
    /// Those with a descent come first.
    pub invariants: Vec<Invariant>,
}

/// For which rows does a question have this answer?
#[derive(Clone, PartialEq, Eq)]
pub struct Question {
    pub result: Winner,
    pub yes: bool,
    pub beside: Beside,
}

/// What building some formulas has shown.
#[derive(Default)]
pub struct Findings {
    /// Why the first part that is unknown is so.
    pub gap: Cell<Option<&'static str>>,
    pub largest_term: Cell<i128>,
    pub has_negative_term: Cell<bool>,
    pub questions: RefCell<Vec<Question>>,
}

#[derive(Clone)]
pub enum Entries {
    /// A row, whose letters are the values of its cells plus 1.
    Tracks(Vec<usize>),
    List(Vec<Lin>),
}

/// A situation on tracks.
#[derive(Clone)]
pub struct Spot {
    pub entries: Entries,
    pub state: Vec<Lin>,
    pub mover: Lin,
}

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub subject: &'a Subject<'a>,
    pub settings: Settings,
    pub builder: &'a Builder,
    pub findings: &'a Findings,
    /// The rows that answer each of the first `findings.questions`.
    pub answers: &'a [Rc<Automaton>],
    /// Whether the formula implies its condition. Otherwise the condition implies it.
    pub is_sure: bool,
    pub is_unary: bool,
    /// The situation that an expression reads, and the result that it is supposed to have.
    pub here: Option<(&'a Spot, Option<Winner>)>,
}

pub fn nums(values: &[i64]) -> Vec<Lin> {
    values.iter().map(|value| Lin::num(*value)).collect()
}

pub fn all<T>(items: &[T], each: impl Fn(&T) -> Formula) -> Formula {
    (items.iter().rev()).fold(Formula::Const(true), |rest, item| each(item).and(|| rest))
}

/// The rest comes first, as it is often false whatever the test says.
pub fn cases(
    values: impl IntoIterator<Item = i128>,
    test: impl Fn(i128) -> Formula,
    rest: impl Fn(i128) -> Formula,
) -> Formula {
    Formula::any(&Vec::from_iter(values), |value| {
        rest(*value).and(|| test(*value))
    })
}

impl Lowering<'_> {
    pub fn flipped(self) -> Self {
        Lowering {
            is_sure: !self.is_sure,
            ..self
        }
    }

    pub fn unknown(self, why: &'static str) -> Formula {
        let gap = &self.findings.gap;
        gap.set(gap.get().or(Some(why)));
        Formula::Const(!self.is_sure)
    }

    pub fn not(self, part: impl FnOnce(Self) -> Formula) -> Formula {
        part(self.flipped()).not()
    }

    pub fn implies(
        self,
        premise: impl FnOnce(Self) -> Formula,
        conclusion: impl FnOnce() -> Formula,
    ) -> Formula {
        self.not(premise).or(conclusion)
    }

    pub fn ite(
        self,
        condition: impl Fn(Self) -> Formula,
        yes: impl FnOnce() -> Formula,
        no: impl FnOnce() -> Formula,
    ) -> Formula {
        self.builder
            .step(|| condition(self).and(yes).or(|| self.not(&condition).and(no)))
    }

    pub fn iff(self, a: impl Fn(Self) -> Formula, b: impl Fn(Self) -> Formula) -> Formula {
        self.ite(a, || b(self), || self.not(&b))
    }

    /// The body holds of everything that `some` offers.
    pub fn every<T: ?Sized>(
        self,
        some: impl FnOnce(Self, Rest<T>) -> Formula,
        body: Rest<T>,
    ) -> Formula {
        self.not(|this| some(this, &|item| body(item).not()))
    }

    /// The rest holds of something that surely passes the test, or of all such things.
    pub fn such<T: ?Sized>(
        self,
        some: impl FnOnce(Self, Rest<T>) -> Formula,
        test: impl Fn(Self, &T) -> Formula,
        rest: Rest<T>,
    ) -> Formula {
        let passing =
            |this: Self, body: Rest<T>| some(this, &|item| test(this, item).and(|| body(item)));
        if self.is_sure {
            passing(self, rest)
        } else {
            self.every(passing, rest)
        }
    }
}
