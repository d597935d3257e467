//! Lists the theorems of an export: one for each start, claim and `ask`, and what follows for all sizes.

use super::expr::{Situation, list};
use super::forms::Form;
use super::notation::Notation;
use super::proof::{Goal, Theorem, position_term};
use super::statement::source_line;
use super::translate::Translator;
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Claim, Comparison, Expr, Game, Kind, Op, Question, Start, StartAt};
use winproof_verify::{Answer, Span, Verified, Winner};

/// The shortest run of equal entries that a start writes as `copies`.
const RUN: usize = 3;

pub struct Lister<'a, 'g> {
    pub rules: &'a Rules<'a>,
    pub text: &'a str,
    pub notation: Notation<'a>,
    pub translator: &'a mut Translator<'g>,
}

fn question(winner: Winner) -> Question {
    match winner {
        Winner::First => Question::Winning,
        Winner::Second => Question::Losing,
        Winner::Draw => Question::Drawn,
    }
}

/// An expression that the game file does not have.
fn made(kind: Kind, is_truth: bool) -> Expr {
    Expr {
        kind,
        is_truth,
        depth: 1,
        reads_position: false,
        loops: false,
        name: None,
        span: Span::default(),
    }
}

fn constant(value: i64, name: Option<&String>) -> Expr {
    Expr {
        name: name.map(|name| name.as_str().into()),
        ..made(Kind::Constant(value), false)
    }
}

/// The verdict of a start, as a claim would put it.
fn as_claim(game: &Game, winner: Winner, sizes: &[i64]) -> Expr {
    let layout = &game.layout;
    let mut arguments = Vec::new();
    for run in layout.collection(sizes).chunk_by(i64::eq) {
        let entry = constant(run[0], layout.values.get(run[0] as usize));
        if run.len() < RUN {
            arguments.extend(vec![entry; run.len()]);
        } else {
            arguments.push(made(
                Kind::Copies([constant(run.len() as i64, None), entry].into()),
                false,
            ));
        }
    }
    arguments.extend(
        layout
            .state(sizes)
            .iter()
            .map(|value| constant(*value, None)),
    );
    let mover = layout.mover(sizes);
    arguments.extend(
        layout
            .mover
            .iter()
            .map(|names| constant(mover, names.get(mover as usize - 1))),
    );
    made(Kind::Ask(question(winner), arguments), true)
}

/// That an `ask` has its value.
fn answered(ask: &Expr, answer: Answer) -> Expr {
    match answer {
        Answer::Truth(true) => ask.clone(),
        Answer::Truth(false) => made(Kind::Apply(Op::Not, vec![ask.clone()]), true),
        Answer::Number(value) => made(
            Kind::Chain(
                vec![ask.clone(), constant(value, None)],
                vec![Comparison::Equal],
            ),
            true,
        ),
    }
}

impl Lister<'_, '_> {
    /// The error names the line that cannot be exported, and says why.
    pub fn theorems(&mut self, verified: &Verified) -> Result<Vec<Theorem>, String> {
        let game = &verified.game;
        let winners: FxHashMap<&Position, Winner> = verified
            .starts
            .iter()
            .map(|(at, winner)| (at, *winner))
            .collect();
        let mut theorems = Vec::new();
        for (number, start) in (1..).zip(&game.starts) {
            let refuse = |why: String| format!("{}: {why}", source_line(self.text, start.span));
            let all = self
                .rules
                .starts(start)
                .map_err(|error| refuse(error.to_string()))?;
            for (winner, suffix) in [
                (Winner::First, "first"),
                (Winner::Second, "second"),
                (Winner::Draw, "drawn"),
            ] {
                let positions: Vec<Position> = all
                    .iter()
                    .filter(|position| winners[position] == winner)
                    .cloned()
                    .collect();
                if positions.is_empty() {
                    continue;
                }
                let label = source_line(self.text, start.span);
                let (name, (statement, goal)) = if positions.len() == all.len() {
                    let stated = self.start(start, winner, positions);
                    (
                        format!("start_{number}"),
                        stated.map_err(|why| format!("{label}: {why}"))?,
                    )
                } else {
                    (
                        format!("start_{number}_{suffix}"),
                        self.listed(winner, positions),
                    )
                };
                theorems.push(Theorem {
                    name,
                    label,
                    statement,
                    goal,
                });
            }
        }
        for (number, claim) in (1..).zip(&game.claims) {
            theorems.push(self.claim("claim", number, claim, &claim.condition)?);
        }
        for (number, (ask, (_, answer))) in (1..).zip(game.asks.iter().zip(&verified.answers)) {
            theorems.push(self.claim("ask", number, ask, &answered(&ask.condition, *answer))?);
        }
        Ok(theorems)
    }

    fn verdict(&self, winner: Winner, position: &str) -> String {
        if winner == Winner::Draw && self.notation.form == Form::Lists {
            return format!("¬ winning {position} ∧ ¬ losing {position}");
        }
        format!("{} {position}", question(winner).text())
    }

    fn start(
        &mut self,
        start: &Start,
        winner: Winner,
        positions: Vec<Position>,
    ) -> Result<(String, Goal), &'static str> {
        let game = self.notation.game;
        Ok(match (&start.at, self.notation.form) {
            (StartAt::Sizes(sizes), Form::Lists) => (
                self.verdict(winner, &position_term(sizes)),
                Goal::Start(winner, sizes.clone()),
            ),
            (StartAt::Sizes(sizes), Form::Situations) => {
                let claim = as_claim(game, winner, sizes);
                (
                    self.notation.show(&claim),
                    Goal::Claim(self.translator.claim(&claim)?),
                )
            }
            (StartAt::Total(total), form) => {
                let has_total = match form {
                    Form::Lists => "total position",
                    Form::Situations if game.layout.has_heaps() => {
                        "position.mover = 1 → total position.entries"
                    }
                    Form::Situations => "position.mover = 1 → total position.state",
                };
                let each = self.verdict(winner, "position");
                (
                    format!("∀ position, isPosition position → {has_total} = {total} → {each}"),
                    Goal::Total(winner, *total, positions),
                )
            }
        })
    }

    fn listed(&self, winner: Winner, positions: Vec<Position>) -> (String, Goal) {
        let listed = match self.notation.form {
            Form::Lists => format!(
                "{} : List Position",
                list(positions.iter().map(|position| position_term(position)))
            ),
            Form::Situations => {
                let situation =
                    |position: &Position| Situation::of(&self.notation.game.layout, position);
                format!("{} : List Situation", list(positions.iter().map(situation)))
            }
        };
        (
            format!(
                "∀ position ∈ ({listed}), {}",
                self.verdict(winner, "position")
            ),
            Goal::Starts(winner, positions),
        )
    }

    fn claim(
        &mut self,
        keyword: &str,
        number: usize,
        line: &Claim,
        condition: &Expr,
    ) -> Result<Theorem, String> {
        let is_plain = line
            .name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        let translated = self
            .translator
            .claim(condition)
            .map_err(|why| format!("{keyword} {}: {why}", line.name))?;
        Ok(Theorem {
            name: if is_plain {
                format!("{keyword}_{}", line.name)
            } else {
                format!("{keyword}{number}")
            },
            label: source_line(self.text, line.span),
            statement: self.notation.show(condition),
            goal: Goal::Claim(translated),
        })
    }
}

/// What evidence for all sizes proves, whatever the claims are.
pub fn corollaries(of_nim_values: bool) -> Vec<Theorem> {
    let theorem = |name: &'static str, label: &str, conclusion: &str| Theorem {
        name: name.to_owned(),
        label: label.to_owned(),
        statement: format!("∀ position, isPosition position → {conclusion}"),
        goal: Goal::Corollary(name),
    };
    let mut theorems = vec![theorem(
        "no_draws",
        "Every position has a winner.",
        "winning position ∨ losing position",
    )];
    if of_nim_values {
        let label = "A position of any size is losing when the nim-values of its heaps cancel.";
        theorems.push(theorem(
            "sprague_grundy",
            label,
            "(losing position ↔ (position.map nim).foldr bitxor 0 = 0)",
        ));
    }
    theorems
}
