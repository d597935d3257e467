//! What formulas mean on a row: cells, and variables that run along it.

use super::{COUNT, FIRST_INDEX, LENGTH, ROW, RowLogic};
use crate::automata::formula::Test;
use crate::automata::term::{FIRST_HELPER, beyond};
use crate::automata::{Arithmetic, Dfa, Formulas, Linear, Term, Track};
use crate::cost::automata as cost;
use crate::error::{Placed, Result};
use crate::meaning::Rules;
use crate::syntax::Comparison::Equal;
use crate::syntax::{Expr, Op, Question, Range};

const NESTED: &str = "a question about one row inside another";

/// Is given a value of a new variable as the end of the scope, where it is in range, and its track if it is an index.
type Visit<'a> = &'a mut dyn FnMut(&[Term], Dfa, Option<Track>) -> Result<()>;

impl<'a> Formulas<'a> for RowLogic<'a> {
    fn rules(&self) -> &Rules<'a> {
        &self.rules
    }

    fn cell(&self, indices: &[Term]) -> Result<Term> {
        let place = &indices[0];
        // An index that a variable already has is always inside the row.
        if let Some(index @ FIRST_INDEX..) = place.as_variable() {
            return self.cell_at(ROW, index);
        }
        let index = self.index();
        let is_place = self.compare(&Term::variable(index), Equal, place)?;
        let mut cases = Vec::new();
        for (holds, value) in self.cell_at(ROW, index)?.0 {
            cases.push((
                self.project(&self.and(&holds, &is_place)?, index, None)?,
                value,
            ));
        }
        let is_inside = self.any(&cases, |(holds, _)| Ok(holds.clone()))?;
        cases.push((is_inside.not(), Linear::constant(-1)));
        Ok(Term(cases))
    }

    fn length(&self) -> Result<Term> {
        Ok(Term::variable(LENGTH))
    }

    fn mover(&self) -> Result<Term> {
        Ok(Term::constant(self.rules.game.layout.mover(&self.beside)))
    }

    fn sum(&self, range: &Range, body: &Expr, scope: &[Term]) -> Result<Term> {
        let mut sum = Term::constant(0);
        self.each_value(range, scope, &mut |scope, allowed, index| {
            let mut term = self.choose(allowed, self.number(body, scope)?, Term::constant(0))?;
            if let Some(index) = index {
                term = self.sum_over_cells(&term, index).at(body.span)?;
            }
            sum = self.apply(Op::Add, &sum, &term)?;
            Ok(())
        })?;
        Ok(sum)
    }

    fn nim_sum(&self, _: &[Term]) -> Result<Term> {
        unreachable!("the parser allows `nim` only in a sum game")
    }

    fn ask(&self, question: Question, arguments: Option<&[Expr]>, _: &[Term]) -> Result<Dfa> {
        match arguments {
            Some(_) => beyond(NESTED),
            None => Ok(Dfa::constant(question.winner() == self.supposed.get())),
        }
    }

    fn some(&self, range: Option<&Range>, scope: &[Term], body: Test) -> Result<Dfa> {
        let Some(range) = range else {
            return beyond("a variable with no range in a row");
        };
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

    fn some_position(&self, _: &Expr, _: bool, _: &[Term]) -> Result<Dfa> {
        beyond(NESTED)
    }
}

impl RowLogic<'_> {
    /// The variables that moves and endings see.
    pub fn scope(&self) -> Result<Vec<Term>> {
        let step = |&[most]: &[usize; 1], cell: usize| [most.max(cell)];
        let largest =
            self.by_value(|value| self.explore(vec![ROW], [0], step, |&[most]| most == value))?;
        let mut scope = vec![Term::variable(ROW), Term::variable(COUNT), largest];
        let state = self.rules.game.layout.state(&self.beside);
        scope.extend(state.iter().copied().map(Term::constant));
        Ok(scope)
    }

    /// A term with a case for each value that a cell can have.
    fn by_value(&self, has_value: impl Fn(usize) -> Result<Dfa>) -> Result<Term> {
        let mut cases = Vec::new();
        for (value, number) in (0..self.radix(ROW)).zip(0..) {
            cases.push((has_value(value)?, Linear::constant(number)));
        }
        Ok(Term(cases))
    }

    /// The cell that an index marks, in the row on `track`.
    pub(super) fn cell_at(&self, track: Track, index: Track) -> Result<Term> {
        self.by_value(|value| self.holds_at(index, track, value))
    }

    /// Visits every value of a range once: the constants before the row, an index, and the places after the row.
    fn each_value(&self, range: &Range, scope: &[Term], visit: Visit) -> Result<()> {
        let parts = self.numbers(range.parts(), scope)?;
        let mut attempt = |value: Linear, index| {
            let value = Term::from(value);
            let allowed = self.within(&value, range, &parts)?;
            if allowed.is_empty() {
                return Ok(());
            }
            self.budget.spend(cost::INSPECTION * scope.len())?;
            visit(&[scope, &[value]].concat(), allowed, index)
        };
        // Each part is a constant, plus at most one amount from 0 to the length.
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        let mut follows_row = false;
        for (_, part) in parts.iter().flat_map(|part| &part.0) {
            match Vec::from_iter(&part.coefficients)[..] {
                [] => {}
                [(LENGTH.., 1)] => follows_row = true,
                _ => {
                    return beyond("a range that may reach far outside the row")
                        .at(range.parts()[0].span);
                }
            }
            least = least.min(part.constant);
            most = most.max(part.constant);
        }
        let last_constant = if follows_row { 0 } else { most };
        for value in least..=last_constant {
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

    /// The sum of a term over every cell as the index. For each value that it takes, a helper marks where.
    fn sum_over_cells(&self, term: &Term, index: Track) -> Result<Term> {
        let mut are_helpers = Dfa::constant(true);
        let mut sum = Linear::default();
        for (when, value) in &term.0 {
            let Some(value) = value.as_constant() else {
                return beyond("a sum of indices or counts");
            };
            if value != 0 {
                let helper = FIRST_HELPER + self.index();
                let is_marked = self.holds_at(index, helper, 1)?;
                let differ = self.combine(when, &is_marked, |a, b| a != b)?;
                are_helpers = self.without(&are_helpers, &self.some_cell(&differ, index)?)?;
                sum = sum.plus(value, &Linear::sum(&[helper]))?;
            }
        }
        Ok(Term(vec![(are_helpers, sum)]))
    }
}
