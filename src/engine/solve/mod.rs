//! Who wins each start, and by which moves.

pub mod advice;
pub mod oracle;

use crate::engine::closed_form::huge::{self, HugeSolution, Sizes};
use crate::engine::invariant::Kept;
use crate::engine::plan::{Effort, Method};
use crate::source::Source;
use crate::source::failure::Failure;
use oracle::Oracle;
use std::collections::BTreeSet;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Error, ErrorKind, Limits, Result, Winner};

/// Up to this size, trying every option is quicker than asking an automaton.
const FEW_OPTIONS: u64 = 200;
/// Where play grows, an option may never be settled. The winner is known by then, so the options get one step in so many.
const FIRST_PASS: u64 = 8;

/// The answer for one starting position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    pub position: Vec<i64>,
    pub winner: Winner,
    /// Every option that the opponent loses, in ascending order.
    pub winning_moves: Vec<Vec<i64>>,
    /// Whether some winning moves may be left out, because there are too many to list or an option could not be settled.
    pub is_partial: bool,
}

/// The positions of each `start` line.
pub fn starts(game: &Game, limits: &Limits) -> Result<Vec<Vec<Position>>> {
    let budget = Budget::new(*limits);
    game.starts
        .iter()
        .map(|start| Rules::new(game, &budget).starts(start))
        .collect()
}

pub fn solve(
    source: &Source,
    game: &Game,
    limits: &Limits,
    by: Option<Method>,
) -> std::result::Result<Vec<Solution>, Failure> {
    let positions = starts(game, limits).map_err(source.blame())?.concat();
    let mut solver = Solver::new(game, limits, by, &positions).map_err(source.blame())?;
    let solution = |position: &Position| match solver.solution(position) {
        Ok(solution) => Ok(narrowed(solution)),
        Err(error) => Err(solver.blame(&error, source)),
    };
    positions.iter().map(solution).collect()
}

pub struct Solver<'a> {
    game: &'a Game,
    limits: &'a Limits,
    by: Option<Method>,
    oracle: Oracle<'a>,
}

impl<'a> Solver<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        by: Option<Method>,
        starts: &[Position],
    ) -> Result<Solver<'a>> {
        if let Some(method) = by {
            method.check_applies(game)?;
        }
        let mut oracle = Oracle::new(game, limits, by);
        oracle.focus(starts);
        Ok(Solver {
            game,
            limits,
            by,
            oracle,
        })
    }

    pub fn solution(&mut self, position: &[i64]) -> Result<HugeSolution> {
        let winner = match self.oracle.winner(position) {
            Err(error) if error.kind() == ErrorKind::Undecided && self.has_rule_for(position) => {
                return self.by_rule(widen(position));
            }
            winner => winner?,
        };
        let mut solution = HugeSolution {
            position: widen(position),
            winner,
            winning_moves: Vec::new(),
            is_partial: false,
        };
        if winner != Winner::First {
            return Ok(solution);
        }
        let may_use_rule = self.by != Some(Method::Strategy);
        if may_use_rule
            && self.is_quicker_by_rule(position)
            && let Ok(solution) = self.by_rule(widen(position))
        {
            return Ok(solution);
        }
        let (moves, is_partial) = self.winning_moves(position)?;
        if is_partial
            && may_use_rule
            && !self.is_planned(position)
            && !self.oracle.search.has_grown()
            && let Ok(solution) = self.by_rule(widen(position))
        {
            return Ok(solution);
        }
        solution.winning_moves = moves.iter().map(|option| widen(option)).collect();
        solution.is_partial = is_partial;
        Ok(solution)
    }

    /// Whether it took an invariant to settle a position. The options that it leaves open are then out of reach.
    fn is_planned(&self, position: &[i64]) -> bool {
        self.oracle.is_found(position) && !Kept::among(&self.oracle.general_evidence()).is_empty()
    }

    /// Whether there are so many options that the winning ones are better read off a rule.
    fn is_quicker_by_rule(&self, position: &[i64]) -> bool {
        let largest = position.iter().max().map_or(0, |size| size.unsigned_abs());
        if self.has_rule_for(position) {
            largest > FEW_OPTIONS
        } else {
            self.game.octal.is_some() && largest > huge::LISTABLE
        }
    }

    fn has_rule_for(&self, position: &[i64]) -> bool {
        let heaps = self.game.layout.collection(position).len();
        self.oracle.rule_for(heaps).is_some()
    }

    /// Turns an error from this solver into a failure, with what was tried and what would help.
    pub fn blame(&self, error: &Error, source: &Source) -> Failure {
        self.oracle.blame(error, source)
    }

    /// The winning moves from a position that is won, and whether some option could not be settled.
    fn winning_moves(&mut self, position: &[i64]) -> Result<(BTreeSet<Position>, bool)> {
        let mut moves = BTreeSet::new();
        // The work that settled the position has found one, and the steps may run out on the others.
        if self.oracle.is_searched(position) {
            moves.extend(if_settled(self.oracle.best_move(position))?.flatten());
        }
        let Some(options) = if_settled(self.oracle.options(position))? else {
            return Ok((moves, true));
        };
        if self.is_planned(position) {
            let (known, open): (Vec<_>, Vec<_>) = options
                .into_iter()
                .partition(|option| self.oracle.is_found(option));
            sort_out(&mut self.oracle, known, &mut moves)?;
            return Ok((moves, !open.is_empty()));
        }
        let first_pass = self.limits.steps / FIRST_PASS;
        let (open, _) = self
            .oracle
            .within(first_pass, |oracle| sort_out(oracle, options, &mut moves));
        let mut open = open?;
        if !self.oracle.search.has_grown() {
            open = sort_out(&mut self.oracle, open, &mut moves)?;
        }
        Ok((moves, !open.is_empty()))
    }

    /// Answers from a rule for all sizes: the one in use, or the one that the file states, or one that is discovered.
    pub fn by_rule(&mut self, sizes: Sizes) -> Result<HugeSolution> {
        let heaps = self.game.layout.collection(&sizes).len();
        let found = self.oracle.seek_rule_for(heaps, Effort::Utmost)?;
        huge::solve(self.game, &found.evidence, &found.facts, sizes, self.limits)
    }
}

/// Adds to `winning` the options that the opponent loses. Gives those that could not be settled.
fn sort_out(
    oracle: &mut Oracle,
    options: Vec<Position>,
    winning: &mut BTreeSet<Position>,
) -> Result<Vec<Position>> {
    let mut options = options.into_iter();
    while let Some(option) = options.next() {
        match if_settled(oracle.winner(&option))? {
            Some(Winner::Second) => drop(winning.insert(option)),
            Some(Winner::First | Winner::Draw) => {}
            None => return Ok([option].into_iter().chain(options).collect()),
        }
    }
    Ok(Vec::new())
}

fn if_settled<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Undecided => Ok(None),
        other => other.map(Some),
    }
}

/// Leaves out the winning moves that do not fit in 64 bits.
fn narrowed(wide: HugeSolution) -> Solution {
    let winning_moves: Vec<Position> = wide.winning_moves.iter().filter_map(narrow).collect();
    Solution {
        position: narrow(&wide.position).unwrap_or_default(),
        winner: wide.winner,
        is_partial: wide.is_partial || winning_moves.len() < wide.winning_moves.len(),
        winning_moves,
    }
}

fn narrow(sizes: &Sizes) -> Option<Position> {
    sizes.iter().map(|size| size.try_into().ok()).collect()
}

fn widen(position: &[i64]) -> Sizes {
    position
        .iter()
        .map(|size| size.unsigned_abs().into())
        .collect()
}
