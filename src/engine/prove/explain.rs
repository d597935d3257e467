//! Says why a start or a claim is false.

use super::claims::Examiner;
use crate::engine::closed_form::written::Written;
use crate::engine::solve::oracle::Oracle;
use crate::source::Source;
use crate::source::failure::Failure;
use crate::source::words;

use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Binder, Expr, Game, Kind, Op, Question};
use winproof_verify::{Budget, Error, Evidence, Limits, Result, Winner};

/// An explanation is a courtesy, so it gets little work and few lines.
const STEPS: u64 = 200_000_000;
const MOST_REASONS: usize = 6;

/// Turns an error into a failure. `general` is evidence that the verifier has accepted, and may be empty.
pub fn failure(
    error: &Error,
    source: &Source,
    game: &Game,
    limits: &Limits,
    general: &[Evidence],
) -> Failure {
    if error.status() != 1 {
        return Failure::in_game(error, source);
    }
    let mut limits = *limits;
    limits.steps = limits.steps.min(STEPS);
    let mut oracle = Oracle::new(game, &limits, None).without_rules();
    if !general.is_empty() {
        // If checking it again is too much work, the search explains what it can.
        let _ = oracle.adopt(general.to_vec());
    }
    let mut reasons = Reasons {
        game,
        examiner: Examiner::new(game, &limits, &mut oracle),
        lines: Vec::new(),
    };
    let headline = match error {
        Error::FalseStart {
            position, actual, ..
        } => {
            let sizes = game.layout.read(position, &Budget::new(limits));
            let mover = sizes.as_ref().map_or(1, |sizes| game.layout.mover(sizes));
            let _ = sizes.and_then(|sizes| reasons.about_sizes(&sizes));
            format!("{error} ({})", words::outcome(game, mover, *actual))
        }
        Error::FalseClaim { name, values } => {
            let claim = game
                .claims
                .iter()
                .find(|claim| claim.name == *name)
                .expect("the claim comes from this game");
            let mut body = &claim.condition;
            for _ in values {
                if let Kind::Bind(Binder::Forall, _, _, inner) = &body.kind {
                    body = inner;
                }
            }
            let _ = reasons.about(body, &mut values.iter().map(|(_, value)| *value).collect());
            format!(
                "{error}{} (line {})",
                if values.is_empty() {
                    ""
                } else {
                    ", the smallest counterexample"
                },
                claim.span.line
            )
        }
        Error::FalseInPosition { name, position, .. } => {
            let claim = game
                .claims
                .iter()
                .find(|claim| claim.name == *name)
                .expect("the claim comes from this game");
            if claim.condition.asks() {
                let sizes = game.layout.read(position, &Budget::new(limits));
                let _ = sizes.and_then(|sizes| reasons.about_sizes(&sizes));
            }
            format!("{error} (line {})", claim.span.line)
        }
        _ => {
            let failure = Failure::undecided(format!(
                "the verifier refused the solver's evidence: {error}"
            ));
            return failure.with_help(
                "this is a fault in winproof and says nothing about the game; please report it",
            );
        }
    };
    reasons.lines.insert(0, headline);
    Failure::refuted(reasons.lines.join("\n"))
}

/// Says where a rule that the file states is first wrong, when that is too far out for a search to explain.
pub fn wrong_rule(
    game: &Game,
    limits: &Limits,
    claim: &str,
    rule: &Evidence,
    sizes: &[i64],
) -> Result<Failure> {
    let place = game.spell(sizes);
    let Some(automaton) = Written::of(rule).filter(|rule| rule.measure.is_some()) else {
        return Ok(Failure::refuted(format!(
            "claim {claim} is false: its rule first fails at heap {place}, which has another nim-value"
        )));
    };
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let logic = automaton.logic(&rules);
    let set = logic.tuples(logic.load(&automaton)?);
    let is_position = rules.normalise(&mut sizes.to_vec())?;
    let fault = match set.contains(sizes) {
        true if !is_position => "the rule calls it losing, but it is not a position",
        true => "the rule calls it losing, but the player about to move wins",
        false => "the player about to move loses, but the rule does not call it losing",
    };
    Ok(Failure::refuted(format!(
        "claim {claim} is false: its rule first fails at {place}\n{fault}"
    )))
}

struct Reasons<'a, 'o> {
    game: &'a Game,
    examiner: Examiner<'a, 'o>,
    lines: Vec<String>,
}

impl Reasons<'_, '_> {
    fn say(&mut self, reason: String) {
        if self.lines.len() < MOST_REASONS && !self.lines.contains(&reason) {
            self.lines.push(reason);
        }
    }

    fn value(&self, expr: &Expr, slots: &mut Vec<i64>) -> Result<i64> {
        self.examiner.evaluate(|rules| rules.value(expr, slots))
    }

    /// Gives the facts that decide the value of a condition.
    fn about(&mut self, condition: &Expr, slots: &mut Vec<i64>) -> Result<()> {
        match &condition.kind {
            Kind::Apply(Op::And, both) if self.value(&both[0], slots)? == 0 => {
                self.about(&both[0], slots)
            }
            Kind::Apply(Op::And, both) if self.value(&both[1], slots)? == 0 => {
                self.about(&both[1], slots)
            }
            Kind::Apply(Op::Implies, both) if self.value(&both[0], slots)? == 1 => {
                self.about(&both[1], slots)
            }
            Kind::Apply(_, operands) => operands
                .iter()
                .try_for_each(|operand| self.about(operand, slots)),
            Kind::Ask(question, arguments) => {
                let Some(values) = self
                    .examiner
                    .evaluate(|rules| rules.sizes(arguments, slots))?
                else {
                    self.say("a number of copies is negative, so that is not a position".into());
                    return Ok(());
                };
                if *question == Question::Periodic {
                    self.about_period(values[0], values[1])
                } else {
                    self.about_sizes(&values)
                }
            }
            _ => {
                let truth = self.value(condition, slots)? == 1;
                let mut reason = format!("`{}` is {truth}", self.game.show(condition));
                if let Kind::Chain(sides, _) = &condition.kind {
                    let values = sides
                        .iter()
                        .map(|side| Ok(self.value(side, slots)?.to_string()));
                    reason += &format!(
                        ": the sides are {}",
                        values.collect::<Result<Vec<_>>>()?.join(" and ")
                    );
                }
                self.say(reason);
                Ok(())
            }
        }
    }

    fn about_period(&mut self, period: i64, from: i64) -> Result<()> {
        if period < 1 {
            self.say(format!("{period} is not a period, which must be 1 or more"));
        } else if self.game.is_misere_sum() {
            let repeats = self
                .examiner
                .with_oracle(|oracle| oracle.answer(Question::Periodic, &[period, from]))?;
            let which = if repeats == 1 { "every" } else { "not every" };
            self.say(format!(
                "{which} heap from {from} on plays like the heap that is {period} larger"
            ));
        } else if let Some(size) = self
            .examiner
            .with_oracle(|oracle| oracle.exception(period, from))?
        {
            let [first, second] = [size, size + period]
                .map(|size| self.examiner.with_oracle(|oracle| oracle.nim(size)));
            self.say(format!(
                "the period first fails at n = {size}: nim({size}) is {}, but nim({}) is {}",
                first?,
                size + period,
                second?
            ));
        }
        Ok(())
    }

    fn about_sizes(&mut self, sizes: &[i64]) -> Result<()> {
        let spelt = self.game.spell(sizes);
        let Some(position) = self.examiner.position(sizes)? else {
            self.say(format!(
                "{spelt} is not a position, so it is neither winning nor losing"
            ));
            self.say(
                "to leave such sizes out of a claim, give ranges, or a condition with `implies`"
                    .into(),
            );
            return Ok(());
        };
        let reason = self.examiner.with_oracle(|oracle| -> Result<String> {
            let winner = oracle.winner(&position)?;
            // A huge position has too many moves to look through.
            let (finished, best) = (
                oracle.finished(&position).ok().flatten(),
                oracle.best_move(&position).ok().flatten(),
            );
            let by = best.map_or(String::new(), |option| {
                format!(" by moving to {}", self.game.spell(&option))
            });
            Ok(match (finished, winner) {
                (Some(Winner::First), _) => {
                    "the game is already over, and the player about to move has won".into()
                }
                (Some(Winner::Draw), _) => "the game is already over, and drawn".into(),
                (Some(Winner::Second), _) => {
                    "the game is already over, and the player about to move has lost".into()
                }
                (_, Winner::First) => format!("the player about to move wins{by}"),
                (_, Winner::Second) => {
                    "the player about to move loses: every move leaves the opponent a win".into()
                }
                (_, Winner::Draw) => {
                    format!("the player about to move cannot win, but holds the draw{by}")
                }
            })
        })?;
        self.say(format!("at {spelt}, {reason}"));
        Ok(())
    }
}
