//! The rules of a game on rows as automata: its positions, endings and moves, for every length at once.

use super::{NEXT, ROW, RowLogic};
use crate::automata::term::beyond;
use crate::automata::{Arithmetic, Dfa, Ends, Formulas, Term};
use crate::cost::footprint;
use crate::error::{Placed, Result};
use crate::meaning::Rules;
use crate::syntax::Comparison::Equal;
use crate::syntax::{Move, Place, SUMMARIES, Write};

/// The game where the state variables and the player to move have certain values.
pub struct Case {
    pub beside: Vec<i64>,
    pub ends: Ends,
    /// For each case, the moves into it: an unfinished row on `ROW`, and its option on `NEXT`.
    pub moves: Vec<Dfa>,
}

/// Everything that can stand beside a row, each with the rows that make it a position.
pub fn cases(rules: &Rules) -> Result<Vec<(Vec<i64>, Dfa)>> {
    let layout = &rules.game.layout;
    let mut ranges = Vec::new();
    for (i, name) in layout.state.iter().enumerate() {
        let bound = rules.bound(SUMMARIES.len() + i);
        if bound == i64::MAX {
            let what = format!("`{name}` beside a row, unless `where` says `{name} <=` a constant");
            return beyond(&what).at(layout.spans[1]);
        }
        ranges.push(0..=bound);
    }
    ranges.extend(layout.mover.as_ref().map(|_| 1..=2));
    let mut lists = vec![Vec::new()];
    for range in ranges {
        for list in std::mem::take(&mut lists) {
            for value in range.clone() {
                rules.budget.keep(footprint(&list))?;
                lists.push([&list[..], &[value]].concat());
            }
        }
    }
    let with_positions = |beside: Vec<i64>| {
        let logic = RowLogic::new(rules, &beside)?;
        let scope = logic.scope()?;
        let positions = logic.all(&layout.condition, |rule| logic.condition(rule, &scope))?;
        Ok((beside, logic.kept(positions)?))
    };
    lists.into_iter().map(with_positions).collect()
}

impl Case {
    pub fn all(rules: &Rules) -> Result<Vec<Case>> {
        let all = cases(rules)?;
        let build = |(beside, positions): &(Vec<i64>, Dfa)| {
            RowLogic::new(rules, beside)?.case(positions, &all)
        };
        all.iter().map(build).collect()
    }
}

impl RowLogic<'_> {
    fn case(&self, positions: &Dfa, targets: &[(Vec<i64>, Dfa)]) -> Result<Case> {
        let game = self.rules.game;
        let scope = self.scope()?;
        let mut ends = Ends::new(positions.clone());
        ends.apply(self, &game.endings, &scope)?;
        let mut has_move = Dfa::constant(false);
        let mut moves = Vec::new();
        for (beside, arrivals) in targets {
            let made = self.any(&game.moves, |line| self.moves_to(beside, line, &scope))?;
            let arrivals = self.relabel(arrivals, |_| NEXT)?;
            let legal = self.and(&self.and(&made, &ends.unfinished)?, &arrivals)?;
            has_move = self.or(&has_move, &self.project(&legal, NEXT, None)?)?;
            moves.push(self.kept(legal)?);
        }
        ends.apply_stuck(self, has_move, &scope)?;
        Ok(Case {
            beside: self.beside.clone(),
            ends,
            moves,
        })
    }

    /// The moves of one line after which `target` stands beside the row.
    fn moves_to(&self, target: &[i64], line: &Move, scope: &[Term]) -> Result<Dfa> {
        let layout = &self.rules.game.layout;
        if layout.mover.is_some() && layout.mover(target) == layout.mover(&self.beside) {
            return Ok(Dfa::constant(false));
        }
        self.some_move(line, scope, &|scope| {
            let mut state = scope[SUMMARIES.len()..][..layout.state.len()].to_vec();
            for (variable, result) in line.pattern.iter().zip(&line.results) {
                state[variable.slot - SUMMARIES.len()] = self.number(result, scope)?;
            }
            let arrives = self.all(state.iter().zip(target), |(result, wanted)| {
                self.is(result, Equal, *wanted)
            })?;
            if arrives.is_empty() {
                return Ok(arrives);
            }
            self.and(&arrives, &self.writes(&line.writes, scope)?)
        })
    }

    /// Accepts where the writes of a move are all inside the row and on different cells, and turn `ROW` into `NEXT`.
    fn writes(&self, writes: &[Write], scope: &[Term]) -> Result<Dfa> {
        let index = self.index();
        let here = Term::variable(index);
        let new = self.cell_at(NEXT, index)?;
        let mut is_written = Dfa::constant(false);
        let mut is_wrong = Dfa::constant(false);
        let mut are_inside = Dfa::constant(true);
        for Write { place, value } in writes {
            let Some(value) = value else {
                return beyond("a row that loses a cell");
            };
            let mut scope = scope.to_vec();
            let mut is_here = Dfa::constant(true);
            match place {
                Place::Each(_) => scope.push(here.clone()),
                Place::At(place) => {
                    is_here = self.compare(&here, Equal, &self.number(&place[0], &scope)?)?;
                    are_inside = self.and(&are_inside, &self.some_cell(&is_here, index)?)?;
                }
            }
            let has_value = self.compare(&new, Equal, &self.number(value, &scope)?)?;
            let is_right = self.without(&has_value, &is_written)?;
            is_wrong = self.or(&is_wrong, &self.without(&is_here, &is_right)?)?;
            is_written = self.or(&is_written, &is_here)?;
        }
        let is_kept = self.compare(&new, Equal, &self.cell_at(ROW, index)?)?;
        is_wrong = self.or(&is_wrong, &self.or(&is_written, &is_kept)?.not())?;
        self.without(&are_inside, &self.some_cell(&is_wrong, index)?)
    }
}
