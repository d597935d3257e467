//! Answers questions about a game, by going through the rounds of the plan until a method can.

use super::advice::{self, Goal, Setback};
use crate::engine::plan::{Allowance, Effort, Family, Method, Plan, Round};
use crate::engine::sums::{NimList, NimTable};
use crate::engine::task::Searcher;
use crate::source::Source;
use crate::source::failure::Failure;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Game, Question};
use winproof_verify::{
    Budget, Error, ErrorKind, Evidence, Facts, Limits, Result, Winner, undecided,
};

/// How far a table with no known period is searched for an exception to `periodic`.
const LONGEST_SCAN: i64 = 1 << 22;
/// A table takes at least so many steps for each heap.
const LEAST_STEPS_PER_HEAP: u64 = 16;

/// Evidence that a general method offered, with what the verifier has established from it.
pub struct Finding {
    pub evidence: Vec<Evidence>,
    pub facts: Facts,
}

impl Finding {
    fn check(game: &Game, limits: &Limits, evidence: Vec<Evidence>) -> Result<Finding> {
        let facts = Facts::check(&Rules::new(game, &Budget::new(*limits)), &evidence)?;
        Ok(Finding { evidence, facts })
    }

    /// Whether it settles every position of so many heaps.
    fn covers(&self, heaps: usize) -> bool {
        match self.evidence[..] {
            [Evidence::FewHeaps { heaps: most, .. }] => heaps <= most,
            _ => self.facts.settles_every_position(),
        }
    }
}

pub struct Oracle<'a> {
    game: &'a Game,
    limits: Limits,
    by: Option<Method>,
    pub plan: Plan<'a>,
    pub search: Box<dyn Searcher + 'a>,
    table: NimTable,
    list: NimList,
    /// Whether the table has once fallen short, so that the list comes first for heaps far beyond it.
    is_table_slow: bool,
    /// Whether positions can be judged by the table: a sum game whose values have met no error.
    trusts_table: bool,
    /// What the table and the search may still spend. It is not renewed for each question.
    allowance: Allowance,
    direct_effort: Effort,
    /// The starts, and the position that is being asked about.
    wanted: Vec<Position>,
    findings: Vec<Finding>,
    /// The latest question, if no method settled it.
    unsettled: Option<Goal>,
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a Game, limits: &Limits, by: Option<Method>) -> Oracle<'a> {
        let plan = Plan::new(game, limits, by);
        Oracle {
            game,
            limits: *limits,
            by,
            search: plan.open_search(),
            table: NimTable::new(game),
            list: NimList::default(),
            is_table_slow: false,
            trusts_table: plan.judges_by_table(),
            allowance: plan.allowance(Effort::Brief),
            direct_effort: Effort::Brief,
            wanted: Vec::new(),
            findings: Vec::new(),
            unsettled: None,
            plan,
        }
    }

    /// Keeps to the table and the search.
    pub fn without_rules(mut self) -> Oracle<'a> {
        self.plan.drop_general_methods();
        self
    }

    /// Names the positions that will be asked about.
    pub fn focus(&mut self, starts: &[Position]) {
        self.search.focus(starts);
        self.wanted = starts.to_vec();
    }

    /// Answers from this evidence from now on, once the verifier has accepted it.
    pub fn adopt(&mut self, evidence: Vec<Evidence>) -> Result<&Facts> {
        let finding = Finding::check(self.game, &self.limits, evidence)?;
        self.findings.push(finding);
        Ok(&self.findings[self.findings.len() - 1].facts)
    }

    /// All the evidence that general methods have found.
    pub fn general_evidence(&self) -> Vec<Evidence> {
        let pieces = self.findings.iter().flat_map(|finding| &finding.evidence);
        pieces.cloned().collect()
    }

    /// The rule for all sizes, if an answer has needed it.
    pub fn all_sizes(&self) -> Option<&Finding> {
        self.findings
            .iter()
            .find(|finding| finding.facts.settles_every_position())
    }

    /// A rule that settles every position of so many heaps, if an answer has needed one.
    pub fn rule_for(&self, heaps: usize) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.covers(heaps))
    }

    /// The same, looked for with the given effort if need be.
    pub fn seek_rule_for(&mut self, heaps: usize, effort: Effort) -> Result<&Finding> {
        let mut largest = vec![i64::MAX; heaps];
        largest.resize(heaps + self.game.layout.extras(), 1);
        self.wanted.push(largest);
        for effort in [Effort::Brief, effort] {
            while self.rule_for(heaps).is_none() && self.run_next_general(effort) {}
        }
        self.wanted.pop();
        self.unsettled = self.rule_for(heaps).is_none().then_some(Goal::Huge(heaps));
        self.rule_for(heaps).ok_or_else(|| self.plan.refusal())
    }

    /// What was tried and what would help, if the error is that no method settled the latest question.
    pub fn advice(&self, error: &Error, source: &Source) -> Option<Failure> {
        let goal = self.unsettled.clone();
        let setback = Setback {
            goal: goal.filter(|_| error.kind() == ErrorKind::Undecided)?,
            game: self.game,
            limits: self.limits,
            attempts: self.plan.attempts().collect(),
            tabulated: self.table.largest().unsigned_abs(),
            extent: self.search.extent(),
            has_grown: self.search.has_grown(),
        };
        Some(advice::failure(&setback, source))
    }

    /// Turns an error from this oracle into a failure.
    pub fn blame(&self, error: &Error, source: &Source) -> Failure {
        self.advice(error, source)
            .unwrap_or_else(|| Failure::in_game(error, source))
    }

    /// Gives the next general method its turn. False if none is left.
    fn run_next_general(&mut self, effort: Effort) -> bool {
        let mut offer = |evidence| {
            let finding = Finding::check(self.game, &self.limits, evidence)?;
            self.findings.push(finding);
            Ok(())
        };
        self.plan
            .run_next(effort, &self.wanted, &mut offer)
            .is_some()
    }

    /// The answer from the first finding that has one.
    fn recall<T>(&self, ask: impl Fn(&Facts, &Rules) -> Result<Option<T>>) -> Result<Option<T>> {
        let budget = Budget::new(self.limits);
        for finding in &self.findings {
            if let Some(answer) = ask(&finding.facts, &Rules::new(self.game, &budget))? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Goes through the rounds. `work` estimates the steps that a table or a search would take.
    fn settle<T>(
        &mut self,
        work: f64,
        directly: impl Fn(&mut Self) -> Result<T>,
        from_facts: impl Fn(&Facts, &Rules) -> Result<Option<T>>,
    ) -> Result<T> {
        if let Some(answer) = self.recall(&from_facts)? {
            return Ok(answer);
        }
        let mut direct_refusal = None;
        for round in self.plan.rounds(work) {
            match *round {
                Round::GeneralIfGrowing(_) if !self.search.has_grown() => {}
                Round::General(effort) | Round::GeneralIfGrowing(effort) => {
                    while self.run_next_general(effort) {
                        if let Some(answer) = self.recall(&from_facts)? {
                            return Ok(answer);
                        }
                    }
                }
                Round::Direct(effort) => {
                    let has_more = self.raise_direct_effort(effort);
                    if direct_refusal.is_some() && !has_more {
                        continue;
                    }
                    match directly(self) {
                        Err(error) if error.kind() == ErrorKind::Undecided => {
                            direct_refusal = Some(error)
                        }
                        outcome => return outcome,
                    }
                }
            }
        }
        Err(direct_refusal.unwrap_or_else(|| self.plan.refusal()))
    }

    /// Whether that gives the table and the search more steps than they had.
    fn raise_direct_effort(&mut self, effort: Effort) -> bool {
        if effort == Effort::Brief || effort == self.direct_effort {
            return false;
        }
        self.direct_effort = effort;
        self.allowance = self.plan.allowance(effort);
        self.search.rules().meter().left() > 0
    }

    /// Runs some work for at most `steps`. Gives its outcome, and the steps that are left.
    pub fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let meter = self.search.rules().meter();
        let before = meter.left();
        let ceiling = meter.allow(steps);
        let outcome = work(self);
        let meter = self.search.rules().meter();
        meter.restore(ceiling);
        (outcome, steps.saturating_sub(before - meter.left()))
    }

    fn tabulated(&mut self, size: i64) -> Result<i64> {
        let is_in_reach = size.unsigned_abs() < self.limits.steps / LEAST_STEPS_PER_HEAP;
        let steps = if is_in_reach || self.game.octal.is_some() {
            self.allowance.table
        } else {
            0
        };
        let (value, left) = self.within(steps, |oracle| {
            oracle.table.value(oracle.search.rules(), size)
        });
        self.allowance.table -= steps - left;
        value.inspect_err(|error| self.plan.note(Family::Table, error))
    }

    fn listed(&mut self, size: i64) -> Result<i64> {
        let (value, left) = self.within(self.allowance.list, |oracle| {
            oracle.list.value(oracle.search.rules(), size)
        });
        self.allowance.list = left;
        value.inspect_err(|error| self.plan.note(Family::List, error))
    }

    /// From the table, or from the list once the table has proved too slow.
    fn heap_value(&mut self, size: i64) -> Result<i64> {
        let may_list =
            self.allowance.list > 0 && !self.list.is_dense() && size > 2 * self.table.largest();
        if let Some(value) = self.list.get(size) {
            return Ok(value);
        }
        if may_list
            && self.is_table_slow
            && let Ok(value) = self.listed(size)
        {
            return Ok(value);
        }
        match self.tabulated(size) {
            Err(error) if !self.is_table_slow && error.kind() == ErrorKind::Undecided => {
                self.is_table_slow = true;
                self.heap_value(size)
            }
            value => value,
        }
    }

    /// Evidence for every nim-value that has been asked for.
    pub fn value_evidence(&self) -> Vec<Evidence> {
        let table = (self.list.is_empty() || self.table.has(1)).then(|| self.table.evidence());
        let list = (!self.list.is_empty()).then(|| self.list.evidence());
        table.into_iter().chain(list).collect()
    }

    fn searched(&mut self, position: &[i64]) -> Result<Winner> {
        let (winner, left) = self.within(self.allowance.search, |oracle| {
            oracle.search.winner(position)
        });
        self.allowance.search = left;
        winner.inspect_err(|error| self.plan.note(Family::Search, error))
    }

    fn winner_by_table(&mut self, position: &[i64]) -> Result<Winner> {
        let mut nim_sum = 0;
        let mut is_listed = false;
        // One piece of evidence must have all the heaps, so the largest decides which.
        for &size in position.iter().rev() {
            nim_sum ^= match is_listed {
                true => self.listed(size)?,
                false => self.heap_value(size)?,
            };
            is_listed |= !self.table.has(size);
        }
        Ok(match nim_sum {
            0 => Winner::Second,
            _ => Winner::First,
        })
    }

    fn direct_winner(&mut self, position: &[i64]) -> Result<Winner> {
        let is_forced = self.by == Some(Method::NimValues);
        let is_octal = self.game.octal.is_some();
        if self.trusts_table {
            match self.winner_by_table(position) {
                Ok(winner) => return Ok(winner),
                Err(error) if is_forced => return Err(error),
                // The table visits every smaller heap, which play from this position may never reach.
                Err(error) if error.kind() == ErrorKind::Malformed => self.trusts_table = false,
                Err(error) if is_octal => return Err(error),
                Err(_) => {}
            }
        }
        self.searched(position)
    }

    pub fn winner(&mut self, position: &[i64]) -> Result<Winner> {
        let largest = position.iter().max().map_or(0.0, |size| *size as f64);
        let positions = match self.game.layout.width() {
            Some(_) => position.iter().map(|size| *size as f64 + 1.0).product(),
            None => largest,
        };
        self.wanted.push(position.to_vec());
        let winner = self.settle(
            largest * positions,
            |oracle| oracle.direct_winner(position),
            |facts, rules| facts.winner(rules, position),
        );
        self.wanted.pop();
        self.unsettled = winner.is_err().then(|| Goal::Winner(position.to_vec()));
        winner
    }

    /// Whether the table or the list of nim-values settles a position.
    pub fn is_tabulated(&self, position: &[i64]) -> bool {
        let is_in_table = position.iter().all(|size| self.table.has(*size));
        let is_in_list = position.iter().all(|size| self.list.get(*size).is_some());
        self.trusts_table && (is_in_table || is_in_list)
    }

    /// Whether what the general methods have found settles a position.
    pub fn is_found(&self, position: &[i64]) -> bool {
        let winner = self.recall(|facts, rules| facts.winner(rules, position));
        matches!(winner, Ok(Some(_)))
    }

    /// Whether it falls to the search to settle a position.
    pub fn is_searched(&self, position: &[i64]) -> bool {
        !self.is_found(position) && !self.is_tabulated(position)
    }

    /// The nim-value of one heap of a sum game.
    pub fn nim(&mut self, size: i64) -> Result<i64> {
        let value = self.settle(
            (size.max(0) as f64).powi(2),
            |oracle| oracle.heap_value(size),
            |facts, rules| facts.nim(rules, size),
        );
        self.unsettled = value.is_err().then_some(Goal::NimValue(size));
        value
    }

    /// The least heap, from `from` on, whose value differs from that of the heap `period` larger.
    pub fn exception(&mut self, period: i64, from: i64) -> Result<Option<i64>> {
        let from = from.max(-period);
        let end = from.max(0).saturating_add(LONGEST_SCAN);
        for size in from..end.min(i64::MAX - period) {
            self.search.rules().meter().spend(10)?;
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
            (Question::Periodic, _) if self.game.is_misere_sum() => {
                let refusal = |_: &mut Self| {
                    undecided(None, "only a misère quotient can show whether heaps repeat")
                };
                self.settle(f64::INFINITY, refusal, |facts, rules| {
                    Ok(facts.answer(rules, question, arguments).ok())
                })?
            }
            (Question::Periodic, &[period, from]) => {
                if period >= 1 && self.exception(period, from)?.is_none() {
                    return Err(self.search.rules().meter().exhausted());
                }
                0
            }
            _ => (Some(self.winner(arguments)?) == question.winner()).into(),
        })
    }

    /// The distinct options, in ascending order.
    pub fn options(&mut self, position: &[i64]) -> Result<Vec<Position>> {
        self.search.rules().options(position)
    }

    /// The winner, if the game is over.
    pub fn finished(&mut self, position: &[i64]) -> Result<Option<Winner>> {
        self.search.rules().finished(position)
    }

    /// A winning move that really ends the game, or else a move that keeps a draw.
    pub fn best_move(&mut self, position: &[i64]) -> Result<Option<Position>> {
        let wanted = match self.winner(position)? {
            Winner::Second => return Ok(None),
            // Only a search can have met cycles.
            Winner::First if self.is_searched(position) => {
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
