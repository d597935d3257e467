//! Who wins each start, and by which moves.

pub mod oracle;

use crate::engine::closed_form::huge::{self, Sizes};
use crate::engine::closed_form::{Rule, given_rule};
use crate::engine::discovery::{self, Effort};
use oracle::{Method, Oracle};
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
    let narrow = |sizes: &Sizes| {
        sizes
            .iter()
            .map(|size| size.try_into().ok())
            .collect::<Option<Position>>()
    };
    let narrowed = |wide: huge::Solution| {
        let winning_moves: Vec<Position> = wide.winning_moves.iter().filter_map(narrow).collect();
        let is_partial = wide.is_partial || winning_moves.len() < wide.winning_moves.len();
        Solution {
            position: narrow(&wide.position).unwrap_or_default(),
            winner: wide.winner,
            winning_moves,
            is_partial,
        }
    };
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
    /// For the sizes that the oracle cannot take, if it has no rule of its own.
    rule: Option<Rule>,
}

impl<'a> Solver<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        by: Option<Method>,
        starts: &[Position],
    ) -> Result<Solver<'a>> {
        by.map_or(Ok(()), |method| method.check_applies(game))?;
        let mut oracle = Oracle::new(game, limits, by);
        oracle.search.focus(starts);
        Ok(Solver {
            game,
            limits,
            by,
            oracle,
            rule: None,
        })
    }

    pub fn solution(&mut self, position: &[i64]) -> Result<huge::Solution> {
        let largest = position.iter().max().map_or(0, |size| size.unsigned_abs());
        let winner = match self.oracle.winner(position) {
            Err(error) if error.status() == 3 && self.oracle.all_sizes().is_some() => {
                return self.by_rule(widen(position));
            }
            winner => winner?,
        };
        let may_use_rule = self.by != Some(Method::Strategy);
        let has_rule = self.oracle.all_sizes().is_some() && largest > FEW_OPTIONS;
        if winner == Winner::First
            && may_use_rule
            && (has_rule || self.game.octal.is_some() && largest > huge::LISTABLE)
            && let Ok(solution) = self.by_rule(widen(position))
        {
            return Ok(solution);
        }
        match if winner == Winner::First {
            self.winning_moves(position)
        } else {
            Ok(Vec::new())
        } {
            Ok(winning_moves) => Ok(huge::Solution {
                position: widen(position),
                winner,
                winning_moves,
                is_partial: false,
            }),
            Err(error) if error.status() == 3 && may_use_rule => {
                self.by_rule(widen(position)).or(Err(error))
            }
            Err(error) => Err(error),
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
    pub fn by_rule(&mut self, sizes: Sizes) -> Result<huge::Solution> {
        let (game, limits) = (self.game, self.limits);
        if self.oracle.all_sizes().is_none() && self.rule.is_none() {
            let given = given_rule(game, limits).ok().flatten();
            let checked = given
                .and_then(|(_, evidence)| Rule::check(game, evidence, &Budget::new(*limits)).ok());
            self.rule =
                Some(checked.map_or_else(|| discovery::rule(game, limits, Effort::Full), Ok)?);
        }
        let rule = self
            .rule
            .as_ref()
            .or(self.oracle.all_sizes())
            .expect("one of them was there, or has been found");
        huge::solve(game, rule, sizes, limits)
    }
}

fn widen(position: &[i64]) -> Sizes {
    position
        .iter()
        .map(|size| size.unsigned_abs().into())
        .collect()
}
