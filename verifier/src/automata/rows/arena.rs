//! The rules of a game on rows as automata: its positions, endings and moves, for every length at once.

use super::term::{Term, constant, variable};
use super::{NEXT, ROW, RowLogic};
use crate::automata::term::beyond;
use crate::automata::{Dfa, Ends};
use crate::cost::footprint;
use crate::error::Result;
use crate::meaning::Rules;
use crate::syntax::Comparison::Equal;
use crate::syntax::{Ending, Move, Place, Range, SUMMARIES, Variable, Write};
use crate::winner::Winner;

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
            return beyond(Some(layout.spans[1]), &what);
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
        let mut ends = Ends {
            positions: positions.clone(),
            unfinished: Dfa::constant(false),
            lost: Dfa::constant(false),
            drawn: Dfa::constant(false),
        };
        let open = self.apply_endings(&mut ends, &game.endings, positions.clone(), &scope)?;
        let mut moves = Vec::new();
        for (beside, arrivals) in targets {
            let made = self.any(&game.moves, |line| self.moves_to(beside, line, &scope))?;
            let arrivals = self.relabel(arrivals, |_| NEXT)?;
            let legal = self.and(&self.and(&made, &open)?, &arrivals)?;
            ends.unfinished = self.or(&ends.unfinished, &self.project(&legal, NEXT, None)?)?;
            moves.push(self.kept(legal)?);
        }
        let stuck = self.without(&open, &ends.unfinished)?;
        let ends_as_usual = self.apply_endings(&mut ends, &game.stuck, stuck, &scope)?;
        if !game.misere {
            ends.lost = self.or(&ends.lost, &ends_as_usual)?;
        }
        Ok(Case {
            beside: self.beside.clone(),
            ends,
            moves,
        })
    }

    /// Tries endings in order on the `open` positions, and returns those where none applies.
    fn apply_endings(
        &self,
        ends: &mut Ends,
        endings: &[Ending],
        mut open: Dfa,
        scope: &[Term],
    ) -> Result<Dfa> {
        let mover = self.rules.game.layout.mover(&self.beside);
        for ending in endings {
            let ended = self.and(&open, &self.condition(&ending.condition, scope)?)?;
            match ending.verdict.winner(mover) {
                Winner::First => {}
                Winner::Second => ends.lost = self.or(&ends.lost, &ended)?,
                Winner::Draw => ends.drawn = self.or(&ends.drawn, &ended)?,
            }
            open = self.without(&open, &ended)?;
        }
        Ok(open)
    }

    /// The moves of one line after which `target` stands beside the row.
    fn moves_to(&self, target: &[i64], line: &Move, scope: &[Term]) -> Result<Dfa> {
        let layout = &self.rules.game.layout;
        let mover = layout.mover(&self.beside);
        let passes_turn = layout.mover.is_none() || layout.mover(target) != mover;
        if !passes_turn || line.by.is_some_and(|player| player != mover) {
            return Ok(Dfa::constant(false));
        }
        self.some_candidate(&line.ranges, scope, &|scope| {
            let mut state = scope[SUMMARIES.len()..][..layout.state.len()].to_vec();
            for (variable, result) in line.pattern.iter().zip(&line.results) {
                state[variable.slot - SUMMARIES.len()] = self.number(result, scope)?;
            }
            let arrives = self.all(state.iter().zip(target), |(result, wanted)| {
                self.compare(result, Equal, &constant(*wanted), line.span)
            })?;
            if arrives.is_empty() {
                return Ok(arrives);
            }
            let guard = self.all(&line.guard, |guard| self.condition(guard, scope))?;
            self.and(&self.and(&arrives, &guard)?, &self.writes(line, scope)?)
        })
    }

    fn some_candidate(
        &self,
        ranges: &[(Variable, Range)],
        scope: &[Term],
        test: &dyn Fn(&[Term]) -> Result<Dfa>,
    ) -> Result<Dfa> {
        let Some(((_, range), later)) = ranges.split_first() else {
            return test(scope);
        };
        self.some(range, scope, &|scope| {
            self.some_candidate(later, scope, test)
        })
    }

    /// Accepts where the writes of a move are all inside the row and on different cells, and turn `ROW` into `NEXT`.
    fn writes(&self, line: &Move, scope: &[Term]) -> Result<Dfa> {
        let span = line.span;
        let index = self.index();
        let here = variable(index);
        let new = self.cell(NEXT, &here, span)?;
        let mut is_written = Dfa::constant(false);
        let mut is_wrong = Dfa::constant(false);
        let mut are_inside = Dfa::constant(true);
        for Write { place, value } in &line.writes {
            let Some(value) = value else {
                return beyond(Some(span), "a row that loses a cell");
            };
            let mut scope = scope.to_vec();
            let mut is_here = Dfa::constant(true);
            match place {
                Place::Each(_) => scope.push(here.clone()),
                Place::At(place) => {
                    is_here = self.compare(&here, Equal, &self.number(&place[0], &scope)?, span)?;
                    are_inside = self.and(&are_inside, &self.some_cell(&is_here, index)?)?;
                }
            }
            let has_value = self.compare(&new, Equal, &self.number(value, &scope)?, span)?;
            let is_right = self.without(&has_value, &is_written)?;
            is_wrong = self.or(&is_wrong, &self.without(&is_here, &is_right)?)?;
            is_written = self.or(&is_written, &is_here)?;
        }
        let is_kept = self.compare(&new, Equal, &self.cell(ROW, &here, span)?, span)?;
        is_wrong = self.or(&is_wrong, &self.or(&is_written, &is_kept)?.not())?;
        self.without(&are_inside, &self.some_cell(&is_wrong, index)?)
    }
}
