//! Chooses the evidence that a game's starts and claims need, and has the verifier check it.

mod assemble;
mod claims;
mod explain;

use crate::engine::closed_form::{first_failure, given_rule};
use crate::engine::discovery;
use crate::engine::solve::oracle::{Method, Oracle};
use crate::engine::{certificate, solve};
use crate::source::Source;
use crate::source::failure::Failure;
use claims::{Examiner, asks, needs_all_sizes};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::{Binder, Claim, Game, Kind, Question};
use winproof_verify::{Certificate, Error, Evidence, Limits, Result, Verified};

/// The steps spent looking for a small counterexample before a rule is sought, and after none was found.
const FIRST_LOOK: u64 = 6_000_000;
const LAST_LOOK: u64 = 40_000_000;

const LONG_RANGE: &str = "a claim's range is checked one value at a time; if that is what takes long, \
    write `forall n: n <= 1000000000 implies …`, which asks for a rule for all sizes";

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

struct Prover<'a> {
    source: &'a Source,
    game: &'a Game,
    options: Options,
    /// The positions of each `start` line.
    starts: Vec<Vec<Position>>,
}

pub fn prove(
    source: &Source,
    game: &Game,
    options: &Options,
) -> std::result::Result<Proof, Failure> {
    Prover::new(source, game, options)?.prove()
}

/// Proves a game from evidence for all sizes that is already at hand.
pub fn prove_with(
    source: &Source,
    all_sizes: Evidence,
    limits: &Limits,
) -> std::result::Result<Proof, Failure> {
    let game = source.parse(limits)?;
    let prover = Prover::new(
        source,
        &game,
        &Options {
            limits: *limits,
            ..Options::default()
        },
    )?;
    prover
        .assemble_around(&all_sizes)
        .map_err(|error| prover.explain(&error, Some(&all_sizes)))
}

impl<'a> Prover<'a> {
    fn new(
        source: &'a Source,
        game: &'a Game,
        options: &Options,
    ) -> std::result::Result<Prover<'a>, Failure> {
        options
            .by
            .map_or(Ok(()), |method| method.check_applies(game))?;
        let starts = solve::starts(game, &options.limits).map_err(source.blame())?;
        Ok(Prover {
            source,
            game,
            options: *options,
            starts,
        })
    }

    fn explain(&self, error: &Error, all_sizes: Option<&Evidence>) -> Failure {
        explain::failure(
            error,
            self.source,
            self.game,
            &self.options.limits,
            all_sizes,
        )
    }

    fn prove(&self) -> std::result::Result<Proof, Failure> {
        let (game, by) = (self.game, self.options.by);
        let states_nothing = game.starts.is_empty() && game.claims.is_empty();
        let must_cover_all = states_nothing || by == Some(Method::Rule);
        if !must_cover_all && !game.claims.iter().any(needs_all_sizes) {
            return self.explicitly();
        }
        if let Some(proof) = self.by_given_rule()? {
            return Ok(proof);
        }
        if self.try_small_cases(FIRST_LOOK)? && !must_cover_all {
            return self.explicitly();
        }
        match self.by_finding_a_rule() {
            Err(failure) if failure.status() == 3 && states_nothing => Err(failure.with_help(
                "the file has no `start` and no `claim`; add one to prove less than all sizes",
            )),
            Err(failure)
                if failure.status() == 3 && self.try_small_cases(LAST_LOOK)? && !must_cover_all =>
            {
                self.explicitly()
            }
            outcome => outcome,
        }
    }

    /// Proves or refutes the rule that a claim states. `None` if there is none, or it could not be judged.
    fn by_given_rule(&self) -> std::result::Result<Option<Proof>, Failure> {
        let limits = &self.options.limits;
        let Ok(Some((claim, rule))) = given_rule(self.game, limits) else {
            return Ok(None);
        };
        match self.assemble_around(&rule) {
            Ok(proof) => return Ok(Some(proof)),
            Err(error) if matches!(*error, Error::Rejected { .. }) => {}
            Err(error) if error.status() == 3 && self.game.octal.is_some() => return Ok(None),
            Err(error) => return Err(self.explain(&error, Some(&rule))),
        }
        self.try_small_cases(FIRST_LOOK)?;
        match first_failure(self.game, &rule, limits) {
            Ok(Some(sizes)) => Err(explain::wrong_rule(
                self.game,
                limits,
                &claim.name,
                &rule,
                &sizes,
            )?),
            _ => Ok(None),
        }
    }

    fn by_finding_a_rule(&self) -> std::result::Result<Proof, Failure> {
        let (game, limits, mut found) = (self.game, &self.options.limits, None);
        let mut assemble = |rule| self.assemble_around(found.insert(rule));
        let proof = match discovery::may_have_period(game) {
            true => discovery::period(game, limits, assemble),
            false => discovery::automaton(game, limits, discovery::Effort::Full)
                .and_then(|rule| assemble(rule.evidence)),
        };
        proof.map_err(|error| self.explain(&error, found.as_ref()))
    }

    /// Fails if a start or a claim has a counterexample within `steps`. Returns whether every claim was settled.
    fn try_small_cases(&self, steps: u64) -> std::result::Result<bool, Failure> {
        let mut limits = self.options.limits;
        limits.steps = limits
            .steps
            .min(steps / self.game.claims.len().max(1) as u64);
        let oracle = || Oracle::new(self.game, &limits, None).without_rules();
        let is_settled = |outcome: Result<()>| match outcome {
            Err(error) if error.status() == 1 => Err(self.explain(&error, None)),
            outcome => Ok(outcome.is_ok()),
        };
        is_settled(self.check_starts(&mut oracle()))?;
        self.game.claims.iter().try_fold(true, |all, claim| {
            let is_proved =
                is_settled(Examiner::new(self.game, &limits, &mut oracle()).check(claim))?;
            Ok(all && (is_proved && !claim.condition.is_unbounded() || !needs_all_sizes(claim)))
        })
    }

    fn check_starts(&self, oracle: &mut Oracle) -> Result<()> {
        oracle.search.focus(&self.starts.concat());
        for (start, positions) in self.game.starts.iter().zip(&self.starts) {
            for position in positions {
                let actual = oracle.winner(position)?;
                if let Some(stated) = start.winner.filter(|stated| *stated != actual) {
                    return Err(Box::new(Error::FalseStart {
                        position: self.game.shape.spell(position),
                        stated,
                        actual,
                    }));
                }
            }
        }
        Ok(())
    }

    /// Settles just the positions and heaps that the starts and claims name.
    fn explicitly(&self) -> std::result::Result<Proof, Failure> {
        let mut oracle = Oracle::new(self.game, &self.options.limits, self.options.by);
        self.gather(&mut oracle).map_err(|error| {
            let has_range = |claim: &Claim| {
                matches!(
                    claim.condition.kind,
                    Kind::Bind(Binder::Forall, _, Some(_), _)
                )
            };
            let failure = self.explain(&error, oracle.all_sizes().map(|rule| &rule.evidence));
            match *error {
                Error::Limit { .. } if self.game.claims.iter().any(has_range) => {
                    failure.with_help(LONG_RANGE)
                }
                _ => failure,
            }
        })
    }

    fn gather(&self, oracle: &mut Oracle<'a>) -> Result<Proof> {
        self.check_starts(oracle)?;
        let examiner = Examiner::new(self.game, &self.options.limits, oracle);
        for claim in self
            .game
            .claims
            .iter()
            .filter(|claim| !claim.condition.is_unbounded())
        {
            if examiner.with_oracle(|oracle| oracle.all_sizes().is_none()) {
                examiner.check(claim)?;
            }
        }
        let asked = examiner.into_positions();
        if let Some(rule) = oracle.all_sizes() {
            return self.assemble_around(&rule.evidence);
        }
        let asks_values = |claim| {
            asks(claim, |question| {
                matches!(question, Question::Nim | Question::Periodic)
            })
        };
        let needs_table = self.game.claims.iter().any(asks_values)
            || asked.iter().any(|at| oracle.is_tabulated(at));
        self.assemble_from(oracle, asked, needs_table)
    }
}
