//! Turns a condition of the game language into the automaton of the rows that satisfy it.

use super::term::{Term, always, as_constant, constant, variable};
use super::{COUNT, LENGTH, ROW, RowLogic};
use crate::automata::term::beyond;
use crate::automata::{Dfa, Linear, Track};
use crate::cost;
use crate::error::{Result, Span};
use crate::syntax::Comparison::{AtLeast, AtMost, Equal};
use crate::syntax::{Binder, Expr, Kind, Op, Range};

/// Is given a value of a new variable as the end of the scope, where it is in range, and its track if it is an index.
type Visit<'a> = &'a mut dyn FnMut(&[Term], Dfa, Option<Track>) -> Result<()>;

impl RowLogic<'_> {
    /// The variables that moves and endings see.
    pub fn scope(&self) -> Result<Vec<Term>> {
        let state = self.rules.game.layout.state(&self.beside);
        let mut scope = vec![variable(ROW), variable(COUNT), self.largest()?];
        scope.extend(state.iter().copied().map(constant));
        Ok(scope)
    }

    pub(super) fn numbers(&self, exprs: &[Expr], scope: &[Term]) -> Result<Vec<Term>> {
        exprs.iter().map(|expr| self.number(expr, scope)).collect()
    }

    pub(super) fn number(&self, expr: &Expr, scope: &[Term]) -> Result<Term> {
        self.budget.spend(cost::automata::INSPECTION)?;
        let span = expr.span;
        match &expr.kind {
            Kind::Constant(value) => Ok(constant(*value)),
            Kind::Variable(variable) => Ok(scope[variable.slot].clone()),
            Kind::Length => Ok(variable(LENGTH)),
            Kind::Mover => Ok(constant(self.rules.game.layout.mover(&self.beside))),
            Kind::Cell(place) => self.cell(ROW, &self.number(&place[0], scope)?, span),
            Kind::Call(index, arguments) => {
                let body = &self.rules.game.definitions[*index].body;
                self.number(body, &self.numbers(arguments, scope)?)
            }
            Kind::Apply(op, operands) => {
                let mut operands = self.numbers(operands, scope)?;
                operands.push(constant(0));
                self.apply(*op, &operands[0], &operands[1], span)
            }
            Kind::If(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                let mut term = Term::new();
                for (when, branch) in [holds.clone(), holds.not()].iter().zip(&parts[1..]) {
                    if !when.is_empty() {
                        self.add_cases(&mut term, when, self.number(branch, scope)?)?;
                    }
                }
                Ok(term)
            }
            Kind::Bind(_, _, Some(range), body) => self.sum(range, body, scope),
            Kind::Bind(_, _, None, _) | Kind::Ask(..) | Kind::Copies(_) => {
                beyond(Some(span), "this number in every row")
            }
            Kind::Chain(..) | Kind::In(..) | Kind::Positions(..) | Kind::AskHere(_) => {
                unreachable!("the parser does not give these the type of a number")
            }
        }
    }

    pub fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        self.budget.spend(cost::automata::INSPECTION)?;
        let part = |expr| self.condition(expr, scope);
        // As in play, a part is not looked at where it cannot matter.
        let given = |set: Dfa, expr| {
            if set.is_empty() {
                return Ok(set);
            }
            self.and(&set, &part(expr)?)
        };
        match &expr.kind {
            Kind::Constant(truth) => Ok(Dfa::constant(*truth != 0)),
            Kind::Call(index, arguments) => self.call(*index, &self.numbers(arguments, scope)?),
            Kind::Apply(Op::Not, operand) => Ok(part(&operand[0])?.not()),
            Kind::Apply(Op::And, both) => given(part(&both[0])?, &both[1]),
            Kind::Apply(Op::Or, both) => {
                let first = part(&both[0])?;
                self.or(&first, &given(first.clone().not(), &both[1])?)
            }
            Kind::Apply(Op::Implies, both) => {
                let first = part(&both[0])?;
                self.or(&first.clone().not(), &given(first, &both[1])?)
            }
            Kind::Apply(Op::Iff, both) => {
                self.combine(&part(&both[0])?, &part(&both[1])?, |a, b| a == b)
            }
            Kind::If(parts) => {
                let holds = part(&parts[0])?;
                let yes = given(holds.clone(), &parts[1])?;
                self.or(&yes, &given(holds.not(), &parts[2])?)
            }
            Kind::Chain(operands, links) => {
                let operands = self.numbers(operands, scope)?;
                self.all(operands.windows(2).zip(links), |(pair, link)| {
                    self.compare(&pair[0], *link, &pair[1], expr.span)
                })
            }
            Kind::In(item, range) => {
                let parts = self.numbers(range.parts(), scope)?;
                self.within(&self.number(item, scope)?, range, &parts, expr.span)
            }
            Kind::Bind(Binder::Forall, _, Some(range), body) => {
                let fails = |scope: &[Term]| Ok(self.condition(body, scope)?.not());
                Ok(self.some(range, scope, &fails)?.not())
            }
            Kind::Bind(_, _, Some(range), body) => {
                self.some(range, scope, &|scope| self.condition(body, scope))
            }
            Kind::AskHere(question) => Ok(Dfa::constant(question.winner() == self.supposed.get())),
            Kind::Bind(_, _, None, _) => {
                beyond(Some(expr.span), "a variable with no range in a row")
            }
            Kind::Ask(..) | Kind::Positions(..) => {
                beyond(Some(expr.span), "a question about one row inside another")
            }
            Kind::Apply(..)
            | Kind::Variable(_)
            | Kind::Cell(_)
            | Kind::Length
            | Kind::Mover
            | Kind::Copies(_) => unreachable!("the parser gives these the type of a number"),
        }
    }

    fn call(&self, definition: usize, arguments: &[Term]) -> Result<Dfa> {
        let body = &self.rules.game.definitions[definition].body;
        let Some(constants) = arguments.iter().map(as_constant).collect() else {
            return self.condition(body, arguments);
        };
        let call = (definition, constants);
        if let Some(known) = self.called.borrow().get(&call) {
            return Ok(known.clone());
        }
        let holds = self.kept(self.condition(body, arguments)?)?;
        self.called.borrow_mut().insert(call, holds.clone());
        Ok(holds)
    }

    fn within(&self, item: &Term, range: &Range, parts: &[Term], span: Span) -> Result<Dfa> {
        let test = |(part, comparison)| self.compare(item, comparison, part, span);
        match range {
            Range::Interval(_) => self.all(parts.iter().zip([AtLeast, AtMost]), test),
            Range::List(_) => self.any(parts.iter().map(|part| (part, Equal)), test),
        }
    }

    /// Visits every value of a range once: the constants before the row, an index, and the places after the row.
    fn each_value(&self, range: &Range, scope: &[Term], visit: Visit) -> Result<()> {
        let span = range
            .parts()
            .first()
            .map_or(Span::default(), |part| part.span);
        let parts = self.numbers(range.parts(), scope)?;
        let mut attempt = |value: Linear, index| {
            let value = always(value);
            let allowed = self.within(&value, range, &parts, span)?;
            if allowed.is_empty() {
                return Ok(());
            }
            self.budget
                .spend(cost::automata::INSPECTION * scope.len())?;
            visit(&[scope, &[value]].concat(), allowed, index)
        };
        // Each part is a constant, plus at most one amount from 0 to the length.
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        let mut follows_row = false;
        for (_, part) in parts.iter().flatten() {
            match Vec::from_iter(&part.coefficients)[..] {
                [] => {}
                [(LENGTH.., 1)] => follows_row = true,
                _ => return beyond(Some(span), "a range that may reach far outside the row"),
            }
            least = least.min(part.constant);
            most = most.max(part.constant);
        }
        for value in least..=if follows_row { 0 } else { most } {
            attempt(Linear::constant(value), None)?;
        }
        if follows_row {
            let index = self.index();
            attempt(Linear::sum(&[index]), Some(index))?;
            for past in 1..=most {
                attempt(
                    Linear::constant(past).plus(1, &Linear::sum(&[LENGTH]))?,
                    None,
                )?;
            }
        }
        Ok(())
    }

    /// Accepts where `body` does for some value of a new variable.
    pub(super) fn some(
        &self,
        range: &Range,
        scope: &[Term],
        body: &dyn Fn(&[Term]) -> Result<Dfa>,
    ) -> Result<Dfa> {
        let mut found = Dfa::constant(false);
        self.each_value(range, scope, &mut |scope, allowed, index| {
            let mut holds = self.and(&allowed, &body(scope)?)?;
            if let Some(index) = index {
                holds = self.some_cell(&holds, index)?;
            }
            found = self.or(&found, &holds)?;
            Ok(())
        })?;
        Ok(found)
    }

    fn sum(&self, range: &Range, body: &Expr, scope: &[Term]) -> Result<Term> {
        let mut sum = constant(0);
        self.each_value(range, scope, &mut |scope, allowed, index| {
            let mut term = Term::new();
            self.add_cases(&mut term, &allowed, self.number(body, scope)?)?;
            self.add_cases(&mut term, &allowed.not(), constant(0))?;
            if let Some(index) = index {
                term = self.sum_over_cells(&term, index, body.span)?;
            }
            sum = self.apply(Op::Add, &sum, &term, body.span)?;
            Ok(())
        })?;
        Ok(sum)
    }
}
