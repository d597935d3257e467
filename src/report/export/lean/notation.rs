//! Writes expressions as ordinary Lean, for people to read.

use super::expr::{list, pieces};
use super::forms::Form;
use winproof_verify::Winner;
use winproof_verify::syntax::{
    Binder, Comparison, Ending, Expr, Game, Kind, Layout, Move, Op, Question, Range, Verdict,
};

/// Lean's precedences.
const BINDER: u16 = 0;
const IMPLIES: u16 = 25;
pub const OR: u16 = 30;
pub const AND: u16 = 35;
const COMPARISON: u16 = 50;
const APPLICATION: u16 = 1000;
pub const ATOM: u16 = 1024;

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

/// The `stuck:` lines above the first that always applies, and the result where none of those does.
pub fn stuck_lines(game: &Game) -> (&[Ending], Verdict) {
    let always = game
        .stuck
        .iter()
        .position(|line| matches!(line.condition.kind, Kind::Constant(1)));
    match always {
        Some(at) => (&game.stuck[..at], game.stuck[at].verdict),
        None => (&game.stuck, Verdict::ForMover(game.usual_winner())),
    }
}

/// The entries, the state variables and the player to move, among the arguments of a question.
pub fn parts_of<'a>(
    layout: &Layout,
    arguments: &'a [Expr],
) -> (&'a [Expr], &'a [Expr], Option<&'a Expr>) {
    let (sizes, mover) = arguments.split_at(arguments.len() - usize::from(layout.mover.is_some()));
    let has_collection = layout.first_state_slot() > 0;
    let (entries, state) = sizes.split_at(if has_collection {
        sizes.len() - layout.state.len()
    } else {
        0
    });
    (entries, state, mover.first())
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
    pub form: Form,
    /// How many variables are bound.
    depth: usize,
    /// The first of the slots that describe `position`, if there is one to read.
    position_at: Option<usize>,
    /// The move that is being written. Those of an octal code may bind the name of a state variable.
    line: Option<&'a Move>,
}

impl<'a> Notation<'a> {
    pub fn new(game: &'a Game, form: Form) -> Self {
        Notation {
            game,
            form,
            depth: 0,
            position_at: None,
            line: None,
        }
    }

    pub fn in_position(self) -> Self {
        Notation {
            position_at: Some(self.depth),
            ..self
        }
    }

    pub fn beside(self, line: &'a Move) -> Self {
        Notation {
            line: Some(line),
            ..self
        }
    }

    /// The value of a cell's or a player's name, if the statement defines it.
    pub fn value_of(self, word: &str) -> Option<i64> {
        let is_taken = self.game.definition(word).is_some()
            || self.game.layout.state.iter().any(|name| name == word);
        self.game
            .named_constant(word)
            .filter(|_| self.form == Form::Situations && !is_taken)
    }

    fn number(self, value: i64, word: Option<&str>) -> String {
        word.filter(|word| self.value_of(word) == Some(value))
            .map_or(value.to_string(), name)
    }

    pub fn player(self, player: i64) -> String {
        let word = self
            .game
            .players
            .as_ref()
            .and_then(|names| names.get(player as usize - 1));
        self.number(player, word.map(String::as_str))
    }

    /// The function that reads a state variable.
    pub fn state_reader(self, index: usize) -> String {
        let word = &self.game.layout.state[index];
        name(word)
            + if self.game.definition(word).is_some() {
                "'"
            } else {
                ""
            }
    }

    pub fn state(self, index: usize) -> String {
        let mut bound = self.line.iter().flat_map(|line| {
            line.heaps()
                .iter()
                .chain(line.ranges.iter().map(|range| &range.0))
        });
        let is_hidden = bound.any(|variable| variable.name == self.game.layout.state[index]);
        format!(
            "{}{} position",
            if is_hidden { "Puzzle." } else { "" },
            self.state_reader(index)
        )
    }

    fn variable(self, word: &str, slot: usize) -> (u16, String) {
        let layout = &self.game.layout;
        let Some(slot) = self.position_at.and_then(|first| slot.checked_sub(first)) else {
            return (ATOM, name(word));
        };
        match (slot.checked_sub(layout.first_state_slot()), self.form) {
            (None, Form::Lists) => (APPLICATION, format!("{word} position")),
            (None, Form::Situations) => (APPLICATION, format!("{word} position.entries")),
            (Some(index), Form::Situations) if index < layout.state.len() => {
                (APPLICATION, self.state(index))
            }
            (Some(_), _) => (ATOM, name(word)),
        }
    }

    /// A list that may have `K x V`.
    pub fn sizes(self, items: &[Expr]) -> String {
        let piece = |piece: &[Expr]| match piece {
            [
                Expr {
                    kind: Kind::Copies(both),
                    ..
                },
            ] => self.call("copies", &both[..]).1,
            _ => self.list(piece),
        };
        pieces(items, Expr::is_copies)
            .into_iter()
            .map(piece)
            .collect::<Vec<_>>()
            .join(" ++ ")
    }

    /// What a question is about, fit to be an argument.
    fn position(self, arguments: &[Expr]) -> String {
        match self.form {
            Form::Lists if arguments.iter().any(Expr::is_copies) => {
                format!("({})", self.sizes(arguments))
            }
            Form::Lists => self.list(arguments),
            Form::Situations => {
                let (entries, state, mover) = parts_of(&self.game.layout, arguments);
                let mover = mover.map_or("1".into(), |mover| self.show(mover));
                format!("⟨{}, {}, {mover}⟩", self.sizes(entries), self.sizes(state))
            }
        }
    }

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
            Kind::Cell(indices) => self.call("cell position", indices),
            Kind::Length => (APPLICATION, "length position".into()),
            Kind::Mover => (ATOM, "position.mover".into()),
            Kind::Copies(_) => unreachable!("`K x V` stands only in a list"),
            Kind::Positions(Binder::Forall, body) => (
                BINDER,
                format!(
                    "∀ position, isPosition position → {}",
                    self.in_position().at(IMPLIES, body)
                ),
            ),
            Kind::Positions(_, body) => (
                BINDER,
                format!(
                    "∃ position, isPosition position ∧ {}",
                    self.in_position().at(AND, body)
                ),
            ),
            Kind::AskHere(question) => (APPLICATION, format!("{} position", question.text())),
            Kind::Constant(value) => (ATOM, self.number(*value, expr.name.as_deref())),
            Kind::Variable(variable) => self.variable(&variable.name, variable.slot),
            Kind::Call(index, arguments) => {
                let definition = &self.game.definitions[*index];
                if definition.body.reads_position {
                    (
                        APPLICATION,
                        self.call(&format!("{} position", name(&definition.name)), arguments)
                            .1,
                    )
                } else {
                    self.call(&name(&definition.name), arguments)
                }
            }
            Kind::Apply(op, operands) => self.apply(expr, *op, operands),
            Kind::Ask(question @ (Question::Nim | Question::Periodic), arguments) => {
                self.call(question.text(), arguments)
            }
            Kind::Ask(question, sizes) => (
                APPLICATION,
                format!("{} {}", question.text(), self.position(sizes)),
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
            Kind::Bind(binder, variable, range, body) => {
                let inner = Notation {
                    depth: variable.slot + 1,
                    ..self
                };
                (
                    BINDER,
                    self.bind(
                        *binder,
                        &name(&variable.name),
                        range.as_ref(),
                        &inner.show(body),
                    ),
                )
            }
        }
    }

    fn bind(self, binder: Binder, variable: &str, range: Option<&Range>, body: &str) -> String {
        let Some(range) = range else {
            return match binder {
                Binder::Forall => format!("∀ {variable} ≥ (0 : Int), {body}"),
                _ => format!("∃ {variable} ≥ (0 : Int), {body}"),
            };
        };
        let values = self.range(range);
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
            Op::Implies => infix(IMPLIES, "→", IMPLIES + 1, IMPLIES),
            Op::Or => series(OR, " ∨ "),
            Op::And => series(AND, " ∧ "),
            Op::Not => (40, format!("¬ {}", self.at(40, &operands[0]))),
            Op::Add | Op::Subtract => infix(65, op.text(), 65, 66),
            Op::Multiply | Op::Divide | Op::Remainder => infix(70, op.text(), 70, 71),
            Op::Negate => (65, format!("-{}", self.at(APPLICATION, &operands[0]))),
            Op::Xor => self.call("bitxor", operands),
            Op::Shift | Op::Lowest if !self.game.numeration.is_binary() => self.call(
                &format!("{} {:?}", op.text(), self.game.numeration.word()),
                operands,
            ),
            Op::Shift => self.call("doubled", operands),
            Op::Lowest => self.call("lowbit", operands),
            _ => self.call(op.text(), operands),
        }
    }
}
