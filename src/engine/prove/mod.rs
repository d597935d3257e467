//! Chooses the evidence that a game's starts and claims need, and has the verifier check it.

mod assemble;
mod claims;
mod explain;

use crate::engine::closed_form::{first_failure, given_rule};
use crate::engine::discovery::few_heaps;
use crate::engine::plan::{Effort, Method, Plan};
use crate::engine::solve::advice::{self, Goal, Setback};
use crate::engine::solve::oracle::Oracle;
use crate::engine::task::Offer;
use crate::engine::{certificate, solve};
use crate::source::Source;
use crate::source::failure::Failure;
use claims::{Examiner, asks, is_endless, needs_all_sizes};
use winproof_verify::automata::{Formulas, Logic};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Binder, Claim, Game, Kind, Question};
use winproof_verify::{Budget, Certificate, Error, ErrorKind, Evidence, Limits, Result, Verified};

/// The steps spent looking for a small counterexample before a rule is sought, and after none was found.
const FIRST_LOOK: u64 = 6_000_000;
const LAST_LOOK: u64 = 40_000_000;

const LONG_RANGE: &str = "a claim's range is checked one value at a time, but this game has a rule for all sizes: \
    write `forall n: n <= 1000000000 implies …`, with your own bound, and the rule decides it";

/// How to prove or solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    pub limits: Limits,
    /// With `None`, the solver chooses.
    pub by: Option<Method>,
    /// Work longer for a smaller strategy.
    pub smallest: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            limits: Limits::DEFAULT,
            by: None,
            smallest: false,
        }
    }
}

/// A certificate that the verifier has accepted.
#[non_exhaustive]
pub struct Proof {
    pub certificate: Certificate,
    /// What the verifier established.
    pub verified: Verified,
    /// How many of the verified starts each `start` line names.
    pub(crate) starts_by_line: Vec<usize>,
}

impl Proof {
    /// The text of the certificate file.
    pub fn to_json(&self) -> String {
        certificate::to_json(&self.certificate)
    }
}

/// A result whose failure is ready to show.
type Told<T> = std::result::Result<T, Failure>;

/// How one general method fared.
struct Outcome {
    proof: Result<Proof>,
    /// The last evidence that it offered, if any.
    offered: Vec<Evidence>,
    /// Whether the verifier could not finish with that evidence.
    is_unchecked: bool,
}

struct Prover<'a> {
    source: &'a Source,
    game: &'a Game,
    options: Options,
    /// The positions of each `start` line.
    starts: Vec<Vec<Position>>,
}

pub fn prove(source: &Source, game: &Game, options: &Options) -> Told<Proof> {
    Prover::new(source, game, options)?.prove()
}

/// Proves a game from evidence for all sizes that is already at hand.
pub fn prove_with(source: &Source, all_sizes: Evidence, limits: &Limits) -> Told<Proof> {
    let game = source.parse(limits)?;
    let options = Options {
        limits: *limits,
        ..Options::default()
    };
    let prover = Prover::new(source, &game, &options)?;
    let general = [all_sizes];
    prover
        .assemble_around(&general)
        .map_err(|error| prover.explain(&error, &general))
}

impl<'a> Prover<'a> {
    fn new(source: &'a Source, game: &'a Game, options: &Options) -> Told<Prover<'a>> {
        if let Some(method) = options.by {
            method.check_applies(game)?;
        }
        let starts = solve::starts(game, &options.limits).map_err(source.blame())?;
        Ok(Prover {
            source,
            game,
            options: *options,
            starts,
        })
    }

    fn explain(&self, error: &Error, general: &[Evidence]) -> Failure {
        explain::failure(error, self.source, self.game, &self.options.limits, general)
    }

    fn prove(&self) -> Told<Proof> {
        let game = self.game;
        let states_nothing =
            game.starts.is_empty() && game.claims.is_empty() && game.asks.is_empty();
        let must_cover_all = states_nothing || self.options.by == Some(Method::Rule);
        if !must_cover_all
            && !game
                .claims
                .iter()
                .chain(&game.asks)
                .any(|claim| needs_all_sizes(game, claim))
        {
            return self.directly();
        }
        let mut plan = Plan::for_claims(game, &self.options.limits);
        if let Some(proof) = self.by_stated_evidence(&mut plan)? {
            return Ok(proof);
        }
        if self.try_small_cases(FIRST_LOOK)? && !must_cover_all {
            return self.directly();
        }
        if let Some(proof) = self.by_sought_evidence(&mut plan)? {
            return Ok(proof);
        }
        if self.try_small_cases(LAST_LOOK)? && !must_cover_all {
            return self.directly();
        }
        let setback = Setback {
            game,
            limits: self.options.limits,
            goal: Goal::AllSizes,
            attempts: plan.attempts().collect(),
            tabulated: 0,
            extent: None,
            has_grown: false,
        };
        Err(advice::failure(&setback, self.source))
    }

    /// Lets `run` give a method its turn, and builds a proof around each offer. `None` if no method was left.
    fn hear(
        &self,
        run: impl FnOnce(&[Position], &mut Offer) -> Option<Result<()>>,
    ) -> Option<Outcome> {
        let mut offered = Vec::new();
        let mut proof = None;
        let mut is_unchecked = false;
        let ended = run(&self.starts.concat(), &mut |evidence| {
            offered = evidence;
            let built = self.build_on(&offered);
            is_unchecked = built
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::Undecided);
            proof = Some(built?);
            Ok(())
        })?;
        let proof = ended.map(|()| proof.expect("a method succeeds only by an accepted offer"));
        Some(Outcome {
            proof,
            offered,
            is_unchecked,
        })
    }

    /// Proves the claims about all sizes from `general`, and whatever else it leaves open in another way.
    fn build_on(&self, general: &[Evidence]) -> Result<Proof> {
        match self.assemble_around(general) {
            Err(error) if is_gap(&error) && self.options.by != Some(Method::Rule) => {}
            outcome => return outcome,
        }
        let limits = &self.options.limits;
        let mut oracle = Oracle::new(self.game, limits, self.options.by);
        let facts = oracle.adopt(general.to_vec())?;
        let budget = Budget::new(*limits);
        for claim in &self.game.claims {
            if needs_all_sizes(self.game, claim) {
                winproof_verify::claims::check(&Rules::new(self.game, &budget), facts, claim)?;
            }
        }
        self.gather(&mut oracle)
    }

    /// Proves or refutes what a claim states. `None` if no claim gives evidence that could be judged.
    fn by_stated_evidence(&self, plan: &mut Plan) -> Told<Option<Proof>> {
        while let Some(outcome) = self.hear(|starts, offer| plan.run_next_stated(starts, offer)) {
            match outcome.proof {
                Ok(proof) => return Ok(Some(proof)),
                Err(error) if outcome.offered.is_empty() || is_gap(&error) => {}
                Err(error) if matches!(*error, Error::Rejected { .. }) => {
                    self.try_small_cases(FIRST_LOOK)?;
                    self.refute_given_rule(&outcome.offered)?;
                }
                Err(error) if error.kind() == ErrorKind::Undecided && self.game.octal.is_some() => {
                }
                Err(error) => return Err(self.explain(&error, &outcome.offered)),
            }
        }
        Ok(None)
    }

    /// Fails with the place where the rule that a claim states is first wrong, if that is what was `rejected`.
    fn refute_given_rule(&self, rejected: &[Evidence]) -> Told<()> {
        let limits = &self.options.limits;
        if let Ok(Some((claim, evidence))) = given_rule(self.game, limits)
            && rejected.contains(&evidence)
            && let Ok(Some(sizes)) = first_failure(self.game, &evidence, limits)
        {
            let failure = explain::wrong_rule(self.game, limits, &claim.name, &evidence, &sizes)?;
            return Err(failure);
        }
        Ok(())
    }

    /// Every method has a brief turn first, so that one which cannot succeed does not hold up one which can.
    fn by_sought_evidence(&self, plan: &mut Plan) -> Told<Option<Proof>> {
        for effort in [Effort::Brief, Effort::Utmost] {
            while let Some(outcome) =
                self.hear(|starts, offer| plan.run_next(effort, starts, offer))
            {
                match outcome.proof {
                    Ok(proof) => return Ok(Some(proof)),
                    Err(error) if is_gap(&error) => {}
                    Err(error) if error.kind() == ErrorKind::Undecided && !outcome.is_unchecked => {
                    }
                    Err(error) => return Err(self.explain(&error, &outcome.offered)),
                }
            }
        }
        Ok(None)
    }

    /// Fails if a start or a claim has a counterexample within `steps`. Returns whether every claim was settled.
    fn try_small_cases(&self, steps: u64) -> Told<bool> {
        let mut limits = self.options.limits;
        limits.steps = limits
            .steps
            .min(steps / self.game.claims.len().max(1) as u64);
        let oracle = || Oracle::new(self.game, &limits, None).without_rules();
        let is_settled = |outcome: Result<()>| match outcome {
            Err(error) if error.kind() == ErrorKind::Rejected => Err(self.explain(&error, &[])),
            outcome => Ok(outcome.is_ok()),
        };
        is_settled(self.check_starts(&mut oracle()))?;
        let mut needs_rule = false;
        for claim in &self.game.claims {
            let holds = is_settled(Examiner::new(self.game, &limits, &mut oracle()).check(claim))?;
            let is_proved = holds && !is_endless(self.game, claim);
            needs_rule |= needs_all_sizes(self.game, claim) && !is_proved;
        }
        for ask in self
            .game
            .asks
            .iter()
            .filter(|ask| needs_all_sizes(self.game, ask))
        {
            needs_rule |= Examiner::new(self.game, &limits, &mut oracle())
                .work_out(ask)
                .is_err();
        }
        Ok(!needs_rule)
    }

    fn check_starts(&self, oracle: &mut Oracle) -> Result<()> {
        oracle.focus(&self.starts.concat());
        for (start, positions) in self.game.starts.iter().zip(&self.starts) {
            for position in positions {
                let actual = oracle.winner(position)?;
                if let Some(stated) = start.winner.filter(|stated| *stated != actual) {
                    return Err(Box::new(Error::FalseStart {
                        position: self.game.spell(position),
                        stated,
                        actual,
                    }));
                }
            }
        }
        Ok(())
    }

    /// Settles just the positions and heaps that the starts and claims name.
    fn directly(&self) -> Told<Proof> {
        let mut oracle = Oracle::new(self.game, &self.options.limits, self.options.by);
        let error = match self.gather(&mut oracle) {
            Ok(proof) => return Ok(proof),
            Err(error) => error,
        };
        if let Some(failure) = oracle.advice(&error, self.source) {
            return Err(failure);
        }
        let failure = self.explain(&error, &oracle.general_evidence());
        if matches!(*error, Error::Limit { .. }) && self.could_drop_a_range(&mut oracle) {
            return Err(failure.with_help(LONG_RANGE));
        }
        Err(failure)
    }

    /// Whether a claim has a range, and a rule for all sizes could decide it without.
    fn could_drop_a_range(&self, oracle: &mut Oracle) -> bool {
        let has_range = |claim: &&Claim| {
            matches!(
                claim.condition.kind,
                Kind::Bind(Binder::Forall, _, Some(_), _)
            )
        };
        let ranged: Vec<&Claim> = self.game.claims.iter().filter(has_range).collect();
        if ranged.is_empty() {
            return false;
        }
        let heaps = few_heaps::most_heaps_asked(self.game, ranged.iter().copied());
        let Ok(found) = oracle.seek_rule_for(heaps, Effort::Brief) else {
            return false;
        };
        let budget = Budget::new(self.options.limits);
        let rules = Rules::new(self.game, &budget);
        let known = found.facts.all_sizes(&rules).ok().flatten();
        known
            .or_else(|| found.facts.few_heaps())
            .is_some_and(|known| {
                let logic = Logic::knowing(&rules, &known);
                (ranged.iter()).all(|claim| logic.condition(&claim.condition, &[]).is_ok())
            })
    }

    fn gather(&self, oracle: &mut Oracle<'a>) -> Result<Proof> {
        self.check_starts(oracle)?;
        let examiner = Examiner::new(self.game, &self.options.limits, oracle);
        for claim in self
            .game
            .claims
            .iter()
            .filter(|claim| !is_endless(self.game, claim))
        {
            if examiner.with_oracle(|oracle| oracle.all_sizes().is_none()) {
                examiner.check(claim)?;
            }
        }
        for ask in &self.game.asks {
            examiner.work_out(ask)?;
        }
        let asked = examiner.into_positions();
        if let Some(found) = oracle.all_sizes() {
            return self.assemble_around(&found.evidence);
        }
        let asks_values = |claim| {
            asks(claim, |question| {
                self.game.is_sum() && matches!(question, Question::Nim | Question::Periodic)
            })
        };
        let needs_table = self
            .game
            .claims
            .iter()
            .chain(&self.game.asks)
            .any(asks_values)
            || asked.iter().any(|at| oracle.is_tabulated(at));
        self.assemble_from(oracle, asked, needs_table)
    }
}

/// Whether sound evidence has settled too little.
fn is_gap(error: &Error) -> bool {
    matches!(
        error,
        Error::Rejected {
            check: "coverage",
            ..
        }
    )
}
