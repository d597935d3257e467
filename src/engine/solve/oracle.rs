//! Answers questions about a game, by going through the rounds of the plan until a method can.

mod direct;

use super::advice::{self, Goal, Setback};
use crate::engine::invariant::Kept;
use crate::engine::plan::{Allowance, Effort, Method, Plan, Round};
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
        let options = self.options(position)?;
        // An invariant knows only some of the options, and not every winning one makes progress.
        let budget = Budget::new(self.limits);
        let rules = Rules::new(self.game, &budget);
        let result = if wanted == Winner::Draw {
            wanted
        } else {
            Winner::First
        };
        for finding in &self.findings {
            if let Some(reply) = Kept::best_move(&finding.evidence, &rules, &options, result)? {
                return Ok(Some(reply));
            }
        }
        for option in options {
            if self.winner(&option)? == wanted {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }
}
