//! Turns a condition of the game language into the automaton of the values that satisfy it.

use super::term::beyond;
use super::{Dfa, Linear, Logic, Term};
use crate::error::{Result, rejected};
use crate::syntax::Comparison::{AtLeast, AtMost, Equal, Unequal};
use crate::syntax::{Binder, Expr, Kind, Op, Question, Range};

/// Accepts or refuses some numbers.
pub(super) type Test<'a> = &'a dyn Fn(&[Term]) -> Result<Dfa>;

impl Logic<'_> {
    /// The value of an expression that depends on no track and asks nothing about who wins.
    fn constant(&self, expr: &Expr, scope: &[Term]) -> Result<Option<i64>> {
        let (known, mut visited): (Vec<_>, _) = (
            scope
                .iter()
                .map(|term| term.as_linear()?.as_constant())
                .collect(),
            0,
        );
        let varies = expr.contains(|kind| {
            visited += 16;
            let is_unknown =
                matches!(kind, Kind::Variable(variable) if known.get(variable.slot) == Some(&None));
            is_unknown || matches!(kind, Kind::Ask(..) | Kind::Bind(_, _, None, _))
        });
        self.rules.budget.spend(visited + scope.len())?;
        let mut slots = known.iter().map(|value| value.unwrap_or(0)).collect();
        if varies {
            Ok(None)
        } else {
            self.rules.value(expr, &mut slots).map(Some)
        }
    }

    fn body(&self, definition: usize) -> &Expr {
        &self.rules.game.definitions[definition].body
    }

    pub(super) fn numbers(&self, exprs: &[Expr], scope: &[Term]) -> Result<Vec<Term>> {
        exprs.iter().map(|expr| self.number(expr, scope)).collect()
    }

    /// `scope` holds the variables in scope, by slot.
    pub fn number(&self, expr: &Expr, scope: &[Term]) -> Result<Term> {
        if let Some(value) = self.constant(expr, scope)? {
            return Ok(Term::constant(value));
        }
        match &expr.kind {
            Kind::Variable(variable) => Ok(scope[variable.slot].clone()),
            Kind::Call(index, all) => self.number(self.body(*index), &self.numbers(all, scope)?),
            Kind::Apply(op, operands) => {
                let operands = self.numbers(operands, scope)?;
                self.apply(
                    *op,
                    &operands[0],
                    operands.get(1).unwrap_or(&Term::constant(0)),
                    Some(expr.span),
                )
            }
            Kind::If(parts) => self.choose(
                self.condition(&parts[0], scope)?,
                self.numbers(&parts[1..], scope)?,
            ),
            Kind::Ask(_, size) => self.nim_sum(&self.numbers(size, scope)?),
            _ => beyond(Some(expr.span), "`sum`"),
        }
    }

    pub fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        if let Some(truth) = self.constant(expr, scope)? {
            return Ok(Dfa::constant(truth != 0));
        }
        let part = |expr| self.condition(expr, scope);
        match &expr.kind {
            Kind::Call(index, all) => self.condition(self.body(*index), &self.numbers(all, scope)?),
            Kind::Apply(Op::Not, operand) => Ok(part(&operand[0])?.not()),
            Kind::Apply(Op::And, operands) => self.all(operands, part),
            Kind::Apply(Op::Or, operands) => self.any(operands, part),
            Kind::Apply(Op::Implies, both) => {
                Ok(self.without(&part(&both[0])?, &part(&both[1])?)?.not())
            }
            Kind::Apply(Op::Iff, both) => {
                self.combine(&part(&both[0])?, &part(&both[1])?, |a, b| a == b)
            }
            Kind::If(parts) => {
                let condition = part(&parts[0])?;
                self.or(
                    &self.and(&part(&parts[1])?, &condition)?,
                    &self.without(&part(&parts[2])?, &condition)?,
                )
            }
            Kind::Chain(operands, comparisons) => {
                let operands = self.numbers(operands, scope)?;
                self.all(operands.windows(2).zip(comparisons), |(pair, link)| {
                    self.compare(&pair[0], *link, &pair[1])
                })
            }
            Kind::In(item, range) => self.within(&self.number(item, scope)?, range, scope),
            Kind::Bind(binder, _, range, body) => {
                // `forall` is `not exists not`.
                let flip = |set: Dfa| {
                    if *binder == Binder::Forall {
                        set.not()
                    } else {
                        set
                    }
                };
                self.some(range.as_ref(), scope, &|scope| {
                    self.condition(body, scope).map(flip)
                })
                .map(flip)
            }
            Kind::Ask(question, arguments) => self.ask(*question, &self.numbers(arguments, scope)?),
            _ => unreachable!("the parser gives the other forms the type of a number"),
        }
    }

    fn within(&self, item: &Term, range: &Range, scope: &[Term]) -> Result<Dfa> {
        let test = |(part, comparison)| self.compare(item, comparison, &self.number(part, scope)?);
        match range {
            Range::Interval(ends) => self.all(ends.iter().zip([AtLeast, AtMost]), test),
            Range::List(items) => self.any(items.iter().map(|part| (part, Equal)), test),
        }
    }

    /// Accepts where `body` does for some value of a new variable.
    pub(super) fn some(&self, range: Option<&Range>, scope: &[Term], body: Test) -> Result<Dfa> {
        let track = self.variable();
        // A variable with a range may be negative.
        self.any(
            Linear::signed(track)
                .map(Term::from)
                .into_iter()
                .take(if range.is_some() { 2 } else { 1 }),
            |value| {
                let allowed = self.all(range, |range| self.within(&value, range, scope))?;
                if allowed.is_empty() {
                    return Ok(Dfa::constant(false));
                }
                self.exists(
                    &self.and(&allowed, &body(&[scope, &[value]].concat())?)?,
                    track,
                )
            },
        )
    }

    pub(super) fn all_at_least(&self, numbers: &[Term], least: i64) -> Result<Dfa> {
        self.all(numbers, |number| {
            self.compare(number, AtLeast, &Term::constant(least))
        })
    }

    fn evidence(&self) -> Result<&Dfa> {
        self.evidence.map_or_else(
            || {
                rejected(
                    "coverage",
                    "a claim about all sizes needs evidence about all sizes",
                )
            },
            Ok,
        )
    }

    fn ask(&self, question: Question, arguments: &[Term]) -> Result<Dfa> {
        let losing = match (question, self.rules.game.shape.arity()) {
            (Question::Periodic, _) => return self.periodic(&arguments[0], &arguments[1]),
            (_, Some(_)) => self.feed(self.evidence()?, arguments)?,
            (_, None) => self.compare(&self.nim_sum(arguments)?, Equal, &Term::constant(0))?,
        };
        self.and(
            &self.is_position(arguments)?,
            &if question == Question::Losing {
                losing
            } else {
                losing.not()
            },
        )
    }

    /// The xor of the nim-values of some heaps.
    pub fn nim_sum(&self, heaps: &[Term]) -> Result<Term> {
        let values = self.evidence()?;
        let mut values = heaps.iter().map(|heap| self.call(values, &[heap]));
        let first = values.next().unwrap_or(Ok(Term::constant(0)))?;
        values.try_fold(first, |sum, value| self.apply(Op::Xor, &sum, &value?, None))
    }

    pub fn periodic(&self, period: &Term, from: &Term) -> Result<Dfa> {
        let offset = self.variable();
        let size = self.apply(Op::Add, from, &Term::variable(offset), None)?;
        let later = self.apply(Op::Add, &size, period, None)?;
        let differs = self.compare(&self.nim_sum(&[size])?, Unequal, &self.nim_sum(&[later])?)?;
        self.without(
            &self.compare(period, AtLeast, &Term::constant(1))?,
            &self.exists(&differs, offset)?,
        )
    }
}
