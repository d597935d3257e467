//! Writes expressions as ordinary Lean, for people to read.

use super::expr::list;
use winproof_verify::Winner;
use winproof_verify::syntax::{
    Binder, Comparison, Ending, Expr, Game, Kind, Op, Question, Range, Verdict,
};

/// Lean's precedences.
const BINDER: u16 = 0;
pub const OR: u16 = 30;
pub const AND: u16 = 35;
const COMPARISON: u16 = 50;
const APPLICATION: u16 = 1000;
const ATOM: u16 = 1024;

/// A name like `n` or `x1` is never one of Lean's or ours. Any other gets an underscore, and then it is not either.
pub fn name(name: &str) -> String {
    let mut rest = name.chars();
    let short = rest.next().is_some_and(|first| first.is_ascii_alphabetic())
        && rest.all(|c| c.is_ascii_digit());
    if short {
        name.to_owned()
    } else {
        format!("{name}_")
    }
}

/// The operands of `a and b and c`, however it is bracketed.
pub fn joined_by(op: Op, expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Apply(top, operands) if *top == op => operands
            .iter()
            .flat_map(|part| joined_by(op, part))
            .collect(),
        _ => vec![expr],
    }
}

/// The `win if` lines and the `lose if` lines. A win needs every `lose if` above it to fail.
pub fn endings(game: &Game) -> [Vec<(&Ending, Expr)>; 2] {
    let apply = |op, operands: Vec<Expr>| Expr {
        kind: Kind::Apply(op, operands.clone()),
        ..operands[0].clone()
    };
    let [mut won, mut lost]: [Vec<(&Ending, Expr)>; 2] = Default::default();
    for ending in &game.endings {
        if ending.verdict == Verdict::ForMover(Winner::First) {
            let unless = |rest, (_, loss): &(_, Expr)| {
                apply(Op::And, vec![apply(Op::Not, vec![loss.clone()]), rest])
            };
            won.push((ending, lost.iter().rfold(ending.condition.clone(), unless)));
        } else {
            lost.push((ending, ending.condition.clone()));
        }
    }
    [won, lost]
}

/// Whether Lean can tell that a number is an `Int`. It takes bare numerals for `Nat`.
fn is_typed(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Constant(_) => false,
        Kind::If(parts) => parts[1..].iter().any(is_typed),
        Kind::Apply(op, operands)
            if op.precedence().is_some() || matches!(op, Op::Negate | Op::Min | Op::Max) =>
        {
            operands.iter().any(is_typed)
        }
        _ => true,
    }
}

#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub game: &'a Game,
    /// Whether the first three slots are `total`, `count` and `largest`.
    pub summaries: bool,
}

impl Notation<'_> {
    pub fn show(self, expr: &Expr) -> String {
        self.at(BINDER, expr)
    }

    /// In brackets, unless it binds at least as tightly as `precedence`.
    pub fn at(self, precedence: u16, expr: &Expr) -> String {
        let (own, text) = self.bare(expr);
        if own < precedence {
            format!("({text})")
        } else {
            text
        }
    }

    fn list(self, items: &[Expr]) -> String {
        list(items.iter().map(|item| self.show(item)))
    }

    pub fn range(self, range: &Range) -> String {
        match range {
            Range::Interval(ends) => self.call("range", &ends[..]).1,
            Range::List(items) if items.iter().any(is_typed) => self.list(items),
            Range::List(items) => format!("({} : List Int)", self.list(items)),
        }
    }

    fn call(self, function: &str, arguments: &[Expr]) -> (u16, String) {
        let text = arguments
            .iter()
            .fold(function.to_owned(), |text, argument| {
                text + " " + &self.at(ATOM, argument)
            });
        (
            if arguments.is_empty() {
                ATOM
            } else {
                APPLICATION
            },
            text,
        )
    }

    fn compare(self, a: &Expr, by: Comparison, b: &Expr) -> String {
        let sign = ["=", "≠", "<", "≤", ">", "≥"][by as usize];
        let left = if is_typed(a) || is_typed(b) {
            self.at(COMPARISON + 1, a)
        } else {
            format!("({} : Int)", self.show(a))
        };
        format!("{left} {sign} {}", self.at(COMPARISON + 1, b))
    }

    fn bare(self, expr: &Expr) -> (u16, String) {
        match &expr.kind {
            Kind::Constant(value) if expr.is_truth => {
                (ATOM, if *value == 0 { "False" } else { "True" }.to_owned())
            }
            Kind::Cell(_)
            | Kind::Length
            | Kind::Mover
            | Kind::Copies(_)
            | Kind::Positions(..)
            | Kind::AskHere(_) => unreachable!("the export has declined these"),
            Kind::Constant(value) => (ATOM, value.to_string()),
            Kind::Variable(variable) if self.summaries && variable.slot < 3 => {
                (APPLICATION, format!("{} position", variable.name))
            }
            Kind::Variable(variable) => (ATOM, name(&variable.name)),
            Kind::Call(index, arguments) => {
                self.call(&name(&self.game.definitions[*index].name), arguments)
            }
            Kind::Apply(op, operands) => self.apply(expr, *op, operands),
            Kind::Ask(question @ (Question::Nim | Question::Periodic), arguments) => {
                self.call(question.text(), arguments)
            }
            Kind::Ask(question, sizes) => (
                APPLICATION,
                format!("{} {}", question.text(), self.list(sizes)),
            ),
            Kind::If(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.show(part));
                (BINDER, format!("if {condition} then {yes} else {no}"))
            }
            Kind::Chain(operands, comparisons) => {
                let each = operands
                    .windows(2)
                    .zip(comparisons)
                    .map(|(pair, by)| self.compare(&pair[0], *by, &pair[1]));
                (
                    if comparisons.len() == 1 {
                        COMPARISON
                    } else {
                        AND
                    },
                    each.collect::<Vec<_>>().join(" ∧ "),
                )
            }
            Kind::In(item, Range::Interval(ends)) => {
                let from = self.compare(&ends[0], Comparison::AtMost, item);
                (
                    AND,
                    format!(
                        "{from} ∧ {}",
                        self.compare(item, Comparison::AtMost, &ends[1])
                    ),
                )
            }
            Kind::In(item, range) => (
                COMPARISON,
                format!("{} ∈ {}", self.at(COMPARISON + 1, item), self.range(range)),
            ),
            Kind::Bind(binder, variable, range, body) => (
                BINDER,
                self.bind(*binder, &name(&variable.name), range.as_ref(), body),
            ),
        }
    }

    fn bind(self, binder: Binder, variable: &str, range: Option<&Range>, body: &Expr) -> String {
        let Some(range) = range else {
            return match binder {
                Binder::Forall => format!("∀ {variable} ≥ (0 : Int), {}", self.show(body)),
                _ => format!("∃ {variable} ≥ (0 : Int), {}", self.show(body)),
            };
        };
        let (values, body) = (self.range(range), self.show(body));
        match (binder, range) {
            (Binder::Forall, _) => format!("∀ {variable} ∈ {values}, {body}"),
            (Binder::Exists, _) => format!("∃ {variable} ∈ {values}, {body}"),
            (Binder::Sum, Range::Interval(_)) => {
                format!("sumOver ({values}) fun {variable} => {body}")
            }
            (Binder::Sum, Range::List(_)) => {
                format!("sumOver (distinct {values}) fun {variable} => {body}")
            }
        }
    }

    fn apply(self, whole: &Expr, op: Op, operands: &[Expr]) -> (u16, String) {
        let infix = |own: u16, sign: &str, left: u16, right: u16| {
            (
                own,
                format!(
                    "{} {sign} {}",
                    self.at(left, &operands[0]),
                    self.at(right, &operands[1])
                ),
            )
        };
        let series = |own: u16, sign: &str| {
            (
                own,
                joined_by(op, whole)
                    .iter()
                    .map(|part| self.at(own + 1, part))
                    .collect::<Vec<_>>()
                    .join(sign),
            )
        };
        match op {
            Op::Iff => infix(20, "↔", 21, 21),
            Op::Implies => infix(25, "→", 26, 25),
            Op::Or => series(OR, " ∨ "),
            Op::And => series(AND, " ∧ "),
            Op::Not => (40, format!("¬ {}", self.at(40, &operands[0]))),
            Op::Add | Op::Subtract => infix(65, op.text(), 65, 66),
            Op::Multiply | Op::Divide | Op::Remainder => infix(70, op.text(), 70, 71),
            Op::Negate => (65, format!("-{}", self.at(APPLICATION, &operands[0]))),
            Op::Xor => self.call("bitxor", operands),
            _ => self.call(op.text(), operands),
        }
    }
}
