//! Answers questions about a game by whichever method suits: a table of nim-values, a search, or a rule for all sizes.

use crate::engine::closed_form::{Rule, given_rule};
use crate::engine::discovery::{self, Effort};
use crate::engine::search::Search;
use crate::engine::sums::Table;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Game, Question};
use winproof_verify::{Budget, Error, Evidence, Facts, Limits, Result, Winner, malformed};

/// The steps that a table or a search gets before a rule for all sizes is looked for.
const TRIAL: u64 = 20_000_000;
/// Beyond these estimates of the work, a rule is looked for first: briefly, and in earnest.
const LARGE: f64 = 1e7;
const VAST: f64 = 1e12;
/// A rule that nobody asked for gets this fraction of the steps, so that a refusal still comes in seconds.
const RULE_SHARE: u64 = 4;
/// How far a table with no known period is searched for an exception to `periodic`.
const LONGEST_SCAN: i64 = 1 << 22;

/// How the starts are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// A reply to every move, found by search
    Strategy,
    /// The nim-value of each heap (sum games only)
    NimValues,
    /// A rule for all sizes, stated in the file or discovered
    Rule,
}

impl Method {
    pub(crate) fn check_applies(self, game: &Game) -> Result<()> {
        let cause = match self {
            Method::NimValues if !game.is_sum() => "--by nim-values needs a sum game",
            Method::Rule if !game.is_sum() && game.shape.arity().is_none() => {
                "--by rule needs `heaps N`, `state` or a sum game"
            }
            _ => return Ok(()),
        };
        let sum = "plain `heaps`, one heap in each move, and no `misere`, ending, `total`, `count` or `largest`";
        malformed(None, format!("{cause} ({sum})"))
    }
}

pub struct Oracle<'a> {
    game: &'a Game,
    limits: Limits,
    by: Option<Method>,
    pub search: Search<'a>,
    pub table: Table,
    /// Whether positions can be judged by the table: a sum game whose values have met no error.
    trusts_table: bool,
    /// What is left of `TRIAL`, for the table and for the search.
    trials: [u64; 2],
    /// The looks for a rule that have not been made, the cheapest last.
    untried: Vec<Effort>,
    all_sizes: Option<Rule>,
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a Game, limits: &Limits, by: Option<Method>) -> Oracle<'a> {
        // An octal table finds its own period.
        let may_discover =
            by != Some(Method::Strategy) && (game.octal.is_none() || by == Some(Method::Rule));
        Oracle {
            game,
            limits: *limits,
            by,
            search: Search::new(game, limits),
            table: Table::new(game),
            trusts_table: game.is_sum() && by != Some(Method::Strategy),
            trials: [TRIAL; 2],
            untried: if may_discover {
                vec![Effort::Full, Effort::Glance]
            } else {
                Vec::new()
            },
            all_sizes: None,
        }
    }

    /// Keeps to tables and search.
    pub fn without_rules(mut self) -> Oracle<'a> {
        self.untried.clear();
        self
    }

    /// Answers from this evidence for all sizes from now on, once the verifier has accepted it.
    pub fn adopt(&mut self, evidence: Evidence) -> Result<()> {
        self.all_sizes = Some(Rule::check(self.game, evidence, &Budget::new(self.limits))?);
        Ok(())
    }

    /// The rule for all sizes, if an answer has needed it.
    pub fn all_sizes(&self) -> Option<&Rule> {
        self.all_sizes.as_ref()
    }

    /// Makes the looks for a rule that are left, up to the given effort.
    fn look_for_rule(&mut self, most: Effort) -> Result<()> {
        while self.all_sizes.is_none()
            && let Some(effort) = self
                .untried
                .pop_if(|effort| most == Effort::Full || *effort == most)
        {
            let given = if effort == Effort::Glance {
                given_rule(self.game, &self.limits).ok().flatten()
            } else {
                None
            };
            if given.is_none_or(|(_, rule)| self.adopt(rule).is_err()) {
                let mut limits = self.limits;
                if effort == Effort::Full && self.by != Some(Method::Rule) {
                    limits.steps /= RULE_SHARE;
                }
                match discovery::automaton(self.game, &limits, effort) {
                    Ok(rule) => self.all_sizes = Some(rule),
                    Err(error) if effort == Effort::Full => return Err(error),
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }

    /// Tries the methods from the cheapest on. `work` estimates the steps that a table or a search would take.
    fn settle<T>(
        &mut self,
        work: f64,
        explicit: impl Fn(&mut Self) -> Result<T>,
        by_rule: impl Fn(&Facts, &Rules) -> Result<Option<T>>,
    ) -> Result<T> {
        if self.by == Some(Method::Rule) {
            self.look_for_rule(Effort::Full)?;
        } else if work > LARGE {
            self.look_for_rule(Effort::Glance)?;
        }
        loop {
            if let Some(Rule { facts, .. }) = &self.all_sizes
                && let Some(answer) =
                    by_rule(facts, &Rules::new(self.game, &Budget::new(self.limits)))?
            {
                return Ok(answer);
            }
            let error = match explicit(self) {
                Err(error) if error.status() == 3 => error,
                outcome => return outcome,
            };
            let was_trial = std::mem::replace(&mut self.trials, [u64::MAX; 2]) != [u64::MAX; 2];
            let may_go_on = was_trial && self.search.rules.meter().left() > 0;
            let had_rule = self.all_sizes.is_some();
            // If no rule is found, the limit that the search met says more than what discovery tried.
            let _ = self.look_for_rule(if may_go_on && work < VAST {
                Effort::Glance
            } else {
                Effort::Full
            });
            if !may_go_on && had_rule == self.all_sizes.is_some() {
                return Err(error);
            }
        }
    }

    /// Runs the table (0) or the search (1) within what is left of its trial.
    fn attempt<T>(
        &mut self,
        method: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let meter = self.search.rules.meter();
        let (before, ceiling) = (meter.left(), meter.allow(self.trials[method]));
        let outcome = work(self);
        let meter = self.search.rules.meter();
        meter.restore(ceiling);
        if self.trials[method] != u64::MAX {
            self.trials[method] = self.trials[method].saturating_sub(before - meter.left());
        }
        outcome
    }

    fn tabulated(&mut self, size: i64) -> Result<i64> {
        self.attempt(0, |oracle| {
            oracle.table.value(&mut oracle.search.rules, size)
        })
    }

    fn explicit_winner(&mut self, position: &[i64]) -> Result<Winner> {
        let largest = position.last().copied().unwrap_or(0);
        let is_forced = matches!(self.by, Some(Method::NimValues));
        let fits_table = self.game.octal.is_some() || (largest as u64) < self.limits.steps / 16;
        if self.trusts_table && (fits_table || is_forced) {
            match position.iter().rev().try_fold(0, |sum, size| {
                Ok::<_, Box<Error>>(sum ^ self.tabulated(*size)?)
            }) {
                Ok(sum) => {
                    return Ok(if sum == 0 {
                        Winner::Second
                    } else {
                        Winner::First
                    });
                }
                Err(error) if is_forced => return Err(error),
                // The table visits every smaller heap, which play from this position may never reach.
                Err(error) if error.status() == 2 => self.trusts_table = false,
                Err(error) if self.game.octal.is_some() => return Err(error),
                Err(_) => {}
            }
        }
        self.attempt(1, |oracle| oracle.search.winner(position))
    }

    pub fn winner(&mut self, position: &[i64]) -> Result<Winner> {
        let largest = position.iter().max().map_or(0.0, |size| *size as f64);
        let positions: f64 = position.iter().map(|size| *size as f64 + 1.0).product();
        let work = largest
            * if self.game.shape.arity().is_some() {
                positions
            } else {
                largest
            };
        self.settle(
            work,
            |oracle| oracle.explicit_winner(position),
            |facts, rules| facts.winner(rules, position),
        )
    }

    /// Whether the table of nim-values settles a position.
    pub fn is_tabulated(&self, position: &[i64]) -> bool {
        self.trusts_table
            && position
                .last()
                .is_none_or(|largest| self.table.has(*largest))
    }

    /// The nim-value of one heap of a sum game.
    pub fn nim(&mut self, size: i64) -> Result<i64> {
        self.settle(
            (size.max(0) as f64).powi(2),
            |oracle| oracle.tabulated(size),
            |facts, rules| facts.nim(rules, size),
        )
    }

    /// The least heap, from `from` on, whose value differs from that of the heap `period` larger.
    pub fn exception(&mut self, period: i64, from: i64) -> Result<Option<i64>> {
        let from = from.max(-period);
        for size in from..from
            .max(0)
            .saturating_add(LONGEST_SCAN)
            .min(i64::MAX - period)
        {
            self.search.rules.meter().spend(10)?;
            if self.nim(size)? != self.nim(size + period)? {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }

    /// Answers a question in a claim. For `losing` and `winning`, the arguments must already be a position.
    pub fn answer(&mut self, question: Question, arguments: &[i64]) -> Result<i64> {
        Ok(match (question, arguments) {
            (Question::Nim, &[size]) => self.nim(size)?,
            (Question::Periodic, &[period, from]) => {
                if period >= 1 && self.exception(period, from)?.is_none() {
                    return Err(self.search.rules.meter().exhausted());
                }
                0
            }
            (Question::Losing, _) => (self.winner(arguments)? == Winner::Second).into(),
            _ => (self.winner(arguments)? == Winner::First).into(),
        })
    }

    /// The distinct options, in ascending order.
    pub fn options(&mut self, position: &[i64]) -> Result<Vec<Position>> {
        self.search.rules.options(position)
    }

    /// The winner, if the game is over.
    pub fn finished(&mut self, position: &[i64]) -> Result<Option<Winner>> {
        self.search.rules.finished(position)
    }

    /// A winning move that really ends the game, or else a move that keeps a draw.
    pub fn best_move(&mut self, position: &[i64]) -> Result<Option<Position>> {
        let wanted = match self.winner(position)? {
            Winner::Second => return Ok(None),
            // Only a search can have met cycles.
            Winner::First if self.all_sizes.is_none() && !self.is_tabulated(position) => {
                return self.search.winning_move(position);
            }
            Winner::First => Winner::Second,
            Winner::Draw => Winner::Draw,
        };
        for option in self.options(position)? {
            if self.winner(&option)? == wanted {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }
}
