//! What a claim can ask about rows of any length, where the rest of it is about numbers.

use super::{ROW, RowLogic, cases};
use crate::automata::questions::NO_EVIDENCE;
use crate::automata::term::beyond;
use crate::automata::{Arithmetic, Dfa, Formulas, Logic, Possible, Term};
use crate::error::{Placed, Result, fit, rejected};
use crate::meaning::Position;
use crate::syntax::Comparison::{AtLeast, Equal};
use crate::syntax::{Expr, Kind, Op};
use crate::winner::Winner;

impl Logic<'_> {
    /// Where the arguments of a question are a row, and what stands beside it, that may have the wanted result.
    pub(in crate::automata) fn row_may_be(
        &self,
        possible: &Possible,
        wanted: Winner,
        arguments: &[Expr],
        scope: &[Term],
    ) -> Result<Dfa> {
        let cells = self.rules.game.layout.collection(arguments);
        let beside = self.numbers(&arguments[cells.len()..], scope)?;
        let mut is_some_case = Dfa::constant(false);
        let mut is_ruled_out = Dfa::constant(false);
        for (_, case, set) in possible
            .sets
            .iter()
            .filter(|(result, ..)| *result == wanted)
        {
            let is_case = self.all(beside.iter().zip(case), |(number, value)| {
                self.is(number, Equal, *value)
            })?;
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
            let is_none = self.is(&count, Equal, 0)?;
            let stays = reach.iter().map(|there| self.and(there, &is_none));
            let mut further = stays.collect::<Result<Vec<_>>>()?;
            for (letter, number) in set.letters().zip(0..) {
                let is_letter = self.is(&value, Equal, number)?;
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
        let ends = set.states().filter(|state| set.is_accepting(*state));
        self.any(ends, |state| Ok(reach[state as usize].clone()))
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
        let lead: i64 = fit(path.iter().take_while(|earlier| **earlier != state).count())?;
        let period = fit::<i64>(path.len())? - lead;
        let repeats = self.is(count, AtLeast, lead)?;
        let phase = self.apply(Op::Remainder, count, &Term::constant(period))?;
        let counts = |(steps, end)| {
            if steps < lead {
                return Ok((end, self.is(count, Equal, steps)?));
            }
            let in_phase = self.is(&phase, Equal, steps % period)?;
            Ok((end, self.and(&repeats, &in_phase)?))
        };
        (0..).zip(path).map(counts).collect()
    }

    /// The shortest row where a condition has the wanted truth, in this bound. It is read with each possible result.
    pub fn first_row(&self, body: &Expr, wanted: bool, outer: &[Term]) -> Result<Option<Position>> {
        if !outer.is_empty() {
            return beyond("every row under a variable").at(body.span);
        }
        if self.possible.is_none() && body.asks() {
            return rejected("coverage", NO_EVIDENCE);
        }
        let mut found = Vec::new();
        for (beside, positions) in cases(&self.rules)? {
            let rows = RowLogic::new(&self.rules, &beside)?;
            let scope = rows.scope()?;
            // One possible result is enough to give hope that it holds, or to give caution that it fails.
            let witnessed = rows.any(Winner::ALL, |supposed| {
                rows.supposed.set(Some(supposed));
                let sets = self
                    .possible
                    .iter()
                    .flat_map(|possible| possible.sets_for(supposed, &beside));
                let allowed = rows.all(sets, |set| Ok(set.clone()))?;
                rows.narrow(allowed, body, self.is_hopeful, &scope)
            })?;
            let has_truth = witnessed.has_truth(wanted == self.is_hopeful);
            if let Some(row) = rows.shortest(&rows.and(&positions, &has_truth)?, &[ROW])? {
                found.push([&row[0][..], &beside].concat());
            }
        }
        Ok(found.into_iter().min_by_key(Vec::len))
    }
}
