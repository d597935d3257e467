//! The value of a term, for guessing. Nothing that is printed as proved rests on it.

use super::{Name, Term, Values};
use std::cell::Cell;
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::{Binder, Op};
use winproof_verify::{Numeration, Span};

pub type Bindings = Vec<(Name, i64)>;

/// The most values in a range that are gone through.
const LONGEST_RANGE: i64 = 1 << 20;

/// Evaluates terms until its steps run out.
pub struct Evaluator {
    steps_left: Cell<u64>,
    /// Without one, `shift` and `lowest` have no value.
    numeration: Option<Numeration>,
}

impl Evaluator {
    pub fn new(steps: u64) -> Evaluator {
        Evaluator {
            steps_left: Cell::new(steps),
            numeration: None,
        }
    }

    pub fn in_numeration(mut self, numeration: &Numeration) -> Evaluator {
        self.numeration = Some(numeration.clone());
        self
    }

    /// `None` once the steps have run out.
    pub fn spend(&self, steps: usize) -> Option<()> {
        let left = self.steps_left.get().checked_sub(steps as u64);
        self.steps_left.set(left.unwrap_or(0));
        left.map(|_| ())
    }

    pub fn holds(&self, condition: &Term, bindings: &mut Bindings) -> bool {
        self.value(condition, bindings) == Some(1)
    }

    /// `None` for an error, an unknown name or a question about the game. Truth values are 0 and 1.
    pub fn value(&self, term: &Term, bindings: &mut Bindings) -> Option<i64> {
        self.spend(1)?;
        match term {
            Term::Number(number) | Term::Named(_, number) => Some(*number),
            Term::Truth(truth) => Some(i64::from(*truth)),
            Term::Variable(name) => {
                let binding = bindings.iter().rfind(|(other, _)| other == name);
                binding.map(|(_, value)| *value)
            }
            Term::Apply(op, operands) => self.apply(*op, operands, bindings),
            Term::Chain(operands, links) => {
                let mut left = self.value(&operands[0], bindings)?;
                for (link, operand) in links.iter().zip(&operands[1..]) {
                    let right = self.value(operand, bindings)?;
                    if !link.holds(left.cmp(&right)) {
                        return Some(0);
                    }
                    left = right;
                }
                Some(1)
            }
            Term::In(item, values) => {
                let item = self.value(item, bindings)?;
                let parts = self.each(&values.parts, bindings)?;
                Some(i64::from(match values.is_interval {
                    true => (parts[0]..=parts[1]).contains(&item),
                    false => parts.contains(&item),
                }))
            }
            Term::If(parts) => match self.value(&parts[0], bindings)? {
                0 => self.value(&parts[2], bindings),
                _ => self.value(&parts[1], bindings),
            },
            Term::Bind(binder, name, values, body) => {
                let mut result = i64::from(*binder == Binder::Forall);
                for value in self.range(values.as_ref()?, bindings)? {
                    bindings.push((name.clone(), value));
                    let inner = self.value(body, bindings);
                    bindings.pop();
                    match (binder, inner?) {
                        (Binder::Sum, addend) => result = result.checked_add(addend)?,
                        (_, truth) if truth != result => return Some(truth),
                        _ => {}
                    }
                }
                Some(result)
            }
            Term::Call(definition, arguments) => {
                let names = definition.parameters.iter().cloned();
                let mut inner = names.zip(self.each(arguments, bindings)?).collect();
                self.value(&definition.body, &mut inner)
            }
            Term::Ask(..) | Term::AskHere(_) | Term::Positions(..) => None,
            Term::Cell(_) | Term::Copies(_) => None,
        }
    }

    pub fn each(&self, terms: &[Term], bindings: &mut Bindings) -> Option<Vec<i64>> {
        let values = terms.iter().map(|term| self.value(term, bindings));
        values.collect()
    }

    /// The distinct values, in rising order.
    pub fn range(&self, values: &Values, bindings: &mut Bindings) -> Option<Vec<i64>> {
        let mut parts = self.each(&values.parts, bindings)?;
        if !values.is_interval {
            parts.sort_unstable();
            parts.dedup();
            return Some(parts);
        }
        let length = parts[1].checked_sub(parts[0])?.max(0);
        self.spend(length as usize / 8)?;
        (length < LONGEST_RANGE).then(|| (parts[0]..=parts[1]).collect())
    }

    fn apply(&self, op: Op, operands: &[Term], bindings: &mut Bindings) -> Option<i64> {
        let span = Span::default();
        let mut left = self.value(&operands[0], bindings)?;
        if operands.len() == 1 {
            return match op {
                Op::Shift => self.numeration.as_ref()?.shift(left),
                Op::Lowest => Some(self.numeration.as_ref()?.lowest(left)),
                _ => arithmetic(op, left, 0, &span).ok(),
            };
        }
        for operand in &operands[1..] {
            left = match (op, left) {
                (Op::And, 0) => return Some(0),
                (Op::Or, 1) | (Op::Implies, 0) => return Some(1),
                _ => arithmetic(op, left, self.value(operand, bindings)?, &span).ok()?,
            };
        }
        Some(left)
    }
}
