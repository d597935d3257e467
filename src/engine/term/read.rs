//! From the verifier's syntax tree to terms.

use super::{COUNT, Definition, Evaluator, LARGEST, LENGTH, MOVER, Name, TOTAL, Term, Values};
use std::rc::Rc;
use winproof_verify::syntax::{Collection, Expr, Game, Kind, Range, SUMMARIES};

/// The work allowed for the value of one constant.
const CONSTANT_STEPS: u64 = 100_000;

pub struct Reader {
    definitions: Vec<Definition>,
    has_summaries: bool,
}

impl Reader {
    pub fn new(game: &Game) -> Reader {
        let mut reader = Reader {
            definitions: Vec::new(),
            has_summaries: game.layout.collection != Collection::None,
        };
        for definition in &game.definitions {
            let parameters = definition.parameters.iter();
            let read = Definition {
                name: definition.name.as_str().into(),
                parameters: parameters.map(|name| Name::from(name.as_str())).collect(),
                body: Rc::new(reader.term(&definition.body).folded()),
            };
            reader.definitions.push(read);
        }
        reader
    }

    /// A named constant becomes its value.
    pub fn term(&self, expr: &Expr) -> Term {
        match &expr.kind {
            Kind::Constant(value) if expr.is_truth => Term::Truth(*value != 0),
            Kind::Constant(value) => match &expr.name {
                Some(name) => Term::Named(Name::from(&**name), *value),
                None => Term::Number(*value),
            },
            Kind::Cell(indices) => Term::Cell(self.terms(indices)),
            Kind::Length => Term::Variable(LENGTH.into()),
            Kind::Mover => Term::Variable(MOVER.into()),
            Kind::Copies(both) => {
                Term::Copies(Box::new(both.each_ref().map(|part| self.term(part))))
            }
            Kind::Positions(binder, body) => {
                Term::Positions(*binder, Box::new(self.in_position(body)))
            }
            Kind::AskHere(question) => Term::AskHere(*question),
            Kind::Variable(variable) => Term::Variable(variable.name.as_str().into()),
            Kind::Call(index, arguments) => match &*self.definitions[*index].body {
                constant @ (Term::Number(_) | Term::Truth(_)) => constant.clone(),
                _ => Term::Call(self.definitions[*index].clone(), self.terms(arguments)),
            },
            Kind::Apply(op, operands) => Term::apply(*op, self.terms(operands)),
            Kind::Ask(question, arguments) => Term::Ask(*question, self.terms(arguments)),
            Kind::If(parts) => Term::If(Box::new(parts.each_ref().map(|part| self.term(part)))),
            Kind::Chain(operands, links) => Term::Chain(self.terms(operands), links.clone()),
            Kind::In(item, range) => Term::In(Box::new(self.term(item)), self.values(range)),
            Kind::Bind(binder, variable, range, body) => Term::Bind(
                *binder,
                variable.name.as_str().into(),
                range.as_ref().map(|range| self.values(range)),
                Box::new(self.term(body)),
            ),
        }
    }

    fn terms(&self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    fn values(&self, range: &Range) -> Values {
        Values {
            is_interval: matches!(range, Range::Interval(_)),
            parts: self.terms(range.parts()),
        }
    }

    /// An expression of a move, an ending or `where`, which may read the summaries of a collection.
    pub fn in_position(&self, expr: &Expr) -> Term {
        let meanings = [TOTAL, COUNT, LARGEST].map(|name| Term::Variable(name.into()));
        match self.has_summaries {
            true => self.term(expr).with(&SUMMARIES.map(Name::from), &meanings),
            false => self.term(expr),
        }
    }

    pub fn range_in_position(&self, range: &Range) -> Values {
        Values {
            is_interval: matches!(range, Range::Interval(_)),
            parts: range
                .parts()
                .iter()
                .map(|part| self.in_position(part))
                .collect(),
        }
    }

    /// A guard or `where`, or truth if there is none.
    pub fn condition(&self, expr: Option<&Expr>) -> Term {
        expr.map_or(Term::Truth(true), |expr| self.in_position(expr))
    }
}

impl Term {
    /// Its value, if it has no variable and that is quickly worked out, and otherwise itself.
    pub fn folded(self) -> Term {
        let is_open = |part: &&Term| matches!(part, Term::Variable(_));
        if self.parts().iter().any(is_open) {
            return self;
        }
        match Evaluator::new(CONSTANT_STEPS).value(&self, &mut Vec::new()) {
            Some(value) if self.is_truth() => Term::Truth(value != 0),
            Some(value) => Term::Number(value),
            None => self,
        }
    }
}
