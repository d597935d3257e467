//! Who wins each start, and by which moves.

pub mod oracle;

use crate::engine::closed_form::huge::{self, HugeSolution, Sizes};
use crate::engine::plan::Method;
use oracle::Oracle;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Result, Winner};

/// Up to this size, trying every option is quicker than asking an automaton.
const FEW_OPTIONS: u64 = 200;

/// The answer for one starting position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    pub position: Vec<i64>,
    pub winner: Winner,
    /// Every option that the opponent loses, in ascending order.
    pub winning_moves: Vec<Vec<i64>>,
    /// Whether some winning moves may be left out, because the sizes are too large to list them all.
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

pub fn solve(game: &Game, limits: &Limits, by: Option<Method>) -> Result<Vec<Solution>> {
    let positions = starts(game, limits)?.concat();
    let mut solver = Solver::new(game, limits, by, &positions)?;
    positions
        .iter()
        .map(|position| solver.solution(position).map(narrowed))
        .collect()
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
            Err(error) if error.status() == 3 && self.oracle.all_sizes().is_some() => {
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
        match self.winning_moves(position) {
            Ok(moves) => solution.winning_moves = moves,
            Err(error) if error.status() == 3 && may_use_rule => {
                return self.by_rule(widen(position)).or(Err(error));
            }
            Err(error) => return Err(error),
        }
        Ok(solution)
    }

    /// Whether there are so many options that the winning ones are better read off a rule.
    fn is_quicker_by_rule(&self, position: &[i64]) -> bool {
        let largest = position.iter().max().map_or(0, |size| size.unsigned_abs());
        match self.oracle.all_sizes() {
            Some(_) => largest > FEW_OPTIONS,
            None => self.game.octal.is_some() && largest > huge::LISTABLE,
        }
    }

    fn winning_moves(&mut self, position: &[i64]) -> Result<Vec<Sizes>> {
        let mut moves = Vec::new();
        for option in self.oracle.options(position)? {
            if self.oracle.winner(&option)? == Winner::Second {
                moves.push(widen(&option));
            }
        }
        Ok(moves)
    }

    /// Answers from a rule for all sizes: the one in use, or the one that the file states, or one that is discovered.
    pub fn by_rule(&mut self, sizes: Sizes) -> Result<HugeSolution> {
        let found = self.oracle.seek_all_sizes()?;
        huge::solve(self.game, &found.evidence, &found.facts, sizes, self.limits)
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
