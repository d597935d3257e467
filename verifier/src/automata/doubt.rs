//! Claims in three-valued logic, for evidence that leaves some positions unknown.
//!
//! A cautious logic builds the set where a condition is surely true, and a hopeful one the set where it may be.
//! `and`, `or` and the quantifiers keep both bounds as they are. Whatever negates a part needs the other bound of it.

use super::term::beyond;
use super::{Dfa, Formulas, Logic, Possible, Term};
use crate::error::{Placed, Result};
use crate::meaning::Rules;
use crate::syntax::{Collection, Expr, Kind, Op, Question};
use crate::winner::Winner;

impl<'a> Logic<'a> {
    /// A logic whose questions are answered by what is possible. It starts out cautious.
    pub fn doubting(rules: &Rules<'a>, possible: &'a Possible) -> Logic<'a> {
        let mut logic = Logic::new(rules, possible.digits);
        logic.possible = Some(possible);
        logic
    }

    /// The logic that builds the other bound.
    pub fn opposite(&self) -> Logic<'a> {
        let mut opposite = self.clone();
        opposite.is_hopeful = !self.is_hopeful;
        opposite
    }

    pub(super) fn three_valued(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        if self.possible.is_none() || !expr.asks() {
            return self.two_valued(expr, scope);
        }
        let holds = |part| self.condition(part, scope);
        let fails = |part| self.opposite().condition(part, scope).map(Dfa::not);
        let bound = match &expr.kind {
            Kind::Apply(Op::Not, part) => fails(&part[0])?,
            Kind::Apply(Op::Implies, parts) => self.or(&fails(&parts[0])?, &holds(&parts[1])?)?,
            Kind::Apply(Op::Iff, parts) => {
                let both = self.and(&holds(&parts[0])?, &holds(&parts[1])?)?;
                let neither = self.and(&fails(&parts[0])?, &fails(&parts[1])?)?;
                self.or(&both, &neither)?
            }
            Kind::If(parts) => {
                let yes = self.and(&holds(&parts[0])?, &holds(&parts[1])?)?;
                let no = self.and(&fails(&parts[0])?, &holds(&parts[2])?)?;
                self.or(&yes, &no)?
            }
            Kind::Apply(..)
            | Kind::Bind(..)
            | Kind::Positions(..)
            | Kind::Ask(..)
            | Kind::AskHere(_)
            | Kind::Call(..)
            | Kind::Chain(..)
            | Kind::In(..) => self.two_valued(expr, scope)?,
            Kind::Constant(_)
            | Kind::Variable(_)
            | Kind::Copies(_)
            | Kind::Cell(_)
            | Kind::Length
            | Kind::Mover => {
                unreachable!("it is a condition that asks")
            }
        };
        let unsettled = self.unsettled(expr, scope)?;
        if self.is_hopeful {
            self.or(&bound, &unsettled)
        } else {
            self.without(&bound, &unsettled)
        }
    }

    /// Where one of the numbers that an expression is made of depends on a condition that is not settled.
    fn unsettled(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        let mut numbers = expr.kind.children();
        numbers.retain(|part| !part.is_truth && part.asks());
        self.any(numbers, |number| {
            if let Kind::Bind(..) = number.kind {
                return beyond("a sum of answers that may be unknown").at(number.span);
            }
            let mut conditions = number.kind.children();
            conditions.retain(|part| part.is_truth);
            let is_open = self.any(conditions, |condition| {
                let one_bound = self.condition(condition, scope)?;
                let other_bound = self.opposite().condition(condition, scope)?;
                self.combine(&one_bound, &other_bound, |a, b| a != b)
            })?;
            self.or(&is_open, &self.unsettled(number, scope)?)
        })
    }

    /// A result is sure where it is possible, and no other is.
    pub(super) fn ask_in_doubt(
        &self,
        possible: &Possible,
        question: Question,
        arguments: Option<&[Expr]>,
        scope: &[Term],
    ) -> Result<Dfa> {
        let asked = question
            .winner()
            .expect("a game with an invariant has no nim-values");
        let may_be = |result| self.may_be(possible, result, arguments, scope);
        if self.is_hopeful {
            return may_be(asked);
        }
        let rivals = Winner::ALL.into_iter().filter(|result| *result != asked);
        self.without(&may_be(asked)?, &self.any(rivals, may_be)?)
    }

    /// Where a question is about a position that may have this result.
    fn may_be(
        &self,
        possible: &Possible,
        result: Winner,
        arguments: Option<&[Expr]>,
        scope: &[Term],
    ) -> Result<Dfa> {
        if self.rules.game.layout.collection == Collection::Row {
            let arguments = arguments.expect("`first_row` answers for a row itself");
            return self.row_may_be(possible, result, arguments, scope);
        }
        let sizes = self.asked(arguments, scope)?;
        if sizes.len() != self.position.len() {
            return Ok(Dfa::constant(false));
        }
        let allowed = self.all(possible.sets_for(result, &[]), |set| Ok(set.clone()))?;
        self.feed(&allowed, &sizes)
    }
}
