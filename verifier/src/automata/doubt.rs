//! Claims in three-valued logic, for evidence that leaves some positions unknown.
//!
//! A cautious logic builds the set where a condition is surely true, and a hopeful one the set where it may be.
//! `and`, `or` and the quantifiers keep both bounds as they are. Whatever negates a part needs the other bound of it.

use super::formula::NO_EVIDENCE;
use super::possible::RESULTS;
use super::rows::{ROW, RowLogic, cases};
use super::term::beyond;
use super::{Dfa, Logic, Possible, Term};
use crate::certificate::Digits;
use crate::error::{Result, exact, rejected};
use crate::meaning::{Position, Rules};
use crate::syntax::Comparison::{AtLeast, Equal};
use crate::syntax::{Binder, Collection, Expr, Kind, Op, Question};
use crate::winner::Winner;

#[derive(Clone, Copy, Default)]
pub(super) struct Doubt<'a> {
    possible: Option<&'a Possible>,
    is_hopeful: bool,
}

impl<'a> Logic<'a> {
    /// A logic whose questions are answered by what is possible. It starts out cautious.
    pub fn doubting(rules: &Rules<'a>, possible: &'a Possible) -> Logic<'a> {
        let mut logic = match possible {
            Possible::Numbers(sets) => {
                let (_, first) = &sets[0];
                Logic::written_in(rules, first.numeration.clone(), first.digits)
            }
            Possible::Rows(_) => Logic::new(rules, Digits::Lsd),
        };
        logic.doubt.possible = Some(possible);
        logic
    }

    /// The logic that builds the other bound.
    pub fn opposite(&self) -> Logic<'a> {
        let mut opposite = self.clone();
        opposite.doubt.is_hopeful = !self.doubt.is_hopeful;
        opposite
    }

    pub fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        if let Kind::Positions(binder, body) = &expr.kind
            && self.rules.game.layout.collection == Collection::Row
        {
            let is_every = *binder == Binder::Forall;
            let exception = self.first_row(body, !is_every, scope)?;
            return Ok(Dfa::constant(exception.is_none() == is_every));
        }
        let Some(possible) = self.doubt.possible.filter(|_| expr.asks()) else {
            return self.two_valued(expr, scope);
        };
        let holds = |part| self.condition(part, scope);
        let fails = |part| Ok(self.opposite().condition(part, scope)?.not());
        let both = |a: Result<Dfa>, b: Result<Dfa>| self.and(&a?, &b?);
        let bound = match &expr.kind {
            Kind::Apply(Op::Not, part) => fails(&part[0])?,
            Kind::Apply(Op::Implies, parts) => self.or(&fails(&parts[0])?, &holds(&parts[1])?)?,
            Kind::Apply(Op::Iff, parts) => self.or(
                &both(holds(&parts[0]), holds(&parts[1]))?,
                &both(fails(&parts[0]), fails(&parts[1]))?,
            )?,
            Kind::If(parts) => self.or(
                &both(holds(&parts[0]), holds(&parts[1]))?,
                &both(fails(&parts[0]), holds(&parts[2]))?,
            )?,
            Kind::Ask(question, arguments) => self.answer(*question, |result| {
                self.may_be(possible, result, arguments, scope)
            })?,
            Kind::AskHere(question) => self.answer(*question, |result| {
                self.may_be_at(possible, result, &Term::variables(&self.position))
            })?,
            Kind::Apply(..) | Kind::Bind(..) | Kind::Positions(..) => {
                self.two_valued(expr, scope)?
            }
            Kind::Call(..) | Kind::Chain(..) | Kind::In(..) => self.two_valued(expr, scope)?,
            Kind::Constant(_) | Kind::Variable(_) | Kind::Copies(_) => unreachable!("it asks"),
            Kind::Cell(_) | Kind::Length | Kind::Mover => unreachable!("it is a condition"),
        };
        let unsettled = self.unsettled(expr, scope)?;
        if self.doubt.is_hopeful {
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
                return beyond(Some(number.span), "a sum of answers that may be unknown");
            }
            let conditions = number
                .kind
                .children()
                .into_iter()
                .filter(|part| part.is_truth);
            let is_open = self.any(conditions, |condition| {
                let one_bound = self.condition(condition, scope)?;
                let other_bound = self.opposite().condition(condition, scope)?;
                self.combine(&one_bound, &other_bound, |a, b| a != b)
            })?;
            self.or(&is_open, &self.unsettled(number, scope)?)
        })
    }

    /// A result is sure where it is possible, and no other is.
    fn answer(&self, question: Question, may_be: impl Fn(Winner) -> Result<Dfa>) -> Result<Dfa> {
        let Some(asked) = question.winner() else {
            return beyond(None, "nim-values from an invariant");
        };
        let rivals = RESULTS
            .into_iter()
            .filter(|result| *result != asked && !self.doubt.is_hopeful);
        self.without(&may_be(asked)?, &self.any(rivals, &may_be)?)
    }

    fn may_be_at(&self, possible: &Possible, wanted: Winner, sizes: &[Term]) -> Result<Dfa> {
        let Possible::Numbers(sets) = possible else {
            unreachable!("`first_row` answers for rows");
        };
        if sizes.len() != self.position.len() {
            return Ok(Dfa::constant(false));
        }
        let sets = sets.iter().filter(|(result, _)| *result == wanted);
        self.feed(
            &self.all(sets, |(_, numbers)| Ok(numbers.set.clone()))?,
            sizes,
        )
    }

    /// Where the arguments of a question are a position that may have the wanted result.
    fn may_be(
        &self,
        possible: &Possible,
        wanted: Winner,
        arguments: &[Expr],
        scope: &[Term],
    ) -> Result<Dfa> {
        let Possible::Rows(sets) = possible else {
            return self.may_be_at(possible, wanted, &self.numbers(arguments, scope)?);
        };
        let (cells, beside) =
            arguments.split_at(self.rules.game.layout.collection(arguments).len());
        let beside = self.numbers(beside, scope)?;
        let mut is_some_case = Dfa::constant(false);
        let mut is_ruled_out = Dfa::constant(false);
        for (_, case, set) in sets.iter().filter(|(result, ..)| *result == wanted) {
            let case = Vec::from_iter(case.iter().copied().map(Term::constant));
            let is_case = self.all_equal(&beside, &case)?;
            if !is_case.is_empty() {
                let is_refused = self.without(&is_case, &self.spells(set, cells, scope)?)?;
                is_ruled_out = self.or(&is_ruled_out, &is_refused)?;
                is_some_case = self.or(&is_some_case, &is_case)?;
            }
        }
        self.without(&is_some_case, &is_ruled_out)
    }

    /// Where a list of cells, with `K x V` among them, is a row in `set`.
    fn spells(&self, set: &Dfa, cells: &[Expr], scope: &[Term]) -> Result<Dfa> {
        // For each state, where the cells so far lead to it.
        let mut reach = Vec::from_iter(set.states().map(|state| Dfa::constant(state == 0)));
        for item in cells {
            let (count, value) = if let Kind::Copies(both) = &item.kind {
                (self.number(&both[0], scope)?, self.number(&both[1], scope)?)
            } else {
                (Term::constant(1), self.number(item, scope)?)
            };
            let is_none = self.compare(&count, Equal, &Term::constant(0))?;
            let stays = reach.iter().map(|there| self.and(there, &is_none));
            let mut further = stays.collect::<Result<Vec<_>>>()?;
            for (letter, number) in set.letters().zip(0..) {
                let is_letter = self.compare(&value, Equal, &Term::constant(number))?;
                for (state, there) in set.states().zip(&reach) {
                    let sets_out = self.and(there, &is_letter)?;
                    if sets_out.is_empty() {
                        continue;
                    }
                    for (end, is_count) in self.after_copies(set, state, letter, &count)? {
                        let arrives = self.and(&sets_out, &is_count)?;
                        further[end as usize] = self.or(&further[end as usize], &arrives)?;
                    }
                }
            }
            reach = further;
        }
        let ends = set
            .states()
            .zip(reach)
            .filter(|(state, _)| set.is_accepting(*state));
        self.any(ends, |(_, there)| Ok(there))
    }

    /// The states that copies of a letter lead to, each with the counts that do so. From some count on, they repeat.
    fn after_copies(
        &self,
        set: &Dfa,
        mut state: u32,
        letter: usize,
        count: &Term,
    ) -> Result<Vec<(u32, Dfa)>> {
        let mut path = Vec::new();
        while !path.contains(&state) {
            self.budget.spend(path.len())?;
            path.push(state);
            state = set.next(state, letter);
        }
        let number = |value: usize| exact(i64::try_from(value).ok(), None).map(Term::constant);
        let lead = path.iter().take_while(|earlier| **earlier != state).count();
        let period = path.len() - lead;
        let repeats = self.compare(count, AtLeast, &number(lead)?)?;
        let phase = self.apply(Op::Remainder, count, &number(period)?, None)?;
        let counts = |(steps, end)| {
            if steps < lead {
                return Ok((end, self.compare(count, Equal, &number(steps)?)?));
            }
            let in_phase = self.compare(&phase, Equal, &number(steps % period)?)?;
            Ok((end, self.and(&repeats, &in_phase)?))
        };
        path.into_iter().enumerate().map(counts).collect()
    }

    /// The shortest row where a condition has the wanted truth, in this bound. It is read with each possible result.
    pub fn first_row(&self, body: &Expr, wanted: bool, outer: &[Term]) -> Result<Option<Position>> {
        if !outer.is_empty() {
            return beyond(Some(body.span), "every row under a variable");
        }
        let Doubt {
            possible,
            is_hopeful,
        } = self.doubt;
        if possible.is_none() && body.asks() {
            return rejected("coverage", NO_EVIDENCE);
        }
        let mut found = Vec::new();
        for (beside, positions) in cases(&self.rules)? {
            let rows = RowLogic::new(&self.rules, &beside)?;
            let scope = rows.scope()?;
            // One possible result is enough to give hope that it holds, or to give caution that it fails.
            let witnessed = rows.any(RESULTS, |supposed| {
                rows.supposed.set(Some(supposed));
                let holds = rows.condition(body, &scope)?;
                let mut witness = if is_hopeful { holds } else { holds.not() };
                if let Some(Possible::Rows(sets)) = possible {
                    for (result, case, set) in sets {
                        if *result == supposed && *case == beside {
                            witness = rows.and(&witness, set)?;
                        }
                    }
                }
                Ok(witness)
            })?;
            let has_truth = if wanted == is_hopeful {
                witnessed
            } else {
                witnessed.not()
            };
            if let Some(row) = rows.shortest(&rows.and(&positions, &has_truth)?, &[ROW])? {
                found.push([&row[0][..], &beside].concat());
            }
        }
        Ok(found.into_iter().min_by_key(Vec::len))
    }
}
