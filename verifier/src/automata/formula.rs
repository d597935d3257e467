//! Turns an expression of the game language into a term, or into the automaton of the values that satisfy it.

use super::term::beyond;
use super::{Arithmetic, Dfa, Term};
use crate::cost::automata as cost;
use crate::error::{Error, Fault, Placed, Result};
use crate::meaning::Rules;
use crate::syntax::Comparison::{AtLeast, AtMost, Equal};
use crate::syntax::{Binder, Expr, Kind, Move, Op, Question, Range, Variable};

/// Accepts or refuses some numbers.
pub type Test<'a> = &'a dyn Fn(&[Term]) -> Result<Dfa>;

/// The translation of expressions. The functions with no body are those that differ between numbers and rows.
/// A `scope` holds the variables in scope, by slot.
pub trait Formulas<'a>: Arithmetic<'a> {
    fn rules(&self) -> &Rules<'a>;

    fn cell(&self, indices: &[Term]) -> Result<Term>;

    fn length(&self) -> Result<Term>;

    fn mover(&self) -> Result<Term>;

    fn sum(&self, range: &Range, body: &Expr, scope: &[Term]) -> Result<Term>;

    /// The xor of the nim-values of some heaps.
    fn nim_sum(&self, heaps: &[Term]) -> Result<Term>;

    /// Accepts where the answer is yes. With no arguments, it asks about the position itself.
    fn ask(&self, question: Question, arguments: Option<&[Expr]>, scope: &[Term]) -> Result<Dfa>;

    /// Accepts where `body` does for some value of a new variable.
    fn some(&self, range: Option<&Range>, scope: &[Term], body: Test) -> Result<Dfa>;

    /// Accepts where a condition has the wanted truth in some position.
    fn some_position(&self, condition: &Expr, wanted: bool, scope: &[Term]) -> Result<Dfa>;

    /// The value of an expression that depends on no track and asks nothing about who wins.
    fn constant(&self, expr: &Expr, scope: &[Term]) -> Result<Option<i64>> {
        let known = Vec::from_iter(scope.iter().map(|term| term.as_linear()?.as_constant()));
        let mut inspected = 0;
        let varies = |kind: &Kind| {
            inspected += 1;
            let is_unknown = kind
                .slot()
                .is_some_and(|slot| known.get(slot) == Some(&None));
            let is_open = matches!(kind, Kind::Bind(_, _, None, _) | Kind::Positions(..));
            is_unknown || is_open || matches!(kind, Kind::Ask(..) | Kind::AskHere(_))
        };
        let varies = expr.reads_position || expr.contains(varies);
        self.budget
            .spend(cost::INSPECTION * inspected.max(1) + scope.len())?;
        if varies {
            return Ok(None);
        }
        let mut slots = known.iter().map(|value| value.unwrap_or(0)).collect();
        self.rules().value(expr, &mut slots).map(Some)
    }

    /// The numbers in a list, which may have `K x V` for a constant K.
    fn numbers(&self, exprs: &[Expr], scope: &[Term]) -> Result<Vec<Term>> {
        let mut numbers = Vec::new();
        for expr in exprs {
            let Kind::Copies(both) = &expr.kind else {
                numbers.push(self.number(expr, scope)?);
                continue;
            };
            let Some(Ok(count)) = self.constant(&both[0], scope)?.map(usize::try_from) else {
                return beyond("a number of copies that is not a constant of 0 or more")
                    .at(expr.span);
            };
            self.budget.limits.allow_depth(count)?;
            numbers.resize(numbers.len() + count, self.number(&both[1], scope)?);
        }
        Ok(numbers)
    }

    fn number(&self, expr: &Expr, scope: &[Term]) -> Result<Term> {
        if let Some(value) = self.constant(expr, scope)? {
            return Ok(Term::constant(value));
        }
        let term = match &expr.kind {
            Kind::Variable(variable) => Ok(scope[variable.slot].clone()),
            Kind::Call(index, all) => {
                self.number(self.rules().game.body(*index), &self.numbers(all, scope)?)
            }
            Kind::Apply(op, operands) => {
                let mut operands = self.numbers(operands, scope)?;
                operands.push(Term::constant(0));
                self.apply(*op, &operands[0], &operands[1])
            }
            Kind::If(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                let mut term = Term::default();
                for (when, branch) in [holds.clone(), holds.not()].iter().zip(&parts[1..]) {
                    if !when.is_empty() {
                        self.add_cases(&mut term, when, self.number(branch, scope)?)?;
                    }
                }
                Ok(term)
            }
            Kind::Cell(indices) => self.cell(&self.numbers(indices, scope)?),
            Kind::Length => self.length(),
            Kind::Mover => self.mover(),
            Kind::Bind(_, _, Some(range), body) => self.sum(range, body, scope),
            Kind::Ask(_, heap) => self.nim_sum(&self.numbers(heap, scope)?),
            Kind::Constant(_)
            | Kind::Chain(..)
            | Kind::In(..)
            | Kind::Bind(_, _, None, _)
            | Kind::Copies(_)
            | Kind::Positions(..)
            | Kind::AskHere(_) => unreachable!("these are constant, or are not one number"),
        };
        term.at(expr.span)
    }

    fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        self.two_valued(expr, scope)
    }

    /// A condition, as if each of its parts were either true or false.
    fn two_valued(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        if let Some(truth) = self.constant(expr, scope)? {
            return Ok(Dfa::constant(truth != 0));
        }
        let part = |expr| self.condition(expr, scope);
        let narrow = |set, expr, wanted| self.narrow(set, expr, wanted, scope);
        let holds = match &expr.kind {
            Kind::Call(index, all) => {
                self.condition(self.rules().game.body(*index), &self.numbers(all, scope)?)
            }
            Kind::Apply(Op::Not, operand) => part(&operand[0]).map(Dfa::not),
            Kind::Apply(Op::And, both) => narrow(part(&both[0])?, &both[1], true),
            Kind::Apply(Op::Or, both) => {
                narrow(part(&both[0])?.not(), &both[1], false).map(Dfa::not)
            }
            Kind::Apply(Op::Implies, both) => {
                narrow(part(&both[0])?, &both[1], false).map(Dfa::not)
            }
            Kind::Apply(Op::Iff, both) => {
                self.combine(&part(&both[0])?, &part(&both[1])?, |a, b| a == b)
            }
            Kind::If(parts) => {
                let holds = part(&parts[0])?;
                let yes = narrow(holds.clone(), &parts[1], true)?;
                let no = narrow(holds.not(), &parts[2], true)?;
                self.or(&yes, &no)
            }
            Kind::Chain(operands, links) => {
                let operands = self.numbers(operands, scope)?;
                self.all(operands.windows(2).zip(links), |(pair, link)| {
                    self.compare(&pair[0], *link, &pair[1])
                })
            }
            Kind::In(item, range) => self.within(
                &self.number(item, scope)?,
                range,
                &self.numbers(range.parts(), scope)?,
            ),
            // `forall` is `not exists not`.
            Kind::Bind(binder, _, range, body) => {
                let wanted = *binder == Binder::Exists;
                let has_truth = |scope: &[Term]| Ok(self.condition(body, scope)?.has_truth(wanted));
                let found = self.some(range.as_ref(), scope, &has_truth);
                found.map(|found| found.has_truth(wanted))
            }
            Kind::Positions(binder, body) => {
                let wanted = *binder == Binder::Exists;
                let found = self.some_position(body, wanted, scope);
                found.map(|found| found.has_truth(wanted))
            }
            Kind::Ask(question, arguments) => self.ask(*question, Some(arguments), scope),
            Kind::AskHere(question) => self.ask(*question, None, scope),
            Kind::Apply(..)
            | Kind::Constant(_)
            | Kind::Variable(_)
            | Kind::Cell(_)
            | Kind::Length
            | Kind::Mover
            | Kind::Copies(_) => unreachable!("these are constant, or are numbers"),
        };
        holds.at(expr.span)
    }

    /// The part of a set where a condition has the wanted truth. As in play, it is not looked at if it cannot matter.
    fn narrow(&self, set: Dfa, condition: &Expr, wanted: bool, scope: &[Term]) -> Result<Dfa> {
        if set.is_empty() {
            return Ok(set);
        }
        self.and(&set, &self.condition(condition, scope)?.has_truth(wanted))
    }

    /// `parts` are the ends or the items of the range.
    fn within(&self, item: &Term, range: &Range, parts: &[Term]) -> Result<Dfa> {
        let test = |(part, comparison)| self.compare(item, comparison, part);
        match range {
            Range::Interval(_) => self.all(parts.iter().zip([AtLeast, AtMost]), test),
            Range::List(_) => self.any(parts.iter().map(|part| (part, Equal)), test),
        }
    }

    /// Accepts where the player to move may use a line, with values for its `for` that pass the guard and the `test`.
    fn some_move(&self, line: &Move, scope: &[Term], test: Test) -> Result<Dfa> {
        let is_turn = self.all(line.by, |player| self.is(&self.mover()?, Equal, player))?;
        if is_turn.is_empty() {
            return Ok(is_turn);
        }
        let passes = |scope: &[Term]| match &line.guard {
            Some(guard) => self.narrow(test(scope)?, guard, true, scope),
            None => test(scope),
        };
        let moves = self
            .some_values(&line.ranges, scope, &passes)
            .at(line.span)?;
        self.and(&moves, &is_turn)
    }

    fn some_values(&self, ranges: &[(Variable, Range)], scope: &[Term], test: Test) -> Result<Dfa> {
        let Some(((_, range), later)) = ranges.split_first() else {
            return test(scope);
        };
        let rest = |scope: &[Term]| self.some_values(later, scope, test);
        let found = self.some(Some(range), scope, &rest);
        // Automata cannot express `k * k`, but they can for each k in turn.
        if let Err(error) = &found
            && let Error::Undecided { cause, .. } = &**error
            && cause.fault == Fault::BeyondAutomata
            && let Some(values) = self.few_values(range, scope)?
        {
            return self.any(values, |value| rest(&[scope, &[value]].concat()));
        }
        found
    }

    /// Every value of a range, if it is a list or a short interval of constants.
    fn few_values(&self, range: &Range, scope: &[Term]) -> Result<Option<Vec<Term>>> {
        let [low, high] = match range {
            Range::List(items) => return self.numbers(items, scope).map(Some),
            Range::Interval(ends) => &**ends,
        };
        let ends = self.constant(low, scope)?.zip(self.constant(high, scope)?);
        let short = ends.filter(|(low, high)| high.saturating_sub(*low) < cost::MOST_CASES);
        Ok(short.map(|(low, high)| (low..=high).map(Term::constant).collect()))
    }
}
