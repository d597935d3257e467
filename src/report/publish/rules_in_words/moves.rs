//! One `move` line, in words.

use crate::engine::term::{LENGTH, Name, Reader, Term, Values};
use crate::report::explain::text::{and, capitalised, italic, or, spaced};
use crate::report::explain::words::Words;
use winproof_verify::syntax::{Collection, Game, Move, Op, Place, Variable, Write};

pub fn describe(game: &Game, words: &Words, reader: &Reader, line: &Move) -> String {
    let choice = |(variable, range): &(Variable, _)| {
        (
            Name::from(variable.name.as_str()),
            Some(reader.range_in_position(range)),
        )
    };
    let teller = Teller {
        game,
        words,
        reader,
        line,
        choices: line.ranges.iter().map(choice).collect(),
        old: variables(&line.pattern),
        new: line
            .results
            .iter()
            .map(|result| reader.in_position(result))
            .collect(),
    };
    let said = words.within(&teller.choices, || {
        teller.plain_taking().unwrap_or_else(|| teller.picking())
    });
    let only = line
        .by
        .map(|player| format!("for {} only", words.player(usize::from(player == 2))));
    match (line.label.is_empty(), only) {
        (true, None) => said,
        (true, Some(only)) => format!("**{}**: {said}", capitalised(&only)),
        (false, None) => format!("**{}**: {said}", spaced(&line.label)),
        (false, Some(only)) => format!("**{}**, {only}: {said}", spaced(&line.label)),
    }
}

fn variables(all: &[Variable]) -> Vec<Term> {
    all.iter()
        .map(|variable| Term::Variable(variable.name.as_str().into()))
        .collect()
}

struct Teller<'a> {
    game: &'a Game,
    words: &'a Words<'a>,
    reader: &'a Reader,
    line: &'a Move,
    choices: Vec<(Name, Option<Values>)>,
    /// The state variables that change and the heaps that are picked, and what takes their place.
    old: Vec<Term>,
    new: Vec<Term>,
}

impl Teller<'_> {
    /// The commonest move of all, which needs no letters.
    fn plain_taking(&self) -> Option<String> {
        let ([heap], [result], 0, None) = (
            &self.old[..],
            &self.new[..],
            self.line.assigned,
            &self.line.guard,
        ) else {
            return None;
        };
        let amount = match (taken(heap, result)?, &self.choices[..]) {
            (Term::Number(1), []) => "1 token".into(),
            (Term::Number(amount @ 2..), []) => format!("{amount} tokens"),
            (Term::Variable(amount), [(name, Some(values))]) if amount == name => {
                let is_positive = |part: &Term| part.as_number() > Some(0);
                match &values.parts[..] {
                    [Term::Number(1), all] if values.is_interval && all == heap => {
                        "as many tokens as you like, at least one,".into()
                    }
                    parts if !parts.iter().all(is_positive) => return None,
                    _ if values.is_interval => format!("{} tokens", self.words.range(values)),
                    parts => format!("{} tokens", or(parts.iter().map(|n| self.words.maths(n)))),
                }
            }
            _ => return None,
        };
        Some(format!("Take {amount} from one heap."))
    }

    fn picking(&self) -> String {
        let heaps = self.line.heaps();
        let names = and(heaps.iter().map(|heap| italic(&heap.name)));
        let mut picks = match heaps.len() {
            0 => String::new(),
            1 if self.game.layout.collection.length() == Some(1) => {
                format!("Say that the heap has {names} tokens. ")
            }
            1 => format!("Pick a heap, and call its size {names}. "),
            count => format!("Pick {count} heaps, and call their sizes {names}. "),
        };
        if !self.choices.is_empty() {
            picks += &format!("Pick {}. ", self.choices());
        }
        let guard = self
            .line
            .guard
            .as_ref()
            .map(|guard| self.words.condition(&self.reader.in_position(guard)));
        let action = self.action();
        match (picks.is_empty(), guard) {
            (true, None) => format!("{}.", capitalised(&action)),
            (true, Some(guard)) => format!("If {guard}, {action}."),
            (false, None) => format!("{picks}Then {action}."),
            (false, Some(guard)) if !self.choices.is_empty() => {
                format!(
                    "{}, such that {guard}. Then {action}.",
                    picks.trim_end_matches(". ")
                )
            }
            (false, Some(guard)) => {
                format!("{picks}Your choice must be such that {guard}. Then {action}.")
            }
        }
    }

    fn choices(&self) -> String {
        let cell = self
            .line
            .writes
            .iter()
            .find_map(|write| self.any_cell(write));
        let is_index = |name: &Name| cell.iter().flatten().any(|index| index.is_variable(name));
        let others = self.choices.iter().filter(|(name, _)| !is_index(name));
        let number = |choice| {
            format!(
                "a number {}",
                self.words.ranges(std::slice::from_ref(choice))
            )
        };
        let cell = cell
            .iter()
            .map(|indices| format!("a {}", self.words.cell(indices)));
        cell.chain(others.map(number))
            .collect::<Vec<_>>()
            .join(", and ")
    }

    /// The indices of a written cell, if they are choices that run over the whole row or board.
    fn any_cell(&self, write: &Write) -> Option<Vec<Term>> {
        let Place::At(indices) = &write.place else {
            return None;
        };
        let ends = match self.game.layout.collection {
            Collection::Board { rows, columns } => vec![rows, columns],
            Collection::FixedRow { length } => vec![length],
            _ => Vec::new(),
        };
        let indices: Vec<Term> = indices
            .iter()
            .map(|index| self.reader.in_position(index))
            .collect();
        let is_free = |(axis, index): (usize, &Term)| {
            let whole = |last: Term| Some(Values::interval(Term::Number(1), last));
            let fixed = ends
                .get(axis)
                .and_then(|end| whole(Term::Number(*end as i64)));
            let any_length = whole(Term::Variable(LENGTH.into())).filter(|_| indices.len() == 1);
            let mut choices = self.choices.iter();
            choices.any(|(name, values)| {
                index.is_variable(name) && [&fixed, &any_length].contains(&values)
            })
        };
        let is_any = indices.iter().enumerate().all(is_free) && indices.first() != indices.get(1);
        is_any.then_some(indices)
    }

    fn action(&self) -> String {
        let (state, heaps) = self.old.split_at(self.line.assigned);
        let (values, pieces) = self.new.split_at(self.line.assigned);
        let mut parts: Vec<String> = self
            .line
            .writes
            .iter()
            .map(|write| self.writing(write))
            .collect();
        parts.extend((!heaps.is_empty()).then(|| self.replacing(heaps, pieces)));
        parts.extend(
            state
                .iter()
                .zip(values)
                .map(|(old, new)| self.changing(old, new)),
        );
        match parts.len() {
            1 => parts.concat(),
            _ => format!("do these at once: {}", parts.join("; ")),
        }
    }

    fn changing(&self, old: &Term, new: &Term) -> String {
        let words = self.words;
        let name = match old {
            Term::Cell(indices) => words.cell(indices),
            _ => words.maths(old),
        };
        match (taken(old, new), added(old, new)) {
            (Some(amount), _) => format!("take {} from {name}", words.maths(amount)),
            (_, Some(amount)) => format!("add {} to {name}", words.maths(amount)),
            _ if matches!(old, Term::Cell(_)) => format!("change {name} to {}", words.content(new)),
            _ => format!("change {name} to {}", words.number(new)),
        }
    }

    fn writing(&self, write: &Write) -> String {
        let indices = match &write.place {
            Place::At(indices) => indices
                .iter()
                .map(|index| self.reader.in_position(index))
                .collect(),
            Place::Each(indices) => variables(indices),
        };
        let cell = self.words.cell(&indices);
        match (
            &write.place,
            write
                .value
                .as_ref()
                .map(|value| self.reader.in_position(value)),
        ) {
            (_, None) => format!("take {cell} out of the row, and close the gap"),
            (Place::At(_), Some(value)) => self.changing(&Term::Cell(indices), &value),
            (Place::Each(_), Some(Term::If(parts))) if parts[2] == Term::Cell(indices) => {
                let (condition, value) = (
                    self.words.condition(&parts[0]),
                    self.words.content(&parts[1]),
                );
                format!("change to {value} every {cell} for which {condition}")
            }
            (Place::Each(_), Some(value)) => {
                format!("change every {cell} to {}", self.words.content(&value))
            }
        }
    }

    fn replacing(&self, old: &[Term], new: &[Term]) -> String {
        let words = self.words;
        match (old, new) {
            ([_], [Term::Number(0)]) => "take the whole heap".into(),
            ([old], [new]) if !matches!(new, Term::Copies(_)) => {
                match (taken(old, new), added(old, new)) {
                    (Some(amount), _) => format!("take {} from the heap", words.maths(amount)),
                    (_, Some(amount)) => format!("add {} to the heap", words.maths(amount)),
                    _ => format!("leave {} in the heap", words.maths(new)),
                }
            }
            _ => {
                let those = if old.len() == 1 {
                    "that heap"
                } else {
                    "those heaps"
                };
                format!("replace {those} by {}", words.heaps(new))
            }
        }
    }
}

fn taken<'t>(old: &Term, new: &'t Term) -> Option<&'t Term> {
    second_operand(Op::Subtract, old, new)
}

fn added<'t>(old: &Term, new: &'t Term) -> Option<&'t Term> {
    second_operand(Op::Add, old, new)
}

fn second_operand<'t>(wanted: Op, first: &Term, term: &'t Term) -> Option<&'t Term> {
    match term {
        Term::Apply(op, both) if *op == wanted && both[0] == *first => Some(&both[1]),
        _ => None,
    }
}
