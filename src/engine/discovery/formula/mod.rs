//! Says a proved rule as a short formula and as a sentence. Nothing is returned until the verifier has proved it equal
//! to the evidence.

mod atoms;
mod combine;
mod digits;
mod quantities;
mod sequence;

use super::heaps::Values;
use crate::engine::closed_form::{ClosedForm, within_limits};
use crate::source::edit::append;
use crate::source::words::{listed, player};
use atoms::Atoms;
use combine::Phrase;
use winproof_verify::automata::AllSizes;
use winproof_verify::meaning::Rules;
use winproof_verify::parse;
use winproof_verify::syntax::{Collection, Game, Op, Question};
use winproof_verify::{Budget, Error, Evidence, Facts, Limits, Result, claims, escape};

/// How many formulas are put to the verifier before the automaton is left to speak for itself.
const MOST_ATTEMPTS: usize = 24;
/// A larger automaton over several sizes is taken to have no short formula.
const MOST_STATES: usize = 80;

pub struct Formula {
    /// A condition in the game language, fit to be a claim.
    pub claim: String,
    pub sentence: String,
}

/// A formula for the rule of the game in `text`, if there is a short one.
pub fn find(
    text: &str,
    game: &Game,
    ClosedForm { evidence, facts }: &ClosedForm,
    limits: &Limits,
) -> Result<Option<Formula>> {
    let budget = Budget::new(*limits);
    let search = Search {
        text,
        rules: Rules::new(game, &budget),
        facts,
    };
    if let Evidence::LosingSetIn { numeration, .. } = evidence
        && numeration == game.numeration.word()
        && let Some(AllSizes::LosingSet(losing)) = facts.all_sizes(&search.rules)?
        && let Some(formula) = within_limits(digits::find(&search, &losing))?.flatten()
    {
        return Ok(Some(formula));
    }
    let found = if game.is_sum() {
        search.for_values(evidence)
    } else {
        search.for_positions(evidence)
    };
    within_limits(found).map(Option::flatten)
}

/// A guess, in the game language, at a condition that holds at just the samples marked as losing.
pub fn fit(game: &Game, names: &[String], samples: &[(Vec<i64>, bool)]) -> Option<String> {
    combine::shortest(&Atoms::new(game, names, samples)).map(|phrase| phrase.text)
}

/// `wanted`, made different from every name in `taken`.
pub fn fresh_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let mut name = wanted.to_string();
    while taken.clone().any(|other| *other == name) {
        name.push('_');
    }
    name
}

/// The condition that `subject` is one of `values`.
fn one_of(subject: &str, values: &[i64]) -> String {
    match values {
        [value] => format!("{subject} == {value}"),
        _ => format!(
            "{subject} in {{{}}}",
            values
                .iter()
                .map(i64::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

enum Verdict {
    Proved,
    FalseAt(Vec<i64>),
    Unknown,
}

struct Search<'a> {
    text: &'a str,
    rules: Rules<'a>,
    facts: &'a Facts,
}

impl Search<'_> {
    fn variable(&self, wanted: &str) -> String {
        fresh_name(
            wanted,
            self.rules
                .game
                .definitions
                .iter()
                .map(|definition| &definition.name),
        )
    }

    fn judge(&self, claim: &str) -> Verdict {
        let name = fresh_name(
            "rule",
            self.rules.game.claims.iter().map(|claim| &claim.name),
        );
        // The final check has all the other claims to pay for too.
        let mut limits = self.rules.budget.limits;
        limits.steps = (limits.steps / 4).saturating_sub(self.rules.budget.spent());
        let budget = Budget::new(limits);
        let checked = parse(
            &append(self.text, &format!("claim {name}: {claim}")),
            &limits,
        )
        .and_then(|game| {
            let rules = Rules::new(&game, &budget);
            game.claims
                .last()
                .map_or(Ok(()), |claim| claims::check(&rules, self.facts, claim))
        });
        let charged = self
            .rules
            .budget
            .spend(usize::try_from(budget.spent()).unwrap_or(usize::MAX));
        match checked.and(charged).map_err(|error| *error) {
            Ok(()) => Verdict::Proved,
            Err(Error::FalseClaim { values, .. }) => {
                Verdict::FalseAt(values.into_iter().map(|(_, n)| n).collect())
            }
            Err(_) => Verdict::Unknown,
        }
    }

    /// The values themselves where they are few, and otherwise their period.
    fn for_values(&self, evidence: &Evidence) -> Result<Option<Formula>> {
        let values = (0..sequence::LENGTH)
            .map(|heap| self.facts.answer(&self.rules, Question::Nim, &[heap]));
        let values = Values(values.collect::<Result<_>>()?);
        let period = match evidence {
            Evidence::NimTable { values, period, .. } => {
                period.map(|length| sequence::earliest(values, length))
            }
            _ => values.period(),
        };
        let Some(period) = period else {
            return Ok(None);
        };
        let n = self.variable("n");
        let mut formulas = sequence::listing(&n, &values.0, period)
            .into_iter()
            .chain([sequence::repeating(&n, period)]);
        Ok(formulas.find(|formula| matches!(self.judge(&formula.claim), Verdict::Proved)))
    }

    /// Fits a formula to some positions, and adds each position at which the verifier refutes it.
    fn for_positions(&self, evidence: &Evidence) -> Result<Option<Formula>> {
        let names = self.names();
        let is_named = Some(names.len()) == self.rules.game.layout.width();
        if !is_named || names.len() > 1 && evidence.summary().states > Some(MOST_STATES) {
            return Ok(None);
        }
        let samples = self.samples(names.len())?;
        let mut atoms = Atoms::new(self.rules.game, &names, &samples);
        let (list, domain) = (names.join(", "), self.domain(&names));
        let position = self.position(&names);
        let claim = |condition: &str| format!("forall {list}: losing({position}) iff {condition}");
        for _ in 0..MOST_ATTEMPTS {
            let Some(phrase) = combine::shortest(&atoms) else {
                break;
            };
            let Phrase { text, words, .. } = &phrase;
            let guarded = domain.as_ref().map_or(claim(text), |domain| {
                claim(&format!("{domain} and {}", phrase.operand()))
            });
            match self.judge(&guarded) {
                Verdict::Proved => {
                    let needs_no_guard =
                        domain.is_some() && matches!(self.judge(&claim(text)), Verdict::Proved);
                    let (subject, key) = (self.subject(&names), self.key(&names));
                    let sentence = match &**text {
                        "true" | "false" => format!("The player to move {words} loses."),
                        _ => format!("{subject} player to move loses exactly when {words}.{key}"),
                    };
                    return Ok(Some(Formula {
                        claim: if needs_no_guard { claim(text) } else { guarded },
                        sentence,
                    }));
                }
                Verdict::FalseAt(sizes) if sizes.iter().all(|size| *size < 1 << 56) => {
                    atoms.observe(
                        &sizes,
                        self.facts.answer(&self.rules, Question::Losing, &sizes)? == 1,
                    );
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// A variable for each number of a position.
    fn names(&self) -> Vec<String> {
        let game = self.rules.game;
        let layout = &game.layout;
        let defined = game.definitions.iter().map(|definition| &definition.name);
        let taken = defined.chain(&layout.state).chain(&layout.values);
        let fresh = |wanted: &str| fresh_name(wanted, taken.clone());
        let mut names = match layout.collection {
            Collection::FixedHeaps { count: 1, .. } => vec![fresh("n")],
            other => ('a'..='z')
                .take(other.length().unwrap_or(0))
                .map(|name| fresh(&name.to_string()))
                .collect(),
        };
        names.extend(layout.state.iter().cloned());
        names.extend(layout.mover.iter().map(|_| fresh("turn")));
        names
    }

    /// The variables as the parts of a position.
    fn position(&self, names: &[String]) -> String {
        let layout = &self.rules.game.layout;
        let mover = &names[names.len() - usize::from(layout.mover.is_some())..];
        let parts = [layout.collection(names), layout.state(names), mover];
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        Vec::from_iter(parts.map(|part| part.join(", "))).join("; ")
    }

    /// The start of a sentence, which says what the variables of the collection stand for.
    fn subject(&self, names: &[String]) -> String {
        let layout = &self.rules.game.layout;
        let list = listed(layout.collection(names), "and");
        match layout.collection {
            Collection::None => "The".into(),
            Collection::FixedHeaps { count: 1, .. } => format!("With a heap of {list}, the"),
            Collection::Heaps | Collection::FixedHeaps { .. } => {
                format!("With heaps of {list}, the")
            }
            Collection::Row | Collection::FixedRow { .. } => format!("With {list} in the row, the"),
            Collection::Board { .. } => format!("With {list} on the board, row by row, the"),
        }
    }

    /// Sentences that say which numbers stand for the cell values and the players.
    fn key(&self, names: &[String]) -> String {
        let game = self.rules.game;
        let mut key = String::new();
        if !game.layout.values.is_empty() {
            let values = (0..)
                .zip(&game.layout.values)
                .map(|(number, name)| format!("{number} for {name}"));
            key += &format!(" A cell is {}.", listed(values, "and"));
        }
        if let Some(turn) = names.last().filter(|_| game.layout.mover.is_some()) {
            let [first, second] = [0, 1].map(|index| escape(&player(game, index)));
            key += &format!(" Here {turn} is 1 when {first} is to move, and 2 when {second} is.");
        }
        key
    }

    /// The condition that sizes are a position, unless all are.
    fn domain(&self, names: &[String]) -> Option<String> {
        use winproof_verify::syntax::Kind::{Apply, Call, Chain, In};
        let layout = &self.rules.game.layout;
        let of_all = |function: &str| match layout.collection(names) {
            [only] => only.clone(),
            all => format!("{function}({})", all.join(", ")),
        };
        let mut conditions = Vec::new();
        if let Collection::FixedHeaps { nonempty: true, .. } = layout.collection {
            conditions.push(format!("{} >= 1", of_all("min")));
        }
        if !layout.values.is_empty() {
            conditions.push(format!("{} <= {}", of_all("max"), layout.values.len() - 1));
        }
        if let Some(condition) = &layout.condition {
            let text = self.rules.game.show(condition);
            let is_tight = matches!(
                condition.kind,
                Chain(..) | In(..) | Call(..) | Apply(Op::And, _)
            );
            conditions.push(if is_tight { text } else { format!("({text})") });
        }
        if let Some(turn) = names.last().filter(|_| layout.mover.is_some()) {
            conditions.push(format!("{turn} in 1..2"));
        }
        (!conditions.is_empty()).then(|| conditions.join(" and "))
    }

    /// The smallest positions, then evenly spaced losing and winning ones, each with whether it is losing.
    fn samples(&self, count: usize) -> Result<Vec<(Vec<i64>, bool)>> {
        let side = (2..=1024usize).rfind(|side| {
            side.checked_pow(count as u32)
                .is_some_and(|all| all <= 1 << 14)
        });
        let side = side.unwrap_or(2);
        let mut known = Vec::new();
        for index in 0..side.pow(count as u32) {
            let sizes: Vec<i64> = (0..count)
                .map(|i| (index / side.pow(i as u32) % side) as i64)
                .collect();
            if self.rules.normalise(&mut sizes.clone())? {
                let is_losing = self.facts.answer(&self.rules, Question::Losing, &sizes)? == 1;
                known.push((sizes, is_losing));
            }
        }
        known.sort_by_key(|(sizes, _)| sizes.iter().sum::<i64>());
        let larger = known.split_off(known.len().min(if count == 1 { side } else { 400 }));
        let (losing, winning): (Vec<_>, Vec<_>) =
            larger.into_iter().partition(|(_, is_losing)| *is_losing);
        for kind in [losing, winning] {
            let stride = (kind.len() / 300) | 1;
            known.extend(kind.into_iter().step_by(stride));
        }
        Ok(known)
    }
}
